#include "check/request.h"
#include "cli/messages.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define DEFAULT_BUDGET 1500000
#define LARGEST_BUDGET 1e9 /* places are numbered in 32 bits */
#define MOST_THREADS 256

/* Leaves the number alone if the option is absent. */
static bool read_whole(const Options *options, Option option, double least, double most,
                       uint64_t *whole) {
    const char *text = options->values[option];
    double number = 0;
    if (text == NULL) {
        return true;
    }
    if (!tread_parse_number(text, &number, NULL) || number != floor(number) || number < least ||
        number > most) {
        return COMPLAIN("--%s must be a whole number from %.0f to %.0f, not '%.100s'",
                        option_name(option), least, most, text);
    }
    *whole = (uint64_t)number;
    return true;
}

static bool read_ignored(const char *name, bool ignores[KIND_COUNT]) {
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (strcasecmp(name, kind_name(kind)) == 0) {
            ignores[kind] = true;
            return true;
        }
    }
    return COMPLAIN("--ignore: '%.100s' is not fall, trap or unreachable", name);
}

static bool read_effort(const Options *options, Verdict *verdict) {
    for (size_t i = 0; i < options->ignore_count; i++) {
        if (!read_ignored(options->ignores[i], verdict->ignores)) {
            return false;
        }
    }
    const double cores = fmin(fmax((double)sysconf(_SC_NPROCESSORS_ONLN), 1), MOST_THREADS);
    Effort *effort = &verdict->effort;
    *effort = (Effort){1, DEFAULT_BUDGET, (uint64_t)cores, !verdict->ignores[KIND_TRAP],
                       !verdict->ignores[KIND_UNREACHABLE]};
    return read_whole(options, OPTION_SEED, 0, UINT32_MAX, &effort->seed) &&
           read_whole(options, OPTION_BUDGET, 1, LARGEST_BUDGET, &effort->budget) &&
           read_whole(options, OPTION_THREADS, 1, MOST_THREADS, &effort->threads);
}

bool read_request(const Options *options, Settings *settings, Verdict *verdict) {
    const char *body = options->values[OPTION_BODY];
    verdict->folder = options->values[OPTION_OUT];
    if (verdict->folder == NULL) {
        return COMPLAIN("check needs --out DIR; see 'tread check --help'");
    }
    if (body != NULL && strcasecmp(body, "walker") != 0) {
        return COMPLAIN("--body: check searches only with the walker, not with '%.100s'", body);
    }
    if (!read_effort(options, verdict) || !settings_resolve(settings, options, NULL, NULL)) {
        return false;
    }
    if (settings->physics != NULL && strcmp(settings->physics, "builtin") != 0) {
        return COMPLAIN("--physics: check needs the builtin scene, since it cannot save and "
                        "restore %s",
                        settings->physics);
    }
    settings->physics = "builtin";
    return true;
}
