/* Restoring every controller and replaying must give the same bits, tick for tick. */
#include "support/random/all_controllers.h"
#include "support/scene/sandbox.h"

#define ROUNDS 160
#define LONGEST_REPLAY 60

typedef uint64_t Hashes[LONGEST_REPLAY][CODEC_COUNT];

/* The means by which saved states reach the world in which they are replayed. */
typedef enum Transfer { BY_COPY, BY_ENCODING } Transfer;

/* The gaits, events and platform rides that the replays covered, which show that they tested
 * something. */
typedef struct Coverage {
    uint32_t walker_gaits, walker_events, hover_events, xr_events, car_events;
    int mover_rides, walker_rides, hover_rides, xr_rides, car_rides;
} Coverage;

/* Returns whether a controller is riding a moving platform. A conveyor does not count. */
static bool rides(const TreadContact *ground, TreadVec3 inherited_velocity,
                  const AllControllers *all) {
    for (const BoxBody *box_body = all->bodies; box_body < all->bodies + ALL_CONTROLLERS_BODIES;
         box_body++) {
        if (box_body->id == ground->body && tread_length(box_body->def.surface_velocity) == 0) {
            return tread_length(inherited_velocity) > 0;
        }
    }
    return false;
}

static void add_coverage(Coverage *coverage, const AllControllers *all) {
    const StateSet *states = &all->now.states;
    coverage->walker_gaits |= 1U << states->walker.gait;
    coverage->walker_events |= states->walker.events;
    coverage->hover_events |= states->hover.events;
    coverage->xr_events |= states->xr.events;
    coverage->car_events |= states->car.events;
    coverage->mover_rides += rides(&states->mover.ground, states->mover.ride.drift, all);
    coverage->walker_rides +=
        rides(&states->walker.mover.ground, states->walker.mover.ride.drift, all);
    coverage->hover_rides += rides(&states->hover.ground, states->hover.drift, all);
    coverage->xr_rides += rides(&states->xr.mover.ground, states->xr.mover.ride.drift, all);
    coverage->car_rides += rides(&states->car.ground, states->car.drift, all);
}

static void record(AllControllers *all, size_t ticks, Hashes hashes, Coverage *coverage) {
    for (size_t tick = 0; tick < ticks; tick++) {
        all_controllers_tick(all);
        add_coverage(coverage, all);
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

static Snapshot transferred(const Snapshot *snapshot, Transfer transfer) {
    Snapshot copy = *snapshot;
    if (transfer == BY_ENCODING) {
        memset(&copy.states, 0xA5, sizeof copy.states);
        for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
            const Bytes bytes = encoded(codec, &snapshot->states);
            assert_ok(codec->decode(&copy.states, bytes.at, bytes.size, NULL));
        }
    }
    return copy;
}

/* A copy is replayed in the world that it came from. An encoding is replayed in another world,
 * which has a different history, as a client's world has. */
static Coverage roll_back_often(bool is_moving, Transfer transfer) {
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    Coverage coverage = {0};
    AllControllers first;
    AllControllers second;
    all_controllers_open(&first, random.state, is_moving);
    all_controllers_open(&second, random.state + 1, is_moving);
    AllControllers *replayer = transfer == BY_COPY ? &first : &second;
    for (int round = 0; round < ROUNDS; round++) {
        const Snapshot saved = transferred(&first.now, transfer);
        const size_t ticks = 1 + random_below(&random, LONGEST_REPLAY);
        Hashes hashes;
        record(&first, ticks, hashes, &coverage);
        for (size_t diverging = random_below(&random, 20); diverging > 0; diverging--) {
            replayer->now.random.state++;
            all_controllers_tick(replayer);
        }
        all_controllers_restore(replayer, &saved);
        replay(replayer, ticks, hashes);
    }
    all_controllers_close(&first);
    all_controllers_close(&second);
    return coverage;
}

#define assert_has(bits, wanted) assert_int_equal((bits) & (wanted), wanted)

static void check_variety(const Coverage *coverage) {
    const uint32_t on_foot = TREAD_EVENT_JUMP | TREAD_EVENT_LAND;
    const uint32_t in_volumes = TREAD_EVENT_ENTER | TREAD_EVENT_LEAVE;
    assert_has(coverage->walker_gaits, 1U << TREAD_SWIMMING | 1U << TREAD_DASHING);
    assert_has(coverage->walker_events, on_foot | in_volumes | TREAD_EVENT_HIT | TREAD_EVENT_GRAB);
    assert_has(coverage->hover_events, on_foot | TREAD_EVENT_GRAB);
    assert_has(coverage->xr_events, on_foot | TREAD_EVENT_TELEPORT | TREAD_EVENT_SNAP_TURN);
    assert_has(coverage->car_events, in_volumes | TREAD_EVENT_HIT | TREAD_EVENT_LAND);
}

TEST(on_a_still_level_a_restored_state_replays_to_the_same_bits) {
    EACH(Transfer, transfer, BY_COPY, BY_ENCODING) {
        describe_case("transfer %d", *transfer);
        const Coverage coverage = roll_back_often(false, *transfer);
        check_variety(&coverage);
    }
}

TEST(on_moving_platforms_a_restored_state_replays_to_the_same_bits) {
    EACH(Transfer, transfer, BY_COPY, BY_ENCODING) {
        describe_case("transfer %d", *transfer);
        const Coverage coverage = roll_back_often(true, *transfer);
        check_variety(&coverage);
        EACH(int, ticks, coverage.mover_rides, coverage.walker_rides, coverage.hover_rides,
             coverage.xr_rides, coverage.car_rides) {
            assert_between(*ticks, 300, INFINITY);
        }
    }
}

TEST(a_rider_that_is_restored_without_its_platform_diverges) {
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

/* A replay in an engine may differ by this many metres. An engine keeps more state for a body than
 * its pose and velocity, and rounds to floats. */
#define ENGINE_TOLERANCE 1e-3

static void run_and_jump(Sandbox *sandbox, Actor *actor) {
    actor->command = (TreadWalkerCommand){.forward = 0.5, .yaw = 1};
    sandbox_run(sandbox, 0.3);
    sandbox_tap(sandbox, &actor->command.jump);
    sandbox_run(sandbox, 1.2);
}

static void restore_body(Sandbox *sandbox, const TreadBody *body) {
    physics_put(sandbox->physics, body->id, body->pose, body->rigid.velocity);
}

ENGINE_TEST(on_an_engines_platform_a_hover_restored_with_its_body_replays_closely) {
    sandbox->platform = sandbox_add_box(sandbox, pose_at(xyz(0, 0, 0)), xyz(20, 1, 20), -1);
    sandbox->platform_velocity = xyz(1, 0.2, 0);
    Actor *actor = sandbox_add_actor(sandbox, true);
    actor->tuning.facing = TREAD_FACE_LOCKED;
    sandbox_spawn(sandbox, actor, xyz(0, 0.5, 0));
    sandbox_run(sandbox, 1);
    assert_int_equal(actor->hover.ground.body, sandbox->platform);

    Bytes bytes;
    assert_ok(tread_hover_encode(&actor->hover, bytes.at, sizeof bytes.at, &bytes.size));
    const double time = sandbox->time;
    const TreadBody body = actor->body;
    const TreadBody platform = sandbox_read(sandbox, sandbox->platform);
    run_and_jump(sandbox, actor);
    const TreadVec3 first = actor->feet;

    /* A sync treats the change since the previous sync as one tick's motion, so the platform is
     * restored in two syncs: its previous pose, and then its saved pose. */
    sandbox->time = time;
    restore_body(sandbox, &body);
    EACH(TreadPose, pose, platform.last_pose, platform.pose) {
        physics_put(sandbox->physics, platform.id, *pose, xyz(0, 0, 0));
        assert_ok(tread_engine_sync(physics_engine(sandbox->physics)));
    }
    assert_ok(tread_hover_decode(&actor->hover, bytes.at, bytes.size, NULL));
    run_and_jump(sandbox, actor);
    assert_int_equal(actor->jumps, 2);
    assert_vec_near(actor->feet, first, ENGINE_TOLERANCE);
}
