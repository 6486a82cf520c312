#include "hover/ground.h"
#include "hover/probes.h"
#include "hover/steps.h"

/* The spring stays on ground that is up to this many ride heights too low, as when going down
 * stairs. */
#define SNAP_PER_RIDE_HEIGHT 1.0

/* A falling character lands when it is this far above its ride height, in m. */
#define LANDING_HEIGHT 0.02

/* A swimmer does not snap to the bottom, and is off it from this height up, in m. */
#define SWIMMER_CLEARANCE 1e-3

/* A platform that loses this much upward speed in a tick, in m/s, throws its rider. */
#define THROWING_SPEED 4.0

/* The capsule keeps this far above walkable ground, in m, however low it crouches. */
#define MIN_CLEARANCE 0.01

/* Stairs count as a ramp, or the damper would drag the body into them. A dynamic body counts as
 * horizontal, or a tumbled crate would be a ramp to fly off. */
double tr_hover_rising_speed(const HoverTick *tick) {
    const GroundCast *cast = &tick->ground_cast;
    const Vec3 face = cast->body.kind == TREAD_KIND_LOOSE ? tick->axes.y : cast->face;
    const Vec3 velocity = vec_sub(tick->body->rigid.velocity, cast->velocity);
    const double slope_speed =
        -vec_dot(horizontal_part(tick, velocity), face) / vertical_part(tick, face);
    return vertical_part(tick, velocity) -
           (fabs(tick->stairs_speed) > fabs(slope_speed) ? tick->stairs_speed : slope_speed);
}

/* On a slope or beside a step, the capsule is nearer to the ground than the narrow sphere is. This
 * shortens the gap, so that the spring does not press a crouching capsule onto that ground. A steep
 * face counts too, by as much as the steepest walkable one could, or the capsule would bob where
 * the one takes over from the other. */
static void keep_clearance(HoverTick *tick) {
    const double ride_height = tick->hover->ride_height;
    const double steepest_gap =
        MIN_CLEARANCE + (1 - PROBE_PER_RADIUS) * tick->tuning->radius * (1 / tick->walkable_y - 1);
    const double min_steep_gap = tick->ground_cast.gap - (steepest_gap - ride_height);
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const double normal_y = vertical_part(tick, contact->normal);
        if (normal_y > tick->walkable_y / 2) {
            const double gap = contact->gap / normal_y + ride_height - MIN_CLEARANCE;
            tick->ground_cast.gap =
                min_d(tick->ground_cast.gap,
                      can_walk_on(tick, contact->normal) ? gap : max_d(gap, min_steep_gap));
        }
    }
}

static bool is_supported(const HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    const GroundCast *cast = &tick->ground_cast;
    if (!cast->hit.found) {
        return false;
    }
    const double excess = cast->gap - hover->ride_height;
    const double rising = tr_hover_rising_speed(tick);
    if (swims_now(tick)) {
        return excess + min_d(rising, 0) * tick->dt <= SWIMMER_CLEARANCE;
    }
    if (hover->ground.touching && !hover->memory.is_jumping) {
        const double slowing = vertical_part(tick, vec_sub(hover->drift, cast->velocity));
        return min_d(slowing, rising) < THROWING_SPEED &&
               excess <= SNAP_PER_RIDE_HEIGHT * tick->tuning->ride_height;
    }
    /* The treads of stairs are horizontal, and yet stairs catch up with a jump that still rises. */
    const bool has_peaked =
        rising <= 0 || vertical_part(tick, own_velocity(tick)) < hover->memory.uphill_boost;
    return excess + rising * tick->dt <= LANDING_HEIGHT &&
           (!hover->memory.is_jumping || has_peaked);
}

/* Returns whether the stick presses the base onto an edge that it touches at a walkable angle. */
static bool steers_onto_edge(const HoverTick *tick) {
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        if (!contact->on_face && !contact->is_dynamic && contact->gap <= TOUCHING_GAP &&
            can_walk_on(tick, contact->normal) && vec_dot(tick->stick, contact->normal) < 0) {
            return true;
        }
    }
    return false;
}

/* A standing body stays on an edge that its base is resting on at a walkable angle, even if no
 * other probe finds ground. Otherwise it could land and fall again in every other tick. A falling
 * body that steers onto such an edge lands there, or only a long tick would carry it over. */
static TreadStatus keep_perch(HoverTick *tick) {
    const TreadHover *hover = tick->hover;
    if (hover->memory.is_jumping || is_supported(tick) ||
        !(hover->ground.touching || steers_onto_edge(tick))) {
        return success();
    }
    TRY(tr_hover_probe_base(tick, MIN_CLEARANCE + LANDING_HEIGHT, &tick->ground_cast));
    tick->ground_cast.gap += hover->ride_height - MIN_CLEARANCE;
    return success();
}

TreadStatus tr_hover_find_ground(HoverTick *tick) {
    TreadHover *hover = tick->hover;
    GroundCast *cast = &tick->ground_cast;
    const double fall =
        max_d(-vertical_part(tick, tick->body->rigid.velocity), tick->drive_speed) * tick->dt;
    const double reach =
        hover->ride_height + SNAP_PER_RIDE_HEIGHT * tick->tuning->ride_height + 2 * fall;
    TRY(tr_hover_probe_down(tick, reach, cast));
    const bool is_rising_clear = cast->hit.found && hover->memory.is_jumping;
    /* Stairs that rise faster than a jump catch up with it, as a slope does. */
    TRY(is_rising_clear && cast->gap < hover->ride_height ? tr_hover_find_stairs(tick) : success());
    tick->stairs_speed = max_d(tick->stairs_speed, 0);
    TRY(is_supported(tick) || is_rising_clear ? success()
                                              : tr_hover_probe_slide(tick, reach, cast));
    TRY(keep_perch(tick));
    keep_clearance(tick);
    const bool is_grounded = is_supported(tick);
    hover->events |= is_grounded && !hover->ground.touching ? TREAD_EVENT_LAND : 0U;
    hover->ground = is_grounded
                        ? (TreadContact){true, cast->hit.surface, cast->hit.body, cast->face}
                        : (TreadContact){0};
    hover->drift = is_grounded ? cast->velocity : hover->drift;
    hover->memory.is_jumping &= !is_grounded && vertical_part(tick, own_velocity(tick)) > 0;
    hover->memory.uphill_boost = hover->memory.is_jumping ? hover->memory.uphill_boost : 0;
    return success();
}
