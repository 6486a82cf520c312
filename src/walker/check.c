#include "walker/check.h"
#include "mover/checks.h"
#include "mover/tolerances.h"
#include "moves/tuning_check.h"

TreadStatus tr_walker_check_state(const TreadWalker *walker) {
    if (!within(walker->height, 0.1, 50)) {
        return bad_value("the walker has no height: make it with tread_walker_spawn");
    }
    if (!vec_is_valid(walker->up) || vec_length2(walker->up) < MIN_MOVE * MIN_MOVE) {
        return bad_value("the walker's up must not be zero, and" MUST_BE_FINITE);
    }
    if (!isfinite(walker->yaw)) {
        return bad_value("the walker's yaw must be finite");
    }
    return tr_mover_check(&walker->mover);
}

TreadStatus tr_walker_check(const TreadWalker *walker, const TreadWalkerTuning *tuning,
                            TreadQuery *query) {
    REQUIRE(walker);
    REQUIRE(query);
    CHECK_TUNING(query, tuning, tread_walker_check_tuning);
    return tr_walker_check_state(walker);
}
