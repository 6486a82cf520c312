/* Each tuning's defaults, and its table of fields, whose length goes to `io.size`. */
#include "glue.h"

#define TUNING(name, Tuning)                                                                       \
    EXPORT(void, name##_defaults, (void *tuning)) {                                                \
        *(Tuning *)tuning = tread_##name##_default_tuning();                                       \
    }                                                                                              \
    EXPORT(const TreadField *, name##_fields, (void)) { return tread_##name##_fields(&io.size); }

TUNING(walker, TreadWalkerTuning)
TUNING(hover, TreadHoverTuning)
TUNING(car, TreadCarTuning)
TUNING(xr, TreadXrTuning)
TUNING(camera, TreadCameraTuning)
