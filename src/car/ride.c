/* The scene has already moved, so a ride plays the tick again in substeps so short that nothing can
 * be crossed. In each substep the bodies advance, the platform carries the car, and the chassis is
 * depenetrated. */
#include "car/ride.h"
#include "car/collider.h"
#include "car/crush.h"
#include "car/probes.h"
#include "mover/moving_bodies.h"

/* In one substep, a body advances by at most this fraction of the chassis' smallest half extent. */
#define PUSH_PER_HALF_EXTENT 0.8

/* Substeps grow longer rather than pass this number. */
#define MAX_SUBSTEPS 4096

/* A body that catches no more of the chassis than this, in m, nudges the car, and neither crushes
 * nor raises it. */
#define BRUSH_DISTANCE 0.05

/* Returns how far a body may advance in one substep. */
static double max_push(const CarTick *tick) {
    return PUSH_PER_HALF_EXTENT *
           min_d(min_d(tick->half_extents.x, tick->half_extents.y), tick->half_extents.z);
}

/* Finds the moving bodies that could reach the chassis in the next substep. */
static void find_bodies(CarTick *tick, MovingBodies *bodies) {
    if (!scene_may_hold(tick->scene.query, TREAD_HOLDS_MOVED)) {
        bodies->max_displacement = 0;
        bodies->has_platform = false;
        return;
    }
    const double reach = 2 * max_push(tick) + 2 * tick->tuning->kerb_height;
    const Region region = car_region(tick, box_expanded(chassis_bounds(tick, &tick->pose), reach),
                                     tick->scene.region.filter.kinds);
    local_scene_note(&tick->scene, tr_find_moving_bodies(tick->scene.query, &region,
                                                         vec_length(tick->half_extents) + reach,
                                                         tick->ground.body, bodies));
}

/* Returns the chassis' pose after its platform has gone from one pose to another. */
static ChassisPose carried_pose(const CarTick *tick, TreadPose from, TreadPose to) {
    const ChassisPose *pose = &tick->pose;
    const TreadQuat change = quat_delta(from.rotation, to.rotation);
    const Vec3 axis = to_local_vector(&tick->scene, vec(change.x, change.y, change.z));
    const Vec3 up = tread_rotate((TreadQuat){axis.x, axis.y, axis.z, change.w}, pose->axes.y);
    const Vec3 displacement =
        pose_displacement(from, to, to_world_point(&tick->scene, pose->position));
    return chassis_pose(vec_add(pose->position, to_local_vector(&tick->scene, displacement)),
                        pose->yaw + 2 * tr_atan2(axis.y, change.w),
                        up.y >= MIN_SUPPORT_Y ? vec_normalize(up) : pose->axes.y);
}

/* Sweeps the chassis to where the platform carries it. If something is in the path, the platform
 * goes on without the car. Returns false if there is no clear pose either way. */
static bool take_substep(CarTick *tick, const ChassisPose *to, double push, SweepResult *result) {
    const ChassisPose here = tick->pose;
    const SweepOptions options = {.max_overlap = push,
                                  .max_correction = MAX_SQUEEZE_GAIN * (push + SLOP)};
    return tr_car_sweep(tick, to, options, result) || tr_car_sweep(tick, &here, options, result);
}

/* Returns a pose moved by the brush distance toward one of its four sides. */
static ChassisPose nudged(ChassisPose pose, int side) {
    pose.position = vec_add_scaled(pose.position, side < 2 ? pose.axes.z : pose.axes.x,
                                   side % 2 ? BRUSH_DISTANCE : -BRUSH_DISTANCE);
    return pose;
}

/* Sweeps the chassis to `to` in the scene as it was at `rewind`. Returns whether it fits there. */
static bool sweep_earlier(CarTick *tick, const ChassisPose *to, double rewind) {
    const double rewind_after = tick->scene.region.rewind;
    SweepResult result;
    local_scene_rewind(&tick->scene, rewind);
    const bool fits = tr_car_sweep(tick, to, (SweepOptions){.max_correction = WALL_SKIN}, &result);
    local_scene_rewind(&tick->scene, rewind_after);
    return fits;
}

/* The brush rule: a body that rises under the very edge of a parked car nudges the car aside, and
 * does not tip it up. A car that is driving onto the body is left to climb. */
static void avoid_rising_edge(CarTick *tick, const MovingBodies *bodies) {
    const bool is_parked = tick->ground.touching && !bodies->has_platform &&
                           vec_length2(tick->velocity) == 0 && !is_driven(tick);
    const ChassisPose here = tick->pose;
    if (!is_parked || !tr_car_is_over_rising_body(tick, &here, bodies->max_displacement)) {
        return;
    }
    for (int side = 0; side < 4; side++) {
        const ChassisPose aside = nudged(here, side);
        if (!tr_car_is_over_rising_body(tick, &aside, bodies->max_displacement) &&
            sweep_earlier(tick, &aside, 1)) {
            return;
        }
    }
}

/* Tries a failed substep again from a little to each side, for a body that only brushes the
 * chassis. `rewind` is the fraction of the tick that was left before the substep. */
static bool slip_aside(CarTick *tick, double rewind, double push) {
    const ChassisPose here = tick->pose;
    for (int side = 0; side < 4; side++) {
        const ChassisPose aside = nudged(here, side);
        SweepResult result;
        if (sweep_earlier(tick, &aside, rewind) && take_substep(tick, &aside, push, &result) &&
            !result.has_touched) {
            return true;
        }
        tick->pose = here;
    }
    return false;
}

/* Returns the fastest body in the triangle cache. Of two bodies that squeeze the car, the moving
 * one is the crusher. */
static TreadBodyId crusher_of(const CarTick *tick) {
    const TriangleCache *cache = solid_triangles(&tick->scene);
    const ShapeInfo *shapes = cache->shapes.items;
    const ShapeInfo *fastest = NULL;
    for (const ShapeInfo *shape = shapes; shape < shapes + cache->shape_count; shape++) {
        if (fastest == NULL || vec_length2(vec_load(shape->displacement)) >
                                   vec_length2(vec_load(fastest->displacement))) {
            fastest = shape;
        }
    }
    return fastest != NULL ? fastest->body : TREAD_NO_BODY;
}

/* Returns the displacement by the platform. */
static Vec3 take_substeps(CarTick *tick, MovingBodies *bodies) {
    Vec3 carried = vec_all(0);
    double rewind = 1;
    for (int left = MAX_SUBSTEPS; rewind > 0 && tick->scene.status.code == TREAD_OK; left--) {
        const double fraction =
            bodies->max_displacement * rewind > max_push(tick)
                ? max_d(max_push(tick) / bodies->max_displacement, rewind / left)
                : rewind;
        const ChassisPose to = bodies->has_platform
                                   ? carried_pose(tick, body_pose(&bodies->platform, rewind),
                                                  body_pose(&bodies->platform, rewind - fraction))
                                   : tick->pose;
        carried = vec_add(carried, vec_sub(to.position, tick->pose.position));
        local_scene_rewind(&tick->scene, rewind - fraction);
        SweepResult result;
        const double push = fraction * bodies->max_displacement;
        if (!take_substep(tick, &to, push, &result)) {
            const TreadBodyId crusher = crusher_of(tick);
            if (!slip_aside(tick, rewind, push)) {
                local_scene_rewind(&tick->scene, rewind);
                tr_car_begin_crush(tick, crusher);
                break;
            }
        }
        rewind -= fraction;
        if (rewind > 0) {
            find_bodies(tick, bodies);
        }
    }
    return carried;
}

/* Turns the car's own velocity by as much as the platform has turned the car. */
static void turn_velocity(CarTick *tick, const ChassisPose *before) {
    const Axes from = heading_axes(before->heading, tick->car->memory.path_normal);
    const Axes to = heading_axes(tick->pose.heading, tick->car->memory.path_normal);
    tick->velocity = axes_to_parent(&to, axes_to_local(&from, tick->velocity));
}

/* Stores the platform velocity. A car that drives onto another body, or into the air, keeps its
 * velocity in the world, so the change of platform velocity becomes the car's own. */
static void set_platform_velocity(CarTick *tick, Vec3 platform_velocity) {
    TreadCar *car = tick->car;
    if (car->memory.platform != tick->ground.body) {
        const Vec3 change = vec_sub(to_local_vector(&tick->scene, car->drift), platform_velocity);
        tick->velocity =
            vec_add(tick->velocity,
                    tick->ground.touching ? along_plane(change, car->memory.path_normal) : change);
        car->memory.platform = tick->ground.body;
    }
    car->drift = to_world_vector(&tick->scene, platform_velocity);
}

static Vec3 conveyor_velocity(const CarTick *tick) {
    const TreadCarMemory *memory = &tick->car->memory;
    return tick->ground.touching ? along_plane(memory->surface_velocity, memory->path_normal)
                                 : vec_all(0);
}

void tr_car_ride(CarTick *tick) {
    if (tick->car->is_crushed) {
        tick->car->drift = vec_all(0);
        tr_car_try_release(tick, max_push(tick));
        return;
    }
    const Vec3 conveyor = conveyor_velocity(tick);
    Vec3 platform_velocity = conveyor;
    MovingBodies bodies;
    find_bodies(tick, &bodies);
    if (bodies.max_displacement > 0) {
        const ChassisPose before = tick->pose;
        tick->is_disturbed = true;
        tick->car->memory.idle_rises = 0;
        avoid_rising_edge(tick, &bodies);
        const Vec3 carried = take_substeps(tick, &bodies);
        tick->platform_rise = carried.y;
        platform_velocity = vec_add_scaled(platform_velocity, carried, 1 / tick->dt);
        local_scene_rewind(&tick->scene, 0);
        if (tick->pose.yaw != before.yaw) {
            turn_velocity(tick, &before);
        }
    }
    tick->external_velocity = vec_add(tick->external_velocity, conveyor);
    set_platform_velocity(tick, platform_velocity);
}

void tr_car_change_platform(CarTick *tick) {
    TreadCar *car = tick->car;
    if (car->is_crushed || !tick->ground.touching || car->memory.platform == tick->ground.body) {
        return;
    }
    Vec3 platform_velocity = conveyor_velocity(tick);
    MovingBodies bodies;
    find_bodies(tick, &bodies);
    if (bodies.has_platform) {
        /* The car is where the platform's motion ends, so that motion is followed backward. */
        const ChassisPose earlier =
            carried_pose(tick, body_pose(&bodies.platform, 0), body_pose(&bodies.platform, 1));
        platform_velocity = vec_add_scaled(
            platform_velocity, vec_sub(tick->pose.position, earlier.position), 1 / tick->dt);
    }
    const Vec3 old_drift = car->drift;
    set_platform_velocity(tick, platform_velocity);
    if (tick->has_landed && car->impact.body == tick->ground.body) {
        const double approach = vec_dot(vec_sub(car->drift, old_drift), car->impact.normal);
        car->impact.speed = max_d(car->impact.speed + approach, 0);
    }
}
