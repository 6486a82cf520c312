/* Input that exceeds a limit must be refused quickly, by the limit's name, and within 2 GB of
 * memory. */
#include "support/program/samples.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IS_SANITIZED
#endif
#endif

/* The cap is on CPU time, so a busy machine does not fail a test. ASan is slow and reserves
 * terabytes of address space, so it gets a longer time and no cap on memory. */
#if defined(IS_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#define CAPPED "ulimit -t 60; tread "
#else
#define CAPPED "ulimit -t 5; ulimit -v 2000000; tread "
#endif

/* The level must be refused with the words of `limit`. `make` is a command that prints the file. */
static void check_level(const char *make, const char *name, const char *limit) {
    assert_refused(shell("{ %s; } > %s; (" CAPPED "info %s); status=$?; rm %s; exit $status", make,
                         name, name, name),
                   name, limit);
}

TEST(a_file_that_is_too_large_is_refused) {
    static const char *const cases[][3] = {{"info", "1025M", "limit of 1024 MiB"},
                                           {"sim --script", "257M", "limit of 256 MiB"},
                                           {"tuning --tuning", "17M", "limit of 16 MiB"},
                                           {"bindings --bindings", "17M", "limit of 16 MiB"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(
            shell("truncate -s %s big.obj; " CAPPED "%s big.obj", cases[i][1], cases[i][0]), "size",
            cases[i][2]);
    }
    assert_refused(shell(CAPPED "sim --script /dev/zero"), "size", "limit of 256 MiB");
}

#define TRIANGLE_LIMIT "limit of 20 million triangles"

/* Writes a glTF file whose nodes each show one triangle strip. Its buffer is a sparse file of
 * zeros. */
static void write_strips(int nodes, long triangles) {
    output_of(
        "printf '{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[%%s]}],\"nodes\":[%%s],"
        "\"meshes\":[{\"primitives\":[{\"mode\":5,\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"type\":\"VEC3\",\"count\":%ld}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%ld}],\"buffers\":[{\"uri\":\"zeros\"}]}' "
        "$(seq -s, 0 %d) $(yes '{\"mesh\":0}' | head -n %d | paste -sd,) > strips.gltf; truncate "
        "-s %ld zeros",
        triangles + 2, 3 * (triangles + 2), nodes - 1, nodes, 3 * (triangles + 2));
}

TEST(too_many_triangles_are_refused_in_every_format) {
    write_samples();
    check_level("echo v 0 0 0; yes \"f $(yes 1 | head -n 1002 | xargs)\" | head -n 20001",
                "many.obj", TRIANGLE_LIMIT);
    check_level("sed 's/face 5/face 20000001/' text.ply", "many.ply", TRIANGLE_LIMIT);
    check_level("sed 's/Index: \\*9/Index: *60000000/' text.fbx", "many.fbx", TRIANGLE_LIMIT);
    write_changed("binary.fbx", "many.fbx", "i\x09\0\0\0", "i\0\0\0\x04", 5);
    assert_refused(shell(CAPPED "info many.fbx"), TRIANGLE_LIMIT);
    write_changed("binary.stl", "many.stl", &(uint32_t){SAMPLE_TRIANGLES}, &(uint32_t){20000001},
                  4);
    assert_refused(shell("truncate -s 1000000134 many.stl; " CAPPED "info many.stl"),
                   TRIANGLE_LIMIT);
    write_strips(1, 20000001);
    assert_refused(shell(CAPPED "info strips.gltf"), TRIANGLE_LIMIT);
    write_strips(2001, 10000);
    assert_refused(shell(CAPPED "info strips.gltf"), TRIANGLE_LIMIT);
}

LONG_TEST(a_level_of_ten_million_triangles_loads) {
    write_strips(1000, 10000);
    assert_contains(output_of("tread info strips.gltf --scale 1"), "triangles 10000000\n");
}

TEST(the_other_limits_of_a_level_are_named) {
    write_samples();
    check_level("sed 's/vertex 8/vertex 99999999999999999999999/' text.ply", "many.ply",
                "limit of 60 million vertices");
    check_level("sed '1,20s/\"count\": 6/&0000001/' plain.gltf", "many.gltf",
                "limit of 60 million vertices");
    check_level("sed 's/\"ATTRIBUTES\",\"count\":8/&00000000/g' meshopt.gltf", "many.gltf",
                "unpacked size is beyond the limit");
    check_level("printf '{\"asset\":{\"version\":\"2.0\"},\"nodes\":['; yes {}, | head -n 1000000; "
                "echo '{}]}'",
                "many.gltf", "limit of 1 million nodes");
    check_level("echo [; yes 0, | head -n 10000000; echo 0]", "many.gltf",
                "limit of 10 million values");
    check_level("echo v 0 0 0; printf f; yes ' 1' | head -n 10001 | tr -d '\\n'", "many.obj",
                "limit of 10,000 corners");
    check_level("seq 10000 | awk '{ print \"v\", rand(), 0, rand() }'; echo f $(seq 10000)",
                "scribble.obj", "limit of 1,000 times");
    check_level("yes 'A: {' | head -n 1000000; yes } | head -n 1000000", "deep.fbx", "depth limit");
    assert_refused(shell("tread info plain.glb --scale 1e9"), "--scale", "limit");
}

TEST(the_limits_of_a_script_are_named_before_it_runs) {
    static const char *const cases[][2] = {
        {"echo 1000001 end", "duration limit"},
        {"echo spawn 2e9,0,0; echo 1 end", "coordinate limit"},
        {"echo 1 shift 0,2e9,0 end", "coordinate limit"},
        {"yes '0 respawn' | head -n 10000001", "length is beyond the limit"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(shell("{ %s; } > long.txt; " CAPPED "sim --script long.txt", cases[i][0]),
                       "long.txt", cases[i][1]);
    }
}
