/* A height field (heightmap) stores only its heights, and makes triangles during a gather. */
#ifndef TREAD_WORLD_HEIGHT_FIELD_H
#define TREAD_WORLD_HEIGHT_FIELD_H

#include <tread/world.h>

typedef struct HeightField {
    float *heights;         /* A height for each sample, row after row. */
    bool *holes;            /* A flag for each cell, or NULL if there are no holes. */
    uint8_t *materials;     /* A material index for each cell, or NULL if every cell's is 0. */
    uint32_t columns, rows; /* The numbers of samples. */
} HeightField;

/* Validates a caller's height field, and finds its bounds. */
TreadStatus tr_check_height_field(const TreadHeightField *field, TreadBox *bounds);

/* Returns false if memory runs out. Release the copy even then. */
bool tr_height_field_copy(HeightField *field, const TreadHeightField *source,
                          const uint8_t *materials, const TreadAllocator *allocator);
void tr_height_field_release(HeightField *field, const TreadAllocator *allocator);

/* Returns whether any cell under a local box has this material index. */
bool tr_height_field_has(const HeightField *field, uint32_t material, const TreadBox *box);

/* Gives the sink the cells of one material that overlap a local box, and returns whether the sink
 * wants more. */
bool tr_height_field_gather(const HeightField *field, uint32_t material, const TreadBox *box,
                            TreadSink *sink);

#endif
