#include "mover/move/state.h"

static double walkable_steepness(const Capsule *capsule, Vec3 face) {
    return is_walkable(capsule, face) ? steepness(face) : 0;
}

static bool stays_in_one_plane(const CapsulePose *from, const CapsulePose *to) {
    const Vec3 moved = vec_sub(to->feet, from->feet);
    return fabs(moved.y) < FLOAT_ERROR || (fabs(vec_dot(moved, to->face)) < FLOAT_ERROR &&
                                           is_same_normal(from->ground.normal, to->face));
}

/* Records the part of a substep's rise that slopes do not explain, so that a camera can smooth it.
 */
static void record_step(Move *move, const CapsulePose *to) {
    const CapsulePose *from = &move->pose;
    const bool has_mounted = to->feet.y > from->feet.y && is_on_edge(to);
    if (!to->ground.touching || !(from->ground.touching || has_mounted) ||
        stays_in_one_plane(from, to)) {
        return;
    }
    const Capsule *capsule = &move->collider.capsule;
    const double gradient =
        max_d(walkable_steepness(capsule, from->face), walkable_steepness(capsule, to->face));
    const double slope_rise = gradient * horizontal_length(vec_sub(to->feet, from->feet));
    const double rise = to->feet.y - from->feet.y;
    const Vec3 between = vec_sub(ground_point(capsule, to), ground_point(capsule, from));
    move->step_rise += rise - clamp(rise, -slope_rise, slope_rise);
    move->has_stepped |= from->ground.touching &&
                         fabs(between.y) > gradient * horizontal_length(between) + MIN_STEP_HEIGHT;
}

void tr_accept_pose(Move *move, const CapsulePose *end) {
    record_step(move, end);
    move->pose = *end;
    move->is_verified = true;
}
