#include "headset.h"

#define MOST_OVERLAP 1e-3

TreadXrCommand standing_command(void) {
    return (TreadXrCommand){.parts = {{pose_at(xyz(0, EYE_HEIGHT, 0)), TREAD_XR_TRACKED},
                                      {pose_at(xyz(-0.1, 1.2, 0)), TREAD_XR_TRACKED},
                                      {pose_at(xyz(0, 1.2, -0.1)), TREAD_XR_TRACKED}},
                            .has_focus = true};
}

Headset headset_on(Stage *stage, double hz) {
    stage_reset(stage, "%g Hz", hz);
    stage->hz = hz;
    return (Headset){.stage = stage,
                     .tuning = tread_xr_default_tuning(),
                     .command = standing_command(),
                     .clock = tread_clock(hz)};
}

TreadQuat pointing(double yaw_degrees, double pitch_degrees) {
    return then_turn(turn_about(xyz(1, 0, 0), pitch_degrees),
                     turn_about(xyz(0, 1, 0), yaw_degrees));
}

TreadVec3 scene_direction(const Headset *player, TreadVec3 in_world) {
    return tread_rotate(turned_back(player->stage->pose.rotation), in_world);
}

static void check_overlaps(const Headset *player) {
    Stage *stage = player->stage;
    const double radius = player->tuning.radius;
    const double height = player->rig.motion.height;
    assert_between(checker_overlap(&stage->checker, player->feet, radius, height), 0, MOST_OVERLAP);
    assert_that(stage->may_be_crushed || !player->rig.mover.is_crushed);
    for (size_t i = 0; i < stage->prop_count && !player->rig.mover.is_crushed; i++) {
        assert_between(prop_overlap(&stage->props[i], stage->time, player->feet, radius, height), 0,
                       MOST_OVERLAP);
    }
}

static void observe(Headset *player) {
    const TreadXr *rig = &player->rig;
    const TreadVec3 feet = stage_from_world(player->stage, rig->mover.position);
    const TreadVec3 back =
        scene_direction(player, tread_rotate(rig->origin.rotation, xyz(0, 0, 1)));
    player->moved = tread_sub(feet, player->feet);
    player->feet = feet;
    player->eyes = stage_from_world(player->stage, rig->eyes);
    player->origin = stage_from_world(player->stage, rig->origin.position);
    player->velocity = scene_direction(player, rig->mover.velocity);
    player->yaw_degrees = atan2(back.x, back.z) / TREAD_DEGREES;
    player->grounded = rig->mover.ground.touching;
    player->blocked = rig->halts & TREAD_XR_BLOCKED;
    assert_that(isfinite(tread_length(player->eyes) + tread_length(player->velocity)));
    assert_near(player->origin.y - feet.y, rig->lift, 1e-4);
    check_overlaps(player);
}

TreadStatus try_enter(Headset *player, TreadVec3 feet) {
    Stage *stage = player->stage;
    /* The stage's own walker publishes the level and moves the props. It hangs out of the way. */
    stage->tuning.gravity = 0;
    spawn(stage, xyz(0, 500, 0));
    TreadSpawn start = tread_spawn_at(stage_to_world(stage, feet));
    start.up = stage->setting->up;
    start.yaw = stage->setting->turn_degrees * TREAD_DEGREES;
    const TreadStatus status = tread_xr_spawn(&player->rig, &player->tuning, start,
                                              player->command.parts[TREAD_XR_HEAD], stage->query);
    if (status.code == TREAD_OK) {
        observe(player);
    }
    return status;
}

void enter(Headset *player, TreadVec3 feet) { assert_ok(try_enter(player, feet)); }

static void step(Headset *player) {
    Stage *stage = player->stage;
    const TreadVec3 base = xyz(0, player->tuning.radius, 0);
    const TreadVec3 from = tread_add(stage_from_world(stage, player->rig.mover.position), base);
    tick(stage);
    assert_ok(tread_xr_step(&player->rig, &player->tuning, &player->command, stage->query,
                            1 / stage->hz));
    observe(player);
    const TreadVec3 to = tread_add(player->feet, base);
    assert_that((player->rig.events & TREAD_EVENT_TELEPORT) ||
                !checker_is_crossed(&stage->checker, from, to, player->tuning.radius,
                                    1.5 * tread_length(tread_sub(to, from))));
    player->air_ticks += !player->grounded;
    player->snaps += (player->rig.events & TREAD_EVENT_SNAP_TURN) != 0;
    player->events |= player->rig.events;
    player->halts |= player->rig.halts;
}

static void draw(Headset *player, const TreadClock *clock) {
    assert_ok(tread_xr_view(&player->rig, &player->tuning, &player->command, clock,
                            player->stage->query, &player->view));
    player->most_fade = fmax(player->most_fade, player->view.fade);
    player->most_vignette = fmax(player->most_vignette, player->view.vignette);
}

void headset_tick(Headset *player) {
    TreadClock clock = player->clock;
    clock.frame_seconds = clock.tick_seconds;
    clock.blend = 1;
    step(player);
    draw(player, &clock);
}

void headset_run(Headset *player, double seconds) {
    for (long left = lround(seconds * player->stage->hz); left > 0; left--) {
        headset_tick(player);
    }
}

void headset_frame(Headset *player, double seconds) {
    for (int left = tread_clock_advance(&player->clock, seconds); left > 0; left--) {
        step(player);
    }
    draw(player, &player->clock);
}

void walk_in_room(Headset *player, TreadVec3 to) {
    const TreadVec3 way = tread_sub(to, head_of(player)->position);
    const int ticks = (int)ceil(tread_length(way) * player->stage->hz);
    for (int i = 0; i < ticks; i++) {
        for (int part = 0; part < TREAD_XR_PARTS; part++) {
            TreadVec3 *position = &player->command.parts[part].pose.position;
            *position = tread_add(*position, tread_scale(way, 1.0 / ticks));
        }
        headset_tick(player);
    }
}

void press_once(Headset *player, TreadButton *button) {
    tread_button_set(button, true);
    headset_tick(player);
    tread_button_set(button, false);
    headset_tick(player);
}

TreadXrArc arc_of(Headset *player) {
    TreadXrArc arc;
    assert_ok(
        tread_xr_aim(&player->rig, &player->tuning, &player->command, player->stage->query, &arc));
    for (uint32_t i = 0; i < arc.point_count; i++) {
        arc.points[i] = stage_from_world(player->stage, arc.points[i]);
    }
    arc.feet = stage_from_world(player->stage, arc.feet);
    arc.facing = scene_direction(player, arc.facing);
    return arc;
}

TreadVec3 gaze_of(const Headset *player) {
    const TreadQuat head = player->command.parts[TREAD_XR_HEAD].pose.rotation;
    return scene_direction(
        player, tread_rotate(then_turn(head, player->rig.origin.rotation), xyz(0, 0, -1)));
}

TreadVec3 drawn_at(const Headset *player, TreadVec3 in_room) {
    const TreadPose origin = player->view.origin;
    return stage_from_world(player->stage,
                            tread_add(origin.position, tread_rotate(origin.rotation, in_room)));
}
