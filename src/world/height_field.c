/* A height field keeps only its heights, and makes triangles as they are asked for. */
#include "base/status.h"
#include "world/mesh.h"

#include <string.h>

#define MAX_SIDE 32769U

static TreadStatus check_field(const TreadHeightField *field, TreadBox *bounds) {
    REQUIRE(field->heights);
    if (field->columns < 2 || field->rows < 2) {
        return bad_value("a height field needs at least 2 columns and 2 rows");
    }
    if (field->columns > MAX_SIDE || field->rows > MAX_SIDE) {
        return failure(TREAD_LIMIT,
                       "a height field has more than the limit of 32,769 columns or rows");
    }
    *bounds = box_between(vec(0, field->heights[0], 0),
                          vec(field->columns - 1, field->heights[0], field->rows - 1));
    for (size_t i = 0; i < (size_t)field->columns * field->rows; i++) {
        const Vec3 sample = vec(0, field->heights[i], 0);
        if (!vec_is_valid(sample)) {
            return bad_geometry(i, "a height" MUST_BE_FINITE);
        }
        *bounds = box_with(*bounds, sample);
    }
    return success();
}

static void *copy_of(const TreadAllocator *allocator, const void *items, size_t count,
                     size_t item_size) {
    void *copy = items != NULL ? tr_allocate(allocator, count, item_size) : NULL;
    return copy != NULL ? memcpy(copy, items, count * item_size) : NULL;
}

TreadStatus tread_mesh_create_height_field(const TreadHeightField *field,
                                           const TreadAllocator *allocator, TreadMesh **mesh) {
    REQUIRE(field);
    REQUIRE(mesh);
    TreadBox bounds;
    TRY(check_field(field, &bounds));
    TreadMesh *made = NULL;
    TRY(tr_mesh_begin(allocator, &made));
    Grid *grid = &made->grid;
    made->bounds = bounds;
    grid->columns = field->columns;
    grid->rows = field->rows;
    grid->heights = copy_of(&made->allocator, field->heights, grid_samples(grid), sizeof(float));
    grid->holes = copy_of(&made->allocator, field->holes, grid_cells(grid), sizeof(bool));
    if (grid->heights == NULL || (field->holes != NULL && grid->holes == NULL)) {
        tread_mesh_destroy(made);
        return no_memory();
    }
    *mesh = made;
    return success();
}

/* Triangles on their way to the sink. */
typedef struct Pending {
    Vec3 corners[3 * LANES];
    size_t count;
} Pending;

static bool flush(Pending *pending, TreadSink *sink) {
    float runs[9 * LANES] = {0};
    const size_t triangles = pending->count / 3;
    for (size_t i = 0; i < pending->count; i++) {
        pack_corner(runs, triangles, i, pending->corners[i]);
    }
    pending->count = 0;
    return triangles == 0 || tr_sink_packs(sink, &(Pack){runs, (uint32_t)triangles}, 1);
}

static Vec3 sample_at(const Grid *grid, uint32_t column, uint32_t row) {
    return vec(column, grid->heights[(size_t)row * grid->columns + column], row);
}

static void add_cell(const Grid *grid, uint32_t column, uint32_t row, const TreadBox *box,
                     Pending *pending) {
    const Vec3 a = sample_at(grid, column, row);
    const Vec3 b = sample_at(grid, column + 1, row);
    const Vec3 c = sample_at(grid, column, row + 1);
    const Vec3 d = sample_at(grid, column + 1, row + 1);
    const TreadBox bounds = box_union(box_between(a, b), box_between(c, d));
    const bool is_hole =
        grid->holes != NULL && grid->holes[(size_t)row * (grid->columns - 1) + column];
    if (!is_hole && box_overlaps(&bounds, box)) {
        const Vec3 corners[6] = {a, c, b, b, c, d};
        memcpy(pending->corners + pending->count, corners, sizeof corners);
        pending->count += 6;
    }
}

static uint32_t cell_at(double coordinate, uint32_t samples) {
    return (uint32_t)clamp(coordinate, 0, samples - 2);
}

bool tr_grid_gather(const Grid *grid, const TreadBox *box, TreadSink *sink) {
    Pending pending;
    pending.count = 0;
    const uint32_t last_row = cell_at(box->max.z, grid->rows);
    const uint32_t last_column = cell_at(box->max.x, grid->columns);
    for (uint32_t row = cell_at(box->min.z, grid->rows); row <= last_row; row++) {
        for (uint32_t column = cell_at(box->min.x, grid->columns); column <= last_column;
             column++) {
            add_cell(grid, column, row, box, &pending);
            if (pending.count / 3 == LANES && !flush(&pending, sink)) {
                return false;
            }
        }
    }
    return flush(&pending, sink);
}
