/* Walkers that collide with each other. */
#include "support/box_body.h"
#include "support/random/crowd.h"

#define MAX_WALLS 4

typedef struct Hall {
    Crowd crowd;
    BoxBody bodies[MAX_WALLS];
    size_t body_count;
    double time;
} Hall;

static Hall hall;

static void add(BoxBodyDef def) {
    hall.bodies[hall.body_count++] =
        box_body_add(hall.crowd.world, def, pose_at(xyz(0, 0, 0)), false, 0);
}

static void close_hall(void) {
    tread_query_destroy(hall.crowd.query);
    tread_world_destroy(hall.crowd.world);
    memset(&hall, 0, sizeof hall);
}

static void open_hall(TreadVec3 floor_velocity) {
    close_hall();
    assert_ok(tread_world_create(NULL, &hall.crowd.world));
    assert_ok(tread_query_create(tread_world_scene(hall.crowd.world), NULL, &hall.crowd.query));
    add((BoxBodyDef){{-100, -1, -100}, {100, 0, 100}, .velocity = floor_velocity});
}

static void tick(double hz) {
    hall.time += 1 / hz;
    box_body_move(&hall.bodies[0], hall.crowd.world, hall.time);
    crowd_tick(&hall.crowd, 1 / hz);
}

static void run_for(double seconds, double hz) {
    for (long left = lround(seconds * hz); left > 0; left--) {
        tick(hz);
        assert_between(deepest_overlap(&hall.crowd), 0, 0.1);
    }
}

static TreadVec3 feet_of(const RandomWalker *member) { return member->walker.mover.position; }

static TreadVec3 last_move(const RandomWalker *member) {
    return tread_sub(feet_of(member), member->walker.motion.previous.position);
}

static void head_for(RandomWalker *member, TreadVec3 goal) {
    const TreadVec3 way = tread_sub(goal, feet_of(member));
    member->command = (TreadWalkerCommand){.forward = 1, .yaw = atan2(-way.x, -way.z)};
}

/* Jitter is going to and fro on consecutive ticks, each time faster than this many m/s. */
#define VISIBLE_SPEED 0.12

typedef struct Shaking {
    TreadVec3 last;
    int reversals, most;
} Shaking;

static void watch(Shaking *shaking, TreadVec3 move, double hz) {
    const bool reverses =
        tread_dot(move, shaking->last) < 0 &&
        fmin(tread_length(move), tread_length(shaking->last)) * hz > VISIBLE_SPEED;
    shaking->reversals = reverses ? shaking->reversals + 1 : 0;
    shaking->most = shaking->reversals > shaking->most ? shaking->reversals : shaking->most;
    shaking->last = move;
}

/* Returns how many are not yet through the door at the origin. */
static size_t tick_toward_door(Shaking *shaking, double hz) {
    Crowd *crowd = &hall.crowd;
    size_t waiting = 0;
    for (RandomWalker *member = crowd->members; member < crowd->members + crowd->count; member++) {
        const bool is_through = feet_of(member).z < -0.3;
        head_for(member, is_through ? xyz(0, 0, -1e4) : xyz(0, 0, -0.5));
        member->command.forward = feet_of(member).z > -90;
        waiting += !is_through;
    }
    tick(hz);
    for (size_t i = 0; i < crowd->count; i++) {
        watch(&shaking[i], last_move(&crowd->members[i]), hz);
        assert_between(shaking[i].most, 0, 2);
        for (size_t k = 1; k < hall.body_count && feet_of(&crowd->members[i]).z < 1; k++) {
            assert_between(
                box_body_overlap(&hall.bodies[k], 0, feet_of(&crowd->members[i]), 0.4, 1.8), 0,
                1e-3);
        }
    }
    assert_between(deepest_overlap(crowd), 0, 0.1);
    return waiting;
}

LONG_TEST(two_hundred_get_through_one_door_without_jitter_or_being_squeezed) {
    EACH(TreadVec3, test, {0.9, 60, 0}, {1.2, 60, 0}, {1.5, 30, 0}, {2.2, 144, 0}) {
        const double width = test->x;
        const double hz = test->y;
        describe_case("a door of %g m, %g Hz", width, hz);
        open_hall(xyz(0, 0, 0));
        add((BoxBodyDef){.min = {-50, 0, -0.3}, .max = {-width / 2, 3, 0}});
        add((BoxBodyDef){.min = {width / 2, 0, -0.3}, .max = {50, 3, 0}});
        Shaking shaking[MAX_CROWD] = {0};
        for (int i = 0; i < MAX_CROWD; i++) {
            const int row = i / 20;
            crowd_add(&hall.crowd, xyz(i % 20 - 9.5, 0, 3 + row));
        }
        while (tick_toward_door(shaking, hz) > 0) {
            assert_between(hall.time, 0, 300);
        }
        print_message("a door of %g m at %g Hz: all are through in %.0f s\n", width, hz, hall.time);
    }
    close_hall();
}

TEST(one_that_walks_into_another_comes_to_rest_and_moves_it_nowhere) {
    EACH(double, speed, 1, 5, 500) {
        describe_case("%g m/s", *speed);
        open_hall(xyz(0, 0, 0));
        const RandomWalker *still = crowd_add(&hall.crowd, xyz(0, 0, -2));
        RandomWalker *runner = crowd_add(&hall.crowd, xyz(0, 0, 0));
        runner->tuning.walk_speed = *speed;
        runner->tuning.acceleration = 1e9;
        runner->command.forward = 1;
        run_for(3, 60);
        assert_near(overlap_between(still, runner), 0, 1e-3);
        assert_near(tread_length(runner->walker.mover.velocity), 0, 1e-3);
        assert_vec_near(feet_of(still), xyz(0, 0.001, -2), 1e-4);
    }
    close_hall();
}

TEST(follows_a_slower_one_smoothly_on_a_moving_deck_too) {
    EACH(TreadVec3, deck, {0, 0, 0}, {9, 2, 20}) {
        open_hall(*deck);
        RandomWalker *leader = crowd_add(&hall.crowd, xyz(0, 0, -2));
        RandomWalker *follower = crowd_add(&hall.crowd, xyz(0, 0, 0));
        leader->command.forward = 0.4;
        follower->command.forward = 1;
        run_for(1.5, 60);
        for (int i = 0; i < 30; i++) {
            tick(60);
            assert_vec_near(tread_scale(last_move(follower), 60), tread_add(*deck, xyz(0, 0, -2)),
                            1e-3);
            assert_between(overlap_between(leader, follower), -0.1, 0);
        }
    }
    close_hall();
}

TEST(one_that_falls_on_another_slides_off_and_those_on_one_spot_part) {
    open_hall(xyz(0, 0, 0));
    crowd_add(&hall.crowd, xyz(0, 0, 0));
    const RandomWalker *faller = crowd_add(&hall.crowd, xyz(0, 9, 0));
    run_for(4, 60);
    assert_that(faller->walker.mover.ground.touching);
    for (int i = 0; i < 6; i++) {
        crowd_add(&hall.crowd, xyz(20, 0, 0));
    }
    for (int i = 0; i < 180; i++) {
        tick(60);
    }
    assert_between(deepest_overlap(&hall.crowd), 0, 0.01);
    close_hall();
}

static TreadVec3 mill_about(bool is_reversed) {
    open_hall(xyz(0, 0, 0));
    Crowd *crowd = &hall.crowd;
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
    const TreadVec3 first = mill_about(false);
    assert_that(same_bits(mill_about(true), first));
    close_hall();
}

TEST(casts_hit_characters_and_a_filter_or_no_id_passes_them) {
    open_hall(xyz(0, 0, 0));
    const RandomWalker *still = crowd_add(&hall.crowd, xyz(0, 0, -2));
    TreadHit hit;
    assert_ok(tread_cast_ray(hall.crowd.query, xyz(0, 1, 0), xyz(0, 0, -100),
                             tread_default_filter(), &hit));
    assert_int_equal(hit.body, still->walker.mover.id);
    assert_near(hit.point.z, -1.6, 1e-4);
    for (int way = 0; way < 2; way++) {
        RandomWalker ghost = *still;
        ghost.walker.mover.id = way == 0 ? TREAD_NO_BODY : 7;
        ghost.walker.mover.filter.kinds =
            way == 0 ? ghost.walker.mover.filter.kinds : TREAD_KIND_SOLID;
        assert_ok(
            tread_walker_teleport(&ghost.walker, &ghost.tuning, xyz(0, 0, 0), hall.crowd.query));
        ghost.command.forward = 1;
        assert_ok(
            tread_walker_step(&ghost.walker, &ghost.tuning, &ghost.command, hall.crowd.query, 1));
        assert_between(feet_of(&ghost).z, -5, -4);
    }
    close_hall();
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
    static TreadCharacter characters[500];
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    open_hall(xyz(0, 0, 0));
    TreadFilter filter = tread_default_filter();
    filter.kinds = TREAD_KIND_CHARACTER;
    for (int round = 0; round < 4000; round++) {
        const size_t i = random_below(&random, COUNT_OF(characters));
        const double radius = random_between(&random, 0.1, 1.5);
        if (characters[i].id != TREAD_NO_BODY && random_chance(&random, 0.3)) {
            assert_ok(tread_world_remove(hall.crowd.world, characters[i].id));
            characters[i].id = TREAD_NO_BODY;
        } else {
            characters[i] = (TreadCharacter){(i + 1) << (i % 40),       1,
                                             random_point(&random, 15), random_direction(&random),
                                             .radius = radius,          .height = 4 * radius};
            characters[i].id = characters[i].id << 9U | i;
            assert_ok(tread_world_publish(hall.crowd.world, &characters[i]));
        }
        const TreadConvex ball = tread_sphere(round % 50 == 0 ? 20 : 2);
        const TreadVec3 point = random_point(&random, 15);
        uint32_t count = 0;
        assert_ok(tread_overlap(hall.crowd.query, &ball, pose_at(point), filter, NULL, 0, &count));
        assert_between(
            count,
            (double)count_within(characters, COUNT_OF(characters), point, ball.radius - 1e-4),
            (double)count_within(characters, COUNT_OF(characters), point, ball.radius + 1e-4));
    }
    close_hall();
}

TEST(a_bad_character_is_refused_by_name) {
    open_hall(xyz(0, 0, 0));
    TreadWorld *world = hall.crowd.world;
    const TreadCharacter good = {5, 1, .up = {0, 1, 0}, .radius = 0.4, .height = 1.8};
    TreadCharacter bad[] = {good, good, good, good, good};
    bad[0].id = TREAD_NO_BODY;
    bad[1].id = hall.bodies[0].id;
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
    close_hall();
}
