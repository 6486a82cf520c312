#include "world/tree.h"

#if TREAD_X86
#include "base/lanes_sse2.h"
#include "world/tree_walk.h"

bool tr_tree_gather_sse2(const Tree *tree, const FloatBox *box, TreadSink *sink) {
    return walk_tree(tree, box, sink);
}
#endif
