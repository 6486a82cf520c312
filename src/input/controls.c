/* The names of controls. Keys are named as on a US keyboard. */
#include "base/ascii.h"

#include <tread/input.h>

/* clang-format off */
static const char *const NAMES[TREAD_CONTROL_COUNT] = {
    [4] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals", "LeftBracket",
    "RightBracket", "Backslash", "NonUsHash", "Semicolon", "Apostrophe", "Grave", "Comma", "Period",
    "Slash", "CapsLock", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    "Right", "Left", "Down", "Up",
    "NumLock", "KeypadDivide", "KeypadMultiply", "KeypadMinus", "KeypadPlus", "KeypadEnter",
    "Keypad1", "Keypad2", "Keypad3", "Keypad4", "Keypad5", "Keypad6", "Keypad7", "Keypad8",
    "Keypad9", "Keypad0", "KeypadPeriod", "NonUsBackslash", "Menu",
    [224] = "LeftCtrl", "LeftShift", "LeftAlt", "LeftSuper",
    "RightCtrl", "RightShift", "RightAlt", "RightSuper",
    [TREAD_MOUSE_LEFT] = "MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward",
    "PadSouth", "PadEast", "PadWest", "PadNorth", "PadBack", "PadGuide", "PadStart",
    "PadLeftStick", "PadRightStick", "PadLeftShoulder", "PadRightShoulder",
    "PadUp", "PadDown", "PadLeft", "PadRight", "PadLeftTrigger", "PadRightTrigger",
    "LeftStickLeft", "LeftStickRight", "LeftStickDown", "LeftStickUp",
    "RightStickLeft", "RightStickRight", "RightStickDown", "RightStickUp",
};
/* clang-format on */

const char *tread_control_name(TreadControl control) {
    return (unsigned)control < TREAD_CONTROL_COUNT ? NAMES[control] : NULL;
}

static bool equals_ignoring_case(const char *a, const char *b) {
    for (; *a != '\0' && ascii_lower(*a) == ascii_lower(*b); a++) {
        b++;
    }
    return *a == *b;
}

TreadControl tread_control_named(const char *name) {
    for (TreadControl control = 0; control < TREAD_CONTROL_COUNT && name != NULL; control++) {
        if (NAMES[control] != NULL && equals_ignoring_case(name, NAMES[control])) {
            return control;
        }
    }
    return TREAD_NO_CONTROL;
}
