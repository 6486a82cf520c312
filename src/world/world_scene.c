/* A world as a scene. It gives bodies in order of id: the tree's own order depends on how bodies
 * have moved before, which would make a replay differ from the first run. */
#include "world/world.h"

/* Bodies are sorted this many at a time, on the stack, since a gather may not allocate. */
#define ROUND_SIZE 128

typedef struct Round {
    const Resident *residents[ROUND_SIZE];
    size_t count;
} Round;

/* Keeps the lowest ids, in order. */
static void consider(Round *round, const Resident *resident) {
    size_t place = round->count;
    for (; place > 0 && round->residents[place - 1]->body.id > resident->body.id; place--) {
        if (place < ROUND_SIZE) {
            round->residents[place] = round->residents[place - 1];
        }
    }
    if (place < ROUND_SIZE) {
        round->residents[place] = resident;
        round->count += round->count < ROUND_SIZE;
    }
}

static bool give(const Resident *resident, TreadSink *sink) {
    if (resident->mesh == NULL) {
        return tread_sink_convex(sink, &resident->body, &resident->convex);
    }
    TreadBox wanted;
    return tread_sink_mesh(sink, &resident->body, resident->convex.scale, &wanted) &&
           tr_mesh_gather(resident->mesh, &wanted, sink);
}

static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    const BodyTree *tree = &((const TreadWorld *)context)->tree;
    TreadBodyId last = TREAD_NO_BODY;
    Round round;
    do {
        round.count = 0;
        for (const BodyNode *leaf = tr_body_tree_next(tree, NULL, box); leaf != NULL;
             leaf = tr_body_tree_next(tree, leaf, box)) {
            const Resident *resident = (const Resident *)leaf;
            if (resident->body.id > last && filter_sees(filter, &resident->body)) {
                consider(&round, resident);
            }
        }
        for (size_t i = 0; i < round.count; i++) {
            if (!give(round.residents[i], sink)) {
                return;
            }
            last = round.residents[i]->body.id;
        }
    } while (round.count == ROUND_SIZE);
}

TreadScene tread_world_scene(TreadWorld *world) {
    return (TreadScene){world != NULL ? gather : NULL, world};
}
