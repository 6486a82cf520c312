/* Tests how the program tells a designer about a level's objects: lists, warnings, spawns and kill
 * volumes. */
#include "support/program/check_report.h"
#include "support/program/picture.h"

#define OFFSCREEN PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play --fast "
#define BODIES "walker", "hover", "xr", "car"

/* Writes a floor with the spawn on it, and a box whose near face is 4 m ahead. */
static void write_floor_and_box(const char *floor, const char *box) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_box(&writer, floor, square_at(0, 0, 40), -1, 0);
    write_box(&writer, box, (Rect){-3, -6, 3, -4}, 0, 3);
    end_level(&writer);
}

/* Writes level.gltf: a triangle of floor, and a spawn that is turned by 90 degrees. `node` is the
 * JSON of one more node. */
static void write_gltf(const char *node) {
    const float corners[] = {-50, 0, 50, 50, 0, 50, 0, 0, -50};
    char text[1024];
    write_bytes("level.bin", corners, sizeof corners);
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1,2]}],'nodes':[{'name':'Floor',"
             "'mesh':0},{'name':'spawn','rotation':[0,0.70710678,0,0.70710678]},%s],'meshes':[{"
             "'primitives':[{'attributes':{'POSITION':0}}]}],'accessors':[{'bufferView':0,"
             "'componentType':5126,'count':3,'type':'VEC3'}],'bufferViews':[{'buffer':0,"
             "'byteLength':36}],'buffers':[{'uri':'level.bin','byteLength':36}]}",
             node);
    write_text("quoted.txt", text);
    output_of("tr \"'\" '\"' < quoted.txt > level.gltf");
}

TEST(info_lists_every_part_only_when_asked) {
    write_floor_and_box("Floor", "Stray\x1B[2J-ice-colonly");
    assert_int_equal(count_occurrences(output_of("tread info level.obj"), "Floor"), 0);
    const char *text = output_of("tread info level.obj --parts");
    assert_int_equal(count_occurrences(text, "\npart "), number_after(text, "\nparts"));
    assert_contains(text, "\nice Stray?[2J-ice-colonly\n");
    assert_contains(text, "\npart solid 12 -20.000,-1.000,-20.000 20.000,0.000,20.000 Floor\n");
    assert_contains(text, "\npart colonly,ice,hidden 12 -3.000,0.000,-6.000 3.000,3.000,-4.000 "
                          "Stray?[2J-ice-colonly\n");
}

TEST(a_failed_spawn_names_the_object_in_the_way) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_box(&writer, "Floor", square_at(0, 0, 40), -1, 0);
    for (int i = -15; i < 15; i++) {
        write_box(&writer, "Stray-colonly", (Rect){0.6 * i, -9, 0.6 * i + 0.2, 9}, 0, 9);
    }
    end_level(&writer);
    write_text("run.txt", "1 end\n");
    EACH(const char *, body, BODIES) {
        assert_refused(shell("tread sim level.obj --script run.txt --body %s", *body),
                       "cannot spawn", "'Stray-colonly' is in the way");
    }
    write_text("shift.txt", "spawn 18,0,0\n0 shift -18,0,0\n1 end\n");
    assert_contains(shell("tread sim level.obj --script shift.txt").err,
                    "line 2: 'Stray-colonly' is in the way");
    assert_refused(shell("tread check level.obj --out out"), "'Stray-colonly'");
    assert_refused(shell(OFFSCREEN "level.obj"), "'Stray-colonly'");
}

TEST(sim_reports_a_kill_volume_once_in_the_trace_and_by_name) {
    write_floor_and_box("Floor", "Lava-kill");
    EACH(const char *, body, BODIES) {
        write_text("run.txt",
                   strcmp(*body, "car") == 0 ? "0 throttle=1\n3 end\n" : "0 forward=1\n3 end\n");
        const Output output = shell("tread sim level.obj --script run.txt --body %s", *body);
        assert_int_equal(output.status, 0);
        assert_int_equal(count_occurrences(output.err, "the kill volume 'Lava-kill'"), 1);
        assert_int_equal(count_occurrences(output.out, "kill"), 1);
        const int tick = (int)number_after(output.err, "tick");
        assert_contains(trace_cell(output.out, tick, "events"), "enter|kill");
        assert_between(trace_number(output.out, tick, "z"), -4, -1.5);
    }
    write_floor_and_box("Floor", "Exit-goal");
    assert_int_equal(
        count_occurrences(output_of("tread sim level.obj --script run.txt --body car"), "kill"), 0);
}

static const char *const COMMANDS[] = {"tread sim --script run.txt",
                                       "tread check --out out --budget 1",
                                       OFFSCREEN "--size 160x90 --seconds 0"};

TEST(a_guessed_spawn_is_announced_and_a_chosen_one_is_not) {
    write_floor_and_box("Floor", "Box");
    write_text("floor.obj", FLOOR_OBJ);
    write_text("run.txt", "0 end\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_string_equal(shell("%s level.obj", COMMANDS[i]).err, "");
        assert_string_equal(shell("%s floor.obj --spawn 0,0,0", COMMANDS[i]).err, "");
        assert_string_equal(shell("%s park", COMMANDS[i]).err, "");
        assert_contains(shell("%s floor.obj", COMMANDS[i]).err, "floor.obj: guessed a spawn at ");
    }
    assert_contains(output_of("cat out/report.html"), "the spawn was guessed");
}

TEST(every_command_prints_the_levels_warnings_to_standard_error) {
    write_floor_and_box("Floor", "<b>Lava_kill");
    write_text("run.txt", "0 end\n");
    for (size_t i = 0; i <= COUNT_OF(COMMANDS); i++) {
        const Output output =
            shell("%s level.obj", i < COUNT_OF(COMMANDS) ? COMMANDS[i] : "tread info");
        assert_int_equal(output.status, 0);
        assert_int_equal(count_occurrences(output.err, "'<b>Lava_kill'"), 1);
        assert_int_equal(count_occurrences(output.out, "Lava_kill"), 0);
    }
    assert_contains(output_of("cat out/report.html"), "&#60;b&#62;Lava_kill");
}

TEST(the_spawns_yaw_holds_unless_one_is_given_and_a_recording_keeps_it) {
    write_gltf("{}");
    write_text("run.txt", "0 end\n");
    write_text("north.txt", "yaw 0\n0 end\n");
    EACH(const char *, body, BODIES) {
        const char *sim = "tread sim level.gltf --body";
        assert_near(trace_number(output_of("%s %s --script run.txt", sim, *body), 0, "yaw"), 90,
                    1e-4);
        assert_near(trace_number(output_of("%s %s --script north.txt", sim, *body), 0, "yaw"), 0,
                    0);
        assert_near(trace_number(output_of("%s %s --script run.txt --yaw 0", sim, *body), 0, "yaw"),
                    0, 0);
        output_of(OFFSCREEN "level.gltf --size 160x90 --body %s --autopilot --seconds 1 --record "
                            "made.txt --trace made.csv",
                  *body);
        output_of(
            "grep -x 'yaw 90' made.txt && tread sim level.gltf --script made.txt | cmp - made.csv");
    }
}

TEST(combined_suffixes_act_alike_on_every_engine) {
    write_floor_and_box("Floor-ice-colonly", "Bush-nocol");
    write_text("run.txt", "0 forward=1\n1 forward=0\n1.3 end\n");
    const double speed = trace_number(output_of("tread sim level.obj --script run.txt"), -1, "vz");
    assert_between(speed, -5, -1);
    assert_near(
        trace_number(output_of("tread sim level.obj --script run.txt --physics bullet"), -1, "vz"),
        speed, 1e-3);
    /* Two posts are one object, whose hull closes the gap between them. */
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_box(&writer, "Floor", square_at(0, 0, 40), -1, 0);
    write_box(&writer, "Gate-convcol", (Rect){-3, -3, -2, -2}, 0, 3);
    write_box(&writer, "second", (Rect){2, -3, 3, -2}, 0, 3);
    end_level(&writer);
    output_of("grep -v 'o second' level.obj > gate.obj");
    EACH(const char *, physics, "builtin", "bullet") {
        const char *trace = output_of("tread sim gate.obj --script run.txt --physics %s", *physics);
        assert_near(trace_number(trace, -1, "z"), -1.6, 0.01);
    }
}

/* Walks up to the box, or stays at the spawn, and takes a screenshot. */
static Picture view_of(const char *floor, const char *box, const char *options) {
    write_floor_and_box(floor, box);
    write_text("walk.txt", "0 forward=1\n2 end\n");
    output_of(OFFSCREEN "level.obj --size 400x500 --show '' --screenshot shot.png %s", options);
    return picture_load("shot.png", PICTURE_GREY);
}

/* Returns whether two views differ in one row of the panel. The rows are numbered from 1. */
static bool differs_in_row(const Picture *first, const Picture *second, int row) {
    const int line = 18;
    size_t count = 0;
    for (int y = 3 + row * line; y < 1 + (row + 1) * line; y++) {
        for (int i = y * first->width; i < y * first->width + 160; i++) {
            count += abs(first->pixels[i] - second->pixels[i]) > 90;
        }
    }
    return count > 10;
}

enum { ROW_STANDING_ON = 3, ROW_BLOCKED_BY, ROW_LOOKING_AT };

LONG_TEST(the_panel_names_the_ground_the_obstacle_and_what_is_in_view) {
    EACH(const char *, options, "--seconds 0", "--replay walk.txt",
         "--replay walk.txt --physics bullet") {
        Picture first = view_of("AAAA", "BBBB-colonly", *options);
        Picture other_floor = view_of("HHHH", "BBBB-colonly", *options);
        Picture other_box = view_of("AAAA", "XXXX-colonly", *options);
        for (int row = ROW_STANDING_ON; row <= ROW_LOOKING_AT; row++) {
            describe_case("%s, row %d", *options, row);
            assert_int_equal(differs_in_row(&first, &other_floor, row), row == ROW_STANDING_ON);
            assert_int_equal(differs_in_row(&first, &other_box, row),
                             row == ROW_LOOKING_AT ||
                                 (row == ROW_BLOCKED_BY && strstr(*options, "walk") != NULL));
        }
        picture_release(&first);
        picture_release(&other_floor);
        picture_release(&other_box);
    }
}

/* Returns the brightness of the middle of the view, where the box would be. */
static int middle_of_view(const char *box) {
    Picture picture = view_of("Floor", box, "--seconds 0");
    const int brightness =
        picture.pixels[picture.height / 2 * picture.width + picture.width * 2 / 3];
    picture_release(&picture);
    return brightness;
}

LONG_TEST(only_what_should_be_drawn_is_drawn) {
    const int nothing = middle_of_view("Box-noimp");
    EACH(const char *, box, "Box-colonly", "Box-navmesh", "Box-occonly", "Box-convcolonly",
         "Box-oneway-colonly") {
        assert_int_equal(middle_of_view(*box), nothing);
    }
    EACH(const char *, box, "Box", "Box-nocol", "Box-col", "Box-oneway-ice") {
        assert_that(middle_of_view(*box) != nothing);
    }
}

TEST(a_goal_with_no_mesh_or_flat_on_the_floor_is_reachable) {
    write_gltf("{'name':'Exit-goal','translation':[0,0,-2]}");
    assert_int_equal(check_level("level.gltf", "--budget 2000 --ignore fall").count, 0);
    write_gltf("{'name':'Exit-goal','translation':[0,0,-2],'scale':[0.01,0.01,0.01],'mesh':0}");
    assert_int_equal(check_level("level.gltf", "--budget 2000 --ignore fall").count, 0);
    write_gltf("{'name':'Exit-goal','translation':[0,9,-2]}");
    assert_string_equal(check_level("level.gltf", "--budget 2000 --ignore fall").findings[0].object,
                        "Exit-goal");
}
