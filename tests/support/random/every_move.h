/* Turns on every move of a walker. */
#ifndef TREAD_TESTS_EVERY_MOVE_H
#define TREAD_TESTS_EVERY_MOVE_H

#include <tread/tread.h>

/* Flying and the ledge guard are left off, since each keeps the walker from most other moves. */
static inline void turn_on_every_move(TreadWalkerTuning *tuning) {
    tuning->air_jumps = 1;
    tuning->jump_cut = 0.5;
    tuning->dash_distance = 4;
    tuning->mantle_reach = 1.2;
    tuning->face_movement = tuning->crouch_tuck = tuning->stand_on_characters = 1;
    tuning->uphill_speed = 0.6;
    tuning->slide_friction = 4;
    tuning->wall_slide_speed = 2;
    tuning->wall_jump_speed = 5;
    tuning->wall_run_time = 1.5;
    tuning->hang_reach = 1.1 * tuning->height;
    tuning->glide_speed = 2;
}

#endif
