#include "walker/gaits/crouch.h"
#include "moves/crouch.h"

/* Raises the feet, and leaves the head where it is. The motion's last pose goes with them, so that
 * nothing is interpolated. */
static void raise_feet(WalkerTick *tick, double by) {
    TreadWalker *walker = tick->walker;
    const Vec3 rise = vec_scale(tick->move.axes.y, by);
    walker->mover.position = vec_add(walker->mover.position, rise);
    walker->motion.current.position = vec_add(walker->motion.current.position, rise);
    walker->motion.tuck_offset += by;
    walker->memory.tuck += by;
    tick->move.context.capsule.height -= by;
}

/* The feet go back down only where there is room. Standing up instead would gain height with every
 * crouch. */
static TreadStatus untuck(WalkerTick *tick) {
    const double tuck = min_d(tick->walker->memory.tuck,
                              max_d(tick->tuning->height - tick->move.context.capsule.height, 0));
    TreadMover lower = tick->walker->mover;
    MoverContext context = tick->move.context;
    context.mover = &lower;
    context.capsule.height += tuck;
    lower.position = vec_add_scaled(lower.position, tick->move.axes.y, -tuck);
    bool has_room = false;
    TRY(tr_mover_fits(&context, &has_room));
    if (has_room) {
        raise_feet(tick, -tuck);
        tick->walker->memory.tuck = 0;
    }
    return success();
}

static TreadStatus begin_tick(WalkerTick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    TreadWalker *walker = tick->walker;
    MoverContext *context = &tick->move.context;
    const bool is_in_flight = !walker->mover.ground.touching && was_free(tick);
    /* A flier's crouch button only descends. */
    const bool crouches = tick->command->crouch.held && tuning->fly == 0;
    walker->memory.tuck = is_in_flight ? walker->memory.tuck : 0;
    /* A walker that has been crushed in the air must duck its head to get free. */
    if (crouches && is_in_flight && tuning->crouch_tuck != 0 && !walker->mover.is_crushed) {
        raise_feet(tick, max_d(context->capsule.height - tuning->crouch_height, 0));
    } else if (!crouches && walker->memory.tuck > 0) {
        TRY(untuck(tick));
        if (walker->memory.tuck > 0) {
            return success();
        }
    }
    return tr_change_height(context, crouches ? tuning->crouch_height : tuning->height);
}

const WalkerMove tr_crouch_move = {.begin_tick = begin_tick};
