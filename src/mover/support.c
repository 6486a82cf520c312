#include "mover/support.h"

/* A search gives up after refusing this many rests of one kind. */
#define MAX_REFUSALS 3

/* A place where the capsule's base could rest. */
typedef struct Rest {
    Stance stance;
    Vec3 contact;
    bool on_face;
} Rest;

/* The rests worth considering at one place. */
typedef struct Choice {
    Rest footing;             /* the highest that can be walked on; not touching if there is none */
    Rest steep[MAX_REFUSALS]; /* those above it, highest first */
    unsigned steep_count;
} Choice;

typedef struct Search {
    Nearby *nearby;
    const Capsule *capsule;
    const Stance *from;
    Vec3 target;
    bool grounded;
    double climb; /* the most that a slope can rise or fall in this stride */
    Vec3 last;    /* the contact that the stride starts from; in the air, the feet */
    Vec3 lie;     /* the gradient of the ground there */
    double reach; /* footing this far above that ground is reached without question */
} Search;

static bool is_walkable(const Search *search, Vec3 normal) {
    return normal.y >= search->capsule->walkable_y;
}

static bool hits_walkable(const Search *search, TreadHit hit) {
    return hit.found && is_walkable(search, hit.normal);
}

static Vec3 at_height(Vec3 point, double y) { return vec(point.x, y, point.z); }

/* The level direction from the capsule's axis to the contact. */
static Vec3 toward(const Rest *rest) {
    return vec_scale(vec_unit(vec_flat(rest->stance.ground.normal)), -1);
}

/* The gradient of the ground under a stance. A rim says nothing of what lies beyond it, so it
 * counts as level. */
static Vec3 lie_of(const Stance *stance) {
    const Vec3 normal = stance->ground.normal;
    const bool is_inside_face =
        stance->ground.touching &&
        vec_length2(vec_sub(normal, stance->face)) < SAME_NORMAL * SAME_NORMAL;
    return is_inside_face && normal.y > 0 ? vec_scale(vec_flat(normal), -1 / normal.y) : vec_all(0);
}

/* The riser rule. A step is measured from where the ground would meet it, which on a slope is not
 * where the capsule stands. This is that ground's height beneath `point`. */
static double ground_beneath(Vec3 contact, Vec3 lie, Vec3 point) {
    return contact.y + vec_dot(lie, vec_sub(point, contact));
}

/* ---- Reading the drop kernel's findings ---- */

/* A rounded shape is its own face everywhere. */
static bool is_on_face(const Patch *patch, const Finding *finding) {
    return finding->on_face || *patch_cell(patch, COLUMN_RADIUS, finding->triangle) > 0;
}

static Vec3 face_of(const Patch *patch, const Finding *finding) {
    if (is_on_face(patch, finding)) {
        return vec_load(finding->normal);
    }
    const Vec3 normal = patch_vector(patch, COLUMN_NORMAL, finding->triangle);
    return normal.y < 0 ? vec_scale(normal, -1) : normal;
}

static void read_rest(const Search *search, const Finding *finding, Rest *rest) {
    const Nearby *nearby = search->nearby;
    const double height = nearby->patch_origin.y + finding->value - search->capsule->radius;
    rest->stance.feet = at_height(search->target, height);
    rest->stance.ground = contact_of(nearby, finding);
    rest->stance.face = face_of(nearby_patch(nearby), finding);
    rest->on_face = is_on_face(nearby_patch(nearby), finding);
    rest->stance.wedged = false;
    rest->contact = stance_contact(search->capsule, &rest->stance);
}

/* Faces that share a rim give the same rest. This ranks a tread above its riser, and a ramp above
 * the deck that it leads to. */
static double tie_break(const Search *search, const Finding *finding) {
    const Vec3 face =
        vec_abs(patch_vector(nearby_patch(search->nearby), COLUMN_NORMAL, finding->triangle));
    return is_walkable(search, face) && !finding->on_face ? NOISE * (1 + face.x + face.z) : 0;
}

/* Takes the highest finding out of the list. */
static Finding take_highest(const Search *search, uint32_t *count) {
    Finding *findings = nearby_patch(search->nearby)->findings;
    uint32_t best = 0;
    double best_height = -DBL_MAX;
    for (uint32_t i = 0; i<*count && * count> 1; i++) {
        const double height = findings[i].value + tie_break(search, &findings[i]);
        if (height > best_height) {
            best = i;
            best_height = height;
        }
    }
    const Finding highest = findings[best];
    findings[best] = findings[--*count];
    return highest;
}

/* The inner edge rule. An edge of a steep face bears only if it is the highest rest of all, as on
 * a fence or a ridge. Any other lies inside a wall. */
static uint32_t without_inner_edges(const Search *search, uint32_t count) {
    const Patch *patch = nearby_patch(search->nearby);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_on_face(patch, &patch->findings[i]) ||
            is_walkable(search, face_of(patch, &patch->findings[i]))) {
            patch->findings[kept++] = patch->findings[i];
        }
    }
    return kept;
}

static uint32_t without_steep(const Search *search, uint32_t count) {
    Finding *findings = nearby_patch(search->nearby)->findings;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (findings[i].normal[1] >= search->capsule->walkable_y) {
            findings[kept++] = findings[i];
        }
    }
    return kept;
}

/* Lists the rests whose contacts are no higher than `highest`. */
static void list_rests(const Search *search, double highest, Choice *choice) {
    const double lowest = lesser(search->from->feet.y - search->climb, search->target.y) -
                          search->capsule->step - FLOOR_SKIN;
    uint32_t count = tr_nearby_drop(search->nearby, search->target, lowest, highest);
    choice->steep_count = 0;
    while (count > 0) {
        const Finding finding = take_highest(search, &count);
        if (finding.normal[1] >= search->capsule->walkable_y) {
            read_rest(search, &finding, &choice->footing);
            return;
        }
        read_rest(search, &finding, &choice->steep[choice->steep_count++]);
        count = choice->steep_count < MAX_REFUSALS ? without_inner_edges(search, count)
                                                   : without_steep(search, count);
    }
    choice->footing.stance.ground.touching = false;
}

/* ---- The rules ---- */

/* The lip rule. An edge is the crest of a slope, not the top of a riser, if there is ground within
 * a step just in front of it. */
static bool is_crest(const Search *search, const Rest *rest) {
    const double slope = PROBE_CLEARANCE * search->capsule->gradient;
    const Vec3 front = vec_add_scaled(rest->contact, toward(rest), -PROBE_CLEARANCE);
    const Vec3 above = at_height(front, front.y + slope + NOISE);
    const Vec3 below = at_height(front, front.y - slope - search->capsule->step);
    return hits_walkable(search, tr_nearby_ray(search->nearby, above, below));
}

/* The step limit. Footing is reached if it is within a step above the last ground, or if the
 * ground rises past that height as a slope. */
static bool can_reach(const Search *search, const Rest *footing) {
    const double limit =
        ground_beneath(search->last, search->lie, footing->contact) + search->reach;
    if (footing->contact.y <= limit) {
        return true;
    }
    const Vec3 knee = at_height(search->last, search->last.y + search->reach);
    const TreadHit rise = tr_nearby_ray(search->nearby, knee, at_height(footing->contact, limit));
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
    const double run_per_rise = normal.y / vec_length(vec_flat(normal));
    return greater((limit - rest->contact.y) * run_per_rise + PROBE_CLEARANCE, LEAST_TREAD);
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
    const TreadHit over = tr_nearby_ray(search->nearby, before, past);
    if (over.found || is_walkable(search, rest->stance.face)) {
        return !over.found || is_walkable(search, over.normal);
    }
    const TreadHit down = tr_nearby_ray(search->nearby, past, at_height(past, rest->contact.y));
    return !down.found || is_walkable(search, down.normal) || vec_dot(down.normal, way) >= 0;
}

static double receding(const Search *search, const Rest *rest) {
    return vec_dot(vec_flat(vec_sub(search->target, search->from->feet)),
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
        !has_footing || from->wedged || !is_walkable(search, from->ground.normal);
    return search->grounded && is_in_slot && receding(search, steep) <= 0
               ? greater(base, from->feet.y - FLOOR_SKIN)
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
            at_height(search->target, greater(rest->stance.feet.y + radius, rim->contact.y));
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
        list_rests(search, highest, choice);
        if (!choice->footing.stance.ground.touching || can_reach(search, &choice->footing)) {
            return;
        }
        highest = choice->footing.contact.y - PLAY;
    }
    choice->footing.stance.ground.touching = false;
}

/* The groove rule. A wedged capsule follows the line between the faces that bear it. The caller
 * must then confirm that they still do. */
static Stance along_groove(const Stance *from, Vec3 target) {
    const Vec3 normal = from->ground.normal;
    Stance stance = *from;
    stance.feet = at_height(
        target, from->feet.y - vec_dot(vec_flat(vec_sub(target, from->feet)), normal) / normal.y);
    return stance;
}

Stance tr_find_stance(Nearby *nearby, const Stance *from, Vec3 target) {
    const Capsule *capsule = &nearby->capsule;
    const bool grounded = from->ground.touching;
    const double run = vec_length(vec_flat(vec_sub(target, from->feet)));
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

    Choice choice;
    choose(&search, greater(highest_step, from->feet.y + mountable) + search.climb + PLAY, &choice);
    for (unsigned i = 0; i < choice.steep_count; i++) {
        const Rest *steep = &choice.steep[i];
        if (can_follow(&search, steep) && !is_under_ledge(&search, &choice, i, steep) &&
            is_step(&search, steep, step_base(&search, &choice, steep))) {
            return steep->stance;
        }
    }
    const bool can_snap = choice.footing.stance.ground.touching &&
                          can_follow(&search, &choice.footing) &&
                          !is_under_ledge(&search, &choice, choice.steep_count, &choice.footing);
    if (from->wedged && (!can_snap || choice.steep_count > 0)) {
        return along_groove(from, target);
    }
    return can_snap ? choice.footing.stance : stance_in_air(target);
}
