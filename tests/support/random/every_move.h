/* Turns on every move of a walker, and every option of a car. */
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

static inline void turn_on_every_car_option(TreadCarTuning *tuning) {
    tuning->stick_speed = 8;
    tuning->air_turn_rate = 2;
    tuning->suspension_travel = tuning->kerb_height;
    tuning->hop_speed = 2.5;
    tuning->boost_speed = 6;
    tuning->boost_time = 0.2;
    tuning->pivot_rate = 1.5;
}

#endif
