/* Exports the clock and the cameras. */
#include "glue.h"

EXPORT(void, clock_start, (TreadClock * clock, double ticks_per_second)) {
    *clock = tread_clock(ticks_per_second);
}

EXPORT(int, clock_advance, (TreadClock * clock)) { return tread_clock_advance(clock, io.seconds); }

EXPORT(void, motion_pose, (const TreadMotion *motion, const TreadClock *clock)) {
    io.pose = tread_motion_pose(motion, clock);
}

EXPORT(TreadCode, camera_turn, (Camera * camera)) {
    return js_report(tread_look_turn(&camera->look, &camera->tuning, io.right, -io.up));
}

EXPORT(TreadCode, camera_steer, (Camera * camera)) {
    return js_report(tread_look_steer(&camera->look, &camera->tuning, io.right, io.up, io.seconds));
}

EXPORT(TreadCode, camera_first_person,
       (Camera * camera, const TreadMotion *motion, const TreadClock *clock)) {
    return js_report(tread_first_person_view(&camera->state, &camera->tuning, motion, camera->look,
                                             clock, &camera->view));
}

EXPORT(TreadCode, camera_orbit,
       (Camera * camera, const TreadMotion *motion, const TreadClock *clock, World *world)) {
    return js_report(tread_orbit_view(&camera->state, &camera->tuning, motion, camera->look, clock,
                                      world->query, io.filter, &camera->view));
}

EXPORT(TreadCode, camera_chase,
       (Camera * camera, const TreadMotion *motion, const TreadClock *clock, World *world,
        TreadChaseMode mode)) {
    return js_report(tread_chase_view(&camera->state, &camera->tuning, motion, mode, clock,
                                      world->query, io.filter, &camera->view));
}
