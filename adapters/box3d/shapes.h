/* Gives Box3D's shapes to a sink. */
#ifndef TREAD_ADAPTERS_BOX3D_SHAPES_H
#define TREAD_ADAPTERS_BOX3D_SHAPES_H

#include "box3d/convert.h"

/* Gives the sink any shape but a baked compound. */
bool tr_box3d_give(b3ShapeId shape, const TreadBody *body, TreadSink *sink);

/* Gives the sink the children of a compound that may overlap a box in the world. `compound` is NULL
 * if its data is not known. */
bool tr_box3d_give_compound(const b3CompoundData *compound, const TreadBody *body,
                            const TreadBox *box, TreadSink *sink);

#endif
