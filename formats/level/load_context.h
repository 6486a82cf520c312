/* What the readers of all level formats share. */
#ifndef TREAD_FORMATS_LEVEL_LOAD_CONTEXT_H
#define TREAD_FORMATS_LEVEL_LOAD_CONTEXT_H

#include "level/level.h"

#include <string.h>

/* A level file that is being read. */
typedef struct LoadContext {
    const char *path;
    List bytes;     /* the file, which a reader may change */
    Transform root; /* the scale and the up axis that were asked for */
    bool with_colors;
    TreadLevel *level;
    TreadError *error;
} LoadContext;

/* Reads a file that a level names, from the level's folder. */
bool tr_read_referenced_file(const char *level_path, const char *name, List *bytes,
                             TreadError *error);

/* Refuses a level that has at least this many of each, if any is past its limit. */
bool tr_check_counts(uint64_t triangles, uint64_t vertices, uint64_t nodes, TreadError *error);

/* Little-endian, of up to eight bytes. */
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
