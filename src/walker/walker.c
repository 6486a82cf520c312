#include "base/motion.h"
#include "base/status.h"
#include "mover/mover.h"
#include "moves/accelerate.h"
#include "moves/crouch.h"
#include "moves/jump.h"

#include <tread/walker.h>

/* A fall gets no faster than this, in m/s, so that an endless one stays within a move's limit. */
#define MAX_FALL_SPEED 1000.0

/* One tick's work. Nothing reaches the walker until the move has succeeded. */
typedef struct Tick {
    TreadWalker *walker;
    const TreadWalkerTuning *tuning;
    const TreadWalkerCommand *command;
    TreadQuery *query;
    double dt;
    bool was_grounded, was_blocked;
    TreadQuat facing;
    Axes axes;     /* of the facing: right, up and back */
    Vec3 velocity; /* along those axes, and so are the next two */
    Vec3 stick, displacement;
    TreadMoverTuning capsule;
    TreadJumpTimer timer;
    bool has_jumped;
} Tick;

static TreadMoverTuning capsule_of(const TreadWalkerTuning *tuning, double height) {
    return (TreadMoverTuning){tuning->radius, greater(height, 2 * tuning->radius),
                              tuning->step_height, tuning->max_slope_degrees * TREAD_DEGREES};
}

static void begin(Tick *tick) {
    const TreadMover *mover = &tick->walker->mover;
    tick->was_grounded = mover->ground.touching;
    tick->was_blocked = mover->obstacle.touching;
    tick->facing = facing_of(mover->frame, tick->command->yaw);
    tick->axes = axes_of(tick->facing);
    tick->velocity = axes_in(&tick->axes, mover->velocity);
}

static TreadStatus crouch(Tick *tick) {
    const double wanted =
        tick->command->crouch.held ? tick->tuning->crouch_height : tick->tuning->height;
    tick->capsule = capsule_of(tick->tuning, tick->walker->height);
    return tr_change_height(&tick->walker->mover, &tick->capsule, wanted, tick->query);
}

static void jump(Tick *tick) {
    const JumpTiming timing = {tick->tuning->coyote_time, tick->tuning->jump_buffer_time};
    tick->timer = tick->walker->jump;
    tick->has_jumped =
        tr_jump_is_due(&tick->timer, timing, tick->command->jump, tick->was_grounded, tick->dt);
    if (tick->has_jumped) {
        tick->velocity.y = tick->tuning->jump_speed;
    }
}

static double top_speed(const Tick *tick) {
    if (tick->command->crouch.held || tick->capsule.height < tick->tuning->height) {
        return tick->tuning->crouch_speed;
    }
    return tick->command->sprint.held ? tick->tuning->sprint_speed : tick->tuning->walk_speed;
}

static void steer(Tick *tick) {
    const double rate =
        tick->was_grounded ? tick->tuning->acceleration : tick->tuning->air_acceleration;
    Vec3 level = vec_flat(tick->velocity);
    tick->stick = vec_limit(vec(tick->command->right, 0, -tick->command->forward), 1);
    tick->displacement =
        accelerate(&level, vec_scale(tick->stick, top_speed(tick)), rate, tick->dt);
    tick->velocity = vec(level.x, tick->velocity.y, level.z);
}

static void fall(Tick *tick) {
    const double start = tick->velocity.y;
    tick->velocity.y = greater(start - tick->tuning->gravity * tick->dt, -MAX_FALL_SPEED);
    tick->displacement.y = (start + tick->velocity.y) / 2 * tick->dt;
}

static TreadStatus move(Tick *tick) {
    const Move wanted = {axes_out(&tick->axes, tick->displacement),
                         axes_out(&tick->axes, tick->velocity)};
    return tr_mover_move(&tick->walker->mover, &tick->capsule, &wanted, tick->query);
}

/* A wall that turns the walker against its stick stops it. Otherwise it would swing to and fro in
 * a shallow corner. */
static void stop_if_turned_back(Tick *tick) {
    TreadMover *mover = &tick->walker->mover;
    if (mover->obstacle.touching && vec_dot(tick->velocity, tick->stick) > 0) {
        const Vec3 velocity = axes_in(&tick->axes, mover->velocity);
        if (vec_dot(velocity, tick->stick) < 0) {
            mover->velocity = vec_scale(tick->axes.y, velocity.y);
        }
    }
}

static void record(Tick *tick, Vec3 start) {
    TreadWalker *walker = tick->walker;
    const TreadMover *mover = &walker->mover;
    const bool has_flown = !tick->was_grounded || tick->displacement.y > 0 || tick->has_jumped;
    walker->jump = tick->timer;
    walker->height = tick->capsule.height;
    walker->events = tick->has_jumped ? TREAD_EVENT_JUMP : 0U;
    walker->events |= has_flown && mover->ground.touching ? TREAD_EVENT_LAND : 0U;
    walker->events |= mover->stepped ? TREAD_EVENT_STEP : 0U;
    walker->events |= mover->obstacle.touching && !tick->was_blocked ? TREAD_EVENT_HIT : 0U;

    const Vec3 moved = axes_in(&tick->axes, vec_sub(mover->position, start));
    const double walked = !has_flown && mover->ground.touching ? vec_length(vec_flat(moved)) : 0;
    motion_advance(&walker->motion, (TreadPose){mover->position, tick->facing}, walked,
                   mover->step_rise);
    walker->motion.frame = mover->frame;
    walker->motion.height = walker->height;
}

static TreadStatus check_walker(const TreadWalker *walker, const TreadWalkerTuning *tuning,
                                const TreadQuery *query) {
    REQUIRE(walker);
    REQUIRE(query);
    TRY(tread_walker_check_tuning(tuning));
    if (!within(walker->height, 0.1, 50)) {
        return bad_value("the walker has no height: make it with tread_walker_spawn");
    }
    return tr_mover_check(&walker->mover);
}

static TreadStatus check_tick(const TreadWalkerCommand *command, double dt) {
    REQUIRE(command);
    if (!(dt > 0 && dt <= 1)) {
        return bad_value("dt must be above 0 and at most 1 s");
    }
    if (!vec_is_sane(vec(command->forward, command->right, 0))) {
        return bad_value("the command's forward and right" MUST_BE_SANE);
    }
    if (!isfinite(command->yaw) || !isfinite(command->pitch)) {
        return bad_value("the command's yaw and pitch must be finite");
    }
    return success();
}

TreadStatus tread_walker_step(TreadWalker *walker, const TreadWalkerTuning *tuning,
                              const TreadWalkerCommand *command, TreadQuery *query, double dt) {
    TRY(check_walker(walker, tuning, query));
    TRY(check_tick(command, dt));
    const Vec3 start = walker->mover.position;
    Tick tick; /* each phase sets its own fields; clearing them all first shows in a profile */
    tick.walker = walker;
    tick.tuning = tuning;
    tick.command = command;
    tick.query = query;
    tick.dt = dt;

    begin(&tick);
    TRY(crouch(&tick));
    jump(&tick);
    steer(&tick);
    fall(&tick);
    TRY(move(&tick));
    stop_if_turned_back(&tick);
    record(&tick, start);
    return success();
}

TreadSpawn tread_spawn_at(TreadVec3 feet) {
    return (TreadSpawn){feet, vec(0, 1, 0), 0, tread_default_filter()};
}

TreadStatus tread_walker_spawn(TreadWalker *walker, const TreadWalkerTuning *tuning,
                               TreadSpawn spawn, TreadQuery *query) {
    REQUIRE(walker);
    TRY(tread_walker_check_tuning(tuning));
    if (!isfinite(spawn.yaw)) {
        return bad_value("the spawn's yaw must be finite");
    }
    TreadWalker made = {.mover = tread_default_mover(), .height = tuning->height};
    made.mover.filter = spawn.filter;
    TRY(tread_mover_set_up(&made.mover, spawn.up));
    made.motion.frame = made.mover.frame;
    made.motion.height = made.height;
    made.motion.current.rotation = facing_of(made.mover.frame, spawn.yaw);
    TRY(tread_walker_teleport(&made, tuning, spawn.feet, query));
    *walker = made;
    return success();
}

TreadStatus tread_walker_teleport(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                  TreadVec3 feet, TreadQuery *query) {
    TRY(check_walker(walker, tuning, query));
    const TreadMoverTuning capsule = capsule_of(tuning, walker->height);
    TRY(tread_mover_place(&walker->mover, &capsule, feet, query));
    motion_teleport(&walker->motion, walker->mover.position);
    return success();
}
