#include "check/simulation/setup.h"
#include "check/util/distances.h"
#include "check/util/hash_map.h"

#include <stdlib.h>

/* Limits in s, which bound the runs of a tuning with almost no gravity or grip. */
#define MAX_AIR_TIME 10.0
#define MAX_FALL_TIME 60.0

/* Extra time to settle after a fall, for sliding down a steep face or across ice, in s. */
#define SLIDING_TIME 10.0

/* Cells in water are this many times as high, because water is large and holds little of
 * interest. */
#define WATER_CELL_SCALE 2

static void list_parts(SearchSetup *setup) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(setup->level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (!affects_search(part)) {
            continue;
        }
        TreadBox box = tread_part_bounds(part);
        if (part->role == TREAD_ROLE_GOAL) {
            LIST_ADD(setup->goals, (Goal){part, box});
        }
        if (part->is_animated) {
            const Platform platform = platform_of(setup->level, part);
            LIST_ADD(setup->platforms, platform);
            box = platform.swept_bounds;
        }
        setup->bounds = box_including(box_including(setup->bounds, box.min), box.max);
    }
}

static void measure_moves(SearchSetup *setup) {
    const TreadWalkerTuning *tuning = &setup->tuning;
    const double rise_time = fmin(tuning->jump_speed / tuning->gravity, MAX_AIR_TIME / 2);
    const double apex = tuning->jump_speed * rise_time / 2;
    /* A cell is lower than the walker can climb, so that a pit's floor and its edge are never one
     * place. */
    setup->cell_height =
        fmax(fmin(fmax(apex, tuning->step_height), tuning->crouch_height) / 2, tuning->radius / 4);
    setup->air_time = 2 * rise_time;
    const double jumps = 1 + tuning->air_jumps + (tuning->wall_jump_speed > 0);
    const double catch_time = tuning->hang_reach > 0 ? rise_time : 0;
    setup->jump_range =
        fmax(tuning->walk_speed, tuning->sprint_speed) *
            (setup->air_time * jumps + tuning->coyote_time + tuning->wall_run_time + catch_time) +
        tuning->dash_distance + 2 * tuning->radius;
    const double drop = setup->bounds.max.y - setup->bounds.min.y + apex + 2 * tuning->height;
    const double fall_time =
        sqrt(2 * drop / (tuning->gravity * tuning->fall_gravity)) + drop / tuning->terminal_speed;
    setup->max_settle_time = rise_time + fmin(fall_time, MAX_FALL_TIME) + SLIDING_TIME;
    const double wall_jumps = tuning->wall_jump_speed > 0 ? MAX_WALL_JUMPS : 0;
    setup->max_flight_time =
        fmin(wall_jumps * setup->air_time + (1 + wall_jumps) * tuning->wall_run_time +
                 (tuning->glide_speed > 0 ? drop / tuning->glide_speed : 0),
             MAX_FALL_TIME);
}

double flight_range(const SearchSetup *setup, double drop) {
    const TreadWalkerTuning *tuning = &setup->tuning;
    const double height = fmax(drop + tuning->jump_speed * setup->air_time / 4, 0);
    const double glide_time = tuning->glide_speed > 0 ? height / tuning->glide_speed : 0;
    return setup->jump_range + fmax(tuning->walk_speed, tuning->sprint_speed) * glide_time;
}

SearchSetup setup_create(const Game *game) {
    const TreadVec3 feet = game->walker.mover.position;
    SearchSetup setup = {.level = game->level,
                         .tuning = game->settings.tunings.walker,
                         .hz = game->settings.hz,
                         .spawn = {game->walker,
                                   game->command,
                                   {{[TREAD_CUE_YAW] = game->settings.yaw_degrees}},
                                   game->tick,
                                   feet,
                                   0},
                         .bounds = {feet, feet}};
    list_parts(&setup);
    measure_moves(&setup);
    setup.grid = grid_of(setup.level, setup.bounds, &setup.tuning);
    return setup;
}

void setup_release(SearchSetup *setup) {
    free(setup->grid.children.items);
    free(setup->platforms.items);
    free(setup->goals.items);
}

Cell cell_of(const SearchSetup *setup, const SimState *state) {
    const TreadWalker *walker = &state->walker;
    const TreadPart *platform = tread_level_part_of(setup->level, walker->mover.ride.carrier);
    const bool is_on_platform = platform != NULL && platform->is_animated;
    const TreadVec3 feet =
        point_at_time_zero(setup->level, platform, (double)state->tick / setup->hz, feet_of(state));
    const Square square = grid_square(&setup->grid, feet);
    const double cell_height =
        setup->cell_height * (walker->gait == TREAD_SWIMMING ? WATER_CELL_SCALE : 1);
    uint64_t key =
        hash_combine(hash_combine(0, square.number), (uint64_t)llround(feet.y / cell_height));
    key = hash_combine(key, is_on_platform ? walker->mover.ride.carrier : TREAD_NO_BODY);
    const TreadGait gait = walker->gait == TREAD_SLIDING ? TREAD_WALKING : walker->gait;
    return (Cell){hash_combine(key, gait), square, feet, is_on_platform};
}

bool is_supported(const SimState *state) {
    const TreadGait gait = state->walker.gait;
    return gait == TREAD_CLIMBING || gait == TREAD_SWIMMING || gait == TREAD_HANGING ||
           ((gait == TREAD_WALKING || gait == TREAD_SLIDING) &&
            state->walker.mover.ground.touching);
}

int64_t ticks_in(const SearchSetup *setup, double seconds) {
    return llround(fmax(seconds * setup->hz, 1));
}

double reach_in(const SearchSetup *setup, const SimState *state, int64_t ticks) {
    const TreadWalkerTuning *tuning = &setup->tuning;
    const TreadMover *mover = &state->walker.mover;
    const double speed = tread_length(mover->velocity) + tread_length(mover->ride.drift) +
                         tuning->walk_speed + tuning->sprint_speed + tuning->jump_speed +
                         tuning->dash_distance / tuning->dash_time;
    return tuning->height + tuning->radius + tuning->mantle_reach + tuning->hang_reach +
           speed * (double)ticks / setup->hz;
}

double platform_period_near(const SearchSetup *setup, const SimState *state, double reach) {
    double period = 0;
    for (size_t i = 0; i < setup->platforms.count; i++) {
        const Platform *platform = &setup->platforms.items[i];
        if (platform->period > period &&
            box_distance(&platform->swept_bounds, feet_of(state), setup->tuning.height) < reach) {
            period = platform->period;
        }
    }
    return period;
}
