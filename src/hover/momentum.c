#include "hover/momentum.h"
#include "hover/contacts.h"
#include "mover/planes.h"
#include "moves/mantle.h"

/* A smaller change of velocity than this, in m/s, is the physics engine's own damping or
 * rounding. */
#define MIN_CHANGE_SPEED 0.1

/* A contact leaves the body moving away from the surface no faster than this, in m/s, apart from
 * the speed with which a physics engine undoes an overlap. */
#define MAX_REBOUND_SPEED 0.5

/* Contacts explain a change of velocity if their normals can make all but this fraction of it. */
#define MAX_UNEXPLAINED_FRACTION 0.85

/* A body that scrapes along a mesh is jolted by seams, at up to this fraction of its speed. */
#define MAX_SEAM_JOLT_FRACTION 0.1

/* A dynamic body must knock the character upward this fast, in m/s, to take it off its spring. */
#define MIN_KNOCK_UP_SPEED 4.0

/* Until a fall has become a slide, an edge deflects it sideways no faster than this, in m/s. */
#define MAX_GLANCING_SPEED 2.5

/* A face can carry a slide if it goes on downhill for this many radii, and falls away from its own
 * plane by less than MAX_SLIDE_DROP of that distance. A chamfer or a rounded edge does not. */
#define MIN_SLIDE_PER_RADIUS 2.5
#define MAX_SLIDE_DROP 0.2

/* The landing at the foot of a slide takes this fraction of the horizontal speed. */
#define SLIDE_LANDING_LOSS 0.15

/* A body that runs off rising ground rises by at most this many ride heights. */
#define MAX_HOP_PER_RIDE_HEIGHT 0.25

/* A surface whose normal has less of up than this is a vertical wall, on which nothing slides. */
#define MIN_SLIDE_Y 0.05

typedef enum Cause { CAUSE_PUSH, CAUSE_EDGE, CAUSE_FACE, CAUSE_DYNAMIC_BODY } Cause;

/* The contacts that may have changed the body's velocity. */
typedef struct Suspects {
    Vec3 direction; /* The direction of the change. */
    Planes planes;
    Cause cause;          /* The kind of contact whose normal is nearest to the direction. */
    HoverContact contact; /* That contact. */
    double alignment;     /* The cosine between that normal and the direction. */
} Suspects;

/* Finds whether a contact is on a face that is long enough to slide down. */
static TreadStatus is_on_long_face(const HoverTick *tick, const HoverContact *contact,
                                   bool *is_long) {
    const Vec3 normal = contact->normal;
    const double length = MIN_SLIDE_PER_RADIUS * tick->tuning->radius;
    const Vec3 downhill =
        vec_normalize(vec_sub(vec_scale(normal, vertical_part(tick, normal)), tick->axes.y));
    const Vec3 start = vec_add_scaled(contact->point, normal, MAX_SLIDE_DROP * length);
    const TreadFilter filter = filter_for(tick, TREAD_KIND_SOLID | TREAD_KIND_LOOSE);
    TreadHit hit = {.found = false};
    if (contact->on_face) {
        TRY(tread_cast_ray(tick->query, start, vec_scale(downhill, length), filter, &hit));
        TRY(hit.found
                ? success()
                : tread_cast_ray(tick->query, vec_add_scaled(start, downhill, length),
                                 vec_scale(normal, -2 * MAX_SLIDE_DROP * length), filter, &hit));
    }
    *is_long = hit.found;
    return success();
}

/* A contact can only push along its normal, and only until the body no longer approaches. */
static void add_suspects(const HoverTick *tick, const HoverContacts *contacts, Suspects *suspects) {
    const double tilt = tilt_distance(tick);
    const double spin = vec_length(horizontal_part(tick, tick->body->rigid.spin));
    /* An engine with substeps may apply most of the last tick's force after the contact. */
    const double driven =
        max_d(vec_dot(tick->last_acceleration, suspects->direction), 0) * tick->dt;
    for (const HoverContact *contact = contacts->items; contact < contacts->items + contacts->count;
         contact++) {
        const Vec3 before = vec_sub(tick->hover->memory.expected_velocity, contact->velocity);
        const Vec3 after = vec_sub(tick->body->rigid.velocity, contact->velocity);
        const double max_rebound = MAX_REBOUND_SPEED + driven +
                                   max_d(tilt - contact->gap, 0) / tick->dt +
                                   spin * tick->tuning->height / 2;
        if (contact->gap > TOUCHING_GAP + tilt +
                               (vec_length(before) + vec_length(contact->velocity)) * tick->dt ||
            (!contact->is_dynamic && vec_dot(after, suspects->direction) > max_rebound)) {
            continue;
        }
        tr_planes_add(&suspects->planes, (Plane){contact->normal, 0},
                      vec_scale(suspects->direction, -1));
        if (vec_dot(contact->normal, suspects->direction) > suspects->alignment) {
            const Cause fixed = contact->on_face ? CAUSE_FACE : CAUSE_EDGE;
            suspects->alignment = vec_dot(contact->normal, suspects->direction);
            suspects->contact = *contact;
            suspects->cause = contact->is_dynamic ? CAUSE_DYNAMIC_BODY : fixed;
        }
    }
}

static bool may_be_seam(const HoverTick *tick, Vec3 change) {
    return tick->contacts.count > 0 &&
           tick->contacts.items[0].gap <= TOUCHING_GAP + tilt_distance(tick) &&
           vec_length(change) < MAX_SEAM_JOLT_FRACTION * vec_length(own_velocity(tick));
}

/* A change of velocity that the contacts at neither end of the last tick can explain is a push from
 * the game, whatever it does to the speed. */
static TreadStatus find_cause(const HoverTick *tick, Vec3 change, Cause *cause, bool *is_rising) {
    Suspects suspects = {.direction = vec_normalize(change), .cause = CAUSE_PUSH};
    const TreadMotion *motion = &tick->hover->motion;
    const Vec3 displacement =
        vec_add_scaled(vec_sub(motion->current.position, motion->previous.position),
                       tick->hover->drift, -tick->dt);
    HoverContacts earlier;
    TRY(tr_hover_find_contacts(tick, vec_sub(upright_base(tick), displacement), &earlier));
    add_suspects(tick, &earlier, &suspects);
    add_suspects(tick, &tick->contacts, &suspects);
    Vec3 unexplained = vec_all(0);
    ActivePlanes active;
    const bool is_push = tr_planes_solve(&suspects.planes, vec_scale(suspects.direction, -1),
                                         &unexplained, &active) &&
                         vec_length(unexplained) > MAX_UNEXPLAINED_FRACTION;
    *is_rising =
        vertical_part(tick, relative_velocity_of(tick, &suspects.contact)) > MIN_SHOVE_SPEED;
    *cause = is_push ? CAUSE_PUSH : suspects.cause;
    if (*cause == CAUSE_PUSH && may_be_seam(tick, change)) {
        *cause = CAUSE_EDGE;
    }
    if (*cause == CAUSE_FACE) {
        bool is_long = false;
        TRY(is_on_long_face(tick, &suspects.contact, &is_long));
        *cause = is_long ? CAUSE_FACE : CAUSE_EDGE;
    }
    return success();
}

/* Returns the part of the body's velocity that a collision has turned up or down, or sideways
 * off an edge. */
static Vec3 deflection_by(const HoverTick *tick, Cause cause, Vec3 velocity, Vec3 expected) {
    const double rise = vertical_part(tick, velocity);
    const double expected_rise = vertical_part(tick, expected);
    const Vec3 upward = vec_scale(
        tick->axes.y, rise - clamp(rise, min_d(expected_rise, 0), max_d(expected_rise, 0)));
    if (cause != CAUSE_EDGE || tick->hover->memory.is_thrown) {
        return upward;
    }
    const Vec3 run = horizontal_part(tick, velocity);
    const double max_speed = max_d(vec_length(horizontal_part(tick, expected)), MAX_GLANCING_SPEED);
    return vec_add(upward, vec_sub(run, vec_clamp_length(run, max_speed)));
}

/* Returns how much of a rise, in m/s, is too much for a body that leaves rising ground. */
static double excess_of_hop(const HoverTick *tick, double rise) {
    const double max_hop = MAX_HOP_PER_RIDE_HEIGHT * tick->tuning->ride_height;
    return max_d(rise - sqrt(2 * tick->gravity * max_hop), 0);
}

/* The body keeps all of a push, but not the speed of a climb or a mantle that the push ends. */
static void take_push(HoverTick *tick, Vec3 expected, double upward) {
    TreadHoverMemory *memory = &tick->hover->memory;
    if (is_mantling(&memory->mantle)) {
        tick->unwanted_velocity = expected;
    } else if (tick->hover->ground.touching && !memory->is_jumping) {
        tick->unwanted_velocity =
            vec_scale(tick->axes.y, excess_of_hop(tick, vertical_part(tick, expected)));
    }
    memory->mantle = (TreadMantle){0};
    memory->is_thrown = true;
    memory->is_jumping |= upward > MIN_CHANGE_SPEED;
    memory->uphill_boost = 0;
}

TreadStatus tr_hover_sense_push(HoverTick *tick) {
    TreadHoverMemory *memory = &tick->hover->memory;
    const Vec3 velocity = own_velocity(tick);
    const Vec3 expected = vec_sub(memory->expected_velocity, tick->hover->drift);
    const Vec3 change = vec_sub(velocity, expected);
    tick->is_propped = vertical_part(tick, change) > tick->gravity * tick->dt / 2;
    if (vec_length(change) < MIN_CHANGE_SPEED) {
        tick->nudge = change;
        return success();
    }
    Cause cause = CAUSE_PUSH;
    bool is_rising = false;
    TRY(find_cause(tick, change, &cause, &is_rising));
    const double upward = vertical_part(tick, change);
    const bool has_gained_speed = vec_length2(velocity) > vec_length2(expected);
    if (cause == CAUSE_PUSH) {
        take_push(tick, expected, upward);
    } else if (cause == CAUSE_DYNAMIC_BODY && has_gained_speed) {
        memory->is_jumping |= upward > MIN_KNOCK_UP_SPEED;
    } else {
        tick->has_collided = cause != CAUSE_DYNAMIC_BODY;
        tick->unwanted_velocity = deflection_by(tick, cause, velocity, expected);
        tick->shove = tick->has_collided && is_rising ? horizontal_part(tick, change) : vec_all(0);
    }
    return success();
}

/* A slide starts only on a long face, but goes on over short faces and edges. */
static TreadStatus find_slide(const HoverTick *tick, bool *is_sliding) {
    *is_sliding = false;
    for (unsigned i = 0; i < tick->contacts.count && !*is_sliding; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        if (!tick->hover->ground.touching && contact->gap <= TOUCHING_GAP + tilt_distance(tick) &&
            vertical_part(tick, contact->normal) > MIN_SLIDE_Y) {
            *is_sliding = tick->hover->memory.slide_height > 0;
            TRY(*is_sliding ? success() : is_on_long_face(tick, contact, is_sliding));
        }
    }
    return success();
}

/* Returns the normal at which the base is about to hit a contact, or zero if it is not. */
static Vec3 normal_of_hit(const HoverTick *tick, const HoverContact *contact, Vec3 velocity) {
    const double radius = tick->tuning->radius + WALL_SKIN;
    const double time = LOOKAHEAD_TICKS * tick->dt;
    const Vec3 offset = vec_scale(contact->normal, tick->tuning->radius + contact->gap);
    const Vec3 direction = vec_normalize(velocity);
    const double nearest = -vec_dot(offset, direction);
    const double chord2 = radius * radius - vec_length2(offset) + nearest * nearest;
    if (contact->on_face) {
        return contact->gap < -vec_dot(velocity, contact->normal) * time ? contact->normal
                                                                         : vec_all(0);
    }
    const double distance = max_d(nearest - sqrt(max_d(chord2, 0)), 0);
    return nearest > 0 && chord2 > 0 && distance < vec_length(velocity) * time
               ? vec_normalize(vec_add_scaled(offset, direction, distance))
               : vec_all(0);
}

/* The physics engine would fling a fast fall off an edge for a tick, before the deflection could be
 * taken back. So the fall slows first, until the edge turns only the glancing speed sideways. */
static TreadStatus slow_for_edges(HoverTick *tick) {
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const Vec3 velocity = vec_sub(vec_sub(tick->body->rigid.velocity, contact->velocity),
                                      tick->unwanted_velocity);
        const Vec3 normal = normal_of_hit(tick, contact, velocity);
        const double fall = -vertical_part(tick, velocity);
        const double deflection = fall * max_d(vertical_part(tick, normal), 0) *
                                  vec_length(horizontal_part(tick, normal));
        bool is_long = false;
        if (contact->is_dynamic || deflection <= MAX_GLANCING_SPEED) {
            continue;
        }
        TRY(is_on_long_face(tick, contact, &is_long));
        const double lost_fall = is_long ? 0 : fall * (1 - MAX_GLANCING_SPEED / deflection);
        tick->unwanted_velocity = vec_add_scaled(tick->unwanted_velocity, tick->axes.y, -lost_fall);
    }
    return success();
}

/* A fall becomes a slide once a steep face has deflected it for a radius of height. */
TreadStatus tr_hover_update_thrown(HoverTick *tick, bool was_grounded) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadHoverMemory *memory = &tick->hover->memory;
    const bool is_grounded = tick->hover->ground.touching;
    const double rise = vertical_part(tick, own_velocity(tick));
    const bool was_sliding = memory->slide_height > tuning->radius;
    bool is_sliding = false;
    TRY(find_slide(tick, &is_sliding));
    memory->slide_height =
        is_sliding ? min_d(memory->slide_height + max_d(-rise, 0) * tick->dt, 2 * tuning->radius)
                   : 0;
    memory->is_thrown =
        !is_grounded && (memory->is_thrown || memory->slide_height > tuning->radius);
    if (is_grounded) {
        /* An elevator that brushes past moves the body aside, but leaves it no speed. */
        tick->unwanted_velocity =
            vec_add_scaled(tick->shove, horizontal_part(tick, own_velocity(tick)),
                           was_sliding ? SLIDE_LANDING_LOSS : 0);
    } else if (was_grounded && !memory->is_jumping && !memory->is_thrown) {
        tick->unwanted_velocity =
            vec_scale(tick->axes.y, max_d(excess_of_hop(tick, rise),
                                          vertical_part(tick, tick->unwanted_velocity)));
    }
    return is_grounded || memory->is_thrown ? success() : slow_for_edges(tick);
}
