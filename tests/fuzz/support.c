#include "fuzz.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <tread/level.h>

static char folder[1024];
static char last_path[sizeof folder + 64];

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    abort();
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_folder(void) { nftw(folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS); }

FILE *fuzz_create(const char *name, const char **path) {
    if (*folder == '\0') {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/tread-fuzz-XXXXXX", parent != NULL ? parent : "/tmp");
        EXPECT(mkdtemp(folder) != NULL && atexit(remove_folder) == 0);
    }
    snprintf(last_path, sizeof last_path, "%s/%s", folder, name);
    /* Some file systems wait for the disk when a file is overwritten, so remove the old file. */
    remove(last_path);
    FILE *file = fopen(last_path, "wb");
    EXPECT(file != NULL);
    *path = last_path;
    return file;
}

const char *fuzz_file(const char *name, const uint8_t *data, size_t size) {
    const char *path = NULL;
    FILE *file = fuzz_create(name, &path);
    EXPECT(fwrite(data, 1, size, file) == size && fclose(file) == 0);
    return path;
}

static bool is_within(TreadVec3 p, TreadBox box) {
    return p.x >= box.min.x && p.y >= box.min.y && p.z >= box.min.z && p.x <= box.max.x &&
           p.y <= box.max.y && p.z <= box.max.z;
}

static void check_level(TreadLevel *level) {
    size_t count = 0;
    size_t triangles = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        triangles += part->triangle_count;
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
            EXPECT(is_within(tread_part_corner(part, i), tread_level_bounds(level)));
            EXPECT(part->colors == NULL || part->colors[i / 3] <= 0xFFFFFF);
        }
    }
    EXPECT(triangles > 0);
    TreadWorld *world = NULL;
    EXPECT(tread_world_create(NULL, &world).code == TREAD_OK);
    if (tread_level_populate(level, world, NULL)) {
        tread_level_animate(level, world, 0.4, 1.7, NULL);
    }
    tread_world_destroy(world);
}

void fuzz_level(const char *name, const uint8_t *data, size_t size) {
    const char *path = fuzz_file(name, data, size);
    TreadLevel *level = NULL;
    TreadError error = {""};
    if (tread_level_load(path, &(TreadLevelOptions){.scale = 1, .with_colors = true}, &level,
                         &error)) {
        check_level(level);
        tread_level_destroy(level);
    } else {
        EXPECT(level == NULL && strlen(error.message) > strlen(path) + strlen(": "));
    }
}
