#include "mover/move/settle.h"
#include "mover/ground/ground.h"
#include "mover/move/substep.h"

/* A trial fall that had to be cut below this fraction of its length shows that the capsule cannot
 * fall. */
#define MIN_FREE_FRACTION 0.25

typedef struct TrialFall {
    Substep substep;
    double fraction; /* How much of the fall was tried in the end. */
} TrialFall;

/* Lowers the capsule by `distance`, and halves that for as long as the substep fails. */
static void try_fall(Move *move, double distance, TrialFall *trial) {
    Substep *substep = &trial->substep;
    trial->fraction = 1;
    while (true) {
        const Vec3 delta = vec(0, -distance * trial->fraction, 0);
        tr_substep(&move->collider, &move->pose, delta, NULL, substep);
        if (substep->outcome != SUBSTEP_FAILED || trial->fraction <= MIN_SUBSTEP_FRACTION) {
            return;
        }
        trial->fraction /= 2;
    }
}

/* The wedge rule: steep faces support the capsule if together they push it up as walkable ground
 * would, or if hardly any fall between them can be found. */
static bool shows_wedge(const Move *move, const TrialFall *trial) {
    return trial->substep.outcome != SUBSTEP_MOVED || trial->fraction < MIN_FREE_FRACTION ||
           (trial->substep.active.count > 1 &&
            is_walkable(&move->collider.capsule, substep_push(&trial->substep)));
}

/* The capsule sinks straight to the bottom of a wedge that it is clearly above. It does not creep
 * along the wedge. */
static void stand_in_wedge(Move *move, const TrialFall *trial, bool may_sink) {
    const Substep *fall = &trial->substep;
    const Vec3 normal = is_walkable(&move->collider.capsule, substep_push(&trial->substep))
                            ? substep_push(&trial->substep)
                            : vec(0, 1, 0);
    if (may_sink && fall->outcome == SUBSTEP_MOVED && trial->fraction >= MIN_FREE_FRACTION &&
        vec_dot(vec_sub(move->pose.feet, fall->end.feet), normal) > FLOOR_SKIN) {
        tr_accept_pose(move, &fall->end);
    }
    move->pose.ground = fall->obstacle.contact;
    move->pose.ground.normal = move->pose.face = normal;
    move->pose.is_wedged = true;
}

/* Puts the capsule on any support within `distance` below, and at most `max_run` to the side.
 * Returns false, with the capsule in the air where it was, if there is none. */
static bool settle_within(Move *move, double distance, double max_run, TrialFall *trial) {
    move->pose = pose_in_air(move->pose.feet);
    try_fall(move, distance, trial);
    CapsulePose *end = &trial->substep.end;
    const bool is_near =
        end->is_wedged || horizontal_length(vec_sub(end->feet, move->pose.feet)) <= max_run;
    if (trial->substep.outcome == SUBSTEP_MOVED && end->ground.touching && is_near) {
        const double tolerance = end->is_wedged ? FLOOR_SKIN : SLOP;
        end->feet = vec_length(vec_sub(end->feet, move->pose.feet)) <= tolerance ? move->pose.feet
                                                                                 : end->feet;
        tr_accept_pose(move, end);
    } else if (shows_wedge(move, trial)) {
        stand_in_wedge(move, trial, is_near);
    }
    return is_grounded(move);
}

void tr_settle(Move *move) {
    TrialFall trial;
    settle_within(move, TRIAL_FALL, DBL_MAX, &trial);
}

/* A landing in a wedge keeps only the speed along the wedge. Its sides are the first contact and
 * the one that is most opposed to that. */
static void land_in_wedge(Move *move, const Planes *planes) {
    const Plane *first = planes->items;
    const Plane *opposite = first;
    for (const Plane *plane = first + 1; plane < first + planes->count; plane++) {
        opposite = vec_dot(plane->normal, first->normal) < vec_dot(opposite->normal, first->normal)
                       ? plane
                       : opposite;
    }
    const Vec3 sides[] = {vec_normalize(horizontal(first->normal)),
                          vec_normalize(horizontal(opposite->normal))};
    const Vec3 across = vec_normalize(vec_sub(sides[0], sides[1]));
    const Vec3 run = horizontal(move->velocity);
    if (!crosses_furrow(run, across, -min_d(vec_dot(run, sides[0]), vec_dot(run, sides[1])))) {
        move->velocity = vec_reject(move->velocity, across);
    }
}

void tr_settle_hindered_fall(Move *move, bool is_stuck) {
    TrialFall trial;
    if (!settle_within(move, TRIAL_FALL, DBL_MAX, &trial) && is_stuck) {
        tr_accept_pose(move, &trial.substep.end);
    } else if (move->pose.is_wedged && trial.substep.planes.count > 1) {
        land_in_wedge(move, &trial.substep.planes);
    }
}

/* The roll rule: a capsule that leaves an edge starts its fall from where its roll over that edge
 * ends, however long the substep was. */
static void finish_roll(Move *move, const CapsulePose *start) {
    const Capsule *capsule = &move->collider.capsule;
    const double drop = move->pose.feet.y - (ground_point(capsule, start).y - roll_depth(capsule));
    if (drop > FLOOR_SKIN) {
        TrialFall roll;
        try_fall(move, min_d(drop, capsule->max_substep), &roll);
        if (roll.substep.outcome == SUBSTEP_MOVED && roll.substep.active.count == 0) {
            tr_accept_pose(move, &roll.substep.end);
        }
    }
}

void tr_regain_ground(Move *move, const CapsulePose *start) {
    const Capsule *capsule = &move->collider.capsule;
    if (!start->is_wedged && is_on_edge(start) && !is_grounded(move)) {
        finish_roll(move, start);
        if (is_grounded(move)) {
            return;
        }
    }
    TrialFall trial;
    /* Ground that lies back down a steep face would undo the substep, so the capsule falls to it
     * instead. */
    if (settle_within(move, TRIAL_FALL, FLOOR_SKIN, &trial) || !start->is_wedged) {
        return;
    }
    /* A crease may bend down as steeply as any walkable slope. That long fall is tried last, since
     * deep inside the faces it finds their seams too. */
    const double run = horizontal_length(vec_sub(move->pose.feet, start->feet));
    const double distance = min_d(TRIAL_FALL + 2 * run * capsule->max_gradient,
                                  max_d(capsule->max_substep, TRIAL_FALL));
    settle_within(move, distance, FLOOR_SKIN, &trial);
}

bool tr_keep_position(const Move *move, CapsulePose *found) {
    const double rise = fabs(found->feet.y - move->pose.feet.y);
    if (rise * found->ground.normal.y <= SLOP) {
        found->feet = move->pose.feet;
    }
    /* On a steep edge, the pose that was found clear may be too far away to prove the kept one
     * clear. */
    found->is_clear &= rise <= SLOP;
    return rise <= SLOP;
}

/* A still body in a clear pose never rises. Returns whether `found` was lowered to `rest`. */
static inline bool undo_rise(Collider *collider, Vec3 rest, CapsulePose *found) {
    const bool is_undone =
        found->feet.y > rest.y && penetration_at(collider, rest) <= SLOP + FLOAT_ERROR;
    if (is_undone) {
        found->feet = rest;
        found->is_clear = true;
    }
    return is_undone;
}

void tr_stand_still(Move *move) {
    CapsulePose found;
    tr_find_ground(&move->collider, &move->pose, move->pose.feet, true, &found);
    tr_keep_position(move, &found);
    const Vec3 rest = move->pose.feet;
    undo_rise(&move->collider, rest, &found);
    const bool is_clear =
        found.is_clear || penetration_at(&move->collider, found.feet) <= SLOP + FLOAT_ERROR;
    if (is_clear && is_on_firm_ground(&found)) {
        move->pose = found;
        move->is_verified = true;
    } else {
        tr_settle(move);
        move->step_rise = undo_rise(&move->collider, rest, &move->pose) ? 0 : move->step_rise;
    }
}
