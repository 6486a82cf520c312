/* The layouts of the structs that several controllers contain. */
#include "encoding/schemas.h"

#include <tread/private/moves.h>

static const Member FILTER_MEMBERS[] = {
    {A_UINT32(TreadFilter, mask)},
    {AN_ID(TreadFilter, ignore)},
    {A_UINT32(TreadFilter, kinds)},
};
const Layout tr_filter_layout = LAYOUT_OF(FILTER_MEMBERS);

static const Member MOTION_MEMBERS[] = {
    {A_POSE(TreadMotion, previous)},           {A_POSE(TreadMotion, current)},
    {A_ROTATION(TreadMotion, frame)},          {A_ROTATION(TreadMotion, previous_frame)},
    {AN_AMOUNT(TreadMotion, height)},          {A_FINITE(TreadMotion, ground_distance)},
    {A_FINITE(TreadMotion, step_offset)},      {AN_AMOUNT(TreadMotion, tick_ground_distance)},
    {A_NUMBER(TreadMotion, tick_step_offset)}, {A_UINT32(TreadMotion, teleports)},
    {A_FINITE(TreadMotion, tuck_offset)},      {A_NUMBER(TreadMotion, slip_angle)},
};
const Layout tr_motion_layout = NONZERO_LAYOUT_OF(MOTION_MEMBERS);

static const Member FORCE_MEMBERS[] = {
    {AN_ID(TreadForce, body)},
    {A_FINITE_VECTOR(TreadForce, force)},
    {A_FINITE_VECTOR(TreadForce, torque)},
};
static const Layout FORCE_LAYOUT = LAYOUT_OF(FORCE_MEMBERS);

static const Member FORCES_MEMBERS[] = {
    {A_WHOLE(TreadForces, count, TREAD_MAX_FORCES)},
    {A_RANGE(TreadForces, dt, 0, 1)},
    {A_STRUCT(TreadForces, items[0], FORCE_LAYOUT), .needs = 1},
    {A_STRUCT(TreadForces, items[1], FORCE_LAYOUT), .needs = 2},
    {A_STRUCT(TreadForces, items[2], FORCE_LAYOUT), .needs = 3},
    {A_STRUCT(TreadForces, items[3], FORCE_LAYOUT), .needs = 4},
};
const Layout tr_forces_layout = LAYOUT_OF(FORCES_MEMBERS);

static const Member JUMP_MEMBERS[] = {
    {A_NUMBER(TreadJump, coyote_left)}, {A_NUMBER(TreadJump, buffer_left)},
    {A_UINT32(TreadJump, air_jumps)},   {A_STRUCT(TreadJump, button, tr_button_layout)},
    {A_FLAG(TreadJump, button_seen)},   {A_FLAG(TreadJump, can_cut)},
};
const Layout tr_jump_layout = LAYOUT_OF(JUMP_MEMBERS);

static const Member GRAB_MEMBERS[] = {
    {AN_ID(TreadGrab, body)},
    {AN_ID(TreadGrab, last_ground)},
    {A_NUMBER(TreadGrab, distance)},
    {A_NUMBER(TreadGrab, slack)},
    {A_FINITE(TreadGrab, load)},
    {AN_AMOUNT(TreadGrab, held_for)},
    {A_STRUCT(TreadGrab, grab, tr_button_layout)},
    {A_STRUCT(TreadGrab, throw_load, tr_button_layout)},
    {A_FLAG(TreadGrab, is_reaching)},
};
const Layout tr_grab_layout = LAYOUT_OF(GRAB_MEMBERS);
