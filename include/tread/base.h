/* Values that every part of Tread shares. Units are metres, seconds and radians. These rules hold
 * in every header, unless it says otherwise.
 *
 * - Ownership. What a `create`, a `load` or a `wrap` makes is yours to free, and every other struct
 * is plain data. No call keeps a pointer that it was given. Strings that it returns are constant.
 * - Threads. There is no global state. A call may run beside any other, if neither changes what the
 *   other uses. A query is changed by every call that takes it, and its scene is only read.
 * - Errors. A call checks its input in every build, and one that fails changes nothing. */
#ifndef TREAD_BASE_H
#define TREAD_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TREAD_VERSION "0.1.0"

/* TREAD_EXPORTING is defined only while Tread's own libraries are compiled. */
#if defined(TREAD_EXPORTING) && defined(_WIN32)
#define TREAD_EXPORT __declspec(dllexport)
#elif defined(TREAD_EXPORTING) && defined(__GNUC__)
#define TREAD_EXPORT __attribute__((visibility("default")))
#else
#define TREAD_EXPORT
#endif

#ifdef __cplusplus
#define TREAD_API extern "C" TREAD_EXPORT
#else
#define TREAD_API extern TREAD_EXPORT
#endif

/* Returns the version of the library that is linked, such as "0.1.0". It differs from TREAD_VERSION
 * if the program was compiled with the headers of another release. */
TREAD_API const char *tread_version(void);

/* No coordinate may be larger than this, in metres. A double still resolves 0.1 µm there. */
#define TREAD_MAX_COORDINATE 1e9

/* A position, direction or velocity. Axes are right-handed. */
typedef struct TreadVec3 {
    double x, y, z; /* m for a position, and m/s for a velocity */
} TreadVec3;

/* A rotation, as a quaternion of length 1. {0, 0, 0, 1} is no rotation. */
typedef struct TreadQuat {
    double x, y, z, w; /* the axis times the sine of half the angle; w is its cosine */
} TreadQuat;

typedef struct TreadPose {
    TreadVec3 position; /* m */
    TreadQuat rotation; /* from its own axes to its parent's */
} TreadPose;

/* An axis-aligned box. */
typedef struct TreadBox {
    TreadVec3 min, max; /* m: its least and its greatest corner */
} TreadBox;

typedef enum TreadCode {
    TREAD_OK = 0,
    TREAD_NULL_ARGUMENT, /* a pointer that is needed was NULL */
    TREAD_BAD_VALUE,     /* a number is not finite, or is out of its range */
    TREAD_BAD_GEOMETRY,  /* a vertex or an index cannot be used */
    TREAD_BAD_BODY_ID,   /* no body has this id, or one has it already */
    TREAD_NO_ROOM,       /* the body does not fit there */
    TREAD_NO_MEMORY,     /* the allocator refused */
    TREAD_LIMIT,         /* the input is larger than Tread supports */
    TREAD_BAD_ENCODING   /* the bytes are not a state or command of this type */
} TreadCode;

/* How a call went. */
typedef struct TreadStatus {
    TreadCode code;      /* TREAD_OK, or the kind of failure */
    uint32_t item;       /* with TREAD_BAD_GEOMETRY, and from a batch: which element is at fault */
    const char *message; /* which value was wrong, and why; a constant string, never NULL */
} TreadStatus;

/* Where memory comes from. Wherever one is asked for, NULL stands for malloc and free. It is
 * copied, and its context must outlive what it made. A query's is called by the thread that steps.
 */
typedef struct TreadAllocator {
    void *(*allocate)(void *context, size_t size); /* aligned as by malloc; NULL if it cannot */
    void (*release)(void *context, void *memory, size_t size); /* `size` is what was asked for */
    void *context;                                             /* passed to both */
} TreadAllocator;

#endif
