#include "moves/probes/footing.h"
#include "mover/collider.h"
#include "moves/probes/ground.h"

/* A contact whose normal has more Y than this is beyond an end of the searched segment. */
#define MAX_SIDE_Y 0.01

/* Finds the nearest walkable triangle of a cache that is beside a vertical segment. */
static void find_nearest(const Collider *collider, TriangleCache *cache,
                         const VerticalSegment *segment, Footing *footing) {
    const uint32_t count = collider->scene.query->kernels->near_segment(cache, segment);
    for (const TriangleHit *hit = cache->hits; hit < cache->hits + count; hit++) {
        const Vec3 normal = vec_load(hit->normal);
        if (is_walkable(&collider->capsule,
                        vec_abs(cache_vector(cache, COLUMN_NORMAL, hit->triangle))) &&
            (fabs(normal.y) <= MAX_SIDE_Y || hit->value < FLOAT_ERROR) &&
            hit->value < footing->distance) {
            footing->distance = hit->value;
            footing->outward = vec_normalize(horizontal(normal));
        }
    }
}

TreadStatus tr_probe_footing(const MoverContext *context, double lowest, double margin,
                             Footing *footing) {
    Collider collider;
    tr_collider_open(&collider, context);
    const Capsule *capsule = &collider.capsule;
    const double overhang = capsule->radius * capsule->max_gradient * capsule->walkable_y / 2;
    /* On a slope, the ground under the axis is lower than the ground that the capsule touches. */
    const double face_y = vec_dot(context->mover->ground_face, collider.scene.region.axes.y);
    const double below_contact =
        face_y >= capsule->walkable_y ? capsule->radius * (1 / face_y - face_y) : 0;
    TreadHit ground;
    TRY(tr_probe_ground(context, vec_all(0), lowest - below_contact, capsule->radius, &ground));
    *footing = (Footing){ground.found, overhang, .distance = DBL_MAX};
    if (ground.found) {
        return success();
    }
    const double reach = overhang + margin + capsule->radius;
    const TreadBox box =
        box_expanded(box_between(vec(0, lowest, 0), vec(0, capsule->radius, 0)), reach);
    tr_local_scene_gather(&collider.scene, vec_all(0), box);
    const VerticalSegment segment = {.bottom = {0, (float)lowest, 0},
                                     .length = (float)max_d(capsule->radius - lowest, 0),
                                     .reach = (float)reach};
    find_nearest(&collider, solid_triangles(&collider.scene), &segment, footing);
    find_nearest(&collider, one_way_triangles(&collider.scene), &segment, footing);
    footing->is_over_ground = footing->distance <= overhang;
    return collider.scene.status;
}
