/* Moves a mesh's vertices to where a viewer draws them at time 0: by its morph targets, and then by
 * its skin. */
#ifndef TREAD_FORMATS_LEVEL_FBX_DEFORM_H
#define TREAD_FORMATS_LEVEL_FBX_DEFORM_H

#include "level/fbx/fbx.h"

typedef struct PosedMesh {
    List points;         /* A TreadVec3 for each vertex. Free it when done. */
    Transform transform; /* The transform from `points` to the level's coordinates. */
} PosedMesh;

bool tr_fbx_pose_mesh(const Fbx *fbx, const Model *model, const struct aiMesh *mesh,
                      PosedMesh *posed);

/* Finds the animated node that carries a model's meshes, and warns of any deformation that a rigid
 * body cannot follow. */
bool tr_fbx_find_carrier(const Fbx *fbx, const Model *model, size_t *animated_node);

#endif
