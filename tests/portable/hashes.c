#include "hashes.h"

#include <string.h>

/* Each operation here is reversible, so a single difference in the input always changes the
 * hash. */
static void fold(uint64_t *hash, uint64_t value) {
    *hash = (*hash ^ value) * 0x9E3779B97F4A7C15U;
    *hash ^= *hash >> 32U;
}

static void fold_double(uint64_t *hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    fold(hash, bits);
}

static void fold_pose(uint64_t *hash, TreadPose pose) {
    const TreadVec3 p = pose.position;
    const TreadQuat q = pose.rotation;
    const double values[] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        fold_double(hash, values[i]);
    }
}

static void view_walker(Hashes *hashes, const Replayer *replayer, const Frame *frame,
                        const TreadClock *clock) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadWalker *walker = &replayer->walkers[0];
    const TreadLook look = {frame->walkers[0].yaw, frame->walkers[0].pitch};
    TreadView view;
    require_ok(tread_first_person_view(&hashes->first_person, &tuning, &walker->motion, look, clock,
                                       &view));
    fold_pose(&hashes->view, view.pose);
    require_ok(tread_orbit_view(&hashes->orbit, &tuning, &walker->motion, look, clock,
                                replayer->query, walker->mover.filter, &view));
    fold_pose(&hashes->view, view.pose);
}

static void follow_walker(Hashes *hashes, const Replayer *replayer, const TreadClock *clock) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadWalker *walker = &replayer->walkers[0];
    const TreadSubject subject = tread_walker_subject(walker, &replayer->walker_tunings[0]);
    if (hashes->follow.zoom == 0) {
        hashes->follow = tread_default_follow_camera();
    }
    TreadView view;
    require_ok(
        tread_follow_view(&hashes->follow, &tuning, &subject, clock, replayer->query, &view));
    fold_pose(&hashes->view, view.pose);
    TreadHit hit;
    require_ok(tread_figure_update(&hashes->figure, &tuning, &subject, clock));
    require_ok(tread_figure_foothold(&hashes->figure, tread_vec3(0.1, 0, -0.3), replayer->query,
                                     walker->mover.filter, &hit));
    fold_pose(&hashes->view, hashes->figure.pose);
    fold_double(&hashes->view, hit.point.y);
}

static void view_car(Hashes *hashes, const Replayer *replayer, const TreadClock *clock) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadCar *car = &replayer->cars[0];
    TreadView view;
    require_ok(tread_chase_view(&hashes->chase, &tuning, &car->motion, TREAD_CHASE_VIEW, clock,
                                replayer->query, car->filter, &view));
    fold_pose(&hashes->view, view.pose);
    TreadCarView model;
    require_ok(tread_car_view(car, &replayer->car_tunings[0], clock, replayer->query, &model));
    for (int wheel = 0; wheel < 4; wheel++) {
        fold_pose(&hashes->view, model.wheels[wheel].pose);
    }
}

static void view_rig(Hashes *hashes, const Replayer *replayer, const Frame *frame,
                     const TreadClock *clock) {
    require_ok(tread_xr_view(&replayer->rig, &replayer->rig_tuning, &frame->rig, clock,
                             replayer->query, &hashes->headset));
    fold_pose(&hashes->view, hashes->headset.origin);
    fold_double(&hashes->view, hashes->headset.fade);
    fold_double(&hashes->view, hashes->headset.vignette);
}

static void view_all(Hashes *hashes, const Replayer *replayer, const Frame *frame) {
    const TreadClock clock = {frame->dt, 1, frame->dt, frame->blend};
    if (replayer->is_present[0]) {
        view_walker(hashes, replayer, frame, &clock);
        follow_walker(hashes, replayer, &clock);
    }
    if (replayer->is_present[FIRST_CAR]) {
        view_car(hashes, replayer, &clock);
    }
    if (replayer->is_present[RIG]) {
        view_rig(hashes, replayer, frame, &clock);
    }
}

void hashes_add(Hashes *hashes, const Replayer *replayer, const Frame *frame) {
    for (int i = 0; i < WALKERS; i++) {
        fold(&hashes->walker, tread_walker_hash(&replayer->walkers[i]));
    }
    for (int i = 0; i < CARS; i++) {
        fold(&hashes->car, tread_car_hash(&replayer->cars[i]));
    }
    fold(&hashes->car, tread_driver_hash(&replayer->driver));
    /* The hover character's hash covers its forces too. */
    fold(&hashes->hover, tread_hover_hash(&replayer->hover));
    fold(&hashes->xr, tread_xr_hash(&replayer->rig));
    if (frame->is_drawn) {
        view_all(hashes, replayer, frame);
    }
}
