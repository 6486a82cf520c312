/* Moving among other characters. */
#ifndef TREAD_MOVER_COMPANY_H
#define TREAD_MOVER_COMPANY_H

#include "mover/mover.h"
#include "mover/travel.h"

/* As tr_travel, giving way to the characters that the scene holds. */
void tr_travel_in_company(Travel *travel, const MoverContext *context, Vec3 displacement);

#endif
