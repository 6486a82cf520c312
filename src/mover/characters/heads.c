#include "mover/characters/heads.h"
#include "mover/planes.h"
#include "mover/tolerances.h"

/* The search for the deepest fall between heads halves its range this many times. */
#define BISECTIONS 12

void tr_add_head(Heads *heads, Head head) {
    if (heads->count < MAX_HEADS) {
        heads->items[heads->count++] = head;
        return;
    }
    Head *farthest = heads->items;
    for (Head *other = heads->items; other < heads->items + MAX_HEADS; other++) {
        farthest = vec_length2(other->offset) > vec_length2(farthest->offset) ? other : farthest;
    }
    *farthest = vec_length2(head.offset) < vec_length2(farthest->offset) ? head : *farthest;
}

bool tr_has_head(const Heads *heads, TreadBodyId id) {
    for (unsigned i = 0; i < heads->count; i++) {
        if (heads->items[i].id == id) {
            return true;
        }
    }
    return false;
}

/* Returns the other leg of a right triangle whose hypotenuse is Head.radius. With the base touching
 * the head, the legs are the horizontal and the vertical distance between their centres. */
static double other_leg(const Head *head, double leg) {
    return sqrt(max_d(head->radius * head->radius - leg * leg, 0));
}

double tr_room_above(const Head *head, Vec3 feet) {
    const Vec3 offset = vec_add(head->offset, feet);
    return offset.y - other_leg(head, horizontal_length(offset));
}

const Head *tr_find_head(const Heads *heads, Vec3 feet, double *fall) {
    const Head *first = NULL;
    for (const Head *head = heads->items; head < heads->items + heads->count; head++) {
        const Vec3 offset = vec_add(head->offset, feet);
        const double run = horizontal_length(offset);
        const double room = tr_room_above(head, feet);
        if (run < head->radius - FLOAT_ERROR && offset.y > 0 && room < *fall) {
            first = head;
            *fall = room;
        }
    }
    *fall = max_d(*fall, 0);
    return first;
}

/* Finds the shortest horizontal displacement that clears every head at the end of a fall. Returns
 * false if there is none. */
static bool clear_heads(const Heads *heads, Vec3 feet, double fall, Vec3 *slide) {
    Planes planes;
    ActivePlanes active;
    planes.count = 0;
    for (const Head *head = heads->items; head < heads->items + heads->count; head++) {
        const Vec3 offset = vec_add(head->offset, feet);
        const double run = horizontal_length(offset);
        const double needed = other_leg(head, max_d(offset.y - fall, 0));
        if (needed > 0) {
            const Vec3 away = run > FLOAT_ERROR ? vec_normalize(horizontal(offset)) : head->away;
            tr_planes_add(&planes, (Plane){away, needed - run}, vec_all(0));
        }
    }
    return tr_planes_solve(&planes, vec_all(0), slide, &active);
}

Vec3 tr_slide_round_heads(const Heads *heads, Vec3 feet, double fall, double max_slide) {
    Vec3 best = vec_all(0);
    double low = 0;
    double high = fall;
    for (int i = 0; i <= BISECTIONS && low < high; i++) {
        const double depth = i == 0 ? fall : (low + high) / 2;
        Vec3 slide = vec_all(0);
        if (clear_heads(heads, feet, depth, &slide) && vec_length(slide) <= max_slide) {
            best = slide;
            low = depth;
        } else {
            high = depth;
        }
    }
    return best;
}
