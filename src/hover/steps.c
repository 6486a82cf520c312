#include "hover/steps.h"

/* An edge is a step only if its tread is this deep, in m. Otherwise a wall whose courses are set
 * back would be a staircase. */
#define MIN_TREAD_DEPTH 0.07

/* The gradient of stairs is measured over the distance that the body covers in this time, in s,
 * ahead and behind. */
#define STAIRS_TIME 0.1

/* The edge of a passing elevator shoves the capsule aside, unless it is within this many radii of
 * the capsule's axis. */
#define MIN_SHOVE_PER_RADIUS 0.5

/* The base rises over a step at no more than this gradient, or a step would be a jump pad. */
#define MAX_STEP_GRADIENT 1.5

/* Without input, a body that is slower than this, in m/s, is only holding its place, and climbs no
 * step. */
#define MAX_STANDING_SPEED 0.1

static bool is_passing_edge(const HoverTick *tick, const HoverContact *contact) {
    return tick->hover->ground.touching && !contact->on_face &&
           vertical_part(tick, relative_velocity_of(tick, contact)) > MIN_SHOVE_SPEED &&
           vec_length(horizontal_part(tick, contact->normal)) *
                   (tick->tuning->radius + contact->gap) >
               MIN_SHOVE_PER_RADIUS * tick->tuning->radius;
}

TreadStatus tr_hover_has_tread(const HoverTick *tick, Vec3 edge, Vec3 inward, TreadFilter filter,
                               bool *has_tread) {
    TreadHit riser;
    TRY(tread_cast_ray(tick->query, vec_add_scaled(edge, tick->axes.y, 2 * CAST_CLEARANCE),
                       vec_scale(inward, MIN_TREAD_DEPTH), filter, &riser));
    *has_tread = !riser.found || can_walk_on(tick, riser.normal);
    return success();
}

TreadStatus tr_hover_has_tread_before(const HoverTick *tick, Vec3 edge, Vec3 outward,
                                      bool *has_tread) {
    const TreadFilter filter = filter_for(tick, TREAD_KIND_SOLID);
    const Vec3 start = vec_add_scaled(edge, outward, MIN_TREAD_DEPTH + CAST_CLEARANCE / 2);
    TreadHit below;
    TRY(tread_cast_ray(tick->query, start, vec_scale(tick->axes.y, -step_limit(tick)), filter,
                       &below));
    *has_tread = below.found && below.fraction > 0 && can_walk_on(tick, below.normal);
    return *has_tread
               ? tr_hover_has_tread(tick, below.point, vec_scale(outward, -1), filter, has_tread)
               : success();
}

/* Returns how far an airborne body falls, in m, before it reaches a contact within this tick. */
static double fall_before(const HoverTick *tick, const HoverContact *contact) {
    const Vec3 velocity = vec_sub(tick->body->rigid.velocity, contact->velocity);
    const double approach = -vec_dot(velocity, contact->normal);
    const double max_time = LOOKAHEAD_TICKS * tick->dt;
    const double time = approach > 0 ? clamp(contact->gap / approach, 0, max_time) : 0;
    return max_d(-vertical_part(tick, velocity), 0) * time;
}

/* A step is measured from the point that supports the character, or in the air from its feet. An
 * edge some distance ahead may be higher than that, if stairs or a slope lead up to its riser. */
static TreadStatus find_step(const HoverTick *tick, HoverContact *contact) {
    const Vec3 up = tick->axes.y;
    const Vec3 start = tick->hover->ground.touching
                           ? tick->ground_cast.hit.point
                           : vec_add_scaled(upright_base(tick), up,
                                            -tick->tuning->radius - tick->tuning->ride_height -
                                                fall_before(tick, contact));
    const double excess = vertical_part(tick, vec_sub(contact->point, start)) - step_limit(tick);
    if (contact->on_face || contact->is_passing || vertical_part(tick, contact->normal) <= 0 ||
        excess > max_d(contact->gap - TOUCHING_GAP, 0) * MAX_STEP_GRADIENT) {
        return success();
    }
    contact->is_step = excess <= 0;
    if (contact->is_step) {
        return success();
    }
    const Vec3 outward = vec_normalize(horizontal_part(tick, contact->normal));
    TRY(tr_hover_has_tread_before(tick, contact->point, outward, &contact->is_step));
    return contact->is_step
               ? tr_hover_has_tread(tick, contact->point, vec_scale(outward, -1),
                                    filter_for(tick, TREAD_KIND_SOLID), &contact->is_step)
               : success();
}

/* Finds how much higher the ground is at a horizontal offset from the supporting point. The height
 * is 0 if there is no walkable ground within the gradient of any stairs. */
static TreadStatus sample_ground(const HoverTick *tick, Vec3 offset, double *height) {
    const double range = MAX_STEP_GRADIENT * vec_length(offset);
    const Vec3 start =
        vec_add_scaled(vec_add(tick->ground_cast.hit.point, offset), tick->axes.y, range);
    TreadHit hit;
    TRY(tread_cast_ray(tick->query, start, vec_scale(tick->axes.y, -2 * range),
                       filter_for(tick, TREAD_KIND_SOLID), &hit));
    const bool is_ground = hit.found && hit.fraction > 0 && can_walk_on(tick, hit.normal);
    *height = is_ground ? range * (1 - 2 * hit.fraction) : 0;
    return success();
}

/* Stairs rise, or fall, both behind the body and ahead of it. A single step and a crest do not. */
TreadStatus tr_hover_find_stairs(HoverTick *tick) {
    const Vec3 run = horizontal_part(tick, own_velocity(tick));
    const double speed = vec_length(run);
    if (speed * STAIRS_TIME < MIN_TREAD_DEPTH) {
        return success();
    }
    const double distance =
        clamp(speed * STAIRS_TIME, tick->tuning->radius, 4 * tick->tuning->radius);
    double ahead = 0;
    double behind = 0;
    TRY(sample_ground(tick, vec_scale(run, distance / speed), &ahead));
    TRY(fabs(ahead) > CAST_CLEARANCE
            ? sample_ground(tick, vec_scale(run, -distance / speed), &behind)
            : success());
    tick->stairs_speed = clamp(ahead, min_d(-behind, 0), max_d(-behind, 0)) * speed / distance;
    return success();
}

/* The body has run off a ledge if it is leaving an edge too fast for its base to roll round that
 * edge, and there is no ground to snap to beyond. */
static TreadStatus find_ledge(HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const Vec3 edge = tick->ground_cast.hit.point;
    const Vec3 past = horizontal_part(tick, vec_sub(upright_base(tick), edge));
    const Vec3 outward = vec_normalize(past);
    const double speed = vec_dot(own_velocity(tick), outward);
    if (speed <= sqrt(tick->gravity * tuning->radius) || vec_length(past) < CAST_CLEARANCE ||
        vec_dot(tick->ground_cast.hit.normal, outward) <=
            vec_dot(tick->ground_cast.face, outward) + CAST_CLEARANCE) {
        return success();
    }
    TreadHit below;
    TRY(tread_cast_ray(tick->query, vec_add_scaled(edge, outward, tuning->radius),
                       vec_scale(tick->axes.y, -2 * step_limit(tick)),
                       filter_for(tick, TREAD_KIND_SOLID | TREAD_KIND_LOOSE | TREAD_KIND_ONE_WAY),
                       &below));
    tick->ledge_time = below.found ? 0 : vec_length(past) / speed;
    return success();
}

TreadStatus tr_hover_find_steps(HoverTick *tick) {
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        HoverContact *contact = &tick->contacts.items[i];
        contact->is_passing = is_passing_edge(tick, contact);
        TRY(find_step(tick, contact));
    }
    if (!tick->hover->ground.touching) {
        return success();
    }
    TRY(find_ledge(tick));
    return tr_hover_find_stairs(tick);
}

double tr_hover_rise_over_steps(const HoverTick *tick, Vec3 velocity) {
    const double radius = tick->tuning->radius + WALL_SKIN;
    const double time = LOOKAHEAD_TICKS * tick->dt;
    const double min_approach = vec_is_zero(tick->stick) ? MAX_STANDING_SPEED : 0;
    double rise = 0;
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const Vec3 run =
            horizontal_part(tick, vec_sub(velocity, relative_velocity_of(tick, contact)));
        const Vec3 offset = vec_scale(contact->normal, tick->tuning->radius + contact->gap);
        const Vec3 across = horizontal_part(tick, offset);
        const double approach = -vec_dot(run, vec_normalize(across));
        const double distance = max_d(vec_length(across) - approach * time, 0);
        if (!contact->is_dynamic && contact->is_step && approach > min_approach &&
            distance < radius) {
            const double height = sqrt(radius * radius - distance * distance);
            rise = max_d(rise, min_d((height - vertical_part(tick, offset)) / time,
                                     MAX_STEP_GRADIENT * approach));
        }
    }
    return rise;
}
