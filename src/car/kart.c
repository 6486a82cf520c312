#include "car/kart.h"

/* Below this forward speed, in m/s, the handbrake is only a brake, and a drift ends. */
#define MIN_DRIFT_SPEED 3.0

/* Steering past this fraction chooses the drift's side. */
#define MIN_CHOOSING_STEER 0.2

/* The steering in a locked drift with full countersteer, as a fraction of full lock. */
#define WIDEST_STEER 0.15

/* The slip angle with no steering at all, as a fraction of `drift_degrees`. */
#define LEAST_SLIP 0.7

/* A drift that has charged less than this gives no boost, so that tapping gains nothing. */
#define MIN_BOOST_CHARGE 0.25

/* The boost is along the heading. It also gives back the speed that the tyres are about to scrub
 * off, so that it is all gain. */
static void boost(CarTick *tick) {
    const Axes axes = heading_axes(tick->pose.heading, driving_normal(tick));
    const Vec3 local = horizontal(axes_to_local(&axes, tick->velocity));
    const double gain = tick->tuning->boost_speed * tick->car->boost_charge;
    tick->velocity = vec_add_scaled(tick->velocity, axes.z, -(gain + vec_length(local) + local.z));
    tick->events |= TREAD_EVENT_BOOST;
}

static void end_drift(TreadCar *car) { car->drift_side = car->boost_charge = 0; }

static void hold_drift(CarTick *tick) {
    TreadCar *car = tick->car;
    const double time = tick->tuning->boost_time;
    if (tick->ground.touching) {
        car->boost_charge = tick->dt < time ? min_d(car->boost_charge + tick->dt / time, 1) : 1;
    }
    const double inward = (1 + tick->command.steer * car->drift_side) / 2;
    tick->command.steer = car->drift_side * (WIDEST_STEER + (1 - WIDEST_STEER) * inward);
    /* Under throttle a drift loses no speed to the handbrake. Without it, the car must still stop.
     */
    tick->command.handbrake.held = tick->command.throttle == 0;
}

void tr_car_hop_and_drift(CarTick *tick) {
    TreadCar *car = tick->car;
    TreadCarMemory *memory = &car->memory;
    const bool is_held = tick->command.handbrake.held && tick->tuning->hop_speed > 0;
    const bool is_fast = car->speed >= MIN_DRIFT_SPEED && !car->is_crushed;
    memory->is_in_hop &= !tick->ground.touching;
    if (is_held && !memory->has_hopped && is_fast && tick->ground.touching) {
        tick->velocity.y += tick->tuning->hop_speed;
        tick->events |= TREAD_EVENT_JUMP;
        memory->is_in_hop = true;
    }
    memory->has_hopped = is_held;
    if (!is_fast) {
        end_drift(car);
    } else if (is_held && car->drift_side == 0 && fabs(tick->command.steer) > MIN_CHOOSING_STEER) {
        car->drift_side = tick->command.steer > 0 ? 1 : -1;
    }
    if (car->drift_side == 0) {
        return;
    }
    /* A drift that is let go in the air gives its boost on landing. */
    if (is_held) {
        hold_drift(tick);
    } else if (tick->ground.touching) {
        if (car->boost_charge >= MIN_BOOST_CHARGE && tick->tuning->boost_speed > 0) {
            boost(tick);
        }
        end_drift(car);
    }
}

double tr_car_locked_slip_angle(const CarTick *tick) {
    const double fraction = LEAST_SLIP + (1 - LEAST_SLIP) * fabs(tick->command.steer);
    return -tick->car->drift_side * fraction * tick->tuning->drift_degrees * TREAD_DEGREES;
}
