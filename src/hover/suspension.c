#include "hover/suspension.h"
#include "base/spring.h"
#include "collide/body.h"
#include "collide/gather.h"
#include "moves/dynamic.h"

/* The sphere that is cast at the ground has this fraction of the capsule's radius. */
#define PROBE_PER_RADIUS 0.6

/* The spring stays on ground that is up to this many ride heights too low, as when going down
 * stairs. */
#define SNAP_PER_RIDE_HEIGHT 1.0

/* A falling character lands when it is this far above its ride height, in m. */
#define LANDING_HEIGHT 0.02

/* A body that leaves the ground faster than this, in m/s, has been thrown, and the spring lets
 * go. */
#define THROWN_SPEED 4.0

/* The spring raises the body no faster than this, in m/s, so that a tall step is no jump pad. */
#define MAX_SPRING_SPEED 3.8

/* A smaller gain of upward speed than this, in m/s, is the physics engine's own damping or
 * rounding, and no deflection. */
#define MIN_DEFLECTION_SPEED 0.1

/* Over a crest, the spring pulls the body down by at most this many times gravity. */
#define MAX_PULL_PER_GRAVITY 2.0

/* The ride height changes at this speed, in m/s, when the character crouches or stands. */
#define RIDE_HEIGHT_SPEED 2.0

/* A cast passes an edge or a wall by this much, in m, so that rounding cannot put it on the wrong
 * side. */
#define CAST_CLEARANCE 0.01

/* This is subtracted from the cosine of the slope limit, so that a slope built exactly to the limit
 * is walkable in a physics engine's floats. */
#define SLOPE_ALLOWANCE 1e-3

static bool is_walkable(const HoverTick *tick, Vec3 normal) {
    return vec_dot(normal, tick->axes.y) >=
           tr_sin_cos(tick->tuning->max_slope_degrees * TREAD_DEGREES).cos - SLOPE_ALLOWANCE;
}

/* A sphere's contact normal leans on an edge, so a ray finds the face just past the contact. */
static TreadStatus find_face(const HoverTick *tick, TreadFilter filter, GroundCast *cast) {
    const Vec3 up = tick->axes.y;
    const Vec3 inward =
        vec_scale(vec_normalize(horizontal_part(tick, cast->hit.normal)), -CAST_CLEARANCE);
    const Vec3 start = vec_add_scaled(vec_add(cast->hit.point, inward), up, 2 * CAST_CLEARANCE);
    TreadHit top;
    TRY(tread_cast_ray(tick->query, start, vec_scale(up, -4 * CAST_CLEARANCE), filter, &top));
    cast->face = top.found && top.fraction > 0 ? top.normal : cast->hit.normal;
    return success();
}

/* Casts a sphere down from where the bottom of the capsule would be if it were upright. */
static TreadStatus cast_down(const HoverTick *tick, uint32_t kinds, double radius, double reach,
                             GroundCast *cast) {
    const TreadHoverTuning *tuning = tick->tuning;
    const TreadConvex sphere = tread_sphere(radius);
    const TreadFilter filter = {tick->filter.mask, tick->filter.ignore, tick->filter.kinds & kinds};
    const Vec3 start = vec_add_scaled(tick->body->pose.position, tick->axes.y,
                                      tuning->radius - tuning->height / 2);
    const double inside = tuning->radius - radius;
    TRY(tread_cast_convex(tick->query, &sphere, (TreadPose){start, quat_identity()},
                          vec_scale(tick->axes.y, -(inside + reach)), filter, &cast->hit));
    cast->gap = cast->hit.fraction * (inside + reach) - inside;
    TRY(cast->hit.found ? find_face(tick, filter, cast) : success());
    cast->hit.found = cast->hit.found && cast->hit.fraction > 0 && is_walkable(tick, cast->face);
    return success();
}

/* Returns the platform velocity of a point on a dynamic body. A light body that rocks or bounces
 * could not throw the capsule, so such motion is weighted by the body's part of the two masses. */
static Vec3 dynamic_velocity_at(const HoverTick *tick, const TreadRigid *rigid, Vec3 point) {
    const Vec3 sliding = horizontal_part(tick, rigid->velocity);
    const Vec3 rocking = vec_sub(rigid_velocity_at(rigid, point), sliding);
    return vec_add_scaled(sliding, rocking, 1 / (1 + tick->mass * rigid->inverse_mass));
}

/* Returns the platform velocity of a point on any body, surface velocity included. */
static Vec3 platform_velocity_at(const HoverTick *tick, const TreadBody *body, Vec3 point) {
    const Vec3 surface_velocity = tread_rotate(body->pose.rotation, body->flow);
    if (body->kind == TREAD_KIND_LOOSE) {
        return vec_add(surface_velocity, dynamic_velocity_at(tick, &body->rigid, point));
    }
    return body->has_moved
               ? vec_add_scaled(surface_velocity,
                                pose_displacement(body->last_pose, body->pose, point), 1 / tick->dt)
               : surface_velocity;
}

/* Fills in `tick->ground_cast` with the nearest walkable ground, solid or one-way. */
static TreadStatus probe_ground(HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const double probe_radius = PROBE_PER_RADIUS * tick->tuning->radius;
    const double fall = max_d(-vec_dot(tick->body->rigid.velocity, tick->axes.y), 0) * tick->dt;
    const double reach =
        hover->ride_height + SNAP_PER_RIDE_HEIGHT * tick->tuning->ride_height + 2 * fall;
    GroundCast *cast = &tick->ground_cast;
    GroundCast one_way;
    TRY(cast_down(tick, TREAD_KIND_SOLID | TREAD_KIND_LOOSE, probe_radius, reach, cast));
    /* If the sphere hit a steep face, a ray may still find walkable ground beside that face. */
    TRY(cast->hit.found || cast->hit.fraction == 1
            ? success()
            : cast_down(tick, TREAD_KIND_SOLID | TREAD_KIND_LOOSE, 0, reach, cast));
    TRY(cast_down(tick, TREAD_KIND_ONE_WAY, probe_radius, reach, &one_way));
    if (one_way.hit.found && one_way.gap > 0 && (!cast->hit.found || one_way.gap < cast->gap)) {
        *cast = one_way;
    }
    if (cast->hit.found) {
        TRY(tr_find_body(tick->query, cast->hit.body,
                         box_around(cast->hit.point, vec_all(CAST_CLEARANCE)), &cast->body));
        cast->velocity = platform_velocity_at(tick, &cast->body, cast->hit.point);
    }
    return success();
}

/* Returns how fast the gap to the ground is opening, in m/s. Moving along a slope does not open the
 * gap. A dynamic body counts as horizontal, or a tumbled crate would be a ramp to fly off. */
static double rising_speed(const HoverTick *tick) {
    const GroundCast *cast = &tick->ground_cast;
    const Vec3 face = cast->body.kind == TREAD_KIND_LOOSE ? tick->axes.y : cast->face;
    return vec_dot(vec_sub(tick->body->rigid.velocity, cast->velocity), face) /
           vec_dot(face, tick->axes.y);
}

static bool is_supported(const HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const double excess = tick->ground_cast.gap - hover->ride_height;
    const double rising = rising_speed(tick);
    if (hover->ground.touching && !hover->memory.is_jumping) {
        return rising < THROWN_SPEED && excess <= SNAP_PER_RIDE_HEIGHT * tick->tuning->ride_height;
    }
    return excess + rising * tick->dt <= LANDING_HEIGHT &&
           (!hover->memory.is_jumping || rising <= 0);
}

TreadStatus tr_hover_find_ground(HoverTick *tick) {
    TreadHover *hover = tick->hover;
    const GroundCast *cast = &tick->ground_cast;
    TRY(probe_ground(tick));
    const bool is_grounded = cast->hit.found && is_supported(tick);
    hover->events |= is_grounded && !hover->ground.touching ? TREAD_EVENT_LAND : 0U;
    hover->ground = is_grounded
                        ? (TreadContact){true, cast->hit.surface, cast->hit.body, cast->face}
                        : (TreadContact){0};
    hover->drift = is_grounded ? cast->velocity : hover->drift;
    hover->memory.is_jumping &=
        !is_grounded &&
        vec_dot(vec_sub(tick->body->rigid.velocity, hover->drift), tick->axes.y) > 0;
    return success();
}

/* The character stands up only once it has all the headroom that it needs. */
TreadStatus tr_hover_crouch(HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadHover *hover = tick->hover;
    const double wanted =
        tick->command->crouch.held ? tuning->crouch_ride_height : tuning->ride_height;
    TreadHit ceiling = {.found = false};
    if (wanted > hover->ride_height) {
        const TreadConvex head = tread_sphere(tuning->radius - CAST_CLEARANCE);
        const TreadFilter filter = {tick->filter.mask, tick->filter.ignore,
                                    tick->filter.kinds & TREAD_KIND_SOLID};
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

/* The spring also cancels the weight, so the ride height is the same at any mass. The bump stop
 * keeps a long fall from reaching the ground, or passing through it, within the tick. */
double tr_hover_spring(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const Spring spring = spring_of(tuning->ride_frequency, tuning->ride_damping, tick->dt);
    const double rising = rising_speed(tick);
    const double by_spring = spring.stiffness * (tick->hover->ride_height - tick->ground_cast.gap) -
                             spring.damping * rising;
    const double bump_stop =
        (-max_d(tick->ground_cast.gap, 0) / (3 * tick->dt) - rising) / tick->dt;
    const double max_upward = max_d(MAX_SPRING_SPEED - rising, 0) / tick->dt;
    const double acceleration = max_d(max_d(min_d(by_spring, max_upward), bump_stop),
                                      -(1 + MAX_PULL_PER_GRAVITY) * tuning->gravity);
    return tick->mass * (tuning->gravity + acceleration) + tick->hover->memory.grab.load;
}

/* A capsule's round base is deflected upward when it runs into an edge, which would launch the
 * character. A deflection adds no speed, which tells it from an explosion or a hit. */
double tr_hover_cancel_deflection(const HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const Vec3 velocity = vec_sub(tick->body->rigid.velocity, hover->drift);
    const Vec3 expected = vec_sub(hover->memory.expected_velocity, hover->drift);
    const double gain = vec_dot(velocity, tick->axes.y) - max_d(vec_dot(expected, tick->axes.y), 0);
    return gain > MIN_DEFLECTION_SPEED && vec_length2(velocity) <= vec_length2(expected)
               ? -tick->mass * gain / tick->dt
               : 0;
}

/* The apex is measured from the ride height, however far the spring is compressed. A physics engine
 * moves a body at its new velocity for the whole step, so the force also makes up for half a tick
 * of gravity. */
double tr_hover_jump(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const TreadHover *hover = tick->hover;
    const double excess = hover->ground.touching ? tick->ground_cast.gap - hover->ride_height : 0;
    const double speed =
        sqrt(max_d(tuning->jump_speed * tuning->jump_speed - 2 * tuning->gravity * excess, 0));
    const double rising = vec_dot(vec_sub(tick->body->rigid.velocity, hover->drift), tick->axes.y);
    return tick->mass * (max_d(speed - rising, 0) / tick->dt + tuning->gravity / 2);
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
