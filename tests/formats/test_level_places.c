/* Tests where a level's water reaches, and where and how its player starts. */
#include "support/program/gltf_writer.h"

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
