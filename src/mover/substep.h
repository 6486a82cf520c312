/* A substep is one short displacement of the capsule, horizontal or vertical, from a clear pose to
 * a clear pose. */
#ifndef TREAD_MOVER_SUBSTEP_H
#define TREAD_MOVER_SUBSTEP_H

#include "mover/collider.h"
#include "mover/planes.h"

typedef enum SubstepOutcome {
    SUBSTEP_MOVED,   /* The substep ends in a pose that was found clear. */
    SUBSTEP_BLOCKED, /* The capsule can come no nearer its target, and stays where it is. */
    SUBSTEP_FAILED   /* No clear pose was found. A shorter substep may find one. */
} SubstepOutcome;

typedef struct Substep {
    SubstepOutcome outcome;
    CapsulePose end;       /* The new pose, if the capsule moved. */
    ActivePlanes active;   /* The planes that deflected the capsule. */
    Vec3 push;             /* The direction in which those planes pushed it, taken together. */
    TreadContact obstacle; /* The first thing that the capsule ran into. */
} Substep;

/* `delta` is either horizontal or vertical, and no longer than the capsule's longest substep. A
 * horizontal substep also keeps within `bounds`, which are vertical planes, or NULL. */
void tr_substep(Collider *collider, const CapsulePose *from, Vec3 delta, const Planes *bounds,
                Substep *substep);

/* Takes a horizontal substep in one iteration, given a `guess` at the displacement that the walls
 * will leave of `delta`. Returns false if the guess is wrong. Otherwise `end` is a clear pose, even
 * if the substep is blocked. */
bool tr_substep_from_guess(Collider *collider, const CapsulePose *from, Vec3 delta, Vec3 guess,
                           Substep *substep);

#endif
