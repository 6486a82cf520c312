#include "inputs.h"

#include <float.h>
#include <tread/vector.h>

/* In metres. Together they keep the head within the rig's limit of 1 km from its origin. */
#define HEAD_REACH 500

const Input tr_inputs[INPUT_COUNT] = {
    [TREAD_CUE_FORWARD] = {"forward", -1, 1, false},
    [TREAD_CUE_RIGHT] = {"right", -1, 1, false},
    [TREAD_CUE_YAW] = {"yaw", -DBL_MAX, DBL_MAX, false},
    [TREAD_CUE_PITCH] = {"pitch", -DBL_MAX, DBL_MAX, false},
    [TREAD_CUE_JUMP] = {"jump", 0, 1, true},
    [TREAD_CUE_SPRINT] = {"sprint", 0, 1, true},
    [TREAD_CUE_CROUCH] = {"crouch", 0, 1, true},
    [TREAD_CUE_DASH] = {"dash", 0, 1, true},
    [TREAD_CUE_GRAB] = {"grab", 0, 1, true},
    [TREAD_CUE_THROW] = {"throw", 0, 1, true},
    [TREAD_CUE_THROTTLE] = {"throttle", 0, 1, false},
    [TREAD_CUE_BRAKE] = {"brake", 0, 1, false},
    [TREAD_CUE_STEER] = {"steer", -1, 1, false},
    [TREAD_CUE_HANDBRAKE] = {"handbrake", 0, 1, true},
    [TREAD_CUE_TURN] = {"turn", -1, 1, false},
    [TREAD_CUE_HEAD_X] = {"head_x", -HEAD_REACH, HEAD_REACH, false},
    [TREAD_CUE_HEAD_Y] = {"head_y", -HEAD_REACH, HEAD_REACH, false},
    [TREAD_CUE_HEAD_Z] = {"head_z", -HEAD_REACH, HEAD_REACH, false},
    [TREAD_CUE_HEAD_YAW] = {"head_yaw", -DBL_MAX, DBL_MAX, false},
    [TREAD_CUE_HEAD_PITCH] = {"head_pitch", -DBL_MAX, DBL_MAX, false},
    [TREAD_CUE_TRACKED] = {"tracked", 0, 1, true},
    [TREAD_CUE_TELEPORT] = {"teleport", 0, 1, true},
    [TREAD_CUE_RECENTRE] = {"recentre", 0, 1, true},
    [TREAD_CUE_CALIBRATE] = {"calibrate", 0, 1, true},
};

const char *tread_cue_input(const TreadCue *cue) {
    return cue != NULL && (size_t)cue->kind < INPUT_COUNT ? tr_inputs[cue->kind].name : NULL;
}

/* Where in a command an input goes. It is one of a number, an angle and a button. */
typedef struct Socket {
    double *number, *angle;
    TreadButton *button;
} Socket;

static bool plug(const TreadCue *cue, const Socket *sockets) {
    const Socket socket = tread_cue_input(cue) != NULL ? sockets[cue->kind] : (Socket){0};
    if (socket.number != NULL) {
        *socket.number = cue->value;
    } else if (socket.angle != NULL) {
        *socket.angle = cue->value * TREAD_DEGREES;
    } else if (socket.button != NULL) {
        tread_button_set(socket.button, cue->value != 0);
    }
    return socket.number != NULL || socket.angle != NULL || socket.button != NULL;
}

bool tread_cue_to_walker(const TreadCue *cue, TreadWalkerCommand *command) {
    if (cue == NULL || command == NULL) {
        return false;
    }
    const Socket sockets[INPUT_COUNT] = {[TREAD_CUE_FORWARD].number = &command->forward,
                                         [TREAD_CUE_RIGHT].number = &command->right,
                                         [TREAD_CUE_YAW].angle = &command->yaw,
                                         [TREAD_CUE_PITCH].angle = &command->pitch,
                                         [TREAD_CUE_JUMP].button = &command->jump,
                                         [TREAD_CUE_SPRINT].button = &command->sprint,
                                         [TREAD_CUE_CROUCH].button = &command->crouch,
                                         [TREAD_CUE_DASH].button = &command->dash,
                                         [TREAD_CUE_GRAB].button = &command->grab,
                                         [TREAD_CUE_THROW].button = &command->throw_load};
    return plug(cue, sockets);
}

bool tread_cue_to_car(const TreadCue *cue, TreadCarCommand *command) {
    if (cue == NULL || command == NULL) {
        return false;
    }
    const Socket sockets[INPUT_COUNT] = {[TREAD_CUE_THROTTLE].number = &command->throttle,
                                         [TREAD_CUE_BRAKE].number = &command->brake,
                                         [TREAD_CUE_STEER].number = &command->steer,
                                         [TREAD_CUE_HANDBRAKE].button = &command->handbrake};
    return plug(cue, sockets);
}

bool tread_cue_to_xr(const TreadCue *cue, TreadXrCommand *command, TreadLook *gaze) {
    if (cue == NULL || command == NULL || gaze == NULL) {
        return false;
    }
    TreadXrPose *head = &command->parts[TREAD_XR_HEAD];
    if (cue->kind == TREAD_CUE_TRACKED) {
        head->tracking = cue->value != 0 ? TREAD_XR_TRACKED : TREAD_XR_LOST;
        return true;
    }
    const Socket sockets[INPUT_COUNT] = {[TREAD_CUE_FORWARD].number = &command->forward,
                                         [TREAD_CUE_RIGHT].number = &command->right,
                                         [TREAD_CUE_TURN].number = &command->turn,
                                         [TREAD_CUE_HEAD_X].number = &head->pose.position.x,
                                         [TREAD_CUE_HEAD_Y].number = &head->pose.position.y,
                                         [TREAD_CUE_HEAD_Z].number = &head->pose.position.z,
                                         [TREAD_CUE_HEAD_YAW].angle = &gaze->yaw,
                                         [TREAD_CUE_HEAD_PITCH].angle = &gaze->pitch,
                                         [TREAD_CUE_JUMP].button = &command->jump,
                                         [TREAD_CUE_TELEPORT].button = &command->teleport,
                                         [TREAD_CUE_RECENTRE].button = &command->recentre,
                                         [TREAD_CUE_CALIBRATE].button = &command->calibrate};
    return plug(cue, sockets);
}
