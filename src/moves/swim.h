/* Water: floating, diving, and climbing out. */
#ifndef TREAD_MOVES_SWIM_H
#define TREAD_MOVES_SWIM_H

#include "moves/context.h"

typedef struct SwimRules {
    double height; /* m, standing */
    double speed, bank_height;
    double rise; /* 1 to swim up, -1 to swim down, or 0 */
} SwimRules;

/* Swims, if the water is deep enough. At a bank it begins a mantle.
 * `is_swimming` says whether it swam in the last tick, and receives whether it does in this. */
TreadStatus tr_swim(bool *is_diving, TreadMantle *mantle, const SwimRules *rules, MoveContext *move,
                    bool *is_swimming);

#endif
