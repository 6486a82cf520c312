/* Feeds SDL's keyboard, mouse and gamepad events to a TreadInput. */
#include <tread/sdl.h>

_Static_assert(TREAD_PAD_RIGHT - TREAD_PAD_SOUTH == SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
               "gamepad buttons are in SDL's order");
_Static_assert(TREAD_MOUSE_FORWARD - TREAD_MOUSE_LEFT == SDL_BUTTON_X2 - SDL_BUTTON_LEFT,
               "mouse buttons are in SDL's order");

static void move_axis(TreadSdl *sdl, TreadInput *input, int axis, int value) {
    if (axis >= SDL_CONTROLLER_AXIS_MAX) {
        return;
    }
    double *axes = sdl->axes;
    axes[axis] = (double)SDL_max(value, -SDL_JOYSTICK_AXIS_MAX) / SDL_JOYSTICK_AXIS_MAX;
    if (axis <= SDL_CONTROLLER_AXIS_LEFTY) {
        tread_input_set_stick(input, TREAD_PAD_LEFT_STICK, axes[SDL_CONTROLLER_AXIS_LEFTX],
                              -axes[SDL_CONTROLLER_AXIS_LEFTY]);
    } else if (axis <= SDL_CONTROLLER_AXIS_RIGHTY) {
        tread_input_set_stick(input, TREAD_PAD_RIGHT_STICK, axes[SDL_CONTROLLER_AXIS_RIGHTX],
                              -axes[SDL_CONTROLLER_AXIS_RIGHTY]);
    } else {
        const bool is_left = axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        tread_input_set(input, is_left ? TREAD_PAD_LEFT_TRIGGER : TREAD_PAD_RIGHT_TRIGGER,
                        SDL_max(axes[axis], 0));
    }
}

static void open_gamepad(TreadSdl *sdl, int device) {
    SDL_GameController *already_open =
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    SDL_GameController **free_slot = NULL;
    for (SDL_GameController **pad = sdl->pads; pad < sdl->pads + TREAD_SDL_MAX_PADS; pad++) {
        if (*pad == NULL) {
            free_slot = pad;
        } else if (*pad == already_open) {
            return; /* SDL may announce a gamepad twice. */
        }
    }
    if (free_slot != NULL) {
        *free_slot = SDL_GameControllerOpen(device);
    }
}

static void close_gamepad(TreadSdl *sdl, TreadInput *input, SDL_JoystickID id) {
    for (SDL_GameController **pad = sdl->pads; pad < sdl->pads + TREAD_SDL_MAX_PADS; pad++) {
        if (*pad != NULL && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(*pad)) == id) {
            SDL_GameControllerClose(*pad);
            *pad = NULL;
        }
    }
    SDL_zeroa(sdl->axes);
    for (TreadControl control = TREAD_PAD_SOUTH; control < TREAD_CONTROL_COUNT; control++) {
        tread_input_set(input, control, 0);
    }
}

/* Sets control `first + index`, unless that is past `last`. */
static void set_button(TreadInput *input, int first, int index, int last, Uint8 state) {
    if (index >= 0 && first + index <= last) {
        tread_input_set(input, (TreadControl)(first + index), state == SDL_PRESSED);
    }
}

static void dispatch(TreadSdl *sdl, TreadInput *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat) {
            set_button(input, 0, (int)event->key.keysym.scancode, TREAD_MOUSE_LEFT - 1,
                       event->key.state);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        set_button(input, TREAD_MOUSE_LEFT, event->button.button - SDL_BUTTON_LEFT,
                   TREAD_MOUSE_FORWARD, event->button.state);
        break;
    case SDL_MOUSEMOTION:
        tread_input_move_mouse(input, event->motion.xrel, event->motion.yrel);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_button(input, TREAD_PAD_SOUTH, event->cbutton.button, TREAD_PAD_RIGHT,
                   event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(sdl, input, event->caxis.axis, event->caxis.value);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        open_gamepad(sdl, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        close_gamepad(sdl, input, event->cdevice.which);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            SDL_zeroa(sdl->axes);
            tread_input_lose_focus(input);
        }
        break;
    default:
        break;
    }
}

void tread_sdl_handle_event(TreadSdl *sdl, TreadInput *input, const SDL_Event *event) {
    if (sdl == NULL || input == NULL || event == NULL) {
        return;
    }
    dispatch(sdl, input, event);
    if (input->mouse_captured != (SDL_GetRelativeMouseMode() == SDL_TRUE)) {
        SDL_SetRelativeMouseMode(input->mouse_captured ? SDL_TRUE : SDL_FALSE);
    }
}

void tread_sdl_close(TreadSdl *sdl) {
    for (int i = 0; sdl != NULL && i < TREAD_SDL_MAX_PADS; i++) {
        if (sdl->pads[i] != NULL) {
            SDL_GameControllerClose(sdl->pads[i]);
            sdl->pads[i] = NULL;
        }
    }
}
