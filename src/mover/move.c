#include "mover/move.h"
#include "mover/air.h"
#include "mover/settle.h"
#include "mover/substep.h"

/* For a move through the air of more substeps than this, a gather of the whole path is worth its
 * cost. */
#define LONG_FLIGHT 6

/* What is left of a move. */
typedef struct Path {
    Vec3 delta;   /* The displacement of one whole substep. Contacts clip it as they clip the
                     velocity. */
    double left;  /* How many substeps are left, which may be a fraction. */
    double count; /* How many substeps the move has. */
    bool fall_is_pending; /* The capsule has been on the ground since the move began, so the fall
                             has not begun. */
} Path;

/* Returns what the last move's walls would leave of a horizontal displacement. */
static Vec3 along_last_walls(const Move *move, Vec3 delta) {
    if (!has_walls(&move->last_walls) || move->bounds != NULL) {
        return delta;
    }
    const Vec3 guess = tr_slide_along(&move->last_walls, delta);
    return vec_length2(guess) < vec_length2(delta) ? guess : delta;
}

/* The warm start rule: a capsule that pressed on walls in its last move mostly does so again, so
 * its first substep tries the position that those walls would give. Returns whether that was right.
 */
static bool try_warm_start(Move *move, Vec3 delta, Substep *substep) {
    const Vec3 guess = along_last_walls(move, delta);
    move->last_walls.normals[0] = vec_all(0);
    if (vec_length2(vec_sub(guess, delta)) <= SLOP * SLOP ||
        !tr_substep_from_guess(&move->collider, &move->pose, delta, guess, substep)) {
        return false;
    }
    if (substep->outcome == SUBSTEP_BLOCKED && can_rest(&substep->end) &&
        tr_keep_position(move, &substep->end)) {
        tr_accept_pose(move, &substep->end);
    }
    return true;
}

static void try_substep(Move *move, Vec3 delta, Substep *substep) {
    const bool may_warm_start = has_walls(&move->last_walls) && can_rest(&move->pose);
    if (!may_warm_start || !try_warm_start(move, delta, substep)) {
        tr_substep(&move->collider, &move->pose, delta, move->bounds, substep);
    }
}

/* The tick rate rule: a long substep blurs the place where the capsule leaves the ground, mounts an
 * edge, or meets a riser while it steps. Such a substep is halved until it is short. */
static bool is_too_coarse(const Move *move, Vec3 delta, const Substep *substep) {
    const double fine = FINE_SUBSTEP_PER_RADIUS * move->collider.capsule.radius;
    if (horizontal_dot(delta, delta) <= fine * fine) {
        return false;
    }
    const bool has_moved = substep->outcome == SUBSTEP_MOVED;
    const CapsulePose *end = &substep->end;
    if (is_grounded(move)) {
        return (has_moved && !end->ground.touching) ||
               (substep->has_met_step && substep->obstacle.touching);
    }
    return has_moved && end->ground.touching && is_on_edge(end) && delta.y <= 0 &&
           end->feet.y > move->pose.feet.y;
}

/* Slides the velocity and the rest of the move along the walls that deflected a substep. */
static void clip_to_walls(Move *move, const ActivePlanes *active, Path *path) {
    move->walls = walls_of(active);
    move->velocity =
        at_height(tr_slide_along(&move->walls, horizontal(move->velocity)), move->velocity.y);
    path->delta = at_height(tr_slide_along(&move->walls, horizontal(path->delta)), path->delta.y);
}

static void stop_sideways(Move *move, Path *path) {
    move->velocity = vec(0, move->velocity.y, 0);
    path->delta = vec(0, path->delta.y, 0);
}

/* Gravity has acted only for the part of the tick that is left when the ground ends. */
static void begin_fall(Move *move, Path *path) {
    const double fraction = path->left / path->count;
    move->velocity.y = max_d(move->velocity.y, move->velocity.y * fraction);
    path->delta.y *= fraction;
    path->fall_is_pending = false;
}

static void finish_on_ground(Move *move, const Substep *substep, Path *path) {
    const CapsulePose start = move->pose;
    if (substep->outcome == SUBSTEP_FAILED) {
        stop_sideways(move, path);
        return;
    }
    if (substep->outcome == SUBSTEP_MOVED) {
        tr_accept_pose(move, &substep->end);
    }
    if (substep->active.count > 0) {
        clip_to_walls(move, &substep->active, path);
    }
    if (!can_rest(&move->pose) && !substep->is_on_crease) {
        tr_regain_ground(move, &start);
    }
    if (!is_grounded(move) && path->fall_is_pending) {
        begin_fall(move, path);
    }
}

/* If a substep in the air gets nowhere, its vertical part is tried alone, so that a wall cannot
 * hold the capsule up. */
static void retry_vertically(Move *move, double rise, Substep *substep, Path *path) {
    if (substep->outcome == SUBSTEP_FAILED) {
        stop_sideways(move, path);
    } else {
        tr_clip_in_air(move, substep, &path->delta);
    }
    tr_substep(&move->collider, &move->pose, vec(0, rise, 0), NULL, substep);
}

static void finish_in_air(Move *move, Vec3 delta, Substep *substep, bool was_halved, Path *path) {
    const bool is_rising = delta.y > 0;
    const bool is_falling = delta.y < 0;
    if (substep->outcome != SUBSTEP_MOVED && fabs(delta.y) > MIN_MOVE &&
        !vec_is_zero(horizontal(delta))) {
        retry_vertically(move, delta.y, substep, path);
    }
    if (substep->outcome == SUBSTEP_MOVED) {
        tr_accept_pose(move, &substep->end);
    }
    if (substep->outcome == SUBSTEP_FAILED) {
        stop_sideways(move, path);
        move->velocity.y = min_d(move->velocity.y, 0);
        path->delta.y = min_d(path->delta.y, 0);
    } else if (substep->is_on_crease) {
        clip_to_walls(move, &substep->active, path);
    } else if (substep->planes.count > 0) {
        tr_clip_in_air(move, substep, &path->delta);
    }
    if (is_rising) {
        move->pose =
            pose_in_air(move->pose.feet); /* A slope may raise a jump, but does not end it. */
    } else if (is_falling && !is_grounded(move) &&
               (substep->outcome != SUBSTEP_MOVED || substep->active.count > 1 || was_halved)) {
        tr_free_fall(move, substep->outcome != SUBSTEP_MOVED);
    }
}

/* Takes one whole substep, in parts if it must. */
static void advance(Move *move, Path *path) {
    const double end = path->left - 1;
    double fraction = 1;
    bool has_failed = false;
    while (path->left > end) {
        const Vec3 whole = is_grounded(move) ? horizontal(path->delta) : path->delta;
        if (vec_length2(whole) <= MIN_MOVE * MIN_MOVE) {
            path->left = end;
            return;
        }
        const Vec3 delta = vec_scale(whole, fraction);
        Substep substep;
        try_substep(move, delta, &substep);
        has_failed |= substep.outcome == SUBSTEP_FAILED;
        if (fraction > MIN_SUBSTEP_FRACTION &&
            (substep.outcome == SUBSTEP_FAILED || is_too_coarse(move, delta, &substep))) {
            fraction /= 2;
            continue;
        }
        path->left -= fraction;
        if (substep.obstacle.touching && !substep.is_on_crease) {
            move->obstacle = substep.obstacle;
        }
        if (is_grounded(move)) {
            finish_on_ground(move, &substep, path);
        } else {
            finish_in_air(move, delta, &substep, has_failed, path);
        }
    }
}

/* Makes the whole move at once if its path is empty, so that a long fall costs no more than a short
 * one. */
static bool cross_empty_space(Move *move, Vec3 displacement, int substeps) {
    const TreadBox start =
        box_expanded(capsule_bounds(&move->collider.capsule, move->pose.feet), FLOOR_SKIN);
    if (!tr_local_scene_is_empty(&move->collider.scene,
                                 box_union(start, box_moved(start, displacement)),
                                 substeps > LONG_FLIGHT)) {
        return false;
    }
    move->pose.feet = vec_add(move->pose.feet, displacement);
    move->is_verified = true;
    return true;
}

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

static void take_substeps(Move *move, Vec3 displacement, int count) {
    LocalScene *scene = &move->collider.scene;
    Path path = {vec_scale(displacement, count > 1 ? 1.0 / count : 1), count, count,
                 is_grounded(move)};
    estimate_ahead(move, path.delta, count);
    tr_collider_gather(&move->collider, move->pose.feet);
    move->is_buried = !move->is_verified && tr_shape_at_origin(solid_triangles(scene)) != NULL;
    if (move->is_buried || (!is_grounded(move) && cross_empty_space(move, displacement, count))) {
        return;
    }
    for (int left = count; left > 0 && scene->status.code == TREAD_OK; left--) {
        if (left < count) {
            estimate_ahead(move, path.delta, left);
        }
        advance(move, &path);
    }
}

void tr_collide_and_slide(Move *move, Vec3 displacement) {
    if (fabs(displacement.y) <= MIN_MOVE) {
        displacement.y = 0;
    } else if (displacement.y > 0) {
        move->pose = pose_in_air(move->pose.feet);
    }
    const double run = horizontal_length(displacement);
    if (run <= MIN_MOVE) {
        displacement = vec(0, displacement.y, 0);
    }
    const double longest = is_grounded(move) ? run : vec_length(displacement);
    const double max_substep = move->collider.capsule.max_substep;
    const int count = longest < max_substep ? 1 : (int)(longest / max_substep) + 1;
    /* A grounded capsule needs its fall only if it passes a ledge, so the fall is cut to fit the
     * substeps. */
    displacement.y = max_d(displacement.y, -count * max_substep);

    const bool was_grounded = is_grounded(move);
    take_substeps(move, displacement, count);
    if (was_grounded && !move->is_verified && !move->is_buried) {
        tr_stand_still(move);
    }
    if (is_grounded(move)) {
        /* In a tilted frame, rounding leaks a trace of the fall into the horizontal axes. */
        move->velocity = vec_length2(horizontal(move->velocity)) > MIN_MOVE * MIN_MOVE
                             ? horizontal(move->velocity)
                             : vec_all(0);
    }
}
