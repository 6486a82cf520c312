/* All that differs between SDL3 and SDL2. sdl.c is written in SDL3's names, and in the functions
 * that each half of this file defines. */
#ifndef TREAD_ADAPTERS_SDL_VERSIONS_H
#define TREAD_ADAPTERS_SDL_VERSIONS_H

#include <tread/sdl.h>

#ifdef TREAD_SDL3

static inline int scancode_of(const SDL_Event *event) { return (int)event->key.scancode; }
static inline int pad_button_of(const SDL_Event *event) { return event->gbutton.button; }
static inline SDL_GamepadAxisEvent pad_axis_of(const SDL_Event *event) { return event->gaxis; }
static inline SDL_JoystickID pad_id_of(const SDL_Event *event) { return event->gdevice.which; }
static inline SDL_Gamepad *open_added_pad(const SDL_Event *event) {
    return SDL_OpenGamepad(event->gdevice.which);
}
static inline bool is_focus_lost(const SDL_Event *event) {
    return event->type == SDL_EVENT_WINDOW_FOCUS_LOST;
}

/* Returns whether the mode was set. Each window has its own mode, so a capture must wait until a
 * window has the focus, and a release must go to that window even after it has lost the focus. */
static inline bool set_relative_mouse(TreadSdl *sdl, bool is_relative) {
    if (is_relative) {
        SDL_Window *focus = SDL_GetKeyboardFocus();
        sdl->memory.window = focus != NULL ? SDL_GetWindowID(focus) : 0;
        return focus != NULL && SDL_SetWindowRelativeMouseMode(focus, true);
    }
    SDL_Window *window = SDL_GetWindowFromID(sdl->memory.window);
    return window == NULL || SDL_SetWindowRelativeMouseMode(window, false);
}

#else

#define SDL_EVENT_KEY_DOWN SDL_KEYDOWN
#define SDL_EVENT_KEY_UP SDL_KEYUP
#define SDL_EVENT_MOUSE_BUTTON_DOWN SDL_MOUSEBUTTONDOWN
#define SDL_EVENT_MOUSE_BUTTON_UP SDL_MOUSEBUTTONUP
#define SDL_EVENT_MOUSE_MOTION SDL_MOUSEMOTION
#define SDL_EVENT_GAMEPAD_BUTTON_DOWN SDL_CONTROLLERBUTTONDOWN
#define SDL_EVENT_GAMEPAD_BUTTON_UP SDL_CONTROLLERBUTTONUP
#define SDL_EVENT_GAMEPAD_AXIS_MOTION SDL_CONTROLLERAXISMOTION
#define SDL_EVENT_GAMEPAD_ADDED SDL_CONTROLLERDEVICEADDED
#define SDL_EVENT_GAMEPAD_REMOVED SDL_CONTROLLERDEVICEREMOVED
#define SDL_GAMEPAD_BUTTON_DPAD_RIGHT SDL_CONTROLLER_BUTTON_DPAD_RIGHT
#define SDL_GAMEPAD_AXIS_LEFTX SDL_CONTROLLER_AXIS_LEFTX
#define SDL_GAMEPAD_AXIS_LEFTY SDL_CONTROLLER_AXIS_LEFTY
#define SDL_GAMEPAD_AXIS_RIGHTX SDL_CONTROLLER_AXIS_RIGHTX
#define SDL_GAMEPAD_AXIS_RIGHTY SDL_CONTROLLER_AXIS_RIGHTY
#define SDL_GAMEPAD_AXIS_LEFT_TRIGGER SDL_CONTROLLER_AXIS_TRIGGERLEFT
#define SDL_GAMEPAD_AXIS_RIGHT_TRIGGER SDL_CONTROLLER_AXIS_TRIGGERRIGHT
#define SDL_CloseGamepad SDL_GameControllerClose
#define SDL_GetGamepadFromID SDL_GameControllerFromInstanceID

/* While this hint is on, as it is by default, SDL2 names the face buttons of a Nintendo-style
 * gamepad by their labels, and not by their positions. */
#define LABELS_HINT SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS

static inline int scancode_of(const SDL_Event *event) { return (int)event->key.keysym.scancode; }

/* Returns a button by its position. SDL2's own drivers obey the hint at once. But SDL2 chose the
 * mappings of other gamepads when it started, and those that go by label still name the hint. */
static inline int pad_button_of(const SDL_Event *event) {
    enum { SOUTH, EAST, WEST, NORTH };
    static const int nintendo_abxy[] = {EAST, SOUTH, NORTH, WEST};
    static const int gamecube_abxy[] = {SOUTH, WEST, EAST, NORTH};
    int button = event->cbutton.button;
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->cbutton.which);
    if (button > NORTH || pad == NULL || SDL_GetHintBoolean(LABELS_HINT, SDL_TRUE)) {
        return button;
    }
    char *mapping = SDL_GameControllerMapping(pad);
    if (mapping != NULL && SDL_strstr(mapping, "hint:" LABELS_HINT) != NULL) {
        button = (SDL_strstr(mapping, "GameCube") != NULL ? gamecube_abxy : nintendo_abxy)[button];
    }
    SDL_free(mapping);
    return button;
}

static inline SDL_ControllerAxisEvent pad_axis_of(const SDL_Event *event) { return event->caxis; }
static inline SDL_JoystickID pad_id_of(const SDL_Event *event) { return event->cdevice.which; }

static inline SDL_GameController *open_added_pad(const SDL_Event *event) {
    /* At the lowest priority, the hint yields to a choice by the game or by the player. */
    SDL_SetHintWithPriority(LABELS_HINT, "0", SDL_HINT_DEFAULT);
    return SDL_GameControllerOpen(event->cdevice.which);
}

static inline bool is_focus_lost(const SDL_Event *event) {
    return event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
}

/* Returns whether the mode was set. */
static inline bool set_relative_mouse(TreadSdl *sdl, bool is_relative) {
    (void)sdl;
    return SDL_SetRelativeMouseMode(is_relative ? SDL_TRUE : SDL_FALSE) == 0;
}

#endif
#endif
