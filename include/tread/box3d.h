/* Box3D as a scene. In the optional library tread::box3d. */
#ifndef TREAD_BOX3D_H
#define TREAD_BOX3D_H

#include "engine.h"

#include <box3d/types.h>

/* Box3D does not give a baked compound's data back, so the game does. NULL if it is not known. */
typedef const b3CompoundData *TreadCompoundOf(b3ShapeId shape);

/* The world must outlive the engine. `compound_of` may be NULL if it has no baked compound. */
TREAD_API TreadStatus tread_box3d_wrap(b3WorldId world, TreadCompoundOf *compound_of,
                                       TreadEngine **engine);

/* The id that Tread knows a body by. */
TREAD_API TreadBodyId tread_box3d_id(b3BodyId body);

#endif
