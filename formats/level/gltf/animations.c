/* Reads a glTF file's animations. */
#include "level/gltf/gltf.h"

#include <stdlib.h>

static const char *const PATHS[PATH_COUNT] = {"translation", "rotation", "scale"};
static const int WIDTHS[PATH_COUNT] = {3, 4, 3};

bool tr_gltf_unanimated_node(const cJSON *node, AnimatedNode *animated_node, TreadError *error) {
    *animated_node = tr_identity_node();
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        if (!numbers_in(node, PATHS[path], animated_node->tracks[path].default_value.numbers,
                        WIDTHS[path])) {
            return FAIL(error, "its %s is not %d finite numbers", PATHS[path], WIDTHS[path]);
        }
    }
    return true;
}

static bool make_animated(Node *node, TreadError *error) {
    node->animated_node = malloc(sizeof *node->animated_node);
    return node->animated_node != NULL
               ? tr_gltf_unanimated_node(node->json, node->animated_node, error)
               : FAIL(error, NO_MEMORY);
}

/* Appends a sampler's input as doubles, or its output as KeyValues. */
static bool read_keys(Document *document, const cJSON *sampler, const char *name, size_t width,
                      List *keys) {
    const size_t size = width == 1 ? sizeof(double) : sizeof(KeyValue);
    Elements elements;
    if (!tr_gltf_accessor(document, sampler, name, &elements)) {
        return false;
    }
    bool is_read = (elements.width == width ||
                    FAIL(document->error, "its %s should have %zu numbers a key", name, width)) &&
                   tr_gltf_count_unpacked(document, (uint64_t)elements.count * size) &&
                   tr_list_reserve(keys, elements.count, size, document->error);
    for (size_t i = 0; i < elements.count && is_read; i++) {
        KeyValue value = {{0}};
        for (size_t k = 0; k < width; k++) {
            value.numbers[k] = tr_element_number(&elements, i, k);
        }
        is_read = tr_list_append(keys, &value, 1, size, document->error);
    }
    return is_read;
}

static bool read_track(Document *document, const cJSON *sampler, TrackPath path, Track *track) {
    track->interpolation =
        member_equals(sampler, "interpolation", "STEP") ? INTERPOLATE_STEP : INTERPOLATE_LINEAR;
    track->interpolation = member_equals(sampler, "interpolation", "CUBICSPLINE")
                               ? INTERPOLATE_CUBIC
                               : track->interpolation;
    return read_keys(document, sampler, "input", 1, &track->times) &&
           read_keys(document, sampler, "output", (size_t)WIDTHS[path], &track->values) &&
           tr_check_track(track, path, document->error);
}

typedef struct Animation {
    Table samplers;
    List tracks; /* Pointers to the tracks to which this animation has given keys. */
} Animation;

/* If two animations move the same property of a node, the first animation wins. */
static bool read_channel(Document *document, const cJSON *channel, Animation *animation) {
    TreadError *error = document->error;
    const cJSON *target = member(channel, "target");
    const cJSON *index = member(target, "node");
    TrackPath path = 0;
    while (path < PATH_COUNT && !member_equals(target, "path", PATHS[path])) {
        path++;
    }
    if (path == PATH_COUNT || index == NULL) {
        return true;
    }
    Node *node = row_at(&document->nodes, count_of(index));
    if (node == NULL) {
        return FAIL(error, "node %d is out of range", index->valueint);
    }
    if (node->animated_node == NULL && !make_animated(node, error)) {
        return FAIL_IN(error, "node %d", index->valueint);
    }
    Track *track = &node->animated_node->tracks[path];
    if (track->times.count > 0) {
        return true;
    }
    if (!read_track(document, json_in(&animation->samplers, channel, "sampler"), path, track)) {
        return FAIL_IN(error, "the %s of node %d", PATHS[path], index->valueint);
    }
    return tr_list_append(&animation->tracks, &track, 1, sizeof(Track *), error);
}

static bool read_animation(Document *document, const cJSON *json) {
    Animation animation = {0};
    bool is_read = tr_table_create(&animation.samplers, member(json, "samplers"), sizeof(cJSON *),
                                   document->error);
    const cJSON *channel = NULL;
    cJSON_ArrayForEach(channel, member(json, "channels")) {
        is_read = is_read && read_channel(document, channel, &animation);
    }
    tr_loop_tracks(animation.tracks.items, animation.tracks.count);
    free(animation.samplers.rows);
    free(animation.tracks.items);
    return is_read;
}

bool tr_gltf_read_animations(Document *document) {
    int number = 0;
    const cJSON *animation = NULL;
    cJSON_ArrayForEach(animation, member(document->root, "animations")) {
        if (!read_animation(document, animation)) {
            return FAIL_IN(document->error, "animation %d", number);
        }
        number++;
    }
    return true;
}
