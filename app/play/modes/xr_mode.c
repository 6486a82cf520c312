/* The play mode for the XR rig at a desk. The mouse turns the head, and keys move it about the
 * room. */
#include "play/models/xr_room.h"
#include "play/modes/capsule.h"
#include "play/modes/play_mode.h"
#include "play/modes/xr_hands.h"
#include "play/modes/xr_pilot.h"
#include "play/session/cues.h"

#define ROOM_SPEED 1.2 /* The speed at which the keys move the head, in m/s. */
#define MIN_EYE_HEIGHT 0.4
#define MAX_EYE_HEIGHT 2.2

/* The near plane, in m, is so close that its corners stay within the distance at which the fade is
 * full. */
#define NEAR_PLANE 0.025

static const TreadAction *action(const Session *session, const char *name) {
    return tread_input_action(&session->controls.input, name);
}

static double axis(const Session *session, const char *negative, const char *positive) {
    return action(session, positive)->strength - action(session, negative)->strength;
}

static void read_sticks(Session *session) {
    TreadXrCommand *command = &session->room.current.command;
    const TreadStick move =
        tread_input_stick(&session->controls.input, "left", "right", "back", "forward");
    command->forward = move.forward;
    command->right = move.right;
    command->turn = axis(session, "turn_left", "turn_right");
    command->jump = action(session, "jump")->button;
    command->teleport = action(session, "teleport")->button;
    command->recentre = action(session, "recentre")->button;
    command->calibrate = action(session, "calibrate")->button;
}

static void begin(Session *session) {
    XrRoom *room = &session->room;
    *room = (XrRoom){.current = default_headset()};
    read_sticks(session);
    room->last_cued = room->current;
    TreadXrCommand *last_cued = &room->last_cued.command;
    last_cued->forward = last_cued->right = last_cued->turn = 0;
    last_cued->jump.held = last_cued->teleport.held = last_cued->recentre.held =
        last_cued->calibrate.held = false;
}

static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

/* The head moves once a frame instead of once a tick, as a real head would. */
static void update_tracking(Session *session) {
    Headset *current = &session->room.current;
    TreadXrPose *head = &current->command.parts[TREAD_XR_HEAD];
    const TreadStick walk = tread_input_stick(&session->controls.input, "head_left", "head_right",
                                              "head_back", "head_forward");
    const TreadVec3 direction =
        tread_rotate(tread_look_rotation((TreadLook){session->look.yaw, 0}),
                     tread_vec3(walk.right, axis(session, "head_down", "head_up"), -walk.forward));
    const TreadVec3 to = tread_add(
        head->pose.position, tread_scale(direction, ROOM_SPEED * session->clock.frame_seconds));
    head->pose.position = tread_vec3(clamp(to.x, -PLAY_AREA_HALF_SIZE, PLAY_AREA_HALF_SIZE),
                                     clamp(to.y, MIN_EYE_HEIGHT, MAX_EYE_HEIGHT),
                                     clamp(to.z, -PLAY_AREA_HALF_SIZE, PLAY_AREA_HALF_SIZE));
    head->tracking = action(session, "untrack")->button.held ? TREAD_XR_LOST : TREAD_XR_TRACKED;
    current->gaze = session->look;
    headset_update_poses(current);
    move_hands(session);
}

static TreadLook world_look(const Session *session, const Headset *headset) {
    return (TreadLook){session->game.rig.yaw + headset->gaze.yaw, headset->gaze.pitch};
}

static void send_cues(Session *session) {
    XrRoom *room = &session->room;
    xr_pilot_tick(session);
    read_sticks(session);
    cue_headset(&session->game, &room->last_cued, &room->current);
    cue_hands(&session->game, &room->last_cued, &room->current);
    room->last_cued = room->current;
}

/* While tracking is lost, a headset goes on showing the last pose that it knew. */
static TreadPose eyes_of(const Session *session, const TreadXrCommand *command) {
    const TreadXrPose *part = &command->parts[TREAD_XR_HEAD];
    const TreadPose head = part->tracking == TREAD_XR_LOST ? session->game.rig.head : part->pose;
    return tread_pose_mul(session->room.view.origin, head);
}

static TreadStatus place_camera(Session *session, const TreadMotion *motion,
                                const TreadClock *clock) {
    const TreadTunings *tunings = &session->game.settings.tunings;
    const Headset *headset =
        session->playback.script != NULL ? &session->game.headset : &session->room.current;
    const TreadXr *rig =
        session->controls.shows[SHOW_JITTER] ? &session->low_rate_rig : &session->game.rig;
    XrRoom *room = &session->room;
    TreadStatus status = tread_xr_view(rig, &tunings->xr, &headset->command, clock,
                                       session->view_query, &room->view);
    room->arc.point_count = 0;
    if (rig->is_aiming) {
        status = THEN(status, tread_xr_aim(rig, &tunings->xr, &headset->command,
                                           session->view_query, &room->arc));
    }
    room->arc_offset = tread_sub(room->view.origin.position, rig->origin.position);
    room->eyes = session->view.pose = eyes_of(session, &headset->command);
    for (int hand = 0; hand < 2; hand++) {
        room->hands[hand] = tread_pose_mul(room->view.origin,
                                           headset->command.parts[TREAD_XR_LEFT_HAND + hand].pose);
    }
    session->shows_player = session->controls.shows[SHOW_ORBIT];
    if (session->shows_player) {
        status =
            THEN(status, tread_orbit_view(&session->camera, &tunings->camera, motion,
                                          world_look(session, headset), clock, session->view_query,
                                          camera_filter(), &session->view));
    }
    const TreadLook facing = {player_of(&session->game).yaw + headset->gaze.yaw, 0};
    session->capsule = (TreadPose){
        tread_add(tread_motion_position(motion, clock), tread_vec3(0, motion->height / 2, 0)),
        tread_look_rotation(facing)};
    return status;
}

static void draw_debug_lines(VertexBatch *lines, const Session *session) {
    outline_capsule(lines, session);
    if (session->shows_player) {
        outline_head(lines, &session->room);
    }
}

static void draw_markers(VertexBatch *triangles, const Session *session) {
    draw_hands(triangles, &session->room, &session->game.rig);
    draw_play_area(triangles, &session->room);
    draw_teleport_arc(triangles, &session->room, session->view.pose.position);
}

/* The vignette and the fade are seen only from inside the headset. */
static void draw_overlay(const Canvas *canvas, double width, double height,
                         const Session *session) {
    if (!session->shows_player) {
        draw_vignette_and_fade(canvas, width, height, &session->room.view);
    }
}

static const char *rig_status(const Session *session) {
    static const char *const verdicts[] = {
        [TREAD_XR_NO_AIM] = "cannot aim",         [TREAD_XR_HAND_IN_WALL] = "hand in a wall",
        [TREAD_XR_NO_GROUND] = "no ground there", [TREAD_XR_TOO_STEEP] = "too steep there",
        [TREAD_XR_NO_ROOM] = "no room there",     [TREAD_XR_CAN_LAND] = "can land there"};
    const TreadXr *rig = &session->game.rig;
    if (rig->halts != 0) {
        return rig->halts == TREAD_XR_BLOCKED ? "blocked" : "not tracked";
    }
    if (rig->is_aiming) {
        return verdicts[session->room.arc.verdict];
    }
    if (rig->gait != TREAD_WALKING) {
        return tread_gait_name(rig->gait);
    }
    return rig->mover.ground.touching ? "on the ground" : "in the air";
}

static void list_readings(HudTable *table, const Session *session) {
    add_row(table, "Rig", "%s", rig_status(session));
    add_row(table, "Vignette", "%.2f", session->room.view.vignette);
    add_row(table, "Fade", "%.2f", session->room.view.fade);
}

static void list_help(HudTable *table, const Session *session) {
    const TreadInput *input = &session->controls.input;
    add_keys(table, input, (const char *[]){"forward", "left", "back", "right", NULL},
             "Move stick");
    add_keys(table, input, (const char *[]){"turn_left", "turn_right", NULL}, "Turn stick");
    add_row(table, key_of(input, "teleport"), "Hold to aim a teleport");
    add_row(table, input->mouse_captured ? "Escape" : "Click", "%s",
            input->mouse_captured ? "Free the mouse" : "Turn the head with the mouse");
    add_keys(table, input,
             (const char *[]){"head_forward", "head_left", "head_back", "head_right", NULL},
             "Walk in the room");
    add_keys(table, input, (const char *[]){"head_down", "head_up", NULL}, "Duck and rise");
    add_keys(table, input, (const char *[]){grip_action(0), grip_action(1), NULL},
             "Hold to grip; the stick pulls");
    add_keys(table, input, (const char *[]){"recentre", "calibrate", NULL}, "Recentre, calibrate");
    add_row(table, key_of(input, "untrack"), "Hold to lose tracking");
    if (session->game.settings.tunings.xr.jump_speed > 0) {
        add_row(table, key_of(input, "jump"), "Jump");
    }
}

const PlayMode XR_MODE = {.near_plane = NEAR_PLANE,
                          .begin = begin,
                          .update_tracking = update_tracking,
                          .send_cues = send_cues,
                          .place_camera = place_camera,
                          .draw_player = draw_capsule,
                          .draw_debug_lines = draw_debug_lines,
                          .draw_markers = draw_markers,
                          .draw_overlay = draw_overlay,
                          .list_readings = list_readings,
                          .list_help = list_help};
