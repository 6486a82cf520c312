/* Hanging from a ledge by the hands, and moving along it. `hands` is their height above the feet.
 */
#ifndef TREAD_MOVES_SHIMMY_H
#define TREAD_MOVES_SHIMMY_H

#include "moves/context.h"
#include "moves/probes/ledge.h"

/* Finds an edge that is within the hands' grasp, or that they will pass in a fall of `fall` metres.
 * With no fall, it may be a little below the hands too. A dynamic body would not bear the weight.
 */
TreadStatus tr_find_handhold(const MoveContext *move, Vec3 direction, double hands, double fall,
                             Ledge *ledge);

/* Holds the body under a ledge, and moves it to its right at `speed` m/s as far as the edge goes on
 * and there is room. `ledge` receives the edge that the body then holds. */
TreadStatus tr_shimmy(MoveContext *move, double hands, double speed, Ledge *ledge);

#endif
