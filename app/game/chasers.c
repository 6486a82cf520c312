#include "game/chasers.h"
#include "common/status.h"

#include <tread/vector.h>

/* The first chaser sets off this long after the player, and each next one as much later, in s. */
#define HEAD_START 1.3

/* A chaser heads straight for a player on its floor within SIGHT, and stops HUNTING_GAP away. All
 * three are in m. */
#define SIGHT 3.0
#define FLOOR_TOLERANCE 0.5
#define HUNTING_GAP 1.3

/* A chaser that has fallen off the course, or is stuck, starts again after this time, in s. */
#define MAX_LOST_TIME 3.0

/* A chaser this far below the ground, in m, has fallen out of the level. */
#define FALLEN_DEPTH 5.0

/* The chasers wait in rows of three to the right of the start line, facing the course. */
static TreadStatus line_up(Chaser *chaser, size_t index, const ChaseContext *context) {
    const TreadWalkerTuning *tuning = &context->settings->tunings.walker;
    const double spacing = 3 * tuning->radius;
    const size_t row = index / 3;
    const TreadVec3 offset = {3 + spacing * (double)row, 0, spacing * (double)(index % 3)};
    TreadSpawn spawn = tread_spawn_at(tread_add(context->route->points->position, offset));
    spawn.id = context->player->mover.id + 1 + index;
    spawn.yaw = TREAD_PI / 2;
    *chaser = (Chaser){.command.yaw = spawn.yaw,
                       .hunter.stop_distance = HUNTING_GAP,
                       .wait = HEAD_START * (double)(index + 1)};
    return tread_walker_spawn(&chaser->walker, tuning, spawn, context->query);
}

TreadStatus chasers_start(Chasers *chasers, const ChaseContext *context) {
    TreadStatus status = status_ok();
    chasers->count = (size_t)context->settings->opponents;
    chasers->have_started = false;
    for (size_t i = 0; i < chasers->count; i++) {
        status = THEN(status, line_up(&chasers->items[i], i, context));
    }
    return status;
}

static bool sees_player(const Chaser *chaser, const TreadMover *player) {
    const TreadVec3 offset = tread_sub(player->position, chaser->walker.mover.position);
    return chaser->walker.mover.ground.touching && player->ground.touching &&
           fabs(offset.y) < FLOOR_TOLERANCE && tread_length(offset) < SIGHT;
}

/* Past its stairs the course never comes down to the height of its start. */
static bool is_lost(const Chaser *chaser, const TreadRoute *route) {
    const double height = chaser->walker.mover.position.y - route->points->position.y;
    return height < -FALLEN_DEPTH || chaser->runner.is_blocked ||
           (height < FLOOR_TOLERANCE && chaser->runner.next > 1);
}

static TreadStatus steer(Chaser *chaser, const ChaseContext *context, double dt) {
    const TreadMover *mover = &chaser->walker.mover;
    if (sees_player(chaser, &context->player->mover)) {
        chaser->command.crouch.held = false;
        return tread_pilot_chase(&chaser->hunter, context->player->mover.position, mover,
                                 &chaser->command, dt);
    }
    chaser->lost_time = is_lost(chaser, context->route) ? chaser->lost_time + dt : 0;
    return tread_pilot_steer(&chaser->runner, context->route, mover, &chaser->command, dt);
}

TreadStatus chasers_step(Chasers *chasers, const ChaseContext *context, double dt) {
    const TreadWalkerTuning *tuning = &context->settings->tunings.walker;
    TreadStatus status = status_ok();
    chasers->have_started |= chasers->count > 0 &&
                             context->player->mover.position.z < context->route->points->position.z;
    for (size_t i = 0; i < chasers->count; i++) {
        Chaser *chaser = &chasers->items[i];
        if (chaser->lost_time > MAX_LOST_TIME) {
            status = THEN(status, line_up(chaser, i, context));
        }
        chaser->wait -= chasers->have_started ? dt : 0;
        if (chaser->wait <= 0) {
            status = THEN(status, steer(chaser, context, dt));
        }
        status = THEN(status, tread_walker_step(&chaser->walker, tuning, &chaser->command,
                                                context->query, dt));
    }
    return status;
}

static TreadStatus publish(const TreadWalker *walker, const ChaseContext *context) {
    const TreadCharacter character =
        tread_walker_character(walker, &context->settings->tunings.walker);
    return context->engine != NULL ? tread_engine_publish(context->engine, &character)
                                   : tread_world_publish(context->world, &character);
}

TreadStatus chasers_publish(const Chasers *chasers, const ChaseContext *context) {
    const bool is_met = context->player->mover.id != TREAD_NO_BODY;
    TreadStatus status = is_met ? publish(context->player, context) : status_ok();
    for (size_t i = 0; i < chasers->count; i++) {
        status = THEN(status, publish(&chasers->items[i].walker, context));
    }
    return status;
}
