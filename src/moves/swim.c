#include "moves/swim.h"
#include "base/trig.h"
#include "mover/tolerances.h"
#include "mover/volumes.h"
#include "moves/accelerate.h"
#include "moves/mantle.h"

/* These are depths of the feet, as fractions of the standing height. */
#define SUBMERGED 0.85 /* From here down, the body is under water. */
#define FLOATING 0.75  /* The body floats here, with its eyes out. */
#define STRANDED 0.5   /* Above this, the body stops swimming. */
#define WADING 0.3     /* From here down, the body can climb a bank. */

/* A swimmer floats up at no more than this many m/s, and closes on the surface at this rate, in
 * 1/s. */
#define FLOATING_SPEED 1.5
#define SURFACING_RATE 4.0

/* A swimmer accelerates at this many m/s², plus DRAG for each m/s that it is off its target. The
 * drag breaks a plunge. */
#define SWIMMING_ACCELERATION 10.0
#define DRAG 4.0

/* While the look is within this angle of horizontal, the body swims along the surface. */
#define DIVING_PITCH (15 * TREAD_DEGREES)

#define MAX_ITERATIONS 16

typedef struct Water {
    const MoveContext *move;
    double height;
    double depth; /* The depth of the feet in m. It is zero or less out of the water. */
    Vec3 current; /* The water's velocity, in m/s. */
} Water;

/* Returns how far from the feet the capsule's axis leaves a shape, going up for a `side` of 1 and
 * down for -1, or -DBL_MAX if the axis misses the shape. This is a ray cast from outside, by
 * conservative advancement. */
static double axis_exit(const ConvexProxy *shape, double side) {
    double distance = tr_proxy_extent(shape, vec(0, side, 0)) + 1;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        const Vec3 point = vec(0, side * distance, 0);
        const Separation gap = tr_separation(shape, &(Triangle){{point, point, point}, 0});
        if (gap.distance <= FLOAT_ERROR) {
            return distance;
        }
        if (-side * gap.normal.y <= SAME_NORMAL) {
            break;
        }
        distance -= gap.distance / (-side * gap.normal.y);
    }
    return -DBL_MAX;
}

/* Water that begins above the chest, as in a floating tank, does not count. */
static void visit_water(void *user, const TreadBody *body, const ConvexProxy *shape) {
    Water *water = user;
    const double depth = axis_exit(shape, 1);
    if (depth > water->depth && -axis_exit(shape, -1) <= SUBMERGED * water->height) {
        const Axes axes = axes_of(body->pose.rotation);
        water->depth = depth;
        water->current = axes_to_local(&water->move->axes, axes_to_parent(&axes, body->flow));
    }
}

static bool is_afloat(const Water *water, bool was_swimming) {
    const bool is_grounded = water->move->context.mover->ground.touching;
    return water->depth >= (was_swimming && !is_grounded ? STRANDED : FLOATING) * water->height;
}

/* A dive begins with a look or a button, and lasts while the body swims on beneath the surface. */
static bool dives(const Water *water, const SwimRules *rules, bool was_diving) {
    const MoveContext *move = water->move;
    const double ahead = vec_dot(move->stick, move->forward);
    const bool is_aimed = fabs(move->pitch) > DIVING_PITCH && ahead != 0;
    if (water->depth < SUBMERGED * water->height) {
        return rules->rise < 0 || (is_aimed && ahead * move->pitch < 0);
    }
    return rules->rise != 0 || is_aimed || (was_diving && vec_length2(move->stick) > 0);
}

static void stroke(const Water *water, const SwimRules *rules, bool is_diving, MoveContext *move) {
    const double dt = move->context.dt;
    const double to_surface =
        (water->depth - FLOATING * water->height) * (1 - tr_decay(SURFACING_RATE * dt)) / dt;
    Vec3 target =
        vec_scale(is_diving ? stick_along_look(move, rules->rise) : move->stick, rules->speed);
    target.y = min_d(is_diving ? target.y : FLOATING_SPEED, to_surface);
    target = vec_add(target, water->current);
    const double rate = SWIMMING_ACCELERATION + DRAG * vec_length(vec_sub(target, move->velocity));
    move->displacement = accelerate(&move->velocity, target, rate, dt);
}

TreadStatus tr_swim(bool *is_diving, TreadMantle *mantle, const SwimRules *rules, MoveContext *move,
                    bool *is_swimming) {
    Water water = {.move = move, .height = rules->height};
    TRY(tr_visit_volumes(&move->context, TREAD_KIND_WATER, 0, visit_water, &water));
    *is_swimming = is_afloat(&water, *is_swimming);
    *is_diving = *is_swimming && dives(&water, rules, *is_diving);
    if (*is_swimming) {
        stroke(&water, rules, *is_diving, move);
    }
    const bool is_at_surface =
        within(water.depth, WADING * rules->height, SUBMERGED * rules->height) && !*is_diving;
    return is_at_surface ? tr_find_wall_top(mantle, move, water.depth + rules->bank_height)
                         : success();
}
