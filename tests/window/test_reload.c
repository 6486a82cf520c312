/* Tests that `tread play` follows a level's file as it is exported again. */
#include "support/program/level_writer.h"

/* Returns a trace with a row from the start, and a row from after each step. */
static const char *play_through(const char *level, const char *options, const char *steps) {
    return output_of(PLAY_ENVIRONMENT "'%s/tests/window/export.sh' %s '%s' %s", SOURCE_DIR, level,
                     options, steps);
}

/* Writes a floor with its top at `height`, a spawn at `x`, and shelves over the origin if asked.
 */
static void write_floor(const char *name, double x, double height, bool has_shelves) {
    LevelWriter writer = begin_level(0, xyz(x, height, 0));
    write_box(&writer, "Floor", square_at(0, 0, 30), -1, 0);
    for (int i = -12; i < 12 && has_shelves; i++) {
        write_box(&writer, "Shelves", (Rect){0.6 * i - x, -9, 0.6 * i - x + 0.2, 9}, 0, 9);
    }
    end_level(&writer);
    output_of("mv level.obj %s", name);
}

static void assert_at(const char *trace, int row, double x, double y) {
    assert_near(trace_number(trace, row, "x"), x, 0.01);
    assert_near(trace_number(trace, row, "y"), y, 0.02);
}

LONG_TEST(the_player_keeps_its_place_and_facing_if_it_can_and_else_starts_again) {
    write_floor("lower.obj", 5, -0.5, false);
    write_floor("blocked.obj", 10, -0.5, true);
    write_floor("away.obj", 100, 7, false);
    EACH(const char *, options, "--yaw 30", "--yaw 30 --body hover", "--yaw 30 --body xr",
         "--yaw 30 --body car") {
        write_floor("live.obj", 0, 0, false);
        const char *trace = play_through("live.obj", *options,
                                         "'cp lower.obj live.obj' 'cp blocked.obj new && mv new "
                                         "live.obj' 'rm live.obj; cp away.obj live.obj'");
        assert_at(trace, 0, 0, 0);
        assert_at(trace, 1, 0, -0.5);
        assert_near(trace_number(trace, 1, "yaw"), 30, 0.1);
        assert_at(trace, 2, 10, -0.5);
        assert_at(trace, 3, 100, 7);
    }
}

LONG_TEST(a_broken_export_leaves_the_old_level_until_a_good_one_comes) {
    write_floor("live.obj", 0, 0, false);
    write_floor("lower.obj", 0, -0.5, false);
    write_floor("no-room.obj", 0, 0, true);
    const char *trace =
        play_through("live.obj", "",
                     "'echo f 1 2 3 > live.obj' 'cp no-room.obj live.obj' 'cp lower.obj live.obj'");
    assert_at(trace, 1, 0, 0);
    assert_at(trace, 2, 0, 0);
    assert_at(trace, 3, 0, -0.5);
    assert_contains(output_of("sed -n 2p messages.txt"), "'Shelves' is in the way");
}

/* A triangle of floor, and a spawn. The floor rises by 0.25 m each second for 100 s. */
static const char LIFT_GLTF[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0},{'name':'spawn'}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'animations':[{'channels':[{"
    "'sampler':0,'target':{'node':0,'path':'translation'}}],'samplers':[{'input':1,'output':2}]}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},{'bufferView':0,"
    "'byteOffset':36,'componentType':5126,'count':2,'type':'SCALAR'},{'bufferView':0,'byteOffset':"
    "44,"
    "'componentType':5126,'count':2,'type':'VEC3'}],'bufferViews':[{'buffer':0,'byteLength':68}],"
    "'buffers':[{'uri':'live.bin','byteLength':68}]}";

LONG_TEST(a_half_written_buffer_is_survived_and_a_rider_stays_on_its_lift) {
    const float floats[] = {-9, 0, 9, 9, 0, 9, 0, 0, -9, 0, 100, 0, 0, 0, 0, 25, 0};
    write_bytes("whole.bin", floats, sizeof floats);
    write_text("quoted.txt", LIFT_GLTF);
    output_of("tr \"'\" '\"' < quoted.txt > live.gltf");
    EACH(const char *, options, "", "--physics bullet") {
        output_of("cp whole.bin live.bin");
        play_through("live.gltf", *options,
                     "'head -c 30 whole.bin > live.bin' 'cp whole.bin live.bin'");
        assert_string_equal(
            output_of("sed 's/.*live.bin.*/refused/; s/.*buffer.*/refused/' messages.txt"),
            "refused\ntread: live.gltf: reloaded\n");
        assert_string_equal(output_of("awk -F, 'NR > 1 && ($4 - $2 / 4) ^ 2 > 1e-4' trace.csv"),
                            "");
    }
}

LONG_TEST(a_recording_keeps_its_level_and_says_so) {
    write_floor("first.obj", 0, 0, false);
    write_floor("lower.obj", 0, -0.5, false);
    output_of("cp first.obj live.obj");
    assert_at(play_through("live.obj", "--record run.txt", "'cp lower.obj live.obj'"), 1, 0, 0);
    assert_contains(output_of("cat messages.txt"), "live.obj: it has changed, but is not reloaded");
    output_of("tread sim first.obj --script run.txt | cmp - trace.csv");
}
