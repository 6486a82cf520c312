/* A batch is a set of runs from one place, in headings all round the compass. */
#ifndef TREAD_APP_CHECK_SEARCH_RUN_BATCH_H
#define TREAD_APP_CHECK_SEARCH_RUN_BATCH_H

#include "check/search/reach_graph.h"

#define BATCH_HEADINGS 8

typedef struct RunBatch {
    uint32_t place;
    size_t count;
    /* Two slots for each heading, because a run that goes over an edge is retried with a jump. */
    PlayedRun runs[2 * BATCH_HEADINGS];
} RunBatch;

/* Returns whether a place is on open ground, where runs are long and there is little to try. */
bool is_on_open_ground(const SearchSetup *setup, const Place *place);

/* Plays one run, and finds the cell or the fall edge at which it ended. */
void play_run(PlayedRun *played, Worker *worker, const ReachGraph *graph, const SimState *from,
              Run run);

/* Plays the next batch from `batch->place`. The result depends only on the graph and the seed, and
 * not on which worker plays it. */
void batch_play(RunBatch *batch, Worker *worker, const ReachGraph *graph, uint64_t seed);

/* Returns the nearest untouched goal within the range of a jump or a glide, or NULL. */
const Goal *goal_in_range(const ReachGraph *graph, const SimState *state);

#endif
