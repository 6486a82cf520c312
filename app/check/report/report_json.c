/* Writes report.json. */
#include "check/report/report.h"
#include "plot/svg.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

/* Adds a string with its invalid bytes replaced. JSON must be UTF-8, and a level's names need not
 * be. */
static void add_text(cJSON *object, const char *key, const char *text) {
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

static void describe_search(const Report *report, cJSON *json) {
    static const char *const stops[] = {
        [STOP_FINISHED] = "finished", [STOP_BUDGET] = "budget", [STOP_INTERRUPTED] = "interrupted"};
    const ReachGraph *graph = report->graph;
    cJSON_AddStringToObject(json, "stop", stops[graph->stop]);
    cJSON_AddNumberToObject(json, "seed", (double)report->search_options.seed);
    cJSON_AddNumberToObject(json, "budget", (double)report->search_options.budget);
    cJSON_AddNumberToObject(json, "runs", (double)graph->runs);
    cJSON_AddNumberToObject(json, "ticks", (double)graph->ticks);
    cJSON_AddNumberToObject(json, "places", (double)graph->places.count);
    cJSON_AddNumberToObject(json, "area", graph_area(graph));
    cJSON_AddNumberToObject(json, "unproven", (double)report->unverified);
}

static void *allocate(size_t size) { return checked_calloc(size, 1); }

bool report_write_json(const Report *report, FILE *file) {
    /* cJSON silently omits an item that it cannot allocate, so it gets an allocator that never
     * fails. */
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", 1);
    add_text(root, "level", report->settings->level);
    cJSON *findings = cJSON_AddArrayToObject(root, "findings");
    for (size_t i = 0; i < report->findings.count; i++) {
        cJSON_AddItemToArray(findings, finding_json(&report->findings.items[i]));
    }
    describe_search(report, cJSON_AddObjectToObject(root, "search"));
    char *text = cJSON_Print(root);
    const bool is_printed = text != NULL;
    if (is_printed) {
        fprintf(file, "%s\n", text);
    }
    free(text);
    cJSON_Delete(root);
    return is_printed;
}
