/* TreadXRBody3D. The controller's anchor is the XROrigin3D above the node. */
#include "agent/controls.h"
#include "agent/own_shape.h"
#include "agent/stepping.h"
#include "agent/warnings.h"
#include "nodes/all.h"
#include "nodes/body.h"
#include "nodes/trackers.h"

typedef struct XrBody {
    Body body;
    TreadXr state;
    TreadXrCommand command;
    TreadXrView view;
    TreadXrArc arc;
    bool reads_controllers;
} XrBody;

static TreadXrTuning tuning_of(const Agent *agent) {
    TreadXrTuning tuning = tunings_of(agent)->xr;
    tuning.gravity *= agent_gravity_scale(agent);
    return tuning;
}

static Object *anchor(const Agent *agent) {
    Object *node = Node_get_parent(node_of(agent));
    while (node != NULL && !object_is(node, XROrigin3D_TAG)) {
        node = Node_get_parent(node);
    }
    return node;
}

/* The player's feet go to the origin, wherever in the room the player stands. */
static TreadStatus place(Agent *agent, const Transform3D *transform, TreadQuery *query) {
    XrBody *self = (XrBody *)agent;
    const TreadXrTuning tuning = tuning_of(agent);
    const TreadSpawn spawn = agent_spawn_at(agent, transform);
    if (agent->is_spawned) {
        const bool has_only_turned = vector3_equals(transform->origin, agent->placed.origin);
        return tread_xr_teleport(
            &self->state, &tuning, has_only_turned ? self->state.mover.position : spawn.feet,
            yaw_in(self->state.mover.frame, pose_of(transform).rotation), query);
    }
    Node3D_set_as_top_level(node_of(agent), true);
    Node_set_physics_interpolation_mode(anchor(agent), Node_PHYSICS_INTERPOLATION_MODE_OFF);
    read_tracked_poses(&self->command);
    return tread_xr_spawn(&self->state, &tuning, spawn, self->command.parts[TREAD_XR_HEAD], query);
}

static TreadStatus step(Agent *agent, TreadQuery *query, double dt, Outcome *outcome) {
    XrBody *self = (XrBody *)agent;
    TreadMover *mover = &self->state.mover;
    const TreadXrTuning tuning = tuning_of(agent);
    const TreadMover before = *mover;
    mover->filter = agent_filter(agent);
    mover->id = mover->filter.ignore;
    read_tracked_poses(&self->command);
    if (self->reads_controllers) {
        read_tracked_input(&self->command);
    }
    const TreadStatus status = tread_xr_step(&self->state, &tuning, &self->command, query, dt);
    outcome->events = self->state.events;
    outcome->forces = self->state.forces;
    const TreadVec3 wanted = along(before.velocity, mover->heading, tuning.walk_speed);
    outcome->report = report_contacts(&self->state.motion, before.ground, mover->ground,
                                      mover->obstacle, wanted, dt);
    return status;
}

static void show(Agent *agent) {
    XrBody *self = (XrBody *)agent;
    const TreadMover *mover = &self->state.mover;
    agent_move_anchor(agent, self->state.origin);
    Node3D_set_global_transform(node_of(agent), to_transform(self->state.motion.current));
    body_show(&self->body, footing_of(mover, tunings_of(agent)->xr.max_slope_degrees),
              mover->velocity);
}

static TreadSubject subject(const Agent *agent) {
    const TreadXr *rig = &((const XrBody *)agent)->state;
    return (TreadSubject){rig->motion,       rig->mover.velocity,          rig->mover.ride.drift,
                          rig->mover.ground, tunings_of(agent)->xr.radius, rig->gait};
}

static TreadStatus encode(Agent *agent, void *bytes, size_t capacity, size_t *size) {
    return tread_xr_encode(&((XrBody *)agent)->state, bytes, capacity, size);
}

static TreadStatus decode(Agent *agent, const void *bytes, size_t size) {
    Node3D_set_as_top_level(node_of(agent), true);
    return tread_xr_decode(&((XrBody *)agent)->state, bytes, size, NULL);
}

static void publish(void *user, Record *record) {
    const XrBody *self = user;
    publish_character(user, record,
                      self->body.agent.is_spawned
                          ? tread_xr_character(&self->state, &tunings_of(user)->xr)
                          : (TreadCharacter){.radius = 0});
}

static OwnShape shape(const Agent *agent) {
    const TreadXrTuning *tuning = &tunings_of(agent)->xr;
    return standing_capsule(tuning->radius, agent->is_spawned
                                                ? ((const XrBody *)agent)->state.motion.height
                                                : tuning->height);
}

static TreadStatus draw(Agent *agent, const TreadClock *clock) {
    XrBody *self = (XrBody *)agent;
    /* An origin that the game has moved stays there for the next step to see. */
    if (agent_needs_placing(agent)) {
        return SUCCESS;
    }
    const TreadXrTuning tuning = tuning_of(agent);
    TreadXrCommand command = self->command;
    read_tracked_poses(&command);
    TreadQuery *query = space_open(&agent->occupant);
    TreadStatus status = tread_xr_view(&self->state, &tuning, &command, clock, query, &self->view);
    self->arc = (TreadXrArc){.verdict = TREAD_XR_NO_AIM};
    if (status.code == TREAD_OK && self->state.is_aiming) {
        status = tread_xr_aim(&self->state, &tuning, &command, query, &self->arc);
    }
    space_close(&agent->occupant);
    if (status.code == TREAD_OK) {
        agent_move_anchor(agent, self->view.origin);
    }
    return status;
}

static const AgentType XR_BODY = {XR_TUNING, place,   step,  show, subject,         encode,
                                  decode,    publish, shape, draw, .anchor = anchor};

static void init(void *instance) {
    XrBody *self = instance;
    agent_init(instance, &XR_BODY);
    self->reads_controllers = true;
    self->command.has_focus = true;
}

static void warn(void *instance, PackedStringArray *warnings) {
    agent_warn(instance, warnings);
    warn_of_status(warnings, tread_xr_check_tuning(&tunings_of(instance)->xr));
    warn_if(warnings, Node_is_inside_tree(node_of(instance)) && anchor(instance) == NULL,
            "This node must be under an XROrigin3D, which it moves.");
}

BUTTON_PROPERTY(xr, XrBody, input_jump, command.jump)
BUTTON_PROPERTY(xr, XrBody, input_teleport, command.teleport)
BUTTON_PROPERTY(xr, XrBody, input_left_grip, command.grips[0])
BUTTON_PROPERTY(xr, XrBody, input_right_grip, command.grips[1])

static Vector2 xr_get_input_move(const XrBody *self) {
    return (Vector2){(float)self->command.right, (float)self->command.forward};
}

static void xr_set_input_move(XrBody *self, Vector2 stick) {
    self->command.right = stick.x;
    self->command.forward = stick.y;
}

static bool xr_get_blocked(const XrBody *self) {
    return (self->state.halts & TREAD_XR_BLOCKED) != 0;
}

static PackedVector3Array xr_get_teleport_arc(const XrBody *self) {
    PackedVector3Array points = {{0}};
    for (uint32_t i = 0; i < self->arc.point_count; i++) {
        PackedVector3Array_push_back(&points, to_vector3(self->arc.points[i]));
    }
    return points;
}

static bool xr_get_can_teleport(const XrBody *self) {
    return self->arc.verdict == TREAD_XR_CAN_LAND;
}

static Vector3 xr_get_teleport_target(const XrBody *self) { return to_vector3(self->arc.feet); }

static void tap(TreadButton *button) {
    tread_button_set(button, true);
    tread_button_set(button, false);
}

static void xr_recentre(XrBody *self) { tap(&self->command.recentre); }
static void xr_calibrate(XrBody *self) { tap(&self->command.calibrate); }

#include <xr_body.api.h>

const Class XR_BODY_CLASS = {
    &API, "CharacterBody3D", sizeof(XrBody), init, agent_destroy, agent_notify, warn};
