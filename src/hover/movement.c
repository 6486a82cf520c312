/* The force that takes the capsule where the stick points. */
#include "hover/tick.h"
#include "moves/grab.h"

#define CURVE_POINTS 5

/* The points are at cosines of 1, 0.5, 0, -0.5 and -1. */
static double on_curve(const double points[CURVE_POINTS], double cosine) {
    const double along = clamp(2 * (1 - cosine), 0, CURVE_POINTS - 1);
    const int before = (int)min_d(along, CURVE_POINTS - 2);
    return points[before] + (points[before + 1] - points[before]) * (along - before);
}

static double top_speed(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const double upright = tick->command->sprint.held ? tuning->sprint_speed : tuning->walk_speed;
    const double speed =
        tick->hover->ride_height < tuning->ride_height ? tuning->crouch_speed : upright;
    return speed * loaded_speed_fraction(&tick->hover->memory.grab, tick->mass * tuning->gravity);
}

/* It works from the real velocity, so a knock is felt and then fades at the same rate as a run. */
Vec3 tr_hover_movement_force(HoverTick *tick) {
    const TreadHoverTuning *t = tick->tuning;
    const double rates[CURVE_POINTS] = {t->rate_at_0, t->rate_at_60, t->rate_at_90, t->rate_at_120,
                                        t->rate_at_180};
    const double forces[CURVE_POINTS] = {t->force_at_0, t->force_at_60, t->force_at_90,
                                         t->force_at_120, t->force_at_180};
    const Vec3 velocity = level_part(tick, vec_sub(tick->body->rigid.velocity, tick->hover->drift));
    const Vec3 change = vec_sub(vec_scale(tick->stick, top_speed(tick)), velocity);
    const bool has_angle = vec_length2(tick->stick) > 0 && vec_length2(velocity) > 0;
    const double cosine =
        has_angle ? vec_dot(vec_normalize(tick->stick), vec_normalize(velocity)) : 1;
    const double rate = tick->hover->ground.touching ? t->acceleration * tick->beneath.body.grip
                                                     : t->air_acceleration;
    const double most =
        min_d(rate * on_curve(rates, cosine), t->max_force * on_curve(forces, cosine) / tick->mass);
    tick->acceleration = vec_clamp_length(vec_scale(change, 1 / tick->dt), most);
    return vec_scale(tick->acceleration, tick->mass);
}
