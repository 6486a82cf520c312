/* The kinds of tuning, each of which is a resource class, and their presets. */
#ifndef TREAD_GODOT_KINDS_H
#define TREAD_GODOT_KINDS_H

#include <tread/tunings.h>

typedef enum TuningKind {
    NO_TUNING,
    WALKER_TUNING,
    HOVER_TUNING,
    CAR_TUNING,
    XR_TUNING,
    CAMERA_TUNING,
    TUNING_KIND_END
} TuningKind;

typedef struct TuningInfo {
    const char *class_name, *node_name;
    const TreadField *(*fields)(size_t *count);
    size_t offset, size; /* The tuning's place in TreadTunings. */
} TuningInfo;

const TuningInfo *tuning_info(TuningKind kind);

/* Returns the default of every tuning. */
const TreadTunings *default_tunings(void);

/* Returns the name of a kind's nth preset, or NULL past the last. The first is "default", and the
 * others are those that change this kind of tuning. */
const char *preset_name(TuningKind kind, size_t n);

double field_value(const TreadTunings *tunings, TuningKind kind, const TreadField *field);

#endif
