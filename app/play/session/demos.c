#include "play/session/demos.h"

#include <string.h>

static const Demo DEMOS[] = {
    {PARKOUR_LEVEL, CONTROLLER_WALKER, "parkour", "The walker, in third person", "Parkour"},
    {"circuit", CONTROLLER_CAR, "the car", "The car", "A race with AI drivers"},
    {"cargo", CONTROLLER_HOVER, "physics", "The hover character", "Carrying crates"},
    {"park", CONTROLLER_WALKER, "first person", "The walker", "Stairs, slopes and gaps"},
    {"park", CONTROLLER_XR, "VR", "The XR rig", "Teleporting and climbing"},
};

#define DEMOS_END (DEMOS + sizeof DEMOS / sizeof *DEMOS)

const Demo *demo_of(const Settings *settings) {
    for (const Demo *demo = DEMOS; demo < DEMOS_END; demo++) {
        if (demo->controller == settings->controller && strcmp(demo->level, settings->level) == 0) {
            return demo;
        }
    }
    return NULL;
}

const Demo *demo_after(const Settings *settings) {
    const Demo *demo = demo_of(settings);
    return demo != NULL && demo + 1 < DEMOS_END ? demo + 1 : DEMOS;
}
