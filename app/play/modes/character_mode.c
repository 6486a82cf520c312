/* The play mode for the walker and the hover character. */
#include "game/walker_command.h"
#include "play/modes/capsule.h"
#include "play/modes/play_mode.h"
#include "play/session/cues.h"

#include <ctype.h>
#include <string.h>

/* The capsule is drawn once the orbit camera is this many capsule radii away. */
#define OUTSIDE_RADII 1.5

static void begin(Session *session) {
    TreadWalkerCommand *command = &session->command;
    *command = tread_input_walker_command(&session->controls.input, session->look);
    command->forward = command->right = 0;
    size_t count = 0;
    const TreadButtonField *fields = tread_walker_buttons(&count);
    for (size_t i = 0; i < count; i++) {
        walker_button(command, &fields[i])->held = false;
    }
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
        tread_input_walker_command(&session->controls.input, session->look);
    cue_walker_command(game, &session->command, &command);
    session->command = command;
}

/* A walker's capsule faces the look at once. A hover character's capsule turns and leans with its
 * rigid body. */
static TreadPose drawn_capsule(const Session *session, const TreadMotion *motion,
                               const TreadClock *clock) {
    const double centre = motion->height - player_of(&session->game).height / 2;
    const TreadQuat look =
        tread_look_rotation((TreadLook){session->look.yaw + frame_yaw(motion->frame), 0});
    const TreadPose feet = tread_motion_pose(motion, clock);
    return (TreadPose){tread_add(feet.position, tread_vec3(0, centre, 0)),
                       is_hover(&session->game) ? feet.rotation : look};
}

static TreadStatus place_camera(Session *session, const TreadMotion *motion,
                                const TreadClock *clock) {
    const TreadCameraTuning *tuning = &session->game.settings.tunings.camera;
    const bool orbits = session->controls.shows[SHOW_ORBIT];
    const TreadStatus status =
        orbits ? tread_orbit_view(&session->camera, tuning, motion, session->look, clock,
                                  session->view_query, camera_filter(), &session->view)
               : tread_first_person_view(&session->camera, tuning, motion, session->look, clock,
                                         &session->view);
    session->capsule = drawn_capsule(session, motion, clock);
    session->shows_player =
        orbits && session->camera.boom > OUTSIDE_RADII * player_of(&session->game).radius;
    return status;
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
}

const PlayMode CHARACTER_MODE = {.begin = begin,
                                 .send_cues = send_cues,
                                 .place_camera = place_camera,
                                 .draw_player = draw_capsule,
                                 .draw_debug_lines = outline_capsule,
                                 .list_readings = list_readings,
                                 .list_help = list_help};
