/* Feeds a TreadInput from SDL2. In the optional library tread::sdl. */
#ifndef TREAD_SDL_H
#define TREAD_SDL_H

#include "input.h"

#include <SDL.h>

#define TREAD_SDL_MAX_PADS 8

/* Start with all zero. Every gamepad feeds the same input. */
typedef struct TreadSdl {
    SDL_GameController *pads[TREAD_SDL_MAX_PADS]; /* that it has opened. Read only */
    double axes[SDL_CONTROLLER_AXIS_MAX];         /* as they last were, from -1 to 1. Read only */
} TreadSdl;

/* Pass on every event that no menu took. It opens gamepads as they are plugged in, if SDL was
 * started with SDL_INIT_GAMECONTROLLER, and captures and frees the mouse. */
TREAD_API void tread_sdl_handle_event(TreadSdl *sdl, TreadInput *input, const SDL_Event *event);

/* Closes the gamepads. */
TREAD_API void tread_sdl_close(TreadSdl *sdl);

#endif
