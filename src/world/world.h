/* The private structure of a world. */
#ifndef TREAD_WORLD_WORLD_H
#define TREAD_WORLD_WORLD_H

#include "world/body_tree.h"
#include "world/character_grid.h"
#include "world/compound.h"

/* The tree's flag for a body that has changed since it was added. It is no TreadKind or hint. */
#define HAS_CHANGED (1U << 30U)

/* A body and its shape, in one allocation. */
typedef struct BodyRecord {
    BodyNode leaf; /* The first member, so that a pointer to a leaf is a pointer to its record. */
    /* The tight world bounds over this tick. The leaf's box is larger, by an amount that depends on
     * how the body has moved before. */
    TreadBox swept_bounds;
    TreadBody body;
    /* The shape's bounds in the body's coordinates, with the scale but without the radius. */
    TreadBox local_bounds;
    const TreadMesh *mesh; /* NULL unless the collider is one mesh. */
    Compound *compound;    /* NULL unless the collider is a compound, which the record owns. */
    /* The convex shape, whose points and faces follow this struct. A mesh uses only the scale. */
    TreadConvex convex;
    PackedFaces packed_faces;
    struct BodyRecord *next_moved;
    /* The collider is one BVH with no materials, and is only translated. */
    bool is_plain_mesh;
    bool is_in_moved_list; /* True while the record is in the world's `moved` list. */
} BodyRecord;

struct TreadWorld {
    TreadAllocator allocator;
    BodyTree tree;
    Buffer records; /* Pointers to the body records, in order of id. */
    size_t count;
    TreadBodyId next_id;
    BodyRecord *moved; /* The head of the list of bodies that have moved in this tick. */
    /* Every kind that a body here has had, so that a query for other kinds costs nothing. */
    uint32_t kinds;
    /* Counts the bodies that were added, removed or changed for the first time. */
    uint64_t edits;
    CharacterGrid characters;
};

/* Does what tread_world_set does, and gives the body's convex shape another scale and radius. It
 * allocates nothing. */
TreadStatus tr_world_resize(TreadWorld *world, const TreadBody *body, const TreadConvex *convex);

#endif
