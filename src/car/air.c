#include "car/air.h"

/* A car that is far from upright levels at this exponential rate at least, in 1/s, which turns it
 * over in a fall of a few metres. */
#define RIGHTING_RATE 4.5

/* The pedals pitch the car up to the angle with this sine, which is 50 degrees. */
#define MAX_PITCH_SINE 0.766

/* A road is a pipe's wall if its normal has at most this Y along gravity, which is 75 degrees. */
#define MAX_WALL_Y 0.259

/* A launch is up a wall if the car crosses the wall at an angle with at most this sine, and
 * rises at this rate at least, in m/s. */
#define MAX_LIP_SINE 0.55
#define MIN_LAUNCH_RATE 1.0

/* The car comes back this fraction of the kerb height clear of the lip. */
#define LIP_CLEARANCE_PER_KERB 0.5

/* A flight that is too short to bring the nose round at this rate, in rad/s, ends tail first. */
#define MAX_VERT_TURN_RATE 6.0

/* The car stays turned to its wall for this long after it is back at the lip, in s. */
#define VERT_SPARE_SECONDS 0.3

/* The longest flight for which the car stays turned to its wall, in s. */
#define MAX_VERT_SECONDS 60.0

/* Returns whether the car skims a road that does not overhang, and so will land on it as it is. */
static bool is_skimming_a_wall(const CarTick *tick) {
    return is_tumbling(tick) && tick->car->memory.is_over_road && is_along_road(tick) &&
           vec_dot(tick->car->memory.road, tick->gravity_up) >= MIN_PIPE_Y;
}

static double levelling_rate(const CarTick *tick) {
    const bool is_vert = tick->car->memory.vert_left > 0;
    if (tick->is_turned_by_game || (!is_vert && is_skimming_a_wall(tick))) {
        return 0;
    }
    return is_tumbling(tick) ? max_d(tick->tuning->levelling_rate, RIGHTING_RATE)
                             : tick->tuning->levelling_rate;
}

/* Returns the lean after the pedals have pitched the chassis: the throttle lifts the nose, and the
 * brake drops it. A hop is too low for that, and a tumble or a pipe leaves no room. */
static Vec3 pitched(const CarTick *tick, Vec3 lean, double seconds) {
    const TreadCarCommand *command = &tick->command;
    const double pedal = command->brake > 0 ? -command->brake : command->throttle;
    if (tick->tuning->air_turn_rate == 0 || tick->car->memory.is_in_hop ||
        tick->car->memory.is_turned) {
        return lean;
    }
    const double angle = pedal * tick->tuning->air_turn_rate * seconds;
    return vec_clamp_length(vec_add_scaled(lean, tick->pose.heading, -angle * tick->pose.axes.y.y),
                            max_d(MAX_PITCH_SINE, vec_length(lean)));
}

ChassisPose tr_car_pose_in_air(const CarTick *tick, Vec3 position, double seconds) {
    const TreadCarMemory *memory = &tick->car->memory;
    const double turn = ((memory->vert_left > VERT_SPARE_SECONDS ? memory->vert_turn : 0) -
                         tick->command.steer * tick->tuning->air_turn_rate) *
                        seconds;
    Vec3 lean = pitched(tick, horizontal(tick->pose.axes.y), seconds);
    lean = vec_scale(lean, tr_decay(levelling_rate(tick) * seconds));
    if (turn != 0 && !memory->is_turned) {
        const SinCos by = tr_sin_cos(turn);
        lean = vec(lean.x * by.cos + lean.z * by.sin, 0, lean.z * by.cos - lean.x * by.sin);
    }
    return chassis_pose(position, tick->pose.yaw + turn,
                        vec(lean.x, sqrt(1 - vec_length2(lean)), lean.z));
}

bool tr_car_launch_off_lip(CarTick *tick, double seconds, Vec3 *wall) {
    const Vec3 up = tick->gravity_up;
    const Vec3 road = tick->car->memory.road;
    const Vec3 normal = vec_normalize(vec_reject(road, up));
    const double rate = vec_dot(tick->velocity, up);
    const double crossing = vec_dot(tick->velocity, normal);
    if (!within(vec_dot(road, up), MIN_PIPE_Y, MAX_WALL_Y) ||
        vec_dot(normal, tick->pose.axes.y) < ALIGNED_COSINE || rate < MIN_LAUNCH_RATE ||
        fabs(crossing) > MAX_LIP_SINE * vec_length(tick->velocity) ||
        2 * rate > MAX_VERT_SECONDS * tick->gravity) {
        return false;
    }
    const double flight = 2 * rate / tick->gravity;
    const double clearance =
        LIP_CLEARANCE_PER_KERB * tick->tuning->kerb_height + max_d(-crossing, 0) * seconds;
    const Vec3 along = vec_reject(tick->velocity, normal);
    tick->velocity = vec_add_scaled(along, normal, min_d(clearance / flight, MAX_LIP_SINE * rate));

    const Vec3 forward = vec_scale(tick->pose.axes.z, -1);
    const Vec3 returning = vec_add_scaled(along, up, -2 * rate);
    const double turn = tr_atan2(vec_dot(vec_cross(forward, returning), normal),
                                 vec_dot(vec_reject(forward, normal), returning));
    tick->car->memory.vert_left = flight + VERT_SPARE_SECONDS;
    tick->car->memory.vert_turn = fabs(turn) <= MAX_VERT_TURN_RATE * flight ? turn / flight : 0;
    *wall = normal;
    return true;
}
