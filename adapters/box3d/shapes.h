/* Box3D's shapes, as a sink takes them. */
#ifndef TREAD_ADAPTERS_BOX3D_SHAPES_H
#define TREAD_ADAPTERS_BOX3D_SHAPES_H

#include "box3d/convert.h"

/* Any shape but a baked compound. */
bool tr_box3d_give(b3ShapeId shape, const TreadBody *body, TreadSink *sink);

/* The parts that may touch a box in the world. `compound` is NULL if it is not known. */
bool tr_box3d_give_compound(const b3CompoundData *compound, const TreadBody *body,
                            const TreadBox *box, TreadSink *sink);

#endif
