#include "walker/gaits/walk.h"
#include "mover/mover.h"
#include "moves/accelerate.h"
#include "moves/fall.h"
#include "moves/strafe.h"
#include "moves/take_off.h"

/* With air strafing, a walker surfs if it crosses a steep face faster than this fraction of its top
 * speed. */
#define SURFING_SPEED_FRACTION 0.5

/* A glide or a wall brakes a faster fall at this many times gravity. */
#define FALL_BRAKING 4.0

/* While crouch is held, a jump from a one-way platform drops through it instead. */
static TreadStatus jump(WalkerTick *tick) {
    if (tick->jump == NO_JUMP) {
        return success();
    }
    TreadWalkerMemory *memory = &tick->walker->memory;
    tr_spend_jump(&memory->jump, tick->jump);
    if (tick->command->crouch.held && !tick->keeps_momentum &&
        tick->walker->mover.memory.on_one_way) {
        return tr_mover_drop_through(&tick->move.context);
    }
    double speed = 0;
    TRY(tr_take_off_speed(&tick->move.context, tick->move.velocity, tick->tuning->jump_speed,
                          tick->gravity, &speed));
    /* Releasing the button must not cut the rise that a push gave. */
    memory->jump.can_cut = !memory->is_thrown || tick->move.velocity.y < MIN_RISE_SPEED;
    tick->move.velocity.y =
        max_d(tick->move.velocity.y, tick->walker->mover.memory.inherited_rise + speed);
    tick->walker->events |= TREAD_EVENT_JUMP;
    return success();
}

/* Returns where the stick would point with the last tick's yaw. */
static Vec3 direction_before_turning(const WalkerTick *tick) {
    const double look_offset = tick->before->memory.look_offset;
    Vec3 stick = vec(tick->command->right, 0, -tick->command->forward);
    stick = look_offset != 0 ? tread_rotate(yaw_rotation(look_offset), stick) : stick;
    const Vec3 direction = tread_rotate(tick->before->motion.current.rotation, stick);
    return vec_normalize(horizontal(axes_to_local(&tick->move.axes, direction)));
}

/* Surfing is strafing into a steep face at speed, which holds the walker up on the face. The mover
 * must then let the stick act against the slide. */
static void surf(WalkerTick *tick) {
    TreadSlide *slide = &tick->walker->mover.memory.slide;
    const Vec3 along = vec_normalize(vec_cross(slide->downhill, vec(0, 1, 0)));
    slide->is_surfing =
        fabs(vec_dot(tick->move.velocity, along)) > SURFING_SPEED_FRACTION * top_speed(tick);
}

static void steer(WalkerTick *tick, bool is_on_ground) {
    const TreadWalkerTuning *tuning = tick->tuning;
    MoveContext *move = &tick->move;
    const double grip = tick->walker->mover.ground_grip;
    const double rate = is_on_ground ? tuning->acceleration * grip : tuning->air_acceleration;
    const double dt = move->context.dt;
    Vec3 velocity = horizontal(move->velocity);
    if (is_on_ground && tuning->friction > 0) {
        const StrafeRules rules = {top_speed(tick), rate, tuning->friction * grip,
                                   tuning->stop_speed};
        move->displacement =
            tr_strafe(&velocity, vec_normalize(move->stick), move->stick, rules, dt);
    } else if (!is_on_ground && tuning->strafe_speed > 0) {
        const StrafeRules rules = {tuning->strafe_speed, rate, 0, 0};
        move->displacement =
            tr_strafe(&velocity, direction_before_turning(tick), move->stick, rules, dt);
        surf(tick);
    } else if (!is_on_ground && (tick->walker->memory.is_thrown || tick->keeps_momentum)) {
        move->displacement = steer_without_braking(&velocity, vec_scale(move->stick, rate),
                                                   top_speed(tick) * vec_length(move->stick), dt);
    } else {
        move->displacement =
            accelerate(&velocity, vec_scale(move->stick, top_speed(tick)), rate, dt);
    }
    move->velocity = vec(velocity.x, move->velocity.y, velocity.z);
    tick->intent = vec_scale(move->stick, top_speed(tick));
}

void tr_steer_in_air(WalkerTick *tick) { steer(tick, false); }

/* The arc is taken in the frame of the platform that the walker left, so that a jump in a moving
 * elevator is the same as in one at rest. */
static void follow_arc(WalkerTick *tick, FallRules rules) {
    MoveContext *move = &tick->move;
    const double inherited = tick->walker->mover.memory.inherited_rise;
    double rise = tr_cut_jump(&tick->walker->memory.jump, tick->tuning->jump_cut,
                              move->velocity.y - inherited);
    move->displacement.y = fall(&rise, rules, move->context.dt) + inherited * move->context.dt;
    move->velocity.y = rise + inherited;
}

void tr_rise_and_fall(WalkerTick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    const double terminal_speed =
        tuning->terminal_speed + tick->walker->mover.memory.inherited_rise;
    follow_arc(tick, (FallRules){tick->gravity, tick->gravity * tuning->fall_gravity,
                                 max_d(terminal_speed, 0)});
}

void tr_fall_slowly(WalkerTick *tick, double max_speed) {
    const double speed = tick->walker->mover.memory.inherited_rise - tick->move.velocity.y;
    const double rate = speed > max_speed ? FALL_BRAKING : tick->tuning->fall_gravity;
    follow_arc(tick, (FallRules){tick->gravity, tick->gravity * rate,
                                 min_d(max_speed, tick->tuning->terminal_speed)});
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    /* A jump on the tick of landing has no friction, so that bunny hops keep their speed. */
    const bool is_on_ground = is_standing(tick) && !tick->keeps_momentum &&
                              (tick->jump == NO_JUMP || tick->tuning->friction == 0);
    TRY(jump(tick));
    steer(tick, is_on_ground);
    tr_rise_and_fall(tick);
    *takes_tick = true;
    return success();
}

/* While a wall leads the walker against its stick, the walker brakes at its full rate. Most of the
 * stick's own pull goes into the wall, so the walker would otherwise swing to and fro in a shallow
 * corner. */
static void brake_if_turned_back(const WalkerTick *tick) {
    TreadMover *mover = &tick->walker->mover;
    const MoveContext *move = &tick->move;
    if (!mover->ground.touching || !mover->obstacle.touching) {
        return;
    }
    const Vec3 velocity = axes_to_local(&move->axes, mover->velocity);
    if (vec_dot(velocity, tick->intent) < 0) {
        const double loss = tick->tuning->acceleration * mover->ground_grip * move->context.dt;
        mover->velocity = vec_scale(mover->velocity, max_d(1 - loss / vec_length(velocity), 0));
    }
}

/* The momentum rule: a push or a slide leaves the walker thrown, until it lands or another move
 * takes over. */
static TreadStatus after_move(WalkerTick *tick) {
    TreadWalker *walker = tick->walker;
    brake_if_turned_back(tick);
    const bool is_sliding = walker->mover.memory.slide.downhill.y < 0;
    walker->memory.is_thrown = !walker->mover.ground.touching &&
                               (tick->keeps_momentum || ((walker->memory.is_thrown || is_sliding) &&
                                                         walker->gait == TREAD_WALKING));
    return success();
}

const WalkerMove tr_walk_move = {TREAD_WALKING, "walking", .propel = propel,
                                 .after_move = after_move};
