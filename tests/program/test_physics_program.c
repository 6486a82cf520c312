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
    assert_contains(trace, "grounded,events,tilt\n0,0.000000,-8.000000,0.000000,12.000000,");
    assert_near(trace_number(trace, 0, "grounded"), 1, 0);
    assert_between(trace_number(trace, 1, "vz"), -1, -0.1);
    assert_between(trace_number(trace, 12, "tilt"), 1, 12);
    assert_contains(trace_cell(trace, 31, "events"), "jump");
    assert_int_equal(count_occurrences(trace, "land"), 1);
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
