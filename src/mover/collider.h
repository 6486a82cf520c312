/* Collision tests of the capsule against its local scene. Each test gathers if it must. A contact's
 * `value` is its distance from the capsule's axis. tolerances.h defines the skins. */
#ifndef TREAD_MOVER_COLLIDER_H
#define TREAD_MOVER_COLLIDER_H

#include "mover/capsule.h"
#include "mover/context.h"
#include "mover/local_scene.h"

/* A capsule that overlaps this many dynamic bodies is buried in them, and ignores every one. */
#define MAX_IGNORED 32

/* A tight gather leaves this much room round the capsule's skins, in m. */
#define TIGHT_MARGIN 1e-3

typedef struct Collider {
    LocalScene scene;
    Capsule capsule;
    /* The ignored dynamic bodies, once tr_collider_ignore_overlaps has been called. */
    TreadBodyId ignored[MAX_IGNORED + 1];
} Collider;

/* Prepares a collider for one call on a mover, with the local origin at the mover's feet. */
void tr_collider_open(Collider *collider, const MoverContext *context);

/* Makes later tests ignore each dynamic body that overlaps a capsule at `feet`, after those that
 * they ignore already. Returns whether any was added. */
bool tr_collider_ignore_overlaps(Collider *collider, Vec3 feet);

/* Gathers all that a capsule at `feet` could touch during the scene's `ahead`. */
void tr_collider_gather(Collider *collider, Vec3 feet);

/* Gathers only what the capsule could touch at the end of a substep from `feet`, if that end is
 * straight above `lowest`, and all within `below` metres under that. Until
 * tr_collider_finish_tight, only corners can be read. */
static inline void begin_tight_gather(Collider *collider, Vec3 feet, Vec3 lowest, double below) {
    const Capsule *capsule = &collider->capsule;
    /* The capsule itself must be covered, and so must the ground probe, which starts above a step.
     */
    const double height =
        max_d(capsule->height - capsule->radius, capsule->max_step + 2 * capsule->radius);
    local_scene_gather_tight(&collider->scene, feet,
                             base_centre(capsule, at_height(lowest, lowest.y - below)),
                             max_d(feet.y, lowest.y) + max_climb(capsule, feet, lowest) + height,
                             capsule->radius + FLOOR_SKIN + TIGHT_MARGIN);
}

/* Makes a tight gather ready for any test. A test that needs more gathers again. */
void tr_collider_finish_tight(Collider *collider, Vec3 feet);

/* Gathers the same as tr_collider_gather, and the box `needed` too. */
void tr_collider_gather_with(Collider *collider, Vec3 feet, TreadBox needed);

/* Casts the capsule's base straight down over `feet`, at the triangles of `cache`. The cast leaves
 * hits in the cache for contact points between two heights. A hit's `value` is the height of the
 * base's centre above the cache's origin. */
DropResult tr_collider_drop(Collider *collider, TriangleCache *cache, Vec3 feet, double lowest,
                            double highest);

/* Does the same with no gather, and only for triangles whose normals have at least `min_face_y`. */
static inline DropResult drop_on_cached(const Collider *collider, TriangleCache *cache, Vec3 feet,
                                        double lowest, double highest, double min_face_y) {
    const Vec3 origin = collider->scene.cache_origin;
    const SphereDrop drop = {(float)(feet.x - origin.x),
                             (float)(feet.z - origin.z),
                             (float)(collider->capsule.radius + FLOOR_SKIN),
                             (float)(lowest - origin.y),
                             (float)(highest - origin.y),
                             (float)collider->capsule.walkable_y,
                             (float)min_face_y};
    return collider->scene.query->kernels->drop_sphere(cache, &drop);
}

/* Finds the solid triangles within `reach` of a vertical segment, and returns how many hits it left
 * in the cache. */
uint32_t tr_collider_touch(Collider *collider, Vec3 bottom, double length, double reach);

/* Does the same with no gather. */
static inline uint32_t touch_cached(const Collider *collider, Vec3 bottom, double length,
                                    double reach) {
    const LocalScene *scene = &collider->scene;
    VerticalSegment segment = {.length = (float)length, .reach = (float)reach};
    vec_store(segment.bottom, vec_sub(bottom, scene->cache_origin));
    return scene->query->kernels->near_segment(solid_triangles(scene), &segment);
}

/* Finds the contacts within `margin` of the wall skin of a capsule at `feet`, and returns their
 * count. */
static inline uint32_t find_contacts_within(Collider *collider, Vec3 feet, double margin) {
    const Capsule *capsule = &collider->capsule;
    return tr_collider_touch(collider, base_centre(capsule, feet), axis_length(capsule),
                             capsule->radius + WALL_SKIN + margin);
}

/* Finds the contacts inside the wall skin of a capsule at `feet`, and returns their count. */
static inline uint32_t find_contacts(Collider *collider, Vec3 feet) {
    return find_contacts_within(collider, feet, 0);
}

/* Returns the contacts that were found last. The next test overwrites them, and may move them. */
static inline TriangleHit *found_contacts(const Collider *collider) {
    return solid_triangles(&collider->scene)->hits;
}

/* Returns how far a contact is inside the wall skin. */
static inline double contact_depth(const Collider *collider, const TriangleHit *contact) {
    return collider->capsule.radius + WALL_SKIN - contact->value;
}

static inline const ShapeInfo *contact_shape(const Collider *collider, const TriangleHit *contact) {
    return cache_shape(solid_triangles(&collider->scene), contact->triangle);
}

/* Returns whether a contact or its triangle is walkable, as the tread of a step is. */
static inline bool is_tread(const Collider *collider, const TriangleHit *contact) {
    const float *normal_y =
        cache_value(solid_triangles(&collider->scene), COLUMN_NORMAL + 1, contact->triangle);
    return max_d(fabsf(*normal_y), contact->normal[1]) >= collider->capsule.walkable_y;
}

/* Returns the greatest depth among the `count` contacts that were found last, or 0. */
static inline double deepest_contact(const Collider *collider, uint32_t count) {
    double deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        deepest = max_d(deepest, contact_depth(collider, &found_contacts(collider)[i]));
    }
    return deepest;
}

/* Returns how far anything is inside the wall skin of a capsule at `feet`, or 0. */
static inline double penetration_at(Collider *collider, Vec3 feet) {
    return deepest_contact(collider, find_contacts(collider, feet));
}

/* Returns the solid convex shape that contains the centre of a capsule at `feet`, or NULL. */
static inline const ShapeInfo *solid_around(Collider *collider, Vec3 feet) {
    return tr_local_scene_solid_at(&collider->scene, capsule_centre(&collider->capsule, feet));
}

static inline TreadContact contact_of(const TriangleCache *cache, const TriangleHit *hit) {
    const ShapeInfo *shape = cache_shape(cache, hit->triangle);
    return (TreadContact){true, shape->surface, shape->body, vec_load(hit->normal)};
}

/* A wall or a ceiling that the capsule has run into. Its shape may leave the cache before the move
 * ends, so what the move needs to know of that shape is kept here. */
typedef struct Obstacle {
    TreadContact contact;
    Vec3 feet; /* Where the capsule touched it. */
    bool has_moved, is_dynamic;
} Obstacle;

static inline Obstacle obstacle_of(const Collider *collider, const TriangleHit *hit, Vec3 feet) {
    const ShapeInfo *shape = contact_shape(collider, hit);
    return (Obstacle){contact_of(solid_triangles(&collider->scene), hit), feet,
                      shape_has_moved(shape), shape->is_dynamic};
}

/* Returns the nearest of one or more contacts. */
static inline const TriangleHit *nearest_of(const TriangleHit *contacts, uint32_t count) {
    const TriangleHit *nearest = contacts;
    for (const TriangleHit *contact = contacts + 1; contact < contacts + count; contact++) {
        nearest = contact->value < nearest->value ? contact : nearest;
    }
    return nearest;
}

#endif
