#include "agent/agent.h"

#include <stdio.h>

/* Tread's nodes step after ordinary nodes, so that platforms have moved and input has been set. */
#define LATE_PRIORITY 100

Agent *agent_of(Object *object) {
    Instance *instance = instance_of(object);
    return instance != NULL && instance->class->destroy == agent_destroy ? (Agent *)instance : NULL;
}

void agent_init(Agent *agent, const AgentType *type) {
    agent->type = type;
    agent->auto_step = true;
    agent->occupant = (Occupant){.node = node_of(agent), .publish = type->publish, .user = agent};
    if (type->step != NULL && Node_get_physics_process_priority(node_of(agent)) == 0) {
        Node_set_physics_process_priority(node_of(agent), LATE_PRIORITY);
    }
}

void agent_destroy(void *instance) {
    Agent *agent = instance;
    space_leave(&agent->occupant);
    if (agent->type->release != NULL) {
        agent->type->release(agent);
    }
    object_release(agent->tuning);
    object_release(agent->collision);
}

bool agent_check(Agent *agent, TreadStatus status) {
    if (status.code != TREAD_OK && status.message != agent->last_error) {
        log_error(node_of(agent), status.message);
        agent->last_error = status.message;
    }
    return status.code == TREAD_OK;
}

bool agent_is_live(const Agent *agent, const char *call) {
    if (agent->occupant.space == NULL) {
        Text message;
        snprintf(message.chars, sizeof message.chars,
                 "%s works only on a node that is in the tree of a running game", call);
        log_error(node_of(agent), message.chars);
    }
    return agent->occupant.space != NULL;
}

Object *anchor_of(const Agent *agent) {
    return agent->type->anchor != NULL ? agent->type->anchor(agent) : node_of(agent);
}

bool agent_needs_placing(const Agent *agent) {
    Object *anchor = anchor_of(agent);
    if (!agent->is_spawned || anchor == NULL) {
        return true;
    }
    /* Godot moves a rigid body, so its controller follows it in each step. */
    if (agent->type->publish == NULL) {
        return false;
    }
    const Transform3D transform = Node3D_get_global_transform(anchor);
    return !transform_equals(&transform, &agent->placed);
}

void agent_move_anchor(Agent *agent, TreadPose pose) {
    Object *anchor = anchor_of(agent);
    if (anchor != NULL) {
        Node3D_set_global_transform(anchor, to_transform(pose));
        /* A parent's transform rounds the result, so it is read back. */
        agent->placed = Node3D_get_global_transform(anchor);
    }
}

TreadFilter agent_filter(const Agent *agent) {
    TreadFilter filter = tread_default_filter();
    const Record *record = occupant_record(&agent->occupant);
    filter.mask = (uint32_t)CollisionObject3D_get_collision_mask(node_of(agent));
    filter.ignore = record != NULL ? record->body.id : TREAD_NO_BODY;
    return filter;
}

TreadVec3 agent_up(const Agent *agent, TreadVec3 present) {
    const TreadVec3 gravity = agent->occupant.mirror->gravity;
    return tread_length(gravity) > 0 ? tread_sub(ZERO_VECTOR, unit(gravity)) : present;
}

double agent_gravity_scale(const Agent *agent) {
    const Mirror *mirror = agent->occupant.mirror;
    return mirror != NULL ? mirror_unit_gravity(mirror) / STANDARD_GRAVITY : 1;
}

TreadSpawn agent_spawn_at(const Agent *agent, const Transform3D *transform) {
    const TreadPose pose = pose_of(transform);
    TreadSpawn spawn = tread_spawn_at(pose.position);
    spawn.up = agent_up(agent, up_of(pose.rotation));
    spawn.yaw = yaw_in(rotation_to(spawn.up), pose.rotation);
    spawn.filter = agent_filter(agent);
    spawn.id = spawn.filter.ignore;
    return spawn;
}

uint32_t published_layers(const Agent *agent) {
    return PhysicsServer3D_body_get_space(agent->occupant.record->rid) != 0
               ? (uint32_t)CollisionObject3D_get_collision_layer(node_of(agent))
               : 0;
}

void publish_character(Agent *agent, Record *record, TreadCharacter character) {
    Mirror *mirror = agent->occupant.mirror;
    character.id = record->body.id;
    character.layers =
        agent->occupant.has_turn ? published_layers(agent) : record->character.layers;
    record->character = character;
    mirror->character_layers |= character.layers;
    if (character.radius > 0 && tread_world_publish(mirror->world, &character).code == TREAD_OK) {
        record->is_in_world = true;
    } else {
        record_withdraw(mirror, record);
    }
}

TreadClock frame_clock(Object *node) {
    /* Godot keeps the rate of ticks when time is scaled, and scales their length. */
    const double tick_seconds = Node_get_physics_process_delta_time(node);
    TreadClock clock =
        tread_clock(tick_seconds > 0 ? fmax(1 / tick_seconds, 1)
                                     : (double)Engine_get_physics_ticks_per_second());
    clock.frame_seconds = fmin(Node_get_process_delta_time(node), clock.longest_frame);
    clock.blend = fmin(fmax(Engine_get_physics_interpolation_fraction(), 0), 1);
    return clock;
}

Object *agent_get_tuning(const Agent *agent) { return agent->tuning; }

void agent_set_tuning(Agent *agent, Object *tuning) {
    set_tuning_property(node_of(agent), &agent->tuning, tuning, agent->type->tuning);
}
