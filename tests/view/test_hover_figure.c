/* Tests the figure and the follow camera of a hover character, in each physics engine. */
#include "hover/variants.h"

ENGINE_TEST(a_hover_character_is_drawn_and_followed_up_stairs) {
    Actor *actor = begin_variant(sandbox, &(Variant){60, 1, 0}, 0);
    add_stairs(sandbox, 0.18, 0.28, 12);
    sandbox_spawn(sandbox, actor, xyz(0, 0, 0));
    actor->command.forward = 0.6;
    const TreadCameraTuning lens = tread_camera_default_tuning();
    TreadClock clock = tread_clock(60);
    TreadFollowCamera camera = tread_default_follow_camera();
    camera.look.pitch = -0.3;
    TreadFigure figure = {0};
    for (int i = 0; i < 4 * 144; i++) {
        for (int n = tread_clock_advance(&clock, 1.0 / 144); n > 0; n--) {
            sandbox_tick(sandbox);
        }
        const TreadSubject subject = tread_hover_subject(&actor->hover, &actor->tuning);
        const double before = figure.pose.position.y;
        assert_ok(tread_figure_update(&figure, &lens, &subject, &clock));
        assert_near(figure.pose.position.y, before, 0.04);
        TreadView view;
        assert_ok(tread_follow_view(&camera, &lens, &subject, &clock, sandbox->query, &view));
        assert_between(camera.boom, 3.9, 4.5);
        TreadHit hit;
        assert_ok(tread_figure_foothold(&figure, xyz(0.1, 0, 0), sandbox->query,
                                        actor->hover.filter, &hit));
        /* The hover's filter ignores its own body from the first step on. */
        assert_that(hit.found == (sandbox->time > 0));
        const double treads = (-4 - hit.point.z) / 0.28;
        if (fabs(treads - round(treads)) * 0.28 > 0.015) {
            assert_near(hit.point.y, 0.18 * fmin(fmax(ceil(treads), 0), 12), 1e-4);
        }
    }
    assert_near(figure.pose.position.y, 12 * 0.18, 0.02);
    assert_vec_near(figure.velocity, xyz(0, 0, -3), 0.05);
}
