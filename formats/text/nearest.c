/* Finds the known word that a misspelt word was meant to be. */
#include "text/text.h"

#include <string.h>

/* Words are compared up to this length. */
#define MAX_WORD_LENGTH 63

static size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

/* Returns how many letters must be added, dropped, changed or swapped to turn `typed` into
 * `known`. */
static size_t edit_distance(const char *typed, const char *known) {
    const size_t length = min_size(strlen(known), MAX_WORD_LENGTH);
    /* The last three rows of the distance table, reused in turn. */
    size_t rows[3][MAX_WORD_LENGTH + 1];
    for (size_t k = 0; k <= length; k++) {
        rows[0][k] = k;
    }
    size_t t = 0;
    for (; typed[t] != '\0' && t <= MAX_WORD_LENGTH; t++) {
        const size_t *last = rows[t % 3];
        size_t *row = rows[(t + 1) % 3];
        row[0] = t + 1;
        for (size_t k = 1; k <= length; k++) {
            const size_t changed = last[k - 1] + (lower(typed[t]) != lower(known[k - 1]));
            row[k] = min_size(changed, min_size(last[k], row[k - 1]) + 1);
            if (t > 0 && k > 1 && lower(typed[t]) == lower(known[k - 2]) &&
                lower(typed[t - 1]) == lower(known[k - 1])) {
                row[k] = min_size(row[k], rows[(t + 2) % 3][k - 2] + 1);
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
    if (typed == NULL || known == NULL) {
        return NULL;
    }
    Nearest nearest = {0};
    for (size_t i = 0; i < count; i++) {
        tr_consider_word(&nearest, typed, known[i]);
    }
    return nearest.word;
}
