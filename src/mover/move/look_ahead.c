#include "mover/move/look_ahead.h"

/* For a move through the air of more substeps than this, a gather of the whole path is worth its
 * cost. */
#define LONG_FLIGHT 6

/* A mesh is fine if a tight gather meets more of its triangles than this. */
#define FINE_MESH_TRIANGLES 32

/* Estimates the displacement of the remaining substeps, which sizes the next gather. All but the
 * first are likely to follow the last move's walls and the ground. */
static void estimate_ahead(Move *move, Vec3 delta, int substeps) {
    const Vec3 sideways = horizontal(delta);
    Vec3 ahead = is_grounded(move) ? sideways : delta;
    if (substeps > 1) {
        const Vec3 ground = move->pose.ground.normal;
        Vec3 later = along_last_walls(move, sideways);
        later.y = is_walkable(&move->collider.capsule, ground)
                      ? -horizontal_dot(ground, later) / ground.y
                      : ahead.y;
        ahead = vec_add_scaled(ahead, later, substeps - 1);
    }
    move->collider.scene.ahead = ahead;
}

static void gather_tight(Move *move, Vec3 delta) {
    const Capsule *capsule = &move->collider.capsule;
    const Vec3 feet = move->pose.feet;
    const Vec3 target = vec_add(feet, along_last_walls(move, delta));
    begin_tight_gather(&move->collider, feet, lowest_end(capsule, &move->pose, target),
                       flat_foot_depth(capsule, &move->pose));
    tr_collider_finish_tight(&move->collider, feet);
}

static bool suits_tight_gather(const Move *move) {
    return move->path.count <= MAX_TIGHT_SUBSTEPS &&
           is_in_air_or_on_walkable(&move->collider.capsule, &move->pose);
}

void tr_gather_for_substep(Move *move) {
    const LocalScene *scene = &move->collider.scene;
    estimate_ahead(move, move->path.delta, (int)move->path.left);
    if (is_tight(scene)) {
        tr_collider_finish_tight(&move->collider, move->pose.feet);
    } else if (!local_scene_is_cached(scene) && suits_tight_gather(move)) {
        gather_tight(move, move->path.delta);
    } else if (!local_scene_is_cached(scene)) {
        tr_collider_gather(&move->collider, move->pose.feet);
    }
}

void tr_gather_for_part(Move *move, Vec3 delta) {
    const LocalScene *scene = &move->collider.scene;
    move->path.is_on_fine_mesh |=
        is_tight(scene) && solid_triangles(scene)->count > FINE_MESH_TRIANGLES;
    if (move->path.is_on_fine_mesh && is_tight(scene) && suits_tight_gather(move)) {
        gather_tight(move, delta);
    }
}

bool tr_is_path_empty(Move *move, Vec3 displacement) {
    LocalScene *scene = &move->collider.scene;
    const TreadBox start =
        box_expanded(capsule_bounds(&move->collider.capsule, move->pose.feet), FLOOR_SKIN);
    return !is_tight(scene) &&
           tr_local_scene_is_empty(scene, box_union(start, box_moved(start, displacement)),
                                   move->path.count > LONG_FLIGHT);
}
