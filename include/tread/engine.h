/* A game's own physics engine as a scene. tread/bullet.h, tread/box3d.h and tread/jolt.h each make
 * one; a TreadHost does so for any other. Nothing of the level is copied.
 *
 * A tick goes: step the hover characters, step the physics, sync, step the walkers. Apply each
 * one's forces after its step. After removing a body that can move, sync before you do anything
 * else. Steps may run on many threads at once, but not beside the physics or any call here. */
#ifndef TREAD_ENGINE_H
#define TREAD_ENGINE_H

#include "controller.h"
#include "world.h"

typedef struct TreadEngine TreadEngine;

/* After its queries, and while the engine's own world still exists. NULL is ignored. */
TREAD_API void tread_engine_destroy(TreadEngine *engine);

/* For tread_query_create. */
TREAD_API TreadScene tread_engine_scene(TreadEngine *engine);

/* Part of that scene, for what the physics does not need: water, ladders, one-way decks. */
TREAD_API TreadWorld *tread_engine_world(TreadEngine *engine);

/* Lets the game amend each body as it is read: its grip, flow, surface, layers or kind. The
 * function may be called from any thread that steps, and NULL removes it. `context` is kept. */
typedef void TreadDescribe(void *context, TreadBody *body);
TREAD_API void tread_engine_describe(TreadEngine *engine, TreadDescribe *describe, void *context);

/* Notes how bodies have moved. Call it once after each physics step, and once before the first. */
TREAD_API TreadStatus tread_engine_sync(TreadEngine *engine);

/* Reads a body that can move, such as a hover character's. */
TREAD_API TreadStatus tread_engine_read(const TreadEngine *engine, TreadBodyId id, TreadBody *body);

/* Hands forces to the engine. Those on bodies that it does not move are dropped. */
TREAD_API TreadStatus tread_engine_apply(TreadEngine *engine, const TreadForces *forces);

/* As tread_world_publish, and also keeps a proxy: a kinematic capsule that the engine's bodies hit.
 * If the engine refuses to move that, the character still moves. Unpublishing removes both. */
TREAD_API TreadStatus tread_engine_publish(TreadEngine *engine, const TreadCharacter *character);
TREAD_API TreadStatus tread_engine_unpublish(TreadEngine *engine, TreadBodyId id);

/* ---- For writing an adapter ---- */

/* Set in the id of each of an engine's bodies, so that none is the id of one in its world. */
#define TREAD_ENGINE_ID_BIT ((TreadBodyId)1 << 62U)

/* A handle is the adapter's own name for a body, or for one shape of it. Where a body has several,
 * their values must be the same on every run. */
typedef void TreadFound(void *finder, TreadBodyId id, uint64_t handle);

typedef struct TreadProxy {
    TreadBodyId id;        /* TREAD_NO_BODY until the adapter has made it */
    uint64_t handle;       /* the adapter's, once it is made */
    TreadPose pose;        /* of a capsule's centre */
    double radius, height; /* a radius of 0 asks for it to be removed */
} TreadProxy;

/* The first three may be called from several threads at once. */
typedef struct TreadHost {
    /* Reports what touches the box, in any order. With no box, all that can move. */
    void (*find)(void *context, const TreadBox *box, TreadFound *found, void *finder);
    /* Fills in a default body: its pose, kind, layers and surface, and if it is loose, its rigid.
     */
    void (*read)(void *context, uint64_t handle, TreadBody *body);
    /* Gives the sink its shapes in the box. Returns what the sink last did. */
    bool (*give)(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
                 TreadSink *sink);
    /* Applies a force throughout the engine's next step, of `dt` seconds. */
    void (*push)(void *context, uint64_t handle, const TreadForce *force, double dt);
    /* Makes, moves or removes a proxy. `is_resized` if its size is new. False if it cannot. */
    bool (*place_proxy)(void *context, TreadProxy *proxy, bool is_resized);
    void (*release)(void *context); /* optional; called when the engine is destroyed or not made */
    void *context;                  /* passed to each of them */
} TreadHost;

/* For an adapter's own wrap function. The host is copied, and `allocator` may be NULL. */
TREAD_API TreadStatus tread_engine_create(const TreadHost *host, const TreadAllocator *allocator,
                                          TreadEngine **engine);

#endif
