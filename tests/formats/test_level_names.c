/* The names in a level must mean what their makers meant, or get a warning. */
#include "support/manifest.h"
#include "support/program/gltf_writer.h"

#include <stdio.h>

#define FLOOR "{'name':'Floor','mesh':" SQUARE ",'scale':[20,1,20]}"
#define SOLID TREAD_KIND_SOLID

typedef struct NameCase {
    const char *parent, *name;
    TreadHints hints;
} NameCase;

#define HINTS(role, surface, is_hidden, is_convex)                                                 \
    { TREAD_ROLE_##role, TREAD_ROLE_##surface, is_hidden, is_convex, false }

static void check_names(const NameCase *cases, size_t count) {
    for (const NameCase *each = cases; each < cases + count; each++) {
        describe_case("'%s' under '%s'", each->name, each->parent);
        const TreadHints parent = tread_name_hints(each->parent, NULL);
        const TreadHints hints = tread_name_hints(each->name, &parent);
        assert_int_equal(hints.role, each->hints.role);
        assert_int_equal(hints.surface, each->hints.surface);
        assert_int_equal(hints.is_hidden, each->hints.is_hidden);
        assert_int_equal(hints.is_convex, each->hints.is_convex);
        assert_int_equal(hints.is_climbable, each->hints.is_climbable);
    }
}

TEST(suffixes_combine) {
    static const NameCase cases[] = {
        {"", "Deck-oneway-ice", HINTS(ONE_WAY, ICE, false, false)},
        {"", "Deck-ICE.001-oneway.002", HINTS(ONE_WAY, ICE, false, false)},
        {"", "Deck-ice-colonly", HINTS(COLLISION_ONLY, ICE, true, false)},
        {"", "Deck-colonly-oneway-rough", HINTS(ONE_WAY, ROUGH, true, false)},
        {"", "Puck-rigid-ice", HINTS(RIGID, ICE, false, false)},
        {"", "Big Pool-water ", HINTS(WATER, SOLID, false, false)},
        {"", "Pool-water-nocol", HINTS(WATER, SOLID, false, false)},
        {"", "Hedge-nocol-col", HINTS(SOLID, SOLID, false, false)},
        {"", "Hedge-col-nocol", HINTS(NO_COLLISION, SOLID, false, false)},
        {"", "Old-noimp-water", HINTS(LEFT_OUT, SOLID, true, false)},
        {"", "Spawn-nocol", HINTS(SPAWN, SOLID, true, false)},
        {"", "hot-water-pipe", HINTS(SOLID, SOLID, false, false)},
    };
    check_names(cases, COUNT_OF(cases));
}

TEST(a_name_holds_for_children_until_their_own_names_say_otherwise) {
    static const NameCase cases[] = {
        {"Tree-nocol", "Leaves", HINTS(NO_COLLISION, SOLID, false, false)},
        {"Tree-nocol", "Trunk-colonly", HINTS(COLLISION_ONLY, SOLID, true, false)},
        {"Walls-colonly", "North", HINTS(COLLISION_ONLY, SOLID, true, false)},
        {"Walls-colonly", "Sign-nocol", HINTS(NO_COLLISION, SOLID, false, false)},
        {"Lake-ice", "Deck-oneway", HINTS(ONE_WAY, ICE, false, false)},
        {"Lake-ice", "Shore-rough", HINTS(ROUGH, ROUGH, false, false)},
        {"Old-noimp", "Wall-col", HINTS(LEFT_OUT, SOLID, true, false)},
        {"Spawn", "Mannequin", HINTS(NO_COLLISION, SOLID, true, false)},
        {"route-1", "route-2", HINTS(ROUTE, SOLID, true, false)},
    };
    check_names(cases, COUNT_OF(cases));
}

TEST(godots_suffixes_and_unreals_prefixes_are_read) {
    static const NameCase cases[] = {
        {"", "a_noimp", HINTS(LEFT_OUT, SOLID, true, false)},
        {"", "b$noimp.old", HINTS(LEFT_OUT, SOLID, true, false)},
        {"", "c_colonly_02", HINTS(COLLISION_ONLY, SOLID, true, false)},
        {"", "d-convcolonly", HINTS(COLLISION_ONLY, SOLID, true, true)},
        {"", "e$convcol", HINTS(SOLID, SOLID, false, true)},
        {"", "f-occonly", HINTS(NO_COLLISION, SOLID, true, false)},
        {"", "g-navmesh2", HINTS(NO_COLLISION, SOLID, true, false)},
        {"", "h-ice-occ", HINTS(ICE, ICE, false, false)},
        {"", "i_rigid", HINTS(RIGID, SOLID, false, false)},
        {"", "j_nocol", HINTS(SOLID, SOLID, false, false)},
        {"", "UCX_Rock_01", HINTS(COLLISION_ONLY, SOLID, true, true)},
        {"", "ubx_Rock", HINTS(COLLISION_ONLY, SOLID, true, true)},
        {"", "USP_Rock", HINTS(COLLISION_ONLY, SOLID, true, true)},
        {"", "UCP_Rock", HINTS(COLLISION_ONLY, SOLID, true, true)},
    };
    check_names(cases, COUNT_OF(cases));
}

TEST(the_order_of_suffixes_that_agree_does_not_matter) {
    Random random = {19};
    for (int round = 0; round < 200; round++) {
        const char *words[] = {random_chance(&random, 0.5) ? "-ice" : "-Rough",
                               random_chance(&random, 0.5) ? "-oneway" : "_rigid",
                               random_chance(&random, 0.5) ? "$colonly" : "-convcol.003"};
        const size_t first = random_below(&random, 3);
        const size_t step = 1 + random_below(&random, 2);
        char names[2][64];
        snprintf(names[0], sizeof names[0], "Deck%s%s%s", words[0], words[1], words[2]);
        snprintf(names[1], sizeof names[1], "Deck%s%s%s", words[first], words[(first + step) % 3],
                 words[(first + 2 * step) % 3]);
        check_names(&(NameCase){"", names[1], tread_name_hints(names[0], NULL)}, 1);
    }
}

TEST(a_files_children_and_instances_take_their_ancestors_names) {
    write_scene(
        3, "'nodes':[{'name':'Bush-nocol','children':[3]},{'name':'Wall','mesh':0,'translation':[5,"
           "0,0]},"
           "{'name':'Deck-oneway-ice','translation':[9,0,0],'children':[5]},"
           "{'name':'Group','children':[4]},{'name':'Leaves','mesh':0},{'name':'Plank','mesh':1}]");
    const LoadedLevel loaded = load_level("level.gltf");
    TreadBody plank;
    assert_null(part_at(loaded, SOLID, xyz(1, 0, 0)));
    assert_ptr_equal(part_at(loaded, SOLID, xyz(6, 0, 0)), part_named(loaded, "Wall"));
    assert_ok(tread_world_get(loaded.world, tread_level_find(loaded.level, "Plank"), &plank));
    assert_int_equal(plank.kind, TREAD_KIND_ONE_WAY);
    assert_near(plank.grip, 0.1, 0);
    assert_string_equal(warnings_of(loaded), "");
}

TEST(a_props_children_are_one_body_with_it) {
    write_scene(
        1, "'nodes':[{'name':'Crate-rigid','extras':{'mass':7},'children':[1]},"
           "{'name':'Box','mesh':0,'children':[2,3]},{'name':'Lid','mesh':1,'translation':[0,3,0]},"
           "{'name':'Hull-colonly','mesh':0}]");
    const LoadedLevel loaded = load_level("level.gltf");
    const TreadPart *prop = part_named(loaded, "Box");
    assert_int_equal(prop->role, TREAD_ROLE_RIGID);
    assert_int_equal(prop->triangle_count, 14);
    assert_near(prop->mass, 7, 0);
    assert_ptr_equal(part_at(loaded, SOLID, xyz(0, 3, 0)), prop);
    assert_contains(warnings_of(loaded), "'Hull-colonly' is left out");
}

TEST(a_convex_collider_fills_its_hollows) {
    EACH(char *, name, "Shelf-convcol", "Shelf_convcolonly", "UCX_Shelf", "Shelf-col") {
        write_scene(1, "'nodes':[{'name':'%s','mesh':" TWO_SQUARES "}]", *name);
        assert_int_equal(part_at(load_level("level.gltf"), SOLID, xyz(0, 1, 0)) == NULL,
                         strcmp(*name, "Shelf-col") == 0);
    }
}

TEST(an_unreal_collider_replaces_the_collision_of_its_mesh) {
    static const char *const pairs[][2] = {
        {"Rock", "UCX_Rock"},       {"Rock", "UBX_rock_00"},
        {"Rock_01", "UCX_Rock_01"}, {"Rock.002", "UCX_Rock_07.002"},
        {"Rock", "UCX_Rock.001"},   {"Rock-ice", "UCX_Rock-ice_01"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        describe_case("%s", pairs[i][1]);
        ADD_ACCESSOR("SCALAR", 2, 0, 2);
        ADD_ACCESSOR("VEC3", 2, 0, 0, 0, 0, 4, 0);
        write_scene(3,
                    "'nodes':[{'name':'%s','mesh':0,'scale':[3,3,3]},{'name':'%s','mesh':0},"
                    "{'name':'Rocks','mesh':0}],'animations':[{'samplers':[{'input':4,'output':5}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]",
                    pairs[i][0], pairs[i][1]);
        const LoadedLevel loaded = load_level("level.gltf");
        const TreadPart *drawn = part_named(loaded, pairs[i][0]);
        const TreadPart *collider = part_named(loaded, pairs[i][1]);
        assert_null(part_at(loaded, SOLID, xyz(3, 0, 0)));
        assert_that(!drawn->is_hidden && collider->is_hidden &&
                    collider->surface == drawn->surface);
        assert_near(tread_level_pose(loaded.level, collider, 1).position.y, 2, 1e-6);
        assert_int_equal(part_named(loaded, "Rocks")->role, TREAD_ROLE_SOLID);
        assert_string_equal(warnings_of(loaded), "");
    }
    write_scene(2, "'nodes':[" FLOOR ",{'name':'UCX_Flor','mesh':0}]");
    assert_contains(warnings_of(load_level("level.gltf")), "'UCX_Flor' is named after no mesh");
}

TEST(a_volume_with_no_mesh_is_the_box_of_its_empty) {
    write_scene(5,
                "'nodes':[" FLOOR ",{'name':'Exit-goal','translation':[5,1,0],'scale':[3,1,-0.5],"
                "'rotation':[0,1,0,1],'children':[5]},{'name':'Pools-water','children':[6,7]},"
                "{'name':'Pit-kill','translation':[0,-9,0]},{'name':'Fence-colonly'},"
                "{'name':'Flag-nocol','mesh':0},{'name':'Pool','mesh':0,'translation':[-9,0,0]},{'"
                "name':'Lamp'}]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_ptr_equal(part_at(loaded, TREAD_KIND_SENSOR, xyz(5.45, 1.95, 2.95)),
                     part_named(loaded, "Exit-goal"));
    EACH(TreadVec3, outside, {5.55, 1, 0}, {5, 2.05, 0}, {5, 1, 3.05}, {0, 0, 0}) {
        assert_null(part_at(loaded, TREAD_VOLUME_KINDS, *outside));
    }
    assert_non_null(part_at(loaded, TREAD_KIND_WATER, xyz(-9, 0, 0)));
    assert_non_null(part_at(loaded, TREAD_KIND_SENSOR, xyz(0.9, -9.9, 0.9)));
    assert_string_equal(warnings_of(loaded),
                        "'Fence-colonly' is left out: a collider needs a mesh\n");
}

TEST(a_tiny_empty_volume_or_a_group_of_empties_gets_a_warning) {
    write_scene(2, "'nodes':[" FLOOR ",{'name':'Exit-goal','scale':[0.01,0.02,0.01]}]");
    assert_contains(warnings_of(load_level("level.gltf")),
                    "'Exit-goal' has no mesh, and its box is only 4 cm");
    write_scene(2, "'nodes':[" FLOOR ",{'name':'Pits-kill','children':[2]},{'name':'Pit'}]");
    assert_contains(warnings_of(load_level("level.gltf")), "'Pits-kill' is one box");
}

TEST(a_near_miss_is_solid_and_gets_the_right_spelling) {
    static const char *const cases[][2] = {
        {"Lava_kill", "Lava-kill"},
        {"water", "water-water"},
        {"Ladder.001", "Ladder.001-ladder"},
        {"Trigger_nocol", "Trigger-nocol"},
        {"Pool-watr", "Pool-water"},
        {"Exit-gaol", "Exit-goal"},
        {"Pool - Water", "Pool-water"},
        {"PoolWater2", "Pool-water"},
        {"Deck-one-way", "Deck-oneway"},
        {"Deck-onewy-ice", "Deck-ice-oneway"},
        {"Bush_NoCollision", "Bush-nocol"},
        {"Wall.colonly", "Wall-colonly"},
        {"Pool-water_Cube.001", "Pool-water"},
        {"nocol_Bush", "nocol_Bush-nocol"},
        {"PlayerStart", "spawn"},
        {"Spawn_Point.001", "spawn"},
        {"spwan", "spawn"},
        {"Player-spawn", "spawn"},
        {"Route_02", "route-2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char expected[128];
        snprintf(expected, sizeof expected, "'%s' is solid; did you mean '%s'?\n", cases[i][0],
                 cases[i][1]);
        write_scene(1, "'nodes':[{'name':'%s','mesh':0}]", cases[i][0]);
        const LoadedLevel loaded = load_level("level.gltf");
        assert_string_equal(warnings_of(loaded), expected);
        assert_non_null(part_at(loaded, SOLID, xyz(1, 0, 0)));
        write_scene(1, "'nodes':[{'name':'%s','mesh':0}]", cases[i][1]);
        assert_string_equal(warnings_of(load_level("level.gltf")), "");
    }
    write_scene(2, "'nodes':[" FLOOR ",{'name':'PlayerStart'}]");
    assert_contains(warnings_of(load_level("level.gltf")), "did you mean 'spawn'?");
}

TEST(ordinary_names_get_no_warning) {
    EACH(char *, name, "Water_Tower", "hot-water-pipe", "Office", "Brick-kiln", "Farm-goat",
         "Big-hill", "Feed-trough", "Skill", "Waterfall", "IceCreamVan", "Ladder-col",
         "front_wheel", "Spawner", "Route", "Start", "Lake-ice", "") {
        describe_case("%s", *name);
        write_scene(1, "'nodes':[{'name':'%s','mesh':0}]", *name);
        assert_string_equal(warnings_of(load_level("level.gltf")), "");
    }
}

TEST(real_levels_get_no_warning) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    for (const ManifestRow *row = rows, *end = rows + read_manifest(rows); row < end; row++) {
        assert_string_equal(warnings_of(load_level(row->path)), "");
    }
}
