/* The parts of a command by which a game moves a character itself: root motion, cutscenes, custom
 * moves and ropes. Being in the command, they are recorded, sent and rolled back like any input. */
#ifndef TREAD_DRIVE_H
#define TREAD_DRIVE_H

#include "base.h"

/* What a drive takes over or holds back, as the bits of its `flags`.
 *
 * A drive's jump works from anywhere. It spends the jump press and raises TREAD_EVENT_JUMP, and
 * releasing jump cuts its rise. Nothing brakes the character until it lands. */
typedef enum TreadDriveFlag {
    TREAD_DRIVE_HORIZONTAL = 1, /* The horizontal velocity is the drive's, and not the stick's. */
    TREAD_DRIVE_VERTICAL = 2,  /* The vertical velocity is the drive's, and gravity does not act. */
    TREAD_DRIVE_FACING = 4,    /* The body faces the drive's `yaw`. */
    TREAD_DRIVE_JUMP = 8,      /* The character jumps with the drive's whole velocity. */
    TREAD_DRIVE_REFILL = 16,   /* The air jumps and the air dash are given back. */
    TREAD_DRIVE_NO_JUMP = 32,  /* The jump button starts no built-in move. A press waits in the jump
                                * buffer. */
    TREAD_DRIVE_NO_MOVES = 64, /* The character only walks, crouches, jumps, falls and swims. */
    TREAD_DRIVE_NO_COLLISION = 128 /* As TREAD_DRIVE_NO_MOVES, and the character passes through
                                    * everything, the floor too. */
} TreadDriveFlag;

/* Takes over a character for one tick. All zero leaves the character to its input. A drive that
 * sets a velocity ends any move but swimming and flying. When a drive ends, the character keeps its
 * last velocity, so drive it at zero for a tick to leave it at rest. */
typedef struct TreadDrive {
    uint32_t flags;     /* The TreadDriveFlag bits. */
    TreadVec3 velocity; /* Velocity in world space, relative to any moving platform, in m/s. It may
                         * be up to 1,000 m/s. */
    double yaw;         /* The body's facing in rad, measured as the command's `yaw` is. */
} TreadDrive;

/* A rope from a point to the centre of a character's capsule. The rope pulls, but never pushes, and
 * passes through everything. All zero is no rope. */
typedef struct TreadRope {
    double length;    /* Length of the rope, up to 1,000 m, or 0 for no rope. A change is reeled in
                       * or out at the tuning's `reel_speed`. */
    TreadVec3 anchor; /* Where the rope is tied at the end of this tick, in m in world space. */
    TreadVec3 velocity; /* Velocity of a moving anchor in world space, up to 1,000 m/s. */
} TreadRope;

#endif
