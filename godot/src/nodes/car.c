/* TreadCar3D. */
#include "agent/controls.h"
#include "agent/stepping.h"
#include "agent/warnings.h"
#include "nodes/all.h"
#include "nodes/body.h"
#include "nodes/route.h"

#define WHEELS 4

typedef struct Car {
    Body body;
    TreadCar state;
    TreadCarCommand command;
    Drawn wheels[WHEELS];
    TreadVec3 published_size; /* The size of the car's box in the world. */
    ObjectId path;
    PathRoute route;
    TreadDriver driver;
    bool ai_enabled;
    int64_t laps;
    bool has_start; /* Whether the car's first place on the route has been seen. */
    double run_up;  /* The length of a lap if that place was in a loop's second half, or else 0. */
} Car;

static TreadCarTuning tuning_of(const Agent *agent) {
    TreadCarTuning tuning = tunings_of(agent)->car;
    tuning.gravity *= agent_gravity_scale(agent);
    return tuning;
}

static TreadStatus place(Agent *agent, const Transform3D *transform, TreadQuery *query) {
    Car *self = (Car *)agent;
    const TreadCarTuning tuning = tuning_of(agent);
    const TreadSpawn spawn = agent_spawn_at(agent, transform);
    if (!agent->is_spawned) {
        self->body.shown_velocity = (Vector3){0, 0, 0};
        return tread_car_spawn(&self->state, &tuning, spawn, query);
    }
    return tread_car_teleport(&self->state, &tuning, spawn.feet, spawn.yaw, query);
}

static const TreadRoute *route_of(Car *self) {
    if (route_update(&self->route, object_from_id(self->path))) {
        self->driver.progress = (TreadProgress){.has_started = false};
        self->laps = 0;
        self->has_start = false;
    }
    return self->route.route.count > 0 ? &self->route.route : NULL;
}

static TreadStatus respawn(Car *self, const TreadCarTuning *tuning, TreadQuery *query) {
    const TreadRoute *route = route_of(self);
    if (route == NULL) {
        return FAILURE("respawn() needs a route");
    }
    const TreadStatus status = tread_progress_follow(&self->driver.progress, route, &self->state);
    return status.code != TREAD_OK
               ? status
               : tread_progress_respawn(&self->driver.progress, route, &self->state, tuning, query);
}

static TreadStatus drive(Car *self, const TreadCarTuning *tuning, TreadQuery *query, double dt) {
    const TreadRoute *route = route_of(self);
    if (!self->ai_enabled) {
        return route != NULL ? tread_progress_follow(&self->driver.progress, route, &self->state)
                             : SUCCESS;
    }
    if (route != NULL && self->driver.is_lost) {
        /* With no room on the route, the driver goes on trying by itself. */
        respawn(self, tuning, query);
    }
    return tread_driver_step(&self->driver, route, &self->state, tuning, query, dt, &self->command);
}

/* A car that starts behind the finish line crosses it at once, and that is no lap. */
static bool count_laps(Car *self) {
    const TreadProgress *progress = &self->driver.progress;
    if (!progress->has_started) {
        return false;
    }
    if (!self->has_start) {
        self->has_start = true;
        const TreadRoute *route = &self->route.route;
        self->run_up = route->loops && progress->last >= route->count / 2
                           ? lap_length(route, up_of(self->state.motion.frame))
                           : 0;
    }
    const int64_t laps = (int64_t)progress->passes - (self->run_up > 0 ? 1 : 0);
    const bool has_finished = laps > self->laps;
    self->laps = has_finished ? laps : self->laps;
    return has_finished;
}

static TreadReport report_of(const TreadCar *car, TreadContact last_ground, TreadVec3 last_velocity,
                             double dt) {
    const bool has_hit = (car->events & TREAD_EVENT_HIT) != 0;
    const TreadContact hit = {true, 0, car->impact.body, car->impact.normal};
    TreadReport report = report_contacts(&car->motion, last_ground, car->ground,
                                         has_hit ? hit : car->obstacle, last_velocity, dt);
    if (has_hit) {
        report.collisions[report.count - 1].speed = car->impact.speed;
    } else if (car->events & TREAD_EVENT_LAND) {
        report.land_speed = car->impact.speed;
    }
    return report;
}

static TreadStatus step(Agent *agent, TreadQuery *query, double dt, Outcome *outcome) {
    Car *self = (Car *)agent;
    TreadCar *state = &self->state;
    const TreadCarTuning tuning = tuning_of(agent);
    const TreadContact last_ground = state->ground;
    const TreadVec3 last_velocity = state->velocity;
    state->filter = agent_filter(agent);
    state->id = state->filter.ignore;
    if (tread_length(agent->occupant.mirror->gravity) > 0) {
        tread_car_set_up(state, agent_up(agent, ZERO_VECTOR));
    }
    const TreadVec3 change = body_take_velocity_change(&self->body);
    if (tread_length(change) != 0) {
        agent_check(agent, tread_car_push(state, change));
    }
    TreadStatus status = drive(self, &tuning, query, dt);
    if (status.code == TREAD_OK) {
        status = tread_car_step(state, &tuning, &self->command, query, dt);
    }
    if (status.code == TREAD_OK) {
        outcome->forces = state->forces;
        outcome->events = state->events;
        outcome->has_finished_lap = count_laps(self);
        outcome->report = report_of(state, last_ground, last_velocity, dt);
    }
    return status;
}

static void show(Agent *agent) {
    Car *self = (Car *)agent;
    const TreadCar *car = &self->state;
    agent_move_anchor(agent, car->motion.current);
    const Footing footing = {up_of(car->motion.frame), car->ground.normal,
                             tunings_of(agent)->car.max_slope_degrees, .ride.drift = car->drift,
                             .touched = {car->ground.body, car->obstacle.body}};
    body_show(&self->body, footing, car->velocity);
}

static TreadSubject subject(const Agent *agent) {
    const TreadCar *car = &((const Car *)agent)->state;
    const TreadCarTuning *tuning = &tunings_of(agent)->car;
    return (TreadSubject){car->motion,
                          car->velocity,
                          car->drift,
                          car->ground,
                          fmax(tuning->length, tuning->width) / 2,
                          TREAD_WALKING};
}

static TreadStatus encode(Agent *agent, void *bytes, size_t capacity, size_t *size) {
    return tread_car_encode(&((Car *)agent)->state, bytes, capacity, size);
}

static TreadStatus decode(Agent *agent, const void *bytes, size_t size) {
    return tread_car_decode(&((Car *)agent)->state, bytes, size, NULL);
}

static OwnShape shape(const Agent *agent) {
    const TreadCarTuning *tuning = &tunings_of(agent)->car;
    return (OwnShape){
        0,
        {tuning->width, fmax(tuning->height - tuning->kerb_height, 0), tuning->length},
        (tuning->height + tuning->kerb_height) / 2};
}

static void publish(void *user, Record *record) {
    Car *self = user;
    Agent *agent = user;
    Mirror *mirror = agent->occupant.mirror;
    const TreadCarTuning *tuning = &tunings_of(agent)->car;
    const TreadVec3 size = shape(agent).size;
    if (!agent->is_spawned || tread_length(tread_sub(size, self->published_size)) > 0) {
        record_withdraw(mirror, record);
    }
    if (!agent->is_spawned) {
        return;
    }
    const TreadBodyId id = record->body.id;
    record->body = tread_car_body(&self->state, tuning);
    record->body.id = id;
    record->body.layers = published_layers(agent);
    /* A car that was not stepped in the last tick is not moving. */
    record->body.has_moved = record->body.has_moved && agent->occupant.tick + 1 == mirror->tick;
    if (record->is_in_world) {
        tread_world_set(mirror->world, &record->body);
    } else {
        const TreadConvex box = tread_car_shape(tuning);
        record->is_in_world =
            tread_world_add_convex(mirror->world, &record->body, &box, NULL).code == TREAD_OK;
        self->published_size = size;
    }
}

static TreadStatus draw(Agent *agent, const TreadClock *clock) {
    Car *self = (Car *)agent;
    Object *wheels[WHEELS];
    bool has_wheels = false;
    for (size_t i = 0; i < WHEELS; i++) {
        wheels[i] = drawn_take(&self->wheels[i], node_of(agent), agent->model.node != 0);
        has_wheels = has_wheels || wheels[i] != NULL;
    }
    Object *model = drawn_take(&agent->model, node_of(agent), true);
    if (model == NULL && !has_wheels) {
        return SUCCESS;
    }
    const TreadCarTuning tuning = tuning_of(agent);
    TreadCarView view;
    const TreadStatus status =
        tread_car_view(&self->state, &tuning, clock, space_open(&agent->occupant), &view);
    space_close(&agent->occupant);
    if (status.code != TREAD_OK) {
        return status;
    }
    if (model != NULL) {
        place_drawn(model, view.pose, &agent->model.rest);
    }
    const TreadPose chassis = model != NULL ? view.pose : self->state.motion.current;
    for (size_t i = 0; i < WHEELS; i++) {
        if (wheels[i] != NULL) {
            Affine rest = self->wheels[i].rest;
            TreadPose hub = tread_pose_mul(pose_inverse(view.pose), view.wheels[i].pose);
            hub.position = tread_vec3(rest.origin.x, hub.position.y, rest.origin.z);
            rest.origin = ZERO_VECTOR;
            place_drawn(wheels[i], tread_pose_mul(chassis, hub), &rest);
        }
    }
    return status;
}

static void release(Agent *agent) { route_free(&((Car *)agent)->route); }

static const AgentType CAR = {CAR_TUNING, place,   step,  show, subject,           encode,
                              decode,     publish, shape, draw, .release = release};

static void init(void *instance) {
    Car *self = instance;
    agent_init(instance, &CAR);
    self->driver = tread_default_driver();
}

static void warn(void *instance, PackedStringArray *warnings) {
    const Car *self = instance;
    agent_warn(instance, warnings);
    warn_of_status(warnings, tread_car_check_tuning(&tunings_of(instance)->car));
    for (size_t i = 0; i < WHEELS; i++) {
        warn_of_drawn(instance, &self->wheels[i], warnings);
    }
    Object *path = object_from_id(self->path);
    Object *curve = path != NULL ? Path3D_get_curve(path) : NULL;
    warn_if(warnings, path != NULL && (curve == NULL || Curve3D_get_point_count(curve) < 2),
            "The route needs a curve with at least two points.");
    warn_if(
        warnings, path != NULL && Node_is_ancestor_of(node_of(instance), path),
        "The route is under the car in the tree, so it moves with the car. Put it in the level.");
    object_release(curve);
}

BUTTON_PROPERTY(car, Car, input_handbrake, command.handbrake)

static double car_get_route_distance(const Car *self) {
    return self->driver.progress.distance - self->run_up;
}

static void car_push(Car *self, Vector3 velocity) {
    Agent *agent = &self->body.agent;
    if (agent_settle(agent, "push()")) {
        agent_check(agent, tread_car_push(&self->state, from_vector3(velocity)));
    }
}

static void car_turn(Car *self, Vector3 rotation) {
    Agent *agent = &self->body.agent;
    if (agent_settle(agent, "turn()")) {
        agent_check(agent, tread_car_turn(&self->state, from_vector3(rotation)));
    }
}

static void car_respawn(Car *self) {
    Agent *agent = &self->body.agent;
    if (agent_settle(agent, "respawn()")) {
        const TreadCarTuning tuning = tuning_of(agent);
        agent_check(agent, respawn(self, &tuning, space_open(&agent->occupant)));
        space_close(&agent->occupant);
        show(agent);
        Node_reset_physics_interpolation(node_of(agent));
    }
}

#include <car.api.h>

const Class CAR_CLASS = {&API,          "CharacterBody3D", sizeof(Car), init,
                         agent_destroy, agent_notify,      warn};
