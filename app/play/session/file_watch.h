/* Notices when files are saved again, by polling their status. */
#ifndef TREAD_APP_PLAY_SESSION_FILE_WATCH_H
#define TREAD_APP_PLAY_SESSION_FILE_WATCH_H

#include <stdbool.h>
#include <sys/stat.h>

/* Returns whether a file differs from `before`, which it then updates. A missing or empty file is
 * in the middle of being saved, and does not count. */
bool has_been_saved(const char *path, struct stat *before);

/* Watches a level's file, and the .bin and .mtl files of the same name that exporters write. */
typedef struct LevelWatch {
    struct stat files[3];
    bool is_pending;    /* A file has changed, and the change has not been reported yet. */
    double last_change; /* When a file was last seen to change, in s of real time. */
} LevelWatch;

/* Call this before reading the level, so that a save during the read is not missed. */
LevelWatch level_watch_start(const char *path);

/* Returns true once for each export, when the files have stopped changing. `now` is in s. */
bool level_watch_poll(LevelWatch *watch, const char *path, double now);

#endif
