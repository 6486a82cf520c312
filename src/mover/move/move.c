#include "mover/move/move.h"
#include "mover/move/easy.h"
#include "mover/move/in_air.h"
#include "mover/move/look_ahead.h"
#include "mover/move/on_ground.h"
#include "mover/move/settle.h"
#include "mover/move/substep.h"

/* A wall that leaves this fraction of a substep is beside the capsule, and no riser in its path. */
#define MIN_UNHINDERED_FRACTION 0.9

/* A steep slope that leaves less than this fraction of a substep may have stopped the capsule
 * short, since a flattened plane only estimates a curved surface. */
#define MIN_SLOPE_FRACTION (MIN_UNHINDERED_FRACTION / 2)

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
    if (substep->outcome == SUBSTEP_BLOCKED && is_grounded(move) &&
        is_on_firm_ground(&substep->end) && tr_keep_position(move, &substep->end)) {
        tr_accept_pose(move, &substep->end);
    }
    return true;
}

/* Returns whether the warm start gave the substep. */
static bool try_substep(Move *move, Vec3 delta, Substep *substep) {
    if (has_walls(&move->last_walls) && !move->pose.is_wedged &&
        try_warm_start(move, delta, substep)) {
        return true;
    }
    tr_substep(&move->collider, &move->pose, delta, move->bounds, substep);
    return false;
}

/* Returns whether a substep changed the height by more than its own rise and the slope at its end
 * explain. */
static bool is_step_apart(const Move *move, const CapsulePose *end, Vec3 delta) {
    const double slope_rise = is_walkable(&move->collider.capsule, end->face)
                                  ? horizontal_length(delta) * steepness(end->face)
                                  : 0;
    return fabs(end->feet.y - move->pose.feet.y) > fabs(delta.y) + slope_rise + MIN_STEP_HEIGHT;
}

/* The tick rate rule: a long substep blurs the place where the capsule leaves the ground, mounts an
 * edge, meets a riser while it steps, or is stopped by a curved surface. Such a substep is halved
 * until it is short. A warm start only goes on along a wall that the capsule had met already. */
static bool is_too_coarse(const Move *move, Vec3 delta, const Substep *substep, bool is_warm) {
    const double fine = FINE_SUBSTEP_PER_RADIUS * move->collider.capsule.radius;
    if (horizontal_dot(delta, delta) <= fine * fine) {
        return false;
    }
    const bool has_moved = substep->outcome == SUBSTEP_MOVED;
    const CapsulePose *end = &substep->end;
    if (is_grounded(move)) {
        if (has_moved && !end->ground.touching) {
            return true;
        }
        if (substep->active.count == 0 || is_warm) {
            return false;
        }
        const bool may_be_riser =
            substep->has_met_step || (has_moved && is_step_apart(move, end, delta));
        const bool may_stop_short = substep->has_met_slope && has_moved && !move->pose.is_wedged;
        return (may_be_riser || may_stop_short) &&
               (!has_moved || fraction_left(substep, delta) <
                                  (may_be_riser ? MIN_UNHINDERED_FRACTION : MIN_SLOPE_FRACTION));
    }
    if (!has_moved || !end->ground.touching || delta.y > 0) {
        return false;
    }
    const bool meets_edge = is_on_edge(end) && vec_dot(end->ground.normal, horizontal(delta)) < 0;
    return meets_edge || is_step_apart(move, end, delta);
}

static void finish_substep(Move *move, Vec3 delta, double fraction, Substep *substep) {
    const bool has_hit = substep->obstacle.contact.touching && !substep->is_on_crease;
    const Vec3 velocity = is_grounded(move) ? horizontal(move->velocity) : move->velocity;
    if (has_hit) {
        move->obstacle = substep->obstacle;
    }
    if (is_grounded(move)) {
        tr_finish_on_ground(move, delta, substep);
    } else {
        tr_finish_in_air(move, fraction, substep);
    }
    if (has_hit && move->log != NULL) {
        log_hit(move->log, (LoggedHit){move->pose.feet, velocity, move->obstacle.contact.normal});
    }
}

/* Takes one whole substep, in parts if it must. */
static void advance(Move *move) {
    const double end = move->path.left - 1;
    double fraction = 1;
    move->path.has_failed = false;
    while (move->path.left > end) {
        const Vec3 whole = is_grounded(move) ? horizontal(move->path.delta) : move->path.delta;
        if (vec_length2(whole) <= MIN_MOVE * MIN_MOVE) {
            move->path.left = end;
            return;
        }
        const Vec3 delta = vec_scale(whole, fraction);
        if (fraction < 1) {
            tr_gather_for_part(move, delta);
        }
        Substep substep;
        const bool is_warm = try_substep(move, delta, &substep);
        move->path.has_failed |= substep.outcome == SUBSTEP_FAILED;
        if (fraction > MIN_SUBSTEP_FRACTION &&
            (substep.outcome == SUBSTEP_FAILED || is_too_coarse(move, delta, &substep, is_warm))) {
            fraction /= 2;
            continue;
        }
        move->path.left -= fraction;
        finish_substep(move, delta, fraction, &substep);
        /* Once the path has been clipped along the walls, the rest of it is tried at once. */
        const double rest = move->path.left - end;
        fraction = substep.active.count > 0 ? rest : min_d(fraction, rest);
    }
}

/* Makes the whole move at once if its path is empty, so that a long fall costs no more than a short
 * one. */
static bool cross_empty_space(Move *move, Vec3 displacement) {
    const Vec3 end = vec_add(move->pose.feet, displacement);
    if (!is_within_bounds(move, end) || !tr_is_path_empty(move, displacement)) {
        return false;
    }
    move->pose.feet = end;
    move->is_verified = true;
    return true;
}

/* Makes the move's first gather. Returns false if that settles the move, because the capsule is
 * buried or has crossed empty space. */
static bool begin_substeps(Move *move) {
    tr_gather_for_substep(move);
    move->is_buried =
        !move->is_verified && shape_at_origin(solid_triangles(&move->collider.scene)) != NULL;
    return !move->is_buried && (is_grounded(move) || !cross_empty_space(move, move->path.whole));
}

/* In a short move each easy substep makes its own tight gather, which the general substep then
 * takes over if it must. A long move gathers once for all its substeps. */
static void take_substeps(Move *move, Vec3 displacement, int count) {
    LocalScene *scene = &move->collider.scene;
    move->path = (Path){.whole = displacement,
                        .delta = vec_scale(displacement, count > 1 ? 1.0 / count : 1),
                        .left = count,
                        .count = count,
                        .fall_is_pending = is_grounded(move)};
    const bool is_short = count <= MAX_TIGHT_SUBSTEPS;
    local_scene_forget(scene);
    if (!is_short && !begin_substeps(move)) {
        return;
    }
    for (int left = count; left > 0 && scene->status.code == TREAD_OK; left--) {
        forget_tight(scene);
        if (tr_take_easy_substep(move)) {
            continue;
        }
        if (!is_short || left < count) {
            tr_gather_for_substep(move);
        } else if (!begin_substeps(move)) {
            return;
        }
        advance(move);
    }
}

void tr_collide_and_slide(Move *move, Vec3 displacement) {
    if (fabs(displacement.y) <= MIN_MOVE) {
        displacement.y = 0;
    } else if (displacement.y > 0) {
        move->pose = pose_in_air(move->pose.feet);
    }
    if (horizontal_dot(displacement, displacement) <= MIN_MOVE * MIN_MOVE) {
        displacement = vec(0, displacement.y, 0);
    }
    const double max_substep = move->collider.capsule.max_substep;
    const double length2 = vec_length2(is_grounded(move) ? horizontal(displacement) : displacement);
    const int count =
        length2 < max_substep * max_substep ? 1 : (int)(sqrt(length2) / max_substep) + 1;
    /* A grounded capsule needs its fall only if it passes a ledge, so the fall is cut to fit the
     * substeps. */
    displacement.y = max_d(displacement.y, -count * max_substep);

    const bool was_grounded = is_grounded(move);
    take_substeps(move, displacement, count);
    if (was_grounded && !move->is_verified && !move->is_buried && !move->path.has_settled) {
        tr_stand_still(move);
    }
    if (is_grounded(move)) {
        /* In a tilted frame, rounding leaks a trace of the fall into the horizontal axes. */
        move->velocity = vec_length2(horizontal(move->velocity)) > MIN_MOVE * MIN_MOVE
                             ? horizontal(move->velocity)
                             : vec_all(0);
    }
}
