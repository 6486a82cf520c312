#include "mover/one_way.h"

/* A turning deck rises a little more under the contact than at the feet, where it is measured. */
#define RISE_ALLOWANCE 1.1

static bool was_beneath(const Search *search, const Rest *rest, Vec3 feet, double risen) {
    const double run = horizontal_length(vec_sub(search->target, feet));
    return rest->stance.feet.y - risen <=
           feet.y + run * steepness(rest->stance.ground.normal) + PLAY;
}

/* The deck rule. A deck bears a capsule that was above it, or that stands within a step of it.
 * One that sinks goes first in a tick, so the feet must have begun above where it then was. */
static bool comes_from_above(const Search *search, const Rest *rest, double rise, double share) {
    return (was_beneath(search, rest, search->from->feet,
                        max_d(RISE_ALLOWANCE * share * rise, 0)) &&
            (rise >= 0 || was_beneath(search, rest, vec_all(0), rise + DROP_THROUGH / 2))) ||
           (search->grounded && is_within_reach(search, rest));
}

static bool find_highest(const Search *search, double highest, double share, Rest *deck) {
    TriangleCache *one_way = nearby_decks(search->nearby);
    const uint32_t count =
        tr_nearby_drop(search->nearby, one_way, search->target, lowest_contact(search), highest)
            .count;
    bool found = false;
    for (const TriangleHit *hit = one_way->hits; hit < one_way->hits + count; hit++) {
        const Vec3 normal = vec_load(hit->normal);
        if (!is_walkable(search, normal)) {
            continue;
        }
        const Vec3 shift = vec_load(cache_shape(one_way, hit->triangle)->shift);
        const double rise = vec_dot(shift, normal) / normal.y;
        Rest rest;
        tr_read_rest(search, one_way, hit, &rest);
        if ((!found || rest.stance.feet.y > deck->stance.feet.y) &&
            comes_from_above(search, &rest, rise, share)) {
            *deck = rest;
            found = true;
        }
    }
    return found;
}

/* The underside rule. Faces have no front, so one with more of its body above it is no top. */
static bool is_underside(const Search *search, const Rest *rest) {
    const Vec3 inward =
        vec_scale(vec_normalize(horizontal(rest->stance.ground.normal)), -PROBE_CLEARANCE);
    const Vec3 start = vec_add(rest->contact, vec(inward.x, LEAST_STEP, inward.z));
    const TreadHit above = tr_nearby_ray(search->nearby, nearby_decks(search->nearby), start,
                                         at_height(start, start.y + search->capsule->height));
    return above.found && above.body == rest->stance.ground.body;
}

bool tr_find_deck(const Search *search, double highest, double share, Rest *deck) {
    for (int tries = 0; tries < MAX_REFUSALS && find_highest(search, highest, share, deck);
         tries++) {
        if (!is_underside(search, deck)) {
            return true;
        }
        highest = deck->contact.y - PLAY;
    }
    return false;
}

static Vec3 lifted(Nearby *nearby, Vec3 feet, double share, double most, double reach) {
    const Stance from = stance_in_air(feet);
    const Search search = {nearby,       &nearby->capsule, &from, feet, .grounded = reach > 0,
                           .last = feet, .reach = reach};
    Rest deck;
    const bool is_lifted =
        tr_find_deck(&search, feet.y + most + nearby->capsule.radius, share, &deck) &&
        deck.stance.feet.y > feet.y;
    return is_lifted ? deck.stance.feet : feet;
}

Vec3 tr_ride_deck(Nearby *nearby, Vec3 feet, double share, double most) {
    return lifted(nearby, feet, share, most, 0);
}

Vec3 tr_place_on_deck(Nearby *nearby, Vec3 feet) {
    /* On a slope, a base whose feet are on the deck touches it this much higher. */
    const double sunk =
        nearby->capsule.radius * (1 / nearby->capsule.walkable_y - nearby->capsule.walkable_y);
    const Vec3 raised = lifted(nearby, feet, 0, sunk, sunk + TRIAL_FALL);
    return deepest_contact(nearby, nearby_contacts(nearby, raised)) <= PLAY ? raised : feet;
}
