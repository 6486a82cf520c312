#include "play/models/car_model.h"
#include "cli/messages.h"
#include "common/geometry.h"
#include "levels/builder.h"
#include "play/models/scenery.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* In the built-in model, this colour is replaced by each car's paint. */
#define PAINT 0xFF00FFU

static const uint32_t PAINTS[] = {0xE8452F, BLUE,     YELLOW, GREEN,
                                  VIOLET,   0xF2F2EE, ORANGE, 0x3FC8C4};

enum { GLASS = 0x243044, TYRE = 0x1B1D21, HUB = 0xC9CED6, LAMP = 0xFFF3B0, TAIL_LAMP = 0x8E1410 };

static void build_wheel(Builder *builder, double right, double ahead) {
    double outline[8][2];
    for (int i = 0; i < 8; i++) {
        outline[i][0] = ahead + 0.2 * sin(TREAD_PI * i / 4);
        outline[i][1] = 0.2 - 0.2 * cos(TREAD_PI * i / 4);
    }
    builder->color = TYRE;
    build_prism(builder, "wheel", (const double(*)[2])outline, 8, right - 0.075, right + 0.075);
    builder->color = HUB;
    const double sides[2] = {right - 0.08, right + 0.08};
    build_box(builder, "wheel", sides, ahead - 0.12, ahead + 0.12, 0.17, 0.23);
    build_box(builder, "wheel", sides, ahead - 0.03, ahead + 0.03, 0.08, 0.32);
}

/* Builds the model one unit long on each axis, to be stretched to the chassis. */
static bool build_default_car(TreadLevel **parts, TreadError *error) {
    static const double body[][2] = {{-0.5, 0.2},  {0.5, 0.2},    {0.5, 0.42}, {0.44, 0.52},
                                     {0.16, 0.62}, {-0.47, 0.64}, {-0.5, 0.56}};
    static const double cabin[][2] = {{-0.38, 0.6}, {0.2, 0.6}, {0.05, 0.96}, {-0.25, 0.96}};
    Builder builder = {.error = error, .color = PAINT};
    if (!tread_level_create(&builder.level, error)) {
        return false;
    }
    build_prism(&builder, "body", body, 7, -0.47, 0.47);
    build_block(&builder, "roof", 0.82, -0.26, 0.06, 0.96, 1);
    build_block(&builder, "spoiler", 0.94, -0.5, -0.43, 0.76, 0.79);
    builder.color = GLASS;
    build_prism(&builder, "cabin", cabin, 4, -0.4, 0.4);
    for (int side = -1; side <= 1; side += 2) {
        const double lamp[2] = {side * 0.32 - 0.1, side * 0.32 + 0.1};
        builder.color = GLASS;
        build_box(&builder, "strut", (double[]){side * 0.3 - 0.02, side * 0.3 + 0.02}, -0.48, -0.45,
                  0.6, 0.76);
        builder.color = LAMP;
        build_box(&builder, "lamp", lamp, 0.48, 0.503, 0.32, 0.41);
        builder.color = TAIL_LAMP;
        build_box(&builder, "lamp", lamp, -0.503, -0.48, 0.43, 0.53);
        build_wheel(&builder, side * 0.42, 0.3);
        build_wheel(&builder, side * 0.42, -0.3);
    }
    return build_finish(&builder, tread_vec3(0, 0, 0), parts);
}

static bool name_has(const char *name, const char *word) {
    for (; *name != '\0'; name++) {
        size_t same = 0;
        while (word[same] != '\0' && tolower((unsigned char)name[same]) == word[same]) {
            same++;
        }
        if (word[same] == '\0') {
            return true;
        }
    }
    return false;
}

static bool is_wheel(const TreadPart *part) {
    return part->triangle_count > 0 && !name_has(part->name, "steering") &&
           !name_has(part->name, "spare") &&
           (name_has(part->name, "wheel") || name_has(part->name, "tyre") ||
            name_has(part->name, "tire"));
}

/* A wheel with "front" in its name shows which direction the model faces. */
static double facing_of(const CarModel *model) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(model->parts, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (is_wheel(part) && name_has(part->name, "front")) {
            return box_centre(tread_part_bounds(part)).z > box_centre(model->bounds).z ? -1 : 1;
        }
    }
    return 1;
}

/* Assigns each wheel part to the corner of the car that it is at. A part that spans the centre line
 * stays with the body. */
static bool find_wheels(CarModel *model) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(model->parts, &count);
    const TreadVec3 centre = box_centre(model->bounds);
    bool is_found[4] = {false};
    model->wheel_of = calloc(count, sizeof *model->wheel_of);
    for (size_t i = 0; i < count && model->wheel_of != NULL; i++) {
        const TreadBox box = is_wheel(&parts[i]) ? tread_part_bounds(&parts[i]) : model->bounds;
        const TreadVec3 offset = tread_scale(tread_sub(box_centre(box), centre), model->facing);
        const int wheel = (offset.x > 0) + 2 * (offset.z > 0);
        model->wheel_of[i] = box.min.x < centre.x && box.max.x > centre.x ? -1 : wheel;
        if (model->wheel_of[i] >= 0) {
            model->wheels[wheel] =
                is_found[wheel]
                    ? box_including(box_including(model->wheels[wheel], box.min), box.max)
                    : box;
            is_found[wheel] = true;
        }
    }
    if (model->wheel_of != NULL && !(is_found[0] || is_found[1] || is_found[2] || is_found[3])) {
        print_message("--model: no node at a corner has 'wheel' in its name, so no wheel turns");
    }
    return model->wheel_of != NULL || FAIL("out of memory");
}

bool car_model_open(CarModel *model, const char *path) {
    TreadError error;
    *model = (CarModel){.is_built_in = path == NULL};
    if (path == NULL ? !build_default_car(&model->parts, &error)
                     : !tread_level_load(path, &(TreadLevelOptions){1, false, true}, &model->parts,
                                         &error)) {
        return FAIL("--model: %s", error.message);
    }
    model->bounds = tread_level_bounds(model->parts);
    if (!(model->bounds.max.z > model->bounds.min.z)) {
        return FAIL("--model: %s has no length along Z", path);
    }
    model->facing = facing_of(model);
    return find_wheels(model);
}

void car_model_close(CarModel *model) {
    tread_level_destroy(model->parts);
    free(model->wheel_of);
}

/* Takes a point from model space to world space: subtract `pivot`, scale, and then apply `pose`. */
typedef struct ModelTransform {
    TreadVec3 pivot, scale;
    TreadPose pose;
} ModelTransform;

static TreadVec3 model_to_world(const ModelTransform *transform, TreadVec3 point) {
    const TreadVec3 local = tread_sub(point, transform->pivot);
    const TreadVec3 scaled = {local.x * transform->scale.x, local.y * transform->scale.y,
                              local.z * transform->scale.z};
    return transform_point(transform->pose, scaled);
}

static ModelTransform body_transform(const CarModel *model, const TreadCarTuning *tuning,
                                     TreadPose pose) {
    if (model->is_built_in) {
        return (ModelTransform){.scale = {tuning->width, tuning->height, tuning->length},
                                .pose = pose};
    }
    const TreadVec3 centre = box_centre(model->bounds);
    const double scale = tuning->length / (model->bounds.max.z - model->bounds.min.z);
    return (ModelTransform){{centre.x, model->bounds.min.y, centre.z},
                            {model->facing * scale, scale, model->facing * scale},
                            pose};
}

/* A wheel from a file stays in its arch, and takes only its height and rotation from the
 * simulation. */
static ModelTransform wheel_transform(const CarModel *model, const TreadCarTuning *tuning,
                                      const ModelTransform *body, const TreadWheel *wheel,
                                      TreadBox bounds) {
    if (model->is_built_in) {
        const double scale = 2 * tuning->wheel_radius / (bounds.max.y - bounds.min.y);
        return (ModelTransform){box_centre(bounds), {scale, scale, scale}, wheel->pose};
    }
    const TreadVec3 up = tread_rotate(body->pose.rotation, tread_vec3(0, 1, 0));
    const double rise =
        tread_dot(tread_sub(wheel->pose.position, body->pose.position), up) - tuning->wheel_radius;
    return (ModelTransform){
        box_centre(bounds),
        body->scale,
        {tread_add(model_to_world(body, box_centre(bounds)), tread_scale(up, rise)),
         wheel->pose.rotation}};
}

void draw_car(VertexBatch *batch, const CarModel *model, const TreadCarTuning *tuning,
              const TreadCarView *view, size_t number) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(model->parts, &count);
    const ModelTransform body = body_transform(model, tuning, view->pose);
    for (size_t i = 0; i < count; i++) {
        const int wheel = model->wheel_of[i];
        const ModelTransform transform =
            wheel < 0
                ? body
                : wheel_transform(model, tuning, &body, &view->wheels[wheel], model->wheels[wheel]);
        for (size_t t = 0; t < parts[i].triangle_count && !parts[i].is_hidden; t++) {
            const uint32_t color = triangle_color(&parts[i], t);
            const TreadVec3 corners[3] = {
                model_to_world(&transform, tread_part_corner(&parts[i], 3 * t)),
                model_to_world(&transform, tread_part_corner(&parts[i], 3 * t + 1)),
                model_to_world(&transform, tread_part_corner(&parts[i], 3 * t + 2))};
            const bool is_paint = model->is_built_in && color == PAINT;
            draw_triangle(batch, corners,
                          is_paint ? PAINTS[number % (sizeof PAINTS / sizeof *PAINTS)] : color,
                          WITHOUT_GRID);
        }
    }
}
