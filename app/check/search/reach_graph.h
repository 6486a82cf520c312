/* The graph that a search builds: the places that were reached, the links between them, and the
 * falls. */
#ifndef TREAD_APP_CHECK_SEARCH_REACH_GRAPH_H
#define TREAD_APP_CHECK_SEARCH_REACH_GRAPH_H

#include "check/search/fall_edge.h"
#include "check/simulation/play.h"

/* A cell in which the walker has come to rest. The first place is where the walker settles from the
 * spawn. */
typedef struct Place {
    SimState state; /* The state in which the walker first arrived. */
    Cell cell;
    uint32_t parent; /* The place where `run` started, or NO_INDEX for the first place. */
    Run run;
    uint32_t batches;   /* The number of batches that have been played from this place. */
    uint32_t last_link; /* The head of the list of links into this place, or NO_INDEX. */
    bool can_fall;      /* A run from this place fell out of the level. */
    bool has_obstacles; /* A run from this place met something other than horizontal ground. */
} Place;

/* Records that a run led from one place to another. A link is kept only while its start may be a
 * trap. */
typedef struct Link {
    uint32_t from;
    uint32_t previous; /* The previous link into the same place, or NO_INDEX. */
} Link;

typedef struct Fall {
    uint32_t place; /* The place where the run started, or NO_INDEX for the spawn. */
    Run run;
    FallEdge edge;
} Fall;

/* A run and its result. */
typedef struct PlayedRun {
    Run run;
    RunOutcome outcome;
    SimState end;
    Cell cell;     /* The cell in which the run ended. Valid only after ENDS_AT_REST. */
    FallEdge edge; /* The edge that the run fell over. Valid only after ENDS_FALLEN. */
} PlayedRun;

typedef enum StopReason { STOP_FINISHED, STOP_BUDGET, STOP_INTERRUPTED } StopReason;

typedef struct ReachGraph {
    const SearchSetup *setup;
    LIST(Place) places;
    /* For each place, whether runs or a -kill volume lead back to the spawn. */
    LIST(bool) can_return;
    LIST(Link) links;
    LIST(Fall) falls; /* The simplest fall at each cell along an edge. */
    HashMap place_at, fall_at;
    size_t no_return_count; /* The number of places that are not known to lead back to the spawn. */
    bool *touched_goals;    /* For each goal, whether any run has touched it. */
    uint64_t runs, ticks;
    StopReason stop;
} ReachGraph;

ReachGraph graph_create(const SearchSetup *setup);
void graph_release(ReachGraph *graph);

/* Returns whether a run leads to a new place, or is a fall that would be kept. */
bool graph_would_store(const ReachGraph *graph, const PlayedRun *played);

/* Adds the places, links and falls that a run showed. `from` is the place where the run started. */
void graph_add_run(ReachGraph *graph, uint32_t from, const PlayedRun *played);

/* Marks a place, and every unmarked place that is known to lead to it. Returns how many marks were
 * newly set. */
size_t graph_mark_sources(const ReachGraph *graph, uint32_t place, bool *marks);

/* Returns whether a player is likelier to come upon fall `a` than fall `b`. */
bool is_simpler_fall(const Fall *a, const Fall *b);

/* Returns the area that was reached, in m². It is seen from above, so storeys do not add to it. */
double graph_area(const ReachGraph *graph);

#endif
