/* The camera's ball is cast from the middle of the body up to the eye, and from there back along
 * the look. It only ever stands on that clear path, so it is never inside anything. */
#include "base/status.h"
#include "base/trig.h"
#include "view/eye.h"

TreadStatus tr_cast_ball(TreadQuery *query, TreadFilter filter, double radius, Vec3 start,
                         Vec3 travel, double *fraction) {
    const TreadConvex ball = tread_sphere(radius);
    TreadHit hit;
    TRY(tread_cast_convex(query, &ball, (TreadPose){start, quat_identity()}, travel, filter, &hit));
    *fraction = hit.fraction;
    return success();
}

TreadStatus tread_orbit_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                             const TreadMotion *motion, TreadLook look, const TreadClock *clock,
                             TreadQuery *query, TreadFilter filter, TreadView *view) {
    REQUIRE(view);
    Eye eye;
    TRY(tr_follow(camera, tuning, motion, look, clock, &eye));
    const Vec3 middle = vec_add_scaled(eye.feet, eye.level.y, motion->height / 2);
    const Vec3 to_eye = vec_sub(eye.view.pose.position, middle);
    const Vec3 back = axes_of(eye.view.pose.rotation).z;
    double share = 0;
    TRY(tr_cast_ball(query, filter, tuning->orbit_radius + BALL_MARGIN, middle, to_eye, &share));
    const Vec3 pivot = vec_add_scaled(middle, to_eye, share);
    TRY(tr_cast_ball(query, filter, tuning->orbit_radius + BALL_MARGIN / 2, pivot,
                     vec_scale(back, tuning->orbit_distance), &share));

    /* It comes in at once, and goes out gently, after a teleport too. */
    const double room = share * tuning->orbit_distance;
    const double shortfall = camera->memory.has_started ? max_d(room - camera->boom, 0) : 0;
    *camera = eye.camera;
    camera->boom = room - shortfall * tr_decay(tuning->orbit_return_rate * clock->frame_seconds);
    *view = eye.view;
    view->pose.position = vec_add_scaled(pivot, back, camera->boom);
    return success();
}
