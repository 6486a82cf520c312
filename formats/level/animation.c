/* Giving a level's parts their motion. */
#include "level/level.h"

bool tr_level_add_joint(TreadLevel *level, Joint *joint, size_t *index, TreadError *error) {
    const bool is_added = tr_list_append(&level->joints, joint, 1, sizeof *joint, error);
    if (!is_added) {
        tr_release_joint(joint);
    }
    *joint = tr_still_joint();
    *index = level->joints.count - 1;
    return is_added;
}

bool tr_level_hang_part(TreadLevel *level, size_t joint, TreadError *error) {
    const size_t index = level->parts.count - 1;
    if (!tr_list_append(&level->animated, &index, 1, sizeof index, error)) {
        return false;
    }
    level_owned(level, index)->joint = joint;
    ((TreadPart *)level->parts.items)[index].is_animated = true;
    ((TreadPart *)level->parts.items)[index].is_stretched =
        tr_joint_stretches(level->joints.items, joint);
    return true;
}

static bool add_key(Track *track, double time, Value value, TreadError *error) {
    track->period = time;
    return tr_list_append(&track->times, &time, 1, sizeof time, error) &&
           tr_list_append(&track->values, &value, 1, sizeof value, error);
}

static bool read_keys(Joint *joint, const TreadKey *keys, size_t count, TreadError *error) {
    Track *shifts = &joint->tracks[PATH_TRANSLATION];
    Track *turns = &joint->tracks[PATH_ROTATION];
    for (size_t i = 0; i < count; i++) {
        const TreadVec3 p = keys[i].pose.position;
        const TreadQuat q = keys[i].pose.rotation;
        if (!add_key(shifts, keys[i].time, (Value){{p.x, p.y, p.z, 0}}, error) ||
            !add_key(turns, keys[i].time, (Value){{q.x, q.y, q.z, q.w}}, error)) {
            return false;
        }
    }
    return tr_check_track(shifts, PATH_TRANSLATION, error) &&
           tr_check_track(turns, PATH_ROTATION, error);
}

static bool is_unmoved(const TreadPose *pose) {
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
    if (count == 0 || !is_unmoved(&keys->pose)) {
        return FAIL(error, "the keys of '%.100s' must begin with one that leaves it where it is",
                    part->name);
    }
    Joint joint = tr_still_joint();
    joint.mount.rows[0][3] = part->position.x;
    joint.mount.rows[1][3] = part->position.y;
    joint.mount.rows[2][3] = part->position.z;
    if (!read_keys(&joint, keys, count, error)) {
        tr_release_joint(&joint);
        return FAIL_IN(error, "the keys of '%.100s'", part->name);
    }
    size_t index = 0;
    return tr_level_add_joint(level, &joint, &index, error) &&
           tr_level_hang_part(level, index, error);
}

TreadPose tread_level_pose(const TreadLevel *level, const TreadPart *part, double time) {
    if (level == NULL || part == NULL) {
        return (TreadPose){.rotation = {0, 0, 0, 1}};
    }
    /* A copy of a part, or another level's, is not among these. */
    const size_t index = ((uintptr_t)part - (uintptr_t)level->parts.items) / sizeof *part;
    if (index >= level->parts.count || !part->is_animated || !isfinite(time)) {
        return (TreadPose){part->position, {0, 0, 0, 1}};
    }
    const size_t joint = level_owned(level, index)->joint;
    return tr_carried_pose(level->joints.items, joint, part->position, time);
}
