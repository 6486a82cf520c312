/* Loads good and broken levels of every format on several threads at once. CI runs it under TSan.
 */
#include "support/program/samples.h"

#include <pthread.h>
#include <tread/level.h>

#define THREADS 4
#define ROUNDS 20

/* Assimp refuses each of the broken FBX files with a different cause. */
static const char *const NAMES[] = {SAMPLE_NAMES, "concave.obj", "old.fbx",    "headless.fbx",
                                    "cut.gltf",   "cut.ply",     "missing.obj"};

typedef struct Result {
    uint64_t hash; /* A hash of the level's triangles and colours. */
    TreadError error;
} Result;

typedef struct Loader {
    pthread_t thread;
    size_t first; /* The index of the first name to load. */
    const Result *expected;
    size_t mismatches;
} Loader;

static uint64_t hashed(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = 31 * hash + ((const unsigned char *)bytes)[i];
    }
    return hash;
}

static Result load(const char *path) {
    Result result = {0, {""}};
    TreadLevel *level = NULL;
    tread_level_load(path, &(TreadLevelOptions){.scale = 1, .with_colors = true}, &level,
                     &result.error);
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (size_t i = 0; i < count; i++) {
        result.hash =
            hashed(result.hash, parts[i].corners, 9 * sizeof(float) * parts[i].triangle_count);
        result.hash =
            hashed(result.hash, parts[i].colors, sizeof(uint32_t) * parts[i].triangle_count);
    }
    tread_level_destroy(level);
    return result;
}

static void *load_all(void *context) {
    Loader *loader = context;
    for (size_t i = loader->first; i < loader->first + ROUNDS * COUNT_OF(NAMES); i++) {
        const Result result = load(NAMES[i % COUNT_OF(NAMES)]);
        const Result *expected = &loader->expected[i % COUNT_OF(NAMES)];
        loader->mismatches += result.hash != expected->hash ||
                              strcmp(result.error.message, expected->error.message) != 0;
    }
    return NULL;
}

TEST(levels_load_on_several_threads_as_they_do_on_one) {
    write_samples();
    write_text("concave.obj",
               "v 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\nv 4 0 0\nf 1 2 3 4 5 6\n");
    output_of("sed 's/FBXVersion: [0-9]*/FBXVersion: 6100/' text.fbx > old.fbx; "
              "sed s/FBXHeaderExtension/Other/ text.fbx > headless.fbx; "
              "head -c 99 plain.gltf > cut.gltf; head -c -9 binary.ply > cut.ply");
    assert_contains(load("old.fbx").error.message, "old format version");
    assert_contains(load("headless.fbx").error.message, "FBXHeaderExtension");
    static Result expected[COUNT_OF(NAMES)];
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        expected[i] = load(NAMES[i]);
    }
    Loader loaders[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        loaders[i] = (Loader){.first = i, .expected = expected};
        assert_int_equal(pthread_create(&loaders[i].thread, NULL, load_all, &loaders[i]), 0);
    }
    size_t mismatches = 0;
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(loaders[i].thread, NULL), 0);
        mismatches += loaders[i].mismatches;
    }
    assert_int_equal(mismatches, 0);
}
