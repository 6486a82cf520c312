#include "xr/walk.h"
#include "moves/fall.h"
#include "moves/jump.h"
#include "moves/take_off.h"
#include "xr/probes.h"

/* A surface whose normal has a shorter horizontal part than this is overhead, and does not stop the
 * head. */
#define MIN_WALL_HORIZONTAL 0.1

/* Returns the move stick as a horizontal vector no longer than 1, in the axes of the mover's
 * frame. */
static Vec3 read_stick(const XrTick *tick) {
    TreadXr *rig = tick->rig;
    const TreadXrCommand *command = tick->command;
    const bool is_deflected = stick_exceeds(move_stick_length(command), tick->tuning->dead_zone);
    rig->memory.controls.is_stick_spent =
        is_deflected && (rig->memory.controls.is_stick_spent || rig->is_aiming);
    if (!is_deflected || rig->memory.controls.is_stick_spent || rig->halts != 0) {
        return vec_all(0);
    }
    const TreadPose *pointer = usable_pose(tick->tuning, command, (int)tick->tuning->move_by);
    const Vec3 forward = heading_of(pointer != NULL ? pointer->rotation : rig->head.rotation);
    const Vec3 stick = vec_add_scaled(vec_scale(forward, command->forward),
                                      vec(-forward.z, 0, forward.x), command->right);
    const Vec3 in_world = tread_rotate(rig->origin.rotation, vec_clamp_length(stick, 1));
    return horizontal(axes_to_local(&tick->axes, in_world));
}

/* Clips the velocity against walls in front of the head. A head that leans out of the capsule has
 * no collider, and the stick must not carry it into a wall, where the player would be blocked
 * without having moved. */
static TreadStatus clip_for_head(const XrTick *tick, Vec3 *velocity) {
    const TreadXr *rig = tick->rig;
    if (vec_length2(*velocity) == 0 ||
        tr_xr_is_in_capsule(&tick->context.capsule, room_to_local(rig, rig->head.position))) {
        return success();
    }
    const TreadConvex head = tread_sphere(tick->tuning->fade_start);
    const TreadPose start = {pose_to_parent(rig->origin, rig->head.position), quat_identity()};
    TreadHit hit;
    TRY(tread_cast_convex(tick->context.query, &head, start,
                          axes_to_parent(&tick->axes, vec_scale(*velocity, tick->context.dt)),
                          wall_filter(&rig->mover), &hit));
    const Vec3 normal = horizontal(axes_to_local(&tick->axes, hit.normal));
    if (vec_length(normal) > MIN_WALL_HORIZONTAL) {
        const Vec3 away = vec_normalize(normal);
        const double closing = max_d(-vec_dot(*velocity, away), 0);
        *velocity = vec_add_scaled(*velocity, away, closing * (1 - hit.fraction));
    }
    return success();
}

/* The momentum rule: the horizontal velocity that a slide gave lasts until the rig lands or is
 * paused. The stick steers it, and adds no speed in its direction that it has already. */
static Vec3 add_momentum(TreadXr *rig, Vec3 by_stick) {
    if (rig->mover.ground.touching || is_paused(rig)) {
        rig->memory.momentum = vec_all(0);
    }
    const Vec3 direction = vec_normalize(rig->memory.momentum);
    const double given = max_d(vec_dot(by_stick, direction), 0);
    return vec_add_scaled(by_stick, direction, max_d(vec_length(rig->memory.momentum) - given, 0));
}

/* After the move, an obstacle takes away the momentum that runs into it, and a slide sets the
 * momentum downhill. */
static void update_momentum(const XrTick *tick) {
    const TreadMover *mover = &tick->rig->mover;
    /* A slide that has ended in this tick has still added to the speed. */
    const TreadSlide *slide = mover->memory.slide.downhill.y < 0
                                  ? &mover->memory.slide
                                  : &tick->before->mover.memory.slide;
    const Vec3 velocity = axes_to_local(&tick->axes, mover->velocity);
    const Vec3 away = vec_normalize(horizontal(axes_to_local(&tick->axes, mover->obstacle.normal)));
    Vec3 momentum = tick->rig->memory.momentum;
    if (slide->downhill.y < 0) {
        const Vec3 outward = vec_normalize(horizontal(slide->downhill));
        const double run_per_rise = horizontal_length(slide->downhill) / slide->downhill.y;
        const double kept = vec_dot(momentum, outward);
        /* Any gain beyond what the fall accounts for is the stick's, and ends with the stick. */
        const double by_fall = velocity.y * run_per_rise;
        const double speed = max_d(min_d(vec_dot(velocity, outward), max_d(by_fall, kept)), 0);
        momentum = vec_add_scaled(momentum, outward, speed - kept);
    }
    momentum = vec_add_scaled(momentum, away, max_d(-vec_dot(momentum, away), 0));
    tick->rig->memory.momentum = mover->ground.touching ? vec_all(0) : momentum;
}

/* Sets the upward speed with which the tick begins. */
static TreadStatus jump(XrTick *tick, Vec3 *velocity) {
    TreadXr *rig = tick->rig;
    const TreadXrTuning *tuning = tick->tuning;
    const double upward_speed = vec_dot(rig->mover.velocity, tick->axes.y);
    const TreadJumpRules rules = {tuning->coyote_time, tuning->jump_buffer_time, 0};
    const JumpKind kind = tr_update_jump(
        &rig->memory.jump, rules, tick->command->jump,
        rig->mover.ground.touching && upward_speed < MIN_RISE_SPEED, tick->context.dt);
    velocity->y = is_paused(rig) ? 0 : upward_speed;
    if (rig->halts != 0) {
        rig->memory.jump.buffer_left = 0;
    } else if (kind != NO_JUMP && tuning->jump_speed > 0) {
        tr_spend_jump(&rig->memory.jump, kind);
        rig->events |= TREAD_EVENT_JUMP;
        double speed = 0;
        TRY(tr_take_off_speed(&tick->context, *velocity, tuning->jump_speed, tuning->gravity,
                              &speed));
        velocity->y = max_d(upward_speed, rig->mover.memory.inherited_rise + speed);
    }
    return success();
}

TreadStatus tr_xr_walk(XrTick *tick) {
    TreadXr *rig = tick->rig;
    const TreadXrTuning *tuning = tick->tuning;
    const double dt = tick->context.dt;
    const double gravity = is_paused(rig) ? 0 : tuning->gravity;
    const Vec3 stick = read_stick(tick);
    Vec3 velocity = add_momentum(rig, vec_scale(stick, tuning->walk_speed));
    TRY(clip_for_head(tick, &velocity));
    Vec3 displacement = vec_scale(velocity, dt);
    TRY(jump(tick, &velocity));
    displacement.y = fall(&velocity.y, (FallRules){gravity, gravity, tuning->terminal_speed}, dt);
    tick->was_airborne |= displacement.y > 0 || (rig->events & TREAD_EVENT_JUMP);

    const Vec3 from = rig->mover.position;
    rig->mover.velocity = axes_to_parent(&tick->axes, velocity);
    TRY(tr_mover_move(&tick->context, axes_to_parent(&tick->axes, displacement)));
    const Vec3 moved = axes_to_local(&tick->axes, vec_sub(rig->mover.position, from));
    record_move(tick, moved);
    update_momentum(tick);
    move_origin_smoothly(rig, vec_sub(rig->mover.position, from));
    rig->mover.heading = axes_to_parent(&tick->axes, vec_normalize(stick));
    if (tuning->walk_speed > 0) {
        const double speed = horizontal_length(moved) / dt;
        tick->view_speed =
            max_d(tick->view_speed, min_d(speed / tuning->walk_speed, vec_length(stick)));
    }
    return success();
}
