/* Makes events, windows and virtual gamepads in the same way with SDL2 and with SDL3. */
#ifndef TREAD_TESTS_SDL_DEVICES_H
#define TREAD_TESTS_SDL_DEVICES_H

#include <tread/sdl.h>

enum { PAD_AXES = 6, PAD_BUTTONS = 32 };

#ifdef TREAD_SDL3

#define TEST_PROGRAM "test_sdl3"

/* The key is labelled Z, as the key in W's position is on a French keyboard. */
static inline SDL_Event key_event(SDL_Scancode scancode, bool is_down, bool is_repeat) {
    return (SDL_Event){.key = {.type = is_down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                               .scancode = scancode,
                               .key = SDLK_Z,
                               .down = is_down,
                               .repeat = is_repeat}};
}
static inline SDL_Event click_event(Uint8 button) {
    return (SDL_Event){
        .button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = button, .down = true}};
}
static inline SDL_Event motion_event(Sint16 right, Sint16 down) {
    return (SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .xrel = right, .yrel = down}};
}
static inline SDL_Event focus_lost_event(void) {
    return (SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_LOST};
}
static inline SDL_Event pad_added_event(SDL_Joystick *pad) {
    return (SDL_Event){
        .gdevice = {.type = SDL_EVENT_GAMEPAD_ADDED, .which = SDL_GetJoystickID(pad)}};
}

static inline bool start_pads(void) { return SDL_Init(SDL_INIT_GAMEPAD); }
static inline SDL_Joystick *plug_pad(void) {
    SDL_VirtualJoystickDesc pad;
    SDL_INIT_INTERFACE(&pad);
    pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    pad.naxes = PAD_AXES;
    pad.nbuttons = PAD_BUTTONS;
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&pad));
}
static inline void unplug_pad(SDL_Joystick *pad) {
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad));
}
static inline void set_pad_button(SDL_Joystick *pad, int button, bool is_down) {
    SDL_SetJoystickVirtualButton(pad, button, is_down);
}
static inline void set_pad_axis(SDL_Joystick *pad, int axis, Sint16 value) {
    SDL_SetJoystickVirtualAxis(pad, axis, value);
}
static inline bool is_open_as_gamepad(SDL_Joystick *pad) {
    return SDL_GetGamepadFromID(SDL_GetJoystickID(pad)) != NULL;
}
static inline void map_pad(SDL_Joystick *pad, const char *name_and_buttons) {
    char mapping[1024];
    SDL_GUIDToString(SDL_GetJoystickGUID(pad), mapping, sizeof mapping);
    SDL_strlcat(mapping, name_and_buttons, sizeof mapping);
    SDL_AddGamepadMapping(mapping);
}

static inline SDL_Window *open_window(void) {
    return SDL_Init(SDL_INIT_VIDEO) ? SDL_CreateWindow("Test", 64, 64, 0) : NULL;
}
static inline bool is_relative(SDL_Window *window) {
    return SDL_GetWindowRelativeMouseMode(window);
}
static inline void set_relative(SDL_Window *window, bool is_on) {
    SDL_SetWindowRelativeMouseMode(window, is_on);
}

#else

#define TEST_PROGRAM "test_sdl"

static inline SDL_Event key_event(SDL_Scancode scancode, bool is_down, bool is_repeat) {
    return (SDL_Event){.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                               .keysym = {.scancode = scancode, .sym = SDLK_z},
                               .state = is_down,
                               .repeat = is_repeat}};
}
static inline SDL_Event click_event(Uint8 button) {
    return (SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = button, .state = SDL_PRESSED}};
}
static inline SDL_Event motion_event(Sint16 right, Sint16 down) {
    return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = right, .yrel = down}};
}
static inline SDL_Event focus_lost_event(void) {
    return (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
}
static inline int device_index(SDL_Joystick *pad) {
    int index = SDL_NumJoysticks() - 1;
    while (index >= 0 && SDL_JoystickGetDeviceInstanceID(index) != SDL_JoystickInstanceID(pad)) {
        index--;
    }
    return index;
}
static inline SDL_Event pad_added_event(SDL_Joystick *pad) {
    return (SDL_Event){.cdevice = {.type = SDL_CONTROLLERDEVICEADDED, .which = device_index(pad)}};
}

static inline bool start_pads(void) { return SDL_Init(SDL_INIT_GAMECONTROLLER) == 0; }
static inline SDL_Joystick *plug_pad(void) {
    return SDL_JoystickOpen(
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, PAD_AXES, PAD_BUTTONS, 0));
}
static inline void unplug_pad(SDL_Joystick *pad) { SDL_JoystickDetachVirtual(device_index(pad)); }
static inline void set_pad_button(SDL_Joystick *pad, int button, bool is_down) {
    SDL_JoystickSetVirtualButton(pad, button, is_down);
}
static inline void set_pad_axis(SDL_Joystick *pad, int axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
}
static inline bool is_open_as_gamepad(SDL_Joystick *pad) {
    return SDL_GameControllerFromInstanceID(SDL_JoystickInstanceID(pad)) != NULL;
}
static inline void map_pad(SDL_Joystick *pad, const char *name_and_buttons) {
    char mapping[1024];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(pad), mapping, sizeof mapping);
    SDL_strlcat(mapping, name_and_buttons, sizeof mapping);
    SDL_GameControllerAddMapping(mapping);
    /* SDL 2.26 finds a virtual gamepad's mapping only without the CRC in its GUID. */
    SDL_memset(mapping + 4, '0', 4);
    SDL_GameControllerAddMapping(mapping);
}

static inline SDL_Window *open_window(void) {
    return SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("Test", 0, 0, 64, 64, 0) : NULL;
}
static inline bool is_relative(SDL_Window *window) {
    (void)window;
    return SDL_GetRelativeMouseMode();
}
static inline void set_relative(SDL_Window *window, bool is_on) {
    (void)window;
    SDL_SetRelativeMouseMode(is_on ? SDL_TRUE : SDL_FALSE);
}

#endif
#endif
