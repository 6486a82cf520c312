#include "moves/probes/wall.h"
#include "mover/planes.h"
#include "mover/seams.h"

/* The chest reaches between these fractions of the height, so a crate or a kerb is no wall. */
#define CHEST_BOTTOM 0.5
#define CHEST_TOP 0.75

/* A wall's normal has at most this much Y, which is a lean of 20 degrees. */
#define MAX_WALL_Y 0.342

TreadStatus tr_probe_wall(const MoverContext *context, Vec3 direction, double reach,
                          TreadHit *wall) {
    Collider collider;
    tr_collider_open(&collider, context);
    const Capsule *capsule = &collider.capsule;
    const double bottom = CHEST_BOTTOM * capsule->height;
    const double top = min_d(CHEST_TOP * capsule->height, capsule->height - capsule->radius);
    uint32_t count =
        tr_collider_touch(&collider, vec(0, bottom, 0), top - bottom, capsule->radius + reach);
    *wall = (TreadHit){.fraction = 1};
    for (int i = 0; i < MAX_PLANES && count > 0 && !wall->found; i++) {
        const TriangleHit contact = take_nearest(&collider, top - bottom, &count);
        const Vec3 normal = vec_load(contact.normal);
        /* A ball that is centred on the axis has no normal, and is no wall. */
        if (fabs(normal.y) <= MAX_WALL_Y && !vec_is_zero(normal) &&
            (vec_is_zero(direction) ||
             -vec_dot(vec_normalize(horizontal(normal)), direction) >= PROBE_COSINE)) {
            const ShapeInfo *shape = contact_shape(&collider, &contact);
            const Vec3 chest = vec(0, normal.y < -SAME_NORMAL ? top : bottom, 0);
            *wall = (TreadHit){true,
                               clamp((contact.value - capsule->radius) / reach, 0, 1),
                               vec_add_scaled(chest, normal, -contact.value),
                               normal,
                               shape->body,
                               shape->surface};
        }
    }
    return collider.scene.status;
}
