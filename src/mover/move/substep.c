/* Each iteration finds the ground at a position, takes a plane from each contact that is too near,
 * and moves the position to the point nearest the target that all the planes so far allow. */
#include "mover/move/substep.h"
#include "mover/ground/ground.h"
#include "mover/move/crease.h"
#include "mover/seams.h"

/* Flat walls need two iterations: one to find them and one to check the result. Curved walls need
 * more. */
#define MAX_ITERATIONS 6

typedef struct SubstepSolver {
    Collider *collider;
    const CapsulePose *from;
    Vec3 delta, target;
    Surfaces surfaces;   /* The contacts' true planes, where the substep's own may be flattened. */
    bool is_vertical;    /* The substep has no horizontal part. */
    bool ignores_ground; /* No ground raises or lowers the capsule. */
    int iteration;
} SubstepSolver;

/* Adds the plane of a contact. Returns false if the contact is deeper than the slop, and flattening
 * leaves no direction out of it. */
static bool add_plane(SubstepSolver *solver, const TriangleHit *contact, bool is_step,
                      Substep *substep) {
    const CapsulePose *pose = &substep->end;
    const Vec3 normal = vec_load(contact->normal);
    const Vec3 direction =
        solver->from->ground.touching || pose->ground.touching ? flattened(normal, pose) : normal;
    const double length = vec_length(direction);
    const double depth = contact_depth(solver->collider, contact);
    substep->has_met_slope |= normal.y > MIN_SLIDE_Y;
    substep->has_met_step |= is_walkable(&solver->collider->capsule, normal);
    const double height = solver->collider->capsule.radius - contact->value * normal.y;
    substep->has_met_high_step |= is_step && height > solver->collider->capsule.max_step;
    substep->opposition =
        max_d(substep->opposition, -vec_dot(vec_normalize(horizontal(normal)), solver->delta));
    surfaces_add(&solver->surfaces, (Plane){normal, vec_dot(normal, pose->feet) + depth}, is_step);
    if (length < MIN_HORIZONTAL_NORMAL) {
        return depth <= SLOP;
    }
    const bool is_estimate = solver->iteration == 0 && !solver->is_vertical && is_sloping(normal);
    tr_planes_add(&substep->planes,
                  contact_plane(direction, depth, pose->feet, solver->from->feet, is_estimate),
                  solver->target);
    return true;
}

/* Returns whether a step has raised a pose from the walkable ground at the substep's start. */
static bool is_up_a_step(const SubstepSolver *solver, const CapsulePose *pose) {
    const Capsule *capsule = &solver->collider->capsule;
    const double slope_rise = horizontal_length(solver->delta) * capsule->max_gradient;
    return pose->feet.y > solver->target.y + slope_rise + MIN_STEP_HEIGHT &&
           is_walkable(capsule, solver->from->ground.normal);
}

/* Returns whether the nearest of the `count` contacts that were found last is a step that was not
 * taken. Either its tread or its riser may have given the contact with its edge. */
static bool is_nearest_a_step(const SubstepSolver *solver, uint32_t count) {
    const TriangleHit *contacts = found_contacts(solver->collider);
    const TriangleHit *nearest = nearest_of(contacts, count);
    if (nearest->normal[1] <= MIN_SLIDE_Y ||
        !(solver->ignores_ground || is_on_firm_ground(solver->from))) {
        return false;
    }
    for (const TriangleHit *contact = contacts; contact < contacts + count; contact++) {
        if (contact->value < nearest->value + FLOAT_ERROR && is_tread(solver->collider, contact)) {
            return true;
        }
    }
    return false;
}

/* Adds planes for the `count` contacts that were found last, nearest first. A seam gives no plane,
 * and if it matters after all, the next iteration finds it again. Returns false if a contact is too
 * deep. */
static bool add_planes(SubstepSolver *solver, uint32_t count, Substep *substep) {
    const Collider *collider = solver->collider;
    for (int taken = 0; count > 0 && taken < MAX_PLANES; taken++) {
        const bool is_step = is_nearest_a_step(solver, count);
        const TriangleHit nearest = take_nearest(collider, axis_length(&collider->capsule), &count);
        if (!substep->obstacle.contact.touching) {
            substep->obstacle = obstacle_of(collider, &nearest, substep->end.feet);
        }
        if (nearest.normal[1] < -MIN_SLIDE_Y) {
            substep->ceiling_rise = contact_shape(collider, &nearest)->displacement[1];
            substep->has_met_lintel |= is_up_a_step(solver, &substep->end);
        }
        if (contact_depth(collider, &nearest) >
                TRUSTED_DEPTH_PER_RADIUS * collider->capsule.radius ||
            !add_plane(solver, &nearest, is_step, substep)) {
            return false;
        }
    }
    return true;
}

/* The speed rule: sliding round an obstacle never makes a substep on the ground longer, and a
 * substep in the air goes no farther sideways than the longest substep. */
static Vec3 limit_slide(const SubstepSolver *solver, Vec3 position) {
    const Vec3 start = solver->from->feet;
    const double max_run = solver->from->ground.touching ? vec_length(solver->delta)
                                                         : solver->collider->capsule.max_substep;
    const Vec3 run = vec_clamp_length(horizontal(vec_sub(position, start)), max_run);
    return vec(start.x + run.x, position.y, start.z + run.z);
}

static SubstepOutcome outcome_at(const SubstepSolver *solver, Vec3 position) {
    return comes_nearer(solver->delta, vec_sub(solver->target, position)) ? SUBSTEP_MOVED
                                                                          : SUBSTEP_BLOCKED;
}

/* The height rule: in the air, no steep face takes the capsule higher than it was or was going.
 * Returns false if that leaves no solution. */
static bool limit_height(const SubstepSolver *solver, Substep *substep) {
    const double highest = max_d(solver->from->feet.y, solver->target.y);
    if (solver->is_vertical || substep->solution.y <= highest) {
        return true;
    }
    Planes planes;
    planes_copy(&planes, &substep->planes);
    tr_planes_add(&planes, (Plane){vec(0, -1, 0), -highest}, solver->target);
    return tr_planes_solve(&planes, solver->target, &substep->solution, &substep->active);
}

/* Sets `position` to the point nearest the target that the planes so far allow. */
static SubstepOutcome solve_planes(const SubstepSolver *solver, Vec3 *position, Substep *substep) {
    if (!tr_planes_solve(&substep->planes, solver->target, &substep->solution, &substep->active) ||
        !limit_height(solver, substep)) {
        return SUBSTEP_FAILED;
    }
    *position = limit_slide(solver, substep->solution);
    return outcome_at(solver, *position);
}

/* Puts the end of the substep on a crease between the contacts so far, if one supports the capsule
 * there. */
static bool try_crease(const SubstepSolver *solver, Vec3 target, Substep *substep) {
    Crease crease;
    if ((solver->is_vertical && solver->delta.y > 0) || !may_have_crease(&solver->surfaces) ||
        !tr_find_crease(&solver->collider->capsule, &solver->surfaces, solver->from,
                        at_height(target, substep->end.feet.y), &crease)) {
        return false;
    }
    const Vec3 reached =
        solver->from->ground.touching ? at_height(crease.feet, target.y) : crease.feet;
    if (outcome_at(solver, reached) != SUBSTEP_MOVED ||
        crosses_furrow(horizontal(solver->delta), crease.across, substep->opposition)) {
        return false;
    }
    substep->end =
        (CapsulePose){crease.feet, substep->obstacle.contact, crease.normal, .is_wedged = true};
    substep->end.ground.normal = crease.normal;
    substep->active = (ActivePlanes){{crease.across, vec_scale(crease.across, -1)}, 2};
    return true;
}

static void find_end(const SubstepSolver *solver, Vec3 position, Substep *substep) {
    if (solver->ignores_ground) {
        substep->end = pose_in_air(position);
        return;
    }
    tr_find_ground(solver->collider, solver->from, position, solver->is_vertical, &substep->end);
    substep->has_met_ground |= substep->end.ground.touching;
    substep->has_met_step |= substep->end.ground.touching &&
                             !is_walkable(&solver->collider->capsule, substep->end.ground.normal);
}

static SubstepOutcome iterate(SubstepSolver *solver, const Planes *bounds, Substep *substep) {
    Collider *collider = solver->collider;
    Vec3 position = solver->target;
    SubstepOutcome outcome = SUBSTEP_MOVED;
    if (bounds != NULL && !solver->is_vertical) {
        planes_copy(&substep->planes, bounds);
        outcome = solve_planes(solver, &position, substep);
    }
    const Vec3 bounded = position;
    for (; outcome == SUBSTEP_MOVED && solver->iteration < MAX_ITERATIONS; solver->iteration++) {
        if (!substep->is_on_crease) {
            find_end(solver, position, substep);
        }
        const uint32_t count =
            substep->end.is_clear ? 0 : find_contacts(collider, substep->end.feet);
        if (deepest_contact(collider, count) <= SLOP) {
            return SUBSTEP_MOVED;
        }
        if (!add_planes(solver, count, substep)) {
            return SUBSTEP_FAILED;
        }
        substep->is_on_crease = try_crease(solver, bounded, substep);
        outcome = substep->is_on_crease ? SUBSTEP_MOVED : solve_planes(solver, &position, substep);
    }
    return outcome == SUBSTEP_MOVED ? SUBSTEP_FAILED : outcome;
}

static void begin(SubstepSolver *solver, Collider *collider, const CapsulePose *from, Vec3 delta,
                  Substep *substep) {
    solver->collider = collider;
    solver->from = from;
    solver->delta = delta;
    solver->target = vec_add(from->feet, delta);
    solver->surfaces.count = 0;
    solver->is_vertical = delta.x == 0 && delta.z == 0;
    solver->ignores_ground = solver->is_vertical && delta.y > 0;
    solver->iteration = 0;
    substep->planes.count = 0;
    substep->solution = substep->target = solver->target;
    substep->active.count = 0;
    substep->obstacle.contact.touching = substep->end.ground.touching = false;
    substep->ceiling_rise = substep->opposition = 0;
    substep->has_met_ground = substep->has_met_slope = substep->has_met_step = false;
    substep->has_met_high_step = substep->has_met_lintel = substep->is_on_crease = false;
}

void tr_substep(Collider *collider, const CapsulePose *from, Vec3 delta, const Planes *bounds,
                Substep *substep) {
    SubstepSolver solver;
    begin(&solver, collider, from, delta, substep);
    substep->outcome = iterate(&solver, bounds, substep);
}

void tr_substep_without_ground(Collider *collider, Vec3 from, Vec3 delta, const Planes *bounds,
                               Substep *substep) {
    const CapsulePose start = pose_in_air(from);
    SubstepSolver solver;
    begin(&solver, collider, &start, delta, substep);
    solver.ignores_ground = true;
    substep->outcome = iterate(&solver, bounds, substep);
}

/* Returns the contact that a displacement would go deepest into. */
static TriangleHit most_obstructing(const TriangleHit *contacts, uint32_t count,
                                    Vec3 displacement) {
    const TriangleHit *chosen = contacts;
    double min_distance = DBL_MAX;
    for (const TriangleHit *contact = contacts; contact < contacts + count; contact++) {
        const double distance = contact->value + vec_dot(vec_load(contact->normal), displacement);
        chosen = distance < min_distance ? contact : chosen;
        min_distance = min_d(distance, min_distance);
    }
    return *chosen;
}

bool tr_substep_from_guess(Collider *collider, const CapsulePose *from, Vec3 delta, Vec3 guess,
                           Substep *substep) {
    SubstepSolver solver;
    begin(&solver, collider, from, delta, substep);
    const Vec3 position = vec_add(from->feet, guess);
    tr_find_ground(collider, from, position, false, &substep->end);
    const uint32_t count = find_contacts_within(collider, substep->end.feet, SLOP);
    if (count == 0 || deepest_contact(collider, count) > SLOP) {
        return false;
    }
    const TriangleHit obstacle =
        most_obstructing(found_contacts(collider), count, vec_sub(delta, guess));
    substep->obstacle = obstacle_of(collider, &obstacle, substep->end.feet);
    if (!add_planes(&solver, count, substep) ||
        !tr_planes_solve(&substep->planes, solver.target, &substep->solution, &substep->active) ||
        vec_length2(vec_sub(substep->solution, position)) > SLOP * SLOP) {
        return false;
    }
    substep->outcome = outcome_at(&solver, position);
    return true;
}
