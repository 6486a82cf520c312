/* TreadHover3D. Godot's physics moves the body, and Tread gives it forces. */
#include "agent/controls.h"
#include "agent/stepping.h"
#include "agent/warnings.h"
#include "mirror/bodies.h"
#include "nodes/all.h"

/* A body that is this many metres from where its velocity would have taken it was teleported. */
#define TELEPORT_DISTANCE 1.0

typedef struct Hover {
    Agent agent;
    TreadHover state;
    TreadHoverCommand command;
    TreadVec3 centre, velocity; /* The body's, at the last step. */
} Hover;

static TreadHoverTuning tuning_of(const Agent *agent) {
    TreadHoverTuning tuning = tunings_of(agent)->hover;
    tuning.gravity *= agent_gravity_scale(agent);
    return tuning;
}

static OwnShape shape(const Agent *agent) {
    const TreadHoverTuning *tuning = &tunings_of(agent)->hover;
    return (OwnShape){tuning->radius,
                      {2 * tuning->radius, tuning->height, 2 * tuning->radius},
                      tuning->ride_height + tuning->height / 2};
}

/* Tread takes the capsule's centre as the body's origin. */
static TreadPose centred(const Agent *agent, TreadPose feet) {
    return (TreadPose){along(feet.position, up_of(feet.rotation), agent->shape.centre_height),
                       feet.rotation};
}

/* Tread expects one gravity everywhere, and makes up the difference in a gravity area itself. So
 * Godot gives the body none, and each step adds its weight. */
static void set_up_body(Object *node) {
    Object *material = object_new("PhysicsMaterial");
    PhysicsMaterial_set_friction(material, 0);
    RigidBody3D_set_physics_material_override(node, material);
    object_release(material);
    RigidBody3D_set_linear_damp_mode(node, RigidBody3D_DAMP_MODE_REPLACE);
    RigidBody3D_set_angular_damp_mode(node, RigidBody3D_DAMP_MODE_REPLACE);
    RigidBody3D_set_linear_damp(node, 0);
    RigidBody3D_set_angular_damp(node, 0);
    RigidBody3D_set_gravity_scale(node, 0);
    RigidBody3D_set_can_sleep(node, false);
}

static TreadStatus place(Agent *agent, const Transform3D *transform, TreadQuery *query) {
    Hover *self = (Hover *)agent;
    if (agent->is_spawned) {
        return SUCCESS;
    }
    const TreadHoverTuning tuning = tuning_of(agent);
    set_up_body(node_of(agent));
    TreadSpawn spawn = agent_spawn_at(agent, transform);
    controls_spawn(agent, spawn.yaw);
    /* Godot frees a rigid body that overlaps something, so no place is refused. */
    spawn.filter.mask = 0;
    TreadPose pose;
    const TreadStatus status = tread_hover_spawn(&self->state, &tuning, spawn, query, &pose);
    self->centre = pose.position;
    self->velocity = ZERO_VECTOR;
    return status;
}

static TreadStatus follow_body(Hover *self, const TreadHoverTuning *tuning, const TreadBody *body,
                               double dt) {
    const TreadVec3 expected = along(self->centre, self->velocity, dt);
    const double reach = TELEPORT_DISTANCE + tread_length(body->rigid.velocity) * dt;
    self->centre = body->pose.position;
    self->velocity = body->rigid.velocity;
    return tread_length(tread_sub(body->pose.position, expected)) > reach
               ? tread_hover_teleported(&self->state, tuning, body->pose)
               : tread_hover_follow(&self->state, tuning, body->pose);
}

static TreadStatus step(Agent *agent, TreadQuery *query, double dt, Outcome *outcome) {
    Hover *self = (Hover *)agent;
    Object *node = node_of(agent);
    const TreadHoverTuning tuning = tuning_of(agent);
    const TreadHoverCommand command = controls_take_command(agent);
    if ((float)tuning.mass != (float)RigidBody3D_get_mass(node)) {
        RigidBody3D_set_mass(node, tuning.mass);
    }
    const Record *record = wake_body(agent->occupant.mirror, CollisionObject3D_get_rid(node));
    TreadBody body = record->body;
    body.pose = centred(agent, body.pose);
    body.last_pose = centred(agent, body.last_pose);
    TreadStatus status = follow_body(self, &tuning, &body, dt);
    /* A frozen body takes no forces. */
    if (status.code != TREAD_OK || body.kind != TREAD_KIND_LOOSE) {
        return status;
    }
    self->state.filter = agent_filter(agent);
    self->state.up = agent_up(agent, self->state.up);
    status = tread_hover_step_and_report(&self->state, &tuning, &command, &body, query, dt,
                                         &outcome->report);
    outcome->events = self->state.events;
    outcome->forces = self->state.forces;
    TreadForce *own = &outcome->forces.items[0];
    own->force = along(own->force, self->state.up, -tuning.gravity / body.rigid.inverse_mass);
    return status;
}

static void show(Agent *agent) { agent->outcome.load = ((Hover *)agent)->state.load; }

static TreadSubject subject(const Agent *agent) {
    return tread_hover_subject(&((const Hover *)agent)->state, &tunings_of(agent)->hover);
}

static TreadStatus encode(Agent *agent, void *bytes, size_t capacity, size_t *size) {
    return tread_hover_encode(&((Hover *)agent)->state, bytes, capacity, size);
}

static TreadStatus decode(Agent *agent, const void *bytes, size_t size) {
    set_up_body(node_of(agent));
    return tread_hover_decode(&((Hover *)agent)->state, bytes, size, NULL);
}

static const AgentType HOVER = {HOVER_TUNING, place,  step,   show,
                                subject,      encode, decode, .shape = shape};

static void init(void *instance) {
    Hover *self = instance;
    agent_init(instance, &HOVER);
    self->agent.command = &self->command;
}

static void warn(void *instance, PackedStringArray *warnings) {
    agent_warn(instance, warnings);
    warn_of_status(warnings, tread_hover_check_tuning(&tunings_of(instance)->hover));
    warn_if(warnings, RigidBody3D_is_using_custom_integrator(node_of(instance)),
            "With a custom integrator, Godot ignores the forces that move this body.");
}

static bool hover_is_on_floor(const Hover *self) { return self->state.ground.touching; }

static Vector3 hover_get_floor_normal(const Hover *self) {
    return to_vector3(self->state.ground.normal);
}

#include <hover.api.h>

const Class HOVER_CLASS = {&API,          "RigidBody3D", sizeof(Hover), init,
                           agent_destroy, agent_notify,  warn};
