#include "world/tree.h"

#if TREAD_WASM
#include "base/lanes_wasm.h"
#include "world/tree_walk.h"

bool tr_tree_gather_wasm(const Tree *tree, const FloatBox *box, TreadSink *sink) {
    return walk_tree(tree, box, sink);
}
#endif
