/* Restoring every controller and replaying gives the same bits, tick for tick. */
#include "support/random/all_controllers.h"
#include "support/scene/sandbox.h"

#define ROUNDS 160
#define LONGEST_REPLAY 60

typedef uint64_t Hashes[LONGEST_REPLAY][CODEC_COUNT];

/* How the states get to where they are replayed. */
typedef enum Carriage { BY_COPY, BY_ENCODING } Carriage;

/* What the replays held, so that they are known to have been worth making. */
typedef struct Seen {
    uint32_t walker_gaits, walker_events, hover_events, xr_events, car_events;
    int mover_rides, walker_rides, hover_rides, xr_rides, car_rides;
} Seen;

/* On a prop that moves, which a belt does not. */
static bool rides(const TreadContact *ground, TreadVec3 drift, const AllControllers *all) {
    for (const BoxBody *box_body = all->bodies; box_body < all->bodies + ALL_CONTROLLERS_BODIES;
         box_body++) {
        if (box_body->id == ground->body && tread_length(box_body->def.surface_velocity) == 0) {
            return tread_length(drift) > 0;
        }
    }
    return false;
}

static void look_on(Seen *seen, const AllControllers *all) {
    const StateSet *states = &all->now.states;
    seen->walker_gaits |= 1U << states->walker.gait;
    seen->walker_events |= states->walker.events;
    seen->hover_events |= states->hover.events;
    seen->xr_events |= states->xr.events;
    seen->car_events |= states->car.events;
    seen->mover_rides += rides(&states->mover.ground, states->mover.ride.drift, all);
    seen->walker_rides += rides(&states->walker.mover.ground, states->walker.mover.ride.drift, all);
    seen->hover_rides += rides(&states->hover.ground, states->hover.drift, all);
    seen->xr_rides += rides(&states->xr.mover.ground, states->xr.mover.ride.drift, all);
    seen->car_rides += rides(&states->car.ground, states->car.drift, all);
}

static void record(AllControllers *all, size_t ticks, Hashes hashes, Seen *seen) {
    for (size_t tick = 0; tick < ticks; tick++) {
        all_controllers_tick(all);
        look_on(seen, all);
        for (size_t i = 0; i < CODEC_COUNT; i++) {
            hashes[tick][i] = CODECS[i].hash(&all->now.states);
        }
    }
}

static void replay(AllControllers *all, size_t ticks, Hashes hashes) {
    for (size_t tick = 0; tick < ticks; tick++) {
        all_controllers_tick(all);
        for (size_t i = 0; i < CODEC_COUNT; i++) {
            if (CODECS[i].hash(&all->now.states) != hashes[tick][i]) {
                FAIL_TEST("the %s differs at tick %ld", CODECS[i].name, all->now.tick);
            }
        }
    }
}

static Snapshot carried(const Snapshot *snapshot, Carriage carriage) {
    Snapshot copy = *snapshot;
    if (carriage == BY_ENCODING) {
        memset(&copy.states, 0xA5, sizeof copy.states);
        for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
            const Bytes bytes = encoded(codec, &snapshot->states);
            assert_ok(codec->decode(&copy.states, bytes.at, bytes.size, NULL));
        }
    }
    return copy;
}

/* A copy is replayed where it was made. An encoding is replayed in another world, which has had
 * another past, as a client's has. */
static Seen roll_back_often(bool is_moving, Carriage carriage) {
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    Seen seen = {0};
    AllControllers first;
    AllControllers second;
    all_controllers_open(&first, random.state, is_moving);
    all_controllers_open(&second, random.state + 1, is_moving);
    AllControllers *replayer = carriage == BY_COPY ? &first : &second;
    for (int round = 0; round < ROUNDS; round++) {
        const Snapshot saved = carried(&first.now, carriage);
        const size_t ticks = 1 + random_below(&random, LONGEST_REPLAY);
        Hashes hashes;
        record(&first, ticks, hashes, &seen);
        for (size_t astray = random_below(&random, 20); astray > 0; astray--) {
            replayer->now.random.state++;
            all_controllers_tick(replayer);
        }
        all_controllers_restore(replayer, &saved);
        replay(replayer, ticks, hashes);
    }
    all_controllers_close(&first);
    all_controllers_close(&second);
    return seen;
}

#define assert_has(bits, wanted) assert_int_equal((bits) & (wanted), wanted)

static void check_variety(const Seen *seen) {
    const uint32_t on_foot = TREAD_EVENT_JUMP | TREAD_EVENT_LAND;
    const uint32_t in_volumes = TREAD_EVENT_ENTER | TREAD_EVENT_LEAVE;
    assert_has(seen->walker_gaits, 1U << TREAD_SWIMMING | 1U << TREAD_DASHING);
    assert_has(seen->walker_events, on_foot | in_volumes | TREAD_EVENT_HIT | TREAD_EVENT_GRAB);
    assert_has(seen->hover_events, on_foot | TREAD_EVENT_GRAB);
    assert_has(seen->xr_events, on_foot | TREAD_EVENT_TELEPORT | TREAD_EVENT_SNAP_TURN);
    assert_has(seen->car_events, in_volumes | TREAD_EVENT_HIT | TREAD_EVENT_LAND);
}

TEST(on_a_still_level_a_restored_state_replays_to_the_same_bits) {
    EACH(Carriage, carriage, BY_COPY, BY_ENCODING) {
        describe_case("carriage %d", *carriage);
        const Seen seen = roll_back_often(false, *carriage);
        check_variety(&seen);
    }
}

TEST(on_moving_platforms_a_restored_state_replays_to_the_same_bits) {
    EACH(Carriage, carriage, BY_COPY, BY_ENCODING) {
        describe_case("carriage %d", *carriage);
        const Seen seen = roll_back_often(true, *carriage);
        check_variety(&seen);
        EACH(int, ticks, seen.mover_rides, seen.walker_rides, seen.hover_rides, seen.xr_rides,
             seen.car_rides) {
            assert_between(*ticks, 300, INFINITY);
        }
    }
}

TEST(a_rider_that_is_restored_without_its_platform_goes_astray) {
    AllControllers all;
    all_controllers_open(&all, 1, true);
    while (!rides(&all.now.states.car.ground, all.now.states.car.drift, &all)) {
        all_controllers_tick(&all);
    }
    const Snapshot saved = all.now;
    all_controllers_tick(&all);
    const uint64_t first = tread_car_hash(&all.now.states.car);
    all.now = saved;
    all_controllers_tick(&all);
    assert_int_not_equal(tread_car_hash(&all.now.states.car), first);
    all_controllers_close(&all);
}

/* In metres. An engine keeps more of a body than its pose and velocity, and rounds to floats. */
#define ENGINE_DRIFT 1e-3

static void run_and_jump(Sandbox *sandbox, Actor *actor) {
    actor->command = (TreadWalkerCommand){.forward = 0.5, .yaw = 1};
    sandbox_run(sandbox, 0.3);
    sandbox_tap(sandbox, &actor->command.jump);
    sandbox_run(sandbox, 1.2);
}

static void put_back(Sandbox *sandbox, const TreadBody *body) {
    physics_put(sandbox->physics, body->id, body->pose, body->rigid.velocity);
}

ENGINE_TEST(on_an_engines_platform_a_hover_restored_with_its_body_replays_closely) {
    sandbox->deck = sandbox_add_box(sandbox, pose_at(xyz(0, 0, 0)), xyz(20, 1, 20), -1);
    sandbox->deck_velocity = xyz(1, 0.2, 0);
    Actor *actor = sandbox_add_actor(sandbox, true);
    actor->tuning.facing = TREAD_FACE_LOCKED;
    sandbox_spawn(sandbox, actor, xyz(0, 0.5, 0));
    sandbox_run(sandbox, 1);
    assert_int_equal(actor->hover.ground.body, sandbox->deck);

    Bytes bytes;
    assert_ok(tread_hover_encode(&actor->hover, bytes.at, sizeof bytes.at, &bytes.size));
    const double time = sandbox->time;
    const TreadBody body = actor->body;
    const TreadBody deck = sandbox_read(sandbox, sandbox->deck);
    run_and_jump(sandbox, actor);
    const TreadVec3 first = actor->feet;

    /* A sync takes the change since the last for a tick's motion, so the deck goes back in two. */
    sandbox->time = time;
    put_back(sandbox, &body);
    EACH(TreadPose, pose, deck.last_pose, deck.pose) {
        physics_put(sandbox->physics, deck.id, *pose, xyz(0, 0, 0));
        assert_ok(tread_engine_sync(physics_engine(sandbox->physics)));
    }
    assert_ok(tread_hover_decode(&actor->hover, bytes.at, bytes.size, NULL));
    run_and_jump(sandbox, actor);
    assert_int_equal(actor->jumps, 2);
    assert_vec_near(actor->feet, first, ENGINE_DRIFT);
}
