/* Calls what a game calls in each frame: input, autopilots and views. */
#include "calls.h"

#define ROUTE_POINTS 4

static void expect_finite(TreadPose pose) {
    const TreadQuat q = pose.rotation;
    EXPECT(isfinite(pose.position.x + pose.position.y + pose.position.z + q.x + q.y + q.z + q.w));
}

static const TreadMotion *any_motion(Game *game) {
    const TreadMotion *motions[] = {&game->walker.motion, &game->car.motion, &game->rig.motion,
                                    &game->hover.motion};
    return motions[choose(&game->fuzz, 4)];
}

static TreadLook any_look(FuzzInput *fuzz) {
    const double yaw = any_number(fuzz);
    return (TreadLook){yaw, any_number(fuzz)};
}

static void use_camera(Game *game, unsigned kind) {
    const TreadMotion *motion = any_motion(game);
    const TreadLook look = any_look(&game->fuzz);
    const TreadFilter filter = any_filter(&game->fuzz);
    const TreadChaseMode mode = (TreadChaseMode)choose(&game->fuzz, 5);
    const TreadCameraTuning *tuning = &game->camera_tuning;
    TreadCamera *camera = &game->camera;
    TreadView view = {0};
    ATTEMPT(*camera,
            kind == 0   ? tread_first_person_view(camera, tuning, motion, look, &game->clock, &view)
            : kind == 1 ? tread_orbit_view(camera, tuning, motion, look, &game->clock, game->query,
                                           filter, &view)
                        : tread_chase_view(camera, tuning, motion, mode, &game->clock, game->query,
                                           filter, &view));
    expect_finite(view.pose);
}

static void use_smoothing(Game *game) {
    const TreadMotion *motion = any_motion(game);
    TreadCorrection *correction = &game->correction;
    TreadRemote *remote = &game->remote;
    TreadMotion shown = {0};
    switch (choose(&game->fuzz, 5)) {
    case 0:
        ATTEMPT(*correction,
                tread_correction_add(correction, motion, any_motion(game), &game->clock));
        break;
    case 1:
        ATTEMPT(*correction, tread_correction_view(correction, motion, &game->clock, &shown));
        break;
    case 2:
        ATTEMPT(*remote, tread_remote_add(remote, choose(&game->fuzz, 256) - 16, motion));
        break;
    case 3:
        ATTEMPT(*remote, tread_remote_view(remote, &game->clock, &shown));
        break;
    default:
        correction->rate = any_size(&game->fuzz);
        correction->largest = any_size(&game->fuzz);
        remote->delay = any_size(&game->fuzz);
    }
    expect_finite(shown.current);
}

void use_views(Game *game) {
    const unsigned choice = choose(&game->fuzz, 8);
    if (choice < 3) {
        use_camera(game, choice);
    } else if (choice < 6) {
        use_smoothing(game);
    } else if (choice == 6) {
        EXPECT(tread_clock_advance(&game->clock, any_dt(&game->fuzz)) >= 0);
    } else {
        game->clock = tread_clock(1 / any_dt(&game->fuzz));
    }
}

static TreadRoute any_route(FuzzInput *fuzz, TreadWaypoint *points) {
    TreadRoute route = {.points = points, .count = choose(fuzz, ROUTE_POINTS + 1)};
    for (uint32_t i = 0; i < route.count; i++) {
        points[i] = (TreadWaypoint){.position = any_vector(fuzz)};
        points[i].speed = any_size(fuzz);
        points[i].jump = choose(fuzz, 2);
    }
    route.loops = choose(fuzz, 2);
    route.loop_to = choose(fuzz, ROUTE_POINTS + 1);
    route.loop_shift = any_vector(fuzz);
    return route;
}

void use_pilots(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadWaypoint points[ROUTE_POINTS];
    const TreadRoute route = any_route(fuzz, points);
    const TreadLook look = any_look(fuzz);
    const double dt = any_dt(fuzz);
    const TreadMover *mover = &game->walker.mover;
    TreadDriver *driver = &game->driver;
    TreadCarCommand command = {0};
    switch (choose(fuzz, 6)) {
    case 0:
        ATTEMPT(game->pilot,
                tread_pilot_follow(&game->pilot, &route, mover, look, &game->input, dt));
        break;
    case 1:
        ATTEMPT(game->pilot,
                tread_pilot_wander(&game->pilot, game->query, mover, look, &game->input, dt));
        break;
    case 2:
        ATTEMPT(*driver, tread_progress_follow(&driver->progress, &route, &game->car));
        break;
    case 3:
        ATTEMPT(game->car, tread_progress_respawn(&driver->progress, &route, &game->car,
                                                  &game->car_tuning, game->query));
        break;
    case 4:
        ATTEMPT(*driver, tread_driver_step(driver, choose(fuzz, 4) < 3 ? &route : NULL, &game->car,
                                           &game->car_tuning, game->query, dt, &command));
        break;
    default:
        driver->daring = any_size(fuzz);
        driver->top_speed = any_size(fuzz);
        driver->lane = any_number(fuzz);
    }
    EXPECT(isfinite(command.throttle + command.brake + command.steer));
}

void use_input(Game *game) {
    static const char *const names[] = {"jump", "forward",    "look_up", "own",
                                        "",     "Not a name", NULL};
    FuzzInput *fuzz = &game->fuzz;
    TreadInput *input = &game->input;
    const char *action = names[choose(fuzz, COUNT_OF(names))];
    const TreadControl control = (TreadControl)(choose(fuzz, 256) + TREAD_KEY_ESCAPE);
    const TreadVec3 axes = any_vector(fuzz);
    TreadLook look = any_look(fuzz);
    switch (choose(fuzz, 7)) {
    case 0:
        ATTEMPT(*input, tread_input_bind(input, action, &control, choose(fuzz, 2)));
        break;
    case 1:
        ATTEMPT(*input, tread_input_remove(input, action));
        break;
    case 2:
        ATTEMPT(*input, tread_input_press(input, action, axes.x));
        break;
    case 3:
        ATTEMPT(*input, tread_input_set(input, control, axes.x));
        break;
    case 4:
        ATTEMPT(*input, tread_input_set_stick(input, control, axes.x, axes.y));
        break;
    case 5:
        ATTEMPT(*input, tread_input_move_mouse(input, axes.x, axes.y));
        break;
    default:
        ATTEMPT(look, tread_input_turn_look(input, &look, &game->camera_tuning, axes.x));
    }
    const TreadWalkerCommand command = tread_input_walker_command(input, look);
    EXPECT(isfinite(command.forward + command.right + tread_input_car_command(input).steer));
}
