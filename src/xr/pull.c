#include "xr/pull.h"
#include "mover/tolerances.h"
#include "moves/dynamic.h"
#include "moves/mantle.h"
#include "xr/grip.h"
#include "xr/probes.h"

/* A hand this near its hold, in m, is on it. */
#define ON_HOLD 1e-3

/* A hand that jumps farther than this in one tick, in m, is a glitch in tracking and no pull. */
#define ARM_SPAN 2.5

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

/* The rig's velocity is relative to the hold, whose own velocity is the drift. A rig that lets go
 * keeps both. */
static void set_velocity(const XrTick *tick, Vec3 pulled) {
    TreadMover *mover = &tick->rig->mover;
    const double dt = tick->context.dt;
    const Vec3 latest = vec_scale(pulled, 1 / dt);
    const Vec3 mean = vec_add_scaled(latest, vec_sub(tick->before->mover.velocity, latest),
                                     tr_decay(AVERAGING_RATE * dt));
    mover->velocity = vec_length(mean) > MIN_SPEED && !is_paused(tick->rig)
                          ? vec_clamp_length(mean, tick->tuning->fling_speed)
                          : vec_all(0);
    mover->ride.drift = vec_scale(tick->hold_displacement, 1 / dt);
}

static void hang_weight(const XrTick *tick, int hand) {
    TreadXr *rig = tick->rig;
    if (tick->held[hand].kind == TREAD_KIND_LOOSE && !rig->mover.ground.touching) {
        press(&rig->forces, &tick->held[hand], rig->holds[hand].point, vec_scale(tick->axes.y, -1),
              tick->tuning->mass * tick->gravity);
    }
}

TreadStatus tr_xr_pull(XrTick *tick, MoveContext *move) {
    TreadXr *rig = tick->rig;
    const int hand = leading_hand(rig);
    const TreadPose *pose = hand_pose(rig, tick->tuning, tick->command, hand);
    /* The ride follows only a body that is near the capsule, so it may have left this much out. */
    const Vec3 carry = vec_sub(tick->hold_displacement, rig->mover.ride.shift);
    const Vec3 wanted =
        pose != NULL ? vec_sub(rig->holds[hand].point, pose_to_parent(rig->origin, pose->position))
                     : carry;
    const bool is_glitch = vec_length(vec_sub(wanted, carry)) > ARM_SPAN;
    const Vec3 from = rig->mover.position;
    move->displacement = axes_to_local(&tick->axes, is_glitch ? carry : wanted);
    TRY(tr_xr_clip_for_head(rig, tick->tuning, move));
    TRY(move_to(tick, vec_add(from, axes_to_parent(&tick->axes, move->displacement))));
    const Vec3 moved = vec_sub(rig->mover.position, from);
    const Vec3 missed = vec_sub(wanted, moved);
    rig->memory.strain = vec_length(missed) > ON_HOLD ? vec_normalize(missed) : vec_all(0);
    rig->origin.position = vec_add(rig->origin.position, moved);
    /* The view follows the hand itself, so it interpolates only the hold's own motion. */
    rig->memory.tick_displacement = vec_reject(tick->hold_displacement, rig->memory.strain);
    set_velocity(tick, vec_sub(moved, carry));
    hang_weight(tick, hand);
    tr_xr_slip_holds(tick, vec_length(missed));
    return success();
}

TreadStatus tr_xr_top_out(const XrTick *tick, const MoveContext *move) {
    TreadXr *rig = tick->rig;
    const Vec3 hold =
        axes_to_local(&tick->axes, vec_sub(tick->last_hold.point, rig->mover.position));
    const Vec3 toward = vec_normalize(horizontal(hold));
    if (rig->mover.ground.touching || is_paused(rig) || is_leaving(move, vec_scale(toward, -1))) {
        return success();
    }
    /* The ledge is above the feet, unless the hand is as low as they are. */
    LedgeSearch search = {
        local_heading(tick, rig->head.rotation), min_d(hold.y - 2 * tick->tuning->grip_reach, 0),
        eye_level(rig, tick->tuning), horizontal_length(hold) + 2 * tick->tuning->radius};
    if (vec_dot(search.direction, toward) >= PUSHING_COSINE) {
        TRY(tr_find_ledge(&rig->memory.mantle, move, search));
    }
    search.direction = toward;
    TRY(tr_find_ledge(&rig->memory.mantle, move, search));
    /* No stick walks the player on, so the mantle must not leave them on the brink. */
    return is_mantling(&rig->memory.mantle) ? tr_extend_mantle(&rig->memory.mantle, move, search)
                                            : success();
}
