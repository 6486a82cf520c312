#include "mover/move/on_ground.h"
#include "mover/ground/candidates.h"
#include "mover/move/in_air.h"
#include "mover/move/settle.h"

/* A wall that rightly blocks a substep leaves no more than this fraction of it to slide with. */
#define MAX_BLOCKED_FRACTION 0.1

/* Scales down the fall of a capsule that has just left the ground, since gravity acts only for the
 * part of the tick that is left. */
static void begin_fall(Move *move) {
    const double fraction = move->path.left / move->path.count;
    move->velocity.y = max_d(move->velocity.y, move->velocity.y * fraction);
    move->path.delta.y *= fraction;
    move->path.fall_is_pending = false;
}

/* Returns whether a substep on the ground got nowhere, although its walls leave the capsule a
 * direction to slide in, or belong to a step that it did not take. */
static bool is_jammed(const Substep *substep, Vec3 delta) {
    return substep->outcome == SUBSTEP_FAILED ||
           (substep->outcome == SUBSTEP_BLOCKED &&
            (substep->active.count == 0 || substep->has_met_lintel ||
             fraction_left(substep, delta) > MAX_BLOCKED_FRACTION));
}

/* Returns whether a substep ended lower than the ground at its start explains. From a steep edge,
 * that is lower than a roll down the edge can go. */
static bool steps_down(const Move *move, const Substep *substep, Vec3 delta) {
    const Capsule *capsule = &move->collider.capsule;
    if (!is_walkable(capsule, move->pose.ground.normal)) {
        return substep->end.feet.y < ground_point(capsule, &move->pose).y - capsule->radius;
    }
    const double slope_drop = max_d(-vec_dot(gradient_under(&move->pose), delta), 0);
    return move->pose.feet.y - substep->end.feet.y > slope_drop + MIN_STEP_HEIGHT;
}

/* Returns whether a capsule on a steep edge was blocked in a corner, which the edge's own seams can
 * seem to make. A substep that fits in the skins cannot show that the corner is false. */
static bool is_caught_on_edge(const Move *move, const Substep *substep, Vec3 delta) {
    return substep->outcome == SUBSTEP_BLOCKED && substep->active.count > 1 &&
           !is_walkable(&move->collider.capsule, move->pose.ground.normal) &&
           GRAZING_FRACTION * vec_length(delta) > 2 * FLOOR_SKIN;
}

/* Returns whether a substep on the ground lost most of its speed to a slope that it only grazed, to
 * a seam, or to something that it met only by snapping down. */
static bool is_tripped(const Move *move, const Substep *substep, Vec3 delta) {
    return is_stopped_by_graze(substep, delta) || is_caught_on_edge(move, substep, delta) ||
           (substep->active.count > 0 &&
            substep->end.feet.y < move->pose.feet.y - MIN_STEP_HEIGHT &&
            steps_down(move, substep, delta) && fraction_left(substep, delta) < GRAZING_FRACTION);
}

/* Lists the move's bounds, and a plane for any face that the capsule stands on. Without that plane,
 * a ceiling could slide the capsule down through its floor skin. */
static void find_snag_bounds(const Move *move, Vec3 delta, Planes *bounds) {
    const CapsulePose *pose = &move->pose;
    bounds->count = 0;
    if (move->bounds != NULL) {
        planes_copy(bounds, move->bounds);
    }
    if (!pose->is_wedged && !is_on_edge(pose) && is_walkable(&move->collider.capsule, pose->face)) {
        const Vec3 normal = vec_dot(pose->face, delta) > 0 ? pose->face : vec(0, 1, 0);
        tr_planes_add(bounds, (Plane){normal, vec_dot(normal, pose->feet)},
                      vec_add(pose->feet, delta));
    }
}

/* The snag rule: if following the ground stops the capsule and nothing faces it, the capsule goes
 * on at the height that it has. Returns false, with nothing changed, unless that makes at least the
 * fraction `min_progress` of the substep. */
static bool pass_snag(Move *move, Vec3 delta, double min_progress) {
    Substep without_ground;
    Planes bounds;
    find_snag_bounds(move, delta, &bounds);
    tr_substep_without_ground(&move->collider, move->pose.feet, delta, &bounds, &without_ground);
    /* The corner of a high step is no snag. A capsule that left the ground could mount it. */
    const bool is_in_corner = without_ground.has_met_high_step && without_ground.active.count > 1;
    if (without_ground.outcome != SUBSTEP_MOVED || is_in_corner ||
        vec_dot(vec_sub(without_ground.end.feet, move->pose.feet), delta) <
            min_progress * vec_length2(delta)) {
        return false;
    }
    /* The fall has not begun, so only the horizontal parts are clipped. */
    const double fall_speed = move->velocity.y;
    const double fall = move->path.delta.y;
    move->velocity.y = move->path.delta.y = 0;
    tr_take_air_substep(move, &without_ground);
    move->velocity.y = fall_speed;
    move->path.delta.y = fall;
    return true;
}

/* The corner rule: a move ends if its walls have turned it back, or if they leave a slide that the
 * capsule could not make. */
static bool is_cornered(const Move *move, const Substep *substep, Vec3 delta) {
    return substep->active.count > 0 &&
           (horizontal_dot(move->path.delta, move->path.whole) < 0 ||
            (substep->outcome == SUBSTEP_BLOCKED &&
             fraction_left(substep, delta) * vec_length(delta) > FLOOR_SKIN));
}

/* The lintel rule: a ceiling over a step does not deflect a capsule that stays below that step.
 * Returns whether the capsule went farther by keeping its height. */
static bool pass_under_lintel(Move *move, Vec3 delta, const Substep *substep) {
    const Vec3 moved = vec_sub(substep->end.feet, move->pose.feet);
    return substep->has_met_lintel && moved.y <= MIN_STEP_HEIGHT &&
           pass_snag(move, delta, vec_dot(moved, delta) / vec_length2(delta));
}

static void take_ground_substep(Move *move, Vec3 delta, const Substep *substep) {
    if (is_jammed(substep, delta)) {
        if (!pass_snag(move, delta, 0)) {
            stop_sideways(move);
        }
        return;
    }
    if (pass_under_lintel(move, delta, substep) ||
        (is_tripped(move, substep, delta) && pass_snag(move, delta, GRAZING_FRACTION))) {
        return;
    }
    if (substep->outcome == SUBSTEP_MOVED) {
        tr_accept_pose(move, &substep->end);
    }
    if (substep->active.count > 0) {
        clip_to_walls(move, &substep->active);
    }
    if (is_cornered(move, substep, delta)) {
        stop_sideways(move);
    }
}

void tr_finish_on_ground(Move *move, Vec3 delta, const Substep *substep) {
    const CapsulePose start = move->pose;
    take_ground_substep(move, delta, substep);
    const bool is_on_crease =
        move->pose.is_wedged && substep->is_on_crease && substep->outcome == SUBSTEP_MOVED;
    if (!is_on_firm_ground(&move->pose) && !is_on_crease) {
        tr_regain_ground(move, &start);
        move->path.has_settled = true;

        /* If the return to the ground has undone the substep, its walls were no mere snag. */
        const double progress = vec_dot(vec_sub(move->pose.feet, start.feet), delta);
        if (substep->active.count > 0 && is_grounded(move) &&
            progress < MAX_BLOCKED_FRACTION * vec_length2(delta)) {
            clip_to_walls(move, &substep->active);
        }
    }
    if (!is_grounded(move) && move->path.fall_is_pending) {
        begin_fall(move);
    }
}
