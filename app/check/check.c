/* `tread check`: search, find the faults, prove them, and report. */
#include "check/findings/folder.h"
#include "check/findings/run_sequence.h"
#include "check/findings/verify.h"
#include "check/request.h"
#include "check/search/progress.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/output.h"

static void list_dead_ends(Verdict *verdict, const Survey *cleared, Scout *scout) {
    if (!verdict->ignores[KIND_TRAP]) {
        find_traps(verdict->survey, cleared, scout, &verdict->findings);
    }
    if (!verdict->ignores[KIND_UNREACHABLE] && verdict->survey->stop != STOP_INTERRUPTED) {
        find_unreachable(verdict->survey, cleared, &verdict->findings);
    }
}

/* Where loose props may be to blame, it searches again without them. */
static bool judge_dead_ends(Verdict *verdict, Survey *survey, Scout *scout) {
    const size_t falls = verdict->findings.count;
    list_dead_ends(verdict, NULL, scout);
    if (verdict->findings.count == falls || !level_has_props(survey->site->level)) {
        return true;
    }
    Site site = *survey->site;
    site.omits_props = true;
    Survey cleared = survey_of(&site);
    Crew crew;
    const bool is_searched = crew_open(&crew, &site, verdict->effort.threads) &&
                             search(&cleared, &crew, &verdict->effort);
    survey->stop = cleared.stop > survey->stop ? cleared.stop : survey->stop;
    verdict->findings.count = falls;
    list_dead_ends(verdict, &cleared, scout);
    crew_close(&crew);
    survey_release(&cleared);
    return is_searched;
}

static void route_finding(void *context, size_t index, Scout *scout) {
    const Verdict *verdict = context;
    Finding *finding = &verdict->findings.items[index];
    if (finding->goal == NULL) {
        find_route(finding, verdict->survey, scout);
    }
}

static bool find_faults(Verdict *verdict, Survey *survey) {
    Crew crew;
    bool is_sound = crew_open(&crew, survey->site, verdict->effort.threads) &&
                    search(survey, &crew, &verdict->effort);
    if (is_sound && !verdict->ignores[KIND_FALL]) {
        find_falls(survey, crew.scouts, &verdict->findings);
    }
    is_sound = is_sound && judge_dead_ends(verdict, survey, crew.scouts) &&
               crew_work(&crew, route_finding, verdict, verdict->findings.count);
    crew_close(&crew);
    return is_sound;
}

/* Keeps only the findings that their scripts show. */
static bool prove_faults(Verdict *verdict, Game *game) {
    Findings *findings = &verdict->findings;
    for (size_t i = 0; i < findings->count;) {
        Finding *finding = &findings->items[i];
        if (finding->goal == NULL &&
            !prove(finding, verdict->survey->site, game, verdict->folder)) {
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
        verdict->unproven++;
    }
    return true;
}

static bool write_report(const Verdict *verdict, const char *name,
                         bool (*write)(const Verdict *verdict, FILE *file)) {
    const Path path = path_in(verdict->folder, name);
    FILE *file = output_open(path.text);
    const bool is_written = file != NULL && write(verdict, file);
    return output_close(file, path.text) && is_written;
}

static int check_game(Verdict verdict, Game *game) {
    Site site = site_of(game);
    Survey survey = survey_of(&site);
    verdict.settings = &game->settings;
    verdict.survey = &survey;
    int status = EXIT_BAD_INPUT;
    if (find_faults(&verdict, &survey) && folder_clear(verdict.folder) &&
        prove_faults(&verdict, game) && write_report(&verdict, "report.json", verdict_write_json) &&
        write_report(&verdict, "report.html", verdict_write_html)) {
        verdict_print(&verdict);
        status = survey.stop == STOP_INTERRUPTED ? EXIT_INTERRUPTED : EXIT_DONE;
        status = verdict.findings.count > 0 ? EXIT_FINDINGS : status;
    }
    findings_release(&verdict.findings);
    survey_release(&survey);
    site_release(&site);
    return status;
}

int command_check(const Options *options) {
    Verdict verdict = {0};
    Settings settings;
    Game game = {0};
    TreadError error;
    catch_interrupts();
    const bool is_ready = read_request(options, &settings, &verdict) &&
                          (game_open(&game, &settings, &error) || COMPLAIN("%s", error.message)) &&
                          folder_prepare(verdict.folder);
    const int status = is_ready ? check_game(verdict, &game) : EXIT_BAD_INPUT;
    game_close(&game);
    return status;
}
