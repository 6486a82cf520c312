/* The drawn body: its smoothed pose, the values that animate it, and the ground under its feet. */
#include "base/status.h"
#include "view/eye.h"
#include "view/subject.h"

/* The width of the square that is cast down for a foot, in m. A ray could fall through a crack. A
 * foot also stops this far short of a wall, so that the square is clear of the wall. */
#define SOLE_WIDTH 0.02

/* Going down stairs, the figure catches up with its lag at this fraction of `step_rate`. The
 * fraction falls to 0 at a lag of MAX_SETTLED_LAG, in m, where the figure is already dropping as
 * fast as looks smooth. */
#define SETTLING 0.4
#define MAX_SETTLED_LAG 0.4

/* That leaves the figure below the capsule where the stairs end. It comes back up at this multiple
 * of `step_rate`. */
#define RECOVERY 3.0

static bool is_airborne(const TreadSubject *subject) {
    return !subject->ground.touching &&
           (subject->gait == TREAD_WALKING || subject->gait == TREAD_DASHING ||
            subject->gait == TREAD_SLIDING || subject->gait == TREAD_GLIDING ||
            subject->gait == TREAD_DRIVEN);
}

/* Returns how far the figure is above the capsule's feet, going down. Knees can bend to take up a
 * lag on the way up, but legs cannot stretch, so on the way down a steady lag fades. */
static double lift_of(const TreadFigureMemory *memory, const Eye *eye, double time_constants) {
    const double lag = max_d(-eye->camera.memory.step_lag, 0);
    const double change = lag - max_d(-memory->eye.step_lag, 0);
    const double fraction =
        memory->lift < 0 ? RECOVERY : SETTLING * max_d(1 - lag / MAX_SETTLED_LAG, 0);
    return eye->should_snap ? 0 : lag_after(memory->lift, change, fraction * time_constants);
}

/* A tuck moves the capsule's feet at once, and the figure's feet ease after them. */
static double tuck_lag_of(const TreadFigureMemory *memory, const Eye *eye, double time_constants) {
    const double tuck = eye->camera.memory.tuck_offset - memory->eye.tuck_offset;
    return eye->should_snap ? 0 : (memory->tuck_lag + tuck) * tr_decay(time_constants);
}

/* Returns the phase of the walk cycle after this frame, before it wraps. Each frame adds its own
 * distance, so the stride may change with the speed and no foot jumps. */
static double strides_of(const TreadFigure *figure, const Eye *eye, double stride) {
    const double before = figure->memory.eye.has_started ? figure->memory.eye.ground_distance : 0;
    return figure->stride_phase + (eye->camera.memory.ground_distance - before) / stride;
}

static TreadFootstep footstep_of(const TreadFigure *figure, double strides) {
    const double steps = floor(2 * strides);
    if (!figure->memory.eye.has_started || steps <= floor(2 * figure->stride_phase)) {
        return TREAD_NO_FOOTSTEP;
    }
    return fmod(steps, 2) != 0 ? TREAD_LEFT_FOOTSTEP : TREAD_RIGHT_FOOTSTEP;
}

TreadStatus tread_figure_update(TreadFigure *figure, const TreadCameraTuning *tuning,
                                const TreadSubject *subject, const TreadClock *clock) {
    REQUIRE(figure);
    TRY(tread_camera_check_tuning(tuning));
    TRY(tr_check_subject(subject));

    /* The figure is smoothed as an eye at the top of its head is, so it keeps pace with a camera.
     */
    TreadCameraTuning crown = *tuning;
    crown.eye_drop = 0;
    Eye eye;
    TRY(tr_update_eye(&(TreadCamera){.memory = figure->memory.eye}, &crown, &subject->motion,
                      (TreadLook){0, 0}, clock, &eye));
    const TreadCameraMemory *smoothed = &eye.camera.memory;
    const TreadQuat rotation = tread_motion_pose(&subject->motion, clock).rotation;
    const Axes axes = axes_of(rotation);
    const bool is_grounded = subject->ground.touching;
    const double air_time = eye.should_snap ? 0 : figure->air_time;
    const double strides = strides_of(figure, &eye, tuning->stride);
    const double lift = lift_of(&figure->memory, &eye, tuning->step_rate * clock->frame_seconds);
    const double tuck_lag =
        tuck_lag_of(&figure->memory, &eye, tuning->crouch_rate * clock->frame_seconds);
    *figure = (TreadFigure){
        .pose = {vec_add_scaled(eye.feet, eye.yaw_axes.y,
                                lift - max_d(smoothed->step_lag, 0) - tuck_lag),
                 rotation},
        .height = smoothed->eye_height + tuck_lag,
        .velocity = axes_to_local(&axes, subject->velocity),
        .gait = subject->gait,
        .is_grounded = is_grounded,
        .air_time = is_airborne(subject) ? air_time + clock->frame_seconds : 0,
        .landed_after = is_grounded ? air_time : 0,
        .stride_phase = strides - floor(strides),
        .footstep = footstep_of(figure, strides),
        .memory = {*smoothed, eye.view.pose.rotation, tr_platform_lead(subject, clock),
                   is_grounded ? subject->ground.body : TREAD_NO_BODY, lift,
                   max_d(smoothed->eye_height / 2, 2 * subject->radius), tuck_lag}};
    return success();
}

/* Casts from the middle of the body out to above the foot, and then down. The casts are moved by
 * `lead`, and the hit is moved back. */
static TreadStatus cast_to_foothold(const TreadFigure *figure, Vec3 foot, Vec3 lead,
                                    TreadQuery *query, TreadFilter filter, TreadHit *hit) {
    const Vec3 up = axes_of(figure->memory.frame).y;
    TreadPose pose = {vec_add_scaled(vec_add(figure->pose.position, lead), up, figure->height / 2),
                      figure->memory.frame};
    const Vec3 offset = tread_rotate(figure->pose.rotation, foot);
    const Vec3 outward = vec_reject(offset, up);
    const TreadConvex ball = tread_sphere(SOLE_WIDTH);
    TRY(tread_cast_convex(query, &ball, pose, outward, filter, hit));
    pose.position = vec_add_scaled(pose.position, outward, hit->fraction);

    const TreadConvex sole = tread_box(vec(SOLE_WIDTH, 0, SOLE_WIDTH));
    const Vec3 down = vec_scale(up, -figure->height / 2 - figure->memory.reach);
    TRY(tread_cast_convex(query, &sole, pose, down, filter, hit));
    hit->point = vec_add_scaled(vec_sub(pose.position, lead), down, hit->fraction);

    /* A cast that starts inside a body has found no ground. */
    *hit = hit->found && hit->fraction > 0 ? *hit : (TreadHit){.fraction = 1};
    return success();
}

TreadStatus tread_figure_foothold(const TreadFigure *figure, TreadVec3 foot, TreadQuery *query,
                                  TreadFilter filter, TreadHit *hit) {
    REQUIRE(figure);
    REQUIRE(query);
    REQUIRE(hit);
    if (!figure->memory.eye.has_started) {
        return bad_value("the figure has no pose until tread_figure_update has been called");
    }
    if (!vec_is_valid(foot)) {
        return bad_value("the foot" MUST_BE_FINITE);
    }
    filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER;
    TreadHit ground;
    TRY(cast_to_foothold(figure, foot, figure->memory.lead, query, filter, &ground));
    if (ground.body != figure->memory.ground && !vec_is_zero(figure->memory.lead)) {
        TRY(cast_to_foothold(figure, foot, vec_all(0), query, filter, &ground));
    }
    *hit = ground;
    return success();
}
