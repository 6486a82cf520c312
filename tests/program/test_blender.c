/* Follows docs/blender.md with the real Blender: builds a level, exports it, plays it, and imports
 * the markers of a check. */
#include "support/program/check_report.h"

#define BLENDER                                                                                    \
    "blender --background --factory-startup --python-exit-code 1 --python '" SOURCE_DIR            \
    "/tests/program/blender/"

static const char *run_blender(const char *script, const char *arguments) {
    require_command("blender");
    const Output output = shell(BLENDER "%s' -- %s", script, arguments);
    if (output.status != 0) {
        FAIL_TEST("Blender failed: %s%s", output.out, output.err);
    }
    return output.out;
}

static Output play(const char *level, const char *spawn, const char *script) {
    write_text("run.txt", script);
    return shell("tread sim %s --script run.txt --spawn %s --yaw 0", level, spawn);
}

static TreadVec3 last_feet(const char *trace) {
    return xyz(trace_number(trace, -1, "x"), trace_number(trace, -1, "y"),
               trace_number(trace, -1, "z"));
}

static void assert_ends_at(Output output, TreadVec3 feet) {
    assert_vec_near(last_feet(checked_output(output)), feet, 0.01);
}

static void check_lanes(const char *level) {
    const char *walk = "0 forward=1\n2.5 end\n";
    /* The stairs come from a modifier, and the old wall is hidden. */
    assert_ends_at(play(level, "-8,0,2", walk), xyz(-8, 1, -4.1));
    assert_between(last_feet(checked_output(play(level, "-4,0,4", walk))).z, -8.5, -8);
    /* The bush gives way, and the unseen fence does not. */
    assert_ends_at(play(level, "0,0,2", walk), xyz(0, 0, -2.5));
    /* The balcony holds on its arm, and not in its notch. */
    assert_ends_at(play(level, "2.5,3.5,-8.5", "1.5 end\n"), xyz(2.5, 3, -8.5));
    assert_ends_at(play(level, "0,3.5,-8", "1.5 end\n"), xyz(0, 0, -8));
    assert_string_equal(trace_cell(checked_output(play(level, "8,1,0", "1 end\n")), -1, "gait"),
                        "swimming");
    assert_contains(play(level, "8,0,-3", "0 forward=1\n1 end\n").err, "kill volume 'Lava-kill'");
}

/* A lift is at the top in the middle of each loop, whose length is `period`, in s. */
static void check_lift(const char *level, const char *spawn, int period) {
    const double heights[] = {0.2, 1.2, 2.2, 1.2};
    const char *trace = checked_output(play(level, spawn, "40 end\n"));
    for (int quarter = 0; quarter <= 40; quarter++) {
        assert_near(trace_number(trace, 15 * period * quarter, "y"), heights[quarter % 4], 0.02);
    }
}

static void check_export(const char *level, bool has_nodes) {
    run_blender("export_level.py", level);
    write_text("run.txt", "0 end\n");
    const Output output = shell("tread sim %s --script run.txt", level);
    assert_string_equal(output.err, "");
    assert_ends_at(output, xyz(0, 0, 8));
    assert_near(trace_number(output.out, 0, "yaw"), has_nodes ? 90 : 0, 0);
    check_lanes(level);
    if (has_nodes) {
        check_lift(level, "4,0.2,0", 4);
        check_lift(level, "4,0.2,-4", 2);
        assert_contains(output_of("tread info %s", level), "\ngoal Exit-goal\n");
    }
}

LONG_TEST(a_level_exported_as_gltf_plays_as_it_was_built) { check_export("level.glb", true); }
LONG_TEST(a_level_exported_as_fbx_plays_as_it_was_built) { check_export("level.fbx", true); }
LONG_TEST(a_level_exported_as_obj_plays_as_it_was_built) { check_export("level.obj", false); }

LONG_TEST(blender_imports_a_checks_markers_onto_the_faults) {
    run_blender("export_level.py", "level.glb");
    const Report report = check_level("level.glb", "--budget 30000");
    assert_int_equal(report.count, 1);
    const TreadVec3 fall = report.findings[0].position;
    assert_between(fmax(fabs(fall.x), fabs(fall.z)), 10, 10.4);
    const char *markers = run_blender("list_markers.py", "out/report-markers.glb");
    assert_vec_near(labelled_point(markers, "1-fall-nocol"), xyz(fall.x, -fall.z, fall.y), 1e-5);
    assert_contains(markers, " on Floor\n");
}
