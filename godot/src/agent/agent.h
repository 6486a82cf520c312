/* What all of Tread's moving nodes have in common. An agent is one such node's data. */
#ifndef TREAD_GODOT_AGENT_H
#define TREAD_GODOT_AGENT_H

#include "agent/drawn.h"
#include "mirror/space.h"
#include "tunings/tuning.h"

#include <tread/encoding.h>
#include <tread/figure.h>

#define SUCCESS ((TreadStatus){TREAD_OK, 0, ""})
#define FAILURE(message) ((TreadStatus){TREAD_BAD_VALUE, 0, message})

typedef struct Agent Agent;

/* What a step did, besides changing the state. */
typedef struct Outcome {
    double dt;
    TreadReport report;
    TreadForces forces;
    uint32_t events;
    TreadBodyId load; /* The body that is being carried. */
    bool has_finished_lap;
} Outcome;

/* The shape that stands for a node in Godot's physics: a capsule, or a box if `radius` is 0. */
typedef struct OwnShape {
    double radius;
    TreadVec3 size;
    double centre_height;
} OwnShape;

/* What differs from one class of node to another. The members marked optional may be NULL. */
typedef struct AgentType {
    TuningKind tuning;
    /* Spawns the controller where `transform` is, or teleports it there if it has been spawned. */
    TreadStatus (*place)(Agent *agent, const Transform3D *transform, TreadQuery *query);
    /* Optional: without it, the game's script moves the node. */
    TreadStatus (*step)(Agent *agent, TreadQuery *query, double dt, Outcome *outcome);
    /* Writes the controller's state to the node. */
    void (*show)(Agent *agent);
    TreadSubject (*subject)(const Agent *agent);
    TreadStatus (*encode)(Agent *agent, void *bytes, size_t capacity, size_t *size);
    TreadStatus (*decode)(Agent *agent, const void *bytes, size_t size);
    /* Optional, as in Occupant. */
    void (*publish)(void *agent, Record *record);
    /* Optional: without it, the node has a CollisionShape3D. */
    OwnShape (*shape)(const Agent *agent);
    /* Optional: places what is drawn, in each frame. The default draws `model` as a figure. */
    TreadStatus (*draw)(Agent *agent, const TreadClock *clock);
    /* Optional: returns the node whose transform places the controller, if not the agent's own. */
    Object *(*anchor)(const Agent *agent);
    /* Optional: frees what the class's own data holds. */
    void (*release)(Agent *agent);
} AgentType;

struct Agent {
    Instance instance;
    const AgentType *type;
    Occupant occupant;
    Object *tuning;
    Object *collision; /* The TreadCollision3D that was last returned, or NULL. */
    bool is_spawned;
    bool auto_step;
    bool has_warned;        /* Whether the node's configuration warnings are in the log. */
    const char *last_error; /* An error that repeats in each tick is logged once. */
    Transform3D placed;     /* Where the anchor was left. If it is elsewhere, the game moved it. */
    OwnShape shape;
    Outcome outcome; /* The last step's. */
    Drawn model;
    TreadFigure figure;
    TreadVec3 origin_offset; /* From the feet to the node's origin, along the body's own axes. */
    TreadWalkerCommand *command; /* NULL unless the controller takes this kind of command. */
    bool has_look; /* Whether the command's yaw has been set. Until then, it is the node's. */
};

/* Returns the agent of one of Tread's moving nodes, or NULL for any other object. */
Agent *agent_of(Object *object);

void agent_init(Agent *agent, const AgentType *type);

/* This is the `destroy` of every agent's Class. */
void agent_destroy(void *instance);

static inline Object *node_of(const Agent *agent) { return agent->instance.object; }

static inline const TreadTunings *tunings_of(const Agent *agent) {
    return values_of(agent->tuning);
}

/* Logs a failure, unless it is the same as the last. Returns whether the status is a success. */
bool agent_check(Agent *agent, TreadStatus status);

/* Returns whether the node is in a running game, and logs an error about `call` if not. */
bool agent_is_live(const Agent *agent, const char *call);

/* Returns the node whose transform places the controller, or NULL if there is none. */
Object *anchor_of(const Agent *agent);

/* Returns whether the controller is yet to be spawned, or the game has moved its anchor. */
bool agent_needs_placing(const Agent *agent);

/* Sets the anchor's transform, and remembers that this was no teleport. */
void agent_move_anchor(Agent *agent, TreadPose pose);

/* Returns the node's collision mask, with every kind of body but volumes. */
TreadFilter agent_filter(const Agent *agent);

/* Returns the up direction outside gravity areas, or `present` if the space has no gravity. */
TreadVec3 agent_up(const Agent *agent, TreadVec3 present);

/* Returns the factor by which the space's gravity scales a tuning's. */
double agent_gravity_scale(const Agent *agent);

TreadSpawn agent_spawn_at(const Agent *agent, const Transform3D *transform);

/* Returns the layers on which others meet the node. There are none while it is disabled. */
uint32_t published_layers(const Agent *agent);
void publish_character(Agent *agent, Record *record, TreadCharacter character);

/* Returns the clock by which this frame is drawn. */
TreadClock frame_clock(Object *node);

Object *agent_get_tuning(const Agent *agent);
void agent_set_tuning(Agent *agent, Object *tuning);

#endif
