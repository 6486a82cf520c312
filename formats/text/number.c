/* Reads and writes numbers with a decimal point. The C library uses the locale's decimal mark, and
 * localeconv, which tells the mark, is not safe on several threads. So neither is relied on. */
#include "text/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NUMBER_LENGTH 400 /* printf's %f can write over 300 digits. */
#define MAX_EXPONENT 99999L   /* Any number with a larger exponent is zero or infinite. */
#define DIGITS "0123456789"

static bool is_made_of(const char *text, const char *letters) {
    return text[strspn(text, letters)] == '\0';
}

/* Parses text such as "e-3", or an empty text. */
static bool read_exponent(const char *text, long *exponent) {
    *exponent = 0;
    if (lower(*text) != 'e') {
        return *text == '\0';
    }
    const char *digits = text + 1 + (text[1] == '+' || text[1] == '-');
    const long size = strtol(digits, NULL, 10);
    *exponent = size >= 0 && size < MAX_EXPONENT ? size : MAX_EXPONENT;
    *exponent *= text[1] == '-' ? -1 : 1;
    return *digits != '\0' && is_made_of(digits, DIGITS);
}

/* strtod is given the number without its point: 1.25 as 125e-000002. */
static bool read_number(const char *text, double *number) {
    const size_t sign = *text == '+' || *text == '-';
    const size_t whole = sign + strspn(text + sign, DIGITS);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t decimals = strspn(fraction, DIGITS);
    long exponent = 0;
    if (strlen(text) > MAX_NUMBER_LENGTH || whole + decimals == sign ||
        !read_exponent(fraction + decimals, &exponent)) {
        return false;
    }
    exponent -= (long)decimals;
    char suffix[] = "e+000000";
    suffix[1] = exponent < 0 ? '-' : '+';
    for (char *digit = suffix + sizeof suffix - 2; exponent != 0; exponent /= 10) {
        *digit-- = DIGITS[labs(exponent % 10)];
    }
    char plain[MAX_NUMBER_LENGTH + sizeof suffix];
    memcpy(plain, text, whole);
    memcpy(plain + whole, fraction, decimals);
    memcpy(plain + whole + decimals, suffix, sizeof suffix);
    *number = strtod(plain, NULL);
    return isfinite(*number);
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
    char *mark = result.text + strspn(result.text, "-" DIGITS);
    if (isfinite(number) && *mark != '\0' && *mark != 'e') {
        const char *fraction = mark + strcspn(mark, DIGITS);
        memmove(mark + 1, fraction, strlen(fraction) + 1);
        *mark = '.';
    }
    return result;
}
