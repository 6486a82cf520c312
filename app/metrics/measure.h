/* What the measurements of each body share. */
#ifndef TREAD_APP_METRICS_MEASURE_H
#define TREAD_APP_METRICS_MEASURE_H

#include "metrics/course.h"

/* How a walker takes an obstacle. */
typedef struct TrialStyle {
    bool sprints;
    bool uses_air_moves; /* its jumps in the air, and then its dash */
} TrialStyle;

/* Whether a trial comes off, with its obstacle at that size. */
typedef bool Trial(Course *course, TrialStyle style, double size);

/* HUGE_VAL if there is no limit. */
double largest_size(Course *course, Trial *succeeds, TrialStyle style);

/* Prints nothing once the course has failed. */
void print_metric(const Course *course, const char *name, double value, const char *unit);

void measure_walker(Course *course);
void measure_car(Course *course);

#endif
