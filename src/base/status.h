/* Making statuses, and returning early with them. */
#ifndef TREAD_BASE_STATUS_H
#define TREAD_BASE_STATUS_H

#include <tread/base.h>

static inline TreadStatus success(void) { return (TreadStatus){TREAD_OK, 0, "no error"}; }
static inline TreadStatus failure(TreadCode code, const char *message) {
    return (TreadStatus){code, 0, message};
}
static inline TreadStatus bad_value(const char *message) {
    return failure(TREAD_BAD_VALUE, message);
}
static inline TreadStatus no_memory(void) { return failure(TREAD_NO_MEMORY, "out of memory"); }

static inline TreadStatus bad_geometry(size_t item, const char *message) {
    return (TreadStatus){TREAD_BAD_GEOMETRY, (uint32_t)item, message};
}

/* Returns from the calling function if `call` fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const TreadStatus try_status = (call);                                                     \
        if (try_status.code != TREAD_OK) {                                                         \
            return try_status;                                                                     \
        }                                                                                          \
    } while (0)

/* Returns from the calling function, naming the argument, if it is NULL. */
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if ((pointer) == NULL) {                                                                   \
            return failure(TREAD_NULL_ARGUMENT, #pointer " is NULL");                              \
        }                                                                                          \
    } while (0)

/* The ends of messages about values that fail vec_is_valid and pose_is_valid. */
#define MUST_BE_FINITE " must be finite and within the limit of 1e9"
#define MUST_BE_A_POSE                                                                             \
    " needs a finite position within the limit of 1e9, and a rotation of length 1"

#endif
