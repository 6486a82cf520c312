/* `tread metrics` measures what a tuning can do by running its controller. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "metrics/measure.h"

bool command_metrics(const Options *options) {
    Settings settings;
    if (options->level != NULL) {
        return FAIL("metrics takes no level; to read a tuning, give --tuning %s", options->level);
    }
    if (!settings_resolve(&settings, options, NULL, NULL)) {
        return false;
    }
    if (settings.controller != CONTROLLER_WALKER && settings.controller != CONTROLLER_CAR) {
        return FAIL("--body: metrics measures the walker and the car, not '%s'",
                    controller_info(settings.controller)->name);
    }
    if (settings.controller == CONTROLLER_WALKER && settings.tunings.walker.fly != 0) {
        return FAIL("a walker that flies has no limits to measure; give --set walker.fly=0");
    }
    Course course = {
        .tuning = settings.tunings.walker, .car_tuning = settings.tunings.car, .hz = settings.hz};
    (settings.controller == CONTROLLER_CAR ? measure_car : measure_walker)(&course);
    course_close(&course);
    return course.status.code == TREAD_OK || FAIL("%s", course.status.message);
}
