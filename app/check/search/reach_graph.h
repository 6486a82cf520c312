/* What a search has learned: the places reached, which of them lead back, and the falls. */
#ifndef TREAD_APP_CHECK_SEARCH_REACH_GRAPH_H
#define TREAD_APP_CHECK_SEARCH_REACH_GRAPH_H

#include "check/search/fall_edge.h"

/* A spot where the walker has come to rest. The first is home: where it settles from the spawn. */
typedef struct Place {
    State state; /* as it first got here */
    Spot spot;
    uint32_t parent; /* where that run started; NONE for home */
    Run run;
    uint32_t volleys;   /* how many have been tried from here */
    uint32_t last_link; /* of those that lead here, or NONE */
    bool can_fall;      /* a run from here left the level */
    bool is_eventful;   /* a run from here met something */
} Place;

/* A run got from one place to another. Only those from places that may be traps are kept. */
typedef struct Link {
    uint32_t from;
    uint32_t previous; /* of the links to the same place, or NONE */
} Link;

typedef struct Fall {
    uint32_t place; /* where its run started; NONE for the spawn */
    Run run;
    Brink brink;
} Fall;

/* One run, played. */
typedef struct Trial {
    Run run;
    Outcome outcome;
    State end;
    Spot spot;   /* if it ended at rest */
    Brink brink; /* if it fell */
} Trial;

typedef enum Stop { STOP_FINISHED, STOP_BUDGET, STOP_INTERRUPTED } Stop;

typedef struct Survey {
    const Site *site;
    LIST(Place) places;
    LIST(bool) leads_home; /* for each place: by some runs, or by a -kill volume */
    LIST(Link) links;
    LIST(Fall) falls; /* the plainest at each spot of a rim */
    Table place_at, fall_at;
    size_t stranded; /* how many places are not known to lead home */
    bool *touched;   /* for each goal */
    uint64_t runs, ticks;
    Stop stop;
} Survey;

Survey survey_of(const Site *site);
void survey_release(Survey *survey);

/* Adds what a run from a place showed. */
void survey_note(Survey *survey, uint32_t from, const Trial *trial);

/* Sets the mark of a place, and of all unmarked places that are known to lead to it. Returns how
 * many it set. */
size_t survey_mark_sources(const Survey *survey, uint32_t place, bool *marks);

/* Whether a player would sooner meet the first. */
bool is_plainer(const Fall *a, const Fall *b);

/* In m², as seen from above: storeys do not add to it. */
double survey_area(const Survey *survey);

#endif
