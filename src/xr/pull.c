#include "xr/pull.h"
#include "mover/tolerances.h"
#include "moves/dynamic.h"
#include "moves/mantle.h"
#include "moves/probes/ground.h"
#include "xr/grip.h"
#include "xr/probes.h"

/* A hand this near its hold, in m, is on it. */
#define ON_HOLD 1e-3

/* A hand that jumps farther than this in one tick, in m, is a glitch in tracking and no pull. */
#define ARM_SPAN 2.5

/* The rig moves at most this much faster than the hand pulls, in m/s. */
#define CATCH_UP_SPEED 1.5

/* The velocity is averaged at this rate, in 1/s, since poses are noisy and come once a frame. */
#define AVERAGING_RATE 25.0

/* An average velocity under this, in m/s, is rest. */
#define MIN_SPEED 1e-3

/* A pull that an obstacle has deflected aims for its target again, up to this many times. */
#define MAX_PASSES 4

static double distance_to(const TreadMover *mover, Vec3 target) {
    return vec_length(vec_sub(target, mover->position));
}

/* Makes up to two moves, and undoes them unless they bring the feet nearer to `target`. The capsule
 * therefore never jitters against an obstacle. */
static TreadStatus approach(XrTick *tick, Vec3 target, Vec3 first, Vec3 second) {
    TreadMover *mover = &tick->rig->mover;
    const TreadMover before = *mover;
    TRY(tr_mover_move(&tick->context, first));
    TRY(vec_is_zero(second) ? success() : tr_mover_move(&tick->context, second));
    tick->obstacle = mover->obstacle.touching ? mover->obstacle : tick->obstacle;
    if (distance_to(mover, target) > distance_to(&before, target) - MIN_ROOM_OFFSET) {
        *mover = before;
    }
    return success();
}

/* The overhang rule: a ceiling ends a jump, but a pull goes on out and round it. Otherwise every
 * hold that juts from a wall would catch the head. */
static TreadStatus round_overhang(XrTick *tick, Vec3 target) {
    const TreadMover *mover = &tick->rig->mover;
    const Vec3 up = tick->axes.y;
    if (vec_dot(tick->obstacle.normal, up) > -MIN_SLIDE_Y ||
        distance_to(mover, target) <= ON_HOLD) {
        return success();
    }
    const Vec3 along = vec_reject(vec_sub(target, mover->position), tick->obstacle.normal);
    return approach(tick, target, vec_reject(along, up), vec_scale(up, vec_dot(along, up)));
}

static TreadStatus move_to(XrTick *tick, Vec3 target) {
    TreadMover *mover = &tick->rig->mover;
    mover->velocity = vec_all(0);
    mover->memory.slide = (TreadSlide){0};
    /* This move is never undone. It finds the ground, and frees a capsule that overlaps. */
    TRY(tr_mover_move(&tick->context, vec_all(0)));
    double last = DBL_MAX;
    for (int i = 0; i < MAX_PASSES; i++) {
        const double distance = distance_to(mover, target);
        if (distance <= MIN_ROOM_OFFSET || distance >= last) {
            break;
        }
        last = distance;
        TRY(approach(tick, target, vec_sub(target, mover->position), vec_all(0)));
        TRY(round_overhang(tick, target));
    }
    return success();
}

/* Moves the capsule by a world displacement, as far as the capsule and the head can go. */
static TreadStatus move_by(XrTick *tick, Vec3 displacement) {
    const TreadXr *rig = tick->rig;
    MoveContext move = {tick->context, tick->axes,
                        .displacement = axes_to_local(&tick->axes, displacement)};
    TRY(tr_xr_clip_for_head(rig, tick->tuning, &move));
    return move_to(tick,
                   vec_add(rig->mover.position, axes_to_parent(&tick->axes, move.displacement)));
}

/* The strain rule: what an obstacle keeps from a pull is made up once there is room, but at a
 * gentle speed, or the view would jump as the feet clear a ledge. */
static TreadStatus move_under_strain(XrTick *tick, Vec3 step, Vec3 strain) {
    TreadMover *mover = &tick->rig->mover;
    const TreadMover before = *mover;
    const double max_catch_up = CATCH_UP_SPEED * tick->context.dt;
    TRY(move_by(tick, vec_add(step, strain)));
    const Vec3 moved = vec_sub(mover->position, before.position);
    if (vec_is_zero(strain) || vec_length(moved) <= vec_length(step) + max_catch_up) {
        return success();
    }
    *mover = before;
    return move_by(tick, vec_add(step, vec_clamp_length(vec_sub(moved, step), max_catch_up)));
}

/* The slack rule: a hand that is found again after a pause, or whose room has been recentred or
 * calibrated, has not pulled. It goes on from where it is. */
static bool has_jumped(const XrTick *tick, Vec3 stroke) {
    const TreadXr *rig = tick->rig;
    const bool is_cut = is_regained(rig, tick->command, leading_hand(rig)) ||
                        rig->motion.teleports != tick->before->motion.teleports;
    return vec_length(stroke) > (is_cut ? CATCH_UP_SPEED * tick->context.dt : ARM_SPAN);
}

/* Returns the world displacement that the leading hand asks for in this tick, beyond `carry`. A
 * hand that has opened only finishes the stroke that the view has been following. */
static Vec3 take_stroke(const XrTick *tick, Vec3 carry) {
    TreadXr *rig = tick->rig;
    const int hand = leading_hand(rig);
    const TreadPose *pose = hand_pose(rig, tick->tuning, tick->command, hand);
    const Vec3 stroke = pose != NULL ? vec_sub(new_pull(rig, pose), carry) : vec_all(0);
    if (has_jumped(tick, stroke)) {
        rig->memory.hands[hand].slack = vec_sub(rig->memory.hands[hand].slack, stroke);
        return vec_all(0);
    }
    if (!is_open(tick, hand)) {
        return stroke;
    }
    const Vec3 last = vec_scale(tick->before->mover.velocity, tick->context.dt);
    const Vec3 direction = vec_normalize(last);
    return vec_scale(direction, clamp(vec_dot(stroke, direction), 0, vec_length(last)));
}

/* The rig's velocity is relative to the hold, whose own velocity is the drift. A rig that lets go
 * keeps both, as they were while the hand was closed. */
static void set_velocity(const XrTick *tick, Vec3 pulled) {
    TreadMover *mover = &tick->rig->mover;
    const double dt = tick->context.dt;
    const Vec3 last = tick->before->mover.velocity;
    const Vec3 latest = is_open(tick, leading_hand(tick->rig)) ? last : vec_scale(pulled, 1 / dt);
    const Vec3 mean = vec_add_scaled(latest, vec_sub(last, latest), tr_decay(AVERAGING_RATE * dt));
    mover->velocity = vec_length(mean) > MIN_SPEED && !is_paused(tick->rig)
                          ? vec_clamp_length(mean, tick->tuning->fling_speed)
                          : vec_all(0);
    mover->ride.drift = vec_scale(tick->hold_displacement, 1 / dt);
}

/* The view follows the hand itself, so it interpolates only the hold's own motion. Along the strain
 * it does not follow the hand, and so interpolates all that the rig has `moved`. */
static Vec3 smooth_part(const XrTick *tick, Vec3 strain, Vec3 moved) {
    const Vec3 along = vec_normalize(strain);
    return vec_add_scaled(vec_reject(tick->hold_displacement, along), along, vec_dot(moved, along));
}

static void hang_weight(const XrTick *tick, int hand) {
    TreadXr *rig = tick->rig;
    if (tick->held[hand].kind == TREAD_KIND_LOOSE && !rig->mover.ground.touching) {
        press(&rig->forces, &tick->held[hand], rig->holds[hand].point, vec_scale(tick->axes.y, -1),
              tick->tuning->mass * tick->gravity);
    }
}

static Vec3 unless_on_hold(Vec3 gap) { return vec_length(gap) > ON_HOLD ? gap : vec_all(0); }

TreadStatus tr_xr_pull(XrTick *tick) {
    TreadXr *rig = tick->rig;
    /* The ride follows only a body that is near the capsule, so it may have left this much out. */
    const Vec3 carry = vec_sub(tick->hold_displacement, rig->mover.ride.shift);
    const Vec3 step = vec_add(carry, take_stroke(tick, carry));
    const Vec3 strain = unless_on_hold(rig->memory.strain);
    const Vec3 from = rig->mover.position;
    TRY(move_under_strain(tick, step, is_paused(rig) ? vec_all(0) : strain));
    const Vec3 moved = vec_sub(rig->mover.position, from);
    rig->memory.strain = unless_on_hold(vec_sub(vec_add(step, strain), moved));
    rig->origin.position = vec_add(rig->origin.position, moved);
    rig->memory.tick_displacement =
        smooth_part(tick, strain, vec_add(rig->mover.ride.shift, moved));
    set_velocity(tick, vec_sub(moved, carry));
    hang_weight(tick, leading_hand(rig));
    return success();
}

TreadStatus tr_xr_top_out(const XrTick *tick, const MoveContext *move) {
    TreadXr *rig = tick->rig;
    const Vec3 hold =
        axes_to_local(&tick->axes, vec_sub(tick->last_hold.point, rig->mover.position));
    const Vec3 toward = vec_normalize(horizontal(hold));
    if (rig->mover.ground.touching || is_paused(rig) || tick->gravity == 0 ||
        is_leaving(move, vec_scale(toward, -1))) {
        return success();
    }
    /* The ledge is above the feet, unless the hand is as low as they are. */
    LedgeSearch search = {
        local_heading(tick, rig->head.rotation), min_d(hold.y - 2 * tick->tuning->grip_reach, 0),
        eye_level(rig, tick->tuning), horizontal_length(hold) + 2 * tick->tuning->radius};
    /* A rig that has pulled itself over the ledge only has to drop. */
    bool lands = false;
    TRY(search.lowest < 0 ? tr_probe_landing(&move->context, -search.lowest, &lands) : success());
    if (lands) {
        return success();
    }
    if (vec_dot(search.direction, toward) >= PUSHING_COSINE) {
        TRY(tr_find_ledge(&rig->memory.mantle, move, search));
    }
    search.direction = toward;
    TRY(tr_find_ledge(&rig->memory.mantle, move, search));
    /* No stick walks the player on, so the mantle must not leave them on the brink. */
    return is_mantling(&rig->memory.mantle) ? tr_extend_mantle(&rig->memory.mantle, move, search)
                                            : success();
}
