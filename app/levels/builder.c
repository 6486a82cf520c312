#include "levels/builder.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <tread/vector.h>

#define MAX_OUTLINE 8
#define MAX_TRIANGLES (4 * MAX_OUTLINE)

typedef struct TriangleList {
    float corners[9 * MAX_TRIANGLES];
    uint32_t count;
} TriangleList;

void build_at(Builder *builder, double x, double z, double yaw_degrees) {
    builder->origin = tread_vec3(x, 0, z);
    builder->yaw_degrees = yaw_degrees;
    builder->key_count = 0;
}

TreadVec3 build_point(const Builder *builder, double right, double up, double ahead) {
    const double half = builder->yaw_degrees * TREAD_DEGREES / 2;
    const TreadVec3 p =
        tread_add(builder->origin, tread_rotate((TreadQuat){0, sin(half), 0, cos(half)},
                                                tread_vec3(right, up, -ahead)));
    /* Rounding to 0.1 mm keeps the last bit of the C library's sine from making the level differ
     * between machines. */
    return tread_vec3(round(p.x * 1e4) / 1e4, round(p.y * 1e4) / 1e4, round(p.z * 1e4) / 1e4);
}

static void store_triangle(float *corners, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    const double values[9] = {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z};
    for (size_t i = 0; i < 9; i++) {
        corners[i] = (float)values[i];
    }
}

static void add_triangle(TriangleList *triangles, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    store_triangle(triangles->corners + 9 * (size_t)triangles->count++, a, b, c);
}

static void add_part(Builder *builder, TreadPart part) {
    part.role = tread_name_role(part.name);
    part.is_hidden = builder->is_hidden;
    part.is_climbable = tread_name_hints(part.name, NULL).is_climbable;
    builder->has_failed =
        builder->has_failed || !tread_level_add(builder->level, &part, builder->error) ||
        (builder->key_count > 0 &&
         !tread_level_add_keys(builder->level, builder->keys, builder->key_count, builder->error));
}

void build_prism(Builder *builder, const char *name, const double (*outline)[2], int count,
                 double left, double right) {
    assert(count <= MAX_OUTLINE);
    TreadVec3 lefts[MAX_OUTLINE];
    TreadVec3 rights[MAX_OUTLINE];
    const TreadVec3 pivot = builder->key_count > 0 ? builder->origin : tread_vec3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        lefts[i] = tread_sub(build_point(builder, left, outline[i][1], outline[i][0]), pivot);
        rights[i] = tread_sub(build_point(builder, right, outline[i][1], outline[i][0]), pivot);
    }
    TriangleList triangles = {.count = 0};
    uint32_t colors[MAX_TRIANGLES];
    for (int i = 0; i < MAX_TRIANGLES; i++) {
        colors[i] = builder->color;
    }
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        add_triangle(&triangles, lefts[i], lefts[next], rights[next]);
        add_triangle(&triangles, lefts[i], rights[next], rights[i]);
        if (i > 0 && next > 0) {
            add_triangle(&triangles, rights[0], rights[i], rights[next]);
            add_triangle(&triangles, lefts[0], lefts[next], lefts[i]);
        }
    }
    add_part(builder, (TreadPart){.name = name,
                                  .position = pivot,
                                  .mass = builder->mass,
                                  .corners = triangles.corners,
                                  .colors = colors,
                                  .triangle_count = triangles.count});
}

void build_box(Builder *builder, const char *name, const double sides[2], double near, double far,
               double bottom, double top) {
    const double outline[][2] = {{near, bottom}, {far, bottom}, {far, top}, {near, top}};
    build_prism(builder, name, outline, 4, sides[0], sides[1]);
}

void build_block(Builder *builder, const char *name, double width, double near, double far,
                 double bottom, double top) {
    build_box(builder, name, (double[]){-width / 2, width / 2}, near, far, bottom, top);
}

void build_ramp(Builder *builder, const char *name, double width, double near, double far,
                double near_top, double far_top) {
    const double outline[][2] = {
        {near, 0}, {far, 0}, {near_top > far_top ? near : far, fmax(near_top, far_top)}};
    build_prism(builder, name, outline, 3, -width / 2, width / 2);
}

void build_staircase(Builder *builder, double width, double near, int stairs) {
    builder->color = ORANGE;
    for (int i = 0; i < stairs; i++) {
        build_block(builder, "stairs", width, near + 0.28 * i, near + 0.28 * (i + 1), 0,
                    0.18 * (i + 1));
    }
}

void build_ladder(Builder *builder, double wall, double bottom, double top) {
    build_block(builder, "rungs-ladder", 0.8, wall - 0.12, wall, bottom, top);
    builder->color = YELLOW;
    for (int rung = 1; bottom + 0.3 * rung + 0.05 < top; rung++) {
        const double height = bottom + 0.3 * rung;
        build_block(builder, "rung-nocol", 0.7, wall - 0.09, wall - 0.04, height, height + 0.05);
    }
}

void build_quads(Builder *builder, const char *name, const TreadVec3 *corners,
                 const uint32_t *colors, size_t count) {
    float *points = calloc(18 * count, sizeof *points);
    uint32_t *triangle_colors = calloc(2 * count, sizeof *triangle_colors);
    if (points == NULL || triangle_colors == NULL) {
        snprintf(builder->error->message, sizeof builder->error->message, "out of memory");
        builder->has_failed = true;
    }
    for (size_t i = 0; i < 2 * count && !builder->has_failed; i++) {
        const TreadVec3 *quad = corners + 4 * (i / 2);
        store_triangle(points + 9 * i, quad[0], quad[1 + i % 2], quad[2 + i % 2]);
        triangle_colors[i] = colors[i / 2];
    }
    add_part(builder, (TreadPart){.name = name,
                                  .corners = points,
                                  .colors = triangle_colors,
                                  .triangle_count = (uint32_t)(2 * count)});
    free(points);
    free(triangle_colors);
}

void build_marker(Builder *builder, const char *name, TreadVec3 position) {
    builder->key_count = 0;
    add_part(builder, (TreadPart){.name = name, .position = position});
}

bool build_finish(Builder *builder, TreadVec3 spawn, TreadLevel **level) {
    build_marker(builder, "spawn", spawn);
    if (builder->has_failed) {
        tread_level_destroy(builder->level);
        return false;
    }
    *level = builder->level;
    return true;
}
