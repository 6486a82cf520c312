/* The car is a kinematic bicycle model, with rules added for drifting and for sliding along
 * walls. */
#include "car/tyres.h"
#include "car/kart.h"
#include "car/limits.h"
#include "moves/fall.h"

/* The car slides along a wall if the sine of its angle to the wall is in this range, which is 0.3
 * to 75 degrees. At a steeper angle the wall stops the car, and at a shallower one the car steers
 * freely. */
#define MAX_WALL_SLIDE_SINE 0.966
#define MIN_WALL_SLIDE_SINE 0.005

/* A car that moves away from a wall faster than this, in m/s, does not slide along it. */
#define MAX_WALL_LEAVING_SPEED 2.0

/* Wall drag has its full strength from this sine of the angle to the wall. */
#define FULL_WALL_DRAG_SINE 0.1

/* Below this speed, in m/s, the handbrake holds against the engine, and no drift starts. */
#define PARKING_SPEED 2.0

/* A drift reaches its full angle at this fraction above the tuning's `slip_speed`. */
#define DRIFT_ONSET 0.1

/* A drift ends once its excess sideways speed is under this, in m/s. */
#define MIN_DRIFT_SPEED 1e-3

/* The pivot fades out toward this speed, in m/s, where the steering has taken over. */
#define MAX_PIVOT_SPEED 4.0

/* A car that coasts on a pipe is pressed to it by at least this fraction of gravity, which keeps
 * its wheels on a vertical wall. */
#define MIN_PIPE_PRESSURE 0.1

/* What speeds the car up and slows it down along its path. */
typedef struct DriveForces {
    double acceleration; /* Forward acceleration, in m/s². */
    double drag;         /* Linear drag on top of the tuning's, in 1/s. */
} DriveForces;

/* Returns the forward acceleration by the throttle or the brake, in m/s². */
static double pedal_acceleration(const CarTick *tick, double speed) {
    const TreadCarCommand *command = &tick->command;
    const TreadCarTuning *tuning = tick->tuning;
    const double acceleration =
        command->brake > 0 ? -command->brake * tuning->brake : command->throttle * tuning->engine;
    const double climb = acceleration < 0 ? tick->pose.axes.z.y : -tick->pose.axes.z.y;
    const bool is_parked = command->handbrake.held && fabs(speed) < PARKING_SPEED;
    return is_parked || is_past_slope_limit(tick, climb, TILT_ALLOWANCE)
               ? 0
               : acceleration * tick->car->grip;
}

/* Returns the speed after `seconds` of acceleration and drag. Drag is evaluated at the midpoint of
 * that time, so that the result hardly depends on the tick rate. */
static double integrate_speed(const TreadCarTuning *tuning, double speed, DriveForces forces,
                              double seconds) {
    const double linear_drag = tuning->rolling_drag + forces.drag;
    const double gain = forces.acceleration * seconds;
    const double midpoint_speed =
        (speed + gain / 2) / (1 + (linear_drag + tuning->air_drag * fabs(speed)) * seconds / 2);
    const double half_loss = (linear_drag + tuning->air_drag * fabs(midpoint_speed)) * seconds / 2;
    return (speed * max_d(1 - half_loss, 0) + gain) / (1 + half_loss);
}

/* Returns the forward speed after `seconds` on a path that rises by `rise` for each metre. This
 * adds the slope, the reverse limit, the handbrake and the stop speed to integrate_speed. */
static double speed_after(const CarTick *tick, double speed, DriveForces forces, double rise,
                          double seconds) {
    const TreadCarTuning *tuning = tick->tuning;
    const bool is_locked = tick->command.handbrake.held;
    const bool coasts = forces.acceleration == 0;
    const double slope = is_locked ? 0 : -tuning->slope_pull * tick->gravity * rise;
    if (coasts && speed == 0) {
        return 0;
    }
    double next = integrate_speed(tuning, speed,
                                  (DriveForces){forces.acceleration + slope, forces.drag}, seconds);
    if (forces.acceleration < 0 && next < -tuning->reverse_speed) {
        const double coasted =
            integrate_speed(tuning, speed, (DriveForces){slope, forces.drag}, seconds);
        next = max_d(next, min_d(coasted, -tuning->reverse_speed));
    }
    if (is_locked) {
        const double max_braking = tuning->handbrake * tick->car->grip * seconds;
        next -= clamp(next, -max_braking, max_braking);
    }
    return coasts && fabs(next) < tuning->stop_speed ? 0
                                                     : clamp(next, -MAX_CAR_SPEED, MAX_CAR_SPEED);
}

/* Returns the height that the car gains for each metre along a unit direction. Round a loop or a
 * planet the plane of the velocity always lags the road, so there the road itself is measured. */
static double rise_along(const CarTick *tick, Vec3 direction) {
    const TreadCarMemory *memory = &tick->car->memory;
    if (!is_away_from_home(tick->car)) {
        return direction.y;
    }
    return vec_dot(memory->is_over_road ? vec_normalize(vec_reject(direction, memory->road))
                                        : direction,
                   tick->gravity_up);
}

/* Returns the fraction of a lateral acceleration that the ground can give, which is 1 unless the
 * ground is slippery. */
static double grip_fraction_for(const CarTick *tick, double lateral) {
    const double max_lateral = cornering_on(tick->tuning, tick->car->grip);
    return fabs(lateral) > max_lateral ? max_lateral / fabs(lateral) : 1;
}

/* Returns the slip angle that the driver asks for, in rad. It is positive when the heading is to
 * the left of the path. */
static double wanted_slip_angle(const CarTick *tick, double speed, double grip_fraction) {
    const TreadCarTuning *tuning = tick->tuning;
    if (tick->car->drift_side != 0) {
        return tr_car_locked_slip_angle(tick);
    }
    if (speed < PARKING_SPEED || tick->car->steering == 0) {
        return 0;
    }
    const double steer = clamp(tick->car->steering / full_lock(tuning, speed), -1, 1);
    const double by_speed = (fabs(steer) * speed / tuning->slip_speed - 1) / DRIFT_ONSET;
    const double by_handbrake = tick->command.handbrake.held ? 2 * fabs(steer) : 0;
    const double drift_fraction = min_d(max_d(max_d(by_speed, by_handbrake), 1 - grip_fraction), 1);
    return (steer > 0 ? -drift_fraction : drift_fraction) * tuning->drift_degrees * TREAD_DEGREES;
}

/* Brings the slip angle toward `wanted`. `local` is the velocity, with X to the right and Z to the
 * back. If the angle is too small the tail swings out, and this returns the yaw that the swing
 * adds. If the angle is too large, the tyres remove sideways speed. */
static double apply_drift(const CarTick *tick, Vec3 *local, double wanted, double seconds) {
    const TreadCarTuning *tuning = tick->tuning;
    const double angle = wanted != 0 ? tr_atan2(local->x, -local->z) : 0;
    if ((wanted - angle) * wanted > 0) {
        const double swing = (wanted - angle) * (1 - tr_decay(tuning->drift_rate * seconds));
        const SinCos rotation = tr_sin_cos(swing);
        *local = vec(local->x * rotation.cos - local->z * rotation.sin, 0,
                     local->z * rotation.cos + local->x * rotation.sin);
        return swing;
    }
    const SinCos kept = wanted != 0 ? tr_sin_cos(wanted) : (SinCos){0, 1};
    const double side = -local->z * kept.sin / kept.cos;
    const double excess = local->x - side;
    local->x = fabs(excess) < MIN_DRIFT_SPEED
                   ? side
                   : side + excess * tr_decay(tuning->grip_rate * tick->car->grip * seconds);
    return 0;
}

/* Returns the yaw for each metre that the steering gives, in rad/m. */
static double curvature(const CarTick *tick) {
    const double gain = tick->car->drift_side != 0 ? LOCKED_DRIFT_TURN_GAIN : 1;
    return tick->car->steering == 0
               ? 0
               : -gain * tr_sin_cos(tick->car->steering).sin / tick->tuning->wheelbase;
}

/* The pivot rule: a pedal and the steering turn a slow car on the spot, so that it can leave a wall
 * without reversing. Returns the yaw that this adds in `seconds`. */
static double pivot(const CarTick *tick, double speed, double seconds) {
    if (tick->tuning->pivot_rate == 0 || !is_driven(tick)) {
        return 0;
    }
    const bool reverses = tick->command.brake > 0 && speed <= 0;
    return (reverses ? 1 : -1) * tick->command.steer * tick->tuning->pivot_rate * seconds *
           max_d(1 - fabs(speed) / MAX_PIVOT_SPEED, 0);
}

/* Drag acts on the whole velocity, or a drift would hide some of the car's speed from it. This
 * slows the sideways part of `local`, and returns the linear drag, in 1/s, that the sideways speed
 * adds to the forward part. */
static double drag_sideways(const CarTick *tick, Vec3 *local, double seconds) {
    if (local->x == 0) {
        return 0;
    }
    const TreadCarTuning *tuning = tick->tuning;
    const double speed = vec_length(*local);
    local->x *=
        tr_decay((tuning->rolling_drag + tick->car->drag + tuning->air_drag * speed) * seconds);
    return tuning->air_drag * (speed - fabs(local->z));
}

/* Drives with no wall to follow. This sets only the result's velocity and turn. */
static DriveStep drive_freely(const CarTick *tick, const Axes *axes, Vec3 velocity, double seconds,
                              bool may_turn) {
    Vec3 local = horizontal(axes_to_local(axes, velocity));
    const double before = -local.z;
    const DriveForces forces = {pedal_acceleration(tick, before),
                                tick->car->drag + drag_sideways(tick, &local, seconds)};
    local.z = -speed_after(tick, before, forces, rise_along(tick, vec_scale(axes->z, -1)), seconds);
    const double speed = local.z > 0 ? -vec_length(local) : vec_length(local);
    const double path_curvature = may_turn ? curvature(tick) : 0;
    const double grip_fraction = grip_fraction_for(tick, path_curvature * speed * speed);
    const double distance = local.z == 0 ? 0 : (speed + (before + local.z) / 2) * seconds;
    const double swing = apply_drift(
        tick, &local, may_turn ? wanted_slip_angle(tick, speed, grip_fraction) : 0, seconds);
    const double turn = path_curvature * grip_fraction * distance + swing +
                        (may_turn ? pivot(tick, speed, seconds) : 0);
    const Axes after =
        turn == 0 ? *axes : chassis_pose(vec_all(0), tick->pose.yaw + turn, axes->y).axes;
    return (DriveStep){.velocity = axes_to_parent(&after, local), .turn = turn};
}

/* The wall slide rule: a car that points into a wall runs along the wall, and its nose turns away
 * as its tail follows. Left to the tyres, the car would steer into the wall again in every tick.
 * Returns whether the rule applies. */
static bool slide_along_wall(const CarTick *tick, const Axes *axes, Vec3 velocity, double seconds,
                             DriveStep *drive) {
    const Vec3 normal = tick->obstacle.normal;
    const Vec3 wall = vec_normalize(vec_reject(normal, axes->y));
    const double facing = vec_dot(axes->z, wall);
    const Vec3 tangent = vec_normalize(vec_sub(vec_scale(wall, facing), axes->z));
    const double before = vec_dot(velocity, tangent);
    const double acceleration = pedal_acceleration(tick, before);
    const double into = (before != 0 ? before : acceleration) < 0 ? -facing : facing;
    if (!within(into, MIN_WALL_SLIDE_SINE, MAX_WALL_SLIDE_SINE) ||
        vec_dot(velocity, wall) > MAX_WALL_LEAVING_SPEED) {
        return false;
    }
    const double wall_drag = tick->tuning->wall_drag * min_d(into / FULL_WALL_DRAG_SINE, 1);
    const double speed = speed_after(
        tick, before,
        (DriveForces){acceleration * sqrt(1 - into * into), tick->car->drag + wall_drag},
        rise_along(tick, tangent), seconds);
    const double distance = (before + speed) / 2 * seconds;
    const double swing = vec_dot(vec_cross(tangent, axes->z), axes->y) *
                         min_d(fabs(distance) / tick->half_extents.z, 1);
    const double turn = curvature(tick) * distance + swing + pivot(tick, speed, seconds);
    /* The car is pressed toward the wall by as much as the turn can draw it away, so that it keeps
     * touching. */
    const double press_distance = distance == 0 ? 0 : fabs(turn) * tick->half_extents.z + 2 * SLOP;
    *drive = (DriveStep){vec_scale(tangent, speed), vec_scale(wall, -press_distance), .turn = turn};
    return true;
}

/* Returns the velocity `driven`, which the tyres made from `before`, with the slide off a bank. The
 * tyres take no speed from that slide. A car that is within the slope limit may still drive out. */
static Vec3 slide_off_bank(const CarTick *tick, Vec3 normal, Vec3 before, Vec3 driven,
                           double seconds) {
    const double gain = vec_length(tick->bank_pull) * seconds;
    if (gain == 0 || (pedal_acceleration(tick, vec_length(before)) != 0 &&
                      tick->pose.axes.y.y >= tick->walkable_y)) {
        return driven;
    }
    const Vec3 downhill = vec_normalize(along_plane(tick->bank_pull, normal));
    const double sliding = vec_dot(before, downhill);
    const double braked = sliding > 0 ? max_d(sliding - vec_dot(driven, downhill), 0) : 0;
    return vec_clamp_length(vec_add_scaled(driven, downhill, braked + gain),
                            max_d(vec_length(before), vec_length(driven)) + gain);
}

/* On a pipe the tyres have no traction, so only gravity and drag act. */
static DriveStep coast_on_pipe(const CarTick *tick, Vec3 normal, Vec3 velocity, double seconds) {
    const TreadCarTuning *tuning = tick->tuning;
    const Vec3 uphill = vec_reject(vec_reject(tick->gravity_up, tick->car->memory.road), normal);
    const double drag = tuning->rolling_drag + tuning->air_drag * vec_length(velocity);
    return (DriveStep){.velocity = vec_add_scaled(vec_scale(velocity, tr_decay(drag * seconds)),
                                                  uphill, -tick->gravity * seconds)};
}

static DriveStep drive_on_ground(const CarTick *tick, double seconds, bool may_turn) {
    const Axes axes = heading_axes(tick->pose.heading, driving_normal(tick));
    const Vec3 along = along_plane(tick->velocity, axes.y);
    DriveStep drive;
    if (tick->car->memory.is_on_pipe) {
        drive = coast_on_pipe(tick, axes.y, along, seconds);
    } else if (!(may_turn && tick->obstacle.touching &&
                 slide_along_wall(tick, &axes, along, seconds, &drive))) {
        drive = drive_freely(tick, &axes, along, seconds, may_turn);
    }
    drive.velocity = slide_off_bank(tick, axes.y, along, drive.velocity, seconds);
    /* Gravity acts on the ground too: the car falls until settling stops it. */
    double vertical_speed = tick->velocity.y - along.y;
    const double gravity =
        tick->gravity *
        (tick->car->memory.is_on_pipe ? max_d(tick->gravity_up.y, MIN_PIPE_PRESSURE) : 1);
    const double rise =
        fall(&vertical_speed, (FallRules){gravity, gravity, MAX_CAR_SPEED}, seconds);
    drive.displacement =
        vec_add_scaled(drive.displacement, vec_add(along, drive.velocity), seconds / 2);
    drive.displacement.y += max_d(rise, 0);
    drive.fall_distance = max_d(-rise, 0);
    drive.velocity.y += vertical_speed;
    drive.normal = axes.y;
    return drive;
}

static DriveStep fly(const CarTick *tick, double seconds) {
    const Vec3 up = is_tumbling(tick) ? tick->gravity_up : vec(0, 1, 0);
    const Vec3 across = vec_reject(tick->velocity, up);
    double rate = vec_dot(tick->velocity, up);
    const double rise =
        fall(&rate, (FallRules){tick->gravity, tick->gravity, MAX_CAR_SPEED}, seconds);
    return (DriveStep){.velocity = vec_add_scaled(across, up, rate),
                       .displacement = vec_add_scaled(vec_scale(across, seconds), up, rise)};
}

DriveStep tr_car_drive(const CarTick *tick, double seconds, bool may_turn) {
    return tick->ground.touching ? drive_on_ground(tick, seconds, may_turn) : fly(tick, seconds);
}
