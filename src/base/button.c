#include <tread/controller.h>

void tread_button_set(TreadButton *button, bool held) {
    if (button == NULL) {
        return;
    }
    if (held && !button->held) {
        /* The count skips 0, so that a command cleared to zero is never taken for a press. */
        button->presses = button->presses == UINT8_MAX ? 1 : (uint8_t)(button->presses + 1);
    }
    button->held = held;
}
