/* Tests what the reports of `tread check` show a designer: names, maps and markers. */
#include "support/program/check_report.h"

#include <tread/level.h>

#define ROOM ((Rect){-2.2, -1.2, 2.2, 1.2})

/* Writes a room with a hole, a pit and a high goal. */
static void write_faulty_room(LevelWriter *writer) {
    add_cut(writer, square_at(-1.2, 0, 1));
    write_pit(writer, square_at(1.2, 0, 1), 2);
    write_room(writer, ROOM, WALL_HEIGHT);
    write_box(writer, "flag-goal", square_at(0, 0, 0.4), 5, 6);
}

TEST(each_finding_names_its_object_in_every_output) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_faulty_room(&writer);
    write_box(&writer, "<i>Mat", square_at(1.2, 0, 1), -2, -1.9);
    const Report report = check_written_level(&writer, "");
    assert_int_equal(report.count, 3);
    assert_string_equal(report.findings[0].object, "slab");
    assert_string_equal(report.findings[1].object, "<i>Mat");
    assert_string_equal(report.findings[2].object, "flag-goal");
    const char *summary = shell("tread check level.obj --out out").out;
    assert_contains(summary, " from 'slab': out/fall-1.txt\n");
    assert_contains(summary, " on '<i>Mat': out/trap-1.txt\n");
    assert_int_equal(count_occurrences(summary, "skybox"), 0);
    const char *html = output_of("cat out/report.html");
    assert_contains(html, " on <code>&#60;i&#62;Mat</code></h3>");
    assert_contains(strstr(html, "id=\"finding-3\""), "<h2>Ground reached</h2>");
}

TEST(a_trap_in_water_names_the_water) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_pit(&writer, square_at(1.2, 0, 1), 6);
    write_room(&writer, ROOM, WALL_HEIGHT);
    write_box(&writer, "Well-water", square_at(1.2, 0, 1), -6, -3);
    const Report report = check_written_level(&writer, "");
    assert_int_equal(report.count, 1);
    assert_string_equal(report.findings[0].object, "Well-water");
}

TEST(a_fall_onto_a_skybox_names_the_skybox_and_the_cure_shows_the_fall) {
    EACH(const char *, sky, "Sky", "Sky-nocol") {
        LevelWriter writer = begin_level(0, xyz(0, 0, 0));
        write_box(&writer, "Island", square_at(0, 0, 1.5), -0.2, 0);
        write_box(&writer, *sky, square_at(0, 0, 4), -4, 4);
        const Report report = check_written_level(&writer, "");
        const bool is_solid = strcmp(*sky, "Sky") == 0;
        assert_int_equal(report.count, 1);
        assert_string_equal(report.findings[0].kind, is_solid ? "trap" : "fall");
        assert_string_equal(report.findings[0].object, is_solid ? "Sky" : "Island");
        assert_int_equal(count_occurrences(output_of("cat out/report.html"), "If it is a skybox"),
                         is_solid);
    }
}

TEST(the_maps_mark_water_ladders_and_goals) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_room(&writer, ROOM, WALL_HEIGHT);
    write_box(&writer, "Puddle-water", square_at(1.2, 0, 1), 0, 0.2);
    write_box(&writer, "Rope-ladder", square_at(-1.2, 0, 0.1), 0, 1);
    write_box(&writer, "<Key>-goal", square_at(0, 0.5, 0.2), 0, 1);
    check_written_level(&writer, "--budget 300");
    const char *map = strstr(output_of("cat out/report.html"), "<svg");
    assert_contains(map, "<g class=\"footprint ladder\"><title>Rope-ladder</title><path d=\"M");
    assert_contains(map,
                    "<g class=\"footprint goal\"><title>&#60;Key&#62;-goal</title><path d=\"M");
    char fill[32];
    const char *html = output_of("cat out/report.html");
    snprintf(fill, sizeof fill, "fill=\"%.7s\"",
             strstr(html, ".water{--c:") + strlen(".water{--c:"));
    assert_contains(html, fill);
}

TEST(ground_is_orange_only_where_a_trap_is_reported) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_faulty_room(&writer);
    end_level(&writer);
    EACH(const char *, options, "", "--ignore trap", "--budget 200") {
        shell("tread check level.obj --out out %s", *options);
        const char *html = output_of("cat out/report.html");
        assert_int_equal(strstr(html, "class=\"stranded\" d=\"M") != NULL, **options == '\0');
    }
}

typedef struct Pin {
    TreadVec3 target, centre;
} Pin;

/* Asserts that each pin of a map is clear of the other pins, and of what all the pins point at. */
static size_t check_pins(const char *map, const char *end) {
    Pin pins[MAX_FINDINGS];
    size_t count = 0;
    for (const char *pin = map; (pin = strstr(pin + 1, "class=\"pin ")) != NULL && pin < end;) {
        pins[count++] = (Pin){xyz(number_after(pin, "x1=\""), number_after(pin, "y1=\""), 0),
                              xyz(number_after(pin, "cx=\""), number_after(pin, "cy=\""), 0)};
    }
    const double radius = number_after(map, " r=\"");
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++) {
            assert_between(tread_length(tread_sub(pins[i].centre, pins[k].target)), radius + 5,
                           INFINITY);
            assert_that(i == k ||
                        tread_length(tread_sub(pins[i].centre, pins[k].centre)) > 2 * radius);
        }
    }
    return count;
}

TEST(no_pin_covers_a_finding_or_another_pin) {
    for (uint64_t seed = 1; seed <= 5; seed++) {
        Random random = {seed};
        LevelWriter writer = begin_level(0, xyz(0, 0, 0));
        write_room(&writer, ROOM, WALL_HEIGHT);
        for (int i = 0; i < 8; i++) {
            const TreadVec3 p = random_point(&random, 1.5);
            write_box(&writer, i % 2 == 0 ? "even-goal" : "odd-goal", square_at(p.x, p.z, 0.1), 9,
                      9.1);
        }
        const Report report = check_written_level(&writer, "--budget 20");
        const char *html = output_of("cat out/report.html");
        const char *floors = strstr(html, "<h2>Ground reached");
        assert_between((double)report.count, 2, 8);
        assert_int_equal(check_pins(floors, floors + strlen(floors)), report.count + 1);
        assert_int_equal(check_pins(html, strstr(html, "</article>")), report.count + 1);
    }
}

/* Asserts that the markers, read as the level's file is, stand on their tips at the findings. */
static void assert_markers(const Report *report, TreadLevelOptions options) {
    TreadLevel *level = NULL;
    TreadError error;
    if (!tread_level_load("out/report-markers.glb", &options, &level, &error)) {
        FAIL_TEST("%s", error.message);
    }
    size_t count = 0;
    size_t found = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        assert_int_equal(part->role, TREAD_ROLE_NO_COLLISION);
        if (part->triangle_count > 0) {
            const Finding *finding = &report->findings[found++];
            assert_int_equal(strtol(part->name, NULL, 10), found);
            assert_contains(part->name, finding->kind);
            assert_vec_near(tread_part_corner(part, 0), finding->position, 1e-4);
            assert_near(tread_part_corner(part, 1).y - finding->position.y, 1.8, 1e-4);
        }
    }
    assert_int_equal(found, 3);
    tread_level_destroy(level);
}

TEST(the_markers_are_in_the_units_and_axes_of_the_levels_file) {
    LevelWriter writer = begin_level(0, xyz(30, 4, -20));
    write_faulty_room(&writer);
    Report report = check_written_level(&writer, "");
    assert_markers(&report, (TreadLevelOptions){.scale = 1});
    output_of("awk '/^v/ {y = $3; $2 *= 100; $3 = -100 * $4; $4 = 100 * y} 1' level.obj > cm.obj");
    report = check_level("cm.obj", "--scale 0.01 --up z");
    assert_markers(&report, (TreadLevelOptions){.scale = 0.01, .z_is_up = true});
    assert_contains(output_of("cat out/report.json"), "\"report-markers.glb\"");
    check_level("level.obj", "--ignore fall --ignore trap --ignore unreachable");
    output_of("grep -q findings-nocol out/report-markers.glb && ! grep -q translation "
              "out/report-markers.glb");
}
