/* All characters move at once, and each sees the others as they were a tick ago. So each takes only
 * half of the gap to a neighbour, and the two cannot run into each other whatever the neighbour
 * does.
 *
 * That alone would jam a doorway. So the character that is ahead may press a little into its
 * neighbour, and the neighbour is then eased aside. */
#ifndef TREAD_MOVER_CHARACTERS_NEIGHBOURS_H
#define TREAD_MOVER_CHARACTERS_NEIGHBOURS_H

#include "mover/characters/heads.h"
#include "mover/context.h"
#include "mover/planes.h"

/* The limits that nearby characters put on one move. Vectors are local, unless a comment says
 * otherwise. */
typedef struct CharacterContacts {
    const MoverContext *context;
    const Axes *axes;
    const Planes *fence; /* Planes that hold besides the neighbours', or NULL. */
    Vec3 last_feet;      /* This character's feet before the ride, in the world. */
    Vec3 heading;        /* This character's heading, as the others see it. */
    Vec3 target;         /* The horizontal displacement that this character wants. */
    Planes hard_planes;  /* Nothing takes this character past these planes. */
    /* Planes that this character does not walk past, but may be eased past. */
    Planes soft_planes;
    Vec3 overlap;       /* This character's part of the displacement that would end all overlaps. */
    Vec3 shove;         /* The displacement that makes way for heavier characters. */
    double shove_speed; /* The greatest speed at which they come on, in m/s. */
    uint32_t layers;    /* The layers that this character is published on, if they matter. */
    bool needs_layers;  /* A neighbour passes through some layers, but not all. */
    double min_rise, max_rise; /* The range of the vertical displacement, in m. */
    Heads heads;
    Head perch;          /* The highest head that this character may stand on, or one with no id. */
    Vec3 perch_velocity; /* That head's horizontal velocity, in m/s. */
    bool is_sliding;     /* This character is sliding round the heads, so they give no planes. */
} CharacterContacts;

/* Returns the shortest vector from a neighbour's axis to that of a capsule whose feet are at a
 * point in the world. A tilted neighbour counts as upright about its centre. */
Vec3 tr_offset_from(const TreadCharacter *other, const TreadMoverTuning *capsule, Vec3 feet,
                    const Axes *axes);

/* Fills in the limits for a displacement. `context`, `axes` and `fence` must be set. */
TreadStatus tr_find_neighbours(CharacterContacts *contacts, Vec3 displacement);

/* Finds the limits again, for another displacement. */
TreadStatus tr_visit_neighbours(CharacterContacts *contacts, Vec3 displacement);

#endif
