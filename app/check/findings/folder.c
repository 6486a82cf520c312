#include "check/findings/folder.h"
#include "cli/messages.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Bytes for a slash and for the longest file name that a check writes. */
#define MAX_NAME_LENGTH 40

FilePath path_in(const char *folder, const char *name) {
    FilePath path;
    const bool has_slash = folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, has_slash ? "" : "/", name);
    return path;
}

static bool make_folders(const char *folder) {
    FilePath path = path_in(folder, "");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        if (mkdir(path.text, 0777) != 0 && errno != EEXIST) {
            return FAIL("%s: cannot make the folder: %s", path.text, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

bool folder_prepare(const char *folder) {
    if (*folder == '\0' || strlen(folder) + MAX_NAME_LENGTH > PATH_MAX) {
        return FAIL("--out: the folder's name is %s", *folder == '\0' ? "empty" : "too long");
    }
    if (!make_folders(folder)) {
        return false;
    }
    FilePath test_path = path_in(folder, ".tread-XXXXXX");
    const int file = mkstemp(test_path.text);
    return (file >= 0 && close(file) == 0 && remove(test_path.text) == 0) ||
           FAIL("%s: cannot write in it: %s", folder, strerror(errno));
}

static bool is_script_name(const char *name) {
    for (FindingKind kind = FINDING_FALL; kind <= FINDING_TRAP; kind++) {
        const size_t length = strlen(kind_name(kind));
        if (strncmp(name, kind_name(kind), length) == 0 && name[length] == '-') {
            const size_t digits = strspn(name + length + 1, "0123456789");
            return digits > 0 && strcmp(name + length + 1 + digits, ".txt") == 0;
        }
    }
    return false;
}

static bool has_mark(const char *path) {
    struct stat file_status;
    FILE *file =
        lstat(path, &file_status) == 0 && S_ISREG(file_status.st_mode) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return false;
    }
    char start[sizeof SCRIPT_MARK];
    const bool is_marked = fgets(start, sizeof start, file) && strcmp(start, SCRIPT_MARK) == 0;
    fclose(file);
    return is_marked;
}

bool folder_clear(const char *folder) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return FAIL("%s: cannot list it: %s", folder, strerror(errno));
    }
    bool is_clear = true;
    for (const struct dirent *entry; is_clear && (entry = readdir(listing)) != NULL;) {
        const FilePath path = path_in(folder, entry->d_name);
        is_clear = !is_script_name(entry->d_name) || !has_mark(path.text) ||
                   remove(path.text) == 0 ||
                   FAIL("%s: cannot remove it: %s", path.text, strerror(errno));
    }
    closedir(listing);
    return is_clear;
}

void folder_name_script(const char *folder, Finding *finding) {
    struct stat file_status;
    unsigned number = 0;
    do {
        snprintf(finding->script, sizeof finding->script, "%s-%u.txt", kind_name(finding->kind),
                 ++number);
    } while (lstat(path_in(folder, finding->script).text, &file_status) == 0);
}
