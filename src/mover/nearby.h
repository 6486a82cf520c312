/* The capsule and the geometry near it, during one call to the mover. All positions are in the
 * capsule's own frame: +Y is up, and the origin is where its feet began. */
#ifndef TREAD_MOVER_NEARBY_H
#define TREAD_MOVER_NEARBY_H

#include "collide/query.h"
#include "mover/tolerances.h"

#include <tread/mover.h>

typedef struct Capsule {
    double radius, height;
    double step;       /* the highest, with its allowance */
    double walkable_y; /* a normal with at least this much Y can be stood on */
    double gradient;   /* rise over run of the steepest such slope */
    double stride;     /* the longest */
} Capsule;

typedef struct Nearby {
    TreadQuery *query;
    Capsule capsule;
    Vec3 origin;   /* of the frame, in the world */
    Region region; /* what the query's patch holds */
    Vec3 patch_origin;
    TreadBox covered;   /* the region's box, in this frame */
    Vec3 ahead;         /* the travel that is still expected, for sizing a gather */
    TreadStatus status; /* once a gather fails every search finds nothing, and the call must fail */
} Nearby;

void tr_nearby_open(Nearby *nearby, const TreadMover *mover, const TreadMoverTuning *tuning,
                    TreadQuery *query);

/* Gathers all that a capsule at `feet` could meet on its way ahead, and `needed` too. */
void tr_nearby_gather(Nearby *nearby, Vec3 feet, TreadBox needed);

/* Whether there is nothing at all in the box. */
bool tr_nearby_is_empty(Nearby *nearby, TreadBox box);

/* Whether the point is inside a solid shape. */
bool tr_nearby_is_solid(Nearby *nearby, Vec3 point);

/* Finds the triangles within `reach` of an upright segment. Returns the number of findings. */
uint32_t tr_nearby_touch(Nearby *nearby, Vec3 bottom, double length, double reach);

/* Lowers the capsule's base over `feet`, to contacts between two heights. */
uint32_t tr_nearby_drop(Nearby *nearby, Vec3 feet, double lowest, double highest);

TreadHit tr_nearby_ray(Nearby *nearby, Vec3 from, Vec3 to);

static inline const Patch *nearby_patch(const Nearby *nearby) { return &nearby->query->patch; }

/* Finds what is inside the wall skin of the capsule at `feet`. */
static inline uint32_t nearby_contacts(Nearby *nearby, Vec3 feet) {
    const Capsule *capsule = &nearby->capsule;
    return tr_nearby_touch(nearby, vec(feet.x, feet.y + capsule->radius, feet.z),
                           capsule->height - 2 * capsule->radius, capsule->radius + WALL_SKIN);
}

/* How far such a contact is inside the skin. */
static inline double contact_depth(const Nearby *nearby, const Finding *contact) {
    return nearby->capsule.radius + WALL_SKIN - contact->value;
}

/* The depth of the deepest of the last `count` contacts, or 0. */
static inline double deepest_contact(const Nearby *nearby, uint32_t count) {
    double deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        deepest = greater(deepest, contact_depth(nearby, &nearby_patch(nearby)->findings[i]));
    }
    return deepest;
}

static inline TreadContact contact_of(const Nearby *nearby, const Finding *finding) {
    const Piece *piece = patch_piece(nearby_patch(nearby), finding->triangle);
    return (TreadContact){true, piece->surface, piece->body, vec_load(finding->normal)};
}

static inline TreadBox capsule_bounds(const Capsule *capsule, Vec3 feet) {
    const double r = capsule->radius;
    return (TreadBox){vec(feet.x - r, feet.y, feet.z - r),
                      vec(feet.x + r, feet.y + capsule->height, feet.z + r)};
}

#endif
