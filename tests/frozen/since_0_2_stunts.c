/* Uses what release 0.2.0 added for the car. */
#include "frozen.h"
#include "types.h"

#include <tread/engine.h>

FUNCTION(tread_car_turn, TreadStatus (*)(TreadCar *car, TreadVec3 rotation));
FUNCTION(tread_car_set_up, TreadStatus (*)(TreadCar *car, TreadVec3 up));
FUNCTION(tread_engine_publish_car,
         TreadStatus (*)(TreadEngine *engine, const TreadBody *body, const TreadConvex *shape));

FIELD(TreadCarTuning, stick_speed, double);
FIELD(TreadCarTuning, air_turn_rate, double);
FIELD(TreadCarTuning, suspension_travel, double);
FIELD(TreadCarTuning, hop_speed, double);
FIELD(TreadCarTuning, boost_speed, double);
FIELD(TreadCarTuning, boost_time, double);
FIELD(TreadCarTuning, pivot_rate, double);
FIELD(TreadCar, is_sticking, bool);
FIELD(TreadCar, drift_side, double);
FIELD(TreadCar, boost_charge, double);
FIELD(TreadMotion, slip_angle, double);
FIELD(TreadProxy, size, TreadVec3);

VALUE(TREAD_EVENT_BOOST, 16384);
VALUE(TREAD_REAR_VIEW, 3);

static uint32_t drive(TreadCar *car, const TreadCarTuning *tuning, TreadCarCommand command,
                      TreadQuery *query, int ticks) {
    uint32_t events = 0;
    for (int i = 0; i < ticks; i++) {
        OK(tread_car_step(car, tuning, &command, query, DT));
        events |= car->events;
    }
    return events;
}

FROZEN_TEST(a_game_turns_a_car_and_sets_its_up) {
    Fixture fixture = open_fixture();
    const TreadCarTuning tuning = tread_car_default_tuning();
    TreadCar car;
    OK(tread_car_spawn(&car, &tuning, tread_spawn_at((TreadVec3){0, 0, 0}), fixture.query));
    OK(tread_car_turn(&car, (TreadVec3){0, 1, 0}));
    drive(&car, &tuning, (TreadCarCommand){0}, fixture.query, 1);
    NEAR(car.yaw, 1, 0.01);
    OK(tread_car_set_up(&car, (TreadVec3){0, -1, 0}));
    drive(&car, &tuning, (TreadCarCommand){0}, fixture.query, 120);
    EXPECT(car.position.y > 10 && tread_rotate(car.motion.frame, (TreadVec3){0, 1, 0}).y < -0.99);
    close_fixture(&fixture);
}

FROZEN_TEST(a_car_hops_into_a_drift_and_is_boosted_out_of_it) {
    Fixture fixture = open_fixture();
    TreadCarTuning tuning = tread_car_default_tuning();
    tuning.hop_speed = 2;
    tuning.boost_speed = 5;
    tuning.boost_time = 0.5;
    TreadCar car;
    OK(tread_car_spawn(&car, &tuning, tread_spawn_at((TreadVec3){0, 0, 40}), fixture.query));
    OK(tread_car_push(&car, (TreadVec3){0, 0, -10}));
    const TreadCarCommand drift = {.throttle = 1, .steer = 1, .handbrake = {true, 1}};
    EXPECT((drive(&car, &tuning, drift, fixture.query, 90) & TREAD_EVENT_JUMP) != 0);
    EXPECT(car.drift_side == 1 && car.boost_charge == 1 && car.motion.slip_angle < 0);
    EXPECT((drive(&car, &tuning, (TreadCarCommand){0}, fixture.query, 5) & TREAD_EVENT_BOOST) != 0);
    close_fixture(&fixture);
}
