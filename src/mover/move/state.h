/* The state of one move of the capsule. Vectors are local. */
#ifndef TREAD_MOVER_MOVE_STATE_H
#define TREAD_MOVER_MOVE_STATE_H

#include "mover/collider.h"
#include "mover/move/hit_log.h"
#include "mover/planes.h"

/* What is left of a move. */
typedef struct Path {
    Vec3 whole;   /* The displacement that was asked for. */
    Vec3 delta;   /* One whole substep's displacement, which contacts clip like the velocity. */
    double left;  /* How many substeps are left, which may be a fraction. */
    double count; /* How many substeps the move has. */
    bool fall_is_pending; /* The capsule has not left the ground since the move began. */
    bool has_settled;     /* A trial fall has looked for the ground. */
    bool is_on_fine_mesh; /* A tight gather has met many triangles. */
    bool has_failed;      /* The present substep has failed at a greater length. */
} Path;

typedef struct Move {
    Collider collider;
    CapsulePose pose;
    Path path;
    Vec3 velocity; /* In m/s. Contacts take away the part that runs into them. */
    double dt;     /* The length of the tick, in s. */
    /* The upward part of `ride.drift`, to which `velocity` is relative, in m/s. */
    double platform_rise_speed;
    /* Vertical planes that keep the capsule out of other characters and behind a fence, or NULL. */
    const Planes *bounds;
    HitLog *log; /* Receives each place where the capsule runs into something, or is NULL. */
    /* The horizontal velocity of the character that the capsule stands on, in the world, or zero.
     */
    Vec3 head_velocity;
    Obstacle obstacle; /* The last wall or ceiling that the capsule ran into. */
    /* The walls that deflected the last move. The warm start tries them once, and clears them. */
    Walls last_walls;
    Walls walls;      /* The walls that have deflected this move. */
    double step_rise; /* How far steps have raised the capsule in this move, in m. */
    bool has_stepped; /* The move has gone up or down a step. */
    bool is_sliding;  /* The capsule is sliding down a steep face. */
    bool is_surfing;  /* A push into the face may slow the slide. */
    bool is_brushing; /* A steep contact has deflected the fall, whether or not that is a slide. */
    bool is_buried;   /* The feet began inside a solid convex shape, so no move was made. */
    /* Some pose of this move has been found clear. Until then, the start may overlap something. */
    bool is_verified;
} Move;

static inline bool is_grounded(const Move *move) { return move->pose.ground.touching; }

/* Returns whether no plane of the move's bounds has a say at a position. In the air, a plane that
 * is only touched may clip the velocity. */
static inline bool is_within_bounds(const Move *move, Vec3 feet) {
    if (move->bounds == NULL) {
        return true;
    }
    const double margin = is_grounded(move) ? -MIN_MOVE : SLOP;
    for (unsigned i = 0; i < move->bounds->count; i++) {
        const Plane *plane = &move->bounds->items[i];
        if (vec_dot(plane->normal, feet) - plane->offset < margin) {
            return false;
        }
    }
    return true;
}

/* Returns what the last move's walls would leave of a displacement. */
static inline Vec3 along_last_walls(const Move *move, Vec3 delta) {
    if (!has_walls(&move->last_walls) || move->bounds != NULL) {
        return delta;
    }
    const Vec3 guess = at_height(tr_slide_along(&move->last_walls, horizontal(delta)), delta.y);
    return vec_length2(guess) < vec_length2(delta) ? guess : delta;
}

/* Slides the velocity and the rest of the move along the walls that deflected a substep. */
static inline void clip_to_walls(Move *move, const ActivePlanes *active) {
    move->walls = walls_of(active);
    move->velocity =
        at_height(tr_slide_along(&move->walls, horizontal(move->velocity)), move->velocity.y);
    move->path.delta =
        at_height(tr_slide_along(&move->walls, horizontal(move->path.delta)), move->path.delta.y);
}

static inline void stop_sideways(Move *move) {
    move->velocity = vec(0, move->velocity.y, 0);
    move->path.delta = vec(0, move->path.delta.y, 0);
}

/* Makes a pose that was found clear the capsule's own, and records any step up or down to it. */
void tr_accept_pose(Move *move, const CapsulePose *end);

#endif
