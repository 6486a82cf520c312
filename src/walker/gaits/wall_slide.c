#include "walker/gaits/wall_slide.h"
#include "moves/accelerate.h"
#include "moves/probes/wall.h"
#include "walker/gaits/walk.h"

/* The chest is this near to a wall that leans and that the capsule touches, as a fraction of the
 * radius. */
#define REACH_PER_RADIUS 0.25

/* The walker closes on the wall at this many m/s. */
#define CLOSING_SPEED 1.5

/* The stick steers only along the wall. Otherwise most of its pull would go into the wall, and the
 * walker would drift sideways for long. */
static void steer_along(WalkerTick *tick, Vec3 normal, double gap) {
    MoveContext *move = &tick->move;
    const double dt = move->context.dt;
    Vec3 velocity = vec_reject(horizontal(move->velocity), normal);
    tick->intent = vec_scale(move->stick, top_speed(tick));
    move->displacement =
        accelerate(&velocity, vec_reject(tick->intent, normal), tick->tuning->air_acceleration, dt);
    move->displacement =
        vec_add_scaled(move->displacement, normal, -min_d(gap, CLOSING_SPEED * dt));
    move->velocity = vec(velocity.x, move->velocity.y, velocity.z);
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    MoveContext *move = &tick->move;
    if (!is_falling(tick) || tick->jump != NO_JUMP || vec_is_zero(move->stick)) {
        return success();
    }
    const double reach = REACH_PER_RADIUS * tick->tuning->radius;
    TreadHit wall;
    TRY(tr_probe_wall(&move->context, vec_normalize(move->stick), reach, &wall));
    *takes_tick = wall.found && !is_leaving(move, wall.normal);
    if (*takes_tick) {
        tick->facing = vec_scale(wall.normal, -1);
        tick->held_body = wall.body;
        steer_along(tick, vec_normalize(horizontal(wall.normal)), wall.fraction * reach);
        tr_fall_slowly(tick, tick->tuning->wall_slide_speed);
    }
    return success();
}

const WalkerMove tr_wall_slide_move = {TREAD_WALL_SLIDING, "wall_sliding", BY_ANY_VELOCITY,
                                       .propel = propel};
