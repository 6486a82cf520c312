/* Writes report.json. */
#include "check/report/json.h"
#include "check/report/report.h"

#include <stdlib.h>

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

bool report_write_json(const Report *report, FILE *file) {
    cJSON *root = json_create_root();
    cJSON_AddNumberToObject(root, "version", 1);
    json_add_text(root, "level", report->settings->level);
    cJSON_AddStringToObject(root, "markers", MARKERS_FILE);
    cJSON *findings = cJSON_AddArrayToObject(root, "findings");
    for (size_t i = 0; i < report->findings.count; i++) {
        cJSON *finding = cJSON_CreateObject();
        json_add_finding(finding, &report->findings.items[i]);
        cJSON_AddItemToArray(findings, finding);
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
