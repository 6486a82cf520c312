/* Reads the scenes of FBX files: their trees, animations, skins and morph targets. */
#include "support/program/samples.h"

#include <stdio.h>
#include <tread/level.h>

/* These macros write the records of a text FBX file. */
#define PROPERTY(name, values) "P: \"" name "\", \"Vector3D\", \"\", \"\"," values "\n"
#define AT(values) PROPERTY("Lcl Translation", values)
#define MODEL(id, name, properties)                                                                \
    "Model: " #id ", \"Model::" name "\", \"Mesh\" {\nVersion: 232\nProperties70: {\n" properties  \
    "}\n}\n"
#define JOIN(child, parent) "C: \"OO\"," #child "," #parent "\n"
#define DRIVE(child, parent, property) "C: \"OP\"," #child "," #parent ",\"" property "\"\n"
#define TAKE(id, layer, name)                                                                      \
    "AnimationStack: " #id ", \"AnimStack::" name "\", \"\" {\n}\n" LAYER(layer)
#define LAYER(id) "AnimationLayer: " #id ", \"AnimLayer::\", \"\" {\n}\n"
#define CURVE_WITH_FLAGS(node, id, times, values, flags)                                           \
    "AnimationCurveNode: " #node ", \"AnimCurveNode::\", \"\" {\n}\n"                              \
    "AnimationCurve: " #id ", \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: " times "\n}\n"           \
    "KeyValueFloat: *2 {\na: " values "\n}\nKeyAttrFlags: *1 {\na: " flags "\n}\n}\n"
#define CURVE(node, id, values) CURVE_WITH_FLAGS(node, id, "0," TWO_SECONDS, values, "4")
#define ANIMATE(layer, node, curve, target, property, number)                                      \
    JOIN(node, layer) DRIVE(node, target, property) DRIVE(curve, node, "d|" number)
#define TWO_SECONDS "92372316000"

/* Every file has this triangle, as the geometry with id 1. Its first corner is at 1,0,0. */
#define TRIANGLE                                                                                   \
    "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 1,0,0,0,0,0,0,0,1\n}\n"           \
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"

static void write_fbx(const char *objects, const char *connections) {
    static char text[16384];
    snprintf(text, sizeof text, FBX_HEADER "Objects: {\n" TRIANGLE "%s}\nConnections: {\n%s}\n",
             objects, connections);
    write_text("scene.fbx", text);
}

static TreadLevel *load(const char *path) {
    TreadLevel *level = NULL;
    TreadError error;
    if (!tread_level_load(path, NULL, &level, &error)) {
        FAIL_TEST("%s", error.message);
    }
    return level;
}

static TreadLevel *load_fbx(const char *objects, const char *connections) {
    write_fbx(objects, connections);
    return load("scene.fbx");
}

static const TreadPart *part_named(const TreadLevel *level, const char *name) {
    const TreadPart *part = tread_level_part_of(level, tread_level_find(level, name));
    if (part == NULL) {
        FAIL_TEST("there is no part '%s'", name);
    }
    return part;
}

static TreadVec3 corner_at(const TreadLevel *level, const TreadPart *part, size_t corner,
                           double time) {
    const TreadPose pose = tread_level_pose(level, part, time);
    const TreadVec3 arm = tread_sub(tread_part_corner(part, corner), part->position);
    return tread_add(pose.position, tread_rotate(pose.rotation, arm));
}

static void check_corner(const TreadLevel *level, const char *name, double time,
                         TreadVec3 expected) {
    describe_case("%s at %g s", name, time);
    assert_vec_near(corner_at(level, part_named(level, name), 0, time), expected, 1e-5);
}

/* The level must have one warning with these words, or none if they are NULL. It is destroyed. */
static void finish(TreadLevel *level, const char *words) {
    const char *warning = tread_level_warning(level, 0);
    if (words != NULL) {
        assert_that(warning != NULL);
        assert_contains(warning, words);
        warning = tread_level_warning(level, 1);
    }
    if (warning != NULL) {
        FAIL_TEST("%s", warning);
    }
    tread_level_destroy(level);
}

TEST(an_animated_model_carries_its_children_and_loops) {
    TreadLevel *level = load_fbx(MODEL(2, "lift", AT("5,9,0")) MODEL(3, "rail", AT("0,0,2"))
                                     TAKE(10, 11, "take") CURVE(12, 13, "1,5"),
                                 JOIN(2, 0) JOIN(3, 2) JOIN(1, 2) JOIN(1, 3) JOIN(11, 10)
                                     ANIMATE(11, 12, 13, 2, "Lcl Translation", "Y"));
    check_corner(level, "lift", 0, xyz(6, 1, 0));
    check_corner(level, "lift", 1, xyz(6, 3, 0));
    check_corner(level, "rail", 2.5, xyz(6, 2, 2));
    finish(level, NULL);
}

TEST(keys_from_frame_1_lose_their_lead_in) {
    TreadLevel *level =
        load_fbx(MODEL(2, "lift", "") TAKE(10, 11, "take")
                     CURVE_WITH_FLAGS(12, 13, "1924423250,94296739250", "0,4", "4"),
                 JOIN(2, 0) JOIN(1, 2) JOIN(11, 10) ANIMATE(11, 12, 13, 2, "Lcl Translation", "Y"));
    check_corner(level, "lift", 21, xyz(1, 2, 0));
    finish(level, NULL);
}

TEST(pivots_and_fixed_rotations_hold_while_a_model_moves) {
    static const struct {
        const char *model, *connection;
        TreadVec3 after_1_s;
    } cases[] = {
#define TURN ANIMATE(11, 12, 13, 2, "Lcl Rotation", "Y")
        {MODEL(2, "door", AT("0,3,0")), TURN, {0, 3, -1}},
        {MODEL(2, "door", AT("0,3,0") PROPERTY("RotationPivot", "-1,0,0")), TURN, {-1, 3, -2}},
        {MODEL(2, "door", AT("0,3,0") PROPERTY("PreRotation", "90,0,0")), TURN, {0, 4, 0}},
        {MODEL(2, "door", AT("0,3,0") PROPERTY("PostRotation", "0,0,90")), TURN, {0, 2, 0}},
        {MODEL(2, "door", PROPERTY("GeometricTranslation", "2,0,0")), TURN, {0, 0, -3}},
        {MODEL(2, "door", AT("4,0,7") PROPERTY("RotationPivot", "-1,0,0")),
         ANIMATE(11, 12, 13, 2, "Lcl Translation", "Y"),
         {5, 90, 7}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char objects[2048];
        char connections[512];
        snprintf(objects, sizeof objects, TAKE(10, 11, "take") CURVE(12, 13, "0,180") "%s",
                 cases[i].model);
        snprintf(connections, sizeof connections, JOIN(2, 0) JOIN(1, 2) JOIN(11, 10) "%s",
                 cases[i].connection);
        TreadLevel *level = load_fbx(objects, connections);
        check_corner(level, "door", 1, cases[i].after_1_s);
        assert_int_equal(tread_level_part_of(level, 2) == NULL, true);
        finish(level, NULL);
    }
}

TEST(models_that_share_a_name_do_not_share_an_animation) {
    TreadLevel *level = load_fbx(MODEL(2, "slab", "") MODEL(3, "slab", AT("5,0,0"))
                                     TAKE(10, 11, "take") CURVE(12, 13, "0,4"),
                                 JOIN(2, 0) JOIN(3, 0) JOIN(1, 2) JOIN(1, 3) JOIN(11, 10)
                                     ANIMATE(11, 12, 13, 3, "Lcl Translation", "Y"));
    const TreadPart *parts = tread_level_parts(level, NULL);
    assert_that(!parts[0].is_animated);
    assert_vec_near(corner_at(level, &parts[1], 0, 1), xyz(6, 2, 0), 1e-5);
    finish(level, NULL);
}

TEST(a_name_holds_for_a_model_s_children_but_its_geometric_offset_does_not) {
    TreadLevel *level =
        load_fbx(MODEL(2, "bushes-nocol", AT("0,1,0") PROPERTY("GeometricTranslation", "9,0,0"))
                     MODEL(3, "bush", "") MODEL(4, "sketch-noimp", "") MODEL(5, "line", "")
                         MODEL(6, "Tree|leaf-ice|Dupli|0", "")
                             MODEL(7, "spawn", AT("1,2,3") PROPERTY("Lcl Rotation", "0,90,0")),
                 JOIN(2, 0) JOIN(3, 2) JOIN(4, 0) JOIN(5, 4) JOIN(6, 0) JOIN(7, 0) JOIN(1, 3)
                     JOIN(1, 5) JOIN(1, 6));
    assert_int_equal(part_named(level, "bush")->role, TREAD_ROLE_NO_COLLISION);
    check_corner(level, "bush", 0, xyz(1, 1, 0));
    assert_int_equal(tread_level_find(level, "line"), TREAD_NO_BODY);
    assert_int_equal(part_named(level, "leaf-ice")->role, TREAD_ROLE_ICE);
    assert_vec_near(part_named(level, "spawn")->position, xyz(1, 2, 3), 0);
    assert_near(part_named(level, "spawn")->yaw, 90 * TREAD_DEGREES, 1e-9);
    finish(level, NULL);
}

/* The shape raises the triangle's first corner by 4. */
#define MORPH(percent, normals)                                                                    \
    MODEL(2, "hill", "")                                                                           \
    "Deformer: 20, \"Deformer::\", \"BlendShape\" {\n}\n"                                          \
    "Deformer: 21, \"SubDeformer::up\", \"BlendShapeChannel\" {\nDeformPercent: " percent "\n}\n"  \
    "Geometry: 22, \"Geometry::up\", \"Shape\" {\nIndexes: *1 {\na: 0\n}\nVertices: *3 {\na: "     \
    "0,4,0\n}\n" normals "}\n"
#define NORMALS "Normals: *3 {\na: 0,0,0\n}\n"
#define MORPH_JOINS JOIN(2, 0) JOIN(1, 2) JOIN(20, 1) JOIN(21, 20) JOIN(22, 21)

TEST(a_morph_target_has_its_weight_at_time_0) {
    TreadLevel *level = load_fbx(MORPH("0", NORMALS), MORPH_JOINS);
    check_corner(level, "hill", 0, xyz(1, 0, 0));
    finish(level, NULL);
    level = load_fbx(MORPH("25", NORMALS), MORPH_JOINS);
    check_corner(level, "hill", 0, xyz(1, 1, 0));
    finish(level, NULL);
    level = load_fbx(MORPH("25", NORMALS) TAKE(10, 11, "take") CURVE(12, 13, "50,100"),
                     MORPH_JOINS JOIN(11, 10)
                         ANIMATE(11, 12, 13, 21, "DeformPercent", "DeformPercent"));
    check_corner(level, "hill", 0, xyz(1, 2, 0));
    finish(level, "the shape of 'hill' is animated");
}

/* Each bone was bound at 0,1,0, and has since moved. */
#define CLUSTER(id, weights)                                                                       \
    "Deformer: " #id                                                                               \
    ", \"SubDeformer::\", \"Cluster\" {\nIndexes: *3 {\na: 0,1,2\n}\nWeights: *3 {\na: " weights   \
    "\n}\n"                                                                                        \
    "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,-1,0,1\n}\n"                                   \
    "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1\n}\n}\n"
#define SKIN                                                                                       \
    MODEL(2, "tent", "")                                                                           \
    MODEL(3, "hip", AT("0,1,4"))                                                                   \
    MODEL(4, "knee", AT("8,0,0"))                                                                  \
    "Deformer: 20, \"Deformer::\", \"Skin\" {\n}\n" CLUSTER(21, "0.75,1,1") CLUSTER(22, "0.25,0,"  \
                                                                                        "0")
#define SKIN_JOINS                                                                                 \
    JOIN(2, 0)                                                                                     \
    JOIN(3, 0) JOIN(4, 3) JOIN(1, 2) JOIN(20, 1) JOIN(21, 20) JOIN(22, 20) JOIN(3, 21) JOIN(4, 22)

TEST(a_skin_is_posed_by_its_bones_and_moves_only_if_they_move_as_one) {
    TreadLevel *level = load_fbx(SKIN, SKIN_JOINS);
    check_corner(level, "tent", 0, xyz(3, 0, 4));
    finish(level, NULL);
    level = load_fbx(SKIN TAKE(10, 11, "take") CURVE(12, 13, "1,5"),
                     SKIN_JOINS JOIN(11, 10) ANIMATE(11, 12, 13, 3, "Lcl Translation", "Y"));
    check_corner(level, "tent", 1, xyz(3, 2, 4));
    finish(level, NULL);
    level = load_fbx(SKIN TAKE(10, 11, "take") CURVE(12, 13, "4,8"),
                     SKIN_JOINS JOIN(11, 10) ANIMATE(11, 12, 13, 4, "Lcl Translation", "Y"));
    check_corner(level, "tent", 1, xyz(3, 1, 4));
    finish(level, "the shape of 'tent' is animated");
}

#define LIFT MODEL(2, "lift", "") TAKE(10, 11, "up")
#define LIFT_JOINS JOIN(2, 0) JOIN(1, 2) JOIN(11, 10) ANIMATE(11, 12, 13, 2, "Lcl Translation", "Y")

TEST(whatever_is_left_out_has_a_warning_that_names_its_model) {
    static const char *const cases[][3] = {
        {LIFT CURVE_WITH_FLAGS(12, 13, TWO_SECONDS ",0", "0,4", "4"), LIFT_JOINS,
         "the animation of 'lift' cannot be read"},
        {MODEL(2, "hip", PROPERTY("Lcl Scaling", "2,2,2"))
             MODEL(3, "knee", "P: \"InheritType\", \"enum\", \"\", \"\",2\n"),
         JOIN(2, 0) JOIN(3, 2) JOIN(1, 3), "'knee' takes its parent's scale"},
        {MORPH("25", ""), MORPH_JOINS, "'hill' has morph targets that are left out"},
        {MODEL(2, "floor", "")
             MODEL(3, "dome", "") "Geometry: 4, \"Geometry::\", \"NurbsSurface\" {\n}\n",
         JOIN(2, 0) JOIN(3, 0) JOIN(1, 2) JOIN(4, 3), "'dome' has NURBS"},
        {MODEL(2, "floor", "") MODEL(3, "stray", ""), JOIN(2, 0) JOIN(1, 2) JOIN(1, 3),
         "'stray' is not in the file's scene"},
        {LIFT CURVE_WITH_FLAGS(12, 13, "0," TWO_SECONDS, "0,4", "264"), LIFT_JOINS,
         "'lift' moves evenly from key to key"},
        {LIFT CURVE(12, 13, "0,4") TAKE(14, 15, "down") CURVE(16, 17, "0,-4"),
         LIFT_JOINS JOIN(15, 14) ANIMATE(15, 16, 17, 2, "Lcl Translation", "Y"),
         "'lift' follows the animation"},
        {LIFT CURVE(12, 13, "0,4") LAYER(15) CURVE(16, 17, "0,1"),
         LIFT_JOINS JOIN(15, 10) ANIMATE(15, 16, 17, 2, "Lcl Translation", "Y"),
         "'lift' is animated in layers"},
        {LIFT CURVE(12, 13, "1,4"),
         JOIN(2, 0) JOIN(1, 2) JOIN(11, 10) ANIMATE(11, 12, 13, 2, "Lcl Scaling", "Y"),
         "the scale of 'lift' is animated"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        describe_case("%s", cases[i][2]);
        finish(load_fbx(cases[i][0], cases[i][1]), cases[i][2]);
    }
}

#define RANGED_TAKE(stop)                                                                          \
    "AnimationStack: 10, \"AnimStack::\", \"\" {\nProperties70: {\nP: \"LocalStop\", \"KTime\", "  \
    "\"Time\", \"\"," stop "\n}\n}\n" LAYER(11)
#define LATE_CURVE CURVE_WITH_FLAGS(12, 13, "46186158000," TWO_SECONDS, "0,4", "4")

TEST(a_take_waits_for_its_first_key_and_plays_keys_beyond_its_range) {
    TreadLevel *level =
        load_fbx(MODEL(2, "lift", "") RANGED_TAKE(TWO_SECONDS) LATE_CURVE, LIFT_JOINS);
    check_corner(level, "lift", 1.5, xyz(1, 2, 0));
    finish(level, NULL);
    level = load_fbx(MODEL(2, "lift", "") RANGED_TAKE("1924423250") LATE_CURVE, LIFT_JOINS);
    check_corner(level, "lift", 0.5, xyz(1, 2, 0));
    finish(level, NULL);
}

TEST(records_that_a_level_does_not_need_cannot_stop_it_loading) {
    TreadLevel *level =
        load_fbx(MODEL(2, "lift",
                       "P: \"tint\", \"ColorAndAlpha\", \"\", \"U\",1,0,0,1\nP: \"cue\", "
                       "\"KTime\", \"Time\", \"U\",5\n")
                     TAKE(10, 11, "up") "AnimationCurveNode: 12, \"AnimCurveNode::\", \"\" {\n}\n"
                                        "AnimationCurve: 13, \"AnimCurve::\", \"\" {\nKeyTime: *0 "
                                        "{\na: \n}\nKeyValueFloat: *0 {\na: \n}\n}\n",
                 LIFT_JOINS);
    check_corner(level, "lift", 1, xyz(1, 0, 0));
    finish(level, NULL);
    level = load_fbx(
        MODEL(
            2, "floor",
            "") "Geometry: 3, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 7,0,0,0,0,0,0,0,1\n}\n"
                "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementNormal: 0 {\nNormals: *2 "
                "{\na: -1.#IND,0\n}\n}\n"
                "Layer: 0 {\nLayerElement: {\nType: \"LayerElementNormal\"\nTypedIndex: "
                "0\n}\n}\n}\n",
        JOIN(2, 0) JOIN(3, 2));
    check_corner(level, "floor", 0, xyz(7, 0, 0));
    finish(level, NULL);
    write_fbx(MODEL(2, "floor",
                    "") "Texture: 3, \"Texture::\", \"\" {\n}\n"
                        "Video: 4, \"Video::\", \"Clip\" {\nContent: ,\n\"not base 64.\"\n}\n",
              JOIN(2, 0) JOIN(1, 2) JOIN(4, 3));
    assert_that(tread_level_load("scene.fbx", &(TreadLevelOptions){.scale = 1, .with_colors = true},
                                 &level, NULL));
    finish(level, NULL);
}

TEST(a_scene_that_is_no_tree_or_has_a_broken_animation_or_skin_is_refused) {
    static const char *const cases[][3] = {
        {MODEL(2, "a", "") MODEL(3, "b", ""), JOIN(2, 0) JOIN(3, 2) JOIN(2, 3),
         "'a' has two parents"},
        {MODEL(2, "a", "") MODEL(3, "b", ""), JOIN(3, 2) JOIN(2, 3), "its own ancestor"},
        {SKIN, SKIN_JOINS JOIN(21, 20), "the bone 'hip' twice"},
        {SKIN, SKIN_JOINS JOIN(3, 22), "a broken bone"},
        {MODEL(0, "a", ""), JOIN(0, 0), "id of 0"},
        {MODEL(2, "a", "") MODEL(2, "b", ""), JOIN(2, 0), "the same id"},
        {LIFT CURVE(12, 13, "0,1e30"),
         JOIN(2, 0) JOIN(11, 10) ANIMATE(11, 12, 13, 2, "Lcl Rotation", "Y"),
         "'lift' has a broken animation"},
        {LIFT CURVE(12, 13, "0,1"),
         JOIN(2, 0) JOIN(11, 10) ANIMATE(11, 12, 13, 2, "Lcl Rotation", "W"),
         "'lift' has a broken animation"},
        {LIFT CURVE(12, 13, "0,1e30"), LIFT_JOINS, "the animation of 'lift'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_fbx(cases[i][0], cases[i][1]);
        assert_refused(shell("tread info scene.fbx"), cases[i][2]);
    }
    write_fbx(SKIN, SKIN_JOINS);
    assert_refused(shell("sed -i 's/a: 0,1,2$/a: 0,1,3/' scene.fbx; tread info scene.fbx"),
                   "'tent'", "out of range");
}

/* Three platforms with loops of different lengths, saved in the middle of their animations, and
 * other things that a designer makes. */
static const char BLENDER_SCENE[] =
    "import bpy, math\n"
    "bpy.ops.wm.read_factory_settings(use_empty=True)\n"
    "def add(make, name, *place):\n"
    "    make(location=place)\n"
    "    bpy.context.object.name = name\n"
    "    return bpy.context.object\n"
    "def key(thing, path, keys):\n"
    "    for frame, value in keys.items():\n"
    "        setattr(thing, path, value)\n"
    "        thing.keyframe_insert(path, frame=frame)\n"
    "cube, empty = bpy.ops.mesh.primitive_cube_add, bpy.ops.object.empty_add\n"
    "key(add(cube, 'Table', 5, 0, 0), 'rotation_euler', {1: (0, 0, 0), 97: (0, 0, 2 * math.pi)})\n"
    "lift = add(cube, 'Cube', 0, 5, 0)\n"
    "key(lift, 'location', {1: (0, 5, 0), 25: (0, 5, 3), 49: (0, 5, 0)})\n"
    "lift.name, lift.scale = 'Lift', (10, 2, 0.1)\n"
    "ferry = add(cube, 'Ferry', -5, 0, 0)\n"
    "key(ferry, 'location', {1: (-5, 0, 0), 31: (-5, 8, 0), 61: (-5, 0, 0)})\n"
    "ferry.scale.x = -1\n"
    "add(cube, 'Mast', 1, 0, 2).parent = ferry\n"
    "add(empty, 'spawn', 1, 2, 0).rotation_euler.z = math.pi / 2\n"
    "add(empty, 'End-goal', 4, 4, 1).scale = (1, 2, 3)\n"
    "kit = bpy.data.collections.new('Kit')\n"
    "leaf = add(cube, 'Leaf-nocol', 0, 0, 1)\n"
    "leaf.users_collection[0].objects.unlink(leaf)\n"
    "kit.objects.link(leaf)\n"
    "tree = add(empty, 'Tree', 8, 0, 0)\n"
    "tree.instance_type, tree.instance_collection = 'COLLECTION', kit\n"
    "bpy.context.scene.frame_set(20)\n"
    "bpy.ops.export_scene.fbx(filepath='level.fbx')\n"
    "bpy.ops.export_scene.gltf(filepath='level.glb')\n";

static TreadBox bounds_at(const TreadLevel *level, const TreadPart *part, double time) {
    TreadBox box = {part->position, part->position};
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        const TreadVec3 p = corner_at(level, part, i, time);
        box = i == 0
                  ? (TreadBox){p, p}
                  : (TreadBox){{fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)},
                               {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
    }
    return box;
}

/* Blender drops the FBX keys that change a position by less than a thousandth. */
LONG_TEST(blender_s_default_fbx_export_is_the_same_level_as_its_gltf_export) {
    require_command("blender");
    write_text("scene.py", BLENDER_SCENE);
    assert_int_equal(shell("blender --background --python-exit-code 1 --python scene.py").status,
                     0);
    TreadLevel *fbx = load("level.fbx");
    TreadLevel *gltf = load("level.glb");
    EACH(char *, name, "Table", "Lift", "Ferry", "Mast", "spawn", "End-goal", "Leaf-nocol") {
        const TreadPart *part = part_named(fbx, *name);
        const TreadPart *expected = part_named(gltf, *name);
        for (int step = 0; step < 30; step++) {
            const double time = 0.37 * step;
            describe_case("%s at %g s", *name, time);
            assert_vec_near(bounds_at(fbx, part, time).min, bounds_at(gltf, expected, time).min,
                            0.005);
            assert_vec_near(bounds_at(fbx, part, time).max, bounds_at(gltf, expected, time).max,
                            0.005);
        }
        assert_int_equal(part->role, expected->role);
        assert_int_equal(part->is_animated, expected->is_animated);
    }
    assert_near(part_named(fbx, "spawn")->yaw, 90 * TREAD_DEGREES, 1e-9);
    finish(fbx, NULL);
    tread_level_destroy(gltf);
}

TEST(a_materials_name_gives_its_triangles_a_surface) {
    write_fbx(
        MODEL(
            2, "rink",
            "") "Geometry: 3, \"Geometry::\", \"Mesh\" {\n"
                "Vertices: *9 {\na: 1,0,0,0,0,0,0,0,1\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
                "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
                "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
                "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: "
                "0\n}\n}\n}\n"
                "Material: 4, \"Material::Blue-ice\", \"\" {\n}\n",
        JOIN(2, 0) JOIN(3, 2) JOIN(4, 2));
    TreadLevel *level = load("scene.fbx");
    const uint8_t *surfaces = part_named(level, "rink")->triangle_surfaces;
    assert_that(surfaces != NULL && surfaces[0] == TREAD_ROLE_ICE);
    tread_level_destroy(level);
}
