/* The third-person orbit camera (a spring arm). The camera's sphere is cast from the middle of the
 * body up to the eye, and from there back along the look. The camera stays on that clear path, so
 * it is never inside anything. */
#include "base/status.h"
#include "base/trig.h"
#include "view/camera_sphere.h"
#include "view/eye.h"

TreadStatus tread_orbit_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                             const TreadMotion *motion, TreadLook look, const TreadClock *clock,
                             TreadQuery *query, TreadFilter filter, TreadView *view) {
    REQUIRE(view);
    Eye eye;
    TRY(tr_update_eye(camera, tuning, motion, look, clock, &eye));
    const Vec3 middle = vec_add_scaled(eye.feet, eye.yaw_axes.y, motion->height / 2);
    const Vec3 back = axes_of(eye.view.pose.rotation).z;
    Vec3 pivot = eye.view.pose.position;
    double radius = tuning->orbit_radius;
    double fraction = 0;
    filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER;
    TRY(tr_fit_pivot(query, filter, middle, &pivot, &radius));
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
