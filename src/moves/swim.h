/* Water: floating, diving, and climbing out. */
#ifndef TREAD_MOVES_SWIM_H
#define TREAD_MOVES_SWIM_H

#include "moves/context.h"

typedef struct SwimRules {
    double height;      /* The standing height, in m. */
    double speed;       /* In m/s. */
    double bank_height; /* The highest bank that can be climbed, in m above the water. */
    double rise;        /* The buttons: 1 to swim up, -1 to swim down, or 0. */
} SwimRules;

/* Swims, if the water is deep enough. At a bank it begins a mantle.
 * `is_swimming` says whether the body swam in the last tick, and receives whether it swims in this
 * one. */
TreadStatus tr_swim(bool *is_diving, TreadMantle *mantle, const SwimRules *rules, MoveContext *move,
                    bool *is_swimming);

#endif
