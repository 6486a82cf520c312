#include "check/findings/folder.h"
#include "cli/messages.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Room for a slash and any name that we write. */
#define LONGEST_NAME 40

Path path_in(const char *folder, const char *name) {
    Path path;
    const bool has_slash = folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, has_slash ? "" : "/", name);
    return path;
}

static bool make_folders(const char *folder) {
    Path path = path_in(folder, "");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        if (mkdir(path.text, 0777) != 0 && errno != EEXIST) {
            return COMPLAIN("%s: cannot make the folder: %s", path.text, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

bool folder_prepare(const char *folder) {
    if (*folder == '\0' || strlen(folder) + LONGEST_NAME > PATH_MAX) {
        return COMPLAIN("--out: the folder's name is %s", *folder == '\0' ? "empty" : "too long");
    }
    if (!make_folders(folder)) {
        return false;
    }
    Path trial = path_in(folder, ".tread-XXXXXX");
    const int file = mkstemp(trial.text);
    return (file >= 0 && close(file) == 0 && remove(trial.text) == 0) ||
           COMPLAIN("%s: cannot write in it: %s", folder, strerror(errno));
}

static bool is_script_name(const char *name) {
    for (Kind kind = KIND_FALL; kind <= KIND_TRAP; kind++) {
        const size_t length = strlen(kind_name(kind));
        if (strncmp(name, kind_name(kind), length) == 0 && name[length] == '-') {
            const size_t digits = strspn(name + length + 1, "0123456789");
            return digits > 0 && strcmp(name + length + 1 + digits, ".txt") == 0;
        }
    }
    return false;
}

static bool has_mark(const char *path) {
    struct stat about;
    FILE *file = lstat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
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
        return COMPLAIN("%s: cannot list it: %s", folder, strerror(errno));
    }
    bool is_clear = true;
    for (const struct dirent *entry; is_clear && (entry = readdir(listing)) != NULL;) {
        const Path path = path_in(folder, entry->d_name);
        is_clear = !is_script_name(entry->d_name) || !has_mark(path.text) ||
                   remove(path.text) == 0 ||
                   COMPLAIN("%s: cannot remove it: %s", path.text, strerror(errno));
    }
    closedir(listing);
    return is_clear;
}

void folder_name_script(const char *folder, Finding *finding) {
    struct stat about;
    unsigned number = 0;
    do {
        snprintf(finding->script, sizeof finding->script, "%s-%u.txt", kind_name(finding->kind),
                 ++number);
    } while (lstat(path_in(folder, finding->script).text, &about) == 0);
}
