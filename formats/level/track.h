/* An animation track: a value that changes with time, as glTF defines it. */
#ifndef TREAD_FORMATS_LEVEL_TRACK_H
#define TREAD_FORMATS_LEVEL_TRACK_H

#include "text/text.h"

typedef enum TrackPath { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } TrackPath;
typedef enum Interpolation {
    INTERPOLATE_LINEAR,
    INTERPOLATE_STEP,
    INTERPOLATE_CUBIC
} Interpolation;

/* A quaternion, or a vector whose fourth number is zero. */
typedef struct KeyValue {
    double numbers[4];
} KeyValue;

/* A track with no keys always has its default value. */
typedef struct Track {
    KeyValue default_value;
    List times; /* The keys' times in s, as doubles in ascending order. */
    /* A KeyValue for each time. A cubic track has a tangent on each side of each value. */
    List values;
    Interpolation interpolation;
    double period; /* The time after which the track loops, in s. */
} Track;

bool tr_check_track(const Track *track, TrackPath path, TreadError *error);
void tr_release_track(Track *track);

/* Makes the checked tracks of one animation loop together, when the longest ends. A lead-in of one
 * frame before the first key is dropped. */
void tr_loop_tracks(Track *const *tracks, size_t count);

KeyValue tr_track_value(const Track *track, TrackPath path, double time);

bool tr_track_varies(const Track *track, TrackPath path);

/* Returns whether the value changes abruptly after time `from`, up to and including time `to`. */
bool tr_track_is_discontinuous(const Track *track, TrackPath path, double from, double to);

#endif
