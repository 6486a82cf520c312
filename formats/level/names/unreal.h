/* Unreal's custom collision: `UCX_Rock_01` collides in place of the mesh named `Rock`. */
#ifndef TREAD_FORMATS_LEVEL_NAMES_UNREAL_H
#define TREAD_FORMATS_LEVEL_NAMES_UNREAL_H

#include "level/load_context.h"

/* Hands each mesh's collision over to the colliders that are named after it. */
bool tr_pair_unreal_colliders(const LoadContext *load);

#endif
