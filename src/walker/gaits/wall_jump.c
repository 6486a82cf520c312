#include "walker/gaits/wall_jump.h"
#include "moves/probes/wall.h"

static const Member WALL_JUMP_MEMBERS[] = {
    {A_DIRECTION(TreadWallJump, normal)},
    {A_NUMBER(TreadWallJump, time_left)},
    {A_DIRECTION(TreadWallJump, spent)},
    {A_FINITE(TreadWallJump, gained)},
};
const Layout tr_wall_jump_layout = LAYOUT_OF(WALL_JUMP_MEMBERS);

/* A wall counts as touched within this fraction of the radius. */
#define REACH_PER_RADIUS 0.25

/* Walls whose normals have a greater cosine face the same way. A corner's two walls do not. */
#define SAME_WALL_COSINE 0.1

static TreadStatus begin_tick(WalkerTick *tick) {
    TreadWallJump *jump = &tick->walker->memory.wall_jump;
    jump->time_left = max_d(jump->time_left - tick->move.context.dt, 0);
    if (is_supported(tick)) {
        *jump = (TreadWallJump){0};
    }
    return success();
}

/* The single wall rule: a wall that faces as the last jump's did gives another jump only from below
 * that one, so a single wall is never climbed. */
static TreadStatus touch_wall(WalkerTick *tick) {
    TreadWallJump *jump = &tick->walker->memory.wall_jump;
    TreadHit wall;
    TRY(tr_probe_wall(&tick->move.context, vec_all(0), REACH_PER_RADIUS * tick->tuning->radius,
                      &wall));
    const Vec3 normal = vec_normalize(horizontal(wall.normal));
    if (wall.found && vec_dot(normal, jump->spent) <= SAME_WALL_COSINE) {
        jump->normal = normal;
        jump->time_left = max_d(tick->tuning->coyote_time, DBL_MIN);
    }
    return success();
}

/* This only sets the velocity at take-off, and leaves the flight to the walk. */
static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    TreadWalker *walker = tick->walker;
    TreadWallJump *jump = &walker->memory.wall_jump;
    *takes_tick = false;
    if (walker->mover.ground.touching) {
        return success();
    }
    TRY(touch_wall(tick));
    if (jump->time_left == 0 || tick->jump == GROUND_JUMP || !wants_jump(tick)) {
        return success();
    }
    Vec3 *velocity = &tick->move.velocity;
    *velocity =
        vec_add_scaled(*velocity, jump->normal,
                       max_d(tick->tuning->wall_jump_speed - vec_dot(*velocity, jump->normal), 0));
    velocity->y =
        max_d(velocity->y, walker->mover.memory.inherited_rise + tick->tuning->jump_speed);
    *jump = (TreadWallJump){.spent = jump->normal};
    tr_spend_jump(&walker->memory.jump, GROUND_JUMP);
    walker->memory.jump.can_cut = false;
    walker->events |= TREAD_EVENT_JUMP;
    tick->jump = NO_JUMP;
    tick->keeps_momentum = true;
    tick->facing = jump->spent;
    return success();
}

static TreadStatus after_move(WalkerTick *tick) {
    TreadWallJump *jump = &tick->walker->memory.wall_jump;
    if (!vec_is_zero(jump->spent)) {
        const double tucked = tick->walker->motion.tuck_offset - tick->before->motion.tuck_offset;
        jump->gained += own_displacement(tick).y - tucked -
                        tick->walker->mover.memory.inherited_rise * tick->move.context.dt;
        jump->spent = jump->gained >= 0 ? jump->spent : vec_all(0);
    }
    return success();
}

static void cancel(TreadWalker *walker, Interruption cause) {
    (void)cause;
    walker->memory.wall_jump.time_left = 0;
}

const WalkerMove tr_wall_jump_move = {.held_back_by = BY_ANY_VELOCITY,
                                      .begin_tick = begin_tick,
                                      .propel = propel,
                                      .after_move = after_move,
                                      .cancel = cancel};
