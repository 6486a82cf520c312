#include "metrics/measure.h"

#include <math.h>

#define PRECISION 2e-4 /* The bisection stops at this precision, in m. */
#define MAX_SIZE 1e4

double largest_size(Course *course, Trial *succeeds, TrialStyle style) {
    double low = 0;
    double high = 1;
    while (succeeds(course, style, high)) {
        low = high;
        if (high > MAX_SIZE) {
            return HUGE_VAL;
        }
        high *= 2;
    }
    while (high - low > PRECISION) {
        const double middle = (low + high) / 2;
        *(succeeds(course, style, middle) ? &low : &high) = middle;
    }
    return low;
}

void print_metric(const Course *course, const char *name, double value, const char *unit) {
    if (course->status.code == TREAD_OK) {
        printf("%s %.3f %s\n", name, value, unit);
    }
}
