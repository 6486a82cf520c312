/* A program that the build runs as WebAssembly. It prints "GROUP name value" for each offset, size
 * and constant that JavaScript needs. If a member's type changes, the program stops compiling. */
#include "glue.h"

#include <stdio.h>

typedef struct Entry {
    const char *group, *name;
    size_t value;
} Entry;

/* NOLINTBEGIN(bugprone-macro-parentheses): A type cannot be put in parentheses. */
#define AT(group, Struct, name, member, Type)                                                      \
    { #group, #name, _Generic(((Struct *)0)->member, Type : offsetof(Struct, member)) }
/* NOLINTEND(bugprone-macro-parentheses) */

#define VALUE(group, name, value)                                                                  \
    { #group, #name, value }
#define SIZE(group, Struct) VALUE(group, sizeOf, sizeof(Struct))

#define CONTROLLER(group, Struct, Tuning, Command, State)                                          \
    SIZE(group, Struct), AT(group, Struct, world, world, World *),                                 \
        AT(group, Struct, tuning, tuning, Tuning), AT(group, Struct, command, command, Command),   \
        AT(group, Struct, state, state, State),                                                    \
        AT(group, Struct, motion, state.motion, TreadMotion),                                      \
        AT(group, Struct, events, state.events, uint32_t)

#define MOVER(group, Struct)                                                                       \
    AT(group, Struct, ground, state.mover.ground, TreadContact),                                   \
        AT(group, Struct, filter, state.mover.filter, TreadFilter),                                \
        AT(group, Struct, id, state.mover.id, TreadBodyId),                                        \
        AT(group, Struct, obstacle, state.mover.obstacle, TreadContact),                           \
        AT(group, Struct, velocity, state.mover.velocity, TreadVec3),                              \
        AT(group, Struct, volumes, state.mover.volumes, TreadVolumes)

/* JavaScript reads vectors, quaternions and poses as arrays of doubles. */
_Static_assert(offsetof(TreadVec3, z) == 2 * sizeof(double), "a vector is x, y, z");
_Static_assert(offsetof(TreadQuat, w) == 3 * sizeof(double), "a quaternion is x, y, z, w");
_Static_assert(offsetof(TreadPose, position) == 0, "a pose starts with its position");

static const Entry ENTRIES[] = {
    AT(IO, Exchange, item, status.item, uint32_t),
    AT(IO, Exchange, message, status.message, const char *),
    AT(IO, Exchange, seconds, seconds, double),
    AT(IO, Exchange, angle, angle, double),
    AT(IO, Exchange, radius, radius, double),
    AT(IO, Exchange, height, height, double),
    AT(IO, Exchange, right, right, double),
    AT(IO, Exchange, up, up, double),
    AT(IO, Exchange, vector, vector, TreadVec3),
    AT(IO, Exchange, pose, pose, TreadPose),
    AT(IO, Exchange, body, body, TreadBody),
    AT(IO, Exchange, spawn, spawn, TreadSpawn),
    AT(IO, Exchange, filter, filter, TreadFilter),
    AT(IO, Exchange, hit, hit, TreadHit),
    AT(IO, Exchange, role, hints.role, TreadRole),
    AT(IO, Exchange, surface, hints.surface, TreadRole),
    AT(IO, Exchange, isHidden, hints.is_hidden, bool),
    AT(IO, Exchange, isConvex, hints.is_convex, bool),
    AT(IO, Exchange, hash, hash, uint64_t),
    AT(IO, Exchange, size, size, size_t),
    AT(IO, Exchange, bytes, bytes[0], uint8_t),

    AT(POSE, TreadPose, rotation, rotation, TreadQuat),

    AT(BODY, TreadBody, id, id, TreadBodyId),
    AT(BODY, TreadBody, pose, pose, TreadPose),
    AT(BODY, TreadBody, layers, layers, uint32_t),
    AT(BODY, TreadBody, kind, kind, TreadKind),
    AT(BODY, TreadBody, hasMoved, has_moved, bool),
    AT(BODY, TreadBody, grip, grip, double),
    AT(BODY, TreadBody, drag, drag, double),
    AT(BODY, TreadBody, flow, flow, TreadVec3),
    AT(BODY, TreadBody, gravity, gravity, TreadVec3),
    AT(BODY, TreadBody, pull, pull, double),
    AT(BODY, TreadBody, centre, rigid.centre, TreadVec3),
    AT(BODY, TreadBody, velocity, rigid.velocity, TreadVec3),
    AT(BODY, TreadBody, spin, rigid.spin, TreadVec3),
    AT(BODY, TreadBody, inverseMass, rigid.inverse_mass, double),
    AT(BODY, TreadBody, inverseInertia, rigid.inverse_inertia[0], TreadVec3),

    AT(SPAWN, TreadSpawn, feet, feet, TreadVec3),
    AT(SPAWN, TreadSpawn, up, up, TreadVec3),
    AT(SPAWN, TreadSpawn, yaw, yaw, double),
    AT(SPAWN, TreadSpawn, filter, filter, TreadFilter),
    AT(SPAWN, TreadSpawn, id, id, TreadBodyId),

    AT(FILTER, TreadFilter, mask, mask, uint32_t),
    AT(FILTER, TreadFilter, ignore, ignore, TreadBodyId),

    AT(HIT, TreadHit, found, found, bool),
    AT(HIT, TreadHit, fraction, fraction, double),
    AT(HIT, TreadHit, point, point, TreadVec3),
    AT(HIT, TreadHit, normal, normal, TreadVec3),
    AT(HIT, TreadHit, body, body, TreadBodyId),

    AT(CONTACT, TreadContact, touching, touching, bool),
    AT(CONTACT, TreadContact, body, body, TreadBodyId),
    AT(CONTACT, TreadContact, normal, normal, TreadVec3),

    AT(MOTION, TreadMotion, current, current, TreadPose),
    AT(MOTION, TreadMotion, height, height, double),

    AT(BUTTON, TreadButton, held, held, bool),

    AT(VOLUMES, TreadVolumes, count, count, uint32_t),
    AT(VOLUMES, TreadVolumes, visits, visits[0], TreadVisit),

    SIZE(VISIT, TreadVisit),
    AT(VISIT, TreadVisit, body, body, TreadBodyId),
    AT(VISIT, TreadVisit, hasEntered, has_entered, bool),
    AT(VISIT, TreadVisit, hasLeft, has_left, bool),

    AT(FORCES, TreadForces, count, count, uint32_t),
    AT(FORCES, TreadForces, items, items[0], TreadForce),

    SIZE(FORCE, TreadForce),
    AT(FORCE, TreadForce, body, body, TreadBodyId),
    AT(FORCE, TreadForce, force, force, TreadVec3),
    AT(FORCE, TreadForce, torque, torque, TreadVec3),

    SIZE(WORLD, World),
    AT(WORLD, World, newMesh, new_mesh, TreadMesh *),

    SIZE(CLOCK, TreadClock),
    AT(CLOCK, TreadClock, tickSeconds, tick_seconds, double),
    AT(CLOCK, TreadClock, blend, blend, double),

    SIZE(CAMERA, Camera),
    AT(CAMERA, Camera, tuning, tuning, TreadCameraTuning),
    AT(CAMERA, Camera, yaw, look.yaw, double),
    AT(CAMERA, Camera, pitch, look.pitch, double),
    AT(CAMERA, Camera, pose, view.pose, TreadPose),
    AT(CAMERA, Camera, footstep, view.footstep, TreadFootstep),

    CONTROLLER(WALKER, Walker, TreadWalkerTuning, TreadWalkerCommand, TreadWalker),
    MOVER(WALKER, Walker),
    AT(WALKER, Walker, gait, state.gait, TreadGait),
    AT(WALKER, Walker, load, state.load, TreadBodyId),
    AT(WALKER, Walker, forces, state.forces, TreadForces),

    AT(WALKER_COMMAND, TreadWalkerCommand, forward, forward, double),
    AT(WALKER_COMMAND, TreadWalkerCommand, right, right, double),
    AT(WALKER_COMMAND, TreadWalkerCommand, yaw, yaw, double),
    AT(WALKER_COMMAND, TreadWalkerCommand, pitch, pitch, double),

    CONTROLLER(HOVER, Hover, TreadHoverTuning, TreadHoverCommand, TreadHover),
    AT(HOVER, Hover, ground, state.ground, TreadContact),
    AT(HOVER, Hover, filter, state.filter, TreadFilter),
    AT(HOVER, Hover, load, state.load, TreadBodyId),
    AT(HOVER, Hover, volumes, state.volumes, TreadVolumes),
    AT(HOVER, Hover, forces, state.forces, TreadForces),

    CONTROLLER(CAR, Car, TreadCarTuning, TreadCarCommand, TreadCar),
    AT(CAR, Car, ground, state.ground, TreadContact),
    AT(CAR, Car, filter, state.filter, TreadFilter),
    AT(CAR, Car, id, state.id, TreadBodyId),
    AT(CAR, Car, obstacle, state.obstacle, TreadContact),
    AT(CAR, Car, velocity, state.velocity, TreadVec3),
    AT(CAR, Car, volumes, state.volumes, TreadVolumes),
    AT(CAR, Car, forces, state.forces, TreadForces),
    AT(CAR, Car, yaw, state.yaw, double),
    AT(CAR, Car, speed, state.speed, double),
    AT(CAR, Car, sideSpeed, state.side_speed, double),
    AT(CAR, Car, impactSpeed, state.impact.speed, double),
    AT(CAR, Car, view, view.pose, TreadPose),
    AT(CAR, Car, wheels, view.wheels[0], TreadWheel),

    AT(CAR_COMMAND, TreadCarCommand, throttle, throttle, double),
    AT(CAR_COMMAND, TreadCarCommand, brake, brake, double),
    AT(CAR_COMMAND, TreadCarCommand, steer, steer, double),
    AT(CAR_COMMAND, TreadCarCommand, handbrake, handbrake, TreadButton),

    SIZE(WHEEL, TreadWheel),
    AT(WHEEL, TreadWheel, pose, pose, TreadPose),
    AT(WHEEL, TreadWheel, slip, slip, double),
    AT(WHEEL, TreadWheel, isGrounded, is_grounded, bool),

    CONTROLLER(RIG, Rig, TreadXrTuning, TreadXrCommand, TreadXr),
    MOVER(RIG, Rig),
    AT(RIG, Rig, lift, state.lift, double),
    AT(RIG, Rig, yaw, state.yaw, double),
    AT(RIG, Rig, halts, state.halts, uint32_t),
    AT(RIG, Rig, isAiming, state.is_aiming, bool),
    AT(RIG, Rig, origin, view.origin, TreadPose),
    AT(RIG, Rig, fade, view.fade, double),
    AT(RIG, Rig, vignette, view.vignette, double),
    AT(RIG, Rig, arc, arc, TreadXrArc),

    AT(ARC, TreadXrArc, verdict, verdict, TreadXrVerdict),
    AT(ARC, TreadXrArc, pointCount, point_count, uint32_t),
    AT(ARC, TreadXrArc, points, points[0], TreadVec3),
    AT(ARC, TreadXrArc, feet, feet, TreadVec3),
    AT(ARC, TreadXrArc, facing, facing, TreadVec3),

    AT(XR_COMMAND, TreadXrCommand, head, parts[TREAD_XR_HEAD], TreadXrPose),
    AT(XR_COMMAND, TreadXrCommand, leftHand, parts[TREAD_XR_LEFT_HAND], TreadXrPose),
    AT(XR_COMMAND, TreadXrCommand, rightHand, parts[TREAD_XR_RIGHT_HAND], TreadXrPose),
    AT(XR_COMMAND, TreadXrCommand, hasFocus, has_focus, bool),
    AT(XR_COMMAND, TreadXrCommand, forward, forward, double),
    AT(XR_COMMAND, TreadXrCommand, right, right, double),
    AT(XR_COMMAND, TreadXrCommand, turn, turn, double),
    AT(XR_COMMAND, TreadXrCommand, jump, jump, TreadButton),
    AT(XR_COMMAND, TreadXrCommand, teleport, teleport, TreadButton),
    AT(XR_COMMAND, TreadXrCommand, recentre, recentre, TreadButton),
    AT(XR_COMMAND, TreadXrCommand, calibrate, calibrate, TreadButton),

    AT(XR_PART, TreadXrPose, pose, pose, TreadPose),
    AT(XR_PART, TreadXrPose, tracking, tracking, TreadXrTracking),

    VALUE(LIMITS, encoded, TREAD_MAX_ENCODED),
    VALUE(LIMITS, arcPoints, TREAD_XR_ARC_POINTS),

    VALUE(CODES, nullArgument, TREAD_NULL_ARGUMENT),
    VALUE(CODES, badValue, TREAD_BAD_VALUE),
    VALUE(CODES, badGeometry, TREAD_BAD_GEOMETRY),
    VALUE(CODES, badBodyId, TREAD_BAD_BODY_ID),
    VALUE(CODES, noRoom, TREAD_NO_ROOM),
    VALUE(CODES, noMemory, TREAD_NO_MEMORY),
    VALUE(CODES, limit, TREAD_LIMIT),
    VALUE(CODES, badEncoding, TREAD_BAD_ENCODING),

    VALUE(KINDS, solid, TREAD_KIND_SOLID),
    VALUE(KINDS, oneWay, TREAD_KIND_ONE_WAY),
    VALUE(KINDS, sensor, TREAD_KIND_SENSOR),
    VALUE(KINDS, water, TREAD_KIND_WATER),
    VALUE(KINDS, ladder, TREAD_KIND_LADDER),
    VALUE(KINDS, gravity, TREAD_KIND_GRAVITY),
    VALUE(KINDS, loose, TREAD_KIND_LOOSE),

    VALUE(ROLES, solid, TREAD_ROLE_SOLID),
    VALUE(ROLES, collisionOnly, TREAD_ROLE_COLLISION_ONLY),
    VALUE(ROLES, rigid, TREAD_ROLE_RIGID),
    VALUE(ROLES, oneWay, TREAD_ROLE_ONE_WAY),
    VALUE(ROLES, ice, TREAD_ROLE_ICE),
    VALUE(ROLES, rough, TREAD_ROLE_ROUGH),
    VALUE(ROLES, leftOut, TREAD_ROLE_LEFT_OUT),
    VALUE(ROLES, noCollision, TREAD_ROLE_NO_COLLISION),
    VALUE(ROLES, water, TREAD_ROLE_WATER),
    VALUE(ROLES, ladder, TREAD_ROLE_LADDER),
    VALUE(ROLES, kill, TREAD_ROLE_KILL),
    VALUE(ROLES, goal, TREAD_ROLE_GOAL),
    VALUE(ROLES, spawn, TREAD_ROLE_SPAWN),
    VALUE(ROLES, route, TREAD_ROLE_ROUTE),

    VALUE(FOOTSTEPS, left, TREAD_LEFT_FOOTSTEP),
    VALUE(FOOTSTEPS, right, TREAD_RIGHT_FOOTSTEP),

    VALUE(CHASE_MODES, chase, TREAD_CHASE_VIEW),
    VALUE(CHASE_MODES, bonnet, TREAD_BONNET_VIEW),
    VALUE(CHASE_MODES, overhead, TREAD_OVERHEAD_VIEW),

    VALUE(TRACKINGS, lost, TREAD_XR_LOST),
    VALUE(TRACKINGS, inferred, TREAD_XR_INFERRED),
    VALUE(TRACKINGS, tracked, TREAD_XR_TRACKED),

    VALUE(HALTS, headUntracked, TREAD_XR_HEAD_UNTRACKED),
    VALUE(HALTS, leftHandUntracked, TREAD_XR_LEFT_HAND_UNTRACKED),
    VALUE(HALTS, rightHandUntracked, TREAD_XR_RIGHT_HAND_UNTRACKED),
    VALUE(HALTS, noFocus, TREAD_XR_NO_FOCUS),
    VALUE(HALTS, blocked, TREAD_XR_BLOCKED),

    VALUE(VERDICTS, noAim, TREAD_XR_NO_AIM),
    VALUE(VERDICTS, handInWall, TREAD_XR_HAND_IN_WALL),
    VALUE(VERDICTS, noGround, TREAD_XR_NO_GROUND),
    VALUE(VERDICTS, tooSteep, TREAD_XR_TOO_STEEP),
    VALUE(VERDICTS, noRoom, TREAD_XR_NO_ROOM),
    VALUE(VERDICTS, canLand, TREAD_XR_CAN_LAND),
};

static void print_entry(Entry entry) {
    printf("%s %s %zu\n", entry.group, entry.name, entry.value);
}

static void print_events(void) {
    for (uint32_t bit = 1; bit != 0; bit <<= 1U) {
        const char *name = tread_event_name((TreadEvent)bit);
        if (name != NULL) {
            print_entry((Entry){"EVENTS", name, bit});
        }
    }
}

static void print_gaits(void) {
    for (TreadGait gait = 0; tread_gait_name(gait) != NULL; gait++) {
        print_entry((Entry){"GAITS", tread_gait_name(gait), gait});
    }
}

static void print_walker_buttons(void) {
    size_t count;
    const TreadButtonField *buttons = tread_walker_buttons(&count);
    for (size_t i = 0; i < count; i++) {
        print_entry((Entry){"WALKER_BUTTONS", buttons[i].name, buttons[i].offset});
    }
}

int main(void) {
    for (size_t i = 0; i < sizeof ENTRIES / sizeof *ENTRIES; i++) {
        print_entry(ENTRIES[i]);
    }
    print_events();
    print_gaits();
    print_walker_buttons();
    return 0;
}
