/* Tests the program with a physics engine. */
#include "physics.h"
#include "support/program/program.h"

#define PLAY PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play --fast --size 160x90 "

TEST(the_autopilot_loads_a_crate_and_its_recording_replays_exactly) {
    for (int i = 0; i < PHYSICS_COUNT; i++) {
        EACH(const char *, body, "hover", "walker") {
            if (!physics_is_built(physics_name(i))) {
                assert_refused(
                    shell("echo 1 end > s.txt; tread sim --script s.txt --body %s --physics %s",
                          *body, physics_name(i)),
                    "not built in", "install");
                continue;
            }
            describe_case("%s in %s", *body, physics_name(i));
            output_of(PLAY "cargo --body %s --physics %s --autopilot --seconds 7 --record run.txt "
                           "--trace run.csv",
                      *body, physics_name(i));
            output_of("tread sim cargo --script run.txt | cmp - run.csv");
            const char *trace = output_of("cat run.csv");
            assert_int_equal(count_occurrences(trace, "grab"), 1);
            assert_int_equal(count_occurrences(trace, "drop"), 1);
            assert_near(trace_number(trace, -1, "y"), 1, 0.01);
            assert_near(trace_number(output_of("sed -n '1p;/drop/p' run.csv"), 0, "z"), -6, 0.2);
        }
    }
}

TEST(a_hover_trace_starts_on_the_ground_and_has_its_tilt) {
    write_text("s.txt", "body hover\n0 forward=1\n0.5 jump=1\n2 end\n");
    const char *trace = output_of("tread sim --script s.txt --spawn -8,0,12");
    assert_contains(
        trace, "grounded,events,tilt,gait,land_speed\n0,0.000000,-8.000000,0.000000,12.000000,");
    assert_near(trace_number(trace, 0, "grounded"), 1, 0);
    assert_between(trace_number(trace, 1, "vz"), -1, -0.1);
    assert_between(trace_number(trace, 12, "tilt"), 1, 12);
    assert_contains(trace_cell(trace, 31, "events"), "jump");
    assert_int_equal(count_occurrences(trace, ",land,"), 1);
    assert_refused(shell("tread sim --script s.txt --physics builtin"), "needs a physics engine");
    assert_refused(shell("tread sim --script s.txt --physics havok"), "havok", "bullet");
}

#define WEDGE                                                                                      \
    "v -1 0 -2\nv 1 0 -2\nv 1 0 -4\nv -1 0 -4\nv -1 1 -2\nv 1 1 -2\nf -6 -5 -1 -2\nf -4 -3 -2 "    \
    "-1\n"

TEST(a_rigid_part_is_a_dynamic_hull_and_brings_an_engine_with_it) {
    write_text("s.txt", "spawn 0,0,0\n0 forward=1\n2 end\n");
    write_text("prop.obj", FLOOR_OBJ "o Wedge-rigid.001\n" WEDGE);
    assert_between(trace_number(output_of("tread sim prop.obj --script s.txt"), -1, "z"), -10, -3);
    assert_near(trace_number(output_of("tread sim prop.obj --script s.txt --scale 3"), -1, "z"),
                -5.6, 0.05);
    assert_near(
        trace_number(output_of("tread sim prop.obj --script s.txt --physics builtin"), -1, "z"),
        -1.6, 0.01);
    write_text("flat.obj", FLOOR_OBJ "o sheet-rigid\nv 0 1 -2\nv 1 1 -2\nv 0 1 -3\nf -1 -2 -3\n");
    assert_refused(shell("tread sim flat.obj --script s.txt"), "sheet-rigid", "flat");
}

TEST(a_hover_enters_and_leaves_a_sensor) {
    write_text("gate.obj", FLOOR_OBJ "o gate-goal\n" WEDGE);
    write_text("s.txt", "body hover\nspawn 0,0,0\n0 forward=1\n2 end\n");
    const char *trace = output_of("tread sim gate.obj --script s.txt | grep -E 'tick|enter|leave'");
    assert_int_equal(count_occurrences(trace, "\n"), 3);
    assert_contains(trace_cell(trace, 0, "events"), "enter");
    assert_between(trace_number(trace, 0, "z"), -1.8, -1.6);
    assert_contains(trace_cell(trace, 1, "events"), "leave");
}

/* Runs the next statement with `engine` naming each engine that is built in. */
#define EACH_BUILT_ENGINE(engine)                                                                  \
    EACH(const char *, engine, "bullet", "box3d", "jolt")                                          \
        if (physics_is_built(*(engine)))

TEST(faces_of_either_winding_bear_the_hover_and_its_props) {
    write_text("s.txt", "body hover\nspawn 0,30,-3\n5 end\n");
    EACH_BUILT_ENGINE(engine) {
        EACH(const char *, face, "1 2 3", "3 2 1") {
            describe_case("%s, face %s", *engine, *face);
            write_text("wedge.obj", "o wedge-rigid\n" WEDGE);
            output_of("printf 'v -40 0 20\\nv 40 0 20\\nv 0 0 -40\\nf %s\\n' > floor.obj; "
                      "cat floor.obj wedge.obj > prop.obj",
                      *face);
            const char *trace =
                output_of("tread sim floor.obj --script s.txt --physics %s", *engine);
            assert_near(trace_number(trace, -1, "y"), 0, 0.01);
            trace = output_of("tread sim prop.obj --script s.txt --physics %s", *engine);
            assert_between(trace_number(trace, -1, "y"), 0.4, 0.7);
        }
    }
}

/* Box3D warns when a body touches more than 256 triangles. */
TEST(an_engines_warnings_stay_out_of_the_trace) {
    write_text("s.txt", "spawn 9,0,0\n1 end\n");
    write_text("wedge.obj", "o wedge-rigid\n" WEDGE);
    write_text("floor.obj", FLOOR_OBJ);
    output_of("awk 'BEGIN { for (x = -1; x < 1; x += 0.05) for (z = -4; z < -2; z += 0.05) "
              "print \"v\", x, 0, z \"\\nv\", x, 0, z + 0.05 \"\\nv\", x + 0.05, 0, z \"\\nf -3 -2 "
              "-1\" }' "
              "| cat floor.obj - wedge.obj > fine.obj");
    EACH_BUILT_ENGINE(engine) {
        describe_case("%s", *engine);
        output_of("tread sim fine.obj --script s.txt --physics %s > trace.csv 2> log.txt", *engine);
        assert_int_equal(count_occurrences(output_of("cat trace.csv"), "\n"), 62);
        assert_int_equal(count_occurrences(output_of("cat log.txt"), "Box3D") > 0,
                         strcmp(*engine, "box3d") == 0);
    }
}

/* The platform slides 1 m in a second, and then its loop starts again with a jump back. */
TEST(a_short_jump_in_an_animation_carries_nobody_in_an_engine) {
    const float numbers[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9, 0, 1, 0, 0, 0, 1, 0, 0};
    write_bytes("loop.bin", numbers, sizeof numbers);
    write_text("loop.txt",
               "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'accessors':["
               "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
               "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':2,'type':'SCALAR'},"
               "{'bufferView':0,'byteOffset':44,'componentType':5126,'count':2,'type':'VEC3'}],"
               "'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],"
               "'samplers':[{'input':1,'output':2}]}],'bufferViews':[{'buffer':0,'byteLength':68}],"
               "'buffers':[{'uri':'loop.bin','byteLength':68}]}");
    output_of("tr \"'\" '\"' < loop.txt > loop.gltf");
    write_text("s.txt", "spawn 0,0,0\n2.5 end\n");
    EACH_BUILT_ENGINE(engine) {
        describe_case("%s", *engine);
        const char *trace = output_of("tread sim loop.gltf --script s.txt --physics %s", *engine);
        assert_near(trace_number(trace, -1, "x"), 2.5 - 2.0 / 60, 1e-3);
    }
}

TEST(a_script_drives_a_hover_and_cannot_rope_it) {
    write_text("s.txt", "body hover\n0 drive 3,0\n1 drive off\n1.5 end\n");
    const char *trace = output_of("tread sim --script s.txt --spawn -8,0,12");
    assert_near(trace_number(trace, 60, "x"), -5, 1e-3);
    assert_contains(trace_cell(trace, 60, "gait"), "driven");
    assert_contains(trace_cell(trace, 61, "gait"), "walking");
    write_text("s.txt", "body hover\n0 rope 3,9,0\n1 end\n");
    assert_refused(shell("tread sim --script s.txt >trace.csv"), "a hover cannot take a rope");
}
