#include "moves/take_off.h"
#include "mover/capsule.h"

/* A jump uphill leaves the slope with at least this fraction of the jump speed. */
#define CLEARING_FRACTION 0.6

/* The ground ahead is sampled by rays this many radii apart, or by MAX_SAMPLES rays if that is
 * fewer. */
#define SPACING_PER_RADIUS 1.25
#define MAX_SAMPLES 32

/* Finds the height above the feet of walkable ground at an offset from them, between two heights.
 * If there is none, the height is -DBL_MAX. */
static TreadStatus sample_ground(const MoverContext *context, Vec3 offset, double lowest,
                                 double highest, double *height) {
    const TreadMover *mover = context->mover;
    const Axes axes = axes_of(mover->frame);
    const Vec3 start = vec_add(mover->position, axes_to_parent(&axes, at_height(offset, highest)));
    TreadHit hit;
    TRY(tread_cast_ray(context->query, start, vec_scale(axes.y, lowest - highest),
                       solid_filter(mover), &hit));
    const bool is_ground = hit.found && hit.fraction > 0 &&
                           vec_dot(hit.normal, axes.y) >= walkable_y_of(&context->capsule);
    *height = is_ground ? highest + hit.fraction * (lowest - highest) : -DBL_MAX;
    return success();
}

/* Finds how much the ground rises along a horizontal path. The search follows the ground, so that
 * it finds no roof, and ends where the ground falls away or cannot be walked on. Ground that does
 * not rise at once counts as flat. */
static TreadStatus find_climb(const MoverContext *context, Vec3 path, double *climb) {
    const TreadMoverTuning *capsule = &context->capsule;
    const double length = vec_length(path);
    const int count = (int)clamp(length / (SPACING_PER_RADIUS * capsule->radius), 1, MAX_SAMPLES);
    const double walkable_y = walkable_y_of(capsule);
    const double max_rise =
        capsule->step_height + length / count * sqrt(1 - walkable_y * walkable_y) / walkable_y;
    double start = 0;
    TRY(sample_ground(context, vec_all(0), -capsule->radius - capsule->step_height, capsule->radius,
                      &start));
    start = start > -DBL_MAX ? start : 0;
    *climb = 0;
    for (int i = 1; i <= count; i++) {
        const double last = start + *climb;
        double height = 0;
        TRY(sample_ground(context, vec_scale(path, (double)i / count), last - MIN_STEP_HEIGHT,
                          last + max_rise, &height));
        if (height < last + (i == 1 ? MIN_STEP_HEIGHT : -MIN_STEP_HEIGHT)) {
            break;
        }
        *climb = height - start;
    }
    return success();
}

TreadStatus tr_take_off_speed(const MoverContext *context, Vec3 velocity, double jump_speed,
                              double gravity, double *speed) {
    const double max_time =
        10; /* In s. With hardly any gravity, the search would leave the level. */
    const Vec3 run = vec_clamp_length(horizontal(velocity),
                                      MAX_SAMPLES * context->capsule.height / CLEARING_FRACTION);
    *speed = jump_speed;
    if (!context->mover->ground.touching || vec_is_zero(run) || jump_speed == 0 ||
        2 * jump_speed > gravity * max_time) {
        return success();
    }
    const double flight_time = 2 * CLEARING_FRACTION * jump_speed / gravity;
    double climb = 0;
    TRY(find_climb(context, vec_scale(run, flight_time), &climb));
    const double clearing = climb / flight_time + CLEARING_FRACTION * jump_speed;
    if (clearing <= jump_speed) {
        return success();
    }
    /* If the slope ends, the jump may rise no farther above its top than a jump does on the flat.
     */
    double top = 0;
    TRY(find_climb(context, vec_scale(run, min_d(clearing / gravity, max_time)), &top));
    *speed = min_d(clearing, sqrt(jump_speed * jump_speed + 2 * gravity * max_d(top, climb)));
    return success();
}
