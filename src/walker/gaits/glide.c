#include "walker/gaits/glide.h"
#include "walker/gaits/walk.h"

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    *takes_tick = tick->command->jump.held && is_falling(tick) && tick->jump == NO_JUMP;
    if (*takes_tick) {
        tr_steer_in_air(tick);
        tr_fall_slowly(tick, tick->tuning->glide_speed);
    }
    return success();
}

const WalkerMove tr_glide_move = {TREAD_GLIDING, "gliding", BY_ANY_VELOCITY | TREAD_DRIVE_NO_JUMP,
                                  .propel = propel};
