/* Loads the same level in every format: whole, truncated and corrupt. */
#include "../../formats/level/path.h"
#include "support/program/samples.h"

#include <locale.h>
#include <stdio.h>
#include <tread/level.h>

/* The coarsest samples quantize 16 m to 16 bits, so a vertex can be off by this many metres. */
#define QUANTUM (16.0 / 65535)

#define FOLDER "мои 关卡 100%25 #1"

static size_t triangles_of(const TreadLevel *level) {
    size_t count = 0;
    size_t triangles = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (size_t i = 0; i < count; i++) {
        triangles += parts[i].triangle_count;
    }
    return triangles;
}

static TreadLevel *load(const char *path) {
    TreadLevel *level = NULL;
    TreadError error;
    if (!tread_level_load(path, &(TreadLevelOptions){.scale = 1, .with_colors = true}, &level,
                          &error)) {
        FAIL_TEST("%s", error.message);
    }
    return level;
}

static void check_sample(TreadLevel *level) {
    assert_int_equal(triangles_of(level), SAMPLE_TRIANGLES);
    assert_vec_near(tread_level_bounds(level).min, SAMPLE_BOUNDS.min, QUANTUM);
    assert_vec_near(tread_level_bounds(level).max, SAMPLE_BOUNDS.max, QUANTUM);
    tread_level_destroy(level);
}

static void check_samples(const char *prefix) {
    EACH(char *, name, SAMPLE_NAMES) {
        char path[256];
        snprintf(path, sizeof path, "%s%s", prefix, *name);
        describe_case("%s", path);
        check_sample(load(path));
    }
}

TEST(every_format_gives_the_same_level_on_any_path_and_in_any_locale) {
    write_samples();
    check_samples("");
    output_of("mkdir '%s' && cp *.bin '%s' && for f in *.*; do cp $f \"%s/طويل a.$f\"; done",
              FOLDER, FOLDER, FOLDER);
    check_samples(FOLDER "/طويل a.");
    EACH(char *, name, "tr_TR.ISO-8859-9", "ps_AF.UTF-8") {
        enter_locale(*name);
        check_samples("");
        assert_that(setlocale(LC_ALL, "C") != NULL);
    }
}

TEST(a_text_level_may_be_saved_as_on_windows) {
    write_samples();
    EACH(char *, name, "plain.obj", "text.stl", "text.ply", "text.fbx", "plain.gltf") {
        char path[64];
        snprintf(path, sizeof path, "saved-%s", *name);
        output_of("{ printf '\\357\\273\\277'; sed 's/$/\\r/' %s; } > %s", *name, path);
        check_sample(load(path));
    }
    output_of("tr a-z A-Z < text.stl > LOUD.STL; { cat binary.stl; echo; } > padded.stl");
    output_of("mkdir -p data; cp plain.bin data; sed 's/plain.bin/data\\\\\\\\&/' plain.gltf > "
              "slash.gltf");
    EACH(char *, name, "LOUD.STL", "padded.stl", "slash.gltf") {
        check_sample(load(*name));
    }
}

TEST(a_name_still_counts_after_its_mesh_is_quantized) {
    write_samples();
    EACH(char *, name, "quantized.glb", "meshopt.glb") {
        assert_contains(output_of("tread info %s", *name),
                        "\nsolid 2\nparts 2\nnocol tent-nocol\n");
    }
}

/* Writes each prefix of the file `whole` to the file `cut` in turn, and loads `level_name`. */
static void check_cuts(const char *whole, const char *cut, const char *level_name) {
    static char bytes[16384];
    const size_t size = read_bytes(whole, bytes, sizeof bytes);
    for (size_t kept = 1; kept < size; kept += 1 + size / 1000) {
        TreadLevel *level = NULL;
        TreadError error;
        describe_case("%zu bytes of %s", kept, whole);
        remove(cut);
        write_bytes(cut, bytes, kept);
        if (tread_level_load(level_name, NULL, &level, &error)) {
            check_sample(level);
        } else {
            assert_contains(error.message, "truncated");
        }
    }
    assert_refused(shell("head -c %zu %s > %s; tread info %s", size / 2, whole, cut, level_name),
                   "truncated");
}

TEST(a_file_cut_anywhere_is_refused_unless_nothing_of_the_level_is_lost) {
    write_samples();
    EACH(char *, name, SAMPLE_NAMES) {
        char cut[64];
        snprintf(cut, sizeof cut, "cut-%s", *name);
        if (strcmp(*name, "plain.obj") != 0) {
            check_cuts(*name, cut, cut);
        }
    }
    EACH(char *, name, "plain", "meshopt", "draco") {
        char buffer[64];
        snprintf(buffer, sizeof buffer, "%s.bin", *name);
        output_of("sed s/%s/cut.bin/ %s.gltf > part.gltf", buffer, *name);
        check_cuts(buffer, "cut.bin", "part.gltf");
    }
}

TEST(an_obj_file_that_stops_within_a_statement_is_refused) {
    EACH(char *, end, "v 1 2", "f 1 2", "f 1/1 2/2 3", "f 1//1 2//1 3 ") {
        assert_refused(
            shell("printf '%sv 0 1 0\\n%s' > cut.obj; tread info cut.obj", FLOOR_OBJ, *end),
            "line 7", "truncated");
    }
}

TEST(an_obj_file_that_stops_among_vertices_loads_with_a_warning) {
    EACH(char *, end, "v 1 2 3", "vn 0 1") {
        output_of("printf '%s%s' > cut.obj", FLOOR_OBJ, *end);
        TreadLevel *level = load("cut.obj");
        assert_that(triangles_of(level) == 2 && tread_level_warning(level, 0) != NULL);
        assert_contains(tread_level_warning(level, 0), "may be truncated");
        tread_level_destroy(level);
    }
}

TEST(an_obj_object_of_lines_alone_is_left_out_with_a_warning) {
    write_text("wire.obj", FLOOR_OBJ "l 1 3\no rail\nl 1 2\nl 2 3\no sketch-noimp\np 1\n");
    TreadLevel *level = load("wire.obj");
    assert_that(tread_level_warning(level, 0) != NULL && tread_level_warning(level, 1) == NULL);
    assert_contains(tread_level_warning(level, 0), "'rail' has only points or lines");
    tread_level_destroy(level);
}

TEST(a_text_needs_no_last_line_break_and_may_end_in_nul) {
    write_samples();
    EACH(char *, name, "plain.obj", "text.stl", "text.ply", "text.fbx") {
        EACH(char *, end, "", "\\0", "\\n\\0", "\\r\\n\\0\\0\\0") {
            char path[64];
            snprintf(path, sizeof path, "ended-%s", *name);
            output_of("printf '%%s%s' \"$(cat %s)\" > %s", *end, *name, path);
            check_sample(load(path));
        }
    }
    /* The last index is shorter than the one before it, and the last vertex is unused. */
    output_of("{ seq -f 'v %%g 0 1' 13; printf 'f 10 12 1'; } > short.obj");
    output_of("sed 's/vertex 8/vertex 13/; s/^3 7 5 4/3 7 10 1/; s/^2 0.5 "
              "3/&\\n&\\n&\\n&\\n&\\n&/' text.ply | head -c -1 > short.ply");
    assert_contains(output_of("tread info short.obj --scale 1"), "triangles 1\n");
    assert_contains(output_of("tread info short.ply"), "triangles 5\n");
}

TEST(a_text_whose_end_was_overwritten_with_zeros_is_refused) {
    write_samples();
    EACH(char *, name, "plain.obj", "text.stl", "text.ply") {
        assert_refused(
            shell("head -c -18 %s > zeroed-%s; truncate -s +18 zeroed-%s; tread info zeroed-%s",
                  *name, *name, *name, *name),
            *name);
    }
}

static void check_edit(const char *name, const char *edit, const char *cause) {
    assert_refused(shell("sed '%s' %s > bad-%s; tread info bad-%s", edit, name, name, name), name,
                   cause);
}

TEST(a_vertex_that_is_no_number_is_refused_in_every_format) {
    write_samples();
    EACH(char *, name, "plain.obj", "text.stl", "text.ply") {
        check_edit(*name, "s/2.75/nan/", "'nan' is not a finite number");
        check_edit(*name, "s/2.75/-1.#IND/; s/^v 2 -1.*/v 2 inf 2/", "not a finite number");
        check_edit(*name, "s/2.75/2,75/", "decimal comma");
        check_edit(*name, "s/2.75/1e10/", "coordinate limit");
    }
    check_edit("text.fbx", "s/2.750000/nan/", "NaN");
    check_edit("text.fbx", "s/2.750000/1.#QNAN/", "NaN");
    check_edit("text.fbx", "s/2.750000/1e10/", "coordinate limit");
    check_edit("plain.gltf", "s/\"mesh\": 1/&, \"translation\": [0, NaN, 0]/", "NaN");
    check_edit("plain.gltf", "s/\"mesh\": 1/&, \"translation\": [0, null, 0]/", "finite");
    output_of("sed s/plain.bin/bad.bin/ plain.gltf > bad.gltf");
    EACH(float, value, NAN, INFINITY) {
        write_changed("binary.stl", "bad.stl", &(float){2.75F}, value, sizeof *value);
        write_changed("binary.ply", "bad.ply", &(float){2.75F}, value, sizeof *value);
        write_changed("plain.glb", "bad.glb", &(float){2.75F}, value, sizeof *value);
        write_changed("plain.bin", "bad.bin", &(float){2.75F}, value, sizeof *value);
        write_changed("binary.fbx", "bad.fbx", &(double){275}, &(double){*value}, sizeof(double));
        EACH(char *, name, "bad.stl", "bad.ply", "bad.glb", "bad.gltf", "bad.fbx") {
            assert_refused(shell("tread info %s", *name), *name, "NaN or infinite");
        }
    }
}

TEST(an_index_out_of_range_is_refused_in_every_format) {
    write_samples();
    check_edit("plain.obj", "s/^f 7/f 9/", "out of range");
    check_edit("plain.obj", "s/^f 7/f -9/", "out of range");
    check_edit("text.ply", "s/^3 7/3 8/", "out of range");
    check_edit("text.ply", "s/^3 7/3 -1/", "out of range");
    check_edit("text.fbx", "s/3,1,-1/4,1,-1/", "out of range");
    EACH(char *, edit, "s/\"mesh\": 1/\"mesh\": 2/", "s/\"POSITION\": 0/\"POSITION\": 99/",
         "s/\"scene\": 0/\"scene\": 1/", "s/\"bufferView\": 0/\"bufferView\": -1/",
         "s/\"buffer\": 0/\"buffer\": 0.5/", "s/\"mesh\": 1/&, \"children\": [9]/") {
        check_edit("plain.gltf", *edit, "out of range");
    }
    write_changed("binary.ply", "bad.ply", (int32_t[]){7, 5, 4}, (int32_t[]){8, 5, 4}, 12);
    write_changed("plain.glb", "bad.glb", (int32_t[]){6, 7, 8}, (int32_t[]){6, 7, 9}, 12);
    write_changed("binary.fbx", "bad.fbx", (int32_t[]){2, 3, -1}, (int32_t[]){4, 3, -1}, 12);
    EACH(char *, name, "bad.ply", "bad.glb", "bad.fbx") {
        assert_refused(shell("tread info %s", *name), *name, "out of range");
    }
}

TEST(a_file_that_disagrees_with_itself_is_refused) {
    write_samples();
    check_edit("plain.gltf", "1i version https://git-lfs", "Git LFS pointer");
    check_edit("text.stl", "4d", "expected 'vertex'");
    check_edit("text.ply", "s/face 5/face 4/", "more than its header");
    check_edit("text.ply", "s/^3 7 5 4/& 1/", "more values");
    check_edit("text.ply", "s/float z/float w/", "lacks x, y or z");
    check_edit("text.ply", "s/float z/real z/", "unknown type");
    check_edit("plain.gltf", "s/\"2.0\"/\"1.0\"/", "version");
    check_edit("plain.gltf", "s/\"mesh\": 1/&, \"children\": [0]/", "two parents");
    check_edit("plain.gltf", "s/\"count\": 9/\"count\": 8/", "not whole triangles");
    check_edit("meshopt.gltf", "s/\"byteStride\":8,\"mode/\"byteStride\":6,\"mode/g", "byteStride");
    check_edit("meshopt.gltf", "s/\"ATTRIBUTES\",\"count\":8/&0/g", "meshopt data is broken");
    check_edit("meshopt.gltf", "s/\"mesh\":0/&,\"skin\":0/", "skin");
    check_edit("draco.gltf",
               "s/\"buffer\": 0, \"byteLength\": [0-9]*/\"buffer\": 0, \"byteLength\": 20/",
               "Draco data is broken");
}

static uint32_t first_color(const char *path) {
    size_t count = 0;
    TreadLevel *level = load(path);
    const uint32_t color = *tread_level_parts(level, &count)->colors;
    tread_level_destroy(level);
    return color;
}

TEST(colours_come_from_materials_textures_and_vertices_and_may_be_missing) {
    output_of("mkdir -p 'a b' && cp '%s'/tests/fuzz/seeds/*/features.gltf "
              "'%s'/tests/fuzz/seeds/ply/* 'a b'",
              SOURCE_DIR, SOURCE_DIR);
    assert_int_equal(first_color("a b/colors.ply"), 0xFF0000);
    output_of("sed -i 's/\"COLOR_0\":0,//; s/\\[1,0,0,1\\],\"base/[1,1,0,1],\"base/' 'a "
              "b/features.gltf'");
    assert_int_equal(first_color("a b/features.gltf"), 0xFFFF00);
    write_text("a b/none.png", "P6 1 1 255 \x40\x80\xC0");
    assert_int_equal(first_color("a b/features.gltf"), 0x408000);
    write_text("a b/floor.obj", "mtllib my paints.mtl\nusemtl grass\n" FLOOR_OBJ);
    assert_int_equal(first_color("a b/floor.obj"), 0xCACACA);
    write_text("a b/my paints.mtl", "newmtl grass\nKd 0 1 0\nmap_Kd gone.png\n");
    assert_int_equal(first_color("a b/floor.obj"), 0x00FF00);
    write_text("a b/my paints.mtl", "\xEF\xBB\xBFnewmtl grass\r\nKd 0 1 0");
    assert_int_equal(first_color("a b/floor.obj"), 0x00FF00);
    EACH(char *, text, "", "map_Kd a.png\nnewmtl\nKd 1 0 0\n", "newmtl grass\nKd nan 0 0\n") {
        write_text("a b/my paints.mtl", *text);
        assert_int_equal(first_color("a b/floor.obj"), 0xCACACA);
    }
}

TEST(an_obj_object_has_several_materials_from_several_files_named_anywhere) {
    write_text("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    write_text("b.mtl", "newmtl green\nKd 0 1 0\n");
    write_text("paints.obj",
               "mtllib a.mtl\nusemtl green\nf 1 2 3\nusemtl red\nf 1 2 3\nusemtl gone\n"
               "f 1 2 3\nusemtl blue\ng next\nf 1 2 3\nmtllib b.mtl\n"
               "v 0 0 0\nv 0 0 5\nv 5 0 0\n");
    size_t count = 0;
    TreadLevel *level = load("paints.obj");
    const TreadPart *parts = tread_level_parts(level, &count);
    assert_that(count == 2 && parts[0].triangle_count == 3);
    assert_memory_equal(parts[0].colors, ((uint32_t[]){0x00FF00, 0xFF0000, 0xCACACA}), 12);
    assert_int_equal(parts[1].colors[0], 0x0000FF);
    tread_level_destroy(level);
}

TEST(a_level_s_folder_ends_at_a_backslash_or_a_drive_on_windows_alone) {
    static const struct {
        const char *path, *on_windows, *on_posix;
    } cases[] = {{"levels\\cave.gltf", "levels\\", ""},
                 {"C:\\game/levels\\cave.gltf", "C:\\game/levels\\", "C:\\game/"},
                 {"\\\\host\\share\\a/cave.obj", "\\\\host\\share\\a/", "\\\\host\\share\\a/"},
                 {"D:cave.fbx", "D:", ""},
                 {"cave.fbx", "", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        describe_case("%s", cases[i].path);
        assert_int_equal(folder_length(cases[i].path, WINDOWS_SEPARATORS),
                         strlen(cases[i].on_windows));
        assert_int_equal(folder_length(cases[i].path, POSIX_SEPARATORS), strlen(cases[i].on_posix));
    }
}

TEST(vertex_colours_that_are_a_blend_mask_are_not_drawn_in_ply_or_fbx) {
    require_command("assimp");
    EACH(char *, color, "0 0 0", "200 150 100") {
        output_of(
            "{ printf 'ply\\nformat ascii 1.0\\nelement vertex 3\\n'; printf 'property float "
            "%%s\\n' x y z; "
            "printf 'property uchar %%s\\n' red green blue; "
            "printf 'element face 1\\nproperty list uchar int vertex_indices\\nend_header\\n'; "
            "printf '%%s %s\\n' '0 0 0' '0 0 5' '5 0 0'; echo 3 0 1 2; } > tint.ply; "
            "assimp export tint.ply tint.fbx -ffbxa > /dev/null",
            *color);
        const bool is_mask = **color == '0';
        assert_int_equal(first_color("tint.ply"), is_mask ? 0xCACACA : 0xC89664);
        const uint32_t tinted = first_color("tint.fbx");
        assert_that(is_mask ? tinted >= 0xCACACA : tinted >> 16U > (tinted & 0xFFU));
    }
}
