/* The built-in collision world, which is the scene for games that have no physics engine. It holds
 * static and kinematic colliders, and simulates nothing. Queries read a world without locks, so
 * never change it while a step or a cast is running. */
#ifndef TREAD_WORLD_H
#define TREAD_WORLD_H

#include "scene.h"

/* A triangle mesh or heightmap collider. It is immutable, so bodies and worlds can share one. */
typedef struct TreadMesh TreadMesh;

/* A game's own vertex and index buffers. Give one of the two index arrays, or give neither, and
 * then every three vertices are a triangle. Triangles may be degenerate, duplicated, huge or of
 * either winding. */
typedef struct TreadTriangles {
    const void *vertices;      /* The vertices, each starting with x, y and z as floats, in m. */
    uint32_t vertex_count;     /* Number of vertices. */
    uint32_t vertex_stride;    /* Bytes from one vertex to the next, or 0 if tightly packed. */
    const uint16_t *indices16; /* Three 16-bit vertex indices for each triangle, or NULL. */
    const uint32_t *indices32; /* Three 32-bit vertex indices for each triangle, or NULL. */
    uint32_t index_count;      /* Number of indices, or 0 if there is no index array. */
} TreadTriangles;

/* Builds a triangle mesh collider, which keeps no pointer to the arrays. A bad vertex or index
 * gives TREAD_BAD_GEOMETRY, with its place in its array as the status's `item`. More than 100
 * million triangles give TREAD_LIMIT. */
TREAD_API TreadStatus tread_mesh_create(const TreadTriangles *triangles,
                                        const TreadAllocator *allocator, TreadMesh **mesh);

/* A heightmap (height field), for terrain. Sample (column, row) lies at x = column and z = row, and
 * the scale given to tread_world_add_mesh sets the cell size. Each cell is split into two triangles
 * along the diagonal from (column + 1, row) to (column, row + 1). */
typedef struct TreadHeightField {
    const float *heights;   /* Height of each sample in m, before scaling, row after row. */
    uint32_t columns, rows; /* Number of samples along X and along Z, each from 2 to 32,769. */
    const bool *holes;      /* NULL, or (columns - 1) * (rows - 1) flags: true for a cell that is a
                             * hole. */
} TreadHeightField;

/* Builds a heightmap collider, which keeps no pointer to the arrays. A height that is not finite
 * gives TREAD_BAD_GEOMETRY, with its index as the status's `item`. */
TREAD_API TreadStatus tread_mesh_create_height_field(const TreadHeightField *field,
                                                     const TreadAllocator *allocator,
                                                     TreadMesh **mesh);

/* A material for some of a mesh's triangles. On them, it replaces the body's members of the same
 * names. */
typedef struct TreadMaterial {
    uint32_t surface; /* The game's own material id. Within a body, one id is one material. */
    double grip;      /* Friction, 0 to 100, as in TreadBody. Ordinary ground has 1. */
    double drag;      /* Extra rolling drag for a car, 0 to 100, in 1/s. */
} TreadMaterial;

/* The materials of a mesh. Left zero, it gives the whole mesh its body's material. */
typedef struct TreadMaterials {
    const TreadMaterial *table; /* The materials. */
    uint32_t count;             /* Number of materials, up to 256. */
    const uint8_t *indices;     /* An index into `table` for each triangle, or for each cell of a
                                 * heightmap, row after row. */
} TreadMaterials;

/* These build a collider as the two functions above do, with a material for each triangle or cell.
 * A bad material or index gives TREAD_BAD_GEOMETRY, with its place in its array as the status's
 * `item`. */
TREAD_API TreadStatus tread_mesh_create_with_materials(const TreadTriangles *triangles,
                                                       TreadMaterials materials,
                                                       const TreadAllocator *allocator,
                                                       TreadMesh **mesh);
TREAD_API TreadStatus tread_mesh_create_height_field_with_materials(const TreadHeightField *field,
                                                                    TreadMaterials materials,
                                                                    const TreadAllocator *allocator,
                                                                    TreadMesh **mesh);

/* Frees a mesh. First remove every body that uses the mesh, or destroy those bodies' worlds. NULL
 * is ignored. */
TREAD_API void tread_mesh_destroy(TreadMesh *mesh);

/* A set of bodies and published characters. */
typedef struct TreadWorld TreadWorld;

/* Makes an empty world. */
TREAD_API TreadStatus tread_world_create(const TreadAllocator *allocator, TreadWorld **world);

/* Frees a world and its bodies, but not their meshes. Destroy the world's queries first. NULL is
 * ignored. */
TREAD_API void tread_world_destroy(TreadWorld *world);

/* Returns the world as a scene, for tread_query_create. The scene sees every later change to the
 * world. */
TREAD_API TreadScene tread_world_scene(TreadWorld *world);

/* These add a body with one collider. A convex shape is copied. A mesh is borrowed, so it must
 * outlive the body; a negative `scale` mirrors it, and it cannot be a volume (a trigger).
 *
 * Choose `body->id` yourself to have the same ids on a server and its clients. An id that is taken
 * gives TREAD_BAD_BODY_ID. With TREAD_NO_BODY the world picks an id, from 2^63 up, and never reuses
 * it. `id` receives the body's id, and may be NULL. */
TREAD_API TreadStatus tread_world_add_mesh(TreadWorld *world, const TreadBody *body,
                                           const TreadMesh *mesh, TreadVec3 scale, TreadBodyId *id);
TREAD_API TreadStatus tread_world_add_convex(TreadWorld *world, const TreadBody *body,
                                             const TreadConvex *convex, TreadBodyId *id);

/* One shape of a compound collider: a mesh, or else a convex shape. */
typedef struct TreadShape {
    TreadPose pose;        /* The shape's pose relative to its body. */
    TreadConvex convex;    /* The convex shape, which is copied. Leave it zero for a mesh. */
    const TreadMesh *mesh; /* The mesh, which is borrowed, or NULL. */
    TreadVec3 scale;       /* The mesh's scale. A convex shape has a scale of its own. */
} TreadShape;

/* Adds a body whose collider is from one to a million shapes, as tread_world_add_convex does. The
 * shapes have one id, and move as one. A volume's shapes must all be convex. For a bad shape, the
 * status's `item` is the shape's index. */
TREAD_API TreadStatus tread_world_add_compound(TreadWorld *world, const TreadBody *body,
                                               const TreadShape *shapes, uint32_t count,
                                               TreadBodyId *id);

/* Starts a tick, by marking every body as not moving. After this call, move the platforms, then
 * step every controller, and then publish the characters. If you keep to that order, neither the
 * order of the steps nor the threads that run them can change a result. */
TREAD_API TreadStatus tread_world_begin_tick(TreadWorld *world);

/* Moves a body kinematically, as a moving platform: it carries its riders, and pushes characters
 * out of its path. Call this at most once a tick for each body. An unknown id gives
 * TREAD_BAD_BODY_ID. */
TREAD_API TreadStatus tread_world_move(TreadWorld *world, TreadBodyId id, TreadPose pose);

/* Adds a character's capsule to the world, or updates the capsule that has the same id, so that
 * other characters and casts collide with it. A character with no id, or with a body's id, gives
 * TREAD_BAD_BODY_ID. */
TREAD_API TreadStatus tread_world_publish(TreadWorld *world, const TreadCharacter *character);

/* These read and replace all of a body's properties but its collider. Use them to save and restore
 * a body, to change its material, or to teleport it without carrying its riders. tread_world_set
 * finds the body by `body->id`. An unknown id gives TREAD_BAD_BODY_ID. */
TREAD_API TreadStatus tread_world_get(const TreadWorld *world, TreadBodyId id, TreadBody *body);
TREAD_API TreadStatus tread_world_set(TreadWorld *world, const TreadBody *body);

/* Removes a body or a published character. An unknown id gives TREAD_BAD_BODY_ID. */
TREAD_API TreadStatus tread_world_remove(TreadWorld *world, TreadBodyId id);

#endif
