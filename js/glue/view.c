/* Exports the clock, the cameras, the figure and the smoothing for multiplayer. */
#include "glue.h"

/* The character that the next figure or follow camera shows. */
static TreadSubject subject;

EXPORT(void, walker_subject, (const WalkerBlock *walker, const TreadMotion *motion)) {
    subject = tread_walker_subject(&walker->state, &walker->tuning);
    subject.motion = *motion;
}

EXPORT(void, hover_subject, (const HoverBlock *hover, const TreadMotion *motion)) {
    subject = tread_hover_subject(&hover->state, &hover->tuning);
    subject.motion = *motion;
}

EXPORT(void, clock_start, (TreadClock * clock, double ticks_per_second)) {
    *clock = tread_clock(ticks_per_second);
}

EXPORT(int, clock_advance, (TreadClock * clock)) { return tread_clock_advance(clock, io.seconds); }

EXPORT(void, motion_pose, (const TreadMotion *motion, const TreadClock *clock)) {
    io.pose = tread_motion_pose(motion, clock);
}

EXPORT(void, camera_start, (CameraBlock * camera)) {
    camera->follow = tread_default_follow_camera();
}

EXPORT(TreadCode, camera_turn, (CameraBlock * camera)) {
    return js_report(tread_look_turn(&camera->follow.look, &camera->tuning, io.right, -io.up));
}

EXPORT(TreadCode, camera_steer, (CameraBlock * camera)) {
    return js_report(
        tread_look_steer(&camera->follow.look, &camera->tuning, io.right, io.up, io.seconds));
}

EXPORT(TreadCode, camera_first_person,
       (CameraBlock * camera, const TreadMotion *motion, const TreadClock *clock)) {
    return js_report(tread_first_person_view(&camera->state, &camera->tuning, motion,
                                             camera->follow.look, clock, &camera->view));
}

EXPORT(TreadCode, camera_orbit,
       (CameraBlock * camera, const TreadMotion *motion, const TreadClock *clock,
        WorldBlock *world)) {
    return js_report(tread_orbit_view(&camera->state, &camera->tuning, motion, camera->follow.look,
                                      clock, world->query, io.filter, &camera->view));
}

EXPORT(TreadCode, figure_follow,
       (CameraBlock * camera, const TreadClock *clock, WorldBlock *world)) {
    camera->follow.filter.mask = io.filter.mask;
    camera->follow.filter.ignore = io.filter.ignore;
    return js_report(tread_follow_view(&camera->follow, &camera->tuning, &subject, clock,
                                       world->query, &camera->view));
}

EXPORT(TreadCode, camera_chase,
       (CameraBlock * camera, const TreadMotion *motion, const TreadClock *clock, WorldBlock *world,
        TreadChaseMode mode)) {
    return js_report(tread_chase_view(&camera->state, &camera->tuning, motion, mode, clock,
                                      world->query, io.filter, &camera->view));
}

EXPORT(TreadCode, figure_update, (FigureBlock * figure, const TreadClock *clock)) {
    return js_report(tread_figure_update(&figure->state, &figure->tuning, &subject, clock));
}

EXPORT(TreadCode, figure_foothold, (const FigureBlock *figure, WorldBlock *world)) {
    return js_report(
        tread_figure_foothold(&figure->state, io.vector, world->query, io.filter, &io.hit));
}

EXPORT(void, smoothing_start_correction, (CorrectionBlock * correction)) {
    correction->state = tread_default_correction();
}

EXPORT(TreadCode, smoothing_correct,
       (CorrectionBlock * correction, const TreadMotion *motion, const TreadClock *clock)) {
    return js_report(
        tread_correction_add(&correction->state, &correction->predicted, motion, clock));
}

EXPORT(TreadCode, smoothing_show_corrected,
       (CorrectionBlock * correction, const TreadMotion *motion, const TreadClock *clock,
        Common *shown)) {
    return js_report(tread_correction_view(&correction->state, motion, clock, &shown->smoothed));
}

EXPORT(void, smoothing_start_remote, (TreadRemote * remote)) { *remote = tread_default_remote(); }

EXPORT(TreadCode, smoothing_add_snapshot,
       (TreadRemote * remote, uint32_t tick, const TreadMotion *motion)) {
    return js_report(tread_remote_add(remote, tick, motion));
}

EXPORT(TreadCode, smoothing_show_remote,
       (TreadRemote * remote, const TreadClock *clock, Common *shown)) {
    return js_report(tread_remote_view(remote, clock, &shown->smoothed));
}
