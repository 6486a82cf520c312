/* Creating, configuring and destroying an engine. */
#include "base/status.h"
#include "engine/engine.h"

static TreadStatus create_engine(const TreadHost *host, const TreadAllocator *allocator,
                                 TreadEngine **engine) {
    REQUIRE(engine);
    if (host->find == NULL || host->read == NULL || host->give == NULL || host->push == NULL ||
        host->place_proxy == NULL) {
        return failure(TREAD_NULL_ARGUMENT, "one of the host's functions is NULL");
    }
    TreadEngine initial = {.host = *host};
    TRY(tr_choose_allocator(allocator, &initial.allocator));
    TRY(tread_world_create(allocator, &initial.world));
    TreadEngine *created = tr_allocate(&initial.allocator, 1, sizeof *created);
    if (created == NULL) {
        tread_world_destroy(initial.world);
        return no_memory();
    }
    *created = initial;
    *engine = created;
    return success();
}

TreadStatus tread_engine_create(const TreadHost *host, const TreadAllocator *allocator,
                                TreadEngine **engine) {
    REQUIRE(host);
    const TreadStatus status = create_engine(host, allocator, engine);
    if (status.code != TREAD_OK && host->release != NULL) {
        host->release(host->context);
    }
    return status;
}

void tread_engine_destroy(TreadEngine *engine) {
    if (engine == NULL) {
        return;
    }
    const TreadAllocator allocator = engine->allocator;
    while (engine->proxy_count > 0) {
        tread_engine_unpublish(
            engine, ((CharacterProxy *)engine->proxies.items)[engine->proxy_count - 1].character);
    }
    if (engine->host.release != NULL) {
        engine->host.release(engine->host.context);
    }
    tread_world_destroy(engine->world);
    tr_buffer_release(&engine->movable, &allocator);
    tr_buffer_release(&engine->next_movable, &allocator);
    tr_buffer_release(&engine->proxies, &allocator);
    tr_buffer_release(&engine->proxy_ids, &allocator);
    tr_release(&allocator, engine, 1, sizeof *engine);
}

TreadWorld *tread_engine_world(TreadEngine *engine) {
    return engine != NULL ? engine->world : NULL;
}

void tread_engine_describe(TreadEngine *engine, TreadDescribe *describe, void *context) {
    if (engine != NULL) {
        engine->describe = describe;
        engine->describe_context = context;
    }
}
