#include "xr/open_stairs.h"
#include "mover/capsule.h"
#include "xr/probes.h"

/* A line is sampled once for each stair's depth, but no more often than this. */
#define MAX_SAMPLES 64

static Vec3 up_of(const MoverContext *context) { return axes_of(context->mover->frame).y; }

static double max_step_of(const MoverContext *context) {
    return context->capsule.step_height + STEP_ALLOWANCE;
}

/* Finds the first surface between two heights above a point, if it is walkable. */
static TreadStatus find_tread(const MoverContext *context, Vec3 point, double top, double bottom,
                              TreadHit *tread) {
    const Vec3 up = up_of(context);
    TRY(tr_xr_cast_line(context->query, vec_add_scaled(point, up, top),
                        vec_add_scaled(point, up, bottom), wall_filter(context->mover), tread));
    tread->found = tread->found && vec_dot(tread->normal, up) >= walkable_y_of(&context->capsule);
    return success();
}

/* Finds whether a line comes near enough to a surface to pass between two treads. */
static TreadStatus is_near_surface(const MoverContext *context, Vec3 from, Vec3 to, bool *is_near) {
    const TreadConvex sphere = tread_sphere(max_step_of(context) / 2);
    TreadHit hit;
    TRY(tread_cast_convex(context->query, &sphere, (TreadPose){from, quat_identity()},
                          vec_sub(to, from), wall_filter(context->mover), &hit));
    *is_near = hit.found;
    return success();
}

/* Follows the arc to its next point. `lower` is the last tread that the arc was above. Once that
 * tread has ended, `upper` receives any tread overhead that is within a step of it. */
static TreadStatus sample(const MoverContext *context, Vec3 point, TreadHit *lower,
                          TreadHit *upper) {
    const double max_step = max_step_of(context);
    TreadHit below;
    TRY(find_tread(context, point, 0, -max_step, &below));
    if (below.found || !lower->found) {
        *lower = below;
        return success();
    }
    const double top = vec_dot(vec_sub(lower->point, point), up_of(context)) + max_step;
    return top > 0 ? find_tread(context, point, top, 0, upper) : success();
}

TreadStatus tr_xr_stop_at_open_riser(const MoverContext *context, Vec3 from, Vec3 to,
                                     TreadHit *hit) {
    bool is_near = false;
    TRY(is_near_surface(context, from, to, &is_near));
    const Vec3 line = vec_sub(to, from);
    const int count = (int)min_d(vec_length(line) / MIN_STAIR_DEPTH, MAX_SAMPLES) + 1;
    TreadHit lower = {0};
    TreadHit upper = {0};
    /* The samples start one before the line, and leave out its end, which may touch a wall. */
    for (int i = -1; i < count && is_near && !upper.found; i++) {
        TRY(sample(context, vec_add_scaled(from, line, (double)i / count), &lower, &upper));
    }
    *hit = upper.found ? upper : *hit;
    return success();
}
