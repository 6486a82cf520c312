#include "mover/move.h"
#include "mover/ground.h"
#include "mover/substep.h"

/* A substep that fails is halved, down to this fraction of its length. */
#define MIN_SUBSTEP_FRACTION (1.0 / 16)

/* For a move through the air of more substeps than this, a gather of the whole path is worth its
 * cost. */
#define LONG_FLIGHT 6

static bool is_grounded(const Move *move) { return move->pose.ground.touching; }

static double walkable_steepness(const Capsule *capsule, Vec3 face) {
    return is_walkable(capsule, face) ? steepness(face) : 0;
}

static bool stays_in_one_plane(const CapsulePose *from, const CapsulePose *to) {
    const Vec3 moved = vec_sub(to->feet, from->feet);
    return fabs(moved.y) < FLOAT_ERROR ||
           (fabs(vec_dot(moved, to->face)) < FLOAT_ERROR &&
            vec_length2(vec_sub(from->ground.normal, to->face)) < SAME_NORMAL * SAME_NORMAL);
}

/* Records the part of a substep's rise that slopes do not explain, so that a camera can smooth it.
 */
static void record_step(Move *move, const CapsulePose *to) {
    const CapsulePose *from = &move->pose;
    if (!from->ground.touching || !to->ground.touching || stays_in_one_plane(from, to)) {
        return;
    }
    const Capsule *capsule = &move->collider.capsule;
    const double gradient =
        max_d(walkable_steepness(capsule, from->face), walkable_steepness(capsule, to->face));
    const double slope_rise = gradient * horizontal_length(vec_sub(to->feet, from->feet));
    const double rise = to->feet.y - from->feet.y;
    const Vec3 between = vec_sub(ground_point(capsule, to), ground_point(capsule, from));
    move->step_rise += rise - clamp(rise, -slope_rise, slope_rise);
    move->has_stepped |= fabs(between.y) > gradient * horizontal_length(between) + MIN_STEP_HEIGHT;
}

static void record_obstacle(Move *move, const Substep *substep) {
    if (substep->obstacle.touching) {
        move->obstacle = substep->obstacle;
    }
}

static void accept(Move *move, const CapsulePose *end) {
    record_step(move, end);
    move->pose = *end;
    move->is_verified = true;
}

/* The wedge rule: steep faces support the capsule if together they push it up as walkable ground
 * would, or if no fall between them can be found at all. */
static bool is_wedged(const Move *move, const Substep *fall) {
    return fall->outcome != SUBSTEP_MOVED ||
           (fall->active.count > 1 && is_walkable(&move->collider.capsule, fall->push));
}

static void stand_in_wedge(Move *move, const Substep *fall) {
    move->pose.ground = fall->obstacle;
    move->pose.face = is_walkable(&move->collider.capsule, fall->push) ? fall->push : vec(0, 1, 0);
    move->pose.ground.normal = move->pose.face;
    move->pose.is_wedged = true;
}

/* Tries a vertical substep, and halves it for as long as it fails. */
static void try_vertical(Move *move, double rise, Substep *substep) {
    double fraction = 1;
    do {
        tr_substep(&move->collider, &move->pose, vec(0, rise * fraction, 0), NULL, substep);
        fraction /= 2;
    } while (substep->outcome == SUBSTEP_FAILED && fraction >= MIN_SUBSTEP_FRACTION);
}

/* Returns whether the rise can go on. A ceiling ends the rise, but a steep overhang only deflects
 * it. */
static bool move_up(Move *move, double rise) {
    Substep substep;
    try_vertical(move, rise, &substep);
    record_obstacle(move, &substep);
    if (substep.outcome == SUBSTEP_MOVED) {
        accept(move, &substep.end);
    }
    if (substep.outcome != SUBSTEP_MOVED || -substep.push.y >= move->collider.capsule.walkable_y) {
        move->velocity.y = min_d(move->velocity.y, 0);
        return false;
    }
    return true;
}

void tr_settle(Move *move) {
    Substep trial;
    move->pose = pose_in_air(move->pose.feet);
    try_vertical(move, -TRIAL_FALL, &trial);
    if (trial.outcome == SUBSTEP_MOVED && trial.end.ground.touching) {
        accept(move, &trial.end);
    } else if (is_wedged(move, &trial)) {
        stand_in_wedge(move, &trial);
    }
}

/* A steep face deflects a fall but leaves the velocity alone. The slide then speeds up as a
 * frictionless one would, at any tick rate and whatever the stick does. */
static void move_down(Move *move, double fall) {
    Substep substep;
    try_vertical(move, -fall, &substep);
    if (substep.outcome == SUBSTEP_MOVED) {
        accept(move, &substep.end);
    }
    if (!is_grounded(move) && is_wedged(move, &substep)) {
        tr_settle(move); /* The slop alone can block a tiny fall, so a trial fall decides. */
    }
}

/* Slides the velocity and the next substep along the walls that deflected this substep. */
static void clip_to_walls(Move *move, const ActivePlanes *active, Vec3 *delta) {
    move->walls = walls_of(active);
    const Vec3 velocity = tr_slide_along(&move->walls, horizontal(move->velocity));
    move->velocity = vec(velocity.x, move->velocity.y, velocity.z);
    *delta = tr_slide_along(&move->walls, *delta);
}

/* The rest rule: a capsule that is not moving keeps its exact position while its ground is still
 * there. Returns whether that position is within the slop of the one that was `found`. */
static bool keep_position(const Move *move, CapsulePose *found) {
    const double rise = fabs(found->feet.y - move->pose.feet.y);
    if (rise * found->ground.normal.y <= SLOP) {
        found->feet = move->pose.feet;
    }
    /* On a steep edge, the pose that was found clear may be too far away to prove the kept one
     * clear. */
    found->is_clear &= rise <= SLOP;
    return rise <= SLOP;
}

static bool can_rest(const CapsulePose *pose) { return pose->ground.touching && !pose->is_wedged; }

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
    if (substep->outcome == SUBSTEP_BLOCKED && is_grounded(move) && can_rest(&substep->end) &&
        keep_position(move, &substep->end)) {
        accept(move, &substep->end);
    }
    return true;
}

/* Takes a horizontal substep, in parts if the whole of it fails. A wall that deflects it also clips
 * the velocity and `delta`, which is the next substep. */
static void move_sideways(Move *move, Vec3 *delta) {
    double fraction = 1;
    double left = 1;
    while (left > 0 && vec_length2(*delta) > MIN_MOVE * MIN_MOVE) {
        Substep substep;
        if (!has_walls(&move->last_walls) || !try_warm_start(move, *delta, &substep)) {
            tr_substep(&move->collider, &move->pose, vec_scale(*delta, fraction), move->bounds,
                       &substep);
        }
        record_obstacle(move, &substep);
        if (substep.outcome == SUBSTEP_FAILED && fraction > MIN_SUBSTEP_FRACTION) {
            fraction /= 2;
            continue;
        }
        if (substep.outcome == SUBSTEP_FAILED) {
            move->velocity = vec(0, move->velocity.y, 0);
            *delta = vec_all(0);
            return;
        }
        const bool was_grounded = is_grounded(move);
        if (substep.outcome == SUBSTEP_MOVED) {
            accept(move, &substep.end);
        }
        if (substep.active.count > 0) {
            clip_to_walls(move, &substep.active, delta);
        }
        if (was_grounded && (!is_grounded(move) || move->pose.is_wedged)) {
            tr_settle(move);
        }
        left -= fraction;
    }
}

/* Checks that the ground is still there under a capsule that has not moved. */
static void stand_still(Move *move) {
    CapsulePose found;
    tr_find_ground(&move->collider, &move->pose, move->pose.feet, &found);
    keep_position(move, &found);
    const bool is_clear =
        found.is_clear || penetration_at(&move->collider, found.feet) <= SLOP + FLOAT_ERROR;
    if (is_clear && can_rest(&found)) {
        move->pose = found;
        move->is_verified = true;
    } else {
        tr_settle(move);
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
static void estimate_ahead(Move *move, Vec3 sideways, double rise, int substeps) {
    Vec3 ahead = vec(sideways.x, is_grounded(move) ? 0 : rise, sideways.z);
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

/* The capsule goes up before it goes sideways, and down after, so that a jump clears all that it
 * can. */
static void advance(Move *move, Vec3 *sideways, double *rise) {
    if (*rise > 0 && !move_up(move, *rise)) {
        *rise = 0;
    }
    move_sideways(move, sideways);
    if (*rise > 0) {
        /* A slope may raise a jump, but does not end it. */
        move->pose = pose_in_air(move->pose.feet);
    } else if (*rise < 0 && !is_grounded(move)) {
        move_down(move, -*rise);
    }
}

static void take_substeps(Move *move, Vec3 displacement, int count) {
    const double fraction = count > 1 ? 1.0 / count : 1;
    Vec3 sideways = vec_scale(horizontal(displacement), fraction);
    double rise = displacement.y * fraction;
    estimate_ahead(move, sideways, rise, count);
    tr_collider_gather(&move->collider, move->pose.feet);
    if (!is_grounded(move) && cross_empty_space(move, displacement, count)) {
        return;
    }
    for (int left = count; left > 0 && move->collider.scene.status.code == TREAD_OK; left--) {
        if (left < count) {
            estimate_ahead(move, sideways, rise, left);
        }
        advance(move, &sideways, &rise);
    }
}

void tr_collide_and_slide(Move *move, Vec3 displacement) {
    if (fabs(displacement.y) <= MIN_MOVE) {
        displacement.y = 0;
    } else if (displacement.y > 0) {
        move->pose = pose_in_air(move->pose.feet);
    }
    const double run = horizontal_length(displacement);
    const double longest = is_grounded(move) ? run : max_d(run, fabs(displacement.y));
    const double max_substep = move->collider.capsule.max_substep;
    const int count = longest < max_substep ? 1 : (int)(longest / max_substep) + 1;
    /* A grounded capsule needs its fall only if it passes a ledge, so the fall is cut to fit the
     * substeps. */
    displacement.y = max_d(displacement.y, -count * max_substep);

    const bool was_grounded = is_grounded(move);
    take_substeps(move, displacement, count);
    if (was_grounded && !move->is_verified) {
        stand_still(move);
    }
    if (is_grounded(move)) {
        /* In a tilted frame, rounding leaks a trace of the fall into the horizontal axes. */
        move->velocity = vec_length2(horizontal(move->velocity)) > MIN_MOVE * MIN_MOVE
                             ? horizontal(move->velocity)
                             : vec_all(0);
    }
}
