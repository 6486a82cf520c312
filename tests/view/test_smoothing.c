/* Tests the smoothing of network corrections, and the interpolation of remote players. */
#include "support/test.h"

#define HZ 60.0
#define SPEED 5.0

/* A few sums of doubles have at most this error, in metres or along a unit vector. */
#define ROUNDING 1e-9

static const TreadQuat IDENTITY = {0, 0, 0, 1};

static TreadQuat yawed(double degrees) { return rotation_about(xyz(0, 1, 0), degrees); }
static TreadVec3 ahead_of(TreadQuat rotation) { return tread_rotate(rotation, xyz(0, 0, -1)); }

static TreadMotion standing(TreadVec3 feet, double yaw_degrees) {
    const TreadPose pose = {feet, yawed(yaw_degrees)};
    return (TreadMotion){pose, pose, IDENTITY, IDENTITY, .height = 1.8};
}

/* Returns the motion of a player who walks along +X from the origin, and turns by a degree a
 * tick. */
static TreadMotion walking(double tick) {
    TreadMotion motion = standing(xyz(SPEED * tick / HZ, 0, 0), tick);
    motion.previous = (TreadPose){xyz(SPEED * (tick - 1) / HZ, 0, 0), yawed(tick - 1)};
    motion.ground_distance = SPEED * tick / HZ;
    motion.tick_ground_distance = SPEED / HZ;
    return motion;
}

static TreadMotion corrected_frame(TreadCorrection *correction, const TreadMotion *motion,
                                   TreadClock *clock, double seconds) {
    TreadMotion shown;
    tread_clock_advance(clock, seconds);
    assert_ok(tread_correction_view(correction, motion, clock, &shown));
    return shown;
}

static TreadView seen_from(TreadCamera *camera, const TreadMotion *shown, const TreadClock *clock) {
    const TreadCameraTuning lens = tread_camera_default_tuning();
    TreadView view;
    assert_ok(tread_first_person_view(camera, &lens, shown, (TreadLook){0}, clock, &view));
    return view;
}

/* Returns a motion with random poses near the origin, random frames and random totals. */
static TreadMotion random_motion(Random *random) {
    TreadMotion motion = standing(xyz(0, 0, 0), 0);
    motion.previous = (TreadPose){random_point(random, 0.5), random_rotation(random)};
    motion.current = (TreadPose){random_point(random, 0.5), random_rotation(random)};
    motion.previous_frame = random_rotation(random);
    motion.frame = random_rotation(random);
    motion.ground_distance = random_between(random, 0, 50);
    motion.tick_ground_distance = random_between(random, 0, 0.1);
    motion.step_offset = random_between(random, -1, 1);
    motion.tick_step_offset = random_between(random, -0.3, 0.3);
    return motion;
}

TEST(at_the_instant_of_a_correction_neither_the_body_nor_the_camera_moves) {
    Random random = {1};
    TreadClock clock = tread_clock(HZ);
    TreadCorrection correction = tread_default_correction();
    TreadCamera camera = {0};
    TreadMotion motion = random_motion(&random);
    for (int i = 0; i < 1000; i++) {
        TreadMotion shown =
            corrected_frame(&correction, &motion, &clock, random_between(&random, 0, 0.03));
        const TreadPose body = tread_motion_pose(&shown, &clock);
        const TreadView view = seen_from(&camera, &shown, &clock);
        const TreadMotion predicted = motion;
        motion = random_motion(&random);
        assert_ok(tread_correction_add(&correction, &predicted, &motion, &clock));
        shown = corrected_frame(&correction, &motion, &clock, 0);
        const TreadPose next_body = tread_motion_pose(&shown, &clock);
        const TreadView next = seen_from(&camera, &shown, &clock);
        assert_vec_near(next_body.position, body.position, ROUNDING);
        assert_vec_near(ahead_of(next_body.rotation), ahead_of(body.rotation), ROUNDING);
        assert_vec_near(next.pose.position, view.pose.position, ROUNDING);
        assert_vec_near(ahead_of(next.pose.rotation), ahead_of(view.pose.rotation), ROUNDING);
        assert_int_equal(next.footstep, TREAD_NO_FOOTSTEP);
    }
}

TEST(a_correction_fades_alike_at_any_frame_rate_and_then_is_gone) {
    const TreadMotion predicted = standing(xyz(1, 0, 0), 170);
    const TreadMotion motion = standing(xyz(0, 0, 0), 0);
    const double degrees_left = 4 * atan(tan(42.5 * TREAD_DEGREES) * exp(-2)) / TREAD_DEGREES;
    EACH(int, frames, 1, 6, 29, 200) {
        TreadClock clock = tread_clock(HZ);
        TreadCorrection correction = tread_default_correction();
        TreadMotion shown = motion;
        assert_ok(tread_correction_add(&correction, &predicted, &motion, &clock));
        for (int i = 0; i < *frames; i++) {
            shown = corrected_frame(&correction, &motion, &clock, 0.2 / *frames);
        }
        assert_vec_near(shown.current.position, xyz(exp(-2), 0, 0), ROUNDING);
        assert_vec_near(ahead_of(shown.current.rotation), ahead_of(yawed(degrees_left)), ROUNDING);
        for (int i = 0; i < 8; i++) {
            shown = corrected_frame(&correction, &motion, &clock, 0.2);
        }
        assert_that(same_bits(shown.current.position, motion.current.position));
        assert_that(same_bits(ahead_of(shown.current.rotation), ahead_of(IDENTITY)));
    }
}

TEST(a_correction_that_is_too_large_shows_as_a_teleport) {
    TreadClock clock = tread_clock(HZ);
    TreadCorrection correction = tread_default_correction();
    const TreadMotion motions[] = {standing(xyz(0, 0, 0), 0), standing(xyz(2, 0, 0), 0),
                                   standing(xyz(4, 0, 0), 0)};
    assert_ok(tread_correction_add(&correction, &motions[0], &motions[1], &clock));
    TreadMotion shown = corrected_frame(&correction, &motions[1], &clock, 0);
    assert_that(shown.current.position.x == 0 && shown.teleports == 0);
    assert_ok(tread_correction_add(&correction, &motions[1], &motions[2], &clock));
    shown = corrected_frame(&correction, &motions[2], &clock, 0);
    assert_that(shown.current.position.x == 4 && shown.teleports == 1);
}

TEST(a_teleport_is_never_hidden_and_ends_what_was) {
    const TreadMotion predicted = standing(xyz(0, 0, 0), 0);
    const TreadMotion corrected = standing(xyz(1, 0, 0), 0);
    TreadMotion teleported = corrected;
    teleported.teleports = 1;
    EACH(TreadMotion, replayed, teleported, corrected) {
        TreadClock clock = tread_clock(HZ);
        TreadCorrection correction = tread_default_correction();
        assert_ok(tread_correction_add(&correction, &predicted, replayed, &clock));
        const TreadMotion shown = corrected_frame(&correction, &teleported, &clock, 0);
        assert_that(shown.current.position.x == 1 && shown.teleports == 1);
    }
}

static TreadMotion remote_frame(TreadRemote *remote, TreadClock *clock, double seconds) {
    TreadMotion shown;
    tread_clock_advance(clock, seconds);
    assert_ok(tread_remote_view(remote, clock, &shown));
    return shown;
}

static void send_tick(TreadRemote *remote, uint32_t tick) {
    const TreadMotion motion = walking(tick);
    assert_ok(tread_remote_add(remote, tick, &motion));
}

typedef struct Link {
    uint32_t interval; /* The number of ticks between two motions that are sent. */
    double loss, jitter, delay, frame_rate;
    double skew; /* The ratio of the sender's clock rate to the receiver's. */
} Link;

#define LINK_TICKS 1300

/* Delivers the motions that arrive between two times. A tenth arrive twice, and jitter reorders
 * some. */
static void deliver(const Link *link, TreadRemote *remote, double from, double to) {
    Random random = {1};
    for (uint32_t tick = 0; tick < LINK_TICKS; tick += link->interval) {
        for (int copies = 1 + random_chance(&random, 0.1); copies > 0; copies--) {
            const double arrival =
                tick / HZ / link->skew + random_between(&random, 0, link->jitter);
            if (!random_chance(&random, link->loss) && arrival >= from && arrival < to) {
                send_tick(remote, tick);
            }
        }
    }
}

TEST(a_remote_player_walks_evenly_through_loss_jitter_and_a_skewed_clock) {
    EACH(Link, link, {1, 0, 0, 0.1, 60, 1}, {1, 0.05, 0.04, 0.1, 144, 1.01},
         {3, 0.05, 0.06, 0.25, 47, 0.99}, {1, 0.2, 0.1, 1, 60, 1}) {
        describe_case("link %d", (int)(link - link_list));
        const double frame = 1 / link->frame_rate;
        TreadClock clock = tread_clock(HZ);
        TreadRemote remote = tread_default_remote();
        remote.delay = link->delay;
        send_tick(&remote, 0);
        double last = 0;
        for (int i = 1; i * frame < 20; i++) {
            deliver(link, &remote, (i - 1) * frame, i * frame);
            const TreadMotion shown = remote_frame(&remote, &clock, frame);
            const TreadVec3 feet = tread_motion_position(&shown, &clock);
            assert_vec_near(feet, walking(fmax(remote.tick, 0)).current.position, ROUNDING);
            if (i * frame > 3) {
                assert_near((feet.x - last) / frame, SPEED, 0.1 * SPEED + ROUNDING);
                assert_between(i * frame * link->skew - remote.tick / HZ, link->delay - 0.02,
                               link->delay + link->jitter + link->interval / HZ + 0.02);
            }
            last = feet.x;
        }
    }
}

TEST(a_remote_player_turns_the_short_arc_and_changes_height) {
    TreadClock clock = tread_clock(HZ);
    TreadRemote remote = tread_default_remote();
    const TreadMotion from = standing(xyz(0, 0, 0), 170);
    TreadMotion to = standing(xyz(0, 0, 0), -170);
    to.height = 1;
    assert_ok(tread_remote_add(&remote, 112, &to));
    assert_ok(tread_remote_add(&remote, 100, &from));
    const TreadMotion shown = remote_frame(&remote, &clock, 0.01);
    assert_near(remote.tick, 106, ROUNDING);
    assert_vec_near(ahead_of(tread_motion_pose(&shown, &clock).rotation), xyz(0, 0, 1), ROUNDING);
    assert_near(shown.height, 1.4, ROUNDING);
}

TEST(a_remote_player_stops_where_it_was_last_heard_of_and_skips_a_long_silence) {
    TreadClock clock = tread_clock(HZ);
    TreadRemote remote = tread_default_remote();
    TreadMotion shown;
    send_tick(&remote, 0);
    send_tick(&remote, 6);
    for (int i = 0; i < 300; i++) {
        shown = remote_frame(&remote, &clock, 1 / HZ);
    }
    assert_that(same_bits(shown.current.position, walking(6).current.position));
    assert_that(shown.tick_ground_distance == 0);
    /* This motion arrives too late to matter. */
    send_tick(&remote, 3);
    send_tick(&remote, 300);
    shown = remote_frame(&remote, &clock, 1 / HZ);
    assert_vec_near(shown.current.position, walking(294).current.position, ROUNDING);
}

TEST(a_remote_player_is_never_shown_partway_through_a_teleport) {
    TreadClock clock = tread_clock(HZ);
    TreadRemote remote = tread_default_remote();
    const TreadMotion here = standing(xyz(0, 0, 0), 0);
    TreadMotion there = standing(xyz(50, 0, 0), 0);
    there.teleports = 1;
    assert_ok(tread_remote_add(&remote, 10, &here));
    assert_ok(tread_remote_add(&remote, 16, &there));
    for (int i = 0; i < 30; i++) {
        const TreadMotion shown = remote_frame(&remote, &clock, 0.007);
        assert_int_equal(shown.teleports, remote.tick >= 16);
        assert_that(shown.current.position.x == 50 * shown.teleports);
    }
    assert_that(remote.tick == 16);
}

TEST(a_camera_on_a_remote_player_hears_each_footstep_once) {
    TreadClock clock = tread_clock(HZ);
    TreadRemote remote = tread_default_remote();
    TreadCamera camera = {0};
    const Link link = {3, 0, 0, 0.1, 144, 1};
    int footsteps = 0;
    for (int i = 1; i <= 1440; i++) {
        deliver(&link, &remote, (i - 1) / 144.0, i / 144.0);
        const TreadMotion shown = remote_frame(&remote, &clock, 1 / 144.0);
        footsteps += seen_from(&camera, &shown, &clock).footstep != TREAD_NO_FOOTSTEP;
    }
    const double footstep_length = tread_camera_default_tuning().stride / 2;
    assert_int_equal(footsteps, floor(walking(remote.tick).ground_distance / footstep_length));
    assert_that(camera.memory.bob_strength == 1);
}

TEST(bad_input_is_named_and_changes_nothing) {
    const TreadClock clock = tread_clock(HZ);
    const TreadMotion good = walking(1);
    TreadMotion bad = good;
    bad.previous.position.x = NAN;
    TreadMotion shown = {0};
    TreadCorrection correction = tread_default_correction();
    TreadRemote remote = tread_default_remote();
    assert_fails(tread_correction_add(&correction, &good, &bad, &clock), TREAD_BAD_VALUE, "motion");
    assert_fails(tread_correction_add(&correction, NULL, &good, &clock), TREAD_NULL_ARGUMENT,
                 "predicted");
    assert_fails(tread_correction_view(&(TreadCorrection){0}, &good, &clock, &shown),
                 TREAD_BAD_VALUE, "tread_default_correction");
    assert_fails(tread_correction_view(&correction, &good, &(TreadClock){0}, &shown),
                 TREAD_BAD_VALUE, "clock");
    assert_fails(tread_remote_add(&remote, 1, &bad), TREAD_BAD_VALUE, "motion");
    assert_fails(tread_remote_view(&remote, &clock, &shown), TREAD_BAD_VALUE, "nothing to show");
    assert_fails(tread_remote_view(&remote, &clock, NULL), TREAD_NULL_ARGUMENT, "shown");
    remote.delay = -1;
    assert_fails(tread_remote_add(&remote, 1, &good), TREAD_BAD_VALUE, "delay");
    assert_that(tread_length(correction.offset) == 0 && shown.height == 0);
}
