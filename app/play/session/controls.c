#include "play/session/controls.h"
#include "cli/commands.h"
#include "cli/messages.h"

#include <string.h>
#include <tread/bindings.h>
#include <tread/pilot.h>

static const struct {
    const char *action, *key, *button, *help;
    const char *car_help; /* The help for the car, or NULL if it is the same. */
} HOTKEYS[HOTKEY_COUNT] = {
    [SHOW_HELP] = {"help", "F1", "PadStart", "This help", NULL},
    [SHOW_CAPSULE] = {"capsule", "F2", NULL, "Capsule", "Chassis"},
    [SHOW_CONTACTS] = {"contacts", "F3", NULL, "Contacts", NULL},
    [SHOW_TRIANGLES] = {"triangles", "F4", NULL, "Gathered triangles", NULL},
    [SHOW_ORBIT] = {"orbit", "F5", "PadNorth", "Third person", "Chase, bonnet, overhead"},
    [SHOW_JITTER] = {"jitter", "F6", NULL, "15 Hz, not interpolated", NULL},
    [DO_RESPAWN] = {"respawn", "R", "PadBack", "Back to the start", "Back to the route"},
    [DO_AUTOPILOT] = {"autopilot", "P", NULL, "Autopilot", NULL},
    [DO_NEXT] = {"next", "N", "PadRightStick", "Next demo or body", NULL},
};

/* The actions that work the simulated headset. */
static const struct {
    const char *action, *key, *button;
} HEADSET_ACTIONS[] = {
    {"turn_left", "Q", "PadLeftShoulder"},
    {"turn_right", "E", "PadRightShoulder"},
    {"head_forward", "I", "PadUp"},
    {"head_back", "K", "PadDown"},
    {"head_left", "J", "PadLeft"},
    {"head_right", "L", "PadRight"},
    {"head_down", "U", NULL},
    {"head_up", "O", NULL},
    {"teleport", "T", "PadRightTrigger"},
    {"recentre", "G", NULL},
    {"calibrate", "H", NULL},
    {"untrack", "X", NULL},
    {"left_grip", "Z", NULL},
    {"right_grip", "V", NULL},
};

const char *hotkey_action(Hotkey which) { return HOTKEYS[which].action; }

const char *hotkey_help(Hotkey which, bool is_car) {
    return is_car && HOTKEYS[which].car_help != NULL ? HOTKEYS[which].car_help
                                                     : HOTKEYS[which].help;
}

static bool read_shows(Controls *controls, const char *list) {
    while (*list != '\0') {
        const size_t length = strcspn(list, ",");
        Hotkey which = 0;
        while (which < SHOW_COUNT && (strncmp(list, hotkey_action(which), length) != 0 ||
                                      hotkey_action(which)[length] != '\0')) {
            which++;
        }
        if (which == SHOW_COUNT) {
            return FAIL("--show: '%.*s' is not help, capsule, contacts, triangles, orbit or jitter",
                        (int)length, list);
        }
        controls->shows[which] = true;
        list += length + (list[length] == ',');
    }
    return true;
}

static void bind_action(Controls *controls, const char *action, const char *key,
                        const char *button) {
    const TreadControl bound[] = {tread_control_named(key), tread_control_named(button)};
    tread_input_bind(&controls->input, action, bound, button != NULL ? 2 : 1);
}

static int count_uses(const TreadInput *input, TreadControl control) {
    int uses = 0;
    for (uint32_t i = 0; i < input->action_count; i++) {
        for (uint32_t k = 0; k < input->actions[i].control_count; k++) {
            uses += input->actions[i].controls[k] == control;
        }
    }
    return uses;
}

/* `next` ends the game, so it gives up any control that a bindings file puts to another use. */
static void keep_next_apart(TreadInput *input) {
    const TreadAction next = *tread_input_action(input, hotkey_action(DO_NEXT));
    TreadControl kept[TREAD_MAX_BINDINGS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < next.control_count; i++) {
        if (count_uses(input, next.controls[i]) == 1) {
            kept[count++] = next.controls[i];
        }
    }
    tread_input_bind(input, next.name, kept, count);
}

bool controls_open(Controls *controls, const Options *options) {
    *controls = (Controls){.input = tread_default_input()};
    for (Hotkey which = 0; which < HOTKEY_COUNT; which++) {
        bind_action(controls, hotkey_action(which), HOTKEYS[which].key, HOTKEYS[which].button);
    }
    for (size_t i = 0; i < sizeof HEADSET_ACTIONS / sizeof *HEADSET_ACTIONS; i++) {
        bind_action(controls, HEADSET_ACTIONS[i].action, HEADSET_ACTIONS[i].key,
                    HEADSET_ACTIONS[i].button);
    }
    const char *path = options->values[OPTION_BINDINGS];
    const char *shows = options->values[OPTION_SHOW];
    TreadError error;
    if (path != NULL && !tread_bindings_load(&controls->input, path, &error)) {
        return FAIL("--bindings: %s", error.message);
    }
    keep_next_apart(&controls->input);
    controls->shows_hints = shows == NULL;
    return shows == NULL || read_shows(controls, shows);
}

bool controls_take_press(Controls *controls, Hotkey which) {
    const uint8_t seen = controls->presses_seen[which];
    controls->presses_seen[which] =
        tread_input_action(&controls->input, hotkey_action(which))->button.presses;
    return controls->presses_seen[which] != seen;
}

void controls_release_autopilot(Controls *controls) {
    tread_pilot_release(&controls->input);
    for (size_t i = 0; i < sizeof HEADSET_ACTIONS / sizeof *HEADSET_ACTIONS; i++) {
        tread_input_press(&controls->input, HEADSET_ACTIONS[i].action, 0);
    }
}

bool command_bindings(const Options *options) {
    Controls controls;
    if (options->level != NULL) {
        return FAIL("bindings takes no level; to read a file, give --bindings %s", options->level);
    }
    if (!controls_open(&controls, options)) {
        return false;
    }
    tread_bindings_write(&controls.input, stdout);
    return true;
}
