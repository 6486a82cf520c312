#include "check/simulation/setup.h"
#include "check/util/distances.h"
#include "check/util/hash_map.h"

#include <stdlib.h>

/* Seconds. They bound the runs of a tuning with next to no gravity or grip. */
#define LONGEST_AIR_TIME 10.0
#define LONGEST_FALL 60.0

/* Seconds to slide down a steep face or across ice, on top of a fall. */
#define SLIDING_TIME 10.0

/* Water has this many layers to a place: there is much of it, and little in it. */
#define LAYERS_IN_WATER 2

static void list_parts(Site *site) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(site->level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (!takes_part(part)) {
            continue;
        }
        TreadBox box = part_box(part);
        if (part->role == TREAD_ROLE_GOAL) {
            LIST_ADD(site->goals, (Goal){part, box});
        }
        if (part->is_animated) {
            const Platform platform = platform_of(site->level, part);
            LIST_ADD(site->platforms, platform);
            box = platform.sweep;
        }
        site->bounds = box_with(box_with(site->bounds, box.min), box.max);
    }
}

static void measure_moves(Site *site) {
    const TreadWalkerTuning *tuning = &site->tuning;
    const double rising = fmin(tuning->jump_speed / tuning->gravity, LONGEST_AIR_TIME / 2);
    const double apex = tuning->jump_speed * rising / 2;
    /* Less than it can climb, so that a pit's floor and its rim are never one place. */
    site->layer =
        fmax(fmin(fmax(apex, tuning->step_height), tuning->crouch_height) / 2, tuning->radius / 4);
    site->air_time = 2 * rising;
    site->leap = fmax(tuning->walk_speed, tuning->sprint_speed) *
                     (site->air_time * (1 + tuning->air_jumps) + tuning->coyote_time) +
                 tuning->dash_distance + 2 * tuning->radius;
    const double drop = site->bounds.max.y - site->bounds.min.y + apex + 2 * tuning->height;
    const double falling =
        sqrt(2 * drop / (tuning->gravity * tuning->fall_gravity)) + drop / tuning->terminal_speed;
    site->longest_coast = rising + fmin(falling, LONGEST_FALL) + SLIDING_TIME;
}

Site site_of(const Game *game) {
    const TreadVec3 feet = game->walker.mover.position;
    Site site = {.level = game->level,
                 .tuning = game->settings.tunings.walker,
                 .hz = game->settings.hz,
                 .spawn = {game->walker,
                           game->command,
                           {{[TREAD_CUE_YAW] = game->settings.yaw_degrees}},
                           game->tick,
                           feet,
                           0},
                 .bounds = {feet, feet}};
    list_parts(&site);
    measure_moves(&site);
    site.grid = grid_of(site.level, site.bounds, &site.tuning);
    return site;
}

void site_release(Site *site) {
    free(site->grid.quarters.items);
    free(site->platforms.items);
    free(site->goals.items);
}

Spot spot_of(const Site *site, const State *state) {
    const TreadWalker *walker = &state->walker;
    const TreadPart *carrier = tread_level_part_of(site->level, walker->mover.ride.carrier);
    const bool is_moving = carrier != NULL && carrier->is_animated;
    const TreadVec3 feet =
        point_at_rest(site->level, carrier, (double)state->tick / site->hz, feet_of(state));
    const Square square = grid_square(&site->grid, feet);
    const double layer = site->layer * (walker->gait == TREAD_SWIMMING ? LAYERS_IN_WATER : 1);
    uint64_t key = stirred(stirred(0, square.number), (uint64_t)llround(feet.y / layer));
    key = stirred(key, is_moving ? walker->mover.ride.carrier : TREAD_NO_BODY);
    return (Spot){stirred(key, walker->gait), square, feet, is_moving};
}

bool is_borne(const State *state) {
    const TreadGait gait = state->walker.gait;
    return gait == TREAD_CLIMBING || gait == TREAD_SWIMMING ||
           (gait == TREAD_WALKING && state->walker.mover.ground.touching);
}

int64_t ticks_in(const Site *site, double seconds) { return llround(fmax(seconds * site->hz, 1)); }

double cycle_near(const Site *site, const State *state, double reach) {
    double cycle = 0;
    for (size_t i = 0; i < site->platforms.count; i++) {
        const Platform *platform = &site->platforms.items[i];
        if (platform->cycle > cycle &&
            box_distance(&platform->sweep, feet_of(state), site->tuning.height) < reach) {
            cycle = platform->cycle;
        }
    }
    return cycle;
}
