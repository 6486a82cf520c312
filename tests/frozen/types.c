/* Every type, field and constant of release 0.1.0's core and file libraries. */
#include "types.h"

#include <tread/level.h>
#include <tread/script.h>
#include <tread/tread.h>
#include <tread/tunings.h>

_Static_assert(sizeof TREAD_VERSION > 1 && sizeof TREAD_MAX_COORDINATE == sizeof(double), "macros");

FIELD(TreadVec3, x, double);
FIELD(TreadVec3, y, double);
FIELD(TreadVec3, z, double);

FIELD(TreadQuat, x, double);
FIELD(TreadQuat, y, double);
FIELD(TreadQuat, z, double);
FIELD(TreadQuat, w, double);

FIELD(TreadPose, position, TreadVec3);
FIELD(TreadPose, rotation, TreadQuat);

FIELD(TreadBox, min, TreadVec3);
FIELD(TreadBox, max, TreadVec3);

TYPE(TreadCode);
VALUE(TREAD_OK, 0);
VALUE(TREAD_NULL_ARGUMENT, 1);
VALUE(TREAD_BAD_VALUE, 2);
VALUE(TREAD_BAD_GEOMETRY, 3);
VALUE(TREAD_BAD_BODY_ID, 4);
VALUE(TREAD_NO_ROOM, 5);
VALUE(TREAD_NO_MEMORY, 6);
VALUE(TREAD_LIMIT, 7);
VALUE(TREAD_BAD_ENCODING, 8);

FIELD(TreadStatus, code, TreadCode);
FIELD(TreadStatus, item, uint32_t);
FIELD(TreadStatus, message, const char *);

FIELD(TreadAllocator, allocate, void *(*)(void *context, size_t size));
FIELD(TreadAllocator, release, void (*)(void *context, void *memory, size_t size));
FIELD(TreadAllocator, context, void *);

FIELD(TreadCarTuning, length, double);
FIELD(TreadCarTuning, width, double);
FIELD(TreadCarTuning, height, double);
FIELD(TreadCarTuning, kerb_height, double);
FIELD(TreadCarTuning, max_slope_degrees, double);
FIELD(TreadCarTuning, mass, double);
FIELD(TreadCarTuning, wheelbase, double);
FIELD(TreadCarTuning, steering_degrees, double);
FIELD(TreadCarTuning, cornering, double);
FIELD(TreadCarTuning, steering_time, double);
FIELD(TreadCarTuning, engine, double);
FIELD(TreadCarTuning, brake, double);
FIELD(TreadCarTuning, handbrake, double);
FIELD(TreadCarTuning, rolling_drag, double);
FIELD(TreadCarTuning, air_drag, double);
FIELD(TreadCarTuning, reverse_speed, double);
FIELD(TreadCarTuning, stop_speed, double);
FIELD(TreadCarTuning, grip_rate, double);
FIELD(TreadCarTuning, slip_speed, double);
FIELD(TreadCarTuning, drift_degrees, double);
FIELD(TreadCarTuning, drift_rate, double);
FIELD(TreadCarTuning, gravity, double);
FIELD(TreadCarTuning, slope_pull, double);
FIELD(TreadCarTuning, levelling_rate, double);
FIELD(TreadCarTuning, wall_drag, double);
FIELD(TreadCarTuning, bounce, double);
FIELD(TreadCarTuning, wheel_radius, double);
FIELD(TreadCarTuning, visual_steering, double);

FIELD(TreadCarCommand, throttle, double);
FIELD(TreadCarCommand, brake, double);
FIELD(TreadCarCommand, steer, double);
FIELD(TreadCarCommand, handbrake, TreadButton);

FIELD(TreadImpact, speed, double);
FIELD(TreadImpact, normal, TreadVec3);
FIELD(TreadImpact, body, TreadBodyId);

FIELD(TreadCar, filter, TreadFilter);
FIELD(TreadCar, id, TreadBodyId);
FIELD(TreadCar, position, TreadVec3);
FIELD(TreadCar, velocity, TreadVec3);
FIELD(TreadCar, drift, TreadVec3);
FIELD(TreadCar, motion, TreadMotion);
FIELD(TreadCar, yaw, double);
FIELD(TreadCar, speed, double);
FIELD(TreadCar, side_speed, double);
FIELD(TreadCar, steering, double);
FIELD(TreadCar, ground, TreadContact);
FIELD(TreadCar, obstacle, TreadContact);
FIELD(TreadCar, grip, double);
FIELD(TreadCar, drag, double);
FIELD(TreadCar, events, uint32_t);
FIELD(TreadCar, impact, TreadImpact);
FIELD(TreadCar, is_crushed, bool);
FIELD(TreadCar, is_handbrake_on, bool);
FIELD(TreadCar, volumes, TreadVolumes);
FIELD(TreadCar, forces, TreadForces);

FIELD(TreadWheel, pose, TreadPose);
FIELD(TreadWheel, steering, double);
FIELD(TreadWheel, spin, double);
FIELD(TreadWheel, slip, double);
FIELD(TreadWheel, is_grounded, bool);

FIELD(TreadCarView, pose, TreadPose);
FIELD(TreadCarView, wheels, TreadWheel *);

FIELD(TreadField, name, const char *);
FIELD(TreadField, unit, const char *);
FIELD(TreadField, description, const char *);
FIELD(TreadField, offset, size_t);
FIELD(TreadField, min, double);
FIELD(TreadField, max, double);
FIELD(TreadField, range_error, const char *);

FIELD(TreadButton, held, bool);
FIELD(TreadButton, presses, uint8_t);

TYPE(TreadEvent);
VALUE(TREAD_EVENT_JUMP, 1);
VALUE(TREAD_EVENT_LAND, 2);
VALUE(TREAD_EVENT_STEP, 4);
VALUE(TREAD_EVENT_HIT, 8);
VALUE(TREAD_EVENT_CRUSH, 16);
VALUE(TREAD_EVENT_ENTER, 32);
VALUE(TREAD_EVENT_LEAVE, 64);
VALUE(TREAD_EVENT_DASH, 128);
VALUE(TREAD_EVENT_MANTLE, 256);
VALUE(TREAD_EVENT_GRAB, 512);
VALUE(TREAD_EVENT_DROP, 1024);
VALUE(TREAD_EVENT_THROW, 2048);
VALUE(TREAD_EVENT_TELEPORT, 4096);
VALUE(TREAD_EVENT_SNAP_TURN, 8192);

FIELD(TreadSpawn, feet, TreadVec3);
FIELD(TreadSpawn, up, TreadVec3);
FIELD(TreadSpawn, yaw, double);
FIELD(TreadSpawn, filter, TreadFilter);
FIELD(TreadSpawn, id, TreadBodyId);

FIELD(TreadMotion, previous, TreadPose);
FIELD(TreadMotion, current, TreadPose);
FIELD(TreadMotion, frame, TreadQuat);
FIELD(TreadMotion, previous_frame, TreadQuat);
FIELD(TreadMotion, height, double);
FIELD(TreadMotion, ground_distance, double);
FIELD(TreadMotion, step_offset, double);
FIELD(TreadMotion, tick_ground_distance, double);
FIELD(TreadMotion, tick_step_offset, double);
FIELD(TreadMotion, teleports, uint32_t);

FIELD(TreadForce, body, TreadBodyId);
FIELD(TreadForce, force, TreadVec3);
FIELD(TreadForce, torque, TreadVec3);
AT_LEAST(TREAD_MAX_FORCES, 4);

FIELD(TreadForces, dt, double);
FIELD(TreadForces, count, uint32_t);
FIELD(TreadForces, items, TreadForce *);

FIELD(TreadProgress, has_started, bool);
FIELD(TreadProgress, last, uint32_t);
FIELD(TreadProgress, next, uint32_t);
FIELD(TreadProgress, passes, uint32_t);
FIELD(TreadProgress, passed, double);
FIELD(TreadProgress, distance, double);
FIELD(TreadProgress, offset, double);

FIELD(TreadDriver, daring, double);
FIELD(TreadDriver, top_speed, double);
FIELD(TreadDriver, lane, double);
FIELD(TreadDriver, seed, uint32_t);
FIELD(TreadDriver, progress, TreadProgress);
FIELD(TreadDriver, has_arrived, bool);
FIELD(TreadDriver, is_lost, bool);
AT_LEAST(TREAD_MAX_ENCODED, 2048);
TYPE(TreadEngine);
TYPE(TreadDescribe);
TYPE(TreadFound);

FIELD(TreadProxy, id, TreadBodyId);
FIELD(TreadProxy, handle, uint64_t);
FIELD(TreadProxy, pose, TreadPose);
FIELD(TreadProxy, radius, double);
FIELD(TreadProxy, height, double);

FIELD(TreadHost, find,
      void (*)(void *context, const TreadBox *box, TreadFound *found, void *finder));
FIELD(TreadHost, read, void (*)(void *context, uint64_t handle, TreadBody *body));
FIELD(TreadHost, give,
      bool (*)(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
               TreadSink *sink));
FIELD(TreadHost, push,
      void (*)(void *context, uint64_t handle, const TreadForce *force, double dt));
FIELD(TreadHost, place_proxy, bool (*)(void *context, TreadProxy *proxy, bool is_resized));
FIELD(TreadHost, release, void (*)(void *context));
FIELD(TreadHost, context, void *);
VALUE(TREAD_FACE_MOVEMENT, 0);
VALUE(TREAD_FACE_LOOK, 1);
VALUE(TREAD_FACE_LOCKED, 2);

FIELD(TreadHoverTuning, radius, double);
FIELD(TreadHoverTuning, height, double);
FIELD(TreadHoverTuning, mass, double);
FIELD(TreadHoverTuning, gravity, double);
FIELD(TreadHoverTuning, ride_height, double);
FIELD(TreadHoverTuning, crouch_ride_height, double);
FIELD(TreadHoverTuning, ride_frequency, double);
FIELD(TreadHoverTuning, ride_damping, double);
FIELD(TreadHoverTuning, max_slope_degrees, double);
FIELD(TreadHoverTuning, upright_frequency, double);
FIELD(TreadHoverTuning, upright_damping, double);
FIELD(TreadHoverTuning, facing, double);
FIELD(TreadHoverTuning, lean, double);
FIELD(TreadHoverTuning, walk_speed, double);
FIELD(TreadHoverTuning, sprint_speed, double);
FIELD(TreadHoverTuning, crouch_speed, double);
FIELD(TreadHoverTuning, acceleration, double);
FIELD(TreadHoverTuning, air_acceleration, double);
FIELD(TreadHoverTuning, max_force, double);
FIELD(TreadHoverTuning, rate_at_0, double);
FIELD(TreadHoverTuning, rate_at_60, double);
FIELD(TreadHoverTuning, rate_at_90, double);
FIELD(TreadHoverTuning, rate_at_120, double);
FIELD(TreadHoverTuning, rate_at_180, double);
FIELD(TreadHoverTuning, force_at_0, double);
FIELD(TreadHoverTuning, force_at_60, double);
FIELD(TreadHoverTuning, force_at_90, double);
FIELD(TreadHoverTuning, force_at_120, double);
FIELD(TreadHoverTuning, force_at_180, double);
FIELD(TreadHoverTuning, jump_speed, double);
FIELD(TreadHoverTuning, coyote_time, double);
FIELD(TreadHoverTuning, jump_buffer_time, double);
FIELD(TreadHoverTuning, grab_reach, double);
FIELD(TreadHoverTuning, grab_strength, double);
FIELD(TreadHoverTuning, throw_speed, double);
TYPE(TreadHoverCommand);

FIELD(TreadHover, filter, TreadFilter);
FIELD(TreadHover, motion, TreadMotion);
FIELD(TreadHover, events, uint32_t);
FIELD(TreadHover, ground, TreadContact);
FIELD(TreadHover, drift, TreadVec3);
FIELD(TreadHover, yaw, double);
FIELD(TreadHover, ride_height, double);
FIELD(TreadHover, load, TreadBodyId);
FIELD(TreadHover, volumes, TreadVolumes);
FIELD(TreadHover, forces, TreadForces);

TYPE(TreadControl);
VALUE(TREAD_NO_CONTROL, 0);
VALUE(TREAD_KEY_ESCAPE, 41);
VALUE(TREAD_MOUSE_LEFT, 256);
VALUE(TREAD_MOUSE_MIDDLE, 257);
VALUE(TREAD_MOUSE_RIGHT, 258);
VALUE(TREAD_MOUSE_BACK, 259);
VALUE(TREAD_MOUSE_FORWARD, 260);
VALUE(TREAD_PAD_SOUTH, 261);
VALUE(TREAD_PAD_EAST, 262);
VALUE(TREAD_PAD_WEST, 263);
VALUE(TREAD_PAD_NORTH, 264);
VALUE(TREAD_PAD_BACK, 265);
VALUE(TREAD_PAD_GUIDE, 266);
VALUE(TREAD_PAD_START, 267);
VALUE(TREAD_PAD_LEFT_STICK, 268);
VALUE(TREAD_PAD_RIGHT_STICK, 269);
VALUE(TREAD_PAD_LEFT_SHOULDER, 270);
VALUE(TREAD_PAD_RIGHT_SHOULDER, 271);
VALUE(TREAD_PAD_UP, 272);
VALUE(TREAD_PAD_DOWN, 273);
VALUE(TREAD_PAD_LEFT, 274);
VALUE(TREAD_PAD_RIGHT, 275);
VALUE(TREAD_PAD_LEFT_TRIGGER, 276);
VALUE(TREAD_PAD_RIGHT_TRIGGER, 277);
VALUE(TREAD_LEFT_STICK_LEFT, 278);
VALUE(TREAD_LEFT_STICK_RIGHT, 279);
VALUE(TREAD_LEFT_STICK_DOWN, 280);
VALUE(TREAD_LEFT_STICK_UP, 281);
VALUE(TREAD_RIGHT_STICK_LEFT, 282);
VALUE(TREAD_RIGHT_STICK_RIGHT, 283);
VALUE(TREAD_RIGHT_STICK_DOWN, 284);
VALUE(TREAD_RIGHT_STICK_UP, 285);
AT_LEAST(TREAD_CONTROL_COUNT, 286);
AT_LEAST(TREAD_MAX_ACTIONS, 64);
AT_LEAST(TREAD_MAX_BINDINGS, 8);
AT_LEAST(TREAD_MAX_ACTION_NAME, 31);

FIELD(TreadAction, name, char *);
FIELD(TreadAction, controls, TreadControl *);
FIELD(TreadAction, control_count, uint32_t);
FIELD(TreadAction, pressed, double);
FIELD(TreadAction, strength, double);
FIELD(TreadAction, button, TreadButton);

FIELD(TreadInput, dead_zone, double);
FIELD(TreadInput, mouse_captured, bool);
FIELD(TreadInput, actions, TreadAction *);
FIELD(TreadInput, action_count, uint32_t);
FIELD(TreadInput, controls, float *);
FIELD(TreadInput, mouse_right, double);
FIELD(TreadInput, mouse_down, double);
FIELD(TreadInput, press_count, uint32_t);
FIELD(TreadInput, last_pressed, TreadControl);

FIELD(TreadStick, right, double);
FIELD(TreadStick, forward, double);
TYPE(TreadTask);

FIELD(TreadJobs, run, void (*)(void *context, TreadTask *task, void *batch, uint32_t count));
FIELD(TreadJobs, context, void *);
FIELD(TreadJobs, queries, TreadQuery *const *);
FIELD(TreadJobs, query_count, uint32_t);
TYPE(TreadStep);

FIELD(TreadPart, name, const char *);
FIELD(TreadPart, role, TreadRole);
FIELD(TreadPart, position, TreadVec3);
FIELD(TreadPart, corners, const float *);
FIELD(TreadPart, colors, const uint32_t *);
FIELD(TreadPart, triangle_count, uint32_t);
FIELD(TreadPart, mass, double);
FIELD(TreadPart, is_animated, bool);
FIELD(TreadPart, is_stretched, bool);
TYPE(TreadLevel);

FIELD(TreadLevelOptions, scale, double);
FIELD(TreadLevelOptions, z_is_up, bool);
FIELD(TreadLevelOptions, with_colors, bool);

FIELD(TreadKey, time, double);
FIELD(TreadKey, pose, TreadPose);

FIELD(TreadMoverTuning, radius, double);
FIELD(TreadMoverTuning, height, double);
FIELD(TreadMoverTuning, step_height, double);
FIELD(TreadMoverTuning, max_slope_degrees, double);
FIELD(TreadMoverTuning, flat_foot, bool);

FIELD(TreadContact, touching, bool);
FIELD(TreadContact, surface, uint32_t);
FIELD(TreadContact, body, TreadBodyId);
FIELD(TreadContact, normal, TreadVec3);

FIELD(TreadRide, carrier, TreadBodyId);
FIELD(TreadRide, drift, TreadVec3);
FIELD(TreadRide, shift, TreadVec3);
FIELD(TreadRide, turn, double);

FIELD(TreadVisit, body, TreadBodyId);
FIELD(TreadVisit, kind, TreadKind);
FIELD(TreadVisit, has_entered, bool);
FIELD(TreadVisit, has_left, bool);
AT_LEAST(TREAD_MAX_VISITS, 8);

FIELD(TreadVolumes, kinds, uint32_t);
FIELD(TreadVolumes, count, uint32_t);
FIELD(TreadVolumes, has_more, bool);
FIELD(TreadVolumes, visits, TreadVisit *);

FIELD(TreadMover, position, TreadVec3);
FIELD(TreadMover, velocity, TreadVec3);
FIELD(TreadMover, frame, TreadQuat);
FIELD(TreadMover, filter, TreadFilter);
FIELD(TreadMover, id, TreadBodyId);
FIELD(TreadMover, heading, TreadVec3);
FIELD(TreadMover, ground, TreadContact);
FIELD(TreadMover, obstacle, TreadContact);
FIELD(TreadMover, ground_face, TreadVec3);
FIELD(TreadMover, ground_flow, TreadVec3);
FIELD(TreadMover, ground_grip, double);
FIELD(TreadMover, step_rise, double);
FIELD(TreadMover, is_wedged, bool);
FIELD(TreadMover, has_stepped, bool);
FIELD(TreadMover, ride, TreadRide);
FIELD(TreadMover, is_crushed, bool);
FIELD(TreadMover, crusher, TreadBodyId);
FIELD(TreadMover, volumes, TreadVolumes);

TYPE(TreadRole);
VALUE(TREAD_ROLE_SOLID, 0);
VALUE(TREAD_ROLE_COLLISION_ONLY, 1);
VALUE(TREAD_ROLE_RIGID, 2);
VALUE(TREAD_ROLE_ONE_WAY, 3);
VALUE(TREAD_ROLE_ICE, 4);
VALUE(TREAD_ROLE_ROUGH, 5);
VALUE(TREAD_ROLE_LEFT_OUT, 6);
VALUE(TREAD_ROLE_NO_COLLISION, 7);
VALUE(TREAD_ROLE_WATER, 8);
VALUE(TREAD_ROLE_LADDER, 9);
VALUE(TREAD_ROLE_KILL, 10);
VALUE(TREAD_ROLE_GOAL, 11);
VALUE(TREAD_ROLE_SPAWN, 12);
VALUE(TREAD_ROLE_ROUTE, 13);

FIELD(TreadWaypoint, position, TreadVec3);
FIELD(TreadWaypoint, sprint, bool);
FIELD(TreadWaypoint, crouch, bool);
FIELD(TreadWaypoint, jump, bool);
FIELD(TreadWaypoint, carry, bool);
FIELD(TreadWaypoint, speed, double);

FIELD(TreadRoute, points, const TreadWaypoint *);
FIELD(TreadRoute, count, uint32_t);
FIELD(TreadRoute, loops, bool);
FIELD(TreadRoute, loop_to, uint32_t);
FIELD(TreadRoute, loop_shift, TreadVec3);

FIELD(TreadPilot, keeps_look, bool);
FIELD(TreadPilot, seed, uint32_t);
FIELD(TreadPilot, has_looped, bool);
FIELD(TreadPilot, has_arrived, bool);
FIELD(TreadPilot, next, uint32_t);
TYPE(TreadQuery);

TYPE(TreadSimd);
VALUE(TREAD_SIMD_NONE, 0);
VALUE(TREAD_SIMD_SSE2, 1);
VALUE(TREAD_SIMD_AVX2, 2);
VALUE(TREAD_SIMD_NEON, 3);
VALUE(TREAD_SIMD_WASM, 4);

FIELD(TreadHit, found, bool);
FIELD(TreadHit, fraction, double);
FIELD(TreadHit, point, TreadVec3);
FIELD(TreadHit, normal, TreadVec3);
FIELD(TreadHit, body, TreadBodyId);
FIELD(TreadHit, surface, uint32_t);
TYPE(TreadBodyId);
VALUE(TREAD_NO_BODY, 0U);
VALUE(TREAD_ALL_LAYERS, 0xFFFFFFFFU);

TYPE(TreadKind);
VALUE(TREAD_KIND_SOLID, 1);
VALUE(TREAD_KIND_ONE_WAY, 2);
VALUE(TREAD_KIND_CHARACTER, 4);
VALUE(TREAD_KIND_SENSOR, 8);
VALUE(TREAD_KIND_WATER, 16);
VALUE(TREAD_KIND_LADDER, 32);
VALUE(TREAD_KIND_GRAVITY, 64);
VALUE(TREAD_KIND_LOOSE, 128);
VALUE(TREAD_KIND_CAR, 256);
HAS_BITS(TREAD_VOLUME_KINDS,
         TREAD_KIND_SENSOR | TREAD_KIND_WATER | TREAD_KIND_LADDER | TREAD_KIND_GRAVITY,
         TREAD_KIND_SOLID | TREAD_KIND_ONE_WAY | TREAD_KIND_CHARACTER | TREAD_KIND_LOOSE |
             TREAD_KIND_CAR);

FIELD(TreadFilter, mask, uint32_t);
FIELD(TreadFilter, ignore, TreadBodyId);
FIELD(TreadFilter, kinds, uint32_t);

FIELD(TreadRigid, centre, TreadVec3);
FIELD(TreadRigid, velocity, TreadVec3);
FIELD(TreadRigid, spin, TreadVec3);
FIELD(TreadRigid, inverse_mass, double);
FIELD(TreadRigid, inverse_inertia, TreadVec3 *);

FIELD(TreadBody, id, TreadBodyId);
FIELD(TreadBody, pose, TreadPose);
FIELD(TreadBody, layers, uint32_t);
FIELD(TreadBody, surface, uint32_t);
FIELD(TreadBody, kind, TreadKind);
FIELD(TreadBody, has_moved, bool);
FIELD(TreadBody, grip, double);
FIELD(TreadBody, drag, double);
FIELD(TreadBody, flow, TreadVec3);
FIELD(TreadBody, last_pose, TreadPose);
FIELD(TreadBody, gravity, TreadVec3);
FIELD(TreadBody, pull, double);
FIELD(TreadBody, rigid, TreadRigid);

FIELD(TreadCharacter, id, TreadBodyId);
FIELD(TreadCharacter, layers, uint32_t);
FIELD(TreadCharacter, feet, TreadVec3);
FIELD(TreadCharacter, up, TreadVec3);
FIELD(TreadCharacter, heading, TreadVec3);
FIELD(TreadCharacter, radius, double);
FIELD(TreadCharacter, height, double);

FIELD(TreadConvex, points, const float *);
FIELD(TreadConvex, faces, const uint32_t *);
FIELD(TreadConvex, point_count, uint32_t);
FIELD(TreadConvex, face_count, uint32_t);
FIELD(TreadConvex, scale, TreadVec3);
FIELD(TreadConvex, radius, double);
TYPE(TreadSink);
VALUE(TREAD_HOLDS_MOVED, 0x80000000U);

FIELD(TreadScene, gather,
      void (*)(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink));
FIELD(TreadScene, context, void *);
FIELD(TreadScene, holds, uint32_t (*)(void *context));

FIELD(TreadSetting, line, int);
FIELD(TreadSetting, name, const char *);
FIELD(TreadSetting, value, const char *);

TYPE(TreadCueKind);
VALUE(TREAD_CUE_FORWARD, 0);
VALUE(TREAD_CUE_RIGHT, 1);
VALUE(TREAD_CUE_YAW, 2);
VALUE(TREAD_CUE_PITCH, 3);
VALUE(TREAD_CUE_JUMP, 4);
VALUE(TREAD_CUE_SPRINT, 5);
VALUE(TREAD_CUE_CROUCH, 6);
VALUE(TREAD_CUE_DASH, 7);
VALUE(TREAD_CUE_GRAB, 8);
VALUE(TREAD_CUE_THROW, 9);
VALUE(TREAD_CUE_THROTTLE, 10);
VALUE(TREAD_CUE_BRAKE, 11);
VALUE(TREAD_CUE_STEER, 12);
VALUE(TREAD_CUE_HANDBRAKE, 13);
VALUE(TREAD_CUE_TURN, 14);
VALUE(TREAD_CUE_HEAD_X, 15);
VALUE(TREAD_CUE_HEAD_Y, 16);
VALUE(TREAD_CUE_HEAD_Z, 17);
VALUE(TREAD_CUE_HEAD_YAW, 18);
VALUE(TREAD_CUE_HEAD_PITCH, 19);
VALUE(TREAD_CUE_TRACKED, 20);
VALUE(TREAD_CUE_TELEPORT, 21);
VALUE(TREAD_CUE_RECENTRE, 22);
VALUE(TREAD_CUE_CALIBRATE, 23);
VALUE(TREAD_CUE_RESPAWN, 24);
VALUE(TREAD_CUE_SET, 25);
VALUE(TREAD_CUE_SHIFT, 26);
VALUE(TREAD_CUE_PUSH, 27);

FIELD(TreadCue, line, int);
FIELD(TreadCue, kind, TreadCueKind);
FIELD(TreadCue, time, double);
FIELD(TreadCue, value, double);
FIELD(TreadCue, assignment, const char *);
FIELD(TreadCue, vector, TreadVec3);

FIELD(TreadScript, settings, TreadSetting *);
FIELD(TreadScript, setting_count, size_t);
FIELD(TreadScript, cues, TreadCue *);
FIELD(TreadScript, cue_count, size_t);
FIELD(TreadScript, end, double);
FIELD(TreadScript, text, char *);

FIELD(TreadCorrection, rate, double);
FIELD(TreadCorrection, largest, double);
FIELD(TreadCorrection, offset, TreadVec3);

FIELD(TreadRemote, delay, double);
FIELD(TreadRemote, tick, double);

FIELD(TreadError, message, char *);

FIELD(TreadNumberText, text, char *);

FIELD(TreadTunings, walker, TreadWalkerTuning);
FIELD(TreadTunings, hover, TreadHoverTuning);
FIELD(TreadTunings, xr, TreadXrTuning);
FIELD(TreadTunings, car, TreadCarTuning);
FIELD(TreadTunings, camera, TreadCameraTuning);

FIELD(TreadClock, tick_seconds, double);
FIELD(TreadClock, longest_frame, double);
FIELD(TreadClock, frame_seconds, double);
FIELD(TreadClock, blend, double);

FIELD(TreadCameraTuning, mouse_sensitivity, double);
FIELD(TreadCameraTuning, stick_turn_rate, double);
FIELD(TreadCameraTuning, eye_drop, double);
FIELD(TreadCameraTuning, crouch_rate, double);
FIELD(TreadCameraTuning, step_rate, double);
FIELD(TreadCameraTuning, bob_height, double);
FIELD(TreadCameraTuning, bob_sway, double);
FIELD(TreadCameraTuning, stride, double);
FIELD(TreadCameraTuning, orbit_distance, double);
FIELD(TreadCameraTuning, orbit_radius, double);
FIELD(TreadCameraTuning, orbit_return_rate, double);
FIELD(TreadCameraTuning, chase_distance, double);
FIELD(TreadCameraTuning, chase_height, double);
FIELD(TreadCameraTuning, chase_rate, double);
FIELD(TreadCameraTuning, bonnet_ahead, double);
FIELD(TreadCameraTuning, overhead_height, double);

FIELD(TreadLook, yaw, double);
FIELD(TreadLook, pitch, double);

FIELD(TreadCamera, boom, double);

TYPE(TreadFootstep);
VALUE(TREAD_NO_FOOTSTEP, 0);
VALUE(TREAD_LEFT_FOOTSTEP, 1);
VALUE(TREAD_RIGHT_FOOTSTEP, 2);

FIELD(TreadView, pose, TreadPose);
FIELD(TreadView, footstep, TreadFootstep);

TYPE(TreadChaseMode);
VALUE(TREAD_CHASE_VIEW, 0);
VALUE(TREAD_BONNET_VIEW, 1);
VALUE(TREAD_OVERHEAD_VIEW, 2);

FIELD(TreadWalkerTuning, radius, double);
FIELD(TreadWalkerTuning, height, double);
FIELD(TreadWalkerTuning, crouch_height, double);
FIELD(TreadWalkerTuning, walk_speed, double);
FIELD(TreadWalkerTuning, sprint_speed, double);
FIELD(TreadWalkerTuning, crouch_speed, double);
FIELD(TreadWalkerTuning, acceleration, double);
FIELD(TreadWalkerTuning, air_acceleration, double);
FIELD(TreadWalkerTuning, gravity, double);
FIELD(TreadWalkerTuning, jump_speed, double);
FIELD(TreadWalkerTuning, coyote_time, double);
FIELD(TreadWalkerTuning, jump_buffer_time, double);
FIELD(TreadWalkerTuning, step_height, double);
FIELD(TreadWalkerTuning, max_slope_degrees, double);
FIELD(TreadWalkerTuning, terminal_speed, double);
FIELD(TreadWalkerTuning, fall_gravity, double);
FIELD(TreadWalkerTuning, climb_speed, double);
FIELD(TreadWalkerTuning, swim_speed, double);
FIELD(TreadWalkerTuning, bank_height, double);
FIELD(TreadWalkerTuning, up_turn_rate, double);
FIELD(TreadWalkerTuning, dash_time, double);
FIELD(TreadWalkerTuning, dash_cooldown, double);
FIELD(TreadWalkerTuning, stop_speed, double);
FIELD(TreadWalkerTuning, mass, double);
FIELD(TreadWalkerTuning, push_force, double);
FIELD(TreadWalkerTuning, grab_reach, double);
FIELD(TreadWalkerTuning, grab_strength, double);
FIELD(TreadWalkerTuning, throw_speed, double);
FIELD(TreadWalkerTuning, jump_cut, double);
FIELD(TreadWalkerTuning, air_jumps, double);
FIELD(TreadWalkerTuning, dash_distance, double);
FIELD(TreadWalkerTuning, mantle_reach, double);
FIELD(TreadWalkerTuning, friction, double);
FIELD(TreadWalkerTuning, strafe_speed, double);
FIELD(TreadWalkerTuning, flat_foot, double);
FIELD(TreadWalkerTuning, turn_with_ground, double);
FIELD(TreadWalkerTuning, lift_throw, double);

FIELD(TreadWalkerCommand, forward, double);
FIELD(TreadWalkerCommand, right, double);
FIELD(TreadWalkerCommand, yaw, double);
FIELD(TreadWalkerCommand, pitch, double);
FIELD(TreadWalkerCommand, jump, TreadButton);
FIELD(TreadWalkerCommand, sprint, TreadButton);
FIELD(TreadWalkerCommand, crouch, TreadButton);
FIELD(TreadWalkerCommand, dash, TreadButton);
FIELD(TreadWalkerCommand, grab, TreadButton);
FIELD(TreadWalkerCommand, throw_load, TreadButton);

TYPE(TreadGait);
VALUE(TREAD_WALKING, 0);
VALUE(TREAD_CLIMBING, 1);
VALUE(TREAD_SWIMMING, 2);
VALUE(TREAD_DASHING, 3);
VALUE(TREAD_MANTLING, 4);

FIELD(TreadWalker, mover, TreadMover);
FIELD(TreadWalker, up, TreadVec3);
FIELD(TreadWalker, motion, TreadMotion);
FIELD(TreadWalker, height, double);
FIELD(TreadWalker, events, uint32_t);
FIELD(TreadWalker, gait, TreadGait);
FIELD(TreadWalker, load, TreadBodyId);
FIELD(TreadWalker, air_jumps, uint32_t);
FIELD(TreadWalker, dash_wait, double);
FIELD(TreadWalker, forces, TreadForces);
TYPE(TreadMesh);

FIELD(TreadTriangles, vertices, const void *);
FIELD(TreadTriangles, vertex_count, uint32_t);
FIELD(TreadTriangles, vertex_stride, uint32_t);
FIELD(TreadTriangles, indices16, const uint16_t *);
FIELD(TreadTriangles, indices32, const uint32_t *);
FIELD(TreadTriangles, index_count, uint32_t);

FIELD(TreadHeightField, heights, const float *);
FIELD(TreadHeightField, columns, uint32_t);
FIELD(TreadHeightField, rows, uint32_t);
FIELD(TreadHeightField, holes, const bool *);
TYPE(TreadWorld);

FIELD(TreadXrTuning, radius, double);
FIELD(TreadXrTuning, height, double);
FIELD(TreadXrTuning, follow_head, double);
FIELD(TreadXrTuning, step_height, double);
FIELD(TreadXrTuning, max_slope_degrees, double);
FIELD(TreadXrTuning, gravity, double);
FIELD(TreadXrTuning, terminal_speed, double);
FIELD(TreadXrTuning, walk_speed, double);
FIELD(TreadXrTuning, dead_zone, double);
FIELD(TreadXrTuning, move_by, double);
FIELD(TreadXrTuning, jump_speed, double);
FIELD(TreadXrTuning, coyote_time, double);
FIELD(TreadXrTuning, jump_buffer_time, double);
FIELD(TreadXrTuning, snap_degrees, double);
FIELD(TreadXrTuning, snap_repeat_time, double);
FIELD(TreadXrTuning, snap_press, double);
FIELD(TreadXrTuning, snap_release, double);
FIELD(TreadXrTuning, smooth_turn_degrees, double);
FIELD(TreadXrTuning, turn_with_ground, double);
FIELD(TreadXrTuning, teleport_range, double);
FIELD(TreadXrTuning, teleport_by, double);
FIELD(TreadXrTuning, needs_head, double);
FIELD(TreadXrTuning, needs_left_hand, double);
FIELD(TreadXrTuning, needs_right_hand, double);
FIELD(TreadXrTuning, eye_height, double);
FIELD(TreadXrTuning, seated, double);
FIELD(TreadXrTuning, lean_limit, double);
FIELD(TreadXrTuning, fade_start, double);
FIELD(TreadXrTuning, fade_full, double);
FIELD(TreadXrTuning, blink_time, double);
FIELD(TreadXrTuning, vignette_strength, double);
FIELD(TreadXrTuning, vignette_time, double);
FIELD(TreadXrTuning, step_rate, double);

TYPE(TreadXrPart);
VALUE(TREAD_XR_HEAD, 0);
VALUE(TREAD_XR_LEFT_HAND, 1);
VALUE(TREAD_XR_RIGHT_HAND, 2);
AT_LEAST(TREAD_XR_PARTS, 3);

TYPE(TreadXrTracking);
VALUE(TREAD_XR_LOST, 0);
VALUE(TREAD_XR_INFERRED, 1);
VALUE(TREAD_XR_TRACKED, 2);

FIELD(TreadXrPose, pose, TreadPose);
FIELD(TreadXrPose, tracking, TreadXrTracking);

FIELD(TreadXrCommand, parts, TreadXrPose *);
FIELD(TreadXrCommand, has_focus, bool);
FIELD(TreadXrCommand, forward, double);
FIELD(TreadXrCommand, right, double);
FIELD(TreadXrCommand, turn, double);
FIELD(TreadXrCommand, jump, TreadButton);
FIELD(TreadXrCommand, teleport, TreadButton);
FIELD(TreadXrCommand, recentre, TreadButton);
FIELD(TreadXrCommand, calibrate, TreadButton);

TYPE(TreadXrHalt);
VALUE(TREAD_XR_HEAD_UNTRACKED, 1);
VALUE(TREAD_XR_LEFT_HAND_UNTRACKED, 2);
VALUE(TREAD_XR_RIGHT_HAND_UNTRACKED, 4);
VALUE(TREAD_XR_NO_FOCUS, 8);
VALUE(TREAD_XR_BLOCKED, 16);

FIELD(TreadXr, mover, TreadMover);
FIELD(TreadXr, lift, double);
FIELD(TreadXr, motion, TreadMotion);
FIELD(TreadXr, origin, TreadPose);
FIELD(TreadXr, yaw, double);
FIELD(TreadXr, head, TreadPose);
FIELD(TreadXr, eyes, TreadVec3);
FIELD(TreadXr, halts, uint32_t);
FIELD(TreadXr, events, uint32_t);
FIELD(TreadXr, is_aiming, bool);
FIELD(TreadXr, vignette, double);

TYPE(TreadXrVerdict);
VALUE(TREAD_XR_NO_AIM, 0);
VALUE(TREAD_XR_HAND_IN_WALL, 1);
VALUE(TREAD_XR_NO_GROUND, 2);
VALUE(TREAD_XR_TOO_STEEP, 3);
VALUE(TREAD_XR_NO_ROOM, 4);
VALUE(TREAD_XR_CAN_LAND, 5);
AT_LEAST(TREAD_XR_ARC_POINTS, 33);

FIELD(TreadXrArc, verdict, TreadXrVerdict);
FIELD(TreadXrArc, point_count, uint32_t);
FIELD(TreadXrArc, points, TreadVec3 *);
FIELD(TreadXrArc, feet, TreadVec3);
FIELD(TreadXrArc, facing, TreadVec3);

FIELD(TreadXrView, origin, TreadPose);
FIELD(TreadXrView, fade, double);
FIELD(TreadXrView, vignette, double);
