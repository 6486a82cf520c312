/* The car falls, pitches and rolls by the least amount that leaves no probe under the ground. The
 * plane solver finds that amount, in a space whose three axes are the height and the two tilts. A
 * rise never becomes velocity, so a kerb does not launch the car: only a lasting slope turns the
 * velocity. */
#include "car/settle.h"
#include "car/belly.h"
#include "car/collider.h"
#include "car/frame.h"
#include "car/probes.h"

/* The radius of gyration, as a fraction of the half length and of the half width. It is small, so
 * that the car tilts to match the ground before it rises. */
#define GYRATION 0.3

/* The ground supports the car if it touches the middle probe, or raises the centre by this fraction
 * of the deepest probe's depth. Ground under one end alone raises the centre by only GYRATION
 * squared. */
#define MIN_SUPPORT_FRACTION 0.2

/* One iteration tilts the chassis by at most this angle, in rad. */
#define MAX_TILT 0.5

/* After a larger tilt than this, in rad, the probes are cast again. */
#define SMALL_TILT 0.02

#define MAX_ITERATIONS 4

/* A probe within this fraction of the kerb height of the ground is touching it, and counts toward
 * the ground's normal, grip and drag. */
#define TOUCH_PER_KERB 0.1

/* The chassis itself is supported if a trial fall covers less than this fraction of its
 * distance. */
#define BLOCKED_FALL_FRACTION 0.25

/* A car that lies on its belly is tipping if its ends move by this fraction of its fall. */
#define MIN_TIPPING_FRACTION 0.25

/* A car that is thrown higher off the ground than this fraction of the kerb height is in the air.
 */
#define MIN_HOP_PER_KERB 0.25

/* A car whose middle is thrown higher than this fraction of the kerb height lands afterward, even
 * if one end has trailed on the ground. */
#define MIN_SKIM_PER_KERB 0.5

/* A skim, or a slide down a steep face, ends in a landing only from this closing speed, in m/s. */
#define MIN_SOFT_LANDING_SPEED 1.0

typedef struct SettleSolver {
    ChassisPose pose; /* The pose that the probes ask for, before it is swept. */
    Probe probes[PROBE_COUNT];
    Probe belly[BELLY_PROBE_COUNT];
    bool uses_belly;   /* The chassis may be on the ground, so `belly` is filled in. */
    double fall_to;    /* The height that gravity would take the car to, if there were no ground. */
    bool is_supported; /* The probes carry the car's weight. */
    bool is_touching;  /* At least one probe has reached the ground. */
} SettleSolver;

/* Returns how far a probe rises from its ground when the chassis' up leans by `tilt`, which is in
 * the chassis' own axes. The heading is fixed as seen from above, so a rolled chassis also twists
 * about its up as it pitches. */
static inline double rise_of(const Probe *probe, const Axes *axes, Vec3 tilt) {
    const Vec3 offset = probe->offset;
    const double twist = tilt.z * axes->x.y / axes->y.y;
    const Vec3 displacement = vec(-twist * offset.z, -vec_dot(tilt, offset), twist * offset.x);
    return vec_dot(probe->face, axes_to_parent(axes, displacement)) / probe->face.y;
}

/* Returns the tilt of the smallest change of pose that brings every probe out of the ground. */
static Vec3 solve_tilt(const CarTick *tick, const SettleSolver *solver, double fall_distance) {
    const Vec3 tilt_per_unit = {1 / (GYRATION * tick->half_extents.x), 0,
                                1 / (GYRATION * tick->half_extents.z)};
    const Axes *axes = &solver->pose.axes;
    const Vec3 target = vec(0, -fall_distance, 0);
    Planes planes;
    planes.count = 0;
    for (int i = 0; i < PROBE_COUNT + (solver->uses_belly ? BELLY_PROBE_COUNT : 0); i++) {
        const Probe *probe = i < PROBE_COUNT ? &solver->probes[i] : &solver->belly[i - PROBE_COUNT];
        if (probe->has_ground) {
            const Vec3 normal = vec(rise_of(probe, axes, vec(tilt_per_unit.x, 0, 0)), 1,
                                    rise_of(probe, axes, vec(0, 0, tilt_per_unit.z)));
            const double scale = 1 / vec_length(normal);
            tr_planes_add(&planes, (Plane){vec_scale(normal, scale), probe->depth * scale}, target);
        }
    }
    ActivePlanes active;
    Vec3 nearest = target;
    tr_planes_solve(&planes, target, &nearest, &active);
    return vec_clamp_length(vec_mul(nearest, tilt_per_unit), MAX_TILT);
}

/* Casts the probes, and then moves the solver's pose and updates the probes' depths to match.
 * Returns the angle by which the pose tilted. */
static double iterate(CarTick *tick, SettleSolver *solver) {
    ChassisPose *pose = &solver->pose;
    const double fall_distance = pose->position.y - solver->fall_to;
    tr_car_probe_all(tick, pose, wheel_reach(tick) + max_d(fall_distance, 0), solver->probes);
    if (solver->uses_belly) {
        tr_car_probe_belly(tick, pose, solver->belly);
    }
    Vec3 tilt = solve_tilt(tick, solver, fall_distance);
    const Vec3 up = vec_normalize(vec_add(pose->axes.y, axes_to_parent(&pose->axes, tilt)));
    tilt = up.y >= MIN_SUPPORT_Y ? tilt : vec_all(0);
    double deepest = 0;
    double rise = 0;
    for (Probe *probe = solver->probes; probe < solver->probes + PROBE_COUNT; probe++) {
        if (probe->has_ground) {
            deepest = max_d(deepest, probe->depth + fall_distance);
            probe->depth += fall_distance - rise_of(probe, &pose->axes, tilt);
            rise = max_d(rise, probe->depth);
        }
    }
    for (Probe *probe = solver->probes; probe < solver->probes + PROBE_COUNT; probe++) {
        probe->depth = probe->has_ground ? probe->depth - rise : -DBL_MAX;
    }
    solver->is_touching |= deepest > 0;
    solver->is_supported = deepest > 0 && (rise > MIN_SUPPORT_FRACTION * deepest ||
                                           solver->probes[MIDDLE_PROBE].depth == 0);
    pose->position.y = solver->fall_to + rise;
    if (vec_length2(tilt) > 0) {
        pose->axes = heading_axes(pose->heading, up);
    }
    return vec_length(tilt);
}

/* Sweeps the chassis to the `wanted` pose, without the tilt if the tilt does not fit. Returns
 * whether the chassis touched anything. */
static bool sweep_to(CarTick *tick, const ChassisPose *wanted) {
    const ChassisPose *now = &tick->pose;
    const double moved = fabs(wanted->position.y - now->position.y) +
                         vec_length(vec_sub(wanted->axes.y, now->axes.y)) * tick->tuning->length;
    if (moved == 0) {
        return false;
    }
    const SweepOptions options = {.max_correction = 2 * (moved + WALL_SKIN)};
    const ChassisPose untilted = {wanted->position, now->yaw, now->heading, now->axes};
    SweepResult result;
    const ChassisPose before = *now;
    const bool has_touched = !(tr_car_sweep(tick, wanted, options, &result) ||
                               tr_car_sweep(tick, &untilted, options, &result)) ||
                             result.has_touched;
    /* A tumbling car's probes push it at a slant, and a wall would turn that push into a climb. */
    if (has_touched && is_tumbling(tick)) {
        tick->pose = before;
    }
    return has_touched;
}

static void set_ground(CarTick *tick, const ShapeInfo *shape, Vec3 normal) {
    tick->ground = (TreadContact){true, shape->surface, shape->body, normal};
    tick->car->memory.surface_velocity =
        shape->has_surface_velocity ? vec_load(shape->surface_velocity) : vec_all(0);
    tick->car->grip = shape->grip;
    tick->car->drag = shape->drag;
    tick->on_dynamic = shape->is_dynamic;
}

/* Returns a probe on the body that is under the most probes, counting those within `gap` of the
 * ground. The body that was the ground before wins a tie. Returns NULL if no probe counts. */
static const Probe *majority_probe(const CarTick *tick, const Probe *probes, double gap) {
    const Probe *best = NULL;
    int max_votes = 0;
    for (const Probe *probe = probes; probe < probes + PROBE_COUNT; probe++) {
        if (probe->depth < -gap || (best != NULL && best->shape.body == probe->shape.body)) {
            continue;
        }
        int votes = probe->shape.body == tick->ground.body;
        for (const Probe *other = probes; other < probes + PROBE_COUNT; other++) {
            votes += other->depth >= -gap && other->shape.body == probe->shape.body ? 2 : 0;
        }
        best = votes > max_votes ? probe : best;
        max_votes = votes > max_votes ? votes : max_votes;
    }
    return best;
}

/* Returns the direction in which the bank rule tries to slide the car. That is the chassis' lean if
 * it is past the slope limit, or else away from any steep faces under the probes, or else zero. */
static Vec3 downhill_of(const CarTick *tick, const Probe *probes) {
    const Vec3 lean = horizontal(tick->pose.axes.y);
    const double allowance = tick->car->memory.is_bottomed_out ? 0 : TILT_ALLOWANCE;
    if (is_past_slope_limit(tick, vec_length(lean), allowance)) {
        return vec_normalize(lean);
    }
    Vec3 push = vec_all(0);
    for (const Probe *probe = probes; probe < probes + PROBE_COUNT; probe++) {
        if (probe->depth >= -TOUCH_PER_KERB * tick->tuning->kerb_height &&
            probe->face.y < tick->walkable_y) {
            push = vec_add_scaled(push, horizontal(probe->face), 1 / probe->face.y);
        }
    }
    return vec_normalize(push);
}

/* Sets the ground from the probes within `gap` of it. Returns false if there are none. */
static bool stand_on_wheels(CarTick *tick, const Probe *probes, double gap) {
    const Probe *best = majority_probe(tick, probes, gap);
    if (best == NULL) {
        return false;
    }
    Vec3 faces = vec_all(0);
    Vec3 sums = vec_all(0); /* X sums the grips, Y sums the drags, and Z counts the probes. */
    for (const Probe *probe = probes; probe < probes + PROBE_COUNT; probe++) {
        if (probe->depth >= -gap) {
            faces = vec_add(faces, probe->face);
            sums = vec_add(sums, vec(probe->shape.grip, probe->shape.drag, 1));
        }
    }
    set_ground(tick, &best->shape, vec_normalize(faces));
    tick->car->grip = sums.x / sums.z;
    tick->car->drag = sums.y / sums.z;
    return true;
}

/* The bottoming-out rule: a car that lies on its chassis, or is wedged between steep faces, can
 * still drive. `down` is the unit direction in which the car would slide. Returns whether the
 * chassis is supported. */
static bool stand_on_chassis(CarTick *tick, Vec3 down) {
    const ChassisPose here = tick->pose;
    ChassisPose lower = here;
    SweepResult result;
    lower.position = vec_add_scaled(here.position, down, TRIAL_FALL);
    const bool has_moved =
        tr_car_sweep(tick, &lower, (SweepOptions){.max_correction = 2 * TRIAL_FALL}, &result);
    /* On a steep face, a wall may turn the trial into the face, which only the probes find. */
    const double fallen =
        here.position.y - tick->pose.position.y -
        (has_moved && result.has_touched && down.y > -1 ? tr_car_deepest_probe(tick, &tick->pose)
                                                        : 0);
    tick->pose = here;
    if (!result.has_touched ||
        (has_moved && fallen > BLOCKED_FALL_FRACTION * TRIAL_FALL * -down.y)) {
        return false;
    }
    /* Between steep faces, the only open direction is along the chassis. */
    const Vec3 open_normal = here.axes.y.y >= tick->walkable_y ? here.axes.y : vec(0, 1, 0);
    set_ground(tick, &result.support_shape,
               result.support_normal.y >= tick->walkable_y ? result.support_normal : open_normal);
    return true;
}

/* The launch rule: the velocity follows the face under the car's middle, but turns upward only as
 * far as the chassis has pitched, so a short bevel does not throw the car into the air. */
static Vec3 next_path_normal(const CarTick *tick, const Probe *middle) {
    const Vec3 path_normal = tick->car->memory.path_normal;
    const double by_path = along_plane(tick->velocity, path_normal).y;
    const Vec3 face = middle->has_ground && middle->face.y >= tick->walkable_y
                          ? middle->face
                          : tick->ground.normal;
    const double by_face = along_plane(tick->velocity, face).y;
    const double by_chassis = along_plane(tick->velocity, tick->pose.axes.y).y;
    if (by_face <= max_d(by_path, by_chassis)) {
        return face;
    }
    return by_chassis > by_path ? tick->pose.axes.y : path_normal;
}

/* A velocity that runs into the ground is turned along the ground, and keeps its speed. The result
 * may pass the substep's speed limit only by what gravity took in a small hop. */
static void follow_ground(CarTick *tick, const Probe *middle) {
    TreadCarMemory *memory = &tick->car->memory;
    const Vec3 path_normal = next_path_normal(tick, middle);
    if (vec_dot(tick->velocity, path_normal) > 0 && !tick->is_clinging) {
        return;
    }
    const Axes before = heading_axes(tick->pose.heading, memory->path_normal);
    const Axes after = heading_axes(tick->pose.heading, path_normal);
    const Vec3 along = along_plane(tick->velocity, memory->path_normal);
    const double hop = min_d(fabs(tick->velocity.y - along.y), MAX_OFF_PLANE_SPEED);
    tick->velocity = vec_clamp_length(
        axes_to_parent(&after, horizontal(axes_to_local(&before, along))), tick->max_speed + hop);
    memory->path_normal = path_normal;
}

/* Ground that is too steep gives no traction, and only stops the car from going through it. */
static void coast_on_steep(CarTick *tick, bool was_falling) {
    const Vec3 normal = tick->ground.normal;
    if (tick->car->memory.is_supported) {
        const double into = min_d(vec_dot(tick->velocity, normal), 0);
        tick->velocity = vec_add_scaled(tick->velocity, normal, -into);
        if (was_falling) {
            record_hit(tick, -into, normal, tick->ground.body);
        }
    }
    tick->car->memory.path_normal = normal;
    tick->ground = (TreadContact){0};
}

/* Returns how fast the car rises from the plane of a probe's ground, in m/s. */
static double rate_of_leaving(const CarTick *tick, const Probe *probe) {
    return vec_dot(tick->velocity, probe->face) / probe->face.y;
}

/* The hop rule: returns whether the car is flying away from the ground under every probe, and will
 * clear it by a visible height. A car that only rolls off a kerb is not flying away. */
static bool is_hopping(const CarTick *tick, const Probe *probes) {
    const double min_height = MIN_HOP_PER_KERB * tick->tuning->kerb_height;
    for (const Probe *probe = probes; probe < probes + PROBE_COUNT; probe++) {
        if (probe->has_ground && probe->depth >= -tick->tuning->kerb_height) {
            const double rate = rate_of_leaving(tick, probe);
            if (rate < MAX_OFF_PLANE_SPEED ||
                rate * rate < 2 * tick->gravity * (min_height + probe->depth)) {
                return false;
            }
        }
    }
    return true;
}

/* Returns whether the wheels or the chassis are on the ground. Unless the car hops, wheels that
 * were on the ground stay on it while it is within the kerb height of them. */
static bool find_ground(CarTick *tick, const SettleSolver *solver, bool has_touched,
                        bool is_tipping) {
    TreadCarMemory *memory = &tick->car->memory;
    const double kerb = tick->tuning->kerb_height;
    const bool is_on_wheels =
        (solver->is_touching || (tick->ground.touching && !is_hopping(tick, solver->probes))) &&
        stand_on_wheels(tick, solver->probes, solver->is_touching ? TOUCH_PER_KERB * kerb : kerb);
    const Vec3 face = tick->ground.normal;
    const bool is_steep = is_on_wheels && face.y < tick->walkable_y;
    const Vec3 down = is_steep ? vec_normalize(along_plane(horizontal(face), face)) : vec(0, -1, 0);
    memory->is_bottomed_out = has_touched && !is_tumbling(tick) &&
                              (is_steep || !solver->is_supported) && stand_on_chassis(tick, down);
    memory->overhangs = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        memory->overhangs |= (uint8_t)((unsigned)!solver->probes[1 + corner].has_ground << corner);
    }
    memory->is_supported = solver->is_supported || (memory->is_bottomed_out && !is_tipping);
    return is_on_wheels || memory->is_bottomed_out;
}

/* Returns whether the car's middle is thrown off the ground, even if one end trails on it. */
static bool is_thrown(const CarTick *tick, const Probe *middle) {
    const double rate = middle->has_ground ? rate_of_leaving(tick, middle) : 0;
    return rate >= MAX_OFF_PLANE_SPEED &&
           rate * rate >= 2 * tick->gravity * MIN_SKIM_PER_KERB * tick->tuning->kerb_height;
}

/* Raises a landing if the car meets the ground at `min_speed` or more. */
static void land(CarTick *tick, double min_speed) {
    const double speed = -vec_dot(tick->velocity, tick->ground.normal);
    if (speed >= min_speed) {
        tick->has_landed = true;
        record_impact(tick, speed, tick->ground.normal, tick->ground.body);
    }
}

/* Returns whether the car is driving up a steep road. Near a lip its front wheels have nothing to
 * follow, so it skips for a moment, which is no landing. */
static bool is_climbing_a_wall(const CarTick *tick) {
    return tick->gravity_up.y < tick->walkable_y && !tick->car->memory.is_in_hop &&
           vec_dot(tick->velocity, tick->gravity_up) > 0;
}

/* Finishes a settling that ends on walkable ground. `before` is the memory from its start. */
static void take_ground(CarTick *tick, const Probe *probes, const TreadCarMemory *before,
                        bool was_grounded) {
    TreadCarMemory *memory = &tick->car->memory;
    memory->downhill = downhill_of(tick, probes);
    /* At the foot of a steep face, the ground's normal is walkable and steep by turns. A car that
     * slides down there lands only once the ground takes its weight. */
    const bool is_leaving_face =
        !was_grounded && before->path_normal.y < tick->walkable_y && !memory->is_supported;
    if (!was_grounded && !is_leaving_face && !is_climbing_a_wall(tick)) {
        land(tick, before->is_supported ? MIN_SOFT_LANDING_SPEED : -DBL_MAX);
    } else if (before->is_skimming && memory->is_supported && !is_climbing_a_wall(tick)) {
        land(tick, MIN_SOFT_LANDING_SPEED);
    }
    if (memory->is_supported) {
        follow_ground(tick, &probes[MIDDLE_PROBE]);
    } else {
        memory->is_skimming =
            before->is_skimming || is_leaving_face || is_thrown(tick, &probes[MIDDLE_PROBE]);
    }
}

void tr_car_settle(CarTick *tick, double fall_distance, bool has_touched) {
    TreadCarMemory *memory = &tick->car->memory;
    const bool was_grounded = tick->ground.touching;
    const TreadCarMemory before = *memory;
    const Vec3 old_up = tick->pose.axes.y;
    SettleSolver solver;
    solver.uses_belly = memory->is_bottomed_out;
    solver.pose = tick->pose;
    solver.fall_to = tick->pose.position.y - fall_distance;
    solver.is_touching = false;
    for (int iteration = 1; iterate(tick, &solver) > SMALL_TILT && iteration < MAX_ITERATIONS;) {
        iteration++;
    }
    has_touched |= sweep_to(tick, &solver.pose) || memory->is_bottomed_out;
    /* The tipping rule: a belly that the car tips over is no support, so gravity speeds the tilt.
     */
    const bool is_tipping =
        solver.uses_belly && vec_length(vec_sub(tick->pose.axes.y, old_up)) * tick->half_extents.z >
                                 MIN_TIPPING_FRACTION * fall_distance + FLOAT_ERROR;
    memory->downhill = vec_all(0);
    memory->is_skimming = false;
    memory->is_over_road = solver.probes[MIDDLE_PROBE].has_ground;
    memory->road =
        memory->is_over_road ? vec_normalize(solver.probes[MIDDLE_PROBE].face) : memory->road;
    if (!find_ground(tick, &solver, has_touched, is_tipping)) {
        tick->ground = (TreadContact){0};
        memory->path_normal = vec(0, 1, 0);
    } else if (gives_traction(tick, tick->ground.normal)) {
        take_ground(tick, solver.probes, &before, was_grounded);
    } else if (was_grounded && !is_tumbling(tick) && tr_car_runs_onto_pipe(tick)) {
        memory->is_on_pipe = !tick->car->is_sticking;
        take_ground(tick, solver.probes, &before, was_grounded);
    } else {
        coast_on_steep(tick, !was_grounded && !before.is_supported);
    }
}
