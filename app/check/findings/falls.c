/* Groups the falls that share a cause into one finding, by union-find. Each rule says whether two
 * falls belong together. */
#include "check/findings/findings.h"
#include "check/util/distances.h"

#include <stdlib.h>

/* The greatest distance between neighbouring falls along one edge, in grid squares. */
#define EDGE_GAP 3.0

/* The widest chasm whose two sides are one finding, in jump ranges. */
#define MAX_CHASM_WIDTH 2.0

/* A break in the outer wall that is wider than this many walker heights is an open edge. */
#define MAX_WALL_GAP 4.0

/* Jumps that take off within this many walker heights of each other start from the same object. */
#define MAX_TAKEOFF_SPREAD 2.0

typedef struct Member {
    const Fall *fall;
    double gap;    /* EDGE_GAP at this fall's position, in m. */
    size_t parent; /* The union-find parent. All members of a group lead to the same root. */
    bool is_far_from_edge; /* No fall in this member's group takes off at the edge. */
} Member;

typedef struct Grouping {
    Worker *worker;
    Member *members; /* The falls, sorted by the X of their edge points. */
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

/* Merges two groups. The root of the merged group is its simplest fall. */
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

/* Neighbouring falls share an edge. An edge continues past a change of height, but not onto another
 * storey. */
static bool is_same_edge(const Grouping *grouping, const Member *a, const Member *b) {
    const FallEdge *lower = &(a->fall->edge.point.y < b->fall->edge.point.y ? a : b)->fall->edge;
    const FallEdge *upper = lower == &a->fall->edge ? &b->fall->edge : &a->fall->edge;
    const double height = grouping->worker->setup->tuning.height;
    return horizontal_distance(lower->point, upper->point) < fmin(a->gap, b->gap) &&
           upper->point.y < fmax(lower->ceiling, lower->point.y + height);
}

/* Two edges that face each other over a void are the sides of one chasm. */
static bool is_same_chasm(const Grouping *grouping, const Member *a, const Member *b) {
    const SearchSetup *setup = grouping->worker->setup;
    const FallEdge *first = &a->fall->edge;
    const FallEdge *second = &b->fall->edge;
    return first->starts_at_edge && second->starts_at_edge &&
           horizontal_distance(first->point, second->point) < MAX_CHASM_WIDTH * setup->jump_range &&
           fabs(first->point.y - second->point.y) < setup->tuning.height &&
           edges_face_each_other(grouping->worker, first, second);
}

/* Jumps that clear a fence in several places share a cause if they take off from the same
 * object. */
static bool is_same_takeoff(const Grouping *grouping, const Member *a, const Member *b) {
    const FallEdge *second = &b->fall->edge;
    const double max_distance = MAX_TAKEOFF_SPREAD * grouping->worker->setup->tuning.height;
    const double apart = distance(a->fall->edge.last_support, second->last_support);
    return b->is_far_from_edge ? apart < max_distance : second->starts_at_edge && apart < b->gap;
}

/* Applies a rule to each pair of falls that are no farther apart in X than `reach` or their gap. */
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

/* All the long edges on the outside of the level are one finding, whatever interrupts them. */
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
