#include "game/controller.h"
#include "game/walker_command.h"

#include <tread/vector.h>

static TreadWalkerTuning stand_in(const TreadTunings *tunings) { return tunings->walker; }

static Player describe(const Game *game) {
    const TreadMover *mover = &game->walker.mover;
    return (Player){&game->walker.motion,
                    mover->position,
                    tread_add(mover->velocity, mover->ride.drift),
                    mover->ground,
                    mover->obstacle,
                    &mover->volumes,
                    game->walker.events,
                    game->settings.tunings.walker.radius,
                    game->walker.height,
                    game->command.yaw + frame_yaw(mover->frame),
                    game->settings.tunings.walker.gravity};
}

static void write_columns(FILE *file, const Game *game) {
    fprintf(file, "%.6f,%s", game->walker.height, tread_gait_name(game->walker.gait));
}

static TreadStatus spawn(Game *game, TreadSpawn start) {
    start.id = game->props.physics != NULL ? PLAYER_ID : TREAD_NO_BODY;
    return tread_walker_spawn(&game->walker, &game->settings.tunings.walker, start, game->query);
}

static TreadStatus shift(Game *game, TreadVec3 by) {
    return tread_walker_teleport(&game->walker, &game->settings.tunings.walker,
                                 tread_add(game->walker.mover.position, by), game->query);
}

static TreadStatus push(Game *game, TreadVec3 velocity) {
    return tread_walker_push(&game->walker, velocity);
}

static TreadStatus follow(Game *game, double dt) {
    const TreadWalkerTuning *tuning = &game->settings.tunings.walker;
    const TreadWalkerCommand command = walking_command(game);
    TreadStatus status = tread_walker_step(&game->walker, tuning, &command, game->query, dt);
    if (game->props.physics != NULL) {
        const TreadCharacter character = tread_walker_character(&game->walker, tuning);
        status = THEN(status, tread_engine_publish(engine_of(game), &character));
        status = THEN(status, tread_engine_apply(engine_of(game), &game->walker.forces));
    }
    return status;
}

const BodyRules WALKER_RULES = {.columns = "height,gait",
                                .stand_in = stand_in,
                                .describe = describe,
                                .write_columns = write_columns,
                                .spawn = spawn,
                                .shift = shift,
                                .push = push,
                                .follow = follow,
                                .take_input = take_walking_input};
