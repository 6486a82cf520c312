/* A trap is a group of places that lead to each other and nowhere else. The ledges on the way down
 * into one are part of the same fault. */
#include "check/findings/findings.h"
#include "check/search/search.h"

#include <stdlib.h>
#include <string.h>

static bool leads_home_without_props(const Place *place, const Survey *cleared) {
    const uint32_t twin = cleared != NULL ? table_get(&cleared->place_at, place->spot.key) : NONE;
    return twin != NONE && cleared->leads_home.items[twin];
}

/* Marks the places that have a way home, or a way to ground that has not been tried enough. */
static void mark_hopeful(const Survey *survey, const Survey *cleared, bool *marks) {
    for (uint32_t i = 0; i < survey->places.count; i++) {
        const Place *place = &survey->places.items[i];
        if (survey->leads_home.items[i] || place->volleys < volleys_to_give_up(survey) ||
            leads_home_without_props(place, cleared)) {
            survey_mark_sources(survey, i, marks);
        }
    }
}

/* Whether a platform is about to crush the walker there, or to throw it off. */
static bool is_doomed(const Place *place, Scout *scout) {
    const double cycle = cycle_near(scout->site, &place->state, 2 * scout->site->tuning.radius);
    State state = place->state;
    Run waiting = plain_run(state.tick + ticks_in(scout->site, cycle), 0, 0);
    return cycle > 0 && scout_play(scout, &state, &waiting, NULL).ending != ENDS_AT_REST;
}

static bool *copy_of(const bool *marks, size_t count) {
    return memcpy(zeroed(count, sizeof *marks), marks, count * sizeof *marks);
}

/* Marks the first place of each trap. Taken in order, a place that leads to no earlier suspect
 * becomes one. Taken backward, a suspect that leads to no later one cannot leave its own group. */
static bool *mark_traps(const Survey *survey, const bool *is_excused) {
    const uint32_t count = (uint32_t)survey->places.count;
    bool *is_trap = zeroed(count, sizeof *is_trap);
    bool *forward = copy_of(is_excused, count);
    bool *backward = copy_of(is_excused, count);
    for (uint32_t i = 0; i < count; i++) {
        is_trap[i] = survey_mark_sources(survey, i, forward) > 0;
    }
    for (uint32_t i = count; i-- > 0;) {
        is_trap[i] = is_trap[i] && survey_mark_sources(survey, i, backward) > 0;
    }
    free(forward);
    free(backward);
    return is_trap;
}

static bool comes_by(const Survey *survey, uint32_t place, const bool *marks,
                     const bool *is_excused) {
    while (place != NONE && (!marks[place] || is_excused[place])) {
        place = survey->places.items[place].parent;
    }
    return place != NONE;
}

/* A trap that one can fall from is on the level's outside. A player who gets onto a roof finds many
 * such, and only the first is kept: the fault is the way onto the roof. */
static void unmark_further_ledges(const Survey *survey, const bool *is_excused, bool *is_trap) {
    const uint32_t count = (uint32_t)survey->places.count;
    bool *can_fall = copy_of(is_excused, count);
    bool *leads_to_ledge = copy_of(is_excused, count);
    for (uint32_t i = 0; i < count; i++) {
        if (survey->places.items[i].can_fall) {
            survey_mark_sources(survey, i, can_fall);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_trap[i] && can_fall[i]) {
            is_trap[i] = !comes_by(survey, i, leads_to_ledge, is_excused);
            survey_mark_sources(survey, i, leads_to_ledge);
        }
    }
    free(can_fall);
    free(leads_to_ledge);
}

void find_traps(const Survey *survey, const Survey *cleared, Scout *scout, Findings *findings) {
    const Place *places = survey->places.items;
    bool *is_excused = zeroed(survey->places.count, sizeof *is_excused);
    mark_hopeful(survey, cleared, is_excused);
    for (size_t i = 0; i < survey->places.count; i++) {
        is_excused[i] = is_excused[i] || is_doomed(&places[i], scout);
    }
    bool *is_trap = mark_traps(survey, is_excused);
    unmark_further_ledges(survey, is_excused, is_trap);
    for (uint32_t i = 0; i < survey->places.count; i++) {
        if (is_trap[i]) {
            LIST_ADD(*findings, (Finding){KIND_TRAP, places[i].spot.feet, .place = i});
        }
    }
    free(is_trap);
    free(is_excused);
}
