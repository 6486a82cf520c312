#include "collide/gather.h"
#include "collide/body.h"
#include "collide/sink.h"

static inline TreadStatus ask_scene(TreadQuery *query, const Region *region,
                                    const Visitor *visitor) {
    TreadSink sink;
    tr_sink_open(&sink, query, region, visitor);
    const TreadBox box =
        box_expanded(box_to_parent(region->box, &region->axes, region->origin), region->rounding);
    if (query->memo.is_watching) {
        query->memo.searched = box_union(query->memo.searched, box);
    }
    query->scene.gather(query->scene.context, &box, &region->filter, &sink);
    return sink.status;
}

TreadStatus tr_visit(TreadQuery *query, const Region *region, const Visitor *visitor) {
    return ask_scene(query, region, visitor);
}

/* The body of a hit is looked for this far round the hit's point, in m. */
#define HIT_MARGIN 0.01

typedef struct BodyLookup {
    TreadBodyId id;
    const uint32_t *surface; /* The material of the part that is preferred, or NULL. */
    TreadBody *body;
} BodyLookup;

static void copy_if_wanted(void *context, const TreadBody *body, const ConvexProxy *shape) {
    (void)shape;
    const BodyLookup *wanted = context;
    if (body->id == wanted->id && (wanted->surface == NULL || *wanted->surface == body->surface ||
                                   wanted->body->id == TREAD_NO_BODY)) {
        *wanted->body = *body;
    }
}

static TreadStatus look_up_body(TreadQuery *query, const Region *region, BodyLookup lookup) {
    *lookup.body = tread_default_body();
    return tr_visit(query, region, &(Visitor){.visit_body = copy_if_wanted, .context = &lookup});
}

static Region region_of_solids(TreadBox box) {
    return (Region){.axes = axes_identity(),
                    .box = box,
                    .filter = {TREAD_ALL_LAYERS, TREAD_NO_BODY, SOLID_KINDS}};
}

TreadStatus tr_find_body_in(TreadQuery *query, TreadBodyId id, const Region *region,
                            TreadBody *body) {
    return look_up_body(query, region, (BodyLookup){id, NULL, body});
}

TreadStatus tr_find_body(TreadQuery *query, TreadBodyId id, TreadBox box, TreadBody *body) {
    const Region region = region_of_solids(box);
    return tr_find_body_in(query, id, &region, body);
}

TreadStatus tr_find_hit_body(TreadQuery *query, const TreadHit *hit, TreadBody *body) {
    const Region region = region_of_solids(box_around(hit->point, vec_all(HIT_MARGIN)));
    return look_up_body(query, &region, (BodyLookup){hit->body, &hit->surface, body});
}

static void empty_caches(TreadQuery *query) {
    query->cache.count = 0;
    query->cache.shape_count = 0;
    query->one_way.count = 0;
    query->one_way.shape_count = 0;
}

TreadStatus tr_gather_corners(TreadQuery *query, const Region *region) {
    query->cache_origin = region->origin;
    if (!region->axes.is_identity || !query->cache_axes.is_identity) {
        query->cache_axes = region->axes;
    }
    empty_caches(query);
    const TreadStatus status = ask_scene(query, region, NULL);
    if (status.code != TREAD_OK) {
        empty_caches(query);
    }
    return status;
}
