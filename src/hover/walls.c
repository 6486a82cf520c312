#include "hover/walls.h"
#include "collide/gather.h"
#include "mover/planes.h"
#include "moves/dynamic.h"

/* A surface whose normal has a shorter horizontal part than this is a floor or a ceiling. */
#define MIN_WALL_NORMAL 0.02

/* A surface whose normal points down by more than this stops the spring from raising the body. */
#define MIN_OVERHANG_Y 0.3

/* A standing body slips off a steep face that holds it this far above its ride height, or that it
 * overlaps this deeply, in m. It would coast along a face that it only touched. */
#define MIN_SLIP_DEPTH 2e-4

/* A physics engine may hold the capsule up on a surface that is this near, in m. */
#define PRESSING_GAP (0.7 * WALL_SKIN)

/* A body rolls itself off an edge at this fraction of gravity, which is the most that a round base
 * would get from it, until it moves at MAX_ROLL_OFF_SPEED m/s. */
#define ROLL_OFF_PER_GRAVITY 0.5
#define MAX_ROLL_OFF_SPEED 1.0

/* Two surfaces are on opposite sides if the cosine between their normals is below minus this. */
#define MIN_JAM_COSINE 0.3

/* A dynamic body that is this many times heavier than the character could tip the capsule over. */
#define HEAVY_PER_MASS 2.0

/* The body starts to give way to a passing elevator this long, in s, before the two would touch. */
#define DODGE_TIME 0.1

static bool is_ceiling(const HoverTick *tick, const HoverContact *contact) {
    return -vertical_part(tick, contact->normal) >= tick->walkable_y;
}

/* Returns the upward speed that the body has, or that the ground will give it at a velocity. */
static double rise_at(const HoverTick *tick, Vec3 velocity) {
    const double rise = vertical_part(tick, vec_sub(own_velocity(tick), tick->unwanted_velocity));
    const Vec3 face = tick->ground_cast.face;
    return tick->hover->ground.touching && !tick->hover->memory.is_jumping
               ? max_d(rise, -vec_dot(velocity, face) / vertical_part(tick, face))
               : rise;
}

/* Returns whether the body is too near a ceiling to rise with the ground. */
static bool is_under_ceiling(const HoverTick *tick) {
    const double rise = max_d(rise_at(tick, horizontal_part(tick, own_velocity(tick))), 0) *
                        LOOKAHEAD_TICKS * tick->dt;
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        if (!contact->is_dynamic && is_ceiling(tick, contact) &&
            contact->gap < TOUCHING_GAP + rise) {
            return true;
        }
    }
    return false;
}

/* Whatever is neither ground nor a step is a wall, and so is rising ground under a ceiling. Only in
 * the air does a ceiling keep its true plane. */
static bool is_wall(const HoverTick *tick, const HoverContact *contact) {
    if (vec_length(horizontal_part(tick, contact->normal)) < MIN_WALL_NORMAL) {
        return false;
    }
    if (is_ceiling(tick, contact)) {
        return tick->hover->ground.touching;
    }
    return contact->is_passing || is_under_ceiling(tick) ||
           (!can_walk_on(tick, contact->normal) && !contact->is_step);
}

/* Returns the speed, in m/s, at which the body may approach a surface and still stop short of it.
 * `velocity` is the body's present velocity relative to the surface. */
static double max_approach(const HoverTick *tick, const HoverContact *contact, Vec3 velocity) {
    const double approach = max_d(-vec_dot(contact->normal, velocity), 0);
    return max_d((contact->gap - WALL_SKIN) / tick->dt - (LOOKAHEAD_TICKS - 1) * approach, 0);
}

/* An edge's plane reaches farther than the edge does, and must not stop a body that passes by. */
static bool passes_by(const HoverTick *tick, const HoverContact *contact, Vec3 velocity) {
    const double radius = tick->tuning->radius;
    const Vec3 offset = vec_scale(contact->normal, radius + contact->gap);
    const Vec3 direction = vec_normalize(velocity);
    const double nearest =
        clamp(-vec_dot(offset, direction), 0, LOOKAHEAD_TICKS * vec_length(velocity) * tick->dt);
    return !contact->on_face &&
           vec_length(vec_add_scaled(offset, direction, nearest)) > radius + 2 * WALL_SKIN;
}

/* Finds the slowest steady velocity that takes the base out of the path of a rising edge. The body
 * coasts on afterwards, so a late, fast shove would carry it far. Returns false if the edge is not
 * about to hit the base. */
static bool dodge(const HoverTick *tick, const HoverContact *contact, Plane *plane) {
    const Vec3 velocity = relative_velocity_of(tick, contact);
    const Vec3 across = horizontal_part(tick, contact->normal);
    const double rise = vertical_part(tick, velocity);
    const double radius = tick->tuning->radius + WALL_SKIN;
    const double distance = tick->tuning->radius + contact->gap;
    const double x = vec_length(across) * distance;
    const double y = vertical_part(tick, contact->normal) * distance;
    if (y <= 0 || x >= radius || y - sqrt(radius * radius - x * x) > rise * DODGE_TIME) {
        return false;
    }
    /* The edge's path, as the base sees it, is a tangent to the base. */
    const double tangent = sqrt(max_d(distance * distance - radius * radius, 0));
    const double gradient = (radius * y - tangent * x) / (tangent * y + radius * x);
    const Vec3 away = vec_normalize(across);
    *plane =
        (Plane){away, vec_dot(away, velocity) + min_d(gradient * rise, (radius - x) / tick->dt)};
    return true;
}

/* A body that follows a slope rises only as fast as it really moves, so a wall's plane is taken
 * along the slope. Returns false if the body's rise does not come from the slope. */
static bool rises_with_ground(const HoverTick *tick, const HoverContact *contact, Vec3 velocity,
                              Plane *plane) {
    const Vec3 face = tick->ground_cast.face;
    if (rise_at(tick, velocity) <= rise_at(tick, vec_all(0))) {
        return false;
    }
    const Vec3 across = vec_add_scaled(
        contact->normal, face, -vertical_part(tick, contact->normal) / vertical_part(tick, face));
    const Vec3 wall_velocity = relative_velocity_of(tick, contact);
    const double room = max_approach(tick, contact, vec_sub(own_velocity(tick), wall_velocity));
    const double closing = vec_dot(horizontal_part(tick, contact->normal), wall_velocity);
    *plane = (Plane){vec_normalize(across),
                     (closing - room) / max_d(vec_length(across), MIN_WALL_NORMAL)};
    return true;
}

/* Flattens a wall to a vertical plane of velocities, so that no speed into the wall turns into a
 * rise. The body may still follow a wall that leans away as fast as the body rises. Returns false
 * if the contact is no wall in the body's path. */
static bool flatten(const HoverTick *tick, const HoverContact *contact, Vec3 velocity,
                    Plane *plane) {
    const Vec3 wall_velocity = relative_velocity_of(tick, contact);
    const double normal_y = vertical_part(tick, contact->normal);
    const double rise = rise_at(tick, velocity);
    const double helpful_rise =
        normal_y * rise > 0 && (rise < 0 || !is_under_ceiling(tick)) ? rise : 0;
    const Vec3 lifted = vec_sub(vec_scale(tick->axes.y, helpful_rise), wall_velocity);
    if (contact->is_passing && dodge(tick, contact, plane)) {
        return true;
    }
    if (!is_wall(tick, contact) || passes_by(tick, contact, vec_add(velocity, lifted))) {
        return false;
    }
    const Vec3 across = horizontal_part(tick, contact->normal);
    if (helpful_rise > 0 && rises_with_ground(tick, contact, velocity, plane)) {
        return true;
    }
    const double room =
        max_approach(tick, contact, vec_add(horizontal_part(tick, own_velocity(tick)), lifted)) +
        normal_y * helpful_rise;
    /* A ceiling or a face that closes in vertically must not squirt the body out sideways. */
    const double closing = vec_dot(contact->is_passing ? contact->normal : across, wall_velocity);
    *plane = (Plane){vec_normalize(across), (closing - room) / vec_length(across)};
    return true;
}

Vec3 tr_hover_avoid_walls(const HoverTick *tick, Vec3 velocity) {
    Planes planes = {.count = 0};
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        Plane plane;
        if (!contact->is_dynamic && flatten(tick, contact, velocity, &plane)) {
            tr_planes_add(&planes, plane, velocity);
        }
    }
    Vec3 allowed = velocity;
    ActivePlanes active;
    return tr_planes_solve(&planes, velocity, &allowed, &active) ? allowed : velocity;
}

/* Only the character's own approach is handled here, so a body that runs into the character still
 * tilts it. */
TreadStatus tr_hover_push_heavy_body(const HoverTick *tick, Vec3 *velocity) {
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        Plane plane;
        if (!contact->is_dynamic || !flatten(tick, contact, *velocity, &plane)) {
            continue;
        }
        const double excess = min_d(plane.offset, 0) - vec_dot(plane.normal, *velocity);
        TreadBody body;
        TRY(tr_find_body(tick->query, contact->body,
                         box_around(contact->point, vec_all(CAST_CLEARANCE)), &body));
        if (excess > 0 && body.kind == TREAD_KIND_LOOSE &&
            body.rigid.inverse_mass * tick->mass * HEAVY_PER_MASS < 1) {
            const Vec3 direction = vec_scale(plane.normal, -1);
            const double mass = rigid_mass_at(&body.rigid, contact->point, direction);
            const double force =
                min_d(excess / tick->dt * tick->mass / (mass + tick->mass), MAX_PUSH_ACCELERATION) *
                mass;
            press(&tick->hover->forces, &body, contact->point, direction, force);
            *velocity = vec_add_scaled(*velocity, plane.normal, force / tick->mass * tick->dt);
            break;
        }
    }
    return success();
}

bool tr_hover_runs_into(const HoverTick *tick, const HoverContact *contact) {
    const Vec3 velocity = vec_sub(tick->body->rigid.velocity, contact->velocity);
    return !can_walk_on(tick, contact->normal) && !contact->is_step &&
           -vec_dot(contact->normal, velocity) > max_approach(tick, contact, velocity) &&
           !passes_by(tick, contact, velocity);
}

/* A body that swims or is driven through the air goes down along a ceiling that sinks ahead. */
static bool ducks_under(const HoverTick *tick, const HoverContact *contact) {
    return tick->propulsion.is_vertical && !tick->hover->ground.touching &&
           is_ceiling(tick, contact) && !passes_by(tick, contact, tick->propulsion.velocity);
}

/* A spring that pressed a tilted capsule under an overhang would lever it farther over. So on the
 * ground, an overhang is nearer by as much as the tilt could bring the capsule toward it. */
static HoverContact for_spring(const HoverTick *tick, HoverContact contact) {
    if (tick->hover->ground.touching) {
        contact.gap -= tilt_distance(tick) * vec_length(horizontal_part(tick, contact.normal));
    }
    return contact;
}

double tr_hover_max_rise(const HoverTick *tick) {
    double max_rise = TREAD_MAX_COORDINATE;
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const double downward = -vertical_part(tick, contact->normal);
        if (!contact->is_dynamic && downward > MIN_OVERHANG_Y) {
            const Vec3 velocity = relative_velocity_of(tick, contact);
            const HoverContact nearer = for_spring(tick, *contact);
            const double room = max_approach(tick, &nearer, vec_sub(own_velocity(tick), velocity)) +
                                vec_dot(contact->normal, vec_sub(tick->next_velocity, velocity));
            max_rise =
                min_d(max_rise, (ducks_under(tick, contact) ? room : max_d(room, 0)) / downward);
        }
    }
    return max_rise;
}

/* The rise ends first, so that only the run is turned down the ceiling, and little of it is lost.
 */
void tr_hover_avoid_ceilings(HoverTick *tick) {
    const Vec3 fall = vec_scale(tick->axes.y, -tick->gravity * tick->dt);
    for (unsigned i = 0; i < tick->contacts.count && !tick->hover->ground.touching; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const Vec3 present = vec_sub(tick->body->rigid.velocity, contact->velocity);
        const Vec3 velocity = vec_add(vec_sub(present, tick->unwanted_velocity), fall);
        const double excess =
            -vec_dot(contact->normal, velocity) - max_approach(tick, contact, present);
        if (contact->is_dynamic || !is_ceiling(tick, contact) || excess <= 0 ||
            passes_by(tick, contact, velocity)) {
            continue;
        }
        const double downward = -vertical_part(tick, contact->normal);
        const double lost_rise = clamp(vertical_part(tick, velocity), 0, excess / downward);
        tick->unwanted_velocity =
            vec_add_scaled(vec_add_scaled(tick->unwanted_velocity, tick->axes.y, lost_rise),
                           contact->normal, lost_rise * downward - excess);
    }
}

static bool is_opposed(const HoverTick *tick, const HoverContact *contact) {
    const Vec3 across = vec_normalize(horizontal_part(tick, contact->normal));
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *other = &tick->contacts.items[i];
        if (!other->is_dynamic && other->gap <= TOUCHING_GAP + tilt_distance(tick) &&
            vec_dot(across, other->normal) < -MIN_JAM_COSINE) {
            return true;
        }
    }
    return false;
}

bool tr_hover_is_jammed(const HoverTick *tick) {
    const double error = tick->hover->ride_height - tick->ground_cast.gap;
    if (!tick->hover->ground.touching || !vec_is_zero(tick->stick)) {
        return false;
    }
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const double normal_y = vertical_part(tick, contact->normal);
        if (normal_y * error < 0 && fabs(normal_y) > MIN_WALL_NORMAL && !contact->is_dynamic &&
            contact->gap <= PRESSING_GAP + tilt_distance(tick) && is_opposed(tick, contact)) {
            return true;
        }
    }
    return false;
}

/* In the air, the body slips off whatever it touches. On the ground, it slips off a steep contact
 * that keeps it from sinking to its ride height or from standing upright, unless the stick is
 * pushing a dynamic body or climbing a step there. */
static bool is_slippery(const HoverTick *tick, const HoverContact *contact) {
    const TreadHover *hover = tick->hover;
    const bool is_below = vertical_part(tick, contact->normal) > 0;
    const double max_gap = hover->ground.touching ? PRESSING_GAP : TOUCHING_GAP;
    if (contact->gap > max_gap + tilt_distance(tick) ||
        vec_length(horizontal_part(tick, contact->normal)) < MIN_WALL_NORMAL) {
        return false;
    }
    if (!hover->ground.touching) {
        return is_below && !hover->memory.is_jumping;
    }
    const bool is_sinking = tick->ground_cast.gap > hover->ride_height + MIN_SLIP_DEPTH;
    const bool is_wanted = !vec_is_zero(tick->stick) && (contact->is_dynamic || contact->is_step);
    return !can_walk_on(tick, contact->normal) && !is_wanted &&
           ((is_below && is_sinking) || (contact->gap < -MIN_SLIP_DEPTH && !contact->is_dynamic));
}

/* A physics engine that smooths a mesh's seams may give an edge the normal of its top face, and
 * prop the body up on that edge for ever. So a body that is held up there rolls itself off. */
static bool must_roll_off(const HoverTick *tick, const HoverContact *contact) {
    return tick->is_propped && !tick->hover->ground.touching && !contact->on_face &&
           contact->gap <= TOUCHING_GAP + tilt_distance(tick) &&
           vertical_part(tick, contact->normal) > -MIN_OVERHANG_Y &&
           vec_length(vec_sub(tick->body->rigid.velocity, contact->velocity)) < MAX_ROLL_OFF_SPEED;
}

Vec3 tr_hover_slip(const HoverTick *tick, Vec3 acceleration) {
    if (tick->propulsion.is_vertical || tr_hover_is_jammed(tick)) {
        return acceleration;
    }
    Planes planes = {.count = 0};
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const bool rolls_off = must_roll_off(tick, contact);
        if (rolls_off || is_slippery(tick, contact)) {
            const Vec3 across = vec_normalize(horizontal_part(tick, contact->normal));
            tr_planes_add(&planes,
                          (Plane){across, rolls_off ? ROLL_OFF_PER_GRAVITY * tick->gravity : 0},
                          acceleration);
        }
    }
    Vec3 allowed = vec_all(0);
    ActivePlanes active;
    return tr_planes_solve(&planes, acceleration, &allowed, &active) ? allowed : vec_all(0);
}
