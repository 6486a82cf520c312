#include "mover/turn.h"
#include "base/pose.h"
#include "base/trig.h"
#include "mover/depenetrate.h"

/* A turn smaller than this, in radians, is only rounding. */
#define MIN_TURN 1e-9

/* Returns the frame's up, turned by `angle` toward `up`. If the two are opposite, the turn is
 * toward the frame's X axis. */
static Vec3 up_turned_by(const Axes *axes, Vec3 up, double angle) {
    const Vec3 across = vec_reject(up, axes->y);
    const Vec3 direction = vec_length(across) > MIN_TURN ? vec_normalize(across) : axes->x;
    const SinCos turn = tr_sin_cos(angle);
    return vec_add_scaled(vec_scale(axes->y, turn.cos), direction, turn.sin);
}

/* Gives the capsule a new up and depenetrates it. If there is no room, the capsule stays as it was.
 */
static TreadStatus try_up(const MoverContext *context, Vec3 up, bool *has_room) {
    TreadMover *mover = context->mover;
    const double radius = context->capsule.radius;
    const TreadPose before = {mover->position, mover->frame};
    mover->position = vec_add_scaled(mover->position, vec_sub(axes_of(mover->frame).y, up), radius);
    mover->frame = frame_with_up(mover->frame, up);
    Collider collider;
    Vec3 feet = vec_all(0);
    tr_collider_open(&collider, context);
    *has_room = tr_depenetrate_shallow(&collider, &feet, radius);
    mover->position = *has_room ? to_world_point(&collider.scene, feet) : before.position;
    mover->frame = *has_room ? mover->frame : before.rotation;
    return collider.scene.status;
}

TreadStatus tr_mover_turn(const MoverContext *context, Vec3 up, double max_angle) {
    TreadMover *mover = context->mover;
    const TreadMoverTuning *capsule = &context->capsule;
    const Vec3 first_up = axes_of(mover->frame).y;
    const double whole = tr_atan2(vec_length(vec_cross(first_up, up)), vec_dot(first_up, up));
    /* This angle, in rad, moves the top of the capsule as far as one substep of a ride may. */
    const double substep = PUSH_PER_RADIUS * capsule->radius / (capsule->height - capsule->radius);
    bool has_room = !mover->is_crushed;
    for (double left = min_d(whole, max_angle); left > MIN_TURN && has_room;) {
        const Axes axes = axes_of(mover->frame);
        const bool arrives = left <= substep && whole <= max_angle;
        TRY(try_up(context, arrives ? up : up_turned_by(&axes, up, min_d(left, substep)),
                   &has_room));
        left -= substep;
    }
    /* Ground that the turn has made too steep no longer supports the capsule. */
    const double walkable_y = walkable_y_of(capsule);
    const double face_y = vec_dot(mover->ground_face, axes_of(mover->frame).y);
    if (face_y < min_d(walkable_y, vec_dot(mover->ground_face, first_up) - SLOPE_ALLOWANCE)) {
        mover->ground = (TreadContact){0};
        mover->ground_face = mover->ground_flow = vec_all(0);
        mover->ground_grip = 1;
        mover->ride.carrier = TREAD_NO_BODY;
        mover->is_wedged = mover->memory.on_one_way = mover->memory.on_dynamic = false;
    }
    return success();
}
