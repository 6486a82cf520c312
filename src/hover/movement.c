/* The force comes from the body's real velocity, so knockback moves the character, and then fades
 * at the same rate as a run does. */
#include "hover/movement.h"
#include "moves/grab.h"

#define CURVE_POINTS 5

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
    return speed * loaded_speed_fraction(&tick->hover->memory.grab, tick->mass * tuning->gravity);
}

Vec3 tr_hover_movement_force(HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const double rates[CURVE_POINTS] = {tuning->rate_at_0, tuning->rate_at_60, tuning->rate_at_90,
                                        tuning->rate_at_120, tuning->rate_at_180};
    const double forces[CURVE_POINTS] = {tuning->force_at_0, tuning->force_at_60,
                                         tuning->force_at_90, tuning->force_at_120,
                                         tuning->force_at_180};
    const Vec3 velocity =
        horizontal_part(tick, vec_sub(tick->body->rigid.velocity, tick->hover->drift));
    const Vec3 change = vec_sub(vec_scale(tick->stick, top_speed(tick)), velocity);
    const bool has_angle = vec_length2(tick->stick) > 0 && vec_length2(velocity) > 0;
    const double cosine =
        has_angle ? vec_dot(vec_normalize(tick->stick), vec_normalize(velocity)) : 1;
    const double rate = tick->hover->ground.touching
                            ? tuning->acceleration * tick->ground_cast.body.grip
                            : tuning->air_acceleration;
    const double max_acceleration =
        min_d(rate * sample_curve(rates, cosine),
              tuning->max_force * sample_curve(forces, cosine) / tick->mass);
    tick->acceleration = vec_clamp_length(vec_scale(change, 1 / tick->dt), max_acceleration);
    return vec_scale(tick->acceleration, tick->mass);
}
