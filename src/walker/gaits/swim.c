#include "walker/gaits/swim.h"
#include "moves/mantle.h"
#include "moves/swim.h"

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    TreadWalkerMemory *memory = &tick->walker->memory;
    const TreadWalkerTuning *tuning = tick->tuning;
    if (is_mantling(&memory->mantle)) {
        return success();
    }
    const SwimRules rules = {tuning->height, tuning->swim_speed, tuning->bank_height,
                             (double)tick->command->jump.held - tick->command->crouch.held};
    bool is_swimming = tick->before->gait == TREAD_SWIMMING;
    TreadMantle unused = {0};
    TreadMantle *mantle = is_driven_by(tick, BY_ANY_VELOCITY) ? &unused : &memory->mantle;
    TRY(tr_swim(&memory->is_diving, mantle, &rules, &tick->move, &is_swimming));
    *takes_tick = is_swimming && !is_mantling(&memory->mantle);
    tick->intent = vec_scale(tick->move.stick, tuning->swim_speed);
    return success();
}

const WalkerMove tr_swim_move = {TREAD_SWIMMING, "swimming", TREAD_DRIVE_NO_COLLISION,
                                 .propel = propel};
