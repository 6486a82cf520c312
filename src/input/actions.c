/* Actions and their bindings. */
#include "input/actions.h"
#include "base/status.h"
#include "base/vec.h"

#include <string.h>

#define MAX_DEFAULT_BINDINGS 4

static const struct {
    const char *action;
    const char *controls[MAX_DEFAULT_BINDINGS];
} DEFAULTS[] = {
    {"forward", {"W", "Up", "LeftStickUp"}},
    {"back", {"S", "Down", "LeftStickDown"}},
    {"left", {"A", "Left", "LeftStickLeft"}},
    {"right", {"D", "Right", "LeftStickRight"}},
    {"jump", {"Space", "PadSouth"}},
    {"sprint", {"LeftShift", "RightShift", "PadLeftStick"}},
    {"crouch", {"LeftCtrl", "RightCtrl", "C", "PadEast"}},
    {"dash", {"Q", "PadWest"}},
    {"grab", {"E", "PadLeftShoulder"}},
    {"throw", {"F", "PadRightShoulder"}},
    {"look_left", {"RightStickLeft"}},
    {"look_right", {"RightStickRight"}},
    {"look_down", {"RightStickDown"}},
    {"look_up", {"RightStickUp"}},
    {"throttle", {"W", "Up", "PadRightTrigger"}},
    {"brake", {"S", "Down", "PadLeftTrigger"}},
    {"handbrake", {"Space", "PadSouth"}},
};

#define DEFAULT_COUNT (sizeof DEFAULTS / sizeof *DEFAULTS)

/* Returns the index of the named action, or the count of actions if there is none. */
static uint32_t index_of(const TreadInput *input, const char *name) {
    uint32_t index = 0;
    while (index < input->action_count &&
           (name == NULL || strcmp(input->actions[index].name, name) != 0)) {
        index++;
    }
    return index;
}

static TreadStatus unknown_action(void) { return bad_value("there is no action of that name"); }
static TreadStatus too_many_actions(void) {
    return failure(TREAD_LIMIT, "there would be more than the limit of 64 actions");
}

const TreadAction *tread_input_action(const TreadInput *input, const char *action) {
    if (input == NULL) {
        return NULL;
    }
    const uint32_t index = index_of(input, action);
    return index < input->action_count ? &input->actions[index] : NULL;
}

void tr_refresh_actions(TreadInput *input) {
    for (TreadAction *action = input->actions; action < input->actions + input->action_count;
         action++) {
        action->strength = action->pressed;
        for (uint32_t i = 0; i < action->control_count; i++) {
            action->strength = max_d(action->strength, input->controls[action->controls[i]]);
        }
        tread_button_set(&action->button, action->strength >= HELD_STRENGTH);
    }
}

static TreadStatus check_binding(const char *action, const TreadControl *controls, uint32_t count) {
    REQUIRE(action);
    const size_t length = strspn(action, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || length > TREAD_MAX_ACTION_NAME || action[length] != '\0') {
        return bad_value("an action's name is 1 to 31 of a to z, 0 to 9 and underscores");
    }
    if (count > TREAD_MAX_BINDINGS) {
        return failure(TREAD_LIMIT, "an action has more than the limit of 8 controls");
    }
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(controls);
        if (tread_control_name(controls[i]) == NULL) {
            return bad_value("a control to bind is not one that has a name");
        }
    }
    return success();
}

TreadStatus tread_input_bind(TreadInput *input, const char *action, const TreadControl *controls,
                             uint32_t count) {
    REQUIRE(input);
    TRY(check_binding(action, controls, count));
    const uint32_t index = index_of(input, action);
    if (index == TREAD_MAX_ACTIONS) {
        return too_many_actions();
    }
    TreadAction *bound = &input->actions[index];
    if (index == input->action_count) {
        *bound = (TreadAction){0};
        memcpy(bound->name, action, strlen(action) + 1);
        input->action_count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        bound->controls[i] = controls[i];
    }
    bound->control_count = count;
    tr_refresh_actions(input);
    return success();
}

TreadStatus tread_input_remove(TreadInput *input, const char *action) {
    REQUIRE(input);
    REQUIRE(action);
    const uint32_t index = index_of(input, action);
    if (index == input->action_count) {
        return unknown_action();
    }
    input->action_count--;
    memmove(&input->actions[index], &input->actions[index] + 1,
            (input->action_count - index) * sizeof(TreadAction));
    return success();
}

TreadStatus tread_input_ensure_defaults(TreadInput *input) {
    REQUIRE(input);
    uint32_t needed = input->action_count;
    for (size_t i = 0; i < DEFAULT_COUNT; i++) {
        needed += tread_input_action(input, DEFAULTS[i].action) == NULL;
    }
    if (needed > TREAD_MAX_ACTIONS) {
        return too_many_actions();
    }
    for (size_t i = 0; i < DEFAULT_COUNT; i++) {
        TreadControl controls[MAX_DEFAULT_BINDINGS];
        uint32_t count = 0;
        for (; count < MAX_DEFAULT_BINDINGS && DEFAULTS[i].controls[count] != NULL; count++) {
            controls[count] = tread_control_named(DEFAULTS[i].controls[count]);
        }
        if (tread_input_action(input, DEFAULTS[i].action) == NULL) {
            TRY(tread_input_bind(input, DEFAULTS[i].action, controls, count));
        }
    }
    return success();
}

TreadInput tread_default_input(void) {
    TreadInput input = {.dead_zone = 0.2};
    tread_input_ensure_defaults(&input);
    return input;
}

TreadStatus tread_input_press(TreadInput *input, const char *action, double strength) {
    REQUIRE(input);
    REQUIRE(action);
    const uint32_t index = index_of(input, action);
    if (index == input->action_count) {
        return unknown_action();
    }
    if (!within(strength, 0, 1)) {
        return bad_value("an action's strength must be from 0 to 1");
    }
    input->actions[index].pressed = strength;
    tr_refresh_actions(input);
    return success();
}

static double strength_of(const TreadInput *input, const char *name) {
    const TreadAction *action = tread_input_action(input, name);
    return action != NULL ? action->strength : 0;
}

TreadStick tread_input_stick(const TreadInput *input, const char *left, const char *right,
                             const char *back, const char *forward) {
    const Vec3 stick =
        vec_clamp_length(vec(strength_of(input, right) - strength_of(input, left),
                             strength_of(input, forward) - strength_of(input, back), 0),
                         1);
    /* Clamping the length can leave an axis one rounding error above 1. */
    return (TreadStick){clamp(stick.x, -1, 1), clamp(stick.y, -1, 1)};
}
