#include "nodes/character_mover.h"
#include "agent/stepping.h"
#include "mirror/bodies.h"

#include <tread/custom.h>

/* Godot lets a floor be this many radians steeper than floor_max_angle. */
#define FLOOR_ANGLE_SLACK 0.01
#define MAX_SLOPE_DEGREES 85

/* A script that moves the node by less than this many metres only nudges it. */
#define TELEPORT_DISTANCE 1.0

/* A capsule whose feet move by less than this many metres within its node has not moved. */
#define SAME_OFFSET 1e-4

/* The three linear bits of PhysicsServer3D.BodyAxis. */
#define LINEAR_AXES 7

TreadVec3 character_up(const Character *self) {
    return unit(from_vector3(CharacterBody3D_get_up_direction(node_of(&self->body.agent))));
}

double character_yaw(const Character *self, const Transform3D *transform) {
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

TreadStatus character_read_node(Character *self, const Transform3D *transform) {
    const Agent *agent = &self->body.agent;
    const TreadVec3 up = character_up(self);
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

TreadVec3 character_feet_at(const Character *self, const Transform3D *transform) {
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
    const TreadVec3 feet = character_feet_at(self, transform);
    const TreadVec3 drift = drift_to_keep(self);
    *is_teleport = !self->body.agent.is_spawned ||
                   tread_length(tread_sub(feet, self->mover.position)) > TELEPORT_DISTANCE;
    const TreadStatus status = tread_mover_place(&self->mover, &self->tuning, feet, query);
    if (status.code != TREAD_OK || !*is_teleport) {
        self->mover.ride.drift = drift;
        return status;
    }
    return tread_motion_place(&self->motion, &self->mover, &self->tuning,
                              character_yaw(self, transform));
}

TreadStatus character_follow_node(Character *self, const Transform3D *transform, TreadQuery *query,
                                  bool *is_teleport) {
    const Agent *agent = &self->body.agent;
    const Capsule last = self->capsule;
    const TreadStatus status = character_read_node(self, transform);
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

void character_limit_platforms(Character *self) {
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

TreadVec3 character_read_velocity(Character *self) {
    Object *node = node_of(&self->body.agent);
    const bool has_locks = PhysicsBody3D_get_axis_lock(node, LINEAR_AXES);
    for (unsigned axis = 0; axis < 3; axis++) {
        self->is_locked[axis] = has_locks && PhysicsBody3D_get_axis_lock(node, 1U << axis);
    }
    return with_locks(self, from_vector3(CharacterBody3D_get_velocity(node)), ZERO_VECTOR);
}

void character_find_contacts(Body *body) {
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

TreadStatus character_ride_and_move(Character *self, const Transform3D *transform,
                                    TreadVec3 velocity, double dt) {
    Occupant *occupant = &self->body.agent.occupant;
    TreadQuery *query = space_open(occupant);
    bool is_teleport = false;
    const bool was_on_floor = self->body.agent.is_spawned && self->mover.ground.touching;
    TreadStatus status = character_follow_node(self, transform, query, &is_teleport);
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
                                                         character_yaw(self, transform))
                                   : status;
}
