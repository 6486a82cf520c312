#include "settings/controllers.h"

static bool is_walker_input(const TreadCue *cue) {
    return tread_cue_to_walker(cue, &(TreadWalkerCommand){0});
}

static bool is_xr_input(const TreadCue *cue) {
    return tread_cue_to_xr(cue, &(TreadXrCommand){0}, &(TreadLook){0});
}

static bool is_car_input(const TreadCue *cue) {
    return tread_cue_to_car(cue, &(TreadCarCommand){0});
}

static const ControllerInfo CONTROLLERS[CONTROLLER_COUNT] = {
    [CONTROLLER_WALKER] = {"walker", "park", offsetof(TreadTunings, walker), tread_walker_fields,
                           is_walker_input},
    [CONTROLLER_HOVER] = {"hover", "cargo", offsetof(TreadTunings, hover), tread_hover_fields,
                          is_walker_input},
    [CONTROLLER_XR] = {"xr", "park", offsetof(TreadTunings, xr), tread_xr_fields, is_xr_input},
    [CONTROLLER_CAR] = {"car", "circuit", offsetof(TreadTunings, car), tread_car_fields,
                        is_car_input},
};

const ControllerInfo *controller_info(ControllerKind controller) {
    return &CONTROLLERS[controller];
}
