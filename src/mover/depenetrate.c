/* A deep overlap gives planes that contradict each other. So the capsule starts small at its
 * centre and grows, and at each size it is moved to the clear pose nearest where it began. */
#include "mover/depenetrate.h"
#include "mover/planes.h"

/* The most iterations at each size. An iteration takes planes at the position where the last one
 * ended. */
#define MAX_ITERATIONS 12

/* A capsule with a deep overlap starts at this fraction of its size. */
#define MIN_SCALE 1e-3

typedef struct Depenetration {
    Collider *collider;
    Vec3 start;       /* Where the capsule's centre began. */
    Vec3 centre;      /* Where the capsule's centre is now. */
    double scale;     /* The capsule's present size, as a fraction of its full size. */
    bool flattens;    /* Steep faces count as vertical walls. */
    TreadBodyId wall; /* If it flattens, so do all contacts with this body. */
} Depenetration;

static bool is_with(const Collider *collider, const TriangleHit *contact, TreadBodyId body) {
    return body != TREAD_NO_BODY && contact_shape(collider, contact)->body == body;
}

/* Takes a plane from each triangle near the scaled capsule, and returns the deepest overlap. */
static double take_planes(const Depenetration *state, Planes *planes) {
    Collider *collider = state->collider;
    const Vec3 centre = state->centre;
    const double radius = collider->capsule.radius * state->scale;
    const double half_axis =
        (collider->capsule.height / 2 - collider->capsule.radius) * state->scale;
    const double clear_distance = radius + WALL_SKIN * state->scale;
    const double reach = clear_distance + SUBSTEP_PER_RADIUS * radius;
    const uint32_t count =
        tr_collider_touch(collider, at_height(centre, centre.y - half_axis), 2 * half_axis, reach);
    double deepest = 0;
    planes->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const TriangleHit *contact = &found_contacts(collider)[i];
        const Vec3 normal = vec_load(contact->normal);
        const double depth = clear_distance - contact->value;
        deepest = max_d(deepest, depth);
        const bool is_steep = normal.y > 0 && (!is_walkable(&collider->capsule, normal) ||
                                               is_with(collider, contact, state->wall));
        const Vec3 direction = state->flattens && is_steep ? horizontal(normal) : normal;
        const double length = vec_length(direction);
        if (length > 0) {
            const Vec3 unit = vec_scale(direction, 1 / length);
            tr_planes_add(planes, (Plane){unit, vec_dot(unit, centre) + depth / length}, centre);
        }
    }
    return deepest;
}

/* Moves the scaled capsule to the clear pose nearest its start. Returns false if it finds none. */
static bool solve_at_scale(Depenetration *state) {
    const double substep = SUBSTEP_PER_RADIUS * state->collider->capsule.radius * state->scale;
    bool found = false;
    Vec3 best = state->centre;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        Planes planes;
        ActivePlanes active;
        Vec3 nearest;
        if (take_planes(state, &planes) <= SLOP) {
            found = true;
            best = state->centre;
        }
        if (!tr_planes_solve(&planes, state->start, &nearest, &active) ||
            vec_length(vec_sub(nearest, state->centre)) < FLOAT_ERROR) {
            break;
        }
        /* The capsule goes no farther than the planes were searched for, so that it crosses
         * nothing. */
        state->centre =
            vec_add(state->centre, vec_clamp_length(vec_sub(nearest, state->centre), substep));
    }
    state->centre = best;
    return found;
}

bool tr_depenetrate(Collider *collider, Vec3 *feet) {
    const Capsule *capsule = &collider->capsule;
    const Vec3 centre = capsule_centre(capsule, *feet);
    if (solid_around(collider, *feet) != NULL) {
        return false;
    }
    const double depth = penetration_at(collider, *feet);
    if (depth <= SLOP) {
        return true;
    }
    /* The capsule's ends grow by one substep of the present size at a time, so no overlap is deeper
     * than a substep. */
    const double growth = 1 + SUBSTEP_PER_RADIUS * capsule->radius / (capsule->height / 2);
    Depenetration state = {collider, centre,
                           centre,   depth < capsule->radius * SUBSTEP_PER_RADIUS ? 1 : MIN_SCALE,
                           false,    TREAD_NO_BODY};
    while (solve_at_scale(&state) && vec_length(vec_sub(state.centre, centre)) <= capsule->height) {
        if (state.scale == 1) {
            *feet = at_height(state.centre, state.centre.y - capsule->height / 2);
            return true;
        }
        state.scale = min_d(state.scale * growth, 1);
    }
    return false;
}

static bool depenetrate_within(Collider *collider, Vec3 *feet, double max_distance, bool flattens,
                               TreadBodyId wall) {
    const double depth = penetration_at(collider, *feet);
    if (depth <= SLOP) {
        return true;
    }
    const Vec3 centre = capsule_centre(&collider->capsule, *feet);
    Depenetration state = {collider, centre, centre, 1, flattens, wall};
    if (depth > max_distance || !solve_at_scale(&state) ||
        vec_length(vec_sub(state.centre, centre)) > max_distance) {
        return false;
    }
    *feet = vec_add(*feet, vec_sub(state.centre, centre));
    return true;
}

bool tr_depenetrate_shallow(Collider *collider, Vec3 *feet, double max_distance) {
    return depenetrate_within(collider, feet, max_distance, false, TREAD_NO_BODY);
}

/* Returns the body that is deepest in the capsule if it is there with an edge, or TREAD_NO_BODY. */
static TreadBodyId body_of_deepest_edge(Collider *collider, Vec3 feet) {
    const uint32_t count = find_contacts(collider, feet);
    if (count == 0) {
        return TREAD_NO_BODY;
    }
    const TriangleHit deepest = *nearest_of(found_contacts(collider), count);
    return deepest.on_face ? TREAD_NO_BODY : contact_shape(collider, &deepest)->body;
}

bool tr_depenetrate_sideways(Collider *collider, Vec3 *feet, double max_distance,
                             TreadBodyId ground) {
    const TreadBodyId body = body_of_deepest_edge(collider, *feet);
    return depenetrate_within(collider, feet, max_distance, true,
                              body != ground ? body : TREAD_NO_BODY);
}
