/* Gives Box3D's shapes to a sink. */
#ifndef TREAD_ADAPTERS_BOX3D_SHAPES_H
#define TREAD_ADAPTERS_BOX3D_SHAPES_H

#include "box3d/convert.h"

typedef struct Box3dShape {
    b3ShapeId id;
    const b3CompoundData *compound; /* A baked compound's data, or NULL if it is not known. */
    int material_count;
} Box3dShape;

/* Sets the bit in `used` of each material that the shape may have in a box in the world. */
void tr_box3d_find_materials(const Box3dShape *shape, const TreadBox *box, uint8_t *used);

/* Gives the sink the parts of a shape that have one material, and may touch a box in the world. */
bool tr_box3d_give(const Box3dShape *shape, int material, const TreadBody *body,
                   const TreadBox *box, TreadSink *sink);

#endif
