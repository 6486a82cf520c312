#include "agent/controls.h"
#include "agent/stepping.h"

Vector2 controls_get_input_move(const Agent *agent) {
    return (Vector2){(float)agent->command->right, (float)-agent->command->forward};
}

void controls_set_input_move(Agent *agent, Vector2 stick) {
    agent->command->right = stick.x;
    agent->command->forward = -stick.y;
}

double controls_get_look_yaw(const Agent *agent) {
    if (agent->has_look || !Node_is_inside_tree(node_of(agent))) {
        return agent->command->yaw;
    }
    const Transform3D transform = Node3D_get_global_transform(node_of(agent));
    return yaw_in(NO_ROTATION, pose_of(&transform).rotation);
}

void controls_set_look_yaw(Agent *agent, double yaw) {
    agent->command->yaw = yaw;
    agent->has_look = true;
}

double controls_get_look_pitch(const Agent *agent) { return agent->command->pitch; }

void controls_set_look_pitch(Agent *agent, double pitch) { agent->command->pitch = pitch; }

PackedByteArray controls_get_command(Agent *agent) {
    unsigned char bytes[TREAD_MAX_ENCODED];
    size_t size = 0;
    TreadWalkerCommand command = *agent->command;
    command.yaw = controls_get_look_yaw(agent);
    agent_check(agent, tread_walker_command_encode(&command, bytes, sizeof bytes, &size));
    return bytes_new(bytes, size);
}

void controls_set_command(Agent *agent, PackedByteArray bytes) {
    size_t size;
    const void *given = bytes_of(&bytes, &size);
    const TreadStatus status = tread_walker_command_decode(agent->command, given, size, NULL);
    if (status.code != TREAD_OK) {
        log_error(node_of(agent), status.message);
    } else {
        agent->has_look = true;
    }
}

Object *controls_get_carried(const Agent *agent) {
    const Mirror *mirror = agent->occupant.mirror;
    Object *load = mirror != NULL ? mirror_object(mirror, agent->outcome.load) : NULL;
    return object_is(load, Node3D_TAG) ? load : NULL;
}

void controls_steer(Agent *agent, Vector3 direction) {
    const TreadQuat frame =
        agent->is_spawned ? agent->type->subject(agent).motion.frame : NO_ROTATION;
    const TreadQuat facing =
        tread_quat_mul(frame, tread_look_rotation((TreadLook){controls_get_look_yaw(agent), 0}));
    const TreadVec3 local = tread_rotate(inverse_of(facing), from_vector3(direction));
    const double length = fmax(sqrt(local.x * local.x + local.z * local.z), 1);
    agent->command->right = local.x / length;
    agent->command->forward = -local.z / length;
}

void controls_drive(Agent *agent, Vector3 velocity, int64_t flags) {
    TreadDrive *drive = &agent->command->drive;
    drive->flags = (uint32_t)flags | (drive->flags & TREAD_DRIVE_FACING);
    drive->velocity = from_vector3(velocity);
}

void controls_drive_facing(Agent *agent, double yaw) {
    agent->command->drive.flags |= TREAD_DRIVE_FACING;
    agent->command->drive.yaw = yaw;
}

void controls_spawn(Agent *agent, double yaw) {
    if (!agent->has_look) {
        controls_set_look_yaw(agent, yaw);
    }
}

TreadWalkerCommand controls_take_command(Agent *agent) {
    const TreadWalkerCommand command = *agent->command;
    agent->command->drive = (TreadDrive){.flags = 0};
    return command;
}
