/* Wakes the bodies that are near Tread's nodes, and lets the others go. */
#ifndef TREAD_GODOT_DISCOVERY_H
#define TREAD_GODOT_DISCOVERY_H

#include "mirror/mirror.h"

/* The part of the space with which one node is concerned. */
typedef struct Interest {
    TreadBox searched; /* The box that was last searched, until that search is too old. */
    TreadBox wanted;   /* All that the node has asked for since its last step began. */
    TreadBox wanted_before;
    TreadBox surveyed; /* The box in which every known mesh is awake. */
    TreadBox missed;   /* What was asked for while Godot's physics could not be searched. */
} Interest;

Interest no_interest(void);

/* Tells the finder which bodies are awake, if that is needed or is worth its time. Call it in each
 * tick. */
void update_exclusions(Mirror *mirror);

/* Wakes every body in a box. Returns the box that was searched, which is no smaller. */
TreadBox discover(Mirror *mirror, TreadBox box);

/* Makes sure that the world holds whatever lies in a box, or within `margin` metres of it. */
void discover_for(Mirror *mirror, Interest *interest, TreadBox box, double margin);

/* Lets go of a few of the bodies that are near none of the `interests`. Call it in each tick. */
void forget_some(Mirror *mirror, const List *interests);

#endif
