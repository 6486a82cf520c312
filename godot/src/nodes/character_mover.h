/* The mover inside a TreadCharacter3D: it follows the node's settings, and moves by
 * CharacterBody3D's rules. */
#ifndef TREAD_GODOT_CHARACTER_MOVER_H
#define TREAD_GODOT_CHARACTER_MOVER_H

#include "nodes/body.h"
#include "nodes/capsule.h"

typedef struct Character {
    Body body;
    TreadMover mover;
    TreadMotion motion;
    Capsule capsule;
    TreadMoverTuning tuning;
    /* A list of contacts takes as long as the move, so none is made until a script asks for one.
     * That first list comes from making the last move again, from `before`. */
    bool lists_contacts;
    TreadMover before;
    TreadVec3 displacement;
    bool has_reshaped; /* Whether the capsule has ever changed its size or its place in the node. */
    uint32_t disagreements; /* Moves in a row after which Godot's is_on_floor() was wrong. */
    uint32_t floor_layers;  /* The layers of the platforms that carry the body. */
    bool is_flying;         /* Whether the last ride was in the air, with no landing since. */
    bool is_locked[3];
    bool is_enabled;
    double step_height, mass, push_force;
} Character;

TreadVec3 character_up(const Character *self);

double character_yaw(const Character *self, const Transform3D *transform);

/* Reads every setting that the node shares with the mover. */
TreadStatus character_read_node(Character *self, const Transform3D *transform);

TreadVec3 character_feet_at(const Character *self, const Transform3D *transform);

/* Follows whatever the game has done to the node and its shape since the last move. */
TreadStatus character_follow_node(Character *self, const Transform3D *transform, TreadQuery *query,
                                  bool *is_teleport);

/* Applies platform_floor_layers and platform_on_leave. */
void character_limit_platforms(Character *self);

TreadVec3 character_read_velocity(Character *self);

void character_find_contacts(Body *body);

/* A second move in one tick does not ride the platform again, and nor does a move after a
 * teleport. */
TreadStatus character_ride_and_move(Character *self, const Transform3D *transform,
                                    TreadVec3 velocity, double dt);

#endif
