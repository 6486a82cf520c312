/* The text over the picture: readings, key help and notices. */
#ifndef TREAD_APP_PLAY_HUD_H
#define TREAD_APP_PLAY_HUD_H

#include "play/gl/font.h"
#include "play/session/session.h"

/* The page is `width` by `height` lines. */
void draw_hud(const Canvas *canvas, double width, double height, const Session *session);

#endif
