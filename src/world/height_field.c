#include "world/height_field.h"
#include "base/status.h"
#include "collide/sink_triangles.h"

#include <string.h>

#define MAX_SAMPLES_PER_SIDE 32769U

TreadStatus tr_check_height_field(const TreadHeightField *field, TreadBox *bounds) {
    REQUIRE(field->heights);
    if (field->columns < 2 || field->rows < 2) {
        return bad_value("a height field needs at least 2 columns and 2 rows");
    }
    if (field->columns > MAX_SAMPLES_PER_SIDE || field->rows > MAX_SAMPLES_PER_SIDE) {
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

static size_t sample_count(const HeightField *field) {
    return (size_t)field->columns * field->rows;
}

static size_t cell_count(const HeightField *field) {
    return (size_t)(field->columns - 1) * (field->rows - 1);
}

static void *copy_of(const TreadAllocator *allocator, const void *items, size_t count,
                     size_t item_size) {
    void *copy = items != NULL ? tr_allocate(allocator, count, item_size) : NULL;
    return copy != NULL ? memcpy(copy, items, count * item_size) : NULL;
}

bool tr_height_field_copy(HeightField *field, const TreadHeightField *source,
                          const uint8_t *materials, const TreadAllocator *allocator) {
    field->columns = source->columns;
    field->rows = source->rows;
    field->heights = copy_of(allocator, source->heights, sample_count(field), sizeof(float));
    field->holes = copy_of(allocator, source->holes, cell_count(field), sizeof(bool));
    field->materials = copy_of(allocator, materials, cell_count(field), 1);
    return field->heights != NULL && (source->holes == NULL || field->holes != NULL) &&
           (materials == NULL || field->materials != NULL);
}

void tr_height_field_release(HeightField *field, const TreadAllocator *allocator) {
    tr_release(allocator, field->heights, sample_count(field), sizeof(float));
    tr_release(allocator, field->holes, cell_count(field), sizeof(bool));
    tr_release(allocator, field->materials, cell_count(field), 1);
}

/* A cell's least corner, and its heights there, one column on, one row on, and at the far corner.
 */
typedef struct Cell {
    float x, z;
    float heights[4];
} Cell;

/* The cells that are waiting to go to the sink, as one pack. */
typedef struct CellBuffer {
    Cell cells[LANES / 2];
    size_t count;
} CellBuffer;

static bool flush(CellBuffer *buffer, TreadSink *sink) {
    float coordinates[10 * LANES];
    const size_t count = 2 * buffer->count;
    for (size_t i = 0; i < buffer->count; i++) {
        const Cell *cell = &buffer->cells[i];
        const float x[2] = {cell->x, cell->x + 1};
        const float z[2] = {cell->z, cell->z + 1};
        const float *y = cell->heights;
        const float pairs[9][2] = {{x[0], x[1]}, {y[0], y[1]}, {z[0], z[0]},
                                   {x[0], x[0]}, {y[2], y[2]}, {z[1], z[1]},
                                   {x[1], x[1]}, {y[1], y[3]}, {z[0], z[1]}};
        for (size_t k = 0; k < 9; k++) {
            memcpy(coordinates + k * count + 2 * i, pairs[k], sizeof pairs[k]);
        }
    }
    memset(coordinates + 9 * count, 0, LANES * sizeof(float));
    buffer->count = 0;
    return count == 0 || sink_one_pack(sink, coordinates, (uint32_t)count);
}

static void add_cell(const HeightField *field, uint32_t column, uint32_t row, const TreadBox *box,
                     CellBuffer *buffer) {
    const float *front = field->heights + (size_t)row * field->columns + column;
    const float *back = front + field->columns;
    const double low = min_d(min_d(front[0], front[1]), min_d(back[0], back[1]));
    const double high = max_d(max_d(front[0], front[1]), max_d(back[0], back[1]));
    const bool is_hole =
        field->holes != NULL && field->holes[(size_t)row * (field->columns - 1) + column];
    if (!is_hole && low <= box->max.y && high >= box->min.y) {
        buffer->cells[buffer->count++] =
            (Cell){(float)column, (float)row, {front[0], front[1], back[0], back[1]}};
    }
}

static uint32_t cell_index(double coordinate, uint32_t samples) {
    return (uint32_t)clamp(coordinate, 0, samples - 2);
}

static bool cell_has(const HeightField *field, uint32_t column, uint32_t row, uint32_t material) {
    return field->materials == NULL ||
           field->materials[(size_t)row * (field->columns - 1) + column] == material;
}

bool tr_height_field_has(const HeightField *field, uint32_t material, const TreadBox *box) {
    const uint32_t last_row = cell_index(box->max.z, field->rows);
    const uint32_t last_column = cell_index(box->max.x, field->columns);
    for (uint32_t row = cell_index(box->min.z, field->rows); row <= last_row; row++) {
        for (uint32_t column = cell_index(box->min.x, field->columns); column <= last_column;
             column++) {
            if (cell_has(field, column, row, material)) {
                return true;
            }
        }
    }
    return false;
}

bool tr_height_field_gather(const HeightField *field, uint32_t material, const TreadBox *box,
                            TreadSink *sink) {
    CellBuffer buffer;
    buffer.count = 0;
    const uint32_t last_row = cell_index(box->max.z, field->rows);
    const uint32_t last_column = cell_index(box->max.x, field->columns);
    for (uint32_t row = cell_index(box->min.z, field->rows); row <= last_row; row++) {
        for (uint32_t column = cell_index(box->min.x, field->columns); column <= last_column;
             column++) {
            if (cell_has(field, column, row, material)) {
                add_cell(field, column, row, box, &buffer);
            }
            if (buffer.count == LANES / 2 && !flush(&buffer, sink)) {
                return false;
            }
        }
    }
    return flush(&buffer, sink);
}
