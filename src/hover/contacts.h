/* Finds the surfaces around the capsule. A physics engine does not report its own contacts. */
#ifndef TREAD_HOVER_CONTACTS_H
#define TREAD_HOVER_CONTACTS_H

#include "hover/tick.h"

/* Finds the contacts of an upright capsule whose base is centred at `base`. */
TreadStatus tr_hover_find_contacts(const HoverTick *tick, Vec3 base, HoverContacts *contacts);

#endif
