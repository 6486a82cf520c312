#include "check/report/json.h"
#include "plot/svg.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(size_t size) { return checked_calloc(size, 1); }

/* cJSON silently omits an item that it cannot allocate, so it gets an allocator that never
 * fails. */
cJSON *json_create_root(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
    return cJSON_CreateObject();
}

void json_add_text(cJSON *object, const char *key, const char *text) {
    char *valid = checked_calloc(strlen(text), 1);
    for (size_t i = 0; text[i] != '\0';) {
        const size_t length = (size_t)xml_character_length((const unsigned char *)text + i);
        if (length > 0) {
            memcpy(valid + i, text + i, length);
        } else {
            valid[i] = (char)((unsigned char)text[i] < ' ' ? text[i] : '?');
        }
        i += length > 0 ? length : 1;
    }
    cJSON_AddStringToObject(object, key, valid);
    free(valid);
}

void json_add_vector(cJSON *object, const char *key, TreadVec3 vector) {
    cJSON_AddItemToObject(object, key,
                          cJSON_CreateDoubleArray((double[]){vector.x, vector.y, vector.z}, 3));
}

void json_add_finding(cJSON *object, const Finding *finding) {
    cJSON_AddStringToObject(object, "kind", kind_name(finding->kind));
    json_add_vector(object, "position", finding->position);
    if (finding->goal != NULL) {
        json_add_text(object, "name", finding->goal->part->name);
    } else {
        cJSON_AddStringToObject(object, "script", finding->script);
    }
    if (finding->part != NULL) {
        json_add_text(object, "object", finding->part->name);
    }
}
