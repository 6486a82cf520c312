/* A glTF mesh must collide where a viewer draws it at time 0. */
#include "support/program/gltf_writer.h"

#include <stdio.h>

#define SQUARE_WITH(attributes, rest)                                                              \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':" SQUARE attributes "}" rest
#define SIX_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define ANIMATION(input, output, target)                                                           \
    "{'samplers':[{'input':" #input ",'output':" #output                                           \
    "}],'channels':[{'sampler':0,'target':" target "}]}"
#define POINTER(path)                                                                              \
    "{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" path "'}}}"
#define SKINNED_SQUARE SQUARE_WITH(",'JOINTS_0':4,'WEIGHTS_0':5", "}]}]")

static TreadVec3 first_corner(LoadedLevel loaded, const char *name) {
    return tread_part_corner(part_named(loaded, name), 0);
}

TEST(a_skinned_mesh_is_where_its_joints_put_it) {
    Random random = {7};
    for (int round = 0; round < 20; round++) {
        const TreadQuat q = random_rotation(&random);
        const TreadVec3 p = random_point(&random, 20);
        const float weight = (float)random_between(&random, 0, 1);
        ADD_ACCESSOR("VEC4", 6, SIX_TIMES(1, 0, 9, 9));
        ADD_ACCESSOR("VEC4", 6, SIX_TIMES(weight, 1 - weight, 0, 0));
        ADD_ACCESSOR("MAT4", 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 2, 0,
                     0, 0, 0, 2, 0, 0, -3, 0, 1);
        write_scene(2,
                    "'nodes':[{'name':'Guard','mesh':0,'skin':0,'translation':[0,0,-4]},"
                    "{'name':'Rig-noimp','translation':[%.9f,%.9f,%.9f],'children':[2]},"
                    "{'rotation':[%.9f,%.9f,%.9f,%.9f]}],"
                    "'skins':[{'joints':[1,2],'inverseBindMatrices':6}]," SKINNED_SQUARE,
                    p.x, p.y, p.z, q.x, q.y, q.z, q.w);
        const TreadVec3 blend = tread_add(tread_scale(xyz(-1, 0, -1), 1 - weight),
                                          tread_scale(tread_rotate(q, xyz(-2, -3, -2)), weight));
        assert_vec_near(first_corner(load_level("level.gltf"), "Guard"), tread_add(p, blend), 1e-5);
    }
}

/* Joint 0 is a root, and joint 1 is its child. */
static LoadedLevel load_animated_skin(int animated_node, float second_joint) {
    ADD_ACCESSOR("VEC4", 6, SIX_TIMES(0, second_joint, 0, 0));
    ADD_ACCESSOR("VEC4", 6, SIX_TIMES(0.5F, 0.5F, 0, 0));
    ADD_ACCESSOR("SCALAR", 2, 0, 2);
    ADD_ACCESSOR("VEC3", 2, 0, 2, 0, 0, 6, 0);
    write_scene(
        2,
        "'nodes':[{'name':'Door','mesh':0,'skin':0},{'children':[2]},{}],'skins':[{'joints':[1,2]}]"
        ","
        "'animations':[" ANIMATION(6, 7, "{'node':%d,'path':'translation'}") "]," SKINNED_SQUARE,
        animated_node);
    return load_level("level.gltf");
}

TEST(a_skinned_mesh_follows_joints_that_move_together_and_warns_of_others) {
    LoadedLevel loaded = load_animated_skin(1, 1);
    assert_near(first_corner(loaded, "Door").y, 2, 1e-6);
    assert_near(tread_level_pose(loaded.level, part_named(loaded, "Door"), 1).position.y, 2, 1e-6);
    assert_string_equal(warnings_of(loaded), "");
    loaded = load_animated_skin(2, 1);
    assert_near(first_corner(loaded, "Door").y, 1, 1e-6);
    assert_false(part_named(loaded, "Door")->is_animated);
    assert_contains(warnings_of(loaded), "the shape of 'Door' is animated");
}

TEST(a_broken_skin_is_refused) {
    static const char *const cases[][2] = {
        {"{'joints':[0]}", "joint 1 of its skin is out of range"},
        {"{'joints':[0,5]}", "not in the scene"},
        {"{'joints':[]}", "no joints"},
        {"{'joints':[0,0],'inverseBindMatrices':4}", "inverse bind"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ADD_ACCESSOR("VEC4", 6, SIX_TIMES(1, 0, 0, 0));
        ADD_ACCESSOR("VEC4", 6, SIX_TIMES(1, 0, 0, 0));
        write_scene(1, "'nodes':[{'name':'Guard','mesh':0,'skin':0}],'skins':[%s]," SKINNED_SQUARE,
                    cases[i][0]);
        assert_refused(shell("tread info level.gltf"), "Guard", cases[i][1]);
    }
}

TEST(morph_weights_come_from_the_animation_or_the_node_or_the_mesh) {
    ADD_ACCESSOR("VEC3", 6, SIX_TIMES(0, 2, 0));
    ADD_ACCESSOR("VEC3", 6, SIX_TIMES(4, 0, 0));
    ADD_ACCESSOR("SCALAR", 2, 0, 1);
    ADD_ACCESSOR("SCALAR", 4, 3, 0, 1, 1);
    write_scene(3, "'nodes':[{'name':'Mesh','mesh':0},{'name':'Node','mesh':0,'weights':[0,-1]},"
                   "{'name':'Keyed','mesh':0,'weights':[1,1]}],"
                   "'animations':[" ANIMATION(6, 7, "{'node':2,'path':'weights'}") "]," SQUARE_WITH(
                       "", ",'targets':[{'POSITION':4},{'POSITION':5}]}],'weights':[1,0.5]}]"));
    const LoadedLevel loaded = load_level("level.gltf");
    assert_vec_near(first_corner(loaded, "Mesh"), xyz(1, 2, -1), 0);
    assert_vec_near(first_corner(loaded, "Node"), xyz(-5, 0, -1), 0);
    assert_vec_near(first_corner(loaded, "Keyed"), xyz(-1, 6, -1), 0);
    assert_contains(warnings_of(loaded), "the shape of 'Keyed' is animated");
    assert_null(tread_level_warning(loaded.level, 1));
}

TEST(an_animation_pointer_moves_a_node_and_a_second_animation_gets_a_warning) {
    ADD_ACCESSOR("SCALAR", 2, 0, 2);
    ADD_ACCESSOR("VEC3", 2, 0, 0, 0, 0, 3, 0);
    write_scene(
        2,
        "'extensionsRequired':['KHR_animation_pointer'],'nodes':[{},{'name':'Lift','mesh':1}],'"
        "animations':[" ANIMATION(4, 5, POINTER("/materials/0/emissiveFactor")) "," ANIMATION(
            4, 5,
            POINTER("/nodes/1/translation")) "," ANIMATION(4, 5,
                                                           "{'node':1,'path':'translation'}") "]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_near(tread_level_pose(loaded.level, part_named(loaded, "Lift"), 1).position.y, 1.5,
                1e-6);
    assert_contains(warnings_of(loaded), "an animation of 'Lift' is left out");
}

TEST(an_invisible_node_is_not_solid_unless_it_is_named_as_a_collider) {
    ADD_ACCESSOR("SCALAR", 2, 0, 1);
    ADD_ACCESSOR("SCALAR", 2, 1, 0);
    write_scene(2,
                "'extensionsRequired':['KHR_node_visibility'],'nodes':["
                "{'children':[2,3],'extensions':{'KHR_node_visibility':{'visible':false}}},{'name':"
                "'Blink','mesh':0},"
                "{'name':'Ghost','mesh':0,'extensions':{'KHR_node_visibility':{'visible':true}}},"
                "{'name':'Wall-colonly','mesh':0}],'animations':[" ANIMATION(
                    4, 5, POINTER("/nodes/1/extensions/KHR_node_visibility/visible")) "]");
    const LoadedLevel loaded = load_level("level.gltf");
    assert_int_equal(part_named(loaded, "Ghost")->role, TREAD_ROLE_NO_COLLISION);
    assert_true(part_named(loaded, "Ghost")->is_hidden);
    assert_int_equal(part_named(loaded, "Wall-colonly")->role, TREAD_ROLE_COLLISION_ONLY);
    assert_int_equal(part_named(loaded, "Blink")->role, TREAD_ROLE_SOLID);
    assert_contains(warnings_of(loaded), "'Ghost' is not visible");
    assert_contains(warnings_of(loaded), "the visibility of 'Blink' is animated");
}

TEST(what_is_left_out_gets_a_warning_that_names_the_node) {
    EACH(char *, primitive, "{'attributes':{'_X':1}}", "{'attributes':{'POSITION':1},'mode':1}") {
        write_scene(1,
                    "'nodes':[{'name':'Floor','mesh':0},{'name':'Draft','mesh':0}]," SQUARE_WITH(
                        "", "},%s]}]"),
                    *primitive);
        const LoadedLevel loaded = load_level("level.gltf");
        assert_int_equal(part_named(loaded, "Floor")->triangle_count, 2);
        assert_contains(warnings_of(loaded), "'Floor' has points, lines or a primitive with no");
        assert_contains(warnings_of(loaded), "'Draft' is left out");
    }
}

/* The lift rises at 1 m/s for 2 s from its first key, and comes back. */
static double lift_height(float first_key, double time) {
    ADD_ACCESSOR("SCALAR", 3, first_key, first_key + 2, first_key + 4);
    ADD_ACCESSOR("VEC3", 3, 0, 0, 0, 0, 2, 0, 0, 0, 0);
    write_scene(1, "'nodes':[{'name':'Lift','mesh':1}],'animations':[" ANIMATION(
                       4, 5, "{'node':0,'path':'translation'}") "]");
    const LoadedLevel loaded = load_level("level.gltf");
    return tread_level_pose(loaded.level, part_named(loaded, "Lift"), time).position.y;
}

TEST(a_lead_in_of_one_frame_is_dropped_and_a_pause_is_kept) {
    EACH(float, rate, 12, 24, 25, 30, 60, 120) {
        assert_near(lift_height(1 / *rate, 0.01), 0.01, 1e-5);
        assert_near(lift_height(1 / *rate, 12.01), 0.01, 1e-5);
    }
    assert_near(lift_height(0.5F, 4.9), 0, 0);
    assert_near(lift_height(0.5F, 5.5), 0.5, 1e-5);
}

/* Returns the colour of the square's first triangle, which takes `first`. The rest takes `rest`. */
static uint32_t drawn_color(const float first[3], const float rest[3]) {
    float colors[18];
    for (size_t i = 0; i < 6; i++) {
        memcpy(colors + 3 * i, i == 0 ? first : rest, 3 * sizeof(float));
    }
    add_accessor("VEC3", 6, colors, 18);
    write_scene(
        1, "'nodes':[{'name':'Ground','mesh':0}],'materials':[{'pbrMetallicRoughness':"
           "{'baseColorFactor':[0,1,1,1]}}]," SQUARE_WITH(",'COLOR_0':4", ",'material':0}]}]"));
    return part_named(load_level("level.gltf"), "Ground")->colors[0];
}

TEST(vertex_colours_tint_a_mesh_unless_they_are_a_blend_mask) {
    static const float black[] = {0, 0, 0};
    static const float white[] = {1, 1, 1};
    static const float red[] = {1, 0, 0};
    static const float green[] = {0, 1, 0};
    static const float sand[] = {0.8F, 0.6F, 0.3F};
    assert_int_equal(drawn_color(black, black), 0x00FFFF);
    assert_int_equal(drawn_color(black, white), 0x00FFFF);
    assert_int_equal(drawn_color(red, green), 0x00FFFF);
    assert_int_equal(drawn_color(green, white), 0x00FF00);
    assert_int_equal(drawn_color(black, sand), 0);
}

#define INSTANCED(name, attributes)                                                                \
    "'extensionsRequired':['EXT_mesh_gpu_instancing'],'nodes':[{'name':'" name "','mesh':" SQUARE  \
    ",'translation':[0,10,0],'scale':[2,1,1],"                                                     \
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}}]"

TEST(each_gpu_instance_is_a_part_inside_its_nodes_transform) {
    ADD_ACCESSOR("VEC3", 2, 5, 0, 0, 0, 1, 7);
    ADD_ACCESSOR("VEC4", 2, 0, 0, 0, 1, 0, 1, 0, 0);
    ADD_ACCESSOR("VEC3", 2, 1, 1, 1, 3, 1, 4);
    write_scene(1, INSTANCED("Tile_ice", "'TRANSLATION':4,'ROTATION':5,'SCALE':6"));
    const LoadedLevel loaded = load_level("level.gltf");
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(loaded.level, &count);
    assert_int_equal(count, 2);
    assert_vec_near(tread_part_corner(&parts[0], 0), xyz(8, 10, -1), 1e-6);
    assert_vec_near(tread_part_corner(&parts[1], 0), xyz(6, 11, 11), 1e-6);
    assert_string_equal(warnings_of(loaded), "'Tile_ice' is solid; did you mean 'Tile-ice'?\n");
}

TEST(gpu_instances_with_unequal_attributes_are_refused) {
    ADD_ACCESSOR("VEC3", 2, 5, 0, 0, 0, 1, 7);
    ADD_ACCESSOR("VEC3", 1, 1, 1, 1);
    write_scene(1, INSTANCED("Tile", "'TRANSLATION':4,'SCALE':5"));
    assert_refused(shell("tread info level.gltf"), "Tile", "SCALE for each instance");
}

TEST(a_node_that_turns_under_an_uneven_scale_gets_a_warning) {
    EACH(const char *, scale, "3,1,1", "3,1,3", "-2,2,2") {
        ADD_ACCESSOR("SCALAR", 2, 0, 1);
        ADD_ACCESSOR("VEC4", 2, 0, 0, 0, 1, 0, 1, 0, 0);
        write_scene(
            1,
            "'nodes':[{'scale':[%s],'children':[1]},{'name':'Fan','mesh':0,'scale':[1,2,5]}],"
            "'animations':[" ANIMATION(4, 5, "{'node':1,'path':'rotation'}") "]",
            *scale);
        assert_int_equal(count_occurrences(warnings_of(load_level("level.gltf")), "'Fan' turns"),
                         strcmp(*scale, "3,1,1") == 0);
    }
}
