/* Turns the keys of each model's take into tracks. */
#include "level/fbx/fbx.h"
#include "level/fbx/keys.h"

#include <assimp/cimport.h>
#include <stdlib.h>

/* Keys that are at most this many seconds apart have been baked, so their tangents do not matter.
 */
#define BAKED_SPACING 0.05

/* Assimp multiplies a whole model's keys by its post-rotation, where FBX means the inverse. The
 * link holds the inverse, so multiplying by it twice puts that right. */
static KeyValue with_post_rotation(const Model *model, KeyValue value) {
    struct aiVector3D scale;
    struct aiQuaternion inverse;
    struct aiVector3D position;
    aiDecomposeMatrix(&model->links[LINK_POST_ROTATION]->mTransformation, &scale, &inverse,
                      &position);
    const double *v = value.numbers;
    struct aiQuaternion q = {(float)v[3], (float)v[0], (float)v[1], (float)v[2]};
    aiQuaternionMultiply(&q, &inverse);
    aiQuaternionMultiply(&q, &inverse);
    return (KeyValue){{q.x, q.y, q.z, q.w}};
}

/* In a link of its own, Assimp resets a number that has no curve. It gets its saved value back. */
static void restore_unkeyed(const Model *model, TrackPath path, Track *track) {
    const Transform saved = link_transform(model, link_of(path));
    const double reset = path == PATH_SCALE ? 1 : 0;
    KeyValue *values = track->values.items;
    for (int k = 0; k < 3; k++) {
        bool is_reset = true;
        for (size_t i = 0; i < track->values.count; i++) {
            is_reset &= values[i].numbers[k] == reset;
        }
        for (size_t i = 0; i < track->values.count && is_reset; i++) {
            values[i].numbers[k] = saved.rows[k][path == PATH_SCALE ? k : 3];
        }
    }
}

static bool read_track(const Model *model, const struct aiNodeAnim *channel, TrackPath path,
                       Track *track, TreadError *error) {
    const bool varies = keys_vary(channel, path);
    for (unsigned i = 0; i < key_count(channel, path); i++) {
        const double time = fmax(key_at(channel, path, i).frame, 0) / model->take->mTicksPerSecond;
        KeyValue value = key_at(channel, path, varies ? i : 0).value;
        if (path == PATH_ROTATION && model->moves_whole &&
            model->links[LINK_POST_ROTATION] != NULL) {
            value = with_post_rotation(model, value);
        }
        if (!tr_list_append(&track->times, &time, 1, sizeof time, error) ||
            !tr_list_append(&track->values, &value, 1, sizeof value, error)) {
            return false;
        }
    }
    if (path != PATH_ROTATION && !model->moves_whole) {
        restore_unkeyed(model, path, track);
    }
    return tr_check_track(track, path, error) ||
           FAIL_IN(error, "the animation of '%.100s'", model->object->name);
}

/* Adds the tracks that a channel gives to its model, and appends a pointer to each to `tracks`. */
static bool read_channel(Model *model, const struct aiNodeAnim *channel, List *tracks,
                         TreadError *error) {
    const Link link = tr_fbx_link_named(channel->mNodeName.data);
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        if ((link != LINK_MODEL && link != link_of(path)) || key_count(channel, path) == 0) {
            continue;
        }
        model->moves_whole = link == LINK_MODEL;
        AnimatedNode **motion = &model->motions[model->moves_whole ? 0 : path];
        if (*motion == NULL) {
            *motion = malloc(sizeof **motion);
            if (*motion == NULL) {
                return FAIL(error, NO_MEMORY);
            }
            **motion = tr_identity_node();
        }
        Track *track = &(*motion)->tracks[path];
        if (!read_track(model, channel, path, track, error) ||
            !tr_list_append(tracks, &track, 1, sizeof(void *), error)) {
            return false;
        }
    }
    return true;
}

static bool is_baked(const Model *model) {
    for (size_t i = 0; i < (size_t)PATH_COUNT * PATH_COUNT; i++) {
        const AnimatedNode *motion = model->motions[i / PATH_COUNT];
        const Track *track = motion != NULL ? &motion->tracks[i % PATH_COUNT] : NULL;
        if (track == NULL || !tr_track_varies(track, i % PATH_COUNT)) {
            continue;
        }
        const double *times = track->times.items;
        for (size_t key = 1; key < track->times.count; key++) {
            if (times[key] - times[key - 1] > BAKED_SPACING) {
                return false;
            }
        }
    }
    return true;
}

static bool warn_of_losses(const Fbx *fbx, const Model *model) {
    const FbxObject *object = model->object;
    if (object->is_moved && model->take == NULL) {
        return tr_warn(fbx->load, "the animation of '%.100s' cannot be read, and is left out",
                       object->name);
    }
    if (object->is_layered) {
        return tr_warn(fbx->load,
                       "'%.100s' is animated in layers, which are not blended: bake its animation",
                       object->name);
    }
    return !object->is_curved || is_baked(model) ||
           tr_warn(fbx->load,
                   "'%.100s' moves evenly from key to key, without its easing or steps: bake its "
                   "animation",
                   object->name);
}

static bool read_take(const Fbx *fbx, const struct aiAnimation *take) {
    List tracks = {0};
    bool is_read = true;
    for (unsigned c = 0; c < take->mNumChannels && is_read; c++) {
        Model *model = model_named(fbx, take->mChannels[c]->mNodeName.data);
        is_read = model == NULL || model->take != take ||
                  read_channel(model, take->mChannels[c], &tracks, fbx->load->error);
    }
    if (is_read && tracks.count > 0) {
        tr_loop_tracks(tracks.items, tracks.count);
    }
    free(tracks.items);
    return is_read;
}

bool tr_fbx_read_animations(Fbx *fbx) {
    bool is_read = true;
    for (unsigned t = 0; t < fbx->scene->mNumAnimations && is_read; t++) {
        is_read = read_take(fbx, fbx->scene->mAnimations[t]);
    }
    for (size_t i = 0; i < fbx->model_count && is_read; i++) {
        is_read = fbx->models[i].is_left_out || warn_of_losses(fbx, &fbx->models[i]);
    }
    return is_read;
}
