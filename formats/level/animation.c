/* Attaches a level's parts to animated nodes, and evaluates their poses. */
#include "level/level.h"

bool tr_level_add_node(TreadLevel *level, AnimatedNode *animated_node, size_t *index,
                       TreadError *error) {
    const bool is_added =
        tr_list_append(&level->animated_nodes, animated_node, 1, sizeof *animated_node, error);
    if (!is_added) {
        tr_release_node(animated_node);
    }
    *animated_node = tr_identity_node();
    *index = level->animated_nodes.count - 1;
    return is_added;
}

bool tr_level_attach_part(TreadLevel *level, size_t index, size_t animated_node,
                          TreadError *error) {
    if (!tr_list_append(&level->animated, &index, 1, sizeof index, error)) {
        return false;
    }
    level_storage(level, index)->animated_node = animated_node;
    editable_part(level, index)->is_animated = true;
    editable_part(level, index)->is_stretched =
        tr_node_scale_varies(level->animated_nodes.items, animated_node);
    return true;
}

static bool add_key(Track *track, double time, KeyValue value, TreadError *error) {
    track->period = time;
    return tr_list_append(&track->times, &time, 1, sizeof time, error) &&
           tr_list_append(&track->values, &value, 1, sizeof value, error);
}

static bool read_keys(AnimatedNode *animated_node, const TreadKey *keys, size_t count,
                      TreadError *error) {
    Track *translations = &animated_node->tracks[PATH_TRANSLATION];
    Track *rotations = &animated_node->tracks[PATH_ROTATION];
    for (size_t i = 0; i < count; i++) {
        const TreadVec3 p = keys[i].pose.position;
        const TreadQuat q = keys[i].pose.rotation;
        if (!add_key(translations, keys[i].time, (KeyValue){{p.x, p.y, p.z, 0}}, error) ||
            !add_key(rotations, keys[i].time, (KeyValue){{q.x, q.y, q.z, q.w}}, error)) {
            return false;
        }
    }
    return tr_check_track(translations, PATH_TRANSLATION, error) &&
           tr_check_track(rotations, PATH_ROTATION, error);
}

static bool is_identity(const TreadPose *pose) {
    return tread_length(pose->position) == 0 &&
           tread_length(tread_vec3(pose->rotation.x, pose->rotation.y, pose->rotation.z)) == 0;
}

bool tread_level_add_keys(TreadLevel *level, const TreadKey *keys, size_t count,
                          TreadError *error) {
    if (!IS_GIVEN(level, error) || !IS_GIVEN(keys, error)) {
        return false;
    }
    if (level->parts.count == 0 || level_part(level, level->parts.count - 1)->is_animated) {
        return FAIL(error, "keys need a part that has just been added, and has none yet");
    }
    const TreadPart *part = level_part(level, level->parts.count - 1);
    if (count == 0 || !is_identity(&keys->pose)) {
        return FAIL(error, "the keys of '%.100s' must begin with one that leaves it where it is",
                    part->name);
    }
    AnimatedNode animated_node = tr_identity_node();
    animated_node.static_transform.rows[0][3] = part->position.x;
    animated_node.static_transform.rows[1][3] = part->position.y;
    animated_node.static_transform.rows[2][3] = part->position.z;
    if (!read_keys(&animated_node, keys, count, error)) {
        tr_release_node(&animated_node);
        return FAIL_IN(error, "the keys of '%.100s'", part->name);
    }
    size_t index = 0;
    return tr_level_add_node(level, &animated_node, &index, error) &&
           tr_level_attach_part(level, level->parts.count - 1, index, error);
}

TreadPose tread_level_pose(const TreadLevel *level, const TreadPart *part, double time) {
    if (level == NULL || part == NULL) {
        return (TreadPose){.rotation = {0, 0, 0, 1}};
    }
    /* The index is out of range for a copy of a part, or for a part of another level. */
    const size_t index = ((uintptr_t)part - (uintptr_t)level->parts.items) / sizeof *part;
    if (index >= level->parts.count || !part->is_animated || !isfinite(time)) {
        return (TreadPose){part->position, {0, 0, 0, 1}};
    }
    const size_t animated_node = level_storage(level, index)->animated_node;
    return tr_attached_pose(level->animated_nodes.items, animated_node, part->position, time);
}
