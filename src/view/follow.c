/* The follow camera: where it would be with no obstacles. Each easing is solved over the whole
 * frame, so the path is the same at any frame rate. */
#include "base/motion.h"
#include "view/boom.h"
#include "view/camera_sphere.h"
#include "view/eye.h"
#include "view/subject.h"

#include <tread/follow.h>

#define MIN_ZOOM 0.01
#define MAX_ZOOM 100

/* The lag stays below this fraction of the boom's length, so that a fast body stays in view. */
#define MAX_LAG 0.25

/* While the body is hidden, the camera comes in by this many whole booms a second. */
#define PULL_IN_RATE 2.0

/* A recentring that the game asked for ends within this angle of its goal, in rad. */
#define RECENTRED 1e-3

/* A body that turns faster than this, in rad/s, is pivoting, and has no facing to trail yet. */
#define PIVOT_RATE 4.0

/* The shoulder offset keeps the camera's sphere this far from a wall at its side, in m. Such a wall
 * is within 25 degrees of the look, given as a cosine. */
#define WALL_CLEARANCE 0.05
#define SIDE_WALL_COSINE 0.9

/* A shorter time constant, in s, or a shorter distance, in m, counts as 0. */
#define LEAST_CONSTANT 1e-6

TreadFollowCamera tread_default_follow_camera(void) {
    return (TreadFollowCamera){
        .zoom = 1, .filter = {TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_SOLID | TREAD_KIND_CAR}};
}

TreadLook tread_follow_steering(const TreadFollowCamera *camera) {
    return (TreadLook){camera != NULL ? camera->look.yaw : 0, 0};
}

/* Returns the fraction of a gap that is left after this frame. */
static double remaining_after(const TreadClock *clock, double time_constant) {
    return time_constant > LEAST_CONSTANT ? tr_decay(clock->frame_seconds / time_constant) : 0;
}

static double eased(double value, double goal, double remaining) {
    return goal + (value - goal) * remaining;
}

/* Turns an eye that was computed for a look of zero. The look does not move the eye. */
static void aim_eye(Eye *eye, TreadLook look) {
    const TreadQuat facing = facing_of(eye->view.pose.rotation, look.yaw);
    eye->yaw_axes = axes_of(facing);
    eye->view.pose.rotation = quat_mul(facing, tread_look_rotation((TreadLook){0, look.pitch}));
}

/* Returns the distance that the body has gone in this frame, across its platform and not upward. */
static double travel_of(const TreadFollowCamera *camera, const TreadSubject *subject,
                        const TreadClock *clock, const Eye *eye) {
    const Vec3 moved = vec_add_scaled(vec_sub(eye->feet, camera->memory.feet), subject->drift,
                                      -clock->frame_seconds);
    return horizontal_length(axes_to_local(&eye->yaw_axes, moved));
}

/* Turns the look toward `goal` as a leash would, at a rate in proportion to the sine of the angle.
 * A body that runs at the camera therefore does not spin it. */
static TreadLook trailed(TreadLook look, TreadLook goal, double remaining) {
    const SinCos half = tr_sin_cos(tr_wrap_angle(look.yaw - goal.yaw) / 2);
    return (TreadLook){tr_wrap_angle(goal.yaw + 2 * tr_atan2(half.sin * remaining, half.cos)),
                       eased(look.pitch, goal.pitch, remaining)};
}

static void swing_behind(TreadFollowCamera *camera, TreadLook goal, double remaining) {
    const double yaw = tr_wrap_angle(camera->look.yaw - goal.yaw) * remaining;
    camera->look = (TreadLook){tr_wrap_angle(goal.yaw + yaw),
                               eased(camera->look.pitch, goal.pitch, remaining)};
    camera->is_recentring = fabs(yaw) + fabs(camera->look.pitch - goal.pitch) > RECENTRED;
}

/* The eye has not been aimed yet, so its axes are those in which yaw is measured. */
static void recentre(TreadFollowCamera *camera, const TreadCameraTuning *tuning,
                     const TreadSubject *subject, const TreadClock *clock, const Eye *eye) {
    TreadFollowMemory *memory = &camera->memory;
    const Vec3 back = axes_to_local(&eye->yaw_axes,
                                    axes_of(tread_motion_pose(&subject->motion, clock).rotation).z);
    const double facing = tr_atan2(back.x, back.z);
    const double turned = eye->should_snap ? 0 : tr_wrap_angle(facing - memory->facing);
    const TreadLook goal = {facing - turned / 2, -tuning->recentre_degrees * TREAD_DEGREES};
    const bool is_steered = memory->eye.has_started && (camera->look.yaw != memory->yaw ||
                                                        camera->look.pitch != memory->pitch);
    memory->idle_time = is_steered ? 0 : memory->idle_time + clock->frame_seconds;
    camera->is_recentring &= !is_steered;
    const double overdue = min_d(memory->idle_time - tuning->recentre_delay, clock->frame_seconds);
    if (camera->is_recentring) {
        swing_behind(camera, goal,
                     eye->should_snap ? 0 : remaining_after(clock, tuning->zoom_time));
    } else if (overdue > 0 && !eye->should_snap && tuning->recentre_distance > LEAST_CONSTANT &&
               fabs(turned) < PIVOT_RATE * clock->frame_seconds) {
        const double travel =
            travel_of(camera, subject, clock, eye) * overdue / clock->frame_seconds;
        camera->look = trailed(camera->look, goal, tr_decay(travel / tuning->recentre_distance));
    }
    memory->yaw = camera->look.yaw;
    memory->pitch = camera->look.pitch;
    memory->facing = facing;
    memory->feet = eye->feet;
}

static void update_lag(TreadFollowMemory *memory, const TreadCameraTuning *tuning,
                       const TreadClock *clock, const Eye *eye) {
    const Vec3 moved = vec_sub(eye->view.pose.position, memory->eye_position);
    memory->eye_position = eye->view.pose.position;
    if (eye->should_snap || tuning->follow_lag <= LEAST_CONSTANT) {
        memory->lag = vec_all(0);
        return;
    }
    const double time_constants = clock->frame_seconds / tuning->follow_lag;
    memory->lag = vec(lag_after(memory->lag.x, moved.x, time_constants),
                      lag_after(memory->lag.y, moved.y, time_constants),
                      lag_after(memory->lag.z, moved.z, time_constants));
}

/* Finds the shoulder offset that the walls at that side leave room for, beside the head, halfway
 * back and beside the camera. A wall that the body runs along then moves the camera over, and does
 * not pull it in. */
static TreadStatus fit_shoulder(const TreadFollowCamera *camera, const Boom *boom,
                                double *shoulder) {
    const double sign = *shoulder < 0 ? -1 : 1;
    const double gap = boom->radius + WALL_CLEARANCE;
    const Vec3 side = vec_scale(boom->axes.x, sign);
    const SinCos pitch = tr_sin_cos(camera->look.pitch);
    const Vec3 back = axes_to_parent(&boom->axes, vec(0, -pitch.sin, pitch.cos));
    for (int i = 0; i <= 2 && *shoulder != 0; i++) {
        const double reach = fabs(*shoulder) + gap;
        TreadHit hit;
        TRY(tread_cast_ray(boom->query,
                           vec_add_scaled(boom->pivot, back, camera->memory.distance * i / 2),
                           vec_scale(side, reach), boom->filter, &hit));
        if (vec_dot(hit.normal, side) < -SIDE_WALL_COSINE) {
            *shoulder = sign * max_d(hit.fraction * reach - gap, 0);
        }
    }
    return success();
}

/* Eases the zoom and the shoulder, and returns the camera's offset from the eye along the look's
 * yaw axes. */
static Vec3 free_offset(TreadFollowCamera *camera, const TreadCameraTuning *tuning,
                        const TreadClock *clock, const Eye *eye, double shoulder) {
    TreadFollowMemory *memory = &camera->memory;
    const double remaining = eye->should_snap ? 0 : remaining_after(clock, tuning->zoom_time);
    memory->distance = eased(memory->distance, camera->zoom * tuning->orbit_distance, remaining);
    memory->shoulder = eased(memory->shoulder, shoulder, remaining);
    const SinCos pitch = tr_sin_cos(camera->look.pitch);
    const Vec3 offset =
        vec(memory->shoulder, -pitch.sin * memory->distance, pitch.cos * memory->distance);

    /* The limit is soft, so that the camera does not jolt as it reaches it. */
    const double limit = max_d(MAX_LAG * memory->distance, LEAST_CONSTANT);
    const double scale = limit / sqrt(limit * limit + vec_length2(memory->lag));
    return vec_add_scaled(offset, axes_to_local(&eye->yaw_axes, memory->lag), -scale);
}

/* Moves the eye's view to the end of the boom. The casts are made where the subject's platform is
 * after the tick, or the walls of a moving cabin would shake the camera. */
static TreadStatus place(TreadFollowCamera *camera, const TreadCameraTuning *tuning,
                         const TreadSubject *subject, const TreadClock *clock, TreadQuery *query,
                         Eye *eye) {
    const Vec3 lead = tr_platform_lead(subject, clock);
    const Vec3 feet = vec_add(eye->feet, lead);
    Boom boom = {.query = query,
                 .filter = camera->filter,
                 .axes = eye->yaw_axes,
                 .pivot = vec_add(eye->view.pose.position, lead),
                 .radius = tuning->orbit_radius,
                 .body_height = subject->motion.height,
                 .body_radius = subject->radius};
    TRY(tr_fit_pivot(query, boom.filter, vec_add_scaled(feet, boom.axes.y, boom.body_height / 2),
                     &boom.pivot, &boom.radius));
    boom.pivot_height = vec_dot(vec_sub(boom.pivot, feet), boom.axes.y);

    /* The camera eases in where it can, and eases out, but never from before a teleport. */
    double *pulled_in = &eye->camera.memory.pulled_in;
    boom.max_pulled_in = eye->should_snap ? 1 : *pulled_in + PULL_IN_RATE * clock->frame_seconds;
    boom.last_position =
        vec_add_scaled(camera->memory.position, subject->drift, clock->frame_seconds);
    *pulled_in *= eye->should_snap ? 0 : tr_decay(tuning->orbit_return_rate * clock->frame_seconds);
    double shoulder = tuning->shoulder_offset;
    TRY(fit_shoulder(camera, &boom, &shoulder));
    Vec3 offset = free_offset(camera, tuning, clock, eye, shoulder);
    TRY(tr_fit_boom(&boom, &offset, pulled_in));
    camera->boom = vec_length(offset);
    camera->memory.position = vec_add(boom.pivot, axes_to_parent(&boom.axes, offset));
    eye->view.pose.position = vec_sub(camera->memory.position, lead);
    return success();
}

TreadStatus tread_follow_view(TreadFollowCamera *camera, const TreadCameraTuning *tuning,
                              const TreadSubject *subject, const TreadClock *clock,
                              TreadQuery *query, TreadView *view) {
    REQUIRE(camera);
    REQUIRE(query);
    REQUIRE(view);
    TRY(tr_check_subject(subject));
    if (!within(camera->zoom, MIN_ZOOM, MAX_ZOOM)) {
        return bad_value("a follow camera's zoom must be from 0.01 to 100; start from "
                         "tread_default_follow_camera");
    }
    if (!isfinite(camera->look.yaw) || !isfinite(camera->look.pitch)) {
        return bad_value("the look's yaw and pitch must be finite");
    }
    TreadFollowCamera next = *camera;
    Eye eye;
    TRY(tr_update_eye(&(TreadCamera){.memory = camera->memory.eye}, tuning, &subject->motion,
                      (TreadLook){0, 0}, clock, &eye));
    recentre(&next, tuning, subject, clock, &eye);
    aim_eye(&eye, next.look);
    update_lag(&next.memory, tuning, clock, &eye);
    TRY(place(&next, tuning, subject, clock, query, &eye));
    next.memory.eye = eye.camera.memory;
    *camera = next;
    *view = eye.view;
    return success();
}
