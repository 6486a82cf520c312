#include "walker/gaits/wall_slide.h"
#include "moves/probes/wall.h"
#include "walker/gaits/walk.h"

/* The chest is this near to a wall that leans and that the capsule touches, as a fraction of the
 * radius. */
#define REACH_PER_RADIUS 0.25

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    MoveContext *move = &tick->move;
    if (!is_falling(tick) || tick->jump != NO_JUMP || vec_is_zero(move->stick)) {
        return success();
    }
    TreadHit wall;
    TRY(tr_probe_wall(&move->context, vec_normalize(move->stick),
                      REACH_PER_RADIUS * tick->tuning->radius, &wall));
    *takes_tick = wall.found && !is_leaving(move, wall.normal);
    if (*takes_tick) {
        tick->facing = vec_scale(wall.normal, -1);
        tick->held_body = wall.body;
        tr_steer_in_air(tick);
        tr_fall_slowly(tick, tick->tuning->wall_slide_speed);
    }
    return success();
}

const WalkerMove tr_wall_slide_move = {TREAD_WALL_SLIDING, "wall_sliding", BY_ANY_VELOCITY,
                                       .propel = propel};
