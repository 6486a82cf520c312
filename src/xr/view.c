/* The rig between ticks: the origin to draw from, the fade and the vignette. */
#include "moves/button.h"
#include "xr/rig.h"
#include "xr/sight.h"

/* The first-person camera knows how far the view lags behind steps. */
static TreadStatus follow_steps(const TreadXr *rig, const TreadXrTuning *tuning,
                                const TreadClock *clock, TreadCamera *camera) {
    TreadCameraTuning smoothing = tread_camera_default_tuning();
    TreadView unused;
    smoothing.step_rate = tuning->step_rate;
    return tread_first_person_view(camera, &smoothing, &rig->motion, (TreadLook){0}, clock,
                                   &unused);
}

/* It is the last tick's, less the part of that tick's glide and smooth turn that is still to come.
 * Snaps and teleports are in neither, so they show whole and at once. */
static TreadPose blended_origin(const TreadXr *rig, double to_come, double step_lag) {
    TreadPose origin = rig->memory.tick_turn != 0
                           ? tr_xr_turned_origin(rig, rig->yaw - rig->memory.tick_turn * to_come)
                           : rig->origin;
    origin.position = vec_add_scaled(origin.position, rig->memory.tick_travel, -to_come);
    origin.position = vec_add_scaled(origin.position, rig_up(rig), -step_lag);
    return origin;
}

/* This is judged where the last tick left the body, since that is where it left moving walls. */
static TreadStatus find_fade(const TreadXr *rig, const TreadXrTuning *tuning, Vec3 eyes,
                             TreadQuery *query, double *fade) {
    const double ramp = tuning->fade_start - tuning->fade_full;
    const double spare_lean = tuning->lean_limit - horizontal_length(eyes);
    TreadMover body = rig->mover;
    const MoverContext context = {&body, rig_capsule(tuning, rig->motion.height), query, 1};
    bool is_blocked = spare_lean < 0;
    double clearance = 0;
    TRY(is_blocked ? success() : tr_xr_is_cut_off(&context, eyes, &is_blocked));
    TRY(is_blocked ? success() : tr_xr_clearance(&context, eyes, tuning->fade_start, &clearance));
    *fade = clamp(max_d((tuning->fade_start - clearance) / ramp, 1 - spare_lean / ramp), 0, 1);
    return success();
}

/* Until a tick has recentred, the head and the origin are of different rooms. */
static bool is_between_rooms(const TreadXr *rig, const TreadXrTuning *tuning,
                             const TreadXrCommand *command) {
    TreadButton last = rig->memory.controls.recentre;
    return usable_pose(tuning, command, TREAD_XR_HEAD) != NULL &&
           (rig->memory.controls.awaits_recentre ||
            take_press(&last, rig->memory.jump.button_seen, command->recentre));
}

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
    TRY(follow_steps(rig, tuning, clock, &next.memory.camera));

    const TreadXrPose *head = &command->parts[TREAD_XR_HEAD];
    Vec3 eyes = from_feet(rig, (head->tracking != TREAD_XR_LOST ? head->pose : rig->head).position);
    eyes.y -= next.memory.camera.memory.step_lag;
    TRY(find_fade(rig, tuning, eyes, query, &next.fade));

    const double to_come = 1 - clock->blend;
    next.origin = blended_origin(rig, to_come, next.memory.camera.memory.step_lag);
    next.memory.blink = next_blink(rig, tuning, clock, view);
    next.fade = is_between_rooms(rig, tuning, command) ? 1 : max_d(next.fade, next.memory.blink);
    next.vignette = tuning->vignette_strength *
                    clamp(rig->vignette - rig->memory.tick_vignette * to_come, 0, 1);
    *view = next;
    return success();
}
