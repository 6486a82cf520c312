/* Checks what release 0.2.0 added to tread/openxr.h. */
#include "types.h"

#include <tread/openxr.h>

FIELD(TreadOpenXr, hold, XrAction);
