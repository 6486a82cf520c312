/* A trap is a group of places that lead to each other and nowhere else. The ledges on the way down
 * into one are part of the same fault. */
#include "check/findings.h"
#include "check/search.h"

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

/* Taken in order, a place that leads to no earlier suspect becomes one. Taken backward, a suspect
 * that leads to no later one cannot leave its own group. */
void find_traps(const Survey *survey, const Survey *cleared, Scout *scout, Findings *findings) {
    const size_t count = survey->places.count;
    bool *marks = zeroed(count, sizeof *marks);
    bool *is_excused = zeroed(count, sizeof *is_excused);
    LIST(uint32_t) suspects = {0};
    mark_hopeful(survey, cleared, marks);
    for (size_t i = 0; i < count; i++) {
        marks[i] = marks[i] || is_doomed(&survey->places.items[i], scout);
    }
    memcpy(is_excused, marks, count * sizeof *marks);
    for (uint32_t i = 0; i < count; i++) {
        if (survey_mark_sources(survey, i, marks) > 0) {
            LIST_ADD(suspects, i);
        }
    }
    memcpy(marks, is_excused, count * sizeof *marks);
    for (size_t i = suspects.count; i-- > 0;) {
        const uint32_t place = suspects.items[i];
        if (survey_mark_sources(survey, place, marks) > 0) {
            LIST_ADD(*findings,
                     (Finding){KIND_TRAP, survey->places.items[place].spot.feet, .place = place});
        }
    }
    free(suspects.items);
    free(is_excused);
    free(marks);
}
