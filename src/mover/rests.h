/* Listing the places where the capsule's base could rest, for the rules of support.c to judge. */
#ifndef TREAD_MOVER_RESTS_H
#define TREAD_MOVER_RESTS_H

#include "mover/support.h"

/* A search gives up after refusing this many rests of one kind. */
#define MAX_REFUSALS 3

/* A place where the capsule's base could rest. */
typedef struct Rest {
    Stance stance;
    Vec3 contact;
    bool on_face;
} Rest;

/* The rests worth considering at one place. */
typedef struct Choice {
    Rest footing;             /* the highest that can be walked on; not touching if there is none */
    Rest steep[MAX_REFUSALS]; /* those above it, highest first */
    unsigned steep_count;
    double open_from, open_to; /* nothing touches a capsule that is between these heights */
} Choice;

typedef struct Search {
    Nearby *nearby;
    const Capsule *capsule;
    const Stance *from;
    Vec3 target;
    bool grounded;
    double climb; /* the most that a slope can rise or fall in this stride */
    Vec3 last;    /* the contact that the stride starts from; in the air, the feet */
    Vec3 lie;     /* the gradient of the ground there */
    double reach; /* footing this far above that ground is reached without question */
} Search;

static inline bool is_walkable(const Search *search, Vec3 normal) {
    return normal.y >= search->capsule->walkable_y;
}

static inline Vec3 at_height(Vec3 point, double y) { return vec(point.x, y, point.z); }

/* The riser rule. A step is measured from where the ground would meet it, which on a slope is not
 * where the capsule stands. This is that ground's height beneath `point`. */
static inline double ground_beneath(Vec3 contact, Vec3 lie, Vec3 point) {
    return contact.y + vec_dot(lie, vec_sub(point, contact));
}

/* The height up to which footing at a point is reached without question. */
static inline double reach_at(const Search *search, Vec3 point) {
    return ground_beneath(search->last, search->lie, point) + search->reach;
}

static inline bool is_within_reach(const Search *search, const Rest *rest) {
    return rest->contact.y <= reach_at(search, rest->contact);
}

/* Rise over run. */
static inline double steepness(Vec3 normal) { return horizontal_length(normal) / normal.y; }

/* Nothing lower than this can bear the capsule in this stride. */
static inline double lowest_contact(const Search *search) {
    return min_d(search->from->feet.y - search->climb, search->target.y) - search->capsule->step -
           FLOOR_SKIN;
}

/* From one of the drop kernel's findings in a patch. */
void tr_read_rest(const Search *search, const TriangleCache *cache, const TriangleHit *hit,
                  Rest *rest);

/* Lists the rests on solid bodies whose contacts are no higher than `highest`. */
void tr_list_rests(const Search *search, double highest, Choice *choice);

#endif
