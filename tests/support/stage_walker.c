/* The walker in a scene. */
#include "stage.h"

#define MOST_OVERLAP 1e-3

TreadVec3 feet_on(const Stage *stage, const Prop *prop) {
    return prop_local(prop, stage->time, stage->feet);
}

static void check_overlaps(Stage *stage) {
    const double radius = stage->tuning.radius;
    const double height = stage->walker.height;
    const TreadVec3 up =
        turned_to_scene(stage, tread_rotate(stage->walker.mover.frame, xyz(0, 1, 0)));
    const double distance =
        checker_distance(&stage->checker, tread_add(stage->feet, tread_scale(up, radius)),
                         tread_add(stage->feet, tread_scale(up, height - radius)), radius);
    assert_between(radius - distance, 0, MOST_OVERLAP);
    assert_that(stage->may_be_crushed || !stage->walker.mover.is_crushed);
    for (size_t i = 0; i < stage->prop_count && !stage->walker.mover.is_crushed; i++) {
        assert_between(prop_overlap(&stage->props[i], stage->time, stage->feet, radius, height), 0,
                       MOST_OVERLAP);
    }
}

static TreadVec3 base_centre(const Stage *stage) {
    const TreadMover *mover = &stage->walker.mover;
    return stage_from_world(
        stage,
        tread_add(mover->position, tread_rotate(mover->frame, xyz(0, stage->tuning.radius, 0))));
}

static void observe(Stage *stage) {
    const TreadMover *mover = &stage->walker.mover;
    const TreadVec3 feet = stage_from_world(stage, mover->position);
    stage->moved = tread_sub(feet, stage->feet);
    stage->feet = feet;
    stage->velocity = turned_to_scene(stage, mover->velocity);
    stage->grounded = mover->ground.touching;
    stage->highest = fmax(stage->highest, feet.y);
    stage->lowest = fmin(stage->lowest, feet.y);
    assert_that(isfinite(tread_length(feet) + tread_length(stage->velocity)));
    check_overlaps(stage);
}

TreadStatus try_spawn(Stage *stage, TreadVec3 feet) {
    stage_publish(stage);
    TreadSpawn start = tread_spawn_at(stage_to_world(stage, feet));
    start.up = stage->setting->up;
    const TreadStatus status =
        tread_walker_spawn(&stage->walker, &stage->tuning, start, stage->query);
    if (status.code == TREAD_OK) {
        stage->ticks = stage->air_ticks = stage->jumps = stage->landings = 0;
        stage->events = 0;
        stage->highest = -HUGE_VAL;
        stage->lowest = HUGE_VAL;
        observe(stage);
    }
    return status;
}

void spawn(Stage *stage, TreadVec3 feet) { assert_ok(try_spawn(stage, feet)); }

void tick(Stage *stage) {
    stage_advance(stage);
    const TreadVec3 from = base_centre(stage);
    const double speed = fmax(tread_length(stage->velocity), stage->tuning.walk_speed);
    stage->command.yaw = (stage->yaw_degrees + stage->setting->turn_degrees) * TREAD_DEGREES;
    assert_ok(tread_walker_step(&stage->walker, &stage->tuning, &stage->command, stage->query,
                                1 / stage->hz));
    observe(stage);
    assert_that(!checker_is_crossed(&stage->checker, from, base_centre(stage), stage->tuning.radius,
                                    1.5 * speed / stage->hz + stage->tuning.step_height));
    stage->ticks++;
    stage->events |= stage->walker.events;
    stage->air_ticks += !stage->grounded;
    stage->jumps += (stage->walker.events & TREAD_EVENT_JUMP) != 0;
    stage->landings += (stage->walker.events & TREAD_EVENT_LAND) != 0;
}

void run_for(Stage *stage, double seconds) {
    for (long left = lround(seconds * stage->hz); left > 0; left--) {
        tick(stage);
    }
}

void run_until_grounded(Stage *stage, bool grounded) {
    for (int ticks = 0; stage->grounded != grounded; ticks++) {
        assert_that(ticks < 60 * stage->hz);
        tick(stage);
    }
}

void run_until_past(Stage *stage, double z) {
    const double side = stage->feet.z - z;
    for (int ticks = 0; (stage->feet.z - z) * side > 0; ticks++) {
        assert_that(ticks < 60 * stage->hz);
        tick(stage);
    }
}

void push(Stage *stage, TreadVec3 velocity) {
    assert_ok(tread_walker_push(&stage->walker, tread_rotate(stage->pose.rotation, velocity)));
    observe(stage);
}

void tap_jump(Stage *stage) {
    tread_button_set(&stage->command.jump, true);
    tick(stage);
    tread_button_set(&stage->command.jump, false);
}

void walk_at(Stage *stage, double speed) {
    stage->tuning.walk_speed = speed;
    stage->tuning.acceleration = 1e9;
    stage->command.forward = 1;
}

double speed_of_last_tick(const Stage *stage) { return level_length(stage->moved) * stage->hz; }
