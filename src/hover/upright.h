/* The torque that keeps the capsule upright and turns it to its facing. */
#ifndef TREAD_HOVER_UPRIGHT_H
#define TREAD_HOVER_UPRIGHT_H

#include "hover/tick.h"

/* Returns the torque, in N m. The lean reads `tick->acceleration`, so the movement force comes
 * first. */
Vec3 tr_hover_upright_torque(const HoverTick *tick);

#endif
