/* A value that changes with time, as glTF defines it. */
#ifndef TREAD_FORMATS_LEVEL_TRACK_H
#define TREAD_FORMATS_LEVEL_TRACK_H

#include "text/text.h"

typedef enum Path { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } Path;
typedef enum Blend { BLEND_LINEAR, BLEND_STEP, BLEND_CUBIC } Blend;

/* A vector leaves the last number zero. */
typedef struct Value {
    double numbers[4];
} Value;

/* With no keys it keeps its resting value. */
typedef struct Track {
    Value rest;
    List times;  /* doubles, rising */
    List values; /* one for each time; if cubic, each stands between its two tangents */
    Blend blend;
    double period; /* s after which it starts again */
} Track;

bool tr_check_track(const Track *track, Path path, TreadError *error);
void tr_release_track(Track *track);

Value tr_track_value(const Track *track, Path path, double time);

bool tr_track_varies(const Track *track, Path path);

/* Whether the value jumps after `from`, up to and including `to`. */
bool tr_track_jumps(const Track *track, Path path, double from, double to);

#endif
