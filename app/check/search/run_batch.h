/* A volley: runs from one place, all round the compass. */
#ifndef TREAD_APP_CHECK_SEARCH_RUN_BATCH_H
#define TREAD_APP_CHECK_SEARCH_RUN_BATCH_H

#include "check/search/reach_graph.h"

#define BATCH_HEADINGS 8

typedef struct RunBatch {
    uint32_t place;
    size_t count;
    PlayedRun
        runs[2 * BATCH_HEADINGS]; /* a run that comes to an edge is tried again with a jump there */
} RunBatch;

/* Whether a place is on open ground, where runs are long and there is little to try. */
bool is_on_open_ground(const SearchSetup *setup, const Place *place);

/* Plays one run, and works out where it ended. */
void play_run(PlayedRun *played, Worker *worker, const ReachGraph *graph, const SimState *from,
              Run run);

/* The place's next volley. It depends only on the survey and the seed, not on the scout. */
void batch_play(RunBatch *batch, Worker *worker, const ReachGraph *graph, uint64_t seed);

/* The nearest goal that is still untouched and within a leap, or NULL. */
const Goal *goal_in_range(const ReachGraph *graph, const SimState *state);

#endif
