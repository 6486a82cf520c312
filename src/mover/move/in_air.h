/* What follows a substep in the air. */
#ifndef TREAD_MOVER_MOVE_IN_AIR_H
#define TREAD_MOVER_MOVE_IN_AIR_H

#include "mover/move/state.h"
#include "mover/move/substep.h"

/* Takes the result of a substep in the air, and clips the velocity by its contacts. */
void tr_take_air_substep(Move *move, const Substep *substep);

/* Takes the result of a substep in the air that was `fraction` of a whole substep, and then deals
 * with a rise or a fall that was hindered. Any further substep overwrites `substep`. */
void tr_finish_in_air(Move *move, double fraction, Substep *substep);

#endif
