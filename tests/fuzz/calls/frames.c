/* What a game calls in each frame: input, pilots and views. */
#include "calls.h"

#define ROUTE_POINTS 4

static void expect_finite(TreadPose pose) {
    const TreadQuat q = pose.rotation;
    EXPECT(isfinite(pose.position.x + pose.position.y + pose.position.z + q.x + q.y + q.z + q.w));
}

static const TreadMotion *any_motion(Game *game) {
    const TreadMotion *motions[] = {&game->walker.motion, &game->car.motion, &game->rig.motion,
                                    &game->hover.motion};
    return motions[roll(&game->dice, 4)];
}

static TreadLook any_look(Dice *dice) {
    const double yaw = any_number(dice);
    return (TreadLook){yaw, any_number(dice)};
}

static void use_camera(Game *game, unsigned kind) {
    const TreadMotion *motion = any_motion(game);
    const TreadLook look = any_look(&game->dice);
    const TreadFilter filter = any_filter(&game->dice);
    const TreadChaseMode mode = (TreadChaseMode)roll(&game->dice, 4);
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
    switch (roll(&game->dice, 5)) {
    case 0:
        ATTEMPT(*correction,
                tread_correction_add(correction, motion, any_motion(game), &game->clock));
        break;
    case 1:
        ATTEMPT(*correction, tread_correction_view(correction, motion, &game->clock, &shown));
        break;
    case 2:
        ATTEMPT(*remote, tread_remote_add(remote, roll(&game->dice, 256) - 16, motion));
        break;
    case 3:
        ATTEMPT(*remote, tread_remote_view(remote, &game->clock, &shown));
        break;
    default:
        correction->rate = any_size(&game->dice);
        correction->largest = any_size(&game->dice);
        remote->delay = any_size(&game->dice);
    }
    expect_finite(shown.current);
}

void use_views(Game *game) {
    const unsigned choice = roll(&game->dice, 8);
    if (choice < 3) {
        use_camera(game, choice);
    } else if (choice < 6) {
        use_smoothing(game);
    } else if (choice == 6) {
        EXPECT(tread_clock_advance(&game->clock, any_dt(&game->dice)) >= 0);
    } else {
        game->clock = tread_clock(1 / any_dt(&game->dice));
    }
}

static TreadRoute any_route(Dice *dice, TreadWaypoint *points) {
    TreadRoute route = {.points = points, .count = roll(dice, ROUTE_POINTS + 1)};
    for (uint32_t i = 0; i < route.count; i++) {
        points[i] = (TreadWaypoint){.position = any_vector(dice)};
        points[i].speed = any_size(dice);
        points[i].jump = roll(dice, 2);
    }
    route.loops = roll(dice, 2);
    route.loop_to = roll(dice, ROUTE_POINTS + 1);
    route.loop_shift = any_vector(dice);
    return route;
}

void use_pilots(Game *game) {
    Dice *dice = &game->dice;
    TreadWaypoint points[ROUTE_POINTS];
    const TreadRoute route = any_route(dice, points);
    const TreadLook look = any_look(dice);
    const double dt = any_dt(dice);
    const TreadMover *mover = &game->walker.mover;
    TreadDriver *driver = &game->driver;
    TreadCarCommand command = {0};
    switch (roll(dice, 6)) {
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
        ATTEMPT(*driver, tread_driver_step(driver, roll(dice, 4) < 3 ? &route : NULL, &game->car,
                                           &game->car_tuning, game->query, dt, &command));
        break;
    default:
        driver->daring = any_size(dice);
        driver->top_speed = any_size(dice);
        driver->lane = any_number(dice);
    }
    EXPECT(isfinite(command.throttle + command.brake + command.steer));
}

void use_input(Game *game) {
    static const char *const names[] = {"jump", "forward",    "look_up", "own",
                                        "",     "Not a name", NULL};
    Dice *dice = &game->dice;
    TreadInput *input = &game->input;
    const char *action = names[roll(dice, COUNT_OF(names))];
    const TreadControl control = (TreadControl)(roll(dice, 256) + TREAD_KEY_ESCAPE);
    const TreadVec3 axes = any_vector(dice);
    TreadLook look = any_look(dice);
    switch (roll(dice, 7)) {
    case 0:
        ATTEMPT(*input, tread_input_bind(input, action, &control, roll(dice, 2)));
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
