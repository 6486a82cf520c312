/* A small obstacle course of boxes, on which a walker or a car heads toward -Z to measure what its
 * tuning can do. */
#ifndef TREAD_APP_METRICS_COURSE_H
#define TREAD_APP_METRICS_COURSE_H

#include "settings/settings.h"

/* Half the length of a floor or a wall, in m. */
#define COURSE_EXTENT 1e5

/* `status` keeps the first failure, after which every run ends at once. */
typedef struct Course {
    TreadWalkerTuning tuning;
    double hz;
    double max_run_time; /* The time after which a run is given up, in s. */
    TreadStatus status;
    TreadWorld *world;
    TreadQuery *query;
    TreadWalker walker;
    TreadWalkerCommand command;
    TreadCarTuning car_tuning;
    TreadCar car;
    double time; /* Time since the run started, in s. */
} Course;

/* Clears the course, leaving a floor at y = 0 that ends at z = `end`. */
void course_reset(Course *course, double end);
void course_add_box(Course *course, double near, double far, double bottom, double top);

/* Adds a wall along the whole course, with its face at x = `x` and its body to the right. */
void course_add_side_wall(Course *course, double x);
void course_close(Course *course);

/* Puts the walker at rest on the floor, with nothing pressed. */
void course_start(Course *course, double z);

/* Puts the walker on the floor, already at its top speed. */
void course_start_running(Course *course, double z, bool sprints);

/* Steps the walker. Returns false if the run has failed or has lasted too long. */
bool course_tick(Course *course);

/* Puts the car at rest on the floor. */
void course_start_car(Course *course, double z);
bool course_drive(Course *course, TreadCarCommand command);

/* Presses a button, and holds it. */
void course_press(TreadButton *button);

#endif
