/* Writes report.html, which is one file that has no JavaScript and fetches nothing. */
#include "check/findings/folder.h"
#include "check/report/maps.h"
#include "plot/svg.h"

#include <string.h>

/* Findings beyond this many have no map of their own. */
#define MAX_CLOSE_UPS 40

#define SHELL_SAFE "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:"

static const char STYLE[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#223;background:#fff;max-width:950px;"
    "margin:2em auto;padding:0 1em;overflow-wrap:anywhere}\n"
    "svg{font-size:12px;fill:#223;max-width:100%}\n"
    "pre{background:#f2f3f6;padding:.5em .8em;white-space:pre-wrap;font-size:13px}\n"
    "article{display:flex;flex-wrap:wrap;gap:0 1em;border-top:1px solid #ccd}\n"
    "article>div{flex:1 1 20em;min-width:0}\n"
    "ol{columns:24em}.tally{font-size:20px;font-weight:bold}.legend{font-size:14px}\n"
    ".legend>span{display:inline-block;margin-right:1.2em}\n"
    ".key{display:inline-block;width:.9em;height:.9em;margin:0 .3em -.1em 0;background:var(--c);"
    "outline:1px solid #0004}\n"
    ".reached{--c:#9cc4f0}.stranded{--c:#f9a63a}.spawn{--c:#223}.void{--c:#fff}.ground{--c:#c4c4c4}"
    ".ladder{--c:#ffe000}.goal{--c:#17a74a}.water{--c:" MAP_WATER_COLOR "}.kill{--c:" MAP_KILL_COLOR
    "}\n"
    "path.reached,path.stranded{fill:var(--c)}.tint{mix-blend-mode:color}\n"
    ".footprint{fill:var(--c);stroke:var(--c);stroke-width:5;stroke-linejoin:round;opacity:.7}\n"
    "path.rim{stroke:var(--c);stroke-width:4;stroke-linecap:round}\n"
    ".path{fill:none;stroke:#111;stroke-width:2;stroke-dasharray:5 3}\n"
    ".pin circle{fill:var(--c);stroke:#fff;stroke-width:1.5}.pin "
    "line{stroke:var(--c);stroke-width:2}\n"
    ".pin text{fill:#fff;font-weight:bold;text-anchor:middle}h3{color:var(--c)}\n";

static const struct {
    const char *style, *meaning;
} LEGEND[] = {{"reached", "Reached"},
              {"stranded", "In a numbered trap, or on the way into one"},
              {"ground", "Not reached at this height"},
              {"void", "No floor here"},
              {"rim", "Falls leave here"},
              {"water", "Water"},
              {"ladder", "Ladder"},
              {"goal", "Goal"},
              {"kill", "Kill volume"},
              {"spawn", "S: the spawn"}};

/* Writes a path as HTML, quoted so that a shell reads it as one word. */
static void write_path(FILE *file, const char *path) {
    const char *quote = path[strspn(path, SHELL_SAFE)] != '\0' ? "'" : "";
    fprintf(file, "%s%s", *path == '-' ? "./" : "", quote);
    while (*path != '\0') {
        FilePath segment;
        const size_t length = strcspn(path, "'");
        snprintf(segment.text, sizeof segment.text, "%.*s", (int)length, path);
        svg_text(file, segment.text);
        fputs(path[length] != '\0' ? "'\\''" : "", file);
        path += length + (path[length] != '\0');
    }
    fputs(quote, file);
}

static void write_command(FILE *file, const Report *report, const Finding *finding,
                          const char *command, const char *option) {
    fprintf(file, "<pre>tread %s ", command);
    write_path(file, report->settings->level);
    fprintf(file, " %s ", option);
    write_path(file, path_in(report->folder, finding->script).text);
    fputs("</pre>\n", file);
}

static void write_title(FILE *file, const Finding *finding) {
    fprintf(file, "%s at %.2f, %.2f, %.2f", kind_name(finding->kind), finding->position.x,
            finding->position.y, finding->position.z);
    if (finding->part != NULL) {
        fprintf(file, "%s%s <code>", finding->goal != NULL ? ":" : " ",
                finding->goal != NULL ? "" : preposition_of(finding));
        svg_text(file, finding->part->name);
        fputs("</code>", file);
    }
}

static void write_index(FILE *file, const Findings *findings) {
    fputs("<ol>\n", file);
    for (size_t i = 0; i < findings->count; i++) {
        fprintf(file, "<li><a href=\"#finding-%zu\">", i + 1);
        write_title(file, &findings->items[i]);
        fputs("</a></li>\n", file);
    }
    fputs("</ol>\n", file);
}

static bool write_finding(FILE *file, const Report *report, size_t index) {
    const Finding *finding = &report->findings.items[index];
    fprintf(file, "<article id=\"finding-%zu\"><div><h3 class=\"%s\">%zu. ", index + 1,
            kind_name(finding->kind), index + 1);
    write_title(file, finding);
    fputs("</h3>\n", file);
    if (finding->goal != NULL) {
        fputs("<p>No run touched this goal.</p>\n", file);
    } else {
        fprintf(file, "<p>%s The script takes %.1f s from the spawn.</p>\n",
                finding->kind == FINDING_FALL ? "A player can leave the level from here."
                                              : "A player can get here, and no way back was found.",
                finding->seconds);
        fputs(finding->is_on_surround ? "<p>" SURROUND_ADVICE "</p>\n" : "", file);
        write_command(file, report, finding, "play", "--replay");
        write_command(file, report, finding, "sim", "--script");
    }
    fputs("</div>\n", file);
    const bool is_drawn = index >= MAX_CLOSE_UPS || map_finding(file, report, index);
    fputs("</article>\n", file);
    return is_drawn;
}

static void write_head(FILE *file, const Report *report) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n<title>tread check: ",
          file);
    svg_text(file, report->settings->level);
    fprintf(file, "</title>\n<style>\n%s.rim{--c:#%06x}", STYLE, kind_color(FINDING_FALL));
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        fprintf(file, ".%s{--c:#%06x}", kind_name(kind), kind_color(kind));
    }
    fputs("\n</style></head><body>\n<h1>tread check: ", file);
    const char *slash = strrchr(report->settings->level, '/');
    svg_text(file, slash != NULL ? slash + 1 : report->settings->level);
    fprintf(file, "</h1>\n<p class=\"tally\">%s</p>\n<p>%s</p>\n", report_counts(report).text,
            report_stop_reason(report));
}

static void write_search(FILE *file, const Report *report) {
    fprintf(file, "<h2>The search</h2>\n<p>%s Seed %llu, at %g Hz.</p>\n",
            report_coverage(report).text, (unsigned long long)report->search_options.seed,
            report->settings->hz);
    fputs("<p>A search can miss things: a fault that takes a very exact move, or the way out of a "
          "trap or to a goal. Another <code>--seed</code> tries other runs.</p>\n",
          file);
    if (level_has_props(report->graph->setup->level)) {
        fputs("<p>Loose props were fixed where they lie, as they are in the scripts. A trap or a "
              "goal is listed only if it is also a fault with them all taken away.</p>\n",
              file);
    }
    if (report->unverified > 0) {
        fprintf(file, "<p>%zu more did not replay, and are left out.</p>\n", report->unverified);
    }
}

static void write_warnings(FILE *file, const Report *report) {
    const TreadLevel *level = report->graph->setup->level;
    const bool is_spawn_guessed = !report->settings->has_spawn && tread_level_spawn(level) == NULL;
    if (!is_spawn_guessed && tread_level_warning(level, 0) == NULL) {
        return;
    }
    fputs("<h2>Warnings</h2>\n<ul>\n", file);
    fputs(is_spawn_guessed
              ? "<li>No object is named <code>spawn</code>, so the spawn was guessed.</li>\n"
              : "",
          file);
    const char *text = NULL;
    for (size_t i = 0; (text = tread_level_warning(level, i)) != NULL; i++) {
        fputs("<li>", file);
        svg_text(file, text);
        fputs("</li>\n", file);
    }
    fputs("</ul>\n", file);
}

static void write_legend(FILE *file) {
    fputs("<p class=\"legend\">", file);
    for (size_t i = 0; i < sizeof LEGEND / sizeof *LEGEND; i++) {
        fprintf(file, "<span><span class=\"key %s\"></span>%s</span>\n", LEGEND[i].style,
                LEGEND[i].meaning);
    }
    fputs("</p>\n", file);
}

static bool write_findings(FILE *file, const Report *report) {
    fputs("<h2>Findings</h2>\n", file);
    write_index(file, &report->findings);
    fputs("<p>To see them in your editor, import <a href=\"" MARKERS_FILE "\">" MARKERS_FILE
          "</a> over the level. Positions are in metres, with +Y up.</p>\n",
          file);
    write_legend(file);
    bool is_written = true;
    for (size_t i = 0; i < report->findings.count && is_written; i++) {
        is_written = write_finding(file, report, i);
    }
    return is_written;
}

static bool write_floors(FILE *file, const Report *report) {
    fputs("<h2>Ground reached</h2>\n", file);
    write_legend(file);
    const Floors floors = floors_of(report->graph);
    bool is_written = true;
    for (size_t i = 0; i < floors.count && is_written; i++) {
        is_written = map_floor(file, report, &floors, i);
    }
    return is_written;
}

bool report_write_html(const Report *report, FILE *file) {
    write_head(file, report);
    bool is_written = report->findings.count == 0 || write_findings(file, report);
    write_warnings(file, report);
    is_written = is_written && write_floors(file, report);
    write_search(file, report);
    fputs("</body></html>\n", file);
    return is_written;
}
