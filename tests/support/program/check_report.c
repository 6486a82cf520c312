#include "check_report.h"

#include <cjson/cJSON.h>

static void copy_text(char *text, size_t size, const cJSON *object, const char *key) {
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    snprintf(text, size, "%s", value != NULL ? value : "");
}

static Finding read_finding(const cJSON *json) {
    const cJSON *position = cJSON_GetObjectItem(json, "position");
    assert_int_equal(cJSON_GetArraySize(position), 3);
    Finding finding = {.position = {cJSON_GetArrayItem(position, 0)->valuedouble,
                                    cJSON_GetArrayItem(position, 1)->valuedouble,
                                    cJSON_GetArrayItem(position, 2)->valuedouble}};
    copy_text(finding.kind, sizeof finding.kind, json, "kind");
    copy_text(finding.script, sizeof finding.script, json, "script");
    copy_text(finding.name, sizeof finding.name, json, "name");
    copy_text(finding.object, sizeof finding.object, json, "object");
    return finding;
}

Report read_report(const char *folder) {
    cJSON *json = cJSON_Parse(output_of("cat %s/report.json", folder));
    const cJSON *search = cJSON_GetObjectItem(json, "search");
    const cJSON *finding = NULL;
    Report report = {.runs = cJSON_GetNumberValue(cJSON_GetObjectItem(search, "runs")),
                     .places = cJSON_GetNumberValue(cJSON_GetObjectItem(search, "places"))};
    assert_near(cJSON_GetNumberValue(cJSON_GetObjectItem(json, "version")), 1, 0);
    copy_text(report.stop, sizeof report.stop, search, "stop");
    cJSON_ArrayForEach(finding, cJSON_GetObjectItem(json, "findings")) {
        assert_that(report.count < MAX_FINDINGS);
        report.findings[report.count++] = read_finding(finding);
    }
    cJSON_Delete(json);
    return report;
}

static TreadVec3 feet_in(const char *trace, int row) {
    return xyz(trace_number(trace, row, "x"), trace_number(trace, row, "y"),
               trace_number(trace, row, "z"));
}

/* Replays a finding's script. A fall's position must be the last one at which the walker was
 * supported, and the fall must end far below. A trap's script must end at rest at its position. */
static void replay(const char *level, const Finding *finding) {
    output_of("! grep -E ' (shift|push|set) ' out/%s", finding->script);
    output_of("tread sim %s --script out/%s > trace.csv", level, finding->script);
    const char *ends =
        output_of("awk -F, 'NR == 1; NR == 2 || $10 == 1 || /swimming|climbing|hanging/ "
                  "{ supported = $0 } END { print supported; print }' trace.csv");
    assert_vec_near(feet_in(ends, 0), finding->position, 1e-5);
    if (strcmp(finding->kind, "fall") == 0) {
        assert_between(finding->position.y - feet_in(ends, 1).y, 20, INFINITY);
    } else {
        assert_vec_near(feet_in(ends, 1), finding->position, 1e-5);
        EACH(const char *, column, "vx", "vy", "vz") {
            assert_near(trace_number(ends, 1, *column), 0, 1e-3);
        }
    }
}

Report check_level(const char *level, const char *options) {
    const Output output = shell("tread check %s --out out %s", level, options);
    char summary[1024];
    snprintf(summary, sizeof summary, "%s", checked_output((Output){0, output.out, output.err}));
    const Report report = read_report("out");
    assert_int_equal(output.status, report.count > 0);
    for (const Finding *finding = report.findings; finding < report.findings + report.count;
         finding++) {
        if (strcmp(finding->kind, "unreachable") != 0) {
            replay(level, finding);
        }
    }
    describe_case("%s %s\n%s", level, options, summary);
    return report;
}

Report check_written_level(LevelWriter *writer, const char *options) {
    end_level(writer);
    return check_level("level.obj", options);
}

const Finding *finding_near(const Report *report, const char *kind, TreadVec3 point, double reach) {
    const Finding *match = NULL;
    for (const Finding *finding = report->findings; finding < report->findings + report->count;
         finding++) {
        if (strcmp(finding->kind, kind) == 0 &&
            tread_length(tread_sub(finding->position, point)) <= reach) {
            assert_that(match == NULL);
            match = finding;
        }
    }
    if (match == NULL) {
        FAIL_TEST("there is no %s near %g,%g,%g", kind, point.x, point.y, point.z);
    }
    return match;
}
