/* Turns a glTF file's meshes into triangles. */
#include "level/gltf/draco.h"
#include "level/gltf/gltf.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The lower modes are points and lines. */
enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

/* The number of vertices that show whether a primitive's colours are a blend mask. */
#define TINT_SAMPLES 4096

/* A set is a JOINTS attribute and its WEIGHTS, which give a vertex four joints. */
#define MAX_SETS 4
enum { POSITIONS, COLORS, UVS, FIRST_SET, ATTRIBUTE_COUNT = FIRST_SET + 2 * MAX_SETS };

typedef struct Primitive {
    const cJSON *json;
    const Material *material;
    uint64_t mode;
    char names[ATTRIBUTE_COUNT][32];
    Elements indices, attributes[ATTRIBUTE_COUNT];
    size_t set_count;
    bool has_tints; /* The vertex colours are colours, and not a blend mask. */
    TreadVec3
        *vertices; /* The positions after morphing and skinning, or NULL if neither applies. */
} Primitive;

static uint64_t triangles_in(uint64_t corners, uint64_t mode) {
    if (mode == MODE_TRIANGLES) {
        return corners / 3;
    }
    return mode > MODE_TRIANGLES && corners > 2 ? corners - 2 : 0;
}

uint64_t tr_gltf_triangles(const Document *document, const cJSON *mesh) {
    uint64_t total = 0;
    const cJSON *primitive = NULL;
    cJSON_ArrayForEach(primitive, member(mesh, "primitives")) {
        const cJSON *accessor =
            member(primitive, "indices") != NULL
                ? json_in(&document->accessors, primitive, "indices")
                : json_in(&document->accessors, member(primitive, "attributes"), "POSITION");
        const uint64_t corners = count_in(accessor, "count", 0);
        const uint64_t triangles =
            triangles_in(corners, count_in(primitive, "mode", MODE_TRIANGLES));
        total += triangles > 0 && corners != NO_COUNT && total <= MAX_TRIANGLES ? triangles : 1;
    }
    return total;
}

/* The accessors' counts are not trusted: Draco drops degenerate triangles and joins points, and
 * some encoders keep the old counts. */
static bool read_draco(Document *document, const cJSON *compression, Primitive *primitive) {
    uint64_t ids[ATTRIBUTE_COUNT];
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        ids[i] = count_in(member(compression, "attributes"), primitive->names[i], NO_COUNT);
    }
    Span view;
    if (!tr_gltf_view(document, compression, "bufferView", &view)) {
        return false;
    }
    const DracoResult result = tr_decode_draco(view.bytes, view.size, &primitive->indices, ids,
                                               primitive->attributes, ATTRIBUTE_COUNT);
    if (result != DRACO_DECODED) {
        return FAIL(document->error,
                    result == DRACO_BROKEN ? "its Draco data is broken or truncated" : NO_MEMORY);
    }
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        const cJSON *accessor = json_in(&document->accessors, member(primitive->json, "attributes"),
                                        primitive->names[i]);
        primitive->attributes[i].is_normalized = cJSON_IsTrue(member(accessor, "normalized"));
        primitive->attributes[i].is_finite = tr_elements_are_finite(&primitive->attributes[i]);
    }
    primitive->mode = MODE_TRIANGLES;
    return true;
}

static bool read_uncompressed(Document *document, Primitive *primitive) {
    const cJSON *attributes = member(primitive->json, "attributes");
    for (size_t i = COLORS; i <= UVS && document->load->with_colors; i++) {
        tr_gltf_accessor(document, attributes, primitive->names[i], &primitive->attributes[i]);
    }
    for (size_t i = FIRST_SET; i < FIRST_SET + 2 * primitive->set_count; i++) {
        if (!tr_gltf_accessor(document, attributes, primitive->names[i],
                              &primitive->attributes[i])) {
            return false;
        }
    }
    return tr_gltf_accessor(document, attributes, "POSITION", &primitive->attributes[POSITIONS]) &&
           (member(primitive->json, "indices") == NULL ||
            tr_gltf_accessor(document, primitive->json, "indices", &primitive->indices));
}

static size_t corner_count(const Primitive *primitive) {
    return primitive->indices.bytes != NULL ? primitive->indices.count
                                            : primitive->attributes[POSITIONS].count;
}

static bool check_primitive(const Primitive *primitive, TreadError *error) {
    const Elements *positions = &primitive->attributes[POSITIONS];
    const Elements *indices = &primitive->indices;
    if (positions->width != 3 || primitive->mode > MODE_FAN ||
        (indices->bytes != NULL &&
         (indices->width != 1 || indices->type == TYPE_FLOAT || indices->is_normalized))) {
        return FAIL(error, "its mode, or the type of its positions or indices, is not valid");
    }
    if (primitive->mode == MODE_TRIANGLES && corner_count(primitive) % 3 != 0) {
        return FAIL(error, "its %zu corners are not whole triangles; is it truncated?",
                    corner_count(primitive));
    }
    return positions->is_finite || FAIL(error, "a vertex is NaN or infinite");
}

static bool find_vertices(const Primitive *primitive, size_t triangle, size_t vertices[3],
                          TreadError *error) {
    const size_t odd = triangle % 2;
    const size_t corners[][3] = {{3 * triangle, 3 * triangle + 1, 3 * triangle + 2},
                                 {triangle + odd, triangle + 1 - odd, triangle + 2},
                                 {0, triangle + 1, triangle + 2}};
    const size_t count = primitive->attributes[POSITIONS].count;
    for (size_t k = 0; k < 3; k++) {
        const size_t corner = corners[primitive->mode - MODE_TRIANGLES][k];
        const double index = primitive->indices.bytes != NULL
                                 ? tr_element_number(&primitive->indices, corner, 0)
                                 : (double)corner;
        if (index < 0 || index >= (double)count) {
            return FAIL(error, "index %.0f is out of range; there are %zu vertices", index, count);
        }
        vertices[k] = (size_t)index;
    }
    return true;
}

static bool has_attribute(const Primitive *primitive, size_t attribute, size_t width) {
    return primitive->attributes[attribute].width >= width &&
           primitive->attributes[attribute].count >= primitive->attributes[POSITIONS].count;
}

static float uv_number(const Primitive *primitive, size_t vertex, size_t k) {
    return (float)(primitive->material->uv_offset[k] +
                   primitive->material->uv_scale[k] *
                       tr_element_number(&primitive->attributes[UVS], vertex, k));
}

static void read_tint(const Primitive *primitive, size_t vertex, float tint[3]) {
    for (size_t k = 0; k < 3; k++) {
        tint[k] = (float)tr_element_number(&primitive->attributes[COLORS], vertex, k);
    }
}

static bool has_tints(const Primitive *primitive) {
    if (!has_attribute(primitive, COLORS, 3)) {
        return false;
    }
    const size_t count = primitive->attributes[POSITIONS].count;
    TintTally tally = {0};
    for (size_t i = 0; i < count; i += 1 + count / TINT_SAMPLES) {
        float tint[3];
        read_tint(primitive, i, tint);
        tr_tally_tint(&tally, &primitive->material->base_color, tint);
    }
    return !tr_is_blend_mask(&tally);
}

static uint32_t color_of(const Primitive *primitive, const size_t vertices[3]) {
    const bool has_uvs = has_attribute(primitive, UVS, 2);
    float tint[3] = {1, 1, 1};
    Uv uvs[3];
    if (primitive->has_tints) {
        read_tint(primitive, vertices[0], tint);
    }
    for (size_t k = 0; k < 3 && has_uvs; k++) {
        uvs[k] = (Uv){uv_number(primitive, vertices[k], 0), uv_number(primitive, vertices[k], 1)};
    }
    return tr_triangle_color(&primitive->material->base_color, tint, has_uvs ? uvs : NULL);
}

/* A skin puts its vertices in the level's coordinates, whatever the node's transform. The node
 * still decides which way the triangles are wound. */
static bool add_triangles(const Primitive *primitive, const Transform *world,
                          PartBuilder *builder) {
    const Transform transform = primitive->set_count > 0 ? identity_transform() : *world;
    const bool is_reversed = primitive->set_count > 0 && is_mirroring(world);
    const uint64_t count = triangles_in(corner_count(primitive), primitive->mode);
    bool is_added = tr_part_reserve(builder, count);
    for (size_t i = 0; i < count && is_added; i++) {
        size_t vertices[3];
        TreadVec3 corners[3];
        if (!find_vertices(primitive, i, vertices, builder->load->error)) {
            return false;
        }
        for (size_t k = 0; k < 3; k++) {
            corners[is_reversed ? 2 - k : k] =
                primitive->vertices != NULL
                    ? primitive->vertices[vertices[k]]
                    : element_vector(&primitive->attributes[POSITIONS], vertices[k]);
        }
        is_added =
            tr_part_add_triangle(builder, &transform, corners,
                                 builder->load->with_colors ? color_of(primitive, vertices) : 0);
    }
    return is_added;
}

static bool deform(Document *document, Instance *instance, Primitive *primitive) {
    const size_t count = primitive->attributes[POSITIONS].count;
    if (count == 0 || (instance->weights.count == 0 && primitive->set_count == 0)) {
        return true;
    }
    if (!tr_gltf_count_unpacked(document, (uint64_t)count * sizeof(TreadVec3))) {
        return false;
    }
    TreadVec3 *vertices = primitive->vertices = calloc(count, sizeof *vertices);
    if (vertices == NULL) {
        return FAIL(document->error, NO_MEMORY);
    }
    for (size_t i = 0; i < count; i++) {
        vertices[i] = element_vector(&primitive->attributes[POSITIONS], i);
    }
    return tr_gltf_morph(document, instance, primitive->json, vertices, count) &&
           (primitive->set_count == 0 ||
            tr_gltf_skin(document, instance, primitive->attributes + FIRST_SET,
                         primitive->set_count, vertices, count));
}

static void name_attributes(Primitive *primitive, bool has_skin) {
    const size_t size = sizeof *primitive->names;
    snprintf(primitive->names[UVS], size, "TEXCOORD_%" PRIu64, primitive->material->uv_set);
    for (size_t set = 0; has_skin && set < MAX_SETS && set == primitive->set_count; set++) {
        char *joints = primitive->names[FIRST_SET + 2 * set];
        snprintf(joints, size, "JOINTS_%zu", set);
        snprintf(primitive->names[FIRST_SET + 2 * set + 1], size, "WEIGHTS_%zu", set);
        primitive->set_count += member(member(primitive->json, "attributes"), joints) != NULL;
    }
}

static bool add_primitive(Document *document, const cJSON *json, Instance *instance,
                          PartBuilder *builder) {
    Primitive primitive = {.json = json,
                           .material = tr_gltf_material(document, json),
                           .mode = count_in(json, "mode", MODE_TRIANGLES),
                           .names = {"POSITION", "COLOR_0"}};
    if (primitive.mode < MODE_TRIANGLES || member(member(json, "attributes"), "POSITION") == NULL) {
        instance->has_left_out_primitive = true;
        return true;
    }
    name_attributes(&primitive, instance->skin != NULL);
    const cJSON *compression = extension(json, DRACO);
    bool is_added = (compression != NULL ? read_draco(document, compression, &primitive)
                                         : read_uncompressed(document, &primitive)) &&
                    check_primitive(&primitive, document->error) &&
                    deform(document, instance, &primitive);
    primitive.has_tints = is_added && has_tints(&primitive);
    const cJSON *material = json_in(&document->materials, json, "material");
    tr_part_use_material(builder, cJSON_GetStringValue(member(material, "name")));
    is_added = is_added && add_triangles(&primitive, &instance->world, builder);
    free(primitive.vertices);
    free(primitive.indices.owned);
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        free(primitive.attributes[i].owned);
    }
    return is_added;
}

static bool warn_of_losses(const Instance *instance, const PartBuilder *builder) {
    return (!instance->has_left_out_primitive ||
            tr_warn(
                builder->load,
                "'%.100s' has points, lines or a primitive with no positions, which are left out",
                builder->part.name)) &&
           (!instance->is_deformed ||
            tr_warn(builder->load,
                    "the shape of '%.100s' is animated by a skin or by morph targets, but stays as "
                    "it is at time 0",
                    builder->part.name));
}

bool tr_gltf_add_mesh(Document *document, const Node *node, const Transform *world,
                      PartBuilder *builder, size_t *moved_by) {
    const cJSON *mesh = json_in(&document->meshes, node->json, "mesh");
    if (mesh == NULL) {
        return member(node->json, "mesh") == NULL ||
               FAIL(document->error, "its mesh index is out of range");
    }
    Instance instance = {.node = node, .world = *world, .moved_by = *moved_by};
    bool is_added = tr_gltf_pose_instance(document, mesh, &instance);
    const cJSON *primitive = NULL;
    cJSON_ArrayForEach(primitive, member(mesh, "primitives")) {
        is_added = is_added && add_primitive(document, primitive, &instance, builder);
    }
    free(instance.weights.items);
    *moved_by = instance.moved_by;
    return is_added && warn_of_losses(&instance, builder);
}
