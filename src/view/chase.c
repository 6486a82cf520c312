/* Cameras for a car. Each is fixed to the car's interpolated position, and only its angle lags, so
 * no speed or frame time changes its distance. */
#include "base/motion.h"
#include "view/eye.h"

/* The chase camera pitches by this share of the car's slope, and looks at this share of its own
 * height. */
#define PITCH_SHARE 0.6
#define AIM_SHARE 0.55

/* As shares of the car's height: a place that is inside any chassis, and the bonnet camera. */
#define INSIDE_HEIGHT 0.85
#define BONNET_HEIGHT 0.9

/* The overhead camera is this share of its height behind the car. */
#define OVERHEAD_TRAIL 0.15

/* An angle that follows another. It is exact if that turned evenly through the frame. */
static double follow_angle(TreadLag *lag, double angle, double steps, bool has_jumped) {
    const double change = tr_wrap_angle(angle - lag->angle);
    const double left = tr_decay(steps);
    const double share = steps > 0 ? (1 - left) / steps : 1;
    *lag = (TreadLag){angle, has_jumped ? 0 : lag->behind * left + change * share};
    return angle - lag->behind;
}

static TreadQuat pitched(TreadQuat facing, double pitch) {
    return quat_mul(facing, tread_look_rotation((TreadLook){0, pitch}));
}

/* Where the camera would be if nothing were in the way. */
static TreadPose wanted_pose(Eye *eye, const TreadCameraTuning *tuning, const TreadMotion *motion,
                             TreadChaseMode mode, const TreadClock *clock) {
    const TreadPose car = pose_lerp(motion->previous, motion->current, clock->blend);
    const Axes frame = axes_of(motion->frame);
    const Vec3 back = axes_to_local(&frame, axes_of(car.rotation).z);
    const double steps = tuning->chase_rate * clock->frame_seconds;
    const double yaw =
        follow_angle(&eye->camera.memory.yaw, tr_atan2(back.x, back.z), steps, eye->has_jumped);
    const double pitch =
        follow_angle(&eye->camera.memory.pitch, tr_atan2(-back.y, horizontal_length(back)), steps,
                     eye->has_jumped);
    const TreadQuat facing = facing_of(motion->frame, yaw);
    if (mode == TREAD_BONNET_VIEW) {
        const Vec3 place = vec(0, BONNET_HEIGHT * motion->height, -tuning->bonnet_ahead);
        return (TreadPose){pose_to_parent(car, place), car.rotation};
    }
    const bool is_overhead = mode == TREAD_OVERHEAD_VIEW;
    const TreadPose mount = {car.position, pitched(facing, is_overhead ? 0 : PITCH_SHARE * pitch)};
    const Vec3 place = is_overhead ? vec_scale(vec(0, 1, OVERHEAD_TRAIL), tuning->overhead_height)
                                   : vec(0, tuning->chase_height, tuning->chase_distance);
    const double down = tr_atan2(is_overhead ? place.y : (1 - AIM_SHARE) * place.y, place.z);
    return (TreadPose){pose_to_parent(mount, place), pitched(mount.rotation, -down)};
}

/* A place for the camera's ball at the car's roof, or as far below that as a ceiling leaves room. A
 * flat square finds the ceiling, since the ball itself may be taller than the chassis. */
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
    TRY(tr_follow(camera, tuning, motion, (TreadLook){0, 0}, clock, &eye));
    if (mode != TREAD_CHASE_VIEW && mode != TREAD_BONNET_VIEW && mode != TREAD_OVERHEAD_VIEW) {
        return bad_value("the mode must be one of TreadChaseMode");
    }
    const TreadPose wanted = wanted_pose(&eye, tuning, motion, mode, clock);
    Vec3 pivot;
    filter.kinds &= ~(uint32_t)TREAD_KIND_CAR;
    TRY(find_pivot(query, filter, pose_lerp(motion->previous, motion->current, clock->blend),
                   motion->height, tuning->orbit_radius + BALL_MARGIN, &pivot));
    const Vec3 way = vec_sub(wanted.position, pivot);
    double share = 0;
    TRY(tr_cast_ball(query, filter, tuning->orbit_radius + BALL_MARGIN / 2, pivot, way, &share));

    /* It comes in at once, and goes out gently, but never from where it was before a teleport. */
    const double held_in = eye.has_jumped ? 0 : camera->memory.pulled_in;
    eye.camera.memory.pulled_in =
        max_d(1 - share, held_in * tr_decay(tuning->orbit_return_rate * clock->frame_seconds));
    *camera = eye.camera;
    *view = (TreadView){
        .pose = {vec_add_scaled(pivot, way, 1 - camera->memory.pulled_in), wanted.rotation}};
    return success();
}
