/* What the phases of one car tick share. Spawning and drawing use it too. Vectors are local: +Y is
 * the car's up direction, and the origin is where the car began. */
#ifndef TREAD_CAR_TICK_H
#define TREAD_CAR_TICK_H

#include "car/chassis.h"
#include "collide/body.h"
#include "mover/local_scene.h"

/* The chassis ignores at most this many dynamic bodies that overlap it. Any more push it aside. */
#define MAX_IGNORED_BODIES 8

/* A car whose vertical speed differs from its path's by more than this, in m/s, is rising or
 * falling, whatever its wheels touch. */
#define MAX_OFF_PLANE_SPEED 0.5

/* The car is still within the slope limit while the sine of its tilt is this far past the limit's,
 * which allows for a kerb on a slope. A steeper tilt means a steep pile of small steps. */
#define TILT_ALLOWANCE 0.1

/* The cosine of 30 degrees. A face within that angle of the chassis' own tilt supports the car even
 * if it is steep, as the wall of a half-pipe does. */
#define ALIGNED_COSINE 0.866

/* This many of the nearest cars limit a car's move. */
#define MAX_SPACINGS 8

/* A vertical plane that another car sets, which the chassis may not pass in this tick. */
typedef struct Spacing {
    Vec3 direction; /* The horizontal unit vector toward the other car. */
    double limit;   /* The plane's distance from the origin along `direction`, in m. */
    double
        retreat; /* How far the car must draw back from the other to stay behind the plane, in m. */
    bool is_pinned; /* A wall holds the other car, so the plane takes velocity as a wall does. */
} Spacing;

typedef struct CarTick {
    TreadCar *car;
    const TreadCarTuning *tuning;
    TreadCarCommand command; /* The command, with each number clamped to its range. */
    LocalScene scene;
    double dt; /* The length of the tick, in s. */

    Vec3 half_extents;    /* Half the size of the chassis' box, in m. */
    double centre_height; /* Height of the box's centre above the bottom of the wheels, in m. */
    double walkable_y;    /* Ground gives traction if its normal has at least this much Y. */

    TreadQuat
        frame; /* The rotation from local space to the world. A turn of the frame changes it. */
    double gravity;  /* The acceleration of gravity where the car is, in m/s². */
    Vec3 gravity_up; /* The unit vector against gravity. It is +Y unless the frame is turned. */

    Axes start_axes; /* The chassis' axes at the start of the tick. */
    ChassisPose pose;
    Vec3 velocity;    /* The car's own velocity, relative to its platform, in m/s. */
    double max_speed; /* Walls and ground leave the car no faster in this substep, in m/s. */
    /* Velocity that moves the car in this tick but is not kept, in m/s. It comes from a conveyor,
     * and from the separation of overlapping cars. */
    Vec3 external_velocity;
    Vec3 shown_velocity;  /* The velocity that other cars see, the platform's included, in m/s. */
    Vec3 bank_pull;       /* The acceleration off a bank in this substep, in m/s². */
    double platform_rise; /* How far the platform has raised the car in this tick, in m. */
    TreadContact ground, obstacle;
    double last_mass_scale; /* The last tick's `memory.mass_scale`. */
    double max_hit_speed;   /* The highest closing speed so far, landings excepted, in m/s. */
    bool has_landed;        /* The car has come down from the air in this tick. */
    bool on_dynamic;        /* The ground is a dynamic body. */
    bool is_disturbed;      /* Something has touched the chassis, or has moved near it. */
    bool is_near_car;       /* Another car is within reach in this tick. */
    bool has_turned_frame;  /* The local axes have changed since the car's move began. */
    bool is_turned_by_game; /* The game has turned the car in this tick, so it does not level. */
    bool is_clinging;       /* The car follows its road over a crest in this substep. */
    uint32_t events;        /* The events of the handbrake's hop and boost. */

    Spacing spacing[MAX_SPACINGS];
    unsigned spacing_count;

    /* Dynamic bodies that overlap the chassis, ending with TREAD_NO_BODY. Gathers omit them. */
    TreadBodyId ignored[MAX_IGNORED_BODIES + 1];
} CarTick;

/* Returns the normal of the plane in which the tyres and walls act. That plane is horizontal while
 * the car is leaving its path, or else a loss of speed along a slope would add to the fall. */
static inline Vec3 driving_normal(const CarTick *tick) {
    const Vec3 normal = tick->car->memory.path_normal;
    return fabs(tick->velocity.y - along_plane(tick->velocity, normal).y) < MAX_OFF_PLANE_SPEED
               ? normal
               : vec(0, 1, 0);
}

/* Returns whether gravity acts along another axis than the frame's. The car is then flying or
 * sliding with its chassis too far from upright to share a frame with gravity. */
static inline bool is_tumbling(const CarTick *tick) {
    return tick->car->memory.is_turned && !tick->car->is_sticking && !tick->car->memory.is_on_pipe;
}

/* Returns whether ground with this normal is within the slope limit, and under the car's wheels. */
static inline bool gives_traction(const CarTick *tick, Vec3 normal) {
    return normal.y >= tick->walkable_y && !is_tumbling(tick);
}

/* Returns whether the chassis lies along the road that was last under its middle. */
static inline bool is_along_road(const CarTick *tick) {
    return vec_dot(tick->car->memory.road, tick->pose.axes.y) >= ALIGNED_COSINE;
}

/* Returns whether a pedal is down, and the handbrake is not. */
static inline bool is_driven(const CarTick *tick) {
    return !tick->command.handbrake.held && tick->command.throttle + tick->command.brake > 0;
}

/* Returns whether a tilt with this sine is past the slope limit by more than `allowance`. */
static inline bool is_past_slope_limit(const CarTick *tick, double sine, double allowance) {
    const double excess = max_d(sine - allowance, 0);
    return excess * excess > 1 - tick->walkable_y * tick->walkable_y;
}

/* Returns a tick and its car to earlier copies. The scene keeps what it has gathered since, and any
 * failure. */
static inline void undo_tick(CarTick *tick, const CarTick *before, const TreadCar *car) {
    const LocalScene scene = tick->scene;
    *tick = *before;
    *tick->car = *car;
    tick->scene = scene;
}

/* Keeps the tick's hardest collision or landing in the car's `impact`. */
static inline void record_impact(CarTick *tick, double speed, Vec3 normal, TreadBodyId body) {
    if (speed > tick->car->impact.speed) {
        tick->car->impact = (TreadImpact){speed, to_world_vector(&tick->scene, normal), body};
    }
}

/* Records a collision that is not a landing, and so may raise a hit event. */
static inline void record_hit(CarTick *tick, double speed, Vec3 normal, TreadBodyId body) {
    tick->max_hit_speed = max_d(tick->max_hit_speed, speed);
    record_impact(tick, speed, normal, body);
}

/* Fills in a tick from the car's state, all but the command and `dt`. */
void tr_car_open(CarTick *tick, TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query);

/* Returns the world pose of a chassis pose. */
TreadPose tr_car_world_pose(const CarTick *tick, const ChassisPose *pose);

/* Writes a tick back to the car's state, all but the motion record. */
TreadStatus tr_car_close(const CarTick *tick);

#endif
