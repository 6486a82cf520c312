/* The public mover. It checks its input, and works on a copy so that a failure changes nothing. */
#include "base/pose.h"
#include "mover/mover.h"
#include "mover/tolerances.h"

TreadMover tread_default_mover(void) {
    return (TreadMover){
        .frame = quat_identity(), .filter = tread_default_filter(), .ground_grip = 1};
}

TreadStatus tr_mover_check(const TreadMover *mover) {
    REQUIRE(mover);
    if (!pose_is_valid((TreadPose){mover->position, mover->frame})) {
        return bad_value("the mover" MUST_BE_A_POSE);
    }
    if (!vec_is_valid(mover->velocity) || !vec_is_valid(mover->heading)) {
        return bad_value("the mover's velocity and heading" MUST_BE_FINITE);
    }
    const double read_only = vec_length2(mover->ground_face) + vec_length2(mover->ground_flow) +
                             vec_length2(mover->ride.drift) + vec_length2(mover->ride.shift) +
                             mover->ground_grip;
    if (!vec_at_most(vec_abs(mover->ground.normal), vec_all(2)) || !within(read_only, 0, DBL_MAX) ||
        mover->volumes.count > TREAD_MAX_VISITS ||
        mover->memory.crush.ignored[TREAD_MAX_CRUSHERS] != TREAD_NO_BODY) {
        return bad_value(
            "the mover's ground, ride or volumes have been overwritten: they are read only");
    }
    return success();
}

static TreadStatus check_call(const TreadMover *mover, const TreadMoverTuning *tuning,
                              const TreadQuery *query) {
    REQUIRE(tuning);
    REQUIRE(query);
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
    return tr_mover_check(mover);
}

TreadStatus tread_mover_set_up(TreadMover *mover, TreadVec3 up) {
    TRY(tr_mover_check(mover));
    if (!vec_is_valid(up) || vec_length(up) < LEAST_MOVE) {
        return bad_value("up must be finite and not zero");
    }
    mover->frame = frame_with_up(mover->frame, vec_normalize(up));
    return success();
}

/* Keeps the copy if the work on it succeeded. */
static TreadStatus keep(TreadMover *mover, const TreadMover *copy, TreadStatus status) {
    if (status.code == TREAD_OK) {
        *mover = *copy;
    }
    return status;
}

TreadStatus tread_mover_place(TreadMover *mover, const TreadMoverTuning *tuning, TreadVec3 feet,
                              TreadQuery *query) {
    TRY(check_call(mover, tuning, query));
    TRY(check_feet(feet));
    TreadMover copy = *mover;
    return keep(mover, &copy, tr_mover_place(&(MoverContext){&copy, *tuning, query, 1}, feet));
}

TreadStatus tread_mover_ride(TreadMover *mover, const TreadMoverTuning *tuning, TreadQuery *query,
                             double dt) {
    TRY(check_call(mover, tuning, query));
    TRY(take_dt(&dt));
    TreadMover copy = *mover;
    return keep(mover, &copy, tr_mover_ride(&(MoverContext){&copy, *tuning, query, dt}));
}

TreadStatus tread_mover_move(TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadVec3 displacement, TreadQuery *query, double dt) {
    TRY(check_call(mover, tuning, query));
    TRY(take_dt(&dt));
    TreadMover copy = *mover;
    return keep(mover, &copy,
                tr_mover_move(&(MoverContext){&copy, *tuning, query, dt}, displacement));
}

TreadStatus tread_mover_sense(TreadMover *mover, const TreadMoverTuning *tuning, TreadVec3 from,
                              TreadQuery *query) {
    TRY(check_call(mover, tuning, query));
    TRY(check_feet(from));
    TreadMover copy = *mover;
    return keep(mover, &copy, tr_mover_sense(&(MoverContext){&copy, *tuning, query, 1}, from));
}

TreadStatus tread_mover_fits(const TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadQuery *query, bool *fits) {
    REQUIRE(fits);
    TRY(check_call(mover, tuning, query));
    TreadMover copy = *mover;
    return tr_mover_fits(&(MoverContext){&copy, *tuning, query, 1}, fits);
}

TreadCharacter tread_mover_character(const TreadMover *mover, const TreadMoverTuning *tuning) {
    if (mover == NULL || tuning == NULL) {
        return (TreadCharacter){0};
    }
    return (TreadCharacter){
        mover->id,     1, mover->position, axes_of(mover->frame).y, mover->heading, tuning->radius,
        tuning->height};
}
