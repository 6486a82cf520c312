/* Uses the mover, the four controllers, their autopilots and their encodings. */
#include "frozen.h"

#define ROUND_TRIP(Type, value, encode, decode, hash)                                              \
    do {                                                                                           \
        uint8_t bytes[TREAD_MAX_ENCODED];                                                          \
        size_t size;                                                                               \
        Type again;                                                                                \
        OK(encode(&(value), bytes, sizeof bytes, &size));                                          \
        OK(decode(&again, bytes, size, NULL));                                                     \
        EXPECT(hash(&again) == hash(&(value)));                                                    \
    } while (0)

static const TreadWaypoint POINTS[] = {{.position = {0, 0, 0}}, {.position = {20, 0, 0}}};
static const TreadRoute ROUTE = {.points = POINTS, .count = 2};

static TreadSpawn at_origin(void) { return tread_spawn_at(tread_vec3(0, 0, 0)); }

static bool has_field(const TreadField *(*fields_of)(size_t *), const char *name, size_t offset) {
    size_t count;
    const TreadField *fields = fields_of(&count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(fields[i].name, name) == 0) {
            return fields[i].offset == offset;
        }
    }
    return false;
}

static void use_mover(Fixture *fixture) {
    const TreadMoverTuning capsule = {
        .radius = 0.5, .height = 2, .step_height = 0.3, .max_slope_degrees = 45};
    TreadMover mover = tread_default_mover();
    bool fits;
    mover.id = 9;
    OK(tread_mover_set_up(&mover, tread_vec3(0, 1, 0)));
    OK(tread_mover_place(&mover, &capsule, tread_vec3(50, 0, 0), fixture->query));
    OK(tread_mover_ride(&mover, &capsule, fixture->query, DT));
    OK(tread_mover_move(&mover, &capsule, tread_vec3(0, 0, -20), fixture->query, DT));
    OK(tread_mover_sense(&mover, &capsule, tread_vec3(50, 0, 0), fixture->query));
    OK(tread_mover_fits(&mover, &capsule, fixture->query, &fits));
    EXPECT(fits && mover.ground.body == FLOOR_ID && mover.obstacle.body == WALL_ID);
    const TreadCharacter character = tread_mover_character(&mover, &capsule);
    NEAR(character.feet.z, WALL_FACE_Z + capsule.radius, 0.01);
    OK(tread_world_publish(fixture->world, &character));
    ROUND_TRIP(TreadMover, mover, tread_mover_encode, tread_mover_decode, tread_mover_hash);
}

static TreadStatus count_step(void *context, uint32_t index, TreadQuery *query) {
    *(uint32_t *)context += index;
    return (TreadStatus){.code = query != NULL ? TREAD_OK : TREAD_NULL_ARGUMENT, .message = ""};
}

static void use_walker(TreadQuery *query) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadJobs jobs = {.queries = &query, .query_count = 1};
    TreadWalkerCommand command = {.forward = 1};
    TreadWalker walker;
    uint32_t sum = 0;
    OK(tread_walker_check_tuning(&tuning));
    EXPECT(has_field(tread_walker_fields, "walk_speed", offsetof(TreadWalkerTuning, walk_speed)));
    OK(tread_walker_spawn(&walker, &tuning, at_origin(), query));
    for (int tick = 0; tick < 180; tick++) {
        OK(tread_walker_step_all(&walker, &tuning, &command, 1, &jobs, DT));
    }
    NEAR(tread_walker_character(&walker, &tuning).feet.z, WALL_FACE_Z + tuning.radius, 0.01);
    EXPECT(walker.gait == TREAD_WALKING && !(walker.events & TREAD_EVENT_JUMP));
    tread_button_set(&command.jump, true);
    OK(tread_walker_step(&walker, &tuning, &command, query, DT));
    EXPECT(walker.events & TREAD_EVENT_JUMP);
    OK(tread_walker_teleport(&walker, &tuning, tread_vec3(3, 0, 0), query));
    OK(tread_walker_push(&walker, tread_vec3(2, 0, 0)));
    EXPECT(walker.mover.position.x == 3 && walker.mover.velocity.x > 1.9);
    OK(tread_jobs_run(&jobs, 4, count_step, &sum));
    EXPECT(sum == 6);
    ROUND_TRIP(TreadWalker, walker, tread_walker_encode, tread_walker_decode, tread_walker_hash);
    ROUND_TRIP(TreadWalkerCommand, command, tread_walker_command_encode,
               tread_walker_command_decode, tread_walker_command_hash);
}

static void use_pilot(TreadQuery *query) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadLook look = {0};
    TreadInput input = tread_default_input();
    TreadPilot pilot = {.keeps_look = true};
    TreadWalker walker;
    OK(tread_walker_spawn(&walker, &tuning, at_origin(), query));
    NEAR(tread_stick_toward(&walker.mover, 0, POINTS[1].position).right, 1, 1e-6);
    for (int tick = 0; tick < 600; tick++) {
        OK(tread_pilot_follow(&pilot, &ROUTE, &walker.mover, look, &input, DT));
        const TreadWalkerCommand command = tread_input_walker_command(&input, look);
        OK(tread_walker_step(&walker, &tuning, &command, query, DT));
    }
    EXPECT(pilot.has_arrived);
    OK(tread_pilot_wander(&pilot, query, &walker.mover, look, &input, DT));
    tread_pilot_release(&input);
    EXPECT(tread_input_walker_command(&input, look).forward == 0);
    ROUND_TRIP(TreadPilot, pilot, tread_pilot_encode, tread_pilot_decode, tread_pilot_hash);
}

static void use_hover(TreadQuery *query) {
    const TreadHoverTuning tuning = tread_hover_default_tuning();
    TreadBody body = tread_default_body();
    TreadHover hover;
    OK(tread_hover_check_tuning(&tuning));
    EXPECT(has_field(tread_hover_fields, "mass", offsetof(TreadHoverTuning, mass)));
    OK(tread_hover_spawn(&hover, &tuning, at_origin(), query, &body.pose));
    body.id = 20;
    body.kind = TREAD_KIND_LOOSE;
    body.rigid = (TreadRigid){.centre = body.pose.position, .inverse_mass = 1 / tuning.mass};
    OK(tread_hover_step(&hover, &tuning, &(TreadHoverCommand){0}, &body, query, DT));
    NEAR(hover.forces.items[0].force.y / (tuning.mass * tuning.gravity), 1, 0.1);
    OK(tread_hover_follow(&hover, &tuning, body.pose));
    OK(tread_hover_teleported(&hover, &tuning, pose_at(4, 2, 0)));
    NEAR(hover.motion.previous.position.x, 4, 1e-9);
    ROUND_TRIP(TreadHover, hover, tread_hover_encode, tread_hover_decode, tread_hover_hash);
}

static void use_rig(TreadQuery *query) {
    static const double matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1};
    const TreadXrTuning tuning = tread_xr_default_tuning();
    const TreadXrPose head = {.pose = pose_at(0, 1.7, 0), .tracking = TREAD_XR_TRACKED};
    const TreadXrCommand command = {.parts = {head, head, head}, .has_focus = true, .forward = 1};
    const TreadClock clock = tread_clock(60);
    TreadXr rig;
    TreadXrArc arc;
    TreadXrView view = {0};
    OK(tread_xr_check_tuning(&tuning));
    EXPECT(has_field(tread_xr_fields, "seated", offsetof(TreadXrTuning, seated)));
    OK(tread_xr_spawn(&rig, &tuning, at_origin(), head, query));
    for (int tick = 0; tick < 60; tick++) {
        OK(tread_xr_step(&rig, &tuning, &command, query, DT));
    }
    NEAR(rig.mover.velocity.z, -tuning.walk_speed, 0.01);
    NEAR(tread_xr_character(&rig, &tuning).feet.z, rig.mover.position.z, 1e-9);
    OK(tread_xr_aim(&rig, &tuning, &command, query, &arc));
    EXPECT(arc.verdict == TREAD_XR_CAN_LAND);
    OK(tread_xr_teleport(&rig, &tuning, arc.feet, 0, query));
    OK(tread_xr_set_origin(&rig, &tuning, matrix, query));
    OK(tread_xr_view(&rig, &tuning, &command, &clock, query, &view));
    NEAR(view.origin.position.x, 7, 1e-6);
    ROUND_TRIP(TreadXr, rig, tread_xr_encode, tread_xr_decode, tread_xr_hash);
    ROUND_TRIP(TreadXrCommand, command, tread_xr_command_encode, tread_xr_command_decode,
               tread_xr_command_hash);
}

static void use_driver(TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query) {
    TreadDriver driver = tread_default_driver();
    TreadProgress progress = {0};
    TreadCarCommand command;
    for (int tick = 0; tick < 120; tick++) {
        OK(tread_driver_step(&driver, &ROUTE, car, tuning, query, DT, &command));
        OK(tread_car_step(car, tuning, &command, query, DT));
        OK(tread_progress_follow(&progress, &ROUTE, car));
    }
    EXPECT(progress.distance > 0 && car->position.x > 0 && car->speed > 0);
    OK(tread_progress_respawn(&progress, &ROUTE, car, tuning, query));
    NEAR(car->position.x, 0, 0.01);
    ROUND_TRIP(TreadDriver, driver, tread_driver_encode, tread_driver_decode, tread_driver_hash);
    ROUND_TRIP(TreadCarCommand, command, tread_car_command_encode, tread_car_command_decode,
               tread_car_command_hash);
}

static void use_car(Fixture *fixture) {
    const TreadCarTuning tuning = tread_car_default_tuning();
    const TreadClock clock = tread_clock(60);
    TreadSpawn spawn = at_origin();
    TreadCar car;
    TreadCarView view;
    spawn.id = 30;
    OK(tread_car_check_tuning(&tuning));
    EXPECT(has_field(tread_car_fields, "engine", offsetof(TreadCarTuning, engine)));
    OK(tread_car_spawn(&car, &tuning, spawn, fixture->query));
    OK(tread_car_teleport(&car, &tuning, spawn.feet, -TREAD_PI / 2, fixture->query));
    use_driver(&car, &tuning, fixture->query);
    OK(tread_car_push(&car, tread_vec3(5, 0, 0)));
    OK(tread_car_view(&car, &tuning, &clock, fixture->query, &view));
    EXPECT(car.velocity.x == 5 && view.wheels[3].is_grounded);
    const TreadBody body = tread_car_body(&car, &tuning);
    const TreadConvex shape = tread_car_shape(&tuning);
    OK(tread_world_add_convex(fixture->world, &body, &shape, NULL));
    ROUND_TRIP(TreadCar, car, tread_car_encode, tread_car_decode, tread_car_hash);
}

FROZEN_TEST(use_controllers) {
    Fixture fixture = open_fixture();
    use_mover(&fixture);
    use_walker(fixture.query);
    use_pilot(fixture.query);
    use_hover(fixture.query);
    use_rig(fixture.query);
    use_car(&fixture);
    close_fixture(&fixture);
}
