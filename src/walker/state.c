/* Making a walker, and changing one between ticks. */
#include "base/motion.h"
#include "mover/tolerances.h"
#include "moves/climb.h"
#include "moves/gravity.h"
#include "moves/spawn.h"
#include "moves/tuning_memo.h"
#include "walker/check.h"
#include "walker/tick.h"

static const char WALKER[] = "walker";

_Static_assert(sizeof(TreadWalkerTuning) <= MOST_TUNING_FIELDS * sizeof(double),
               "a query must be able to remember it");

TreadStatus tr_walker_check_state(const TreadWalker *walker) {
    if (!within(walker->height, 0.1, 50)) {
        return bad_value("the walker has no height: make it with tread_walker_spawn");
    }
    if (!vec_is_valid(walker->up) || vec_length2(walker->up) < LEAST_MOVE * LEAST_MOVE) {
        return bad_value("the walker's up must not be zero, and" MUST_BE_FINITE);
    }
    return tr_mover_check(&walker->mover);
}

TreadStatus tr_walker_check(const TreadWalker *walker, const TreadWalkerTuning *tuning,
                            TreadQuery *query) {
    REQUIRE(walker);
    REQUIRE(query);
    REQUIRE(tuning);
    if (!tuning_has_passed(query, WALKER, tuning, sizeof *tuning)) {
        TRY(tread_walker_check_tuning(tuning));
        note_tuning_passed(query, WALKER, tuning, sizeof *tuning);
    }
    return tr_walker_check_state(walker);
}

TreadStatus tread_walker_spawn(TreadWalker *walker, const TreadWalkerTuning *tuning,
                               TreadSpawn spawn, TreadQuery *query) {
    REQUIRE(walker);
    TRY(tread_walker_check_tuning(tuning));
    if (!isfinite(spawn.yaw)) {
        return bad_value("the spawn's yaw must be finite");
    }
    TreadWalker made = {.mover = tread_default_mover(), .up = spawn.up, .height = tuning->height};
    made.mover.filter = filter_of(&spawn);
    made.mover.id = spawn.id;
    TRY(tread_mover_set_up(&made.mover, spawn.up));
    made.motion.frame = made.mover.frame;
    made.motion.height = made.height;
    made.motion.current.rotation = facing_of(made.mover.frame, spawn.yaw);
    TRY(tread_walker_teleport(&made, tuning, spawn.feet, query));
    *walker = made;
    return success();
}

static void let_go(TreadWalker *walker) {
    walker->gait = walker->gait == TREAD_SWIMMING ? TREAD_SWIMMING : TREAD_WALKING;
    walker->memory.mantle = (TreadMantle){0};
    walker->memory.dash.time_left = 0;
    walker->mover.ride.carrier = walker->mover.ground.body;
}

/* Stands the capsule in the gravity at its feet at once, with its base taken to be there. */
static TreadStatus stand_at(MoverContext context, Vec3 feet, Vec3 home_up) {
    TreadMover *mover = context.mover;
    Gravity gravity;
    mover->position = vec_add_scaled(feet, axes_of(mover->frame).y, -context.capsule.radius);
    TRY(tr_find_gravity(&context, home_up, &gravity));
    if (!stands_along(mover, gravity.up)) {
        mover->frame = frame_with_up(mover->frame, gravity.up);
    }
    return tr_mover_place(&context, feet);
}

/* What has been entered and left is for the next tick to report, with its events. */
static TreadStatus sense_kinds(MoverContext context) {
    TreadMover *mover = context.mover;
    TreadMover copy = *mover;
    context.mover = &copy;
    TRY(tr_mover_sense(&context, copy.position));
    mover->volumes.kinds = copy.volumes.kinds;
    return success();
}

TreadStatus tread_walker_teleport(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                  TreadVec3 feet, TreadQuery *query) {
    TRY(tr_walker_check(walker, tuning, query));
    TRY(check_feet(feet));
    TreadMover mover = walker->mover;
    const MoverContext context = {&mover, walker_capsule(tuning, walker->height), query, 1};
    TRY(stand_at(context, feet, walker->up));
    TRY(sense_kinds(context));
    walker->mover = mover;
    let_go(walker);
    motion_teleport(&walker->motion, mover.position, mover.frame);
    return success();
}

TreadStatus tread_walker_push(TreadWalker *walker, TreadVec3 velocity) {
    REQUIRE(walker);
    if (!vec_is_valid(velocity) || !vec_is_valid(vec_add(walker->mover.velocity, velocity))) {
        return bad_value("the velocity of a push" MUST_BE_FINITE);
    }
    if (walker->gait == TREAD_CLIMBING) {
        tr_leave_ladder(&walker->memory.climb);
    }
    let_go(walker);
    walker->mover.velocity = vec_add(walker->mover.velocity, velocity);
    if (vec_dot(velocity, axes_of(walker->mover.frame).y) > LEAST_LIFT) {
        walker->memory.jump.coyote_left = 0;
        walker->memory.jump.can_cut = false;
    }
    return success();
}

TreadCharacter tread_walker_character(const TreadWalker *walker, const TreadWalkerTuning *tuning) {
    if (walker == NULL || tuning == NULL) {
        return (TreadCharacter){0};
    }
    const TreadMoverTuning capsule = walker_capsule(tuning, walker->height);
    return tread_mover_character(&walker->mover, &capsule);
}
