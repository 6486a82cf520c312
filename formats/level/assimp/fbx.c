/* FBX files, surveyed before Assimp reads them. It takes some truncated ones for whole, reads
 * Windows's "1.#QNAN" as 1, and overflows its stack on deep nesting. */
#include "level/assimp/input.h"
#include "level/readers.h"

#include <stdlib.h>

#define BINARY_MARK "Kaydara FBX Binary"
#define VERSION_OFFSET 23U
#define HEADER_BYTES 27U
#define FIRST_WIDE_VERSION 7500U /* its offsets have eight bytes */

#define MAX_DEPTH 100U /* real files have about 6 */
#define CORNERS_KEY "PolygonVertexIndex"

#define TRUNCATED "it is truncated, or is not an FBX file"
#define TOO_DEEP "its records nest beyond the depth limit of 100"

typedef struct Survey {
    const unsigned char *bytes;
    size_t size, place;
    size_t word;              /* bytes in an offset */
    size_t depth;             /* records that are open... */
    uint64_t ends[MAX_DEPTH]; /* ...and where they end */
    uint64_t corners;
} Survey;

/* A record is three words (its end, and the count and size of its properties), its name, those
 * properties and its children. A record of zeros ends a list. */
static bool pass_record(Survey *survey, bool *is_last, TreadError *error) {
    const size_t head = 3 * survey->word + 1;
    const unsigned char *record = survey->bytes + survey->place;
    const size_t left = survey->size - survey->place;
    if (left < head) {
        return FAIL(error, TRUNCATED);
    }
    const uint64_t end = read_unsigned(record, survey->word);
    const uint64_t properties = read_unsigned(record + 2 * survey->word, survey->word);
    const size_t name = record[head - 1];
    if (end > survey->size || properties > left || head + name + properties > left) {
        return FAIL(error, TRUNCATED);
    }
    if (name == strlen(CORNERS_KEY) && memcmp(record + head, CORNERS_KEY, name) == 0 &&
        properties > 4 && record[head + name] == 'i') {
        survey->corners += read_unsigned(record + head + name + 1, 4);
    }
    survey->place += head + name + (size_t)properties;
    *is_last = end == 0 && survey->depth == 0;
    if (survey->depth == MAX_DEPTH) {
        return FAIL(error, TOO_DEEP);
    }
    survey->ends[survey->depth++] = end;
    while (survey->depth > 0 && survey->ends[survey->depth - 1] <= survey->place) {
        survey->depth--;
    }
    return true;
}

static bool survey_binary(const List *bytes, uint64_t *corners, TreadError *error) {
    Survey survey = {.bytes = bytes->items, .size = bytes->count, .place = HEADER_BYTES};
    if (survey.size < HEADER_BYTES) {
        return FAIL(error, TRUNCATED);
    }
    survey.word = read_unsigned(survey.bytes + VERSION_OFFSET, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    for (bool is_last = false; !is_last;) {
        if (!pass_record(&survey, &is_last, error)) {
            return false;
        }
    }
    *corners = survey.corners;
    return true;
}

/* From text such as "PolygonVertexIndex: *36 {"; 0 from any other. */
static uint64_t stated_corners(const char *text) {
    if (strncmp(text, CORNERS_KEY ":", sizeof CORNERS_KEY) != 0) {
        return 0;
    }
    text += sizeof CORNERS_KEY;
    text += strspn(text, " \t");
    const uint64_t count = *text == '*' ? strtoull(text + 1, NULL, 10) : 0;
    return count < UINT32_MAX ? count : UINT32_MAX;
}

static bool survey_text(const char *text, uint64_t *corners, TreadError *error) {
    size_t depth = 0;
    bool is_connected = false;
    for (const char *c = text; *(c += strcspn(c, "\";{}#PC")) != '\0'; c += *c != '\0') {
        if (*c == '#' && c > text && c[-1] == '.') {
            return FAIL(error, "a number is NaN or infinite");
        }
        *corners += stated_corners(c);
        is_connected |= strncmp(c, "Connections:", strlen("Connections:")) == 0;
        depth += *c == '{';
        depth -= *c == '}' && depth > 0;
        if (depth > MAX_DEPTH) {
            return FAIL(error, TOO_DEEP);
        }
        if (*c == '"' || *c == ';') {
            c += 1 + strcspn(c + 1, *c == '"' ? "\"" : "\r\n");
        }
    }
    return (depth == 0 && is_connected) || FAIL(error, TRUNCATED);
}

bool tr_survey_fbx(const List *bytes, uint64_t *corners, TreadError *error) {
    *corners = 0;
    const bool is_whole = strncmp(bytes->items, BINARY_MARK, strlen(BINARY_MARK)) == 0
                              ? survey_binary(bytes, corners, error)
                              : survey_text(bytes->items, corners, error);
    return is_whole && tr_check_counts(*corners / 3, 0, 0, error);
}

bool tr_read_fbx(Reading *reading) {
    tr_drop_byte_order_mark(&reading->bytes);
    Source source = {.reading = reading, .format = "fbx", .bytes = reading->bytes};
    return tr_survey_fbx(&source.bytes, &source.corners, reading->error) &&
           tr_import_source(&source);
}
