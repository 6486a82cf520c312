/* Feeds SDL's keyboard, mouse and gamepad events to a TreadInput. */
#include "versions.h"

_Static_assert(TREAD_PAD_RIGHT - TREAD_PAD_SOUTH == SDL_GAMEPAD_BUTTON_DPAD_RIGHT,
               "gamepad buttons are in SDL's order");
_Static_assert(TREAD_MOUSE_FORWARD - TREAD_MOUSE_LEFT == SDL_BUTTON_X2 - SDL_BUTTON_LEFT,
               "mouse buttons are in SDL's order");
_Static_assert(SDL_arraysize(((TreadSdl *)NULL)->axes) == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER + 1,
               "each gamepad axis has a value");

static void move_axis(TreadSdl *sdl, TreadInput *input, int axis, int value) {
    if (axis > SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) {
        return;
    }
    double *axes = sdl->axes;
    axes[axis] = (double)SDL_max(value, -SDL_JOYSTICK_AXIS_MAX) / SDL_JOYSTICK_AXIS_MAX;
    if (axis <= SDL_GAMEPAD_AXIS_LEFTY) {
        tread_input_set_stick(input, TREAD_PAD_LEFT_STICK, axes[SDL_GAMEPAD_AXIS_LEFTX],
                              -axes[SDL_GAMEPAD_AXIS_LEFTY]);
    } else if (axis <= SDL_GAMEPAD_AXIS_RIGHTY) {
        tread_input_set_stick(input, TREAD_PAD_RIGHT_STICK, axes[SDL_GAMEPAD_AXIS_RIGHTX],
                              -axes[SDL_GAMEPAD_AXIS_RIGHTY]);
    } else {
        const bool is_left = axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER;
        tread_input_set(input, is_left ? TREAD_PAD_LEFT_TRIGGER : TREAD_PAD_RIGHT_TRIGGER,
                        SDL_max(axes[axis], 0));
    }
}

/* Returns the slot that holds a gamepad, or NULL if none does. A NULL gamepad finds a free slot. */
static TreadSdlPad **slot_of(TreadSdl *sdl, const TreadSdlPad *pad) {
    for (int i = 0; i < TREAD_SDL_MAX_PADS; i++) {
        if (sdl->pads[i] == pad) {
            return &sdl->pads[i];
        }
    }
    return NULL;
}

static void open_gamepad(TreadSdl *sdl, const SDL_Event *event) {
    TreadSdlPad *pad = open_added_pad(event);
    TreadSdlPad **free_slot = slot_of(sdl, NULL);
    /* SDL may announce a gamepad twice. It counts the opens, so closing undoes only this one. */
    if (free_slot != NULL && slot_of(sdl, pad) == NULL) {
        *free_slot = pad;
    } else if (pad != NULL) {
        SDL_CloseGamepad(pad);
    }
}

static void close_gamepad(TreadSdl *sdl, TreadInput *input, SDL_JoystickID id) {
    TreadSdlPad **slot = slot_of(sdl, SDL_GetGamepadFromID(id));
    if (slot != NULL && *slot != NULL) {
        SDL_CloseGamepad(*slot);
        *slot = NULL;
    }
    SDL_zeroa(sdl->axes);
    for (TreadControl control = TREAD_PAD_SOUTH; control < TREAD_CONTROL_COUNT; control++) {
        tread_input_set(input, control, 0);
    }
}

/* Sets control `first + index`, unless that is past `last`. */
static void set_button(TreadInput *input, int first, int index, int last, bool is_down) {
    if (index >= 0 && first + index <= last) {
        tread_input_set(input, (TreadControl)(first + index), is_down);
    }
}

static void dispatch(TreadSdl *sdl, TreadInput *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (!event->key.repeat) {
            set_button(input, 0, scancode_of(event), TREAD_MOUSE_LEFT - 1,
                       event->type == SDL_EVENT_KEY_DOWN);
        }
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        set_button(input, TREAD_MOUSE_LEFT, event->button.button - SDL_BUTTON_LEFT,
                   TREAD_MOUSE_FORWARD, event->type == SDL_EVENT_MOUSE_BUTTON_DOWN);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        tread_input_move_mouse(input, event->motion.xrel, event->motion.yrel);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        set_button(input, TREAD_PAD_SOUTH, pad_button_of(event), TREAD_PAD_RIGHT,
                   event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        move_axis(sdl, input, pad_axis_of(event).axis, pad_axis_of(event).value);
        break;
    case SDL_EVENT_GAMEPAD_ADDED:
        open_gamepad(sdl, event);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        close_gamepad(sdl, input, pad_id_of(event));
        break;
    default:
        if (is_focus_lost(event)) {
            SDL_zeroa(sdl->axes);
            tread_input_lose_focus(input);
        }
        break;
    }
}

void tread_sdl_handle_event(TreadSdl *sdl, TreadInput *input, const SDL_Event *event) {
    if (sdl == NULL || input == NULL || event == NULL) {
        return;
    }
    dispatch(sdl, input, event);
    if (input->mouse_captured != sdl->memory.is_captured &&
        set_relative_mouse(sdl, input->mouse_captured)) {
        sdl->memory.is_captured = input->mouse_captured;
    }
}

void tread_sdl_close(TreadSdl *sdl) {
    for (int i = 0; sdl != NULL && i < TREAD_SDL_MAX_PADS; i++) {
        if (sdl->pads[i] != NULL) {
            SDL_CloseGamepad(sdl->pads[i]);
            sdl->pads[i] = NULL;
        }
    }
}
