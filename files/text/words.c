/* Lines and words. Nothing here follows the locale. */
#include "text/text.h"

#include <string.h>

#define SPACES " \t\v\f"

/* Words are compared up to this length. */
#define LONGEST_WORD 63

char *tr_trim(char *text) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text;
}

static char lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

char *tr_to_lower(char *text) {
    for (char *c = text; *c != '\0'; c++) {
        *c = lower(*c);
    }
    return text;
}

char *tr_plain_spaces(char *text) {
    for (char *space = text; (space = strchr(space, '\xC2')) != NULL; space++) {
        if (space[1] == '\xA0') {
            space[0] = space[1] = ' ';
        }
    }
    return text;
}

bool tr_same_word(const char *a, const char *b) {
    for (; *a != '\0' && lower(*a) == lower(*b); a++) {
        b++;
    }
    return *a == *b;
}

char *tr_next_line(Lines *lines, const char *comment_marks) {
    char *line = lines->rest;
    if (*line == '\0') {
        return NULL;
    }
    char *end = line + strcspn(line, "\r\n");
    lines->rest = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
    lines->number++;
    *end = '\0';
    line[strcspn(line, comment_marks)] = '\0';
    return tr_trim(line);
}

char *tr_next_word(char **rest) {
    char *word = *rest + strspn(*rest, SPACES);
    char *end = word + strcspn(word, SPACES);
    *rest = end + (*end != '\0');
    *end = '\0';
    return *word != '\0' ? word : NULL;
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* How many letters must be added, dropped, changed or swapped to turn one into the other. */
static size_t edit_distance(const char *typed, const char *known) {
    const size_t length = least(strlen(known), LONGEST_WORD);
    size_t rows[3][LONGEST_WORD + 1]; /* the last three of the table, in turn */
    for (size_t k = 0; k <= length; k++) {
        rows[0][k] = k;
    }
    size_t t = 0;
    for (; typed[t] != '\0' && t <= LONGEST_WORD; t++) {
        const size_t *last = rows[t % 3];
        size_t *row = rows[(t + 1) % 3];
        row[0] = t + 1;
        for (size_t k = 1; k <= length; k++) {
            const size_t changed = last[k - 1] + (lower(typed[t]) != lower(known[k - 1]));
            row[k] = least(changed, least(last[k], row[k - 1]) + 1);
            if (t > 0 && k > 1 && lower(typed[t]) == lower(known[k - 2]) &&
                lower(typed[t - 1]) == lower(known[k - 1])) {
                row[k] = least(row[k], rows[(t + 2) % 3][k - 2] + 1);
            }
        }
    }
    return rows[t % 3][length];
}

void tr_consider_word(Nearest *nearest, const char *typed, const char *known) {
    const size_t distance = edit_distance(typed, known);
    if (nearest->word == NULL || distance < nearest->distance) {
        *nearest = (Nearest){known, distance};
    }
}

const char *tread_nearest_word(const char *typed, const char *const *known, size_t count) {
    Nearest nearest = {0};
    for (size_t i = 0; i < count; i++) {
        tr_consider_word(&nearest, typed, known[i]);
    }
    return nearest.word;
}
