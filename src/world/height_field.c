#include "world/height_field.h"
#include "base/status.h"
#include "collide/sink.h"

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

/* Up to eight triangles that are waiting to go to the sink. */
typedef struct TriangleBuffer {
    Vec3 corners[3 * LANES];
    size_t count; /* The number of corners. */
} TriangleBuffer;

static bool flush(TriangleBuffer *buffer, TreadSink *sink) {
    float coordinates[9 * LANES] = {0};
    const size_t triangles = buffer->count / 3;
    for (size_t i = 0; i < buffer->count; i++) {
        pack_set_corner(coordinates, triangles, i, buffer->corners[i]);
    }
    buffer->count = 0;
    return triangles == 0 ||
           tr_sink_packs(sink, &(TrianglePack){coordinates, (uint32_t)triangles}, 1);
}

static Vec3 sample_at(const HeightField *field, uint32_t column, uint32_t row) {
    return vec(column, field->heights[(size_t)row * field->columns + column], row);
}

static void add_cell(const HeightField *field, uint32_t column, uint32_t row, const TreadBox *box,
                     TriangleBuffer *buffer) {
    const Vec3 a = sample_at(field, column, row);
    const Vec3 b = sample_at(field, column + 1, row);
    const Vec3 c = sample_at(field, column, row + 1);
    const Vec3 d = sample_at(field, column + 1, row + 1);
    const TreadBox bounds = box_union(box_between(a, b), box_between(c, d));
    const bool is_hole =
        field->holes != NULL && field->holes[(size_t)row * (field->columns - 1) + column];
    if (!is_hole && box_overlaps(&bounds, box)) {
        const Vec3 corners[6] = {a, c, b, b, c, d};
        memcpy(buffer->corners + buffer->count, corners, sizeof corners);
        buffer->count += 6;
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
    TriangleBuffer buffer;
    buffer.count = 0;
    const uint32_t last_row = cell_index(box->max.z, field->rows);
    const uint32_t last_column = cell_index(box->max.x, field->columns);
    for (uint32_t row = cell_index(box->min.z, field->rows); row <= last_row; row++) {
        for (uint32_t column = cell_index(box->min.x, field->columns); column <= last_column;
             column++) {
            if (cell_has(field, column, row, material)) {
                add_cell(field, column, row, box, &buffer);
            }
            if (buffer.count / 3 == LANES && !flush(&buffer, sink)) {
                return false;
            }
        }
    }
    return flush(&buffer, sink);
}
