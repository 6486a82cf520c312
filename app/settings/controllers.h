/* The controllers that --body chooses between, as far as they matter before a game is opened. */
#ifndef TREAD_APP_SETTINGS_CONTROLLERS_H
#define TREAD_APP_SETTINGS_CONTROLLERS_H

#include <tread/script.h>
#include <tread/tunings.h>

typedef enum ControllerKind {
    CONTROLLER_WALKER,
    CONTROLLER_HOVER,
    CONTROLLER_XR,
    CONTROLLER_CAR,
    CONTROLLER_COUNT
} ControllerKind;

typedef struct ControllerInfo {
    const char *name;          /* The value of --body, and the name of the tuning's section. */
    const char *default_level; /* The built-in level to use when no level is given. */
    size_t tuning_offset; /* Bytes from the start of TreadTunings to the controller's tuning. */
    const TreadField *(*fields)(size_t *count);

    /* Returns whether a cue is one of the controller's inputs. */
    bool (*has_input)(const TreadCue *cue);
} ControllerInfo;

const ControllerInfo *controller_info(ControllerKind controller);

#endif
