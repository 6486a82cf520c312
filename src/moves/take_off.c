#include "moves/take_off.h"
#include "mover/capsule.h"
#include "moves/probes/ground.h"

/* A jump uphill leaves the slope with at least this fraction of the jump speed. */
#define CLEARING_FRACTION 0.6

/* It passes the top of the slope with at most this fraction of the jump speed. The rest is room for
 * the edges of stairs, which raise it. */
#define TOP_FRACTION 0.9

/* The ground ahead is sampled by rays this many radii apart, or by MAX_SAMPLES rays if that is
 * fewer. */
#define SPACING_PER_RADIUS 1.25
#define MAX_SAMPLES 32

/* These bound the search, in m/s and s. With hardly any gravity, it would otherwise leave the
 * level. */
#define MAX_RUNNING_SPEED 100.0
#define MAX_RISE_TIME 5.0

typedef struct Top {
    double height;   /* In m above the feet. */
    double fraction; /* The ground has not reached that height before this fraction of the path. */
} Top;

/* Finds where the ground ends its climb along a horizontal path, from
 * the height `start`. The search follows the ground, so that it finds no roof, and ends where the
 * ground falls away or cannot be walked on. Ground that does not rise at once counts as flat. */
static TreadStatus find_top(const MoverContext *context, Vec3 path, double start, Top *top) {
    const TreadMoverTuning *capsule = &context->capsule;
    const double length = vec_length(path);
    const int count = (int)clamp(length / (SPACING_PER_RADIUS * capsule->radius), 1, MAX_SAMPLES);
    const double walkable_y = walkable_y_of(capsule);
    const double max_rise =
        capsule->step_height + length / count * sqrt(1 - walkable_y * walkable_y) / walkable_y;
    *top = (Top){start, 0};
    for (int i = 1; i <= count; i++) {
        const double lowest = top->height + (i == 1 ? MIN_STEP_HEIGHT : -MIN_STEP_HEIGHT);
        TreadHit ground;
        TRY(tr_probe_ground(context, vec_scale(path, (double)i / count), lowest,
                            max_d(top->height + max_rise, lowest), &ground));
        if (!ground.found) {
            break;
        }
        const double height = ground.point.y;
        *top = (Top){height,
                     height > top->height + MIN_STEP_HEIGHT ? (i - 1.0) / count : top->fraction};
    }
    return success();
}

TreadStatus tr_take_off_speed(const MoverContext *context, Vec3 velocity, double jump_speed,
                              double gravity, double *speed) {
    const TreadMoverTuning *capsule = &context->capsule;
    const Vec3 run = vec_clamp_length(horizontal(velocity), MAX_RUNNING_SPEED);
    *speed = jump_speed;
    if (!context->mover->ground.touching || vec_is_zero(run) || jump_speed <= 0 ||
        jump_speed > gravity * MAX_RISE_TIME) {
        return success();
    }
    const double flight_time = 2 * CLEARING_FRACTION * jump_speed / gravity;
    TreadHit underfoot;
    Top landing;
    TRY(tr_probe_ground(context, vec_all(0), -capsule->radius - capsule->step_height,
                        capsule->radius, &underfoot));
    const double start = underfoot.point.y;
    TRY(find_top(context, vec_scale(run, flight_time), start, &landing));
    const double clearing = (landing.height - start) / flight_time + CLEARING_FRACTION * jump_speed;
    if (clearing <= jump_speed) {
        return success();
    }
    /* If the slope ends, the jump may rise no farther above its top than a jump does on the flat.
     * That holds whether the jump flies over the top or skims up to it. */
    const double rise_time = min_d(clearing / gravity, MAX_RISE_TIME);
    Top top;
    TRY(find_top(context, vec_scale(run, rise_time), start, &top));
    const double at_top = TOP_FRACTION * jump_speed;
    const double flying = sqrt(at_top * at_top + 2 * gravity * max_d(top.height, 0));
    const double skimming = at_top + gravity * rise_time * top.fraction;
    *speed = max_d(min_d(clearing, min_d(flying, skimming)), jump_speed);
    return success();
}
