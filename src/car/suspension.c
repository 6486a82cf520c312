#include "car/suspension.h"
#include "car/collider.h"
#include "car/limits.h"

/* The springs are as stiff as if this acceleration, in m/s², used all of their travel. */
#define FULL_TRAVEL_ACCELERATION 14.0

/* The damping ratio, and the fraction of the natural frequency that it leaves. The body overshoots
 * once, visibly, and then settles. */
#define DAMPING 0.45
#define DAMPED_FREQUENCY 0.8930285549745876

/* A damped spring that is struck at rest swings out by this fraction of its rate over its natural
 * frequency. */
#define SWING_FRACTION 0.57

/* This horizontal acceleration, in m/s², would lean the body by all of its travel. */
#define FULL_LEAN_ACCELERATION 50.0

/* The body sinks by at most this fraction of the ground clearance, and leans by at most this
 * gradient. */
#define MAX_SINK_PER_KERB 0.95
#define MAX_LEAN_GRADIENT 0.25

/* Springs whose deflection, in m, and rate, in m/s, are under these have settled. */
#define SETTLED_DEFLECTION 1e-5
#define SETTLED_RATE 1e-4

typedef struct Spring {
    double deflection, rate; /* In m and m/s. */
    double target;           /* The deflection at which the spring would rest, in m. */
    double low, high;        /* The ends of its travel, in m. */
} Spring;

/* The bump stop rule: a blow that the spring would not absorb is spread evenly over the travel that
 * is left. Returns the part of `dt` that remains once the spring has stopped. */
static double brake_to_stop(Spring *spring, double frequency, double dt) {
    const double left = (spring->rate < 0 ? spring->low : spring->high) - spring->deflection;
    if (SWING_FRACTION * fabs(spring->rate) <= frequency * fabs(left)) {
        return dt;
    }
    const double stop_time = 2 * left / spring->rate;
    const double fraction = stop_time > dt ? dt / stop_time : 1;
    spring->deflection += left * fraction * (2 - fraction);
    spring->rate *= 1 - fraction;
    return max_d(dt - stop_time, 0);
}

/* The oscillation is integrated exactly, so that it is the same at every tick rate. */
static Spring advance(Spring spring, double frequency, double dt) {
    spring.deflection = clamp(spring.deflection, spring.low, spring.high);
    const double time = brake_to_stop(&spring, frequency, dt);
    const double damping = DAMPING * frequency;
    const double damped = DAMPED_FREQUENCY * frequency;
    const SinCos phase = tr_sin_cos(damped * time);
    const double decay = tr_decay(damping * time);
    const double offset = spring.deflection - spring.target;
    const double across = (spring.rate + damping * offset) / damped;
    spring.deflection = clamp(spring.target + decay * (offset * phase.cos + across * phase.sin),
                              spring.low, spring.high);
    spring.rate =
        decay * (spring.rate * phase.cos - (damping * across + damped * offset) * phase.sin);
    if (fabs(spring.deflection) < SETTLED_DEFLECTION && fabs(spring.rate) < SETTLED_RATE) {
        spring.deflection = spring.rate = 0;
    }
    return spring;
}

/* Stores a new world rate in `last`, and returns how much it has changed, in the chassis' axes. */
static Vec3 take_change(const CarTick *tick, Vec3 *last, Vec3 local_rate) {
    const Vec3 rate =
        vec_clamp_length(to_world_vector(&tick->scene, local_rate), 2 * MAX_CAR_SPEED);
    const Vec3 change = to_local_vector(&tick->scene, vec_sub(rate, *last));
    *last = rate;
    return axes_to_local(&tick->pose.axes, change);
}

/* The body keeps its own velocity when the wheels' changes, so each change strikes the springs. In
 * the air the body and the wheels fall together. */
static void advance_springs(const CarTick *tick, TreadSuspension *springs) {
    const double dt = tick->dt;
    const double travel = tick->tuning->suspension_travel;
    const Vec3 half = tick->half_extents;
    const bool is_carried = tick->ground.touching || tick->car->memory.is_supported;
    const Vec3 push = vec_scale(
        take_change(tick, &springs->velocity, vec_scale(tick->pose.position, 1 / dt)), is_carried);
    const Vec3 tilt =
        take_change(tick, &springs->tilt_rate,
                    vec_scale(vec_sub(tick->pose.axes.y, tick->start_axes.y), 1 / dt));
    const Vec3 lean = vec_scale(vec_clamp_length(horizontal(push), FULL_LEAN_ACCELERATION * dt),
                                -1 / (FULL_LEAN_ACCELERATION * dt));
    const double frequency = sqrt(FULL_TRAVEL_ACCELERATION / max_d(travel, FLOAT_ERROR));
    const double sink = min_d(travel, MAX_SINK_PER_KERB * tick->tuning->kerb_height);
    const double side = min_d(travel, MAX_LEAN_GRADIENT * half.x);
    const double end = min_d(travel, MAX_LEAN_GRADIENT * half.z);
    const Vec3 at = springs->deflection;
    const Vec3 rate = vec_sub(springs->rate, vec(tilt.x * half.x, push.y, tilt.z * half.z));
    const Spring roll =
        advance((Spring){at.x, rate.x, lean.x * min_d(side, sink), -side, side}, frequency, dt);
    const Spring heave = advance((Spring){at.y, rate.y, 0, -sink, travel}, frequency, dt);
    const Spring pitch =
        advance((Spring){at.z, rate.z, lean.z * min_d(end, sink), -end, end}, frequency, dt);
    springs->deflection = vec(roll.deflection, heave.deflection, pitch.deflection);
    springs->rate = vec(roll.rate, heave.rate, pitch.rate);
}

/* Returns the body's pose, which is the chassis swept by the springs' deflection. */
static ChassisPose sprung_pose(CarTick *tick, Vec3 deflection) {
    const ChassisPose rigid = tick->pose;
    const Vec3 lean = {deflection.x / tick->half_extents.x, 1, deflection.z / tick->half_extents.z};
    const Vec3 up = vec_normalize(axes_to_parent(&rigid.axes, lean));
    const ChassisPose wanted = {
        vec_add_scaled(rigid.position, rigid.axes.y, deflection.y), rigid.yaw, rigid.heading,
        up.y >= MIN_SUPPORT_Y ? heading_axes(rigid.heading, up) : rigid.axes};
    shift_chassis(tick, &wanted);
    const ChassisPose body = tick->pose;
    tick->pose = rigid;
    return body;
}

TreadPose tr_car_suspend(CarTick *tick) {
    TreadSuspension *springs = &tick->car->memory.suspension;
    const TreadPose rigid = tr_car_world_pose(tick, &tick->pose);
    if (tick->tuning->suspension_travel == 0 || tick->car->is_crushed) {
        *springs = (TreadSuspension){.previous = springs->current};
        return rigid;
    }
    advance_springs(tick, springs);
    springs->previous = springs->current;
    springs->current = (TreadSpringOffset){0};
    if (vec_is_zero(springs->deflection)) {
        return rigid;
    }
    const ChassisPose sprung = sprung_pose(tick, springs->deflection);
    const TreadPose body = tr_car_world_pose(tick, &sprung);
    const TreadQuat turn = quat_delta(body.rotation, rigid.rotation);
    const Axes axes = axes_of(body.rotation);
    springs->current = (TreadSpringOffset){pose_to_local(body, rigid.position),
                                           axes_to_local(&axes, vec(turn.x, turn.y, turn.z))};
    return body;
}
