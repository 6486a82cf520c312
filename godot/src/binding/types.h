/* Godot's value types, laid out as in a build of Godot with single precision. */
#ifndef TREAD_GODOT_TYPES_H
#define TREAD_GODOT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Object Object;

/* An id outlives its object, so keep the id of any object that a game may free. 0 is no object. */
typedef uint64_t ObjectId;

/* The id of a resource in one of Godot's servers. */
typedef uint64_t Rid;

typedef struct Vector2 {
    float x, y;
} Vector2;

typedef struct Vector3 {
    float x, y, z;
} Vector3;

typedef struct Quaternion {
    float x, y, z, w;
} Quaternion;

typedef struct Plane {
    Vector3 normal;
    float d;
} Plane;

typedef struct AABB {
    Vector3 position, size;
} AABB;

typedef struct Basis {
    Vector3 rows[3];
} Basis;

typedef struct Transform3D {
    Basis basis;
    Vector3 origin;
} Transform3D;

/* Only Godot knows what these types hold. All zero is a valid empty value of each, except Array and
 * Dictionary. */
#define OPAQUE_TYPE(Name, words)                                                                   \
    typedef struct Name {                                                                          \
        uint64_t opaque[words];                                                                    \
    } Name /* NOLINT(bugprone-macro-parentheses) */

OPAQUE_TYPE(String, 1);
OPAQUE_TYPE(StringName, 1);
OPAQUE_TYPE(NodePath, 1);
OPAQUE_TYPE(Array, 1);
OPAQUE_TYPE(Dictionary, 1);
OPAQUE_TYPE(Callable, 2);
OPAQUE_TYPE(PackedByteArray, 2);
OPAQUE_TYPE(PackedInt32Array, 2);
OPAQUE_TYPE(PackedFloat32Array, 2);
OPAQUE_TYPE(PackedStringArray, 2);
OPAQUE_TYPE(PackedVector3Array, 2);
OPAQUE_TYPE(Variant, 3);

/* Room for a value of any type. */
OPAQUE_TYPE(AnyValue, 8);

#endif
