/* Named actions, and the keys, mouse buttons and gamepad controls that are bound to them. It needs
 * no window library: tread/sdl.h feeds it from SDL, and a few lines feed it from any other. */
#ifndef TREAD_INPUT_H
#define TREAD_INPUT_H

#include "controller.h"

/* Something that can be pressed. A key is its USB usage number, which is also its SDL scancode: a
 * place on the keyboard, whatever the layout prints there. */
typedef enum TreadControl {
    TREAD_NO_CONTROL = 0,
    TREAD_KEY_ESCAPE = 41,
    TREAD_MOUSE_LEFT = 256,
    TREAD_MOUSE_MIDDLE,
    TREAD_MOUSE_RIGHT,
    TREAD_MOUSE_BACK,
    TREAD_MOUSE_FORWARD,
    TREAD_PAD_SOUTH,
    TREAD_PAD_EAST,
    TREAD_PAD_WEST,
    TREAD_PAD_NORTH,
    TREAD_PAD_BACK,
    TREAD_PAD_GUIDE,
    TREAD_PAD_START,
    TREAD_PAD_LEFT_STICK,
    TREAD_PAD_RIGHT_STICK,
    TREAD_PAD_LEFT_SHOULDER,
    TREAD_PAD_RIGHT_SHOULDER,
    TREAD_PAD_UP,
    TREAD_PAD_DOWN,
    TREAD_PAD_LEFT,
    TREAD_PAD_RIGHT,
    TREAD_PAD_LEFT_TRIGGER,
    TREAD_PAD_RIGHT_TRIGGER,
    TREAD_LEFT_STICK_LEFT,
    TREAD_LEFT_STICK_RIGHT,
    TREAD_LEFT_STICK_DOWN,
    TREAD_LEFT_STICK_UP,
    TREAD_RIGHT_STICK_LEFT,
    TREAD_RIGHT_STICK_RIGHT,
    TREAD_RIGHT_STICK_DOWN,
    TREAD_RIGHT_STICK_UP,
    TREAD_CONTROL_COUNT
} TreadControl;

/* Names such as "W", "Space", "MouseLeft" and "PadSouth". NULL for a control that has none. */
TREAD_API const char *tread_control_name(TreadControl control);

/* Ignores letter case. TREAD_NO_CONTROL if there is no such name. */
TREAD_API TreadControl tread_control_named(const char *name);

#define TREAD_MAX_ACTIONS 64
#define TREAD_MAX_BINDINGS 8
#define TREAD_MAX_ACTION_NAME 31

/* Read only. */
typedef struct TreadAction {
    char name[TREAD_MAX_ACTION_NAME + 1];      /* ends with a zero */
    TreadControl controls[TREAD_MAX_BINDINGS]; /* that are bound to it */
    uint32_t control_count;                    /* of those in use */
    double pressed;                            /* by code, from 0 to 1 */
    double strength;                           /* the greatest of that and its controls */
    TreadButton button; /* held from half strength up; ready to copy into a command */
} TreadAction;

/* Plain data. Start from tread_default_input. */
typedef struct TreadInput {
    double dead_zone;    /* of a stick, from 0 to below 1. It is round, and the rest is rescaled */
    bool mouse_captured; /* yours to set too, as when a menu opens */

    /* Read only. */
    TreadAction actions[TREAD_MAX_ACTIONS]; /* in the order that they were made */
    uint32_t action_count;                  /* of those in use */
    float controls[TREAD_CONTROL_COUNT];    /* the strength of each, from 0 to 1 */
    double mouse_right, mouse_down;         /* pixels that have not yet turned the look */
    uint32_t press_count;                   /* of all controls, bound or not */
    TreadControl last_pressed;              /* for a menu that asks for a new binding */
} TreadInput;

/* With the default actions: forward, back, left, right, jump, sprint, crouch, dash, grab, throw,
 * look_left, look_right, look_down, look_up, throttle, brake and handbrake. */
TREAD_API TreadInput tread_default_input(void);

/* Adds those of the default actions that are missing, and leaves the rest alone. */
TREAD_API TreadStatus tread_input_ensure_defaults(TreadInput *input);

/* Gives an action just these controls, making it if it is new. Its name is made of a to z, 0 to 9
 * and underscores. With a count of 0 it exists but is unbound. */
TREAD_API TreadStatus tread_input_bind(TreadInput *input, const char *action,
                                       const TreadControl *controls, uint32_t count);

/* Takes an action away, with its bindings. */
TREAD_API TreadStatus tread_input_remove(TreadInput *input, const char *action);

/* NULL if there is none. The pointer lasts until an action is removed. */
TREAD_API const TreadAction *tread_input_action(const TreadInput *input, const char *action);

/* Holds an action at a strength from 0 to 1, as an autopilot or a touch screen does. */
TREAD_API TreadStatus tread_input_press(TreadInput *input, const char *action, double strength);

/* From the devices. Pass on every event that no menu took, in order. A click captures the mouse
 * and does nothing else, Escape frees it, and only captured motion counts. */
TREAD_API TreadStatus tread_input_set(TreadInput *input, TreadControl control, double strength);
TREAD_API TreadStatus tread_input_move_mouse(TreadInput *input, double right, double down);

/* `stick` is TREAD_PAD_LEFT_STICK or TREAD_PAD_RIGHT_STICK; the axes are raw, from -1 to 1. */
TREAD_API TreadStatus tread_input_set_stick(TreadInput *input, TreadControl stick, double right,
                                            double up);

/* Releases every control and frees the mouse. */
TREAD_API void tread_input_lose_focus(TreadInput *input);

/* Two axes, together no longer than 1. */
typedef struct TreadStick {
    double right, forward; /* -1 to 1 */
} TreadStick;

/* From four actions. One that is missing counts as not pressed. */
TREAD_API TreadStick tread_input_stick(const TreadInput *input, const char *left, const char *right,
                                       const char *back, const char *forward);

#endif
