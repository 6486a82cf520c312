/* The folder that a check writes to. It may hold other people's files. Failures are printed. */
#ifndef TREAD_APP_CHECK_FINDINGS_FOLDER_H
#define TREAD_APP_CHECK_FINDINGS_FOLDER_H

#include "check/findings/findings.h"

#include <limits.h>

/* How each script of ours begins. */
#define SCRIPT_MARK "# Found by tread check:"

typedef struct FilePath {
    char text[PATH_MAX];
} FilePath;

FilePath path_in(const char *folder, const char *name);

/* Makes it and its parents, and makes sure that it can be written to. */
bool folder_prepare(const char *folder);

/* Removes the scripts of an earlier check, known by both their names and their first lines. */
bool folder_clear(const char *folder);

/* Gives a finding the first script name that no file has. */
void folder_name_script(const char *folder, Finding *finding);

#endif
