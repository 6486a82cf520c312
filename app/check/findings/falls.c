/* Which falls are one fault. Each rule joins pairs of them into groups. */
#include "check/findings/findings.h"
#include "check/util/distances.h"

#include <stdlib.h>

/* In the sides of the grid's squares. Falls along a rim are found at least this close together. */
#define RIM_GAP 3.0

/* In leaps: the widest chasm whose two sides are one fault. */
#define WIDEST_CHASM 2.0

/* In the walker's heights. A break in the outer wall that is wider than this is an open edge. */
#define WIDEST_GAP 4.0

/* In the walker's heights: leaps that start this near each other start from the same thing. */
#define PERCH_WIDTH 2.0

typedef struct Member {
    const Fall *fall;
    double gap;     /* m: RIM_GAP where it is */
    size_t leader;  /* following these ends at the same member for a whole group */
    bool is_remote; /* no fall of its group starts at the rim */
} Member;

typedef struct Grouping {
    Scout *scout;
    Member *members; /* in order of their rims' X */
    size_t count;
} Grouping;

typedef bool Rule(const Grouping *grouping, const Member *a, const Member *b);

static size_t leader_of(const Grouping *grouping, size_t index) {
    Member *members = grouping->members;
    while (members[index].leader != index) {
        index = members[index].leader = members[members[index].leader].leader;
    }
    return index;
}

/* A group is led by its plainest fall. */
static void join(const Grouping *grouping, size_t a, size_t b) {
    Member *first = &grouping->members[leader_of(grouping, a)];
    Member *second = &grouping->members[leader_of(grouping, b)];
    first->leader = second->leader =
        is_plainer(second->fall, first->fall) ? second->leader : first->leader;
}

static void join_if(const Grouping *grouping, Rule *rule, size_t a, size_t b) {
    if (leader_of(grouping, a) != leader_of(grouping, b) &&
        rule(grouping, &grouping->members[a], &grouping->members[b])) {
        join(grouping, a, b);
    }
}

/* Rim: it runs on past a change of height, but not to another storey. */
static bool share_rim(const Grouping *grouping, const Member *a, const Member *b) {
    const Brink *lower = &(a->fall->brink.rim.y < b->fall->brink.rim.y ? a : b)->fall->brink;
    const Brink *upper = lower == &a->fall->brink ? &b->fall->brink : &a->fall->brink;
    const double height = grouping->scout->site->tuning.height;
    return plan_distance(lower->rim, upper->rim) < fmin(a->gap, b->gap) &&
           upper->rim.y < fmax(lower->ceiling, lower->rim.y + height);
}

/* Chasm: rims that face each other over nothing are its two sides. */
static bool share_chasm(const Grouping *grouping, const Member *a, const Member *b) {
    const Site *site = grouping->scout->site;
    const Brink *first = &a->fall->brink;
    const Brink *second = &b->fall->brink;
    return first->is_direct && second->is_direct &&
           plan_distance(first->rim, second->rim) < WIDEST_CHASM * site->leap &&
           fabs(first->rim.y - second->rim.y) < site->tuning.height &&
           brinks_face(grouping->scout, first, second);
}

/* Perch: leaps that clear a fence in several places are the fault of what they start from. */
static bool share_perch(const Grouping *grouping, const Member *a, const Member *b) {
    const Brink *second = &b->fall->brink;
    const double widest = PERCH_WIDTH * grouping->scout->site->tuning.height;
    const double apart = distance(a->fall->brink.footing, second->footing);
    return b->is_remote ? apart < widest : second->is_direct && apart < b->gap;
}

/* Tries the pairs that are no farther apart in X than `reach`, or than their gap. */
static void join_neighbours(const Grouping *grouping, Rule *rule, double reach) {
    const Member *members = grouping->members;
    for (size_t a = 0; a < grouping->count; a++) {
        const double last_x = members[a].fall->brink.rim.x + fmax(reach, members[a].gap);
        for (size_t b = a + 1; b < grouping->count && members[b].fall->brink.rim.x < last_x; b++) {
            join_if(grouping, rule, a, b);
        }
    }
}

static void join_remote(const Grouping *grouping) {
    Member *members = grouping->members;
    for (size_t i = 0; i < grouping->count; i++) {
        members[i].is_remote = !members[leader_of(grouping, i)].fall->brink.is_direct;
    }
    for (size_t a = 0; a < grouping->count; a++) {
        for (size_t b = 0; b < grouping->count && members[a].is_remote; b++) {
            join_if(grouping, share_perch, a, b);
        }
    }
}

/* Open edge: all the long rims on the level's outside are one fault, whatever interrupts them. */
static void join_open_edges(const Grouping *grouping) {
    const double widest = WIDEST_GAP * grouping->scout->site->tuning.height;
    size_t first = grouping->count;
    for (size_t i = 0; i < grouping->count; i++) {
        const Brink *brink = &grouping->members[i].fall->brink;
        const size_t leader = leader_of(grouping, i);
        if (brink->is_direct &&
            (first == grouping->count || leader_of(grouping, first) != leader) &&
            plan_distance(brink->rim, grouping->members[leader].fall->brink.rim) > widest &&
            brink_faces_out(grouping->scout, brink)) {
            first = first < i ? first : i;
            join(grouping, first, i);
        }
    }
}

static int west_first(const void *a, const void *b) {
    const Fall *first = ((const Member *)a)->fall;
    const Fall *second = ((const Member *)b)->fall;
    return first->brink.rim.x != second->brink.rim.x
               ? (first->brink.rim.x > second->brink.rim.x) * 2 - 1
               : (first > second) - (first < second);
}

static void add_groups(const Grouping *grouping, Findings *findings) {
    size_t *finding_of = zeroed(grouping->count, sizeof *finding_of);
    for (size_t i = 0; i < grouping->count; i++) {
        const Fall *fall = grouping->members[i].fall;
        if (leader_of(grouping, i) == i) {
            finding_of[i] = findings->count;
            LIST_ADD(*findings,
                     (Finding){KIND_FALL, fall->brink.footing, fall->place, .fall = fall});
        }
    }
    for (size_t i = 0; i < grouping->count; i++) {
        Finding *finding = &findings->items[finding_of[leader_of(grouping, i)]];
        LIST_ADD(finding->rim, grouping->members[i].fall->brink.rim);
    }
    free(finding_of);
}

void find_falls(const Survey *survey, Scout *scout, Findings *findings) {
    const Site *site = survey->site;
    const size_t count = survey->falls.count;
    const Grouping grouping = {scout, zeroed(count, sizeof(Member)), count};
    for (size_t i = 0; i < count; i++) {
        const Fall *fall = &survey->falls.items[i];
        grouping.members[i].fall = fall;
        grouping.members[i].gap = RIM_GAP * grid_square(&site->grid, fall->brink.rim).size;
    }
    qsort(grouping.members, count, sizeof(Member), west_first);
    for (size_t i = 0; i < count; i++) {
        grouping.members[i].leader = i;
    }
    scout_set_time(scout, 0);
    join_neighbours(&grouping, share_rim, 0);
    join_neighbours(&grouping, share_chasm, WIDEST_CHASM * site->leap);
    join_open_edges(&grouping);
    join_remote(&grouping);
    add_groups(&grouping, findings);
    free(grouping.members);
}
