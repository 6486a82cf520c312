#include "cli/output.h"
#include "game/controller.h"

#include <tread/vector.h>

/* The proxy is as wide as the car's diagonal, so that the car has room whichever direction it
 * faces. */
static TreadWalkerTuning spawn_proxy(const TreadTunings *tunings) {
    TreadWalkerTuning walker = tread_walker_default_tuning();
    walker.radius = fmin(hypot(tunings->car.length, tunings->car.width) / 2, 10);
    walker.height = walker.crouch_height = fmax(2 * walker.radius, tunings->car.height);
    return walker;
}

static PlayerState get_state(const Game *game) {
    const TreadCar *car = &game->race.racers->car;
    const TreadCarTuning *tuning = &game->settings.tunings.car;
    return (PlayerState){&car->motion,
                         car->motion.current.position,
                         tread_add(car->velocity, car->drift),
                         car->ground,
                         car->obstacle,
                         &car->volumes,
                         car->events,
                         tuning->width / 2,
                         tuning->height,
                         car->yaw,
                         tuning->gravity};
}

static void write_columns(FILE *file, const Game *game) {
    const Racer *player = game->race.racers;
    const TreadCar *car = &player->car;
    const TreadVec3 back = tread_rotate(car->motion.current.rotation, tread_vec3(0, 0, 1));
    const TreadVec3 right = tread_rotate(car->motion.current.rotation, tread_vec3(1, 0, 0));
    const double angles[] = {asin(fmax(-1, fmin(-back.y, 1))), asin(fmax(-1, fmin(-right.y, 1))),
                             atan2(car->side_speed, fabs(car->speed))};
    fprintf(file, "%.6f", without_minus_zero(car->speed));
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        fprintf(file, ",%.6f", without_minus_zero(angles[i] / TREAD_DEGREES));
    }
    fprintf(file, ",%u,%.6f", player->laps, player->last_lap);
}

static RaceContext race_context(const Game *game) {
    return (RaceContext){.settings = &game->settings,
                         .level = game->level,
                         .route = &game->route,
                         .world = game->world,
                         .query = game->query,
                         .engine = engine_of(game),
                         .first_id = PLAYER_ID,
                         .time = game_time(game)};
}

static TreadStatus spawn(Game *game, TreadSpawn start) {
    const RaceContext context = race_context(game);
    return race_start(&game->race, &context, start);
}

/* A teleport stops a car, so the car's velocity is restored afterwards. */
static TreadStatus shift(Game *game, TreadVec3 displacement) {
    TreadCar *car = &game->race.racers->car;
    const TreadVec3 velocity = car->velocity;
    const TreadStatus status =
        tread_car_teleport(car, &game->settings.tunings.car, tread_add(car->position, displacement),
                           car->yaw, game->query);
    return THEN(status, tread_car_push(car, velocity));
}

static TreadStatus push(Game *game, TreadVec3 velocity) {
    return tread_car_push(&game->race.racers->car, velocity);
}

static TreadStatus respawn(Game *game) {
    const RaceContext context = race_context(game);
    return race_respawn(&context, game->race.racers);
}

static TreadStatus late_step(Game *game, double dt) {
    const RaceContext context = race_context(game);
    return race_tick(&game->race, &context, dt);
}

static bool apply_input(Game *game, const TreadCue *cue) {
    return tread_cue_to_car(cue, &game->race.racers->command);
}

const ControllerOps CAR_OPS = {.columns = "speed,pitch,roll,slide,laps,lap_time",
                               .spawn_proxy = spawn_proxy,
                               .get_state = get_state,
                               .write_columns = write_columns,
                               .spawn = spawn,
                               .shift = shift,
                               .push = push,
                               .respawn = respawn,
                               .late_step = late_step,
                               .apply_input = apply_input};
