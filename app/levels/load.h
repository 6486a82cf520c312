/* Opens the level that the settings name, whether it is a file or built in. */
#ifndef TREAD_APP_LEVELS_LOAD_H
#define TREAD_APP_LEVELS_LOAD_H

#include "levels/label.h"
#include "settings/settings.h"

bool is_park(const Settings *settings);
bool is_cargo(const Settings *settings);
bool is_circuit(const Settings *settings);
bool is_parkour(const Settings *settings);
bool is_level_file(const Settings *settings);

/* Loads a file and prints its warnings, or makes a built-in level. */
bool open_level(const Settings *settings, TreadLevel **level, TreadError *error);

/* Returns the level's labels, in a list that ends with a label whose text is NULL. */
const Label *level_labels(const Settings *settings);

#endif
