#include "world/bvh.h"

#if TREAD_NEON
#include "base/lanes/neon.h"
#include "world/bvh_gather.h"

bool tr_bvh_gather_neon(const Bvh *bvh, TreadSink *sink) { return bvh_gather(bvh, sink); }
#endif
