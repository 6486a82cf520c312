/* The falls, traps and unreachable goals that a reach graph shows, each listed once. */
#ifndef TREAD_APP_CHECK_FINDINGS_FINDINGS_H
#define TREAD_APP_CHECK_FINDINGS_FINDINGS_H

#include "check/search/reach_graph.h"

typedef enum FindingKind {
    FINDING_FALL,
    FINDING_TRAP,
    FINDING_UNREACHABLE,
    FINDING_KIND_COUNT
} FindingKind;

/* A run, with the tick at which it ended when it was played. */
typedef struct TimedRun {
    Run run;
    int64_t end; /* The tick at which the walker is at rest again, or is below the level. */
} TimedRun;

typedef LIST(TimedRun) RunSequence;

typedef struct Finding {
    FindingKind kind;
    TreadVec3 position;
    uint32_t place;   /* A trap's first place, or the place where a fall's last run starts. */
    const Fall *fall; /* The simplest fall of the group, or NULL if the finding is not a fall. */
    const Goal *goal;
    LIST(TreadVec3) edge_points; /* Every point at which the group's falls leave the level. */
    RunSequence sequence;        /* The runs that lead from the spawn to the finding. */
    LIST(TreadVec3) path;        /* The positions of the feet while the script plays. */
    char script[32];             /* The script's file name, or "" if the finding has no script. */
    double seconds;              /* Duration of the script, in s. */
    /* The goal, or the part that last supported the walker. It is NULL if nothing ever did. */
    const TreadPart *part;
    bool is_on_surround; /* The trap is on a part that encloses all the others, as a skybox does. */
} Finding;

typedef LIST(Finding) Findings;

const char *kind_name(FindingKind kind);

void find_falls(const ReachGraph *graph, Worker *worker, Findings *findings);

/* `without_props` is the graph from a second search with the level's props removed, or NULL. A trap
 * or a goal is listed only if both graphs show it, because a player can push a prop aside. */
void find_traps(const ReachGraph *graph, const ReachGraph *without_props, Worker *worker,
                Findings *findings);
void find_unreachable(const ReachGraph *graph, const ReachGraph *without_props, Findings *findings);

/* Marks the places that are in a reported trap, or that lead into one and not back. Other ground
 * with no known way back was not searched enough to judge, or is no place to stay. The caller frees
 * the marks. */
bool *mark_trapped(const ReachGraph *graph, const Findings *findings);

void findings_remove(Findings *findings, size_t index);
void findings_release(Findings *findings);

#endif
