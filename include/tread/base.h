/* The types that every part of Tread shares. Units are metres, seconds, kilograms and radians. A
 * tick is one fixed timestep of the simulation, and a frame is one rendered picture. These rules
 * hold in every header, unless the header says otherwise.
 *
 * - Ownership. You must free whatever a `create`, `load` or `wrap` function makes. Every other
 *   struct is plain data. No call keeps a pointer that it was given, and returned strings are
 *   constant.
 * - Private members. A member named `memory`, and all of tread/private/, is no part of the API.
 * - Threads. There is no global state. Two calls may run at once if neither changes what the other
 *   uses. Every call that takes a TreadQuery changes that query, and only reads its scene.
 * - Errors. Calls check their input in every build, and a call that fails changes nothing. Any call
 *   that returns a TreadStatus can give TREAD_NULL_ARGUMENT or TREAD_BAD_VALUE, and one that
 *   allocates can give TREAD_NO_MEMORY. A call that takes a TreadQuery may allocate, and also fails
 *   if the scene gives it bad geometry. */
#ifndef TREAD_BASE_H
#define TREAD_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of these headers. */
#define TREAD_VERSION "0.2.0"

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

/* Returns the version of the library that is linked, such as "0.2.0". It differs from TREAD_VERSION
 * if the program was compiled with the headers of another release. */
TREAD_API const char *tread_version(void);

/* The largest coordinate that Tread accepts, in m. A double still resolves 0.1 µm there. */
#define TREAD_MAX_COORDINATE 1e9

/* A position, direction or velocity. Axes are right-handed. */
typedef struct TreadVec3 {
    double x, y, z; /* The components, in m for a position and in m/s for a velocity. */
} TreadVec3;

/* A rotation, as a unit quaternion. The identity is {0, 0, 0, 1}. */
typedef struct TreadQuat {
    double x, y, z, w; /* The axis times sin(angle / 2), and then cos(angle / 2). */
} TreadQuat;

/* A rigid transform from an object's local space to its parent's, which is usually world space. */
typedef struct TreadPose {
    TreadVec3 position; /* Position of the local origin, in m. */
    TreadQuat rotation; /* Rotation from the local axes to the parent's axes. */
} TreadPose;

/* An axis-aligned bounding box (AABB). */
typedef struct TreadBox {
    TreadVec3 min, max; /* The minimum and maximum corners, in m. */
} TreadBox;

/* The error codes. */
typedef enum TreadCode {
    TREAD_OK = 0,        /* The call succeeded. */
    TREAD_NULL_ARGUMENT, /* A required pointer was NULL. */
    TREAD_BAD_VALUE,     /* A number is not finite, or is out of its range. */
    TREAD_BAD_GEOMETRY,  /* A vertex, an index or a shape cannot be used. */
    TREAD_BAD_BODY_ID,   /* No body has the id, or a new body's id is already taken. */
    TREAD_NO_ROOM,       /* The capsule or the car does not fit at the given position. */
    TREAD_NO_MEMORY,     /* An allocation failed. */
    TREAD_LIMIT,         /* The input is larger than Tread supports, or a buffer is too small. */
    TREAD_BAD_ENCODING   /* The bytes are not an encoded state or command of the expected type. */
} TreadCode;

/* The result of a call that can fail. */
typedef struct TreadStatus {
    TreadCode code;      /* TREAD_OK, or the kind of failure. */
    uint32_t item;       /* Index of the bad element, for TREAD_BAD_GEOMETRY or a failed batch. */
    const char *message; /* A constant string, never NULL, that says what was wrong and why. */
} TreadStatus;

/* A custom allocator. Pass NULL in its place to use malloc and free. Tread copies the struct, and
 * `context` must outlive every object made with it. A query's allocator is called on whichever
 * thread is using the query. */
typedef struct TreadAllocator {
    /* Returns `size` bytes, aligned as by malloc, or NULL on failure. */
    void *(*allocate)(void *context, size_t size);
    /* Frees a block. `size` is the size with which the block was allocated. */
    void (*release)(void *context, void *memory, size_t size);
    void *context; /* User data, passed to both functions. */
} TreadAllocator;

#endif
