/* One-way bodies, or decks. They are never walls or ceilings, and bear only what comes from above.
 */
#ifndef TREAD_MOVER_ONE_WAY_H
#define TREAD_MOVER_ONE_WAY_H

#include "mover/rests.h"

/* Finds the highest deck that bears the capsule, with its contact no higher than `highest`. Decks
 * have just made `share` of their move in this tick, and one that rose past the feet counts. */
bool tr_find_deck(const Search *search, double highest, double share, Rest *deck);

/* Raises the feet onto a deck that has risen past them, by at most `most`. */
Vec3 tr_ride_deck(Nearby *nearby, Vec3 feet, double share, double most);

/* Raises feet that have been put on a deck, or a little into it, to rest there. */
Vec3 tr_place_on_deck(Nearby *nearby, Vec3 feet);

#endif
