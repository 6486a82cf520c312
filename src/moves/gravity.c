#include "moves/gravity.h"
#include "base/pose.h"
#include "mover/turn.h"
#include "mover/volumes.h"

/* A body follows a curved gravity if the difference between their up directions is shorter than
 * this. */
#define FOLLOWING_UP 0.2

typedef struct GravitySearch {
    const MoverContext *context;
    Gravity *gravity;
} GravitySearch;

static void visit_gravity(void *user, const TreadBody *body, const ConvexProxy *shape) {
    const GravitySearch *search = user;
    const TreadMover *mover = search->context->mover;
    const Vec3 base = vec(0, search->context->capsule.radius, 0);
    if (tr_separation(shape, &(Triangle){{base, base, base}, 0}).distance > 0) {
        return;
    }
    const Axes axes = axes_of(body->pose.rotation);
    const Vec3 up = axes_of(mover->frame).y;
    const Vec3 inward = vec_sub(body->pose.position, vec_add_scaled(mover->position, up, base.y));
    const Vec3 down =
        vec_add_scaled(axes_to_parent(&axes, body->gravity), vec_normalize(inward), body->pull);
    const double strength = vec_length(down);
    *search->gravity = (Gravity){strength > SAME_UP ? vec_scale(down, -1 / strength) : up, strength,
                                 body->pull != 0};
}

TreadStatus tr_find_gravity(const MoverContext *context, Vec3 up, Gravity *gravity) {
    *gravity = (Gravity){vec_normalize(up), 1, false};
    return tr_visit_volumes(context, TREAD_KIND_GRAVITY, 0, visit_gravity,
                            &(GravitySearch){context, gravity});
}

/* On the ground, or along a curve, the velocity turns with the body: a run then stays a run and a
 * jump keeps its height. Otherwise the velocity keeps its direction in the world. */
TreadStatus tr_turn_to_gravity(const MoverContext *context, const Gravity *gravity, double rate) {
    TreadMover *mover = context->mover;
    const TreadQuat before = mover->frame;
    const double apart2 = vec_length2(vec_sub(axes_of(before).y, gravity->up));
    if (stands_along(mover, gravity->up)) {
        return success();
    }
    const bool is_following = gravity->is_curved && apart2 < FOLLOWING_UP * FOLLOWING_UP;
    TRY(tr_mover_turn(context, gravity->up, rate * context->dt));
    if (mover->ground.touching || is_following) {
        mover->velocity = tread_rotate(quat_delta(before, mover->frame), mover->velocity);
    }
    return success();
}
