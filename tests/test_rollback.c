/* Restoring every controller and replaying gives the same bits, tick for tick. */
#include "support/troupe.h"
#include "support/yard.h"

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
static bool rides(const TreadContact *ground, TreadVec3 drift, const Troupe *troupe) {
    for (const Prop *prop = troupe->props; prop < troupe->props + TROUPE_PROPS; prop++) {
        if (prop->id == ground->body && tread_length(prop->plan.flow) == 0) {
            return tread_length(drift) > 0;
        }
    }
    return false;
}

static void look_on(Seen *seen, const Troupe *troupe) {
    const Cast *cast = &troupe->now.cast;
    seen->walker_gaits |= 1U << cast->walker.gait;
    seen->walker_events |= cast->walker.events;
    seen->hover_events |= cast->hover.events;
    seen->xr_events |= cast->xr.events;
    seen->car_events |= cast->car.events;
    seen->mover_rides += rides(&cast->mover.ground, cast->mover.ride.drift, troupe);
    seen->walker_rides += rides(&cast->walker.mover.ground, cast->walker.mover.ride.drift, troupe);
    seen->hover_rides += rides(&cast->hover.ground, cast->hover.drift, troupe);
    seen->xr_rides += rides(&cast->xr.mover.ground, cast->xr.mover.ride.drift, troupe);
    seen->car_rides += rides(&cast->car.ground, cast->car.drift, troupe);
}

static void record(Troupe *troupe, size_t ticks, Hashes hashes, Seen *seen) {
    for (size_t tick = 0; tick < ticks; tick++) {
        troupe_tick(troupe);
        look_on(seen, troupe);
        for (size_t i = 0; i < CODEC_COUNT; i++) {
            hashes[tick][i] = CODECS[i].hash(&troupe->now.cast);
        }
    }
}

static void replay(Troupe *troupe, size_t ticks, Hashes hashes) {
    for (size_t tick = 0; tick < ticks; tick++) {
        troupe_tick(troupe);
        for (size_t i = 0; i < CODEC_COUNT; i++) {
            if (CODECS[i].hash(&troupe->now.cast) != hashes[tick][i]) {
                FAIL_TEST("the %s differs at tick %ld", CODECS[i].name, troupe->now.tick);
            }
        }
    }
}

static Moment carried(const Moment *moment, Carriage carriage) {
    Moment copy = *moment;
    if (carriage == BY_ENCODING) {
        memset(&copy.cast, 0xA5, sizeof copy.cast);
        for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
            const Bytes bytes = encoded(codec, &moment->cast);
            assert_ok(codec->decode(&copy.cast, bytes.at, bytes.size, NULL));
        }
    }
    return copy;
}

/* A copy is replayed where it was made. An encoding is replayed in another world, which has had
 * another past, as a client's has. */
static Seen roll_back_often(bool is_moving, Carriage carriage) {
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    Seen seen = {0};
    Troupe first;
    Troupe second;
    troupe_open(&first, random.state, is_moving);
    troupe_open(&second, random.state + 1, is_moving);
    Troupe *replayer = carriage == BY_COPY ? &first : &second;
    for (int round = 0; round < ROUNDS; round++) {
        const Moment saved = carried(&first.now, carriage);
        const size_t ticks = 1 + random_below(&random, LONGEST_REPLAY);
        Hashes hashes;
        record(&first, ticks, hashes, &seen);
        for (size_t astray = random_below(&random, 20); astray > 0; astray--) {
            replayer->now.random.state++;
            troupe_tick(replayer);
        }
        troupe_restore(replayer, &saved);
        replay(replayer, ticks, hashes);
    }
    troupe_close(&first);
    troupe_close(&second);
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
    Troupe troupe;
    troupe_open(&troupe, 1, true);
    while (!rides(&troupe.now.cast.car.ground, troupe.now.cast.car.drift, &troupe)) {
        troupe_tick(&troupe);
    }
    const Moment saved = troupe.now;
    troupe_tick(&troupe);
    const uint64_t first = tread_car_hash(&troupe.now.cast.car);
    troupe.now = saved;
    troupe_tick(&troupe);
    assert_int_not_equal(tread_car_hash(&troupe.now.cast.car), first);
    troupe_close(&troupe);
}

/* In metres. An engine keeps more of a body than its pose and velocity, and rounds to floats. */
#define ENGINE_DRIFT 1e-3

static void run_and_jump(Yard *yard, Actor *actor) {
    actor->command = (TreadWalkerCommand){.forward = 0.5, .yaw = 1};
    yard_run(yard, 0.3);
    yard_tap(yard, &actor->command.jump);
    yard_run(yard, 1.2);
}

static void put_back(Yard *yard, const TreadBody *body) {
    physics_put(yard->physics, body->id, body->pose, body->rigid.velocity);
}

YARD_SCENE(on_an_engines_platform_a_hover_restored_with_its_body_replays_closely) {
    yard->deck = yard_add_box(yard, pose_at(xyz(0, 0, 0)), xyz(20, 1, 20), -1);
    yard->deck_velocity = xyz(1, 0.2, 0);
    Actor *actor = yard_add_actor(yard, true);
    actor->tuning.facing = TREAD_FACE_LOCKED;
    yard_spawn(yard, actor, xyz(0, 0.5, 0));
    yard_run(yard, 1);
    assert_int_equal(actor->hover.ground.body, yard->deck);

    Bytes bytes;
    assert_ok(tread_hover_encode(&actor->hover, bytes.at, sizeof bytes.at, &bytes.size));
    const double time = yard->time;
    const TreadBody body = actor->body;
    const TreadBody deck = yard_read(yard, yard->deck);
    run_and_jump(yard, actor);
    const TreadVec3 first = actor->feet;

    /* A sync takes the change since the last for a tick's motion, so the deck goes back in two. */
    yard->time = time;
    put_back(yard, &body);
    EACH(TreadPose, pose, deck.last_pose, deck.pose) {
        physics_put(yard->physics, deck.id, *pose, xyz(0, 0, 0));
        assert_ok(tread_engine_sync(physics_engine(yard->physics)));
    }
    assert_ok(tread_hover_decode(&actor->hover, bytes.at, bytes.size, NULL));
    run_and_jump(yard, actor);
    assert_int_equal(actor->jumps, 2);
    assert_vec_near(actor->feet, first, ENGINE_DRIFT);
}
