/* A world as a scene. Bodies come in order of id, and are tested by their tight bounds. The tree's
 * order and leaf boxes depend on how bodies have moved before, so relying on them would make a
 * replay differ from the first run. */
#include "collide/body.h"
#include "collide/sink.h"
#include "world/character_gather.h"
#include "world/sorted_batch.h"
#include "world/world.h"

static bool give_body(const BodyRecord *record, const TreadBox *box, TreadSink *sink) {
    if (record->mesh != NULL) {
        return tr_mesh_give(record->mesh, &record->body, record->convex.scale, NULL, sink);
    }
    return record->compound != NULL ? tr_compound_give(record->compound, &record->body, box, sink)
                                    : tread_sink_convex(sink, &record->body, &record->convex);
}

typedef struct BodyQuery {
    const TreadBox *box;
    const TreadFilter *filter;
    bool only_moved;
    SortedBatch batch;
} BodyQuery;

static void visit_leaf(void *context, const BodyNode *leaf) {
    BodyQuery *query = context;
    const BodyRecord *record = (const BodyRecord *)leaf;
    const TreadBody *body = &record->body;
    if (filter_sees(query->filter, body->id, body->layers, body->kind) &&
        (body->has_moved || !query->only_moved) &&
        box_overlaps(&record->swept_bounds, query->box)) {
        sorted_batch_add(&query->batch, (SortedEntry){body->id, 0, record});
    }
}

static bool give_bodies(const BodyTree *tree, const TreadBox *box, const TreadFilter *filter,
                        TreadSink *sink) {
    BodyQuery query; /* Zeroing the batch would cost more than the query does. */
    query.box = box;
    query.filter = filter;
    query.only_moved = sink_wants_only_moved(sink);
    const BodyTreeQuery tree_query = {box, filter->kinds, query.only_moved ? TREAD_HOLDS_MOVED : 0U,
                                      visit_leaf, &query};
    sorted_batch_begin(&query.batch);
    do {
        tr_body_tree_query(tree, &tree_query);
        for (size_t i = 0; i < query.batch.count; i++) {
            if (!give_body(query.batch.entries[i].item, box, sink)) {
                return false;
            }
        }
    } while (sorted_batch_next(&query.batch));
    return true;
}

typedef struct ChangeSearch {
    TreadBodyId own;
    bool is_found;
} ChangeSearch;

static void note_change(void *context, const BodyNode *leaf) {
    ChangeSearch *search = context;
    const TreadBody *body = &((const BodyRecord *)leaf)->body;
    search->is_found |= body->id != search->own || body->kind != TREAD_KIND_CAR;
}

/* A body that has changed once is likely to again, so only the boxes near it go without a stamp. */
static uint64_t stamp(void *context, const TreadBox *box, TreadBodyId own) {
    const TreadWorld *world = context;
    ChangeSearch search = {own, false};
    tr_body_tree_query(&world->tree, &(BodyTreeQuery){box, HAS_CHANGED, 0, note_change, &search});
    return search.is_found ? 0 : world->edits + 1;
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
