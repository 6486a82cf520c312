#include "player.h"

#include <tread/vector.h>

/* No part of a level has it. */
#define WALKER_ID ((TreadBodyId)1 << 61U)

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const TreadStatus tried = (call);                                                          \
        if (tried.code != TREAD_OK) {                                                              \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

static TreadEngine *engine_of(const Game *game) { return physics_engine(game->props.physics); }

static TreadStatus done(void) { return (TreadStatus){TREAD_OK, 0, ""}; }

double hover_tilt(const Game *game) {
    const TreadVec3 up = tread_rotate(game->hover_body.pose.rotation, tread_vec3(0, 1, 0));
    return atan2(hypot(up.x, up.z), up.y);
}

Player player_of(const Game *game) {
    const TreadTunings *tunings = &game->settings.tunings;
    if (is_hover(game)) {
        const TreadHover *hover = &game->hover;
        const double yaw = tunings->hover.facing == TREAD_FACE_LOCKED
                               ? game->command.yaw
                               : frame_yaw(game->hover_body.pose.rotation);
        return (Player){&hover->motion,
                        hover->motion.current.position,
                        game->hover_body.rigid.velocity,
                        hover->ground,
                        hover->events,
                        tunings->hover.radius,
                        tunings->hover.height,
                        yaw};
    }
    const TreadMover *mover = &game->walker.mover;
    return (Player){&game->walker.motion,
                    mover->position,
                    tread_add(mover->velocity, mover->ride.drift),
                    mover->ground,
                    game->walker.events,
                    tunings->walker.radius,
                    game->walker.height,
                    game->command.yaw + frame_yaw(mover->frame)};
}

static TreadStatus read_hover(Game *game) {
    return tread_engine_read(engine_of(game), game->hover_body.id, &game->hover_body);
}

static TreadStatus spawn_hover(Game *game, TreadSpawn spawn) {
    const TreadHoverTuning *tuning = &game->settings.tunings.hover;
    Solid capsule = {FORM_CAPSULE, .radius = tuning->radius, .height = tuning->height,
                     .mass = tuning->mass};
    TRY(tread_hover_spawn(&game->hover, tuning, spawn, game->query, &capsule.pose));
    game->hover.jump.button_seen = true;
    game->hover_body.id = physics_add(game->props.physics, &capsule);
    TRY(tread_engine_sync(engine_of(game)));
    return read_hover(game);
}

TreadStatus player_spawn(Game *game, TreadSpawn spawn) {
    if (is_hover(game)) {
        return spawn_hover(game, spawn);
    }
    spawn.id = game->props.physics != NULL ? WALKER_ID : TREAD_NO_BODY;
    TRY(tread_walker_spawn(&game->walker, &game->settings.tunings.walker, spawn, game->query));
    game->walker.jump.button_seen = true; /* the command is new, so every press in it counts */
    return done();
}

TreadStatus player_shift(Game *game, TreadVec3 shift) {
    if (!is_hover(game)) {
        return tread_walker_teleport(&game->walker, &game->settings.tunings.walker,
                                     tread_add(game->walker.mover.position, shift), game->query);
    }
    const TreadPose pose = {tread_add(game->hover_body.pose.position, shift),
                            game->hover_body.pose.rotation};
    TRY(tread_hover_teleported(&game->hover, &game->settings.tunings.hover, pose));
    physics_put(game->props.physics, game->hover_body.id, pose, game->hover_body.rigid.velocity);
    return read_hover(game);
}

TreadStatus player_push(Game *game, TreadVec3 velocity) {
    if (!is_hover(game)) {
        return tread_walker_push(&game->walker, velocity);
    }
    if (!(tread_length(velocity) <= TREAD_MAX_COORDINATE)) {
        return (TreadStatus){TREAD_BAD_VALUE, 0,
                             "the velocity of a push must be within the limit of 1e9"};
    }
    physics_put(game->props.physics, game->hover_body.id, game->hover_body.pose,
                tread_add(game->hover_body.rigid.velocity, velocity));
    return read_hover(game);
}

TreadStatus player_lead(Game *game, double dt) {
    if (!is_hover(game)) {
        return done();
    }
    TRY(tread_hover_step(&game->hover, &game->settings.tunings.hover, &game->command,
                         &game->hover_body, game->query, dt));
    return tread_engine_apply(engine_of(game), &game->hover.forces);
}

TreadStatus player_follow(Game *game, double dt) {
    const TreadTunings *tunings = &game->settings.tunings;
    if (is_hover(game)) {
        TRY(read_hover(game));
        return tread_hover_follow(&game->hover, &tunings->hover, game->hover_body.pose);
    }
    TRY(tread_walker_step(&game->walker, &tunings->walker, &game->command, game->query, dt));
    if (game->props.physics == NULL) {
        return done();
    }
    const TreadCharacter character = tread_walker_character(&game->walker, &tunings->walker);
    TRY(tread_engine_publish(engine_of(game), &character));
    return tread_engine_apply(engine_of(game), &game->walker.forces);
}
