/* Uses the API for third-person presentation that release 0.2.0 added. */
#include "frozen.h"
#include "types.h"

FIELD(TreadCameraTuning, shoulder_offset, double);
FIELD(TreadCameraTuning, follow_lag, double);
FIELD(TreadCameraTuning, zoom_time, double);
FIELD(TreadCameraTuning, recentre_delay, double);
FIELD(TreadCameraTuning, recentre_distance, double);
FIELD(TreadCameraTuning, recentre_degrees, double);

FIELD(TreadSubject, motion, TreadMotion);
FIELD(TreadSubject, velocity, TreadVec3);
FIELD(TreadSubject, drift, TreadVec3);
FIELD(TreadSubject, ground, TreadContact);
FIELD(TreadSubject, radius, double);
FIELD(TreadSubject, gait, TreadGait);

FIELD(TreadFigure, pose, TreadPose);
FIELD(TreadFigure, height, double);
FIELD(TreadFigure, velocity, TreadVec3);
FIELD(TreadFigure, gait, TreadGait);
FIELD(TreadFigure, is_grounded, bool);
FIELD(TreadFigure, air_time, double);
FIELD(TreadFigure, landed_after, double);
FIELD(TreadFigure, stride_phase, double);
FIELD(TreadFigure, footstep, TreadFootstep);

FIELD(TreadFollowCamera, look, TreadLook);
FIELD(TreadFollowCamera, zoom, double);
FIELD(TreadFollowCamera, filter, TreadFilter);
FIELD(TreadFollowCamera, is_recentring, bool);
FIELD(TreadFollowCamera, boom, double);

FUNCTION(tread_hover_subject, TreadSubject (*)(const TreadHover *, const TreadHoverTuning *));

FROZEN_TEST(a_walker_is_drawn_and_followed) {
    Fixture fixture = open_fixture();
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadCameraTuning lens = tread_camera_default_tuning();
    const TreadClock clock = tread_clock(60);
    TreadWalker walker;
    OK(tread_walker_spawn(&walker, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), fixture.query));
    const TreadSubject subject = tread_walker_subject(&walker, &tuning);

    TreadFigure figure = {0};
    TreadHit hit;
    OK(tread_figure_update(&figure, &lens, &subject, &clock));
    OK(tread_figure_foothold(&figure, tread_vec3(0.1, 0, 0), fixture.query, walker.mover.filter,
                             &hit));
    EXPECT(figure.gait == TREAD_WALKING && hit.found && hit.body == FLOOR_ID);

    TreadFollowCamera camera = tread_default_follow_camera();
    TreadView view;
    camera.look.pitch = -0.5;
    OK(tread_follow_view(&camera, &lens, &subject, &clock, fixture.query, &view));
    EXPECT(view.pose.position.z > 1 && view.pose.position.y > figure.height);
    EXPECT(tread_follow_steering(&camera).pitch == 0);
    close_fixture(&fixture);
}

FROZEN_TEST(a_platform_is_drawn_between_its_last_two_poses) {
    TreadBody body = tread_default_body();
    body.last_pose = pose_at(0, 0, 0);
    body.pose = pose_at(2, 0, 0);
    body.has_moved = true;
    TreadClock clock = tread_clock(60);
    tread_clock_advance(&clock, DT / 2);
    NEAR(tread_body_pose(&body, &clock).position.x, 1, 1e-9);
}
