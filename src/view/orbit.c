/* The third-person orbit camera (a spring arm). The camera's sphere is cast from the middle of the
 * body up to the eye, and from there back along the look. The camera stays on that clear path, so
 * it is never inside anything. */
#include "base/status.h"
#include "base/trig.h"
#include "view/camera_sphere.h"
#include "view/eye.h"

/* The sphere is halved at most this many times, to fit in a small body. */
#define MAX_HALVINGS 6

/* Finds the fraction of `to_eye` that the sphere can move from the middle of the body. A sphere
 * that is larger than the body may start in a wall or the floor, and `radius` then shrinks to fit.
 */
static TreadStatus cast_to_eye(TreadQuery *query, TreadFilter filter, Vec3 middle, Vec3 to_eye,
                               double *radius, double *fraction) {
    for (int i = 0;; i++) {
        TRY(cast_camera_sphere(query, filter, *radius + SPHERE_MARGIN, middle, to_eye, fraction));
        const TreadConvex sphere = tread_sphere(*radius + SPHERE_MARGIN / 2);
        uint32_t overlaps = 0;
        if (*fraction == 0 && i < MAX_HALVINGS) {
            TRY(tread_overlap(query, &sphere, (TreadPose){middle, quat_identity()}, filter, NULL, 0,
                              &overlaps));
        }
        if (overlaps == 0) {
            return success();
        }
        *radius /= 2;
    }
}

TreadStatus tread_orbit_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                             const TreadMotion *motion, TreadLook look, const TreadClock *clock,
                             TreadQuery *query, TreadFilter filter, TreadView *view) {
    REQUIRE(view);
    Eye eye;
    TRY(tr_update_eye(camera, tuning, motion, look, clock, &eye));
    const Vec3 middle = vec_add_scaled(eye.feet, eye.yaw_axes.y, motion->height / 2);
    const Vec3 to_eye = vec_sub(eye.view.pose.position, middle);
    const Vec3 back = axes_of(eye.view.pose.rotation).z;
    double fraction = 0;
    double radius = tuning->orbit_radius;
    TRY(cast_to_eye(query, filter, middle, to_eye, &radius, &fraction));
    const Vec3 pivot = vec_add_scaled(middle, to_eye, fraction);
    TRY(cast_camera_sphere(query, filter, radius + SPHERE_MARGIN / 2, pivot,
                           vec_scale(back, tuning->orbit_distance), &fraction));

    /* The camera pulls in at once and eases out, even after a teleport. */
    const double clear_distance = fraction * tuning->orbit_distance;
    const double shortfall =
        camera->memory.has_started ? max_d(clear_distance - camera->boom, 0) : 0;
    *camera = eye.camera;
    camera->boom =
        clear_distance - shortfall * tr_decay(tuning->orbit_return_rate * clock->frame_seconds);
    *view = eye.view;
    view->pose.position = vec_add_scaled(pivot, back, camera->boom);
    return success();
}
