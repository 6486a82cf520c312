/* Import hints: what the name of a node in a level file says about the node. Games that load their
 * own models can apply the same rules as tread/level.h. */
#ifndef TREAD_NAMES_H
#define TREAD_NAMES_H

#include "scene.h"

/* What a node is for, as given by its name or by its name's suffix. */
typedef enum TreadRole {
    TREAD_ROLE_SOLID,          /* Any name not listed here: an ordinary collider. */
    TREAD_ROLE_COLLISION_ONLY, /* Suffix `-colonly`: a collider that is not drawn. */
    TREAD_ROLE_RIGID,          /* Suffix `-rigid`: a prop, dynamic if there is a physics engine. */
    TREAD_ROLE_ONE_WAY,        /* Suffix `-oneway`: a one-way platform. */
    TREAD_ROLE_ICE,            /* Suffix `-ice`: a slippery collider. */
    TREAD_ROLE_ROUGH,          /* Suffix `-rough`: grass or gravel, which slows cars. */
    TREAD_ROLE_LEFT_OUT,       /* Suffix `-noimp`: a node that is not imported. */
    TREAD_ROLE_NO_COLLISION,   /* Suffix `-nocol`: a mesh that is drawn, and has no collider. */
    TREAD_ROLE_WATER,          /* Suffix `-water`: a water volume. */
    TREAD_ROLE_LADDER,         /* Suffix `-ladder`: a ladder volume. */
    TREAD_ROLE_KILL,           /* Suffix `-kill`: a trigger that marks a kill zone. */
    TREAD_ROLE_GOAL,  /* Suffix `-goal`: a trigger that the player should be able to reach. */
    TREAD_ROLE_SPAWN, /* The name `spawn`: the player's starting point. */
    TREAD_ROLE_ROUTE  /* The names `route-1`, `route-2` and so on: waypoints. */
} TreadRole;

/* Everything that a name says about a node. Suffixes combine, as in `Deck-oneway-ice`. */
typedef struct TreadHints {
    TreadRole role;    /* What the node is for. It is ice or rough only if it is nothing else. */
    TreadRole surface; /* The role to give tread_role_surface: ice, rough or TREAD_ROLE_SOLID. */
    bool is_hidden;    /* Whether the node's mesh is not drawn. */
    bool is_convex;    /* Whether the node's collider is the convex hull of its mesh. */
    bool is_climbable; /* Suffix `-climb`: whether an XR rig's hands can hold the node. */
} TreadHints;

/* Returns the hints that a node's name gives. A name holds for the node's children too, so pass the
 * parent's hints as `parent`, or NULL for a node with no parent. Letter case is ignored, and so is
 * a final number such as Blender's ".001". Godot's suffixes and Unreal's prefixes are read too. */
TREAD_API TreadHints tread_name_hints(const char *name, const TreadHints *parent);

/* Returns the role in the hints of a node with no parent. */
TREAD_API TreadRole tread_name_role(const char *name);

/* Returns whether a node of this role blocks movement. One-way platforms do; volumes and markers do
 * not. */
TREAD_API bool tread_role_is_solid(TreadRole role);

/* Sets a body's `grip` and `drag` for a role: 0.1 and 0 for ice, 0.7 and 0.5 for rough ground, and
 * otherwise 1 and 0. */
TREAD_API void tread_role_surface(TreadRole role, TreadBody *body);

#endif
