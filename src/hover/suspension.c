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

/* The character stands up only once it has all the headroom that it needs. A swimmer's crouch is a
 * dive. */
TreadStatus tr_hover_crouch(HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadHover *hover = tick->hover;
    const double wanted = tick->command->crouch.held && !swims_now(tick)
                              ? tuning->crouch_ride_height
                              : tuning->ride_height;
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
    return may_be_caught && spring.stiffness * error > tick->gravity
               ? tick->gravity / spring.stiffness
               : error;
}

/* Returns the spring's acceleration. A body that runs off a ledge falls freely from the moment that
 * its axis passes the edge, so that its arc is the same at every tick rate. */
static double spring_or_fall(const HoverTick *tick, double rising) {
    const TreadHoverTuning *tuning = tick->tuning;
    const Spring spring = spring_of(tuning->ride_frequency, tuning->ride_damping, tick->dt);
    const double change = -tick->gravity * (tick->ledge_time + tick->dt / 2) - rising;
    return tick->ledge_time > 0 && fabs(change) < 2 * tick->gravity * tick->dt + MAX_ARC_ERROR
               ? change / tick->dt
               : spring.stiffness * spring_error(tick, spring) - spring.damping * rising;
}

/* The spring also cancels the weight, so the ride height is the same at any mass. The bump stop
 * keeps a long fall from reaching the ground, or passing through it, within the tick. */
double tr_hover_spring(const HoverTick *tick) {
    const double rising = tr_hover_rising_speed(tick);
    const double by_spring = spring_or_fall(tick, rising);
    const double bump_stop =
        (-max_d(tick->ground_cast.gap, 0) / (3 * tick->dt) - rising) / tick->dt;
    const double max_upward = max_d(MAX_SPRING_SPEED - rising, 0) / tick->dt;
    const double max_pull = max_d((1 + MAX_PULL_PER_GRAVITY) * tick->gravity, rising / tick->dt);
    const double climb = tr_hover_rise_over_steps(tick, tick->next_velocity);
    const double by_steps =
        climb > 0 ? (climb - vertical_part(tick, own_velocity(tick))) / tick->dt : -max_pull;
    const double acceleration =
        max_d(max_d(min_d(by_spring, max_upward), bump_stop), max_d(by_steps, -max_pull));
    /* A spring that pressed the capsule against a ceiling would tip it over. */
    const double by_ceiling =
        (tr_hover_max_rise(tick) - vertical_part(tick, own_velocity(tick))) / tick->dt;
    return tick->mass * (tick->gravity + min_d(acceleration, by_ceiling)) +
           tick->hover->memory.grab.load;
}

/* The body descends no farther than its ride height. On the ground the spring has the last word,
 * but it does not hold down a body that swims or is driven up. */
double tr_hover_hold_rise(const HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const GroundCast *cast = &tick->ground_cast;
    const double wanted = vertical_part(tick, tick->propulsion.velocity);
    const double min_rise = cast->hit.found
                                ? vertical_part(tick, vec_sub(cast->velocity, hover->drift)) -
                                      max_d(cast->gap - hover->ride_height, 0) / tick->dt
                                : wanted;
    const double rise = min_d(max_d(wanted, min_d(min_rise, 0)), tr_hover_max_rise(tick));
    const double force =
        tick->mass * (tick->gravity + (rise - vertical_part(tick, own_velocity(tick))) / tick->dt) +
        hover->memory.grab.load;
    if (!hover->ground.touching) {
        return force;
    }
    const double by_spring = tr_hover_spring(tick);
    return swims_now(tick) || hover->memory.is_jumping ? max_d(force, by_spring) : by_spring;
}

/* Finds the take-off speed that clears the slope or the stairs ahead. */
static TreadStatus find_take_off_speed(const HoverTick *tick, double *speed) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadMover mover = stand_in(tick, tuning->height / 2 + tick->ground_cast.gap);
    const MoverContext context =
        stand_in_context(tick, &mover, tuning->height + tuning->ride_height);
    return tr_take_off_speed(&context, axes_to_local(&tick->axes, own_velocity(tick)),
                             tuning->jump_speed, tick->gravity, speed);
}

/* Returns the change of the upward speed, in m/s, that gives as much of a rise as there is room
 * for. */
static double change_to(const HoverTick *tick, double rise) {
    return min_d(rise, tr_hover_max_rise(tick)) - vertical_part(tick, own_velocity(tick));
}

/* A physics engine moves a body at its new velocity for the whole step, so a jump's force also
 * makes up for half a tick of gravity. */
static double take_off_force(const HoverTick *tick, double change) {
    return tick->mass * (change / tick->dt + tick->gravity / 2);
}

/* The apex is measured from the ride height, however far the spring is compressed. */
TreadStatus tr_hover_jump(const HoverTick *tick, double *force) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadHover *hover = tick->hover;
    double take_off = 0;
    TRY(find_take_off_speed(tick, &take_off));
    const double excess = hover->ground.touching ? tick->ground_cast.gap - hover->ride_height : 0;
    const double speed = sqrt(max_d(take_off * take_off - 2 * tick->gravity * excess, 0));
    const double change = change_to(tick, speed);
    /* A jump replaces the speed of a climb, but never cuts a push short. */
    *force = take_off_force(tick, hover->memory.is_thrown ? max_d(change, 0) : change);
    hover->memory.is_jumping = true;
    hover->memory.uphill_boost = max_d(take_off - tuning->jump_speed, 0);
    return success();
}

double tr_hover_drive_jump(const HoverTick *tick) {
    TreadHoverMemory *memory = &tick->hover->memory;
    const double rise = vertical_part(tick, tick->propulsion.velocity);
    memory->is_jumping = rise > 0;
    memory->is_thrown = true;
    memory->uphill_boost = 0;
    return take_off_force(tick, change_to(tick, rise));
}

/* A light body takes the weight, but little of the spring's jolts, which would make it jitter. */
void tr_hover_apply_weight(const HoverTick *tick, double upward_force) {
    const GroundCast *cast = &tick->ground_cast;
    if (!tick->hover->ground.touching || cast->body.kind != TREAD_KIND_LOOSE) {
        return;
    }
    const Vec3 down = vec_scale(tick->axes.y, -1);
    const double mass = rigid_mass_at(&cast->body.rigid, cast->hit.point, down);
    const double weight = tick->mass * tick->gravity + tick->hover->memory.grab.load;
    press(&tick->hover->forces, &cast->body, cast->hit.point, down,
          weight + (upward_force - weight) * mass / (mass + tick->mass));
}
