#include "check/search/reach_graph.h"

#include <math.h>
#include <stdlib.h>

Survey survey_of(const Site *site) {
    return (Survey){.site = site, .touched = zeroed(site->goals.count, sizeof(bool))};
}

void survey_release(Survey *survey) {
    free(survey->places.items);
    free(survey->links.items);
    free(survey->falls.items);
    free(survey->place_at.slots);
    free(survey->fall_at.slots);
    free(survey->touched);
    free(survey->leads_home.items);
}

size_t survey_mark_sources(const Survey *survey, uint32_t place, bool *marks) {
    LIST(uint32_t) marked = {0};
    if (marks[place]) {
        return 0;
    }
    marks[place] = true;
    LIST_ADD(marked, place);
    for (size_t next = 0; next < marked.count; next++) {
        for (uint32_t i = survey->places.items[marked.items[next]].last_link; i != NONE;
             i = survey->links.items[i].previous) {
            const uint32_t from = survey->links.items[i].from;
            if (!marks[from]) {
                marks[from] = true;
                LIST_ADD(marked, from);
            }
        }
    }
    free(marked.items);
    return marked.count;
}

static void note_way_home(Survey *survey, uint32_t place) {
    survey->stranded -= survey_mark_sources(survey, place, survey->leads_home.items);
}

static void note_link(Survey *survey, uint32_t from, uint32_t to) {
    Place *target = &survey->places.items[to];
    const bool is_repeat =
        target->last_link != NONE && survey->links.items[target->last_link].from == from;
    if (survey->leads_home.items[to]) {
        note_way_home(survey, from);
    } else if (!survey->leads_home.items[from] && from != to && !is_repeat) {
        LIST_ADD(survey->links, (Link){from, target->last_link});
        target->last_link = (uint32_t)survey->links.count - 1;
    }
}

static void note_rest(Survey *survey, uint32_t from, const Trial *trial) {
    uint32_t place = table_get(&survey->place_at, trial->spot.key);
    if (place == NONE) {
        place = (uint32_t)survey->places.count;
        table_set(&survey->place_at, trial->spot.key, place);
        LIST_ADD(survey->places,
                 (Place){trial->end, trial->spot, from, trial->run, .last_link = NONE});
        LIST_ADD(survey->leads_home, from == NONE);
        survey->stranded += from != NONE;
    }
    if (from != NONE) {
        note_link(survey, from, place);
    }
}

bool is_plainer(const Fall *a, const Fall *b) {
    if (a->brink.is_direct != b->brink.is_direct) {
        return a->brink.is_direct;
    }
    if ((a->run.jump_at == NEVER) != (b->run.jump_at == NEVER)) {
        return a->run.jump_at == NEVER;
    }
    return a->run.start < b->run.start;
}

static void note_fall(Survey *survey, const Fall *fall) {
    const Site *site = survey->site;
    const TreadVec3 rim = fall->brink.rim;
    const uint64_t key = stirred(stirred(0, grid_square(&site->grid, rim).number),
                                 (uint64_t)llround(rim.y / site->layer));
    const uint32_t known = table_get(&survey->fall_at, key);
    if (known == NONE) {
        table_set(&survey->fall_at, key, (uint32_t)survey->falls.count);
        LIST_ADD(survey->falls, *fall);
    } else if (is_plainer(fall, &survey->falls.items[known])) {
        survey->falls.items[known] = *fall;
    }
}

void survey_note(Survey *survey, uint32_t from, const Trial *trial) {
    const Outcome *outcome = &trial->outcome;
    survey->runs++;
    if (outcome->ending == ENDS_AT_REST) {
        note_rest(survey, from, trial);
    } else if (outcome->ending == ENDS_FALLEN) {
        note_fall(survey, &(Fall){from, trial->run, trial->brink});
    }
    if (from == NONE) {
        return;
    }
    survey->places.items[from].is_eventful |= outcome->is_eventful;
    survey->places.items[from].can_fall |= outcome->ending == ENDS_FALLEN;
    if (outcome->ending == ENDS_KILLED) {
        note_way_home(survey, from);
    }
    for (uint32_t i = 0; i < outcome->passed_count && i < MOST_PASSED; i++) {
        note_link(survey, from, outcome->passed[i]);
    }
}

double survey_area(const Survey *survey) {
    bool *is_counted = zeroed(survey->site->grid.quarters.count, sizeof *is_counted);
    double area = 0;
    for (size_t i = 0; i < survey->places.count; i++) {
        const Square *square = &survey->places.items[i].spot.square;
        area += is_counted[square->number] ? 0 : square->size * square->size;
        is_counted[square->number] = true;
    }
    free(is_counted);
    return area;
}
