#include "moves/button.h"

static const Member BUTTON_MEMBERS[] = {
    {A_FLAG(TreadButton, held)},
    {A_WHOLE(TreadButton, presses, 255)},
};
const Layout tr_button_layout = LAYOUT_OF(BUTTON_MEMBERS);
