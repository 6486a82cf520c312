#include "tunings/kinds.h"
#include "binding/containers.h"

#include <preset_names.h>
#include <string.h>

#define INFO(Name, node, member)                                                                   \
    {                                                                                              \
        "Tread" #Name "Tuning", node, tread_##member##_fields, offsetof(TreadTunings, member),     \
            sizeof(((TreadTunings *)NULL)->member)                                                 \
    }

static const TuningInfo INFOS[] = {[WALKER_TUNING] = INFO(Walker, "TreadWalker3D", walker),
                                   [HOVER_TUNING] = INFO(Hover, "TreadHover3D", hover),
                                   [CAR_TUNING] = INFO(Car, "TreadCar3D", car),
                                   [XR_TUNING] = INFO(XR, "TreadXRBody3D", xr),
                                   [CAMERA_TUNING] = INFO(Camera, "TreadCamera3D", camera)};

const TuningInfo *tuning_info(TuningKind kind) { return &INFOS[kind]; }

/* The first call comes while the classes are registered, before any other thread can call it. */
const TreadTunings *default_tunings(void) {
    static TreadTunings defaults;
    if (defaults.walker.radius == 0) {
        tread_tunings_preset(&defaults, "default", NULL);
    }
    return &defaults;
}

const char *preset_name(TuningKind kind, size_t n) {
    static const char *const NAMES[] = {PRESET_NAMES};
    const TuningInfo *info = tuning_info(kind);
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        TreadTunings preset;
        tread_tunings_preset(&preset, NAMES[i], NULL);
        const bool is_different =
            memcmp((const char *)&preset + info->offset,
                   (const char *)default_tunings() + info->offset, info->size) != 0;
        if ((i == 0 || is_different) && n-- == 0) {
            return NAMES[i];
        }
    }
    return NULL;
}

double field_value(const TreadTunings *tunings, TuningKind kind, const TreadField *field) {
    double value;
    memcpy(&value, (const char *)tunings + tuning_info(kind)->offset + field->offset, sizeof value);
    return value;
}
