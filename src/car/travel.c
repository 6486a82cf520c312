/* A tick is driven in strides. Each is a pace, a sweep of the chassis, and settling on the wheels.
 */
#include "car/chassis.h"

/* The longest stride, as a share of the car's length, so that the wheels miss no ramp. */
#define STRIDE_PER_LENGTH 0.5

/* The longest in seconds, and in radians of steering, so that a slow tick drives as a fast one. */
#define LONGEST_STRIDE 0.04
#define SHARPEST_STRIDE 0.25

/* A fit may end this many times as far from its aim as the chassis has moved. More would be a
 * wedge shooting it out. */
#define MOST_DEFLECTION 3.0

/* Walls may add this share to a stride's length as they turn it aside. One wall needs 0.04. */
#define MOST_SQUEEZE 0.1

/* A stride is abrupt if the ground lifts an end of the car by this share of its length. Until the
 * whole car has passed that place, strides are the second share of the car's length. */
#define ABRUPT_RISE 0.25
#define FINE_STRIDE_PER_LENGTH 0.04

/* A car at rest that would move by less than this, in metres, keeps its exact place. */
#define REST_DISTANCE 1e-4

static double stride_seconds(const Tick *tick, double left) {
    const TreadCarTuning *tuning = tick->tuning;
    const double pull = max_d(max_d(tuning->engine, tuning->brake), tuning->gravity);
    const double seconds = min_d(left, LONGEST_STRIDE);
    const double speed =
        vec_length(vec_add(tick->velocity, tick->glide)) + min_d(pull * seconds / 2, MAX_CAR_SPEED);
    const double per_metre =
        max_d(1 / (STRIDE_PER_LENGTH * tuning->length),
              fabs(tick->car->steering) / (SHARPEST_STRIDE * tuning->wheelbase));
    return left / ceil(max_d(left * speed * per_metre, left / LONGEST_STRIDE));
}

static Stance stance_after(const Tick *tick, const Pace *pace, double seconds, bool may_turn) {
    const Stance *from = &tick->stance;
    const Vec3 position =
        vec_add_scaled(vec_add(from->position, pace->shift), tick->glide, seconds);
    Vec3 up = from->axes.y;
    if (may_turn && !tick->ground.touching && !tick->car->memory.is_seated) {
        const Vec3 lean =
            vec_scale(horizontal(up), tr_decay(tick->tuning->levelling_rate * seconds));
        up = vec(lean.x, sqrt(1 - vec_length2(lean)), lean.z);
    } else if (pace->turn == 0) {
        return (Stance){position, from->yaw, from->heading, from->axes};
    }
    return stance_of(position, from->yaw + pace->turn, up);
}

/* The squeeze rule. Turning between two walls that open out must not shoot the car along them. */
static bool is_squeezed_on(const Stance *from, const Stance *wanted, const Stance *found) {
    const Vec3 way = horizontal(vec_sub(wanted->position, from->position));
    const double length = vec_length(way);
    return vec_dot(vec_sub(found->position, wanted->position), way) >
           length * (MOST_SQUEEZE * length + 2 * WALL_SKIN);
}

static bool advance(Tick *tick, double seconds, bool may_turn, Pace *pace, Fit *fit) {
    *pace = tr_car_drive(tick, seconds, may_turn);
    const Stance to = stance_after(tick, pace, seconds, may_turn);
    const double moved = vec_length(vec_sub(to.position, tick->stance.position)) +
                         (fabs(pace->turn) + vec_length(vec_sub(to.axes.y, tick->stance.axes.y))) *
                             tick->tuning->length;
    const bool flattens = tick->ground.touching && (may_turn || !tick->car->memory.is_on_belly);
    const Stance from = tick->stance;
    if (!tr_car_fit(tick, &to, (Fitting){0, MOST_DEFLECTION * (moved + WALL_SKIN), flattens},
                    fit)) {
        return false;
    }
    if (fit->has_met && pace->turn != 0 && is_squeezed_on(&from, &to, &tick->stance)) {
        tick->stance = from;
        return false;
    }
    return true;
}

/* On the ground a wall only takes speed that is along the ground, so that nothing hops. */
static void stop_at_walls(Tick *tick, const Fit *fit, Vec3 course) {
    const Vec3 before = tick->velocity;
    Planes planes;
    planes.count = 0;
    const Vec3 along = tick->ground.touching ? lifted(before, course) : before;
    for (unsigned i = 0; i < fit->walls.count; i++) {
        const Vec3 normal = fit->walls.normals[i];
        const double aside = tick->ground.touching ? vec_dot(normal, course) : 0;
        const bool is_ceiling = fabs(aside) > FOLLOWED_COSINE && normal.y < 0;
        if (is_ceiling) {
            tick->velocity.y = min_d(tick->velocity.y, along.y);
        } else {
            tr_planes_add(&planes,
                          (Plane){vec_normalize(vec_add_scaled(normal, course, -aside)), 0}, along);
        }
    }
    ActivePlanes held;
    Vec3 clipped = vec_all(0);
    tr_planes_solve(&planes, along, &clipped, &held);
    tick->velocity =
        vec_clamp_length(vec_add(clipped, vec_sub(tick->velocity, along)), tick->most_speed);
    note_hit(tick, -vec_dot(before, fit->obstacle.normal), fit->obstacle.normal,
             fit->obstacle.body);
}

/* It can go nowhere. If that is because something has been put in its place, it is freed. One
 * that is only wedged to within its skin is not crushed. */
static void stay(Tick *tick, const Fit *blocked) {
    Fit fit;
    const Stance here = tick->stance;
    if (blocked->obstacle.touching) {
        note_hit(tick, vec_length(tick->velocity), blocked->obstacle.normal,
                 blocked->obstacle.body);
        tick->obstacle = blocked->obstacle;
    }
    tick->velocity = vec_all(0);
    if (!tr_car_fit(tick, &here, (Fitting){WALL_SKIN, WALL_SKIN * 2, false}, &fit) &&
        !free_chassis(tick, tick->tuning->length, &fit) && tr_car_overlaps(tick)) {
        tr_car_begin_crush(tick, fit.obstacle.touching ? fit.obstacle.body : TREAD_NO_BODY);
    }
    tick->stance = vec_length(vec_sub(tick->stance.position, here.position)) > 2 * WALL_SKIN
                       ? tick->stance
                       : here;
}

/* A turn that does not fit is left out. */
static void take_stride(Tick *tick, double seconds) {
    Pace pace;
    Fit fit;
    if (!advance(tick, seconds, true, &pace, &fit) && !advance(tick, seconds, false, &pace, &fit)) {
        tick->is_disturbed = true;
        stay(tick, &fit);
        tr_car_settle(tick, pace.sag, true);
        return;
    }
    tick->is_disturbed |= fit.has_met;
    tick->velocity = pace.velocity;
    tick->obstacle = fit.obstacle.touching ? fit.obstacle : (TreadContact){0};
    if (fit.prop.touching) {
        tr_car_shove(tick, fit.prop);
    }
    tick->most_speed = vec_length(tick->velocity) + tick->tuning->gravity * seconds;
    if (fit.walls.count > 0) {
        stop_at_walls(tick, &fit, pace.plane);
    }
    tr_car_settle(tick, pace.sag + fit.lift, fit.has_met);
}

static bool was_abrupt(const Tick *tick, const Tick *before, double seconds, double length) {
    const double lift =
        tick->stance.position.y - before->stance.position.y - before->velocity.y * seconds;
    const double tilt = vec_length(vec_sub(tick->stance.axes.y, before->stance.axes.y));
    return tick->ground.touching && max_d(lift, 0) + tilt * tick->half.z > ABRUPT_RISE * length;
}

/* If it proves abrupt it is undone, and this returns false. */
static bool take_plain_stride(Tick *tick, double seconds, double length) {
    const Tick before = *tick;
    const TreadCar car = *tick->car;
    take_stride(tick, seconds);
    if (tick->scene.status.code != TREAD_OK || !was_abrupt(tick, &before, seconds, length)) {
        return true;
    }
    *tick = before;
    *tick->car = car;
    tick->scene.covered = box_empty(); /* the patch may have moved on */
    return false;
}

/* The ramp rule. What a short ramp does to a car depends on where its strides fall, so there they
 * have one length, whatever the tick rate. */
static void take_stride_with_care(Tick *tick, double seconds) {
    const double length = vec_length(vec_add(tick->velocity, tick->glide)) * seconds;
    const int parts = (int)(length / (FINE_STRIDE_PER_LENGTH * tick->tuning->length) + 0.5);
    double *left = &tick->car->memory.careful_for;
    if (parts >= 2 && *left == 0) {
        if (take_plain_stride(tick, seconds, length)) {
            return;
        }
        *left = tick->tuning->length + length;
    }
    *left = max_d(*left - length, 0);
    for (int i = 0; i < max_d(parts, 1) && !tick->car->is_crushed; i++) {
        take_stride(tick, seconds / max_d(parts, 1));
    }
}

static bool is_idle(const Tick *tick) {
    return vec_length2(horizontal(tick->velocity)) + vec_length2(tick->glide) == 0 &&
           tick->velocity.y <= 0;
}

static bool is_still(const Tick *tick) {
    return tick->car->memory.is_seated && vec_length2(tick->velocity) == 0;
}

static double distance_from(const Tick *tick, const Stance *before) {
    return vec_length(vec_sub(tick->stance.position, before->position)) +
           vec_length(vec_sub(tick->stance.axes.y, before->axes.y)) * tick->half.z;
}

/* The rest rule. A parked car that nothing has touched never rises, and keeps its exact place while
 * the ground is still near enough to bear it. Otherwise rounding would make it creep, or a rim that
 * comes in and out of a probe's reach would rock it. */
static void keep_rest(Tick *tick, const Stance *before, bool was_still) {
    const double slack = min_d(TRIAL_FALL, tick->tuning->kerb_height / 4);
    const bool has_risen = !tick->is_disturbed && tick->stance.position.y > before->position.y;
    if (is_still(tick) && (has_risen || distance_from(tick, before) < REST_DISTANCE)) {
        tick->stance = *before;
    } else if (was_still && !tick->is_disturbed) {
        const Stance stance = tick->stance;
        const Vec3 velocity = tick->velocity;
        const TreadContact ground = tick->ground;
        const TreadCarMemory memory = tick->car->memory;
        tick->stance = *before;
        tr_car_settle(tick, slack, true);
        if (tick->car->memory.is_seated && tick->ground.touching &&
            distance_from(tick, before) < 2 * slack) {
            tick->stance = *before;
            tick->velocity = vec_all(0);
        } else {
            tick->stance = stance;
            tick->velocity = velocity;
            tick->ground = ground;
            tick->car->memory = memory;
        }
    }
}

void tr_car_travel(Tick *tick) {
    const Stance before = tick->stance;
    const bool was_idle = is_idle(tick);
    const bool was_still = is_still(tick);
    for (double left = tick->dt;
         left > 0 && !tick->car->is_crushed && tick->scene.status.code == TREAD_OK;) {
        const double seconds = stride_seconds(tick, left);
        tick->scene.ahead = vec_scale(vec_add(tick->velocity, tick->glide), left);
        take_stride_with_care(tick, seconds);
        left -= seconds;
    }
    if (was_idle && is_idle(tick) && tick->stance.yaw == before.yaw) {
        keep_rest(tick, &before, was_still);
    }
    if (tick->is_on_loose) {
        tr_car_weigh(tick);
    }
}
