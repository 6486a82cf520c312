/* The walker's gaits. Each ties a move to the walker's tuning and buttons, and the first that
 * applies has the tick. */
#include "moves/accelerate.h"
#include "moves/button.h"
#include "moves/climb.h"
#include "moves/dash.h"
#include "moves/fall.h"
#include "moves/grab.h"
#include "moves/mantle.h"
#include "moves/strafe.h"
#include "moves/swim.h"
#include "walker/tick.h"

/* A rim whose normal leans this much, as a sine, tells which way its edge runs. */
#define LEANING_RIM 0.1

static bool is_standing(const Tick *tick) {
    return tick->walker->mover.ground.touching && tick->move.velocity.y < LEAST_LIFT;
}

static double unladen_speed(const Tick *tick) {
    if (tick->command->crouch.held || tick->move.context.capsule.height < tick->tuning->height) {
        return tick->tuning->crouch_speed;
    }
    return tick->command->sprint.held ? tick->tuning->sprint_speed : tick->tuning->walk_speed;
}

static double top_speed(const Tick *tick) {
    return unladen_speed(tick) *
           laden_share(&tick->walker->memory.grab, tick->tuning->mass * tick->gravity);
}

static DashRules dash_rules(const Tick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    return (DashRules){tuning->dash_distance, tuning->dash_time, tuning->dash_cooldown,
                       top_speed(tick)};
}

static void watch_buttons(Tick *tick) {
    TreadWalker *walker = tick->walker;
    const TreadWalkerTuning *tuning = tick->tuning;
    const bool has_footing = is_standing(tick) || walker->gait == TREAD_CLIMBING;

    const bool wants_dash = take_press(&walker->memory.dash.button, walker->memory.jump.button_seen,
                                       tick->command->dash);

    const JumpRules jumping = {tuning->coyote_time, tuning->jump_buffer_time, tuning->air_jumps};
    tick->dashes = is_dash_ready(&walker->memory.dash, has_footing, tick->move.context.dt) &&
                   wants_dash && walker->gait == TREAD_WALKING && tuning->dash_distance > 0;
    tick->jump = tr_watch_jump(&walker->memory.jump, jumping, tick->command->jump, has_footing,
                               tick->move.context.dt);
}

/* ---- Walking ---- */

/* Crouching turns a jump from a one-way body into a drop through it. */
static TreadStatus jump(Tick *tick) {
    if (tick->jump == NO_JUMP) {
        return success();
    }
    tr_spend_jump(&tick->walker->memory.jump, tick->jump);
    if (tick->command->crouch.held && tick->walker->mover.memory.on_one_way) {
        return tr_mover_drop_through(&tick->move.context);
    }
    tick->move.velocity.y = max_d(tick->move.velocity.y, tick->tuning->jump_speed);
    tick->walker->events |= TREAD_EVENT_JUMP;
    return success();
}

/* Where the stick would point with the last tick's yaw. */
static Vec3 way_before_turning(const Tick *tick) {
    const Vec3 stick = vec(tick->command->right, 0, -tick->command->forward);
    const Vec3 way = tread_rotate(tick->before->motion.current.rotation, stick);
    return vec_normalize(horizontal(axes_to_local(&tick->move.axes, way)));
}

static void steer(Tick *tick, bool is_on_ground) {
    const TreadWalkerTuning *tuning = tick->tuning;
    MoveContext *move = &tick->move;
    const double grip = tick->walker->mover.ground_grip;
    const double rate = is_on_ground ? tuning->acceleration * grip : tuning->air_acceleration;
    const double dt = move->context.dt;
    Vec3 level = horizontal(move->velocity);
    if (is_on_ground && tuning->friction > 0) {
        const StrafeRules rules = {top_speed(tick), rate, tuning->friction * grip,
                                   tuning->stop_speed};
        move->displacement = tr_strafe(&level, vec_normalize(move->stick), move->stick, rules, dt);
    } else if (!is_on_ground && tuning->strafe_speed > 0) {
        const StrafeRules rules = {tuning->strafe_speed, rate, 0, 0};
        move->displacement = tr_strafe(&level, way_before_turning(tick), move->stick, rules, dt);
    } else {
        move->displacement = accelerate(&level, vec_scale(move->stick, top_speed(tick)), rate, dt);
    }
    move->velocity = vec(level.x, move->velocity.y, level.z);
}

static TreadStatus walk(Tick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    MoveContext *move = &tick->move;
    const FallRules falling = {tick->gravity, tick->gravity * tuning->fall_gravity,
                               tuning->terminal_speed};
    /* A jump on the tick of landing meets no friction, so that hops keep their speed. */
    const bool is_on_ground = is_standing(tick) && (tick->jump == NO_JUMP || tuning->friction == 0);
    TRY(jump(tick));
    steer(tick, is_on_ground);
    move->velocity.y = tr_cut_jump(&tick->walker->memory.jump, tuning->jump_cut, move->velocity.y);
    move->displacement.y = fall(&move->velocity.y, falling, move->context.dt);
    return success();
}

/* ---- The others. Each sets the walker's gait if it applies ---- */

static void dash(Tick *tick) {
    if (tick->dashes || tick->walker->memory.dash.time_left > 0) {
        const DashRules rules = dash_rules(tick);
        tr_dash(&tick->walker->memory.dash, &rules, &tick->move);
        tick->walker->gait = TREAD_DASHING;
        tick->walker->events |= tick->dashes ? TREAD_EVENT_DASH : 0U;
    }
}

static TreadStatus climb(Tick *tick) {
    TreadWalker *walker = tick->walker;
    bool is_climbing = tick->before->gait == TREAD_CLIMBING;
    if (is_climbing && tick->jump != NO_JUMP) {
        tick->move.velocity = tr_leave_ladder(&walker->memory.climb);
        return success();
    }
    TRY(tr_climb(&walker->memory.climb, &walker->memory.mantle, tick->tuning->climb_speed,
                 &tick->move, &is_climbing));
    walker->gait = is_climbing ? TREAD_CLIMBING : TREAD_WALKING;
    return success();
}

static TreadStatus swim(Tick *tick) {
    TreadWalker *walker = tick->walker;
    const TreadWalkerTuning *tuning = tick->tuning;
    const SwimRules rules = {tuning->height, tuning->swim_speed, tuning->bank_height,
                             (double)tick->command->jump.held - tick->command->crouch.held};
    bool is_swimming = tick->before->gait == TREAD_SWIMMING;
    TRY(tr_swim(&walker->memory.is_diving, &walker->memory.mantle, &rules, &tick->move,
                &is_swimming));
    walker->gait = is_swimming ? TREAD_SWIMMING : TREAD_WALKING;
    return success();
}

static bool is_in(const TreadWalker *walker, TreadKind kind) {
    return (walker->mover.volumes.kinds & kind) != 0;
}

static bool is_free(const TreadWalker *walker) {
    return walker->gait == TREAD_WALKING && !is_mantling(&walker->memory.mantle);
}

static TreadStatus reach_for_ledge(Tick *tick) {
    const bool reaches = tick->tuning->mantle_reach > 0 && !tick->walker->mover.ground.touching;
    return reaches ? tr_find_wall_top(&tick->walker->memory.mantle, &tick->move,
                                      tick->tuning->mantle_reach)
                   : success();
}

static void mantle(Tick *tick) {
    tr_mantle(&tick->walker->memory.mantle, tick->tuning->climb_speed, &tick->move);
    tick->walker->gait = TREAD_MANTLING;
    tick->walker->events |= is_mantling(&tick->before->memory.mantle) ? 0U : TREAD_EVENT_MANTLE;
}

TreadStatus tr_walker_propel(Tick *tick) {
    TreadWalker *walker = tick->walker;
    watch_buttons(tick);
    walker->memory.climb.rest_left =
        max_d(walker->memory.climb.rest_left - tick->move.context.dt, 0);
    walker->gait = TREAD_WALKING;
    dash(tick);
    if (is_free(walker) && walker->mover.volumes.kinds == 0 && tick->tuning->mantle_reach == 0) {
        return walk(tick); /* as nearly every tick does */
    }
    TRY(is_free(walker) && is_in(walker, TREAD_KIND_LADDER) ? climb(tick) : success());
    TRY(is_free(walker) && is_in(walker, TREAD_KIND_WATER) ? swim(tick) : success());
    TRY(is_free(walker) ? reach_for_ledge(tick) : success());
    if (is_mantling(&walker->memory.mantle)) {
        mantle(tick);
    }
    return walker->gait == TREAD_WALKING ? walk(tick) : success();
}

/* ---- After the move ---- */

/* A wall that turns the walker against its stick stops it. Otherwise it would swing to and fro in
 * a shallow corner. */
static void stop_if_turned_back(const Tick *tick) {
    TreadMover *mover = &tick->walker->mover;
    const MoveContext *move = &tick->move;
    if (mover->obstacle.touching && vec_dot(move->velocity, move->stick) > 0) {
        const Vec3 velocity = axes_to_local(&move->axes, mover->velocity);
        if (vec_dot(velocity, move->stick) < 0) {
            mover->velocity = vec_scale(move->axes.y, velocity.y);
        }
    }
}

static TreadStatus catch_ladder(Tick *tick) {
    const Vec3 rim = horizontal(axes_to_local(&tick->move.axes, tick->before->mover.ground.normal));
    const Vec3 away = vec_length(rim) > LEANING_RIM ? rim : horizontal(tick->move.displacement);
    bool is_climbing = false;
    TRY(tr_catch_ladder(&tick->walker->memory.climb, &tick->move,
                        vec_scale(vec_normalize(away), -1), &is_climbing));
    tick->walker->gait = is_climbing ? TREAD_CLIMBING : TREAD_WALKING;
    return success();
}

TreadStatus tr_walker_follow_through(Tick *tick) {
    TreadWalker *walker = tick->walker;
    TreadMover *mover = &walker->mover;
    stop_if_turned_back(tick);
    if (mover->id != TREAD_NO_BODY) {
        mover->heading = axes_to_parent(&tick->move.axes, vec_normalize(tick->move.stick));
    }
    if (walker->gait == TREAD_WALKING && tick->before->mover.ground.touching &&
        !mover->ground.touching && tick->move.displacement.y <= 0) {
        TRY(catch_ladder(tick));
    }
    if (walker->gait == TREAD_CLIMBING) {
        mover->ride.carrier = walker->memory.climb.ladder;
    } else if (walker->gait == TREAD_MANTLING) {
        mover->ride.carrier = walker->memory.mantle.ledge;
    }
    return success();
}

const char *tread_gait_name(TreadGait gait) {
    static const char *const NAMES[] = {"walking", "climbing", "swimming", "dashing", "mantling"};
    return (size_t)gait < sizeof NAMES / sizeof *NAMES ? NAMES[gait] : NULL;
}
