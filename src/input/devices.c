/* Receives the events of keyboards, mice and gamepads. */
#include "base/status.h"
#include "base/vec.h"
#include "input/actions.h"

#include <string.h>

static void store_strength(TreadInput *input, TreadControl control, double strength) {
    if (strength >= HELD_STRENGTH && input->controls[control] < HELD_STRENGTH) {
        input->press_count++;
        input->last_pressed = control;
    }
    input->controls[control] = (float)strength;
}

TreadStatus tread_input_set(TreadInput *input, TreadControl control, double strength) {
    REQUIRE(input);
    if ((unsigned)control >= TREAD_CONTROL_COUNT || !within(strength, 0, 1)) {
        return bad_value("a control must be a TreadControl, with a strength from 0 to 1");
    }
    store_strength(input, control, strength);
    const bool is_click =
        control >= TREAD_MOUSE_LEFT && control <= TREAD_MOUSE_FORWARD && strength > 0;
    if (is_click && !input->mouse_captured) {
        input->mouse_captured = true;
        /* The click that captures the mouse must not also fire a weapon. */
        input->controls[control] = 0;
    } else if (control == TREAD_KEY_ESCAPE && strength > 0) {
        input->mouse_captured = false;
    }
    tr_refresh_actions(input);
    return success();
}

TreadStatus tread_input_move_mouse(TreadInput *input, double right, double down) {
    REQUIRE(input);
    if (!vec_is_valid(vec(right, down, 0))) {
        return bad_value("mouse motion" MUST_BE_FINITE);
    }
    if (input->mouse_captured) {
        input->mouse_right += right;
        input->mouse_down += down;
    }
    return success();
}

TreadStatus tread_input_set_stick(TreadInput *input, TreadControl stick, double right, double up) {
    REQUIRE(input);
    if (stick != TREAD_PAD_LEFT_STICK && stick != TREAD_PAD_RIGHT_STICK) {
        return bad_value("a stick is TREAD_PAD_LEFT_STICK or TREAD_PAD_RIGHT_STICK");
    }
    if (!within(right, -1, 1) || !within(up, -1, 1)) {
        return bad_value("a stick's axes must be from -1 to 1");
    }
    if (!(input->dead_zone >= 0 && input->dead_zone < 1)) {
        return bad_value("the dead zone must be from 0 to below 1");
    }
    const Vec3 raw = vec(right, up, 0);
    const Vec3 rescaled =
        vec_scale(vec_normalize(raw),
                  clamp((vec_length(raw) - input->dead_zone) / (1 - input->dead_zone), 0, 1));
    const double strengths[] = {-rescaled.x, rescaled.x, -rescaled.y, rescaled.y};
    const TreadControl first =
        stick == TREAD_PAD_LEFT_STICK ? TREAD_LEFT_STICK_LEFT : TREAD_RIGHT_STICK_LEFT;
    for (unsigned i = 0; i < 4; i++) {
        store_strength(input, first + i, max_d(strengths[i], 0));
    }
    tr_refresh_actions(input);
    return success();
}

void tread_input_lose_focus(TreadInput *input) {
    if (input != NULL) {
        memset(input->controls, 0, sizeof input->controls);
        input->mouse_captured = false;
        tr_refresh_actions(input);
    }
}
