/* TreadCharacter3D: CharacterBody3D's move_and_slide, on Tread's mover. */
#include "agent/stepping.h"
#include "agent/warnings.h"
#include "mirror/bodies.h"
#include "nodes/all.h"
#include "nodes/body.h"
#include "nodes/capsule.h"

#include <tread/custom.h>

/* Godot lets a floor be this many radians steeper than floor_max_angle. */
#define FLOOR_ANGLE_SLACK 0.01
#define MAX_SLOPE_DEGREES 85

/* A script that moves the node by less than this many metres only nudges it. */
#define TELEPORT_DISTANCE 1.0

/* A capsule whose feet move by less than this many metres within its node has not moved. */
#define SAME_OFFSET 1e-4

/* The longest move that the mover takes, in m. */
#define MAX_TRAVEL 1e4

/* Where Godot does not see the floor as Tread does, it is asked again once in this many moves. */
#define MOVES_PER_CORRECTION 16

/* At any upward speed, Godot's own move lets go of the floor. This one is in m/s. */
#define LIFT_SPEED 0.01

/* The three linear bits of PhysicsServer3D.BodyAxis. */
#define LINEAR_AXES 7

typedef struct Character {
    Body body;
    TreadMover mover;
    TreadMotion motion;
    Capsule capsule;
    TreadMoverTuning tuning;
    /* A list of contacts takes as long as the move, so none is made until a script asks for one.
     * That first list comes from making the last move again, from `before`. */
    bool lists_contacts;
    TreadMover before;
    TreadVec3 displacement;
    bool has_reshaped; /* Whether the capsule has ever changed its size or its place in the node. */
    uint32_t
        disagreements;     /* The moves in a row after which Godot's own is_on_floor() was wrong. */
    uint32_t floor_layers; /* The layers of the platforms that carry the body. */
    bool is_flying;        /* Whether the last ride was in the air, with no landing since. */
    bool is_locked[3];
    bool is_enabled;
    double step_height, mass, push_force;
} Character;

static TreadVec3 up_direction(const Character *self) {
    return unit(from_vector3(CharacterBody3D_get_up_direction(node_of(&self->body.agent))));
}

static double yaw_of(const Character *self, const Transform3D *transform) {
    const TreadVec3 back = tread_rotate(inverse_of(self->mover.frame), affine_of(transform).z);
    return atan2(back.x, back.z);
}

/* In a crowd, a capsule that has never changed in its node is read only in the node's turn. */
static void read_capsule(Character *self, const Transform3D *transform, TreadVec3 up) {
    const Agent *agent = &self->body.agent;
    if (agent->is_spawned && !agent->occupant.has_turn && !self->has_reshaped) {
        return;
    }
    const Capsule last = self->capsule;
    const Capsule next = fit_capsule(node_of(agent), transform, up);
    self->capsule = next;
    self->has_reshaped =
        self->has_reshaped ||
        (agent->is_spawned && (next.radius != last.radius || next.height != last.height ||
                               next.shape_count != last.shape_count ||
                               tread_length(tread_sub(next.offset, last.offset)) >= SAME_OFFSET));
}

/* Reads every setting that the node shares with the mover. */
static TreadStatus read_node(Character *self, const Transform3D *transform) {
    const Agent *agent = &self->body.agent;
    const TreadVec3 up = up_direction(self);
    const double slope = CharacterBody3D_get_floor_max_angle(node_of(agent)) + FLOOR_ANGLE_SLACK;
    read_capsule(self, transform, up);
    self->tuning =
        (TreadMoverTuning){self->capsule.radius, self->capsule.height, self->step_height,
                           fmin(slope / TREAD_DEGREES, MAX_SLOPE_DEGREES), self->capsule.is_flat};
    self->mover.filter = agent_filter(agent);
    self->mover.id = self->mover.filter.ignore;
    self->mover.mass = self->mass;
    if ((self->mover.filter.mask & agent->occupant.mirror->character_layers) == 0) {
        self->mover.filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER;
    }
    if (self->capsule.shape_count == 0) {
        self->mover.filter.mask = 0;
    }
    const bool has_turned = tread_length(tread_sub(up, up_of(self->mover.frame))) > 1e-7;
    return has_turned ? tread_mover_set_up(&self->mover, up) : SUCCESS;
}

static TreadVec3 feet_at(const Character *self, const Transform3D *transform) {
    return tread_add(from_vector3(transform->origin), self->capsule.offset);
}

/* As in Godot, a platform that has been freed passes on no velocity. */
static TreadVec3 drift_to_keep(const Character *self) {
    const TreadRide *ride = &self->mover.ride;
    const bool is_freed = ride->carrier != TREAD_NO_BODY &&
                          map_get(&self->body.agent.occupant.mirror->by_id, ride->carrier) == NULL;
    return is_freed ? ZERO_VECTOR : ride->drift;
}

/* Puts the mover where the node is. A small move keeps the platform and the camera's smoothing. */
static TreadStatus put_mover(Character *self, const Transform3D *transform, TreadQuery *query,
                             bool *is_teleport) {
    const TreadVec3 feet = feet_at(self, transform);
    const TreadVec3 drift = drift_to_keep(self);
    *is_teleport = !self->body.agent.is_spawned ||
                   tread_length(tread_sub(feet, self->mover.position)) > TELEPORT_DISTANCE;
    const TreadStatus status = tread_mover_place(&self->mover, &self->tuning, feet, query);
    if (status.code != TREAD_OK || !*is_teleport) {
        self->mover.ride.drift = drift;
        return status;
    }
    return tread_motion_place(&self->motion, &self->mover, &self->tuning, yaw_of(self, transform));
}

/* Follows whatever the game has done to the node and its shape since the last move. */
static TreadStatus follow_node(Character *self, const Transform3D *transform, TreadQuery *query,
                               bool *is_teleport) {
    const Agent *agent = &self->body.agent;
    const Capsule last = self->capsule;
    const TreadStatus status = read_node(self, transform);
    if (status.code != TREAD_OK) {
        return status;
    }
    if (!agent->is_spawned || !vector3_equals(transform->origin, agent->placed.origin)) {
        return put_mover(self, transform, query, is_teleport);
    }
    const TreadVec3 up = up_of(self->mover.frame);
    const TreadVec3 shift = tread_sub(self->capsule.offset, last.offset);
    /* A script that crouches by resizing the shape keeps its feet on the floor, as in Godot. */
    if (tread_length(shift) >= SAME_OFFSET &&
        !(self->mover.ground.touching && tread_length(across(shift, up)) < SAME_OFFSET &&
          tread_dot(shift, up) <= CharacterBody3D_get_floor_snap_length(node_of(agent)))) {
        return put_mover(self, transform, query, is_teleport);
    }
    const bool has_grown = self->capsule.height > last.height || self->capsule.radius > last.radius;
    bool fits = true;
    const TreadStatus tested =
        has_grown ? tread_mover_fits(&self->mover, &self->tuning, query, &fits) : SUCCESS;
    return fits ? tested : put_mover(self, transform, query, is_teleport);
}

static TreadStatus place(Agent *agent, const Transform3D *transform, TreadQuery *query) {
    bool is_teleport = false;
    return follow_node((Character *)agent, transform, query, &is_teleport);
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

/* Applies platform_floor_layers and platform_on_leave. */
static void limit_platforms(Character *self) {
    const Agent *agent = &self->body.agent;
    TreadRide *ride = &self->mover.ride;
    if (agent->outcome.report.has_left_ground) {
        const int64_t on_leave = CharacterBody3D_get_platform_on_leave(node_of(agent));
        const TreadVec3 up = up_of(self->mover.frame);
        if (on_leave == CharacterBody3D_PLATFORM_ON_LEAVE_DO_NOTHING) {
            ride->drift = ZERO_VECTOR;
        } else if (on_leave == CharacterBody3D_PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY &&
                   tread_dot(ride->drift, up) < 0) {
            ride->drift = across(ride->drift, up);
        }
    }
    if (agent->occupant.has_turn) {
        self->floor_layers = (uint32_t)CharacterBody3D_get_platform_floor_layers(node_of(agent));
    }
    const Record *carrier = self->floor_layers != TREAD_ALL_LAYERS
                                ? map_get(&agent->occupant.mirror->by_id, ride->carrier)
                                : NULL;
    if (carrier != NULL && (carrier->body.layers & self->floor_layers) == 0) {
        ride->carrier = TREAD_NO_BODY;
        ride->drift = ZERO_VECTOR;
    }
}

/* Returns `free` with each locked axis taken from `locked`. */
static TreadVec3 with_locks(const Character *self, TreadVec3 free, TreadVec3 locked) {
    return tread_vec3(self->is_locked[0] ? locked.x : free.x,
                      self->is_locked[1] ? locked.y : free.y,
                      self->is_locked[2] ? locked.z : free.z);
}

static TreadVec3 read_velocity(Character *self) {
    Object *node = node_of(&self->body.agent);
    const bool has_locks = PhysicsBody3D_get_axis_lock(node, LINEAR_AXES);
    for (unsigned axis = 0; axis < 3; axis++) {
        self->is_locked[axis] = has_locks && PhysicsBody3D_get_axis_lock(node, 1U << axis);
    }
    return with_locks(self, from_vector3(CharacterBody3D_get_velocity(node)), ZERO_VECTOR);
}

static void find_contacts(Body *body) {
    Character *self = (Character *)body;
    Agent *agent = &body->agent;
    if (!self->lists_contacts && agent->outcome.dt > 0 && agent->occupant.space != NULL) {
        TreadReport report = agent->outcome.report;
        tread_mover_move_and_report(&self->before, &self->tuning, self->displacement,
                                    space_open(&agent->occupant), agent->outcome.dt, &report);
        space_close(&agent->occupant);
        agent->outcome.report = report;
        const Footing footing = footing_of(&self->mover, self->tuning.max_slope_degrees);
        sort_contacts(body, &footing);
    }
    self->lists_contacts = true;
}

/* The mover lands with its velocity in the world unchanged, so its own velocity loses the new
 * floor's. Godot's does not, and a script with momentum would be thrown backward. So only the
 * inherited velocity that the floor lacks is added. */
static void land(Character *self) {
    const TreadVec3 up = up_of(self->mover.frame);
    const TreadVec3 inherited = across(self->before.ride.drift, up);
    const TreadVec3 floor_velocity = across(self->mover.ride.drift, up);
    const TreadVec3 direction = unit(inherited);
    const double shared =
        fmin(fmax(tread_dot(floor_velocity, direction), 0), tread_length(inherited));
    self->mover.velocity =
        along(tread_add(self->mover.velocity, floor_velocity), direction, -shared);
    self->is_flying = false;
}

/* An outcome is mostly lists, which take long to clear or copy. So it is written in place. */
static TreadStatus move(Character *self, TreadVec3 velocity, TreadQuery *query, double dt) {
    Agent *agent = &self->body.agent;
    Outcome *outcome = &agent->outcome;
    outcome->dt = dt;
    outcome->report.count = outcome->forces.count = 0;
    TreadMover *mover = &self->mover;
    const TreadMover *before = &self->before;
    mover->velocity = velocity;
    self->before = *mover;
    self->displacement = tread_scale(velocity, outcome->dt);
    const TreadStatus status =
        self->lists_contacts
            ? tread_mover_move_and_report(mover, &self->tuning, self->displacement, query,
                                          outcome->dt, &outcome->report)
            : tread_mover_move(mover, &self->tuning, self->displacement, query, outcome->dt);
    if (status.code != TREAD_OK) {
        return status;
    }
    if (self->is_flying && mover->ground.touching) {
        land(self);
    }
    mover->position = with_locks(self, mover->position, before->position);
    mover->velocity = with_locks(self, mover->velocity, ZERO_VECTOR);
    const TreadVec3 moved =
        tread_add(tread_sub(mover->position, before->position), before->ride.shift);
    outcome->report.velocity = tread_scale(moved, 1 / outcome->dt);
    outcome->report.has_left_ground = before->ground.touching && !mover->ground.touching;
    const TreadVec3 wanted = across(velocity, up_of(mover->frame));
    mover->heading = unit(wanted);
    mover->wanted_speed = fmin(tread_length(wanted), 1000);
    const TreadScene scene = tread_world_scene(agent->occupant.mirror->world);
    if ((scene.holds(scene.context) & TREAD_KIND_LOOSE) == 0) {
        return status;
    }
    const TreadPush push = {velocity, self->push_force,
                            tread_length(agent->occupant.mirror->gravity)};
    return tread_mover_forces(mover, &self->tuning, push, query, outcome->dt, &outcome->forces);
}

/* Lowers the mover to a floor within floor_snap_length, as Godot does after a script has lifted or
 * tilted the body. A platform that is going down is already a tick's travel further away. */
static TreadStatus regain_floor(Character *self, TreadQuery *query, double dt) {
    TreadMover *mover = &self->mover;
    const TreadVec3 up = up_of(mover->frame);
    const TreadVec3 drift = mover->ride.drift;
    const double depth = CharacterBody3D_get_floor_snap_length(node_of(&self->body.agent)) +
                         fmax(-tread_dot(drift, up) * dt, 0);
    TreadMover probe = *mover;
    probe.velocity = probe.ride.drift = ZERO_VECTOR;
    TreadStatus status =
        tread_mover_move(&probe, &self->tuning, tread_scale(up, -depth), query, dt);
    if (status.code == TREAD_OK && probe.ground.touching) {
        status = tread_mover_place(mover, &self->tuning, probe.position, query);
        mover->ride.drift = drift;
    }
    return status;
}

/* A second move in one tick does not ride the platform again, and nor does a move after a
 * teleport. */
static TreadStatus ride_and_move(Character *self, const Transform3D *transform, TreadVec3 velocity,
                                 double dt) {
    Occupant *occupant = &self->body.agent.occupant;
    TreadQuery *query = space_open(occupant);
    bool is_teleport = false;
    const bool was_on_floor = self->body.agent.is_spawned && self->mover.ground.touching;
    TreadStatus status = follow_node(self, transform, query, &is_teleport);
    if (status.code == TREAD_OK && was_on_floor && !self->mover.ground.touching && !is_teleport &&
        tread_dot(velocity, up_of(self->mover.frame)) <= 0) {
        status = regain_floor(self, query, dt);
    }
    if (status.code == TREAD_OK && occupant->is_first_in_tick && !is_teleport) {
        self->mover.velocity = velocity;
        const double ride_dt = Engine_is_in_physics_frame() ? dt : occupant->mirror->tick_seconds;
        status = tread_mover_ride(&self->mover, &self->tuning, query, ride_dt);
        self->is_flying = !self->mover.ground.touching;
        /* A body that has left a lift gains the lift's vertical speed. */
        const TreadVec3 up = up_of(self->mover.frame);
        velocity = along(velocity, up, tread_dot(tread_sub(self->mover.velocity, velocity), up));
    } else {
        self->mover.ride.shift = ZERO_VECTOR;
    }
    if (status.code == TREAD_OK) {
        status = move(self, velocity, query, dt);
    }
    space_close(occupant);
    return status.code == TREAD_OK ? tread_motion_record(&self->motion, &self->mover, &self->tuning,
                                                         yaw_of(self, transform))
                                   : status;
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
    read_node(self, &transform);
    self->mover.position = feet_at(self, &transform);
    self->mover.ground.touching = CharacterBody3D_is_on_floor(node_of(agent));
    self->mover.ground.normal = self->mover.ground_face = self->body.floor_normal;
    const TreadStatus status = (agent->is_spawned ? tread_motion_record : tread_motion_place)(
        &self->motion, &self->mover, &self->tuning, yaw_of(self, &transform));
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
    const TreadVec3 velocity = read_velocity(self);
    const double travel = tread_length(velocity) * dt;
    if (dt == 0 || !agent_check(agent, check_move(&transform, travel, dt))) {
        return false;
    }

    space_begin_step(&agent->occupant,
                     capsule_reach(feet_at(self, &transform), up_of(self->mover.frame),
                                   self->capsule.radius, self->capsule.height, travel),
                     delta != -1);
    if (!self->is_enabled ||
        CharacterBody3D_get_motion_mode(node) == CharacterBody3D_MOTION_MODE_FLOATING) {
        return move_natively(self);
    }
    const TreadStatus status = ride_and_move(self, &transform, velocity, dt);
    /* Godot lets a body stand where it does not fit, and games rely on that. */
    if (status.code == TREAD_NO_ROOM || !agent_check(agent, status)) {
        return move_natively(self);
    }
    agent->is_spawned = true;
    agent->last_error = NULL;
    limit_platforms(self);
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
    find_contacts(&self->body);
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
        const TreadVec3 up = up_direction(self);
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
        read_node(self, &transform);
        tread_motion_place(&self->motion, &self->mover, &self->tuning, yaw_of(self, &transform));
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
    self->body.find_contacts = find_contacts;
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
    const Capsule capsule = fit_capsule(node, &transform, up_direction(instance));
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
