#include "walker/gaits/swim.h"
#include "moves/mantle.h"
#include "moves/swim.h"

static bool applies(const WalkerTick *tick) {
    return is_in_volume(tick, TREAD_KIND_WATER) && !is_mantling(&tick->walker->memory.mantle);
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    TreadWalkerMemory *memory = &tick->walker->memory;
    const TreadWalkerTuning *tuning = tick->tuning;
    const SwimRules rules = {tuning->height, tuning->swim_speed, tuning->bank_height,
                             (double)tick->command->jump.held - tick->command->crouch.held};
    bool is_swimming = tick->before->gait == TREAD_SWIMMING;
    TRY(tr_swim(&memory->is_diving, &memory->mantle, &rules, &tick->move, &is_swimming));
    *takes_tick = is_swimming && !is_mantling(&memory->mantle);
    return success();
}

const WalkerMove tr_swim_move = {TREAD_SWIMMING, "swimming", .applies = applies, .propel = propel};
