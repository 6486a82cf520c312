/* An input map: named actions, and the keys, mouse buttons and gamepad controls that are bound to
 * them. It needs no window library. tread/sdl.h feeds it from SDL, and a few lines feed it from any
 * other library. */
#ifndef TREAD_INPUT_H
#define TREAD_INPUT_H

#include "controller.h"

/* A control is a key, a button, a trigger or one direction of a stick. Values from 1 to 255 are
 * keys, by USB usage number, which is also the SDL scancode: a place on the keyboard, whatever the
 * layout prints there. */
typedef enum TreadControl {
    TREAD_NO_CONTROL = 0,     /* No control. */
    TREAD_KEY_ESCAPE = 41,    /* The Escape key, which frees the mouse. */
    TREAD_MOUSE_LEFT = 256,   /* The left mouse button. */
    TREAD_MOUSE_MIDDLE,       /* The middle mouse button. */
    TREAD_MOUSE_RIGHT,        /* The right mouse button. */
    TREAD_MOUSE_BACK,         /* The mouse's back button. */
    TREAD_MOUSE_FORWARD,      /* The mouse's forward button. */
    TREAD_PAD_SOUTH,          /* The bottom face button: A on an Xbox gamepad. */
    TREAD_PAD_EAST,           /* The right face button: B on an Xbox gamepad. */
    TREAD_PAD_WEST,           /* The left face button: X on an Xbox gamepad. */
    TREAD_PAD_NORTH,          /* The top face button: Y on an Xbox gamepad. */
    TREAD_PAD_BACK,           /* The gamepad's Back or Select button. */
    TREAD_PAD_GUIDE,          /* The gamepad's Guide or Home button. */
    TREAD_PAD_START,          /* The gamepad's Start button. */
    TREAD_PAD_LEFT_STICK,     /* A click of the left stick. */
    TREAD_PAD_RIGHT_STICK,    /* A click of the right stick. */
    TREAD_PAD_LEFT_SHOULDER,  /* The left shoulder button (bumper). */
    TREAD_PAD_RIGHT_SHOULDER, /* The right shoulder button (bumper). */
    TREAD_PAD_UP,             /* Up on the D-pad. */
    TREAD_PAD_DOWN,           /* Down on the D-pad. */
    TREAD_PAD_LEFT,           /* Left on the D-pad. */
    TREAD_PAD_RIGHT,          /* Right on the D-pad. */
    TREAD_PAD_LEFT_TRIGGER,   /* The gamepad's left trigger. */
    TREAD_PAD_RIGHT_TRIGGER,  /* The gamepad's right trigger. */
    TREAD_LEFT_STICK_LEFT,    /* The left stick, pushed left. */
    TREAD_LEFT_STICK_RIGHT,   /* The left stick, pushed right. */
    TREAD_LEFT_STICK_DOWN,    /* The left stick, pushed down. */
    TREAD_LEFT_STICK_UP,      /* The left stick, pushed up. */
    TREAD_RIGHT_STICK_LEFT,   /* The right stick, pushed left. */
    TREAD_RIGHT_STICK_RIGHT,  /* The right stick, pushed right. */
    TREAD_RIGHT_STICK_DOWN,   /* The right stick, pushed down. */
    TREAD_RIGHT_STICK_UP,     /* The right stick, pushed up. */
    TREAD_CONTROL_COUNT       /* One more than the greatest control. */
} TreadControl;

/* Returns a control's name, such as "W", "Space", "MouseLeft" or "PadSouth", or NULL if the control
 * has no name. */
TREAD_API const char *tread_control_name(TreadControl control);

/* Returns the control that has a name, ignoring letter case, or TREAD_NO_CONTROL if there is
 * none. */
TREAD_API TreadControl tread_control_named(const char *name);

/* The limits on the actions in an input map, the controls bound to one action, and the characters
 * in an action's name. */
#define TREAD_MAX_ACTIONS 64
#define TREAD_MAX_BINDINGS 8
#define TREAD_MAX_ACTION_NAME 31

/* A named action, with its bindings and its present value. Every member is read only. */
typedef struct TreadAction {
    char name[TREAD_MAX_ACTION_NAME + 1];      /* The action's name, null-terminated. */
    TreadControl controls[TREAD_MAX_BINDINGS]; /* The controls that are bound to the action. */
    uint32_t control_count;                    /* Number of bound controls. */
    double pressed;     /* The strength that tread_input_press last set, 0 to 1. */
    double strength;    /* The greatest of `pressed` and the bound controls' strengths, 0 to 1. */
    TreadButton button; /* The action as a button for a command, held from a strength of 0.5 up. */
} TreadAction;

/* An input map and the state of its devices, as plain data. Start from tread_default_input. */
typedef struct TreadInput {
    double dead_zone;    /* Radial dead zone of the sticks, from 0 to below 1. The deflection beyond
                          * the dead zone is rescaled to run from 0 to 1. */
    bool mouse_captured; /* Whether the mouse is captured. You may set it, as when a menu opens. */

    /* The remaining members are read only. */
    TreadAction actions[TREAD_MAX_ACTIONS]; /* The actions, in the order that they were made. */
    uint32_t action_count;                  /* Number of actions in use. */
    float controls[TREAD_CONTROL_COUNT];    /* The strength of each TreadControl, 0 to 1. */
    double mouse_right, mouse_down; /* Mouse motion not yet used to turn the look, in pixels. */
    uint32_t press_count;           /* Total presses of all controls, bound or not. */
    TreadControl last_pressed;      /* The control last pressed, for a rebinding menu. */
} TreadInput;

/* Returns an input map with the default actions and bindings. The actions are forward, back, left,
 * right, jump, sprint, crouch, dash, grab, throw, look_left, look_right, look_down, look_up,
 * throttle, brake and handbrake. */
TREAD_API TreadInput tread_default_input(void);

/* Adds any default actions that are missing, and leaves existing actions alone. Gives TREAD_LIMIT
 * if there would be more than TREAD_MAX_ACTIONS. */
TREAD_API TreadStatus tread_input_ensure_defaults(TreadInput *input);

/* Replaces an action's bindings with `count` controls, and makes the action if it is new. With a
 * count of 0, the action exists but is unbound. A name may hold only a to z, 0 to 9 and
 * underscores. Too many actions or controls give TREAD_LIMIT. */
TREAD_API TreadStatus tread_input_bind(TreadInput *input, const char *action,
                                       const TreadControl *controls, uint32_t count);

/* Removes an action and its bindings. An unknown name gives TREAD_BAD_VALUE. */
TREAD_API TreadStatus tread_input_remove(TreadInput *input, const char *action);

/* Returns the action that has a name, or NULL if there is none. The pointer is valid until any
 * action is removed. */
TREAD_API const TreadAction *tread_input_action(const TreadInput *input, const char *action);

/* Holds an action from code, as an autopilot or a touch screen does, at a strength from 0 to 1. A
 * strength of 0 releases it. An unknown name gives TREAD_BAD_VALUE. */
TREAD_API TreadStatus tread_input_press(TreadInput *input, const char *action, double strength);

/* Reports that a key, a button or a trigger now has a strength from 0 to 1. Pass on, in order,
 * every device event that no menu took. If the mouse is free, a click captures it and presses no
 * action. Escape frees the mouse. */
TREAD_API TreadStatus tread_input_set(TreadInput *input, TreadControl control, double strength);

/* Reports relative mouse motion, in pixels. Motion is ignored unless the mouse is captured. */
TREAD_API TreadStatus tread_input_move_mouse(TreadInput *input, double right, double down);

/* Reports a stick's raw axes, each from -1 to 1, and applies the dead zone. `stick` must be
 * TREAD_PAD_LEFT_STICK or TREAD_PAD_RIGHT_STICK. */
TREAD_API TreadStatus tread_input_set_stick(TreadInput *input, TreadControl stick, double right,
                                            double up);

/* Releases every control and frees the mouse. Call it when the window loses focus. */
TREAD_API void tread_input_lose_focus(TreadInput *input);

/* A 2D input vector, with a length of at most 1. */
typedef struct TreadStick {
    double right, forward; /* The two axes, each from -1 to 1. */
} TreadStick;

/* Returns the input vector of four named actions. A missing action counts as not pressed. */
TREAD_API TreadStick tread_input_stick(const TreadInput *input, const char *left, const char *right,
                                       const char *back, const char *forward);

#endif
