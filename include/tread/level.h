/* Levels from glTF, GLB, OBJ, FBX, STL and PLY files. In the optional library tread::level. */
#ifndef TREAD_LEVEL_H
#define TREAD_LEVEL_H

#include "names.h"
#include "text.h"
#include "walker.h"
#include "world.h"

/* One node or object of a level, with its transform applied. */
typedef struct TreadPart {
    const char *name;        /* UTF-8 */
    TreadRole role;          /* from its name in a file; in code, yours to set */
    TreadVec3 position;      /* of the node. A marker, such as `spawn`, may have no triangles */
    const float *corners;    /* nine floats a triangle, relative to the position */
    const uint32_t *colors;  /* optional: 0xRRGGBB in sRGB for each triangle */
    uint32_t triangle_count; /* of the corners and the colours */
    double mass;             /* kg, of a loose prop; 0 if the level does not say */
    bool is_animated;        /* read only. If so, the rest is as it is at time 0 */
    bool is_stretched; /* read only: its animation also changes its scale, which is not followed */
} TreadPart;

typedef struct TreadLevel TreadLevel;

typedef struct TreadLevelOptions {
    double scale;     /* metres in one of the file's units, after any unit that the file states */
    bool z_is_up;     /* turn the file's +Z to +Y */
    bool with_colors; /* also find each triangle's colour, from its material and texture */
} TreadLevelOptions;

/* `options` may be NULL, for a scale of 1 and +Y up. A file that cannot be read right is refused.
 */
TREAD_API bool tread_level_load(const char *path, const TreadLevelOptions *options,
                                TreadLevel **level, TreadError *error);

/* For a level made in code: start with an empty one, and add parts, which are copied. */
TREAD_API bool tread_level_create(TreadLevel **level, TreadError *error);
TREAD_API bool tread_level_add(TreadLevel *level, const TreadPart *part, TreadError *error);

/* Where a part is at a time, turned about its position and then shifted from there. */
typedef struct TreadKey {
    double time;    /* s; it rises from key to key */
    TreadPose pose; /* the shift, in m, and the turn */
} TreadKey;

/* Makes the part last added go evenly from key to key, and loop at the last. The first key must
 * leave it where it is. */
TREAD_API bool tread_level_add_keys(TreadLevel *level, const TreadKey *keys, size_t count,
                                    TreadError *error);

/* First destroy the worlds that it populated. NULL is ignored. */
TREAD_API void tread_level_destroy(TreadLevel *level);

/* The array lasts until the level changes. */
TREAD_API const TreadPart *tread_level_parts(const TreadLevel *level, size_t *count);

/* Of all its triangles, as they are at time 0. */
TREAD_API TreadBox tread_level_bounds(const TreadLevel *level);

/* One corner of a part, in the level's coordinates. Triangle n has corners 3n to 3n + 2. */
TREAD_API TreadVec3 tread_part_corner(const TreadPart *part, size_t corner);

/* Adds each solid part and each volume as a body, whose id is the part's index plus 1. A volume or
 * a one-way part in several pieces is several bodies, whose ids differ only above the low 32 bits.
 * The level owns the meshes, so it must outlive the world. */
TREAD_API bool tread_level_populate(TreadLevel *level, TreadWorld *world, TreadError *error);

/* The same for only some TreadKind bits, as when a physics engine has the solids. */
TREAD_API bool tread_level_populate_kinds(TreadLevel *level, TreadWorld *world, uint32_t kinds,
                                          TreadError *error);

/* The id of the first part with just this name, or TREAD_NO_BODY. Its body's origin is its node's,
 * so a door turns about its hinge, unless that is over 256 m from its triangles. Of a part in
 * several pieces, this is the first. */
TREAD_API TreadBodyId tread_level_find(const TreadLevel *level, const char *name);

/* The part that a body was made from, or NULL. */
TREAD_API const TreadPart *tread_level_part_of(const TreadLevel *level, TreadBodyId id);

/* What takes a part's corners to the level's coordinates at a time, in seconds. The part must be
 * the level's own, and not a copy. */
TREAD_API TreadPose tread_level_pose(const TreadLevel *level, const TreadPart *part, double time);

/* Moves the animated bodies through the tick between two times. It keeps no state, so it rolls
 * back. A part whose animation jumps is put in its new place, and carries nothing there. */
TREAD_API bool tread_level_animate(const TreadLevel *level, TreadWorld *world, double from,
                                   double to, TreadError *error);

/* The level's `spawn` node, or else a clear, roomy floor. The query's scene must hold the level. */
TREAD_API bool tread_level_find_spawn(const TreadLevel *level, const TreadWalkerTuning *tuning,
                                      TreadQuery *query, TreadVec3 *feet, TreadError *error);

#endif
