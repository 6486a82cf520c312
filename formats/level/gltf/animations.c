/* Reads a glTF file's animations. */
#include "level/gltf/gltf.h"

#include <inttypes.h>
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

bool tr_gltf_first_key(Document *document, const cJSON *sampler, List *values, bool *varies) {
    Elements times;
    Elements output;
    if (!tr_gltf_accessor(document, sampler, "input", &times) ||
        !tr_gltf_accessor(document, sampler, "output", &output) ||
        !tr_gltf_count_unpacked(document, (uint64_t)output.count * sizeof(double))) {
        return false;
    }
    /* A spline's key holds its incoming tangents, its values and its outgoing tangents. */
    const size_t parts = member_equals(sampler, "interpolation", "CUBICSPLINE") ? 3 : 1;
    if (output.width != 1 || output.count % (parts * times.count) != 0 || !output.is_finite) {
        return FAIL(document->error, "its animation does not have finite scalars for each key");
    }
    const size_t count = output.count / (parts * times.count);
    for (size_t i = parts / 2 * count; i < (parts / 2 + 1) * count; i++) {
        const double value = tr_element_number(&output, i, 0);
        for (size_t later = i; later < output.count; later += parts * count) {
            *varies |= tr_element_number(&output, later, 0) != value;
        }
        if (!tr_list_append(values, &value, 1, sizeof value, document->error)) {
            return false;
        }
    }
    return true;
}

typedef struct Animation {
    Table samplers;
    List tracks; /* Pointers to the tracks to which this animation has given keys. */
} Animation;

/* The property of a node that a channel animates. */
typedef struct Target {
    uint64_t node;
    const char *property; /* The property's path from the node, or NULL if it is not a node's. */
} Target;

/* A pointer, such as "/nodes/7/rotation", may also name a material or a camera. */
static Target target_of(const cJSON *channel) {
    static const char prefix[] = "/nodes/";
    const cJSON *target = member(channel, "target");
    if (member(target, "node") != NULL) {
        return (Target){count_in(target, "node", 0), cJSON_GetStringValue(member(target, "path"))};
    }
    const char *pointer =
        cJSON_GetStringValue(member(extension(target, ANIMATION_POINTER), "pointer"));
    if (pointer == NULL || strncmp(pointer, prefix, strlen(prefix)) != 0) {
        return (Target){0, NULL};
    }
    char *end = NULL;
    const uint64_t node = strtoull(pointer + strlen(prefix), &end, 10);
    return (Target){node, *end == '/' ? end + 1 : NULL};
}

/* If two animations move the same property of a node, the first animation wins. */
static bool read_motion(Document *document, Node *node, TrackPath path, const cJSON *sampler,
                        Animation *animation) {
    if (node->animated_node == NULL && !make_animated(node, document->error)) {
        return false;
    }
    Track *track = &node->animated_node->tracks[path];
    if (track->times.count > 0) {
        node->has_ignored_channel = true;
        return true;
    }
    return read_track(document, sampler, path, track) &&
           tr_list_append(&animation->tracks, &track, 1, sizeof(Track *), document->error);
}

static void keep_first(const cJSON **kept, const cJSON *sampler) {
    *kept = *kept != NULL ? *kept : sampler;
}

static bool read_channel(Document *document, const cJSON *channel, Animation *animation) {
    const Target target = target_of(channel);
    const cJSON *sampler = json_in(&animation->samplers, channel, "sampler");
    Node *node = row_at(&document->nodes, target.node);
    if (target.property == NULL) {
        return true;
    }
    if (node == NULL) {
        return FAIL(document->error, "node %" PRIu64 " is out of range", target.node);
    }
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        if (strcmp(target.property, PATHS[path]) == 0) {
            return read_motion(document, node, path, sampler, animation) ||
                   FAIL_IN(document->error, "the %s of node %" PRIu64, PATHS[path], target.node);
        }
    }
    if (strcmp(target.property, "weights") == 0) {
        keep_first(&node->weights_sampler, sampler);
    } else if (strcmp(target.property, "extensions/" VISIBILITY "/visible") == 0) {
        keep_first(&node->visibility_sampler, sampler);
    } else {
        node->has_ignored_channel = true;
    }
    return true;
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
