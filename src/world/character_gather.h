/* Finding the characters of a grid that lie in a box. */
#ifndef TREAD_WORLD_CHARACTER_GATHER_H
#define TREAD_WORLD_CHARACTER_GATHER_H

#include "world/character_grid.h"

/* Gives the sink the characters whose bounds overlap the box, in order of id. */
void tr_gather_characters(const CharacterGrid *grid, const TreadBox *box, TreadSink *sink);

#endif
