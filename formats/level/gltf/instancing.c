/* Reads EXT_mesh_gpu_instancing, which draws a node's mesh several times. */
#include "level/gltf/gltf.h"

bool tr_gltf_read_copies(Document *document, const Node *node, Copies *copies) {
    static const char *const names[PATH_COUNT] = {"TRANSLATION", "ROTATION", "SCALE"};
    const cJSON *attributes = member(extension(node->json, INSTANCING), "attributes");
    bool is_counted = false;
    *copies = (Copies){.count = 1};
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        Elements *elements = &copies->attributes[path];
        if (member(attributes, names[path]) == NULL) {
            continue;
        }
        if (!tr_gltf_accessor(document, attributes, names[path], elements)) {
            return false;
        }
        if (elements->width != (path == PATH_ROTATION ? 4 : 3) || !elements->is_finite ||
            (is_counted && elements->count != copies->count)) {
            return FAIL(document->error, "it does not have a valid %s for each instance",
                        names[path]);
        }
        copies->count = elements->count;
        is_counted = true;
    }
    return true;
}

Transform tr_gltf_copy_transform(const Copies *copies, size_t index) {
    AnimatedNode copy = tr_identity_node();
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        const Elements *elements = &copies->attributes[path];
        for (size_t k = 0; k < elements->width; k++) {
            copy.tracks[path].default_value.numbers[k] = tr_element_number(elements, index, k);
        }
    }
    return tr_node_transform(&copy, 0);
}
