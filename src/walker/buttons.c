#include "walker/buttons.h"

#include <tread/walker.h>

#define BUTTON_FIELD(name, action, number) {#name, action, offsetof(TreadWalkerCommand, name)},

static const TreadButtonField BUTTONS[] = {WALKER_BUTTONS(BUTTON_FIELD)};

const TreadButtonField *tread_walker_buttons(size_t *count) {
    if (count != NULL) {
        *count = sizeof BUTTONS / sizeof *BUTTONS;
    }
    return BUTTONS;
}
