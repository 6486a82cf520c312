#include "levels.h"

#define FIELD_SAMPLES 13

static TreadVec3 random_spot(Recorder *recorder, double height) {
    const TreadVec3 spot = random_point(&recorder->random, recorder->half_extent);
    return xyz(spot.x, height, spot.z);
}

static void fill_randomly(Recorder *recorder, float *numbers, size_t count, double half_extent) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = (float)random_between(&recorder->random, -half_extent, half_extent);
    }
}

static void add_ground(Recorder *recorder) {
    /* The floor's triangles are so large that the library must clip them. */
    recorder_add_box(recorder, (BoxBodyDef){{-300, -1, -300}, .max = {300, 0, 300}}, SHAPE_MESH);
    float heights[FIELD_SAMPLES * FIELD_SAMPLES];
    fill_randomly(recorder, heights, COUNT_OF(heights), 0.5);
    Shape field = {SHAPE_HEIGHTS, tread_default_body(), .columns = FIELD_SAMPLES,
                   .count = COUNT_OF(heights), .numbers = heights};
    field.body.pose.position = xyz(2, 0, 2);
    recorder_add(recorder, field);
}

static void add_obstacles(Recorder *recorder) {
    const double r = COURSE_HALF_WIDTH;
    const BoxBodyDef defs[] = {
        {{-r, 0, -r - 1}, .max = {r, 4, -r}},
        {{-r, 0, r}, .max = {r, 4, r + 1}},
        {{-r - 1, 0, -r}, .max = {-r, 4, r}},
        {{r, 0, -r}, .max = {r + 1, 1.2, r}},
        {{-r, 0, -r}, {r, 4, 0.5 - r}, .kind = TREAD_KIND_LADDER},
        {{-r, 0, -r}, {0.5 - r, 4, r}, .kind = TREAD_KIND_LADDER},
        {{-r, -1, 7}, {-6, 2.5, r}, TREAD_KIND_WATER, .surface_velocity = {0.5, 0, 0}},
        {{-4, 0, 9}, {0, 3, r}, TREAD_KIND_GRAVITY, .gravity = {0.2, -0.5, 0.1}},
        {{-5, 0.8, 2}, {-1, 0.9, 6}, .kind = TREAD_KIND_ONE_WAY},
        {{-2, 0, -2}, {2, 2, 2}, .kind = TREAD_KIND_SENSOR},
        {{1, 0, -4.5}, .max = {r, 1.5, -4}},
        {{-5.5, 0, 1}, .max = {-5, 1.5, r}},
        {{-10, 0, -4}, {-6, 0.03, 4}, .grip = 0.1},
        {{-5, 0, -8}, {0, 0.05, -5}, .surface_velocity = {2, 0, 1}, .drag = 1},
    };
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        recorder_add_box(recorder, defs[i], SHAPE_HULL);
    }
    for (int step = 0; step < 6; step++) {
        const BoxBodyDef def = {{4 + 0.4 * step, 0, -11}, .max = {10, 0.2 * (step + 1), -5}};
        recorder_add_box(recorder, def, SHAPE_MESH);
    }
}

/* Adds spheres, capsules, hulls with and without a radius, and stray triangles. */
static void add_clutter(Recorder *recorder) {
    static const uint32_t point_counts[] = {1, 2, 5, 6, 6};
    for (size_t i = 0; i < 30; i++) {
        const size_t form = i % COUNT_OF(point_counts);
        float points[3 * 6];
        fill_randomly(recorder, points, COUNT_OF(points), 1);
        Shape shape = {form == 4 ? SHAPE_MESH : SHAPE_HULL, tread_default_body(),
                       form < 3 ? 0.3 : 0, .count = 3 * point_counts[form], .numbers = points};
        shape.body.pose.position = random_spot(recorder, 0);
        shape.body.pose.rotation = random_rotation(&recorder->random);
        recorder_add(recorder, shape);
    }
}

void add_course(Recorder *recorder) {
    add_ground(recorder);
    add_obstacles(recorder);
    add_clutter(recorder);
}

void add_moving_bodies(Recorder *recorder) {
    const BoxBodyDef defs[] = {
        {{-4, 0, -4}, {4, 0.12, 4}, .angular_velocity = {0, 0.8, 0}},
        {{-12, 0, -12}, {-6, 0.1, -6}, .velocity = {0, 0.6, 0}, .reverse_after = 2},
        {{-6, 0, 5}, {0, 0.1, 11}, .velocity = {3, 0, 0}, .reverse_after = 2, .is_smooth = true},
        {{6, 0, -3},
         {12, 0.1, 3},
         .velocity = {0, 0.1, 1},
         .reverse_after = 3,
         .angular_velocity = {0.02, -0.5, 0}},
        {{-12, 0.2, 0}, {-6, 1.4, 0.2}, .angular_velocity = {0, 2, 0}},
        {{-6, 2.6, -14}, {4, 5, -5}, .velocity = {0, -4, 0}, .reverse_after = 0.6},
        {{1, 0.3, -8},
         {4, 0.4, -5},
         TREAD_KIND_ONE_WAY,
         .velocity = {0, 0.5, 0},
         .reverse_after = 2},
    };
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        recorder_add_box(recorder, defs[i], i % 2 == 0 ? SHAPE_HULL : SHAPE_MESH);
    }
    for (int i = 0; i < 16; i++) {
        const TreadVec3 corner = random_spot(recorder, 1.5);
        const TreadVec3 opposite = tread_add(corner, xyz(0.8, 0.8, 0.8));
        recorder_add_box(recorder, (BoxBodyDef){corner, opposite, .kind = TREAD_KIND_LOOSE},
                         SHAPE_HULL);
    }
}

static void append_part(Shape *shape, const TreadPart *part, TreadVec3 origin) {
    const size_t corners = 3 * (size_t)part->triangle_count;
    float *numbers = realloc(shape->numbers, (shape->count + 3 * corners) * sizeof *numbers);
    assert_that(numbers != NULL);
    shape->numbers = numbers;
    for (size_t i = 0; i < corners; i++) {
        const TreadVec3 corner = tread_sub(tread_part_corner(part, i), origin);
        numbers[shape->count++] = (float)corner.x;
        numbers[shape->count++] = (float)corner.y;
        numbers[shape->count++] = (float)corner.z;
    }
}

void add_real_level(Recorder *recorder, const ManifestRow *row) {
    TreadLevel *level = NULL;
    TreadError error;
    if (!tread_level_load(row->path, &(TreadLevelOptions){.scale = row->scale}, &level, &error)) {
        FAIL_TEST("%s", error.message);
    }
    Shape shape = {SHAPE_MESH, .body = tread_default_body()};
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (part->triangle_count > 0 && tread_role_is_solid(part->role)) {
            append_part(&shape, part, row->spawn);
        }
    }
    recorder_add(recorder, shape);
    free(shape.numbers);
    tread_level_destroy(level);
}
