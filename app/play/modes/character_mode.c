/* The play mode for the walker and the hover character. */
#include "game/walker_command.h"
#include "play/figure/figure_model.h"
#include "play/modes/capsule.h"
#include "play/modes/play_mode.h"
#include "play/session/cues.h"

#include <ctype.h>
#include <string.h>

enum { PLAYER_SHIRT = 0x2B6FD8, CHASER_SHIRT = 0xD8322B };

/* A directed camera eases to a shot twice over, with this time constant in s, so that it starts and
 * stops gently. */
#define SHOT_EASING 0.35

static void begin(Session *session) {
    TreadWalkerCommand *command = &session->command;
    session->character = (CharacterSession){.camera = tread_default_follow_camera()};
    *command = tread_input_walker_command(&session->controls.input, session->look);
    command->forward = command->right = 0;
    size_t count = 0;
    const TreadButtonField *fields = tread_walker_buttons(&count);
    for (size_t i = 0; i < count; i++) {
        walker_button(command, &fields[i])->held = false;
    }
}

/* In third person the look's pitch only aims a flight, a grab or a throw. A camera that looks down
 * at the body must not dive a swimmer, or send a climber down. */
static TreadLook steering_look(const Session *session) {
    const Game *game = &session->game;
    const bool aims = game->walker.gait == TREAD_FLYING ||
                      session->character.player.movement.is_carrying ||
                      tread_input_walker_command(&session->controls.input, session->look).grab.held;
    return session->controls.shows[SHOW_ORBIT] && !aims ? (TreadLook){session->look.yaw, 0}
                                                        : session->look;
}

static void send_cues(Session *session) {
    Game *game = &session->game;
    if (is_hover(game)) {
        cue_facing(game, session->controls.shows[SHOW_ORBIT] ? session->facing : TREAD_FACE_LOCKED);
    }
    if (session->autopilot.is_active) {
        autopilot_tick(&session->autopilot, game, session->look, &session->controls.input);
    }
    const TreadWalkerCommand command =
        tread_input_walker_command(&session->controls.input, steering_look(session));
    cue_walker_command(game, &session->command, &command);
    session->command = command;
}

static TreadPose drawn_capsule(const Session *session, const TreadMotion *motion,
                               const TreadClock *clock) {
    const double centre = motion->height - player_of(&session->game).height / 2;
    const TreadPose feet = tread_motion_pose(motion, clock);
    return (TreadPose){tread_add(feet.position, tread_vec3(0, centre, 0)), feet.rotation};
}

static Actor player_actor(const Session *session) {
    const Game *game = &session->game;
    const TreadTunings *tunings = &game->settings.tunings;
    if (!is_hover(game)) {
        return walker_actor(&game->walker, &tunings->walker, &game->command, session->view_query);
    }
    return (Actor){tread_hover_subject(&game->hover, &tunings->hover),
                   tread_hover_mover(&game->hover, &game->hover_body).filter,
                   tunings->hover.ride_height + tunings->hover.height,
                   .is_carrying = game->hover.load != TREAD_NO_BODY};
}

static TreadLook eased_look(TreadLook look, TreadLook goal, double fraction) {
    return (TreadLook){look.yaw + fraction * remainder(goal.yaw - look.yaw, 2 * TREAD_PI),
                       look.pitch + fraction * (goal.pitch - look.pitch)};
}

/* Shows the autopilot's moves from the side. The session's look is left to the pilot. */
static TreadStatus direct(Session *session, const Shot *shot, const TreadSubject *subject,
                          const TreadClock *clock) {
    CharacterSession *character = &session->character;
    TreadCameraTuning tuning = session->game.settings.tunings.camera;
    tuning.recentre_distance = 0;
    tuning.zoom_time = 2 * SHOT_EASING;
    const TreadLook goal = {shot->yaw_degrees * TREAD_DEGREES, shot->pitch_degrees * TREAD_DEGREES};
    const double fraction =
        character->is_directed ? 1 - exp(-clock->frame_seconds / SHOT_EASING) : 1;
    character->is_directed = true;
    character->aim = eased_look(character->aim, goal, fraction);
    character->camera.look = eased_look(character->camera.look, character->aim, fraction);
    character->camera.zoom = shot->zoom;
    return tread_follow_view(&character->camera, &tuning, subject, clock, session->view_query,
                             &session->view);
}

/* A person who takes over gets the directed camera as it is, and it swings behind the body. */
static void hand_over_camera(Session *session) {
    TreadFollowCamera *camera = &session->character.camera;
    session->character.is_directed = false;
    session->look = camera->look;
    camera->is_recentring = true;
}

/* In a replay the script holds the look, so nothing recentres it. A recording in third person has
 * no pitch, and is seen from the pitch that the camera rests at. */
static TreadStatus follow(Session *session, const TreadSubject *subject, const TreadClock *clock) {
    TreadFollowCamera *camera = &session->character.camera;
    TreadCameraTuning tuning = session->game.settings.tunings.camera;
    if (session->character.is_directed) {
        hand_over_camera(session);
    }
    camera->look = session->look;
    camera->zoom = 1;
    if (session->playback.script != NULL) {
        tuning.recentre_distance = 0;
        camera->look.pitch =
            camera->look.pitch != 0 ? camera->look.pitch : starting_look(session).pitch;
    }
    const TreadStatus status =
        tread_follow_view(camera, &tuning, subject, clock, session->view_query, &session->view);
    session->look = camera->look;
    return status;
}

static TreadStatus pose_chasers(Session *session, const TreadClock *clock) {
    const Chasers *chasers = &session->game.chasers;
    const TreadTunings *tunings = &session->game.settings.tunings;
    TreadStatus status = status_ok();
    for (size_t i = 0; i < chasers->count; i++) {
        const Chaser *chaser = &chasers->items[i];
        const Actor actor =
            walker_actor(&chaser->walker, &tunings->walker, &chaser->command, session->view_query);
        status = THEN(status, skeleton_update(&session->character.chasers[i], &actor,
                                              tunings->camera, clock, session->view_query));
    }
    return status;
}

/* The camera that is not in use starts afresh, or it would later ease from where it was left. */
static TreadStatus place_camera(Session *session, const TreadMotion *motion,
                                const TreadClock *clock) {
    const TreadCameraTuning *tuning = &session->game.settings.tunings.camera;
    Actor actor = player_actor(session);
    actor.subject.motion = *motion;
    TreadStatus status =
        skeleton_update(&session->character.player, &actor, *tuning, clock, session->view_query);
    session->capsule = drawn_capsule(session, motion, clock);
    session->shows_player = session->controls.shows[SHOW_ORBIT];
    if (session->shows_player) {
        session->camera = (TreadCamera){0};
        const Shot *shot = autopilot_shot(&session->autopilot, &session->game);
        status = THEN(status, shot != NULL ? direct(session, shot, &actor.subject, clock)
                                           : follow(session, &actor.subject, clock));
    } else {
        session->character.camera = tread_default_follow_camera();
        session->character.is_directed = false;
        status = THEN(status, tread_first_person_view(&session->camera, tuning, motion,
                                                      session->look, clock, &session->view));
    }
    return THEN(status, pose_chasers(session, clock));
}

static void draw_player(VertexBatch *batch, const Session *session) {
    draw_figure(batch, &session->character.player, PLAYER_SHIRT);
}

static void draw_others(VertexBatch *batch, const Session *session) {
    draw_rope(batch, &session->character.player, &session->game.command.rope);
    for (size_t i = 0; i < session->game.chasers.count; i++) {
        draw_figure(batch, &session->character.chasers[i], CHASER_SHIRT);
    }
}

static void list_readings(HudTable *table, const Session *session) {
    const Game *game = &session->game;
    const TreadMover *mover = &game->walker.mover;
    const TreadContact ground = player_of(game).ground;
    if (mover->is_crushed || game->walker.gait != TREAD_WALKING) {
        add_row(table, "Ground", "%s",
                mover->is_crushed ? "crushed" : tread_gait_name(game->walker.gait));
    } else if (!ground.touching || mover->is_wedged) {
        add_row(table, "Ground", "%s", mover->is_wedged ? "wedged" : "in the air");
    } else {
        add_row(table, "Ground", "slope %.0f",
                acos(fmin(is_hover(game) ? ground.normal.y : mover->ground_face.y, 1)) /
                    TREAD_DEGREES);
    }
}

/* These buttons work only with some scenes or tunings, so list_help decides whether to show them.
 */
static bool is_conditional(const char *action) {
    return strcmp(action, "grab") == 0 || strcmp(action, "throw") == 0 ||
           strcmp(action, "dash") == 0;
}

/* Adds a row for each of the walker's buttons that always works, named after its action. */
static void list_buttons(HudTable *table, const TreadInput *input) {
    size_t count = 0;
    const TreadButtonField *fields = tread_walker_buttons(&count);
    for (size_t i = 0; i < count; i++) {
        const char *action = fields[i].action;
        if (!is_conditional(action)) {
            add_row(table, key_of(input, action), "%c%s", toupper((unsigned char)*action),
                    action + 1);
        }
    }
}

/* These moves have no button of their own, so the help says how to make them. */
static void list_moves(HudTable *table, const TreadInput *input, const TreadWalkerTuning *tuning) {
    const struct {
        double setting;
        const char *action, *help;
    } moves[] = {{tuning->slide_friction, "crouch", "At a sprint: slide"},
                 {tuning->wall_run_time, "jump", "Sprinting by a wall: wall run"},
                 {tuning->wall_jump_speed, "jump", "On a wall: wall jump"},
                 {tuning->hang_reach, "jump", "Hanging: climb up"},
                 {tuning->glide_speed, "jump", "Held in a fall: glide"}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        if (moves[i].setting > 0) {
            add_row(table, key_of(input, moves[i].action), "%s", moves[i].help);
        }
    }
}

static void list_help(HudTable *table, const Session *session) {
    const TreadInput *input = &session->controls.input;
    add_keys(table, input, (const char *[]){"forward", "left", "back", "right", NULL}, "Move");
    add_row(table, input->mouse_captured ? "Escape" : "Click", "%s",
            input->mouse_captured ? "Free the mouse" : "Look with the mouse");
    list_buttons(table, input);
    if (session->game.engine_level.physics != NULL) {
        add_row(table, key_of(input, "grab"), "Grab or drop");
        add_row(table, key_of(input, "throw"), "Throw");
    }
    if (!is_hover(&session->game) && session->game.settings.tunings.walker.dash_distance > 0) {
        add_row(table, key_of(input, "dash"), "Dash");
    }
    if (!is_hover(&session->game)) {
        list_moves(table, input, &session->game.settings.tunings.walker);
    }
}

const PlayMode CHARACTER_MODE = {.begin = begin,
                                 .send_cues = send_cues,
                                 .place_camera = place_camera,
                                 .draw_player = draw_player,
                                 .draw_others = draw_others,
                                 .draw_debug_lines = outline_capsule,
                                 .list_readings = list_readings,
                                 .list_help = list_help};
