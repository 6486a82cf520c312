/* Level files must be read correctly, or refused with the cause. */
#include "support/manifest.h"
#include "support/program/program.h"

#include <stdio.h>

static void check_info(const char *info, size_t triangles, TreadBox bounds, double tolerance) {
    assert_near(labelled_point(info, "triangles ").x, (double)triangles, 0);
    assert_vec_near(labelled_point(info, "\nmin "), bounds.min, tolerance);
    assert_vec_near(labelled_point(info, "\nmax "), bounds.max, tolerance);
}

TEST(every_listed_file_has_its_listed_bounds) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    for (const ManifestRow *row = rows, *end = rows + read_manifest(rows); row < end; row++) {
        const Output output = shell("tread info '%s'", row->path);
        assert_int_equal(output.status, 0);
        check_info(output.out, row->triangles, row->bounds, 0.002);
    }
}

LONG_TEST(a_clear_floor_is_found_in_every_real_level) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    write_text("run.txt", "0.5 forward=1\n0.75 end");
    for (const ManifestRow *row = rows, *end = rows + read_real_levels(rows); row < end; row++) {
        int clear_directions = 0;
        for (int yaw = 0; yaw < 360; yaw += 90) {
            const char *trace = output_of("tread sim '%s' --scale %g --script run.txt --yaw %d",
                                          row->path, row->scale, yaw);
            assert_near(trace_number(trace, 30, "y"), trace_number(trace, 0, "y"), 0);
            clear_directions +=
                count_occurrences(trace, "hit") == 0 && trace_number(trace, -1, "grounded") == 1;
        }
        /* Two directions are enough, because the inn level is cramped. */
        assert_that(clear_directions >= 2);
    }
}

TEST(a_truncated_real_file_is_refused) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    bool has_cut_any = false;
    for (const ManifestRow *row = rows, *end = rows + read_manifest(rows); row < end; row++) {
        const char *extension = strrchr(row->name, '.');
        /* Part of an OBJ file can be a valid file, so OBJ files are left out. */
        if (strcmp(extension, ".obj") != 0) {
            assert_refused(shell("head -c $(($(wc -c < '%s') / 2)) '%s' > cut%s; tread info cut%s",
                                 row->path, row->path, extension, extension),
                           "cut", "truncated");
            has_cut_any = true;
        }
    }
    if (!has_cut_any) {
        skip_test("the manifest in TREAD_DATA lists only OBJ files");
    }
}

TEST(an_obj_file_is_read_however_it_was_saved) {
    EACH(char *, text, "v 0 0 0\nv 4 0 0\nv 4 1 2\nv 0 1 2\nf 1 2 3 4\n",
         "\xEF\xBB\xBFv 0 0 0\r\nv 4 0 0\r\nv 4 1 2\r\nv 0 1 2\r\nf 1 2 3 4",
         "mtllib none.mtl\nusemtl x\n\tv 0 0 0 1 0 0\nv  4e0 0 0 # here\nv 4 1 \\\n2\nv 0 1 2\nvt "
         "0 0\nl 1 2\nf -4/1 -3/1/ -2//1 -1\n") {
        write_text("a level.OBJ", *text);
        check_info(output_of("tread info 'a level.OBJ'"), 2, (TreadBox){{0, 0, 0}, {4, 1, 2}}, 0);
    }
    check_info(output_of("tread info 'a level.OBJ' --scale 0.5 --up z"), 2,
               (TreadBox){{0, 0, -0.5}, {2, 1, 0}}, 0);
}

TEST(an_obj_file_far_from_the_origin_keeps_its_millimetres) {
    write_text("far.obj", "v 100000.001 0.002 -100000.003\nv 100010.004 0 -100000\nv 100000.002 1 "
                          "-99990.005\nf 1 2 3\n");
    check_info(output_of("tread info far.obj"), 1,
               (TreadBox){{100000.001, 0, -100000.003}, {100010.004, 1, -99990.005}}, 1e-4);
}

TEST(a_broken_obj_file_is_refused_with_its_line_and_the_cause) {
    static const char *const cases[][3] = {
        {"v 0 0 0\nv 1 nan 0\nv 0 0 1\nf 1 2 3", "line 2", "'nan'"},
        {"v 0 0 0\nv 1,5 0 0\nv 0 0 1\nf 1 2 3", "line 2", "decimal comma"},
        {"v 0 0 0\nv 1 0 0\nv 0 0", "line 3", "missing"},
        {"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 4", "line 4", "out of range"},
        {"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 0 1 2", "line 4", "out of range"},
        {"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2", "line 4", "at least 3"},
        {"v 0 0 1e30", "line 1", "limit"},
        {"<html>", "line 1", "not an OBJ statement"},
        {"", "bad.obj", "no triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.obj", cases[i][0]);
        assert_refused(shell("tread info bad.obj"), "bad.obj", cases[i][1], cases[i][2]);
    }
    assert_refused(shell("tread info none.glb"), "none.glb", "No such file");
    assert_refused(shell("cp bad.obj level.blend; tread info level.blend"), "level.blend",
                   "unknown format");
}

TEST(names_decide_what_is_solid_and_where_the_player_starts) {
    write_text("named.obj", FLOOR_OBJ "v -9 0 -2\nv 9 0 -2\nv 0 9 -2\no Big Bush-NoCol.001\ng "
                                      "mesh\nf 5 6 7\no old-noimp\nf 5 6 7\n"
                                      "v -9 0 -4\nv 9 0 -4\nv 0 9 -4\no wall-colonly\nf 8 9 10\n"
                                      "v 0 0 1\nv 2 0 1\nv 1 1 3\no Spawn\nf 11 12 13\n");
    const char *info = output_of("tread info named.obj");
    assert_contains(info, "triangles 5\n");
    assert_contains(info, "\nsolid 3\n");
    assert_contains(info, "\nnocol Big Bush-NoCol.001\n");
    write_text("run.txt", "0 forward=1\n3 end");
    const char *trace = output_of("tread sim named.obj --script run.txt");
    assert_near(trace_number(trace, 0, "x"), 1, 0);
    assert_near(trace_number(trace, 0, "z"), 2, 0);
    assert_near(trace_number(trace, -1, "z"), -3.6, 0.001);
}

TEST(the_spawn_that_is_found_is_on_the_floor_and_not_inside_it) {
    write_text("slab.obj", "v -9 -4 -9\nv 9 -4 -9\nv 9 -4 9\nv -9 -4 9\nv -9 0 -9\nv 9 0 -9\nv 9 0 "
                           "9\nv -9 0 9\nf 1 2 3 4\nf 8 7 6 5\n");
    write_text("run.txt", "0 end");
    assert_near(trace_number(output_of("tread sim slab.obj --script run.txt"), 0, "y"), 0, 0.002);
    write_text("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    assert_refused(shell("tread sim wall.obj --script run.txt"), "wall.obj", "no floor", "--spawn");
}

/* Writes a square of two triangles under a node at (10, 0, 0), and a `spawn` node. */
static void write_gltf(float last_x, uint16_t last_index, const char *more_json) {
    const struct {
        float points[12];
        uint16_t indices[6];
    } buffer = {{0, 0, 0, 1, 0, 0, 1, 0, 1, last_x, 0, 1}, {0, 1, 2, 0, 2, last_index}};
    char json[2048];
    snprintf(
        json, sizeof json,
        "\xEF\xBB\xBF{\"asset\":{\"version\":\"2.0\"},%s\"scene\":0,\"scenes\":[{\"nodes\":[0,1]}],"
        "\"nodes\":[{\"mesh\":0,\"translation\":[10,0,0]},{\"name\":\"spawn\",\"translation\":[1,2,"
        "3]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"},"
        "{\"bufferView\":1,\"componentType\":5123,\"count\":6,\"type\":\"SCALAR\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48},{\"buffer\":0,\"byteOffset\":48,"
        "\"byteLength\":12}],"
        "\"buffers\":[{\"uri\":\"square.bin\",\"byteLength\":60}]}",
        more_json);
    write_text("square.gltf", json);
    write_bytes("square.bin", &buffer, sizeof buffer);
}

TEST(a_gltf_file_is_read_right_or_refused) {
    write_gltf(0, 3, "");
    const char *info = output_of("tread info square.gltf --scale 2");
    check_info(info, 2, (TreadBox){{20, 0, 0}, {22, 0, 2}}, 0);
    assert_vec_near(labelled_point(info, "spawn "), xyz(2, 4, 6), 0);
    assert_refused(shell("rm square.bin; tread info square.gltf"), "square.gltf", "square.bin");
    write_gltf(NAN, 3, "");
    assert_refused(shell("tread info square.gltf"), "square.gltf", "NaN");
    write_gltf(0, 4, "");
    assert_refused(shell("tread info square.gltf"), "square.gltf", "out of range");
    write_gltf(0, 3, "\"extensionsRequired\":[\"EXT_mesh_manifold\"],");
    assert_refused(shell("tread info square.gltf"), "square.gltf", "EXT_mesh_manifold");
    write_gltf(0, 3, "\n\n,");
    assert_refused(shell("tread info square.gltf"), "square.gltf", "line 3", "JSON");
}

TEST(an_fbx_file_has_its_unit_and_its_up_axis_applied) {
    write_text("z-up.fbx", "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXHeaderVersion: "
                           "1003\nFBXVersion: 7400\n}\n"
                           "GlobalSettings: {\nVersion: 1000\nProperties70: {\n"
                           "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\nP: \"FrontAxis\", "
                           "\"int\", \"Integer\", \"\",1\n"
                           "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\nP: "
                           "\"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n}\n}\n"
                           "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 "
                           "{\na: 0,0,0,400,0,0,0,200,100\n}\n"
                           "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::ramp\", "
                           "\"Mesh\" {\nVersion: 232\n}\n}\n"
                           "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n");
    check_info(output_of("tread info z-up.fbx"), 1, (TreadBox){{0, 0, -2}, {4, 1, 0}}, 1e-6);
}

TEST(stl_and_ply_files_are_read_whole_or_refused) {
    const TreadBox bounds = {{0, 0, 0}, {4, 1, 2}};
    const float points[] = {0, 0, 0, 4, 0, 0, 0, 1, 2};
    unsigned char stl[134] = {[80] = 1};
    memcpy(stl + 96, points, sizeof points);
    write_bytes("binary.stl", stl, sizeof stl);
    write_text("text.stl", "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 4 0 "
                           "0\nvertex 0 1 2\nendloop\nendfacet\nendsolid\n");
    write_text("text.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty "
                           "float y\nproperty float z\n"
                           "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 "
                           "0 0\n4 0 0\n0 1 2\n3 0 1 2\n");
    write_bytes("points", points, sizeof points);
    write_bytes("face", "\3\0\0\0\0\1\0\0\0\2\0\0\0", 13);
    output_of(
        "head -n 9 text.ply | sed s/ascii/binary_little_endian/ | cat - points face > binary.ply");
    EACH(char *, name, "binary.stl", "text.stl", "text.ply", "binary.ply") {
        check_info(output_of("tread info %s", *name), 1, bounds, 0);
        assert_refused(shell("head -c -4 %s > cut-%s; tread info cut-%s", *name, *name, *name),
                       *name, "truncated");
    }
    assert_refused(shell("sed 's/^3 0 1 2/3 0 1 7/' text.ply > bad.ply; tread info bad.ply"),
                   "bad.ply", "out of range");
}

TEST(a_hash_within_an_obj_name_is_part_of_it) {
    write_text("hash.obj", "o Pool#1-water # deep\nv 0 0 0#a\nv 9 0 0\nv 0 0 9\nf 1 2 3#b\n");
    assert_contains(output_of("tread info hash.obj"), "water Pool#1-water\n");
}
