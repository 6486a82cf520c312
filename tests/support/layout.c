#include "layout.h"

#include <cjson/cJSON.h>

Layout begin_layout(double yaw_degrees, TreadVec3 origin) {
    write_text("level.obj", "");
    Layout layout = {fopen("level.obj", "w"),
                     .pose = {origin, turn_about(xyz(0, 1, 0), yaw_degrees)}};
    assert_that(layout.file != NULL);
    lay_box(&layout, "spawn", square_at(0, 0, 0.2), 0, 0.2);
    return layout;
}

void end_layout(Layout *layout) { assert_that(fclose(layout->file) == 0); }

TreadVec3 layout_point(const Layout *layout, TreadVec3 point) {
    return tread_add(layout->pose.position, tread_rotate(layout->pose.rotation, point));
}

void lay_box(Layout *layout, const char *name, Rect rect, double bottom, double top) {
    fprintf(layout->file, "o %s\n", name);
    for (unsigned i = 0; i < 8; i++) {
        const TreadVec3 p =
            layout_point(layout, xyz(i & 1U ? rect.east : rect.west, i & 2U ? top : bottom,
                                     i & 4U ? rect.south : rect.north));
        fprintf(layout->file, "v %.5f %.5f %.5f\n", p.x, p.y, p.z);
    }
    fputs("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 "
          "-3\n",
          layout->file);
}

void lay_cut(Layout *layout, Rect cut) {
    assert_that(layout->cut_count < MAX_CUTS);
    layout->cuts[layout->cut_count++] = cut;
}

/* Each cut leaves up to four pieces of each piece that it meets. */
void lay_slab(Layout *layout, Rect rect, double bottom, double top) {
    Rect pieces[256] = {rect};
    size_t count = 1;
    for (const Rect *cut = layout->cuts; cut < layout->cuts + layout->cut_count; cut++) {
        for (size_t i = count; i-- > 0;) {
            const Rect p = pieces[i];
            const Rect in = {fmax(p.west, cut->west), fmax(p.north, cut->north),
                             fmin(p.east, cut->east), fmin(p.south, cut->south)};
            if (in.west < in.east && in.north < in.south) {
                assert_that(count + 3 <= COUNT_OF(pieces));
                pieces[i] = (Rect){p.west, p.north, p.east, in.north};
                pieces[count++] = (Rect){p.west, in.south, p.east, p.south};
                pieces[count++] = (Rect){p.west, in.north, in.west, in.south};
                pieces[count++] = (Rect){in.east, in.north, p.east, in.south};
            }
        }
    }
    for (const Rect *p = pieces; p < pieces + count; p++) {
        if (p->west < p->east && p->north < p->south) {
            lay_box(layout, "slab", *p, bottom, top);
        }
    }
    layout->cut_count = 0;
}

static Rect grown(Rect rect, double by) {
    return (Rect){rect.west - by, rect.north - by, rect.east + by, rect.south + by};
}

void lay_walls(Layout *layout, Rect rect, double bottom, double top) {
    lay_cut(layout, grown(rect, -WALL_THICKNESS));
    lay_slab(layout, rect, bottom, top);
}

void lay_room(Layout *layout, Rect rect, double height) {
    lay_slab(layout, rect, -0.2, 0);
    lay_walls(layout, rect, 0, height);
}

void lay_pit(Layout *layout, Rect rect, double depth) {
    Layout lining = {layout->file, .pose = layout->pose};
    lay_box(&lining, "pit", grown(rect, WALL_THICKNESS), -depth - 0.2, -depth);
    lay_walls(&lining, grown(rect, WALL_THICKNESS), -depth, 0);
    lay_cut(layout, rect);
}

static void copy_text(char *text, size_t size, const cJSON *object, const char *key) {
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    snprintf(text, size, "%s", value != NULL ? value : "");
}

static Found read_found(const cJSON *json) {
    const cJSON *position = cJSON_GetObjectItem(json, "position");
    assert_int_equal(cJSON_GetArraySize(position), 3);
    Found found = {.position = {cJSON_GetArrayItem(position, 0)->valuedouble,
                                cJSON_GetArrayItem(position, 1)->valuedouble,
                                cJSON_GetArrayItem(position, 2)->valuedouble}};
    copy_text(found.kind, sizeof found.kind, json, "kind");
    copy_text(found.script, sizeof found.script, json, "script");
    copy_text(found.name, sizeof found.name, json, "name");
    return found;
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
        assert_that(report.count < MAX_FOUND);
        report.findings[report.count++] = read_found(finding);
    }
    cJSON_Delete(json);
    return report;
}

static TreadVec3 feet_in(const char *trace, int row) {
    return xyz(trace_number(trace, row, "x"), trace_number(trace, row, "y"),
               trace_number(trace, row, "z"));
}

/* A fall's last footing is its position, and it ends far below. A trap ends at rest there. */
static void replay(const char *level, const Found *found) {
    output_of("! grep -E ' (shift|push|set) ' out/%s", found->script);
    output_of("tread sim %s --script out/%s > trace.csv", level, found->script);
    const char *ends = output_of("awk -F, 'NR == 1; NR == 2 || $10 == 1 || /swimming|climbing/ "
                                 "{ borne = $0 } END { print borne; print }' trace.csv");
    assert_vec_near(feet_in(ends, 0), found->position, 1e-5);
    if (strcmp(found->kind, "fall") == 0) {
        assert_between(found->position.y - feet_in(ends, 1).y, 20, INFINITY);
    } else {
        assert_vec_near(feet_in(ends, 1), found->position, 1e-5);
        EACH(const char *, column, "vx", "vy", "vz") {
            assert_near(trace_number(ends, 1, *column), 0, 1e-3);
        }
    }
}

Report check_level(const char *level, const char *options) {
    const Output output = shell("tread check %s --out out %s", level, options);
    if (*output.err != '\0') {
        FAIL_TEST("%s", output.err);
    }
    char summary[1024];
    snprintf(summary, sizeof summary, "%s", output.out);
    const Report report = read_report("out");
    assert_int_equal(output.status, report.count > 0);
    for (const Found *found = report.findings; found < report.findings + report.count; found++) {
        if (strcmp(found->kind, "unreachable") != 0) {
            replay(level, found);
        }
    }
    describe_case("%s %s\n%s", level, options, summary);
    return report;
}

Report check_layout(Layout *layout, const char *options) {
    end_layout(layout);
    return check_level("level.obj", options);
}

const Found *found_near(const Report *report, const char *kind, TreadVec3 point, double reach) {
    const Found *match = NULL;
    for (const Found *found = report->findings; found < report->findings + report->count; found++) {
        if (strcmp(found->kind, kind) == 0 &&
            tread_length(tread_sub(found->position, point)) <= reach) {
            assert_that(match == NULL);
            match = found;
        }
    }
    if (match == NULL) {
        FAIL_TEST("there is no %s near %g,%g,%g", kind, point.x, point.y, point.z);
    }
    return match;
}
