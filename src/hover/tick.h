/* What the phases of one hover tick share. Vectors are in world space. */
#ifndef TREAD_HOVER_TICK_H
#define TREAD_HOVER_TICK_H

#include "base/pose.h"
#include "base/status.h"
#include "base/trig.h"
#include "base/vec.h"
#include "mover/context.h"

#include <tread/hover.h>

/* The result of a downward cast from the capsule. */
typedef struct GroundCast {
    TreadHit hit;   /* Not `found` if the ground is out of reach or too steep. */
    Vec3 face;      /* The normal of the face that was hit. On an edge, the hit's own differs. */
    double gap;     /* Distance to the ground from the bottom of an upright capsule, in m. */
    Vec3 velocity;  /* The ground's velocity at the hit, in m/s. */
    TreadBody body; /* The body that was hit. */
} GroundCast;

/* A surface that the upright capsule touches, or may reach or have left within a tick. */
typedef struct HoverContact {
    Vec3 normal;   /* The direction from the surface toward the capsule. */
    double gap;    /* Distance from the capsule, in m. It is negative for an overlap. */
    Vec3 velocity; /* The surface's velocity, in m/s. */
    Vec3 point;    /* The surface's nearest point. On a vertical wall it is as high as the base. */
    TreadBodyId body;
    bool on_face;    /* The nearest point is inside a face, and not on an edge or a corner. */
    bool is_dynamic; /* The surface belongs to a dynamic body. */
    bool is_step;    /* The surface is an edge that the character can step onto. */
    bool is_passing; /* The surface is the edge of an elevator that is rising past the character. */
} HoverContact;

/* Only the nearest contacts are kept. The physics engine still stops the capsule at any others. */
#define MAX_HOVER_CONTACTS 12

typedef struct HoverContacts {
    HoverContact items[MAX_HOVER_CONTACTS]; /* The nearest contact comes first. */
    unsigned count;
} HoverContacts;

/* The velocity that swimming, a mantle or a drive gives the body in this tick. */
typedef struct Propulsion {
    Vec3 velocity;                   /* Relative to the platform velocity, in m/s. */
    bool is_horizontal, is_vertical; /* Which parts of the velocity hold. */
} Propulsion;

/* What a gravity other than the physics engine's does in this tick. */
typedef struct Turning {
    bool has_own_gravity;
    Vec3 velocity_change; /* How the body's velocity has turned with the frame, in m/s. */
    Vec3 last_spin;       /* The frame's angular velocity in the last tick, in rad/s. */
} Turning;

typedef struct HoverTick {
    TreadHover *hover;
    const TreadHoverTuning *tuning;
    const TreadHoverCommand *command;
    const TreadBody *body; /* The character's own dynamic body. */
    TreadQuery *query;
    double dt;          /* The length of the tick, in s. */
    double mass;        /* The body's real mass, in kg. */
    TreadFilter filter; /* The character's filter, which ignores its own body. */
    Axes axes;          /* The axes of the character's frame, whose Y is up. */
    Vec3 forward;       /* The horizontal direction of the command's yaw. */
    Vec3 stick; /* The move stick or a drive's direction: horizontal, and no longer than 1. */
    double walkable_y;      /* A surface is walkable if its normal has at least this much of up. */
    Vec3 last_acceleration; /* What the last tick's force and gravity gave, in m/s². */
    HoverContacts contacts;
    GroundCast ground_cast;
    double stairs_speed;    /* The upward speed that would follow the stairs underfoot, in m/s. */
    double ledge_time;      /* Seconds since the axis ran past the edge of a drop, or 0. */
    Vec3 unwanted_velocity; /* The part of the body's velocity that this tick removes, in m/s. */
    Vec3 nudge;         /* A change of velocity that is too small to be a push or a collision. */
    Vec3 shove;         /* The horizontal velocity that a rising body has given, in m/s. */
    bool is_propped;    /* Something else has borne most of the body's weight. */
    bool has_collided;  /* The physics engine has stopped or deflected the body at the level. */
    Vec3 acceleration;  /* The acceleration that the movement force gives, in m/s². */
    Vec3 next_velocity; /* The horizontal velocity after that force, less the platform's, in m/s. */
    double gravity;     /* The gravity where the body is, along the frame's down, in m/s². */
    double drive_speed; /* The speed that a drive asks for, in m/s, or 0. */
    Turning turning;
    Propulsion propulsion;
} HoverTick;

/* The drives that set a velocity. */
#define DRIVES_VELOCITY (TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_VERTICAL | TREAD_DRIVE_JUMP)

/* A cast passes an edge or a wall by this much, in m, so that rounding cannot put it on the wrong
 * side. */
#define CAST_CLEARANCE 0.01

/* The capsule touches a surface that is this near, in m. Engines keep a margin of their own. */
#define TOUCHING_GAP 0.02

/* The capsule stops this far from a wall, in m, so that the physics engine has nothing to do. */
#define WALL_SKIN 0.01

/* A surface that rises faster than this, in m/s, belongs to a passing elevator. */
#define MIN_SHOVE_SPEED 0.05

/* A physics engine that spreads a force over substeps needs half a tick's distance to stop a body,
 * so the character looks this many ticks ahead. */
#define LOOKAHEAD_TICKS 1.5

/* The slope limit has an allowance, so that a slope built exactly to the limit is walkable in a
 * physics engine's floats. */
static inline double hover_walkable_y(const TreadHoverTuning *tuning) {
    const double allowance = 1e-3;
    return tr_sin_cos(tuning->max_slope_degrees * TREAD_DEGREES).cos - allowance;
}

static inline Vec3 horizontal_part(const HoverTick *tick, Vec3 v) {
    return vec_reject(v, tick->axes.y);
}

static inline double vertical_part(const HoverTick *tick, Vec3 v) {
    return vec_dot(v, tick->axes.y);
}

static inline bool can_walk_on(const HoverTick *tick, Vec3 normal) {
    return vertical_part(tick, normal) >= tick->walkable_y;
}

/* Returns the body's velocity relative to its platform velocity, in m/s. */
static inline Vec3 own_velocity(const HoverTick *tick) {
    return vec_sub(tick->body->rigid.velocity, tick->hover->drift);
}

/* Returns a surface's velocity relative to the character's platform velocity, in m/s. */
static inline Vec3 relative_velocity_of(const HoverTick *tick, const HoverContact *contact) {
    return vec_sub(contact->velocity, tick->hover->drift);
}

/* Returns where the centre of the capsule's round base would be if the capsule were upright. */
static inline Vec3 upright_base(const HoverTick *tick) {
    return vec_add_scaled(tick->body->pose.position, tick->axes.y,
                          tick->tuning->radius - tick->tuning->height / 2);
}

/* Returns a point's height, in m, above the feet that the upright capsule has when it stands. */
static inline double height_above_feet(const HoverTick *tick, Vec3 point) {
    return vertical_part(tick, vec_sub(point, upright_base(tick))) + tick->tuning->radius +
           tick->tuning->ride_height;
}

/* Returns how far the ends of the tilted capsule are from those of an upright one, in m. */
static inline double tilt_distance(const HoverTick *tick) {
    return vec_length(horizontal_part(tick, axes_of(tick->body->pose.rotation).y)) *
           (tick->tuning->height / 2 - tick->tuning->radius);
}

/* Returns the step limit in m: the ride height, and as much of the round base as meets an edge at a
 * walkable angle. */
static inline double step_limit(const HoverTick *tick) {
    return tick->tuning->ride_height + tick->tuning->radius * (1 - tick->walkable_y);
}

/* Returns the character's filter, narrowed to some kinds of body. */
static inline TreadFilter filter_for(const HoverTick *tick, uint32_t kinds) {
    return (TreadFilter){tick->filter.mask, tick->filter.ignore, tick->filter.kinds & kinds};
}

static inline bool drive_has(const HoverTick *tick, uint32_t flags) {
    return (tick->command->drive.flags & flags) != 0;
}

/* Until tr_hover_propel has run, this is whether the character swam in the last tick. */
static inline bool swims_now(const HoverTick *tick) { return tick->hover->gait == TREAD_SWIMMING; }

/* Returns the acceleration that the physics engine gives every body, in m/s². */
static inline Vec3 engine_gravity(const HoverTick *tick) {
    return vec_scale(vec_normalize(tick->hover->up), -tick->tuning->gravity);
}

/* Returns the rotation between two orientations, as an axis times an angle. */
static inline Vec3 rotation_between(TreadQuat from, TreadQuat to) {
    const TreadQuat change = quat_delta(from, to);
    return vec_scale(vec_normalize(vec(change.x, change.y, change.z)),
                     2 * tr_atan2(quat_half_sine(change), change.w));
}

/* Returns a stand-in for the character, on which the mover's functions and the walker's moves can
 * work. Its feet are `depth` metres below the body's centre. */
static inline TreadMover stand_in(const HoverTick *tick, double depth) {
    const TreadHover *hover = tick->hover;
    return (TreadMover){.position = vec_add_scaled(tick->body->pose.position, tick->axes.y, -depth),
                        .velocity = own_velocity(tick),
                        .frame = hover->motion.frame,
                        .filter = tick->filter,
                        .ground = hover->ground,
                        .ground_face = hover->ground.normal,
                        .ground_grip = 1,
                        .ride.drift = hover->drift};
}

static inline MoverContext stand_in_context(const HoverTick *tick, TreadMover *mover,
                                            double height) {
    const TreadHoverTuning *tuning = tick->tuning;
    return (MoverContext){
        mover,
        {tuning->radius, height, step_limit(tick), tuning->max_slope_degrees, false},
        tick->query,
        tick->dt};
}

#endif
