#include "check/search/search.h"
#include "check/search/progress.h"
#include "check/search/run_batch.h"
#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>

#define VOLLEYS_IN_ROUND 256

/* The volleys that a place gets: in the open, where a run met something, within a leap of a
 * platform or an untouched goal, and on a platform. Other places get one or two, by turns. */
#define OPEN_VOLLEYS 2U
#define EVENTFUL_VOLLEYS 5U
#define ALERT_VOLLEYS 12U
#define RIDING_VOLLEYS 24U

/* The places with no known way home share this many volleys, within the limits for each. */
#define ESCAPE_VOLLEYS 20000.0
#define FEWEST_TO_ESCAPE 12U
#define MOST_TO_ESCAPE 64U

/* The share of the budget for new ground. The rest is kept for trying to leave traps. */
#define EXPLORING_SHARE 0.85

/* The cursor's stride. It is odd, so it meets every place in a span that is a power of two, and a
 * budget that ends in mid-pass has been spread over the whole level. */
#define SCATTER 0x9E3779B1U

typedef struct Search {
    Survey *survey;
    const Effort *effort;
    Volley *volleys;
    size_t count;  /* in this round */
    size_t fresh;  /* places from this one on are new */
    size_t cursor; /* goes round the others */
    double shown;  /* how far the progress bar has come */
} Search;

uint32_t volleys_to_give_up(const Survey *survey) {
    const double share = ESCAPE_VOLLEYS / (double)(survey->stranded + 1);
    return (uint32_t)fmin(fmax(share, FEWEST_TO_ESCAPE), MOST_TO_ESCAPE);
}

static uint32_t volleys_to_explore(const Search *search, const Place *place) {
    const Site *site = search->survey->site;
    if (place->spot.is_moving) {
        return RIDING_VOLLEYS;
    }

    const bool is_alert =
        cycle_near(site, &place->state, site->leap / 2) > 0 ||
        (search->effort->seeks_goals && goal_in_range(search->survey, &place->state) != NULL);
    if (is_in_the_open(site, place) && !is_alert) {
        return OPEN_VOLLEYS;
    }
    if (place->is_eventful) {
        return is_alert ? ALERT_VOLLEYS : EVENTFUL_VOLLEYS;
    }
    return is_alert ? EVENTFUL_VOLLEYS : 1 + (uint32_t)(place->spot.key % 2);
}

static bool may_explore(const Search *search) {
    const double share = search->effort->seeks_traps ? EXPLORING_SHARE : 1;
    return (double)search->survey->runs < share * (double)search->effort->budget;
}

/* A new place is not suspected until it has been tried, unless it lies beyond one that is. */
static bool is_suspect(const Survey *survey, size_t index) {
    const Place *place = &survey->places.items[index];
    return !survey->leads_home.items[index] &&
           (place->volleys > 0 || !survey->leads_home.items[place->parent]);
}

static bool wants_volley(const Search *search, size_t index) {
    const Survey *survey = search->survey;
    const Place *place = &survey->places.items[index];
    return (search->effort->seeks_traps && is_suspect(survey, index) &&
            place->volleys < volleys_to_give_up(survey)) ||
           (may_explore(search) && place->volleys < volleys_to_explore(search, place));
}

static void add_volley(Search *search, size_t place) {
    search->volleys[search->count].place = (uint32_t)place;
    search->volleys[search->count++].count = 0;
}

/* New ground comes first. */
static void choose_round(Search *search) {
    const Survey *survey = search->survey;
    const size_t tried = search->fresh;
    const double affordable = ceil((double)(search->effort->budget - survey->runs) / HEADINGS);
    const size_t most = (size_t)fmin(affordable, VOLLEYS_IN_ROUND);
    search->count = 0;
    for (; search->count < most && search->fresh < survey->places.count; search->fresh++) {
        if (wants_volley(search, search->fresh)) {
            add_volley(search, search->fresh);
        }
    }
    if (search->count > 0) {
        return;
    }
    size_t span = 1;
    while (span < tried) {
        span *= 2;
    }
    for (size_t seen = 0; seen < span && search->count < most; seen++) {
        search->cursor = (search->cursor + SCATTER) % span;
        if (search->cursor < tried && wants_volley(search, search->cursor)) {
            add_volley(search, search->cursor);
        }
    }
}

static void play_volley(void *context, size_t index, Scout *scout) {
    const Search *search = context;
    if (!is_interrupted()) {
        volley_play(&search->volleys[index], scout, search->survey, search->effort->seed);
    }
}

static void collect_from_scouts(Survey *survey, const Crew *crew) {
    for (Scout *scout = crew->scouts; scout < crew->scouts + crew->count; scout++) {
        survey->ticks += scout->ticks;
        scout->ticks = 0;
        for (size_t i = 0; i < survey->site->goals.count; i++) {
            survey->touched[i] |= scout->touched[i];
        }
    }
}

static void note_round(const Search *search) {
    for (const Volley *volley = search->volleys; volley < search->volleys + search->count;
         volley++) {
        search->survey->places.items[volley->place].volleys += volley->count > 0;
        for (size_t i = 0; i < volley->count; i++) {
            survey_note(search->survey, volley->place, &volley->trials[i]);
        }
    }
}

/* How much is left is a guess, from the places found so far. */
static void show_progress(Search *search) {
    const Survey *survey = search->survey;
    const double runs = (double)survey->runs;
    const double due = (double)survey->places.count * EVENTFUL_VOLLEYS * HEADINGS;
    const double share = fmax(runs / (double)search->effort->budget, runs / (due + runs / 4));
    search->shown = fmin(fmax(search->shown, share), 0.99);
    progress_show(search->shown, survey->places.count);
}

/* Lets the walker come to rest from its spawn, which makes the first place. It is no error if that
 * fails only for want of a prop to stand on. */
static bool settle(Survey *survey, const Crew *crew) {
    const State *spawn = &survey->site->spawn;
    Trial trial;
    trial_play(&trial, crew->scouts, survey, spawn, plain_run(spawn->tick, 0, 0));
    survey_note(survey, NONE, &trial);
    collect_from_scouts(survey, crew);
    const Ending ending = trial.outcome.ending;
    return ending == ENDS_AT_REST || ending == ENDS_FALLEN || survey->site->omits_props ||
           COMPLAIN("from the spawn at %g,%g,%g the walker %s; give another --spawn",
                    spawn->footing.x, spawn->footing.y, spawn->footing.z,
                    ending == ENDS_KILLED ? "goes straight into a -kill volume"
                                          : "is crushed, or never comes to rest");
}

static Stop why_it_stopped(const Search *search) {
    if (is_interrupted()) {
        return STOP_INTERRUPTED;
    }
    const Survey *survey = search->survey;
    bool is_finished = survey->runs < search->effort->budget;
    for (size_t i = 0; i < survey->places.count && is_finished; i++) {
        const Place *place = &survey->places.items[i];
        is_finished = place->volleys >= volleys_to_explore(search, place);
    }
    return is_finished ? STOP_FINISHED : STOP_BUDGET;
}

bool search(Survey *survey, const Crew *crew, const Effort *effort) {
    Search search = {survey, effort, zeroed(VOLLEYS_IN_ROUND, sizeof(Volley)), 0, 0, 0, 0};
    bool is_sound = settle(survey, crew);
    while (is_sound && survey->runs < effort->budget && !is_interrupted()) {
        choose_round(&search);
        if (search.count == 0) {
            break;
        }
        is_sound = crew_work(crew, play_volley, &search, search.count);
        note_round(&search);
        collect_from_scouts(survey, crew);
        show_progress(&search);
    }
    progress_clear();
    survey->stop = why_it_stopped(&search);
    free(search.volleys);
    return is_sound;
}
