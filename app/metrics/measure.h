/* What the walker's and the car's measurements share. */
#ifndef TREAD_APP_METRICS_MEASURE_H
#define TREAD_APP_METRICS_MEASURE_H

#include "metrics/course.h"

/* How a walker attempts an obstacle. */
typedef struct TrialStyle {
    bool sprints;
    bool uses_air_moves; /* The walker uses its air jumps, and then its dash. */
    bool tucks;          /* The walker crouches in the air. */
} TrialStyle;

/* Attempts an obstacle of the given size, in m, and returns whether the attempt succeeds. */
typedef bool Trial(Course *course, TrialStyle style, double size);

/* Finds by bisection the largest size at which a trial succeeds. Returns HUGE_VAL if there is no
 * limit. */
double largest_size(Course *course, Trial *succeeds, TrialStyle style);

/* Prints nothing once the course has failed. */
void print_metric(const Course *course, const char *name, double value, const char *unit);

void measure_walker(Course *course);
void measure_car(Course *course);

#endif
