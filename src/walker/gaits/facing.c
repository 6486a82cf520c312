#include "walker/gaits/facing.h"

/* A body turns with the platform under it, unless its whole frame does. */
static double turned_yaw(const WalkerTick *tick) {
    const double carried = tick->tuning->turn_with_ground != 0 ? 0 : tick->walker->mover.ride.turn;
    const double yaw = tick->before->yaw + carried;
    const double max_turn = tick->tuning->turn_speed * tick->move.context.dt;
    if (vec_is_zero(horizontal(tick->facing))) {
        return yaw;
    }
    return yaw + clamp(tr_wrap_angle(yaw_toward(tick->facing) - yaw), -max_turn, max_turn);
}

static TreadStatus after_move(WalkerTick *tick) {
    TreadWalker *walker = tick->walker;
    walker->yaw = tr_wrap_angle(is_driven_by(tick, TREAD_DRIVE_FACING) ? tick->command->drive.yaw
                                                                       : turned_yaw(tick));
    walker->memory.look_offset = tr_wrap_angle(tick->command->yaw - walker->yaw);
    tick->yaw = yaw_rotation(walker->yaw);
    tick->move.forward = forward_at(walker->yaw);
    return success();
}

const WalkerMove tr_facing_move = {.after_move = after_move};
