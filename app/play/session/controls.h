/* The playground's hotkeys and other actions, which are added to the library's default input. */
#ifndef TREAD_APP_PLAY_SESSION_CONTROLS_H
#define TREAD_APP_PLAY_SESSION_CONTROLS_H

#include "cli/options.h"

#include <tread/input.h>

typedef enum Hotkey {
    SHOW_HELP,
    SHOW_CAPSULE,
    SHOW_CONTACTS,
    SHOW_TRIANGLES,
    SHOW_ORBIT,
    SHOW_JITTER,
    SHOW_COUNT,
    DO_RESPAWN = SHOW_COUNT,
    DO_AUTOPILOT,
    DO_NEXT,
    HOTKEY_COUNT
} Hotkey;

typedef struct Controls {
    TreadInput input;
    bool shows[SHOW_COUNT];
    bool shows_hints; /* Whether the line of main keys shows while the help does not. */
    uint8_t presses_seen[HOTKEY_COUNT];
} Controls;

/* Reads --bindings and --show. A failure is printed. */
bool controls_open(Controls *controls, const Options *options);

/* Returns whether the hotkey has been pressed since the last call for that hotkey. */
bool controls_take_press(Controls *controls, Hotkey which);

/* Releases every action that an autopilot may hold, for any body. */
void controls_release_autopilot(Controls *controls);

const char *hotkey_action(Hotkey which);
const char *hotkey_help(Hotkey which, bool is_car);

#endif
