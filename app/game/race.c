#include "game/race.h"
#include "common/status.h"
#include "levels/hazards.h"

#include <tread/vector.h>

/* The spacing of the starting grid's rows, and the distance from the start line within which the
 * first lap is timed at once. Both are in car lengths. */
#define ROW_LENGTHS 1.2
#define AT_LINE_LENGTHS 1.0

/* Sideways offsets from the route, in car widths: on the starting grid, and while racing. */
#define GRID_WIDTHS 0.9
#define LANE_WIDTHS 0.5

/* The opponents' daring, and their top speed as a fraction of the car's, are spread over these
 * ranges. */
#define MIN_DARING 0.55
#define MIN_SPEED_FRACTION 0.84
#define DARING_RANGE 0.25
#define SPEED_FRACTION_RANGE 0.14

static bool has_route(const RaceContext *context) { return context->route->count > 1; }

/* A car that is alone in the built-in world needs no body. */
static bool has_bodies(const RaceContext *context) {
    return context->settings->opponents > 0 || context->engine != NULL;
}

/* Adds or updates a car's body, and in a physics engine its proxy too. */
static TreadStatus publish(const RaceContext *context, const TreadCar *car, bool is_new) {
    const TreadBody body = tread_car_body(car, &context->settings->tunings.car);
    const TreadConvex shape = tread_car_shape(&context->settings->tunings.car);
    if (context->engine != NULL) {
        return tread_engine_publish_car(context->engine, &body, &shape);
    }
    return is_new ? tread_world_add_convex(context->world, &body, &shape, NULL)
                  : tread_world_set(context->world, &body);
}

static TreadStatus add_racer(Race *race, const RaceContext *context, TreadSpawn spawn) {
    Racer *racer = &race->racers[race->count];
    const TreadCarTuning *tuning = &context->settings->tunings.car;
    spawn.id = has_bodies(context) ? context->first_id + race->count : TREAD_NO_BODY;
    *racer = (Racer){.driver = tread_default_driver()};
    TreadStatus status = tread_car_spawn(&racer->car, tuning, spawn, context->query);
    if (has_route(context)) {
        status = THEN(status, tread_progress_follow(&racer->progress, context->route, &racer->car));
    }
    if (spawn.id != TREAD_NO_BODY) {
        status = THEN(status, publish(context, &racer->car, true));
    }
    racer->is_timed = fabs(racer->progress.distance) < AT_LINE_LENGTHS * tuning->length;
    racer->lap_start = context->time;
    race->count += status.code == TREAD_OK;
    return status;
}

/* Returns a spawn that is `ahead` metres along the route from the player, and `right` metres to its
 * right. */
static TreadSpawn grid_spawn(const Race *race, const RaceContext *context, double ahead,
                             double right) {
    const TreadProgress *start = &race->racers->progress;
    const TreadWaypoint *points = context->route->points;
    double along = start->distance - start->passed + ahead;
    for (uint32_t from = start->last;; from = (from + 1) % context->route->count) {
        const TreadVec3 segment =
            tread_sub(points[(from + 1) % context->route->count].position, points[from].position);
        const double length = hypot(segment.x, segment.z);
        if (along < length) {
            const TreadVec3 on_route =
                tread_add(points[from].position, tread_scale(segment, along / length));
            TreadSpawn spawn = tread_spawn_at(tread_add(
                on_route, tread_scale(tread_vec3(-segment.z, 0, segment.x), right / length)));
            spawn.yaw = atan2(-segment.x, -segment.z);
            return spawn;
        }
        along -= length;
    }
}

static double top_speed(const TreadCarTuning *tuning) {
    const double linear = tuning->rolling_drag;
    const double sum = linear + sqrt(linear * linear + 4 * tuning->air_drag * tuning->engine);
    return sum > 0 ? fmin(2 * tuning->engine / sum, 1000) : 1000;
}

TreadStatus race_start(Race *race, const RaceContext *context, TreadSpawn spawn) {
    const TreadCarTuning *tuning = &context->settings->tunings.car;
    const int opponents = context->settings->opponents;
    if (opponents > 0 && !has_route(context)) {
        return (TreadStatus){TREAD_BAD_VALUE, 0,
                             "opponents need a route: name nodes route-1, route-2 and so on"};
    }
    TreadStatus status = add_racer(race, context, spawn);
    Racer *player = race->racers;
    player->start_distance = player->progress.distance;
    for (int i = 0; i < opponents && status.code == TREAD_OK; i++) {
        const double side = i % 2 == 0 ? tuning->width : -tuning->width;
        const double ahead = (i + 1.5) * ROW_LENGTHS * tuning->length;
        /* The fastest opponent starts at the back, so that it has the most cars to pass. */
        const double skill = (double)(opponents - i) / opponents;
        Racer *racer = &race->racers[race->count];
        status = add_racer(race, context, grid_spawn(race, context, ahead, GRID_WIDTHS * side));
        racer->start_distance = racer->progress.distance - ahead;
        racer->driver.daring = MIN_DARING + DARING_RANGE * skill;
        racer->driver.top_speed =
            (MIN_SPEED_FRACTION + SPEED_FRACTION_RANGE * skill) * top_speed(tuning);
        racer->driver.lane = LANE_WIDTHS * side;
    }
    return status;
}

TreadStatus race_respawn(const RaceContext *context, Racer *racer) {
    const TreadCarTuning *tuning = &context->settings->tunings.car;
    if (!has_route(context)) {
        return tread_car_teleport(&racer->car, tuning, context->settings->spawn,
                                  context->settings->yaw_degrees * TREAD_DEGREES, context->query);
    }
    const TreadStatus status = tread_progress_respawn(&racer->progress, context->route, &racer->car,
                                                      tuning, context->query);
    racer->driver.progress = racer->progress;
    return status;
}

static TreadStatus drive_opponent(const RaceContext *context, Racer *racer, double dt) {
    if (racer->driver.is_lost ||
        has_fallen_out(context->level, context->settings->spawn, racer->car.position) ||
        entered_kill_volume(context->level, &racer->car.volumes) != NULL) {
        race_respawn(context, racer); /* If there is no room yet, the next tick tries again. */
    }
    return tread_driver_step(&racer->driver, context->route, &racer->car,
                             &context->settings->tunings.car, context->query, dt, &racer->command);
}

static TreadStatus count_laps(const RaceContext *context, Racer *racer) {
    const uint32_t passes = racer->progress.passes;
    const TreadStatus status = tread_progress_follow(&racer->progress, context->route, &racer->car);
    if (racer->progress.passes != passes) {
        if (racer->is_timed) {
            racer->last_lap = context->time - racer->lap_start;
            racer->best_lap =
                racer->laps++ == 0 ? racer->last_lap : fmin(racer->best_lap, racer->last_lap);
        }
        racer->is_timed = true;
        racer->lap_start = context->time;
    }
    return status;
}

static TreadStatus step_racer(const RaceContext *context, Racer *racer, bool is_opponent,
                              double dt) {
    TreadStatus status = is_opponent ? drive_opponent(context, racer, dt) : status_ok();
    status = THEN(status, tread_car_step(&racer->car, &context->settings->tunings.car,
                                         &racer->command, context->query, dt));
    if (context->engine != NULL) {
        status = THEN(status, tread_engine_apply(context->engine, &racer->car.forces));
    }
    return has_route(context) ? THEN(status, count_laps(context, racer)) : status;
}

/* The player's car steps last, so that the query keeps that car's triangles for debug drawing. */
TreadStatus race_tick(Race *race, const RaceContext *context, double dt) {
    TreadStatus status = status_ok();
    for (size_t i = race->count; i-- > 0;) {
        status = THEN(status, step_racer(context, &race->racers[i], i > 0, dt));
    }
    for (size_t i = 0; i < race->count && has_bodies(context); i++) {
        status = THEN(status, publish(context, &race->racers[i].car, false));
    }
    return status;
}

size_t race_rank(const Race *race) {
    const Racer *player = race->racers;
    size_t rank = 1;
    for (const Racer *other = player + 1; other < player + race->count; other++) {
        rank += other->progress.distance - other->start_distance >
                player->progress.distance - player->start_distance;
    }
    return rank;
}
