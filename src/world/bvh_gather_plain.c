#include "base/lanes/plain.h"
#include "world/bvh_gather.h"

bool tr_bvh_gather_plain(const Bvh *bvh, TreadSink *sink) { return bvh_gather(bvh, sink); }
