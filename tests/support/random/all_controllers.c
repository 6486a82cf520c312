#include "all_controllers.h"
#include "every_move.h"

#define DEFINE_CODEC(name)                                                                         \
    static uint64_t hash_##name(const StateSet *states) {                                          \
        return tread_##name##_hash(&states->name);                                                 \
    }                                                                                              \
    static TreadStatus encode_##name(const StateSet *states, void *bytes, size_t capacity,         \
                                     size_t *size) {                                               \
        return tread_##name##_encode(&states->name, bytes, capacity, size);                        \
    }                                                                                              \
    static TreadStatus decode_##name(StateSet *states, const void *bytes, size_t size,             \
                                     size_t *used) {                                               \
        return tread_##name##_decode(&states->name, bytes, size, used);                            \
    }

DEFINE_CODEC(mover)
DEFINE_CODEC(walker)
DEFINE_CODEC(walker_command)
DEFINE_CODEC(hover)
DEFINE_CODEC(xr)
DEFINE_CODEC(xr_command)
DEFINE_CODEC(car)
DEFINE_CODEC(car_command)
DEFINE_CODEC(pilot)
DEFINE_CODEC(driver)

#define CODEC(member)                                                                              \
    .name = #member, .offset = offsetof(StateSet, member),                                         \
    .size = sizeof(((StateSet *)NULL)->member), .hash = hash_##member, .encode = encode_##member,  \
    .decode = decode_##member

const Codec CODECS[CODEC_COUNT] = {
    {CODEC(mover)},      {CODEC(walker)}, {CODEC(walker_command)}, {CODEC(hover)}, {CODEC(xr)},
    {CODEC(xr_command)}, {CODEC(car)},    {CODEC(car_command)},    {CODEC(pilot)}, {CODEC(driver)}};

Bytes encoded(const Codec *codec, const StateSet *states) {
    Bytes bytes;
    assert_ok(codec->encode(states, bytes.at, sizeof bytes.at, &bytes.size));
    return bytes;
}

enum { MOVER_ID = 1, WALKER_ID, HOVER_ID, XR_ID, CAR_ID, CRATE_ID };

/* Every controller respawns after this many ticks, since random input ends up along the walls. */
#define TICKS_PER_RESPAWN 600

static void add_bodies(AllControllers *all) {
    const BoxBodyDef defs[ALL_CONTROLLERS_BODIES] = {
        {.min = {-15, -1, -15}, .max = {15, 0, 15}},
        {.min = {-15, 0, -15}, .max = {15, 9, -12}},
        {.min = {-15, 0, 12}, .max = {15, 9, 15}},
        {.min = {-15, 0, -15}, .max = {-12, 9, 15}},
        {.min = {12, 0, -15}, .max = {15, 9, 15}},
        {.min = {-5, 0, -5}, .max = {5, 0.1, 5}, .angular_velocity = {0, 0.6, 0}},
        {.min = {-12, -0.3, 6}, .max = {-4, 0.05, 12}, .velocity = {0, 0.5, 0}, .reverse_after = 3},
        {.min = {-4, 0, -12},
         .max = {3, 0.12, -7},
         .velocity = {2, 0, 0},
         .reverse_after = 2,
         .is_smooth = true},
        {.min = {6, 0, -4},
         .max = {12, 0.05, 4},
         .surface_velocity = {0, 0, 2},
         .grip = 0.5,
         .drag = 0.5},
        {.min = {-8, 0, -6}, .max = {-7.5, 2, 2}, .velocity = {-2, 0, 0}, .reverse_after = 2.2},
        {.min = {2, 0, 7}, .max = {5, 1.1, 10}},
        {.min = {-3, 0.7, 5}, .max = {1, 0.8, 9}, .kind = TREAD_KIND_ONE_WAY},
        {.min = {5, 0, 5}, .max = {12, 2.5, 12}, .kind = TREAD_KIND_WATER},
        {.min = {-12, 0, 11.8}, .max = {5, 4, 12}, .kind = TREAD_KIND_LADDER},
        {.min = {-2, 0, -6},
         .max = {2, 3, 6},
         .kind = TREAD_KIND_SENSOR,
         .angular_velocity = {0, -0.3, 0}},
        {.min = {6, 0, -12},
         .max = {12, 4, -6},
         .kind = TREAD_KIND_GRAVITY,
         .gravity = {0.3, -1, 0}},
    };
    for (size_t i = 0; i < ALL_CONTROLLERS_BODIES; i++) {
        all->bodies[i] = box_body_add(all->world, defs[i], pose_at(xyz(0, 0, 0)), i % 2, 0);
    }
}

static const TreadMoverTuning CAPSULE = {0.3, 1.5, 0.3, 40, false};

static TreadWalkerTuning walker_tuning(void) {
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    turn_on_every_move(&tuning);
    tuning.turn_with_ground = 1;
    return tuning;
}

static TreadXrTuning xr_tuning(long tick) {
    TreadXrTuning tuning = tread_xr_default_tuning();
    tuning.jump_speed = 4;
    tuning.teleport_range = 5;
    tuning.smooth_turn_degrees = tick / TICKS_PER_RESPAWN % 2 == 0 ? 0 : 90;
    return tuning;
}

static TreadSpawn spawn_for(TreadBodyId id, TreadVec3 feet, Random *random) {
    TreadSpawn spawn = tread_spawn_at(feet);
    spawn.id = id;
    spawn.yaw = random_between(random, -3, 3);
    return spawn;
}

/* After alternate respawns, the hover character or the walker starts by grabbing the crate, which
 * random input seldom does. */
static TreadWalkerCommand opening_command(long tick) {
    const double degrees = tick / TICKS_PER_RESPAWN % 2 == 0 ? -135 : -45;
    return (TreadWalkerCommand){.yaw = degrees * TREAD_DEGREES, .pitch = -0.5, .grab = {true, 1}};
}

static void spawn_all(Snapshot *now, TreadQuery *query) {
    const TreadWalkerTuning walker = walker_tuning();
    const TreadHoverTuning hover = tread_hover_default_tuning();
    const TreadXrTuning xr = xr_tuning(now->tick);
    const TreadCarTuning car = tread_car_default_tuning();
    StateSet *states = &now->states;
    Random *random = &now->random;
    *states = (StateSet){.mover = tread_default_mover(), .driver = tread_default_driver()};
    states->walker_command = opening_command(now->tick);
    states->mover.id = MOVER_ID;
    states->pilot.seed = states->driver.seed = (uint32_t)random_below(random, UINT32_MAX);
    now->hover_body = tread_default_body();
    now->hover_body.id = HOVER_ID;
    now->hover_body.kind = TREAD_KIND_LOOSE;
    now->hover_body.rigid = (TreadRigid){
        .inverse_mass = 1 / hover.mass, .inverse_inertia = {{0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 0.1}}};
    assert_ok(tread_mover_place(&states->mover, &CAPSULE, xyz(-3, 0.2, 3), query));
    assert_ok(tread_walker_spawn(&states->walker, &walker,
                                 spawn_for(WALKER_ID, xyz(3, 0.2, 4), random), query));
    assert_ok(tread_xr_spawn(&states->xr, &xr, spawn_for(XR_ID, xyz(-3, 0.2, 0), random),
                             (TreadXrPose){0}, query));
    assert_ok(
        tread_car_spawn(&states->car, &car, spawn_for(CAR_ID, xyz(0, 0.2, -3), random), query));
    const TreadSpawn spawn = spawn_for(HOVER_ID, xyz(3, 0.2, 1), random);
    assert_ok(tread_hover_spawn(&states->hover, &hover, spawn, query, &now->hover_body.pose));
    now->hover_body.rigid.centre = now->hover_body.pose.position;
}

static void publish(const AllControllers *all) {
    const StateSet *states = &all->now.states;
    const TreadWalkerTuning walker = walker_tuning();
    const TreadXrTuning xr = xr_tuning(all->now.tick);
    const TreadCarTuning car = tread_car_default_tuning();
    const TreadBody chassis = tread_car_body(&states->car, &car);
    EACH(TreadCharacter, character, tread_mover_character(&states->mover, &CAPSULE),
         tread_walker_character(&states->walker, &walker), tread_xr_character(&states->xr, &xr)) {
        assert_ok(tread_world_publish(all->world, character));
    }
    assert_ok(tread_world_set(all->world, &chassis));
}

/* Adds a dynamic crate. No engine moves it, but pushing, standing on and grabbing it fill the
 * states' forces. */
static void add_crate(TreadWorld *world) {
    const TreadConvex box = tread_box(xyz(1, 0.6, 1));
    TreadBody crate = tread_default_body();
    crate.id = CRATE_ID;
    crate.kind = TREAD_KIND_LOOSE;
    crate.pose.position = xyz(4.5, 0.45, 2.5);
    crate.rigid = (TreadRigid){.centre = crate.pose.position, .inverse_mass = 0.1};
    assert_ok(tread_world_add_convex(world, &crate, &box, NULL));
}

void all_controllers_open(AllControllers *all, uint64_t seed, bool is_moving) {
    *all = (AllControllers){
        .input = tread_default_input(), .is_moving = is_moving, .now.random = {seed}};
    assert_ok(tread_world_create(NULL, &all->world));
    assert_ok(tread_query_create(tread_world_scene(all->world), NULL, &all->query));
    add_bodies(all);
    add_crate(all->world);
    spawn_all(&all->now, all->query);
    const TreadCarTuning car = tread_car_default_tuning();
    const TreadBody chassis = tread_car_body(&all->now.states.car, &car);
    const TreadConvex shape = tread_car_shape(&car);
    assert_ok(tread_world_add_convex(all->world, &chassis, &shape, NULL));
    publish(all);
}

void all_controllers_close(AllControllers *all) {
    tread_query_destroy(all->query);
    tread_world_destroy(all->world);
    for (size_t i = 0; i < ALL_CONTROLLERS_BODIES; i++) {
        tread_mesh_destroy(all->bodies[i].mesh);
    }
}

/* Holds a button for about `fraction` of the time, for about a third of a second at once. */
static void randomise_button(TreadButton *button, double fraction, Random *random) {
    const bool flips = random_chance(random, button->held ? 0.05 : 0.05 * fraction);
    tread_button_set(button, button->held != flips);
}

static void randomise_axis(double *axis, double low, double high, Random *random) {
    if (random_chance(random, 0.03)) {
        *axis = random_chance(random, 0.2) ? 0 : random_between(random, low, high);
    }
}

static void randomise_walker_command(TreadWalkerCommand *command, Random *random) {
    randomise_axis(&command->forward, -0.5, 1, random);
    randomise_axis(&command->right, -1, 1, random);
    randomise_axis(&command->yaw, -3, 3, random);
    randomise_axis(&command->pitch, -1, 1, random);
    randomise_button(&command->jump, 0.3, random);
    randomise_button(&command->sprint, 0.3, random);
    randomise_button(&command->crouch, 0.3, random);
    randomise_button(&command->dash, 0.3, random);
    randomise_button(&command->grab, 0.3, random);
    randomise_button(&command->throw_load, 0.3, random);
    if (random_chance(random, command->drive.flags != 0 ? 0.1 : 0.003)) {
        const uint32_t flags = (uint32_t)random_below(random, TREAD_DRIVE_NO_COLLISION);
        command->drive =
            (TreadDrive){command->drive.flags != 0 ? 0 : flags, random_point(random, 4), 1};
    }
}

static void randomise_xr_command(TreadXrCommand *command, Random *random) {
    randomise_axis(&command->forward, -1, 1, random);
    randomise_axis(&command->right, -1, 1, random);
    randomise_axis(&command->turn, -1, 1, random);
    command->has_focus = !random_chance(random, 0.002);
    for (TreadXrPose *part = command->parts; part < command->parts + TREAD_XR_PARTS; part++) {
        const TreadPose pose = {tread_add(xyz(0, 1.5, 0), random_point(random, 0.3)),
                                rotation_about(xyz(0, 1, 0), random_between(random, 0, 360))};
        if (random_chance(random, part->tracking == TREAD_XR_TRACKED ? 0.03 : 0.3)) {
            const size_t choice = random_below(random, 20);
            *part = (TreadXrPose){pose, choice < 2 ? (TreadXrTracking)choice : TREAD_XR_TRACKED};
        }
    }
    randomise_button(&command->jump, 0.15, random);
    randomise_button(&command->teleport, 0.15, random);
    randomise_button(&command->recentre, 0.15, random);
    randomise_button(&command->calibrate, 0.15, random);
}

static void randomise_car_command(TreadCarCommand *command, Random *random) {
    randomise_axis(&command->throttle, 0, 1, random);
    randomise_axis(&command->steer, -1, 1, random);
    randomise_button(&command->handbrake, 0.1, random);
    command->brake = random_chance(random, 0.01) ? command->brake == 0 : command->brake;
}

#define STEP(call)                                                                                 \
    do {                                                                                           \
        const TreadStatus stepped = (call);                                                        \
        if (stepped.code != TREAD_OK) {                                                            \
            return stepped;                                                                        \
        }                                                                                          \
    } while (0)

/* Steps the mover as a minimal custom controller would. */
static TreadStatus step_mover(StateSet *states, TreadInput *input, TreadQuery *query) {
    TreadMover *mover = &states->mover;
    const TreadVec3 from = mover->position;
    STEP(tread_pilot_wander(&states->pilot, query, mover, (TreadLook){0}, input,
                            ALL_CONTROLLERS_DT));
    const TreadWalkerCommand stick = tread_input_walker_command(input, (TreadLook){0});
    STEP(tread_mover_ride(mover, &CAPSULE, query, ALL_CONTROLLERS_DT));
    mover->velocity =
        xyz(3 * stick.right, mover->velocity.y - 10 * ALL_CONTROLLERS_DT, -3 * stick.forward);
    STEP(tread_mover_move(mover, &CAPSULE, tread_scale(mover->velocity, ALL_CONTROLLERS_DT), query,
                          ALL_CONTROLLERS_DT));
    return tread_mover_sense(mover, &CAPSULE, from, query);
}

/* Steps the hover character and integrates its body, which collides with nothing and stays
 * upright. */
static TreadStatus step_hover(Snapshot *now, TreadQuery *query) {
    const TreadHoverTuning tuning = tread_hover_default_tuning();
    TreadHover *hover = &now->states.hover;
    TreadBody *body = &now->hover_body;
    STEP(tread_hover_step(hover, &tuning, &now->states.walker_command, body, query,
                          ALL_CONTROLLERS_DT));
    const TreadVec3 gain = tread_add(tread_scale(hover->forces.items[0].force, 1 / tuning.mass),
                                     xyz(0, -tuning.gravity, 0));
    body->rigid.velocity = tread_add(body->rigid.velocity, tread_scale(gain, ALL_CONTROLLERS_DT));
    body->rigid.centre =
        tread_add(body->rigid.centre, tread_scale(body->rigid.velocity, ALL_CONTROLLERS_DT));
    body->pose.position = body->rigid.centre;
    return tread_hover_follow(hover, &tuning, body->pose);
}

static TreadStatus step_car(Snapshot *now, TreadQuery *query) {
    const TreadCarTuning tuning = tread_car_default_tuning();
    StateSet *states = &now->states;
    TreadCarCommand driven;
    STEP(tread_driver_step(&states->driver, NULL, &states->car, &tuning, query, ALL_CONTROLLERS_DT,
                           &driven));
    const bool is_driven = now->tick % TICKS_PER_RESPAWN >= TICKS_PER_RESPAWN / 2;
    return tread_car_step(&states->car, &tuning, is_driven ? &driven : &states->car_command, query,
                          ALL_CONTROLLERS_DT);
}

TreadStatus all_controllers_step(AllControllers *all) {
    const TreadWalkerTuning walker = walker_tuning();
    const TreadXrTuning xr = xr_tuning(all->now.tick);
    StateSet *states = &all->now.states;
    TreadQuery *query = all->query;
    STEP(step_mover(states, &all->input, query));
    STEP(tread_walker_step(&states->walker, &walker, &states->walker_command, query,
                           ALL_CONTROLLERS_DT));
    STEP(step_hover(&all->now, query));
    STEP(tread_xr_step(&states->xr, &xr, &states->xr_command, query, ALL_CONTROLLERS_DT));
    return step_car(&all->now, query);
}

static double body_time(const AllControllers *all) {
    return all->is_moving ? (double)all->now.tick * ALL_CONTROLLERS_DT : 0;
}

static void move_bodies(const AllControllers *all) {
    for (const BoxBody *box_body = all->bodies; box_body < all->bodies + ALL_CONTROLLERS_BODIES;
         box_body++) {
        box_body_move(box_body, all->world, body_time(all));
    }
}

void all_controllers_tick(AllControllers *all) {
    Snapshot *now = &all->now;
    now->tick++;
    randomise_walker_command(&now->states.walker_command, &now->random);
    randomise_xr_command(&now->states.xr_command, &now->random);
    randomise_car_command(&now->states.car_command, &now->random);
    assert_ok(tread_world_begin_tick(all->world));
    /* Beginning a tick has put the car's body to rest, so publish its motion again. */
    publish(all);
    move_bodies(all);
    assert_ok(all_controllers_step(all));
    if (now->tick % TICKS_PER_RESPAWN == 0) {
        TreadBody chassis;
        assert_ok(tread_world_get(all->world, CAR_ID, &chassis));
        /* The car's old body must not block the spawns. Publishing restores its layers. */
        chassis.layers = 0;
        assert_ok(tread_world_set(all->world, &chassis));
        spawn_all(now, all->query);
    }
    publish(all);
}

StateSet states_after(int ticks) {
    AllControllers all;
    all_controllers_open(&all, 1, true);
    for (int tick = 0; tick < ticks; tick++) {
        all_controllers_tick(&all);
    }
    all_controllers_close(&all);
    return all.now.states;
}

void all_controllers_restore(AllControllers *all, const Snapshot *snapshot) {
    all->now = *snapshot;
    for (const BoxBody *box_body = all->bodies; box_body < all->bodies + ALL_CONTROLLERS_BODIES;
         box_body++) {
        TreadBody body;
        assert_ok(tread_world_get(all->world, box_body->id, &body));
        body.pose = body.last_pose = box_body_pose(box_body, body_time(all));
        assert_ok(tread_world_set(all->world, &body));
    }
    publish(all);
}
