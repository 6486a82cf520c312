/* Tests the program's hints that a level has another unit or up axis. */
#include "support/manifest.h"
#include "support/program/samples.h"

static const char *hint_of(Output output) {
    assert_int_equal(output.status, 0);
    assert_int_equal(count_occurrences(output.err, "\n"), 1);
    return output.err;
}

TEST(a_level_in_centimetres_or_on_its_side_gets_the_option_that_mends_it) {
    write_samples();
    write_text("run.txt", "0 end");
    output_of("awk '/^v/ {$2 *= 100; $3 *= 100; $4 *= 100} 1' plain.obj > large.obj");
    output_of("awk '/^v/ {y = $3; $3 = -$4; $4 = y} 1' plain.obj > side.obj");
    EACH(char *, command, "info", "sim --script run.txt --spawn 0,900,0") {
        assert_contains(hint_of(shell("tread %s large.obj", *command)), "give --scale 0.01\n");
        assert_contains(hint_of(shell("tread %s side.obj", *command)), "give --up z\n");
    }
    assert_contains(hint_of(shell("tread info plain.obj --scale 0.01")), "give --scale 1\n");
    assert_contains(hint_of(shell("tread info plain.obj --up z")), "give --up y\n");
    output_of("tread info plain.obj > right");
    output_of("tread info large.obj --scale 0.01 | cmp - right");
    output_of("tread info side.obj --up z | cmp - right");
    output_of("tread info large.obj --scale 1 && tread info side.obj --up y");
}

TEST(a_corridor_that_is_higher_than_it_is_wide_gets_no_hint) {
    write_text("corridor.obj",
               "v 0 0 0\nv 20 0 0\nv 20 0 3\nv 0 0 3\nv 0 6 0\nv 20 6 0\nv 20 6 3\nv 0 6 3\n"
               "f 4 3 2 1\nf 1 2 6 5\nf 3 4 8 7\n");
    output_of("tread info corridor.obj");
}

TEST(a_real_level_gets_a_hint_only_when_it_is_wrong) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    for (const ManifestRow *row = rows, *end = rows + read_real_levels(rows); row < end; row++) {

        output_of("tread info '%s'", row->path);
        assert_contains(hint_of(shell("tread info '%s' --scale %g", row->path, 100 * row->scale)),
                        "--scale");
        assert_contains(hint_of(shell("tread info '%s' --up z", row->path)), "--up y");
    }
}
