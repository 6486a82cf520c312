/* cJSON helpers that report.json and the markers' glTF file share. */
#ifndef TREAD_APP_CHECK_REPORT_JSON_H
#define TREAD_APP_CHECK_REPORT_JSON_H

#include "check/findings/findings.h"

#include <cjson/cJSON.h>

/* Returns an empty object to be a document's root. No later cJSON call can run out of memory. */
cJSON *json_create_root(void);

/* Adds a string with its invalid bytes replaced. JSON must be UTF-8, and a level's names need not
 * be. */
void json_add_text(cJSON *object, const char *key, const char *text);

void json_add_vector(cJSON *object, const char *key, TreadVec3 vector);

/* Adds a finding's `kind`, `position` and `object`, and its `script` or its goal's `name`. */
void json_add_finding(cJSON *object, const Finding *finding);

#endif
