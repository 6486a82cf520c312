/* The force comes from the body's real velocity, so knockback moves the character, and then fades
 * at the same rate as a run does. */
#include "hover/movement.h"
#include "hover/walls.h"
#include "moves/grab.h"

#define CURVE_POINTS 5

/* A standing body holds its place against a steady force of up to this many m/s². */
#define MAX_HOLD_ACCELERATION 2.0

/* Interpolates a curve whose points are at cosines of 1, 0.5, 0, -0.5 and -1. */
static double sample_curve(const double points[CURVE_POINTS], double cosine) {
    const double along = clamp(2 * (1 - cosine), 0, CURVE_POINTS - 1);
    const int before = (int)min_d(along, CURVE_POINTS - 2);
    return points[before] + (points[before + 1] - points[before]) * (along - before);
}

static double top_speed(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const double standing_speed =
        tick->command->sprint.held ? tuning->sprint_speed : tuning->walk_speed;
    const double speed =
        tick->hover->ride_height < tuning->ride_height ? tuning->crouch_speed : standing_speed;
    return speed * loaded_speed_fraction(&tick->hover->memory.grab, tick->mass * tick->gravity);
}

/* Returns the greatest acceleration, in m/s², that the stick may give a body at this velocity. */
static double max_acceleration(const HoverTick *tick, Vec3 velocity) {
    const TreadHoverTuning *tuning = tick->tuning;
    const double rates[CURVE_POINTS] = {tuning->rate_at_0, tuning->rate_at_60, tuning->rate_at_90,
                                        tuning->rate_at_120, tuning->rate_at_180};
    const double forces[CURVE_POINTS] = {tuning->force_at_0, tuning->force_at_60,
                                         tuning->force_at_90, tuning->force_at_120,
                                         tuning->force_at_180};
    const bool has_angle = vec_length2(tick->stick) > 0 && vec_length2(velocity) > 0;
    const double cosine =
        has_angle ? vec_dot(vec_normalize(tick->stick), vec_normalize(velocity)) : 1;
    const double rate = tick->hover->ground.touching
                            ? tuning->acceleration * tick->ground_cast.body.grip
                            : tuning->air_acceleration;
    return min_d(rate * sample_curve(rates, cosine),
                 tuning->max_force * sample_curve(forces, cosine) / tick->mass);
}

/* Returns the velocity that the stick asks for. A body that only braked would creep under any weak,
 * steady force, such as that of a contact on which it leans. So a standing body asks for the
 * opposite of the last tick's nudge, which the next nudge cancels. */
static Vec3 stick_velocity(const HoverTick *tick) {
    return tick->hover->ground.touching && vec_is_zero(tick->stick)
               ? vec_clamp_length(horizontal_part(tick, vec_scale(tick->nudge, -1)),
                                  MAX_HOLD_ACCELERATION * tick->dt)
               : vec_scale(tick->stick, top_speed(tick));
}

/* Nothing brakes a thrown body. The stick adds along its own line, up to the greater of the body's
 * speed and its top speed. */
static Vec3 wanted_acceleration(const HoverTick *tick, Vec3 velocity) {
    const double limit = max_acceleration(tick, velocity);
    const Vec3 target =
        tick->hover->memory.is_thrown
            ? vec_clamp_length(vec_add_scaled(velocity, tick->stick, limit * tick->dt),
                               max_d(vec_length(velocity), top_speed(tick)))
            : tr_hover_avoid_walls(tick, stick_velocity(tick));
    return vec_clamp_length(vec_scale(vec_sub(target, velocity), 1 / tick->dt), limit);
}

static bool presses_on_dynamic_body(const HoverTick *tick, Vec3 acceleration) {
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        if (contact->is_dynamic && contact->gap <= TOUCHING_GAP + tilt_distance(tick) &&
            !can_walk_on(tick, contact->normal) && vec_dot(contact->normal, acceleration) < 0) {
            return true;
        }
    }
    return false;
}

/* A propelled body takes its velocity at once, but pushes no harder than it can on foot. */
static Vec3 propelled_acceleration(const HoverTick *tick, Vec3 velocity) {
    const Vec3 target =
        tr_hover_avoid_walls(tick, horizontal_part(tick, tick->propulsion.velocity));
    const Vec3 acceleration = vec_scale(vec_sub(target, velocity), 1 / tick->dt);
    return presses_on_dynamic_body(tick, acceleration)
               ? vec_clamp_length(acceleration, tick->tuning->max_force / tick->mass)
               : acceleration;
}

TreadStatus tr_hover_move(HoverTick *tick, Vec3 *force) {
    const Vec3 actual = horizontal_part(tick, own_velocity(tick));
    const Vec3 velocity = vec_sub(actual, horizontal_part(tick, tick->unwanted_velocity));
    const Vec3 wanted =
        tr_hover_slip(tick, tick->propulsion.is_horizontal ? propelled_acceleration(tick, velocity)
                                                           : wanted_acceleration(tick, velocity));
    Vec3 next = vec_add_scaled(velocity, wanted, tick->dt);
    TRY(tr_hover_push_heavy_body(tick, &next));
    tick->next_velocity = tr_hover_avoid_walls(tick, next);
    const Vec3 acceleration = vec_scale(vec_sub(tick->next_velocity, actual), 1 / tick->dt);
    /* The body leans into its own effort, and not away from a wall that stops it. */
    tick->acceleration =
        vec_clamp_length(acceleration, min_d(vec_length(wanted), max_acceleration(tick, velocity)));
    *force = vec_scale(acceleration, tick->mass);
    return success();
}
