/* Uses the input actions, the clock, the cameras and smoothing. */
#include "frozen.h"

static void use_actions(TreadInput *input) {
    const TreadControl key = tread_control_named("j");
    EXPECT(strcmp(tread_control_name(key), "J") == 0);
    OK(tread_input_remove(input, "jump"));
    EXPECT(tread_input_action(input, "jump") == NULL);
    OK(tread_input_ensure_defaults(input));
    OK(tread_input_bind(input, "jump", &key, 1));
    OK(tread_input_set(input, key, 1));
    EXPECT(tread_input_action(input, "jump")->button.held);
    OK(tread_input_press(input, "throttle", 0.5));
    EXPECT(tread_input_car_command(input).throttle == 0.5);
    OK(tread_input_set_stick(input, TREAD_PAD_LEFT_STICK, 1, 0));
    NEAR(tread_input_stick(input, "left", "right", "back", "forward").right, 1, 1e-6);
    tread_input_lose_focus(input);
    EXPECT(!tread_input_action(input, "jump")->button.held);
}

static void use_look(TreadInput *input, const TreadCameraTuning *tuning) {
    TreadLook look = {0};
    input->mouse_captured = true;
    OK(tread_input_move_mouse(input, 100, 0));
    OK(tread_input_turn_look(input, &look, tuning, DT));
    NEAR(look.yaw, -100 * tuning->mouse_sensitivity, 1e-9);
    OK(tread_look_turn(&look, tuning, -100, 0));
    OK(tread_look_steer(&look, tuning, 0, 1, 0.1));
    NEAR(tread_look_rotation(look).x, sin(0.05 * tuning->stick_turn_rate), 1e-9);
}

static void use_cameras(const TreadMotion *motion, const TreadCameraTuning *tuning,
                        TreadQuery *query) {
    const TreadFilter filter = tread_default_filter();
    TreadClock clock = tread_clock(60);
    TreadCamera cameras[3] = {{0}};
    TreadView view;
    EXPECT(tread_clock_advance(&clock, 2.5 * DT) == 2);
    NEAR(tread_motion_position(motion, &clock).y, tread_motion_pose(motion, &clock).position.y,
         1e-9);
    OK(tread_first_person_view(&cameras[0], tuning, motion, (TreadLook){0}, &clock, &view));
    NEAR(view.pose.position.y, motion->height - tuning->eye_drop, 0.05);
    OK(tread_orbit_view(&cameras[1], tuning, motion, (TreadLook){0}, &clock, query, filter, &view));
    NEAR(view.pose.position.z, tuning->orbit_distance, 0.05);
    OK(tread_chase_view(&cameras[2], tuning, motion, TREAD_OVERHEAD_VIEW, &clock, query, filter,
                        &view));
    EXPECT(view.pose.position.y > 5);
}

static void use_smoothing(const TreadMotion *motion) {
    const TreadClock clock = tread_clock(60);
    TreadCorrection correction = tread_default_correction();
    TreadRemote remote = tread_default_remote();
    TreadMotion corrected = *motion;
    TreadMotion shown;
    corrected.previous.position.x = corrected.current.position.x = 1;
    OK(tread_correction_add(&correction, motion, &corrected, &clock));
    OK(tread_correction_view(&correction, &corrected, &clock, &shown));
    NEAR(tread_motion_position(&shown, &clock).x, 0, 1e-6);
    OK(tread_remote_add(&remote, 5, &corrected));
    OK(tread_remote_view(&remote, &clock, &shown));
    NEAR(tread_motion_position(&shown, &clock).x, 1, 1e-6);
}

FROZEN_TEST(use_frames) {
    const TreadWalkerTuning capsule = tread_walker_default_tuning();
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    Fixture fixture = open_fixture();
    TreadInput input = tread_default_input();
    TreadWalker walker;
    size_t count;
    OK(tread_camera_check_tuning(&tuning));
    EXPECT(tread_camera_fields(&count) != NULL && count > 10);
    OK(tread_walker_spawn(&walker, &capsule, tread_spawn_at(tread_vec3(0, 0, 0)), fixture.query));
    use_actions(&input);
    use_look(&input, &tuning);
    use_cameras(&walker.motion, &tuning, fixture.query);
    use_smoothing(&walker.motion);
    close_fixture(&fixture);
}
