#include "cli/output.h"
#include "game/controller.h"

#include <tread/vector.h>

static TreadWalkerTuning spawn_proxy(const TreadTunings *tunings) {
    TreadWalkerTuning walker = tread_walker_default_tuning();
    walker.radius = fmax(tunings->xr.radius, walker.radius);
    walker.height = walker.crouch_height = fmax(2 * walker.radius, tunings->xr.height);
    return walker;
}

static PlayerState get_state(const Game *game) {
    const TreadXr *rig = &game->rig;
    const TreadMover *mover = &rig->mover;
    return (PlayerState){&rig->motion,
                         mover->position,
                         tread_add(mover->velocity, mover->ride.drift),
                         mover->ground,
                         mover->obstacle,
                         &mover->volumes,
                         rig->events,
                         game->settings.tunings.xr.radius,
                         rig->motion.height,
                         rig->yaw + frame_yaw(mover->frame),
                         game->settings.tunings.xr.gravity};
}

static void write_columns(FILE *file, const Game *game) {
    const TreadXr *rig = &game->rig;
    fprintf(file, "%.6f,%.6f,%.6f,%d,%.6f,%s", without_minus_zero(rig->eyes.x),
            without_minus_zero(rig->eyes.y), without_minus_zero(rig->eyes.z),
            (rig->halts & TREAD_XR_BLOCKED) != 0, rig->vignette, tread_gait_name(rig->gait));
}

static TreadStatus spawn(Game *game, TreadSpawn start) {
    start.id = game->engine_level.physics != NULL ? PLAYER_ID : TREAD_NO_BODY;
    game->headset = default_headset();
    return tread_xr_spawn(&game->rig, &game->settings.tunings.xr, start,
                          game->headset.command.parts[TREAD_XR_HEAD], game->query);
}

static TreadStatus shift(Game *game, TreadVec3 displacement) {
    return tread_xr_teleport(&game->rig, &game->settings.tunings.xr,
                             tread_add(game->rig.mover.position, displacement), game->rig.yaw,
                             game->query);
}

static TreadStatus push(Game *game, TreadVec3 velocity) {
    (void)game;
    (void)velocity;
    return (TreadStatus){TREAD_BAD_VALUE, 0, "the xr rig cannot be pushed; use shift"};
}

static TreadStatus respawn(Game *game) {
    return tread_xr_teleport(&game->rig, &game->settings.tunings.xr, game->settings.spawn,
                             spawn_yaw(game, &game->rig.motion), game->query);
}

static TreadStatus late_step(Game *game, double dt) {
    const TreadXrTuning *tuning = &game->settings.tunings.xr;
    TreadXrCommand command = game->headset.command;
    keep_first_tap(game, &command.jump);
    keep_first_tap(game, &command.teleport);
    keep_first_tap(game, &command.recentre);
    keep_first_tap(game, &command.calibrate);
    TreadStatus status = tread_xr_step(&game->rig, tuning, &command, game->query, dt);
    if (game->engine_level.physics != NULL) {
        const TreadCharacter character = tread_xr_character(&game->rig, tuning);
        status = THEN(status, tread_engine_publish(engine_of(game), &character));
        status = THEN(status, tread_engine_apply(engine_of(game), &game->rig.forces));
    }
    return status;
}

static bool apply_input(Game *game, const TreadCue *cue) {
    return headset_apply(&game->headset, cue);
}

const ControllerOps XR_OPS = {.columns = "head_x,head_y,head_z,blocked,vignette,gait",
                              .spawn_proxy = spawn_proxy,
                              .get_state = get_state,
                              .write_columns = write_columns,
                              .spawn = spawn,
                              .shift = shift,
                              .push = push,
                              .respawn = respawn,
                              .late_step = late_step,
                              .apply_input = apply_input};
