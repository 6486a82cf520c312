#include "level/names/near_miss.h"

#include <stdio.h>

#define MAX_NAME 100 /* Only this many bytes at the end of a name are examined. */
#define MAX_SPELLING (MAX_NAME + 32)

/* A word shorter than this is one changed letter from everyday words, as "kill" is from "kiln". */
#define MIN_LENGTH_FOR_CHANGE 6

typedef struct Spelling {
    const char *word, *suffix;
    bool is_everyday; /* The word also occurs in ordinary names, such as "Water_Tower". */
} Spelling;

static const Spelling SPELLINGS[] = {
    {"water", "water", true},      {"ladder", "ladder", true},
    {"kill", "kill", true},        {"goal", "goal", true},
    {"ice", "ice", true},          {"rough", "rough", true},
    {"rigid", "rigid", true},      {"oneway", "oneway", true},
    {"nocol", "nocol", false},     {"noimp", "noimp", false},
    {"colonly", "colonly", false}, {"convcolonly", "convcolonly", false},
    {"occonly", "occonly", false}, {"navmesh", "navmesh", false},
    {"nocollide", "nocol", false}, {"nocollision", "nocol", false},
    {"noimport", "noimp", false},  {"collisiononly", "colonly", false},
    {"rigidbody", "rigid", false}, {"killzone", "kill", false},
    {"killplane", "kill", false},  {"climb", "climb", true},
    {"climbable", "climb", false},
};

static const char *const SPAWN_NAMES[] = {"spawn",         "playerstart",    "playerspawn",
                                          "spawnpoint",    "startpoint",     "spawnplayer",
                                          "startposition", "infoplayerstart"};

static bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

static bool starts_word(const char *name, size_t at) {
    return is_letter(name[at]) &&
           (at == 0 || !is_letter(name[at - 1]) ||
            (name[at] != lower(name[at]) && name[at - 1] == lower(name[at - 1])));
}

static size_t word_end(const char *name, size_t start) {
    size_t end = start + 1;
    while (is_letter(name[end]) && !starts_word(name, end)) {
        end++;
    }
    return end;
}

/* Copies only the letters of a range of a name, in lower case. */
static const char *letters_of(const char *name, size_t start, size_t end,
                              char letters[MAX_NAME + 1]) {
    size_t count = 0;
    for (size_t i = start; i < end; i++) {
        letters[count] = lower(name[i]);
        count += is_letter(name[i]);
    }
    letters[count] = '\0';
    return letters;
}

static bool is_typo_of(const char *typed, const char *word) {
    const size_t length = strlen(word);
    if (*typed != *word || length <= strlen("ice")) {
        return false;
    }
    Nearest nearest = {0};
    tr_consider_word(&nearest, typed, word);
    const bool has_changed_letter =
        strlen(typed) == length && (strspn(typed, word) < length || strspn(word, typed) < length);
    return nearest.distance == 1 && (!has_changed_letter || length >= MIN_LENGTH_FOR_CHANGE);
}

/* One word of a name, or two that may have been meant as one, as in "one-way". */
typedef struct Phrase {
    const char *name;
    size_t start, end;
} Phrase;

static const Spelling *spelling_of(Phrase phrase) {
    char letters[MAX_NAME + 1];
    const char *rest = phrase.name + phrase.end;
    const bool is_last = *letters_of(rest, 0, strlen(rest), letters) == '\0';
    const char *before = phrase.start > 0 ? phrase.name + phrase.start - 1 : "";
    /* "Pool-water_Cube" is how some OBJ exporters join an object's name to its mesh's. */
    const bool is_suffix =
        is_last || (*before == '-' && (*rest != '-' || tread_name_role(rest) != TREAD_ROLE_SOLID));
    letters_of(phrase.name, phrase.start, phrase.end, letters);
    for (const Spelling *known = SPELLINGS; known < SPELLINGS + sizeof SPELLINGS / sizeof *known;
         known++) {
        if (strcmp(letters, known->word) == 0
                ? is_suffix || !known->is_everyday
                : is_suffix && (*before == '-' || !known->is_everyday) &&
                      is_typo_of(letters, known->word)) {
            return known;
        }
    }
    return NULL;
}

/* Writes the name with the phrase replaced by a suffix, which goes after any others. */
static void respell(Phrase phrase, const char *suffix, char spelling[MAX_SPELLING]) {
    size_t stem = phrase.start;
    while (stem > 0 && strchr("-_$. ", phrase.name[stem - 1]) != NULL) {
        stem--;
    }
    const char *rest = phrase.name + phrase.end;
    if (stem == 0) {
        stem = strlen(phrase.name);
        rest = "";
    }
    snprintf(spelling, MAX_SPELLING, "%.*s%s-%s", (int)stem, phrase.name, *rest == '-' ? rest : "",
             suffix);
}

static bool has_effect(const TreadPart *part, const char *suffix) {
    char name[MAX_SPELLING];
    snprintf(name, sizeof name, "-%s", suffix);
    const TreadHints now = {part->role, part->surface, part->is_hidden, part->is_convex,
                            part->is_climbable};
    const TreadHints then = tread_name_hints(name, &now);
    return then.role != now.role || then.surface != now.surface ||
           then.is_climbable != now.is_climbable;
}

static bool respell_suffix(const TreadPart *part, const char *name, char spelling[MAX_SPELLING]) {
    for (size_t start = 0; name[start] != '\0'; start++) {
        Phrase phrase = {name, start, start};
        for (size_t words = 0, next = start; words < 2 && starts_word(name, next); words++) {
            phrase.end = word_end(name, next);
            next = phrase.end + (name[phrase.end] != '\0' && !is_letter(name[phrase.end]));
            const Spelling *known = spelling_of(phrase);
            if (known != NULL && has_effect(part, known->suffix)) {
                respell(phrase, known->suffix, spelling);
                return true;
            }
        }
    }
    return false;
}

static bool respell_marker(const TreadPart *part, const char *name, char spelling[MAX_SPELLING]) {
    char letters[MAX_NAME + 1];
    letters_of(name, 0, strlen(name), letters);
    const char *dash = strrchr(name, '-');
    const bool is_empty = part->triangle_count == 0;
    bool is_spawn = is_typo_of(letters, "spawn") ||
                    (dash != NULL && tread_name_role(dash + 1) == TREAD_ROLE_SPAWN) ||
                    (is_empty && strcmp(letters, "start") == 0);
    for (size_t i = 0; i < sizeof SPAWN_NAMES / sizeof *SPAWN_NAMES; i++) {
        is_spawn |= strcmp(letters, SPAWN_NAMES[i]) == 0;
    }
    const char *number = name + strcspn(name, "123456789");
    const bool is_route = strcmp(letters, "route") == 0 && *number != '\0';
    snprintf(spelling, MAX_SPELLING, "%s%.*s", is_route ? "route-" : "spawn",
             is_route ? (int)strspn(number, "0123456789") : 0, number);
    return is_spawn || is_route;
}

/* A name that asks for a collider, such as "Ladder-col", leaves no doubt. */
static bool asks_for_collider(const char *name) {
    const TreadRole role =
        tread_name_hints(name, &(TreadHints){.role = TREAD_ROLE_NO_COLLISION}).role;
    return tread_role_is_solid(role) && role != TREAD_ROLE_ONE_WAY;
}

bool tr_warn_of_near_miss(const LoadContext *load, const TreadPart *part) {
    const size_t length = strlen(part->name);
    const char *name = part->name + (length > MAX_NAME ? length - MAX_NAME : 0);
    char spelling[MAX_SPELLING];
    if (!tread_role_is_solid(part->role) || asks_for_collider(part->name) ||
        !(respell_marker(part, name, spelling) || respell_suffix(part, name, spelling))) {
        return true;
    }
    return tr_warn(load, "'%.100s' is %s; did you mean '%s'?", part->name,
                   part->triangle_count > 0 ? "solid" : "an ordinary node", spelling);
}
