/* A world as a scene. It gives bodies in order of id, and none for their loose boxes: the tree
 * depends on how bodies have moved before, which would make a replay differ from the first run. */
#include "collide/body.h"
#include "collide/sink.h"
#include "world/round.h"
#include "world/world.h"

static bool give(const Resident *resident, TreadSink *sink) {
    if (resident->mesh == NULL) {
        return tread_sink_convex(sink, &resident->body, &resident->convex);
    }
    TreadBox wanted;
    return tread_sink_mesh(sink, &resident->body, resident->convex.scale, &wanted) &&
           (sink->mode != SINK_TAKING || tr_mesh_gather(resident->mesh, &wanted, sink));
}

typedef struct Muster {
    const TreadBox *box;
    const TreadFilter *filter;
    bool only_moved;
    Round round;
} Muster;

static void consider(void *context, const BodyNode *leaf) {
    Muster *muster = context;
    const Resident *resident = (const Resident *)leaf;
    const TreadBody *body = &resident->body;
    if (filter_sees(muster->filter, body->id, body->layers, body->kind) &&
        (body->has_moved || !muster->only_moved) && box_overlaps(&resident->covered, muster->box)) {
        round_consider(&muster->round, (Entry){body->id, 0, resident});
    }
}

static bool give_bodies(const BodyTree *tree, const TreadBox *box, const TreadFilter *filter,
                        TreadSink *sink) {
    Muster muster; /* clearing its round would cost more than the search */
    muster.box = box;
    muster.filter = filter;
    muster.only_moved = sink_wants_only_moved(sink);
    const BodySearch search = {box, filter->kinds, muster.only_moved ? TREAD_HOLDS_MOVED : 0U,
                               consider, &muster};
    round_begin(&muster.round);
    do {
        tr_body_tree_search(tree, &search);
        for (size_t i = 0; i < muster.round.count; i++) {
            if (!give(muster.round.entries[i].item, sink)) {
                return false;
            }
        }
    } while (round_has_more(&muster.round));
    return true;
}

static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    const TreadWorld *world = context;
    sink->is_trusted = true;
    if (((filter->kinds & world->kinds) == 0 || give_bodies(&world->tree, box, filter, sink)) &&
        (filter->kinds & TREAD_KIND_CHARACTER) != 0) {
        tr_crowd_gather(&world->crowd, box, sink);
    }
    sink->is_trusted = false;
}

static uint32_t holds(void *context) {
    const TreadWorld *world = context;
    return world->kinds | (world->crowd.count > 0 ? TREAD_KIND_CHARACTER : 0U) |
           (world->moved != NULL ? TREAD_HOLDS_MOVED : 0U);
}

TreadScene tread_world_scene(TreadWorld *world) {
    return (TreadScene){world != NULL ? gather : NULL, world, holds};
}
