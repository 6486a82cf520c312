/* Measures the car's speed, braking, turning and highest kerb. */
#include "metrics/measure.h"

#include <tread/vector.h>

/* The limit on a run, in s. At 1,000 m/s the car reaches the end of the floor in this time. */
#define MAX_RUN_TIME 140.0

/* Acceleration is timed to this fraction of the top speed, because the car only ever approaches the
 * top speed itself. */
#define TIMED_SPEED_FRACTION 0.9

/* A turn is measured for this long, in s, after the steering and the slide have had as long to
 * settle. */
#define TURN_SECONDS 2.0

#define CRAWL_SPEED 1.0 /* The speed of the slow turn, in m/s. */

static const TreadCarCommand FULL_THROTTLE = {.throttle = 1};

/* Accelerates the car from rest until it reaches `speed` or the run's time is up. */
static void accelerate(Course *course, double speed) {
    course_reset(course, -COURSE_EXTENT);
    course_start_car(course, COURSE_EXTENT / 2);
    while (course->car.speed < speed && course_drive(course, FULL_THROTTLE)) {
    }
}

static double stopping_distance(Course *course, TreadCar moving, TreadCarCommand command) {
    course->car = moving;
    course->time = 0;
    while (course->car.speed > 0) {
        if (!course_drive(course, command)) {
            return HUGE_VAL;
        }
    }
    return moving.position.z - course->car.position.z;
}

static double heading_of(TreadVec3 velocity) { return atan2(velocity.x, -velocity.z); }

/* Returns the radius of the car's path at full lock, while the throttle tries to hold `speed`. */
static double turning_radius(Course *course, double speed) {
    double distance = 0;
    double angle = 0;
    accelerate(course, speed);
    course->time = 0;
    while (course->time < 2 * TURN_SECONDS) {
        const TreadVec3 before = course->car.velocity;
        /* The floor is narrow, so the car is kept on its centre line. */
        course->car.position.x = 0;
        if (!course_drive(course,
                          (TreadCarCommand){.throttle = course->car.speed < speed, .steer = 1})) {
            break;
        }
        if (course->time > TURN_SECONDS) {
            distance += tread_length(course->car.velocity) / course->hz;
            angle += remainder(heading_of(course->car.velocity) - heading_of(before), 2 * TREAD_PI);
        }
    }
    return angle > 0 ? distance / angle : HUGE_VAL;
}

static bool climbs_kerb(Course *course, TrialStyle style, double height) {
    const double length = course->car_tuning.length;
    (void)style;
    course_reset(course, -COURSE_EXTENT);
    course_add_box(course, 0, -COURSE_EXTENT, -1, height);
    course_start_car(course, length);
    while (course->car.position.z > -length && (course->car.events & TREAD_EVENT_HIT) == 0 &&
           course_drive(course, FULL_THROTTLE)) {
    }
    return course->car.position.z <= -length;
}

void measure_car(Course *course) {
    course->max_run_time = MAX_RUN_TIME;
    accelerate(course, HUGE_VAL);
    const TreadCar at_top_speed = course->car;
    print_metric(course, "top_speed", at_top_speed.speed, "m/s");
    print_metric(course, "stopping_distance_braking",
                 stopping_distance(course, at_top_speed, (TreadCarCommand){.brake = 1}), "m");
    print_metric(course, "stopping_distance_coasting",
                 stopping_distance(course, at_top_speed, (TreadCarCommand){0}), "m");
    accelerate(course, TIMED_SPEED_FRACTION * at_top_speed.speed);
    print_metric(course, "time_to_90_percent", course->time, "s");
    print_metric(course, "turning_radius_slow", turning_radius(course, CRAWL_SPEED), "m");
    print_metric(course, "turning_radius_fast", turning_radius(course, at_top_speed.speed), "m");
    print_metric(course, "highest_kerb", largest_size(course, climbs_kerb, (TrialStyle){0}), "m");
}
