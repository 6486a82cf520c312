/* The folder that `tread check` writes to. The folder may also hold the user's own files. Failures
 * are printed. */
#ifndef TREAD_APP_CHECK_FINDINGS_FOLDER_H
#define TREAD_APP_CHECK_FINDINGS_FOLDER_H

#include "check/findings/findings.h"

#include <limits.h>

/* The text that begins every script that `tread check` writes. */
#define SCRIPT_MARK "# Found by tread check:"

typedef struct FilePath {
    char text[PATH_MAX];
} FilePath;

FilePath path_in(const char *folder, const char *name);

/* Creates the folder and its parents, and checks that the folder is writable. */
bool folder_prepare(const char *folder);

/* Removes the scripts of an earlier check. A file must match by both its name and its first
 * line. */
bool folder_clear(const char *folder);

/* Gives a finding the first script name that no file has. */
void folder_name_script(const char *folder, Finding *finding);

#endif
