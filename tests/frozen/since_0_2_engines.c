/* Uses what release 0.2.0 added to tread/engine.h. */
#include "frozen.h"
#include "types.h"

#include <tread/engine.h>

FUNCTION(tread_engine_set_filter,
         TreadStatus (*)(TreadEngine *engine, uint64_t group, uint64_t mask));
FUNCTION(tread_engine_teleported, TreadStatus (*)(TreadEngine *engine, TreadBodyId id));
FUNCTION(tread_engine_character_of, TreadBodyId (*)(const TreadEngine *engine, TreadBodyId body));

FIELD(TreadProxy, group, uint64_t);
FIELD(TreadProxy, mask, uint64_t);

FIELD(TreadHost, has_stepped, bool (*)(void *context));
FIELD(TreadHost, meets_filter,
      bool (*)(void *context, uint64_t handle, uint64_t group, uint64_t mask));
FIELD(TreadHost, meets_body, bool (*)(void *context, uint64_t handle, uint64_t other));
FIELD(TreadHost, group, uint64_t);
FIELD(TreadHost, mask, uint64_t);
