/* TreadCharacter3D: the node, with CharacterBody3D's methods and Godot's own move as a fallback. */
#include "agent/stepping.h"
#include "agent/warnings.h"
#include "mirror/bodies.h"
#include "nodes/all.h"
#include "nodes/character_mover.h"

#include <tread/custom.h>

/* The longest move that the mover takes, in m. */
#define MAX_TRAVEL 1e4

/* Where Godot does not see the floor as Tread does, it is asked again once in this many moves. */
#define MOVES_PER_CORRECTION 16

/* At any upward speed, Godot's own move lets go of the floor. This one is in m/s. */
#define LIFT_SPEED 0.01

static TreadStatus place(Agent *agent, const Transform3D *transform, TreadQuery *query) {
    bool is_teleport = false;
    return character_follow_node((Character *)agent, transform, query, &is_teleport);
}

/* `transform` is the node's present one. */
static void show_from(Character *self, Transform3D transform) {
    Agent *agent = &self->body.agent;
    Object *node = node_of(agent);
    const Vector3 origin = to_vector3(tread_sub(self->mover.position, self->capsule.offset));
    if (!vector3_equals(origin, transform.origin)) {
        transform.origin = origin;
        Node3D_set_global_transform(node, transform);
        /* A parent's transform rounds the result, so it is read back. */
        transform = Node3D_get_global_transform(node);
    }
    agent->placed = transform;
    agent->origin_offset = tread_rotate(inverse_of(self->motion.current.rotation),
                                        tread_scale(self->capsule.offset, -1));
    body_show(&self->body, footing_of(&self->mover, self->tuning.max_slope_degrees),
              self->mover.velocity);
}

static void show(Agent *agent) {
    show_from((Character *)agent, Node3D_get_global_transform(node_of(agent)));
}

/* The mover only follows here, so that cameras and other characters still see the body. */
static bool move_natively(Character *self) {
    Agent *agent = &self->body.agent;
    const bool has_collided = CharacterBody3D_move_and_slide(node_of(agent));
    const Transform3D transform = Node3D_get_global_transform(node_of(agent));
    body_show_native(&self->body);
    agent->outcome.dt = 0;
    const TreadQuat frame = self->mover.frame;
    self->mover = tread_default_mover();
    self->mover.frame = frame;
    self->is_flying = false;
    character_read_node(self, &transform);
    self->mover.position = character_feet_at(self, &transform);
    self->mover.ground.touching = CharacterBody3D_is_on_floor(node_of(agent));
    self->mover.ground.normal = self->mover.ground_face = self->body.floor_normal;
    const TreadStatus status = (agent->is_spawned ? tread_motion_record : tread_motion_place)(
        &self->motion, &self->mover, &self->tuning, character_yaw(self, &transform));
    agent->is_spawned = status.code == TREAD_OK;
    /* No origin equals this one, so Tread's next move starts by placing the mover. */
    agent->placed.origin.x = INFINITY;
    return has_collided;
}

/* A script that holds the node as a CharacterBody3D gets Godot's own is_on_floor(). Only a move by
 * Godot can change that answer, so one is made and taken back whenever the answer is wrong. */
static void correct_native_floor(Character *self) {
    Agent *agent = &self->body.agent;
    Object *node = node_of(agent);
    const bool is_on_floor = self->mover.ground.touching;
    if (!agent->occupant.has_turn) {
        return;
    }
    if (CharacterBody3D_is_on_floor(node) == is_on_floor || !space_is_readable(&agent->occupant)) {
        self->disagreements = 0;
        return;
    }
    if (self->disagreements++ % MOVES_PER_CORRECTION != 0) {
        return;
    }
    const Transform3D transform = Node3D_get_transform(node);
    if (is_on_floor) {
        CharacterBody3D_apply_floor_snap(node);
    } else {
        CharacterBody3D_set_velocity(node,
                                     to_vector3(tread_scale(up_of(self->mover.frame), LIFT_SPEED)));
        CharacterBody3D_move_and_slide(node);
        CharacterBody3D_set_velocity(node, self->body.shown_velocity);
    }
    Node3D_set_transform(node, transform);
    agent->placed = Node3D_get_global_transform(node);
}

static TreadStatus check_move(const Transform3D *transform, double travel, double dt) {
    if (!(dt > 0 && dt <= 1)) {
        return FAILURE("move_and_slide()'s delta must be above 0 and at most 1 s");
    }
    if (!(travel <= MAX_TRAVEL)) {
        return FAILURE("the velocity must be finite, and move the body at most 10 km in a tick");
    }
    return tread_length(from_vector3(transform->origin)) <= TREAD_MAX_COORDINATE
               ? SUCCESS
               : FAILURE("the position must be finite");
}

static bool character_move_and_slide(Character *self, double delta) {
    Agent *agent = &self->body.agent;
    Object *node = node_of(agent);
    if (!agent_is_live(agent, "move_and_slide()")) {
        return false;
    }
    double dt = delta;
    if (delta == -1) {
        dt = Engine_is_in_physics_frame() ? Node_get_physics_process_delta_time(node)
                                          : fmin(Node_get_process_delta_time(node), 1);
    }
    const Transform3D transform = Node3D_get_global_transform(node);
    const TreadVec3 velocity = character_read_velocity(self);
    const double travel = tread_length(velocity) * dt;
    if (dt == 0 || !agent_check(agent, check_move(&transform, travel, dt))) {
        return false;
    }

    space_begin_step(&agent->occupant,
                     capsule_reach(character_feet_at(self, &transform), up_of(self->mover.frame),
                                   self->capsule.radius, self->capsule.height, travel),
                     delta != -1);
    if (!self->is_enabled ||
        CharacterBody3D_get_motion_mode(node) == CharacterBody3D_MOTION_MODE_FLOATING) {
        return move_natively(self);
    }
    const TreadStatus status = character_ride_and_move(self, &transform, velocity, dt);
    /* Godot lets a body stand where it does not fit, and games rely on that. */
    if (status.code == TREAD_NO_ROOM || !agent_check(agent, status)) {
        return move_natively(self);
    }
    agent->is_spawned = true;
    agent->last_error = NULL;
    character_limit_platforms(self);
    show_from(self, transform);
    correct_native_floor(self);
    if (delta == -1 || agent->occupant.is_first_in_frame) {
        apply_forces(agent->occupant.mirror, &agent->outcome.forces);
    }
    return self->mover.ground.touching || self->mover.obstacle.touching ||
           !vector3_equals(to_vector3(self->before.velocity), self->body.shown_velocity);
}

static void character_apply_floor_snap(Character *self) {
    Agent *agent = &self->body.agent;
    if (!agent_settle(agent, "apply_floor_snap()") || self->mover.ground.touching) {
        return;
    }
    const TreadVec3 down = tread_scale(up_of(self->mover.frame),
                                       -CharacterBody3D_get_floor_snap_length(node_of(agent)));
    character_find_contacts(&self->body);
    TreadMover snapped = self->mover;
    snapped.velocity = snapped.ride.drift = ZERO_VECTOR;
    TreadReport report;
    const TreadStatus status =
        tread_mover_move_and_report(&snapped, &self->tuning, down, space_open(&agent->occupant),
                                    agent->occupant.mirror->tick_seconds, &report);
    space_close(&agent->occupant);
    if (agent_check(agent, status) && snapped.ground.touching) {
        snapped.velocity = from_vector3(CharacterBody3D_get_velocity(node_of(agent)));
        report.velocity = agent->outcome.report.velocity;
        self->mover = snapped;
        agent->outcome.report = report;
        show(agent);
    }
}

static TreadSubject subject(const Agent *agent) {
    const Character *self = (const Character *)agent;
    return (TreadSubject){self->motion,       self->mover.velocity, self->mover.ride.drift,
                          self->mover.ground, self->capsule.radius, TREAD_WALKING};
}

/* A character that is not moving itself still blocks others, from wherever its node is. */
static void publish(void *user, Record *record) {
    Character *self = user;
    Agent *agent = user;
    const Transform3D transform = Node3D_get_global_transform(node_of(agent));
    TreadCharacter character = tread_mover_character(&self->mover, &self->tuning);
    character.ignored_layers = ~self->mover.filter.mask;
    uint32_t shape_count = self->capsule.shape_count;
    if (!agent->is_spawned || agent->occupant.tick + 1 != agent->occupant.mirror->tick ||
        !vector3_equals(transform.origin, agent->placed.origin)) {
        const TreadVec3 up = character_up(self);
        const Capsule capsule = fit_capsule(node_of(agent), &transform, up);
        shape_count = capsule.shape_count;
        character =
            (TreadCharacter){.feet = tread_add(from_vector3(transform.origin), capsule.offset),
                             .up = up,
                             .radius = capsule.radius,
                             .height = capsule.height,
                             .ignored_layers = ~agent_filter(agent).mask};
    }
    character.radius = shape_count > 0 ? character.radius : 0;
    publish_character(agent, record, character);
}

static TreadStatus encode(Agent *agent, void *bytes, size_t capacity, size_t *size) {
    TreadMover mover = ((Character *)agent)->mover;
    mover.velocity = from_vector3(CharacterBody3D_get_velocity(node_of(agent)));
    return tread_mover_encode(&mover, bytes, capacity, size);
}

static TreadStatus decode(Agent *agent, const void *bytes, size_t size) {
    Character *self = (Character *)agent;
    const TreadStatus status = tread_mover_decode(&self->mover, bytes, size, NULL);
    if (status.code == TREAD_OK) {
        const Transform3D transform = Node3D_get_global_transform(node_of(agent));
        character_read_node(self, &transform);
        tread_motion_place(&self->motion, &self->mover, &self->tuning,
                           character_yaw(self, &transform));
        /* The restored mover is what others must meet, as if it had just stepped. */
        agent->occupant.tick = agent->occupant.mirror->tick;
    }
    return status;
}

static const AgentType CHARACTER = {.tuning = NO_TUNING,
                                    .place = place,
                                    .show = show,
                                    .subject = subject,
                                    .encode = encode,
                                    .decode = decode,
                                    .publish = publish};

static void init(void *instance) {
    Character *self = instance;
    const TreadWalkerTuning *walker = &default_tunings()->walker;
    agent_init(instance, &CHARACTER);
    self->mover = tread_default_mover();
    self->capsule = (Capsule){.radius = walker->radius, .height = walker->height};
    self->body.find_contacts = character_find_contacts;
    self->floor_layers = TREAD_ALL_LAYERS;
    self->is_enabled = true;
    self->step_height = walker->step_height;
    self->mass = walker->mass;
    self->push_force = walker->push_force;
}

static void warn(void *instance, PackedStringArray *warnings) {
    Object *node = node_of(instance);
    agent_warn(instance, warnings);
    if (!Node_is_inside_tree(node)) {
        return;
    }
    const Transform3D transform = Node3D_get_global_transform(node);
    const Capsule capsule = fit_capsule(node, &transform, character_up(instance));
    warn_if(warnings, capsule.shape_count > 0 && !capsule.is_exact,
            "The shape is not an upright capsule. Tread moves the capsule that fits inside it, so "
            "its corners may overlap walls. Use a CapsuleShape3D.");
    warn_if(warnings, capsule.shape_count > 1,
            "Several shapes are enabled, and Tread moves only the first capsule.");
    warn_if(
        warnings, capsule.radius < 0.05 || capsule.radius > 10,
        "The capsule's radius must be from 0.05 to 10 m. Godot's own code will move this body.");
}

static Object *character_get_tread_model(const Character *self) {
    return agent_get_model(&self->body.agent);
}

static void character_set_tread_model(Character *self, Object *model) {
    agent_set_model(&self->body.agent, model);
}

static bool character_get_tread_crushed(const Character *self) { return self->mover.is_crushed; }

static PackedByteArray character_get_tread_state(Character *self) {
    return agent_get_state(&self->body.agent);
}

static void character_set_tread_state(Character *self, PackedByteArray bytes) {
    agent_set_state(&self->body.agent, bytes);
}

#include <character.api.h>

const Class CHARACTER_CLASS = {
    &API, "CharacterBody3D", sizeof(Character), init, agent_destroy, agent_notify, warn};
