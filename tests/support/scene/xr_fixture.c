#include "xr_fixture.h"

#define MAX_OVERLAP 1e-3

TreadXrCommand standing_command(void) {
    return (TreadXrCommand){.parts = {{pose_at(xyz(0, EYE_HEIGHT, 0)), TREAD_XR_TRACKED},
                                      {pose_at(xyz(-0.1, 1.2, 0)), TREAD_XR_TRACKED},
                                      {pose_at(xyz(0, 1.2, -0.1)), TREAD_XR_TRACKED}},
                            .has_focus = true};
}

XrFixture xr_fixture(Testbed *testbed, double hz) {
    testbed_reset(testbed, "%g Hz", hz);
    testbed->hz = hz;
    return (XrFixture){.testbed = testbed,
                       .tuning = tread_xr_default_tuning(),
                       .command = standing_command(),
                       .clock = tread_clock(hz)};
}

TreadQuat pointing(double yaw_degrees, double pitch_degrees) {
    return then_rotate(rotation_about(xyz(1, 0, 0), pitch_degrees),
                       rotation_about(xyz(0, 1, 0), yaw_degrees));
}

TreadVec3 scene_direction(const XrFixture *player, TreadVec3 in_world) {
    return tread_rotate(inverse_rotation(player->testbed->pose.rotation), in_world);
}

void make_climbable(TreadWorld *world, TreadBodyId id) {
    TreadBody body;
    assert_ok(tread_world_get(world, id, &body));
    body.is_climbable = true;
    assert_ok(tread_world_set(world, &body));
}

const BoxBody *add_climbable(Testbed *testbed, BoxBodyDef def) {
    assert_that(testbed->body_count < MAX_TESTBED_BODIES);
    BoxBody *added = &testbed->bodies[testbed->body_count++];
    *added = box_body_add(testbed->world, def, testbed->pose, testbed->setting->form != AS_HULLS,
                          testbed->time);
    make_climbable(testbed->world, added->id);
    return added;
}

static void check_overlaps(const XrFixture *player) {
    Testbed *testbed = player->testbed;
    const double radius = player->tuning.radius;
    const double height = player->rig.motion.height;
    const TreadVec3 base = tread_add(player->feet, tread_scale(player->up, radius));
    const TreadVec3 top = tread_add(player->feet, tread_scale(player->up, height - radius));
    assert_between(radius - checker_distance(&testbed->checker, base, top, radius), 0, MAX_OVERLAP);
    assert_that(testbed->may_be_crushed || !player->rig.mover.is_crushed);
    for (size_t i = 0; i < testbed->body_count && !player->rig.mover.is_crushed; i++) {
        assert_between(
            box_body_overlap(&testbed->bodies[i], testbed->time, player->feet, radius, height), 0,
            MAX_OVERLAP);
    }
}

static void observe(XrFixture *player) {
    const TreadXr *rig = &player->rig;
    const TreadVec3 feet = point_from_world(player->testbed, rig->mover.position);
    const TreadVec3 back =
        scene_direction(player, tread_rotate(rig->origin.rotation, xyz(0, 0, 1)));
    player->displacement = tread_sub(feet, player->feet);
    player->feet = feet;
    player->eyes = point_from_world(player->testbed, rig->eyes);
    player->origin = point_from_world(player->testbed, rig->origin.position);
    player->velocity = scene_direction(player, rig->mover.velocity);
    player->up = scene_direction(player, tread_rotate(rig->origin.rotation, xyz(0, 1, 0)));
    player->yaw_degrees = atan2(back.x, back.z) / TREAD_DEGREES;
    player->grounded = rig->mover.ground.touching;
    player->blocked = rig->halts & TREAD_XR_BLOCKED;
    assert_that(isfinite(tread_length(player->eyes) + tread_length(player->velocity)));
    assert_near(tread_dot(tread_sub(player->origin, feet), player->up), rig->lift, 1e-4);
    check_overlaps(player);
}

TreadStatus try_spawn_rig(XrFixture *player, TreadVec3 feet) {
    Testbed *testbed = player->testbed;
    /* The testbed's own walker is stepped to advance the level, so it floats far from the rig. */
    testbed->tuning.gravity = 0;
    spawn(testbed, xyz(0, 500, 0));
    TreadSpawn start = tread_spawn_at(point_to_world(testbed, feet));
    start.up = testbed->setting->up;
    start.yaw = testbed->setting->turn_degrees * TREAD_DEGREES;
    const TreadStatus status = tread_xr_spawn(&player->rig, &player->tuning, start,
                                              player->command.parts[TREAD_XR_HEAD], testbed->query);
    if (status.code == TREAD_OK) {
        observe(player);
    }
    return status;
}

void spawn_rig(XrFixture *player, TreadVec3 feet) { assert_ok(try_spawn_rig(player, feet)); }

/* Returns the centre of the capsule's base, in level coordinates. */
static TreadVec3 base_of(const XrFixture *player) {
    const TreadMover *mover = &player->rig.mover;
    const TreadVec3 offset = tread_rotate(mover->frame, xyz(0, player->tuning.radius, 0));
    return point_from_world(player->testbed, tread_add(mover->position, offset));
}

static void step(XrFixture *player) {
    Testbed *testbed = player->testbed;
    const TreadVec3 from = base_of(player);
    tick(testbed);
    assert_ok(tread_xr_step(&player->rig, &player->tuning, &player->command, testbed->query,
                            1 / testbed->hz));
    observe(player);
    const TreadVec3 to = base_of(player);
    assert_that((player->rig.events & TREAD_EVENT_TELEPORT) ||
                !checker_is_crossed(&testbed->checker, from, to, player->tuning.radius,
                                    1.5 * tread_length(tread_sub(to, from))));
    player->air_ticks += !player->grounded;
    player->snaps += (player->rig.events & TREAD_EVENT_SNAP_TURN) != 0;
    player->events |= player->rig.events;
    player->halts |= player->rig.halts;
}

static void draw(XrFixture *player, const TreadClock *clock) {
    assert_ok(tread_xr_view(&player->rig, &player->tuning, &player->command, clock,
                            player->testbed->query, &player->view));
    player->max_fade = fmax(player->max_fade, player->view.fade);
    player->max_vignette = fmax(player->max_vignette, player->view.vignette);
}

void xr_tick(XrFixture *player) {
    TreadClock clock = player->clock;
    clock.frame_seconds = clock.tick_seconds;
    clock.blend = 1;
    step(player);
    draw(player, &clock);
}

void xr_run(XrFixture *player, double seconds) {
    for (long left = lround(seconds * player->testbed->hz); left > 0; left--) {
        xr_tick(player);
    }
}

void xr_frame(XrFixture *player, double seconds) {
    for (int left = tread_clock_advance(&player->clock, seconds); left > 0; left--) {
        step(player);
    }
    draw(player, &player->clock);
}

void walk_in_room(XrFixture *player, TreadVec3 to) {
    const TreadVec3 offset = tread_sub(to, head_of(player)->position);
    const int ticks = (int)ceil(tread_length(offset) * player->testbed->hz);
    for (int i = 0; i < ticks; i++) {
        for (int part = 0; part < TREAD_XR_PARTS; part++) {
            TreadVec3 *position = &player->command.parts[part].pose.position;
            *position = tread_add(*position, tread_scale(offset, 1.0 / ticks));
        }
        xr_tick(player);
    }
}

void press_once(XrFixture *player, TreadButton *button) {
    tread_button_set(button, true);
    xr_tick(player);
    tread_button_set(button, false);
    xr_tick(player);
}

TreadXrArc arc_of(XrFixture *player) {
    TreadXrArc arc;
    assert_ok(tread_xr_aim(&player->rig, &player->tuning, &player->command, player->testbed->query,
                           &arc));
    for (uint32_t i = 0; i < arc.point_count; i++) {
        arc.points[i] = point_from_world(player->testbed, arc.points[i]);
    }
    arc.feet = point_from_world(player->testbed, arc.feet);
    arc.facing = scene_direction(player, arc.facing);
    return arc;
}

TreadVec3 gaze_of(const XrFixture *player) {
    const TreadQuat head = player->command.parts[TREAD_XR_HEAD].pose.rotation;
    return scene_direction(
        player, tread_rotate(then_rotate(head, player->rig.origin.rotation), xyz(0, 0, -1)));
}

TreadVec3 drawn_at(const XrFixture *player, TreadVec3 in_room) {
    const TreadPose origin = player->view.origin;
    return point_from_world(player->testbed,
                            tread_add(origin.position, tread_rotate(origin.rotation, in_room)));
}
