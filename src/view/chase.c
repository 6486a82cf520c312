/* The chase, rear, bonnet and overhead cameras for a car. Each is fixed to the car's interpolated
 * position and only its angle lags, so neither speed nor frame time changes its distance. */
#include "base/motion.h"
#include "view/camera_sphere.h"
#include "view/eye.h"

/* The chase camera pitches by the first fraction of the car's pitch. It aims at a point above the
 * car, at the second fraction of the camera's own height. */
#define PITCH_FRACTION 0.6
#define AIM_FRACTION 0.55

/* The heights of a point that is inside any chassis, and of the bonnet camera, as fractions of the
 * car's height. */
#define INSIDE_HEIGHT 0.85
#define BONNET_HEIGHT 0.9

/* The overhead camera is behind the car by this fraction of its height. */
#define OVERHEAD_SETBACK 0.15

/* In a drift, the camera turns by this fraction of the slip angle. Its lag makes up the rest, so it
 * looks along the path. */
#define SLIP_FRACTION 0.75

/* The camera's up follows the car's frame at this exponential rate, in 1/s. That hides a loop's
 * facets, and in a fast loop the lag keeps the camera over the road behind the car. */
#define UP_RATE 10.0

/* Returns the rotation vector of the shortest arc between two unit vectors. */
static Vec3 arc_between(Vec3 from, Vec3 to) {
    const Vec3 axis = vec_cross(from, to);
    return vec_scale(vec_normalize(axis), tr_atan2(vec_length(axis), vec_dot(from, to)));
}

/* Returns the camera's own frame, whose up follows that of the car's frame. It takes no twist from
 * the car's frame, which may be given a new one at a stroke. */
static TreadQuat follow_frame(Eye *eye, const TreadMotion *motion, const TreadClock *clock,
                              double time_constants) {
    TreadCameraMemory *memory = &eye->camera.memory;
    const Vec3 up =
        vec_normalize(vec_add(vec_scale(axes_of(motion->previous_frame).y, 1 - clock->blend),
                              vec_scale(axes_of(motion->frame).y, clock->blend)));
    if (eye->should_snap || vec_is_zero(up)) {
        memory->frame = motion->frame;
        memory->car_up = axes_of(motion->frame).y;
        return memory->frame;
    }
    const Vec3 lag =
        vec_add(vec_scale(arc_between(memory->car_up, axes_of(memory->frame).y),
                          lag_after(1, 0, time_constants)),
                vec_scale(arc_between(up, memory->car_up), lag_after(0, 1, time_constants)));
    const SinCos angle = tr_sin_cos(vec_length(lag));
    const Vec3 toward = vec_normalize(vec_cross(lag, up));
    memory->frame = frame_with_up(
        memory->frame, vec_normalize(vec_add_scaled(vec_scale(up, angle.cos), toward, angle.sin)));
    memory->car_up = up;
    return memory->frame;
}

/* Returns an angle that follows `angle` by exponential smoothing. */
static double follow_angle(TreadSmoothedAngle *lag, double angle, double time_constants,
                           bool should_snap) {
    const double change = tr_wrap_angle(angle - lag->angle);
    *lag = (TreadSmoothedAngle){angle,
                                should_snap ? 0 : lag_after(lag->behind, change, time_constants)};
    return angle - lag->behind;
}

static TreadQuat pitched(TreadQuat facing, double pitch) {
    return quat_mul(facing, tread_look_rotation((TreadLook){0, pitch}));
}

/* Returns the camera's pose as it would be with no obstacles. */
static TreadPose desired_pose(Eye *eye, const TreadCameraTuning *tuning, const TreadMotion *motion,
                              TreadChaseMode mode, const TreadClock *clock) {
    const TreadPose car = pose_lerp(motion->previous, motion->current, clock->blend);
    const double time_constants = tuning->chase_rate * clock->frame_seconds;
    const TreadQuat frame = follow_frame(eye, motion, clock, UP_RATE * clock->frame_seconds);
    const Axes axes = axes_of(frame);
    const Vec3 back = axes_to_local(&axes, axes_of(car.rotation).z);
    const double yaw = follow_angle(&eye->camera.memory.yaw,
                                    tr_atan2(back.x, back.z) - SLIP_FRACTION * motion->slip_angle,
                                    time_constants, eye->should_snap);
    const double pitch =
        follow_angle(&eye->camera.memory.pitch, tr_atan2(-back.y, horizontal_length(back)),
                     time_constants, eye->should_snap);
    const TreadQuat facing = facing_of(frame, yaw);
    if (mode == TREAD_BONNET_VIEW) {
        const Vec3 offset = vec(0, BONNET_HEIGHT * motion->height, -tuning->bonnet_ahead);
        return (TreadPose){pose_to_parent(car, offset), car.rotation};
    }
    const bool is_overhead = mode == TREAD_OVERHEAD_VIEW;
    const TreadQuat ahead = pitched(facing, is_overhead ? 0 : PITCH_FRACTION * pitch);
    const TreadPose mount = {
        car.position, mode == TREAD_REAR_VIEW ? quat_mul(ahead, (TreadQuat){0, 1, 0, 0}) : ahead};
    const Vec3 offset = is_overhead
                            ? vec_scale(vec(0, 1, OVERHEAD_SETBACK), tuning->overhead_height)
                            : vec(0, tuning->chase_height, tuning->chase_distance);
    const double down = tr_atan2(is_overhead ? offset.y : (1 - AIM_FRACTION) * offset.y, offset.z);
    return (TreadPose){pose_to_parent(mount, offset), pitched(mount.rotation, -down)};
}

/* Finds the boom's pivot: the centre of the camera's sphere at the car's roof, or lower under a low
 * ceiling. A square with no thickness finds the ceiling, since the sphere may be taller than the
 * chassis. */
static TreadStatus find_pivot(TreadQuery *query, TreadFilter filter, TreadPose car, double height,
                              double radius, Vec3 *pivot) {
    const TreadConvex square = tread_box(vec(2 * radius, 0, 2 * radius));
    const TreadPose start = {pose_to_parent(car, vec(0, INSIDE_HEIGHT * height, 0)), car.rotation};
    const Vec3 up = axes_of(car.rotation).y;
    const double rise = (1 - INSIDE_HEIGHT) * height + radius;
    TreadHit hit;
    TRY(tread_cast_convex(query, &square, start, vec_scale(up, rise), filter, &hit));
    *pivot = vec_add_scaled(start.position, up, hit.fraction * rise - radius);
    return success();
}

TreadStatus tread_chase_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                             const TreadMotion *motion, TreadChaseMode mode,
                             const TreadClock *clock, TreadQuery *query, TreadFilter filter,
                             TreadView *view) {
    REQUIRE(view);
    Eye eye;
    TRY(tr_update_eye(camera, tuning, motion, (TreadLook){0, 0}, clock, &eye));
    if (mode != TREAD_CHASE_VIEW && mode != TREAD_BONNET_VIEW && mode != TREAD_OVERHEAD_VIEW &&
        mode != TREAD_REAR_VIEW) {
        return bad_value("the mode must be one of TreadChaseMode");
    }
    /* A camera that has only given other kinds of view has no frame yet. */
    eye.should_snap |= !quat_is_valid(camera->memory.frame);
    const TreadPose desired = desired_pose(&eye, tuning, motion, mode, clock);
    Vec3 pivot;
    filter.kinds &= ~(uint32_t)TREAD_KIND_CAR;
    TRY(find_pivot(query, filter, pose_lerp(motion->previous, motion->current, clock->blend),
                   motion->height, tuning->orbit_radius + SPHERE_MARGIN, &pivot));
    const Vec3 boom = vec_sub(desired.position, pivot);
    double fraction = 0;
    TRY(cast_camera_sphere(query, filter, tuning->orbit_radius + SPHERE_MARGIN / 2, pivot, boom,
                           &fraction));

    /* The camera pulls in at once and eases out, but never eases from before a teleport. */
    const double previous_pull = eye.should_snap ? 0 : camera->memory.pulled_in;
    eye.camera.memory.pulled_in = max_d(
        1 - fraction, previous_pull * tr_decay(tuning->orbit_return_rate * clock->frame_seconds));
    *camera = eye.camera;
    *view = (TreadView){
        .pose = {vec_add_scaled(pivot, boom, 1 - camera->memory.pulled_in), desired.rotation}};
    return success();
}
