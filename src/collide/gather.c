#include "collide/gather.h"
#include "collide/body.h"
#include "collide/sink.h"

TreadStatus tr_visit(TreadQuery *query, const Region *region, const Visitor *visitor) {
    TreadSink sink;
    tr_sink_open(&sink, query, region, visitor);
    const TreadBox box = box_to_parent(region->box, &region->axes, region->origin);
    query->scene.gather(query->scene.context, &box, &region->filter, &sink);
    return sink.status;
}

typedef struct BodyLookup {
    TreadBodyId id;
    TreadBody *body;
} BodyLookup;

static void copy_if_wanted(void *context, const TreadBody *body, const ConvexProxy *shape) {
    (void)shape;
    const BodyLookup *wanted = context;
    if (body->id == wanted->id) {
        *wanted->body = *body;
    }
}

TreadStatus tr_find_body_in(TreadQuery *query, TreadBodyId id, const Region *region,
                            TreadBody *body) {
    *body = tread_default_body();
    return tr_visit(query, region,
                    &(Visitor){.visit_body = copy_if_wanted, .context = &(BodyLookup){id, body}});
}

TreadStatus tr_find_body(TreadQuery *query, TreadBodyId id, TreadBox box, TreadBody *body) {
    const Region region = {.axes = axes_identity(),
                           .box = box,
                           .filter = {TREAD_ALL_LAYERS, TREAD_NO_BODY, SOLID_KINDS}};
    return tr_find_body_in(query, id, &region, body);
}

static void empty_caches(TreadQuery *query) {
    query->cache.count = 0;
    query->cache.shape_count = 0;
    query->one_way.count = 0;
    query->one_way.shape_count = 0;
}

TreadStatus tr_gather(TreadQuery *query, const Region *region) {
    query->cache_origin = region->origin;
    query->cache_axes = region->axes;
    empty_caches(query);
    const TreadStatus status = tr_visit(query, region, NULL);
    if (status.code != TREAD_OK) {
        empty_caches(query);
    }
    query->kernels->prepare(&query->cache);
    if (query->one_way.count > 0) {
        query->kernels->prepare(&query->one_way);
    }
    return status;
}

const ShapeInfo *tr_shape_at_origin(const TriangleCache *cache) {
    const ShapeInfo *shapes = cache->shapes.items;
    for (uint32_t i = 0; i < cache->shape_count; i++) {
        if (shapes[i].overlaps) {
            return &shapes[i];
        }
    }
    return NULL;
}
