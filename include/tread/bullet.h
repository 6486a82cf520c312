/* The adapter that makes a Bullet world a scene. This header is C++, and belongs to the optional
 * library tread::bullet. */
#ifndef TREAD_BULLET_H
#define TREAD_BULLET_H

#include "engine.h"

class btCollisionObject;
class btDynamicsWorld;

/* Wraps a Bullet world, which must outlive the wrapper. Free the wrapper with
 * tread_engine_destroy. If your game has collision groups of its own, give the player's to
 * tread_engine_set_filter. */
TREAD_API TreadStatus tread_bullet_wrap(btDynamicsWorld *world, TreadEngine **engine);

/* Returns Tread's id for a Bullet object, or TREAD_NO_BODY if the object is in no world. The id
 * depends on the order in which objects were added. */
TREAD_API TreadBodyId tread_bullet_id(const btCollisionObject *object);

#endif
