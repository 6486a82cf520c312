/* Tests walkers and XR rigs that spawn on one point, or fall on each other's heads. */
#include "support/scene/any_controller.h"

#define MAX_MEMBERS 32
#define FLOOR_ID 1000
#define EACH_CHARACTER(type) EACH(ControllerType, type, A_WALKER, AN_XR_RIG)
#define EACH_HZ(hz) EACH(double, hz, 30, 60, 144, 500)

/* Every member shares the world of `empty`. */
typedef struct Group {
    AnyController empty, members[MAX_MEMBERS];
    size_t count;
} Group;

static Group group;

static void open_group(ControllerType type, double hz) {
    any_close(&group.empty);
    group.count = 0;
    group.empty = any_open(type);
    group.empty.dt = 1 / hz;
    any_add_box(&group.empty, FLOOR_ID, TREAD_KIND_SOLID, xyz(0, -0.5, 0), xyz(200, 1, 200));
}

static AnyController *add_member(TreadVec3 feet) {
    AnyController *member = &group.members[group.count++];
    *member = group.empty;
    member->feet = feet;
    assert_ok(any_spawn(member, group.count, feet));
    assert_ok(any_publish(member));
    return member;
}

static void tick_group(void) {
    for (size_t i = 0; i < group.count; i++) {
        any_run(&group.members[i], 1);
    }
    for (size_t i = 0; i < group.count; i++) {
        assert_ok(any_publish(&group.members[i]));
    }
}

static void run_group(double seconds) {
    for (long left = lround(seconds / group.empty.dt); left > 0; left--) {
        tick_group();
    }
}

static const TreadMover *mover_of(const AnyController *member) {
    return member->type == A_WALKER ? &member->state.walker.mover : &member->state.rig.mover;
}

static double radius_of(ControllerType type) {
    return type == A_WALKER ? tread_walker_default_tuning().radius
                            : tread_xr_default_tuning().radius;
}

static void check_apart(double distance) {
    for (size_t i = 0; i < group.count; i++) {
        for (size_t k = 0; k < i; k++) {
            assert_between(xz_length(tread_sub(group.members[i].feet, group.members[k].feet)),
                           distance, 99);
        }
    }
}

TEST(thirty_two_characters_that_spawn_on_one_point_all_walk_off) {
    enum { STANDING, TOGETHER, FANNING_OUT };
    EACH_CHARACTER(type)
        EACH(double, hz, 30, 144)
            EACH(int, plan, STANDING, TOGETHER, FANNING_OUT) {
                describe_case("controller %d, %g Hz, plan %d", *type, *hz, *plan);
                open_group(*type, *hz);
                for (int i = 0; i < MAX_MEMBERS; i++) {
                    const double angle = *plan == FANNING_OUT ? 2 * TREAD_PI * i / MAX_MEMBERS : 0;
                    add_member(xyz(0, 0, 0))->command = (TreadWalkerCommand){
                        .forward = cos(angle) * (*plan != STANDING), .right = sin(angle)};
                }
                tick_group();
                for (size_t i = 0; i < group.count; i++) {
                    assert_between(xz_length(group.members[i].feet) * *hz, 0, 12);
                }
                run_group(3);
                check_apart(1.84 * radius_of(*type));
                for (size_t i = 0; i < group.count && *plan != STANDING; i++) {
                    assert_between(xz_length(group.members[i].feet), 2, 20);
                }
            }
}

/* Runs until the faller lands, and returns its speed just before. It must never hang in the air. */
static double fall_until_landed(const AnyController *faller) {
    const double dt = faller->dt;
    double speed = 0;
    double delay = 0;
    while (!faller->grounded) {
        const TreadVec3 before = faller->feet;
        speed = -mover_of(faller)->velocity.y;
        tick_group();
        delay += before.y - faller->feet.y < 0.9 * speed * dt ? dt : 0;
        assert_between(delay, 0, 0.3);
        assert_that(faller->grounded || !same_bits(before, faller->feet));
    }
    assert_that(faller->events & TREAD_EVENT_LAND);
    return speed;
}

static void check_landing_speed(const AnyController *faller, double height) {
    const double gravity = tread_walker_default_tuning().gravity;
    const double speed = fall_until_landed(faller);
    const double free_speed = sqrt(2 * gravity * (height - faller->feet.y));
    assert_between(speed, 0.97 * free_speed - gravity * faller->dt, 1.03 * free_speed);
}

TEST(a_character_that_falls_on_a_head_slides_off_and_lands_at_its_full_speed) {
    EACH_CHARACTER(type)
        EACH_HZ(hz)
            EACH(double, height, 1.9, 3, 30)
                EACH(double, aside, 0, 0.001, 0.2, 0.35) {
                    describe_case("controller %d, %g Hz, from %g m, %g m aside", *type, *hz,
                                  *height, *aside);
                    open_group(*type, *hz);
                    const AnyController *lower = add_member(xyz(0, 0, 0));
                    const AnyController *faller = add_member(xyz(*aside, *height, 0));
                    check_landing_speed(faller, *height);
                    assert_near(faller->feet.y, 0, 0.002);
                    assert_between(xz_length(faller->feet), 1.99 * radius_of(*type),
                                   2.1 * radius_of(*type));
                    assert_near(xz_length(lower->feet), 0, 0.01);
                }
}

static void add_shaft(double half_width) {
    TreadBodyId id = FLOOR_ID;
    EACH(TreadVec3, side, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}) {
        any_add_box(&group.empty, ++id, TREAD_KIND_SOLID, tread_scale(*side, half_width + 2),
                    xyz(4, 40, 4));
    }
}

static void add_ring_of_three(double radius) {
    for (int i = 0; i < 3; i++) {
        add_member(xyz(radius * cos(i * 2 * TREAD_PI / 3), 0, radius * sin(i * 2 * TREAD_PI / 3)));
    }
}

TEST(a_character_with_nowhere_to_slide_stands_still_on_the_heads_and_can_jump) {
    EACH_CHARACTER(type)
        EACH_HZ(hz)
            EACH(double, room, 0, 1.02, 1.4)
                EACH(double, aside, 0, 0.003) {
                    describe_case("controller %d, %g Hz, room %g, %g m aside", *type, *hz, *room,
                                  *aside);
                    open_group(*type, *hz);
                    if (*room > 0) {
                        add_shaft(*room * radius_of(*type));
                        add_member(xyz(0, 0, 0));
                    } else {
                        add_ring_of_three(1.2 * radius_of(*type));
                    }
                    AnyController *faller = add_member(xyz(*aside, 6, 0));
                    check_landing_speed(faller, 6);
                    run_group(0.5);
                    const TreadVec3 rest = faller->feet;
                    for (int tick = 0; tick < 30; tick++) {
                        tick_group();
                        assert_that(faller->grounded && faller->events == 0 &&
                                    same_bits(faller->feet, rest));
                    }
                    assert_between(rest.y, 1, 2);
                    assert_between((double)mover_of(faller)->ground.body, 1, 3);
                    faller->command.jump.held = true;
                    run_group(0.3);
                    assert_between(faller->feet.y - rest.y, 0.6, 1.1);
                    run_group(1);
                    assert_that(faller->grounded);
                    while (group.count > 1) {
                        assert_ok(tread_world_remove(group.empty.world, --group.count));
                    }
                    any_run(faller, (int)*hz);
                    assert_near(faller->feet.y, 0, 0.002);
                }
}

/* Runs the group for some seconds. No member may stay put in the air for long, and none may fall
 * much faster than a fall from the top allows. */
static void run_without_hanging(double seconds) {
    double hung[MAX_MEMBERS] = {0};
    for (long left = lround(seconds / group.empty.dt); left > 0; left--) {
        TreadVec3 before[MAX_MEMBERS] = {0};
        for (size_t i = 0; i < group.count; i++) {
            before[i] = group.members[i].feet;
        }
        tick_group();
        for (size_t i = 0; i < group.count; i++) {
            const AnyController *member = &group.members[i];
            const double speed = tread_length(tread_sub(member->feet, before[i])) / member->dt;
            hung[i] = !member->grounded && speed < 0.01 ? hung[i] + member->dt : 0;
            assert_between(hung[i], 0, 0.07);
            assert_between(mover_of(member)->velocity.y, -25, 5);
        }
    }
}

TEST(characters_that_rain_into_a_small_pen_never_hang_and_all_end_on_something) {
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    EACH_CHARACTER(type)
        EACH(double, hz, 30, 144)
            EACH(double, room, 2.3, 3.5) {
                describe_case("controller %d, %g Hz, room %g", *type, *hz, *room);
                open_group(*type, *hz);
                add_shaft(*room * radius_of(*type));
                for (int i = 0; i < 10; i++) {
                    const TreadVec3 aside = random_point(&random, (*room - 1.1) * radius_of(*type));
                    add_member(xyz(aside.x, 1.9 * i, aside.z));
                }
                run_without_hanging(5);
                for (size_t i = 0; i < group.count; i++) {
                    assert_that(group.members[i].grounded);
                    group.members[i].command =
                        (TreadWalkerCommand){random_between(&random, -1, 1),
                                             random_between(&random, -1, 1), .jump.held = true};
                }
                run_without_hanging(2);
            }
}
