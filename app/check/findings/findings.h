/* From a survey to its faults, each once. */
#ifndef TREAD_APP_CHECK_FINDINGS_FINDINGS_H
#define TREAD_APP_CHECK_FINDINGS_FINDINGS_H

#include "check/search/reach_graph.h"

typedef enum FindingKind {
    FINDING_FALL,
    FINDING_TRAP,
    FINDING_UNREACHABLE,
    FINDING_KIND_COUNT
} FindingKind;

/* A run of a route, as it was played. */
typedef struct TimedRun {
    Run run;
    int64_t end; /* the tick at which the walker is at rest again, or below the level */
} TimedRun;

typedef LIST(TimedRun) RunSequence;

typedef struct Finding {
    FindingKind kind;
    TreadVec3 position;
    uint32_t place;   /* a trap's first, or where a fall's last run starts */
    const Fall *fall; /* the plainest */
    const Goal *goal;
    LIST(TreadVec3) edge_points; /* all the points at which a fall leaves the level */
    RunSequence sequence;        /* from the spawn */
    LIST(TreadVec3) path;        /* where its script goes */
    char script[32];             /* the file's name; empty if it has none */
    double seconds;              /* that the script lasts */
} Finding;

typedef LIST(Finding) Findings;

const char *kind_name(FindingKind kind);

void find_falls(const ReachGraph *graph, Worker *worker, Findings *findings);

/* These two take a second survey, without the level's loose props, or NULL. They leave out what is
 * no fault there, since a player may push a prop aside. */
void find_traps(const ReachGraph *graph, const ReachGraph *without_props, Worker *worker,
                Findings *findings);
void find_unreachable(const ReachGraph *graph, const ReachGraph *without_props, Findings *findings);

void findings_remove(Findings *findings, size_t index);
void findings_release(Findings *findings);

#endif
