/* The settings that a scene test runs in, and the testbed's life cycle. */
#include "testbed.h"

#include <stdio.h>

/* A slow scene test runs only this setting in the quick set. It is cheap, yet distant and rotated.
 */
#define QUICK_SETTING_NAME "mesh, 100 km away"

static const Setting SETTINGS[] = {
    {"mesh", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, NULL},
    {"shards", AS_SHARDS, {0, 0, 0}, {0, 1, 0}, 0, NULL},
    {"hulls, with Z up", AS_HULLS, {3, -2, 7}, {0, 0, 1}, 0, NULL},
    {QUICK_SETTING_NAME, AS_MESH, {1e5, 1e5, -1e5}, {0, 1, 0}, 37, NULL},
    {"shards, tilted, 100 km away", AS_SHARDS, {-1e5, 2e3, 1e5}, {1, -2, 3}, -110, NULL},
    {"mesh, in Bullet", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "bullet"},
    {"mesh, in Box3D", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "box3d"},
    {"mesh, in Jolt", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "jolt"},
};

static void close_testbed(Testbed *testbed) {
    tread_query_destroy(testbed->query);
    tread_world_destroy(testbed->physics == NULL ? testbed->world : NULL);
    physics_close(testbed->physics);
    for (size_t i = 0; i < MAX_TESTBED_MESHES; i++) {
        tread_mesh_destroy(testbed->meshes[i]);
    }
    for (size_t i = 0; i < testbed->body_count; i++) {
        tread_mesh_destroy(testbed->bodies[i].mesh);
    }
    checker_release(&testbed->checker);
}

static void describe_body(void *context, TreadBody *body) {
    const Testbed *testbed = context;
    for (const BoxBody *box_body = testbed->bodies;
         box_body < testbed->bodies + testbed->body_count; box_body++) {
        if (box_body->id == body->id) {
            box_body_describe(&box_body->def, body);
        }
    }
}

static void open_scene(Testbed *testbed) {
    if (testbed->setting->engine == NULL) {
        assert_ok(tread_world_create(NULL, &testbed->world));
        assert_ok(tread_query_create(tread_world_scene(testbed->world), NULL, &testbed->query));
        return;
    }
    testbed->physics = physics_open(testbed->setting->engine, xyz(0, -9.8, 0));
    TreadEngine *engine = physics_engine(testbed->physics);
    testbed->world = tread_engine_world(engine);
    tread_engine_describe(engine, describe_body, testbed);
    assert_ok(tread_query_create(tread_engine_scene(engine), NULL, &testbed->query));
}

void testbed_reset(Testbed *testbed, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Setting *setting = testbed->setting;
    describe_case("%s; %s", setting->name, text);

    close_testbed(testbed);
    *testbed = (Testbed){.setting = setting,
                         .tuning = tread_walker_default_tuning(),
                         .hz = 60,
                         .random = testbed->random};
    TreadMover mover = tread_default_mover();
    assert_ok(tread_mover_set_up(&mover, setting->up));
    testbed->pose =
        (TreadPose){setting->position,
                    then_rotate(rotation_about(xyz(0, 1, 0), setting->turn_degrees), mover.frame)};
    open_scene(testbed);
}

static bool is_chosen(const Setting *setting, SettingChoice choice) {
    const bool is_quick = strcmp(setting->name, QUICK_SETTING_NAME) == 0;
    return (choice == ALL_SETTINGS || is_quick == (choice == QUICK_SETTING)) &&
           (setting->engine == NULL || physics_is_built(setting->engine)) &&
           is_setting_wanted(setting->name);
}

void run_in_settings(void (*scene)(Testbed *testbed), SettingChoice choice) {
    bool has_run = false;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (!is_chosen(&SETTINGS[i], choice)) {
            continue;
        }
        Testbed testbed = {.setting = &SETTINGS[i],
                           .random = {(uint64_t)environment_number("TREAD_SEED", 1) * 100 + i}};
        testbed_reset(&testbed, "first case");
        scene(&testbed);
        close_testbed(&testbed);
        has_run = true;
    }
    if (!has_run) {
        skip_test("TREAD_SETTING names none of this test's settings");
    }
}

TreadVec3 point_to_world(const Testbed *testbed, TreadVec3 point) {
    return tread_add(testbed->pose.position, tread_rotate(testbed->pose.rotation, point));
}

TreadVec3 vector_from_world(const Testbed *testbed, TreadVec3 vector) {
    return tread_rotate(inverse_rotation(testbed->pose.rotation), vector);
}

TreadVec3 point_from_world(const Testbed *testbed, TreadVec3 point) {
    return vector_from_world(testbed, tread_sub(point, testbed->pose.position));
}
