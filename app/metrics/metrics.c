/* What a tuning can do, found by running its controller. */
#include "metrics/metrics.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "game/controller.h"

#include <math.h>

#define PRECISION 2e-4 /* m */
#define LARGEST_SIZE 1e4

double largest_size(Course *course, Obstacle *holds, Style style) {
    double low = 0;
    double high = 1;
    while (holds(course, style, high)) {
        low = high;
        if (high > LARGEST_SIZE) {
            return HUGE_VAL;
        }
        high *= 2;
    }
    while (high - low > PRECISION) {
        const double middle = (low + high) / 2;
        *(holds(course, style, middle) ? &low : &high) = middle;
    }
    return low;
}

void print_metric(const Course *course, const char *name, double value, const char *unit) {
    if (course->status.code == TREAD_OK) {
        printf("%s %.3f %s\n", name, value, unit);
    }
}

bool command_metrics(const Options *options) {
    Settings settings;
    if (options->level != NULL) {
        return COMPLAIN("metrics takes no level; to read a tuning, give --tuning %s",
                        options->level);
    }
    if (!settings_resolve(&settings, options, NULL, NULL)) {
        return false;
    }
    if (settings.body != BODY_WALKER && settings.body != BODY_CAR) {
        return COMPLAIN("--body: metrics measures the walker and the car, not '%s'",
                        rules_for(settings.body)->name);
    }
    Course course = {
        .tuning = settings.tunings.walker, .car_tuning = settings.tunings.car, .hz = settings.hz};
    (settings.body == BODY_CAR ? measure_car : measure_walker)(&course);
    course_close(&course);
    return course.status.code == TREAD_OK || COMPLAIN("%s", course.status.message);
}
