#include "play/modes/modes.h"

const Manner *manner_of(const Session *session) {
    static const Manner *const modes[BODY_COUNT] = {[BODY_WALKER] = &ON_FOOT,
                                                    [BODY_HOVER] = &ON_FOOT,
                                                    [BODY_XR] = &IN_A_HEADSET,
                                                    [BODY_CAR] = &AT_THE_WHEEL};
    return modes[session->game.settings.body];
}
