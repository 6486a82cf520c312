/* Exports each tuning's defaults. */
#include "glue.h"

#define TUNING(name, Tuning)                                                                       \
    EXPORT(void, name##_defaults, (void *tuning)) {                                                \
        *(Tuning *)tuning = tread_##name##_default_tuning();                                       \
    }

TUNING(walker, TreadWalkerTuning)
TUNING(hover, TreadHoverTuning)
TUNING(car, TreadCarTuning)
TUNING(xr, TreadXrTuning)
TUNING(camera, TreadCameraTuning)
