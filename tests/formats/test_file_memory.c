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
    TreadError error;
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
