/* The car moves in substeps. In each, the tyres give a displacement and a turn, the chassis is
 * swept there, and the car settles on the ground. */
#include "car/move.h"
#include "car/air.h"
#include "car/banks.h"
#include "car/collider.h"
#include "car/crush.h"
#include "car/frame.h"
#include "car/impulses.h"
#include "car/limits.h"
#include "car/probes.h"
#include "car/settle.h"
#include "car/tyres.h"

/* The longest substep, as a fraction of the car's length, so that the probes miss no ramp. */
#define SUBSTEP_PER_LENGTH 0.5

/* A substep lasts at most this many seconds, and steers through at most this many radians, so that
 * a car drives alike at every tick rate. */
#define MAX_SUBSTEP_SECONDS 0.04
#define MAX_SUBSTEP_TURN 0.25

/* Walls that deflect a substep may add this fraction to its length. A single wall needs 0.04. */
#define MAX_SQUEEZE_FRACTION 0.1

/* A substep is abrupt if the ground raises an end of the car by this fraction of the substep's
 * length. */
#define ABRUPT_RISE_FRACTION 0.25

/* Substeps are this fraction of the car's length until the whole car has passed an abrupt place. */
#define FINE_SUBSTEP_PER_LENGTH 0.04

/* A car at rest that would move by less than this, in m, keeps its exact pose. */
#define REST_DISTANCE 1e-4

/* A car that is slower than this horizontally, in m/s, is staying on one spot. */
#define MAX_ROCKING_SPEED 0.1

/* Returns the duration of the next substep, which divides the `left` seconds of the tick evenly. */
static double substep_seconds(const CarTick *tick, double left) {
    const TreadCarTuning *tuning = tick->tuning;
    const double max_acceleration = max_d(max_d(tuning->engine, tuning->brake), tick->gravity);
    const double seconds = min_d(left, MAX_SUBSTEP_SECONDS);
    const double speed = vec_length(vec_add(tick->velocity, tick->external_velocity)) +
                         min_d(max_acceleration * seconds / 2, MAX_CAR_SPEED);
    const double substeps_per_metre =
        max_d(1 / (SUBSTEP_PER_LENGTH * tuning->length),
              fabs(tick->car->steering) / (MAX_SUBSTEP_TURN * tuning->wheelbase));
    return left / ceil(max_d(left * speed * substeps_per_metre, left / MAX_SUBSTEP_SECONDS));
}

/* Returns the pose that a drive step leads to if nothing is hit. In the air, the chassis also turns
 * as the driver asks, and toward upright. */
static ChassisPose pose_after(const CarTick *tick, const DriveStep *drive, double seconds,
                              bool may_turn) {
    const ChassisPose *from = &tick->pose;
    const Vec3 position = vec_add_scaled(vec_add(from->position, drive->displacement),
                                         tick->external_velocity, seconds);
    if (may_turn && !tick->ground.touching &&
        (!tick->car->memory.is_supported || is_tumbling(tick))) {
        return tr_car_pose_in_air(tick, position, seconds);
    }
    return drive->turn == 0 ? (ChassisPose){position, from->yaw, from->heading, from->axes}
                            : chassis_pose(position, from->yaw + drive->turn, from->axes.y);
}

/* The squeeze rule: a turn between two walls that diverge must not shoot the car along them.
 * Returns whether the sweep ended too far beyond its target. */
static bool is_squeezed_forward(const ChassisPose *from, const ChassisPose *wanted,
                                const ChassisPose *found) {
    const Vec3 displacement = horizontal(vec_sub(wanted->position, from->position));
    const double length = vec_length(displacement);
    return vec_dot(vec_sub(found->position, wanted->position), displacement) >
           length * (MAX_SQUEEZE_FRACTION * length + 2 * WALL_SKIN);
}

/* Returns whether a sweep in the air has met something with the chassis' underside. Turning upright
 * there would lever the car up, and keep it from sliding off. */
static bool is_levered(const CarTick *tick, const SweepResult *result) {
    return !tick->ground.touching && !tick->car->memory.is_supported && !is_tumbling(tick) &&
           result->has_touched &&
           vec_dot(result->support_normal, tick->pose.axes.y) >= ALIGNED_COSINE;
}

/* Returns the farthest that the car must draw back from another in this tick, in m. */
static double longest_retreat(const CarTick *tick) {
    double longest = 0;
    for (unsigned i = 0; i < tick->spacing_count; i++) {
        longest = max_d(longest, tick->spacing[i].retreat);
    }
    return longest;
}

/* The ways to take a substep, in the order in which they are tried. */
typedef enum Attempt {
    WITH_TURN,
    WITHOUT_TURN,
    WITH_SHORT_RETREAT /* The car also draws back from other cars only as far as it can. */
} Attempt;

/* Drives for `seconds`, and sweeps the chassis there. Returns false, with the pose unchanged, if
 * the chassis does not fit. */
static bool advance(CarTick *tick, double seconds, Attempt attempt, DriveStep *drive,
                    SweepResult *result) {
    const bool may_turn = attempt == WITH_TURN;
    const double retreat_fraction = seconds / tick->dt;
    *drive = tr_car_drive(tick, seconds, may_turn);
    ChassisPose to = pose_after(tick, drive, seconds, may_turn);
    if (!tick->ground.touching && drive->displacement.y < 0) {
        to.position.y += tr_car_one_way_overshoot(tick, &to);
    }
    const double moved =
        vec_length(vec_sub(to.position, tick->pose.position)) +
        (fabs(to.yaw - tick->pose.yaw) + vec_length(vec_sub(to.axes.y, tick->pose.axes.y))) *
            tick->tuning->length;
    const bool flattens_walls =
        tick->ground.touching && (may_turn || !tick->car->memory.is_bottomed_out);
    const ChassisPose from = tick->pose;
    const SweepOptions options = {
        0,
        MAX_CORRECTION_GAIN * (moved + retreat_fraction * longest_retreat(tick) + WALL_SKIN),
        flattens_walls,
        true,
        retreat_fraction,
        attempt == WITH_SHORT_RETREAT};
    if (!tr_car_sweep(tick, &to, options, result)) {
        return false;
    }
    const bool is_squeezed = (result->has_touched || tick->spacing_count > 0) && drive->turn != 0 &&
                             is_squeezed_forward(&from, &to, &tick->pose);
    if (is_squeezed || (may_turn && is_levered(tick, result))) {
        tick->pose = from;
        return false;
    }
    return true;
}

/* Clips the velocity to the walls that stopped a sweep. On the ground, a wall takes only velocity
 * that is along the ground, so that the car does not hop. */
static void clip_to_walls(CarTick *tick, const SweepResult *result, Vec3 ground_normal) {
    const Vec3 before = tick->velocity;
    Planes planes;
    planes.count = 0;
    const Vec3 along = tick->ground.touching ? along_plane(before, ground_normal) : before;
    for (unsigned i = 0; i < result->walls.count; i++) {
        const Vec3 normal = result->walls.normals[i];
        const double out_of_plane = tick->ground.touching ? vec_dot(normal, ground_normal) : 0;
        const bool is_ceiling =
            (fabs(out_of_plane) > ALIGNED_COSINE && normal.y < 0) ||
            (tick->ground.touching && is_on_roof(tick, &tick->pose.axes, normal));
        if (is_ceiling) {
            tick->velocity.y = min_d(tick->velocity.y, along.y);
        } else {
            tr_planes_add(
                &planes,
                (Plane){vec_normalize(vec_add_scaled(normal, ground_normal, -out_of_plane)), 0},
                along);
        }
    }
    ActivePlanes active;
    Vec3 clipped = vec_all(0);
    tr_planes_solve(&planes, along, &clipped, &active);
    tick->velocity =
        vec_clamp_length(vec_add(clipped, vec_sub(tick->velocity, along)), tick->max_speed);
    if (result->obstacle.touching) {
        record_hit(tick, -vec_dot(before, result->obstacle.normal), result->obstacle.normal,
                   result->obstacle.body);
    }
}

/* Stops a car that cannot move at all. If a body has been added in the car's place, the car is
 * depenetrated, or failing that crushed. A car that is only wedged to within its skin is not
 * crushed. */
static void stop_blocked(CarTick *tick, const SweepResult *blocked) {
    SweepResult result;
    const ChassisPose here = tick->pose;
    if (blocked->obstacle.touching) {
        record_hit(tick, vec_length(tick->velocity), blocked->obstacle.normal,
                   blocked->obstacle.body);
        tick->obstacle = blocked->obstacle;
    }
    tick->velocity = vec_all(0);
    if (!tr_car_sweep(tick, &here,
                      (SweepOptions){.max_overlap = WALL_SKIN, .max_correction = WALL_SKIN * 2},
                      &result) &&
        !depenetrate_chassis(tick, tick->tuning->length, &result) && tr_car_overlaps(tick)) {
        tr_car_begin_crush(tick, result.obstacle.touching ? result.obstacle.body : TREAD_NO_BODY);
    }
    tick->pose =
        vec_length(vec_sub(tick->pose.position, here.position)) > 2 * WALL_SKIN ? tick->pose : here;
}

static void take_substep(CarTick *tick, double seconds) {
    DriveStep drive;
    SweepResult result;
    if (!advance(tick, seconds, WITH_TURN, &drive, &result) &&
        !advance(tick, seconds, WITHOUT_TURN, &drive, &result) &&
        !(longest_retreat(tick) > 0 &&
          advance(tick, seconds, WITH_SHORT_RETREAT, &drive, &result))) {
        tick->is_disturbed = true;
        stop_blocked(tick, &result);
        tr_car_settle(tick, drive.fall_distance, true);
        return;
    }
    tick->is_disturbed |= result.has_touched;
    tick->velocity = drive.velocity;
    tick->obstacle = result.obstacle.touching ? result.obstacle : (TreadContact){0};
    if (result.dynamic.touching) {
        tr_car_push_dynamic(tick, result.dynamic);
    }
    tick->max_speed = vec_length(tick->velocity) + tick->gravity * seconds;
    if (result.walls.count > 0) {
        clip_to_walls(tick, &result, drive.normal);
    }
    const double cling = tr_car_cling_distance(tick, seconds);
    tick->is_clinging = cling > 0;
    tr_car_settle(tick, drive.fall_distance + result.rise + cling, result.has_touched);
    tick->is_clinging = false;
}

static bool was_abrupt(const CarTick *tick, const CarTick *before, double seconds, double length) {
    const double rise =
        tick->pose.position.y - before->pose.position.y - before->velocity.y * seconds;
    const double tilt = vec_length(vec_sub(tick->pose.axes.y, before->pose.axes.y));
    return tick->ground.touching &&
           max_d(rise, 0) + tilt * tick->half_extents.z > ABRUPT_RISE_FRACTION * length;
}

/* Takes a substep at its full length. If the substep proves abrupt, this undoes it and returns
 * false. */
static bool try_whole_substep(CarTick *tick, double seconds, double length) {
    const CarTick before = *tick;
    const TreadCar car = *tick->car;
    take_substep(tick, seconds);
    if (tick->scene.status.code != TREAD_OK || !was_abrupt(tick, &before, seconds, length)) {
        return true;
    }
    undo_tick(tick, &before, &car);
    return false;
}

/* The ramp rule: what a short ramp does to a car depends on where the substeps fall. Where the
 * ground changes abruptly, substeps therefore have one short length at every tick rate. */
static void take_adaptive_substep(CarTick *tick, double seconds) {
    const double length = vec_length(vec_add(tick->velocity, tick->external_velocity)) * seconds;
    const int parts = (int)(length / (FINE_SUBSTEP_PER_LENGTH * tick->tuning->length) + 0.5);
    double *left = &tick->car->memory.fine_distance_left;
    if (parts >= 2 && *left == 0) {
        if (try_whole_substep(tick, seconds, length)) {
            tr_car_follow_road(tick, seconds);
            return;
        }
        *left = tick->tuning->length + length;
    }
    *left = max_d(*left - length, 0);
    for (int i = 0; i < max_d(parts, 1) && !tick->car->is_crushed; i++) {
        take_substep(tick, seconds / max_d(parts, 1));
        tr_car_follow_road(tick, seconds / max_d(parts, 1));
    }
}

/* Returns whether nothing but gravity is moving the car. */
static bool is_idle(const CarTick *tick) {
    return vec_length2(horizontal(tick->velocity)) + vec_length2(tick->external_velocity) == 0 &&
           tick->velocity.y <= 0;
}

static bool is_at_rest(const CarTick *tick) {
    return tick->car->memory.is_supported && vec_length2(tick->velocity) == 0;
}

/* Returns about how far an end of the chassis has moved from the pose `before`, in m. */
static double distance_from(const CarTick *tick, const ChassisPose *before) {
    return vec_length(vec_sub(tick->pose.position, before->position)) +
           vec_length(vec_sub(tick->pose.axes.y, before->axes.y)) * tick->half_extents.z;
}

/* The rest rule: a parked car that nothing has touched never rises, and keeps its exact pose while
 * the ground is still near enough to support it. Otherwise rounding would make the car creep, and
 * an edge that comes in and out of a probe's reach would rock it. */
static void keep_rest_pose(CarTick *tick, const ChassisPose *before, bool was_at_rest) {
    const double slack = min_d(TRIAL_FALL, tick->tuning->kerb_height / 4);
    const bool has_risen = !tick->is_disturbed && tick->pose.position.y > before->position.y;
    if (is_at_rest(tick) && (has_risen || distance_from(tick, before) < REST_DISTANCE)) {
        tick->pose = *before;
        tick->has_landed &= !was_at_rest;
    } else if (was_at_rest && !tick->is_disturbed) {
        const ChassisPose pose = tick->pose;
        const Vec3 velocity = tick->velocity;
        const TreadContact ground = tick->ground;
        const TreadCarMemory memory = tick->car->memory;
        tick->pose = *before;
        tr_car_settle(tick, slack, true);
        if (tick->car->memory.is_supported && tick->ground.touching &&
            distance_from(tick, before) < 2 * slack) {
            tick->pose = *before;
            tick->velocity = vec_all(0);
            tick->has_landed = false;
        } else {
            tick->pose = pose;
            tick->velocity = velocity;
            tick->ground = ground;
            tick->car->memory = memory;
        }
    }
}

/* Returns whether the car is on one spot, with nothing driving it. */
static bool is_left_alone(const CarTick *tick) {
    return !is_driven(tick) && vec_length2(tick->external_velocity) == 0 && tick->velocity.y <= 0 &&
           horizontal_length(tick->velocity) < MAX_ROCKING_SPEED;
}

/* Returns whether the chassis is clear, and it or a probe has something just beneath. */
static bool is_still_wedged(CarTick *tick) {
    const ChassisPose here = tick->pose;
    ChassisPose lower = here;
    SweepResult result;
    lower.position.y -= TRIAL_FALL;
    tr_car_sweep(tick, &lower, (SweepOptions){.max_correction = 2 * TRIAL_FALL}, &result);
    tick->pose = here;
    return (result.has_touched || tr_car_deepest_probe(tick, &lower) > 0) && !tr_car_overlaps(tick);
}

/* The rocking rule: among edges that come in and out of the probes' reach, a car can sink and be
 * raised again for ever. Nothing else raises a car that is left alone, so a car that keeps rising
 * is wedged, and rests where it is. */
static void count_rise(CarTick *tick, const ChassisPose *before) {
    TreadCarMemory *memory = &tick->car->memory;
    if (!is_left_alone(tick)) {
        memory->idle_rises = 0;
    } else if (tick->ground.touching &&
               tick->pose.position.y > before->position.y + REST_DISTANCE &&
               ++memory->idle_rises == MAX_IDLE_RISES) {
        memory->is_supported = true;
        tick->velocity = vec_all(0);
    }
}

void tr_car_move(CarTick *tick) {
    uint8_t *rises = &tick->car->memory.idle_rises;
    if (*rises >= MAX_IDLE_RISES) {
        if (is_at_rest(tick) && is_left_alone(tick) && !is_tumbling(tick) &&
            is_still_wedged(tick)) {
            return;
        }
        *rises = 0;
    }
    const ChassisPose before = tick->pose;
    tick->has_turned_frame = false;
    const bool was_idle = is_idle(tick);
    const bool was_at_rest = is_at_rest(tick);
    for (double left = tick->dt;
         left > 0 && !tick->car->is_crushed && tick->scene.status.code == TREAD_OK;) {
        tick->velocity = vec_clamp_length(tick->velocity, MAX_FLUNG_SPEED);
        tick->external_velocity = vec_clamp_length(tick->external_velocity, MAX_FLUNG_SPEED);
        const double seconds = substep_seconds(tick, left);
        expect_move(tick, left);
        tick->bank_pull = tr_car_bank_pull(tick);
        take_adaptive_substep(tick, seconds);
        left -= seconds;
    }
    if (tick->has_turned_frame || tick->car->memory.is_turned) {
        *rises = 0;
        tr_car_right_if_stalled(tick);
        return;
    }
    tick->car->memory.stalled = 0;
    if (was_idle && is_idle(tick) && tick->pose.yaw == before.yaw) {
        keep_rest_pose(tick, &before, was_at_rest);
    }
    if (tick->on_dynamic) {
        *rises = 0;
        tr_car_apply_weight(tick);
    } else {
        count_rise(tick, &before);
    }
}
