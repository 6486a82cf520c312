/* Calls the input map and the look. */
#include "calls.h"

static void turn_look(Game *game, TreadLook *look, TreadVec3 axes) {
    const TreadCameraTuning *tuning = &game->camera_tuning;
    const unsigned choice = choose(&game->fuzz, 3);
    if (ATTEMPT(*look, choice == 0   ? tread_input_turn_look(&game->input, look, tuning, axes.x)
                       : choice == 1 ? tread_look_turn(look, tuning, axes.x, axes.y)
                                     : tread_look_steer(look, tuning, axes.x, axes.y, axes.z))) {
        expect_finite((TreadPose){.rotation = tread_look_rotation(*look)});
    }
}

void use_input(Game *game) {
    static const char *const names[] = {"jump", "forward",    "look_up", "own",
                                        "",     "Not a name", NULL};
    FuzzInput *fuzz = &game->fuzz;
    TreadInput *input = &game->input;
    const char *action = names[choose(fuzz, COUNT_OF(names))];
    const TreadControl control = (TreadControl)(choose(fuzz, 256) + TREAD_KEY_ESCAPE);
    const TreadVec3 axes = any_vector(fuzz);
    TreadLook look = any_look(fuzz);
    switch (choose(fuzz, 10)) {
    case 0:
        ATTEMPT(*input, tread_input_bind(input, action, &control, choose(fuzz, 2)));
        break;
    case 1:
        ATTEMPT(*input, tread_input_remove(input, action));
        break;
    case 2:
        ATTEMPT(*input, tread_input_press(input, action, axes.x));
        break;
    case 3:
        ATTEMPT(*input, tread_input_set(input, control, axes.x));
        break;
    case 4:
        ATTEMPT(*input, tread_input_set_stick(input, control, axes.x, axes.y));
        break;
    case 5:
        ATTEMPT(*input, tread_input_move_mouse(input, axes.x, axes.y));
        break;
    case 6:
        ATTEMPT(*input, tread_input_ensure_defaults(input));
        break;
    case 7:
        tread_input_lose_focus(input);
        break;
    default:
        turn_look(game, &look, axes);
    }
    const TreadAction *found = tread_input_action(input, action);
    EXPECT(found == NULL || (found->strength >= 0 && found->strength <= 1));
    EXPECT(fabs(tread_input_stick(input, action, "right", "back", "own").right) <= 1);
    const TreadWalkerCommand command = tread_input_walker_command(input, look);
    EXPECT(isfinite(command.forward + command.right + tread_input_car_command(input).steer));
}
