#include "mover/crush.h"
#include "collide/sweep.h"
#include "mover/depenetrate.h"

/* Returns the box in which a capsule's crushers are looked for. */
static TreadBox crusher_bounds(const Capsule *capsule, Vec3 feet) {
    return box_expanded(capsule_bounds(capsule, feet), capsule->height);
}

/* Records the capsule's centre relative to a body, as that body was with the fraction `rewind` of
 * the tick to come. */
static TreadCrusher make_crusher(Collider *collider, TreadBodyId id, Vec3 feet, double rewind) {
    const Capsule *capsule = &collider->capsule;
    const TreadBody body =
        tr_local_scene_find_body(&collider->scene, id, crusher_bounds(capsule, feet));
    const Vec3 centre = to_world_point(&collider->scene, capsule_centre(capsule, feet));
    return (TreadCrusher){id, pose_to_local(body_pose(&body, rewind), centre)};
}

bool tr_ignore_dynamic_overlaps(Collider *collider, TreadCrush *crush, Vec3 feet) {
    const bool has_added = tr_collider_ignore_overlaps(collider, feet);
    for (int i = 0; i < TREAD_MAX_CRUSHERS; i++) {
        crush->ignored[i] = collider->ignored[i];
    }
    return has_added;
}

void tr_refresh_ignored(Collider *collider, TreadMover *mover) {
    collider->scene.region.filter = solid_filter(mover);
    collider->scene.region.ignored = NULL;
    tr_ignore_dynamic_overlaps(collider, &mover->memory.crush, vec_all(0));
}

static TreadBodyId deepest_body(Collider *collider, Vec3 feet) {
    const ShapeInfo *solid = solid_around(collider, feet);
    if (solid != NULL) {
        return solid->body;
    }
    const uint32_t count = find_contacts(collider, feet);
    if (count == 0) {
        return TREAD_NO_BODY;
    }
    const TriangleHit deepest = *nearest_of(found_contacts(collider), count);
    return contact_shape(collider, &deepest)->body;
}

void tr_begin_crush(Collider *collider, TreadMover *mover, Vec3 feet) {
    const TreadCrusher crusher =
        make_crusher(collider, deepest_body(collider, feet), feet, collider->scene.region.rewind);
    mover->is_crushed = true;
    mover->crusher = crusher.body;
    mover->memory.crush = (TreadCrush){.by = {crusher}};
}

void tr_end_crush(TreadMover *mover) {
    mover->is_crushed = false;
    mover->crusher = TREAD_NO_BODY;
    mover->memory.crush = (TreadCrush){0};
}

/* Returns the slot of the list that holds this body, or else a free slot. Returns NULL if the list
 * is full. */
static TreadCrusher *slot_for(TreadCrush *crush, TreadBodyId body) {
    for (TreadCrusher *slot = crush->by; slot < crush->by + TREAD_MAX_CRUSHERS; slot++) {
        if (slot->body == body || slot->body == TREAD_NO_BODY) {
            return slot;
        }
    }
    return NULL;
}

/* Nothing pushes a crushed capsule, so other bodies may run into it too. This lists them as
 * crushers, and returns the deepest overlap. */
static double add_crushers(Collider *collider, TreadCrush *crush, Vec3 feet) {
    const uint32_t count = find_contacts(collider, feet);
    const TriangleHit *contacts = found_contacts(collider);
    for (const TriangleHit *contact = contacts; contact < contacts + count; contact++) {
        const TreadBodyId body = contact_shape(collider, contact)->body;
        TreadCrusher *slot = slot_for(crush, body);
        /* A contact that is deeper than the wall skin is inside the capsule itself. */
        if (contact_depth(collider, contact) > WALL_SKIN && slot != NULL &&
            slot->body == TREAD_NO_BODY) {
            *slot = make_crusher(collider, body, feet, 1);
        }
    }
    return deepest_contact(collider, count);
}

bool tr_is_in_front_of_crusher(LocalScene *scene, const TreadCrusher *crusher, Vec3 centre,
                               TreadBox nearby) {
    if (crusher->body == TREAD_NO_BODY) {
        return true;
    }
    const TreadBody body = tr_local_scene_find_body(scene, crusher->body, nearby);
    if (body.id == TREAD_NO_BODY) {
        return true;
    }
    const Vec3 pushed =
        to_local_vector(scene, vec_sub(pose_to_parent(body.pose, crusher->point), scene->origin));
    const Vec3 end =
        vec_add(centre, vec_clamp_length(vec_sub(pushed, centre), MAX_CRUSHER_DISTANCE));
    tr_local_scene_extend(scene, box_between(centre, end));
    return !tr_segment_touches_body(solid_triangles(scene), vec_sub(centre, scene->cache_origin),
                                    vec_sub(end, scene->cache_origin), body.id);
}

static bool is_in_front(Collider *collider, const TreadCrusher *crusher, Vec3 feet) {
    const Capsule *capsule = &collider->capsule;
    return tr_is_in_front_of_crusher(&collider->scene, crusher, capsule_centre(capsule, feet),
                                     crusher_bounds(capsule, feet));
}

/* Makes room in the list, by removing the crushers that the capsule is in front of, except the
 * crusher that began the crush. A body that still overlaps the capsule is listed again afterwards.
 */
static void prune_crushers(Collider *collider, TreadCrush *crush, Vec3 feet) {
    int kept = 1;
    for (int i = 1; i < TREAD_MAX_CRUSHERS; i++) {
        const TreadCrusher crusher = crush->by[i];
        crush->by[i] = (TreadCrusher){0};
        if (!is_in_front(collider, &crusher, feet)) {
            crush->by[kept++] = crusher;
        }
    }
}

bool tr_try_release(Collider *collider, TreadCrush *crush, Vec3 *feet) {
    prune_crushers(collider, crush, *feet);
    const double depth = add_crushers(collider, crush, *feet);
    const double max_distance = min_d(RELEASE_GAIN * (depth + SLOP), collider->capsule.max_substep);
    Vec3 clear = *feet;
    bool is_over = solid_around(collider, clear) == NULL &&
                   tr_depenetrate_shallow(collider, &clear, max_distance);
    for (int i = 0; i < TREAD_MAX_CRUSHERS && is_over; i++) {
        is_over = is_in_front(collider, &crush->by[i], clear);
    }
    *feet = is_over ? clear : *feet;
    return is_over;
}
