/* report.json. */
#include "check/report/report.h"
#include "plot/svg.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

/* JSON must be UTF-8, and a level's names need not be. */
static void add_text(cJSON *object, const char *key, const char *text) {
    char *valid = zeroed(strlen(text), 1);
    for (size_t i = 0; text[i] != '\0';) {
        const size_t length = (size_t)character_length((const unsigned char *)text + i);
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

static cJSON *finding_json(const Finding *finding) {
    const TreadVec3 p = finding->position;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", kind_name(finding->kind));
    cJSON_AddItemToObject(json, "position", cJSON_CreateDoubleArray((double[]){p.x, p.y, p.z}, 3));
    if (finding->goal != NULL) {
        add_text(json, "name", finding->goal->part->name);
    } else {
        cJSON_AddStringToObject(json, "script", finding->script);
    }
    return json;
}

static void describe_search(const Verdict *verdict, cJSON *json) {
    static const char *const stops[] = {
        [STOP_FINISHED] = "finished", [STOP_BUDGET] = "budget", [STOP_INTERRUPTED] = "interrupted"};
    const Survey *survey = verdict->survey;
    cJSON_AddStringToObject(json, "stop", stops[survey->stop]);
    cJSON_AddNumberToObject(json, "seed", (double)verdict->effort.seed);
    cJSON_AddNumberToObject(json, "budget", (double)verdict->effort.budget);
    cJSON_AddNumberToObject(json, "runs", (double)survey->runs);
    cJSON_AddNumberToObject(json, "ticks", (double)survey->ticks);
    cJSON_AddNumberToObject(json, "places", (double)survey->places.count);
    cJSON_AddNumberToObject(json, "area", survey_area(survey));
    cJSON_AddNumberToObject(json, "unproven", (double)verdict->unproven);
}

static void *allocate(size_t size) { return zeroed(size, 1); }

bool verdict_write_json(const Verdict *verdict, FILE *file) {
    /* With memory that never fails, cJSON cannot leave anything out. */
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "version", 1);
    add_text(report, "level", verdict->settings->level);
    cJSON *findings = cJSON_AddArrayToObject(report, "findings");
    for (size_t i = 0; i < verdict->findings.count; i++) {
        cJSON_AddItemToArray(findings, finding_json(&verdict->findings.items[i]));
    }
    describe_search(verdict, cJSON_AddObjectToObject(report, "search"));
    char *text = cJSON_Print(report);
    const bool is_printed = text != NULL;
    if (is_printed) {
        fprintf(file, "%s\n", text);
    }
    free(text);
    cJSON_Delete(report);
    return is_printed;
}
