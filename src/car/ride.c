/* How the scene moves the car. As for a capsule, the tick is played again in short stages, in which
 * bodies come on, the carrier takes the car along, and the chassis is pushed clear. */
#include "car/chassis.h"
#include "mover/crush.h"
#include "mover/moving_bodies.h"

/* A body comes on by at most this share of the chassis' least half size in a stage. */
#define SHOVE_PER_HALF 0.8

/* Stages grow longer rather than pass this number. */
#define MAX_STAGES 4096

static double longest_shove(const Tick *tick) {
    return SHOVE_PER_HALF * min_d(min_d(tick->half.x, tick->half.y), tick->half.z);
}

static void take_survey(Tick *tick, MovingBodies *survey) {
    const double reach = 2 * longest_shove(tick) + 2 * tick->tuning->kerb_height;
    const Region region = car_region(tick, box_expanded(chassis_bounds(tick, &tick->stance), reach),
                                     tick->scene.region.filter.kinds);
    local_scene_note(&tick->scene, tr_find_moving_bodies(tick->scene.query, &region,
                                                         vec_length(tick->half) + reach,
                                                         tick->ground.body, survey));
}

/* The stance after the carrier has gone from one pose to another. */
static Stance carried(const Tick *tick, TreadPose from, TreadPose to) {
    const Stance *stance = &tick->stance;
    const TreadQuat change = quat_delta(from.rotation, to.rotation);
    const Vec3 axis = to_local_vector(&tick->scene, vec(change.x, change.y, change.z));
    const Vec3 up = tread_rotate((TreadQuat){axis.x, axis.y, axis.z, change.w}, stance->axes.y);
    const Vec3 shift = pose_displacement(from, to, to_world_point(&tick->scene, stance->position));
    return stance_of(vec_add(stance->position, to_local_vector(&tick->scene, shift)),
                     stance->yaw + 2 * tr_atan2(axis.y, change.w),
                     up.y >= STEEPEST_Y ? vec_normalize(up) : stance->axes.y);
}

void tr_car_begin_crush(Tick *tick, TreadBodyId crusher) {
    const TreadBody body = tr_car_find(tick, crusher, tick->tuning->length);
    const Vec3 centre = to_world_point(&tick->scene, chassis_centre(tick, &tick->stance));
    tick->car->memory.crusher =
        (TreadCrusher){body.id, pose_to_local(body_pose(&body, tick->scene.region.rewind), centre)};
    tick->car->is_crushed = true;
    tick->velocity = vec_all(0);
}

static bool is_in_front(Tick *tick) {
    const TreadBox nearby =
        box_expanded(chassis_bounds(tick, &tick->stance), 2 * tick->tuning->length);
    return tr_is_in_front_of_crusher(&tick->scene, &tick->car->memory.crusher,
                                     chassis_centre(tick, &tick->stance), nearby);
}

static void try_release(Tick *tick) {
    const Stance held = tick->stance;
    Fit fit;
    if (!is_buried(tick) && free_chassis(tick, longest_shove(tick), &fit) && is_in_front(tick)) {
        tick->car->is_crushed = false;
        tick->car->memory.crusher = (TreadCrusher){0};
    } else {
        tick->stance = held;
    }
}

/* What the carrier cannot take it to, it is left out of. Returns false if there is no way out. */
static bool take_stage(Tick *tick, const Stance *to, double shove, Fit *fit) {
    const Stance here = tick->stance;
    const Fitting fitting = {shove, MAX_SQUEEZE_GAIN * (shove + SLOP), false};
    return tr_car_fit(tick, to, fitting, fit) || tr_car_fit(tick, &here, fitting, fit);
}

/* Of the two that squeeze it, the one that moves. */
static TreadBodyId crusher_of(const Tick *tick) {
    const TriangleCache *cache = &tick->scene.query->cache;
    const ShapeInfo *shapes = cache->shapes.items;
    const ShapeInfo *fastest = NULL;
    for (const ShapeInfo *shape = shapes; shape < shapes + cache->shape_count; shape++) {
        if (fastest == NULL ||
            vec_length2(vec_load(shape->shift)) > vec_length2(vec_load(fastest->shift))) {
            fastest = shape;
        }
    }
    return fastest != NULL ? fastest->body : TREAD_NO_BODY;
}

/* Returns how far the carrier took it. */
static Vec3 take_stages(Tick *tick, MovingBodies *survey) {
    Vec3 total = vec_all(0);
    double rewind = 1;
    for (int left = MAX_STAGES; rewind > 0 && tick->scene.status.code == TREAD_OK; left--) {
        const double share =
            survey->max_displacement * rewind > longest_shove(tick)
                ? max_d(longest_shove(tick) / survey->max_displacement, rewind / left)
                : rewind;
        const Stance to = survey->has_platform
                              ? carried(tick, body_pose(&survey->platform, rewind),
                                        body_pose(&survey->platform, rewind - share))
                              : tick->stance;
        total = vec_add(total, vec_sub(to.position, tick->stance.position));
        local_scene_rewind(&tick->scene, rewind - share);
        Fit fit;
        if (!take_stage(tick, &to, share * survey->max_displacement, &fit)) {
            const TreadBodyId crusher = crusher_of(tick);
            local_scene_rewind(&tick->scene, rewind);
            tr_car_begin_crush(tick, crusher);
            break;
        }
        rewind -= share;
        if (rewind > 0) {
            take_survey(tick, survey);
        }
    }
    return total;
}

/* Its own velocity turns with it. */
static void turn_velocity(Tick *tick, const Stance *before) {
    const Axes from = axes_on(before->heading, tick->car->memory.course);
    const Axes to = axes_on(tick->stance.heading, tick->car->memory.course);
    tick->velocity = axes_to_parent(&to, axes_to_local(&from, tick->velocity));
}

/* Going on to another body or into the air keeps its speed over the world. */
static void take_up_drift(Tick *tick, Vec3 drift) {
    TreadCar *car = tick->car;
    if (car->memory.rider != tick->ground.body) {
        const Vec3 slip = vec_sub(to_local_vector(&tick->scene, car->drift), drift);
        tick->velocity = vec_add(tick->velocity,
                                 tick->ground.touching ? lifted(slip, car->memory.course) : slip);
        car->memory.rider = tick->ground.body;
    }
    car->drift = to_world_vector(&tick->scene, drift);
}

void tr_car_ride(Tick *tick) {
    if (tick->car->is_crushed) {
        tick->car->drift = vec_all(0);
        try_release(tick);
        return;
    }
    const TreadCarMemory *memory = &tick->car->memory;
    const Vec3 belt = tick->ground.touching ? lifted(memory->flow, memory->course) : vec_all(0);
    Vec3 drift = belt;
    MovingBodies survey;
    survey.max_displacement = 0;
    survey.has_platform = false;
    if (scene_may_hold(tick->scene.query, TREAD_HOLDS_MOVED)) {
        take_survey(tick, &survey);
    }
    if (survey.max_displacement > 0) {
        const Stance before = tick->stance;
        tick->is_disturbed = true;
        drift = vec_add_scaled(drift, take_stages(tick, &survey), 1 / tick->dt);
        local_scene_rewind(&tick->scene, 0);
        if (tick->stance.yaw != before.yaw) {
            turn_velocity(tick, &before);
        }
    }
    tick->glide = vec_add(tick->glide, belt);
    take_up_drift(tick, drift);
}
