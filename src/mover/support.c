#include "mover/support.h"
#include "mover/one_way.h"

static TreadHit probe(const Search *search, Vec3 from, Vec3 to) {
    return tr_nearby_ray(search->nearby, nearby_patch(search->nearby), from, to);
}

static bool hits_walkable(const Search *search, TreadHit hit) {
    return hit.found && is_walkable(search, hit.normal);
}

/* The level direction from the capsule's axis to the contact. */
static Vec3 toward(const Rest *rest) {
    return vec_scale(vec_normalize(horizontal(rest->stance.ground.normal)), -1);
}

/* The gradient of the ground under a stance. A rim says nothing of what lies beyond it, so it
 * counts as level. */
static Vec3 lie_of(const Stance *stance) {
    const Vec3 normal = stance->ground.normal;
    const bool is_inside_face =
        stance->ground.touching &&
        vec_length2(vec_sub(normal, stance->face)) < SAME_NORMAL * SAME_NORMAL;
    return is_inside_face && normal.y > 0 ? vec_scale(horizontal(normal), -1 / normal.y)
                                          : vec_all(0);
}

/* Whether the ground goes on `run` in front of a contact, as a slope and a `drop` at the most. */
static bool ground_goes_on(const Search *search, const Rest *rest, double run, double drop) {
    const double slope = run * search->capsule->gradient;
    const Vec3 front = vec_add_scaled(rest->contact, toward(rest), -run);
    const Vec3 above = at_height(front, front.y + slope + NOISE);
    const Vec3 below = at_height(front, front.y - slope - drop);
    return hits_walkable(search, probe(search, above, below));
}

/* The lip rule. An edge is the crest of a slope, not the top of a riser, if there is ground within
 * a step just in front of it. */
static bool is_crest(const Search *search, const Rest *rest) {
    return ground_goes_on(search, rest, PROBE_CLEARANCE, search->capsule->step);
}

/* The step limit. Footing is reached if it is within a step above the last ground, or if the
 * ground rises past that height as a slope. */
static bool can_reach(const Search *search, const Rest *footing) {
    const double limit = reach_at(search, footing->contact);
    if (footing->contact.y <= limit) {
        return true;
    }
    const Vec3 knee = at_height(search->last, search->last.y + search->reach);
    const TreadHit rise = probe(search, knee, at_height(footing->contact, limit));
    return hits_walkable(search, rise) && (footing->on_face || is_crest(search, footing));
}

/* The snap rule. A grounded capsule follows the ground down a step or a slope, and no farther. */
static bool can_follow(const Search *search, const Rest *rest) {
    if (!search->grounded) {
        return rest->stance.feet.y >= search->target.y;
    }
    return rest->stance.feet.y >= search->from->feet.y - search->climb - PLAY ||
           rest->contact.y >= search->last.y - search->capsule->step;
}

/* How far past a steep contact its obstacle must have ended. For a rim that is a tread's depth.
 * A steep face, such as a bevelled kerb, may lean on until it reaches the limit. */
static double probe_length(const Search *search, const Rest *rest, double limit) {
    if (is_walkable(search, rest->stance.face)) {
        return LEAST_TREAD;
    }
    const Vec3 normal = rest->stance.ground.normal;
    const double run_per_rise = normal.y / horizontal_length(normal);
    return max_d((limit - rest->contact.y) * run_per_rise + PROBE_CLEARANCE, LEAST_TREAD);
}

/* The kerb rule. A steep contact bears if it is within a step above `base`, and nothing just past
 * it is higher than that or still rising steeply. */
static bool is_step(const Search *search, const Rest *rest, double base) {
    const double limit = base + search->capsule->step;
    if (rest->contact.y > limit) {
        return false;
    }
    const Vec3 way = toward(rest);
    const Vec3 past =
        at_height(vec_add_scaled(rest->contact, way, probe_length(search, rest, limit)), limit);
    const Vec3 before = at_height(vec_add_scaled(rest->contact, way, -PROBE_CLEARANCE), limit);
    const TreadHit over = probe(search, before, past);
    if (over.found || is_walkable(search, rest->stance.face)) {
        return !over.found || is_walkable(search, over.normal);
    }
    const TreadHit down = probe(search, past, at_height(past, rest->contact.y));
    return !down.found || is_walkable(search, down.normal) || vec_dot(down.normal, way) >= 0;
}

static double receding(const Search *search, const Rest *rest) {
    return vec_dot(horizontal(vec_sub(search->target, search->from->feet)),
                   rest->stance.ground.normal);
}

/* The height that a steep contact is measured from: the footing below it. Without any, the capsule
 * would hang on ledges. The gap rule: in a slot its own feet serve, unless it is leaving the
 * contact, so that it can climb out. */
static double step_base(const Search *search, const Choice *choice, const Rest *steep) {
    const Rest *footing = &choice->footing;
    const Stance *from = search->from;
    const bool has_footing = footing->stance.ground.touching;
    const double base =
        has_footing ? ground_beneath(footing->contact, lie_of(&footing->stance), steep->contact)
                    : -DBL_MAX;
    const bool is_in_slot =
        !has_footing || from->is_wedged || !is_walkable(search, from->ground.normal);
    return search->grounded && is_in_slot && receding(search, steep) <= 0
               ? max_d(base, from->feet.y - FLOOR_SKIN)
               : base;
}

/* The ledge rule. A capsule that leaves a rim falls clear of it. Snapping it to a rest below would
 * let the rim shove it outward. `above` counts the steep rests that are higher than this one. */
static bool is_under_ledge(const Search *search, const Choice *choice, unsigned above,
                           const Rest *rest) {
    const double radius = search->capsule->radius;
    const double drop = ground_beneath(search->last, search->lie, rest->contact) - rest->contact.y;
    if (search->grounded && rest == &choice->footing && drop < LEAST_STEP) {
        return false; /* it is on the same ground as before, going downhill beside a low wall */
    }
    for (const Rest *rim = choice->steep; rim < choice->steep + above; rim++) {
        const Vec3 axis =
            at_height(search->target, max_d(rest->stance.feet.y + radius, rim->contact.y));
        if (receding(search, rim) > 0 && rim->stance.feet.y <= search->from->feet.y + PLAY &&
            vec_length(vec_sub(rim->contact, axis)) < radius) {
            return true;
        }
    }
    return false;
}

/* Lists the rests, leaving out footing that is out of reach, and all that is as high. */
static void choose(const Search *search, double highest, Choice *choice) {
    for (int tries = 0; tries < MAX_REFUSALS; tries++) {
        tr_list_rests(search, highest, choice);
        if (!choice->footing.stance.ground.touching || can_reach(search, &choice->footing)) {
            return;
        }
        highest = choice->footing.contact.y - PLAY;
    }
    choice->footing.stance.ground.touching = false;
}

/* Makes a rest the footing, if it is higher than the one that has been chosen. */
static void offer_footing(Choice *choice, Rest rest) {
    const double height = rest.stance.feet.y;
    if (!choice->footing.stance.ground.touching || height > choice->footing.stance.feet.y + PLAY) {
        choice->footing = rest;
        while (choice->steep_count > 0 &&
               choice->steep[choice->steep_count - 1].stance.feet.y <= height) {
            choice->steep_count--;
        }
    }
}

/* The rest that a flat foot has on a rim: on the top of the ledge, past any bevel. */
static Rest flat_rest(const Search *search, Rest rim) {
    const double radius = search->capsule->radius;
    const Vec3 toe = vec_add_scaled(at_height(search->target, rim.contact.y), toward(&rim), radius);
    const double above = toe.y + BEVEL_PER_RADIUS * radius;
    const double below = toe.y - PROBE_CLEARANCE;
    const TreadHit top = probe(search, at_height(toe, above), at_height(toe, below));
    if (top.found && top.normal.y > rim.stance.face.y + SAME_NORMAL) {
        rim.contact.y = above + top.fraction * (below - above);
        rim.stance.face = top.normal;
    }
    const double height = rim.contact.y + (radius + FLOOR_SKIN) * rim.stance.face.y - radius;
    rim.stance.feet.y = max_d(rim.stance.feet.y, height);
    rim.stance.ground.normal = rim.stance.face;
    return rim;
}

static bool is_on_ledge(const Search *search, const Rest *rim) {
    return rim->stance.ground.normal.y < 1 - SAME_NORMAL &&
           (!ground_goes_on(search, rim, PROBE_CLEARANCE, LEAST_STEP) ||
            !ground_goes_on(search, rim, BEVEL_PER_RADIUS * search->capsule->radius, LEAST_STEP)) &&
           is_step(search, rim, rim->contact.y);
}

/* The flat foot rule. The rim of a ledge or a step bears the capsule as if its top went on. */
static void flatten_foot(const Search *search, Choice *choice) {
    const unsigned count = choice->steep_count + choice->footing.stance.ground.touching;
    for (unsigned i = 0; i < count; i++) {
        const Rest *rim = i < choice->steep_count ? &choice->steep[i] : &choice->footing;
        if (!is_on_ledge(search, rim)) {
            continue;
        }
        const Rest flat = flat_rest(search, *rim);
        if (is_walkable(search, flat.stance.face) && is_within_reach(search, &flat)) {
            choice->footing.stance.ground.touching &= rim != &choice->footing;
            offer_footing(choice, flat);
            return;
        }
    }
}

/* The groove rule. A wedged capsule follows the line between the faces that bear it. The caller
 * must then confirm that they still do. */
static Stance along_groove(const Stance *from, Vec3 target) {
    const Vec3 normal = from->ground.normal;
    Stance stance = *from;
    stance.feet = at_height(
        target, from->feet.y - vec_dot(horizontal(vec_sub(target, from->feet)), normal) / normal.y);
    return stance;
}

/* NULL if no rest will do. */
static const Stance *best_of(const Search *search, const Choice *choice) {
    for (unsigned i = 0; i < choice->steep_count; i++) {
        const Rest *steep = &choice->steep[i];
        if (can_follow(search, steep) && !is_under_ledge(search, choice, i, steep) &&
            is_step(search, steep, step_base(search, choice, steep))) {
            return &steep->stance;
        }
    }
    const bool can_snap = choice->footing.stance.ground.touching &&
                          can_follow(search, &choice->footing) &&
                          !is_under_ledge(search, choice, choice->steep_count, &choice->footing);
    const bool stays_wedged = search->from->is_wedged && choice->steep_count > 0;
    return can_snap && !stays_wedged ? &choice->footing.stance : NULL;
}

void tr_find_stance(Nearby *nearby, const Stance *from, Vec3 target, Stance *found) {
    const Capsule *capsule = &nearby->capsule;
    const bool grounded = from->ground.touching;
    const double run = horizontal_length(vec_sub(target, from->feet));
    /* The mounting rule: in the air, the base takes what it can touch at a walkable angle. */
    const double mountable = capsule->radius * (1 - capsule->walkable_y);
    const bool is_on_slope = from->ground.normal.y >= capsule->walkable_y;
    const Search search = {.nearby = nearby,
                           .capsule = capsule,
                           .from = from,
                           .target = target,
                           .grounded = grounded,
                           .climb = run * capsule->gradient,
                           .last = grounded ? stance_contact(capsule, from) : from->feet,
                           .lie = is_on_slope ? lie_of(from) : vec_all(0),
                           .reach = grounded ? capsule->step : mountable};
    const double highest_step =
        search.last.y + capsule->step + vec_length(search.lie) * capsule->radius;
    const double highest = max_d(highest_step, from->feet.y + mountable) + search.climb + PLAY;

    Choice choice;
    Rest deck;
    choose(&search, highest, &choice);
    if (capsule->flat_foot) {
        flatten_foot(&search, &choice);
    }
    if (nearby_decks(nearby)->count > 0 && tr_find_deck(&search, highest, 0, &deck)) {
        offer_footing(&choice, deck);
    }
    const Stance *best = best_of(&search, &choice);
    if (best != NULL) {
        *found = *best;
    } else {
        *found = from->is_wedged ? along_groove(from, target) : stance_in_air(target);
    }
    /* The open ground rule. The base has come down past all that the capsule could touch. */
    found->is_clear = found->feet.y >= choice.open_from &&
                      found->feet.y + capsule->height + WALL_SKIN <= choice.open_to;
}
