/* The XR rig as it is drawn between ticks: the interpolated origin, the fade and the vignette. */
#include "moves/button.h"
#include "xr/check.h"
#include "xr/origin.h"
#include "xr/probes.h"
#include "xr/rig.h"

/* The view is at most this far ahead of the last tick's pull, in m. */
#define MAX_PULL_AHEAD 0.15

/* Updates a first-person camera only for its `step_lag`, which smooths the view over steps. */
static TreadStatus smooth_steps(const TreadXr *rig, const TreadXrTuning *tuning,
                                const TreadClock *clock, TreadCamera *camera) {
    TreadCameraTuning smoothing = tread_camera_default_tuning();
    TreadView unused;
    smoothing.step_rate = tuning->step_rate;
    return tread_first_person_view(camera, &smoothing, &rig->motion, (TreadLook){0}, clock,
                                   &unused);
}

/* Returns the last tick's origin, without the fraction `to_come` of that tick's smooth turns. */
static TreadPose blend_turns(const TreadXr *rig, double to_come) {
    TreadPose origin = rig->memory.tick_turn != 0
                           ? tr_xr_turned_origin(rig, rig->yaw - rig->memory.tick_turn * to_come)
                           : rig->origin;
    const TreadPose now = {rig->mover.position, rig->motion.frame};
    if (!pose_equals(now, (TreadPose){now.position, rig->motion.previous_frame})) {
        const TreadPose then = {now.position,
                                quat_nlerp(now.rotation, rig->motion.previous_frame, to_come)};
        origin = (TreadPose){pose_to_parent(then, pose_to_local(now, origin.position)),
                             quat_mul(quat_delta(now.rotation, then.rotation), origin.rotation)};
    }
    /* A rig that hangs by a hand turns about that hand. */
    if (is_holding(rig) && !pose_equals(origin, rig->origin)) {
        const Vec3 pivot = hand_target(rig, leading_hand(rig));
        origin.position =
            vec_sub(pivot, tread_rotate(origin.rotation, pose_to_local(rig->origin, pivot)));
    }
    return origin;
}

/* Returns the last tick's origin, without the fraction `to_come` of that tick's smooth displacement
 * and turns. Snap turns and teleports are not smooth, so they show whole and at once. */
static TreadPose blended_origin(const TreadXr *rig, double to_come, double step_lag) {
    TreadPose origin = blend_turns(rig, to_come);
    origin.position = vec_add_scaled(origin.position, rig->memory.tick_displacement, -to_come);
    origin.position = vec_add_scaled(origin.position, rig_up(rig), -step_lag);
    return origin;
}

/* Returns the world displacement that keeps the leading hand on its hold, although that hand has
 * moved since the last tick. Interpolating a pull instead would make the wall lag the hand. */
static Vec3 pull_ahead(const TreadXr *rig, const TreadXrTuning *tuning,
                       const TreadXrCommand *command) {
    const int hand = leading_hand(rig);
    const TreadPose *pose = hand_pose(rig, tuning, command, hand);
    if (!is_holding(rig) || pose == NULL || is_regained(rig, command, hand)) {
        return vec_all(0);
    }
    return vec_clamp_length(vec_reject(new_pull(rig, pose), vec_normalize(rig->memory.strain)),
                            MAX_PULL_AHEAD);
}

/* Finds how far to fade the view for eyes that are near a wall, behind one, or near the lean limit.
 * The test uses the capsule's position at the last tick, since moving walls are also where that
 * tick left them. */
static TreadStatus find_fade(const TreadXr *rig, const TreadXrTuning *tuning, Vec3 eyes,
                             TreadQuery *query, double *fade) {
    const double fade_range = tuning->fade_start - tuning->fade_full;
    const double spare_lean = tuning->lean_limit - horizontal_length(eyes);
    TreadMover mover = rig->mover;
    const MoverContext context = {&mover, rig_capsule(tuning, rig->motion.height), query, 1};
    bool is_blocked = spare_lean < 0;
    double clearance = 0;
    TRY(is_blocked ? success() : tr_xr_is_behind_wall(&context, eyes, &is_blocked));
    TRY(is_blocked ? success() : tr_xr_clearance(&context, eyes, tuning->fade_start, &clearance));
    *fade = clamp(max_d((tuning->fade_start - clearance) / fade_range, 1 - spare_lean / fade_range),
                  0, 1);
    return success();
}

/* Returns whether a recentring still awaits its tick. Until then the head's pose and the origin
 * belong to different tracking spaces. */
static bool is_recentre_pending(const TreadXr *rig, const TreadXrTuning *tuning,
                                const TreadXrCommand *command) {
    TreadButton last = rig->memory.controls.recentre;
    return usable_pose(tuning, command, TREAD_XR_HEAD) != NULL &&
           (rig->memory.controls.awaits_recentre ||
            take_press(&last, rig->memory.jump.button_seen, command->recentre));
}

/* Returns the fade that hides a teleport, which starts at 1 and falls to 0. */
static double next_blink(const TreadXr *rig, const TreadXrTuning *tuning, const TreadClock *clock,
                         const TreadXrView *last) {
    if (tuning->blink_time == 0 || !last->memory.camera.memory.has_started) {
        return 0;
    }
    return last->memory.camera.memory.teleports != rig->motion.teleports
               ? 1
               : clamp(last->memory.blink - clock->frame_seconds / tuning->blink_time, 0, 1);
}

TreadStatus tread_xr_view(const TreadXr *rig, const TreadXrTuning *tuning,
                          const TreadXrCommand *command, const TreadClock *clock, TreadQuery *query,
                          TreadXrView *view) {
    REQUIRE(view);
    TRY(tr_xr_check(rig, tuning, query));
    TRY(tr_xr_check_command(command));
    TreadXrView next = {.memory.camera = view->memory.camera};
    TRY(smooth_steps(rig, tuning, clock, &next.memory.camera));

    const TreadXrPose *head = &command->parts[TREAD_XR_HEAD];
    Vec3 eyes =
        room_to_local(rig, (head->tracking != TREAD_XR_LOST ? head->pose : rig->head).position);
    const Axes axes = axes_of(rig->mover.frame);
    const Vec3 pull = pull_ahead(rig, tuning, command);
    eyes = vec_add(eyes, axes_to_local(&axes, pull));
    eyes.y -= next.memory.camera.memory.step_lag;
    TRY(find_fade(rig, tuning, eyes, query, &next.fade));

    const double to_come = 1 - clock->blend;
    next.origin = blended_origin(rig, to_come, next.memory.camera.memory.step_lag);
    next.origin.position = vec_add(next.origin.position, pull);
    next.memory.blink = next_blink(rig, tuning, clock, view);
    next.fade = is_recentre_pending(rig, tuning, command) ? 1 : max_d(next.fade, next.memory.blink);
    next.vignette = tuning->vignette_strength *
                    clamp(rig->vignette - rig->memory.tick_vignette * to_come, 0, 1);
    *view = next;
    return success();
}
