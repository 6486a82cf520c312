/* Checks on the input of the mover and of every controller. */
#ifndef TREAD_MOVER_CHECKS_H
#define TREAD_MOVER_CHECKS_H

#include "base/status.h"
#include "base/vec.h"
#include "collide/query.h"

#include <tread/mover.h>

/* A controller divides by dt. With a shorter tick than this, in seconds, its forces could overflow.
 */
#define MIN_DT 1e-9

/* Checks a tick's length, and raises it to MIN_DT if it is shorter. */
static inline TreadStatus accept_dt(double *dt) {
    if (!(*dt > 0 && *dt <= 1)) {
        return bad_value("dt must be above 0 and at most 1 s");
    }
    *dt = max_d(*dt, MIN_DT);
    return success();
}

/* Accepts the length of a step's tick, and records it for the scene. */
static inline TreadStatus accept_tick(TreadQuery *query, double *dt) {
    TRY(accept_dt(dt));
    query->tick_seconds = *dt;
    return success();
}

static inline TreadStatus check_feet(Vec3 feet) {
    return vec_is_valid(feet) ? success() : bad_value("the position of the feet" MUST_BE_FINITE);
}

static inline TreadStatus out_of_bounds(void) {
    return failure(TREAD_LIMIT, "the mover would pass the limit of 1e9 m from the origin");
}

/* Checks a mover's state, which the game may have written to. */
TreadStatus tr_mover_check(const TreadMover *mover);

TreadStatus tr_mover_check_tuning(const TreadMoverTuning *tuning);

/* Checks the arguments that every public call on a mover takes. */
TreadStatus tr_mover_check_call(const TreadMover *mover, const TreadMoverTuning *tuning,
                                const TreadQuery *query);

#endif
