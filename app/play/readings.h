/* The rows of the HUD's panel: what the player is doing, and what is round it. */
#ifndef TREAD_APP_PLAY_READINGS_H
#define TREAD_APP_PLAY_READINGS_H

#include "play/modes/hud_table.h"
#include "play/session/session.h"

void list_all_readings(HudTable *table, const Session *session);

#endif
