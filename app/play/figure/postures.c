#include "play/figure/postures.h"
#include "play/figure/vectors.h"

#define HIP_HEIGHT 0.935
#define STANCE_WIDTH 0.11 /* From the middle to each foot. */

/* A planted foot passes at most this far under a standing body. */
#define MAX_STANCE_LENGTH 0.8

/* The walk cycle is whole from the first speed, and is a full run from the second, in m/s. */
#define WALKING_SPEED 0.7
#define RUNNING_SPEED 6.0

static double fraction_of(double value, double whole) { return fmin(fmax(value / whole, 0), 1); }

static double speed_of(const Movement *movement) {
    return hypot(movement->velocity.x, movement->velocity.z);
}

/* Returns the angle of a limb's cycle, in rad. The left limb is half a cycle behind the right. */
static double cycle_angle(double phase, int side) {
    return 2 * TREAD_PI * phase + (side == LEFT ? TREAD_PI : 0);
}

/* Returns a point that is given from the hips: outward on a side, up the spine, and forward. */
static TreadVec3 by_spine(const Posture *posture, int side, double out, double up, double forward) {
    const TreadVec3 local = {sign_of(side) * out, up, -forward};
    return tread_add(posture->hips, tread_rotate(spine_rotation(posture), local));
}

double stride_of(const Movement *movement) {
    return (0.9 + 0.42 * speed_of(movement)) * (1 - 0.3 * fmin(movement->crouch, 1));
}

/* Returns a foot's place in the walk cycle. A planted foot moves back as fast as the body moves on,
 * so it stays on its spot. The rest of the cycle swings it forward again. */
static TreadVec3 stepping_foot(const Movement *movement, double phase, int side) {
    const double speed = speed_of(movement);
    const double stride = stride_of(movement);
    const double stance = fmin(0.55 * stride, MAX_STANCE_LENGTH * (1 - 0.25 * movement->crouch));
    const double planted = stance / stride;
    const double t = fmod(phase + (side == LEFT ? 0.5 : 0), 1);
    const double swing = fmax(t - planted, 0) / (1 - planted);
    const double ahead = stance * (t < planted ? 0.5 - t / planted : -cos(TREAD_PI * swing) / 2);
    const double clearance =
        (0.08 + 0.34 * fraction_of(speed, RUNNING_SPEED)) * (1 - 0.6 * movement->crouch);
    const double amount = fraction_of(speed, WALKING_SPEED);
    const double along = speed > 0 ? amount * ahead / speed : 0;
    return tread_vec3(sign_of(side) * STANCE_WIDTH + movement->velocity.x * along,
                      amount * clearance * sin(TREAD_PI * pow(swing, 0.7)),
                      movement->velocity.z * along);
}

static Posture striding(const Movement *movement, double phase) {
    const double run = fraction_of(speed_of(movement), RUNNING_SPEED);
    const double amount = fraction_of(speed_of(movement), WALKING_SPEED);
    const double squat = fmax(movement->crouch, movement->impact);
    const double upright = 1 - fmin(squat, 1);
    const double bounce = -0.03 * run * cos(4 * TREAD_PI * (phase - 0.12));
    Posture posture = {
        {0, HIP_HEIGHT - 0.55 * squat + upright * (bounce - 0.08 * amount), 0.17 * squat},
        .lean = 0.9 * squat - upright * 0.035 * fmin(fmax(movement->velocity.z, -10), 3),
        .footing = 1};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const double swing = -amount * cos(cycle_angle(phase, side));
        posture.feet[side] = stepping_foot(movement, phase, side);
        posture.hands[side] =
            by_spine(&posture, side, 0.25, -0.05 + run * (0.24 + 0.11 * swing) + 0.2 * squat,
                     0.04 + 0.08 * run + swing * (0.14 + 0.14 * run) + 0.25 * squat);
    }
    return posture;
}

/* A rise leads with one knee, and a fall spreads the arms and reaches for the ground. */
static Posture airborne(const Movement *movement) {
    const double rise = fraction_of(movement->velocity.y + 5, 9);
    const double split = 0.3 + 0.7 * fraction_of(speed_of(movement), RUNNING_SPEED);
    const double tuck = movement->crouch;
    Posture posture = {{0, HIP_HEIGHT - 0.55 * tuck, 0.15 * tuck}, .lean = 0.15 + 0.75 * tuck};
    const double lift = rise * (1 - fmin(tuck, 1));
    posture.feet[LEFT] = tread_vec3(-STANCE_WIDTH, 0.08 + 0.3 * lift, -0.3 * split);
    posture.feet[RIGHT] = tread_vec3(STANCE_WIDTH, 0.06 + 0.2 * lift * split, 0.42 * split);
    for (int side = 0; side < SIDE_COUNT; side++) {
        posture.hands[side] = by_spine(&posture, side, 0.62 - 0.28 * rise, 0.55 - 0.25 * rise,
                                       0.1 + sign_of(side) * 0.3 * split * rise);
    }
    return posture;
}

/* A limb holds its rung for half of the cycle, and then reaches for the next. */
static double rung_offset(double phase, int side) {
    return asin(sin(cycle_angle(phase, side))) * 2 / TREAD_PI;
}

static Posture climbing(const Movement *movement) {
    const double wall = -movement->radius;
    const double phase = movement->distance / 1.1;
    Posture posture = {{0, HIP_HEIGHT, wall + 0.36}, .lean = 0.12};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const double offset = 0.24 * rung_offset(phase, side);
        posture.hands[side] = tread_vec3(0.22 * sign_of(side), 1.62 + offset, wall + 0.04);
        posture.feet[side] = tread_vec3(0.13 * sign_of(side), 0.3 - offset, wall + 0.16);
    }
    return posture;
}

/* A swimmer treads water at rest, and lies down into a crawl as it gains speed. */
static Posture swimming(const Movement *movement) {
    const double crawl = fraction_of(speed_of(movement), 1.8);
    const double phase = 0.5 * movement->time + movement->distance / 5;
    Posture posture = {{0, HIP_HEIGHT + 0.28 * crawl, 0.25 * crawl}, .lean = 0.1 + 1.2 * crawl};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const double arm = cycle_angle(phase, side);
        const TreadVec3 sculling = by_spine(&posture, side, 0.5, 0.3, 0.2 + 0.15 * sin(arm));
        const TreadVec3 stroking =
            by_spine(&posture, side, 0.3, SPINE_LENGTH + 0.52 * cos(arm), 0.36 * sin(arm));
        posture.hands[side] = point_between(sculling, stroking, crawl);
        posture.feet[side] =
            by_spine(&posture, side, STANCE_WIDTH, -0.86, 0.17 * sin(cycle_angle(2 * phase, side)));
    }
    return posture;
}

static void grip_ledge(Posture *posture, const Movement *movement, double shuffle) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        const TreadVec3 grip = {sign_of(side) * (0.24 + shuffle), 0.03, -0.02};
        posture->hands[side] = tread_add(movement->hold, grip);
    }
}

/* The body hangs from its hands, whatever the tuning's reach. */
static Posture hanging(const Movement *movement) {
    const double shuffle = 0.1 * fraction_of(fabs(movement->velocity.x), WALKING_SPEED) *
                           sin(2 * TREAD_PI * movement->distance / 0.6);
    const TreadVec3 edge = movement->hold;
    Posture posture = {{0, edge.y - 1, edge.z + 0.27}, .lean = 0.08};
    grip_ledge(&posture, movement, shuffle);
    posture.feet[LEFT] = tread_vec3(-0.13 - shuffle, edge.y - 1.88, edge.z + 0.2);
    posture.feet[RIGHT] = tread_vec3(0.13 + shuffle, edge.y - 1.62, edge.z + 0.2);
    return posture;
}

/* As the ledge comes down past the body, the pull becomes a push, and a knee comes over the top. */
static Posture mantling(const Movement *movement) {
    const TreadVec3 edge = movement->hold;
    const double over = 1 - fraction_of(edge.y - 0.2, 1.2);
    const double hips = fmax(HIP_HEIGHT - 0.4 * over, edge.y - 1);
    Posture posture = {{0, hips, fmin(edge.z + 0.3, 0.1)}, .lean = 0.1 + 0.95 * over};
    grip_ledge(&posture, movement, 0);
    posture.feet[LEFT] = tread_vec3(-0.12, 0.02, fmin(edge.z + 0.22, 0.25));
    posture.feet[RIGHT] = tread_vec3(0.2, fmin(edge.y, 0.4), fmin(edge.z + 0.2, 0));
    return posture;
}

static Posture sliding(void) {
    return (Posture){{0, 0.2, 0},
                     .lean = -0.75,
                     .hands = {{-0.38, 0.05, 0.5}, {0.42, 0.62, -0.05}},
                     .feet = {{-0.14, 0, -0.38}, {0.11, 0.03, -0.8}},
                     .footing = 1};
}

/* A crouching dash is a slide. */
static Posture dashing(const Movement *movement) {
    Posture posture = {{0, 0.8, 0.1}, .lean = 0.7, .feet = {{-0.1, 0.25, -0.2}, {0.1, 0.2, 0.65}}};
    for (int side = 0; side < SIDE_COUNT; side++) {
        posture.hands[side] = by_spine(&posture, side, 0.3, 0.05, -0.25);
    }
    const Posture low = sliding();
    return posture_between(&posture, &low, fmin(movement->crouch, 1));
}

static Posture wall_sliding(const Movement *movement) {
    const double wall = -movement->radius;
    return (Posture){{0, 0.85, wall + 0.42},
                     .lean = 0.1,
                     .hands = {{-0.3, 1.3, wall + 0.05}, {0.24, 1.75, wall + 0.05}},
                     .feet = {{-0.14, 0.42, wall + 0.2}, {0.14, 0.05, wall + 0.2}}};
}

/* The run is the one on the ground, tilted so that the feet strike the wall. */
static Posture wall_running(const Movement *movement) {
    const double toward = fmin(fmax(movement->hold.x / movement->radius, -1), 1);
    const double tilt = 0.5;
    const TreadPose tilted = {{toward * (movement->radius - 0.12), 0.1, 0},
                              {0, 0, sin(toward * tilt / 2), cos(tilt / 2)}};
    Posture posture = striding(movement, fmod(movement->distance / 3.4, 1));
    posture.hips = transform_point(tilted, posture.hips);
    posture.roll = -toward * tilt / 2;
    posture.footing = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        posture.feet[side] = transform_point(tilted, posture.feet[side]);
        posture.hands[side] = point_between(transform_point(tilted, posture.hands[side]),
                                            by_spine(&posture, side, 0.58, 0.4, -0.1),
                                            fmax(sign_of(side) * toward, 0));
    }
    return posture;
}

/* A glider and a flier lie farther forward with speed, and bank toward the way that they drift. */
static Posture soaring(const Movement *movement, bool has_wings) {
    const double prone = fraction_of(-movement->velocity.z, RUNNING_SPEED);
    Posture posture = {{0, HIP_HEIGHT + 0.1 * prone, 0.2 * prone},
                       .lean = (has_wings ? 0.7 : 0.1) + (has_wings ? 0.5 : 1.1) * prone,
                       .roll = 0.4 * tanh(movement->velocity.x / 4),
                       .wings = has_wings};
    for (int side = 0; side < SIDE_COUNT; side++) {
        posture.hands[side] = has_wings ? by_spine(&posture, side, 0.76, 0.58, 0)
                                        : by_spine(&posture, side, 0.36, 0, -0.05);
        posture.feet[side] = by_spine(&posture, side, has_wings ? 0.28 : 0.08, -0.88, -0.1);
    }
    return posture;
}

/* The body lies along the rope, which is tied to the middle of the capsule. It never tilts as far
 * as the horizontal, even when it passes the anchor. */
static Posture swinging(const Movement *movement) {
    const TreadVec3 middle = {0, MODEL_HEIGHT / 2, 0};
    TreadVec3 rope = tread_sub(movement->hold, middle);
    rope.y = fmax(rope.y, 1 + hypot(rope.x, rope.z) / 2);
    Posture posture = {middle, .lean = atan2(-rope.z, hypot(rope.x, rope.y)),
                       .roll = atan2(rope.x, rope.y)};
    const double kick = 0.3 * tanh(-movement->velocity.z / 4);
    for (int side = 0; side < SIDE_COUNT; side++) {
        posture.hands[side] = by_spine(&posture, side, 0, 0.95 + 0.05 * sign_of(side), 0.14);
        posture.feet[side] = by_spine(&posture, side, 0.08, -0.82, kick + 0.06 * sign_of(side));
    }
    return posture;
}

static Posture on_foot(const Movement *movement) {
    Posture posture =
        movement->is_grounded ? striding(movement, movement->stride_phase) : airborne(movement);
    for (int side = 0; side < SIDE_COUNT && movement->is_carrying; side++) {
        posture.hands[side] = by_spine(&posture, side, 0.22, 0.38, 0.52);
    }
    return posture;
}

Posture posture_of(const Movement *movement) {
    switch (movement->gait) {
    case TREAD_CLIMBING:
        return climbing(movement);
    case TREAD_SWIMMING:
        return swimming(movement);
    case TREAD_DASHING:
        return dashing(movement);
    case TREAD_MANTLING:
        return mantling(movement);
    case TREAD_SLIDING:
        return sliding();
    case TREAD_WALL_SLIDING:
        return wall_sliding(movement);
    case TREAD_WALL_RUNNING:
        return wall_running(movement);
    case TREAD_HANGING:
        return hanging(movement);
    case TREAD_GLIDING:
    case TREAD_FLYING:
        return soaring(movement, movement->gait == TREAD_GLIDING);
    case TREAD_SWINGING:
        return movement->is_grounded ? on_foot(movement) : swinging(movement);
    default:
        return on_foot(movement);
    }
}

Posture posture_between(const Posture *a, const Posture *b, double t) {
    Posture posture = {point_between(a->hips, b->hips, t), a->lean + (b->lean - a->lean) * t,
                       a->roll + (b->roll - a->roll) * t,
                       .footing = a->footing + (b->footing - a->footing) * t,
                       .wings = a->wings + (b->wings - a->wings) * t};
    for (int side = 0; side < SIDE_COUNT; side++) {
        posture.hands[side] = point_between(a->hands[side], b->hands[side], t);
        posture.feet[side] = point_between(a->feet[side], b->feet[side], t);
    }
    return posture;
}

TreadQuat spine_rotation(const Posture *posture) {
    return tread_quat_mul((TreadQuat){0, 0, -sin(posture->roll / 2), cos(posture->roll / 2)},
                          (TreadQuat){-sin(posture->lean / 2), 0, 0, cos(posture->lean / 2)});
}
