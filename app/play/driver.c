#include "play/driver.h"
#include "cargo.h"
#include "park.h"
#include "play/cues.h"
#include "player.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

typedef struct Marker {
    unsigned long number;
    TreadVec3 position;
} Marker;

static int by_number(const void *a, const void *b) {
    const unsigned long first = ((const Marker *)a)->number;
    const unsigned long second = ((const Marker *)b)->number;
    return (first > second) - (first < second);
}

/* The level's route-1, route-2 and so on, as a loop. */
static TreadRoute route_of(const TreadLevel *level, TreadWaypoint *points) {
    Marker markers[MAX_ROUTE_POINTS];
    uint32_t count = 0;
    size_t part_count = 0;
    const TreadPart *parts = tread_level_parts(level, &part_count);
    for (const TreadPart *part = parts; part < parts + part_count; part++) {
        if (part->role == TREAD_ROLE_ROUTE && count == MAX_ROUTE_POINTS) {
            print_message(
                "the route has more than the limit of %d points, so the autopilot wanders",
                MAX_ROUTE_POINTS);
            return (TreadRoute){0};
        }
        if (part->role == TREAD_ROLE_ROUTE) {
            markers[count++] =
                (Marker){strtoul(strchr(part->name, '-') + 1, NULL, 10), part->position};
        }
    }
    qsort(markers, count, sizeof *markers, by_number);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (TreadWaypoint){.position = markers[i].position};
    }
    return (TreadRoute){.points = points, .count = count, .loops = count > 1};
}

void driver_start(Driver *driver, const Game *game, const TreadInput *input) {
    driver->is_driving = true;
    driver->presses_at_start = input->press_count;
    driver->pilot = (TreadPilot){.seed = (uint32_t)game->tick};
    driver->route = is_park(&game->settings) ? park_route() : route_of(game->level, driver->points);
    if (is_cargo(&game->settings)) {
        driver->route = cargo_route();
    }
}

/* A pilot reads only where a mover is and how it moves, so one can stand in for a hover character.
 */
static TreadMover mover_of(const Game *game) {
    if (!is_hover(game)) {
        return game->walker.mover;
    }
    const Player player = player_of(game);
    TreadMover mover = tread_default_mover();
    mover.position = player.feet;
    mover.velocity = player.velocity;
    mover.ground = player.ground;
    mover.filter.ignore = game->hover_body.id;
    return mover;
}

void driver_tick(Driver *driver, Game *game, TreadLook look, TreadInput *input) {
    const TreadMover body = mover_of(game);
    const TreadMover *mover = &body;
    const double dt = 1 / game->settings.hz;
    const TreadStatus status =
        driver->route.count > 0
            ? tread_pilot_follow(&driver->pilot, &driver->route, mover, look, input, dt)
            : tread_pilot_wander(&driver->pilot, game->query, mover, look, input, dt);
    if (status.code != TREAD_OK) {
        print_message("the autopilot has stopped: %s", status.message);
        driver->is_driving = false;
        tread_pilot_release(input);
    } else if (driver->pilot.looped && is_park(&game->settings)) {
        cue_shift(game, driver->route.loop_shift);
    }
}

void driver_yield(Driver *driver, TreadInput *input) {
    if (driver->is_driving && input->press_count != driver->presses_at_start) {
        driver->is_driving = false;
        tread_pilot_release(input);
    }
}
