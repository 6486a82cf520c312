#include "moves/shimmy.h"
#include "mover/mover.h"
#include "moves/probes/wall.h"

/* The hands grasp an edge this far from the capsule's side, and this far above or below them, as
 * fractions of the radius. */
#define REACH_PER_RADIUS 0.75
#define GRASP_PER_RADIUS 0.35

/* The capsule hangs this many metres clear of the edge, and stays put within as many of its place.
 */
#define CLEARANCE 2e-3

/* The arms draw the body in to the edge, or out from under it, at this many m/s. */
#define PULLING_SPEED 2.0

/* A step along the edge is taken only if the scene allows this fraction of it. */
#define MIN_PROGRESS 0.5

TreadStatus tr_find_handhold(const MoveContext *move, Vec3 direction, double hands, double fall,
                             Ledge *ledge) {
    const double radius = move->context.capsule.radius;
    const double grasp = GRASP_PER_RADIUS * radius;
    /* A wall that leans back holds the capsule's base out from its edge. */
    TreadHit wall;
    TRY(tr_probe_wall(&move->context, direction, 2 * radius, &wall));
    const double lean = wall.found ? max_d(wall.normal.y, 0) / horizontal_length(wall.normal) : 0;
    const double farthest = (1 + REACH_PER_RADIUS) * radius + lean * (hands - radius);
    TRY(tr_probe_ledge(
        &move->context,
        (LedgeSearch){direction, hands - (fall > 0 ? fall : grasp), hands + grasp, farthest},
        ledge));
    ledge->found &= !ledge->is_dynamic;
    return success();
}

/* Returns the displacement that puts the hands on the edge and draws the body to its place. */
static Vec3 to_handhold(const MoveContext *move, double hands, const Ledge *ledge) {
    const double gap =
        horizontal_dot(ledge->point, ledge->toward) - move->context.capsule.radius - CLEARANCE;
    const double rise = ledge->point.y - hands;
    const double most = PULLING_SPEED * move->context.dt;
    const double run = fabs(gap) > CLEARANCE ? clamp(gap, -most, most) : 0;
    return vec_add_scaled(vec(0, fabs(rise) > CLEARANCE ? rise : 0, 0), ledge->toward, run);
}

/* Makes a displacement with a copy of the mover, and takes it if most of `progress` is made and the
 * hands still have an edge in the direction of the ledge. */
static TreadStatus try_step(MoveContext *move, double hands, Vec3 displacement, Vec3 progress,
                            Ledge *ledge, bool *is_taken) {
    TreadMover copy = *move->context.mover;
    MoveContext trial = *move;
    trial.context.mover = &copy;
    TRY(tr_mover_move(&trial.context, axes_to_parent(&move->axes, displacement)));
    const Vec3 moved =
        axes_to_local(&move->axes, vec_sub(copy.position, move->context.mover->position));
    Ledge next = {0};
    if (vec_dot(moved, progress) >= MIN_PROGRESS * vec_length2(progress)) {
        TRY(tr_find_handhold(&trial, ledge->toward, hands, 0, &next));
    }
    *is_taken = next.found;
    if (next.found) {
        move->displacement = displacement;
        *ledge = next;
    }
    return success();
}

/* Steps are no longer than the hands can follow on a sloping edge or round a corner. */
static TreadStatus step_along(MoveContext *move, double hands, double speed, Ledge *ledge,
                              bool *is_taken) {
    const double longest = GRASP_PER_RADIUS * move->context.capsule.radius;
    const Vec3 right = vec_cross(ledge->toward, vec(0, 1, 0));
    const Vec3 step = vec_scale(right, clamp(speed * move->context.dt, -longest, longest));
    TRY(try_step(move, hands, vec_add(to_handhold(move, hands, ledge), step), step, ledge,
                 is_taken));
    if (*is_taken) {
        move->velocity = vec_scale(step, 1 / move->context.dt);
        return success();
    }
    /* In an inner corner, the wall that blocks the way may have an edge of its own. */
    Ledge across;
    TRY(tr_find_handhold(move, vec_normalize(step), hands, 0, &across));
    *ledge = across.found ? across : *ledge;
    return success();
}

TreadStatus tr_shimmy(MoveContext *move, double hands, double speed, Ledge *ledge) {
    bool is_taken = false;
    move->context.mover->memory.slide = (TreadSlide){0};
    move_at_velocity(move, vec_all(0));
    TRY(speed != 0 ? step_along(move, hands, speed, ledge, &is_taken) : success());
    const Vec3 hold = to_handhold(move, hands, ledge);
    if (!is_taken && !vec_is_zero(hold)) {
        TRY(try_step(move, hands, hold, hold, ledge, &is_taken));
    }
    if (!is_taken && hold.y != 0) {
        /* A wall that leans or bulges holds the body farther out. */
        TRY(try_step(move, hands, vec(0, hold.y, 0), vec(0, hold.y, 0), ledge, &is_taken));
    }
    return success();
}
