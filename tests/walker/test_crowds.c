/* Tests walkers that collide with each other. */
#include "support/box_body.h"
#include "support/random/crowd.h"

#define MAX_BODIES 4

typedef struct CrowdFixture {
    Crowd crowd;
    BoxBody bodies[MAX_BODIES];
    size_t body_count;
    double time;
} CrowdFixture;

static CrowdFixture fixture;

static void add_body(BoxBodyDef def) {
    fixture.bodies[fixture.body_count++] =
        box_body_add(fixture.crowd.world, def, pose_at(xyz(0, 0, 0)), false, 0);
}

static void close_fixture(void) {
    tread_query_destroy(fixture.crowd.query);
    tread_world_destroy(fixture.crowd.world);
    memset(&fixture, 0, sizeof fixture);
}

static void open_fixture(TreadVec3 floor_velocity) {
    close_fixture();
    assert_ok(tread_world_create(NULL, &fixture.crowd.world));
    assert_ok(
        tread_query_create(tread_world_scene(fixture.crowd.world), NULL, &fixture.crowd.query));
    add_body((BoxBodyDef){{-100, -1, -100}, {100, 0, 100}, .velocity = floor_velocity});
}

static void tick(double hz) {
    fixture.time += 1 / hz;
    box_body_move(&fixture.bodies[0], fixture.crowd.world, fixture.time);
    crowd_tick(&fixture.crowd, 1 / hz);
}

static void run_for(double seconds, double hz) {
    for (long left = lround(seconds * hz); left > 0; left--) {
        tick(hz);
        assert_between(deepest_overlap(&fixture.crowd), 0, 0.1);
    }
}

static TreadVec3 feet_of(const RandomWalker *member) { return member->walker.mover.position; }

static TreadVec3 last_displacement(const RandomWalker *member) {
    return tread_sub(feet_of(member), member->walker.motion.previous.position);
}

static void head_for(RandomWalker *member, TreadVec3 goal) {
    const TreadVec3 offset = tread_sub(goal, feet_of(member));
    member->command = (TreadWalkerCommand){.forward = 1, .yaw = atan2(-offset.x, -offset.z)};
}

/* A walker jitters if it reverses on consecutive ticks, each time faster than this many m/s. */
#define VISIBLE_SPEED 0.12

typedef struct Jitter {
    TreadVec3 last;
    int reversals, max_reversals;
} Jitter;

static void track_jitter(Jitter *jitter, TreadVec3 displacement, double hz) {
    const bool reverses =
        tread_dot(displacement, jitter->last) < 0 &&
        fmin(tread_length(displacement), tread_length(jitter->last)) * hz > VISIBLE_SPEED;
    jitter->reversals = reverses ? jitter->reversals + 1 : 0;
    jitter->max_reversals =
        jitter->reversals > jitter->max_reversals ? jitter->reversals : jitter->max_reversals;
    jitter->last = displacement;
}

/* Runs one tick, and returns how many walkers are not yet through the door at the origin. */
static size_t tick_toward_door(Jitter *jitter, double hz) {
    Crowd *crowd = &fixture.crowd;
    size_t waiting = 0;
    for (RandomWalker *member = crowd->members; member < crowd->members + crowd->count; member++) {
        const bool is_through = feet_of(member).z < -0.3;
        head_for(member, is_through ? xyz(0, 0, -1e4) : xyz(0, 0, -0.5));
        member->command.forward = feet_of(member).z > -90;
        waiting += !is_through;
    }
    tick(hz);
    for (size_t i = 0; i < crowd->count; i++) {
        track_jitter(&jitter[i], last_displacement(&crowd->members[i]), hz);
        assert_between(jitter[i].max_reversals, 0, 2);
        for (size_t k = 1; k < fixture.body_count && feet_of(&crowd->members[i]).z < 1; k++) {
            assert_between(
                box_body_overlap(&fixture.bodies[k], 0, feet_of(&crowd->members[i]), 0.4, 1.8), 0,
                1e-3);
        }
    }
    assert_between(deepest_overlap(crowd), 0, 0.1);
    return waiting;
}

LONG_TEST(two_hundred_walkers_get_through_one_door_without_jitter_or_being_squeezed) {
    EACH(TreadVec3, door, {0.9, 60, 0}, {1.2, 60, 0}, {1.5, 30, 0}, {2.2, 144, 0}) {
        const double width = door->x;
        const double hz = door->y;
        describe_case("a door of %g m, %g Hz", width, hz);
        open_fixture(xyz(0, 0, 0));
        add_body((BoxBodyDef){.min = {-50, 0, -0.3}, .max = {-width / 2, 3, 0}});
        add_body((BoxBodyDef){.min = {width / 2, 0, -0.3}, .max = {50, 3, 0}});
        Jitter jitter[MAX_CROWD] = {0};
        for (int i = 0; i < MAX_CROWD; i++) {
            const int row = i / 20;
            crowd_add(&fixture.crowd, xyz(i % 20 - 9.5, 0, 3 + row));
        }
        while (tick_toward_door(jitter, hz) > 0) {
            assert_between(fixture.time, 0, 300);
        }
        print_message("a door of %g m at %g Hz: all are through in %.0f s\n", width, hz,
                      fixture.time);
    }
    close_fixture();
}

TEST(a_walker_that_walks_into_another_comes_to_rest_and_moves_it_nowhere) {
    EACH(double, speed, 1, 5, 500) {
        describe_case("%g m/s", *speed);
        open_fixture(xyz(0, 0, 0));
        const RandomWalker *still = crowd_add(&fixture.crowd, xyz(0, 0, -2));
        RandomWalker *runner = crowd_add(&fixture.crowd, xyz(0, 0, 0));
        runner->tuning.walk_speed = *speed;
        runner->tuning.acceleration = 1e9;
        runner->command.forward = 1;
        run_for(3, 60);
        assert_near(overlap_between(still, runner), 0, 1e-3);
        assert_near(tread_length(runner->walker.mover.velocity), 0, 1e-3);
        assert_vec_near(feet_of(still), xyz(0, 0.001, -2), 1e-4);
    }
    close_fixture();
}

/* A short flight takes substeps, and a long one may cross empty space at once. */
TEST(a_walker_that_flies_into_another_loses_its_speed_in_that_tick) {
    EACH(double, gap, 0.05, 1, 3) {
        describe_case("a gap of %g m", *gap);
        open_fixture(xyz(0, 0, 0));
        crowd_add(&fixture.crowd, xyz(0, 50, -0.8 - *gap));
        RandomWalker *flyer = crowd_add(&fixture.crowd, xyz(0, 50, 0));
        flyer->tuning.walk_speed = 300;
        flyer->tuning.air_acceleration = 1e9;
        flyer->command.forward = 1;
        tick(60);
        assert_between(feet_of(flyer).z, -*gap, -*gap / 4);
        assert_near(flyer->walker.mover.velocity.z, 0, 1e-6);
    }
    close_fixture();
}

TEST(follows_a_slower_walker_smoothly_on_a_moving_platform_too) {
    EACH(TreadVec3, floor_velocity, {0, 0, 0}, {9, 2, 20}) {
        open_fixture(*floor_velocity);
        RandomWalker *leader = crowd_add(&fixture.crowd, xyz(0, 0, -2));
        RandomWalker *follower = crowd_add(&fixture.crowd, xyz(0, 0, 0));
        leader->command.forward = 0.4;
        follower->command.forward = 1;
        run_for(1.5, 60);
        for (int i = 0; i < 30; i++) {
            tick(60);
            assert_vec_near(tread_scale(last_displacement(follower), 60),
                            tread_add(*floor_velocity, xyz(0, 0, -2)), 1e-3);
            assert_between(overlap_between(leader, follower), -0.1, 0);
        }
    }
    close_fixture();
}

TEST(a_walker_that_falls_on_another_slides_off_and_those_on_one_spot_separate) {
    open_fixture(xyz(0, 0, 0));
    crowd_add(&fixture.crowd, xyz(0, 0, 0));
    const RandomWalker *faller = crowd_add(&fixture.crowd, xyz(0, 9, 0));
    run_for(4, 60);
    assert_that(faller->walker.mover.ground.touching);
    for (int i = 0; i < 6; i++) {
        crowd_add(&fixture.crowd, xyz(20, 0, 0));
    }
    for (int i = 0; i < 180; i++) {
        tick(60);
    }
    assert_between(deepest_overlap(&fixture.crowd), 0, 0.01);
    close_fixture();
}

static TreadVec3 converge_on_origin(bool is_reversed) {
    open_fixture(xyz(0, 0, 0));
    Crowd *crowd = &fixture.crowd;
    for (int i = 0; i < 30; i++) {
        head_for(crowd_add(crowd, xyz(8 * sin(i * 0.21), 0, 8 * cos(i * 0.21))), xyz(0, 0, 0));
    }
    for (size_t i = 0; i < 15 && is_reversed; i++) {
        const RandomWalker other = crowd->members[i];
        crowd->members[i] = crowd->members[29 - i];
        crowd->members[29 - i] = other;
        assert_ok(tread_world_remove(crowd->world, other.walker.mover.id));
    }
    crowd_publish(crowd);
    run_for(4, 60);
    return feet_of(&crowd->members[is_reversed ? 29 : 0]);
}

TEST(the_order_of_stepping_and_publishing_changes_nothing) {
    const TreadVec3 first = converge_on_origin(false);
    assert_that(same_bits(converge_on_origin(true), first));
    close_fixture();
}

TEST(casts_hit_characters_and_a_filter_or_no_id_passes_them) {
    open_fixture(xyz(0, 0, 0));
    const RandomWalker *still = crowd_add(&fixture.crowd, xyz(0, 0, -2));
    TreadHit hit;
    assert_ok(tread_cast_ray(fixture.crowd.query, xyz(0, 1, 0), xyz(0, 0, -100),
                             tread_default_filter(), &hit));
    assert_int_equal(hit.body, still->walker.mover.id);
    assert_near(hit.point.z, -1.6, 1e-4);
    EACH(bool, has_no_id, true, false) {
        RandomWalker ghost = *still;
        ghost.walker.mover.id = *has_no_id ? TREAD_NO_BODY : 7;
        ghost.walker.mover.filter.kinds =
            *has_no_id ? ghost.walker.mover.filter.kinds : TREAD_KIND_SOLID;
        assert_ok(
            tread_walker_teleport(&ghost.walker, &ghost.tuning, xyz(0, 0, 0), fixture.crowd.query));
        ghost.command.forward = 1;
        assert_ok(tread_walker_step(&ghost.walker, &ghost.tuning, &ghost.command,
                                    fixture.crowd.query, 1));
        assert_between(feet_of(&ghost).z, -5, -4);
    }
    close_fixture();
}

TEST(a_walker_that_filters_another_out_does_not_push_it_aside) {
    enum { BY_KIND, BY_MASK, BY_ID };
    EACH(int, method, BY_KIND, BY_MASK, BY_ID) {
        describe_case("method %d", *method);
        open_fixture(xyz(0, 0, 0));
        const RandomWalker *still = crowd_add(&fixture.crowd, xyz(0.1, 0, -2));
        RandomWalker *ghost = crowd_add(&fixture.crowd, xyz(0, 0, 0));
        const TreadVec3 start = feet_of(still);
        TreadFilter *filter = &ghost->walker.mover.filter;
        filter->kinds = *method == BY_KIND ? TREAD_KIND_SOLID : filter->kinds;
        filter->mask = *method == BY_MASK ? ~4U : filter->mask;
        filter->ignore = *method == BY_ID ? still->walker.mover.id : filter->ignore;
        ghost->command.forward = 1;
        for (int i = 0; i < 60; i++) {
            TreadCharacter character = tread_walker_character(&still->walker, &still->tuning);
            character.layers = 4;
            assert_ok(tread_world_publish(fixture.crowd.world, &character));
            tick(60);
        }
        assert_vec_near(feet_of(still), start, 1e-9);
        assert_vec_near(feet_of(ghost), xyz(0, 0, -4.69), 0.01);
    }
    close_fixture();
}

static size_t count_within(const TreadCharacter *characters, size_t count, TreadVec3 point,
                           double reach) {
    size_t found = 0;
    for (const TreadCharacter *c = characters; c < characters + count; c++) {
        const CheckerTriangle ball = {point, point, point, reach};
        found += c->id != TREAD_NO_BODY &&
                 triangle_distance(&ball, tread_add(c->feet, tread_scale(c->up, c->radius)),
                                   tread_add(c->feet, tread_scale(c->up, c->height - c->radius))) <=
                     c->radius;
    }
    return found;
}

TEST(the_world_finds_just_the_characters_that_are_there_as_they_come_move_and_go) {
    const size_t capacity = 500;
    TreadCharacter *characters = calloc(capacity, sizeof *characters);
    assert_that(characters != NULL);
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    open_fixture(xyz(0, 0, 0));
    TreadFilter filter = tread_default_filter();
    filter.kinds = TREAD_KIND_CHARACTER;
    for (int round = 0; round < 4000; round++) {
        const size_t i = random_below(&random, capacity);
        const double radius = random_between(&random, 0.1, 1.5);
        if (characters[i].id != TREAD_NO_BODY && random_chance(&random, 0.3)) {
            assert_ok(tread_world_remove(fixture.crowd.world, characters[i].id));
            characters[i].id = TREAD_NO_BODY;
        } else {
            characters[i] = (TreadCharacter){(i + 1) << (i % 40),       1,
                                             random_point(&random, 15), random_direction(&random),
                                             .radius = radius,          .height = 4 * radius};
            characters[i].id = characters[i].id << 9U | i;
            assert_ok(tread_world_publish(fixture.crowd.world, &characters[i]));
        }
        const TreadConvex ball = tread_sphere(round % 50 == 0 ? 20 : 2);
        const TreadVec3 point = random_point(&random, 15);
        uint32_t count = 0;
        assert_ok(
            tread_overlap(fixture.crowd.query, &ball, pose_at(point), filter, NULL, 0, &count));
        assert_between(count, (double)count_within(characters, capacity, point, ball.radius - 1e-4),
                       (double)count_within(characters, capacity, point, ball.radius + 1e-4));
    }
    free(characters);
    close_fixture();
}

TEST(a_bad_character_is_refused_by_name) {
    open_fixture(xyz(0, 0, 0));
    TreadWorld *world = fixture.crowd.world;
    const TreadCharacter good = {5, 1, .up = {0, 1, 0}, .radius = 0.4, .height = 1.8};
    TreadCharacter *bad = (TreadCharacter[]){good, good, good, good, good};
    bad[0].id = TREAD_NO_BODY;
    bad[1].id = fixture.bodies[0].id;
    bad[2].feet.x = NAN;
    bad[3].up.y = 0;
    bad[4].height = 0.5;
    assert_fails(tread_world_publish(world, &bad[0]), TREAD_BAD_BODY_ID, "needs an id");
    assert_fails(tread_world_publish(world, &bad[1]), TREAD_BAD_BODY_ID, "already");
    assert_fails(tread_world_publish(world, &bad[2]), TREAD_BAD_VALUE, "feet");
    assert_fails(tread_world_publish(world, &bad[3]), TREAD_BAD_VALUE, "up");
    assert_fails(tread_world_publish(world, &bad[4]), TREAD_BAD_VALUE, "height");
    assert_ok(tread_world_publish(world, &good));
    TreadBody body = tread_default_body();
    const TreadConvex ball = tread_sphere(1);
    body.id = good.id;
    assert_fails(tread_world_add_convex(world, &body, &ball, NULL), TREAD_BAD_BODY_ID, "already");
    close_fixture();
}
