/* Calls the autopilots and the AI driver. Any state that a call produces must encode and decode. */
#include "calls.h"

#define ROUTE_POINTS 4

static TreadRoute any_route(FuzzInput *fuzz, TreadWaypoint *points) {
    TreadRoute route = {.points = points, .count = choose(fuzz, ROUTE_POINTS + 1)};
    for (uint32_t i = 0; i < route.count; i++) {
        points[i] = (TreadWaypoint){.position = any_vector(fuzz)};
        points[i].speed = any_size(fuzz);
        const unsigned actions = choose(fuzz, 16);
        points[i].jump = actions & 1U;
        points[i].sprint = actions & 2U;
        points[i].crouch = actions & 4U;
        points[i].carry = actions & 8U;
    }
    route.loops = choose(fuzz, 2);
    route.loop_to = choose(fuzz, ROUTE_POINTS + 1);
    route.loop_shift = any_vector(fuzz);
    return route;
}

/* Lets the pilot take the walker along a route for a few ticks. */
static bool steer_walker(Game *game, const TreadRoute *route, double dt) {
    TreadWalker *walker = &game->walker;
    for (unsigned ticks = any_ticks(&game->fuzz); ticks > 0; ticks--) {
        if (!ATTEMPT(game->pilot,
                     tread_pilot_steer(&game->pilot, route, &walker->mover, &game->command, dt))) {
            return false;
        }
        ATTEMPT(*walker,
                tread_walker_step(walker, &game->walker_tuning, &game->command, game->query, dt));
    }
    return true;
}

/* Returns whether the pilot has made a step. */
static bool use_pilot(Game *game, const TreadRoute *route, double dt) {
    FuzzInput *fuzz = &game->fuzz;
    TreadPilot *pilot = &game->pilot;
    const TreadLook look = any_look(fuzz);
    const TreadMover mover = choose(fuzz, 4) < 3
                                 ? game->walker.mover
                                 : tread_hover_mover(&game->hover, &game->hover_body);
    const TreadStick stick = tread_stick_toward(&mover, look.yaw, route->loop_shift);
    EXPECT(fabs(stick.forward) <= 1 && fabs(stick.right) <= 1);
    switch (choose(fuzz, 8)) {
    case 0:
        return ATTEMPT(*pilot, tread_pilot_follow(pilot, route, &mover, look, &game->input, dt));
    case 1:
        return ATTEMPT(*pilot,
                       tread_pilot_wander(pilot, game->query, &mover, look, &game->input, dt));
    case 2:
        return ATTEMPT(*pilot,
                       tread_pilot_chase(pilot, route->loop_shift, &mover, &game->command, dt));
    case 3:
        pilot->keeps_look = choose(fuzz, 2);
        pilot->seed = choose(fuzz, 256);
        pilot->stop_distance = any_size(fuzz);
        tread_pilot_release(&game->input);
        return false;
    case 4:
    case 5:
        EXPECT_OK(tread_pilot_reroute(pilot));
        return steer_walker(game, route, dt);
    default:
        return steer_walker(game, route, dt);
    }
}

/* Lets the driver drive the car for a few ticks. */
static bool drive_car(Game *game, const TreadRoute *route, double dt) {
    for (unsigned ticks = 1 + any_ticks(&game->fuzz) / 4; ticks > 0; ticks--) {
        TreadCarCommand command;
        if (!ATTEMPT(game->driver,
                     tread_driver_step(&game->driver, route, &game->car, &game->car_tuning,
                                       game->query, dt, &command))) {
            return false;
        }
        EXPECT(isfinite(command.throttle + command.brake + command.steer));
        ATTEMPT(game->car,
                tread_car_step(&game->car, &game->car_tuning, &command, game->query, dt));
    }
    return true;
}

/* Returns whether the driver has made a step. */
static bool use_driver(Game *game, const TreadRoute *route, double dt) {
    FuzzInput *fuzz = &game->fuzz;
    TreadDriver *driver = &game->driver;
    switch (choose(fuzz, 6)) {
    case 0:
        ATTEMPT(*driver, tread_progress_follow(&driver->progress, route, &game->car));
        return false;
    case 1:
        ATTEMPT(game->car, tread_progress_respawn(&driver->progress, route, &game->car,
                                                  &game->car_tuning, game->query));
        return false;
    case 2:
        driver->daring = any_size(fuzz) / 4;
        driver->top_speed = any_size(fuzz);
        driver->lane = any_number(fuzz);
        driver->seed = choose(fuzz, 256);
        return false;
    default:
        return drive_car(game, choose(fuzz, 4) < 3 ? route : NULL, dt);
    }
}

void use_pilots(Game *game) {
    TreadWaypoint points[ROUTE_POINTS];
    const TreadRoute route = any_route(&game->fuzz, points);
    const double dt = any_dt(&game->fuzz);
    if (choose(&game->fuzz, 2)) {
        if (use_pilot(game, &route, dt)) {
            EXPECT_STORABLE(pilot, game->pilot);
            EXPECT_STORABLE(walker_command, game->command);
        }
    } else if (use_driver(game, &route, dt)) {
        EXPECT_STORABLE(driver, game->driver);
    }
}
