/* The spring that holds the capsule over the ground. */
#include "base/spring.h"
#include "collide/body.h"
#include "collide/query.h"
#include "hover/tick.h"
#include "moves/dynamic.h"

/* The ball that feels for the ground has this share of the capsule's radius. */
#define FOOT_PER_RADIUS 0.6

/* The spring keeps hold of ground this many ride heights too low, as down a stair. */
#define HOLD_PER_RIDE 1.0

/* From the air, it takes hold this many metres above ride height. */
#define CATCH_HEIGHT 0.02

/* Leaving the ground faster than this, in m/s, is being thrown, and the spring lets go. */
#define THROWN_SPEED 4.0

/* The spring itself lifts no faster than this, in m/s, so that a tall step is no jump pad. */
#define FASTEST_LIFT 3.8

/* A smaller gain, in m/s, is the engine's own damping or rounding. */
#define LEAST_GLANCE 0.1

/* Over a crest it pulls down by at most this many times gravity. */
#define MOST_PULL 2.0

#define CROUCH_SPEED 2.0 /* m/s */

/* A probe passes a rim by this much, and starts this far above it, in metres. */
#define RIM_CLEARANCE 0.01

/* Taken from the cosine of the slope limit, which makes it inclusive in an engine's floats. */
#define SLOPE_ALLOWANCE 1e-3

static bool is_walkable(const HoverTick *tick, Vec3 normal) {
    return vec_dot(normal, tick->axes.y) >=
           tr_sin_cos(tick->tuning->max_slope_degrees * TREAD_DEGREES).cos - SLOPE_ALLOWANCE;
}

/* On a rim the ball's own normal leans, so the face is found just past it. */
static TreadStatus find_face(const HoverTick *tick, TreadFilter filter, Beneath *beneath) {
    const Vec3 up = tick->axes.y;
    const Vec3 inward =
        vec_scale(vec_normalize(level_part(tick, beneath->hit.normal)), -RIM_CLEARANCE);
    const Vec3 start = vec_add_scaled(vec_add(beneath->hit.point, inward), up, 2 * RIM_CLEARANCE);
    TreadHit top;
    TRY(tread_cast_ray(tick->query, start, vec_scale(up, -4 * RIM_CLEARANCE), filter, &top));
    beneath->face = top.found && top.fraction > 0 ? top.normal : beneath->hit.normal;
    return success();
}

/* Lowers a ball from where the bottom of an upright capsule would be. */
static TreadStatus feel(const HoverTick *tick, uint32_t kinds, double radius, double reach,
                        Beneath *beneath) {
    const TreadHoverTuning *tuning = tick->tuning;
    const TreadConvex ball = tread_sphere(radius);
    const TreadFilter filter = {tick->filter.mask, tick->filter.ignore, tick->filter.kinds & kinds};
    const Vec3 start = vec_add_scaled(tick->body->pose.position, tick->axes.y,
                                      tuning->radius - tuning->height / 2);
    const double inside = tuning->radius - radius;
    TRY(tread_cast_convex(tick->query, &ball, (TreadPose){start, quat_identity()},
                          vec_scale(tick->axes.y, -(inside + reach)), filter, &beneath->hit));
    beneath->gap = beneath->hit.fraction * (inside + reach) - inside;
    TRY(beneath->hit.found ? find_face(tick, filter, beneath) : success());
    beneath->hit.found =
        beneath->hit.found && beneath->hit.fraction > 0 && is_walkable(tick, beneath->face);
    return success();
}

/* A light body that rocks or bounces could not throw the capsule, so such motion counts by mass. */
static Vec3 loose_velocity(const HoverTick *tick, const TreadRigid *rigid, Vec3 point) {
    const Vec3 sliding = level_part(tick, rigid->velocity);
    const Vec3 rocking = vec_sub(rigid_velocity_at(rigid, point), sliding);
    return vec_add_scaled(sliding, rocking, 1 / (1 + tick->mass * rigid->inverse_mass));
}

static Vec3 velocity_of(const HoverTick *tick, const TreadBody *body, Vec3 point) {
    const Vec3 flow = tread_rotate(body->pose.rotation, body->flow);
    if (body->kind == TREAD_KIND_LOOSE) {
        return vec_add(flow, loose_velocity(tick, &body->rigid, point));
    }
    return body->has_moved
               ? vec_add_scaled(flow, pose_displacement(body->last_pose, body->pose, point),
                                1 / tick->dt)
               : flow;
}

static TreadStatus look_beneath(HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const double foot = FOOT_PER_RADIUS * tick->tuning->radius;
    const double fall = max_d(-vec_dot(tick->body->rigid.velocity, tick->axes.y), 0) * tick->dt;
    const double reach = hover->ride_height + HOLD_PER_RIDE * tick->tuning->ride_height + 2 * fall;
    Beneath *beneath = &tick->beneath;
    Beneath deck;
    TRY(feel(tick, TREAD_KIND_SOLID | TREAD_KIND_LOOSE, foot, reach, beneath));
    /* The ball may have met a steep face, with good ground beside it. */
    TRY(beneath->hit.found || beneath->hit.fraction == 1
            ? success()
            : feel(tick, TREAD_KIND_SOLID | TREAD_KIND_LOOSE, 0, reach, beneath));
    TRY(feel(tick, TREAD_KIND_ONE_WAY, foot, reach, &deck));
    if (deck.hit.found && deck.gap > 0 && (!beneath->hit.found || deck.gap < beneath->gap)) {
        *beneath = deck;
    }
    if (beneath->hit.found) {
        TRY(tr_find_body(tick->query, beneath->hit.body,
                         box_around(beneath->hit.point, vec_all(RIM_CLEARANCE)), &beneath->body));
        beneath->velocity = velocity_of(tick, &beneath->body, beneath->hit.point);
    }
    return success();
}

/* How fast the gap is opening. Going along a slope does not open it. A loose body counts as level,
 * or a tumbled crate would be a ramp to fly off. */
static double rising_speed(const HoverTick *tick) {
    const Beneath *beneath = &tick->beneath;
    const Vec3 face = beneath->body.kind == TREAD_KIND_LOOSE ? tick->axes.y : beneath->face;
    return vec_dot(vec_sub(tick->body->rigid.velocity, beneath->velocity), face) /
           vec_dot(face, tick->axes.y);
}

static bool is_borne(const HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const double excess = tick->beneath.gap - hover->ride_height;
    const double rising = rising_speed(tick);
    if (hover->ground.touching && !hover->memory.is_jumping) {
        return rising < THROWN_SPEED && excess <= HOLD_PER_RIDE * tick->tuning->ride_height;
    }
    return excess + rising * tick->dt <= CATCH_HEIGHT && (!hover->memory.is_jumping || rising <= 0);
}

TreadStatus tr_hover_find_ground(HoverTick *tick) {
    TreadHover *hover = tick->hover;
    const Beneath *beneath = &tick->beneath;
    TRY(look_beneath(tick));
    const bool is_down = beneath->hit.found && is_borne(tick);
    hover->events |= is_down && !hover->ground.touching ? TREAD_EVENT_LAND : 0U;
    hover->ground =
        is_down ? (TreadContact){true, beneath->hit.surface, beneath->hit.body, beneath->face}
                : (TreadContact){0};
    hover->drift = is_down ? beneath->velocity : hover->drift;
    hover->memory.is_jumping &=
        !is_down && vec_dot(vec_sub(tick->body->rigid.velocity, hover->drift), tick->axes.y) > 0;
    return success();
}

/* It rises only once it has the headroom to stand. */
TreadStatus tr_hover_crouch(HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadHover *hover = tick->hover;
    const double wanted =
        tick->command->crouch.held ? tuning->crouch_ride_height : tuning->ride_height;
    TreadHit ceiling = {.found = false};
    if (wanted > hover->ride_height) {
        const TreadConvex head = tread_sphere(tuning->radius - RIM_CLEARANCE);
        const TreadFilter filter = {tick->filter.mask, tick->filter.ignore,
                                    tick->filter.kinds & TREAD_KIND_SOLID};
        const Vec3 start = vec_add_scaled(tick->body->pose.position, tick->axes.y,
                                          tuning->height / 2 - tuning->radius);
        TRY(tread_cast_convex(tick->query, &head, (TreadPose){start, quat_identity()},
                              vec_scale(tick->axes.y, wanted - hover->ride_height), filter,
                              &ceiling));
    }
    const double most = ceiling.found ? 0 : CROUCH_SPEED * tick->dt;
    hover->ride_height = clamp(wanted, hover->ride_height - most, hover->ride_height + most);
    return success();
}

/* It bears the weight as well, so the ride height is the same at any mass. The bump stop keeps a
 * long fall from reaching the ground, or passing through it, within the tick. */
double tr_hover_spring(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const Spring spring = spring_of(tuning->ride_frequency, tuning->ride_damping, tick->dt);
    const double rising = rising_speed(tick);
    const double sprung =
        spring.stiffness * (tick->hover->ride_height - tick->beneath.gap) - spring.damping * rising;
    const double bump_stop = (-max_d(tick->beneath.gap, 0) / (3 * tick->dt) - rising) / tick->dt;
    const double throwing = max_d(FASTEST_LIFT - rising, 0) / tick->dt;
    const double rate =
        max_d(max_d(min_d(sprung, throwing), bump_stop), -(1 + MOST_PULL) * tuning->gravity);
    return tick->mass * (tuning->gravity + rate) + tick->hover->memory.grab.load;
}

/* A round capsule that runs at an edge glances upward, which would launch it. A glance adds no
 * speed, so it can be told from a blast or a blow, and the rise that it gave is taken back. */
double tr_hover_undo_glance(const HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const Vec3 velocity = vec_sub(tick->body->rigid.velocity, hover->drift);
    const Vec3 expected = vec_sub(hover->memory.expected, hover->drift);
    const double gain = vec_dot(velocity, tick->axes.y) - max_d(vec_dot(expected, tick->axes.y), 0);
    return gain > LEAST_GLANCE && vec_length2(velocity) <= vec_length2(expected)
               ? -tick->mass * gain / tick->dt
               : 0;
}

/* The apex is measured from ride height, wherever the spring is. An engine moves a body at its new
 * speed for the whole step, so the half tick of gravity that it will not take is taken here. */
double tr_hover_jump(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const TreadHover *hover = tick->hover;
    const double excess = hover->ground.touching ? tick->beneath.gap - hover->ride_height : 0;
    const double speed =
        sqrt(max_d(tuning->jump_speed * tuning->jump_speed - 2 * tuning->gravity * excess, 0));
    const double rising = vec_dot(vec_sub(tick->body->rigid.velocity, hover->drift), tick->axes.y);
    return tick->mass * (max_d(speed - rising, 0) / tick->dt + tuning->gravity / 2);
}

/* A light body feels the weight, but little of the spring's jolts, which would make it chatter. */
void tr_hover_press_ground(const HoverTick *tick, double lift) {
    const Beneath *beneath = &tick->beneath;
    if (!tick->hover->ground.touching || beneath->body.kind != TREAD_KIND_LOOSE) {
        return;
    }
    const Vec3 down = vec_scale(tick->axes.y, -1);
    const double mass = rigid_mass_at(&beneath->body.rigid, beneath->hit.point, down);
    const double weight = tick->mass * tick->tuning->gravity + tick->hover->memory.grab.load;
    press(&tick->hover->forces, &beneath->body, beneath->hit.point, down,
          weight + (lift - weight) * mass / (mass + tick->mass));
}
