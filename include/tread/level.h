/* Importing levels from glTF, GLB, OBJ, FBX, STL and PLY files. This header belongs to the optional
 * library tread::level. A function that takes a TreadError returns false if it fails. */
#ifndef TREAD_LEVEL_H
#define TREAD_LEVEL_H

#include "names.h"
#include "text.h"
#include "walker.h"
#include "world.h"

/* A part is one node or object of a level, with its transform baked in. An animated part is as it
 * is at time 0. A marker, such as `spawn`, may have no triangles. */
typedef struct TreadPart {
    const char *name;   /* The node's name, in UTF-8. */
    TreadRole role;     /* What the part is for. In a file the name decides; in code you set it. */
    TreadVec3 position; /* The node's origin in the level, in m. */
    const float *corners;    /* Nine floats for each triangle, in m relative to `position`. */
    const uint32_t *colors;  /* Each triangle's sRGB colour as 0xRRGGBB, or NULL. */
    uint32_t triangle_count; /* Number of triangles. */
    double mass;             /* Mass of a `-rigid` prop, in kg, or 0 if the level gives none. */
    bool is_animated;        /* Whether the part has an animation. It is read only. */
    bool is_stretched; /* Whether the animation also changes the part's scale, which Tread ignores.
                        * It is read only. */
    TreadRole surface; /* The role to give tread_role_surface: ice, rough or TREAD_ROLE_SOLID. */
    bool is_hidden;    /* Whether the part is not drawn. */
    bool is_convex;    /* Whether a solid part collides as the convex hull of its triangles. */
    double yaw;        /* Direction in which the node faces, in rad, as in TreadSpawn. */
    bool is_climbable; /* Whether an XR rig's hands can hold the part. */
    const uint8_t *triangle_surfaces; /* NULL, or a TreadRole for each triangle: ice, rough, or
                                       * TREAD_ROLE_SOLID for the part's own `surface`. In a file,
                                       * material names decide. A convex hull does not use it. */
} TreadPart;

/* A level's parts, with their animations and their colliders. */
typedef struct TreadLevel TreadLevel;

/* The import options for a level file. */
typedef struct TreadLevelOptions {
    double scale;     /* Metres in one unit of the file, on top of any unit that the file states. */
    bool z_is_up;     /* Whether to rotate the level so that the file's +Z becomes +Y. */
    bool with_colors; /* Whether to find each triangle's colour, from its material and texture. */
} TreadLevelOptions;

/* Loads a level file. `options` may be NULL, for a scale of 1 and +Y up. Fails if the file is
 * missing, damaged or over a limit, or needs a feature that is not supported. Several threads may
 * load levels at once. */
TREAD_API bool tread_level_load(const char *path, const TreadLevelOptions *options,
                                TreadLevel **level, TreadError *error);

/* Returns one of the warnings from loading a level, or NULL once `index` is past the last. Each is
 * a sentence that names a node which may not act as its maker meant. The level owns the text. */
TREAD_API const char *tread_level_warning(const TreadLevel *level, size_t index);

/* Makes an empty level, to build in code with tread_level_add. */
TREAD_API bool tread_level_create(TreadLevel **level, TreadError *error);

/* Adds a copy of a part to a level, with copies of its name and its arrays. A role that implies a
 * `surface` or `is_hidden` sets that field in the copy. */
TREAD_API bool tread_level_add(TreadLevel *level, const TreadPart *part, TreadError *error);

/* A keyframe of a part's animation. */
typedef struct TreadKey {
    double time;    /* Time of the keyframe, in s. It must increase from key to key. */
    TreadPose pose; /* A rotation about the part's `position`, and then a displacement, in m. */
} TreadKey;

/* Animates the part that was added last. The part moves linearly from key to key, and loops at the
 * last key. Fails if the first key's pose is not the identity, or if the part has keys already. */
TREAD_API bool tread_level_add_keys(TreadLevel *level, const TreadKey *keys, size_t count,
                                    TreadError *error);

/* Frees a level. First destroy every world that the level populated. NULL is ignored. */
TREAD_API void tread_level_destroy(TreadLevel *level);

/* Returns a level's parts, and sets `count` to their number. The array is valid until the level
 * changes. */
TREAD_API const TreadPart *tread_level_parts(const TreadLevel *level, size_t *count);

/* Returns the bounding box of all of a level's triangles, as they are at time 0. */
TREAD_API TreadBox tread_level_bounds(const TreadLevel *level);

/* Returns one vertex of a part, in the level's coordinates, or zero if `corner` is out of range.
 * Triangle n has corners 3n to 3n + 2. */
TREAD_API TreadVec3 tread_part_corner(const TreadPart *part, size_t corner);

/* Returns the bounding box of a part's triangles at time 0, in the level's coordinates. A part with
 * no triangles is a point at its position. */
TREAD_API TreadBox tread_part_bounds(const TreadPart *part);

/* Adds each solid part and each volume (trigger) of a level to a world, as a body whose id is the
 * part's index plus 1. A volume or a one-way platform in several pieces becomes several bodies,
 * whose ids differ only above the low 32 bits. The level owns the meshes, so it must outlive the
 * world. Fails if one of the ids is taken. */
TREAD_API bool tread_level_populate(TreadLevel *level, TreadWorld *world, TreadError *error);

/* Populates a world as tread_level_populate does, but only with bodies whose TreadKind is in
 * `kinds`. Use it when a physics engine already has the solid parts. */
TREAD_API bool tread_level_populate_kinds(TreadLevel *level, TreadWorld *world, uint32_t kinds,
                                          TreadError *error);

/* Returns the body id of the first part with exactly this name, or TREAD_NO_BODY. For a part in
 * several pieces, it is the first piece's id. The body's origin is the node's origin, so a door
 * turns about its hinge, unless that origin is over 256 m from the part's triangles. */
TREAD_API TreadBodyId tread_level_find(const TreadLevel *level, const char *name);

/* Returns the part that a body was made from, or NULL if the id is not one of the level's. */
TREAD_API const TreadPart *tread_level_part_of(const TreadLevel *level, TreadBodyId id);

/* Returns the transform from a part's `corners` to the level's coordinates at a time, in s, for
 * drawing. `part` must point into the array from tread_level_parts: a copy is not animated. */
TREAD_API TreadPose tread_level_pose(const TreadLevel *level, const TreadPart *part, double time);

/* Moves a level's animated bodies, as moving platforms, through the tick between two times, in s.
 * It keeps no state, so a rollback can call it with earlier times. A part whose animation jumps is
 * teleported, and does not carry its riders. */
TREAD_API bool tread_level_animate(const TreadLevel *level, TreadWorld *world, double from,
                                   double to, TreadError *error);

/* Returns the level's first `spawn` node, whose `position` and `yaw` say how the player starts.
 * Returns NULL if there is none, in which case tread_level_find_spawn guesses. */
TREAD_API const TreadPart *tread_level_spawn(const TreadLevel *level);

/* Finds a starting point: the level's `spawn` node, or else a clear, roomy floor for a walker with
 * this tuning. The query's scene must hold the level. Fails if the level has neither. */
TREAD_API bool tread_level_find_spawn(const TreadLevel *level, const TreadWalkerTuning *tuning,
                                      TreadQuery *query, TreadVec3 *feet, TreadError *error);

/* Returns the solid part that reaches deepest into a walker's capsule at time 0, or NULL if none
 * does. Use it to name the object that made a spawn fail. */
TREAD_API const TreadPart *tread_level_obstacle(TreadLevel *level, const TreadWalkerTuning *tuning,
                                                TreadVec3 feet);

#endif
