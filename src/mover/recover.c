/* A deep overlap gives planes that contradict each other. So the capsule starts small at its
 * centre and grows, and at each size is moved to the clear pose nearest where it began. */
#include "mover/recover.h"
#include "mover/planes.h"

/* Rounds at each size. A round takes planes where the last one ended. */
#define MAX_ROUNDS 12

/* The share of its size at which a capsule with a deep overlap starts. */
#define SMALLEST_SCALE 1e-3

typedef struct Recovery {
    Nearby *nearby;
    Vec3 wanted, centre;
    double scale;
} Recovery;

/* Takes the planes round the capsule as it is now, and returns the deepest overlap. */
static double take_planes(const Recovery *recovery, Planes *planes) {
    Nearby *nearby = recovery->nearby;
    const Vec3 centre = recovery->centre;
    const double radius = nearby->capsule.radius * recovery->scale;
    const double half = (nearby->capsule.height / 2 - nearby->capsule.radius) * recovery->scale;
    const double clear = radius + WALL_SKIN * recovery->scale;
    const double reach = clear + STRIDE_PER_RADIUS * radius;
    const uint32_t count =
        tr_nearby_touch(nearby, vec(centre.x, centre.y - half, centre.z), 2 * half, reach);
    double deepest = 0;
    planes->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const TriangleHit *contact = &nearby_patch(nearby)->hits[i];
        const Vec3 normal = vec_load(contact->normal);
        const double depth = clear - contact->value;
        deepest = max_d(deepest, depth);
        if (vec_length2(normal) > 0) {
            tr_planes_add(planes, (Plane){normal, vec_dot(normal, centre) + depth}, centre);
        }
    }
    return deepest;
}

/* Moves to the clear pose nearest the wanted one, at the present size. */
static bool settle(Recovery *recovery) {
    const double stride = STRIDE_PER_RADIUS * recovery->nearby->capsule.radius * recovery->scale;
    bool found = false;
    Vec3 best = recovery->centre;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        Planes planes;
        ActivePlanes held;
        Vec3 nearest;
        if (take_planes(recovery, &planes) <= PLAY) {
            found = true;
            best = recovery->centre;
        }
        if (!tr_planes_solve(&planes, recovery->wanted, &nearest, &held) ||
            vec_length(vec_sub(nearest, recovery->centre)) < NOISE) {
            break;
        }
        /* No farther than the planes were taken from, so that nothing is crossed. */
        recovery->centre =
            vec_add(recovery->centre, vec_clamp_length(vec_sub(nearest, recovery->centre), stride));
    }
    recovery->centre = best;
    return found;
}

bool tr_recover(Nearby *nearby, Vec3 *feet) {
    const Capsule *capsule = &nearby->capsule;
    const Vec3 centre = vec(feet->x, feet->y + capsule->height / 2, feet->z);
    if (tr_nearby_is_solid(nearby, centre)) {
        return false;
    }
    const double depth = deepest_contact(nearby, nearby_contacts(nearby, *feet));
    if (depth <= PLAY) {
        return true;
    }
    /* Each size reaches half its own radius beyond the last. */
    const double growth = 1 + STRIDE_PER_RADIUS * capsule->radius / (capsule->height / 2);
    Recovery recovery = {nearby, centre, centre,
                         depth < capsule->radius * STRIDE_PER_RADIUS ? 1 : SMALLEST_SCALE};
    while (settle(&recovery) && vec_length(vec_sub(recovery.centre, centre)) <= capsule->height) {
        if (recovery.scale == 1) {
            *feet =
                vec(recovery.centre.x, recovery.centre.y - capsule->height / 2, recovery.centre.z);
            return true;
        }
        recovery.scale = min_d(recovery.scale * growth, 1);
    }
    return false;
}

bool tr_push_clear(Nearby *nearby, Vec3 *feet, double most) {
    const double depth = deepest_contact(nearby, nearby_contacts(nearby, *feet));
    if (depth <= PLAY) {
        return true;
    }
    const Vec3 centre = vec(feet->x, feet->y + nearby->capsule.height / 2, feet->z);
    Recovery recovery = {nearby, centre, centre, 1};
    if (depth > most || !settle(&recovery) || vec_length(vec_sub(recovery.centre, centre)) > most) {
        return false;
    }
    *feet = vec_add(*feet, vec_sub(recovery.centre, centre));
    return true;
}
