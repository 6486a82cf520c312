#include "mover/move/in_air.h"
#include "mover/move/clip.h"
#include "mover/move/settle.h"

/* A substep that misses more than this fraction of its rise or fall takes the missing part again.
 */
#define MAX_MISSING_FRACTION 0.5

/* Contacts that leave less than this fraction of a rise end it. */
#define MIN_RISE_FRACTION 0.1

static bool are_vertical(Walls walls) {
    return fabs(walls.normals[0].y) + fabs(walls.normals[1].y) < SAME_NORMAL;
}

/* Such walls leave a rise or a fall alone, so they clip the velocity as they do on the ground. */
static bool meets_only_vertical_walls(const Substep *substep) {
    const ActivePlanes *active = &substep->active;
    return active->count > 0 && active->count <= 2 && active->count == substep->planes.count &&
           are_vertical(walls_of(active));
}

void tr_take_air_substep(Move *move, const Substep *substep) {
    if (substep->outcome == SUBSTEP_FAILED) {
        stop_sideways(move);
        return;
    }
    if (substep->outcome == SUBSTEP_MOVED) {
        tr_accept_pose(move, &substep->end);
    }
    if (substep->is_on_crease || meets_only_vertical_walls(substep)) {
        clip_to_walls(move, &substep->active);
    } else if (substep->planes.count > 0) {
        tr_clip_in_air(move, substep);
        const Walls walls = walls_of(&substep->active);
        move->walls = substep->active.count > 0 && are_vertical(walls) ? walls : move->walls;
    }
}

/* A push into a wall can cancel a substep's rise or fall, although the contacts have left the
 * vertical speed alone. What is missing of the height `wanted` is then taken by itself, so that no
 * wall holds the capsule up. */
static void finish_vertical_part(Move *move, double start, double wanted, Substep *substep) {
    const double missing = start + wanted - move->pose.feet.y;
    if (fabs(wanted) > MIN_MOVE && missing / wanted > MAX_MISSING_FRACTION) {
        const double rise = missing / wanted < 1 ? missing : wanted;
        tr_substep(&move->collider, &move->pose, vec(0, rise, 0), NULL, substep);
        tr_take_air_substep(move, substep);
    }
}

/* A rise that goes on under a sloping ceiling would slide the capsule up that slope, against its
 * motion. So the substep is taken again, with only the rise that reaches the ceiling. */
static void stop_at_ceiling(Move *move, Vec3 delta, Substep *substep) {
    const Planes *planes = &substep->planes;
    double rise = delta.y;
    for (const Plane *plane = planes->items; plane < planes->items + planes->count; plane++) {
        if (is_ceiling(&move->collider.capsule, plane->normal)) {
            const double gap = vec_dot(plane->normal, move->pose.feet) - plane->offset +
                               max_d(horizontal_dot(plane->normal, delta), 0);
            /* The rise goes past the slop, so that a ceiling is still found as a contact. */
            rise = min_d(rise, (max_d(gap, 0) + 2 * SLOP) / -plane->normal.y);
        }
    }
    if (rise < delta.y) {
        Substep lower;
        tr_substep(&move->collider, &move->pose, at_height(delta, rise), move->bounds, &lower);
        if (lower.outcome == SUBSTEP_MOVED) {
            substep->outcome = SUBSTEP_MOVED;
            substep->end = lower.end;
        }
    }
}

void tr_finish_in_air(Move *move, double fraction, Substep *substep) {
    const Vec3 delta = vec_scale(move->path.delta, fraction);
    const bool goes_sideways = !vec_is_zero(horizontal(delta));
    const double start = move->pose.feet.y;
    const bool has_landed = substep->outcome == SUBSTEP_MOVED && substep->end.ground.touching &&
                            !is_stopped_by_graze(substep, horizontal(delta));
    if (goes_sideways && !has_landed && (substep->has_met_ground || substep->end.ground.touching)) {
        /* This is the snag rule in the air: the step that the capsule met leads nowhere. */
        tr_substep_without_ground(&move->collider, move->pose.feet, delta, move->bounds, substep);
    }
    if (delta.y > 0 && substep->planes.count > 0) {
        stop_at_ceiling(move, delta, substep);
    }
    tr_take_air_substep(move, substep);
    if (delta.y > 0) {
        /* A slope may raise a jump, but does not end it. */
        move->pose = pose_in_air(move->pose.feet);
    } else if (is_grounded(move) && move->pose.feet.y > start) {
        /* Mounting an edge ends the fall, even if the capsule leaves that edge again at once. */
        move->velocity.y = move->path.delta.y = 0;
    }
    if (goes_sideways && !is_grounded(move)) {
        finish_vertical_part(move, start, move->path.delta.y * fraction, substep);
    }
    const bool is_stuck = substep->outcome != SUBSTEP_MOVED;
    const bool is_hindered = is_stuck || substep->active.count > 1 || move->path.has_failed;
    const bool hardly_rises = move->pose.feet.y - start < MIN_RISE_FRACTION * delta.y;
    if (move->path.delta.y > MIN_MOVE && (is_stuck || hardly_rises)) {
        move->velocity.y = min_d(move->velocity.y, 0);
        move->path.delta.y = 0;
    } else if (delta.y < 0 && is_hindered && !is_grounded(move)) {
        tr_settle_hindered_fall(move, is_stuck && move->path.delta.y < -MIN_MOVE);
    }
}
