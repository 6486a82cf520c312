/* Calls the functions that read a name or give one. */
#include "calls.h"

#include <stdlib.h>

#define MAX_WORDS 6

/* Returns a name to free. It fills its block exactly, so that ASan sees a read past either end. */
static char *any_name(FuzzInput *fuzz) {
    static const char *const words[] = {
        "-",      "_",    "$",     ".",     " ",     "001",   "col",     "colonly", "convcol",
        "oneway", "ice",  "rough", "climb", "rigid", "noimp", "nocol",   "water",   "ladder",
        "kill",   "goal", "Spawn", "route", "UCX_",  "UBX_",  "navmesh", "Pad",     "\xC3"};
    char name[16 * MAX_WORDS] = "";
    size_t length = 0;
    for (unsigned count = choose(fuzz, MAX_WORDS + 1); count > 0; count--) {
        length += (size_t)snprintf(name + length, sizeof name - length, "%s",
                                   words[choose(fuzz, COUNT_OF(words))]);
    }
    char *copy = strdup(name);
    EXPECT(copy != NULL);
    return copy;
}

static void read_hints(FuzzInput *fuzz) {
    char *names[] = {any_name(fuzz), NULL};
    names[1] = any_name(fuzz);
    const TreadHints parent = tread_name_hints(names[0], NULL);
    const TreadHints hints = tread_name_hints(names[1], &parent);
    EXPECT(parent.role == tread_name_role(names[0]) && hints.role <= TREAD_ROLE_ROUTE);
    EXPECT(tread_role_is_solid(hints.surface));
    TreadBody body = tread_default_body();
    tread_role_surface((TreadRole)choose(fuzz, 16), &body);
    EXPECT(body.grip > 0 && body.drag >= 0);
    EXPECT(tread_control_named(names[0]) < TREAD_CONTROL_COUNT);
    free(names[0]);
    free(names[1]);
}

void use_names(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    read_hints(fuzz);
    const unsigned number = choose(fuzz, 256);
    const TreadControl control = (TreadControl)(number + TREAD_KEY_ESCAPE);
    const char *name = tread_control_name(control);
    EXPECT(name == NULL || tread_control_named(name) == control);
    EXPECT(tread_event_name((TreadEvent)(3U << number % 31)) == NULL);
    EXPECT((tread_gait_name((TreadGait)number) != NULL) == (number <= TREAD_DRIVEN));
    size_t count = 0;
    const TreadButtonField *buttons = tread_walker_buttons(&count);
    EXPECT(buttons[number % count].offset < sizeof(TreadWalkerCommand));
    EXPECT(strcmp(tread_version(), TREAD_VERSION) == 0);
}
