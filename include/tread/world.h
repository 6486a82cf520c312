/* The built-in scene, for games that have no physics engine. Change a world between ticks only:
 * queries read it without locks. */
#ifndef TREAD_WORLD_H
#define TREAD_WORLD_H

#include "scene.h"

/* Triangles, prepared for fast searching. It never changes, so bodies and worlds can share one. */
typedef struct TreadMesh TreadMesh;

/* A game's vertex and index arrays, as they are. They are not needed once the mesh is made.
 * Triangles may be degenerate, duplicated, huge or wound either way. */
typedef struct TreadTriangles {
    const void *vertices;      /* each starts with three floats */
    uint32_t vertex_count;     /* of those */
    uint32_t vertex_stride;    /* bytes from one vertex to the next; 0 if tightly packed */
    const uint16_t *indices16; /* three a triangle. Give one of these two, or neither... */
    const uint32_t *indices32; /* ...in which case every three vertices are a triangle */
    uint32_t index_count;      /* three times the triangles; 0 without indices */
} TreadTriangles;

/* The mesh is yours to destroy. A bad vertex or index is named by the status's `item`. */
TREAD_API TreadStatus tread_mesh_create(const TreadTriangles *triangles,
                                        const TreadAllocator *allocator, TreadMesh **mesh);

/* A grid of heights. Sample (column, row) lies at x = column, z = row; the scale given to
 * tread_world_add_mesh sets the cell size. Each cell is cut from (column + 1, row) to
 * (column, row + 1). The arrays are not needed once the mesh is made. */
typedef struct TreadHeightField {
    const float *heights;   /* row after row */
    uint32_t columns, rows; /* of samples, each from 2 to 32,769 */
    const bool *holes; /* optional: (columns - 1) * (rows - 1) flags, true where a cell is open */
} TreadHeightField;

/* The same, for a grid. */
TREAD_API TreadStatus tread_mesh_create_height_field(const TreadHeightField *field,
                                                     const TreadAllocator *allocator,
                                                     TreadMesh **mesh);

/* First remove every body that uses the mesh, or destroy their worlds. */
TREAD_API void tread_mesh_destroy(TreadMesh *mesh);

typedef struct TreadWorld TreadWorld;

/* The world is yours to destroy, after its queries. Destroying NULL does nothing. */
TREAD_API TreadStatus tread_world_create(const TreadAllocator *allocator, TreadWorld **world);
TREAD_API void tread_world_destroy(TreadWorld *world);

/* For tread_query_create. It follows every later change to the world. */
TREAD_API TreadScene tread_world_scene(TreadWorld *world);

/* These add a body. Choose `body->id` yourself to have the same ids on a server and its clients.
 * With TREAD_NO_BODY the world picks one, from 2^63 up, and never picks it again. `id` receives it,
 * and may be NULL. A convex shape is copied; a mesh is borrowed. A negative scale mirrors. */
TREAD_API TreadStatus tread_world_add_mesh(TreadWorld *world, const TreadBody *body,
                                           const TreadMesh *mesh, TreadVec3 scale, TreadBodyId *id);
TREAD_API TreadStatus tread_world_add_convex(TreadWorld *world, const TreadBody *body,
                                             const TreadConvex *convex, TreadBodyId *id);

/* A tick goes: begin it, move the platforms, step every controller, publish the characters. Neither
 * the order of the steps nor the threads that run them can then change a result. */

/* Puts every body to rest, until it is moved again. */
TREAD_API TreadStatus tread_world_begin_tick(TreadWorld *world);

/* At most once a tick for each body. It carries its riders, and pushes what is in its way. */
TREAD_API TreadStatus tread_world_move(TreadWorld *world, TreadBodyId id, TreadPose pose);

/* Adds a character, or updates the one that has its id. */
TREAD_API TreadStatus tread_world_publish(TreadWorld *world, const TreadCharacter *character);

/* Read a body, and replace all that was read: to save and restore it, to change its surface, or to
 * put it somewhere else without carrying anything along. `body->id` says which. */
TREAD_API TreadStatus tread_world_get(const TreadWorld *world, TreadBodyId id, TreadBody *body);
TREAD_API TreadStatus tread_world_set(TreadWorld *world, const TreadBody *body);

/* A body or a character. */
TREAD_API TreadStatus tread_world_remove(TreadWorld *world, TreadBodyId id);

#endif
