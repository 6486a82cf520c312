/* The roles that a level's parts get from their names. */
#include "base/ascii.h"

#include <string.h>
#include <tread/names.h>

#define ICE_GRIP 0.1
#define ROUGH_GRIP 0.7
#define ROUGH_DRAG 0.5

/* What a suffix says about a node's collider, apart from its role. */
enum {
    SHOWS = 1,
    HIDES = 2,
    CONVEX = 4,
    COLLIDES = 8,
    CLIMBABLE = 16,
    GODOT = 32 /* The suffix is Godot's, so `_` or `$` may precede it, and any digits may follow. */
};

typedef struct Suffix {
    const char *word;
    TreadRole role;
    unsigned flags;
} Suffix;

static const Suffix SUFFIXES[] = {
    {"oneway", TREAD_ROLE_ONE_WAY, 0},
    {"ice", TREAD_ROLE_ICE, 0},
    {"rough", TREAD_ROLE_ROUGH, 0},
    {"climb", TREAD_ROLE_SOLID, CLIMBABLE},
    {"nocol", TREAD_ROLE_NO_COLLISION, SHOWS},
    {"water", TREAD_ROLE_WATER, 0},
    {"ladder", TREAD_ROLE_LADDER, 0},
    {"kill", TREAD_ROLE_KILL, 0},
    {"goal", TREAD_ROLE_GOAL, 0},
    {"noimp", TREAD_ROLE_LEFT_OUT, GODOT},
    {"rigid", TREAD_ROLE_RIGID, GODOT},
    {"colonly", TREAD_ROLE_SOLID, GODOT | COLLIDES | HIDES},
    {"convcolonly", TREAD_ROLE_SOLID, GODOT | COLLIDES | HIDES | CONVEX},
    {"col", TREAD_ROLE_SOLID, GODOT | COLLIDES | SHOWS},
    {"convcol", TREAD_ROLE_SOLID, GODOT | COLLIDES | SHOWS | CONVEX},
    {"navmesh", TREAD_ROLE_NO_COLLISION, GODOT | HIDES},
    {"occonly", TREAD_ROLE_NO_COLLISION, GODOT | HIDES},
    {"occ", TREAD_ROLE_SOLID, GODOT},
};

#define SUFFIX_COUNT (sizeof SUFFIXES / sizeof *SUFFIXES)

/* Unreal's prefixes for a hull, a box, a sphere and a capsule. Each acts as `-convcolonly`. */
static const char *const UNREAL_PREFIXES[] = {"ucx_", "ubx_", "usp_", "ucp_"};
static const Suffix UNREAL_COLLIDER = {"", TREAD_ROLE_SOLID, COLLIDES | HIDES | CONVEX};

#define PREFIX_LENGTH 4

/* What one name says. Its suffixes are read from the last to the first, and the later one wins. */
typedef struct Reading {
    TreadRole role;    /* A volume, a prop, a one-way platform, a marker or TREAD_ROLE_LEFT_OUT. */
    TreadRole surface; /* Ice, rough or TREAD_ROLE_SOLID. */
    unsigned flags;
    bool is_passable; /* The name takes the collider away. */
} Reading;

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

/* Returns the length of the name without Blender's numbers and without blanks at its end. An OBJ
 * exporter writes a space as an underscore. */
static size_t trimmed(const char *name, size_t length) {
    for (size_t before = 0; before != length;) {
        before = length;
        length = without_number(name, length, '.');
        length -= length > 0 && (name[length - 1] == ' ' || name[length - 1] == '_');
    }
    return length;
}

static bool is_any_of(char c, const char *set) {
    while (*set != '\0' && *set != c) {
        set++;
    }
    return *set != '\0';
}

static size_t trimmed_as_godot(const char *name, size_t length) {
    while (length > 0 && is_any_of(name[length - 1], "0123456789._ ")) {
        length--;
    }
    return length;
}

/* Removes the last suffix from the first `length` characters of a name. Returns NULL if there is
 * no suffix. */
static const Suffix *take_suffix(const char *name, size_t *length) {
    const size_t ends[2] = {trimmed(name, *length), trimmed_as_godot(name, *length)};
    for (const Suffix *suffix = SUFFIXES; suffix < SUFFIXES + SUFFIX_COUNT; suffix++) {
        const bool is_godot = suffix->flags & GODOT;
        const size_t end = ends[is_godot];
        const size_t count = strlen(suffix->word) + 1;
        if (end >= count && ends_with(name, end, suffix->word) &&
            is_any_of(name[end - count], is_godot ? "-_$" : "-")) {
            *length = end - count;
            return suffix;
        }
    }
    return NULL;
}

static bool is_surface(TreadRole role) {
    return role == TREAD_ROLE_ICE || role == TREAD_ROLE_ROUGH;
}

static void read_suffix(Reading *reading, const Suffix *suffix) {
    if (is_surface(suffix->role)) {
        reading->surface = is_surface(reading->surface) ? reading->surface : suffix->role;
    } else if (suffix->role == TREAD_ROLE_NO_COLLISION) {
        reading->is_passable |= !(reading->flags & COLLIDES);
    } else if (reading->role == TREAD_ROLE_SOLID || suffix->role == TREAD_ROLE_LEFT_OUT) {
        reading->role = suffix->role;
    }
    reading->flags |= suffix->flags;
}

/* Godot finds a suffix after `$` anywhere in a name. */
static void read_dollar_words(Reading *reading, const char *name, size_t length) {
    for (size_t start = 0; start < length; start++) {
        for (size_t i = 0; name[start] == '$' && i < SUFFIX_COUNT; i++) {
            const size_t end = start + 1 + strlen(SUFFIXES[i].word);
            if ((SUFFIXES[i].flags & GODOT) && end < length &&
                ends_with(name, end, SUFFIXES[i].word) &&
                (ascii_lower(name[end]) < 'a' || ascii_lower(name[end]) > 'z')) {
                read_suffix(reading, &SUFFIXES[i]);
            }
        }
    }
}

static TreadRole marker_role(const char *name, size_t length) {
    const size_t stem = without_number(name, length, '-');
    if (stem < length && equals(name, stem, "route")) {
        return TREAD_ROLE_ROUTE;
    }
    return equals(name, length, "spawn") ? TREAD_ROLE_SPAWN : TREAD_ROLE_SOLID;
}

static Reading read_name(const char *name) {
    Reading reading = {TREAD_ROLE_SOLID, TREAD_ROLE_SOLID, 0, false};
    size_t length = strlen(name);
    for (size_t i = 0; i < sizeof UNREAL_PREFIXES / sizeof *UNREAL_PREFIXES; i++) {
        if (length >= PREFIX_LENGTH && ends_with(name, PREFIX_LENGTH, UNREAL_PREFIXES[i])) {
            read_suffix(&reading, &UNREAL_COLLIDER);
        }
    }
    for (const Suffix *suffix; (suffix = take_suffix(name, &length)) != NULL;) {
        read_suffix(&reading, suffix);
    }
    read_dollar_words(&reading, name, length);
    if (reading.role == TREAD_ROLE_SOLID && !is_surface(reading.surface) &&
        !(reading.flags & (COLLIDES | CLIMBABLE))) {
        reading.role = marker_role(name, trimmed(name, length));
    }
    return reading;
}

static bool is_marker(TreadRole role) {
    return role == TREAD_ROLE_SPAWN || role == TREAD_ROLE_ROUTE;
}

/* Returns a node's role, in which TREAD_ROLE_SOLID stands for every static collider. */
static TreadRole combined_role(const Reading *own, TreadRole parent) {
    if (parent == TREAD_ROLE_LEFT_OUT) {
        return parent;
    }
    if (own->is_passable && tread_role_is_solid(own->role)) {
        return TREAD_ROLE_NO_COLLISION;
    }
    if (own->role != TREAD_ROLE_SOLID) {
        return own->role;
    }
    if (parent == TREAD_ROLE_RIGID || parent == TREAD_ROLE_ONE_WAY) {
        return parent;
    }
    if (tread_role_is_solid(parent) || (own->flags & COLLIDES)) {
        return TREAD_ROLE_SOLID;
    }
    /* A marker's children, such as a mannequin, only show the designer where the marker is. */
    return is_marker(parent) ? TREAD_ROLE_NO_COLLISION : parent;
}

TreadHints tread_name_hints(const char *name, const TreadHints *parent) {
    const Reading own = read_name(name != NULL ? name : "");
    TreadHints hints = parent != NULL ? *parent : (TreadHints){.role = TREAD_ROLE_SOLID};
    hints.role = combined_role(&own, hints.role);
    hints.surface = is_surface(own.surface) ? own.surface : hints.surface;
    hints.is_hidden = (own.flags & HIDES) || (hints.is_hidden && !(own.flags & SHOWS)) ||
                      is_marker(hints.role) || hints.role == TREAD_ROLE_LEFT_OUT;
    hints.is_convex = own.flags & COLLIDES ? own.flags & CONVEX : hints.is_convex;
    hints.is_climbable |= (own.flags & CLIMBABLE) != 0;
    if (hints.role == TREAD_ROLE_SOLID) {
        hints.role = hints.is_hidden ? TREAD_ROLE_COLLISION_ONLY : hints.surface;
    }
    return hints;
}

TreadRole tread_name_role(const char *name) { return tread_name_hints(name, NULL).role; }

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
