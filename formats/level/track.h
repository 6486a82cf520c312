/* A value that changes with time, as glTF defines it. */
#ifndef TREAD_FORMATS_LEVEL_TRACK_H
#define TREAD_FORMATS_LEVEL_TRACK_H

#include "text/text.h"

typedef enum TrackPath { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } TrackPath;
typedef enum Interpolation {
    INTERPOLATE_LINEAR,
    INTERPOLATE_STEP,
    INTERPOLATE_CUBIC
} Interpolation;

/* A vector leaves the last number zero. */
typedef struct KeyValue {
    double numbers[4];
} KeyValue;

/* With no keys it keeps its resting value. */
typedef struct Track {
    KeyValue default_value;
    List times;  /* doubles, rising */
    List values; /* one for each time; if cubic, each stands between its two tangents */
    Interpolation interpolation;
    double period; /* s after which it starts again */
} Track;

bool tr_check_track(const Track *track, TrackPath path, TreadError *error);
void tr_release_track(Track *track);

KeyValue tr_track_value(const Track *track, TrackPath path, double time);

bool tr_track_varies(const Track *track, TrackPath path);

/* Whether the value jumps after `from`, up to and including `to`. */
bool tr_track_is_discontinuous(const Track *track, TrackPath path, double from, double to);

#endif
