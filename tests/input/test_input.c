/* Tests actions and bindings, and the bindings file. */
#include "support/program/program.h"
#include "support/scene/testbed.h"

#include <tread/bindings.h>
#include <tread/sdl.h>

static void set_key(TreadInput *input, const char *name, bool held) {
    assert_that(tread_control_named(name) != TREAD_NO_CONTROL);
    assert_ok(tread_input_set(input, tread_control_named(name), held));
}

static bool is_held(const TreadInput *input, const char *action) {
    return tread_input_action(input, action)->button.held;
}
static TreadStick move_of(const TreadInput *input) {
    return tread_input_stick(input, "left", "right", "back", "forward");
}

TEST(the_default_keys_work_and_are_named_by_their_sdl_scancodes) {
    static const struct {
        SDL_Scancode key;
        const char *action;
    } keys[] = {{SDL_SCANCODE_W, "forward"},    {SDL_SCANCODE_UP, "forward"},
                {SDL_SCANCODE_A, "left"},       {SDL_SCANCODE_LEFT, "left"},
                {SDL_SCANCODE_S, "back"},       {SDL_SCANCODE_DOWN, "back"},
                {SDL_SCANCODE_D, "right"},      {SDL_SCANCODE_RIGHT, "right"},
                {SDL_SCANCODE_SPACE, "jump"},   {SDL_SCANCODE_LSHIFT, "sprint"},
                {SDL_SCANCODE_LCTRL, "crouch"}, {SDL_SCANCODE_C, "crouch"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        TreadInput input = tread_default_input();
        assert_ok(tread_input_set(&input, (TreadControl)keys[i].key, 1));
        assert_that(is_held(&input, keys[i].action));
    }
    assert_int_equal(tread_control_named("menu"), SDL_SCANCODE_APPLICATION);
    assert_int_equal(tread_control_named("RIGHTSUPER"), SDL_SCANCODE_RGUI);
    assert_int_equal(tread_control_named("RightStickUp"), TREAD_RIGHT_STICK_UP);
}

TEST(the_move_vector_is_no_longer_than_one_and_two_keys_share_an_action) {
    TreadInput input = tread_default_input();
    set_key(&input, "W", true);
    set_key(&input, "Up", true);
    set_key(&input, "D", true);
    assert_near(move_of(&input).forward, sqrt(0.5), 1e-12);
    assert_near(move_of(&input).right, sqrt(0.5), 1e-12);
    set_key(&input, "W", false);
    set_key(&input, "A", true);
    assert_near(move_of(&input).forward, 1, 0);
    assert_near(move_of(&input).right, 0, 0);
}

TEST(a_stick_has_a_round_dead_zone_and_is_rescaled_beyond_it) {
    TreadInput input = tread_default_input();
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const TreadVec3 raw = random_point(&random, 1);
        const double length = fmin(fmax((hypot(raw.x, raw.y) - 0.2) / 0.8, 0), 1);
        assert_ok(tread_input_set_stick(&input, TREAD_PAD_LEFT_STICK, raw.x, raw.y));
        assert_near(move_of(&input).right, raw.x / hypot(raw.x, raw.y) * length, 1e-6);
        assert_near(move_of(&input).forward, raw.y / hypot(raw.x, raw.y) * length, 1e-6);
    }
}

TEST(ensuring_the_defaults_adds_only_what_is_missing) {
    TreadInput input = tread_default_input();
    const TreadControl j = tread_control_named("J");
    assert_ok(tread_input_bind(&input, "jump", &j, 1));
    assert_ok(tread_input_remove(&input, "crouch"));
    assert_null(tread_input_action(&input, "crouch"));
    assert_ok(tread_input_ensure_defaults(&input));
    set_key(&input, "Space", true);
    set_key(&input, "C", true);
    assert_that(is_held(&input, "crouch") && !is_held(&input, "jump"));
    set_key(&input, "J", true);
    assert_that(is_held(&input, "jump") && tread_input_action(&input, "jump")->control_count == 1);
}

TEST(code_can_press_an_action_at_any_strength) {
    TreadInput input = tread_default_input();
    assert_ok(tread_input_press(&input, "forward", 0.125));
    assert_near(tread_input_walker_command(&input, (TreadLook){0}).forward, 0.125, 0);
    assert_fails(tread_input_press(&input, "froward", 1), TREAD_BAD_VALUE, "no action");
    assert_fails(tread_input_press(&input, "forward", NAN), TREAD_BAD_VALUE, "from 0 to 1");
    assert_fails(tread_input_bind(&input, "Two words", NULL, 0), TREAD_BAD_VALUE, "name");
}

TEST(only_captured_motion_turns_the_view_and_losing_focus_releases_everything) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadControl click = TREAD_MOUSE_LEFT;
    TreadInput input = tread_default_input();
    TreadLook look = {0};
    assert_ok(tread_input_bind(&input, "fire", &click, 1));
    assert_ok(tread_input_move_mouse(&input, 7, 0));
    set_key(&input, "MouseLeft", true);
    assert_that(input.mouse_captured && !is_held(&input, "fire"));
    assert_ok(tread_input_move_mouse(&input, 100, 0));
    set_key(&input, "Escape", true);
    assert_ok(tread_input_move_mouse(&input, 9, 0));
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(tread_input_turn_look(&input, &look, &tuning, 0.01));
        assert_near(look.yaw, -0.2, 1e-15);
    }
    set_key(&input, "MouseLeft", true);
    set_key(&input, "MouseLeft", true);
    set_key(&input, "W", true);
    assert_that(is_held(&input, "fire"));
    tread_input_lose_focus(&input);
    assert_that(!input.mouse_captured && !is_held(&input, "fire") && !is_held(&input, "forward"));
}

SCENE_TEST(a_hundred_one_frame_taps_are_a_hundred_jumps) {
    EACH(int, fps, 120, 15) {
        testbed_reset(testbed, "%d fps", *fps);
        testbed->hz = 30;
        add_floor(testbed);
        spawn(testbed, xyz(0, 0, 0));
        tick(testbed);
        TreadInput input = tread_default_input();
        TreadClock clock = tread_clock(30);
        for (int frame = 0; frame < 100 * (*fps + 1); frame++) {
            set_key(&input, "Space", frame % (*fps + 1) == 0);
            for (int n = tread_clock_advance(&clock, 1.0 / *fps); n > 0; n--) {
                testbed->command = tread_input_walker_command(&input, (TreadLook){0});
                tick(testbed);
            }
        }
        assert_int_equal(testbed->jumps, 100);
    }
}

TEST(bindings_load_back_and_change_only_the_actions_that_are_named) {
    write_text("keys.ini", "\xEF\xBB\xBF[Bindings]\r\n  JUMP = j , padnorth # mine\r\ncrouch "
                           "=\r\n[gamepad]\r\ndead_zone=0.1");
    const char *text = output_of("tread bindings --bindings keys.ini | tee all.ini");
    assert_contains(text, "\nright = D, Right, LeftStickRight\njump = J, PadNorth\n");
    assert_contains(text, "\ncrouch =\n");
    assert_contains(text, "\ndead_zone = 0.1\n");
    output_of("tread bindings --bindings all.ini | cmp - all.ini");
}

TEST(broken_bindings_are_refused_and_change_nothing) {
    static const char *const cases[][2] = {
        {"[bindings]\nforward = I\njump = Spcae",
         "line 3: jump: there is no control 'Spcae'; did you mean 'Space'?"},
        {"[bindings]\nforward = I\njmup = J",
         "line 3: there is no action 'jmup'; did you mean 'jump'?"},
        {"[bindings]\nforward = A B C D E F G H I J",
         "line 2: forward: an action has more than the limit"},
        {"[gamepad]\ndead_zone = 1", "line 2: gamepad.dead_zone"},
        {"[keys]\nforward = I", "line 2: there is no section 'keys'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TreadInput input = tread_default_input();
        TreadError error;
        write_text("bad.ini", cases[i][0]);
        assert_that(!tread_bindings_load(&input, "bad.ini", &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(tread_input_action(&input, "forward")->control_count, 3);
    }
}
