/* What a run is set up with: a script's settings, overruled by the command line. */
#ifndef TREAD_APP_SETTINGS_SETTINGS_H
#define TREAD_APP_SETTINGS_SETTINGS_H

#include "cli/options.h"
#include "settings/controllers.h"

#include <tread/level.h>
#include <tread/script.h>
#include <tread/tunings.h>

#define MAX_OPPONENTS 15

typedef struct Settings {
    ControllerKind controller;
    const char *physics; /* "builtin" or an engine; NULL until the level decides */
    const char *level;   /* a path, or the name of a built-in level */
    TreadLevelOptions level_options;
    bool has_scale, has_up; /* they were given */
    double hz;
    bool has_spawn;
    TreadVec3 spawn;
    double yaw_degrees;
    int opponents; /* negative until the level decides */
    TreadTunings tunings;
} Settings;

/* `script` may be NULL. Its timed changes to the tuning are checked too. */
bool settings_resolve(Settings *settings, const Options *options, const TreadScript *script,
                      const char *script_path);

#endif
