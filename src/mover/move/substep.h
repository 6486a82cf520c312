/* A substep is one short displacement of the capsule, from a clear pose to a clear pose. Its planes
 * limit the position of the feet. */
#ifndef TREAD_MOVER_MOVE_SUBSTEP_H
#define TREAD_MOVER_MOVE_SUBSTEP_H

#include "mover/collider.h"
#include "mover/planes.h"

/* A substep that fails is halved, down to this fraction of its length. */
#define MIN_SUBSTEP_FRACTION (1.0 / 16)

/* A contact only grazes if it opposes less than this fraction of the motion. The capsule should
 * then keep at least this fraction of its progress. */
#define GRAZING_FRACTION 0.5

/* A horizontal move cannot get out of a contact whose normal has a shorter horizontal part than
 * this. A normal's vertical part counts as zero below the same size. */
#define MIN_HORIZONTAL_NORMAL 1e-3

typedef enum SubstepOutcome {
    SUBSTEP_MOVED,   /* The substep ends in a pose that was found clear. */
    SUBSTEP_BLOCKED, /* The capsule can come no nearer its target, and stays where it is. */
    SUBSTEP_FAILED   /* No clear pose was found. A shorter substep may find one. */
} SubstepOutcome;

typedef struct Substep {
    SubstepOutcome outcome;
    CapsulePose end;     /* The new pose, if the capsule moved. */
    Planes planes;       /* The planes that the contacts gave. */
    Vec3 target;         /* Where the feet would end if nothing were near. */
    Vec3 solution;       /* The point nearest the target that those planes allow. */
    ActivePlanes active; /* The planes that deflected the capsule. */
    Obstacle obstacle;   /* The first thing that the capsule ran into. */
    /* How far a ceiling or overhang that the capsule ran into has risen in this tick, in m. */
    double ceiling_rise;
    double opposition;   /* The most that the substep aimed horizontally into a contact, in m. */
    bool has_met_ground; /* Some position that was tried had ground. */
    bool has_met_slope;  /* Some contact faced upward by more than MIN_SLIDE_Y. */
    /* Some ground was a steep contact, or some walkable contact was no ground. */
    bool has_met_step;
    bool has_met_high_step; /* Some contact was with a step above the step limit. */
    bool has_met_lintel;    /* Some contact faced down at a pose that a step had raised. */
    /* The new pose lies on a crease, and the active planes are the crease's two sides. */
    bool is_on_crease;
} Substep;

/* The flattening rule: to a capsule on the ground every obstacle is a vertical wall, so that no
 * steep face can be climbed by pushing at it. Backing away from the obstacle also takes the capsule
 * up or down its ground, and the result allows for that. This is how a ceiling stops a climb up a
 * ramp. The result is not a unit vector: its length is the clearance gained for each metre of
 * backing away. */
static inline Vec3 flattened(Vec3 normal, const CapsulePose *pose) {
    const Vec3 ground = pose->ground.normal;
    const double ground_weight =
        pose->ground.touching ? -normal.y / max_d(ground.y, MIN_HORIZONTAL_NORMAL) : 0;
    return vec_add_scaled(horizontal(normal), horizontal(ground), ground_weight);
}

/* The progress rule: a substep that comes no nearer its target is blocked. This lets a capsule come
 * to rest in a corner. `missing` is what is left of the way at its end. */
static inline bool comes_nearer(Vec3 delta, Vec3 missing) {
    return vec_length(missing) < vec_length(delta) - MIN_MOVE;
}

static inline bool is_sloping(Vec3 normal) { return fabs(normal.y) > MIN_HORIZONTAL_NORMAL; }

/* Returns the plane that keeps the feet out of a contact, which is `depth` deep when they are at
 * `feet`. `direction` is the contact's normal, which may be flattened.
 *
 * The plane is moved back to let the substep's `start` through. The start may be within the slop of
 * a surface, and a tight gap would trap the capsule if it could not stay there. A flattened plane
 * is also only an estimate of a curved surface, so the first estimate never pushes the capsule back
 * past its start. */
static inline Plane contact_plane(Vec3 direction, double depth, Vec3 feet, Vec3 start,
                                  bool is_estimate) {
    const double length = vec_length(direction);
    Plane plane = {.normal = vec_scale(direction, 1 / length)};
    plane.offset = vec_dot(plane.normal, feet) + depth / length;
    plane.offset -= clamp(plane.offset - vec_dot(plane.normal, start), 0,
                          is_estimate ? DBL_MAX : SLOP / 2 / length);
    return plane;
}

/* Returns the direction in which a substep's planes pushed the capsule, taken together. */
static inline Vec3 substep_push(const Substep *substep) {
    return vec_normalize(vec_sub(substep->solution, substep->target));
}

/* Returns the fraction of a substep on the ground that its walls leave to slide with. */
static inline double fraction_left(const Substep *substep, Vec3 delta) {
    const Walls walls = walls_of(&substep->active);
    return vec_length(tr_slide_along(&walls, delta)) / vec_length(delta);
}

/* Returns whether a slope took most of a substep's horizontal displacement `delta`. */
static inline bool is_stopped_by_slope(const Substep *substep, Vec3 delta) {
    return substep->active.count > 0 && substep->has_met_slope &&
           fraction_left(substep, delta) < GRAZING_FRACTION;
}

/* Returns whether a slope did so although the capsule only grazed it. */
static inline bool is_stopped_by_graze(const Substep *substep, Vec3 delta) {
    return is_stopped_by_slope(substep, delta) &&
           substep->opposition < GRAZING_FRACTION * vec_length(delta);
}

/* The furrow rule: a crease whose sides only graze a capsule does not take most of its speed.
 * `run` is the horizontal motion, `across` is the unit vector across the crease, and `opposition`
 * is the most that the motion aims into a side. */
static inline bool crosses_furrow(Vec3 run, Vec3 across, double opposition) {
    const double least = GRAZING_FRACTION * vec_length(run);
    return opposition < least && vec_length(vec_reject(run, across)) < least;
}

/* Takes a substep. Neither the horizontal nor the vertical part of `delta` is longer than the
 * capsule's longest substep, and from the ground `delta` is horizontal. The substep also keeps
 * within `bounds`, which are vertical planes, or NULL. */
void tr_substep(Collider *collider, const CapsulePose *from, Vec3 delta, const Planes *bounds,
                Substep *substep);

/* Takes a substep that no step or slope raises or lowers. It ends in the air, or on a crease. Its
 * `bounds` need not be vertical. */
void tr_substep_without_ground(Collider *collider, Vec3 from, Vec3 delta, const Planes *bounds,
                               Substep *substep);

/* Takes a substep in one iteration, given a `guess` at the displacement that the walls
 * will leave of `delta`. Returns false if the guess is wrong. Otherwise `end` is a clear pose, even
 * if the substep is blocked. */
bool tr_substep_from_guess(Collider *collider, const CapsulePose *from, Vec3 delta, Vec3 guess,
                           Substep *substep);

#endif
