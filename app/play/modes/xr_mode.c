/* Playing the XR rig at a desk: the mouse turns the head, and keys walk it about the room. */
#include "play/models/xr_room.h"
#include "play/modes/capsule.h"
#include "play/modes/play_mode.h"
#include "play/session/cues.h"

#define ROOM_SPEED 1.2 /* m/s at which the keys move the head */
#define LOWEST_EYES 0.4
#define HIGHEST_EYES 2.2

/* So that the corners of the near plane stay inside the distance at which the fade is full. */
#define NEAR_PLANE 0.025

static const TreadAction *action(const Session *session, const char *name) {
    return tread_input_action(&session->controls.input, name);
}

static double axis(const Session *session, const char *negative, const char *positive) {
    return action(session, positive)->strength - action(session, negative)->strength;
}

static void read_sticks(Session *session) {
    TreadXrCommand *command = &session->room.worn.command;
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
    Room *room = &session->room;
    *room = (Room){.worn = headset_at_start()};
    read_sticks(session);
    room->cued = room->worn;
    TreadXrCommand *cued = &room->cued.command;
    cued->forward = cued->right = cued->turn = 0;
    cued->jump.held = cued->teleport.held = cued->recentre.held = cued->calibrate.held = false;
}

static double within(double value, double low, double high) { return fmin(fmax(value, low), high); }

/* A real head moves in every frame, not in every tick. */
static void track(Session *session) {
    Headset *worn = &session->room.worn;
    TreadXrPose *head = &worn->command.parts[TREAD_XR_HEAD];
    const TreadStick walk = tread_input_stick(&session->controls.input, "head_left", "head_right",
                                              "head_back", "head_forward");
    const TreadVec3 way =
        tread_rotate(tread_look_rotation((TreadLook){session->look.yaw, 0}),
                     tread_vec3(walk.right, axis(session, "head_down", "head_up"), -walk.forward));
    const TreadVec3 to =
        tread_add(head->pose.position, tread_scale(way, ROOM_SPEED * session->clock.frame_seconds));
    head->pose.position =
        tread_vec3(within(to.x, -ROOM_REACH, ROOM_REACH), within(to.y, LOWEST_EYES, HIGHEST_EYES),
                   within(to.z, -ROOM_REACH, ROOM_REACH));
    head->tracking = action(session, "untrack")->button.held ? TREAD_XR_LOST : TREAD_XR_TRACKED;
    worn->gaze = session->look;
    headset_pose(worn);
}

static TreadLook look_in_the_level(const Session *session, const Headset *headset) {
    return (TreadLook){session->game.rig.yaw + headset->gaze.yaw, headset->gaze.pitch};
}

static void give_command(Session *session) {
    Room *room = &session->room;
    if (session->driver.is_driving) {
        driver_tick(&session->driver, &session->game, look_in_the_level(session, &room->worn),
                    &session->controls.input);
    }
    read_sticks(session);
    cue_headset(&session->game, &room->cued, &room->worn);
    room->cued = room->worn;
}

/* While tracking is lost, a headset goes on showing the last pose that it knew. */
static TreadPose eyes_of(const Session *session, const TreadXrCommand *command) {
    const TreadXrPose *part = &command->parts[TREAD_XR_HEAD];
    const TreadPose head = part->tracking == TREAD_XR_LOST ? session->game.rig.head : part->pose;
    return tread_pose_mul(session->room.view.origin, head);
}

static TreadStatus place(Session *session, const TreadMotion *motion, const TreadClock *clock) {
    const TreadTunings *tunings = &session->game.settings.tunings;
    const Headset *headset =
        session->playback.script != NULL ? &session->game.headset : &session->room.worn;
    const TreadXr *rig =
        session->controls.shows[SHOW_JITTER] ? &session->coarse_rig : &session->game.rig;
    Room *room = &session->room;
    TreadStatus status = tread_xr_view(rig, &tunings->xr, &headset->command, clock,
                                       session->view_query, &room->view);
    room->arc.point_count = 0;
    if (rig->is_aiming) {
        status = THEN(status, tread_xr_aim(rig, &tunings->xr, &headset->command,
                                           session->view_query, &room->arc));
    }
    room->arc_shift = tread_sub(room->view.origin.position, rig->origin.position);
    room->eyes = session->view.pose = eyes_of(session, &headset->command);
    session->shows_body = session->controls.shows[SHOW_ORBIT];
    if (session->shows_body) {
        status =
            THEN(status, tread_orbit_view(&session->camera, &tunings->camera, motion,
                                          look_in_the_level(session, headset), clock,
                                          session->view_query, level_filter(), &session->view));
    }
    const TreadLook facing = {player_of(&session->game).yaw + headset->gaze.yaw, 0};
    session->capsule = (TreadPose){
        tread_add(tread_motion_position(motion, clock), tread_vec3(0, motion->height / 2, 0)),
        tread_look_rotation(facing)};
    return status;
}

static void outline(Batch *lines, const Session *session) {
    outline_capsule(lines, session);
    if (session->shows_body) {
        outline_head(lines, &session->room);
    }
}

static void mark(Batch *triangles, const Session *session) {
    model_play_area(triangles, &session->room);
    model_arc(triangles, &session->room, session->view.pose.position);
}

/* Only the wearer sees it. */
static void veil(const Page *page, double width, double height, const Session *session) {
    if (!session->shows_body) {
        draw_comfort(page, width, height, &session->room.view);
    }
}

static const char *state_of(const Session *session) {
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
    return rig->mover.ground.touching ? "on the ground" : "in the air";
}

static void describe(Table *table, const Session *session) {
    add_row(table, "Rig", "%s", state_of(session));
    add_row(table, "Vignette", "%.2f", session->room.view.vignette);
    add_row(table, "Fade", "%.2f", session->room.view.fade);
}

static void list_keys(Table *table, const Session *session) {
    const TreadInput *input = &session->controls.input;
    add_keys(table, input, (const char *[]){"forward", "left", "back", "right", NULL},
             "Move stick");
    add_keys(table, input, (const char *[]){"turn_left", "turn_right", NULL}, "Turn stick");
    add_row(table, input->mouse_captured ? "Escape" : "Click", "%s",
            input->mouse_captured ? "Free the mouse" : "Turn the head with the mouse");
    add_keys(table, input,
             (const char *[]){"head_forward", "head_left", "head_back", "head_right", NULL},
             "Walk in the room");
    add_keys(table, input, (const char *[]){"head_down", "head_up", NULL}, "Duck and rise");
    add_row(table, key_of(input, "teleport"), "Hold to aim a teleport");
    add_keys(table, input, (const char *[]){"recentre", "calibrate", NULL}, "Recentre, calibrate");
    add_row(table, key_of(input, "untrack"), "Hold to lose tracking");
    if (session->game.settings.tunings.xr.jump_speed > 0) {
        add_row(table, key_of(input, "jump"), "Jump");
    }
}

const Manner IN_A_HEADSET = {.near_plane = NEAR_PLANE,
                             .begin = begin,
                             .track = track,
                             .give_command = give_command,
                             .place = place,
                             .model = model_capsule,
                             .outline = outline,
                             .mark = mark,
                             .veil = veil,
                             .describe = describe,
                             .list_keys = list_keys};
