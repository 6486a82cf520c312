/* Checks the API of release 0.1.0's tread/sdl.h. */
#include "types.h"

#include <tread/sdl.h>

AT_LEAST(TREAD_SDL_MAX_PADS, 8);

FIELD(TreadSdl, pads, SDL_GameController **);
FIELD(TreadSdl, axes, double *);
FUNCTION(tread_sdl_handle_event,
         void (*)(TreadSdl *sdl, TreadInput *input, const SDL_Event *event));
FUNCTION(tread_sdl_close, void (*)(TreadSdl *sdl));
