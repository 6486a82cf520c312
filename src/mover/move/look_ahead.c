#include "mover/move/look_ahead.h"

/* For a move through the air of more substeps than this, a gather of the whole path is worth its
 * cost. */
#define LONG_FLIGHT 6

/* A move of more substeps than this is quicker with one gather for them all. */
#define MAX_TIGHT_SUBSTEPS 2

/* A mesh is fine if a tight gather meets more of its triangles than this. */
#define FINE_MESH_TRIANGLES 32

Vec3 tr_along_last_walls(const Move *move, Vec3 delta) {
    if (!has_walls(&move->last_walls) || move->bounds != NULL) {
        return delta;
    }
    const Vec3 guess = at_height(tr_slide_along(&move->last_walls, horizontal(delta)), delta.y);
    return vec_length2(guess) < vec_length2(delta) ? guess : delta;
}

/* Estimates the displacement of the remaining substeps, which sizes the next gather. All but the
 * first are likely to follow the last move's walls and the ground. */
static void estimate_ahead(Move *move, Vec3 delta, int substeps) {
    const Vec3 sideways = horizontal(delta);
    Vec3 ahead = is_grounded(move) ? sideways : delta;
    if (substeps > 1) {
        const Vec3 ground = move->pose.ground.normal;
        Vec3 later = tr_along_last_walls(move, sideways);
        later.y = is_walkable(&move->collider.capsule, ground)
                      ? -horizontal_dot(ground, later) / ground.y
                      : ahead.y;
        ahead = vec_add_scaled(ahead, later, substeps - 1);
    }
    move->collider.scene.ahead = ahead;
}

/* Returns the lowest place where a substep is likely to end. On the ground, the base goes no lower
 * than a roll over its last contact would take it. */
static Vec3 lowest_end(const Move *move, Vec3 delta) {
    const Vec3 end = vec_add(move->pose.feet, tr_along_last_walls(move, delta));
    if (!is_grounded(move)) {
        return at_height(end, end.y - SLOP);
    }
    const Capsule *capsule = &move->collider.capsule;
    const Vec3 contact = ground_point(capsule, &move->pose);
    const Vec3 offset = vec_sub(end, contact);
    const double rise2 = capsule->radius * capsule->radius - horizontal_dot(offset, offset);
    return at_height(end, contact.y + sqrt(max_d(rise2, 0)) - capsule->radius);
}

static bool suits_tight_gather(const Move *move) {
    const Capsule *capsule = &move->collider.capsule;
    return move->path.count <= MAX_TIGHT_SUBSTEPS && !move->pose.is_wedged &&
           (is_grounded(move) ? is_walkable(capsule, move->pose.ground.normal)
                              : !capsule->flat_foot);
}

void tr_gather_for_substep(Move *move, int substeps) {
    const bool is_first = substeps == move->path.count;
    estimate_ahead(move, move->path.delta, substeps);
    if (!is_first && !is_tight(&move->collider.scene)) {
        return;
    }
    if (suits_tight_gather(move)) {
        tr_collider_gather_tight(&move->collider, move->pose.feet,
                                 lowest_end(move, move->path.delta));
    } else {
        tr_collider_gather(&move->collider, move->pose.feet);
    }
}

void tr_gather_for_part(Move *move, Vec3 delta) {
    const LocalScene *scene = &move->collider.scene;
    move->path.is_on_fine_mesh |=
        is_tight(scene) && solid_triangles(scene)->count > FINE_MESH_TRIANGLES;
    if (move->path.is_on_fine_mesh && is_tight(scene) && suits_tight_gather(move)) {
        tr_collider_gather_tight(&move->collider, move->pose.feet, lowest_end(move, delta));
    }
}

bool tr_is_path_empty(Move *move, Vec3 displacement) {
    LocalScene *scene = &move->collider.scene;
    if (is_tight(scene)) {
        return move->path.count == 1 && !has_walls(&move->last_walls) &&
               solid_triangles(scene)->count == 0;
    }
    const TreadBox start =
        box_expanded(capsule_bounds(&move->collider.capsule, move->pose.feet), FLOOR_SKIN);
    return tr_local_scene_is_empty(scene, box_union(start, box_moved(start, displacement)),
                                   move->path.count > LONG_FLIGHT);
}
