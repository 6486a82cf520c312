/* A reader for each format of level. */
#ifndef TREAD_FORMATS_LEVEL_READERS_H
#define TREAD_FORMATS_LEVEL_READERS_H

#include "level/level.h"

#include <string.h>

/* A level file that is being read. */
typedef struct Reading {
    const char *path;
    List bytes;     /* the file, which a reader may change */
    Transform root; /* the scale and the up axis that were asked for */
    bool with_colors;
    TreadLevel *level;
    TreadError *error;
} Reading;

/* Each adds the file's parts to the level. */
bool tr_read_gltf(Reading *reading);
bool tr_read_obj(Reading *reading);
bool tr_read_fbx(Reading *reading);
bool tr_read_stl(Reading *reading);
bool tr_read_ply(Reading *reading);

/* Reads a file that a level names, from the level's folder. */
bool tr_read_beside(const char *level_path, const char *name, List *bytes, TreadError *error);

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

/* Refuses a binary file of too many triangles, before a gigabyte of it is read. */
bool tr_glance_at_stl(const char *path, TreadError *error);

#endif
