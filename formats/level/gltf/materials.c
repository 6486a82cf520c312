/* Reads a glTF file's materials. Materials only colour a level, so a mistake in a material is
 * ignored. */
#include "level/gltf/gltf.h"

#include <stdlib.h>

static void read_texture(Document *document, const cJSON *texture_info, BaseColor *base_color) {
    const cJSON *image =
        json_in(&document->images, json_in(&document->textures, texture_info, "index"), "source");
    const char *uri = cJSON_GetStringValue(member(image, "uri"));
    List file = {0};
    Span view;
    if (uri != NULL && tr_gltf_uri(document, uri, &file)) {
        tr_load_texture(base_color, file.items, file.count);
    } else if (image != NULL && tr_gltf_view(document, image, "bufferView", &view)) {
        tr_load_texture(base_color, view.bytes, view.size);
    }
    free(file.items);
}

static void read_material(Document *document, Material *material) {
    const cJSON *glossy = extension(material->json, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *model = glossy != NULL ? glossy : member(material->json, "pbrMetallicRoughness");
    const cJSON *texture_info =
        member(model, glossy != NULL ? "diffuseTexture" : "baseColorTexture");
    /* Quantized texture coordinates rely on this transform to restore their range. */
    const cJSON *uv_transform = extension(texture_info, "KHR_texture_transform");
    double color[4] = {1, 1, 1, 1};
    numbers_in(model, glossy != NULL ? "diffuseFactor" : "baseColorFactor", color, 4);
    *material = (Material){.json = material->json,
                           .is_read = true,
                           .base_color.color = {(float)color[0], (float)color[1], (float)color[2]},
                           .uv_set = count_in(texture_info, "texCoord", 0),
                           .uv_scale = {1, 1}};
    numbers_in(uv_transform, "offset", material->uv_offset, 2);
    numbers_in(uv_transform, "scale", material->uv_scale, 2);
    read_texture(document, texture_info, &material->base_color);
}

const Material *tr_gltf_material(Document *document, const cJSON *primitive) {
    static const Material default_material = {.base_color.color = {1, 1, 1}};
    Material *material = row_in(&document->materials, primitive, "material");
    if (material == NULL || !document->load->with_colors) {
        return &default_material;
    }
    if (!material->is_read) {
        read_material(document, material);
    }
    return material;
}
