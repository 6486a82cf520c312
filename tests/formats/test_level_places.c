/* Tests where a level's water reaches, and where and how its player starts. */
#include "support/program/gltf_writer.h"

#include <stdio.h>

#define NODE(name, mesh, translation, scale)                                                       \
    "{'name':'" name "','mesh':" mesh ",'translation':[" translation "],'scale':[" scale "]}"
#define GROUND NODE("Ground", CUBE, "0,-0.5,0", "20,0.5,20")

static bool is_wet(LoadedLevel loaded, double x, double y, double z) {
    return part_at(loaded, TREAD_KIND_WATER, xyz(x, y, z)) != NULL;
}

TEST(water_upstairs_does_not_flood_the_floor_below) {
    Random random = {3};
    for (int round = 0; round < 30; round++) {
        const double storey = random_between(&random, 2.2, 12);
        const double depth = random_between(&random, 0.1, 3);
        const double half = random_between(&random, 1, 5); /* The sheet may overhang the floor. */
        write_scene(4,
                    "'nodes':[" GROUND "," NODE("Upper", "%d", "0,%f,0", "3,0.1,3") "," NODE(
                        "Fountain-water", SQUARE, "0,%f,0",
                        "%f,1,%f") "," NODE("Pillar", CUBE, "0.5,0,0.5", "0.2,20,0.2") "]",
                    round % 3, storey, storey + 0.1 + depth, half, half);
        const LoadedLevel loaded = load_level("level.gltf");
        for (int i = 0; i < 40; i++) {
            const TreadVec3 p = random_point(&random, fmin(half, 2.8));
            describe_case("round %d at %g, %g", round, p.x, p.z);
            assert_true(is_wet(loaded, p.x, storey + 0.12, p.z) ||
                        hypot(p.x - 0.5, p.z - 0.5) < 0.4);
            assert_false(is_wet(loaded, p.x, 1.8, p.z) && hypot(p.x - 0.5, p.z - 0.5) > 0.4);
        }
        assert_that(half < 3.3 || is_wet(loaded, 3.2, 0.1, 0));
    }
}

TEST(a_sheet_of_water_fills_an_uneven_pool_as_one_volume) {
    write_scene(
        5, "'nodes':[" GROUND "," NODE("Pool-water", SQUARE, "0,5,0", "8,1,8") "," NODE(
               "Shallows", CUBE, "4,0,0",
               "5,4,9") "," NODE("Boat", CUBE, "-4,5,0",
                                 "1,0.5,2") "," NODE("Sunk-rigid", CUBE, "-4,3,5", "1,0.2,1") "]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_true(is_wet(loaded, 4, 4.1, 0) && is_wet(loaded, -4, 0.1, 0) &&
                is_wet(loaded, -4, 0.1, 5));
    assert_false(is_wet(loaded, -4, -0.5, 0) || is_wet(loaded, -4, 5.1, 5));
    assert_null(tread_level_part_of(loaded.level,
                                    tread_level_find(loaded.level, "Pool-water") | 1ULL << 32U));
}

#define POOL_WALLS                                                                                 \
    NODE("West", CUBE, "-8.5,4,0", "0.5,5,9")                                                      \
    "," NODE("East", CUBE, "8.5,4,0", "0.5,5,9") "," NODE(                                         \
        "North", CUBE, "0,4,-8.5", "9,5,0.5") "," NODE("South", CUBE, "0,4,8.5", "9,5,0.5")

TEST(a_walled_pool_is_wet_under_its_arches_and_dry_in_a_sealed_room) {
    EACH(double, half, 7.8, 8, 8.4) {
        describe_case("a sheet that reaches %g", *half);
        write_scene(
            10,
            "'nodes':[" GROUND "," POOL_WALLS
            "," NODE("Pool-water", SQUARE, "0,8,0", "%f,1,%f") "," NODE(
                "Upper arch", CUBE, "-4,6.5,0",
                "1,0.2,8") "," NODE("Lower arch", CUBE, "-4,4,0",
                                    "2,0.2,8") "," NODE("Roof", CUBE, "6,5,0",
                                                        "2,0.2,8") "," NODE("Window", CUBE,
                                                                            "4.01,2.5,0",
                                                                            "0.01,2.5,8") "]",
            *half, *half);
        const LoadedLevel loaded = load_level("level.gltf");
        for (int z = -7; z <= 7; z++) {
            assert_true(is_wet(loaded, -4, 5, z) && is_wet(loaded, -4, 0.1, z) &&
                        is_wet(loaded, -5.5, 2, z) && is_wet(loaded, 6, 5.5, z));
            assert_false(is_wet(loaded, 6, 2, z));
        }
    }
}

TEST(a_swimmer_crosses_the_seams_of_water_that_lies_partly_over_a_room) {
    write_scene(3, "'nodes':[" GROUND "," NODE("Lake-water", SQUARE, "0,8,0",
                                               "15,1,15") ","
                                                          "{'mesh':0,'translation':[0,4,0],'scale':"
                                                          "[4,0.1,4],'rotation':[0,0.3,0,1]}]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_true(is_wet(loaded, 0, 4.2, 0) && is_wet(loaded, 8, 1, 0) && !is_wet(loaded, 0, 1, 0));
    write_text("swim.txt", "spawn 3,6.5,9\n0 forward=1\n7 end");
    const char *trace = output_of("tread sim level.gltf --script swim.txt");
    assert_that(trace_number(trace, -1, "z") < -6);
    for (int row = 1; row <= 420; row++) {
        assert_contains(trace_cell(trace, row, "gait"), "swimming");
        assert_between(trace_number(trace, row, "y"), 6, 7.2);
    }
}

TEST(a_sloping_sheet_of_water_reaches_its_bed_and_no_farther) {
    EACH(double, degrees, 0.5, 8, -25) {
        const TreadQuat q = rotation_about(xyz(1, 0, 0), *degrees);
        write_scene(2,
                    "'nodes':[" GROUND
                    ",{'translation':[0,12,0],'rotation':[%.7f,0,0,%.7f],'children':[2,3]}," NODE(
                        "River-water", SQUARE, "0,2,0", "2,1,8") "," NODE("Bed", CUBE, "0,-0.1,0",
                                                                          "3,0.1,12") "]",
                    q.x, q.w);
        const LoadedLevel loaded = load_level("level.gltf");
        for (int along = -6; along <= 6; along++) {
            const TreadVec3 bed = tread_add(xyz(0, 12, 0), tread_rotate(q, xyz(0, 0, along)));
            describe_case("%g degrees, %d m along", *degrees, along);
            assert_true(is_wet(loaded, 0, bed.y + 0.05, bed.z) &&
                        is_wet(loaded, 0, bed.y + 1.9, bed.z));
            assert_false(is_wet(loaded, 0, bed.y + 2.4, bed.z) || is_wet(loaded, 0, 1.8, bed.z));
        }
    }
}

TEST(a_sheet_of_water_with_a_wave_reaches_the_floor) {
    ADD_ACCESSOR("VEC3", 6, -5, 3, -5, -5, 3.2F, 5, 5, 3, 5, -5, 3, -5, 5, 3, 5, 5, 3.2F, -5);
    write_scene(2, "'nodes':[" GROUND ",{'name':'Sea-water','mesh':1}],'meshes':["
                   "{'primitives':[{'attributes':{'POSITION':0}}]},"
                   "{'primitives':[{'attributes':{'POSITION':4}}]}]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_true(is_wet(loaded, 1, 0.1, 2) && is_wet(loaded, 1, 2.9, 2));
    assert_false(is_wet(loaded, 1, -0.5, 2) || is_wet(loaded, 1, 3.3, 2));
}

TEST(a_finely_divided_sheet_of_water_keeps_its_outline) {
    enum { SIDES = 2000 };
    write_text("pond.obj",
               "o Bed\nv -30 0 30\nv 30 0 30\nv 0 0 -60\nf 1 2 3\no Pond-water\nv 0 3 0\n");
    FILE *file = fopen("pond.obj", "a");
    assert_non_null(file);
    for (int i = 0; i < SIDES; i++) {
        const double angle = 360.0 * i / SIDES * TREAD_DEGREES;
        fprintf(file, "v %f 3 %f\n", 10 * cos(angle), 2 * sin(angle));
    }
    for (int i = 0; i < SIDES; i++) {
        fprintf(file, "f 4 %d %d\n", 5 + (i + 1) % SIDES, 5 + i);
    }
    fclose(file);
    const LoadedLevel loaded = load_level("pond.obj");
    for (int degrees = 0; degrees < 360; degrees++) {
        const double x = 10 * cos(degrees * TREAD_DEGREES);
        const double z = 2 * sin(degrees * TREAD_DEGREES);
        assert_true(is_wet(loaded, 0.997 * x, 0.1, 0.997 * z) &&
                    is_wet(loaded, 0.997 * x, 2.99, 0.997 * z));
        assert_false(is_wet(loaded, 1.01 * x, 1, 1.01 * z));
    }
}

TEST(water_with_no_floor_reaches_the_bottom_of_the_level) {
    write_scene(2, "'nodes':[" NODE("Island", CUBE, "0,0,0",
                                    "2,9,2") "," NODE("Sea-water", SQUARE, "0,0,0", "50,1,50") "]");
    assert_true(is_wet(load_level("level.gltf"), 30, -9, 0));
}

TEST(a_spawn_has_its_nodes_yaw_and_its_children_do_not_block_it) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    EACH(double, yaw, 0, 90, -135, 37.5) {
        /* An FBX node from Blender is tipped by -90 degrees. */
        EACH(double, tip, 0, -90, 20) {
            const TreadQuat q =
                then_rotate(rotation_about(xyz(1, 0, 0), *tip), rotation_about(xyz(0, 1, 0), *yaw));
            write_scene(2,
                        "'nodes':[" GROUND
                        ",{'name':'Spawn','rotation':[%.7f,%.7f,%.7f,%.7f],'children':[2]}," NODE(
                            "Mannequin", CUBE, "0,1,0", "0.3,1,0.3") "]",
                        q.x, q.y, q.z, q.w);
            const LoadedLevel loaded = load_level("level.gltf");
            const TreadPart *spawn = tread_level_spawn(loaded.level);
            assert_near(spawn->yaw, *yaw * TREAD_DEGREES, 0);
            assert_null(tread_level_obstacle(loaded.level, &tuning, spawn->position));
        }
    }
}

TEST(a_second_spawn_gets_a_warning) {
    write_scene(3, "'nodes':[" GROUND ",{'name':'spawn'},{'name':'spawn.001'}]");
    assert_string_equal(warnings_of(load_level("level.gltf")),
                        "'spawn.001' is a second spawn; the player starts at 'spawn'\n");
}

TEST(the_obstacle_is_the_part_that_reaches_deepest) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    write_scene(4, "'nodes':[" GROUND "," NODE("Wall", CUBE, "1.3,1,0", "1,1,1") "," NODE(
                       "Mist-nocol", CUBE, "0,1,0",
                       "0.1,0.1,0.1") "," NODE("Table", CUBE, "0,0.8,0", "1,0.05,1") "]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_string_equal(tread_level_obstacle(loaded.level, &tuning, xyz(0, -0.05, 0))->name,
                        "Table");
}

static TreadVec3 guessed_spawn(void) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const LoadedLevel loaded = load_level("level.gltf");
    TreadVec3 feet;
    assert_null(tread_level_spawn(loaded.level));
    assert_true(tread_level_find_spawn(loaded.level, &tuning, loaded.query, &feet, NULL));
    return feet;
}

TEST(a_guessed_spawn_is_on_neither_floor_of_a_skybox) {
    Random random = {11};
    for (int round = 0; round < 24; round++) {
        const double floor = random_between(&random, 2, 20);
        const double sky = floor * pow(10, random_between(&random, 0.3, 2.5));
        describe_case("round %d: a floor of %g m in a sky of %g m", round, floor, sky);
        write_scene(2,
                    "'nodes':[" NODE("A", "%d", "0,-0.5,0",
                                     "%f,0.5,%f") "," NODE("B", "%s", "0,0,0", "%f,%f,%f") "]",
                    round % 3, floor, floor, round % 2 == 0 ? CUBE : INVERTED_CUBE, sky, sky, sky);
        assert_between(guessed_spawn().y, -0.5, 0.01);
    }
}

/* A panel's arguments are its mesh, its distance from the origin, and its two half widths. */
#define PANEL(translation, rotation)                                                               \
    "{'mesh':%s,'translation':[" translation "],'rotation':[" rotation "],'scale':[%f,0.2,%f]},"
#define PANEL_PAIR(translation, rotation) PANEL(translation, rotation) PANEL(translation, rotation)
#define PANEL_PAIR_ARGUMENTS(mesh, size) mesh, size, size, size, mesh, -(size), size, size

TEST(a_guessed_spawn_keeps_off_a_skybox_of_separate_planes_or_slabs) {
    Random random = {12};
    for (int round = 0; round < 12; round++) {
        const double floor = random_between(&random, 2, 20);
        const double sky = floor * pow(10, random_between(&random, 0.3, 2));
        const char *mesh = round % 2 == 0 ? SQUARE : CUBE;
        describe_case("round %d: a floor of %g m in a sky of %g m", round, floor, sky);
        write_scene(7,
                    "'nodes':[" PANEL_PAIR("0,%f,0", "0,0,0,1")
                        PANEL_PAIR("%f,0,0", "0,0,0.70711,0.70711")
                            PANEL_PAIR("0,0,%f", "0.70711,0,0,0.70711")
                                NODE("A", "%d", "0,-0.5,0", "%f,0.5,%f") "]",
                    PANEL_PAIR_ARGUMENTS(mesh, sky), PANEL_PAIR_ARGUMENTS(mesh, sky),
                    PANEL_PAIR_ARGUMENTS(mesh, sky), round % 3, floor, floor);
        assert_between(guessed_spawn().y, -0.5, 0.01);
    }
}

TEST(a_guessed_spawn_is_on_the_ground_floor_of_a_hall_of_slabs) {
    write_scene(8,
                "'nodes':[" PANEL_PAIR("0,%f,0", "0,0,0,1")
                    PANEL_PAIR("%f,0,0", "0,0,0.70711,0.70711")
                        PANEL_PAIR("0,0,%f", "0.70711,0,0,0.70711")
                            NODE("Gallery", CUBE, "0,0,0",
                                 "5,0.1,5") "," NODE("Post", CUBE, "0,-5,0", "0.2,5,0.2") "]",
                PANEL_PAIR_ARGUMENTS(CUBE, 10.0), PANEL_PAIR_ARGUMENTS(CUBE, 10.0),
                PANEL_PAIR_ARGUMENTS(CUBE, 10.0));
    assert_near(guessed_spawn().y, -9.8, 0.01);
}

TEST(a_guessed_spawn_is_in_a_room_and_not_on_its_roof) {
    write_scene(1, "'nodes':[" NODE("Room", INVERTED_CUBE, "0,2,0", "6,2,6") "]");
    assert_near(guessed_spawn().y, 0, 0.01);
    write_scene(2, "'nodes':[" NODE("Room", CUBE, "0,2,0",
                                    "6,2,6") "," NODE("Stool", CUBE, "4,0.2,4", "0.2,0.2,0.2") "]");
    assert_near(guessed_spawn().y, 0, 0.01);
}

TEST(a_guessed_spawn_is_never_inside_a_closed_solid) {
    /* The only roomy floor is inside the block, under a shelf that faces down as a ceiling does. */
    write_scene(4, "'nodes':[" NODE("Ground", SQUARE, "0,0,0", "12,1,9") "," NODE(
                       "Block", CUBE, "0,10,0",
                       "10.5,10.5,10.5") "," NODE("Shelf", CUBE, "0,3,0",
                                                  "12,0.1,9") "," NODE("Far", CUBE, "40,0,0",
                                                                       "0.1,0.1,0.1") "]");
    const TreadVec3 feet = guessed_spawn();
    assert_that(fabs(feet.x) > 10.5 || feet.y > 20);
}

TEST(a_guessed_spawn_is_not_inside_a_block_that_covers_nearly_all_the_ground) {
    EACH(double, half, 8.5, 9.2, 9.9) {
        write_scene(2,
                    "'nodes':[" NODE("Ground", SQUARE, "0,0,0",
                                     "10,1,10") "," NODE("Block", CUBE, "0,2,0", "%f,2.5,%f") "]",
                    *half, *half);
        const TreadVec3 feet = guessed_spawn();
        assert_that(fmax(fabs(feet.x), fabs(feet.z)) > *half || feet.y > 4.4);
    }
}
