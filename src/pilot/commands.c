/* Turns the default actions into changes of the look, and into commands. */
#include "base/status.h"
#include "walker/buttons.h"

#include <tread/pilot.h>

TreadStatus tread_input_turn_look(TreadInput *input, TreadLook *look,
                                  const TreadCameraTuning *tuning, double frame_seconds) {
    REQUIRE(input);
    const TreadStick stick =
        tread_input_stick(input, "look_left", "look_right", "look_down", "look_up");
    TRY(tread_look_steer(look, tuning, stick.right, stick.forward, frame_seconds));
    TRY(tread_look_turn(look, tuning, input->mouse_right, input->mouse_down));
    input->mouse_right = 0;
    input->mouse_down = 0;
    return success();
}

static TreadButton button_of(const TreadInput *input, const char *name) {
    const TreadAction *action = tread_input_action(input, name);
    return action != NULL ? action->button : (TreadButton){0};
}

TreadWalkerCommand tread_input_walker_command(const TreadInput *input, TreadLook look) {
    const TreadStick stick = tread_input_stick(input, "left", "right", "back", "forward");
    TreadWalkerCommand command = {
        .forward = stick.forward, .right = stick.right, .yaw = look.yaw, .pitch = look.pitch};
#define READ_BUTTON(name, action, number) command.name = button_of(input, action);
    WALKER_BUTTONS(READ_BUTTON)
    return command;
}

static double strength_of(const TreadInput *input, const char *name) {
    const TreadAction *action = tread_input_action(input, name);
    return action != NULL ? action->strength : 0;
}

TreadCarCommand tread_input_car_command(const TreadInput *input) {
    return (TreadCarCommand){strength_of(input, "throttle"), strength_of(input, "brake"),
                             strength_of(input, "right") - strength_of(input, "left"),
                             button_of(input, "handbrake")};
}
