/* Spawns a walker, and changes one between ticks. */
#include "base/motion.h"
#include "mover/mover.h"
#include "mover/volumes.h"
#include "moves/resume.h"
#include "moves/spawn.h"
#include "walker/check.h"
#include "walker/move_table.h"

TreadStatus tread_walker_spawn(TreadWalker *walker, const TreadWalkerTuning *tuning,
                               TreadSpawn spawn, TreadQuery *query) {
    REQUIRE(walker);
    TRY(tread_walker_check_tuning(tuning));
    if (!isfinite(spawn.yaw)) {
        return bad_value("the spawn's yaw must be finite");
    }
    TreadWalker made = {
        .mover = tread_default_mover(), .up = spawn.up, .height = tuning->height, .yaw = spawn.yaw};
    made.mover.filter = filter_of(&spawn);
    made.mover.id = spawn.id;
    made.mover.mass = tuning->mass;
    TRY(tread_mover_set_up(&made.mover, spawn.up));
    made.motion.frame = made.mover.frame;
    made.motion.height = made.height;
    made.motion.current.rotation = facing_of(made.mover.frame, spawn.yaw);
    TRY(tread_walker_teleport(&made, tuning, spawn.feet, query));
    *walker = made;
    return success();
}

/* Updates only which kinds of volume the capsule is in. The next tick reports the volumes that were
 * entered and left, with their events. */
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
    TRY(tr_stand_at(&context, feet, walker->up));
    TRY(sense_kinds(context));
    walker->mover = mover;
    tr_walker_cancel_moves(walker, BY_TELEPORT, BY_ANY_VELOCITY);
    motion_teleport(&walker->motion, mover.position, mover.frame);
    return success();
}

TreadStatus tread_walker_push(TreadWalker *walker, TreadVec3 velocity) {
    REQUIRE(walker);
    if (!vec_is_valid(velocity) || !vec_is_valid(vec_add(walker->mover.velocity, velocity))) {
        return bad_value("the velocity of a push" MUST_BE_FINITE);
    }
    tr_walker_cancel_moves(walker, BY_PUSH, BY_ANY_VELOCITY);
    walker->mover.velocity = vec_add(walker->mover.velocity, velocity);
    walker->memory.is_thrown |= !vec_is_zero(velocity);
    if (vec_dot(velocity, axes_of(walker->mover.frame).y) > MIN_RISE_SPEED) {
        walker->memory.jump.coyote_left = 0;
        walker->memory.jump.can_cut = false;
    }
    return success();
}

TreadStatus tread_walker_resume(TreadWalker *walker) {
    REQUIRE(walker);
    resume_jump(&walker->memory.jump);
    tr_resume_grab(&walker->memory.grab);
    await_release(&walker->memory.dash.button);
    return success();
}

TreadMoverTuning tread_walker_capsule(const TreadWalker *walker, const TreadWalkerTuning *tuning) {
    return walker != NULL && tuning != NULL ? walker_capsule(tuning, walker->height)
                                            : (TreadMoverTuning){0};
}

bool tread_walker_wants_jump(const TreadWalker *walker, const TreadWalkerCommand *command) {
    return walker != NULL && command != NULL &&
           (is_new_press(&walker->memory.jump, command->jump) ||
            walker->memory.jump.buffer_left > 0);
}

TreadCharacter tread_walker_character(const TreadWalker *walker, const TreadWalkerTuning *tuning) {
    if (walker == NULL || tuning == NULL) {
        return (TreadCharacter){0};
    }
    const TreadMoverTuning capsule = walker_capsule(tuning, walker->height);
    return tread_mover_character(&walker->mover, &capsule);
}
