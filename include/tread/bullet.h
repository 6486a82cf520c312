/* Bullet as a scene. C++, in the optional library tread::bullet. */
#ifndef TREAD_BULLET_H
#define TREAD_BULLET_H

#include "engine.h"

class btCollisionObject;
class btDynamicsWorld;

/* The world must outlive the engine. */
TREAD_API TreadStatus tread_bullet_wrap(btDynamicsWorld *world, TreadEngine **engine);

/* Of an object that is in the world. It depends on the order in which objects were added. */
TREAD_API TreadBodyId tread_bullet_id(const btCollisionObject *object);

#endif
