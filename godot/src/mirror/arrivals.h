/* Watches the scene tree for nodes that should be known before anyone comes near them: meshes,
 * which are slow to build; platforms, which may arrive at any speed; and areas. */
#ifndef TREAD_GODOT_ARRIVALS_H
#define TREAD_GODOT_ARRIVALS_H

#include "mirror/mirror.h"

typedef struct Arrivals {
    ObjectId tree; /* The SceneTree that is being watched, or 0. */
    Callable listener;
    Map pending; /* Its keys are the ids of the nodes that have come since the last tick. */
    Map areas;   /* Its keys are the ids of all areas, since any may become water later. */
    size_t next_area;
} Arrivals;

/* Starts watching the tree that a node is in. Every node in that tree counts as having arrived. */
void arrivals_watch(Arrivals *arrivals, Object *node);
void arrivals_stop(Arrivals *arrivals);

/* Adds what has arrived to a mirror. Call it in each tick. */
void arrivals_admit(Arrivals *arrivals, Mirror *mirror);

#endif
