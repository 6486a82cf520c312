/* All characters move at once, and each sees the others as they were a tick ago. So each takes only
 * half of the gap to a neighbour, and the two cannot run into each other whatever the neighbour
 * does.
 *
 * That alone would jam a doorway. So the character that is ahead may press a little into its
 * neighbour, and the neighbour is then eased aside. */
#include "mover/characters.h"
#include "base/trig.h"
#include "collide/gather.h"

/* Two characters overlap by at most this fraction of the smaller radius, unless the scene pushes
 * them together. */
#define SOFTNESS_PER_RADIUS 0.15

/* An overlap between characters decays at this rate, in 1/s. */
#define SEPARATION_RATE 20.0

/* If the sum of two characters' headings is this long, one of them has the whole right of way. Head
 * on, the sum is zero and neither has any. */
#define COMMON_HEADING 0.5

/* The limits that nearby characters put on one move. Vectors are local, unless a comment says
 * otherwise. */
typedef struct CharacterContacts {
    const MoverContext *context;
    const Axes *axes;
    Vec3 last_feet;     /* This character's feet a tick ago, in the world. */
    Vec3 heading;       /* This character's heading, as the others see it. */
    Vec3 target;        /* The horizontal displacement that this character wants. */
    Planes hard_planes; /* Nothing takes this character past these planes. */
    Planes soft_planes; /* This character does not walk past these planes, but may be eased past
                           them. */
    Vec3 overlap;       /* This character's part of the displacement that would end all overlaps. */
    double min_rise, max_rise; /* The range of the vertical displacement, in m. */
} CharacterContacts;

/* Returns the shortest vector from a neighbour's axis to this character's. A tilted neighbour
 * counts as upright about its centre. */
static Vec3 offset_from(const CharacterContacts *contacts, const TreadCharacter *other) {
    const TreadMoverTuning *capsule = &contacts->context->capsule;
    const Vec3 centre = vec_add_scaled(other->feet, other->up, other->height / 2);
    const Vec3 apart = axes_to_local(contacts->axes, vec_sub(contacts->last_feet, centre));
    const double above = apart.y + capsule->height / 2;
    const double half_axes =
        (capsule->height + other->height) / 2 - capsule->radius - other->radius;
    return vec(apart.x, above - clamp(above, -half_axes, half_axes), apart.z);
}

/* Returns the horizontal direction away from a neighbour. Two characters on one spot separate along
 * a line that both work out from their ids. */
static Vec3 direction_away(Vec3 offset, TreadBodyId own, TreadBodyId other) {
    if (horizontal_length(offset) > FLOAT_ERROR) {
        return vec_normalize(horizontal(offset));
    }
    const SinCos line = tr_sin_cos((double)((own + other) % 1000));
    return vec_scale(vec(line.cos, 0, line.sin), own < other ? 1 : -1);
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

static void add_neighbour(void *user, const TreadCharacter *other) {
    CharacterContacts *contacts = user;
    const double radius = contacts->context->capsule.radius;
    if (other->id == contacts->context->mover->id) {
        return;
    }
    const Vec3 offset = offset_from(contacts, other);
    const double distance = max_d(vec_length(offset), FLOAT_ERROR);
    const double gap = distance - radius - other->radius;
    const double softness = SOFTNESS_PER_RADIUS * min_d(radius, other->radius);
    const Vec3 away = direction_away(offset, contacts->context->mover->id, other->id);
    const double priority = priority_over(contacts, other, away);
    /* With a neighbour above or below, this character's half of the gap is split again, between its
     * horizontal and its vertical move. */
    const double fraction = offset.y == 0 ? 0.5 : 0.25;
    const double hard_room = fraction * max_d(gap + softness, 0);
    const double soft_room = fraction * (gap + softness * max_d(priority, 0));
    const double run_per_gap = distance / max_d(horizontal_length(offset), FLOAT_ERROR);
    tr_planes_add(&contacts->hard_planes, (Plane){away, -hard_room * run_per_gap},
                  contacts->target);
    tr_planes_add(&contacts->soft_planes, (Plane){away, -soft_room * run_per_gap},
                  contacts->target);
    contacts->overlap =
        vec_add_scaled(contacts->overlap, away, max_d(-gap, 0) * (1 - priority) / 2);
    if (offset.y > 0) {
        contacts->min_rise = max_d(contacts->min_rise, -hard_room * distance / offset.y);
    } else if (offset.y < 0) {
        contacts->max_rise = min_d(contacts->max_rise, -hard_room * distance / offset.y);
    }
}

static TreadStatus find_neighbours(CharacterContacts *contacts, Vec3 displacement) {
    const MoverContext *context = contacts->context;
    const TreadMover *mover = context->mover;
    /* A character that is farther off than this leaves more room than the move can use. */
    const double reach =
        2 * horizontal_length(displacement) + SOFTNESS_PER_RADIUS * context->capsule.radius;
    const TreadBox here =
        upright_bounds(context->capsule.radius, context->capsule.height, vec_all(0));
    const TreadBox path = box_union(here, box_moved(here, vec(0, 4 * displacement.y, 0)));
    Region region = region_around(mover, box_expanded(path, reach), TREAD_KIND_CHARACTER);
    /* Platforms have carried the others too, but their new positions are not published until the
     * tick ends. */
    contacts->last_feet = region.origin = vec_sub(mover->position, mover->ride.shift);
    contacts->heading = axes_to_local(contacts->axes, mover->heading);
    contacts->target = horizontal(displacement);
    contacts->hard_planes.count = contacts->soft_planes.count = 0;
    contacts->overlap = vec_all(0);
    contacts->min_rise = -DBL_MAX;
    contacts->max_rise = DBL_MAX;
    return tr_visit(context->query, &region,
                    &(Visitor){.visit_character = add_neighbour, .context = contacts});
}

/* Returns the horizontal vector nearest to `wanted` that the planes allow, from where the capsule
 * is now. A plane that the capsule is already past only stops it from going farther. `scale` is 1
 * for a displacement, and 1 / dt for a velocity. */
static Vec3 clip_to_planes(const Move *move, const Planes *planes, Vec3 wanted, double scale) {
    Planes relative;
    ActivePlanes active;
    Vec3 nearest = vec_all(0);
    planes_copy(&relative, planes);
    for (Plane *plane = relative.items; plane < relative.items + relative.count; plane++) {
        plane->offset = min_d(plane->offset - vec_dot(plane->normal, move->pose.feet), 0) * scale;
    }
    tr_planes_solve(&relative, horizontal(wanted), &nearest, &active);
    return nearest;
}

static void move_within(Move *move, Planes *bounds, Vec3 displacement) {
    const Vec3 sideways = clip_to_planes(move, bounds, displacement, 1);
    for (Plane *plane = bounds->items; plane < bounds->items + bounds->count; plane++) {
        plane->offset = min_d(plane->offset, vec_dot(plane->normal, move->pose.feet));
    }
    move->bounds = bounds;
    tr_collide_and_slide(move, vec(sideways.x, displacement.y, sideways.z));
    move->bounds = NULL;
}

/* Eases the capsule out of its neighbours. That changes no velocity, and a wall that it touches
 * meanwhile is not reported. */
static void separate(Move *move, CharacterContacts *contacts) {
    const Vec3 velocity = move->velocity;
    const double fraction = 1 - tr_decay(SEPARATION_RATE * contacts->context->dt);
    move_within(move, &contacts->hard_planes, vec_scale(contacts->overlap, fraction));
    move->velocity = velocity;
    move->obstacle.touching = false;
}

void tr_move_among_characters(Move *move, const MoverContext *context, Vec3 displacement) {
    CharacterContacts contacts;
    contacts.context = context;
    contacts.axes = &move->collider.scene.region.axes;
    move->collider.scene.status = find_neighbours(&contacts, displacement);
    if (contacts.hard_planes.count == 0) {
        tr_collide_and_slide(move, displacement);
        return;
    }
    if (vec_length(contacts.overlap) > SLOP) {
        separate(move, &contacts);
    }
    const double rate = 1 / context->dt;
    const Vec3 sideways = clip_to_planes(move, &contacts.soft_planes, move->velocity, rate);
    const double rise = clamp(displacement.y, contacts.min_rise, contacts.max_rise);
    move->velocity =
        vec(sideways.x, rise == displacement.y ? move->velocity.y : rise * rate, sideways.z);
    move_within(move, &contacts.soft_planes, vec(displacement.x, rise, displacement.z));
}
