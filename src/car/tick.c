/* Converts between the car's state, which is in world space, and a CarTick, which is in local
 * space. */
#include "car/tick.h"
#include "base/motion.h"
#include "car/limits.h"
#include "mover/checks.h"

#include <string.h>

static TreadContact to_local_contact(const CarTick *tick, TreadContact contact) {
    contact.normal = to_local_vector(&tick->scene, contact.normal);
    return contact;
}

static TreadContact to_world_contact(const CarTick *tick, TreadContact contact) {
    contact.normal = to_world_vector(&tick->scene, contact.normal);
    return contact;
}

void tr_car_open(CarTick *tick, TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query) {
    tick->car = car;
    tick->tuning = tuning;

    tick->half_extents = chassis_half_extents(tuning);
    tick->centre_height = tuning->height - tick->half_extents.y;
    tick->walkable_y =
        slope_of(query, tuning->max_slope_degrees * TREAD_DEGREES).cos - SLOPE_ALLOWANCE;
    const uint32_t kinds = car->filter.kinds & SOLID_KINDS & ~(uint32_t)TREAD_KIND_CAR;
    local_scene_open(&tick->scene, query, (TreadPose){car->position, car->motion.frame},
                     own_filter(&car->filter, car->id, TREAD_KIND_CAR, kinds), tick->ignored);
    memset(tick->ignored, 0, sizeof tick->ignored);
    tick->external_velocity = vec_all(0);
    tick->frame = car->motion.frame;
    tick->gravity = tuning->gravity;
    tick->gravity_up = vec(0, 1, 0);
    tick->pose = chassis_pose(vec_all(0), car->yaw, car->memory.up);
    tick->start_axes = tick->pose.axes;
    tick->velocity = to_local_vector(&tick->scene, car->velocity);
    tick->shown_velocity = vec_add(tick->velocity, to_local_vector(&tick->scene, car->drift));
    tick->bank_pull = vec_all(0);
    tick->spacing_count = 0;
    tick->ground = to_local_contact(tick, car->ground);
    tick->obstacle = to_local_contact(tick, car->obstacle);
    tick->max_speed = tick->platform_rise = 0;
    tick->last_mass_scale = car->memory.mass_scale;
    tick->max_hit_speed = 0;
    tick->has_landed = tick->on_dynamic = tick->is_disturbed = tick->is_near_car = false;
    tick->has_turned_frame = tick->is_turned_by_game = tick->is_clinging = false;
    tick->events = 0;
}

/* Returns the chassis' rotation as yaw, then pitch, then roll. The pitch and roll quaternions come
 * from the half-angle identity, which needs no trigonometry. */
static TreadQuat rotation_of(const ChassisPose *pose) {
    const Vec3 forward = vec_scale(pose->axes.z, -1);
    const double roll = -vec_dot(pose->axes.y, vec(-pose->heading.z, 0, pose->heading.x));
    const TreadQuat pitch_rotation = {forward.y, 0, 0, 1 + vec_dot(forward, pose->heading)};
    const TreadQuat roll_rotation = {0, 0, roll, 1 + sqrt(max_d(1 - roll * roll, 0))};
    return quat_normalize(
        quat_mul(yaw_rotation(pose->yaw), quat_mul(pitch_rotation, roll_rotation)));
}

TreadPose tr_car_world_pose(const CarTick *tick, const ChassisPose *pose) {
    return (TreadPose){to_world_point(&tick->scene, pose->position),
                       quat_mul(tick->frame, rotation_of(pose))};
}

TreadStatus tr_car_close(const CarTick *tick) {
    TRY(tick->scene.status);
    TreadCar *car = tick->car;
    const ChassisPose *pose = &tick->pose;
    const Axes axes =
        tick->ground.touching ? heading_axes(pose->heading, car->memory.path_normal) : pose->axes;
    /* A collision with another body can leave the car at any speed. */
    const Vec3 velocity = vec_clamp_length(tick->velocity, MAX_CAR_SPEED);
    const Vec3 along = tick->ground.touching ? along_plane(velocity, axes.y) : velocity;
    car->position = to_world_point(&tick->scene, pose->position);
    car->velocity = to_world_vector(&tick->scene, velocity);
    car->yaw = fabs(pose->yaw) > TREAD_PI ? tr_wrap_angle(pose->yaw) : pose->yaw;
    car->memory.up = pose->axes.y;
    car->speed = -vec_dot(along, axes.z);
    car->side_speed = vec_dot(along, axes.x);
    car->ground = to_world_contact(tick, tick->ground);
    car->obstacle = to_world_contact(tick, tick->obstacle);
    return vec_is_valid(car->position) && vec_is_valid(car->drift) ? success() : out_of_bounds();
}
