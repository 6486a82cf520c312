#include "game/controller.h"
#include "game/walker_command.h"

#include <tread/vector.h>

static TreadWalkerTuning spawn_proxy(const TreadTunings *tunings) { return tunings->walker; }

static PlayerState get_state(const Game *game) {
    const TreadMover *mover = &game->walker.mover;
    return (PlayerState){&game->walker.motion,
                         mover->position,
                         tread_add(mover->velocity, mover->ride.drift),
                         mover->ground,
                         mover->obstacle,
                         &mover->volumes,
                         game->walker.events,
                         game->settings.tunings.walker.radius,
                         game->walker.height,
                         game->walker.yaw + frame_yaw(mover->frame),
                         game->settings.tunings.walker.gravity};
}

static void write_columns(FILE *file, const Game *game) {
    fprintf(file, "%.6f,%s,%.6f", game->walker.height, tread_gait_name(game->walker.gait),
            game->report.land_speed);
}

static ChaseContext chase_context(const Game *game) {
    return (ChaseContext){&game->settings, &game->route,    game->world,
                          game->query,     engine_of(game), &game->walker};
}

static TreadStatus spawn(Game *game, TreadSpawn start) {
    const ChaseContext chase = chase_context(game);
    start.id = chase.engine != NULL || game->settings.opponents > 0 ? PLAYER_ID : TREAD_NO_BODY;
    const TreadStatus status =
        tread_walker_spawn(&game->walker, &game->settings.tunings.walker, start, game->query);
    return THEN(status, chasers_start(&game->chasers, &chase));
}

static TreadStatus shift(Game *game, TreadVec3 displacement) {
    return tread_walker_teleport(&game->walker, &game->settings.tunings.walker,
                                 tread_add(game->walker.mover.position, displacement), game->query);
}

/* The chasers go back to their places too. */
static TreadStatus respawn(Game *game) {
    const ChaseContext chase = chase_context(game);
    const TreadStatus status =
        shift(game, tread_sub(game->settings.spawn, game->walker.mover.position));
    return THEN(status, chasers_start(&game->chasers, &chase));
}

static TreadStatus push(Game *game, TreadVec3 velocity) {
    return tread_walker_push(&game->walker, velocity);
}

static TreadStatus late_step(Game *game, double dt) {
    const TreadWalkerTuning *tuning = &game->settings.tunings.walker;
    const TreadWalkerCommand command = walker_command_of(game);
    const ChaseContext chase = chase_context(game);
    /* The player steps last, so that the query keeps the player's triangles for debug drawing. */
    TreadStatus status = chasers_step(&game->chasers, &chase, dt);
    status = THEN(status, tread_walker_step_and_report(&game->walker, tuning, &command, game->query,
                                                       dt, &game->report));
    status = THEN(status, chasers_publish(&game->chasers, &chase));
    if (game->engine_level.physics != NULL) {
        status = THEN(status, tread_engine_apply(engine_of(game), &game->walker.forces));
    }
    return status;
}

/* A new rope is as long as its anchor is now far from the capsule's centre. */
static bool apply_input(Game *game, const TreadCue *cue) {
    const bool is_known = apply_walker_input(game, cue);
    if (cue->kind == TREAD_CUE_ROPE && cue->value != 0) {
        const TreadWalker *walker = &game->walker;
        const TreadVec3 half =
            tread_rotate(walker->mover.frame, tread_vec3(0, walker->height / 2, 0));
        game->command.rope.length =
            tread_length(tread_sub(tread_add(walker->mover.position, half), cue->vector));
    }
    return is_known;
}

const ControllerOps WALKER_OPS = {.columns = "height,gait,land_speed",
                                  .spawn_proxy = spawn_proxy,
                                  .get_state = get_state,
                                  .write_columns = write_columns,
                                  .spawn = spawn,
                                  .shift = shift,
                                  .push = push,
                                  .respawn = respawn,
                                  .late_step = late_step,
                                  .apply_input = apply_input};
