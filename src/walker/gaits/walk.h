/* Walking, jumping and falling. This move takes every tick that no other move does. */
#ifndef TREAD_WALKER_GAITS_WALK_H
#define TREAD_WALKER_GAITS_WALK_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_walk_move;

static inline bool walk_is_on(const WalkerTick *tick) {
    (void)tick;
    return true;
}

/* Returns whether the walker is in the air and no longer rises from the platform that it left. */
static inline bool is_falling(const WalkerTick *tick) {
    const TreadMover *mover = &tick->walker->mover;
    return !mover->ground.touching && tick->move.velocity.y <= mover->memory.inherited_rise;
}

/* These give other moves the parts of walking. The first sets the horizontal velocity and
 * displacement, and the other two then set the vertical ones. */
void tr_steer_in_air(WalkerTick *tick);
void tr_rise_and_fall(WalkerTick *tick);

/* Rises as usual, but falls at no more than `max_speed`, and soon brakes a faster fall to that. */
void tr_fall_slowly(WalkerTick *tick, double max_speed);

#define WALK_FIELDS(ROW)                                                                           \
    ROW(walk_speed, "m/s", 0, 1000, "Speed with the stick fully over"),                            \
        ROW(sprint_speed, "m/s", 0, 1000, "Speed while sprint is held"),                           \
        ROW(crouch_speed, "m/s", 0, 1000, "Speed while crouched"),                                 \
        ROW(acceleration, "m/s^2", 0, 1e9, "Rate of speeding up and slowing down on the ground"),  \
        ROW(air_acceleration, "m/s^2", 0, 1e9, "Rate of speeding up and slowing down in the air"), \
        ROW(jump_speed, "m/s", 0, 1000, "Upward speed at take-off"),                               \
        ROW(coyote_time, "s", 0, 10, "How long a jump still works after leaving the ground"),      \
        ROW(jump_buffer_time, "s", 0, 10, "How long a press waits for the ground"),                \
        ROW(terminal_speed, "m/s", 0, 1000, "Fastest fall"),                                       \
        ROW(fall_gravity, "times", 0, 100, "Multiplies gravity on the way down"),                  \
        ROW(stop_speed, "m/s", 0, 1000, "Speed below which friction no longer weakens"),           \
        ROW(jump_cut, "of the speed", 0, 1, "What letting go of jump takes from the rise"),        \
        ROW(air_jumps, "jumps", 0, 1000, "Extra jumps in the air"),                                \
        ROW(friction, "1/s", 0, 100, "Ground friction as in Quake; 0 for a constant rate"),        \
        ROW(strafe_speed, "m/s", 0, 1000,                                                          \
            "Air strafing as in Quake adds speed up to this; 0 for a constant rate"),
#define WALK_DEFAULTS                                                                              \
    .walk_speed = 5, .sprint_speed = 8, .crouch_speed = 2.5, .acceleration = 40,                   \
    .air_acceleration = 10, .jump_speed = 4.5, .coyote_time = 0.12, .jump_buffer_time = 0.1,       \
    .terminal_speed = 1000, .fall_gravity = 1, .stop_speed = 2.5,
#define WALK_MEMORY                                                                                \
    [0] = {A_STRUCT(TreadWalkerMemory, jump, tr_jump_layout)},                                     \
    [6] = {A_FLAG(TreadWalkerMemory, is_thrown)},

#endif
