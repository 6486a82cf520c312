/* Splits text into lines and words. Nothing here depends on the locale. */
#include "text/text.h"

#include <string.h>

#define SPACES " \t\v\f"

char *tr_trim(char *text) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text;
}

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
