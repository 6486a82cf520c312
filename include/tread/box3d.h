/* The adapter that makes a Box3D world a scene. This header belongs to the optional library
 * tread::box3d. */
#ifndef TREAD_BOX3D_H
#define TREAD_BOX3D_H

#include "engine.h"

#include <box3d/types.h>

/* The game's callback that returns a baked compound shape's data, which Box3D does not give back.
 * It returns NULL for a shape that it does not know. */
typedef const b3CompoundData *TreadCompoundOf(b3ShapeId shape);

/* Wraps a Box3D world, which must outlive the wrapper. Free the wrapper with tread_engine_destroy.
 * `compound_of` may be NULL if the world has no baked compound. An invalid world id gives
 * TREAD_BAD_VALUE. */
TREAD_API TreadStatus tread_box3d_wrap(b3WorldId world, TreadCompoundOf *compound_of,
                                       TreadEngine **engine);

/* Returns Tread's id for a Box3D body, or TREAD_NO_BODY for the null body id. */
TREAD_API TreadBodyId tread_box3d_id(b3BodyId body);

#endif
