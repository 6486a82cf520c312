/* Tests what `tread check` must find, and must not find, in each kind of level. */
#include "support/manifest.h"
#include "support/program/check_report.h"

#define ROOM square_at(0, 0, 6)
#define HALL(length) ((Rect){-1.5, -1.5, length, 1.5})

/* This rectangle spans a hall's whole width, between two values of X. */
#define ACROSS(west, east) ((Rect){west, -1.5, east, 1.5})

static LevelWriter begin(void) { return begin_level(0, xyz(0, 0, 0)); }

/* Checks the level that was written. TREAD_SEED becomes the search's seed. */
static Report check(LevelWriter *writer, const char *options) {
    char all[256];
    snprintf(all, sizeof all, "--seed %ld %s", environment_number("TREAD_SEED", 1), options);
    return check_written_level(writer, all);
}

static void assert_only(Report report, const char *kind, TreadVec3 point, double reach) {
    assert_int_equal(report.count, 1);
    finding_near(&report, kind, point, reach);
}

static void assert_no_findings(Report report) {
    assert_int_equal(report.count, 0);
    assert_string_equal(report.stop, "finished");
}

/* ---- One fault is one finding ---- */

TEST(open_edges_all_round_are_one_fall_whatever_stands_on_them) {
    LevelWriter writer = begin_level(25, xyz(0, 0, 0));
    write_slab(&writer, square_at(0, 0, 12), -0.2, 0);
    for (int i = 0; i < 3; i++) {
        write_box(&writer, "stair", (Rect){4, i, 6, i + 1}, 0, 0.9 * (i + 1));
    }
    EACH(double, z, -5, 5) {
        write_box(&writer, "house", square_at(0, *z, 3), 0, 6);
    }
    assert_only(check(&writer, ""), "fall", xyz(0, 0, 0), 9);
}

TEST(two_holes_and_two_gaps_in_one_wall_are_four_falls) {
    LevelWriter writer = begin();
    EACH(double, x, -1.6, 1.6) {
        add_cut(&writer, square_at(*x, -2, 1));
    }
    write_slab(&writer, square_at(0, 0, 8), -0.2, 0);
    EACH(double, x, -1.6, 1.6) {
        add_cut(&writer, square_at(*x, 4, 0.9));
    }
    write_walls(&writer, square_at(0, 0, 8), 0, WALL_HEIGHT);
    const Report report = check(&writer, "");
    assert_int_equal(report.count, 4);
    EACH(double, x, -1.6, 1.6) {
        finding_near(&report, "fall", xyz(*x, 0, -2), 0.8);
        finding_near(&report, "fall", xyz(*x, 0, 4), 0.8);
    }
}

TEST(both_sides_of_a_chasm_are_one_fall) {
    LevelWriter writer = begin();
    add_cut(&writer, ACROSS(2, 5.5));
    write_room(&writer, HALL(9), WALL_HEIGHT);
    write_box(&writer, "far-goal", square_at(8, 0, 0.5), 0, 1);
    assert_only(check(&writer, ""), "fall", xyz(2, 0, 0), 1.3);
}

TEST(leaps_over_a_fence_from_one_tower_are_one_fall) {
    LevelWriter writer = begin();
    write_slab(&writer, square_at(0, 0, 12), -0.2, 0);
    write_walls(&writer, square_at(0, 0, 12), 0, 2.5);
    for (int i = 0; i < 3; i++) {
        write_box(&writer, "stair", square_at(1 + i, 1, 1), 0, i + 1);
    }
    assert_only(check(&writer, ""), "fall", xyz(0, 2.5, 0), 9);
}

TEST(a_pit_with_a_ledge_is_one_trap_and_two_pits_are_two) {
    LevelWriter writer = begin();
    write_pit(&writer, (Rect){1, -2.4, 2.4, 2.4}, 4);
    write_box(&writer, "ledge", (Rect){1, -2.4, 2.4, -1}, -4, -2);
    write_pit(&writer, square_at(-1.8, 0, 0.9), 1.25);
    write_room(&writer, ROOM, WALL_HEIGHT);
    const Report report = check(&writer, "");
    assert_int_equal(report.count, 2);
    finding_near(&report, "trap", xyz(1.7, -4, 0.7), 1.5);
    finding_near(&report, "trap", xyz(-1.8, -1.25, 0), 0.1);
}

LONG_TEST(the_ledges_below_a_roof_are_one_trap) {
    LevelWriter writer = begin();
    write_box(&writer, "turret", square_at(0, 0, 1), -3, 0);
    write_box(&writer, "roof", square_at(0, 0, 3), -9, -3);
    EACH(double, x, -2, 2) {
        write_box(&writer, "sill", square_at(*x, 0, 1), -6.2, -6);
    }
    const Report report = check(&writer, "--ignore fall");
    assert_only(report, "trap", xyz(0, -6, 0), 4);
}

TEST(stairs_lead_to_another_storey_whose_gap_is_not_the_one_beneath_it) {
    LevelWriter writer = begin();
    const Rect house = square_at(0, 0, 8);
    write_slab(&writer, house, -0.2, 0);
    for (int i = 0; i < 16; i++) {
        write_box(&writer, "stair", (Rect){-2.5 + 0.28 * i, -3.7, 2.3, -2.5}, 0, 0.18 * (i + 1));
    }
    add_cut(&writer, (Rect){-2.5, -3.7, 2.3, -2.5});
    write_slab(&writer, house, 2.8, 3);
    for (int storey = 0; storey < 2; storey++) {
        add_cut(&writer, square_at(0, 4, 1));
        write_walls(&writer, house, 3 * storey, 3 * storey + 2.8);
    }
    write_box(&writer, "attic-goal", square_at(-3, 3, 0.4), 4, 4.4);
    const Report report = check(&writer, "");
    assert_int_equal(report.count, 2);
    finding_near(&report, "fall", xyz(0, 0, 4), 0.8);
    finding_near(&report, "fall", xyz(0, 3, 4), 0.8);
    assert_contains(output_of("cat out/report.html"), "Floor 2 of 2");
}

/* ---- Every move ---- */

TEST(a_gap_is_found_if_it_is_a_centimetre_wider_than_the_capsule) {
    EACH(double, width, 0.81, 0.79) {
        LevelWriter writer = begin_level(33, xyz(0, 0, 0));
        write_slab(&writer, ROOM, -0.2, 0);
        add_cut(&writer, square_at(0.7, 3, *width));
        write_walls(&writer, ROOM, 0, WALL_HEIGHT);
        assert_int_equal(check(&writer, "").count, *width > 0.8);
    }
}

TEST(a_crawl_space_is_searched_if_crouching_fits_it) {
    EACH(double, headroom, 1.05, 0.95) {
        LevelWriter writer = begin();
        add_cut(&writer, square_at(5.5, 0, 1));
        write_room(&writer, HALL(7), WALL_HEIGHT);
        write_box(&writer, "beam", ACROSS(1, 4), *headroom, WALL_HEIGHT);
        write_box(&writer, "far-goal", square_at(4.5, 1, 0.2), 0, 1);
        const Report report = check(&writer, "");
        assert_int_equal(report.count, 1);
        finding_near(&report, *headroom > 1 ? "fall" : "unreachable", xyz(5, 0, 0.5), 1.6);
    }
}

/* The chasm has a -kill volume, so only the goal beyond it can be at fault. */
static bool crosses(double width, const char *options) {
    LevelWriter writer = begin();
    add_cut(&writer, ACROSS(2, 2 + width));
    write_room(&writer, HALL(width + 6), 8);
    write_box(&writer, "lava-kill", (Rect){-30, -30, 50, 30}, -4, -3);
    write_box(&writer, "far-goal", square_at(width + 5, 0, 0.5), 0, 0.5);
    const Report report = check(&writer, options);
    if (report.count > 0) {
        assert_only(report, "unreachable", xyz(width + 5, 0.25, 0), 1e-3);
    }
    return report.count == 0;
}

TEST(a_chasm_is_crossed_by_a_late_sprint_jump_an_air_jump_or_a_dash) {
    assert_that(crosses(8, ""));
    assert_that(!crosses(11, ""));
    assert_that(crosses(12, "--set walker.air_jumps=1"));
    assert_that(crosses(11, "--set walker.dash_distance=4"));
    assert_that(crosses(16, "--set walker.air_jumps=1 --set walker.dash_distance=4"));
}

static LevelWriter pit_room(double depth) {
    LevelWriter writer = begin();
    write_pit(&writer, square_at(1.5, 0, 1.6), depth);
    write_room(&writer, ROOM, 8);
    return writer;
}

LONG_TEST(a_pit_is_no_trap_for_a_tuning_that_can_leave_it) {
    EACH(const char *, options, "--set walker.mantle_reach=1.2", "--set walker.air_jumps=1",
         "--preset platformer") {
        LevelWriter writer = pit_room(2);
        assert_no_findings(check(&writer, *options));
    }
    EACH(const char *, options, "--preset arena", "--hz 20", "--hz 144") {
        LevelWriter writer = pit_room(2);
        assert_only(check(&writer, *options), "trap", xyz(1.5, -2, 0), 0.6);
    }
    LevelWriter writer = pit_room(0.4);
    assert_only(check(&writer, "--set walker.jump_speed=0"), "trap", xyz(1.5, -0.4, 0), 0.6);
}

TEST(a_ladder_one_way_platforms_or_a_kill_volume_lead_out_of_a_pit) {
    LevelWriter writer = pit_room(5);
    write_box(&writer, "rungs-ladder", (Rect){0.7, -0.3, 0.8, 0.3}, -5, 0);
    assert_no_findings(check(&writer, ""));
    writer = pit_room(2.7);
    EACH(double, top, -1.8, -0.9) {
        write_box(&writer, "platform-oneway", square_at(1.5, 0, 1.6), *top - 0.1, *top);
    }
    write_box(&writer, "bottom-goal", square_at(1.5, 0, 0.5), -2.7, -2.5);
    assert_no_findings(check(&writer, ""));
    writer = pit_room(5);
    write_box(&writer, "spikes-kill", square_at(2.2, 0.7, 0.2), -5, -4.8);
    assert_no_findings(check(&writer, ""));
}

LONG_TEST(a_pool_is_a_trap_only_if_its_bank_is_high_and_a_diver_reaches_its_bottom) {
    EACH(double, bank, 0.4, 1.5) {
        LevelWriter writer = pit_room(7);
        write_box(&writer, "pool-water", square_at(1.5, 0, 1.6), -7, -*bank);
        write_box(&writer, "pearl-goal", square_at(1.5, 0, 0.2), -7, -6.8);
        const Report report = check(&writer, "");
        if (*bank < 0.6) {
            assert_no_findings(report);
        } else {
            assert_only(report, "trap", xyz(1.5, -*bank - 1.35, 0), 0.6);
        }
    }
}

TEST(a_smaller_capsule_finds_a_smaller_gap) {
    LevelWriter writer = begin();
    write_slab(&writer, square_at(0, 0, 3), -0.2, 0);
    add_cut(&writer, (Rect){0, 1, 0.45, 2});
    write_walls(&writer, square_at(0, 0, 3), 0, WALL_HEIGHT);
    assert_only(check(&writer, "--set walker.radius=0.2"), "fall", xyz(0.2, 0, 1.6), 0.4);
}

/* ---- Things that move ---- */

/* Converts level.obj to level.gltf, and animates its last part to go to and fro in 8 s, waiting at
 * each end. */
static void add_shuttle(TreadVec3 from, TreadVec3 to) {
    TreadLevel *level = NULL;
    size_t count = 0;
    assert_that(tread_level_load("level.obj", NULL, &level, NULL));
    const TreadPart *parts = tread_level_parts(level, &count);
    FILE *data = fopen("level.bin", "wb");
    FILE *json = fopen("level.gltf", "w");
    const float times[] = {0, 1, 4, 5, 8};
    fwrite(times, sizeof times, 1, data);
    EACH(TreadVec3, key, from, from, to, to, from) {
        fwrite((float[]){(float)key->x, (float)key->y, (float)key->z}, sizeof(float), 3, data);
    }
    fputs("{'asset':{'version':'2.0'},'accessors':[{'bufferView':0,'componentType':5126,'count':5,"
          "'type':'SCALAR'},{'bufferView':0,'byteOffset':20,'componentType':5126,'count':5,'type':'"
          "VEC3'}",
          json);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        fprintf(json,
                ",{'bufferView':0,'byteOffset':%ld,'componentType':5126,'count':%u,'type':'VEC3'}",
                ftell(data), 3 * part->triangle_count);
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
            const TreadVec3 p = tread_part_corner(part, i);
            fwrite((float[]){(float)p.x, (float)p.y, (float)p.z}, sizeof(float), 3, data);
        }
    }
    const char *const lists[] = {"],'meshes':[", "],'nodes':[", "],'scenes':[{'nodes':["};
    for (size_t i = 0; i < 3 * count; i++) {
        const size_t part = i % count;
        fputs(part == 0 ? lists[i / count] : ",", json);
        if (i < count) {
            fprintf(json, "{'primitives':[{'attributes':{'POSITION':%zu}}]}", part + 2);
        } else if (i < 2 * count) {
            fprintf(json, "{'name':'%s','mesh':%zu}", parts[part].name, part);
        } else {
            fprintf(json, "%zu", part);
        }
    }
    fprintf(
        json,
        "]}],'animations':[{'channels':[{'sampler':0,'target':{'node':%zu,'path':'translation'}}],"
        "'samplers':[{'input':0,'output':1}]}],'bufferViews':[{'buffer':0,'byteLength':%ld}],"
        "'buffers':[{'uri':'level.bin','byteLength':%ld}]}",
        count - 1, ftell(data), ftell(data));
    assert_that(fclose(data) == 0 && fclose(json) == 0);
    output_of("sed -i \"s/'/\\\"/g\" level.gltf");
    tread_level_destroy(level);
}

static Report check_with_shuttle(LevelWriter *writer, TreadVec3 from, TreadVec3 to) {
    char options[64];
    write_box(writer, "shuttle", square_at(0, 0, 1.6), -0.2, 0);
    end_level(writer);
    add_shuttle(from, to);
    snprintf(options, sizeof options, "--spawn 0,0,0 --seed %ld",
             environment_number("TREAD_SEED", 1));
    return check_level("level.gltf", options);
}

TEST(an_elevator_leads_out_of_a_pit_though_it_crushes_whoever_is_under_it) {
    LevelWriter writer = begin();
    write_pit(&writer, (Rect){1, -0.8, 4, 0.8}, 4);
    write_room(&writer, HALL(4.3), WALL_HEIGHT);
    assert_no_findings(check_with_shuttle(&writer, xyz(1.8, 0, 0), xyz(1.8, -3.8, 0)));
}

TEST(a_ferry_is_waited_for_and_leads_to_a_trap_and_a_goal) {
    LevelWriter writer = begin();
    add_cut(&writer, ACROSS(1, 21));
    write_pit(&writer, square_at(24, 0, 1.4), 2);
    write_room(&writer, HALL(26), WALL_HEIGHT);
    write_box(&writer, "lava-kill", (Rect){-30, -30, 50, 30}, -5, -4);
    write_box(&writer, "far-goal", square_at(22, 0, 0.5), 0, 0.5);
    assert_only(check_with_shuttle(&writer, xyz(20, 0, 0), xyz(2, 0, 0)), "trap", xyz(24, -2, 0),
                0.5);
}

TEST(rigid_props_are_fixed_for_falls_but_shut_nobody_in_or_out) {
    LevelWriter writer = begin();
    add_cut(&writer, square_at(1.5, 0, 1));
    write_room(&writer, HALL(8), WALL_HEIGHT);
    write_box(&writer, "door-rigid", (Rect){4, -1.1, 4.2, 1.1}, 0, 2.5);
    write_box(&writer, "behind-goal", square_at(7, 0, 0.5), 0, 0.5);
    write_box(&writer, "high-goal", square_at(7, 0, 0.5), 6, 7);
    const Report report = check(&writer, "");
    assert_int_equal(report.count, 2);
    finding_near(&report, "fall", xyz(1.5, 0, 0), 0.8);
    finding_near(&report, "unreachable", xyz(7, 6.5, 0), 1e-3);
    assert_contains(output_of("cat out/report.html"), "Loose props were fixed");
}

/* ---- Sizes and places ---- */

TEST(a_level_may_be_far_out_or_in_other_units_and_axes) {
    const TreadVec3 far = xyz(1e5, -3e4, -7e4);
    LevelWriter writer = begin_level(0, far);
    add_cut(&writer, square_at(1.5, 1, 1));
    write_room(&writer, ROOM, WALL_HEIGHT);
    const TreadVec3 hole = tread_add(far, xyz(1.5, 0, 1));
    assert_only(check(&writer, ""), "fall", hole, 0.8);
    output_of(
        "awk '$1 == \"v\" { printf \"v %%f %%f %%f\\n\", 100 * $2, -100 * $4, 100 * $3; next } 1' "
        "level.obj > cm.obj");
    assert_only(check_level("cm.obj", "--scale 0.01 --up z"), "fall", hole, 0.8);
}

LONG_TEST(a_vast_plain_has_one_open_edge_and_its_one_hole_is_found) {
    LevelWriter writer = begin_level(10, xyz(0, 0, 0));
    const double side = (double)environment_number("TREAD_PLAIN_SIDE", 250);
    add_cut(&writer, square_at(0.31 * side, -0.42 * side, 1));
    write_slab(&writer, square_at(0, 0, side), -1, 0);
    const Report report = check(&writer, "--hz 20");
    assert_int_equal(report.count, 2);
    finding_near(&report, "fall", level_point(&writer, xyz(0.31 * side, 0, -0.42 * side)), 0.8);
}

TEST(a_spawn_over_nothing_is_a_fall_and_one_in_the_air_is_not) {
    LevelWriter writer = begin();
    write_room(&writer, square_at(0, 0, 3), WALL_HEIGHT);
    assert_no_findings(check(&writer, "--spawn 0,9,0"));
    assert_only(check_level("level.obj", "--spawn 9,0,0"), "fall", xyz(9, 0, 0), 0);
    assert_contains(output_of("cat out/report.html"), "The spawn is over nothing");
}

LONG_TEST(the_findings_in_real_levels_replay) {
    ManifestRow rows[MAX_MANIFEST_ROWS];
    const size_t count = read_real_levels(rows);
    size_t found = 0;
    for (const ManifestRow *row = rows; row < rows + count; row++) {

        char options[256];
        snprintf(options, sizeof options, "--scale %g --spawn %.3f,%.3f,%.3f --budget %ld",
                 row->scale, row->spawn.x, row->spawn.y, row->spawn.z,
                 environment_number("TREAD_CHECK_BUDGET", 4000));
        found += check_level(row->path, options).count;
    }
    assert_that(found > 0);
}
