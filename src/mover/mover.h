/* The mover, for controllers that have checked their own input. A call that fails may leave the
 * mover changed, so the caller keeps a copy. */
#ifndef TREAD_MOVER_MOVER_H
#define TREAD_MOVER_MOVER_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/mover.h>

TreadStatus tr_mover_check(const TreadMover *mover);

/* A step divides by dt, and with less than this, in seconds, its forces could overflow. */
#define SHORTEST_TICK 1e-9

/* Checks a tick's length, and raises it to the shortest. */
static inline TreadStatus take_dt(double *dt) {
    if (!(*dt > 0 && *dt <= 1)) {
        return bad_value("dt must be above 0 and at most 1 s");
    }
    *dt = max_d(*dt, SHORTEST_TICK);
    return success();
}

static inline TreadStatus check_feet(Vec3 feet) {
    return vec_is_valid(feet) ? success() : bad_value("the position of the feet" MUST_BE_FINITE);
}

static inline TreadStatus past_the_limit(void) {
    return failure(TREAD_LIMIT, "the mover would pass the limit of 1e9 m from the origin");
}

/* A mover, with what every call on it needs. */
typedef struct MoverContext {
    TreadMover *mover;
    TreadMoverTuning capsule;
    TreadQuery *query;
    double dt;
} MoverContext;

/* Each of these is the public function of the same name. */
TreadStatus tr_mover_place(const MoverContext *context, TreadVec3 feet);
TreadStatus tr_mover_ride(const MoverContext *context);
TreadStatus tr_mover_move(const MoverContext *context, TreadVec3 displacement);
TreadStatus tr_mover_sense(const MoverContext *context, TreadVec3 from);
TreadStatus tr_mover_fits(const MoverContext *context, bool *fits);

/* Turns toward a new up about the centre of the capsule's base, by at most `most` radians and as
 * far as there is room. */
TreadStatus tr_mover_turn(const MoverContext *context, TreadVec3 up, double most);

/* Sinks through the one-way body that it stands on. */
TreadStatus tr_mover_drop_through(const MoverContext *context);

#endif
