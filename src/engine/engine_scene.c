/* An engine as a scene. Its bodies come in order of id, whatever order its own tree has. */
#include "collide/body.h"
#include "collide/sink.h"
#include "engine/engine.h"
#include "world/round.h"

/* What the host's bodies may be. Characters and cars are only ever in the engine's own world. */
#define HOSTED_KINDS (TREAD_KIND_SOLID | TREAD_KIND_ONE_WAY | TREAD_KIND_LOOSE | TREAD_VOLUME_KINDS)

typedef struct Search {
    const TreadEngine *engine;
    Round round;
} Search;

static void consider(void *finder, TreadBodyId id, uint64_t handle) {
    Search *search = finder;
    if (!tr_is_proxy(search->engine, id)) {
        round_consider(&search->round, (Entry){id, handle, NULL});
    }
}

static bool give(const TreadEngine *engine, const Entry *entry, const TreadBox *box,
                 const TreadFilter *filter, TreadSink *sink) {
    TreadBody body;
    tr_read_body(engine, entry->id, entry->part, &body);
    if (!filter_sees(filter, body.id, body.layers, body.kind) ||
        (!body.has_moved && sink_wants_only_moved(sink))) {
        return true;
    }
    /* The host looks where the body is now, but the sink may want it as it was. */
    const Vec3 shift = body.has_moved
                           ? pose_displacement(body.last_pose, body.pose, box_centre(*box))
                           : vec_all(0);
    const TreadBox way = box_expanded(*box, vec_length(shift));
    return engine->host.give(engine->host.context, entry->part, &body, &way, sink);
}

static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    const TreadEngine *engine = context;
    const TreadScene own = tread_world_scene(engine->world);
    const TreadBox wide = box_expanded(*box, engine->farthest);
    Search search;
    search.engine = engine;
    round_begin(&search.round);
    own.gather(own.context, box, filter, sink);
    if ((filter->kinds & HOSTED_KINDS) == 0) {
        return;
    }
    do {
        engine->host.find(engine->host.context, &wide, consider, &search);
        for (size_t i = 0; i < search.round.count; i++) {
            if (!give(engine, &search.round.entries[i], box, filter, sink)) {
                return;
            }
        }
    } while (round_has_more(&search.round));
}

static uint32_t holds(void *context) {
    const TreadEngine *engine = context;
    const TreadScene own = tread_world_scene(engine->world);
    return own.holds(own.context) | HOSTED_KINDS | (engine->has_moved ? TREAD_HOLDS_MOVED : 0U);
}

TreadScene tread_engine_scene(TreadEngine *engine) {
    return (TreadScene){engine != NULL ? gather : NULL, engine, holds};
}
