/* A physics engine as a scene. Its bodies come in order of id, whatever order its own broad phase
 * has. */
#include "collide/body.h"
#include "collide/sink.h"
#include "engine/character_proxy.h"
#include "engine/movable_bodies.h"
#include "world/sorted_batch.h"

/* The kinds that a host's body can have. Characters and cars are only ever in the engine's
 * TreadWorld. */
#define HOST_BODY_KINDS                                                                            \
    (TREAD_KIND_SOLID | TREAD_KIND_ONE_WAY | TREAD_KIND_LOOSE | TREAD_VOLUME_KINDS)

/* No platform moves faster than this, in m/s, so a faster move is a teleport. The fraction allows
 * for the rounding of an engine's floats. */
#define TELEPORT_SPEED 500.5

static double teleport_distance(const TreadSink *sink) {
    return TELEPORT_SPEED * sink->query->tick_seconds;
}

typedef struct HostQuery {
    const TreadEngine *engine;
    const MovableBody *own_body; /* The dynamic body that the gather is for, or NULL. */
    SortedBatch batch;
} HostQuery;

/* Returns whether the physics engine's own filters let a body meet whoever is asking. */
static bool passes_host_filter(const HostQuery *query, uint64_t handle) {
    const TreadHost *host = &query->engine->host;
    if (query->own_body != NULL && host->meets_body != NULL) {
        return host->meets_body(host->context, handle, query->own_body->handle);
    }
    return host->meets_filter == NULL ||
           host->meets_filter(host->context, handle, host->group, host->mask);
}

static void add_found_body(void *finder, TreadBodyId id, uint64_t handle) {
    HostQuery *query = finder;
    if (!tr_is_proxy(query->engine, id) && passes_host_filter(query, handle)) {
        sorted_batch_add(&query->batch, (SortedEntry){id, handle, NULL});
    }
}

/* The host finds bodies only where they are now, and a volume that turns may have swept through the
 * box from any distance. So every such volume is a candidate. */
static void add_turned_volumes(HostQuery *query) {
    const MovableBody *movable = query->engine->movable.items;
    for (size_t i = 0; i < query->engine->movable_count; i++) {
        const SortedEntry entry = {movable[i].id, movable[i].handle, NULL};
        if (movable[i].is_turned_volume && !sorted_batch_has(&query->batch, &entry)) {
            add_found_body(query, entry.id, entry.handle);
        }
    }
}

static bool give_body(const TreadEngine *engine, const SortedEntry *entry, const TreadBox *box,
                      const TreadFilter *filter, TreadSink *sink) {
    TreadBody body;
    tr_read_body(engine, entry->id, entry->handle, &body);
    if (!filter_sees(filter, body.id, body.layers, body.kind) ||
        (!body.has_moved && sink_wants_only_moved(sink))) {
        return true;
    }
    /* The host tests the body at its present pose, but the sink may want it at an earlier pose of
     * this tick. */
    const double distance =
        body.has_moved ? vec_length(pose_displacement(body.last_pose, body.pose, box_centre(*box)))
                       : 0;
    /* The move is measured here too, since a large body may be turned at a stroke. */
    const double travel = vec_length(vec_sub(body.pose.position, body.last_pose.position));
    body.has_moved &= max_d(distance, travel) <= teleport_distance(sink);
    const TreadBox swept_box = box_expanded(*box, body.has_moved ? distance : 0);
    return engine->host.give(engine->host.context, entry->handle, &body, &swept_box, sink);
}

static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    const TreadEngine *engine = context;
    const TreadScene world_scene = tread_world_scene(engine->world);
    const TreadBox query_box =
        box_expanded(*box, min_d(engine->max_distance, teleport_distance(sink)));
    HostQuery query;
    query.engine = engine;
    query.own_body = sink->query->own_body != TREAD_NO_BODY
                         ? tr_find_movable(engine, sink->query->own_body)
                         : NULL;
    sorted_batch_begin(&query.batch);
    world_scene.gather(world_scene.context, box, filter, sink);
    if ((filter->kinds & HOST_BODY_KINDS) == 0) {
        return;
    }
    do {
        engine->host.find(engine->host.context, &query_box, add_found_body, &query);
        if (engine->has_turned_volume && (filter->kinds & TREAD_VOLUME_KINDS) != 0) {
            add_turned_volumes(&query);
        }
        for (size_t i = 0; i < query.batch.count; i++) {
            if (!give_body(engine, &query.batch.entries[i], box, filter, sink)) {
                return;
            }
        }
    } while (sorted_batch_next(&query.batch));
}

/* A movable body counts as moved even if the last sync found it still, since a gather reads its
 * present pose. */
static uint32_t holds(void *context) {
    const TreadEngine *engine = context;
    const TreadScene world_scene = tread_world_scene(engine->world);
    return world_scene.holds(world_scene.context) | HOST_BODY_KINDS |
           (engine->movable_count > 0 ? TREAD_HOLDS_MOVED : 0U);
}

TreadScene tread_engine_scene(TreadEngine *engine) {
    return (TreadScene){engine != NULL ? gather : NULL, engine, holds};
}
