/* Scans an FBX file before Assimp reads it. Assimp accepts some truncated files, reads Windows's
 * "1.#QNAN" as 1, and overflows its stack on deep nesting. */
#include "level/assimp/input.h"
#include "level/readers.h"

#include <stdlib.h>

#define BINARY_MARK "Kaydara FBX Binary"
#define VERSION_OFFSET 23U
#define HEADER_BYTES 27U
#define FIRST_WIDE_VERSION 7500U /* From this version on, offsets have eight bytes. */

#define MAX_DEPTH 100U /* Real files nest about 6 deep. */
#define CORNERS_KEY "PolygonVertexIndex"

#define TRUNCATED "it is truncated, or is not an FBX file"
#define TOO_DEEP "its records nest beyond the depth limit of 100"

typedef struct FbxScan {
    const unsigned char *bytes;
    size_t size, position;
    size_t offset_size;       /* The number of bytes in an offset. */
    size_t depth;             /* The number of records that are open. */
    uint64_t ends[MAX_DEPTH]; /* The offset at which each open record ends. */
    uint64_t corners;
} FbxScan;

/* A record holds three integers (its end, and the count and size of its properties), its name, its
 * properties and its children. A record of zeros ends a list. */
static bool scan_record(FbxScan *scan, bool *is_last, TreadError *error) {
    const size_t head = 3 * scan->offset_size + 1;
    const unsigned char *record = scan->bytes + scan->position;
    const size_t left = scan->size - scan->position;
    if (left < head) {
        return FAIL(error, TRUNCATED);
    }
    const uint64_t end = read_unsigned(record, scan->offset_size);
    const uint64_t properties = read_unsigned(record + 2 * scan->offset_size, scan->offset_size);
    const size_t name = record[head - 1];
    if (end > scan->size || properties > left || head + name + properties > left) {
        return FAIL(error, TRUNCATED);
    }
    if (name == strlen(CORNERS_KEY) && memcmp(record + head, CORNERS_KEY, name) == 0 &&
        properties > 4 && record[head + name] == 'i') {
        scan->corners += read_unsigned(record + head + name + 1, 4);
    }
    scan->position += head + name + (size_t)properties;
    *is_last = end == 0 && scan->depth == 0;
    if (scan->depth == MAX_DEPTH) {
        return FAIL(error, TOO_DEEP);
    }
    scan->ends[scan->depth++] = end;
    while (scan->depth > 0 && scan->ends[scan->depth - 1] <= scan->position) {
        scan->depth--;
    }
    return true;
}

static bool scan_binary(const List *bytes, uint64_t *corners, TreadError *error) {
    FbxScan scan = {.bytes = bytes->items, .size = bytes->count, .position = HEADER_BYTES};
    if (scan.size < HEADER_BYTES) {
        return FAIL(error, TRUNCATED);
    }
    scan.offset_size = read_unsigned(scan.bytes + VERSION_OFFSET, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    for (bool is_last = false; !is_last;) {
        if (!scan_record(&scan, &is_last, error)) {
            return false;
        }
    }
    *corners = scan.corners;
    return true;
}

/* Returns the count from text such as "PolygonVertexIndex: *36 {", and 0 from any other text. */
static uint64_t declared_corners(const char *text) {
    if (strncmp(text, CORNERS_KEY ":", sizeof CORNERS_KEY) != 0) {
        return 0;
    }
    text += sizeof CORNERS_KEY;
    text += strspn(text, " \t");
    const uint64_t count = *text == '*' ? strtoull(text + 1, NULL, 10) : 0;
    return count < UINT32_MAX ? count : UINT32_MAX;
}

static bool scan_text(const char *text, uint64_t *corners, TreadError *error) {
    size_t depth = 0;
    bool is_connected = false;
    for (const char *c = text; *(c += strcspn(c, "\";{}#PC")) != '\0'; c += *c != '\0') {
        if (*c == '#' && c > text && c[-1] == '.') {
            return FAIL(error, "a number is NaN or infinite");
        }
        *corners += declared_corners(c);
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

bool tr_scan_fbx(const List *bytes, uint64_t *corners, TreadError *error) {
    *corners = 0;
    const bool is_complete = strncmp(bytes->items, BINARY_MARK, strlen(BINARY_MARK)) == 0
                                 ? scan_binary(bytes, corners, error)
                                 : scan_text(bytes->items, corners, error);
    return is_complete && tr_check_counts(*corners / 3, 0, 0, error);
}

bool tr_read_fbx(LoadContext *load) {
    tr_drop_byte_order_mark(&load->bytes);
    AssimpInput input = {.load = load, .format = "fbx", .bytes = load->bytes};
    return tr_scan_fbx(&input.bytes, &input.corners, load->error) && tr_assimp_import(&input);
}
