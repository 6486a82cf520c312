/* The settings of a run. They come from a script, and the command line overrides them. */
#ifndef TREAD_APP_SETTINGS_SETTINGS_H
#define TREAD_APP_SETTINGS_SETTINGS_H

#include "cli/options.h"
#include "settings/controllers.h"

#include <tread/level.h>
#include <tread/script.h>
#include <tread/tunings.h>

#define MAX_OPPONENTS 15

/* The built-in level whose tuning starts from the preset `action`. */
#define PARKOUR_LEVEL "parkour"

typedef struct Settings {
    ControllerKind controller;
    const char *physics; /* "builtin" or an engine's name. NULL means that the level decides. */
    const char *level;   /* A file's path, or the name of a built-in level. */
    TreadLevelOptions level_options;
    bool has_scale, has_up; /* Whether the user gave the scale, and the up axis. */
    double hz;
    bool has_spawn, has_yaw; /* Whether the user gave these. If not, the level decides. */
    TreadVec3 spawn;
    double yaw_degrees;
    int opponents; /* The number of AI cars or chasers. A negative value means that the level
                      decides. */
    TreadTunings tunings;
} Settings;

/* Fills in the settings, and checks the script's inputs and timed tuning changes. `script` may be
 * NULL. A failure is printed. */
bool settings_resolve(Settings *settings, const Options *options, const TreadScript *script,
                      const char *script_path);

#endif
