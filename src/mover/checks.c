#include "mover/checks.h"

/* No component of a unit normal comes near this, whatever the rounding. */
#define MAX_NORMAL_COMPONENT 2

TreadStatus tr_mover_check(const TreadMover *mover) {
    REQUIRE(mover);
    if (!pose_is_valid((TreadPose){mover->position, mover->frame})) {
        return bad_value("the mover" MUST_BE_A_POSE);
    }
    if (!vec_is_valid(mover->velocity) || !vec_is_valid(mover->heading)) {
        return bad_value("the mover's velocity and heading" MUST_BE_FINITE);
    }
    if (!within(min_d(mover->wanted_speed, mover->mass), 0, DBL_MAX) ||
        !within(mover->wanted_speed + mover->mass, 0, TREAD_MAX_COORDINATE)) {
        return bad_value(
            "the mover's wanted_speed and mass must not be negative, and" MUST_BE_FINITE);
    }
    /* The sum is not finite if any of its terms is not, so one test covers them all. */
    const double sum = vec_length2(mover->ground_face) + vec_length2(mover->ground_flow) +
                       vec_length2(mover->ride.drift) + vec_length2(mover->ride.shift) +
                       mover->ground_grip;
    if (!vec_less_equal(vec_abs(mover->ground.normal), vec_all(MAX_NORMAL_COMPONENT)) ||
        !within(sum, 0, DBL_MAX) || mover->volumes.count > TREAD_MAX_VISITS ||
        mover->memory.crush.ignored[TREAD_MAX_CRUSHERS] != TREAD_NO_BODY) {
        return bad_value(
            "the mover's ground, ride or volumes have been overwritten: they are read only");
    }
    return success();
}

TreadStatus tr_mover_check_tuning(const TreadMoverTuning *tuning) {
    REQUIRE(tuning);
    if (!within(tuning->radius, 0.05, 10)) {
        return bad_value("the mover's radius must be from 0.05 to 10 m");
    }
    if (!within(tuning->height, 2 * tuning->radius, 50)) {
        return bad_value("the mover's height must be from twice its radius to 50 m");
    }
    if (!within(tuning->step_height, 0, 50)) {
        return bad_value("the mover's step_height must be from 0 to 50 m");
    }
    if (!within(tuning->max_slope_degrees, 0, 85)) {
        return bad_value("the mover's max_slope_degrees must be from 0 to 85");
    }
    return success();
}

TreadStatus tr_mover_check_call(const TreadMover *mover, const TreadMoverTuning *tuning,
                                const TreadQuery *query) {
    REQUIRE(query);
    TRY(tr_mover_check_tuning(tuning));
    return tr_mover_check(mover);
}
