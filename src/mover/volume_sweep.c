/* The relative sweep rule: the controller's path is followed in the volume's own frame. A volume
 * that rides along then never touches the controller, and one that sweeps through always does. */
#include "mover/volume_sweep.h"
#include "collide/body.h"

/* A curved path is cut into straight sections that stay within this many metres of it. */
#define PATH_TOLERANCE 1e-3

/* A path has at most this many sections, whatever error that leaves. */
#define MAX_SECTIONS 64

/* Each advance goes this many metres past the separating plane, so that a hit ends in an overlap.
 */
#define OVERSHOOT 1e-6

/* An advance converges in a few iterations. This limit only ends a graze. */
#define MAX_ADVANCES 32

typedef struct RelativePath {
    const Region *region;
    const TreadBody *body;
    const SweptTriangle *part;
    Triangle first;   /* The part at the start of the tick, carried along with the volume. */
    double half_sine; /* The sine of half the angle that the volume has turned. */
} RelativePath;

static Triangle triangle_lerp(const Triangle *from, const Triangle *to, double fraction) {
    Triangle result = *from;
    for (int i = 0; i < 3; i++) {
        result.corners[i] =
            vec_add_scaled(from->corners[i], vec_sub(to->corners[i], from->corners[i]), fraction);
    }
    return result;
}

/* Returns the part as it was with `rewind` of the tick to come, moved as the volume has since. */
static Triangle carried_part(const RelativePath *path, double rewind) {
    const Region *region = path->region;
    const TreadPose then = body_pose(path->body, rewind);
    Triangle part = triangle_lerp(&path->part->now, &path->part->before, rewind);
    for (Vec3 *corner = part.corners; corner < part.corners + 3; corner++) {
        const Vec3 point = vec_add(region->origin, axes_to_parent(&region->axes, *corner));
        *corner = vec_add(*corner, axes_to_local(&region->axes,
                                                 pose_displacement(then, path->body->pose, point)));
    }
    return part;
}

/* Returns the part at a time on its path past a turning volume. A turn bends a path in proportion
 * to the path's length. Any more bend comes from taking a rider's arc for a straight line, and is
 * left out. */
static Triangle part_at(const RelativePath *path, double rewind) {
    const Triangle curved = carried_part(path, rewind);
    Triangle part = triangle_lerp(&path->part->now, &path->first, rewind);
    for (int i = 0; i < 3; i++) {
        const double length =
            vec_length(vec_sub(path->first.corners[i], path->part->now.corners[i]));
        const Vec3 bend = vec_sub(curved.corners[i], part.corners[i]);
        part.corners[i] =
            vec_add(part.corners[i], vec_clamp_length(bend, length * path->half_sine));
    }
    return part;
}

static int count_sections(const RelativePath *path) {
    if (path->half_sine == 0) {
        return 1;
    }
    const Triangle curved = part_at(path, 0.5);
    const Triangle straight = triangle_lerp(&path->part->now, &path->first, 0.5);
    double bend = 0;
    for (int i = 0; i < 3; i++) {
        bend = max_d(bend, vec_length(vec_sub(curved.corners[i], straight.corners[i])));
    }
    /* A chord's distance from its arc falls with the square of the number of sections. */
    return 1 + (int)min_d(sqrt(bend / PATH_TOLERANCE), MAX_SECTIONS - 1);
}

/* Returns whether a triangle touches a shape while each corner moves in a straight line, by
 * conservative advancement. `apart` is the separation at the start. */
static bool touches_between(const ConvexProxy *shape, const Triangle *from, const Triangle *to,
                            Separation apart) {
    double fraction = 0;
    for (int i = 0; i < MAX_ADVANCES && apart.distance > 0; i++) {
        double closing = 0;
        for (int k = 0; k < 3; k++) {
            closing =
                max_d(closing, vec_dot(apart.normal, vec_sub(to->corners[k], from->corners[k])));
        }
        if (closing * (1 - fraction) < apart.distance) {
            return false;
        }
        fraction = min_d(fraction + (apart.distance + OVERSHOOT) / closing, 1);
        const Triangle moved = triangle_lerp(from, to, fraction);
        apart = tr_separation(shape, &moved);
    }
    return apart.distance <= 0;
}

VolumeTouch tr_sweep_volume(const Region *region, const TreadBody *body, const ConvexProxy *shape,
                            const SweptTriangle *part) {
    Separation apart = tr_separation(shape, &part->now);
    if (apart.distance <= 0) {
        return VOLUME_ENTERED;
    }
    RelativePath path = {region, body, part, part->before, 0};
    if (body->has_moved) {
        path.first = carried_part(&path, 1);
        path.half_sine = quat_half_sine(quat_delta(body->last_pose.rotation, body->pose.rotation));
    }
    /* The path is followed backward in time, from the present pose. */
    const int sections = count_sections(&path);
    Triangle from = part->now;
    for (int i = 1; i < sections; i++) {
        const Triangle to = part_at(&path, (double)i / sections);
        if (touches_between(shape, &from, &to, apart)) {
            return VOLUME_PASSED;
        }
        from = to;
        apart = tr_separation(shape, &from);
    }
    return touches_between(shape, &from, &path.first, apart) ? VOLUME_PASSED : VOLUME_MISSED;
}
