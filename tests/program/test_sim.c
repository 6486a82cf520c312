/* Tests `tread sim` and `tread tuning`: scripts, tunings, traces and plots. */
#include "support/program/program.h"

#include <stdio.h>

static Output sim(const char *script, const char *options) {
    write_text("floor.obj", FLOOR_OBJ);
    write_text("run.txt", script);
    return shell("tread sim floor.obj --script run.txt %s", options);
}

static const char *trace_of(const char *script, const char *options) {
    return checked_output(sim(script, options));
}

TEST(a_line_first_affects_the_tick_after_its_time) {
    const char *trace =
        trace_of("version 1\nbody walker\nhz 60\nspawn 0,0,4\nset walker.walk_speed=6\n"
                 "0 forward=1\n1.0 jump=1\n1.1 jump=0 yaw=90\n3 end\n",
                 "");
    assert_contains(trace,
                    "tick,time,x,y,z,vx,vy,vz,yaw,grounded,events,height,gait,land_speed\n"
                    "0,0.000000,0.000000,0.001000,4.000000,0.000000,0.000000,0.000000,0.000000,"
                    "1,,1.800000,walking,0.000000\n");
    assert_near(trace_number(trace, 60, "vz"), -6, 0);
    assert_string_equal(trace_cell(trace, 60, "events"), "");
    assert_string_equal(trace_cell(trace, 61, "events"), "jump");
    assert_near(trace_number(trace, 66, "yaw"), 0, 0);
    assert_near(trace_number(trace, 67, "yaw"), 90, 0);
    assert_near(trace_number(trace, -1, "tick"), 180, 0);
    assert_near(trace_number(trace, -1, "time"), 3, 0);
    assert_int_equal(count_occurrences(trace, ",land,"), 1);
}

TEST(a_script_can_tap_shift_and_change_the_tuning) {
    const char *trace = trace_of("spawn 0,0,0\nyaw 630\n0 jump=1\n0 jump=0\n1 shift 5, 0, -2\n2 "
                                 "forward=1 set walker.walk_speed=2\n3 end\n",
                                 "");
    assert_string_equal(trace_cell(trace, 1, "events"), "jump");
    assert_near(trace_number(trace, 0, "yaw"), -90, 0);
    assert_near(trace_number(trace, 60, "x"), 0, 0);
    assert_near(trace_number(trace, 61, "x"), 5, 0);
    assert_near(trace_number(trace, -1, "vx"), 2, 0);
}

TEST(the_command_line_wins_over_the_script) {
    const char *script =
        "hz 30\nspawn 1,0,1\nset walker.walk_speed=6\ntuning a.ini\n0 forward=1\n1 end\n";
    write_text("a.ini", "[walker]\nwalk_speed = 3\nheight = 2\n");
    write_text("b.ini", "[walker]\nwalk_speed = 4\n");
    assert_near(trace_number(trace_of(script, ""), -1, "vz"), -6, 0);
    assert_near(trace_number(trace_of(script, "--tuning b.ini"), -1, "vz"), -4, 0);
    const char *trace = trace_of(
        script,
        "--set walker.walk_speed=7 --tuning b.ini --hz 100 --spawn -3,0,0 --preset default");
    assert_near(trace_number(trace, -1, "vz"), -7, 0);
    assert_near(trace_number(trace, -1, "tick"), 100, 0);
    assert_near(trace_number(trace, -1, "x"), -3, 0);
    assert_near(trace_number(trace, -1, "height"), 2, 0);
    /* A script's tuning is found beside the script, and not in the working directory. */
    trace = output_of("mkdir -p elsewhere && cd elsewhere && tread sim --script ../run.txt");
    assert_near(trace_number(trace, -1, "height"), 2, 0);
}

TEST(an_untidy_script_runs_as_a_tidy_one) {
    trace_of("hz 50\nspawn 1,0,2\nset walker.walk_speed=6\n0 forward=1 right=0.5\n1 end\n",
             "> tidy.csv");
    trace_of("\xEF\xBB\xBFHZ = 50 # fifty\r\n\tSpawn 1, 0, 2\r\nset Walker.Walk_Speed = "
             "6\r\n\r\n0\tForward = 1\tright=.5  \r\n1 END",
             "| cmp - tidy.csv");
    output_of("tail -c +4 run.txt | iconv -t UTF-16 > wide.txt && tread sim floor.obj --script "
              "wide.txt | cmp - tidy.csv");
}

TEST(a_broken_script_is_refused_with_its_line_and_the_cause) {
    static const char *const cases[][3] = {
        {"0 forward=1\n1 forwad=1\n2 end", "line 2", "did you mean 'forward'"},
        {"0 forward=0,5\n2 end", "line 1", "decimal comma"},
        {"0 forward=2\n2 end", "line 1", "from -1 to 1"},
        {"0 yaw=nan\n2 end", "line 1", "not a finite number"},
        {"0 jump=0.5\n2 end", "line 1", "0 or 1"},
        {"0 jump\n2 end", "line 1", "INPUT=VALUE"},
        {"2 jump=1\n\n1 end", "line 3", "earlier"},
        {"-1 end", "line 1", "from 0"},
        {"1e30 end", "line 1", "limit"},
        {"0 forward=1", "line 1", "no end"},
        {"1 end\n2 jump=1", "line 2", "after the end"},
        {"0 jump=1\nhz 30\n1 end", "line 2", "before the first timed line"},
        {"# hello\nversion 2\n1 end", "line 2", "version"},
        {"hertz 30\n1 end", "line 1", "'hertz'"},
        {"hz 0\n1 end", "line 1", "hz"},
        {"spawn 1,2\n1 end", "line 1", "X,Y,Z"},
        {"0 shift 1\n1 end", "line 1", "X,Y,Z"},
        {"0 jump=1\n1 set walker.raduis=1\n2 end", "line 2", "did you mean 'walker.radius'"},
        {"0 jump=1\n1 set walker.radius=1\n2 end", "line 2", "twice walker.radius"},
        {"tuning none.ini\n1 end", "line 1", "none.ini"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(sim(cases[i][0], ""), "run.txt", cases[i][1], cases[i][2]);
    }
    assert_refused(shell("tread sim --script none.txt"), "none.txt", "No such file");
}

TEST(a_printed_tuning_loads_back_to_the_same_bits) {
    const char *text = output_of("tread tuning --set walker.walk_speed=0.30000000000000004 --set "
                                 "walker.gravity=0 | tee all.ini");
    assert_contains(text, "[walker]\n");
    assert_contains(text, "\nwalk_speed = 0.30000000000000004\n");
    assert_contains(text, "\ngravity = 0\n");
    output_of("tread tuning --tuning all.ini | cmp - all.ini");
    write_text("untidy.ini", "\xEF\xBB\xBF; mine\r\n[ Walker ]\r\n\tGravity=0 # none\r\n  "
                             "walk_speed\t= 0.30000000000000004;slow");
    output_of("tread tuning --tuning untidy.ini | cmp - all.ini");
}

TEST(the_default_crouch_follows_a_resized_capsule_and_a_chosen_one_does_not) {
    assert_contains(output_of("tread tuning --set walker.radius=0.6"), "\ncrouch_height = 1.2\n");
    assert_contains(output_of("tread tuning --set walker.height=0.9"), "\ncrouch_height = 0.9\n");
    assert_refused(shell("tread tuning --set walker.crouch_height=0.7"), "crouch_height", "twice");
}

TEST(a_broken_tuning_is_refused_with_its_line_or_key_and_the_cause) {
    static const char *const cases[][3] = {
        {"[walker]\nwalk_sped = 3", "line 2", "did you mean 'walker.walk_speed'"},
        {"[walker]\n\nradius = -1", "line 3", "walker.radius must be from 0.05 to 10 m"},
        {"[walker]\nradius = 0,5", "line 2", "decimal comma"},
        {"[walker]\nradius = 0.4 m", "line 2", "walker.radius"},
        {"[walker]\nradius =", "line 2", "missing"},
        {"[walker]\nradius", "line 2", "key = value"},
        {"[wlaker]\nradius = 1", "line 2", "did you mean 'walker'"},
        {"radius = 1", "line 1", "section"},
        {"[walker]\nheight = 0.5", "walker.height", "twice"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.ini", cases[i][0]);
        assert_refused(shell("tread tuning --tuning bad.ini"), "bad.ini", cases[i][1], cases[i][2]);
    }
    assert_refused(shell("tread tuning --tuning none.ini"), "none.ini", "No such file");
    assert_refused(shell("tread tuning --set walk_speed=3"), "--set", "SECTION.KEY=VALUE");
    assert_refused(shell("tread tuning --preset fast"), "--preset", "'fast'");
}

TEST(a_bad_command_line_is_refused_and_every_command_has_help) {
    assert_refused(shell("tread"), "Usage");
    assert_refused(shell("tread walk"), "no command 'walk'");
    assert_refused(shell("tread sim"), "--script");
    assert_refused(sim("1 end", "--speed 3"), "'--speed'");
    assert_refused(sim("1 end", "--hz"), "--hz needs a value");
    assert_refused(sim("1 end", "--up x"), "--up", "'x'");
    assert_refused(sim("1 end", "--body tank"), "--body", "'tank'");
    assert_refused(sim("1 end", "--plot none/plot.svg"), "none/plot.svg");
    assert_refused(sim("1 end", "> /dev/full"), "cannot write");
    assert_refused(shell("tread sim --script run.txt --set walker.height=30 --set walker.radius=9 "
                         "--set walker.crouch_height=18 --spawn 0,-15.2,0"),
                   "cannot spawn", "does not fit");
    EACH(char *, command, "sim", "info", "tuning") {
        assert_contains(output_of("tread %s --help", *command), "--set KEY=VALUE");
    }
}

TEST(the_lap_of_the_park_clears_every_station_and_comes_home) {
    const char *trace = output_of("tread sim --script '%s/examples/park-lap.txt'", SOURCE_DIR);
    assert_int_equal(count_occurrences(trace, "hit"), 0);
    assert_int_equal(count_occurrences(trace, "jump"), 3);
    assert_between(hypot(trace_number(trace, -1, "x") + 14, trace_number(trace, -1, "z") - 14), 0,
                   1);
}

TEST(a_plot_has_the_map_and_both_charts_and_keeps_a_name_as_text) {
    write_text("<b>&\xFF\xC3\xA9.obj", FLOOR_OBJ);
    write_text("run.txt", "0 forward=1\n0.5 jump=1\n400 end");
    const char *svg = output_of(
        "tread sim '<b>'*.obj --script run.txt --plot plot.svg > trace.csv && cat plot.svg");
    assert_contains(svg, ">&#60;b&#62;&#38;&#65533;\xC3\xA9.obj</text>");
    assert_contains(svg, "Horizontal speed");
    assert_contains(svg, "Height of the feet");
    assert_int_equal(count_occurrences(svg, "z\" fill="), 2);
    /* The map and both charts each have four lines: walking, the jump, walking and the fall. */
    assert_int_equal(count_occurrences(svg, "<polyline"), 3 * 4);
    assert_int_equal(count_occurrences(svg, "nan") + count_occurrences(svg, "inf"), 0);
}
