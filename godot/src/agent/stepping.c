#include "agent/stepping.h"
#include "agent/own_shape.h"
#include "agent/signals.h"
#include "agent/warnings.h"
#include "mirror/bodies.h"

#include <string.h>

TreadBox capsule_reach(TreadVec3 feet, TreadVec3 up, double radius, double height, double travel) {
    return box_union(box_around(along(feet, up, radius), radius + travel),
                     box_around(along(feet, up, height - radius), radius + travel));
}

static TreadBox reach_of(const Agent *agent, double dt) {
    if (agent_needs_placing(agent)) {
        const TreadVec3 origin = from_vector3(Node3D_get_global_position(node_of(agent)));
        return box_around(isfinite(tread_length(origin)) ? origin : ZERO_VECTOR, 1);
    }
    const TreadSubject subject = agent->type->subject(agent);
    return capsule_reach(subject.motion.current.position, up_of(subject.motion.current.rotation),
                         subject.radius, subject.motion.height,
                         tread_length(tread_add(subject.velocity, subject.drift)) * fmin(dt, 1));
}

static bool place_if_moved(Agent *agent, TreadQuery *query) {
    Object *anchor = anchor_of(agent);

    if (anchor == NULL || !agent_needs_placing(agent)) {
        return anchor != NULL;
    }
    const Transform3D transform = Node3D_get_global_transform(anchor);
    if (!agent_check(agent, agent->type->place(agent, &transform, query))) {
        /* A teleport that fails leaves the controller, and so its node, where it was. */
        return agent->is_spawned;
    }
    agent->is_spawned = true;
    agent->placed = transform;
    return true;
}

bool agent_settle(Agent *agent, const char *call) {
    if (!agent_is_live(agent, call)) {
        return false;
    }
    if (!agent_needs_placing(agent)) {
        return true;
    }
    space_catch_up(&agent->occupant);
    const bool is_placed = place_if_moved(agent, space_open(&agent->occupant));
    space_close(&agent->occupant);
    return is_placed;
}

void agent_step(Agent *agent, double delta) {
    const double dt = delta == -1 ? Node_get_physics_process_delta_time(node_of(agent)) : delta;
    /* No time passes while Engine.time_scale is 0. */
    if (!agent_is_live(agent, "step()") || dt == 0) {
        return;
    }
    Occupant *occupant = &agent->occupant;
    space_begin_step(occupant, reach_of(agent, dt > 0 ? dt : 0), true);
    TreadQuery *query = space_open(occupant);
    Outcome outcome = {.dt = dt};
    const bool is_placed = place_if_moved(agent, query);
    const TreadGait last_gait = agent->type->subject(agent).gait;
    const bool has_stepped =
        is_placed && agent_check(agent, agent->type->step(agent, query, dt, &outcome));
    space_close(occupant);
    if (!has_stepped) {
        return;
    }
    agent->outcome = outcome;
    agent->last_error = NULL;
    agent->type->show(agent);
    update_own_shape(agent);
    /* A rollback steps many times in a frame, but Godot's physics steps once. */
    if (occupant->is_first_in_frame) {
        apply_forces(occupant->mirror, &outcome.forces);
    }
    emit_step_signals(agent, last_gait);
}

void agent_teleport(Agent *agent, Vector3 position) {
    Object *anchor = anchor_of(agent);
    if (!isfinite(tread_length(from_vector3(position)))) {
        log_error(node_of(agent), "teleport() needs a finite position");
    } else if (agent_is_live(agent, "teleport()") && anchor != NULL) {
        Node3D_set_global_position(anchor, position);
        Node_reset_physics_interpolation(anchor);
    }
}

PackedByteArray bytes_new(const void *bytes, size_t size) {
    PackedByteArray array = {{0}};
    if (size > 0) {
        PackedByteArray_resize(&array, (int64_t)size);
        memcpy(godot.packed_byte_array_operator_index(&array, 0), bytes, size);
    }
    return array;
}

const void *bytes_of(PackedByteArray *array, size_t *size) {
    *size = (size_t)PackedByteArray_size(array);
    return *size > 0 ? (const void *)godot.packed_byte_array_operator_index_const(array, 0) : "";
}

static size_t encode(Agent *agent, unsigned char bytes[TREAD_MAX_ENCODED]) {
    size_t size = 0;
    agent_check(agent, agent->type->encode(agent, bytes, TREAD_MAX_ENCODED, &size));
    return size;
}

PackedByteArray agent_get_state(Agent *agent) {
    unsigned char bytes[TREAD_MAX_ENCODED];
    /* The editor and the debugger read every property, so no space is no error here. */
    const bool has_state = agent->occupant.space != NULL && agent_settle(agent, "state");
    return bytes_new(bytes, has_state ? encode(agent, bytes) : 0);
}

void agent_set_state(Agent *agent, PackedByteArray bytes) {
    size_t size;
    const void *given = bytes_of(&bytes, &size);
    if ((size == 0 && agent->occupant.space == NULL) || !agent_is_live(agent, "setting state")) {
        return;
    }
    unsigned char present[TREAD_MAX_ENCODED];
    const bool is_same = !agent_needs_placing(agent) && encode(agent, present) == size &&
                         memcmp(present, given, size) == 0;
    const TreadStatus status = agent->type->decode(agent, given, size);
    if (status.code != TREAD_OK) {
        log_error(node_of(agent), status.message);
        return;
    }
    agent->is_spawned = true;
    const TreadContact ground = agent->type->subject(agent).ground;
    agent->outcome = (Outcome){
        .report = {.count = ground.touching ? 1 : 0,
                   .collisions = {{agent->type->subject(agent).motion.current.position,
                                   ground.normal, .body = ground.body, .is_ground = true}}}};
    agent->type->show(agent);
    update_own_shape(agent);
    if (!is_same) {
        space_rewind(&agent->occupant);
    }
}

StringName agent_get_gait(const Agent *agent) {
    return name_new(tread_gait_name(agent->type->subject(agent).gait));
}

static TreadStatus draw_figure(Agent *agent, const TreadClock *clock) {
    Object *model = drawn_take(&agent->model, node_of(agent), true);
    if (model == NULL) {
        return SUCCESS;
    }
    const TreadSubject subject = agent->type->subject(agent);
    const TreadStatus status =
        tread_figure_update(&agent->figure, &default_tunings()->camera, &subject, clock);
    if (status.code == TREAD_OK) {
        TreadPose pose = agent->figure.pose;
        pose.position = tread_add(pose.position, tread_rotate(pose.rotation, agent->origin_offset));
        place_drawn(model, pose, &agent->model.rest);
    }
    return status;
}

static void draw(Agent *agent) {
    if (agent->is_spawned && agent->occupant.space != NULL &&
        (agent->type->draw != NULL || agent->model.node + agent->model.taken != 0)) {
        const TreadClock clock = frame_clock(node_of(agent));
        agent_check(agent,
                    (agent->type->draw != NULL ? agent->type->draw : draw_figure)(agent, &clock));
    }
}

static void start_processing(Agent *agent) {
    Node_set_physics_process_internal(node_of(agent), true);
    if (agent->type->step != NULL) {
        Node_set_physics_process(node_of(agent), true);
    }
    if (agent->type->draw != NULL || agent->model.node != 0) {
        Node_set_process_internal(node_of(agent), true);
    }
}

void agent_set_model(Agent *agent, Object *model) {
    set_node_property(agent, &agent->model.node, model, "Node3D");
    if (model != NULL && !Engine_is_editor_hint()) {
        Node_set_process_internal(node_of(agent), true);
    }
}

Object *agent_get_model(const Agent *agent) { return object_from_id(agent->model.node); }

void agent_notify(void *instance, int32_t what) {
    Agent *agent = instance;
    /* Godot sends this one after the node's own script has had its _physics_process. */
    if (what == Node_NOTIFICATION_PHYSICS_PROCESS) {
        if (agent->type->step != NULL && agent->auto_step && agent->occupant.space != NULL) {
            agent_step(agent, -1);
        }
    } else if (what == Node_NOTIFICATION_INTERNAL_PHYSICS_PROCESS) {
        Node_set_physics_process_internal(node_of(agent), watch_setup(agent));
    } else if (what == Node_NOTIFICATION_INTERNAL_PROCESS) {
        draw(agent);
    } else if (what == Node3D_NOTIFICATION_ENTER_WORLD ||
               (what == Object_NOTIFICATION_EXTENSION_RELOADED &&
                Node_is_inside_tree(node_of(agent)))) {
        update_own_shape(agent);
        if (!Engine_is_editor_hint() && agent->occupant.space == NULL) {
            space_join(&agent->occupant);
            start_processing(agent);
        }
    } else if (what == Node3D_NOTIFICATION_EXIT_WORLD) {
        space_leave(&agent->occupant);
        agent->is_spawned = false;
    } else if (what == Node_NOTIFICATION_CHILD_ORDER_CHANGED && Engine_is_editor_hint()) {
        Node_update_configuration_warnings(node_of(agent));
    }
}
