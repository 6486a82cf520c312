#include "mover/crush.h"
#include "collide/body.h"
#include "collide/sweep.h"
#include "mover/recover.h"

typedef struct Lookup {
    TreadBodyId id;
    double rewind;
    bool found;
    TreadPose pose, last_pose;
} Lookup;

static void note_pose(void *user, const TreadBody *body, const ConvexProxy *shape) {
    (void)shape;
    Lookup *lookup = user;
    if (body->id == lookup->id) {
        lookup->found = true;
        lookup->pose = body_pose(body, lookup->rewind);
        lookup->last_pose = body_pose(body, 1);
    }
}

/* Finds a body's pose, if it is within the capsule's height of it. */
static Lookup look_up(Nearby *nearby, Vec3 feet, TreadBodyId id) {
    const TreadPose none = {.rotation = quat_identity()};
    Lookup lookup = {id, nearby->region.rewind, false, none, none};
    Region region = nearby->region;
    region.origin = nearby->origin;
    region.box = box_expanded(capsule_bounds(&nearby->capsule, feet), nearby->capsule.height);
    if (nearby->status.code == TREAD_OK) {
        nearby->status = tr_visit(nearby->query, &region,
                                  &(Visitor){.visit_body = note_pose, .context = &lookup});
    }
    return lookup;
}

static Vec3 centre_of(const Nearby *nearby, Vec3 feet) {
    return vec(feet.x, feet.y + nearby->capsule.height / 2, feet.z);
}

static bool add_ignored(TreadCrush *crush, const ShapeInfo *shape) {
    for (int i = 0; i < TREAD_MAX_CRUSHERS && shape != NULL && shape->is_loose &&
                    crush->ignored[i] != shape->body;
         i++) {
        if (crush->ignored[i] == TREAD_NO_BODY) {
            crush->ignored[i] = shape->body;
            return true;
        }
    }
    return false;
}

bool tr_overlook_loose(Nearby *nearby, TreadCrush *crush, Vec3 feet) {
    const TriangleCache *cache = nearby_patch(nearby);
    bool has_added = tr_nearby_is_solid(nearby, centre_of(nearby, feet)) &&
                     add_ignored(crush, tr_solid_at_origin(cache));
    const uint32_t count = nearby_contacts(nearby, feet);
    for (const TriangleHit *contact = cache->hits; contact < cache->hits + count; contact++) {
        has_added |= contact_depth(nearby, contact) > PLAY &&
                     add_ignored(crush, cache_shape(cache, contact->triangle));
    }
    nearby_rewind(nearby, nearby->region.rewind);
    return has_added;
}

void tr_recall_loose(Nearby *nearby, TreadCrush *crush) {
    TreadCrush overlapping = {0};
    nearby->region.ignored = NULL;
    tr_overlook_loose(nearby, &overlapping, vec_all(0));
    for (int i = 0; i < TREAD_MAX_CRUSHERS; i++) {
        crush->ignored[i] = overlapping.ignored[i];
    }
}

static TreadBodyId deepest_body(Nearby *nearby, Vec3 feet) {
    const TriangleCache *cache = nearby_patch(nearby);
    if (tr_nearby_is_solid(nearby, centre_of(nearby, feet))) {
        return tr_solid_at_origin(cache)->body;
    }
    const uint32_t count = nearby_contacts(nearby, feet);
    const TriangleHit *deepest = cache->hits;
    for (const TriangleHit *contact = cache->hits; contact < cache->hits + count; contact++) {
        deepest = contact->value < deepest->value ? contact : deepest;
    }
    return count > 0 ? cache_shape(cache, deepest->triangle)->body : TREAD_NO_BODY;
}

void tr_begin_crush(Nearby *nearby, TreadMover *mover, Vec3 feet) {
    const Lookup crusher = look_up(nearby, feet, deepest_body(nearby, feet));
    const Vec3 centre = nearby_to_world(nearby, centre_of(nearby, feet));
    mover->is_crushed = true;
    mover->crusher = crusher.id;
    mover->memory.crush = (TreadCrush){.by = {{crusher.id, pose_to_local(crusher.pose, centre)}}};
}

void tr_end_crush(TreadMover *mover) {
    mover->is_crushed = false;
    mover->crusher = TREAD_NO_BODY;
    mover->memory.crush = (TreadCrush){0};
}

/* The place in the list that has this body, or else a free one. NULL if it is full. */
static TreadCrusher *place_for(TreadCrush *crush, TreadBodyId body) {
    for (TreadCrusher *place = crush->by; place < crush->by + TREAD_MAX_CRUSHERS; place++) {
        if (place->body == body || place->body == TREAD_NO_BODY) {
            return place;
        }
    }
    return NULL;
}

/* Nothing pushes a held capsule, so other bodies may run over it too. Returns the deepest overlap.
 */
static double note_crushers(Nearby *nearby, TreadCrush *crush, Vec3 feet) {
    const TriangleCache *cache = nearby_patch(nearby);
    const uint32_t count = nearby_contacts(nearby, feet);
    for (const TriangleHit *contact = cache->hits; contact < cache->hits + count; contact++) {
        const ShapeInfo *shape = cache_shape(cache, contact->triangle);
        TreadCrusher *place = place_for(crush, shape->body);
        if (contact_depth(nearby, contact) > WALL_SKIN && place != NULL &&
            place->body == TREAD_NO_BODY) {
            const TreadPose before = look_up(nearby, feet, shape->body).last_pose;
            *place = (TreadCrusher){
                shape->body,
                pose_to_local(before, nearby_to_world(nearby, centre_of(nearby, feet)))};
        }
    }
    return deepest_contact(nearby, count);
}

static bool line_meets(Nearby *nearby, Vec3 from, Vec3 to, TreadBodyId body) {
    tr_nearby_gather_with(nearby, from, box_between(from, to));
    return tr_line_meets(nearby_patch(nearby), vec_sub(from, nearby->cache_origin),
                         vec_sub(to, nearby->cache_origin), body);
}

/* The crush rule. Being clear is not enough, since the capsule may be behind the crusher or inside
 * it. Nothing of the crusher may lie between it and where it would have been pushed to. */
static bool is_in_front(Nearby *nearby, const TreadCrusher *crush, Vec3 feet) {
    const Lookup crusher =
        crush->body != TREAD_NO_BODY ? look_up(nearby, feet, crush->body) : (Lookup){0};
    if (!crusher.found) {
        return true;
    }
    const Vec3 centre = centre_of(nearby, feet);
    const Vec3 pushed = axes_to_local(
        &nearby->region.axes, vec_sub(pose_to_parent(crusher.pose, crush->point), nearby->origin));
    const Vec3 end = vec_add(centre, vec_clamp_length(vec_sub(pushed, centre), LONGEST_LOOK));
    return !line_meets(nearby, centre, end, crush->body);
}

/* Makes room in the list. One that is dropped while it still overlaps is noted afresh. */
static void drop_those_in_front(Nearby *nearby, TreadCrush *crush, Vec3 feet) {
    int kept = 1;
    for (int i = 1; i < TREAD_MAX_CRUSHERS; i++) {
        const TreadCrusher crusher = crush->by[i];
        crush->by[i] = (TreadCrusher){0};
        if (!is_in_front(nearby, &crusher, feet)) {
            crush->by[kept++] = crusher;
        }
    }
}

bool tr_crush_is_over(Nearby *nearby, TreadCrush *crush, Vec3 *feet) {
    drop_those_in_front(nearby, crush, *feet);
    const double depth = note_crushers(nearby, crush, *feet);
    const double most = min_d(RELEASE_GAIN * (depth + PLAY), nearby->capsule.stride);
    Vec3 clear = *feet;
    bool is_over = !tr_nearby_is_solid(nearby, centre_of(nearby, clear)) &&
                   tr_push_clear(nearby, &clear, most);
    for (int i = 0; i < TREAD_MAX_CRUSHERS && is_over; i++) {
        is_over = is_in_front(nearby, &crush->by[i], clear);
    }
    *feet = is_over ? clear : *feet;
    return is_over;
}
