/* The public mover. Each call checks its input, and restores the mover if it fails. */
#include "base/pose.h"
#include "base/undo.h"
#include "mover/mover.h"
#include "mover/ride.h"
#include "mover/tolerances.h"
#include "mover/volumes.h"

TreadMover tread_default_mover(void) {
    return (TreadMover){
        .frame = quat_identity(), .filter = tread_default_filter(), .ground_grip = 1};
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
    TRY(tr_mover_check_call(mover, tuning, query));
    TRY(check_feet(feet));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_place(&(MoverContext){mover, *tuning, query, UNUSED_DT}, feet));
}

TreadStatus tread_mover_ride(TreadMover *mover, const TreadMoverTuning *tuning, TreadQuery *query,
                             double dt) {
    TRY(tr_mover_check_call(mover, tuning, query));
    TRY(accept_tick(query, &dt));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_ride(&(MoverContext){mover, *tuning, query, dt}));
}

TreadStatus tread_mover_move(TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadVec3 displacement, TreadQuery *query, double dt) {
    TRY(tr_mover_check_call(mover, tuning, query));
    TRY(accept_tick(query, &dt));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_move(&(MoverContext){mover, *tuning, query, dt}, displacement));
}

TreadStatus tread_mover_move_and_report(TreadMover *mover, const TreadMoverTuning *tuning,
                                        TreadVec3 displacement, TreadQuery *query, double dt,
                                        TreadReport *report) {
    REQUIRE(report);
    TRY(tr_mover_check_call(mover, tuning, query));
    TRY(accept_tick(query, &dt));
    const TreadMover before = *mover;
    TreadReport made;
    TRY(UNDO_IF_FAILED(mover, &before,
                       tr_mover_move_with(&(MoverContext){mover, *tuning, query, dt}, displacement,
                                          (MoveOptions){.report = &made})));
    *report = made;
    return success();
}

TreadStatus tread_mover_sense(TreadMover *mover, const TreadMoverTuning *tuning, TreadVec3 from,
                              TreadQuery *query) {
    TRY(tr_mover_check_call(mover, tuning, query));
    TRY(check_feet(from));
    const TreadMover before = *mover;
    return UNDO_IF_FAILED(mover, &before,
                          tr_mover_sense(&(MoverContext){mover, *tuning, query, UNUSED_DT}, from));
}

TreadStatus tread_mover_fits(const TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadQuery *query, bool *fits) {
    REQUIRE(fits);
    TRY(tr_mover_check_call(mover, tuning, query));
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
        .ignored_id = filter->ignore,
        .velocity = vec_add(mover->velocity, mover->ride.drift),
        .wanted_speed = mover->wanted_speed,
        .mass = mover->mass,
        .standing_on = mover->stands_on_characters ? mover->ground.body : TREAD_NO_BODY};
}
