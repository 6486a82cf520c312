#include "walker/gaits/wall_run.h"
#include "moves/probes/wall.h"
#include "walker/gaits/walk.h"

static const Member WALL_RUN_MEMBERS[] = {
    {A_DIRECTION(TreadWallRun, normal)},
    {AN_AMOUNT(TreadWallRun, speed)},
    {AN_AMOUNT(TreadWallRun, time)},
    {A_FLAG(TreadWallRun, has_jumped)},
};
const Layout tr_wall_run_layout = LAYOUT_OF(WALL_RUN_MEMBERS);

/* A wall is run on within this fraction of the radius. */
#define REACH_PER_RADIUS 0.75

/* A run begins within this angle of the wall, as a cosine. That is 45 degrees. */
#define ENTRY_COSINE 0.707

/* The run bends no tighter than this radius, in m. It ends once the wall has turned away from it by
 * more than MIN_WALL_COSINE, which is 25 degrees, as at a corner. */
#define MIN_CURVE_RADIUS 2.0
#define MIN_WALL_COSINE 0.906

/* A wall that leaves less than this fraction of the speed has stopped the run. */
#define MIN_SPEED_FRACTION 0.8

/* The runner closes on the wall at this many m/s. */
#define CLOSING_SPEED 1.5

/* A jump to a wall whose normal has a smaller cosine with the last run's gives the whole time
 * again. */
#define SAME_WALL_COSINE 0.5

static TreadStatus begin_tick(WalkerTick *tick) {
    TreadWallRun *run = &tick->walker->memory.wall_run;
    if (is_supported(tick)) {
        *run = (TreadWallRun){0};
    } else if (!is_falling(tick) && tick->before->gait != TREAD_WALL_RUNNING) {
        run->has_jumped = true;
    }
    return success();
}

static bool is_sprinting(const WalkerTick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    return (tick->command->sprint.held || tuning->sprint_speed <= tuning->walk_speed) &&
           is_sprinting_speed(tuning, horizontal_length(tick->move.velocity));
}

/* A run begins from a jump, and not from a step off a kerb. It goes on past a gap in its wall. */
static bool begins(const WalkerTick *tick, Vec3 normal, TreadWallRun *run) {
    const Vec3 velocity = horizontal(tick->move.velocity);
    const Vec3 along = vec_reject(velocity, normal);
    const bool is_same_wall = vec_dot(normal, run->normal) >= SAME_WALL_COSINE;
    const bool may_begin = run->has_jumped || is_same_wall;
    *run = (TreadWallRun){normal, vec_length(velocity), is_same_wall ? run->time : 0, false};
    return may_begin && vec_length(along) >= ENTRY_COSINE * run->speed &&
           stick_pushes(&tick->move, vec_normalize(along));
}

/* The run's own normal follows the wall's over a distance, which smooths a curve's facets. */
static bool goes_on(const WalkerTick *tick, Vec3 normal, TreadWallRun *run) {
    const Vec3 velocity = horizontal(tick->move.velocity);
    const double max_turn = run->speed * tick->move.context.dt / MIN_CURVE_RADIUS;
    const bool has_speed = vec_length(velocity) >= MIN_SPEED_FRACTION * run->speed;
    const bool is_smooth = vec_dot(normal, run->normal) >= MIN_WALL_COSINE;
    run->normal = vec_normalize(
        vec_add(run->normal, vec_clamp_length(vec_sub(normal, run->normal), max_turn)));
    run->speed = max_d(run->speed, vec_length(velocity));
    return has_speed && is_smooth && vec_dot(tick->move.stick, velocity) > 0;
}

static void run_along(WalkerTick *tick, const TreadWallRun *run, double gap) {
    MoveContext *move = &tick->move;
    const double dt = move->context.dt;
    const Vec3 along = vec_normalize(vec_reject(horizontal(move->velocity), run->normal));
    tick->intent = tick->facing = vec_scale(along, run->speed);
    move->velocity = vec(tick->intent.x, move->velocity.y, tick->intent.z);
    move->displacement =
        vec_add_scaled(vec_scale(tick->intent, dt), run->normal, -min_d(gap, CLOSING_SPEED * dt));
    tr_fall_slowly(tick, 0);
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    MoveContext *move = &tick->move;
    TreadWallRun run = tick->walker->memory.wall_run;
    const bool was_running = tick->before->gait == TREAD_WALL_RUNNING;
    if (tick->walker->mover.ground.touching || tick->jump != NO_JUMP ||
        tick->command->crouch.held || !(was_running || is_sprinting(tick))) {
        return success();
    }
    const double reach = REACH_PER_RADIUS * tick->tuning->radius;
    TreadHit wall;
    TRY(tr_probe_wall(&move->context, was_running ? vec_scale(run.normal, -1) : vec_all(0), reach,
                      &wall));
    const Vec3 normal = vec_normalize(horizontal(wall.normal));
    const bool is_pushed_off =
        is_leaving(move, normal) && (!was_running || is_leaving(move, run.normal));
    *takes_tick = wall.found && !is_pushed_off &&
                  (was_running ? goes_on(tick, normal, &run) : begins(tick, normal, &run)) &&
                  run.time + move->context.dt / 2 < tick->tuning->wall_run_time;
    if (*takes_tick) {
        run.time += move->context.dt;
        tick->walker->memory.wall_run = run;
        tick->held_body = wall.body;
        run_along(tick, &run, wall.fraction * reach);
    }
    return success();
}

const WalkerMove tr_wall_run_move = {TREAD_WALL_RUNNING, "wall_running", BY_ANY_VELOCITY,
                                     .begin_tick = begin_tick, .propel = propel};
