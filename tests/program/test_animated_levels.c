/* Tests levels with animations and volumes, the park's stations for them, and `tread metrics`. */
#include "support/program/program.h"

#include <stdio.h>
#include <tread/level.h>

#define MAX_NUMBERS 48

/* One glTF animation channel. `numbers` holds the times, and then the values. */
typedef struct Channel {
    int node;
    const char *path, *interpolation;
    int times, values;
    float numbers[MAX_NUMBERS];
} Channel;

/* Writes moving.gltf with the given nodes and channel. Mesh 0 is a horizontal square 2 m across. */
static void write_animated(const char *nodes, const Channel *channel) {
    struct {
        float square[18], numbers[MAX_NUMBERS];
    } buffer = {{-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1}, {0}};
    memcpy(buffer.numbers, channel->numbers, sizeof buffer.numbers);
    char json[2048];
    snprintf(json, sizeof json,
             "{'asset':{'version':'2.0'},'scenes':[{'nodes':%s,"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
             "'accessors':[{'bufferView':0,'componentType':5126,'count':6,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':72,'componentType':5126,'count':%d,'type':'SCALAR'},"
             "{'bufferView':0,'byteOffset':%d,'componentType':5126,'count':%d,'type':'VEC%d'}],"
             "'animations':[{'channels':[{'sampler':0,'target':{'node':%d,'path':'%s'}}],"
             "'samplers':[{'input':1,'output':2,'interpolation':'%s'}]}],"
             "'bufferViews':[{'buffer':0,'byteLength':%zu}],"
             "'buffers':[{'uri':'my%%20data.bin','byteLength':%zu}]}",
             nodes, channel->times, 72 + 4 * channel->times, channel->values,
             channel->path[0] == 'r' ? 4 : 3, channel->node, channel->path, channel->interpolation,
             sizeof buffer, sizeof buffer);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    write_text("moving.gltf", json);
    write_bytes("my data.bin", &buffer, sizeof buffer);
}

#define ONE_PLATFORM "[0]}],'nodes':[{'name':'platform','mesh':0,'translation':[50,0,0]}]"

static const char *run(const char *level, const char *script) {
    write_text("script.txt", script);
    return output_of("tread sim %s --script script.txt", level);
}

static TreadVec3 feet_at(const char *trace, int row) {
    return xyz(trace_number(trace, row, "x"), trace_number(trace, row, "y"),
               trace_number(trace, row, "z"));
}

TEST(an_animated_node_carries_its_rider_from_time_0_and_loops) {
    write_animated(
        ONE_PLATFORM,
        &(Channel){0, "translation", "LINEAR", 3, 3, {0, 1, 2, 0, 0, 0, 6, 2, 0, 0, 0, 0}});
    assert_contains(output_of("tread info moving.gltf"), "animated platform\n");
    const char *trace = run("moving.gltf", "spawn 0,0,0\n5 end\n");
    for (int row = 0; row <= 300; row += 7) {
        const double fraction = fabs(remainder(row / 60.0, 2));
        assert_vec_near(feet_at(trace, row), xyz(6 * fraction, 2 * fraction + 0.001, 0), 1e-3);
        assert_near(trace_number(trace, row, "grounded"), 1, 0);
    }
    assert_near(trace_number(trace, 30, "vx"), 6, 1e-4);
}

TEST(a_child_turns_evenly_with_its_parent_under_scale_a_mirror_and_z_up) {
    const float s = (float)sqrt(0.75);
    write_animated(
        "[0,3]}],'nodes':[{'children':[1],'scale':[-2,2,2],'rotation':[0.70710678,0,0,0.70710678]},"
        "{'children':[2]},{'mesh':0,'translation':[3,0,0]},{'name':'spawn'}]",
        &(Channel){1, "rotation", "LINEAR", 4, 4, {0, 1,    2, 3, 0, 0,     0, 1, 0, s,
                                                   0, 0.5F, 0, s, 0, -0.5F, 0, 0, 0, -1}});
    const char *trace =
        run("moving.gltf", "up z\nscale 0.5\nspawn -3,0,0\nset walker.turn_with_ground=1\n4 end\n");
    for (int row = 0; row <= 240; row += 11) {
        const double angle = 2 * row * TREAD_DEGREES;
        assert_vec_near(feet_at(trace, row), xyz(-3 * cos(angle), 0.001, -3 * sin(angle)), 1e-3);
        assert_near(remainder(trace_number(trace, row, "yaw") + 2 * row, 360), 0, 1e-3);
    }
}

TEST(a_spline_is_followed_and_a_jump_in_an_animation_carries_nothing) {
    write_animated(
        ONE_PLATFORM,
        &(Channel){0, "translation", "CUBICSPLINE", 2, 6, {0, 2, 0, 0, 0, 0, 0, 0, 1, 0,
                                                           0, 0, 0, 0, 8, 0, 0, 0, 0, 0}});
    const char *trace = run("moving.gltf", "spawn 0,0,0\n2.5 end\n");
    assert_near(trace_number(trace, 30, "x"), 8 * 0.15625 + 2 * 0.140625, 1e-4);
    assert_near(trace_number(trace, -1, "x"), 8, 0.01);
    assert_near(trace_number(trace, -1, "grounded"), 0, 0);
    write_animated(
        ONE_PLATFORM,
        &(Channel){0, "translation", "STEP", 3, 3, {0, 1, 2, 0, 0, 0, 9, 0, 0, 9, 0, 0}});
    trace = run("moving.gltf", "spawn 0,0,0\n1.5 end\n");
    assert_near(trace_number(trace, 59, "grounded"), 1, 0);
    assert_near(trace_number(trace, 60, "grounded"), 0, 0);
    assert_near(trace_number(trace, -1, "x"), 0, 0);
}

TEST(a_broken_animation_is_refused_with_its_cause) {
    const struct {
        Channel channel;
        const char *cause;
    } cases[] = {{{0, "translation", "LINEAR", 2, 2, {1, 0}}, "before the last"},
                 {{0, "translation", "LINEAR", 2, 2, {0, 1, NAN}}, "NaN"},
                 {{0, "translation", "CUBICSPLINE", 2, 2, {0, 1}}, "2 times and 2 values"},
                 {{0, "rotation", "LINEAR", 2, 2, {0, 1}}, "all zero"},
                 {{0, "translation", "LINEAR", 20, 20, {0}}, "past its buffer"},
                 {{7, "translation", "LINEAR", 2, 2, {0, 1}}, "node 7"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_animated(ONE_PLATFORM, &cases[i].channel);
        assert_refused(shell("tread info moving.gltf"), "moving.gltf", "animation 0",
                       cases[i].cause);
    }
}

TEST(an_animated_scale_is_not_followed_and_the_program_says_so) {
    write_animated(ONE_PLATFORM, &(Channel){0, "scale", "LINEAR", 2, 2, {0, 1, 1, 1, 1, 3, 3, 3}});
    const Output output = shell("tread info moving.gltf");
    assert_int_equal(output.status, 0);
    assert_contains(output.err, "the scale of 'platform' is animated");
}

TEST(a_rigid_prop_takes_its_mass_from_its_extras) {
    const Channel still = {0, "scale", "LINEAR", 1, 1, {0, 1, 1, 1}};
    TreadLevel *level = NULL;
    size_t count = 0;
    write_animated(
        "[0,1]}],'nodes':[{'mesh':0},{'name':'a-rigid','mesh':0,'extras':{'mass':12.5}}]", &still);
    assert_that(tread_level_load("moving.gltf", NULL, &level, NULL));
    const TreadPart *parts = tread_level_parts(level, &count);
    assert_that(count == 2 && parts[0].mass == 0 && parts[1].mass == 12.5);
    tread_level_destroy(level);
    write_animated("[0]}],'nodes':[{'name':'a-rigid','mesh':0,'extras':{'mass':'heavy'}}]", &still);
    assert_refused(shell("tread info moving.gltf"), "a-rigid", "mass");
}

TEST(a_game_finds_a_door_by_name_and_its_origin_is_its_hinge) {
    write_animated("[0,1]}],'nodes':[{'mesh':0},{'name':'door','mesh':0,'translation':[5,1,7]}]",
                   &(Channel){0, "scale", "LINEAR", 1, 1, {0, 1, 1, 1}});
    TreadLevel *level = NULL;
    TreadWorld *world = NULL;
    TreadBody body;
    assert_that(tread_level_load("moving.gltf", NULL, &level, NULL));
    assert_ok(tread_world_create(NULL, &world));
    assert_that(tread_level_populate(level, world, NULL));
    assert_int_equal(tread_level_find(level, "gate"), TREAD_NO_BODY);
    assert_ok(tread_world_get(world, tread_level_find(level, "door"), &body));
    assert_vec_near(body.pose.position, xyz(5, 1, 7), 0);
    assert_contains(tread_level_part_of(level, body.id)->name, "door");
    assert_that(tread_level_part_of(level, body.id + 1) == NULL);
    tread_world_destroy(world);
    tread_level_destroy(level);
}

#define SQUARE(left, right, y)                                                                     \
    "v " #left " " #y " -2\nv " #right " " #y " -2\nv " #right " " #y " 2\nv " #left " " #y        \
    " 2\nf -4 -3 -2 -1\n"

TEST(separate_islands_of_one_part_are_separate_volumes_and_platforms) {
    write_text("pieces.obj", FLOOR_OBJ "o Ponds-Water.001\n" SQUARE(-9, -5, 3)
                                 SQUARE(5, 9, 3) "o platforms-oneway\n" SQUARE(-2, 2, 0.8)
                                     SQUARE(-2, 2, 1.6) "o end-goal\n" SQUARE(20, 22, 1));
    const char *trace = run("pieces.obj", "spawn 7,0,0\n4 end\n");
    assert_contains(trace_cell(trace, -1, "gait"), "swimming");
    assert_near(trace_number(trace, -1, "y"), 3 - 1.35, 0.01);
    trace = run("pieces.obj", "spawn 0,0,0\n0 jump=1 jump=0\n1 jump=1 jump=0\n2 end\n");
    assert_near(trace_number(trace, 59, "y"), 0.8, 2e-3);
    assert_near(trace_number(trace, -1, "y"), 1.6, 2e-3);
    trace = run("pieces.obj", "spawn 18,0,0\n0 right=1\n2 end\n");
    assert_int_equal(count_occurrences(trace, "enter") + count_occurrences(trace, "leave"), 2);
}

TEST(the_parks_ladder_leads_to_its_pool_and_out_again) {
    const char *trace = run("park", "spawn 20,0,-11\nyaw 180\n0 forward=1\n9 end\n");
    const char *climbing = strstr(trace, "climbing");
    assert_that(climbing != NULL && strstr(climbing, "swimming") != NULL);
    assert_int_equal(count_occurrences(trace, "mantle|") + count_occurrences(trace, "mantle,"), 2);
    assert_between(trace_number(trace, -1, "z"), 5, 24);
}

TEST(the_parks_elevator_ferry_turntable_ice_and_crusher_work) {
    assert_near(trace_number(run("park", "spawn -16.5,0.2,-20\n4 end\n"), -1, "y"), 3.2, 2e-3);
    assert_near(trace_number(run("park", "spawn -10.5,3.2,-20\n4 end\n"), -1, "x"), -2.5, 1e-3);
    assert_near(trace_number(run("park", "spawn 13,0.25,-20\n4.5 end\n"), -1, "x"), 9, 1e-3);
    assert_near(trace_number(run("park", "spawn 10,0.02,20\n0 push -5,0,0\n2 end\n"), -1, "x"),
                10 - 3.125, 1e-3);
    const char *trace = run("park", "spawn -6,0,21\n6 end\n");
    assert_contains(trace_cell(trace, 200, "events"), "crush");
    assert_that(strstr(trace_cell(trace, -1, "events"), "crush") == NULL);
    assert_between(trace_number(trace, -1, "x"), -7.6, -7.5);
}

TEST(metrics_agree_with_the_arithmetic_of_the_tuning) {
    const char *text = output_of("tread metrics");
    assert_near(number_after(text, "jump_height"), 1.033, 0.001);
    assert_near(number_after(text, "air_time"), 2 * 4.5 / 9.8, 1 / 60.0);
    assert_between(number_after(text, "longest_gap_walking"), 5 * 0.918, 5 * (0.918 + 0.14) + 0.6);
    assert_between(number_after(text, "longest_gap_sprinting"), 8 * 0.918,
                   8 * (0.918 + 0.14) + 0.6);
    assert_near(number_after(text, "highest_step"), 0.35, 0.001);
    assert_between(number_after(text, "highest_ledge"), 1.033, 1.033 + 0.15);
    assert_near(number_after(text, "lowest_crawl_space"), 1, 0.002);
    assert_near(number_after(text, "stopping_distance_walking"), 25 / 80.0, 0.001);
    text = output_of("tread metrics --preset platformer --hz 30 --set walker.crouch_height=0.9");
    assert_near(number_after(text, "highest_ledge"), 2 + 1.2, 0.02);
    assert_near(number_after(text, "highest_ledge_with_air_moves"), 4 + 1.2, 0.04);
    assert_near(number_after(text, "lowest_crawl_space"), 0.9, 0.002);
    assert_refused(shell("tread metrics --preset quake"), "quake", "arena");
}
