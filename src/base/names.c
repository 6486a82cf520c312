/* The roles that a level's parts get from their names. */
#include "base/ascii.h"

#include <string.h>
#include <tread/names.h>

#define ICE_GRIP 0.1
#define ROUGH_GRIP 0.7
#define ROUGH_DRAG 0.5

static const struct {
    const char *suffix;
    TreadRole role;
} SUFFIXES[] = {
    {"-colonly", TREAD_ROLE_COLLISION_ONLY},
    {"-rigid", TREAD_ROLE_RIGID},
    {"-oneway", TREAD_ROLE_ONE_WAY},
    {"-ice", TREAD_ROLE_ICE},
    {"-rough", TREAD_ROLE_ROUGH},
    {"-noimp", TREAD_ROLE_LEFT_OUT},
    {"-nocol", TREAD_ROLE_NO_COLLISION},
    {"-water", TREAD_ROLE_WATER},
    {"-ladder", TREAD_ROLE_LADDER},
    {"-kill", TREAD_ROLE_KILL},
    {"-goal", TREAD_ROLE_GOAL},
};

static bool ends_with(const char *name, size_t length, const char *suffix) {
    const size_t count = strlen(suffix);
    for (size_t i = 1; i <= count; i++) {
        if (i > length || ascii_lower(name[length - i]) != suffix[count - i]) {
            return false;
        }
    }
    return true;
}

static bool equals(const char *name, size_t length, const char *word) {
    return length == strlen(word) && ends_with(name, length, word);
}

/* Returns the length of the name without its final separator and number, if it has them. */
static size_t without_number(const char *name, size_t length, char separator) {
    size_t start = length;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9') {
        start--;
    }
    return start > 0 && start < length && name[start - 1] == separator ? start - 1 : length;
}

TreadRole tread_name_role(const char *name) {
    if (name == NULL) {
        return TREAD_ROLE_SOLID;
    }
    const size_t length = without_number(name, strlen(name), '.');
    for (size_t i = 0; i < sizeof SUFFIXES / sizeof *SUFFIXES; i++) {
        if (ends_with(name, length, SUFFIXES[i].suffix)) {
            return SUFFIXES[i].role;
        }
    }
    const size_t stem = without_number(name, length, '-');
    if (stem < length && equals(name, stem, "route")) {
        return TREAD_ROLE_ROUTE;
    }
    return equals(name, length, "spawn") ? TREAD_ROLE_SPAWN : TREAD_ROLE_SOLID;
}

bool tread_role_is_solid(TreadRole role) {
    return role == TREAD_ROLE_SOLID || role == TREAD_ROLE_COLLISION_ONLY ||
           role == TREAD_ROLE_RIGID || role == TREAD_ROLE_ONE_WAY || role == TREAD_ROLE_ICE ||
           role == TREAD_ROLE_ROUGH;
}

void tread_role_surface(TreadRole role, TreadBody *body) {
    if (body != NULL) {
        const double grip = role == TREAD_ROLE_ROUGH ? ROUGH_GRIP : 1;
        body->grip = role == TREAD_ROLE_ICE ? ICE_GRIP : grip;
        body->drag = role == TREAD_ROLE_ROUGH ? ROUGH_DRAG : 0;
    }
}
