/* What a node's name in a level says about it, for games that load their own models. */
#ifndef TREAD_NAMES_H
#define TREAD_NAMES_H

#include "scene.h"

typedef enum TreadRole {
    TREAD_ROLE_SOLID,          /* any other name */
    TREAD_ROLE_COLLISION_ONLY, /* ...-colonly */
    TREAD_ROLE_RIGID,          /* ...-rigid */
    TREAD_ROLE_ONE_WAY,        /* ...-oneway */
    TREAD_ROLE_ICE,            /* ...-ice */
    TREAD_ROLE_ROUGH,          /* ...-rough */
    TREAD_ROLE_LEFT_OUT,       /* ...-noimp */
    TREAD_ROLE_NO_COLLISION,   /* ...-nocol */
    TREAD_ROLE_WATER,          /* ...-water */
    TREAD_ROLE_LADDER,         /* ...-ladder */
    TREAD_ROLE_KILL,           /* ...-kill */
    TREAD_ROLE_GOAL,           /* ...-goal */
    TREAD_ROLE_SPAWN,          /* spawn */
    TREAD_ROLE_ROUTE           /* route-1, route-2, ... */
} TreadRole;

/* Letter case does not matter, nor does a number such as Blender's ".001" at the end. */
TREAD_API TreadRole tread_name_role(const char *name);

/* Whether bodies collide with something of this role. */
TREAD_API bool tread_role_is_solid(TreadRole role);

/* Gives a body the grip and the drag of this role. */
TREAD_API void tread_role_surface(TreadRole role, TreadBody *body);

#endif
