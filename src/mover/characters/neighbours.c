#include "mover/characters/neighbours.h"
#include "base/trig.h"
#include "collide/gather.h"
#include "mover/capsule.h"

/* Two characters overlap by at most this fraction of the smaller radius, unless the scene pushes
 * them together. */
#define SOFTNESS_PER_RADIUS 0.15

/* If the sum of two characters' headings is this long, one of them has the whole right of way. Head
 * on, the sum is zero and neither has any. */
#define COMMON_HEADING 0.5

/* Characters that overlap by more than this fraction of the smaller radius are tangled, as when
 * they spawn on one point. */
#define TANGLE_PER_RADIUS 0.5

/* The difference of two tangled characters' headings counts this many times as much as their
 * positions. */
#define PARTING_WEIGHT 8.0

/* A character takes this fraction of the gap to a neighbour beside it. */
#define GAP_FRACTION 0.5

/* With a neighbour above or below, a character's half of the gap is split again, between the
 * horizontal and the vertical move. */
#define SPLIT_GAP_FRACTION 0.25

/* No character is shoved faster than this, in m/s. */
#define MAX_SHOVE_SPEED 100.0

/* A neighbour as this character sees it. Distances are in m. */
typedef struct Neighbour {
    Head head;
    double distance; /* Between the two axes. */
    double gap;      /* Between the two capsules. It is negative in an overlap. */
    double dominance, priority;
} Neighbour;

Vec3 tr_offset_from(const TreadCharacter *other, const TreadMoverTuning *capsule, Vec3 feet,
                    const Axes *axes) {
    const Vec3 centre = vec_add_scaled(other->feet, other->up, other->height / 2);
    const Vec3 apart = axes_to_local(axes, vec_sub(feet, centre));
    const double above = apart.y + capsule->height / 2;
    const double half_axes =
        (capsule->height + other->height) / 2 - capsule->radius - other->radius;
    return vec(apart.x, above - clamp(above, -half_axes, half_axes), apart.z);
}

/* Returns an angle for an id. Multiples of the golden ratio spread any run of ids evenly. */
static double angle_of(TreadBodyId id) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    return (double)(uint32_t)((id * golden_ratio) >> 32U) * (2 * TREAD_PI / UINT32_MAX);
}

/* Returns the horizontal direction away from a neighbour. The one spot rule: characters on one spot
 * count as standing round a tiny circle, in places that their ids give. However many there are,
 * each then has a free path outward. */
static Vec3 direction_away(Vec3 offset, TreadBodyId own, TreadBodyId other) {
    if (horizontal_length(offset) > FLOAT_ERROR) {
        return vec_normalize(horizontal(offset));
    }
    const double own_angle = angle_of(own);
    const double other_angle = angle_of(other);
    const bool is_first = own_angle != other_angle ? own_angle < other_angle : own < other;
    const SinCos middle = tr_sin_cos((own_angle + other_angle) / 2);
    return vec_scale(vec(middle.sin, 0, -middle.cos), is_first ? 1 : -1);
}

/* The right of way rule: of two characters, the one that is ahead along the sum of their headings
 * has the right of way. Abreast, the lower id has it. Returns this character's priority, from -1
 * to 1. The neighbour works out the opposite value. */
static double priority_over(const CharacterContacts *contacts, const TreadCharacter *other,
                            Vec3 away) {
    const Vec3 both = vec_add(contacts->heading, axes_to_local(contacts->axes, other->heading));
    const double tie_break = contacts->context->mover->id < other->id ? FLOAT_ERROR : -FLOAT_ERROR;
    const double weight = min_d(vec_length(both) / COMMON_HEADING, 1);
    return vec_dot(away, both) + tie_break > 0 ? weight : -weight;
}

/* The one-sided rule: a neighbour whose filter leaves this character out still blocks it, but never
 * pushes it aside. */
static bool is_seen_by(CharacterContacts *contacts, const TreadCharacter *other) {
    contacts->needs_layers |=
        other->ignored_layers != 0 && other->ignored_layers != TREAD_ALL_LAYERS;
    return other->ignored_id != contacts->context->mover->id &&
           (contacts->layers & ~other->ignored_layers) != 0;
}

/* The tangle rule: tangled characters do not block each other, and ease apart in the direction in
 * which their headings would part them. Otherwise they would have to cross each other's paths. */
static Vec3 untangling_direction(const CharacterContacts *contacts, const TreadCharacter *other,
                                 Vec3 away) {
    const Vec3 parting = vec_sub(contacts->heading, axes_to_local(contacts->axes, other->heading));
    return vec_normalize(vec_add_scaled(away, horizontal(parting), PARTING_WEIGHT));
}

/* Returns this character's share of the two masses, from -1 if it weighs nothing to 1 if the
 * neighbour does. */
static double dominance_over(const TreadMover *mover, const TreadCharacter *other) {
    const bool differ = mover->mass != other->mass && mover->mass > 0 && other->mass > 0;
    return differ ? (mover->mass - other->mass) / (mover->mass + other->mass) : 0;
}

static Neighbour neighbour_of(const CharacterContacts *contacts, const TreadCharacter *other) {
    const TreadMover *mover = contacts->context->mover;
    const TreadMoverTuning *capsule = &contacts->context->capsule;
    const Vec3 offset = tr_offset_from(other, capsule, contacts->last_feet, contacts->axes);
    const Vec3 away = direction_away(offset, mover->id, other->id);
    const double distance = max_d(vec_length(offset), FLOAT_ERROR);
    const double dominance = dominance_over(mover, other);
    return (Neighbour){.head = {other->id, offset, away, capsule->radius + other->radius,
                                SOFTNESS_PER_RADIUS * min_d(capsule->radius, other->radius)},
                       .distance = distance,
                       .gap = distance - capsule->radius - other->radius,
                       .dominance = dominance,
                       .priority = priority_over(contacts, other, away) * (1 - fabs(dominance)) +
                                   dominance};
}

/* The weight rule: a lighter character makes way for a heavier one that comes at it. The heavier
 * one still takes only its part of the gap, so the lighter keeps that gap wide enough. Returns the
 * distance that it moves for that. */
static double make_way(CharacterContacts *contacts, const TreadCharacter *other,
                       const Neighbour *neighbour) {
    const Head *head = &neighbour->head;
    const double approach = vec_dot(axes_to_local(contacts->axes, other->heading), head->away);
    const double speed =
        min_d(-neighbour->dominance * other->wanted_speed * max_d(approach, 0), MAX_SHOVE_SPEED);
    const double run = speed * contacts->context->dt;
    const double room = neighbour->gap + head->softness * max_d(-neighbour->priority, 0);
    const double distance = clamp(run + run / GAP_FRACTION - room, 0, run);
    contacts->shove = vec_add_scaled(contacts->shove, head->away, distance);
    contacts->shove_speed = max_d(contacts->shove_speed, speed);
    return distance;
}

/* The perch rule: a character that may stand on others takes the walkable part of a head for
 * ground, and that head does not hinder it otherwise. Returns whether the neighbour has such a
 * head. */
static bool add_perch(CharacterContacts *contacts, const TreadCharacter *other, const Head *head) {
    const MoverContext *context = contacts->context;
    const double slope = context->capsule.max_slope_degrees * TREAD_DEGREES;
    const double run = horizontal_length(vec_add(head->offset, contacts->target));
    if (head->offset.y <= 0 || run > head->radius * slope_of(context->query, slope).sin) {
        return false;
    }
    if (contacts->perch.id == TREAD_NO_BODY ||
        tr_room_above(head, contacts->target) < tr_room_above(&contacts->perch, contacts->target)) {
        contacts->perch = *head;
        contacts->perch_velocity = horizontal(axes_to_local(contacts->axes, other->velocity));
    }
    return true;
}

/* `shove` is how far this character is about to be moved away, which it must not walk back. */
static void add_limits(CharacterContacts *contacts, const Neighbour *neighbour, double shove,
                       bool is_perched_on) {
    const Head *head = &neighbour->head;
    const double fraction = head->offset.y == 0 ? GAP_FRACTION : SPLIT_GAP_FRACTION;
    const double hard_room = fraction * max_d(neighbour->gap + head->softness, 0);
    if (head->offset.y != 0) {
        const double rise = -hard_room * neighbour->distance / head->offset.y;
        contacts->min_rise =
            head->offset.y > 0 ? max_d(contacts->min_rise, rise) : contacts->min_rise;
        contacts->max_rise =
            head->offset.y < 0 ? min_d(contacts->max_rise, rise) : contacts->max_rise;
    }
    if (is_perched_on) {
        return;
    }
    /* The right of way never presses into a head, since the fall would slide out again. */
    const double pressing = head->offset.y > 0 ? 0 : head->softness * max_d(neighbour->priority, 0);
    const double soft_room = shove > 0 ? -shove : fraction * (neighbour->gap + pressing);
    /* This is the horizontal distance that closes one metre of the gap. */
    const double run_per_gap =
        neighbour->distance / max_d(horizontal_length(head->offset), FLOAT_ERROR);
    tr_planes_add(&contacts->hard_planes, (Plane){head->away, -hard_room * run_per_gap},
                  contacts->target);
    tr_planes_add(&contacts->soft_planes, (Plane){head->away, -soft_room * run_per_gap},
                  contacts->target);
}

static void add_neighbour(void *user, const TreadCharacter *other) {
    CharacterContacts *contacts = user;
    const TreadMover *mover = contacts->context->mover;
    if (other->id == mover->id) {
        return;
    }
    const Neighbour neighbour = neighbour_of(contacts, other);
    const Head *head = &neighbour.head;
    const bool is_perched_on = other->standing_on == mover->id;
    const bool is_tangled =
        neighbour.gap <
        -TANGLE_PER_RADIUS * min_d(contacts->context->capsule.radius, other->radius);
    const bool is_perch = mover->stands_on_characters &&
                          (!is_tangled || mover->ground.body == other->id) &&
                          add_perch(contacts, other, head);
    if (neighbour.gap < 0 && !is_perch && !is_perched_on && is_seen_by(contacts, other)) {
        const Vec3 direction =
            is_tangled ? untangling_direction(contacts, other, head->away) : head->away;
        contacts->overlap =
            vec_add_scaled(contacts->overlap, direction,
                           -neighbour.gap * (1 - (is_tangled ? 0 : neighbour.priority)) / 2);
    }
    if (is_tangled || is_perch) {
        return;
    }
    if (head->offset.y > 0) {
        tr_add_head(&contacts->heads, *head);
        if (contacts->is_sliding) {
            return;
        }
    }
    const bool is_shoved =
        neighbour.dominance < 0 && head->offset.y == 0 && is_seen_by(contacts, other);
    add_limits(contacts, &neighbour, is_shoved ? make_way(contacts, other, &neighbour) : 0,
               is_perched_on);
}

TreadStatus tr_visit_neighbours(CharacterContacts *contacts, Vec3 displacement) {
    const MoverContext *context = contacts->context;
    const TreadMover *mover = context->mover;
    /* A character that is farther off than this leaves more room than the move can use, and than a
     * heavier character that was coming on needs. */
    const double shove = clamp(mover->memory.shove_speed, 0, MAX_SHOVE_SPEED) * context->dt;
    const double reach = (horizontal_length(displacement) + 2 * shove) / GAP_FRACTION +
                         SOFTNESS_PER_RADIUS * context->capsule.radius;
    const TreadBox here =
        upright_bounds(context->capsule.radius, context->capsule.height, vec_all(0));
    TreadBox path =
        box_union(here, box_moved(here, vec(0, displacement.y / SPLIT_GAP_FRACTION, 0)));
    path.min.y -= mover->stands_on_characters ? context->capsule.step_height : 0;
    Region region = region_around(mover, box_expanded(path, reach), TREAD_KIND_CHARACTER);
    /* Platforms have carried the others too, but their new positions are not published until the
     * tick ends. */
    contacts->last_feet = region.origin = vec_sub(mover->position, mover->ride.shift);
    contacts->heading = axes_to_local(contacts->axes, mover->heading);
    contacts->target = horizontal(displacement);
    contacts->hard_planes.count = contacts->soft_planes.count = contacts->heads.count = 0;
    if (contacts->fence != NULL) {
        planes_copy(&contacts->hard_planes, contacts->fence);
        planes_copy(&contacts->soft_planes, contacts->fence);
    }
    contacts->overlap = contacts->shove = vec_all(0);
    contacts->shove_speed = 0;
    contacts->perch.id = TREAD_NO_BODY;
    contacts->min_rise = -DBL_MAX;
    contacts->max_rise = DBL_MAX;
    return tr_visit(context->query, &region,
                    &(Visitor){.visit_character = add_neighbour, .context = contacts});
}

static void copy_own_layers(void *user, const TreadCharacter *character) {
    CharacterContacts *contacts = user;
    if (character->id == contacts->context->mover->id) {
        contacts->layers = character->layers;
    }
}

/* A mover's layers are known only to the scene, and are looked up only if a neighbour's mask makes
 * them matter. */
TreadStatus tr_find_neighbours(CharacterContacts *contacts, Vec3 displacement) {
    const MoverContext *context = contacts->context;
    contacts->layers = 1;
    contacts->needs_layers = contacts->is_sliding = false;
    TRY(tr_visit_neighbours(contacts, displacement));
    if (!contacts->needs_layers) {
        return success();
    }
    const Region region = {
        .origin = contacts->last_feet,
        .axes = *contacts->axes,
        .box = upright_bounds(context->capsule.radius, context->capsule.height, vec_all(0)),
        .filter = {TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_CHARACTER}};
    TRY(tr_visit(context->query, &region,
                 &(Visitor){.visit_character = copy_own_layers, .context = contacts}));
    return tr_visit_neighbours(contacts, displacement);
}
