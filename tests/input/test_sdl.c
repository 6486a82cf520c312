/* Tests the SDL adapter. This file is built for SDL2 as test_sdl, and for SDL3 as test_sdl3. */
#include "sdl_devices.h"
#include "support/program/program.h"

#define LABELS_HINT "SDL_GAMECONTROLLER_USE_BUTTON_LABELS"

/* A gamepad that is mapped by label, as Nintendo's are. Button 0 is labelled A, and is on the
 * right. */
#define LABELLED_PAD ",Labelled,a:b0,b:b1,x:b2,y:b3,start:b4,hint:" LABELS_HINT ":=1,"

typedef struct Game {
    TreadSdl sdl;
    TreadInput input;
} Game;

static Game start_game(void) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_that(start_pads());
    return (Game){.input = tread_default_input()};
}

static void end_game(Game *game) {
    tread_sdl_close(&game->sdl);
    SDL_Quit();
}

static void handle(Game *game, SDL_Event event) {
    tread_sdl_handle_event(&game->sdl, &game->input, &event);
}

static void poll_events(Game *game) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        handle(game, event);
    }
}

static double strength(const Game *game, const char *action) {
    return tread_input_action(&game->input, action)->strength;
}

/* Presses and releases a gamepad's button, and returns the control that went down and up. */
static TreadControl tap(Game *game, SDL_Joystick *pad, int button) {
    const uint32_t presses = game->input.press_count;
    set_pad_button(pad, button, true);
    poll_events(game);
    const TreadControl control = game->input.last_pressed;
    set_pad_button(pad, button, false);
    poll_events(game);
    assert_near(game->input.controls[control], 0, 0);
    return game->input.press_count == presses + 1 ? control : TREAD_NO_CONTROL;
}

TEST(keys_go_by_position_and_a_repeat_does_not_undo_a_loss_of_focus) {
    Game game = {.input = tread_default_input()};
    handle(&game, key_event(SDL_SCANCODE_W, true, false));
    assert_near(strength(&game, "forward"), 1, 0);
    handle(&game, key_event(SDL_SCANCODE_W, false, false));
    assert_near(strength(&game, "forward"), 0, 0);
    handle(&game, key_event(SDL_SCANCODE_W, true, false));
    handle(&game, focus_lost_event());
    handle(&game, key_event(SDL_SCANCODE_W, true, true));
    assert_near(strength(&game, "forward"), 0, 0);
}

TEST(a_gamepad_gives_each_button_and_axis_and_unplugging_releases_them) {
    Game game = start_game();
    SDL_Joystick *pad = plug_pad();
    poll_events(&game);
    for (TreadControl control = TREAD_PAD_SOUTH; control <= TREAD_PAD_RIGHT; control++) {
        if (control != TREAD_PAD_GUIDE) { /* SDL delays this button's release. */
            assert_int_equal(tap(&game, pad, (int)control - TREAD_PAD_SOUTH), control);
        }
    }
    assert_int_equal(tap(&game, pad, TREAD_PAD_RIGHT - TREAD_PAD_SOUTH + 1), TREAD_NO_CONTROL);
    const char *actions[] = {"right", "back", "look_right", "look_down", "brake", "throttle"};
    for (int axis = 0; axis < PAD_AXES; axis++) {
        set_pad_axis(pad, axis, SDL_JOYSTICK_AXIS_MAX);
        poll_events(&game);
        assert_near(strength(&game, actions[axis]), axis == 1 || axis == 3 ? sqrt(0.5) : 1, 1e-6);
    }
    unplug_pad(pad);
    poll_events(&game);
    for (int axis = 0; axis < PAD_AXES; axis++) {
        assert_near(strength(&game, actions[axis]), 0, 0);
    }
    assert_null(game.sdl.pads[0]);
    end_game(&game);
}

TEST(each_gamepad_is_opened_once_up_to_the_limit) {
    Game game = start_game();
    SDL_Joystick *pads[TREAD_SDL_MAX_PADS + 1];
    for (int i = 0; i <= TREAD_SDL_MAX_PADS; i++) {
        pads[i] = plug_pad();
        poll_events(&game);
        handle(&game, pad_added_event(pads[i]));
        assert_int_equal(is_open_as_gamepad(pads[i]), i < TREAD_SDL_MAX_PADS);
    }
    tread_sdl_close(&game.sdl);
    for (int i = 0; i <= TREAD_SDL_MAX_PADS; i++) {
        assert_that(!is_open_as_gamepad(pads[i]));
    }
    end_game(&game);
}

TEST(a_labelled_gamepad_gives_its_buttons_by_position) {
    Game game = start_game();
    SDL_Joystick *pad = plug_pad();
    map_pad(pad, LABELLED_PAD);
    poll_events(&game);
    assert_int_equal(tap(&game, pad, 0), TREAD_PAD_EAST);
    assert_int_equal(tap(&game, pad, 1), TREAD_PAD_SOUTH);
    assert_int_equal(tap(&game, pad, 2), TREAD_PAD_NORTH);
    assert_int_equal(tap(&game, pad, 3), TREAD_PAD_WEST);
    assert_int_equal(tap(&game, pad, 4), TREAD_PAD_START);
    end_game(&game);
}

#ifndef TREAD_SDL3
TEST(the_hint_for_sdls_own_drivers_is_turned_off_unless_the_game_has_set_it) {
    EACH(bool, wants_labels, false, true) {
        if (*wants_labels) {
            SDL_SetHint(LABELS_HINT, "1");
        }
        Game game = start_game();
        SDL_Joystick *pad = plug_pad();
        map_pad(pad, LABELLED_PAD);
        poll_events(&game);
        assert_int_equal(SDL_GetHintBoolean(LABELS_HINT, SDL_TRUE), *wants_labels);
        assert_int_equal(tap(&game, pad, 0), *wants_labels ? TREAD_PAD_SOUTH : TREAD_PAD_EAST);
        end_game(&game);
    }
}

/* Returns one of the mappings that SDL2 loads when it starts with the hint at a value. */
static char *built_in_mapping(const char *hint, const char *name) {
    SDL_SetHint(LABELS_HINT, hint);
    assert_that(start_pads());
    char *found = NULL;
    for (int i = 0; i < SDL_GameControllerNumMappings() && found == NULL; i++) {
        char *mapping = SDL_GameControllerMappingForIndex(i);
        if (mapping != NULL && strstr(mapping, name) && strstr(mapping, LABELS_HINT)) {
            found = strdup(strchr(mapping, ','));
        }
        SDL_free(mapping);
    }
    SDL_Quit();
    if (found == NULL) {
        skip_test("this SDL2 has no mapping by label for a %s", name);
    }
    return found;
}

TEST(real_gamepads_get_the_positions_that_sdls_own_database_gives) {
    EACH(const char *, name, "Switch Pro", "Joy-Con (L)", "Joy-Con (R)", "GameCube", "SN30 Pro") {
        describe_case("%s", *name);
        char *by_label = built_in_mapping("1", *name);
        char *by_position = built_in_mapping("0", *name);
        EACH(const char *, mapping, by_label, by_position) {
            SDL_SetHintWithPriority(LABELS_HINT, *mapping == by_label ? "1" : "0",
                                    SDL_HINT_DEFAULT);
            Game game = start_game();
            SDL_Joystick *pad = plug_pad();
            map_pad(pad, *mapping);
            poll_events(&game);
            assert_int_equal(tap(&game, pad, (int)number_after(by_position, ",a:b")),
                             TREAD_PAD_SOUTH);
            assert_int_equal(tap(&game, pad, (int)number_after(by_position, ",b:b")),
                             TREAD_PAD_EAST);
            assert_int_equal(tap(&game, pad, (int)number_after(by_position, ",x:b")),
                             TREAD_PAD_WEST);
            assert_int_equal(tap(&game, pad, (int)number_after(by_position, ",y:b")),
                             TREAD_PAD_NORTH);
            end_game(&game);
        }
        free(by_label);
        free(by_position);
    }
}
#endif

/* The relative mouse mode needs a display. So a test runs itself again under Xvfb, and only in that
 * second run does this return true. */
static bool is_on_display(const char *test) {
    if (getenv("TREAD_ON_XVFB") != NULL) {
        return true;
    }
    require_xvfb();
    const Output output =
        shell("TREAD_ON_XVFB=1 SDL_VIDEODRIVER=x11 " ON_XVFB "'%s/../tests/" TEST_PROGRAM "' %s",
              BIN_DIR, test);
    if (output.status != 0) {
        FAIL_TEST("%s%s", output.out, output.err);
    }
    return false;
}

/* Waits until a window has the keyboard's focus, or with NULL until none has. */
static void await_focus(Game *game, const SDL_Window *window) {
    for (int waited = 0; SDL_GetKeyboardFocus() != window; waited++) {
        assert_that(waited < 3000);
        SDL_Delay(10);
        SDL_PumpEvents();
    }
    poll_events(game);
}

static SDL_Window *open_focused_window(Game *game) {
    SDL_Window *window = open_window();
    assert_non_null(window);
    await_focus(game, window);
    return window;
}

TEST(the_mouse_mode_follows_each_change_of_the_capture) {
    if (!is_on_display(__func__)) {
        return;
    }
    Game game = {.input = tread_default_input()};
    SDL_Window *window = open_focused_window(&game);
    handle(&game, click_event(SDL_BUTTON_LEFT));
    handle(&game, motion_event(7, -3));
    handle(&game, click_event(SDL_BUTTON_RIGHT));
    assert_that(is_relative(window) && game.input.last_pressed == TREAD_MOUSE_RIGHT);
    assert_that(game.input.mouse_right == 7 && game.input.mouse_down == -3);
    handle(&game, key_event(SDL_SCANCODE_ESCAPE, true, false));
    assert_that(!is_relative(window));
    game.input.mouse_captured = true;
    handle(&game, motion_event(0, 0));
    assert_that(is_relative(window));
    SDL_HideWindow(window);
    await_focus(&game, NULL);
    assert_that(!game.input.mouse_captured && !is_relative(window));
    end_game(&game);
}

TEST(a_capture_that_comes_before_the_window_is_not_lost) {
    if (!is_on_display(__func__)) {
        return;
    }
    Game game = {.input = tread_default_input()};
    game.input.mouse_captured = true;
    handle(&game, motion_event(0, 0));
    assert_that(is_relative(open_focused_window(&game)));
    end_game(&game);
}

TEST(a_mouse_mode_that_the_game_has_set_is_left_alone) {
    if (!is_on_display(__func__)) {
        return;
    }
    Game game = {.input = tread_default_input()};
    SDL_Window *window = open_focused_window(&game);
    EACH(bool, is_captured, false, true) {
        game.input.mouse_captured = *is_captured;
        handle(&game, motion_event(0, 0));
        set_relative(window, !*is_captured);
        handle(&game, motion_event(1, 1));
        handle(&game, key_event(SDL_SCANCODE_W, true, false));
        assert_int_equal(is_relative(window), !*is_captured);
    }
    end_game(&game);
}
