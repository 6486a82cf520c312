#include "mover/one_way.h"

/* A turning deck rises a little more under the contact than at the feet, where it is measured. */
#define RISE_ALLOWANCE 1.1

/* The deck rule. A deck bears a capsule that was above it, or that stands within a step of it. */
static bool comes_from_above(const Search *search, const Rest *rest, double risen) {
    const Vec3 normal = rest->stance.ground.normal;
    const double run = vec_length(vec_flat(vec_sub(search->target, search->from->feet)));
    return rest->stance.feet.y <= search->from->feet.y + run * steepness(normal) + risen + PLAY ||
           (search->grounded && is_within_reach(search, rest));
}

static bool find_highest(const Search *search, double highest, double share, Rest *deck) {
    Patch *decks = nearby_decks(search->nearby);
    const uint32_t count =
        tr_nearby_drop(search->nearby, decks, search->target, lowest_contact(search), highest);
    bool found = false;
    for (const Finding *finding = decks->findings; finding < decks->findings + count; finding++) {
        const Vec3 normal = vec_load(finding->normal);
        if (!is_walkable(search, normal)) {
            continue;
        }
        const Vec3 shift = vec_load(patch_piece(decks, finding->triangle)->shift);
        const double risen = greater(RISE_ALLOWANCE * share * vec_dot(shift, normal) / normal.y, 0);
        Rest rest;
        tr_read_rest(search, decks, finding, &rest);
        if ((!found || rest.stance.feet.y > deck->stance.feet.y) &&
            comes_from_above(search, &rest, risen)) {
            *deck = rest;
            found = true;
        }
    }
    return found;
}

/* The underside rule. Faces have no front, so one with more of its body above it is no top. */
static bool is_underside(const Search *search, const Rest *rest) {
    const Vec3 inward = vec_scale(vec_unit(vec_flat(rest->stance.ground.normal)), -PROBE_CLEARANCE);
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

Vec3 tr_ride_deck(Nearby *nearby, Vec3 feet, double share, double most) {
    const Stance from = stance_in_air(feet);
    const Search search = {
        .nearby = nearby, .capsule = &nearby->capsule, .from = &from, .target = feet};
    Rest deck;
    const bool is_lifted =
        tr_find_deck(&search, feet.y + most + nearby->capsule.radius, share, &deck) &&
        deck.stance.feet.y > feet.y;
    return is_lifted ? deck.stance.feet : feet;
}
