#include "play/session/file_watch.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* An export is taken as complete once its files have not changed for this long, in s. An OBJ file
 * that is half written can read as a smaller level, so a load cannot tell. */
#define QUIET_SECONDS 0.4

/* An editor may save by renaming a new file into place, so the inode counts too. */
bool has_been_saved(const char *path, struct stat *before) {
    struct stat now;
    if (stat(path, &now) != 0 || now.st_size == 0) {
        return false;
    }
    const bool differs = now.st_ino != before->st_ino || now.st_size != before->st_size ||
                         now.st_mtime != before->st_mtime ||
                         now.st_mtim.tv_nsec != before->st_mtim.tv_nsec;
    *before = now;
    return differs;
}

static bool has_sibling_been_saved(const char *path, const char *extension, struct stat *before) {
    const char *dot = strrchr(path, '.');
    char sibling[PATH_MAX];
    snprintf(sibling, sizeof sibling, "%.*s%s", dot != NULL ? (int)(dot - path) : PATH_MAX / 2,
             path, extension);
    return has_been_saved(sibling, before);
}

static bool has_any_been_saved(LevelWatch *watch, const char *path) {
    const bool has_level = has_been_saved(path, &watch->files[0]);
    const bool has_buffer = has_sibling_been_saved(path, ".bin", &watch->files[1]);
    const bool has_materials = has_sibling_been_saved(path, ".mtl", &watch->files[2]);
    return has_level || has_buffer || has_materials;
}

LevelWatch level_watch_start(const char *path) {
    LevelWatch watch = {0};
    has_any_been_saved(&watch, path);
    return watch;
}

bool level_watch_poll(LevelWatch *watch, const char *path, double now) {
    if (has_any_been_saved(watch, path)) {
        watch->is_pending = true;
        watch->last_change = now;
    }
    const bool is_complete = watch->is_pending && now - watch->last_change >= QUIET_SECONDS;
    watch->is_pending = watch->is_pending && !is_complete;
    return is_complete;
}
