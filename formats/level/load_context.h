/* What the readers of all level formats share. */
#ifndef TREAD_FORMATS_LEVEL_LOAD_CONTEXT_H
#define TREAD_FORMATS_LEVEL_LOAD_CONTEXT_H

#include "level/level.h"

#include <string.h>

/* The state of one level file while it is being loaded. */
typedef struct LoadContext {
    const char *path;
    List bytes;     /* The file's contents, which a reader may change. */
    Transform root; /* The transform for the scale and the up axis that the caller asked for. */
    bool with_colors;
    TreadLevel *level;
    TreadError *error;
} LoadContext;

/* Reads a file that a level refers to. `name` is relative to the level's folder. */
bool tr_read_referenced_file(const char *level_path, const char *name, List *bytes,
                             TreadError *error);

/* Fails if any count is past its limit. A caller passes the counts so far, and 0 for those
 * unknown. */
bool tr_check_counts(uint64_t triangles, uint64_t vertices, uint64_t nodes, TreadError *error);

/* Adds a warning to the level. The text must name its node, as '%.100s'. Fails only if memory runs
 * out. */
PRINTF_LIKE bool tr_warn(const LoadContext *load, const char *format, ...);

/* Reads a little-endian integer of up to eight bytes. */
static inline uint64_t read_unsigned(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    while (size > 0) {
        value = value << 8U | bytes[--size];
    }
    return value;
}

static inline float float_of(uint64_t bits) {
    const uint32_t low = (uint32_t)bits;
    float number;
    memcpy(&number, &low, sizeof number);
    return number;
}

#endif
