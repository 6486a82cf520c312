#include "check/request.h"
#include "cli/messages.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define DEFAULT_BUDGET 1500000
#define MAX_BUDGET 1e9 /* Places are numbered in 32 bits. */
#define MAX_THREADS 256

/* Reads an option as a whole number. If the option is absent, `integer` keeps its value. */
static bool read_integer(const Options *options, Option option, double min, double max,
                         uint64_t *integer) {
    const char *text = options->values[option];
    double number = 0;
    if (text == NULL) {
        return true;
    }
    if (!tread_parse_number(text, &number, NULL) || number != floor(number) || number < min ||
        number > max) {
        return FAIL("--%s must be a whole number from %.0f to %.0f, not '%.100s'",
                    option_name(option), min, max, text);
    }
    *integer = (uint64_t)number;
    return true;
}

static bool read_ignored(const char *name, bool ignores[FINDING_KIND_COUNT]) {
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (strcasecmp(name, kind_name(kind)) == 0) {
            ignores[kind] = true;
            return true;
        }
    }
    return FAIL("--ignore: '%.100s' is not fall, trap or unreachable", name);
}

static bool read_search_options(const Options *options, Report *report) {
    for (size_t i = 0; i < options->ignore_count; i++) {
        if (!read_ignored(options->ignores[i], report->ignores)) {
            return false;
        }
    }
    const double cores = fmin(fmax((double)sysconf(_SC_NPROCESSORS_ONLN), 1), MAX_THREADS);
    SearchOptions *search_options = &report->search_options;
    *search_options =
        (SearchOptions){1, DEFAULT_BUDGET, (uint64_t)cores, !report->ignores[FINDING_TRAP],
                        !report->ignores[FINDING_UNREACHABLE]};
    return read_integer(options, OPTION_SEED, 0, UINT32_MAX, &search_options->seed) &&
           read_integer(options, OPTION_BUDGET, 1, MAX_BUDGET, &search_options->budget) &&
           read_integer(options, OPTION_THREADS, 1, MAX_THREADS, &search_options->threads);
}

bool read_request(const Options *options, Settings *settings, Report *report) {
    const char *body = options->values[OPTION_BODY];
    report->folder = options->values[OPTION_OUT];
    if (report->folder == NULL) {
        return FAIL("check needs --out DIR; see 'tread check --help'");
    }
    if (body != NULL && strcasecmp(body, "walker") != 0) {
        return FAIL("--body: check searches only with the walker, not with '%.100s'", body);
    }
    if (!read_search_options(options, report) || !settings_resolve(settings, options, NULL, NULL)) {
        return false;
    }
    if (settings->physics != NULL && strcmp(settings->physics, "builtin") != 0) {
        return FAIL("--physics: check needs the builtin scene, since it cannot save and "
                    "restore %s",
                    settings->physics);
    }
    if (settings->tunings.walker.fly != 0) {
        return FAIL("check cannot judge a walker that flies; give --set walker.fly=0");
    }
    if (settings->opponents > 0) {
        return FAIL("--opponents: check searches with the walker alone");
    }
    settings->physics = "builtin";
    settings->opponents = 0;
    return true;
}
