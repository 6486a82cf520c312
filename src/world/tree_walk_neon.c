#include "world/tree.h"

#if TREAD_NEON
#include "base/lanes_neon.h"
#include "world/tree_walk.h"

bool tr_tree_gather_neon(const Tree *tree, const FloatBox *box, TreadSink *sink) {
    return walk_tree(tree, box, sink);
}
#endif
