/* The inside of a mesh: a tree of triangles, or a grid of heights. */
#ifndef TREAD_WORLD_MESH_H
#define TREAD_WORLD_MESH_H

#include "world/tree.h"

#include <tread/world.h>

typedef struct Grid {
    float *heights; /* NULL if the mesh is a tree */
    bool *holes;
    uint32_t columns, rows;
} Grid;

struct TreadMesh {
    TreadAllocator allocator;
    TreadBox bounds;
    Tree tree;
    Grid grid;
};

/* A mesh with nothing in it yet, which tread_mesh_destroy can release at any stage. */
TreadStatus tr_mesh_begin(const TreadAllocator *allocator, TreadMesh **mesh);

/* These give the sink what lies in a box of the mesh's own coordinates, and say whether it wants
 * more. */
bool tr_mesh_gather(const TreadMesh *mesh, const TreadBox *box, TreadSink *sink);
bool tr_grid_gather(const Grid *grid, const TreadBox *box, TreadSink *sink);

static inline size_t grid_samples(const Grid *grid) { return (size_t)grid->columns * grid->rows; }
static inline size_t grid_cells(const Grid *grid) {
    return (size_t)(grid->columns - 1) * (grid->rows - 1);
}

#endif
