#include "hashes.h"

#include <string.h>

/* Each step can be undone, so one difference is never lost. */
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

static void view_walker(Hashes *hashes, const Theatre *theatre, const Frame *frame,
                        const TreadClock *clock) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadWalker *walker = &theatre->walkers[0];
    const TreadLook look = {frame->walkers[0].yaw, frame->walkers[0].pitch};
    TreadView view;
    insist(tread_first_person_view(&hashes->first_person, &tuning, &walker->motion, look, clock,
                                   &view));
    fold_pose(&hashes->view, view.pose);
    insist(tread_orbit_view(&hashes->orbit, &tuning, &walker->motion, look, clock, theatre->query,
                            walker->mover.filter, &view));
    fold_pose(&hashes->view, view.pose);
}

static void view_car(Hashes *hashes, const Theatre *theatre, const TreadClock *clock) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadCar *car = &theatre->cars[0];
    TreadView view;
    insist(tread_chase_view(&hashes->chase, &tuning, &car->motion, TREAD_CHASE_VIEW, clock,
                            theatre->query, car->filter, &view));
    fold_pose(&hashes->view, view.pose);
    TreadCarView model;
    insist(tread_car_view(car, &theatre->car_tuning, clock, theatre->query, &model));
    for (int wheel = 0; wheel < 4; wheel++) {
        fold_pose(&hashes->view, model.wheels[wheel].pose);
    }
}

static void view_rig(Hashes *hashes, const Theatre *theatre, const Frame *frame,
                     const TreadClock *clock) {
    insist(tread_xr_view(&theatre->rig, &theatre->rig_tuning, &frame->rig, clock, theatre->query,
                         &hashes->headset));
    fold_pose(&hashes->view, hashes->headset.origin);
    fold_double(&hashes->view, hashes->headset.fade);
    fold_double(&hashes->view, hashes->headset.vignette);
}

static void view_all(Hashes *hashes, const Theatre *theatre, const Frame *frame) {
    const TreadClock clock = {frame->dt, 1, frame->dt, frame->blend};
    if (theatre->is_present[0]) {
        view_walker(hashes, theatre, frame, &clock);
    }
    if (theatre->is_present[FIRST_CAR]) {
        view_car(hashes, theatre, &clock);
    }
    if (theatre->is_present[RIG]) {
        view_rig(hashes, theatre, frame, &clock);
    }
}

void hashes_add(Hashes *hashes, const Theatre *theatre, const Frame *frame) {
    for (int i = 0; i < WALKERS; i++) {
        fold(&hashes->walker, tread_walker_hash(&theatre->walkers[i]));
    }
    for (int i = 0; i < CARS; i++) {
        fold(&hashes->car, tread_car_hash(&theatre->cars[i]));
    }
    fold(&hashes->car, tread_driver_hash(&theatre->driver));
    fold(&hashes->hover, tread_hover_hash(&theatre->hover)); /* which holds its forces */
    fold(&hashes->xr, tread_xr_hash(&theatre->rig));
    if (frame->is_drawn) {
        view_all(hashes, theatre, frame);
    }
}
