/* Levels from glTF, GLB, OBJ, FBX, STL and PLY files. In the optional library tread::level. */
#ifndef TREAD_LEVEL_H
#define TREAD_LEVEL_H

#include "names.h"
#include "text.h"
#include "walker.h"
#include "world.h"

/* One node or object of a level, with its transform applied. */
typedef struct TreadPart {
    const char *name;
    TreadRole role;
    TreadVec3 position;     /* of the node. A marker, such as `spawn`, may have no triangles */
    const float *corners;   /* nine floats a triangle, relative to the position */
    const uint32_t *colors; /* optional: 0xRRGGBB in sRGB for each triangle */
    uint32_t triangle_count;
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

TREAD_API void tread_level_destroy(TreadLevel *level);

/* The array lasts until the level changes. */
TREAD_API const TreadPart *tread_level_parts(const TreadLevel *level, size_t *count);

TREAD_API TreadBox tread_level_bounds(const TreadLevel *level);

/* One corner of a part, in the level's coordinates. Triangle n has corners 3n to 3n + 2. */
TREAD_API TreadVec3 tread_part_corner(const TreadPart *part, size_t corner);

/* Adds each solid part as a body, whose id is the part's index plus 1. The level owns the meshes,
 * so it must outlive the world. */
TREAD_API bool tread_level_populate(TreadLevel *level, TreadWorld *world, TreadError *error);

/* The level's `spawn` node, or else a clear, roomy floor. The query's scene must hold the level. */
TREAD_API bool tread_level_find_spawn(const TreadLevel *level, const TreadWalkerTuning *tuning,
                                      TreadQuery *query, TreadVec3 *feet, TreadError *error);

#endif
