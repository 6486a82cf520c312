#include "walker/gaits/rope.h"
#include "moves/swing.h"

/* A rope that is stretched by more than this many metres pulls the walker, off the ground too. With
 * less, walking on uneven ground at the rope's end would hop. */
#define MAX_TETHER_STRETCH 0.02

/* Reeling in slows at this many m/s² toward its end, so that the walker arrives at rest. */
#define REEL_BRAKING 20.0

/* A rope is not stretched by less than this many metres, which is only rounding. */
#define ROUNDING 1e-6

/* Returns the anchor's velocity relative to the platform's, as the walker's own is. */
static Vec3 anchor_velocity(const WalkerTick *tick) {
    return axes_to_local(&tick->move.axes,
                         vec_sub(tick->command->rope.velocity, tick->walker->mover.ride.drift));
}

/* Returns the vector from where the anchor ends this tick to the capsule's centre. */
static Vec3 offset_from_anchor(const WalkerTick *tick) {
    const MoveContext *move = &tick->move;
    const Vec3 feet = axes_to_local(
        &move->axes, vec_sub(tick->walker->mover.position, tick->command->rope.anchor));
    return vec_add(feet, vec(0, move->context.capsule.height / 2, 0));
}

static Vec3 offset_at_start(const WalkerTick *tick) {
    return vec_add_scaled(offset_from_anchor(tick), anchor_velocity(tick), tick->move.context.dt);
}

/* Returns the rope's length at the start of the tick. Reeling in takes up any slack at once. A rope
 * that something has stretched is as long as it must be, so that it never jerks the walker. */
static double first_length(const WalkerTick *tick) {
    const double wanted = tick->command->rope.length;
    const double last = tick->before->memory.rope_length;
    const double length = last > 0 ? min_d(last, wanted) : wanted;
    const double distance = vec_length(offset_at_start(tick));
    return distance > length + ROUNDING ? distance : length;
}

static TreadStatus begin_tick(WalkerTick *tick) {
    const double wanted = tick->command->rope.length;
    const double first = first_length(tick);
    const double stopping_speed = sqrt(2 * REEL_BRAKING * max_d(first - wanted, 0));
    const double speed =
        first > wanted ? min_d(tick->tuning->reel_speed, stopping_speed) : tick->tuning->reel_speed;
    const double max_change = speed * tick->move.context.dt;
    tick->walker->memory.rope_length =
        wanted > 0 ? clamp(wanted, first - max_change, first + max_change) : 0;
    return success();
}

static bool swings(const WalkerTick *tick) {
    const double length = tick->command->rope.length;
    const bool is_pulled = vec_length(offset_from_anchor(tick)) > length + MAX_TETHER_STRETCH;
    const bool is_falling = !tick->walker->mover.ground.touching && was_free(tick) &&
                            tick->jump != GROUND_JUMP && !is_in_volume(tick, TREAD_KIND_WATER);
    return length > 0 && (is_pulled || is_falling);
}

/* Returns whether something held the walker back from the rope's length in the last tick. */
static bool was_held_back(const WalkerTick *tick) {
    const TreadWalker *before = tick->before;
    return before->gait == TREAD_SWINGING &&
           vec_length(offset_at_start(tick)) > before->memory.rope_length + ROUNDING;
}

/* A surface turns part of the reel's pull aside. Kept as a swing, that part would add up in every
 * tick, and fling the walker along the surface. At an angle a to the rope, the pull leaves a speed
 * of reel_speed cos² a along the rope, which gives the reel_speed cos a sin a across it. */
static Vec3 without_deflected_pull(Pendulum pendulum, double reel_speed) {
    const Vec3 outward = vec_normalize(pendulum.offset);
    const double inward = clamp(-vec_dot(pendulum.velocity, outward), 0, reel_speed);
    const double deflected = sqrt(inward * (reel_speed - inward));
    return vec_sub(pendulum.velocity,
                   vec_clamp_length(vec_reject(pendulum.velocity, outward), deflected));
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    *takes_tick = swings(tick);
    if (!*takes_tick) {
        return success();
    }
    MoveContext *move = &tick->move;
    const Vec3 anchor = anchor_velocity(tick);
    const Vec3 acceleration =
        vec_add_scaled(vec(0, -tick->gravity, 0), move->stick, tick->tuning->swing_acceleration);
    Pendulum pendulum = {offset_at_start(tick), vec_sub(move->velocity, anchor)};
    const double first = first_length(tick);
    const double last = tick->walker->memory.rope_length;
    if (last < first && was_held_back(tick)) {
        pendulum.velocity = without_deflected_pull(pendulum, (first - last) / move->context.dt);
    }
    tr_swing(&pendulum, acceleration, first, last, move->context.dt);
    move->velocity = vec_add(pendulum.velocity, anchor);
    move->displacement = vec_sub(pendulum.offset, offset_from_anchor(tick));
    tick->walker->memory.mantle = (TreadMantle){0};
    tick->intent = horizontal(move->velocity);
    tick->keeps_momentum = true;
    return success();
}

/* A tether takes away only the horizontal movement that would pass its end. */
static TreadStatus before_move(WalkerTick *tick, bool *has_moved) {
    MoveContext *move = &tick->move;
    const double length = tick->walker->memory.rope_length;
    const Vec3 offset = offset_from_anchor(tick);
    const Vec3 end = horizontal(vec_add(offset, move->displacement));
    const double radius =
        max_d(sqrt(max_d(length * length - offset.y * offset.y, 0)),
              horizontal_length(offset) - tick->tuning->reel_speed * move->context.dt);
    if (length > 0 && tick->walker->gait != TREAD_SWINGING && tick->walker->gait != TREAD_FLYING &&
        vec_length(end) > radius) {
        const Vec3 outward = vec_normalize(end);
        const double speed = vec_dot(vec_sub(move->velocity, anchor_velocity(tick)), outward);
        move->displacement = vec_add_scaled(move->displacement, outward, radius - vec_length(end));
        move->velocity = vec_add_scaled(move->velocity, outward, -max_d(speed, 0));
    }
    *has_moved = false;
    return success();
}

const WalkerMove tr_rope_move = {TREAD_SWINGING,   "swinging",
                                 BY_ANY_VELOCITY,  .begin_tick = begin_tick,
                                 .propel = propel, .before_move = before_move};
