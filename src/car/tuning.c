#include "base/fields.h"

#include <tread/car.h>

#define CAR_FIELD(...) FIELD(TreadCarTuning, "car", __VA_ARGS__)

static const TreadField FIELDS[] = {
    CAR_FIELD(length, "m", 0.1, 30, "Length of the chassis"),
    CAR_FIELD(width, "m", 0.1, 30, "Width of the chassis"),
    CAR_FIELD(height, "m", 0.05, 30, "From the ground to the roof"),
    CAR_FIELD(kerb_height, "m", 0.005, 10, "Highest kerb that is climbed; the ground clearance"),
    CAR_FIELD(max_slope_degrees, "degrees", 0, 70, "Steepest ground that is driven up"),
    CAR_FIELD(mass, "kg", 0.01, 1e6, "Mass in collisions with cars and dynamic bodies"),
    CAR_FIELD(wheelbase, "m", 0.05, 30, "From the front axle to the rear"),
    CAR_FIELD(steering_degrees, "degrees", 0, 80, "Steering angle with the stick fully over"),
    CAR_FIELD(cornering, "m/s^2", 0.1, 1e9, "Steering narrows to ask for no more than this"),
    CAR_FIELD(steering_time, "s", 0, 10, "From straight to full lock"),
    CAR_FIELD(engine, "m/s^2", 0, 1e5, "Acceleration at full throttle"),
    CAR_FIELD(brake, "m/s^2", 0, 1e5, "Braking, and acceleration in reverse"),
    CAR_FIELD(handbrake, "m/s^2", 0, 1e5, "Braking by the handbrake"),
    CAR_FIELD(rolling_drag, "1/s", 0, 100, "Drag that grows with the speed"),
    CAR_FIELD(air_drag, "1/m", 0, 100, "Drag that grows with the square of the speed"),
    CAR_FIELD(reverse_speed, "m/s", 0, 1000, "Top speed in reverse"),
    CAR_FIELD(stop_speed, "m/s", 0, 100, "Speed below which a coasting car stops"),
    CAR_FIELD(grip_rate, "1/s", 0.01, 1e6, "How fast the tyres take away a sideways speed"),
    CAR_FIELD(slip_speed, "m/s", 0.1, 1000, "Speed past which full steer slides"),
    CAR_FIELD(drift_degrees, "degrees", 0, 70, "Angle of a full slide"),
    CAR_FIELD(drift_rate, "1/s", 0.01, 100, "How fast the tail swings out"),
    CAR_FIELD(gravity, "m/s^2", 0, 1e5, "Pull against the up direction"),
    CAR_FIELD(slope_pull, "of gravity", 0, 1, "What acts along a slope"),
    CAR_FIELD(levelling_rate, "1/s", 0, 100, "How fast the car levels out in the air"),
    CAR_FIELD(wall_drag, "1/s", 0, 100, "Drag while the car scrapes along a wall"),
    CAR_FIELD(bounce, "of the speed", 0, 1, "Restitution in a hit with a car or a dynamic body"),
    CAR_FIELD(wheel_radius, "m", 0.005, 10, "Of the wheels that are drawn"),
    CAR_FIELD(visual_steering, "times", 0, 100, "Multiplies the steering angle that is drawn"),
    CAR_FIELD(stick_speed, "m/s", 0, 1000, "Speed above which the road is down; 0 for never"),
    CAR_FIELD(air_turn_rate, "rad/s", 0, 20, "How fast the controls turn the car in the air"),
    CAR_FIELD(suspension_travel, "m", 0, 10, "Farthest that the body moves on its springs"),
    CAR_FIELD(hop_speed, "m/s", 0, 100, "Hop by which the handbrake locks a drift; 0 for none"),
    CAR_FIELD(boost_speed, "m/s", 0, 1000, "Gain from letting go of a fully charged drift"),
    CAR_FIELD(boost_time, "s", 0, 100, "Time in which a drift charges fully"),
    CAR_FIELD(pivot_rate, "rad/s", 0, 20, "How fast a pedal and the steering turn a car at rest"),
};

#define FIELD_COUNT (sizeof FIELDS / sizeof *FIELDS)

_Static_assert(FIELD_COUNT * sizeof(double) == sizeof(TreadCarTuning), "every field needs a row");

TreadCarTuning tread_car_default_tuning(void) {
    return (TreadCarTuning){
        .length = 1.2,
        .width = 0.6,
        .height = 0.4,
        .kerb_height = 0.08,
        .max_slope_degrees = 45,
        .mass = 100,
        .wheelbase = 0.6,
        .steering_degrees = 10,
        .cornering = 1e9,
        .engine = 6,
        .brake = 9,
        .handbrake = 9,
        .rolling_drag = 1.0 / 30,
        .air_drag = 1.0 / 30,
        .reverse_speed = 3,
        .stop_speed = 0.2,
        .grip_rate = 15,
        .slip_speed = 1000,
        .drift_degrees = 30,
        .drift_rate = 6,
        .gravity = 20,
        .levelling_rate = 1.5,
        .bounce = 0.2,
        .wheel_radius = 0.11,
        .visual_steering = 2,
    };
}

const TreadField *tread_car_fields(size_t *count) {
    if (count != NULL) {
        *count = FIELD_COUNT;
    }
    return FIELDS;
}

TreadStatus tread_car_check_tuning(const TreadCarTuning *tuning) {
    REQUIRE(tuning);
    TRY(check_fields(tuning, FIELDS, FIELD_COUNT));
    return tuning->kerb_height <= 0.8 * tuning->height
               ? success()
               : bad_value("car.kerb_height must be at most 0.8 of car.height");
}
