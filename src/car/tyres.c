/* The bicycle model: what the pedals, the steering and the tyres do to the velocity and the yaw. */
#include "car/tick.h"
#include "moves/fall.h"

/* A wall that is met at more than 75 degrees stops the car, and one at under 0.3 leaves it be. */
#define STEEPEST_GLANCE 0.966
#define LEAST_GLANCE 0.005

/* Wall drag is whole from this sine of the angle to the wall. */
#define FULL_SCRAPE 0.1

/* Below this speed, in m/s, the handbrake holds against the engine, and starts no slide. */
#define HANDBRAKE_HOLDS 2.0

/* A slide is whole at this share past the slip speed. */
#define SLIP_ONSET 0.1

/* A sideways speed under this many m/s is the end of a slide. */
#define LEAST_SLIDE 1e-3

/* The chassis may tilt this far past the slope limit, as a sine, and still drive on up: a kerb on a
 * slope. Any more is a steep pile of small steps. */
#define TILT_ALLOWANCE 0.1

/* The pedals' pull, in m/s², and the drag beyond the car's own, in 1/s. */
typedef struct Pull {
    double acceleration, drag;
} Pull;

static double pedals(const Tick *tick, double speed) {
    const TreadCarCommand *command = &tick->command;
    const TreadCarTuning *tuning = tick->tuning;
    const double pull =
        command->brake > 0 ? -command->brake * tuning->brake : command->throttle * tuning->engine;
    const double climb = pull < 0 ? tick->stance.axes.z.y : -tick->stance.axes.z.y;
    const double beyond = max_d(climb - TILT_ALLOWANCE, 0);
    const bool is_held = command->handbrake.held && fabs(speed) < HANDBRAKE_HOLDS;
    return is_held || beyond * beyond > 1 - tick->walkable_y * tick->walkable_y
               ? 0
               : pull * tick->car->grip;
}

/* Drag is taken at the middle of the time, which leaves no error that a tick rate could show. */
static double dragged(const TreadCarTuning *tuning, double speed, Pull pull, double seconds) {
    const double linear = tuning->rolling_drag + pull.drag;
    const double gain = pull.acceleration * seconds;
    const double middle =
        (speed + gain / 2) / (1 + (linear + tuning->air_drag * fabs(speed)) * seconds / 2);
    const double half = (linear + tuning->air_drag * fabs(middle)) * seconds / 2;
    return (speed * max_d(1 - half, 0) + gain) / (1 + half);
}

/* The speed after `seconds` along a track that rises by `rise` a metre. */
static double roll(const Tick *tick, double speed, Pull pull, double rise, double seconds) {
    const TreadCarTuning *tuning = tick->tuning;
    const bool is_locked = tick->command.handbrake.held;
    const bool coasts = pull.acceleration == 0;
    const double slope = is_locked ? 0 : -tuning->slope_pull * tuning->gravity * rise;
    if (coasts && speed == 0) {
        return 0;
    }
    double next = dragged(tuning, speed, (Pull){pull.acceleration + slope, pull.drag}, seconds);
    if (pull.acceleration < 0 && next < -tuning->reverse_speed) {
        const double coasted = dragged(tuning, speed, (Pull){slope, pull.drag}, seconds);
        next = max_d(next, min_d(coasted, -tuning->reverse_speed));
    }
    if (is_locked) {
        const double most = tuning->handbrake * tick->car->grip * seconds;
        next -= clamp(next, -most, most);
    }
    return coasts && fabs(next) < tuning->stop_speed ? 0
                                                     : clamp(next, -MAX_CAR_SPEED, MAX_CAR_SPEED);
}

/* The share of a turn that the ground can give. All of it, unless the ground is slippery. */
static double share_held(const Tick *tick, double sideways) {
    const double most = cornering_on(tick->tuning, tick->car->grip);
    return fabs(sideways) > most ? most / fabs(sideways) : 1;
}

/* The slide that the driver is asking for, as an angle of the heading to the left of the path. */
static double wanted_slide(const Tick *tick, double speed, double held) {
    const TreadCarTuning *tuning = tick->tuning;
    if (speed < HANDBRAKE_HOLDS || tick->car->steering == 0) {
        return 0;
    }
    const double steer = clamp(tick->car->steering / full_lock(tuning, speed), -1, 1);
    const double past_slip = (fabs(steer) * speed / tuning->slip_speed - 1) / SLIP_ONSET;
    const double locked = tick->command.handbrake.held ? 2 * fabs(steer) : 0;
    const double looseness = min_d(max_d(max_d(past_slip, locked), 1 - held), 1);
    return (steer > 0 ? -looseness : looseness) * tuning->drift_degrees * TREAD_DEGREES;
}

/* `own` is the velocity, as right and back. Where the slide is less than is wanted the tail swings
 * out, and this returns by how much. Where it is more, the tyres bite. */
static double slide(const Tick *tick, Vec3 *own, double wanted, double seconds) {
    const TreadCarTuning *tuning = tick->tuning;
    const double angle = wanted != 0 ? tr_atan2(own->x, -own->z) : 0;
    if ((wanted - angle) * wanted > 0) {
        const double swing = (wanted - angle) * (1 - tr_decay(tuning->drift_rate * seconds));
        const SinCos by = tr_sin_cos(swing);
        *own = vec(own->x * by.cos - own->z * by.sin, 0, own->z * by.cos + own->x * by.sin);
        return swing;
    }
    const SinCos kept = wanted != 0 ? tr_sin_cos(wanted) : (SinCos){0, 1};
    const double side = -own->z * kept.sin / kept.cos;
    const double excess = own->x - side;
    own->x = fabs(excess) < LEAST_SLIDE
                 ? side
                 : side + excess * tr_decay(tuning->grip_rate * tick->car->grip * seconds);
    return 0;
}

static double curvature(const Tick *tick) {
    return tick->car->steering == 0
               ? 0
               : -tr_sin_cos(tick->car->steering).sin / tick->tuning->wheelbase;
}

static Pace drive_freely(const Tick *tick, const Axes *plane, Vec3 velocity, double seconds,
                         bool may_turn) {
    Vec3 own = horizontal(axes_to_local(plane, velocity));
    const double before = -own.z;
    const Pull pull = {pedals(tick, before), tick->car->drag};
    own.z = -roll(tick, before, pull, -plane->z.y, seconds);
    const double speed = own.z > 0 ? -vec_length(own) : vec_length(own);
    const double bend = may_turn ? curvature(tick) : 0;
    const double held = share_held(tick, bend * speed * speed);
    const double way = own.z == 0 ? 0 : (speed + (before + own.z) / 2) * seconds;
    const double swing = slide(tick, &own, may_turn ? wanted_slide(tick, speed, held) : 0, seconds);
    const double turn = bend * held * way + swing;
    const Axes after =
        turn == 0 ? *plane : stance_of(vec_all(0), tick->stance.yaw + turn, plane->y).axes;
    return (Pace){.velocity = axes_to_parent(&after, own), .turn = turn};
}

/* The glance rule. A car that points into a wall runs along it, and its nose is turned away as the
 * tail follows. Left to the tyres, each tick would steer it into the wall again. */
static bool glances(const Tick *tick, const Axes *plane, Vec3 velocity, double seconds,
                    Pace *pace) {
    const Vec3 normal = tick->obstacle.normal;
    const Vec3 wall = vec_normalize(vec_add_scaled(normal, plane->y, -vec_dot(normal, plane->y)));
    const double facing = vec_dot(plane->z, wall);
    const Vec3 track = vec_normalize(vec_sub(vec_scale(wall, facing), plane->z));
    const double before = vec_dot(velocity, track);
    const double pull = pedals(tick, before);
    const double into = (before != 0 ? before : pull) < 0 ? -facing : facing;
    if (!within(into, LEAST_GLANCE, STEEPEST_GLANCE) || vec_dot(velocity, wall) > HANDBRAKE_HOLDS) {
        return false;
    }
    const double scrape = tick->tuning->wall_drag * min_d(into / FULL_SCRAPE, 1);
    const double speed =
        roll(tick, before, (Pull){pull * sqrt(1 - into * into), tick->car->drag + scrape}, track.y,
             seconds);
    const double way = (before + speed) / 2 * seconds;
    const double swing =
        vec_dot(vec_cross(track, plane->z), plane->y) * min_d(fabs(way) / tick->half.z, 1);
    const double turn = curvature(tick) * way + swing;
    /* It is pressed on by as much as the turn can draw it back, so that it stays in touch. */
    const double press = way == 0 ? 0 : fabs(turn) * tick->half.z + 2 * SLOP;
    *pace = (Pace){vec_scale(track, speed), vec_scale(wall, -press), .turn = turn};
    return true;
}

static Pace drive_on_ground(const Tick *tick, double seconds, bool may_turn) {
    const Axes plane = axes_on(tick->stance.heading, driving_plane(tick));
    const Vec3 along = lifted(tick->velocity, plane.y);
    Pace pace;
    if (!(may_turn && tick->obstacle.touching && glances(tick, &plane, along, seconds, &pace))) {
        pace = drive_freely(tick, &plane, along, seconds, may_turn);
    }
    /* Whatever the tyres do, it is falling until the ground stops it. */
    double sink = tick->velocity.y - along.y;
    const double gravity = tick->tuning->gravity;
    const double height = fall(&sink, (FallRules){gravity, gravity, MAX_CAR_SPEED}, seconds);
    pace.shift = vec_add_scaled(pace.shift, vec_add(along, pace.velocity), seconds / 2);
    pace.shift.y += max_d(height, 0);
    pace.sag = max_d(-height, 0);
    pace.velocity.y += sink;
    pace.plane = plane.y;
    return pace;
}

Pace tr_car_drive(const Tick *tick, double seconds, bool may_turn) {
    if (tick->ground.touching) {
        return drive_on_ground(tick, seconds, may_turn);
    }
    const double gravity = tick->tuning->gravity;
    Pace pace = {.velocity = tick->velocity, .shift = vec_scale(tick->velocity, seconds)};
    pace.shift.y = fall(&pace.velocity.y, (FallRules){gravity, gravity, MAX_CAR_SPEED}, seconds);
    return pace;
}
