/* The public mover. Each call checks its input, and restores the mover if it fails. */
#include "base/pose.h"
#include "base/undo.h"
#include "mover/mover.h"
#include "mover/ride.h"
#include "mover/tolerances.h"
#include "mover/volumes.h"

/* The tick length, in s, for the calls that take none and never read it. */
#define UNUSED_DT 1

TreadMover tread_default_mover(void) {
    return (TreadMover){
        .frame = quat_identity(), .filter = tread_default_filter(), .ground_grip = 1};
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
    if (!vec_is_valid(up) || vec_length(up) < MIN_MOVE) {
        return bad_value("up must be finite and not zero");
    }
    mover->frame = frame_with_up(mover->frame, vec_normalize(up));
    return success();
}

TreadStatus tread_mover_place(TreadMover *mover, const TreadMoverTuning *tuning, TreadVec3 feet,
                              TreadQuery *query) {
    TRY(check_call(mover, tuning, query));
    TRY(check_feet(feet));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_place(&(MoverContext){mover, *tuning, query, UNUSED_DT}, feet));
}

TreadStatus tread_mover_ride(TreadMover *mover, const TreadMoverTuning *tuning, TreadQuery *query,
                             double dt) {
    TRY(check_call(mover, tuning, query));
    TRY(accept_tick(query, &dt));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_ride(&(MoverContext){mover, *tuning, query, dt}));
}

TreadStatus tread_mover_move(TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadVec3 displacement, TreadQuery *query, double dt) {
    TRY(check_call(mover, tuning, query));
    TRY(accept_tick(query, &dt));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_move(&(MoverContext){mover, *tuning, query, dt}, displacement));
}

TreadStatus tread_mover_sense(TreadMover *mover, const TreadMoverTuning *tuning, TreadVec3 from,
                              TreadQuery *query) {
    TRY(check_call(mover, tuning, query));
    TRY(check_feet(from));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_sense(&(MoverContext){mover, *tuning, query, UNUSED_DT}, from));
}

TreadStatus tread_mover_fits(const TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadQuery *query, bool *fits) {
    REQUIRE(fits);
    TRY(check_call(mover, tuning, query));
    TreadMover copy = *mover;
    return tr_mover_fits(&(MoverContext){&copy, *tuning, query, UNUSED_DT}, fits);
}

TreadCharacter tread_mover_character(const TreadMover *mover, const TreadMoverTuning *tuning) {
    if (mover == NULL || tuning == NULL) {
        return (TreadCharacter){0};
    }
    const TreadFilter *filter = &mover->filter;
    return (TreadCharacter){
        .id = mover->id,
        .layers = 1,
        .feet = mover->position,
        .up = axes_of(mover->frame).y,
        .heading = mover->heading,
        .radius = tuning->radius,
        .height = tuning->height,
        .ignored_layers = filter->kinds & TREAD_KIND_CHARACTER ? ~filter->mask : TREAD_ALL_LAYERS,
        .ignored_id = filter->ignore};
}
