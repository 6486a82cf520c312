/* Runs Tread's ticks in one of Godot's physics spaces. A tick refreshes the mirror and publishes
 * every Tread node, and then the nodes step against a world that does not change. */
#ifndef TREAD_GODOT_SPACE_H
#define TREAD_GODOT_SPACE_H

#include "mirror/discovery.h"

#include <tread/query.h>

typedef struct Space Space;

/* A Tread node's place in a space. */
typedef struct Occupant {
    Interest interest; /* The first member, so that a list of occupants is a list of interests. */
    Space *space;      /* NULL while the node is in none. */
    Mirror *mirror;
    Object *node;
    /* Brings the node's record and the world up to date. It is NULL for a rigid body, which is
     * mirrored like any other. */
    void (*publish)(void *user, Record *record);
    void *user;
    Record *record;         /* The record of a node that publishes itself. */
    uint64_t tick, frame;   /* The tick and the physics frame in which the node last stepped. */
    bool is_first_in_tick;  /* Whether the present step is the node's first in its tick. */
    bool is_first_in_frame; /* Whether it is the node's first in its physics frame. */
    bool is_rewound;
    bool has_turn; /* Whether the node should read what seldom changes. A crowd takes turns. */
} Occupant;

/* Puts a PhysicsBody3D in the space of its World3D. Set `node`, `publish` and `user` first. */
void space_join(Occupant *occupant);

/* Does nothing if the occupant is in no space. It does not use the node. */
void space_leave(Occupant *occupant);

/* Frees every space, when the addon is unloaded. */
void free_spaces(void);

/* Returns whether Godot's physics may be read now. On a thread of its own, it may be read only in
 * a physics frame. */
bool space_is_readable(const Occupant *occupant);

/* Begins a tick, if none has begun in this physics frame. */
void space_catch_up(Occupant *occupant);

/* Starts a step that will stay within `reach`. If `is_whole_tick`, a node that has already stepped
 * in this tick begins another, as a rollback needs. */
void space_begin_step(Occupant *occupant, TreadBox reach, bool is_whole_tick);

/* Has a body that the node touches refreshed soon, even if it is not that body's turn. */
void space_note_touch(const Occupant *occupant, TreadBodyId body);

/* Makes the node's next step begin a tick, with the platforms moving from where they are now. */
void space_rewind(Occupant *occupant);

/* Returns the node's record, which is NULL for a rigid body that is out of the simulation. */
Record *occupant_record(const Occupant *occupant);

/* Returns a query that sees the world as the node must. Close it before another node opens it. */
TreadQuery *space_open(Occupant *occupant);
void space_close(Occupant *occupant);

#endif
