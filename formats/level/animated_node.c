#include "level/animated_node.h"

/* A node is skewed if one of its axes strays from its rigid course by this fraction of its length.
 */
#define MAX_SKEW 0.01

/* The number of times at which a rotation is tested for skew. It is prime, to miss any symmetry. */
#define SKEW_SAMPLES 7

AnimatedNode tr_identity_node(void) {
    return (AnimatedNode){NO_ANIMATED_NODE,
                          identity_transform(),
                          {[PATH_ROTATION].default_value = {{0, 0, 0, 1}},
                           [PATH_SCALE].default_value = {{1, 1, 1, 0}}}};
}

void tr_release_node(AnimatedNode *node) {
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        tr_release_track(&node->tracks[path]);
    }
}

Transform tr_node_transform(const AnimatedNode *node, double time) {
    const KeyValue translation =
        tr_track_value(&node->tracks[PATH_TRANSLATION], PATH_TRANSLATION, time);
    const KeyValue quaternion = tr_track_value(&node->tracks[PATH_ROTATION], PATH_ROTATION, time);
    const KeyValue scale = tr_track_value(&node->tracks[PATH_SCALE], PATH_SCALE, 0);
    const TreadQuat rotation = {quaternion.numbers[0], quaternion.numbers[1], quaternion.numbers[2],
                                quaternion.numbers[3]};
    Transform transform;
    for (int k = 0; k < 3; k++) {
        const TreadVec3 axis = tread_scale(
            tread_rotate(rotation, tread_vec3(k == 0, k == 1, k == 2)), scale.numbers[k]);
        transform.rows[0][k] = axis.x;
        transform.rows[1][k] = axis.y;
        transform.rows[2][k] = axis.z;
        transform.rows[k][3] = translation.numbers[k];
    }
    return transform;
}

static Transform world_transform(const AnimatedNode *nodes, size_t node, double time) {
    Transform world = identity_transform();
    for (; node != NO_ANIMATED_NODE; node = nodes[node].parent) {
        const Transform local = tr_node_transform(&nodes[node], time);
        world = transform_mul(&local, &world);
        world = transform_mul(&nodes[node].static_transform, &world);
    }
    return world;
}

/* Returns false if the vector is zero. */
static bool normalise(TreadVec3 *v) {
    const double length = tread_length(*v);
    *v = tread_scale(*v, length > 0 ? 1 / length : 0);
    return length > 0;
}

/* For precision, the quaternion's largest component is found first, and the others from it. */
static TreadQuat rotation_from_axes(TreadVec3 x, TreadVec3 y, TreadVec3 z) {
    const TreadQuat candidates[] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                    {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                    {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                    {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const double sizes[] = {candidates[0].x, candidates[1].y, candidates[2].z, candidates[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = sizes[i] > sizes[best] ? i : best;
    }
    const TreadQuat q = candidates[best];
    const double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (TreadQuat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Returns a transform's rotation without its scale. One axis may be scaled to zero, so each pair of
 * axes is tried. */
static TreadQuat rotation_of(const Transform *transform) {
    for (int first = 0; first < 3; first++) {
        TreadVec3 axes[3];
        TreadVec3 *along = &axes[first];
        TreadVec3 *across = &axes[(first + 2) % 3];
        *along = column_of(transform, first);
        *across = tread_cross(*along, column_of(transform, (first + 1) % 3));
        if (normalise(along) && normalise(across)) {
            axes[(first + 1) % 3] = tread_cross(*across, *along);
            return rotation_from_axes(axes[0], axes[1], axes[2]);
        }
    }
    return (TreadQuat){0, 0, 0, 1};
}

/* Returns the rotation that takes `from` to `to`. */
static TreadQuat rotation_between(TreadQuat from, TreadQuat to) {
    const TreadVec3 a = {to.x, to.y, to.z};
    const TreadVec3 b = {-from.x, -from.y, -from.z};
    const TreadVec3 v =
        tread_add(tread_add(tread_scale(b, to.w), tread_scale(a, from.w)), tread_cross(a, b));
    return (TreadQuat){v.x, v.y, v.z, to.w * from.w - tread_dot(a, b)};
}

TreadPose tr_attached_pose(const AnimatedNode *nodes, size_t node, TreadVec3 position,
                           double time) {
    const Transform first = world_transform(nodes, node, 0);
    const Transform now = world_transform(nodes, node, time);
    const TreadQuat rotation = rotation_between(rotation_of(&first), rotation_of(&now));
    const TreadVec3 arm = tread_sub(position, column_of(&first, 3));
    const TreadVec3 translation = tread_add(tread_sub(column_of(&now, 3), column_of(&first, 3)),
                                            tread_sub(tread_rotate(rotation, arm), arm));
    return (TreadPose){tread_add(position, translation), rotation};
}

size_t tr_common_node(const AnimatedNode *nodes, size_t a, size_t b) {
    while (a != b && a != NO_ANIMATED_NODE && b != NO_ANIMATED_NODE) {
        size_t *later = a > b ? &a : &b;
        *later = nodes[*later].parent;
    }
    return a == b ? a : NO_ANIMATED_NODE;
}

bool tr_node_scale_varies(const AnimatedNode *nodes, size_t node) {
    while (node != NO_ANIMATED_NODE &&
           !tr_track_varies(&nodes[node].tracks[PATH_SCALE], PATH_SCALE)) {
        node = nodes[node].parent;
    }
    return node != NO_ANIMATED_NODE;
}

static bool is_skewed_at(const AnimatedNode *nodes, size_t node, double time) {
    const Transform first = world_transform(nodes, node, 0);
    const Transform now = world_transform(nodes, node, time);
    const TreadQuat rotation = rotation_between(rotation_of(&first), rotation_of(&now));
    for (int k = 0; k < 3; k++) {
        const TreadVec3 rigid = tread_rotate(rotation, column_of(&first, k));
        if (tread_length(tread_sub(column_of(&now, k), rigid)) > MAX_SKEW * tread_length(rigid)) {
            return true;
        }
    }
    return false;
}

bool tr_node_skews(const AnimatedNode *nodes, size_t node) {
    double period = 0;
    for (size_t each = node; each != NO_ANIMATED_NODE; each = nodes[each].parent) {
        period = fmax(period, nodes[each].tracks[PATH_ROTATION].period);
    }
    for (int i = 1; i < SKEW_SAMPLES && period > 0; i++) {
        if (is_skewed_at(nodes, node, period * i / SKEW_SAMPLES)) {
            return true;
        }
    }
    return false;
}

bool tr_node_teleports(const AnimatedNode *nodes, size_t node, double from, double to) {
    for (; node != NO_ANIMATED_NODE; node = nodes[node].parent) {
        if (tr_track_is_discontinuous(&nodes[node].tracks[PATH_TRANSLATION], PATH_TRANSLATION, from,
                                      to) ||
            tr_track_is_discontinuous(&nodes[node].tracks[PATH_ROTATION], PATH_ROTATION, from,
                                      to)) {
            return true;
        }
    }
    return false;
}
