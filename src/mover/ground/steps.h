/* Decides which ground candidates are steps that the capsule may climb. */
#ifndef TREAD_MOVER_GROUND_STEPS_H
#define TREAD_MOVER_GROUND_STEPS_H

#include "mover/ground/candidates.h"

typedef struct RayInFront {
    Vec3 above, below;
} RayInFront;

/* Returns the ray that looks for ground `run` metres from a candidate's point toward the capsule.
 * That ground may be lower by a walkable slope plus `max_drop`. */
static inline RayInFront ray_in_front(const Capsule *capsule, const GroundCandidate *candidate,
                                      double run, double max_drop) {
    const double slope_rise = run * capsule->max_gradient;
    const Vec3 front = vec_add_scaled(candidate->point, direction_to(candidate), -run);
    return (RayInFront){at_height(front, front.y + slope_rise + FLOAT_ERROR),
                        at_height(front, front.y - slope_rise - max_drop)};
}

/* Returns whether that ray finds walkable ground. */
bool tr_has_ground_in_front(const GroundProbe *probe, const GroundCandidate *candidate, double run,
                            double max_drop);

/* The step limit rule: a walkable candidate is reached if its point is within the step limit above
 * the last ground, or if the ground rises past that height as a walkable slope. */
bool tr_can_reach(const GroundProbe *probe, const GroundCandidate *walkable);

typedef enum StepKind {
    NO_STEP,
    STEP_WITH_TREAD,
    RIDGE /* The obstacle ends with no walkable top, as a fence or the side of a beam does. */
} StepKind;

/* The kerb rule: a steep candidate supports the capsule as a step if its point is no higher than
 * `limit`, and nothing just past the point is above that limit or still rising steeply. */
StepKind tr_step_kind(const GroundProbe *probe, const GroundCandidate *steep, double limit);

/* The ridge rule: the capsule climbs no more than one step on ridges before it finds a tread. A
 * steep beam that leans sideways seems to end just above each of its points, and would otherwise be
 * climbed to its top. Returns the pose's `ridge_rise` on a candidate that is a ridge. */
double tr_ridge_rise(const GroundProbe *probe, const GroundCandidates *candidates,
                     const GroundCandidate *ridge, double limit);

/* Returns the greatest height at which a steep candidate is a step. That is measured from the
 * walkable ground below the candidate. With no such ground it is no step, or the capsule would hang
 * on ledges. */
double tr_step_limit_for(const GroundProbe *probe, const GroundCandidates *candidates,
                         const GroundCandidate *steep);

#endif
