/* Reading a glTF file's animations. Assimp would lose how they are interpolated. */
#include "level/gltf.h"

#include <stdlib.h>

static const char *const PATHS[PATH_COUNT] = {"translation", "rotation", "scale"};

static Joint resting_joint(const cJSON *node) {
    Joint joint = tr_still_joint();
    for (Path path = 0; path < PATH_COUNT; path++) {
        for (int k = 0; k < 4; k++) {
            const cJSON *number = cJSON_GetArrayItem(member(node, PATHS[path]), k);
            if (cJSON_IsNumber(number)) {
                joint.tracks[path].rest.numbers[k] = number->valuedouble;
            }
        }
    }
    return joint;
}

/* The joint of a node in the scene, which is made if it has none. NULL if memory runs out. */
static Joint *joint_of(Document *document, const cJSON *index, TreadError *error) {
    Source *source = document->source;
    while (source->joints.count < source->node_count) {
        if (!tr_list_append(&source->joints, &(Joint *){NULL}, 1, sizeof(Joint *), error)) {
            return NULL;
        }
    }
    Joint **joint =
        (Joint **)source->joints.items + ((size_t *)document->places.items)[index->valueint];
    if (*joint == NULL) {
        *joint = malloc(sizeof **joint);
        if (*joint == NULL) {
            tr_error_set(error, NO_MEMORY);
            return NULL;
        }
        **joint = resting_joint(value_at(&document->nodes, index));
    }
    return *joint;
}

static bool read_times(Document *document, const cJSON *sampler, List *times, TreadError *error) {
    List values = {0};
    bool is_read = tr_read_accessor(document, member(sampler, "input"), 1, &values, error);
    for (size_t i = 0; i < values.count && is_read; i++) {
        is_read =
            tr_list_append(times, ((Value *)values.items)[i].numbers, 1, sizeof(double), error);
    }
    free(values.items);
    return is_read;
}

static bool read_track(Document *document, const cJSON *sampler, Path path, Track *track,
                       TreadError *error) {
    track->blend = says(sampler, "interpolation", "STEP") ? BLEND_STEP : BLEND_LINEAR;
    track->blend = says(sampler, "interpolation", "CUBICSPLINE") ? BLEND_CUBIC : track->blend;
    return read_times(document, sampler, &track->times, error) &&
           tr_read_accessor(document, member(sampler, "output"), path == PATH_ROTATION ? 4 : 3,
                            &track->values, error) &&
           tr_check_track(track, path, error);
}

typedef struct Animation {
    List samplers;
    List tracks; /* pointers to those that it has given keys */
    double period;
} Animation;

/* Where two animations move the same thing, the first does. */
static bool read_channel(Document *document, const cJSON *channel, Animation *animation,
                         TreadError *error) {
    const cJSON *target = member(channel, "target");
    const cJSON *index = member(target, "node");
    Path path = 0;
    while (path < PATH_COUNT && !says(target, "path", PATHS[path])) {
        path++;
    }
    if (path == PATH_COUNT || index == NULL) {
        return true;
    }
    if (value_at(&document->nodes, index) == NULL) {
        return FAIL(error, "node %d does not exist", index->valueint);
    }
    if (((size_t *)document->places.items)[index->valueint] == NO_JOINT) {
        return true;
    }
    Joint *joint = joint_of(document, index, error);
    if (joint == NULL || joint->tracks[path].times.count > 0) {
        return joint != NULL;
    }
    Track *track = &joint->tracks[path];
    if (!read_track(document, value_at(&animation->samplers, member(channel, "sampler")), path,
                    track, error)) {
        return FAIL_IN(error, "the %s of node %d", PATHS[path], index->valueint);
    }
    animation->period =
        fmax(animation->period, ((double *)track->times.items)[track->times.count - 1]);
    return tr_list_append(&animation->tracks, &track, 1, sizeof(Track *), error);
}

/* Its tracks all loop when the longest ends. */
static bool read_animation(Document *document, const cJSON *json, TreadError *error) {
    Animation animation = {.period = 0};
    bool is_read = index_items(member(json, "samplers"), &animation.samplers, error);
    const cJSON *channel = NULL;
    cJSON_ArrayForEach(channel, member(json, "channels")) {
        is_read = is_read && read_channel(document, channel, &animation, error);
    }
    for (size_t i = 0; i < animation.tracks.count; i++) {
        ((Track **)animation.tracks.items)[i]->period = animation.period;
    }
    free(animation.samplers.items);
    free(animation.tracks.items);
    return is_read;
}

bool tr_read_animations(Document *document, TreadError *error) {
    int number = 0;
    const cJSON *animation = NULL;
    cJSON_ArrayForEach(animation, member(document->root, "animations")) {
        if (!read_animation(document, animation, error)) {
            return FAIL_IN(error, "animation %d", number);
        }
        number++;
    }
    return true;
}
