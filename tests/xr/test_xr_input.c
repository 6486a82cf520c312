/* Tests the input that the XR rig refuses, and the rig's use of memory. */
#include "support/scene/xr_fixture.h"

static XrFixture in_a_room(Testbed *testbed) {
    XrFixture player = xr_fixture(testbed, 60);
    add_floor(testbed);
    add_box(testbed, xyz(-9, 0.5, 3), xyz(9, 0.6, 9));
    add_box(testbed, xyz(-9, 1.2, 3), xyz(9, 1.3, 9));
    spawn_rig(&player, xyz(0, 0, 0));
    walk_in_room(&player, xyz(0.5, EYE_HEIGHT, 0));
    return player;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* Each function that takes a command must fail with the given words, and write nothing. */
static void check_refused(XrFixture *player, const char *words) {
    static XrFixture before;
    TreadXrArc arc = {.point_count = 99};
    TreadQuery *query = player->testbed->query;
    memcpy(&before, player, sizeof before);
    assert_fails(tread_xr_step(&player->rig, &player->tuning, &player->command, query, 0.01),
                 TREAD_BAD_VALUE, words);
    assert_fails(tread_xr_aim(&player->rig, &player->tuning, &player->command, query, &arc),
                 TREAD_BAD_VALUE, words);
    assert_fails(tread_xr_view(&player->rig, &player->tuning, &player->command, &player->clock,
                               query, &player->view),
                 TREAD_BAD_VALUE, words);
    assert_that(same_bytes(&before, player, sizeof before) && arc.point_count == 99);
}

static void check_value(XrFixture *player, double *value, double bad, const char *words) {
    const double good = *value;
    *value = bad;
    check_refused(player, words);
    *value = good;
    xr_tick(player);
}

SCENE_TEST(a_bad_command_or_state_is_named_and_changes_nothing) {
    XrFixture player = in_a_room(testbed);
    TreadXrCommand *command = &player.command;
    const char *names[] = {"the head", "the left hand", "the right hand"};
    EACH(double, bad, NAN, INFINITY, -1e10) {
        EACH(double *, stick, &command->forward, &command->right, &command->turn) {
            check_value(&player, *stick, *bad, "forward, right and turn");
        }
        for (int part = 0; part < TREAD_XR_PARTS; part++) {
            check_value(&player, &command->parts[part].pose.position.y, *bad, names[part]);
            check_value(&player, &command->parts[part].pose.rotation.w, *bad, names[part]);
        }
        check_value(&player, &player.rig.lift, *bad, "lift");
        check_value(&player, &player.rig.mover.velocity.x, *bad, "velocity");
        check_value(&player, &player.rig.origin.position.x, *bad, "read only");
    }
    check_value(&player, &head_of(&player)->position.y, 1700, "within 1 km");
    command->parts[TREAD_XR_HEAD].tracking = (TreadXrTracking)3;
    check_refused(&player, "TreadXrTracking");
    player.rig = (TreadXr){0};
    check_refused(&player, "tread_xr_spawn");
}

SCENE_TEST(a_bad_dt_clock_position_or_null_is_named_and_changes_nothing) {
    XrFixture player = in_a_room(testbed);
    TreadXr *rig = &player.rig;
    const TreadXrTuning *tuning = &player.tuning;
    const TreadXrCommand *command = &player.command;
    TreadQuery *query = testbed->query;
    TreadXr before;
    memcpy(&before, rig, sizeof before);
    EACH(double, dt, 0, -1, 1.001, NAN) {
        assert_fails(tread_xr_step(rig, tuning, command, query, *dt), TREAD_BAD_VALUE, "dt");
    }
    assert_fails(tread_xr_view(rig, tuning, command, &(TreadClock){0}, query, &player.view),
                 TREAD_BAD_VALUE, "clock");
    assert_fails(tread_xr_teleport(rig, tuning, xyz(NAN, 0, 0), 0, query), TREAD_BAD_VALUE, "feet");
    assert_fails(tread_xr_teleport(rig, tuning, rig->eyes, NAN, query), TREAD_BAD_VALUE, "yaw");
    assert_fails(tread_xr_teleport(rig, tuning, point_to_world(testbed, xyz(0, 0, 6)), 0, query),
                 TREAD_NO_ROOM, "does not fit");
    assert_fails(try_spawn_rig(&player, xyz(0, 0, 6)), TREAD_NO_ROOM, "does not fit");

    assert_fails(tread_xr_step(NULL, tuning, command, query, 1), TREAD_NULL_ARGUMENT, "rig");
    assert_fails(tread_xr_step(rig, NULL, command, query, 1), TREAD_NULL_ARGUMENT, "tuning");
    assert_fails(tread_xr_step(rig, tuning, NULL, query, 1), TREAD_NULL_ARGUMENT, "command");
    assert_fails(tread_xr_step(rig, tuning, command, NULL, 1), TREAD_NULL_ARGUMENT, "query");
    assert_fails(tread_xr_aim(rig, tuning, command, query, NULL), TREAD_NULL_ARGUMENT, "arc");
    assert_fails(tread_xr_set_origin(rig, tuning, NULL, query), TREAD_NULL_ARGUMENT, "matrix");
    assert_fails(tread_xr_view(rig, tuning, command, NULL, query, &player.view),
                 TREAD_NULL_ARGUMENT, "clock");
    assert_fails(tread_xr_view(rig, tuning, command, &player.clock, query, NULL),
                 TREAD_NULL_ARGUMENT, "view");
    assert_that(same_bytes(&before, rig, sizeof before));
}

/* Sets the rig's origin from the matrix of a scene-graph node, given in level coordinates. */
static TreadStatus set_origin(XrFixture *player, TreadQuat rotation, TreadVec3 scale) {
    const TreadQuat turn = then_rotate(rotation, player->testbed->pose.rotation);
    const TreadVec3 x = tread_rotate(turn, xyz(scale.x, 0, 0));
    const TreadVec3 y = tread_rotate(turn, xyz(0, scale.y, 0));
    const TreadVec3 z = tread_rotate(turn, xyz(0, 0, scale.z));
    const TreadVec3 position = point_to_world(player->testbed, xyz(4, 0, -5));
    const double matrix[] = {(float)x.x, (float)x.y, (float)x.z, 0,          (float)y.x, (float)y.y,
                             (float)y.z, 0,          (float)z.x, (float)z.y, (float)z.z, 0,
                             position.x, position.y, position.z, 1};
    return tread_xr_set_origin(&player->rig, &player->tuning, matrix, player->testbed->query);
}

SCENE_TEST(a_scaled_or_tilted_rig_is_a_clear_error) {
    XrFixture player = in_a_room(testbed);
    EACH(TreadVec3, scale, {2, 2, 2}, {1, 1.01, 1}, {-1, 1, 1}, {NAN, 1, 1}) {
        assert_fails(set_origin(&player, pointing(90, 0), *scale), TREAD_BAD_VALUE, "scaled");
    }
    assert_fails(set_origin(&player, pointing(90, 0.1), xyz(1, 1, 1)), TREAD_BAD_VALUE, "tilted");
    const double by_rows[] = {1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    assert_fails(tread_xr_set_origin(&player.rig, &player.tuning, by_rows, testbed->query),
                 TREAD_BAD_VALUE, "column by column");

    assert_ok(set_origin(&player, pointing(90, 0), xyz(1, 1, 1)));
    xr_tick(&player);
    assert_vec_near(player.origin, xyz(4, 0, -5), 2e-3);
    assert_vec_near(player.feet, xyz(4, 0, -5.5), 2e-3);
    assert_near(player.yaw_degrees, 90, 1e-4);

    check_value(&player, &player.rig.origin.rotation.w, 2, "scaled");
    assert_ok(tread_mover_set_up(&player.rig.mover, xyz(1, 9, 0)));
    check_refused(&player, "tilted");
}

TEST(every_field_of_the_tuning_is_checked_by_name) {
    size_t count = 0;
    const TreadField *fields = tread_xr_fields(&count);
    assert_int_equal(count * sizeof(double), sizeof(TreadXrTuning));
    for (size_t i = 0; i < count; i++) {
        const bool is_choice = fields[i].unit[0] == '(';
        assert_int_equal(fields[i].offset, i * sizeof(double));
        EACH(double, bad, fields[i].min - 1, fields[i].max + 1, is_choice ? 0.5 : NAN) {
            TreadXrTuning tuning = tread_xr_default_tuning();
            memcpy((char *)&tuning + fields[i].offset, bad, sizeof *bad);
            assert_fails(tread_xr_check_tuning(&tuning), TREAD_BAD_VALUE, fields[i].name);
            assert_contains(tread_xr_check_tuning(&tuning).message, "xr.");
        }
    }
}

SCENE_TEST(fields_that_contradict_each_other_are_refused) {
    XrFixture player = in_a_room(testbed);
    check_value(&player, &player.tuning.height, 0.3, "twice xr.radius");
    check_value(&player, &player.tuning.snap_release, 0.75, "less than xr.snap_press");
    check_value(&player, &player.tuning.fade_full, 0.1, "less than xr.fade_start");
    check_value(&player, &player.tuning.fade_start, 0.3, "more than xr.radius");
}

/* Runs a tick that makes every kind of query: the body follows the head, and the head is tested
 * against the level. */
static TreadStatus step_once(XrFixture *player, TreadQuery *query) {
    head_of(player)->position = xyz(0.5, EYE_HEIGHT, 3.2);
    player->command.right = 1;
    return tread_xr_step(&player->rig, &player->tuning, &player->command, query, 1.0 / 60);
}

SCENE_TEST(a_step_without_memory_changes_nothing_and_a_warm_one_needs_none) {
    XrFixture start = in_a_room(testbed);
    /* These boxes have more triangles than a new query has room for. */
    for (int i = 0; i < 90; i++) {
        add_box(testbed, xyz(0.5, 0, 2 + 0.001 * i), xyz(0.6, 0.01, 2.1));
    }
    xr_tick(&start);
    const TreadScene scene = testbed->physics != NULL
                                 ? tread_engine_scene(physics_engine(testbed->physics))
                                 : tread_world_scene(testbed->world);
    size_t refusals = 0;
    for (bool is_refused = true; is_refused; refusals += is_refused) {
        AllocationCounter counter = {0};
        const TreadAllocator allocator = counting_allocator(&counter);
        TreadQuery *query = NULL;
        assert_ok(tread_query_create(scene, &allocator, &query));
        counter.refuse_at = counter.allocations + refusals + 1;
        XrFixture player;
        memcpy(&player, &start, sizeof player);
        const TreadCode code = step_once(&player, query).code;
        is_refused = code != TREAD_OK;
        assert_int_equal(code, is_refused ? TREAD_NO_MEMORY : TREAD_OK);
        assert_int_equal(same_bytes(&player.rig, &start.rig, sizeof start.rig), is_refused);
        if (!is_refused) {
            player = start;
            /* The next allocation would be refused, so this step succeeds only if it makes none. */
            assert_ok(step_once(&player, query));
        }
        tread_query_destroy(query);
    }
    assert_that(refusals > 0);
}

TEST(the_body_is_a_character_that_others_collide_with) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    TreadXrTuning tuning = tread_xr_default_tuning();
    tuning.gravity = 0;
    TreadXrCommand commands[2] = {standing_command(), standing_command()};
    TreadXr rigs[2];
    TreadCharacter characters[2];
    for (size_t i = 0; i < 2; i++) {
        TreadSpawn spawn = tread_spawn_at(xyz(0, 0, -2.0 * (double)i));
        spawn.id = i + 1;
        assert_ok(tread_xr_spawn(&rigs[i], &tuning, spawn, commands[i].parts[0], query));
    }
    commands[0].forward = commands[1].forward = 1;
    commands[1].parts[TREAD_XR_HEAD].pose.rotation = pointing(180, 0);
    for (int tick = 0; tick < 60; tick++) {
        for (size_t i = 0; i < 2; i++) {
            assert_ok(tread_xr_step(&rigs[i], &tuning, &commands[i], query, 1.0 / 60));
            characters[i] = tread_xr_character(&rigs[i], &tuning);
        }
        assert_ok(tread_world_publish(world, &characters[0]));
        assert_ok(tread_world_publish(world, &characters[1]));
    }
    assert_near(tread_length(tread_sub(rigs[0].eyes, rigs[1].eyes)), 0.4, 0.03);
    assert_near(characters[0].height, EYE_HEIGHT, 0);
    tread_query_destroy(query);
    tread_world_destroy(world);
}
