/* Chooses the version of SDL, and holds the private members of tread/sdl.h. Nothing here is API,
 * and any release may change it. */
#ifndef TREAD_PRIVATE_SDL_H
#define TREAD_PRIVATE_SDL_H

#include "../base.h"

#ifdef TREAD_SDL3
#include <SDL3/SDL.h>
typedef SDL_Gamepad TreadSdlPad;
#else
#include <SDL.h>
typedef SDL_GameController TreadSdlPad;
#endif

typedef struct TreadSdlMemory {
    bool is_captured; /* The input's `mouse_captured`, as it was last applied to SDL. */
    Uint32 window;    /* Id of the window that captured the mouse. Only SDL3 needs it. */
} TreadSdlMemory;

#endif
