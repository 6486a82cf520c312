#include "level/animated_node.h"

Joint tr_still_joint(void) {
    return (Joint){NO_JOINT,
                   no_transform(),
                   {[PATH_ROTATION].rest = {{0, 0, 0, 1}}, [PATH_SCALE].rest = {{1, 1, 1, 0}}}};
}

void tr_release_joint(Joint *joint) {
    for (Path path = 0; path < PATH_COUNT; path++) {
        tr_release_track(&joint->tracks[path]);
    }
}

Transform tr_joint_transform(const Joint *joint, double time) {
    const Value shift = tr_track_value(&joint->tracks[PATH_TRANSLATION], PATH_TRANSLATION, time);
    const Value turn = tr_track_value(&joint->tracks[PATH_ROTATION], PATH_ROTATION, time);
    const Value scale = tr_track_value(&joint->tracks[PATH_SCALE], PATH_SCALE, 0);
    const TreadQuat rotation = {turn.numbers[0], turn.numbers[1], turn.numbers[2], turn.numbers[3]};
    Transform transform;
    for (int k = 0; k < 3; k++) {
        const TreadVec3 axis = tread_scale(
            tread_rotate(rotation, tread_vec3(k == 0, k == 1, k == 2)), scale.numbers[k]);
        transform.rows[0][k] = axis.x;
        transform.rows[1][k] = axis.y;
        transform.rows[2][k] = axis.z;
        transform.rows[k][3] = shift.numbers[k];
    }
    return transform;
}

static Transform in_level(const Joint *joints, size_t joint, double time) {
    Transform whole = no_transform();
    for (; joint != NO_JOINT; joint = joints[joint].parent) {
        const Transform own = tr_joint_transform(&joints[joint], time);
        whole = joined(&own, &whole);
        whole = joined(&joints[joint].mount, &whole);
    }
    return whole;
}

/* False if the vector is zero. */
static bool make_unit(TreadVec3 *v) {
    const double length = tread_length(*v);
    *v = tread_scale(*v, length > 0 ? 1 / length : 0);
    return length > 0;
}

/* The largest of the four parts is found first, and the others from it. */
static TreadQuat rotation_with(TreadVec3 x, TreadVec3 y, TreadVec3 z) {
    const TreadQuat ways[] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                              {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                              {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                              {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const double sizes[] = {ways[0].x, ways[1].y, ways[2].z, ways[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = sizes[i] > sizes[best] ? i : best;
    }
    const TreadQuat q = ways[best];
    const double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (TreadQuat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Without its scale. A flat node may have none along one axis, so any two may serve. */
static TreadQuat rotation_of(const Transform *transform) {
    for (int first = 0; first < 3; first++) {
        TreadVec3 axes[3];
        TreadVec3 *along = &axes[first];
        TreadVec3 *across = &axes[(first + 2) % 3];
        *along = column_of(transform, first);
        *across = tread_cross(*along, column_of(transform, (first + 1) % 3));
        if (make_unit(along) && make_unit(across)) {
            axes[(first + 1) % 3] = tread_cross(*across, *along);
            return rotation_with(axes[0], axes[1], axes[2]);
        }
    }
    return (TreadQuat){0, 0, 0, 1};
}

/* The rotation that takes `from` to `to`. */
static TreadQuat change_of(TreadQuat from, TreadQuat to) {
    const TreadVec3 a = {to.x, to.y, to.z};
    const TreadVec3 b = {-from.x, -from.y, -from.z};
    const TreadVec3 v =
        tread_add(tread_add(tread_scale(b, to.w), tread_scale(a, from.w)), tread_cross(a, b));
    return (TreadQuat){v.x, v.y, v.z, to.w * from.w - tread_dot(a, b)};
}

TreadPose tr_carried_pose(const Joint *joints, size_t joint, TreadVec3 position, double time) {
    const Transform first = in_level(joints, joint, 0);
    const Transform now = in_level(joints, joint, time);
    const TreadQuat turn = change_of(rotation_of(&first), rotation_of(&now));
    const TreadVec3 arm = tread_sub(position, column_of(&first, 3));
    const TreadVec3 shift = tread_add(tread_sub(column_of(&now, 3), column_of(&first, 3)),
                                      tread_sub(tread_rotate(turn, arm), arm));
    return (TreadPose){tread_add(position, shift), turn};
}

bool tr_joint_stretches(const Joint *joints, size_t joint) {
    while (joint != NO_JOINT && !tr_track_varies(&joints[joint].tracks[PATH_SCALE], PATH_SCALE)) {
        joint = joints[joint].parent;
    }
    return joint != NO_JOINT;
}

bool tr_joint_jumps(const Joint *joints, size_t joint, double from, double to) {
    for (; joint != NO_JOINT; joint = joints[joint].parent) {
        if (tr_track_jumps(&joints[joint].tracks[PATH_TRANSLATION], PATH_TRANSLATION, from, to) ||
            tr_track_jumps(&joints[joint].tracks[PATH_ROTATION], PATH_ROTATION, from, to)) {
            return true;
        }
    }
    return false;
}
