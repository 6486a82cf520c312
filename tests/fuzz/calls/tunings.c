/* Changes the tunings, through the tables that list every field. */
#include "calls.h"

static void change_field(FuzzInput *fuzz, void *tuning, const TreadField *(*fields_of)(size_t *)) {
    size_t count = 0;
    const TreadField *fields = fields_of(&count);
    EXPECT(count <= 256);
    const TreadField *field = &fields[choose(fuzz, (unsigned)count)];
    const unsigned choice = choose(fuzz, 4);
    const double value = choice < 2 ? any_size(fuzz) : choice == 2 ? field->min : field->max;
    memcpy((char *)tuning + field->offset, &value, sizeof value);
}

/* An invalid tuning fails every later call, so most are taken back. */
#define CHANGE_FIELD(name)                                                                         \
    do {                                                                                           \
        const __typeof__(game->name##_tuning) before = game->name##_tuning;                        \
        change_field(&game->fuzz, &game->name##_tuning, tread_##name##_fields);                    \
        if (!is_ok(tread_##name##_check_tuning(&game->name##_tuning)) &&                           \
            choose(&game->fuzz, 4) < 3) {                                                          \
            game->name##_tuning = before;                                                          \
        }                                                                                          \
    } while (0)

/* Turns on the moves that are off by default. One field at a time, they would seldom meet. */
static void turn_on_moves(Game *game) {
    TreadWalkerTuning *walker = &game->walker_tuning;
    walker->air_jumps = walker->face_movement = walker->crouch_tuck = 1;
    walker->stand_on_characters = walker->wall_run_time = 1;
    walker->jump_cut = walker->lift_throw = 0.5;
    walker->dash_distance = walker->slide_friction = walker->wall_jump_speed = 4;
    walker->mantle_reach = 1.2;
    walker->hang_reach = walker->wall_slide_speed = walker->glide_speed = 2;
    TreadCarTuning *car = &game->car_tuning;
    car->stick_speed = car->air_turn_rate = car->pivot_rate = 1;
    car->hop_speed = car->boost_speed = 2;
    car->suspension_travel = car->boost_time = 0.1;
    game->xr_tuning.jump_speed = 3;
    game->camera_tuning.shoulder_offset = game->camera_tuning.recentre_distance = 0.5;
}

void change_tuning(Game *game) {
    const unsigned choice = choose(&game->fuzz, 8);
    if (choice < 2) {
        CHANGE_FIELD(walker);
    } else if (choice == 2) {
        CHANGE_FIELD(hover);
    } else if (choice == 3) {
        CHANGE_FIELD(xr);
    } else if (choice == 4) {
        CHANGE_FIELD(car);
    } else if (choice == 5) {
        CHANGE_FIELD(camera);
    } else if (choice == 6) {
        turn_on_moves(game);
    } else {
        /* These two would keep the other moves from starting. */
        game->walker_tuning.fly = choose(&game->fuzz, 3);
        game->walker_tuning.ledge_guard = game->walker_tuning.fly == 0;
    }
}
