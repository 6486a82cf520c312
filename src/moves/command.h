/* Checks the command that the walker and the hover character share. */
#ifndef TREAD_MOVES_COMMAND_H
#define TREAD_MOVES_COMMAND_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/walker.h>

#define ALL_DRIVE_FLAGS (2U * TREAD_DRIVE_NO_COLLISION - 1)

/* The limits of a drive and a rope, in m/s and m. */
#define MAX_DRIVE_SPEED 1000.0
#define MAX_ROPE_LENGTH 1000

static inline TreadStatus check_drive(const TreadDrive *drive) {
    if ((drive->flags & ~ALL_DRIVE_FLAGS) != 0) {
        return bad_value("the drive's flags have a bit that is no TreadDriveFlag");
    }
    if (!(vec_length2(drive->velocity) <= MAX_DRIVE_SPEED * MAX_DRIVE_SPEED)) {
        return bad_value("the drive's velocity must be finite and within the limit of 1,000 m/s");
    }
    return isfinite(drive->yaw) ? success() : bad_value("the drive's yaw must be finite");
}

static inline TreadStatus check_rope(const TreadRope *rope) {
    if (!within(rope->length, 0, MAX_ROPE_LENGTH)) {
        return bad_value("the rope's length must be from 0 to 1,000 m");
    }
    if (!(vec_length2(rope->velocity) <= MAX_DRIVE_SPEED * MAX_DRIVE_SPEED)) {
        return bad_value("the rope's velocity must be finite and within the limit of 1,000 m/s");
    }
    return vec_is_valid(rope->anchor) ? success() : bad_value("the rope's anchor" MUST_BE_FINITE);
}

static inline TreadStatus check_command(const TreadWalkerCommand *command) {
    REQUIRE(command);
    if (!vec_is_valid(vec(command->forward, command->right, 0))) {
        return bad_value("the command's forward and right" MUST_BE_FINITE);
    }
    if (!isfinite(command->yaw) || !isfinite(command->pitch)) {
        return bad_value("the command's yaw and pitch must be finite");
    }
    TRY(check_drive(&command->drive));
    return check_rope(&command->rope);
}

#endif
