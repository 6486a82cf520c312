#include "world/bvh.h"

#if TREAD_WASM
#include "base/lanes/wasm.h"
#include "world/bvh_gather.h"

bool tr_bvh_gather_wasm(const Bvh *bvh, TreadSink *sink) { return bvh_gather(bvh, sink); }
#endif
