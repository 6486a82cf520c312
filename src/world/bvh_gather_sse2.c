#include "world/bvh.h"

#if TREAD_X86
#include "base/lanes/sse2.h"
#include "world/bvh_gather.h"

bool tr_bvh_gather_sse2(const Bvh *bvh, TreadSink *sink) { return bvh_gather(bvh, sink); }
#endif
