/* The kinematic capsules and boxes that stand for characters and cars in a physics engine. */
#ifndef TREAD_ENGINE_CHARACTER_PROXY_H
#define TREAD_ENGINE_CHARACTER_PROXY_H

#include "engine/engine.h"

/* Returns whether a body of the host is one of these proxies, which controllers must not see. */
bool tr_is_proxy(const TreadEngine *engine, TreadBodyId id);

#endif
