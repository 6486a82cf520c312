#include "hover/suspension.h"
#include "base/spring.h"
#include "hover/ground.h"
#include "hover/steps.h"
#include "hover/walls.h"
#include "moves/dynamic.h"
#include "moves/take_off.h"

/* The spring raises the body no faster than this, in m/s, so that a tall step is no jump pad. */
#define MAX_SPRING_SPEED 3.8

/* The spring pulls the body down by at most this many times gravity. Its damper may pull harder,
 * to stop a rise, or a crest would launch a running body. */
#define MAX_PULL_PER_GRAVITY 2.0

/* A capsule whose axis has less of up than this is tilted by more than 15 degrees. */
#define MIN_UPRIGHT_Y 0.966

/* A body whose vertical speed is this far from a free fall off a ledge, in m/s, is still landing or
 * climbing, and stays on its spring. */
#define MAX_ARC_ERROR 0.2

/* The ride height changes at this speed, in m/s, when the character crouches or stands. */
#define RIDE_HEIGHT_SPEED 2.0

/* The character stands up only once it has all the headroom that it needs. */
TreadStatus tr_hover_crouch(HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadHover *hover = tick->hover;
    const double wanted =
        tick->command->crouch.held ? tuning->crouch_ride_height : tuning->ride_height;
    TreadHit ceiling = {.found = false};
    if (wanted > hover->ride_height) {
        const TreadConvex head = tread_sphere(tuning->radius - CAST_CLEARANCE);
        const TreadFilter filter = filter_for(tick, TREAD_KIND_SOLID);
        const Vec3 start = vec_add_scaled(tick->body->pose.position, tick->axes.y,
                                          tuning->height / 2 - tuning->radius);
        TRY(tread_cast_convex(tick->query, &head, (TreadPose){start, quat_identity()},
                              vec_scale(tick->axes.y, wanted - hover->ride_height), filter,
                              &ceiling));
    }
    const double max_change = ceiling.found ? 0 : RIDE_HEIGHT_SPEED * tick->dt;
    hover->ride_height =
        clamp(wanted, hover->ride_height - max_change, hover->ride_height + max_change);
    return success();
}

/* Returns how far the spring tries to raise the body, in m. A tilted capsule may be caught under
 * something that an upright one would clear, and a hard push upward would then lever it over. */
static double spring_error(const HoverTick *tick, Spring spring) {
    const double error = tick->hover->ride_height - tick->ground_cast.gap;
    const bool may_be_caught =
        vertical_part(tick, axes_of(tick->body->pose.rotation).y) < MIN_UPRIGHT_Y &&
        tick->contacts.count > 0 && tick->contacts.items[0].gap < tilt_distance(tick);
    if (tr_hover_is_jammed(tick)) {
        return 0;
    }
    return may_be_caught && spring.stiffness * error > tick->tuning->gravity
               ? tick->tuning->gravity / spring.stiffness
               : error;
}

/* Returns the spring's acceleration. A body that runs off a ledge falls freely from the moment that
 * its axis passes the edge, so that its arc is the same at every tick rate. */
static double spring_or_fall(const HoverTick *tick, double rising) {
    const TreadHoverTuning *tuning = tick->tuning;
    const Spring spring = spring_of(tuning->ride_frequency, tuning->ride_damping, tick->dt);
    const double change = -tuning->gravity * (tick->ledge_time + tick->dt / 2) - rising;
    return tick->ledge_time > 0 && fabs(change) < 2 * tuning->gravity * tick->dt + MAX_ARC_ERROR
               ? change / tick->dt
               : spring.stiffness * spring_error(tick, spring) - spring.damping * rising;
}

/* The spring also cancels the weight, so the ride height is the same at any mass. The bump stop
 * keeps a long fall from reaching the ground, or passing through it, within the tick. */
double tr_hover_spring(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const double rising = tr_hover_rising_speed(tick);
    const double by_spring = spring_or_fall(tick, rising);
    const double bump_stop =
        (-max_d(tick->ground_cast.gap, 0) / (3 * tick->dt) - rising) / tick->dt;
    const double max_upward = max_d(MAX_SPRING_SPEED - rising, 0) / tick->dt;
    const double max_pull = max_d((1 + MAX_PULL_PER_GRAVITY) * tuning->gravity, rising / tick->dt);
    const double climb = tr_hover_rise_over_steps(tick, tick->next_velocity);
    const double by_steps =
        climb > 0 ? (climb - vertical_part(tick, own_velocity(tick))) / tick->dt : -max_pull;
    const double acceleration =
        max_d(max_d(min_d(by_spring, max_upward), bump_stop), max_d(by_steps, -max_pull));
    /* A spring that pressed the capsule against a ceiling would tip it over. */
    const double by_ceiling =
        (tr_hover_max_rise(tick) - vertical_part(tick, own_velocity(tick))) / tick->dt;
    return tick->mass * (tuning->gravity + min_d(acceleration, by_ceiling)) +
           tick->hover->memory.grab.load;
}

/* Finds the take-off speed that clears the slope or the stairs ahead. */
static TreadStatus find_take_off_speed(const HoverTick *tick, double *speed) {
    const TreadHoverTuning *tuning = tick->tuning;
    const TreadHover *hover = tick->hover;
    TreadMover mover = {.position = vec_add_scaled(upright_base(tick), tick->axes.y,
                                                   -tuning->radius - tick->ground_cast.gap),
                        .frame = hover->motion.frame,
                        .filter = tick->filter,
                        .ground = hover->ground};
    const TreadMoverTuning capsule = {.radius = tuning->radius,
                                      .height = tuning->height + tuning->ride_height,
                                      .step_height = step_limit(tick),
                                      .max_slope_degrees = tuning->max_slope_degrees};
    return tr_take_off_speed(&(MoverContext){&mover, capsule, tick->query, tick->dt},
                             axes_to_local(&tick->axes, own_velocity(tick)), tuning->jump_speed,
                             tuning->gravity, speed);
}

/* The apex is measured from the ride height, however far the spring is compressed. A physics engine
 * moves a body at its new velocity for the whole step, so the force also makes up for half a tick
 * of gravity. */
TreadStatus tr_hover_jump(const HoverTick *tick, double *force) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadHover *hover = tick->hover;
    double take_off = 0;
    TRY(find_take_off_speed(tick, &take_off));
    const double excess = hover->ground.touching ? tick->ground_cast.gap - hover->ride_height : 0;
    const double speed = sqrt(max_d(take_off * take_off - 2 * tuning->gravity * excess, 0));
    const double change =
        min_d(speed, tr_hover_max_rise(tick)) - vertical_part(tick, own_velocity(tick));
    /* A jump replaces the speed of a climb, but never cuts a push short. */
    *force = tick->mass * ((hover->memory.is_thrown ? max_d(change, 0) : change) / tick->dt +
                           tuning->gravity / 2);
    hover->memory.is_jumping = true;
    hover->memory.uphill_boost = max_d(take_off - tuning->jump_speed, 0);
    return success();
}

/* A light body takes the weight, but little of the spring's jolts, which would make it jitter. */
void tr_hover_apply_weight(const HoverTick *tick, double upward_force) {
    const GroundCast *cast = &tick->ground_cast;
    if (!tick->hover->ground.touching || cast->body.kind != TREAD_KIND_LOOSE) {
        return;
    }
    const Vec3 down = vec_scale(tick->axes.y, -1);
    const double mass = rigid_mass_at(&cast->body.rigid, cast->hit.point, down);
    const double weight = tick->mass * tick->tuning->gravity + tick->hover->memory.grab.load;
    press(&tick->hover->forces, &cast->body, cast->hit.point, down,
          weight + (upward_force - weight) * mass / (mass + tick->mass));
}
