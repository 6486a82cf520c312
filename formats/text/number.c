/* Reads and writes numbers with a decimal point. The C library uses the locale's decimal mark, so
 * the two marks are swapped here. */
#include "text/text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NUMBER_LENGTH 400 /* printf's %f can write over 300 digits. */

static bool is_made_of(const char *text, const char *letters) {
    return text[strspn(text, letters)] == '\0';
}

static bool read_number(const char *text, double *number) {
    const size_t whole = strcspn(text, ".");
    if (strlen(text) > MAX_NUMBER_LENGTH || !is_made_of(text, "0123456789+-.eE")) {
        return false;
    }
    char local[MAX_NUMBER_LENGTH + 16];
    const char *mark = localeconv()->decimal_point;
    if (text[whole] == '.' && strcmp(mark, ".") != 0) {
        snprintf(local, sizeof local, "%.*s%s%s", (int)whole, text, mark, text + whole + 1);
        text = local;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

bool tread_parse_number(const char *text, double *number, TreadError *error) {
    if (!IS_GIVEN(text, error) || !IS_GIVEN(number, error)) {
        return false;
    }
    double value = 0;
    if (read_number(text, &value)) {
        *number = value;
        return true;
    }
    if (strchr(text, ',') != NULL && is_made_of(text, "0123456789+-.,eE")) {
        return FAIL(error, "'%.60s' has a decimal comma: write a point, as in 0.5", text);
    }
    if (strstr(text, "\xC2\xA0") != NULL) {
        return FAIL(error, "'%.60s' has a no-break space in it: type a plain one", text);
    }
    if (*text == '"' || *text == '\'') {
        return FAIL(error, "%.60s is in quotes: write the number without them", text);
    }
    return *text == '\0' ? FAIL(error, "a number is missing")
                         : FAIL(error, "'%.60s' is not a finite number", text);
}

bool tread_parse_vector(const char *text, TreadVec3 *vector, TreadError *error) {
    if (!IS_GIVEN(text, error) || !IS_GIVEN(vector, error)) {
        return false;
    }
    double parts[3];
    const char *rest = text;
    for (int i = 0; i < 3; i++) {
        const size_t length = strcspn(rest, ",");
        if ((rest[length] == ',') != (i < 2) || length > MAX_NUMBER_LENGTH) {
            return FAIL(
                error,
                "'%.60s' is not X,Y,Z: three numbers, with decimal points and not decimal commas",
                text);
        }
        char part[MAX_NUMBER_LENGTH + 1] = {0};
        if (!tread_parse_number(tr_trim(memcpy(part, rest, length)), &parts[i], error)) {
            return false;
        }
        if (fabs(parts[i]) > TREAD_MAX_COORDINATE) {
            return FAIL(error, "'%.60s' is beyond the coordinate limit of 1e9", text);
        }
        rest += length + 1;
    }
    *vector = (TreadVec3){parts[0], parts[1], parts[2]};
    return true;
}

TreadNumberText tread_format_number(double number) {
    TreadNumberText result;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, number);
        if (strtod(result.text, NULL) == number) {
            break;
        }
    }
    const char *mark = localeconv()->decimal_point;
    char *found = strstr(result.text, mark);
    if (found != NULL) {
        *found = '.';
        memmove(found + 1, found + strlen(mark), strlen(found + strlen(mark)) + 1);
    }
    return result;
}
