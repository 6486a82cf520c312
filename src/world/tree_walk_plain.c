#include "base/lanes_plain.h"
#include "world/tree_walk.h"

bool tr_tree_gather_plain(const Tree *tree, const FloatBox *box, TreadSink *sink) {
    return walk_tree(tree, box, sink);
}
