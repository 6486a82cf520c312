/* TreadWalker3D. */
#include "agent/controls.h"
#include "agent/own_shape.h"
#include "agent/stepping.h"
#include "agent/warnings.h"
#include "nodes/all.h"
#include "nodes/body.h"

typedef struct Walker {
    Body body;
    TreadWalker state;
    TreadWalkerCommand command;
    ObjectId root_motion;
} Walker;

static TreadWalkerTuning tuning_of(const Agent *agent) {
    TreadWalkerTuning tuning = tunings_of(agent)->walker;
    tuning.gravity *= agent_gravity_scale(agent);
    return tuning;
}

static TreadStatus place(Agent *agent, const Transform3D *transform, TreadQuery *query) {
    Walker *self = (Walker *)agent;
    const TreadWalkerTuning tuning = tuning_of(agent);
    if (!agent->is_spawned) {
        const TreadSpawn spawn = agent_spawn_at(agent, transform);
        controls_spawn(agent, spawn.yaw);
        self->body.shown_velocity = (Vector3){0, 0, 0};
        return tread_walker_spawn(&self->state, &tuning, spawn, query);
    }
    const TreadPose pose = pose_of(transform);
    if (!basis_equals(&transform->basis, &agent->placed.basis)) {
        self->state.yaw = self->command.yaw = yaw_in(self->state.mover.frame, pose.rotation);
    }
    return vector3_equals(transform->origin, agent->placed.origin)
               ? SUCCESS
               : tread_walker_teleport(&self->state, &tuning, pose.position, query);
}

static TreadQuat from_quaternion(Quaternion q) { return (TreadQuat){q.x, q.y, q.z, q.w}; }

/* Root motion is along the axes of the mixer's root node, and covers the mixer's last frame. */
static void drive_by_root_motion(Walker *self, Object *mixer, bool faces_movement) {
    NodePath path = AnimationMixer_get_root_node(mixer);
    Object *root = Node_get_node_or_null(mixer, path);
    value_free(TYPE(NODE_PATH), &path);
    const double seconds = AnimationMixer_get_callback_mode_process(mixer) ==
                                   AnimationMixer_ANIMATION_CALLBACK_MODE_PROCESS_IDLE
                               ? Node_get_process_delta_time(mixer)
                               : Node_get_physics_process_delta_time(mixer);
    TreadVec3 motion = from_vector3(AnimationMixer_get_root_motion_position(mixer));
    if (!AnimationMixer_is_root_motion_local(mixer)) {
        const Quaternion turned = AnimationMixer_get_root_motion_rotation_accumulator(mixer);
        motion = tread_rotate(inverse_of(from_quaternion(turned)), motion);
    }
    const Transform3D transform = Node3D_get_global_transform(
        object_is(root, Node3D_TAG) ? root : node_of(&self->body.agent));
    const Affine axes = affine_of(&transform);
    self->command.drive.flags |= TREAD_DRIVE_HORIZONTAL;
    self->command.drive.velocity =
        tread_scale(affine_vector(&axes, motion), seconds > 0 ? 1 / seconds : 0);
    const double turn =
        yaw_in(NO_ROTATION, from_quaternion(AnimationMixer_get_root_motion_rotation(mixer)));
    *(faces_movement ? &self->state.yaw : &self->command.yaw) +=
        seconds > 0 ? turn * Node_get_physics_process_delta_time(mixer) / seconds : 0;
}

static TreadStatus step(Agent *agent, TreadQuery *query, double dt, Outcome *outcome) {
    Walker *self = (Walker *)agent;
    TreadWalker *state = &self->state;
    const TreadWalkerTuning tuning = tuning_of(agent);
    state->mover.filter = agent_filter(agent);
    state->mover.id = state->mover.filter.ignore;
    state->up = agent_up(agent, state->up);
    const TreadVec3 change = body_take_velocity_change(&self->body);
    if (tread_length(change) != 0) {
        agent_check(agent, tread_walker_push(state, change));
    }
    Object *mixer = object_from_id(self->root_motion);
    if (mixer != NULL && Node_is_inside_tree(mixer) &&
        (self->command.drive.flags & (TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_JUMP)) == 0) {
        drive_by_root_motion(self, mixer, tuning.face_movement != 0);
    }
    const TreadWalkerCommand command = controls_take_command(agent);
    const TreadStatus status =
        tread_walker_step_and_report(state, &tuning, &command, query, dt, &outcome->report);
    outcome->forces = state->forces;
    outcome->events = state->events;
    return status;
}

static void show(Agent *agent) {
    Walker *self = (Walker *)agent;
    const TreadMover *mover = &self->state.mover;
    agent->outcome.load = self->state.load;
    agent_move_anchor(agent, self->state.motion.current);
    body_show(&self->body, footing_of(mover, tunings_of(agent)->walker.max_slope_degrees),
              mover->velocity);
}

static TreadSubject subject(const Agent *agent) {
    return tread_walker_subject(&((const Walker *)agent)->state, &tunings_of(agent)->walker);
}

static TreadStatus encode(Agent *agent, void *bytes, size_t capacity, size_t *size) {
    return tread_walker_encode(&((Walker *)agent)->state, bytes, capacity, size);
}

static TreadStatus decode(Agent *agent, const void *bytes, size_t size) {
    return tread_walker_decode(&((Walker *)agent)->state, bytes, size, NULL);
}

static double walker_get_current_height(const Walker *self) {
    const Agent *agent = &self->body.agent;
    return agent->is_spawned ? self->state.height : tunings_of(agent)->walker.height;
}

static void publish(void *user, Record *record) {
    const Walker *self = user;
    const TreadWalkerTuning *tuning = &tunings_of(user)->walker;
    TreadCharacter character = tread_walker_character(&self->state, tuning);
    if (agent_needs_placing(user)) {
        const Transform3D transform = Node3D_get_global_transform(node_of(user));
        const TreadPose pose = pose_of(&transform);
        character = (TreadCharacter){.feet = pose.position,
                                     .up = up_of(pose.rotation),
                                     .radius = tuning->radius,
                                     .height = walker_get_current_height(self),
                                     .ignored_layers = ~agent_filter(user).mask};
    }
    publish_character(user, record, character);
}

static OwnShape shape(const Agent *agent) {
    return standing_capsule(tunings_of(agent)->walker.radius,
                            walker_get_current_height((const Walker *)agent));
}

static const AgentType WALKER = {WALKER_TUNING, place,  step,    show,          subject,
                                 encode,        decode, publish, .shape = shape};

static void init(void *instance) {
    Walker *self = instance;
    agent_init(instance, &WALKER);
    self->body.agent.command = &self->command;
}

static void warn(void *instance, PackedStringArray *warnings) {
    const Walker *self = instance;
    agent_warn(instance, warnings);
    warn_of_status(warnings, tread_walker_check_tuning(&tunings_of(instance)->walker));
    Object *mixer = object_from_id(self->root_motion);
    if (mixer != NULL) {
        NodePath track = AnimationMixer_get_root_motion_track(mixer);
        warn_if(warnings, take_text(TYPE(NODE_PATH), &track).chars[0] == '\0',
                "The node in root_motion has no root motion track, so the walker cannot move.");
    }
}

static void walker_push(Walker *self, Vector3 velocity) {
    Agent *agent = &self->body.agent;
    if (agent_settle(agent, "push()")) {
        agent_check(agent, tread_walker_push(&self->state, from_vector3(velocity)));
    }
}

static void walker_attach_rope(Walker *self, Vector3 anchor, double length) {
    Agent *agent = &self->body.agent;
    if (!agent_settle(agent, "attach_rope()")) {
        return;
    }
    const TreadMover *mover = &self->state.mover;
    const TreadVec3 centre = along(mover->position, up_of(mover->frame), self->state.height / 2);
    const TreadRope rope = {length == -1 ? tread_length(tread_sub(from_vector3(anchor), centre))
                                         : length,
                            from_vector3(anchor), ZERO_VECTOR};
    if (rope.length > 0 && rope.length <= 1000 && isfinite(tread_length(rope.anchor))) {
        self->command.rope = rope;
    } else {
        log_error(node_of(agent), "a rope needs a finite anchor, and a length of up to 1,000 m");
    }
}

static void walker_detach_rope(Walker *self) { self->command.rope = (TreadRope){.length = 0}; }

static bool walker_wants_jump(const Walker *self) {
    return tread_walker_wants_jump(&self->state, &self->command);
}

#include <walker.api.h>

const Class WALKER_CLASS = {
    &API, "CharacterBody3D", sizeof(Walker), init, agent_destroy, agent_notify, warn};
