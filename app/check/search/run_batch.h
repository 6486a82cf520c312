/* A volley: runs from one place, all round the compass. */
#ifndef TREAD_APP_CHECK_SEARCH_RUN_BATCH_H
#define TREAD_APP_CHECK_SEARCH_RUN_BATCH_H

#include "check/search/reach_graph.h"

#define HEADINGS 8

typedef struct Volley {
    uint32_t place;
    size_t count;
    Trial trials[2 * HEADINGS]; /* a run that comes to an edge is tried again with a jump there */
} Volley;

/* Whether a place is on open ground, where runs are long and there is little to try. */
bool is_in_the_open(const Site *site, const Place *place);

/* Plays one run, and works out where it ended. */
void trial_play(Trial *trial, Scout *scout, const Survey *survey, const State *from, Run run);

/* The place's next volley. It depends only on the survey and the seed, not on the scout. */
void volley_play(Volley *volley, Scout *scout, const Survey *survey, uint64_t seed);

/* The nearest goal that is still untouched and within a leap, or NULL. */
const Goal *goal_in_range(const Survey *survey, const State *state);

#endif
