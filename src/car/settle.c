/* The car falls, pitches and rolls by the least amount that leaves no probe under the ground. The
 * plane solver finds that amount, in a space whose three axes are the height and the two tilts. A
 * rise never becomes velocity, so a kerb does not launch the car: only a lasting slope turns the
 * velocity. */
#include "car/settle.h"
#include "car/collider.h"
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

typedef struct SettleSolver {
    ChassisPose pose; /* The pose that the probes ask for, before it is swept. */
    Probe probes[PROBE_COUNT];
    double fall_to;    /* The height that gravity would take the car to, if there were no ground. */
    bool is_supported; /* The probes carry the car's weight. */
    bool is_touching;  /* At least one probe has reached the ground. */
} SettleSolver;

/* Returns how far a probe rises from its ground when the chassis' up leans by `tilt`, which is in
 * the chassis' own axes. */
static double rise_of(const Probe *probe, Vec3 up, Vec3 tilt) {
    return -vec_dot(tilt, probe->offset) * vec_dot(probe->face, up) / probe->face.y;
}

/* Returns the tilt of the smallest change of pose that brings every probe out of the ground. */
static Vec3 solve_tilt(const CarTick *tick, const SettleSolver *solver, double fall_distance) {
    const Vec3 tilt_per_unit = {1 / (GYRATION * tick->half_extents.x), 0,
                                1 / (GYRATION * tick->half_extents.z)};
    const Vec3 up = solver->pose.axes.y;
    const Vec3 target = vec(0, -fall_distance, 0);
    Planes planes;
    planes.count = 0;
    for (const Probe *probe = solver->probes; probe < solver->probes + PROBE_COUNT; probe++) {
        if (probe->has_ground) {
            const Vec3 normal = vec(rise_of(probe, up, vec(tilt_per_unit.x, 0, 0)), 1,
                                    rise_of(probe, up, vec(0, 0, tilt_per_unit.z)));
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
    Vec3 tilt = solve_tilt(tick, solver, fall_distance);
    const Vec3 up = vec_normalize(vec_add(pose->axes.y, axes_to_parent(&pose->axes, tilt)));
    tilt = up.y >= MIN_SUPPORT_Y ? tilt : vec_all(0);
    double deepest = 0;
    double rise = 0;
    for (Probe *probe = solver->probes; probe < solver->probes + PROBE_COUNT; probe++) {
        if (probe->has_ground) {
            deepest = max_d(deepest, probe->depth + fall_distance);
            probe->depth += fall_distance - rise_of(probe, pose->axes.y, tilt);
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
    const SweepOptions options = {0, 2 * (moved + WALL_SKIN), false};
    const ChassisPose untilted = {wanted->position, now->yaw, now->heading, now->axes};
    SweepResult result;
    return !(tr_car_sweep(tick, wanted, options, &result) ||
             tr_car_sweep(tick, &untilted, options, &result)) ||
           result.has_touched;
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
        tr_car_sweep(tick, &lower, (SweepOptions){0, 2 * TRIAL_FALL, false}, &result);
    const double fallen = here.position.y - tick->pose.position.y;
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
    if (vec_dot(tick->velocity, path_normal) > 0) {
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
static void coast_on_steep(CarTick *tick) {
    const Vec3 normal = tick->ground.normal;
    if (tick->car->memory.is_supported) {
        const double into = min_d(vec_dot(tick->velocity, normal), 0);
        tick->velocity = vec_add_scaled(tick->velocity, normal, -into);
    }
    tick->car->memory.path_normal = normal;
    tick->ground = (TreadContact){0};
}

/* Returns whether the wheels or the chassis are on the ground. Wheels that were on the ground stay
 * on it while it is within the kerb height of them. */
static bool find_ground(CarTick *tick, const SettleSolver *solver, bool has_touched) {
    TreadCarMemory *memory = &tick->car->memory;
    const double kerb = tick->tuning->kerb_height;
    const bool is_on_wheels =
        (tick->ground.touching || solver->is_touching) &&
        stand_on_wheels(tick, solver->probes, solver->is_touching ? TOUCH_PER_KERB * kerb : kerb);
    const Vec3 face = tick->ground.normal;
    const bool is_steep = is_on_wheels && face.y < tick->walkable_y;
    const Vec3 down = is_steep ? vec_normalize(along_plane(horizontal(face), face)) : vec(0, -1, 0);
    memory->is_bottomed_out =
        has_touched && (is_steep || !solver->is_supported) && stand_on_chassis(tick, down);
    memory->overhangs = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        memory->overhangs |= (uint8_t)((unsigned)!solver->probes[1 + corner].has_ground << corner);
    }
    memory->is_supported = solver->is_supported || memory->is_bottomed_out;
    return is_on_wheels || memory->is_bottomed_out;
}

void tr_car_settle(CarTick *tick, double fall_distance, bool has_touched) {
    TreadCarMemory *memory = &tick->car->memory;
    const bool was_grounded = tick->ground.touching;
    SettleSolver solver;
    solver.pose = tick->pose;
    solver.fall_to = tick->pose.position.y - fall_distance;
    solver.is_touching = false;
    for (int iteration = 1; iterate(tick, &solver) > SMALL_TILT && iteration < MAX_ITERATIONS;) {
        iteration++;
    }
    has_touched |= sweep_to(tick, &solver.pose) || memory->is_bottomed_out;
    if (!find_ground(tick, &solver, has_touched)) {
        tick->ground = (TreadContact){0};
        memory->path_normal = vec(0, 1, 0);
    } else if (tick->ground.normal.y < tick->walkable_y) {
        coast_on_steep(tick);
    } else {
        if (!was_grounded) {
            tick->has_landed = true;
            record_impact(tick, -vec_dot(tick->velocity, tick->ground.normal), tick->ground.normal,
                          tick->ground.body);
        }
        if (memory->is_supported) {
            follow_ground(tick, &solver.probes[MIDDLE_PROBE]);
        }
    }
}
