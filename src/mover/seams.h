/* Tells the contacts of a vertical segment that matter from those that are only seams. */
#ifndef TREAD_MOVER_SEAMS_H
#define TREAD_MOVER_SEAMS_H

#include "mover/collider.h"

/* Returns how far a contact's point lies along `direction`, from the middle of the segment. */
static inline float distance_along(const TriangleHit *contact, float half_length,
                                   const float *direction) {
    const float *normal = contact->normal;
    return (normal[1] > 0 ? -half_length : half_length) * direction[1] -
           contact->value *
               (normal[0] * direction[0] + normal[1] * direction[1] + normal[2] * direction[2]);
}

/* The seam rule: a contact that is not in front of a nearer contact's plane is a seam in that
 * surface, or lies behind it. `length` is the segment's. */
static inline bool is_seam(double length, const TriangleHit *contact, const TriangleHit *nearer) {
    const float half_length = (float)(length / 2);
    return distance_along(contact, half_length, nearer->normal) <
           distance_along(nearer, half_length, nearer->normal) + (float)FLOAT_ERROR;
}

/* Returns how many contacts are left. */
static inline uint32_t remove_seams(double length, TriangleHit *contacts, uint32_t count,
                                    const TriangleHit *nearer) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        contacts[kept] = contacts[i];
        kept += !is_seam(length, &contacts[i], nearer);
    }
    return kept;
}

/* Takes the nearest of the `count` contacts that were found last, and drops its seams. Repeated
 * calls therefore give each surface once, nearest first, until `count` is 0. */
static inline TriangleHit take_nearest(const Collider *collider, double length, uint32_t *count) {
    const TriangleHit nearest = *nearest_of(found_contacts(collider), *count);
    *count = remove_seams(length, found_contacts(collider), *count, &nearest);
    return nearest;
}

#endif
