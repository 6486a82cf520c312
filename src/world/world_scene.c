/* A world as a scene. Bodies come in order of id, and are tested by their tight bounds. The tree's
 * order and leaf boxes depend on how bodies have moved before, so relying on them would make a
 * replay differ from the first run. */
#include "collide/body.h"
#include "collide/sink.h"
#include "world/character_gather.h"
#include "world/sorted_batch.h"
#include "world/world.h"

static bool give_body(const BodyRecord *record, const TreadBox *box, TreadSink *sink) {
    if (record->is_plain_mesh && sink_is_plain(sink)) {
        return tr_sink_translated_mesh(sink, &record->body) && gather_bvh(&record->mesh->bvh, sink);
    }
    if (record->mesh != NULL) {
        return tr_mesh_give(record->mesh, &record->body, record->convex.scale, NULL, sink);
    }
    return record->compound != NULL
               ? tr_compound_give(record->compound, &record->body, box, sink)
               : tr_sink_convex(sink, &record->body, &record->convex, &record->packed_faces);
}

static bool give_bodies(const BodyTree *tree, const TreadBox *box, const TreadFilter *filter,
                        TreadSink *sink) {
    const bool only_moved = sink_wants_only_moved(sink);
    SortedBatch batch; /* Zeroing the batch would cost more than the search does. */
    sorted_batch_begin(&batch);
    do {
        BodyTreeSearch search;
        body_tree_begin(&search, tree, box, only_moved ? TREAD_HOLDS_MOVED : filter->kinds);
        for (const BodyNode *leaf = NULL; (leaf = body_tree_next(&search)) != NULL;) {
            const BodyRecord *record = (const BodyRecord *)leaf;
            const TreadBody *body = &record->body;
            if (filter_sees(filter, body->id, body->layers, body->kind) &&
                (body->has_moved || !only_moved) && box_overlaps(&record->swept_bounds, box)) {
                sorted_batch_add(&batch, (SortedEntry){body->id, 0, record});
            }
        }
        for (size_t i = 0; i < batch.count; i++) {
            if (!give_body(batch.entries[i].item, box, sink)) {
                return false;
            }
        }
    } while (sorted_batch_next(&batch));
    return true;
}

/* A body that has changed once is likely to again, so only the boxes near it go without a stamp. */
static uint64_t stamp(void *context, const TreadBox *box, TreadBodyId own) {
    const TreadWorld *world = context;
    BodyTreeSearch search;
    body_tree_begin(&search, &world->tree, box, HAS_CHANGED);
    for (const BodyNode *leaf = NULL; (leaf = body_tree_next(&search)) != NULL;) {
        const TreadBody *body = &((const BodyRecord *)leaf)->body;
        if ((leaf->flags & HAS_CHANGED) && (body->id != own || body->kind != TREAD_KIND_CAR)) {
            return 0;
        }
    }
    return world->edits + 1;
}

static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    const TreadWorld *world = context;
    if (sink->query->scene.gather == gather) {
        sink->query->memo.stamp =
            stamp; /* A scene that wraps the world may hold more than it does. */
    }
    sink->is_validated = true;
    if (((filter->kinds & world->kinds) == 0 || give_bodies(&world->tree, box, filter, sink)) &&
        (filter->kinds & TREAD_KIND_CHARACTER) != 0) {
        tr_gather_characters(&world->characters, box, sink);
    }
    sink->is_validated = false;
}

static uint32_t holds(void *context) {
    const TreadWorld *world = context;
    return world->kinds | (world->characters.count > 0 ? TREAD_KIND_CHARACTER : 0U) |
           (world->moved != NULL ? TREAD_HOLDS_MOVED : 0U);
}

TreadScene tread_world_scene(TreadWorld *world) {
    return (TreadScene){world != NULL ? gather : NULL, world, holds};
}
