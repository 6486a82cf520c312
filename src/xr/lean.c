#include "xr/lean.h"
#include "mover/capsule.h"
#include "xr/rig.h"

/* A move is made in at most this many parts, counting the parts that are undone. */
#define MAX_PARTS 24

/* A part that loses the ground is halved down to this fraction of the radius. */
#define MIN_PART_PER_RADIUS 0.05

/* The search for a drop moves the capsule's axis this many radii past an edge, which takes the
 * whole base clear of the edge. */
#define CLEAR_OF_EDGE_PER_RADIUS 1.05

/* The capsule starts up a step once the head is this many radii past the place where the base
 * touches the step. */
#define STEP_LEAN_PER_RADIUS 0.15

/* Returns the horizontal vector by which the base has rolled out over an edge, in the axes of the
 * mover's frame. The vector is zero inside a face. */
static Vec3 overhang_of(const MoverContext *context) {
    const TreadMover *mover = context->mover;
    const Axes axes = axes_of(mover->frame);
    const Vec3 face = axes_to_local(&axes, mover->ground_face);
    const Vec3 top = face.y >= walkable_y_of(&context->capsule) ? face : vec(0, 1, 0);
    const Vec3 lean = horizontal(vec_sub(axes_to_local(&axes, mover->ground.normal), top));
    return vec_scale(lean, context->capsule.radius + FLOOR_SKIN);
}

/* Moves the capsule horizontally. If that loses the ground, the capsule is lowered to at most a
 * step below its start, which keeps it on steep stairs. The move's steps add to the earlier ones.
 */
static TreadStatus move_and_step_down(const MoverContext *context, Vec3 offset) {
    TreadMover *mover = context->mover;
    const Axes axes = axes_of(mover->frame);
    const Vec3 start = mover->position;
    double step_rise = mover->step_rise;
    bool has_stepped = mover->has_stepped;
    TRY(tr_mover_move(context, axes_to_parent(&axes, offset)));
    step_rise += mover->step_rise;
    has_stepped |= mover->has_stepped;
    const Vec3 in_air = mover->position;
    const double fall = context->capsule.step_height + vec_dot(vec_sub(in_air, start), axes.y);
    if (!mover->ground.touching && fall > 0) {
        TRY(tr_mover_move(context, vec_scale(axes.y, -fall)));
        step_rise += vec_dot(vec_sub(mover->position, in_air), axes.y);
        has_stepped = true;
    }
    mover->step_rise = step_rise;
    mover->has_stepped = has_stepped;
    return success();
}

/* Makes `trial` a copy of the mover that ignores other characters, and returns its context. */
static MoverContext trial_context(const MoverContext *context, TreadMover *trial) {
    *trial = *context->mover;
    trial->filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER;
    return (MoverContext){trial, context->capsule, context->query, context->dt};
}

/* Finds whether the edge that the base overhangs has a drop beyond it, and not a step. */
static TreadStatus is_over_drop(const MoverContext *context, Vec3 overhang, bool *is_drop) {
    TreadMover trial;
    const MoverContext beyond = trial_context(context, &trial);
    const double distance = CLEAR_OF_EDGE_PER_RADIUS * context->capsule.radius;
    TRY(move_and_step_down(&beyond,
                           vec_sub(vec_scale(vec_normalize(overhang), distance), overhang)));
    *is_drop = !trial.ground.touching;
    return success();
}

/* Makes one part of the move. If the base rolls farther out over a drop, it is drawn back, so that
 * the view does not sink. `outward` then receives the direction of the drop. */
static TreadStatus move_part(const MoverContext *context, Vec3 part, Vec3 *outward) {
    const double allowed = vec_length(overhang_of(context));
    TRY(move_and_step_down(context, part));
    const Vec3 overhang = overhang_of(context);
    const double excess = vec_length(overhang) - allowed;
    if (!context->mover->ground.touching || excess <= 0 || vec_length(overhang) <= SLOP) {
        return success();
    }
    bool is_drop = false;
    TRY(is_over_drop(context, overhang, &is_drop));
    if (!is_drop) {
        return success();
    }
    *outward = vec_normalize(overhang);
    return move_and_step_down(context, vec_scale(*outward, -excess));
}

/* Finds whether the capsule is grounded, and would stay so if it stood still. An edge or a wedge
 * may support a capsule only while the capsule moves. */
static TreadStatus can_stay(const MoverContext *context, bool *stays) {
    *stays = context->mover->ground.touching;
    if (*stays && (context->mover->is_wedged || vec_length(overhang_of(context)) > SLOP)) {
        TreadMover trial;
        const MoverContext still = trial_context(context, &trial);
        TRY(tr_mover_move(&still, vec_all(0)));
        *stays = trial.ground.touching;
    }
    return success();
}

static Vec3 without_part_along(Vec3 vector, Vec3 direction) {
    return vec_add_scaled(vector, direction, -max_d(vec_dot(vector, direction), 0));
}

static TreadStatus move_short_of_drops(const MoverContext *context, Vec3 offset, bool *is_held) {
    TreadMover *mover = context->mover;
    const Axes axes = axes_of(mover->frame);
    double max_part = vec_length(offset);
    mover->step_rise = 0;
    mover->has_stepped = false;
    for (int i = 0; i < MAX_PARTS && vec_length(offset) > MIN_ROOM_OFFSET; i++) {
        const TreadMover before = *mover;
        const Vec3 part = vec_clamp_length(offset, max_part);
        Vec3 outward = vec_all(0);
        TRY(move_part(context, part, &outward));
        bool stays = false;
        TRY(can_stay(context, &stays));
        if (stays) {
            offset = vec_sub(offset, part);
        } else {
            *mover = before;
            *is_held = true;
            max_part = vec_length(part) / 2;
            if (max_part >= MIN_PART_PER_RADIUS * context->capsule.radius) {
                continue;
            }
            /* The ground ends with no edge to roll over, so the drop is taken to be downhill. */
            outward = vec_normalize(horizontal(axes_to_local(&axes, mover->ground.normal)));
            if (vec_dot(offset, outward) <= MIN_ROOM_OFFSET) {
                break;
            }
        }
        if (!vec_is_zero(outward)) {
            *is_held = true;
            offset = without_part_along(offset, outward);
            max_part = vec_length(offset);
        }
    }
    return success();
}

/* The sway rule: a head that only sways does not start the capsule up a step that it touches.
 * Otherwise the view would bob at a kerb, and a passing elevator would pick the player up. */
TreadStatus tr_xr_move_on_ground(const MoverContext *context, Vec3 offset, bool *is_held) {
    TreadMover *mover = context->mover;
    const TreadMover before = *mover;
    const Axes axes = axes_of(mover->frame);
    TRY(move_short_of_drops(context, offset, is_held));
    const double walkable_y = walkable_y_of(&context->capsule);
    const Vec3 normal = axes_to_local(&axes, mover->ground.normal);
    const bool has_begun_step = normal.y < walkable_y &&
                                vec_dot(before.ground.normal, axes.y) >= walkable_y &&
                                vec_dot(vec_sub(mover->position, before.position), axes.y) > 0;
    const double approach = -vec_dot(offset, vec_normalize(horizontal(normal)));
    if (!has_begun_step || fabs(approach) >= STEP_LEAN_PER_RADIUS * context->capsule.radius) {
        return success();
    }
    MoverContext stepless = *context;
    stepless.capsule.step_height = 0;
    *mover = before;
    return move_short_of_drops(&stepless, offset, is_held);
}
