/* The private structure of a mesh, which is either a BVH of triangles or a height field. */
#ifndef TREAD_WORLD_MESH_H
#define TREAD_WORLD_MESH_H

#include "world/bvh.h"
#include "world/height_field.h"

/* The triangles that have one material. */
typedef struct MeshSection {
    TreadMaterial material;
    TreadBox bounds; /* A height field uses neither the bounds nor the BVH. */
    Bvh bvh;
} MeshSection;

struct TreadMesh {
    TreadAllocator allocator;
    TreadBox bounds;
    Bvh bvh;                  /* In use if there are no sections. */
    HeightField height_field; /* In use if its heights are not NULL. */
    MeshSection *sections;    /* A section for each material, or NULL if the body's applies. */
    uint32_t section_count;
};

static inline TreadBox scaled_mesh_bounds(const TreadMesh *mesh, Vec3 scale) {
    return box_between(vec_mul(mesh->bounds.min, scale), vec_mul(mesh->bounds.max, scale));
}

/* Gives the sink a body's mesh, and returns whether the sink wants more. `place` is the mesh's pose
 * within the body, or NULL. */
bool tr_mesh_give(const TreadMesh *mesh, const TreadBody *body, Vec3 scale, const TreadPose *place,
                  TreadSink *sink);

#endif
