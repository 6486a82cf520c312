/* Reads files, and refuses each of Tread's own calls to malloc in turn. The linker sends those
 * calls to the wrappers here. The run under the sanitizers finds any leak. */
#include "support/program/samples.h"

#include <tread/bindings.h>
#include <tread/level.h>
#include <tread/script.h>
#include <tread/tunings.h>

static size_t calls, refuse_at;

#ifdef HAS_WRAPPED_MALLOC
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) { return ++calls == refuse_at ? NULL : __real_malloc(size); }
void *__wrap_calloc(size_t count, size_t size) {
    return ++calls == refuse_at ? NULL : __real_calloc(count, size);
}
void *__wrap_realloc(void *memory, size_t size) {
    return ++calls == refuse_at ? NULL : __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
#endif

typedef bool Reader(const char *path, TreadError *error);

/* A reader may succeed despite a refused allocation, but must then still read the file
 * correctly. */
static void refuse_each(Reader *read, const char *path) {

#ifndef HAS_WRAPPED_MALLOC
    skip_test("this linker cannot wrap malloc");
#endif
    TreadError error = {""};
    describe_case("%s, with no refusal", path);
    calls = refuse_at = 0;
    assert_that(read(path, &error));
    const size_t needed = calls;
    assert_that(needed > 0);
    for (size_t refused = 1; refused <= needed; refused++) {
        describe_case("%s, allocation %zu", path, refused);
        error = (TreadError){""};
        calls = 0;
        refuse_at = refused;
        const bool is_read = read(path, &error);
        refuse_at = 0;
        if (!is_read) {
            assert_contains(error.message, "out of memory");
        }
    }
}

static bool play_level(TreadLevel *level, TreadError *error) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    TreadVec3 feet;
    TreadStatus status = tread_world_create(NULL, &world);
    if (status.code == TREAD_OK) {
        status = tread_query_create(tread_world_scene(world), NULL, &query);
    }
    if (status.code == TREAD_NO_MEMORY) {
        *error = (TreadError){"out of memory"};
    }
    const bool is_ready = status.code == TREAD_OK && tread_level_populate(level, world, error) &&
                          tread_level_find_spawn(level, &tuning, query, &feet, error);
    assert_that(!is_ready || fabs(feet.y) < 0.01);
    tread_query_destroy(query);
    tread_world_destroy(world);
    return is_ready;
}

static bool read_level(const char *path, TreadError *error) {
    TreadLevel *level = NULL;
    if (!tread_level_load(path, &(TreadLevelOptions){.scale = 1, .with_colors = true}, &level,
                          error)) {
        return false;
    }
    assert_vec_near(tread_level_bounds(level).max, SAMPLE_BOUNDS.max, 0.001);
    const bool is_played = play_level(level, error);
    tread_level_destroy(level);
    return is_played;
}

TEST(a_level_of_any_format_is_read_right_or_refused) {
    write_samples();
    output_of("sed s/tent-nocol/tent-water/ plain.obj > wet.obj");
    EACH(char *, name, SAMPLE_NAMES, "wet.obj") {
        refuse_each(read_level, *name);
    }
}

/* Adds a number to a digest. Any change of the numbers or of their order changes the digest. */
static void digest(uint64_t *sum, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    *sum = (*sum ^ bits ^ bits >> 32U) * 1099511628211U + 1;
}

static void digest_point(uint64_t *sum, TreadVec3 point) {
    digest(sum, point.x);
    digest(sum, point.y);
    digest(sum, point.z);
}

static uint64_t digest_of(const TreadLevel *level) {
    uint64_t sum = 0;
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (size_t index = 0; index < count; index++) {
        const TreadPart *part = &parts[index];
        digest(&sum, (double)part->role + 16 * part->is_convex + 32 * part->is_hidden);
        digest_point(&sum, tread_level_pose(level, part, 0.4).position);
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
            digest_point(&sum, tread_part_corner(part, i));
            digest(&sum, part->triangle_surfaces != NULL ? part->triangle_surfaces[i / 3] : 0);
        }
    }
    for (size_t i = 0; tread_level_warning(level, i) != NULL; i++) {
        digest(&sum, (double)strlen(tread_level_warning(level, i)));
    }
    return sum;
}

/* Returns a digest of the bodies in a world, or 0 if there are none. No allocation is refused or
 * counted meanwhile. */
static uint64_t digest_of_world(TreadWorld *world) {
    const size_t saved[] = {calls, refuse_at};
    refuse_at = 0;
    TreadQuery *query = NULL;
    const TreadConvex everything = tread_box(xyz(2e5, 2e5, 2e5));
    const TreadFilter all = {TREAD_ALL_LAYERS, TREAD_NO_BODY, UINT32_MAX};
    TreadBodyId ids[64];
    uint32_t count = 0;
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    assert_ok(tread_overlap(query, &everything, pose_at(xyz(0, 0, 0)), all, ids, 64, &count));
    assert_that(count <= COUNT_OF(ids));
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        digest(&sum, (double)ids[i]);
    }
    TreadVec3 corners[3];
    for (uint32_t i = 0; tread_query_gathered(query, i, corners); i++) {
        digest_point(&sum, tread_add(corners[0], tread_add(corners[1], corners[2])));
    }
    tread_query_destroy(query);
    calls = saved[0];
    refuse_at = saved[1];
    return sum;
}

/* Populates a world, twice if the first try is refused. The level and the world must come out as
 * they did in the run that refused nothing. */
static bool populate_alike(TreadLevel *level, TreadError *error) {
    static uint64_t expected;
    TreadWorld *world = NULL;
    if (tread_world_create(NULL, &world).code != TREAD_OK) {
        assert_ok(tread_world_create(NULL, &world));
    }
    const bool is_populated = tread_level_populate(level, world, error);
    if (!is_populated) {
        assert_int_equal(digest_of_world(world), 0);
        assert_that(tread_level_populate(level, world, NULL));
    }
    assert_that(digest_of_world(world) != 0);
    const uint64_t outcome = digest_of(level) ^ digest_of_world(world);
    expected = refuse_at == 0 ? outcome : expected;
    assert_int_equal(outcome, expected);
    tread_world_destroy(world);
    tread_level_destroy(level);
    return is_populated;
}

static bool read_alike(const char *path, TreadError *error) {
    TreadLevel *level = NULL;
    const bool is_read = tread_level_load(path, NULL, &level, error);
    assert_that(is_read == (level != NULL));
    return is_read && populate_alike(level, error);
}

/* Each object needs memory of another kind: materials, a hull, pieces, water that is found under a
 * sheet, a collider that stands for another object, and a warning. */
static const char OBJECTS[] =
    "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nv 0 1 0\nv 2 1 0\nv 0 1 2\nv 0 3 0\n"
    "v 4 2 0\nv 6 2 0\nv 4 2 2\n"
    "o Floor\nusemtl Frost-ice\nf 4 3 2\nusemtl Stone\nf 4 2 1\n"
    "o Rock-convcol\nf 5 6 7\nf 5 6 8\nf 6 7 8\n"
    "o Decks-oneway\nusemtl Grass-rough\nf 7 6 5\nusemtl Stone\nf 11 10 9\n"
    "o Pond-water\nf 7 6 5\nf 11 10 9\n"
    "o Crate\nf 5 6 8\no UCX_Crate_01\nf 5 6 7\nf 5 6 8\n"
    "o Rungs-lader\nf 9 10 8\n";

TEST(a_level_with_any_feature_is_populated_whole_or_not_at_all) {
    write_text("objects.obj", OBJECTS);
    refuse_each(read_alike, "objects.obj");
    EACH(const char *, seed, "obj/concave.obj", "gltf/instancing.gltf", "gltf/meshopt-v1.gltf",
         "gltf/pointers.gltf", "gltf/skin.gltf", "fbx/morph.fbx", "fbx/skin.fbx", "fbx/takes.fbx") {
        char path[1024];
        snprintf(path, sizeof path, "%s/tests/fuzz/seeds/%s", SOURCE_DIR, *seed);
        refuse_each(read_alike, path);
    }
}

/* Each refused call must leave the level as it was, and is made again. */
static bool build_alike(const char *name, TreadError *error) {
    static const float corners[] = {0, 0, 0, 0, 0, 2, 2, 0, 0, 5, 0, 0, 5, 0, 2, 7, 0, 0};
    static const uint8_t surfaces[] = {TREAD_ROLE_ICE, TREAD_ROLE_SOLID};
    const TreadKey keys[] = {{0, pose_at(xyz(0, 0, 0))}, {1, pose_at(xyz(0, 2, 0))}};
    TreadLevel *level = NULL;
    if (!tread_level_create(&level, error)) {
        return false;
    }
    EACH(TreadRole, role, TREAD_ROLE_SOLID, TREAD_ROLE_ONE_WAY, TREAD_ROLE_LADDER) {
        const TreadPart part = {name, *role, .corners = corners, .triangle_count = 2,
                                .triangle_surfaces = surfaces};
        uint64_t before = digest_of(level);
        assert_that(tread_level_add(level, &part, error) ||
                    (digest_of(level) == before && tread_level_add(level, &part, NULL)));
        before = digest_of(level);
        assert_that(tread_level_add_keys(level, keys, 2, error) ||
                    (digest_of(level) == before && tread_level_add_keys(level, keys, 2, NULL)));
    }
    return populate_alike(level, error) && *error->message == '\0';
}

TEST(a_level_is_built_in_code_whole_or_not_at_all) { refuse_each(build_alike, "part"); }

static bool read_script(const char *path, TreadError *error) {
    TreadScript script;
    if (!tread_script_load(path, &script, error)) {
        return false;
    }
    assert_that(script.setting_count == 11 && script.end == 7);
    tread_script_release(&script);
    return true;
}

static bool read_tunings(const char *path, TreadError *error) {
    TreadTunings tunings = {0};
    const bool is_read = tread_tunings_load(&tunings, path, error);
    assert_that((tunings.camera.overhead_height > 0) == is_read);
    return is_read;
}

static bool read_bindings(const char *path, TreadError *error) {
    TreadInput input = tread_default_input();
    const bool is_read = tread_bindings_load(&input, path, error);
    assert_int_equal(tread_input_action(&input, "jump")->control_count, is_read ? 1 : 2);
    return is_read;
}

TEST(a_script_a_tuning_or_bindings_are_read_right_or_refused) {
    write_text("keys.ini", "[bindings]\njump = J\n");
    refuse_each(read_script, SOURCE_DIR "/tests/frozen/walker.txt");
    refuse_each(read_tunings, SOURCE_DIR "/tests/frozen/tuning.ini");
    refuse_each(read_bindings, "keys.ini");
}
