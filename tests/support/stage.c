/* The settings that a scene is played in. */
#include "stage.h"

#include <stdio.h>

static const Setting SETTINGS[] = {
    {"mesh", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, NULL},
    {"shards", AS_SHARDS, {0, 0, 0}, {0, 1, 0}, 0, NULL},
    {"hulls, with Z up", AS_HULLS, {3, -2, 7}, {0, 0, 1}, 0, NULL},
    {"mesh, 100 km away", AS_MESH, {1e5, 1e5, -1e5}, {0, 1, 0}, 37, NULL},
    {"shards, tilted, 100 km away", AS_SHARDS, {-1e5, 2e3, 1e5}, {1, -2, 3}, -110, NULL},
    {"mesh, in Bullet", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "bullet"},
    {"mesh, in Box3D", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "box3d"},
    {"mesh, in Jolt", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "jolt"},
};

static void close_stage(Stage *stage) {
    tread_query_destroy(stage->query);
    tread_world_destroy(stage->physics == NULL ? stage->world : NULL);
    physics_close(stage->physics);
    for (size_t i = 0; i < MAX_STAGE_MESHES; i++) {
        tread_mesh_destroy(stage->meshes[i]);
    }
    for (size_t i = 0; i < stage->prop_count; i++) {
        tread_mesh_destroy(stage->props[i].mesh);
    }
    checker_release(&stage->checker);
}

static void describe_prop(void *context, TreadBody *body) {
    const Stage *stage = context;
    for (const Prop *prop = stage->props; prop < stage->props + stage->prop_count; prop++) {
        if (prop->id == body->id) {
            prop_describe(&prop->plan, body);
        }
    }
}

static void open_scene(Stage *stage) {
    if (stage->setting->engine == NULL) {
        assert_ok(tread_world_create(NULL, &stage->world));
        assert_ok(tread_query_create(tread_world_scene(stage->world), NULL, &stage->query));
        return;
    }
    stage->physics = physics_open(stage->setting->engine, xyz(0, -9.8, 0));
    TreadEngine *engine = physics_engine(stage->physics);
    stage->world = tread_engine_world(engine);
    tread_engine_describe(engine, describe_prop, stage);
    assert_ok(tread_query_create(tread_engine_scene(engine), NULL, &stage->query));
}

void stage_reset(Stage *stage, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Setting *setting = stage->setting;
    describe_case("%s; %s", setting->name, text);

    close_stage(stage);
    *stage = (Stage){.setting = setting,
                     .tuning = tread_walker_default_tuning(),
                     .hz = 60,
                     .random = stage->random};
    TreadMover upright = tread_default_mover();
    assert_ok(tread_mover_set_up(&upright, setting->up));
    stage->pose =
        (TreadPose){setting->position,
                    then_turn(turn_about(xyz(0, 1, 0), setting->turn_degrees), upright.frame)};
    open_scene(stage);
}

void play_in_every_setting(void (*scene)(Stage *stage)) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        if ((SETTINGS[i].engine != NULL && !physics_is_built(SETTINGS[i].engine)) ||
            !is_setting_wanted(SETTINGS[i].name)) {
            continue;
        }
        Stage stage = {.setting = &SETTINGS[i],
                       .random = {(uint64_t)environment_number("TREAD_SEED", 1) * 100 + i}};
        stage_reset(&stage, "first case");
        scene(&stage);
        close_stage(&stage);
    }
}

TreadVec3 stage_to_world(const Stage *stage, TreadVec3 point) {
    return tread_add(stage->pose.position, tread_rotate(stage->pose.rotation, point));
}

TreadVec3 turned_to_scene(const Stage *stage, TreadVec3 vector) {
    return tread_rotate(turned_back(stage->pose.rotation), vector);
}

TreadVec3 stage_from_world(const Stage *stage, TreadVec3 point) {
    return turned_to_scene(stage, tread_sub(point, stage->pose.position));
}
