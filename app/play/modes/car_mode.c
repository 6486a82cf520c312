/* The play mode for the car. */
#include "cli/messages.h"
#include "common/geometry.h"
#include "play/models/debug_lines.h"
#include "play/modes/play_mode.h"
#include "play/session/cues.h"

#define CAMERA_MODE_COUNT 3

static void begin(Session *session) {
    CarSession *car_session = &session->car_session;
    car_session->command = (TreadCarCommand){
        .handbrake.presses = tread_input_car_command(&session->controls.input).handbrake.presses};
    car_session->skids.count = 0;
}

/* The AI driver is given the race's progress in each tick, because that progress accounts for
 * respawns and knows which stretch of road the car is on. */
static TreadCarCommand autopilot_command(Session *session) {
    Game *game = &session->game;
    TreadDriver *driver = &session->autopilot.car_driver;
    const bool has_route = game->route.count > 1;
    TreadCarCommand command = {0};
    if (driver->is_lost) {
        cue_respawn(game);
    }
    driver->progress = has_route ? game->race.racers->progress : driver->progress;
    const TreadStatus status = tread_driver_step(
        driver, has_route ? &game->route : NULL, &game->race.racers->car,
        &game->settings.tunings.car, game->query, 1 / game->settings.hz, &command);
    if (status.code != TREAD_OK) {
        print_message("the autopilot has stopped: %s", status.message);
        session->autopilot.is_active = false;
    }
    command.handbrake.presses = session->car_session.command.handbrake.presses;
    return command;
}

static void send_cues(Session *session) {
    const TreadCarCommand command = session->autopilot.is_active
                                        ? autopilot_command(session)
                                        : tread_input_car_command(&session->controls.input);
    cue_car_command(&session->game, &session->car_session.command, &command);
    session->car_session.command = command;
}

/* A car cannot crouch, so that action looks back. */
static TreadChaseMode camera_mode(const Session *session) {
    const TreadAction *look_back = tread_input_action(&session->controls.input, "crouch");
    return look_back != NULL && look_back->button.held ? TREAD_REAR_VIEW
                                                       : session->car_session.camera_mode;
}

static TreadStatus place_camera(Session *session, const TreadMotion *motion,
                                const TreadClock *clock) {
    const TreadTunings *tunings = &session->game.settings.tunings;
    const Race *race = &session->game.race;
    CarSession *car_session = &session->car_session;
    /* For a car, the third-person hotkey cycles through the camera modes. */
    if (session->controls.shows[SHOW_ORBIT]) {
        session->controls.shows[SHOW_ORBIT] = false;
        car_session->camera_mode = (car_session->camera_mode + 1) % CAMERA_MODE_COUNT;
    }
    TreadStatus status =
        tread_chase_view(&session->camera, &tunings->camera, motion, camera_mode(session), clock,
                         session->view_query, camera_filter(), &session->view);
    for (size_t i = 0; i < race->count; i++) {
        TreadCar car = race->racers[i].car;
        car.motion = i == 0 ? *motion : car.motion;
        status = THEN(status, tread_car_view(&car, &tunings->car, clock, session->view_query,
                                             &car_session->views[i]));
        skids_update(&car_session->skids, i, &car_session->views[i], tunings->car.wheel_radius);
    }
    session->shows_player = true;
    return status;
}

/* The player's own car is hidden from the bonnet view, and when the camera is pressed against it,
 * because it would fill the view. */
static void draw_cars(VertexBatch *batch, const Session *session) {
    const CarSession *car_session = &session->car_session;
    const TreadCarTuning *tuning = &session->game.settings.tunings.car;
    const double distance =
        tread_length(tread_sub(session->view.pose.position, car_session->views->pose.position));
    const bool is_inside =
        camera_mode(session) == TREAD_BONNET_VIEW || distance < tuning->length / 2;
    for (size_t i = is_inside; i < session->game.race.count; i++) {
        draw_car(batch, &car_session->model, tuning, &car_session->views[i], i);
    }
}

static void draw_debug_lines(VertexBatch *batch, const Session *session) {
    const TreadCarTuning *tuning = &session->game.settings.tunings.car;
    const TreadPose pose = session->car_session.views->pose;
    const TreadCar *car = &session->game.race.racers->car;
    TreadVec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        const TreadVec3 local = {(i & 1U ? 0.5 : -0.5) * tuning->width,
                                 i & 2U ? tuning->height : tuning->kerb_height,
                                 (i & 4U ? 0.5 : -0.5) * tuning->length};
        corners[i] = transform_point(pose, local);
    }
    for (unsigned edge = 0; edge < 24 && session->controls.shows[SHOW_CAPSULE]; edge++) {
        const unsigned bit = 1U << (edge / 8);
        if ((edge & bit) == 0) {
            add_line(batch, corners[edge % 8], corners[edge % 8 | bit], CAPSULE_COLOR);
        }
    }
    if (session->controls.shows[SHOW_CONTACTS]) {
        outline_contact(batch, pose.position, &car->ground, GROUND_COLOR);
        outline_contact(batch, tread_scale(tread_add(corners[0], corners[7]), 0.5), &car->obstacle,
                        OBSTACLE_COLOR);
    }
}

static void draw_markers(VertexBatch *batch, const Session *session) {
    draw_skids(batch, &session->car_session.skids);
}

static void list_readings(HudTable *table, const Session *session) {
    const Game *game = &session->game;
    const Racer *player = game->race.racers;
    if (game->route.count > 1) {
        add_row(table, "Lap", "%u", player->laps + 1);
        add_row(table, "Time", "%.2f s",
                player->is_timed ? game_time(game) - player->lap_start : 0);
    }
    if (player->laps > 0) {
        add_row(table, "Last lap", "%.2f s", player->last_lap);
        add_row(table, "Best lap", "%.2f s", player->best_lap)->is_on = true;
    }
    if (player->car.drift_side != 0) {
        add_row(table, "Boost", "%.0f%%", 100 * player->car.boost_charge)->is_on =
            player->car.boost_charge == 1;
    }
    if (game->race.count > 1) {
        add_row(table, "Place", "%zu of %zu", race_rank(&game->race), game->race.count);
    }
}

static void list_help(HudTable *table, const Session *session) {
    const TreadInput *input = &session->controls.input;
    add_row(table, key_of(input, "throttle"), "Throttle");
    add_row(table, key_of(input, "brake"), "Brake and reverse");
    add_keys(table, input, (const char *[]){"left", "right", NULL}, "Steer");
    add_row(table, key_of(input, "handbrake"),
            session->game.settings.tunings.car.hop_speed > 0 ? "Hop and drift" : "Handbrake");
    add_row(table, key_of(input, "crouch"), "Look back");
}

const PlayMode CAR_MODE = {.begin = begin,
                           .send_cues = send_cues,
                           .place_camera = place_camera,
                           .draw_player = draw_cars,
                           .draw_debug_lines = draw_debug_lines,
                           .draw_markers = draw_markers,
                           .list_readings = list_readings,
                           .list_help = list_help};
