#include "walker/gaits/mantle.h"

/* Returns whether the walker has been pushed off the wall that it last ran into. A new mantle would
 * swallow that push. */
static bool is_leaving_wall(const MoveContext *move) {
    const double min_speed = 0.1; /* In m/s. */
    const Vec3 normal = axes_to_local(&move->axes, move->context.mover->obstacle.normal);
    return min_d(vec_dot(move->velocity, normal), vec_dot(move->velocity, horizontal(normal))) >
           min_speed;
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    TreadMantle *mantle = &tick->walker->memory.mantle;
    if (!is_mantling(mantle) && tick->tuning->mantle_reach > 0 &&
        !tick->walker->mover.ground.touching && !is_leaving_wall(&tick->move)) {
        TRY(tr_find_wall_top(mantle, &tick->move, tick->tuning->mantle_reach));
    }
    *takes_tick = is_mantling(mantle);
    if (*takes_tick) {
        tick->held_body = mantle->ledge;
        tick->facing = mantle->direction;
        tr_mantle(mantle, tick->tuning->climb_speed, &tick->move);
        /* The last tick sets the feet down, so that no fall follows the mantle. */
        tick->move.displacement.y -= is_mantling(mantle) ? 0 : 2 * MANTLE_CLEARANCE;
        tick->walker->events |= is_mantling(&tick->before->memory.mantle) ? 0U : TREAD_EVENT_MANTLE;
    }
    return success();
}

static void cancel(TreadWalker *walker, Interruption cause) {
    (void)cause;
    walker->memory.mantle = (TreadMantle){0};
}

const WalkerMove tr_mantle_move = {TREAD_MANTLING, "mantling", BY_ANY_VELOCITY, .propel = propel,
                                   .cancel = cancel};
