/* Turning the capsule to a new up, in stages so short that its head crosses nothing. */
#include "base/pose.h"
#include "base/trig.h"
#include "mover/mover.h"
#include "mover/recover.h"

/* A turn smaller than this, in radians, is rounding. */
#define LEAST_TURN 1e-9

/* A direction `angle` of the way from the frame's up toward `up`. */
static Vec3 up_turned_by(const Axes *axes, Vec3 up, double angle) {
    const Vec3 across = vec_add_scaled(up, axes->y, -vec_dot(up, axes->y));
    const Vec3 way = vec_length(across) > LEAST_TURN ? vec_normalize(across) : axes->x;
    const SinCos turn = tr_sin_cos(angle);
    return vec_add_scaled(vec_scale(axes->y, turn.cos), way, turn.sin);
}

static TreadStatus try_up(const MoverContext *context, Vec3 up, bool *has_room) {
    TreadMover *mover = context->mover;
    const double radius = context->capsule.radius;
    const TreadPose before = {mover->position, mover->frame};
    mover->position = vec_add_scaled(mover->position, vec_sub(axes_of(mover->frame).y, up), radius);
    mover->frame = frame_with_up(mover->frame, up);
    Nearby nearby;
    Vec3 feet = vec_all(0);
    tr_nearby_open(&nearby, mover, &context->capsule, context->query);
    *has_room = tr_push_clear(&nearby, &feet, radius);
    mover->position = *has_room ? nearby_to_world(&nearby, feet) : before.position;
    mover->frame = *has_room ? mover->frame : before.rotation;
    return nearby.status;
}

TreadStatus tr_mover_turn(const MoverContext *context, Vec3 up, double most) {
    TreadMover *mover = context->mover;
    const TreadMoverTuning *capsule = &context->capsule;
    const Vec3 first_up = axes_of(mover->frame).y;
    const double whole = tr_atan2(vec_length(vec_cross(first_up, up)), vec_dot(first_up, up));
    const double stage = SHOVE_PER_RADIUS * capsule->radius / (capsule->height - capsule->radius);
    bool has_room = !mover->is_crushed;
    for (double left = min_d(whole, most); left > LEAST_TURN && has_room;) {
        const Axes axes = axes_of(mover->frame);
        const bool arrives = left <= stage && whole <= most;
        TRY(try_up(context, arrives ? up : up_turned_by(&axes, up, min_d(left, stage)), &has_room));
        left -= stage;
    }
    const double walkable_y = walkable_y_of(capsule);
    const double face_y = vec_dot(mover->ground_face, axes_of(mover->frame).y);
    if (face_y < min_d(walkable_y, vec_dot(mover->ground_face, first_up) - SLOPE_ALLOWANCE)) {
        mover->ground = (TreadContact){0};
        mover->is_wedged = false;
    }
    return success();
}
