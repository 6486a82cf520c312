#include "mirror/discovery.h"
#include "mirror/bodies.h"
#include "mirror/parts.h"

/* Meshes are woken by their bounds, from this many metres away. Godot may not report a mesh that is
 * met from behind, and a result must not depend on where a node has been before. */
#define SURVEY_MARGIN 8.0

/* A body is forgotten only if it is this many metres from all that the nodes have asked for. */
#define FORGET_MARGIN 2.5

/* Each record is considered for forgetting once in this many ticks. */
#define TICKS_PER_SWEEP 64

/* One needless hit costs about as much time as telling the finder of this many bodies. */
#define EXCLUSIONS_PER_HIT 32

Interest no_interest(void) {
    const TreadBox none = empty_box();
    return (Interest){none, none, none, none, none};
}

static void exclude_awake(Mirror *mirror) {
    Array bodies = array_new();
    Array_resize(&bodies, (int64_t)mirror->awake.count);
    for (size_t i = 0; i < mirror->awake.count; i++) {
        const Record *record = mirror->awake.items[i];
        *(Variant *)godot.array_operator_index(&bodies, (int64_t)i) =
            variant_new(TYPE(RID), &record->rid);
    }
    finder_exclude(&mirror->finder, bodies);
    value_free(TYPE(ARRAY), &bodies);
    mirror->has_woken = mirror->has_let_go = false;
    mirror->repeats = 0;
}

void update_exclusions(Mirror *mirror) {
    if (mirror->has_let_go ||
        (mirror->has_woken && mirror->repeats * EXCLUSIONS_PER_HIT >= mirror->awake.count)) {
        exclude_awake(mirror);
    }
}

/* Telling the finder of a new body takes time for every awake one. So within a tick it is told only
 * when known bodies may be crowding out new ones. */
TreadBox discover(Mirror *mirror, TreadBox box) {
    for (;;) {
        Found found;
        TreadBox searched = box;
        finder_find(&mirror->finder, &searched, &found);
        for (size_t i = 0; i < found.count; i++) {
            wake_body(mirror, found.bodies[i]);
        }
        mirror->repeats += found.count;
        if (found.count < MAX_FOUND || !mirror->has_woken) {
            return searched;
        }
        exclude_awake(mirror);
    }
}

static void wake_meshes(Mirror *mirror, const TreadBox *box) {
    for (size_t i = mirror->sleeping.count; i-- > 0;) {
        const Record *record = mirror->sleeping.items[i];
        const TreadBox bounds = record_bounds(record);
        if (box_overlaps(&bounds, box)) {
            wake_body(mirror, record->rid);
        }
    }
}

void discover_for(Mirror *mirror, Interest *interest, TreadBox box, double margin) {
    if (!box_contains(&interest->surveyed, &box)) {
        interest->surveyed = box_grown(
            box_union(box_union(box, interest->wanted), interest->wanted_before), SURVEY_MARGIN);
        wake_meshes(mirror, &interest->surveyed);
    }
    interest->wanted = box_union(interest->wanted, box);
    interest->searched = discover(mirror, box_grown(box, margin));
}

/* The node that wanted a record last time is likely to still, so the search starts with it. */
static bool is_wanted(Record *record, const List *interests) {
    const TreadBox bounds = box_grown(record_bounds(record), FORGET_MARGIN);
    for (size_t i = 0; i < interests->count; i++) {
        const size_t place = (record->wanted_by + i) % interests->count;
        const Interest *interest = interests->items[place];
        if (box_overlaps(&bounds, &interest->wanted) ||
            box_overlaps(&bounds, &interest->wanted_before) ||
            (record->has_mesh && box_overlaps(&bounds, &interest->surveyed))) {
            record->wanted_by = place;
            return true;
        }
    }
    return false;
}

/* A platform that is moving stays awake, since it may come back faster than it can be found. */
static bool may_forget(const Mirror *mirror, Record *record, const List *interests) {
    return !record->is_pinned && record->source != SOURCE_AREA &&
           (record->body.kind == TREAD_KIND_LOOSE ||
            mirror->tick - record->changed_tick >= TICKS_PER_SWEEP) &&
           !is_wanted(record, interests);
}

void forget_some(Mirror *mirror, const List *interests) {
    const size_t first = mirror->tick % TICKS_PER_SWEEP;
    for (size_t i = first; i < mirror->sleeping.count; i += TICKS_PER_SWEEP) {
        if (!body_exists(mirror->sleeping.items[i])) {
            record_remove(mirror, mirror->sleeping.items[i]);
        }
    }
    for (size_t i = first; i < mirror->awake.count; i += TICKS_PER_SWEEP) {
        Record *record = mirror->awake.items[i];
        record->is_unwanted = may_forget(mirror, record, interests);
    }
    /* Bodies go all at once, so that the finder is told only once. */
    for (size_t i = first == 0 ? mirror->awake.count : 0; i-- > 0;) {
        Record *record = mirror->awake.items[i];
        if (record->is_unwanted && may_forget(mirror, record, interests)) {
            (record->has_mesh ? record_sleep : record_remove)(mirror, record);
        }
    }
}
