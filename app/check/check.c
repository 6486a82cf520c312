/* `tread check` searches a level, lists the findings, verifies them by replay, and writes the
 * report. */
#include "check/findings/folder.h"
#include "check/findings/run_sequence.h"
#include "check/findings/verify.h"
#include "check/request.h"
#include "check/search/progress.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/output.h"

#include <stdlib.h>

static void list_traps_and_goals(Report *report, const ReachGraph *without_props, Worker *worker) {
    if (!report->ignores[FINDING_TRAP]) {
        find_traps(report->graph, without_props, worker, &report->findings);
    }
    if (!report->ignores[FINDING_UNREACHABLE] && report->graph->stop != STOP_INTERRUPTED) {
        find_unreachable(report->graph, without_props, &report->findings);
    }
}

/* Finds traps and unreachable goals. If there are any and the level has props, a second search
 * without the props rules out the findings that a player could solve by pushing a prop. */
static bool find_traps_and_goals(Report *report, ReachGraph *graph, Worker *worker) {
    const size_t falls = report->findings.count;
    list_traps_and_goals(report, NULL, worker);
    if (report->findings.count == falls || !level_has_props(graph->setup->level)) {
        return true;
    }
    SearchSetup setup = *graph->setup;
    setup.removes_props = true;
    ReachGraph without_props = graph_create(&setup);
    WorkerPool pool;
    const bool is_searched = pool_open(&pool, &setup, report->search_options.threads) &&
                             search(&without_props, &pool, &report->search_options);
    graph->stop = without_props.stop > graph->stop ? without_props.stop : graph->stop;
    report->findings.count = falls;
    list_traps_and_goals(report, &without_props, worker);
    pool_close(&pool);
    graph_release(&without_props);
    return is_searched;
}

static void sequence_finding(void *context, size_t index, Worker *worker) {
    const Report *report = context;
    Finding *finding = &report->findings.items[index];
    if (finding->goal == NULL) {
        find_run_sequence(finding, report->graph, worker);
    }
}

static bool collect_findings(Report *report, ReachGraph *graph) {
    WorkerPool pool;
    bool is_ok = pool_open(&pool, graph->setup, report->search_options.threads) &&
                 search(graph, &pool, &report->search_options);
    if (is_ok && !report->ignores[FINDING_FALL]) {
        find_falls(graph, pool.workers, &report->findings);
    }
    is_ok = is_ok && find_traps_and_goals(report, graph, pool.workers) &&
            pool_run(&pool, sequence_finding, report, report->findings.count);
    pool_close(&pool);
    return is_ok;
}

/* Writes and replays each finding's script, and drops the findings that do not reproduce. */
static bool verify_findings(Report *report, Game *game) {
    Findings *findings = &report->findings;
    for (size_t i = 0; i < findings->count;) {
        Finding *finding = &findings->items[i];
        if (finding->goal == NULL &&
            !verify_finding(finding, report->graph->setup, game, report->folder)) {
            return false;
        }
        if (finding->goal != NULL || *finding->script != '\0') {
            i++;
            continue;
        }
        print_message("a %s at %.2f,%.2f,%.2f did not replay, and is left out",
                      kind_name(finding->kind), finding->position.x, finding->position.y,
                      finding->position.z);
        findings_remove(findings, i);
        report->unverified++;
    }
    return true;
}

static bool write_report(const Report *report, const char *name,
                         bool (*write)(const Report *report, FILE *file)) {
    const FilePath path = path_in(report->folder, name);
    FILE *file = output_open(path.text);
    const bool is_written = file != NULL && write(report, file);
    return output_close(file, path.text) && is_written;
}

static bool write_reports(Report *report) {
    report->is_trapped = mark_trapped(report->graph, &report->findings);
    return write_report(report, "report.json", report_write_json) &&
           write_report(report, "report.html", report_write_html) &&
           write_report(report, MARKERS_FILE, report_write_markers);
}

static int check_game(Report report, Game *game) {
    SearchSetup setup = setup_create(game);
    ReachGraph graph = graph_create(&setup);
    report.settings = &game->settings;
    report.graph = &graph;
    int status = EXIT_BAD_INPUT;
    if (collect_findings(&report, &graph) && folder_clear(report.folder) &&
        verify_findings(&report, game) && write_reports(&report)) {
        report_print(&report);
        status = graph.stop == STOP_INTERRUPTED ? EXIT_INTERRUPTED : EXIT_DONE;
        status = report.findings.count > 0 ? EXIT_FINDINGS : status;
    }
    free(report.is_trapped);
    findings_release(&report.findings);
    graph_release(&graph);
    setup_release(&setup);
    return status;
}

int command_check(const Options *options) {
    Report report = {0};
    Settings settings;
    Game game = {0};
    TreadError error;
    catch_interrupts();
    const bool is_ready = read_request(options, &settings, &report) &&
                          (game_open(&game, &settings, &error) || FAIL("%s", error.message)) &&
                          folder_prepare(report.folder);
    const int status = is_ready ? check_game(report, &game) : EXIT_BAD_INPUT;
    game_close(&game);
    return status;
}
