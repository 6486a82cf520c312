#include "walker/gaits/wall_jump.h"
#include "moves/probes/ground.h"
#include "moves/probes/wall.h"
#include "walker/gaits/walk.h"

static const Member WALL_JUMP_MEMBERS[] = {
    {A_DIRECTION(TreadWallJump, normal)},
    {A_NUMBER(TreadWallJump, time_left)},
    {A_DIRECTION(TreadWallJump, spent)},
    {A_FINITE(TreadWallJump, gained)},
};
const Layout tr_wall_jump_layout = LAYOUT_OF(WALL_JUMP_MEMBERS);

/* A wall counts as touched within this fraction of the radius. */
#define REACH_PER_RADIUS 0.25

/* Two walls are the sides of a shaft if their normals have a smaller cosine. A corner's are not. */
#define SHAFT_COSINE (-0.5)

static TreadStatus begin_tick(WalkerTick *tick) {
    TreadWallJump *jump = &tick->walker->memory.wall_jump;
    jump->time_left = max_d(jump->time_left - tick->move.context.dt, 0);
    if (is_supported(tick)) {
        *jump = (TreadWallJump){0};
    }
    return success();
}

/* The single wall rule: a wall that is not opposite the last jump's gives another jump only from
 * below that one, so neither a single wall nor a corner is climbed. */
static TreadStatus touch_wall(WalkerTick *tick) {
    TreadWallJump *jump = &tick->walker->memory.wall_jump;
    TreadHit wall;
    TRY(tr_probe_wall(&tick->move.context, vec_all(0), REACH_PER_RADIUS * tick->tuning->radius,
                      &wall));
    const Vec3 normal = vec_normalize(horizontal(wall.normal));
    if (wall.found && (vec_is_zero(jump->spent) || vec_dot(normal, jump->spent) <= SHAFT_COSINE)) {
        jump->normal = normal;
        jump->time_left = max_d(tick->tuning->coyote_time, DBL_MIN);
    }
    return success();
}

/* A press just before a landing is meant for the ground, and waits in the jump buffer. */
static TreadStatus is_about_to_land(const WalkerTick *tick, bool *lands) {
    const double speed = tick->walker->mover.memory.inherited_rise - tick->move.velocity.y;
    return is_falling(tick) ? tr_probe_landing(&tick->move.context,
                                               speed * tick->tuning->jump_buffer_time, lands)
                            : success();
}

/* Air control can turn the kick along the wall, so the speed along the wall is limited. Otherwise
 * each jump would add to it. */
static Vec3 kicked(const WalkerTick *tick, Vec3 normal) {
    const Vec3 velocity = horizontal(tick->move.velocity);
    const double kick = max_d(tick->tuning->wall_jump_speed, vec_dot(velocity, normal));
    const double max_along =
        max_d(sqrt(max_d(vec_length2(velocity) - kick * kick, 0)), top_speed(tick));
    return vec_add_scaled(vec_clamp_length(vec_reject(velocity, normal), max_along), normal, kick);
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
    const bool may_jump = jump->time_left > 0 && tick->jump != GROUND_JUMP && wants_jump(tick);
    bool lands = false;
    TRY(may_jump ? is_about_to_land(tick, &lands) : success());
    if (!may_jump || lands) {
        return success();
    }
    const double rise = max_d(tick->move.velocity.y,
                              walker->mover.memory.inherited_rise + tick->tuning->jump_speed);
    tick->move.velocity = vec_add(kicked(tick, jump->normal), vec(0, rise, 0));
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
