/* What a search has learned: the places reached, which of them lead back, and the falls. */
#ifndef TREAD_APP_CHECK_SEARCH_REACH_GRAPH_H
#define TREAD_APP_CHECK_SEARCH_REACH_GRAPH_H

#include "check/search/fall_edge.h"

/* A spot where the walker has come to rest. The first is home: where it settles from the spawn. */
typedef struct Place {
    SimState state; /* as it first got here */
    Cell cell;
    uint32_t parent; /* where that run started; NONE for home */
    Run run;
    uint32_t batches;   /* how many have been tried from here */
    uint32_t last_link; /* of those that lead here, or NONE */
    bool can_fall;      /* a run from here left the level */
    bool has_obstacles; /* a run from here met something */
} Place;

/* A run got from one place to another. Only those from places that may be traps are kept. */
typedef struct Link {
    uint32_t from;
    uint32_t previous; /* of the links to the same place, or NONE */
} Link;

typedef struct Fall {
    uint32_t place; /* where its run started; NONE for the spawn */
    Run run;
    FallEdge edge;
} Fall;

/* One run, played. */
typedef struct PlayedRun {
    Run run;
    RunOutcome outcome;
    SimState end;
    Cell cell;     /* if it ended at rest */
    FallEdge edge; /* if it fell */
} PlayedRun;

typedef enum StopReason { STOP_FINISHED, STOP_BUDGET, STOP_INTERRUPTED } StopReason;

typedef struct ReachGraph {
    const SearchSetup *setup;
    LIST(Place) places;
    LIST(bool) can_return; /* for each place: by some runs, or by a -kill volume */
    LIST(Link) links;
    LIST(Fall) falls; /* the plainest at each spot of a rim */
    HashMap place_at, fall_at;
    size_t no_return_count; /* how many places are not known to lead home */
    bool *touched_goals;    /* for each goal */
    uint64_t runs, ticks;
    StopReason stop;
} ReachGraph;

ReachGraph graph_create(const SearchSetup *setup);
void graph_release(ReachGraph *graph);

/* Adds what a run from a place showed. */
void graph_add_run(ReachGraph *graph, uint32_t from, const PlayedRun *played);

/* Sets the mark of a place, and of all unmarked places that are known to lead to it. Returns how
 * many it set. */
size_t graph_mark_sources(const ReachGraph *graph, uint32_t place, bool *marks);

/* Whether a player would sooner meet the first. */
bool is_simpler_fall(const Fall *a, const Fall *b);

/* In m², as seen from above: storeys do not add to it. */
double graph_area(const ReachGraph *graph);

#endif
