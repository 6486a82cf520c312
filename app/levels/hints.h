/* Guesses whether a level has another unit or another up axis than the settings say. */
#ifndef TREAD_APP_LEVELS_HINTS_H
#define TREAD_APP_LEVELS_HINTS_H

#include "settings/settings.h"

/* Prints a message for each mistake that seems likely. */
void print_level_hints(const Settings *settings, const TreadLevel *level);

#endif
