/* What a tuning can do, found by running its controller. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "metrics/measure.h"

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
                        controller_info(settings.body)->name);
    }
    Course course = {
        .tuning = settings.tunings.walker, .car_tuning = settings.tunings.car, .hz = settings.hz};
    (settings.body == BODY_CAR ? measure_car : measure_walker)(&course);
    course_close(&course);
    return course.status.code == TREAD_OK || COMPLAIN("%s", course.status.message);
}
