#include "walker/gaits/uphill.h"
#include "mover/capsule.h"

static const Member STAIRS_MEMBERS[] = {
    {A_VECTOR(TreadStairs, step)},
    {A_VECTOR(TreadStairs, gradient)},
    {AN_AMOUNT(TreadStairs, run)},
    {A_VECTOR(TreadStairs, slope)},
};
const Layout tr_stairs_layout = LAYOUT_OF(STAIRS_MEMBERS);

/* Two steps that are farther apart than this many metres are not stairs. */
#define MAX_STAIR_RUN 2.0

/* The last ground counts in the air too, so that hopping uphill is no faster than walking. */
static TreadStatus begin_tick(WalkerTick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    TreadStairs *stairs = &tick->walker->memory.stairs;
    const Vec3 face = axes_to_local(&tick->move.axes, tick->walker->mover.ground_face);
    if (tick->before->gait != TREAD_WALKING && tick->before->gait != TREAD_DRIVEN) {
        *stairs = (TreadStairs){0};
    }
    if (tuning->max_slope_degrees == 0) {
        return success();
    }
    if (tick->walker->mover.ground.touching && face.y > 0) {
        stairs->slope = vec_scale(horizontal(face), -1 / face.y);
    }
    const Vec3 direction = vec_normalize(tick->move.stick);
    const double gradient =
        max_d(vec_dot(stairs->slope, direction), vec_dot(stairs->gradient, direction));
    const double angle = tr_atan2(gradient, 1) / (tuning->max_slope_degrees * TREAD_DEGREES);
    tick->speed_fraction *= 1 - (1 - tuning->uphill_speed) * clamp(angle, 0, 1);
    return success();
}

/* The stairs' gradient is that between the contacts of the last two steps up. A flat foot's
 * contacts are only as exact as a tick is short, so each gradient is averaged with the last. */
static void add_step(TreadStairs *stairs, Vec3 contact) {
    const Vec3 between = vec_sub(contact, stairs->step);
    const double run = horizontal_length(between);
    if (!vec_is_zero(stairs->step) && between.y > 0 && run > MIN_TREAD_DEPTH) {
        const Vec3 gradient = vec_scale(horizontal(between), between.y / (run * run));
        stairs->gradient =
            stairs->run > 0 ? vec_scale(vec_add(stairs->gradient, gradient), 0.5) : gradient;
        stairs->run = run;
    }
    stairs->step = contact;
}

static TreadStatus after_move(WalkerTick *tick) {
    const TreadMover *mover = &tick->walker->mover;
    TreadStairs *stairs = &tick->walker->memory.stairs;
    const double radius = tick->tuning->radius;
    const Vec3 normal = axes_to_local(&tick->move.axes, mover->ground.normal);
    const Vec3 contact = vec_add_scaled(vec(0, radius, 0), normal, -radius - FLOOR_SKIN);
    if (!vec_is_zero(stairs->step)) {
        stairs->step = vec_sub(stairs->step, own_displacement(tick));
    }
    if (!mover->ground.touching) {
        return success();
    }
    /* A jump that lands more than a step higher has stayed on the stairs. */
    if (!tick->before->mover.ground.touching && stairs->run > 0 &&
        contact.y - stairs->step.y > tick->tuning->step_height) {
        stairs->step = contact;
    }
    /* The stairs have ended if no step has come within two of their runs. */
    const double limit = stairs->run > 0 ? min_d(2 * stairs->run, MAX_STAIR_RUN) : MAX_STAIR_RUN;
    const bool steps_up = mover->has_stepped && contact.y > stairs->step.y;
    if ((mover->has_stepped && mover->step_rise < 0) ||
        (!steps_up && horizontal_length(vec_sub(contact, stairs->step)) > limit)) {
        *stairs = (TreadStairs){0};
    } else if (mover->has_stepped) {
        add_step(stairs, contact);
    }
    return success();
}

const WalkerMove tr_uphill_move = {.begin_tick = begin_tick, .after_move = after_move};
