#include "level/track.h"

#include <math.h>
#include <stdlib.h>

/* Values that differ by less than this are the same pose, apart from the rounding of floats. */
#define SAME_VALUE 1e-4

/* Times are floats in a file, so a tick that lands on a key may be this many seconds short of it.
 */
#define TIME_ROUNDING 1e-6

/* One frame at the lowest rate that animators use, in s. Blender's timeline starts at frame 1, and
 * a file does not always state its frame rate. */
#define LONGEST_FRAME (1.0 / 12)

/* Slerp halves the arc this many times, after which linear interpolation is accurate to 1e-8 rad.
 * The C library's trigonometry is avoided because its last bit differs between platforms. */
#define HALVINGS 8

static KeyValue weighted_sum(KeyValue a, double weight_a, KeyValue b, double weight_b) {
    for (int i = 0; i < 4; i++) {
        a.numbers[i] = a.numbers[i] * weight_a + b.numbers[i] * weight_b;
    }
    return a;
}

static double dot(KeyValue a, KeyValue b) {
    return a.numbers[0] * b.numbers[0] + a.numbers[1] * b.numbers[1] + a.numbers[2] * b.numbers[2] +
           a.numbers[3] * b.numbers[3];
}

static KeyValue normalised(KeyValue a) {
    return dot(a, a) > 0 ? weighted_sum(a, 1 / sqrt(dot(a, a)), a, 0) : (KeyValue){{0, 0, 0, 1}};
}

static KeyValue slerp(KeyValue from, KeyValue to, double fraction) {
    from = normalised(from);
    to = normalised(weighted_sum(to, dot(from, to) < 0 ? -1 : 1, to, 0));
    for (int i = 0; i < HALVINGS; i++) {
        const bool is_early = fraction < 0.5;
        *(is_early ? &to : &from) = normalised(weighted_sum(from, 1, to, 1));
        fraction = is_early ? 2 * fraction : 2 * fraction - 1;
    }
    return weighted_sum(from, 1 - fraction, to, fraction);
}

static const KeyValue *key_value(const Track *track, size_t key) {
    return (const KeyValue *)track->values.items +
           (track->interpolation == INTERPOLATE_CUBIC ? 3 * key + 1 : key);
}

bool tr_check_track(const Track *track, TrackPath path, TreadError *error) {
    const double *times = track->times.items;
    if (track->times.count == 0 ||
        track->values.count !=
            track->times.count * (track->interpolation == INTERPOLATE_CUBIC ? 3 : 1)) {
        return FAIL(error, "it has %zu times and %zu values", track->times.count,
                    track->values.count);
    }
    for (size_t i = 0; i < track->times.count; i++) {
        if (!(times[i] >= (i > 0 ? times[i - 1] : 0) && times[i] <= TREAD_MAX_COORDINATE)) {
            return FAIL(error,
                        "the time of key %zu is NaN, negative, beyond the limit of 1e9 s, or "
                        "before the last",
                        i);
        }
        if (path == PATH_ROTATION && dot(*key_value(track, i), *key_value(track, i)) == 0) {
            return FAIL(error, "the rotation of key %zu is all zero", i);
        }
    }
    const KeyValue *values = track->values.items;
    for (size_t i = 0; i < track->values.count; i++) {
        if (!(dot(values[i], values[i]) <= TREAD_MAX_COORDINATE * TREAD_MAX_COORDINATE)) {
            return FAIL(error, "value %zu is NaN, infinite or beyond the limit of 1e9", i);
        }
    }
    return true;
}

void tr_release_track(Track *track) {
    free(track->times.items);
    free(track->values.items);
    track->times = track->values = (List){0};
}

void tr_loop_tracks(Track *const *tracks, size_t count) {
    double start = HUGE_VAL;
    double end = 0;
    for (size_t i = 0; i < count; i++) {
        const double *times = tracks[i]->times.items;
        start = fmin(start, times[0]);
        end = fmax(end, times[tracks[i]->times.count - 1]);
    }
    const double lead_in = start <= LONGEST_FRAME + TIME_ROUNDING ? start : 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t key = 0; key < tracks[i]->times.count; key++) {
            ((double *)tracks[i]->times.items)[key] -= lead_in;
        }
        tracks[i]->period = end - lead_in;
    }
}

static double loops_before(const Track *track, double time) {
    return track->period > 0 ? floor((time + TIME_ROUNDING) / track->period) : 0;
}

static double time_in_loop(const Track *track, double time) {
    return time - loops_before(track, time) * track->period;
}

/* Returns the last key at or before `time`, or the first key if there is none. */
static size_t key_at(const Track *track, double time) {
    const double *times = track->times.items;
    size_t low = 0;
    for (size_t high = track->times.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(times[middle] <= time + TIME_ROUNDING ? &low : &high) = middle;
    }
    return low;
}

static KeyValue hermite(const KeyValue *from, double s, double span) {
    const KeyValue ends =
        weighted_sum(from[0], (2 * s - 3) * s * s + 1, from[3], (3 - 2 * s) * s * s);
    return weighted_sum(
        ends, 1, weighted_sum(from[1], ((s - 2) * s + 1) * s, from[2], (s - 1) * s * s), span);
}

static KeyValue interpolate(const Track *track, TrackPath path, double time) {
    const double *times = track->times.items;
    const size_t key = key_at(track, time);
    const KeyValue *from = key_value(track, key);
    if (key + 1 == track->times.count || time <= times[key] ||
        track->interpolation == INTERPOLATE_STEP) {
        return *from;
    }
    const double span = times[key + 1] - times[key];
    const double fraction = (time - times[key]) / span;
    if (track->interpolation == INTERPOLATE_CUBIC) {
        return hermite(from, fraction, span);
    }
    return path == PATH_ROTATION
               ? slerp(from[0], from[1], fraction)
               : weighted_sum(from[0], 1, weighted_sum(from[1], 1, from[0], -1), fraction);
}

KeyValue tr_track_value(const Track *track, TrackPath path, double time) {
    const KeyValue value = track->times.count > 0
                               ? interpolate(track, path, time_in_loop(track, time))
                               : track->default_value;
    return path == PATH_ROTATION ? normalised(value) : value;
}

static bool keys_differ(const Track *track, TrackPath path, size_t first, size_t second) {
    const KeyValue a = *key_value(track, first);
    const KeyValue b = *key_value(track, second);
    const KeyValue gap = weighted_sum(a, 1, b, path == PATH_ROTATION && dot(a, b) < 0 ? 1 : -1);
    return dot(gap, gap) > SAME_VALUE * SAME_VALUE;
}

bool tr_track_varies(const Track *track, TrackPath path) {
    size_t key = 1;
    while (key < track->times.count && !keys_differ(track, path, 0, key)) {
        key++;
    }
    return key < track->times.count;
}

bool tr_track_is_discontinuous(const Track *track, TrackPath path, double from, double to) {
    if (track->times.count == 0) {
        return false;
    }
    if (track->interpolation == INTERPOLATE_STEP) {
        return keys_differ(track, path, key_at(track, time_in_loop(track, from)),
                           key_at(track, time_in_loop(track, to)));
    }
    return loops_before(track, from) != loops_before(track, to) &&
           keys_differ(track, path, 0, track->times.count - 1);
}
