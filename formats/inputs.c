#include "inputs.h"

#include <float.h>
#include <string.h>
#include <tread/vector.h>

/* The limit on each coordinate of the head or a hand, in m. It keeps them within the rig's own
 * limit of 1 km from its origin. */
#define ROOM_REACH 500

#define NUMBER(text, low, high) .type = INPUT_NUMBER, .name = (text), .min = (low), .max = (high)
#define ANGLE(text) .type = INPUT_ANGLE, .name = (text), .min = -DBL_MAX, .max = DBL_MAX
#define BUTTON(text) .type = INPUT_BUTTON, .name = (text), .max = 1
#define TRACKING(text) .type = INPUT_TRACKING, .name = (text), .max = 1

#define WALKER(member) .walker = {true, offsetof(TreadWalkerCommand, member)}
#define CAR(member) .car = {true, offsetof(TreadCarCommand, member)}
#define XR(member) .xr = {true, offsetof(TreadXrCommand, member)}
#define COORDINATE(text, part, axis)                                                               \
    NUMBER(text, -ROOM_REACH, ROOM_REACH), XR(parts[TREAD_XR_##part].pose.position.axis)
#define GAZE(member) .gaze = {true, offsetof(TreadLook, member)}

static const Input INPUTS[] = {
    {TREAD_CUE_FORWARD, NUMBER("forward", -1, 1), WALKER(forward), XR(forward)},
    {TREAD_CUE_RIGHT, NUMBER("right", -1, 1), WALKER(right), XR(right)},
    {TREAD_CUE_YAW, ANGLE("yaw"), WALKER(yaw)},
    {TREAD_CUE_PITCH, ANGLE("pitch"), WALKER(pitch)},
    {TREAD_CUE_JUMP, BUTTON("jump"), XR(jump)},
    {TREAD_CUE_SPRINT, BUTTON("sprint")},
    {TREAD_CUE_CROUCH, BUTTON("crouch")},
    {TREAD_CUE_DASH, BUTTON("dash")},
    {TREAD_CUE_GRAB, BUTTON("grab")},
    {TREAD_CUE_THROW, BUTTON("throw")},
    {TREAD_CUE_THROTTLE, NUMBER("throttle", 0, 1), CAR(throttle)},
    {TREAD_CUE_BRAKE, NUMBER("brake", 0, 1), CAR(brake)},
    {TREAD_CUE_STEER, NUMBER("steer", -1, 1), CAR(steer)},
    {TREAD_CUE_HANDBRAKE, BUTTON("handbrake"), CAR(handbrake)},
    {TREAD_CUE_TURN, NUMBER("turn", -1, 1), XR(turn)},
    {TREAD_CUE_HEAD_X, COORDINATE("head_x", HEAD, x)},
    {TREAD_CUE_HEAD_Y, COORDINATE("head_y", HEAD, y)},
    {TREAD_CUE_HEAD_Z, COORDINATE("head_z", HEAD, z)},
    {TREAD_CUE_HEAD_YAW, ANGLE("head_yaw"), GAZE(yaw)},
    {TREAD_CUE_HEAD_PITCH, ANGLE("head_pitch"), GAZE(pitch)},
    {TREAD_CUE_TRACKED, TRACKING("tracked"), XR(parts[TREAD_XR_HEAD].tracking)},
    {TREAD_CUE_TELEPORT, BUTTON("teleport"), XR(teleport)},
    {TREAD_CUE_RECENTRE, BUTTON("recentre"), XR(recentre)},
    {TREAD_CUE_CALIBRATE, BUTTON("calibrate"), XR(calibrate)},
    {TREAD_CUE_ROPE_LENGTH, NUMBER("rope_length", 0.01, 1000)},
    {TREAD_CUE_LEFT_HAND_X, COORDINATE("left_hand_x", LEFT_HAND, x)},
    {TREAD_CUE_LEFT_HAND_Y, COORDINATE("left_hand_y", LEFT_HAND, y)},
    {TREAD_CUE_LEFT_HAND_Z, COORDINATE("left_hand_z", LEFT_HAND, z)},
    {TREAD_CUE_RIGHT_HAND_X, COORDINATE("right_hand_x", RIGHT_HAND, x)},
    {TREAD_CUE_RIGHT_HAND_Y, COORDINATE("right_hand_y", RIGHT_HAND, y)},
    {TREAD_CUE_RIGHT_HAND_Z, COORDINATE("right_hand_z", RIGHT_HAND, z)},
    {TREAD_CUE_LEFT_GRIP, BUTTON("left_grip"), XR(grips[0])},
    {TREAD_CUE_RIGHT_GRIP, BUTTON("right_grip"), XR(grips[1])},
    {TREAD_CUE_REST_HANDS, BUTTON("rest_hands")},
};

#define INPUT_COUNT (sizeof INPUTS / sizeof *INPUTS)

const Input *tr_inputs(size_t *count) {
    *count = INPUT_COUNT;
    return INPUTS;
}

const Input *tr_find_input(TreadCueKind kind) {
    for (size_t i = 0; i < INPUT_COUNT; i++) {
        if (INPUTS[i].kind == kind) {
            return &INPUTS[i];
        }
    }
    return NULL;
}

static const Input *input_of(const TreadCue *cue) {
    return cue != NULL ? tr_find_input(cue->kind) : NULL;
}

const char *tread_cue_input(const TreadCue *cue) {
    const Input *input = input_of(cue);
    if (input != NULL || cue == NULL) {
        return input != NULL ? input->name : NULL;
    }
    return cue->kind == TREAD_CUE_DRIVE ? "drive" : cue->kind == TREAD_CUE_ROPE ? "rope" : NULL;
}

/* Stores an input's value in a member of `owner`. Returns false if the target does not exist. */
static bool store_value(void *owner, InputTarget target, InputType type, double value) {
    if (!target.exists) {
        return false;
    }
    void *member = (char *)owner + target.offset;
    switch (type) {
    case INPUT_NUMBER:
        *(double *)member = value;
        break;
    case INPUT_ANGLE:
        *(double *)member = value * TREAD_DEGREES;
        break;
    case INPUT_BUTTON:
        tread_button_set(member, value != 0);
        break;
    case INPUT_TRACKING:
        *(TreadXrTracking *)member = value != 0 ? TREAD_XR_TRACKED : TREAD_XR_LOST;
        break;
    }
    return true;
}

static InputTarget walker_target(const Input *input) {
    size_t count = 0;
    const TreadButtonField *buttons = tread_walker_buttons(&count);
    for (size_t i = 0; i < count && input->type == INPUT_BUTTON; i++) {
        if (strcmp(buttons[i].action, input->name) == 0) {
            return (InputTarget){true, buttons[i].offset};
        }
    }
    return input->walker;
}

bool tread_cue_to_walker(const TreadCue *cue, TreadWalkerCommand *command) {
    if (cue == NULL || command == NULL) {
        return false;
    }
    const Input *input = input_of(cue);
    switch (cue->kind) {
    case TREAD_CUE_DRIVE:
        command->drive =
            (TreadDrive){cue->value != 0 ? TREAD_DRIVE_HORIZONTAL : 0U, cue->vector, 0};
        return true;
    case TREAD_CUE_ROPE:
        command->rope = (TreadRope){.anchor = cue->vector};
        return true;
    case TREAD_CUE_ROPE_LENGTH:
        command->rope.length = command->rope.length > 0 ? cue->value : 0;
        return true;
    default:
        return input != NULL && store_value(command, walker_target(input), input->type, cue->value);
    }
}

bool tread_cue_to_car(const TreadCue *cue, TreadCarCommand *command) {
    const Input *input = input_of(cue);
    return input != NULL && command != NULL &&
           store_value(command, input->car, input->type, cue->value);
}

bool tread_cue_to_xr(const TreadCue *cue, TreadXrCommand *command, TreadLook *gaze) {
    const Input *input = input_of(cue);
    return input != NULL && command != NULL && gaze != NULL &&
           (cue->kind == TREAD_CUE_REST_HANDS ||
            store_value(command, input->xr, input->type, cue->value) ||
            store_value(gaze, input->gaze, input->type, cue->value));
}
