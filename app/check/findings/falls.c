/* Which falls are one fault. Each rule joins pairs of them into groups. */
#include "check/findings/findings.h"
#include "check/util/distances.h"

#include <stdlib.h>

/* In the sides of the grid's squares. Falls along a rim are found at least this close together. */
#define EDGE_GAP 3.0

/* In leaps: the widest chasm whose two sides are one fault. */
#define MAX_CHASM_WIDTH 2.0

/* In the walker's heights. A break in the outer wall that is wider than this is an open edge. */
#define MAX_WALL_GAP 4.0

/* In the walker's heights: leaps that start this near each other start from the same thing. */
#define MAX_TAKEOFF_SPREAD 2.0

typedef struct Member {
    const Fall *fall;
    double gap;            /* m: EDGE_GAP where it is */
    size_t parent;         /* following these ends at the same member for a whole group */
    bool is_far_from_edge; /* no fall of its group starts at the rim */
} Member;

typedef struct Grouping {
    Worker *worker;
    Member *members; /* in order of their rims' X */
    size_t count;
} Grouping;

typedef bool JoinRule(const Grouping *grouping, const Member *a, const Member *b);

static size_t root_of(const Grouping *grouping, size_t index) {
    Member *members = grouping->members;
    while (members[index].parent != index) {
        index = members[index].parent = members[members[index].parent].parent;
    }
    return index;
}

/* A group is led by its plainest fall. */
static void join(const Grouping *grouping, size_t a, size_t b) {
    Member *first = &grouping->members[root_of(grouping, a)];
    Member *second = &grouping->members[root_of(grouping, b)];
    first->parent = second->parent =
        is_simpler_fall(second->fall, first->fall) ? second->parent : first->parent;
}

static void join_if(const Grouping *grouping, JoinRule *rule, size_t a, size_t b) {
    if (root_of(grouping, a) != root_of(grouping, b) &&
        rule(grouping, &grouping->members[a], &grouping->members[b])) {
        join(grouping, a, b);
    }
}

/* Rim: it runs on past a change of height, but not to another storey. */
static bool is_same_edge(const Grouping *grouping, const Member *a, const Member *b) {
    const FallEdge *lower = &(a->fall->edge.point.y < b->fall->edge.point.y ? a : b)->fall->edge;
    const FallEdge *upper = lower == &a->fall->edge ? &b->fall->edge : &a->fall->edge;
    const double height = grouping->worker->setup->tuning.height;
    return horizontal_distance(lower->point, upper->point) < fmin(a->gap, b->gap) &&
           upper->point.y < fmax(lower->ceiling, lower->point.y + height);
}

/* Chasm: rims that face each other over nothing are its two sides. */
static bool is_same_chasm(const Grouping *grouping, const Member *a, const Member *b) {
    const SearchSetup *setup = grouping->worker->setup;
    const FallEdge *first = &a->fall->edge;
    const FallEdge *second = &b->fall->edge;
    return first->starts_at_edge && second->starts_at_edge &&
           horizontal_distance(first->point, second->point) < MAX_CHASM_WIDTH * setup->jump_range &&
           fabs(first->point.y - second->point.y) < setup->tuning.height &&
           edges_face_each_other(grouping->worker, first, second);
}

/* Perch: leaps that clear a fence in several places are the fault of what they start from. */
static bool is_same_takeoff(const Grouping *grouping, const Member *a, const Member *b) {
    const FallEdge *second = &b->fall->edge;
    const double max_distance = MAX_TAKEOFF_SPREAD * grouping->worker->setup->tuning.height;
    const double apart = distance(a->fall->edge.last_support, second->last_support);
    return b->is_far_from_edge ? apart < max_distance : second->starts_at_edge && apart < b->gap;
}

/* Tries the pairs that are no farther apart in X than `reach`, or than their gap. */
static void join_neighbours(const Grouping *grouping, JoinRule *rule, double reach) {
    const Member *members = grouping->members;
    for (size_t a = 0; a < grouping->count; a++) {
        const double last_x = members[a].fall->edge.point.x + fmax(reach, members[a].gap);
        for (size_t b = a + 1; b < grouping->count && members[b].fall->edge.point.x < last_x; b++) {
            join_if(grouping, rule, a, b);
        }
    }
}

static void join_far_takeoffs(const Grouping *grouping) {
    Member *members = grouping->members;
    for (size_t i = 0; i < grouping->count; i++) {
        members[i].is_far_from_edge = !members[root_of(grouping, i)].fall->edge.starts_at_edge;
    }
    for (size_t a = 0; a < grouping->count; a++) {
        for (size_t b = 0; b < grouping->count && members[a].is_far_from_edge; b++) {
            join_if(grouping, is_same_takeoff, a, b);
        }
    }
}

/* Open edge: all the long rims on the level's outside are one fault, whatever interrupts them. */
static void join_open_edges(const Grouping *grouping) {
    const double max_distance = MAX_WALL_GAP * grouping->worker->setup->tuning.height;
    size_t first = grouping->count;
    for (size_t i = 0; i < grouping->count; i++) {
        const FallEdge *edge = &grouping->members[i].fall->edge;
        const size_t parent = root_of(grouping, i);
        if (edge->starts_at_edge &&
            (first == grouping->count || root_of(grouping, first) != parent) &&
            horizontal_distance(edge->point, grouping->members[parent].fall->edge.point) >
                max_distance &&
            edge_faces_outward(grouping->worker, edge)) {
            first = first < i ? first : i;
            join(grouping, first, i);
        }
    }
}

static int compare_x(const void *a, const void *b) {
    const Fall *first = ((const Member *)a)->fall;
    const Fall *second = ((const Member *)b)->fall;
    return first->edge.point.x != second->edge.point.x
               ? (first->edge.point.x > second->edge.point.x) * 2 - 1
               : (first > second) - (first < second);
}

static void add_groups(const Grouping *grouping, Findings *findings) {
    size_t *finding_of = checked_calloc(grouping->count, sizeof *finding_of);
    for (size_t i = 0; i < grouping->count; i++) {
        const Fall *fall = grouping->members[i].fall;
        if (root_of(grouping, i) == i) {
            finding_of[i] = findings->count;
            LIST_ADD(*findings,
                     (Finding){FINDING_FALL, fall->edge.last_support, fall->place, .fall = fall});
        }
    }
    for (size_t i = 0; i < grouping->count; i++) {
        Finding *finding = &findings->items[finding_of[root_of(grouping, i)]];
        LIST_ADD(finding->edge_points, grouping->members[i].fall->edge.point);
    }
    free(finding_of);
}

void find_falls(const ReachGraph *graph, Worker *worker, Findings *findings) {
    const SearchSetup *setup = graph->setup;
    const size_t count = graph->falls.count;
    const Grouping grouping = {worker, checked_calloc(count, sizeof(Member)), count};
    for (size_t i = 0; i < count; i++) {
        const Fall *fall = &graph->falls.items[i];
        grouping.members[i].fall = fall;
        grouping.members[i].gap = EDGE_GAP * grid_square(&setup->grid, fall->edge.point).size;
    }
    qsort(grouping.members, count, sizeof(Member), compare_x);
    for (size_t i = 0; i < count; i++) {
        grouping.members[i].parent = i;
    }
    worker_set_time(worker, 0);
    join_neighbours(&grouping, is_same_edge, 0);
    join_neighbours(&grouping, is_same_chasm, MAX_CHASM_WIDTH * setup->jump_range);
    join_open_edges(&grouping);
    join_far_takeoffs(&grouping);
    add_groups(&grouping, findings);
    free(grouping.members);
}
