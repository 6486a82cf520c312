/* A walker or a car on a small course of boxes, for measuring what a tuning can do. It runs toward
 * -Z. */
#ifndef TREAD_APP_METRICS_COURSE_H
#define TREAD_APP_METRICS_COURSE_H

#include "settings/settings.h"

/* Half the size of a floor or a wall, in metres. */
#define COURSE_EXTENT 1e5

/* After a failure nothing more happens, and `status` says why. */
typedef struct Course {
    TreadWalkerTuning tuning;
    double hz;
    double max_run_time; /* s */
    TreadStatus status;
    TreadWorld *world;
    TreadQuery *query;
    TreadWalker walker;
    TreadWalkerCommand command;
    TreadCarTuning car_tuning;
    TreadCar car;
    double time; /* s since the start */
} Course;

/* Clears the course, leaving a floor at y = 0 that ends at z = `end`. */
void course_reset(Course *course, double end);
void course_add_box(Course *course, double near, double far, double bottom, double top);
void course_close(Course *course);

/* Puts the walker at rest on the floor, with nothing pressed. */
void course_start(Course *course, double z);

/* The same, but already at its top speed. */
void course_start_running(Course *course, double z, bool sprints);

/* Returns false if the run has failed, or has gone on for too long. */
bool course_tick(Course *course);

/* The same two for the car. */
void course_start_car(Course *course, double z);
bool course_drive(Course *course, TreadCarCommand command);

/* Presses a button, and holds it. */
void course_press(TreadButton *button);

#endif
