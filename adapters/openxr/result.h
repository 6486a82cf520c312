#ifndef TREAD_OPENXR_RESULT_H
#define TREAD_OPENXR_RESULT_H

#include <tread/openxr.h>

/* Returns from the calling function if `call` fails. Some successes are not XR_SUCCESS. */
#define TRY_XR(call)                                                                               \
    do {                                                                                           \
        const XrResult try_result = (call);                                                        \
        if (XR_FAILED(try_result)) {                                                               \
            return try_result;                                                                     \
        }                                                                                          \
    } while (0)

#endif
