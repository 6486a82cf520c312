/* A compound collider: several shapes that are one body, with a BVH of their bounds. */
#ifndef TREAD_WORLD_COMPOUND_H
#define TREAD_WORLD_COMPOUND_H

#include "world/mesh.h"

typedef struct CompoundChild {
    TreadShape shape;
    TreadBox bounds; /* In the body's coordinates. */
    PackedFaces packed_faces;
    void *convex_memory; /* The points and faces of a convex shape, or NULL. */
} CompoundChild;

typedef struct Compound {
    CompoundChild *children;
    BvhItem *items; /* The children's indices, in the order of the BVH's leaves. */
    uint32_t count;
    Bvh bvh;         /* Only its nodes are used. */
    TreadBox bounds; /* In the body's coordinates. */
    bool has_mesh;
} Compound;

/* Validates and copies a caller's shapes. */
TreadStatus tr_compound_create(const TreadShape *shapes, uint32_t count,
                               const TreadAllocator *allocator, Compound **compound);

/* `compound` may be NULL. */
void tr_compound_destroy(Compound *compound, const TreadAllocator *allocator);

/* Gives the sink the shapes that may touch a world box during this tick, and returns whether the
 * sink wants more. */
bool tr_compound_give(const Compound *compound, const TreadBody *body, const TreadBox *box,
                      TreadSink *sink);

#endif
