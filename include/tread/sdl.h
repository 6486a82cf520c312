/* Feeds a TreadInput from SDL's events. This header belongs to two optional libraries: tread::sdl
 * for SDL2, and tread::sdl3 for SDL3. The second defines TREAD_SDL3 for the code that links it. */
#ifndef TREAD_SDL_H
#define TREAD_SDL_H

#include "input.h"
#include "private/sdl.h"

/* The most gamepads that can be open at once. */
#define TREAD_SDL_MAX_PADS 8

/* The open gamepads, which all feed the same TreadInput. Start with all zero, and keep it from
 * frame to frame. Every member is read only. */
typedef struct TreadSdl {
    TreadSdlPad *pads[TREAD_SDL_MAX_PADS]; /* The open gamepads, each an SDL_GameController in SDL2
                                            * and an SDL_Gamepad in SDL3; NULL in unused slots. */
    double axes[6]; /* The last value of each of SDL's gamepad axes, -1 to 1. */
    TreadSdlMemory memory;
} TreadSdl;

/* Applies an SDL event to the input. Pass on every event that no menu took. It sets SDL's relative
 * mouse mode only if the input's `mouse_captured` has changed. If SDL was started with
 * SDL_INIT_GAMECONTROLLER or SDL_INIT_GAMEPAD, it also opens gamepads as they are plugged in. */
TREAD_API void tread_sdl_handle_event(TreadSdl *sdl, TreadInput *input, const SDL_Event *event);

/* Closes the gamepads that tread_sdl_handle_event opened. */
TREAD_API void tread_sdl_close(TreadSdl *sdl);

#endif
