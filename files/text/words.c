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

/* How many letters must be added, dropped or changed to turn one into the other. */
static size_t edit_distance(const char *typed, const char *known) {
    const size_t length = least(strlen(known), LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t k = 0; k <= length; k++) {
        row[k] = k;
    }
    for (size_t t = 0; typed[t] != '\0' && t <= LONGEST_WORD; t++) {
        size_t diagonal = row[0]++;
        for (size_t k = 1; k <= length; k++) {
            const size_t changed = diagonal + (lower(typed[t]) != lower(known[k - 1]));
            diagonal = row[k];
            row[k] = least(changed, least(row[k], row[k - 1]) + 1);
        }
    }
    return row[length];
}

void tr_consider_word(Nearest *nearest, const char *typed, const char *known) {
    const size_t distance = edit_distance(typed, known);
    if (nearest->word == NULL || distance < nearest->distance) {
        *nearest = (Nearest){known, distance};
    }
}
