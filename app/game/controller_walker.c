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

static TreadStatus spawn(Game *game, TreadSpawn start) {
    start.id = game->engine_level.physics != NULL ? PLAYER_ID : TREAD_NO_BODY;
    return tread_walker_spawn(&game->walker, &game->settings.tunings.walker, start, game->query);
}

static TreadStatus shift(Game *game, TreadVec3 displacement) {
    return tread_walker_teleport(&game->walker, &game->settings.tunings.walker,
                                 tread_add(game->walker.mover.position, displacement), game->query);
}

static TreadStatus push(Game *game, TreadVec3 velocity) {
    return tread_walker_push(&game->walker, velocity);
}

static TreadStatus late_step(Game *game, double dt) {
    const TreadWalkerTuning *tuning = &game->settings.tunings.walker;
    const TreadWalkerCommand command = walker_command_of(game);
    TreadStatus status = tread_walker_step_and_report(&game->walker, tuning, &command, game->query,
                                                      dt, &game->report);
    if (game->engine_level.physics != NULL) {
        const TreadCharacter character = tread_walker_character(&game->walker, tuning);
        status = THEN(status, tread_engine_publish(engine_of(game), &character));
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
                                  .late_step = late_step,
                                  .apply_input = apply_input};
