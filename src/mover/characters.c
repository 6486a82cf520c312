/* All characters move at once, and each sees the others as they were a tick ago. So each takes only
 * half of the gap to a neighbour, and the two cannot run into each other whatever the neighbour
 * does.
 *
 * That alone would jam a doorway. So the character that is ahead may press a little into its
 * neighbour, and the neighbour is then eased aside. */
#include "mover/characters.h"
#include "base/trig.h"
#include "collide/gather.h"
#include "mover/heads.h"

/* Two characters overlap by at most this fraction of the smaller radius, unless the scene pushes
 * them together. */
#define SOFTNESS_PER_RADIUS 0.15

/* An overlap between characters decays at this rate, in 1/s. */
#define SEPARATION_RATE 20.0

/* If the sum of two characters' headings is this long, one of them has the whole right of way. Head
 * on, the sum is zero and neither has any. */
#define COMMON_HEADING 0.5

/* Characters that overlap by more than this fraction of the smaller radius are tangled, as when
 * they spawn on one point. */
#define TANGLE_PER_RADIUS 0.5

/* The difference of two tangled characters' headings counts this many times as much as their
 * positions. */
#define PARTING_WEIGHT 8.0

/* However many neighbours overlap a character, it is eased no faster than by an overlap of this
 * fraction of its radius. */
#define MAX_OVERLAP_PER_RADIUS 0.5

/* A character slides from the top of a head to its side in at most this many seconds. */
#define HEAD_SLIDE_TIME 0.15

/* A head supports a character that can make less than this fraction of both its fall and its slide.
 */
#define MIN_HEAD_PROGRESS 0.25

/* A falling character takes this fraction of the room above a head. The neighbour may rise into the
 * rest. */
#define FALLING_FRACTION 0.75

/* A character takes this fraction of the gap to a neighbour beside it. */
#define GAP_FRACTION 0.5

/* With a neighbour above or below, a character's half of the gap is split again, between the
 * horizontal and the vertical move. */
#define SPLIT_GAP_FRACTION 0.25

/* The limits that nearby characters put on one move. Vectors are local, unless a comment says
 * otherwise. */
typedef struct CharacterContacts {
    const MoverContext *context;
    const Axes *axes;
    Vec3 last_feet;     /* This character's feet before the ride, in the world. */
    Vec3 heading;       /* This character's heading, as the others see it. */
    Vec3 target;        /* The horizontal displacement that this character wants. */
    Planes hard_planes; /* Nothing takes this character past these planes. */
    /* Planes that this character does not walk past, but may be eased past. */
    Planes soft_planes;
    Vec3 overlap;      /* This character's part of the displacement that would end all overlaps. */
    uint32_t layers;   /* The layers that this character is published on, if they matter. */
    bool needs_layers; /* A neighbour passes through some layers, but not all. */
    double min_rise, max_rise; /* The range of the vertical displacement, in m. */
    Heads heads;
    bool is_sliding; /* This character is sliding round the heads, so they give no planes. */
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
    const bool is_tangled = gap < -TANGLE_PER_RADIUS * min_d(radius, other->radius);
    if (gap < 0 && is_seen_by(contacts, other)) {
        const Vec3 direction = is_tangled ? untangling_direction(contacts, other, away) : away;
        contacts->overlap = vec_add_scaled(contacts->overlap, direction,
                                           -gap * (1 - (is_tangled ? 0 : priority)) / 2);
    }
    if (is_tangled) {
        return;
    }
    if (offset.y > 0) {
        tr_add_head(&contacts->heads,
                    (Head){other->id, offset, away, radius + other->radius, softness});
        if (contacts->is_sliding) {
            return;
        }
    }
    const double fraction = offset.y == 0 ? GAP_FRACTION : SPLIT_GAP_FRACTION;
    const double hard_room = fraction * max_d(gap + softness, 0);
    /* The right of way never presses into a head, since the fall would slide out again. */
    const double pressing = offset.y > 0 ? 0 : softness * max_d(priority, 0);
    const double soft_room = fraction * (gap + pressing);
    /* This is the horizontal distance that closes one metre of the gap. */
    const double run_per_gap = distance / max_d(horizontal_length(offset), FLOAT_ERROR);
    tr_planes_add(&contacts->hard_planes, (Plane){away, -hard_room * run_per_gap},
                  contacts->target);
    tr_planes_add(&contacts->soft_planes, (Plane){away, -soft_room * run_per_gap},
                  contacts->target);
    if (offset.y > 0) {
        contacts->min_rise = max_d(contacts->min_rise, -hard_room * distance / offset.y);
    } else if (offset.y < 0) {
        contacts->max_rise = min_d(contacts->max_rise, -hard_room * distance / offset.y);
    }
}

static TreadStatus visit_neighbours(CharacterContacts *contacts, Vec3 displacement) {
    const MoverContext *context = contacts->context;
    const TreadMover *mover = context->mover;
    /* A character that is farther off than this leaves more room than the move can use. */
    const double reach = horizontal_length(displacement) / GAP_FRACTION +
                         SOFTNESS_PER_RADIUS * context->capsule.radius;
    const TreadBox here =
        upright_bounds(context->capsule.radius, context->capsule.height, vec_all(0));
    const TreadBox path =
        box_union(here, box_moved(here, vec(0, displacement.y / SPLIT_GAP_FRACTION, 0)));
    Region region = region_around(mover, box_expanded(path, reach), TREAD_KIND_CHARACTER);
    /* Platforms have carried the others too, but their new positions are not published until the
     * tick ends. */
    contacts->last_feet = region.origin = vec_sub(mover->position, mover->ride.shift);
    contacts->heading = axes_to_local(contacts->axes, mover->heading);
    contacts->target = horizontal(displacement);
    contacts->hard_planes.count = contacts->soft_planes.count = contacts->heads.count = 0;
    contacts->overlap = vec_all(0);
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
static TreadStatus find_neighbours(CharacterContacts *contacts, Vec3 displacement) {
    const MoverContext *context = contacts->context;
    contacts->layers = 1;
    contacts->needs_layers = contacts->is_sliding = false;
    TRY(visit_neighbours(contacts, displacement));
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
    return visit_neighbours(contacts, displacement);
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

/* Collides and slides within the planes `bounds`. Any plane that the capsule is already past is
 * moved back to the capsule. */
static void move_within(Move *move, Planes *bounds, Vec3 displacement) {
    const Vec3 sideways = clip_to_planes(move, bounds, displacement, 1);
    for (Plane *plane = bounds->items; plane < bounds->items + bounds->count; plane++) {
        plane->offset = min_d(plane->offset, vec_dot(plane->normal, move->pose.feet));
    }
    move->bounds = bounds;
    tr_collide_and_slide(move, vec(sideways.x, displacement.y, sideways.z));
    move->bounds = NULL;
}

/* Moves the capsule aside. That changes no velocity, and a wall that it touches meanwhile is not
 * reported. */
static void ease(Move *move, Planes *bounds, Vec3 displacement) {
    const Vec3 velocity = move->velocity;
    const TreadContact obstacle = move->obstacle;
    move_within(move, bounds, displacement);
    move->velocity = velocity;
    move->obstacle = obstacle;
}

/* Eases the capsule out of its neighbours. */
static void separate(Move *move, CharacterContacts *contacts) {
    const double fraction = 1 - tr_decay(SEPARATION_RATE * contacts->context->dt);
    const Vec3 overlap = vec_clamp_length(contacts->overlap, MAX_OVERLAP_PER_RADIUS *
                                                                 contacts->context->capsule.radius);
    ease(move, &contacts->hard_planes, vec_scale(overlap, fraction));
}

static void stand_on_head(Move *move, TreadBodyId id) {
    const Vec3 up = vec(0, 1, 0);
    move->pose.ground = (TreadContact){true, 0, id, up};
    move->pose.face = up;
    move->velocity.y = 0;
}

/* Slides the capsule round the heads that it would meet in a fall of `fall` metres. `room` receives
 * how far it can then fall. Returns false if it can neither slide nor fall. */
static bool slide_off_heads(Move *move, CharacterContacts *contacts, const Head *head, double fall,
                            double *room) {
    const Vec3 start = move->pose.feet;
    const double max_slide = max_d(fall, head->radius * move->dt / HEAD_SLIDE_TIME);
    const Vec3 slide = tr_slide_round_heads(&contacts->heads, start, fall, max_slide);
    ease(move, &contacts->soft_planes, slide);
    *room = fall;
    tr_find_head(&contacts->heads, move->pose.feet, room);
    /* A slide that only undoes this tick's horizontal move gets nowhere. */
    const double progress = min_d(horizontal_length(vec_sub(move->pose.feet, start)),
                                  horizontal_length(move->pose.feet));
    return is_grounded(move) || *room >= MIN_HEAD_PROGRESS * fall ||
           progress >= MIN_HEAD_PROGRESS * max_slide;
}

/* Makes a trial fall, and returns whether a capsule that stood on a head still does. It then keeps
 * its exact position. */
static bool stays_on_head(Move *move, CharacterContacts *contacts, Head head) {
    const CapsulePose start = move->pose;
    double room = 0;
    const bool stays = !slide_off_heads(move, contacts, &head, TRIAL_FALL, &room);
    move->pose = start;
    return stays;
}

/* The head rule: a fall onto a head goes on round that head, and keeps its speed for the landing.
 * The head is ground only if there is nowhere to slide. */
static void fall_among_heads(Move *move, CharacterContacts *contacts, double fall,
                             bool was_on_head) {
    double room = was_on_head ? max_d(fall, TRIAL_FALL) : fall;
    const Head *found = tr_find_head(&contacts->heads, move->pose.feet, &room);
    const Head head = found != NULL ? *found : (Head){0};
    bool is_supported = false;
    if (found != NULL && room > FALLING_FRACTION * (room + head.softness)) {
        room = FALLING_FRACTION * (room + head.softness);
    } else if (found != NULL) {
        contacts->is_sliding = true;
        /* The slide may go a whole head's radius farther, so more neighbours matter. */
        const Vec3 reach = vec(horizontal_length(move->pose.feet) + head.radius, -fall, 0);
        local_scene_note(&move->collider.scene, visit_neighbours(contacts, reach));
        if (was_on_head && stays_on_head(move, contacts, head)) {
            stand_on_head(move, head.id);
            return;
        }
        is_supported = !slide_off_heads(move, contacts, &head, fall, &room);
    }
    room = min_d(room, fall);
    if (!is_grounded(move)) {
        /* Gravity adds speed only for the height that is really lost. The fall's mean speed is
         * midway between its first and last speeds, which gives the speed gained in this tick. */
        const double gained = max_d(2 * (-move->velocity.y - fall / move->dt), 0);
        move->velocity.y += min_d(gained, max_d(-move->velocity.y, 0)) * (1 - room / fall);
        move_within(move, &contacts->soft_planes, vec(0, -room, 0));
    }
    if (is_supported && !is_grounded(move)) {
        stand_on_head(move, head.id);
    }
}

void tr_move_among_characters(Move *move, const MoverContext *context, Vec3 displacement) {
    CharacterContacts contacts;
    contacts.context = context;
    contacts.axes = &move->collider.scene.region.axes;
    local_scene_note(&move->collider.scene, find_neighbours(&contacts, displacement));
    if (contacts.hard_planes.count == 0 && vec_is_zero(contacts.overlap)) {
        tr_collide_and_slide(move, displacement);
        return;
    }
    const TreadBodyId ground = move->pose.ground.body;
    const bool was_on_head = is_grounded(move) && tr_has_head(&contacts.heads, ground);
    if (was_on_head) {
        move->pose = pose_in_air(move->pose.feet);
    }
    if (vec_length(contacts.overlap) > SLOP) {
        separate(move, &contacts);
    }
    const double rate = 1 / context->dt;
    const Vec3 sideways = clip_to_planes(move, &contacts.soft_planes, move->velocity, rate);
    const double rise = clamp(displacement.y, contacts.min_rise, contacts.max_rise);
    const bool nears_head =
        displacement.y < -MIN_MOVE && !is_grounded(move) && contacts.heads.count > 0;
    move->velocity = at_height(sideways, rise < displacement.y ? rise * rate : move->velocity.y);
    move_within(move, &contacts.soft_planes, at_height(displacement, nears_head ? 0 : rise));
    if (nears_head && !is_grounded(move)) {
        fall_among_heads(move, &contacts, -displacement.y, was_on_head);
    } else if (was_on_head && !is_grounded(move) && displacement.y <= MIN_MOVE) {
        /* Only a move that has a fall can tell whether the head still supports the capsule. */
        stand_on_head(move, ground);
    }
}
