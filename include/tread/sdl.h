/* Feeds a TreadInput from SDL2's events. This header belongs to the optional library tread::sdl. */
#ifndef TREAD_SDL_H
#define TREAD_SDL_H

#include "input.h"

#include <SDL.h>

/* The most gamepads that can be open at once. */
#define TREAD_SDL_MAX_PADS 8

/* The open gamepads, which all feed the same TreadInput. Start with all zero. Every member is read
 * only. */
typedef struct TreadSdl {
    SDL_GameController *pads[TREAD_SDL_MAX_PADS]; /* The open gamepads; NULL in unused slots. */
    double axes[SDL_CONTROLLER_AXIS_MAX];         /* The last value of each axis, -1 to 1. */
} TreadSdl;

/* Applies an SDL event to the input, and captures or frees the mouse. Pass on every event that no
 * menu took. If SDL was started with SDL_INIT_GAMECONTROLLER, it also opens gamepads as they are
 * plugged in. */
TREAD_API void tread_sdl_handle_event(TreadSdl *sdl, TreadInput *input, const SDL_Event *event);

/* Closes the gamepads that tread_sdl_handle_event opened. */
TREAD_API void tread_sdl_close(TreadSdl *sdl);

#endif
