/* A wall shortens the boom, and a thin obstacle does not. A boom so short that it would end in the
 * body swings over the head instead, or round the head under a low ceiling. */
#include "view/boom.h"
#include "base/trig.h"
#include "view/camera_sphere.h"

/* An obstacle is thin if a ray can go round it on both sides, this far from the contact, in m. */
#define DETOUR_WIDTH 0.3

/* The detours start this far behind the contact, in m, so that none lies in a wall's own plane. */
#define DETOUR_DEPTH 0.01

/* More thin obstacles than this in a row hide the body as a wall does. */
#define MAX_THIN_OBSTACLES 4

/* A swing is searched in this many steps, and the first clear step is then halved this many times.
 */
#define SWING_STEPS 16
#define SWING_HALVINGS 10

/* Returns the distance along a unit direction, in the boom's axes, at which the camera's sphere has
 * left the body's capsule. */
static double shortest_length(const Boom *boom, Vec3 direction) {
    const double height = max_d(boom->body_height, boom->pivot_height);
    const double cap = min_d(boom->body_radius, height / 2);
    const double radius = boom->body_radius + boom->radius;
    const double across = horizontal_length(direction);

    /* The ray leaves through the side if it is a radius out while it is between the caps. */
    const double bottom = cap - boom->pivot_height;
    const double top = height - cap - boom->pivot_height;
    if (across > 0 && within(radius * direction.y, bottom * across, top * across)) {
        return radius / across;
    }
    const double centre = radius * direction.y > top * across ? top : bottom;
    return centre * direction.y +
           sqrt(max_d(radius * radius - centre * centre * across * across, 0));
}

static TreadStatus cast_sphere(const Boom *boom, Vec3 start, Vec3 travel, TreadHit *hit) {
    const TreadConvex sphere = tread_sphere(boom->radius + SPHERE_MARGIN / 2);
    return tread_cast_convex(boom->query, &sphere, (TreadPose){start, quat_identity()}, travel,
                             boom->filter, hit);
}

/* Finds whether rays can go from `before` to `after` along both sides of a square round `inside`.
 */
static TreadStatus can_go_round(const Boom *boom, Vec3 before, Vec3 inside, Vec3 after, Vec3 side,
                                bool *can) {
    const Vec3 along = vec_normalize(vec_sub(after, before));
    const Vec3 front = vec_add_scaled(inside, along, -DETOUR_WIDTH);
    const Vec3 rear = vec_add_scaled(inside, along, DETOUR_WIDTH);
    const Vec3 aside = vec_scale(side, DETOUR_WIDTH);
    const Vec3 loop[] = {before, vec_add(front, aside), vec_add(rear, aside),
                         after,  vec_sub(rear, aside),  vec_sub(front, aside),
                         before};
    *can = true;
    for (size_t i = 0; i + 1 < sizeof loop / sizeof *loop && *can; i++) {
        TreadHit hit;
        TRY(tread_cast_ray(boom->query, loop[i], vec_sub(loop[i + 1], loop[i]), boom->filter,
                           &hit));
        *can = !hit.found;
    }
    return success();
}

/* Finds whether the hit, between two points of the boom, is on a pole or a rail with room at
 * `after`. */
static TreadStatus is_thin(const Boom *boom, const TreadHit *hit, Vec3 before, Vec3 after,
                           bool *thin) {
    const Vec3 inside = vec_add_scaled(hit->point, hit->normal, -DETOUR_DEPTH);
    const Vec3 along = vec_normalize(vec_sub(after, before));
    const Vec3 side = vec_normalize(vec_cross(boom->axes.y, along));
    TRY(can_go_round(boom, before, inside, after, side, thin));
    if (!*thin) {
        TRY(can_go_round(boom, before, inside, after, vec_cross(along, side), thin));
    }
    if (*thin) {
        const TreadConvex sphere = tread_sphere(boom->radius + SPHERE_MARGIN);
        uint32_t overlaps = 0;
        TRY(tread_overlap(boom->query, &sphere, (TreadPose){after, quat_identity()}, boom->filter,
                          NULL, 0, &overlaps));
        *thin = overlaps == 0;
    }
    return success();
}

/* Shortens `length` to where the sphere is clear, with only thin obstacles between it and the
 * pivot. */
static TreadStatus shorten(const Boom *boom, Vec3 direction, double *length) {
    const Vec3 along = axes_to_parent(&boom->axes, direction);
    double from = 0;
    for (int passed = 0; from < *length; passed++) {
        TreadHit hit;
        TRY(cast_sphere(boom, vec_add_scaled(boom->pivot, along, from),
                        vec_scale(along, *length - from), &hit));
        if (!hit.found) {
            break;
        }
        const double stop = from + hit.fraction * (*length - from);
        const double span = boom->radius + SPHERE_MARGIN + DETOUR_WIDTH;
        const Vec3 before = vec_add_scaled(boom->pivot, along, max_d(stop - span, from));
        from = min_d(stop + span + boom->radius, *length);
        bool thin = false;
        if (passed < MAX_THIN_OBSTACLES) {
            TRY(is_thin(boom, &hit, before, vec_add_scaled(boom->pivot, along, from), &thin));
        }
        *length = thin ? *length : stop;
    }
    return success();
}

/* An arc of directions. Each angle has its start and its change, in rad. */
typedef struct Arc {
    double azimuth, turn, elevation, rise;
} Arc;

/* Sets `offset` to the shortest boom at a fraction of the arc, if the camera is clear there. */
static TreadStatus try_swing(const Boom *boom, Arc arc, double fraction, Vec3 *offset,
                             bool *is_clear) {
    const SinCos azimuth = tr_sin_cos(arc.azimuth + fraction * arc.turn);
    const SinCos elevation = tr_sin_cos(arc.elevation + fraction * arc.rise);
    const Vec3 direction =
        vec(azimuth.sin * elevation.cos, elevation.sin, azimuth.cos * elevation.cos);
    const Vec3 tried = vec_scale(direction, shortest_length(boom, direction));
    TreadHit hit;
    TRY(cast_sphere(boom, boom->pivot, axes_to_parent(&boom->axes, tried), &hit));
    *is_clear = !hit.found;
    *offset = hit.found ? *offset : tried;
    return success();
}

/* Sets `offset` to the first clear place along the arc, if there is one. */
static TreadStatus search_arc(const Boom *boom, Arc arc, Vec3 *offset, bool *found) {
    double step = 1.0 / SWING_STEPS;
    double fraction = 0;
    *found = false;
    for (int i = 0; i <= SWING_STEPS && !*found; i++) {
        fraction = i * step;
        TRY(try_swing(boom, arc, fraction, offset, found));
    }
    for (int i = 0; i < SWING_HALVINGS && *found && fraction > 0; i++) {
        bool is_clear = false;
        step /= 2;
        TRY(try_swing(boom, arc, fraction - step, offset, &is_clear));
        fraction -= is_clear ? step : 0;
    }
    return success();
}

/* Finds room just outside the body. Over the head comes first, even with a smaller sphere, since a
 * camera that goes round must jump from side to side. With no room at all, `offset` is unchanged.
 */
static TreadStatus swing(const Boom *boom, Vec3 direction, Vec3 *offset) {
    static const struct {
        double side, scale;
    } tries[] = {{0, 1}, {0, 0.5}, {1, 1}, {-1, 1}, {0, 0.25}, {1, 0.25}, {-1, 0.25}};
    const double azimuth = tr_atan2(direction.x, direction.z);
    const double elevation = tr_atan2(direction.y, horizontal_length(direction));
    const Arc over = {azimuth, 0, elevation, TREAD_PI / 2 - elevation};
    bool found = false;
    for (size_t i = 0; i < sizeof tries / sizeof *tries && !found; i++) {
        const Arc round = {azimuth, tries[i].side * TREAD_PI, 0, 0};
        Boom smaller = *boom;
        smaller.radius *= tries[i].scale;
        TRY(search_arc(&smaller, tries[i].side == 0 ? over : round, offset, &found));
    }
    return success();
}

/* An obstacle that hides the body, but does not touch the camera, draws the camera in at a steady
 * rate. The camera then jumps only across the obstacle itself, and not at all if it passes first.
 */
static TreadStatus ease_in(const Boom *boom, Vec3 direction, double eased, double *length) {
    const Vec3 position =
        vec_add_scaled(boom->pivot, axes_to_parent(&boom->axes, direction), eased);
    TreadHit hit;
    TRY(cast_sphere(boom, boom->last_position, vec_sub(position, boom->last_position), &hit));
    *length = hit.found ? *length : eased;
    return success();
}

TreadStatus tr_fit_boom(const Boom *boom, Vec3 *offset, double *pulled_in) {
    const Vec3 direction = vec_is_zero(*offset) ? vec(0, 0, 1) : vec_normalize(*offset);
    const double shortest = shortest_length(boom, direction);
    const double longest = max_d(vec_length(*offset), shortest);
    double length = max_d((1 - *pulled_in) * longest, shortest);
    TRY(shorten(boom, direction, &length));
    const double eased = (1 - boom->max_pulled_in) * longest;
    if (eased > max_d(length, shortest)) {
        TRY(ease_in(boom, direction, eased, &length));
    }
    *pulled_in = longest > 0 ? 1 - length / longest : 0;
    *offset = vec_scale(direction, length);
    return length < shortest ? swing(boom, direction, offset) : success();
}
