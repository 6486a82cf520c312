/* Checks the command that the walker and the hover character share. */
#ifndef TREAD_MOVES_COMMAND_H
#define TREAD_MOVES_COMMAND_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/walker.h>

static inline TreadStatus check_command(const TreadWalkerCommand *command) {
    REQUIRE(command);
    if (!vec_is_valid(vec(command->forward, command->right, 0))) {
        return bad_value("the command's forward and right" MUST_BE_FINITE);
    }
    if (!isfinite(command->yaw) || !isfinite(command->pitch)) {
        return bad_value("the command's yaw and pitch must be finite");
    }
    return success();
}

#endif
