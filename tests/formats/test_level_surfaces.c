/* Tests the surfaces that a level's material names give, and the mark for climbing. */
#include "support/program/gltf_writer.h"

#include <stdio.h>

/* One object with three strips along Z, whose middles are at x = 0, 10 and 20. */
static void write_track(const char *name) {
    char text[512];
    snprintf(text, sizeof text,
             "o %s\nv -5 0 -50\nv 5 0 -50\nv 15 0 -50\nv 25 0 -50\nv -5 0 50\nv 5 0 50\nv 15 0 50\n"
             "v 25 0 50\nusemtl Road\nf 1 5 6 2\nusemtl Verge-rough\nf 2 6 7 3\n"
             "usemtl Puddle-ICE.001\nf 3 7 8 4\n",
             name);
    write_text("track.obj", text);
}

static TreadHit hit_at(LoadedLevel loaded, double x) {
    TreadHit hit;
    assert_ok(
        tread_cast_ray(loaded.query, xyz(x, 5, 0.1), xyz(0, -9, 0), tread_default_filter(), &hit));
    assert_true(hit.found);
    return hit;
}

TEST(an_obj_material_overrides_its_objects_surface) {
    EACH(const char *, name, "Track", "Track-ice", "Track-oneway") {
        write_track(*name);
        const LoadedLevel loaded = load_level("track.obj");
        assert_int_equal(hit_at(loaded, 0).surface, tread_name_hints(*name, NULL).surface);
        assert_int_equal(hit_at(loaded, 10).surface, TREAD_ROLE_ROUGH);
        assert_int_equal(hit_at(loaded, 20).surface, TREAD_ROLE_ICE);
        assert_int_equal(hit_at(loaded, 0).body, hit_at(loaded, 20).body);
    }
}

TEST(a_gltf_material_gives_a_surface_to_its_own_primitive) {
    write_scene(3, "'materials':[{'name':'Stone'},{'name':'Blue-ice'}],'meshes':["
                   "{'primitives':[{'attributes':{'POSITION':1},'material':1},"
                   "{'attributes':{'POSITION':0}}]},"
                   "{'primitives':[{'attributes':{'POSITION':1},'material':0}]}],"
                   "'nodes':[{'name':'Rink','mesh':0},{'name':'Yard','mesh':1},"
                   "{'name':'Puck-rigid','mesh':0}]");
    const LoadedLevel loaded = load_level("level.gltf");
    const uint8_t *surfaces = part_named(loaded, "Rink")->triangle_surfaces;
    assert_that(surfaces != NULL && surfaces[1] == TREAD_ROLE_ICE &&
                surfaces[2] == TREAD_ROLE_SOLID);
    assert_null(part_named(loaded, "Yard")->triangle_surfaces);
    assert_null(part_named(loaded, "Puck-rigid")->triangle_surfaces);
}

static double distance_in_program(const char *level, const char *options, int x) {
    return -trace_number(
        output_of("tread sim %s --script run.txt --spawn %d,0,0 %s", level, x, options), -1, "z");
}

TEST(the_program_has_the_same_surfaces_with_a_physics_engine) {
    write_track("Track");
    EACH(const char *, script, "body walker\n0 forward=1\n1 end", "body car\n0 throttle=1\n1 end",
         "body hover\n0 forward=1\n1 end") {
        write_text("run.txt", *script);
        double last = HUGE_VAL;
        for (int x = 0; x <= 20; x += 10) {
            const double distance = distance_in_program("track.obj", "--physics bullet", x);
            assert_near(distance_in_program("track.obj", "", x), distance, 1e-3);
            assert_between(distance, 0.1, last - 0.02);
            last = distance;
        }
    }
    assert_contains(output_of("tread info track.obj"), "\nsurfaces Track\n");
}

TEST(a_part_refuses_a_triangle_whose_surface_is_no_surface) {
    static const float corners[9] = {0};
    TreadLevel *level = NULL;
    TreadError error;
    assert_true(tread_level_create(&level, NULL));
    const TreadPart part = {"Pond", .corners = corners, .triangle_count = 1,
                            .triangle_surfaces = (uint8_t[]){TREAD_ROLE_WATER}};
    assert_false(tread_level_add(level, &part, &error));
    assert_contains(error.message, "triangle 0 of 'Pond'");
    tread_level_destroy(level);
}

static bool is_climbable(LoadedLevel loaded, const char *name) {
    TreadBody body;
    assert_ok(tread_world_get(loaded.world, tread_level_find(loaded.level, name), &body));
    return body.is_climbable;
}

TEST(climb_marks_a_node_its_children_and_its_unreal_collider) {
    write_scene(5, "'nodes':[{'name':'Cliff-climb','mesh':0,'children':[5]},"
                   "{'name':'Wall_climb','mesh':0},{'name':'Rock-climb-ice.002','mesh':0},"
                   "{'name':'Tree-climb','mesh':0},{'name':'UCX_Tree-climb_01','mesh':0},"
                   "{'name':'Hold','mesh':0}]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_true(is_climbable(loaded, "Cliff-climb") && is_climbable(loaded, "Hold") &&
                is_climbable(loaded, "Rock-climb-ice.002") &&
                is_climbable(loaded, "UCX_Tree-climb_01"));
    assert_false(is_climbable(loaded, "Wall_climb"));
    assert_contains(warnings_of(loaded), "did you mean 'Wall-climb'?");
    write_track("Cliff-climb\ng Face");
    assert_contains(output_of("tread info track.obj"), "\nclimb Cliff-climb\n");
}
