/* The capsule and the geometry near it, during one call to the mover. All positions are in the
 * capsule's own frame: +Y is up, and the origin is where its feet began. */
#ifndef TREAD_MOVER_NEARBY_H
#define TREAD_MOVER_NEARBY_H

#include "base/trig.h"
#include "collide/body.h"
#include "collide/query.h"
#include "mover/planes.h"
#include "mover/tolerances.h"

#include <tread/mover.h>

typedef struct Capsule {
    double radius, height;
    double step;       /* the highest, with its allowance */
    double walkable_y; /* a normal with at least this much Y can be stood on */
    double gradient;   /* rise over run of the steepest such slope */
    double stride;     /* the longest */
    bool flat_foot;
} Capsule;

static inline double walkable_y_at(SinCos limit) { return limit.cos - SLOPE_ALLOWANCE; }

static inline double walkable_y_of(const TreadMoverTuning *tuning) {
    return walkable_y_at(tr_sin_cos(tuning->max_slope_degrees * TREAD_DEGREES));
}

typedef struct Nearby {
    TreadQuery *query;
    Capsule capsule;
    Vec3 origin;   /* of the frame, in the world */
    Region region; /* what the query's patch holds */
    Vec3 cache_origin;
    TreadBox covered; /* the region's box, in this frame */
    Vec3 ahead;       /* the travel that is still expected, for sizing a gather */
    const Planes
        *fences;        /* upright planes that level strides keep behind; NULL if there are none */
    TreadStatus status; /* once a gather fails every search finds nothing, and the call must fail */
} Nearby;

void tr_nearby_open(Nearby *nearby, const TreadMover *mover, const TreadMoverTuning *tuning,
                    TreadQuery *query);

/* Looks at the scene as it was with `rewind` of this tick still to come. */
static inline void nearby_rewind(Nearby *nearby, double rewind) {
    nearby->region.rewind = rewind;
    nearby->covered = box_empty();
}

/* A box in the capsule's frame, for a visit to the bodies of some kinds. */
static inline Region region_round(const TreadMover *mover, TreadBox box, uint32_t kinds) {
    return (Region){.origin = mover->position,
                    .axes = axes_of(mover->frame),
                    .box = box,
                    .filter = {mover->filter.mask, mover->filter.ignore, kinds}};
}

static inline uint32_t solid_kinds(const TreadMover *mover) {
    return mover->filter.kinds & SOLID_KINDS;
}

/* Gathers all that a capsule at `feet` could meet on its way ahead. */
void tr_nearby_gather(Nearby *nearby, Vec3 feet);

/* That, and `needed` too. */
void tr_nearby_gather_with(Nearby *nearby, Vec3 feet, TreadBox needed);

/* Whether there is nothing at all in the box. False if only a gather could tell, and it may not. */
bool tr_nearby_is_empty(Nearby *nearby, TreadBox box, bool may_gather);

/* Whether the point is inside a solid shape. */
bool tr_nearby_is_solid(Nearby *nearby, Vec3 point);

/* Finds the triangles within `reach` of an upright segment. Returns the number of findings. */
uint32_t tr_nearby_touch(Nearby *nearby, Vec3 bottom, double length, double reach);

static inline TriangleCache *nearby_patch(const Nearby *nearby) { return &nearby->query->cache; }
static inline TriangleCache *nearby_decks(const Nearby *nearby) { return &nearby->query->one_way; }

/* These search one of the two patches above. */

/* Lowers the capsule's base over `feet`, to contacts between two heights. */
Dropped tr_nearby_drop(Nearby *nearby, TriangleCache *cache, Vec3 feet, double lowest,
                       double highest);

TreadHit tr_nearby_ray(Nearby *nearby, TriangleCache *cache, Vec3 from, Vec3 to);

/* Finds what is within `margin` of the wall skin of the capsule at `feet`. */
static inline uint32_t nearby_contacts_within(Nearby *nearby, Vec3 feet, double margin) {
    const Capsule *capsule = &nearby->capsule;
    return tr_nearby_touch(nearby, vec(feet.x, feet.y + capsule->radius, feet.z),
                           capsule->height - 2 * capsule->radius,
                           capsule->radius + WALL_SKIN + margin);
}

/* Finds what is inside that skin. */
static inline uint32_t nearby_contacts(Nearby *nearby, Vec3 feet) {
    return nearby_contacts_within(nearby, feet, 0);
}

/* How far such a contact is inside the skin. */
static inline double contact_depth(const Nearby *nearby, const TriangleHit *contact) {
    return nearby->capsule.radius + WALL_SKIN - contact->value;
}

/* The depth of the deepest of the last `count` contacts, or 0. */
static inline double deepest_contact(const Nearby *nearby, uint32_t count) {
    double deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        deepest = max_d(deepest, contact_depth(nearby, &nearby_patch(nearby)->hits[i]));
    }
    return deepest;
}

static inline TreadContact contact_of(const TriangleCache *cache, const TriangleHit *hit) {
    const ShapeInfo *shape = cache_shape(cache, hit->triangle);
    return (TreadContact){true, shape->surface, shape->body, vec_load(hit->normal)};
}

static inline TreadBox upright_bounds(double radius, double height, Vec3 feet) {
    return (TreadBox){vec(feet.x - radius, feet.y, feet.z - radius),
                      vec(feet.x + radius, feet.y + height, feet.z + radius)};
}

static inline TreadBox capsule_bounds(const Capsule *capsule, Vec3 feet) {
    return upright_bounds(capsule->radius, capsule->height, feet);
}

static inline Vec3 nearby_to_world(const Nearby *nearby, Vec3 point) {
    return vec_add(nearby->origin, axes_to_parent(&nearby->region.axes, point));
}

#endif
