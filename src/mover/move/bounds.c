#include "mover/move/bounds.h"
#include "mover/move/move.h"

Vec3 tr_clip_to_bounds(const Move *move, const Planes *planes, Vec3 wanted, double scale) {
    Planes relative;
    ActivePlanes active;
    Vec3 nearest = vec_all(0);
    planes_copy(&relative, planes);
    for (Plane *plane = relative.items; plane < relative.items + relative.count; plane++) {
        plane->offset = min_d(plane->offset - vec_dot(plane->normal, move->pose.feet), 0) * scale;
    }
    tr_planes_solve(&relative, horizontal(wanted), &nearest, &active);
    return nearest;
}

void tr_move_within(Move *move, Planes *bounds, Vec3 displacement) {
    const Vec3 sideways = tr_clip_to_bounds(move, bounds, displacement, 1);
    for (Plane *plane = bounds->items; plane < bounds->items + bounds->count; plane++) {
        plane->offset = min_d(plane->offset, vec_dot(plane->normal, move->pose.feet));
    }
    move->bounds = bounds;
    tr_collide_and_slide(move, vec(sideways.x, displacement.y, sideways.z));
    move->bounds = NULL;
}

void tr_move_behind_fence(Move *move, const Planes *fence, Vec3 displacement) {
    Planes bounds;
    planes_copy(&bounds, fence);
    move->velocity =
        at_height(tr_clip_to_bounds(move, fence, move->velocity, 1 / move->dt), move->velocity.y);
    tr_move_within(move, &bounds, displacement);
}
