/* A game's own physics engine as a scene. tread/bullet.h, tread/box3d.h and tread/jolt.h each wrap
 * one engine, and a TreadHost wraps any other. No level geometry is copied.
 *
 * In each tick, step the hover characters, step the physics, call tread_engine_sync, and then step
 * the walkers and the cars. Apply each controller's forces after its step. After removing a dynamic
 * or kinematic body, sync before any other call. Controllers may step on many threads at once, but
 * not during the physics step or any call in this header. */
#ifndef TREAD_ENGINE_H
#define TREAD_ENGINE_H

#include "controller.h"
#include "world.h"

/* Tread's wrapper round the world of a physics engine. */
typedef struct TreadEngine TreadEngine;

/* Frees a wrapper, and removes its characters' proxies from the physics engine. Call it after
 * destroying the wrapper's queries, while the physics world still exists. NULL is ignored. */
TREAD_API void tread_engine_destroy(TreadEngine *engine);

/* Returns the physics world as a scene, for tread_query_create. */
TREAD_API TreadScene tread_engine_scene(TreadEngine *engine);

/* Returns a built-in world that the wrapper owns, and whose bodies are also in the wrapper's scene.
 * Use it for what the physics engine does not need, such as water, ladders and one-way
 * platforms. */
TREAD_API TreadWorld *tread_engine_world(TreadEngine *engine);

/* Sets a callback that can amend each body as Tread reads it from the physics engine: its `grip`
 * (friction), `flow` (surface velocity), `surface` (material id), `layers` or `kind`. The callback
 * may run on any thread that steps, and NULL removes it. The wrapper keeps `context`. */
typedef void TreadDescribe(void *context, TreadBody *body);
TREAD_API void tread_engine_describe(TreadEngine *engine, TreadDescribe *describe, void *context);

/* Sets the collision filter of the walkers, XR rigs and cars, in the physics engine's own terms.
 * The scene leaves out the bodies that this filter does not collide with, and proxies are made
 * again with it. A hover character has its own body's filter instead. In Jolt, `group` is the
 * object layer and `mask` is not used. Gives TREAD_LIMIT if the engine refuses a proxy, whose
 * character is then unpublished. */
TREAD_API TreadStatus tread_engine_set_filter(TreadEngine *engine, uint64_t group, uint64_t mask);

/* Records the pose of every dynamic and kinematic body, which is how moving platforms carry their
 * riders. Call it after each physics step, and once before the first. Another call before the next
 * step finds the bodies that were added or removed, and leaves the others' moves as they were. If
 * the engine is paused while controllers go on stepping, those moves end after one more tick. */
TREAD_API TreadStatus tread_engine_sync(TreadEngine *engine);

/* Says that a dynamic or kinematic body was teleported to its present pose, so that it carries and
 * pushes nothing on the way. Call it once the body is there, before or after tread_engine_sync. A
 * move faster than 500 m/s is a teleport without this call. Gives TREAD_BAD_BODY_ID if the last
 * sync found no such body. */
TREAD_API TreadStatus tread_engine_teleported(TreadEngine *engine, TreadBodyId id);

/* Reads a dynamic or kinematic body, such as a hover character's. Gives TREAD_BAD_BODY_ID if the
 * last tread_engine_sync found no such body. */
TREAD_API TreadStatus tread_engine_read(const TreadEngine *engine, TreadBodyId id, TreadBody *body);

/* Hands a controller's forces to the physics engine, for its next step. A force on a body that the
 * engine does not move is dropped. */
TREAD_API TreadStatus tread_engine_apply(TreadEngine *engine, const TreadForces *forces);

/* Adds or updates a character's capsule in the scene, so that other characters collide with it. It
 * also keeps a proxy in the physics engine: a kinematic capsule that dynamic bodies hit and
 * triggers detect. Gives TREAD_LIMIT if the engine refuses the proxy; a character that was already
 * published still moves. */
TREAD_API TreadStatus tread_engine_publish(TreadEngine *engine, const TreadCharacter *character);

/* Adds or updates a car in the scene, from tread_car_body and tread_car_shape, in place of the
 * calls on the world. It also keeps a proxy in the physics engine: a kinematic box that rays and
 * dynamic bodies hit and triggers detect. Gives TREAD_BAD_VALUE if the body is not a car's or has
 * no id, and TREAD_LIMIT as tread_engine_publish does. */
TREAD_API TreadStatus tread_engine_publish_car(TreadEngine *engine, const TreadBody *body,
                                               const TreadConvex *shape);

/* Removes a published character or car, and its proxy. An unknown id gives TREAD_BAD_BODY_ID. */
TREAD_API TreadStatus tread_engine_unpublish(TreadEngine *engine, TreadBodyId id);

/* Returns the id of the published character or car whose proxy has this body id, such as a body
 * that one of the physics engine's triggers reports. Returns TREAD_NO_BODY for any other body. */
TREAD_API TreadBodyId tread_engine_character_of(const TreadEngine *engine, TreadBodyId body);

/* ---- For writing an adapter ---- */

/* An adapter must set this bit in the id of each of its engine's bodies, so that no id clashes with
 * an id in tread_engine_world. */
#define TREAD_ENGINE_ID_BIT ((TreadBodyId)1 << 62U)

/* The callback through which TreadHost.find reports a body. `handle` is the adapter's own reference
 * to the body, or to one of its shapes. If a body has several handles, their values must be the
 * same on every run. */
typedef void TreadFound(void *finder, TreadBodyId id, uint64_t handle);

/* A kinematic capsule or box that stands for a published character or car in the physics engine. */
typedef struct TreadProxy {
    TreadBodyId id;  /* The proxy's body id: TREAD_NO_BODY until the adapter makes the body. */
    uint64_t handle; /* The adapter's own reference to the body, set when it makes the body. */
    TreadPose pose;  /* World pose of the proxy's centre. */
    double radius, height; /* Radius and total height, in m. A radius of 0 asks for removal. */
    uint64_t group, mask;  /* The collision filter to make the body with. */
    TreadVec3 size; /* Full size of a car's box, in m, or zero for a capsule. An adapter that has no
                     * boxes may make the capsule, which fits inside the box. */
} TreadProxy;

/* The callbacks that adapt a physics engine. `find`, `read`, `give`, `meets_filter` and
 * `meets_body` may be called from several threads at once. Every member after `context` may be left
 * zero. */
typedef struct TreadHost {
    /* Calls `found(finder, id, handle)` for each body that touches `box`, in any order. If `box` is
     * NULL, it reports every dynamic and kinematic body. */
    void (*find)(void *context, const TreadBox *box, TreadFound *found, void *finder);
    /* Fills in the `pose`, `kind`, `layers` and `surface` of a body that starts with default
     * values, and `rigid` too if the body is dynamic. */
    void (*read)(void *context, uint64_t handle, TreadBody *body);
    /* Passes the sink the body's shapes that touch `box`. Returns the result of the last call to
     * the sink. */
    bool (*give)(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
                 TreadSink *sink);
    /* Applies a force and a torque throughout the engine's next step, of `dt` seconds. */
    void (*push)(void *context, uint64_t handle, const TreadForce *force, double dt);
    /* Makes, moves or removes a proxy, and returns false if it cannot. `is_resized` says that the
     * proxy's size has changed. */
    bool (*place_proxy)(void *context, TreadProxy *proxy, bool is_resized);
    /* Frees `context` when the wrapper is destroyed, or could not be made. It may be NULL. */
    void (*release)(void *context);
    void *context; /* User data, passed to every callback. */
    /* Returns whether the engine has stepped since the last call. Each sync calls it first. Without
     * it, a sync counts as following no step only if bodies came or went and none moved. */
    bool (*has_stepped)(void *context);
    /* Returns whether a body collides with, or detects, a proxy that has this filter. */
    bool (*meets_filter)(void *context, uint64_t handle, uint64_t group, uint64_t mask);
    /* Returns whether a body collides with, or detects, the dynamic body `other`. */
    bool (*meets_body)(void *context, uint64_t handle, uint64_t other);
    uint64_t group, mask; /* The collision filter until tread_engine_set_filter changes it. */
} TreadHost;

/* Makes a wrapper from an adapter's callbacks, which it copies. `allocator` may be NULL. Gives
 * TREAD_NULL_ARGUMENT if one of the first five is NULL. */
TREAD_API TreadStatus tread_engine_create(const TreadHost *host, const TreadAllocator *allocator,
                                          TreadEngine **engine);

#endif
