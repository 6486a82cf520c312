#include "game/controller.h"
#include "game/walker_command.h"

#include <tread/vector.h>

static TreadWalkerTuning spawn_proxy(const TreadTunings *tunings) {
    TreadWalkerTuning walker = tread_walker_default_tuning();
    walker.radius = tunings->hover.radius;
    walker.height = walker.crouch_height = tunings->hover.height + tunings->hover.ride_height;
    return walker;
}

static PlayerState get_state(const Game *game) {
    const TreadHoverTuning *tuning = &game->settings.tunings.hover;
    const TreadHover *hover = &game->hover;
    return (PlayerState){.motion = &hover->motion,
                         .feet = hover->motion.current.position,
                         .velocity = game->hover_body.rigid.velocity,
                         .ground = hover->ground,
                         .volumes = &hover->volumes,
                         .events = hover->events,
                         .radius = tuning->radius,
                         .height = tuning->height,
                         .yaw = tuning->facing == TREAD_FACE_LOCKED
                                    ? game->command.yaw
                                    : frame_yaw(game->hover_body.pose.rotation),
                         .gravity = tuning->gravity};
}

static void write_columns(FILE *file, const Game *game) {
    const TreadQuat frame = game->hover.motion.frame;
    const TreadVec3 up =
        tread_rotate((TreadQuat){-frame.x, -frame.y, -frame.z, frame.w},
                     tread_rotate(game->hover_body.pose.rotation, tread_vec3(0, 1, 0)));
    fprintf(file, "%.6f,%s,%.6f", atan2(hypot(up.x, up.z), up.y) / TREAD_DEGREES,
            tread_gait_name(game->hover.gait), game->report.land_speed);
}

static TreadStatus read_body(Game *game) {
    return tread_engine_read(engine_of(game), game->hover_body.id, &game->hover_body);
}

static TreadStatus spawn(Game *game, TreadSpawn start) {
    const TreadHoverTuning *tuning = &game->settings.tunings.hover;
    Solid capsule = {FORM_CAPSULE, .radius = tuning->radius, .height = tuning->height,
                     .mass = tuning->mass};
    TreadStatus status = tread_hover_spawn(&game->hover, tuning, start, game->query, &capsule.pose);
    if (status.code != TREAD_OK) {
        return status;
    }
    game->hover_body.id = physics_add(game->engine_level.physics, &capsule);
    status = tread_engine_sync(engine_of(game));
    return THEN(status, read_body(game));
}

static TreadStatus set_body_state(Game *game, TreadPose pose, TreadVec3 velocity) {
    physics_put(game->engine_level.physics, game->hover_body.id, pose, velocity);
    return read_body(game);
}

static TreadStatus shift(Game *game, TreadVec3 displacement) {
    const TreadPose pose = {tread_add(game->hover_body.pose.position, displacement),
                            game->hover_body.pose.rotation};
    const TreadStatus status =
        tread_hover_teleported(&game->hover, &game->settings.tunings.hover, pose);
    return THEN(status, set_body_state(game, pose, game->hover_body.rigid.velocity));
}

static TreadStatus push(Game *game, TreadVec3 velocity) {
    if (!(tread_length(velocity) <= TREAD_MAX_COORDINATE)) {
        return (TreadStatus){TREAD_BAD_VALUE, 0,
                             "the velocity of a push must be within the limit of 1e9"};
    }
    return set_body_state(game, game->hover_body.pose,
                          tread_add(game->hover_body.rigid.velocity, velocity));
}

static TreadStatus early_step(Game *game, double dt) {
    const TreadWalkerCommand command = walker_command_of(game);
    const TreadStatus status =
        tread_hover_step_and_report(&game->hover, &game->settings.tunings.hover, &command,
                                    &game->hover_body, game->query, dt, &game->report);
    return THEN(status, tread_engine_apply(engine_of(game), &game->hover.forces));
}

static TreadStatus late_step(Game *game, double dt) {
    (void)dt;
    const TreadStatus status = read_body(game);
    return THEN(status, tread_hover_follow(&game->hover, &game->settings.tunings.hover,
                                           game->hover_body.pose));
}

/* A rope gets its length, so that the step refuses it and says why. */
static bool apply_input(Game *game, const TreadCue *cue) {
    const bool is_known = apply_walker_input(game, cue);
    if (cue->kind == TREAD_CUE_ROPE && cue->value != 0) {
        game->command.rope.length =
            tread_length(tread_sub(game->hover_body.pose.position, cue->vector));
    }
    return is_known;
}

const ControllerOps HOVER_OPS = {.columns = "tilt,gait,land_speed",
                                 .spawn_proxy = spawn_proxy,
                                 .get_state = get_state,
                                 .write_columns = write_columns,
                                 .spawn = spawn,
                                 .shift = shift,
                                 .push = push,
                                 .early_step = early_step,
                                 .late_step = late_step,
                                 .apply_input = apply_input};
