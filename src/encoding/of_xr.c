/* The layouts of the XR rig and its command. */
#include "encoding/schemas.h"
#include "moves/climb.h"
#include "moves/mantle.h"
#include "xr/check.h"

static const Member XR_CONTROLS_MEMBERS[] = {
    {A_STRUCT(TreadXrControls, teleport, tr_button_layout)},
    {A_STRUCT(TreadXrControls, recentre, tr_button_layout)},
    {A_STRUCT(TreadXrControls, calibrate, tr_button_layout)},
    {A_NUMBER(TreadXrControls, snap_wait)},
    {A_NUMBER(TreadXrControls, landing_yaw)},
    {A_FLAG(TreadXrControls, has_landing_yaw)},
    {A_FLAG(TreadXrControls, can_turn)},
    {A_FLAG(TreadXrControls, is_snapping)},
    {A_FLAG(TreadXrControls, is_stick_spent)},
    {A_FLAG(TreadXrControls, awaits_recentre)},
    {A_FLAG(TreadXrControls, is_seated)},
};
static const Layout XR_CONTROLS_LAYOUT = LAYOUT_OF(XR_CONTROLS_MEMBERS);

static const Member XR_HAND_MEMBERS[] = {
    {A_STRUCT(TreadXrHand, grip, tr_button_layout)},
    {A_NUMBER(TreadXrHand, reach_left)},
    {A_FINITE_VECTOR(TreadXrHand, anchor)},
    {A_FINITE_VECTOR(TreadXrHand, slack)},
    {A_WHOLE(TreadXrHand, tracking, TREAD_XR_TRACKED)},
};
static const Layout XR_HAND_LAYOUT = LAYOUT_OF(XR_HAND_MEMBERS);

static const Member XR_MEMORY_MEMBERS[] = {
    {A_VECTOR(TreadXrMemory, tick_displacement)},
    {A_NUMBER(TreadXrMemory, tick_turn)},
    {A_NUMBER(TreadXrMemory, tick_vignette)},
    {A_STRUCT(TreadXrMemory, jump, tr_jump_layout)},
    {A_STRUCT(TreadXrMemory, controls, XR_CONTROLS_LAYOUT)},
    {A_VECTOR(TreadXrMemory, momentum)},
    {A_STRUCT(TreadXrMemory, climb, tr_climb_layout)},
    {A_STRUCT(TreadXrMemory, mantle, tr_mantle_layout)},
    {A_FLAG(TreadXrMemory, is_diving)},
    {A_DIRECTION(TreadXrMemory, home_up)},
    {A_STRUCT(TreadXrMemory, hands[0], XR_HAND_LAYOUT)},
    {A_STRUCT(TreadXrMemory, hands[1], XR_HAND_LAYOUT)},
    {A_FLAG(TreadXrMemory, right_leads)},
    {A_FINITE_VECTOR(TreadXrMemory, strain)},
};
static const Layout XR_MEMORY_LAYOUT = LAYOUT_OF(XR_MEMORY_MEMBERS);

static const Member XR_HOLD_MEMBERS[] = {
    {A_FLAG(TreadXrHold, is_held)},
    {AN_ID(TreadXrHold, body)},
    {A_VECTOR(TreadXrHold, point)},
};
static const Layout XR_HOLD_LAYOUT = LAYOUT_OF(XR_HOLD_MEMBERS);

static const Member XR_MEMBERS[] = {
    {A_STRUCT(TreadXr, mover, tr_mover_layout)},
    {A_NUMBER(TreadXr, lift)},
    {A_STRUCT(TreadXr, motion, tr_motion_layout)},
    {A_POSE(TreadXr, origin)},
    {A_YAW(TreadXr)},
    {A_POSE(TreadXr, head)},
    {A_VECTOR(TreadXr, eyes)},
    {SOME_BITS(TreadXr, halts, 2 * TREAD_XR_BLOCKED - 1)},
    {SOME_EVENTS(TreadXr)},
    {A_FLAG(TreadXr, is_aiming)},
    {A_RANGE(TreadXr, vignette, 0, 1)},
    {A_STRUCT(TreadXr, memory, XR_MEMORY_LAYOUT)},
    {MEMBER(TreadXr, gait, MEMBER_WHOLE, " must be a gait of the rig"), .max = TREAD_MANTLING},
    {A_STRUCT(TreadXr, holds[0], XR_HOLD_LAYOUT)},
    {A_STRUCT(TreadXr, holds[1], XR_HOLD_LAYOUT)},
    {A_STRUCT(TreadXr, forces, tr_forces_layout)},
};
static const Layout XR_LAYOUT = LAYOUT_OF(XR_MEMBERS);

static TreadStatus check_xr_value(const void *value) { return tr_xr_check_state(value); }

const Schema tr_xr_schema = SCHEMA(TreadXr, CODE_OF_XR, XR_LAYOUT, check_xr_value);

static const Member XR_POSE_MEMBERS[] = {
    {A_WHOLE(TreadXrPose, tracking, TREAD_XR_TRACKED)},
    {A_POSE(TreadXrPose, pose), .needs = TREAD_XR_INFERRED},
};
static const Layout XR_POSE_LAYOUT = LAYOUT_OF(XR_POSE_MEMBERS);

static const Member XR_COMMAND_MEMBERS[] = {
    {A_STRUCT(TreadXrCommand, parts[0], XR_POSE_LAYOUT)},
    {A_STRUCT(TreadXrCommand, parts[1], XR_POSE_LAYOUT)},
    {A_STRUCT(TreadXrCommand, parts[2], XR_POSE_LAYOUT)},
    {A_FLAG(TreadXrCommand, has_focus)},
    {A_NUMBER(TreadXrCommand, forward)},
    {A_NUMBER(TreadXrCommand, right)},
    {A_NUMBER(TreadXrCommand, turn)},
    {A_STRUCT(TreadXrCommand, jump, tr_button_layout)},
    {A_STRUCT(TreadXrCommand, teleport, tr_button_layout)},
    {A_STRUCT(TreadXrCommand, recentre, tr_button_layout)},
    {A_STRUCT(TreadXrCommand, calibrate, tr_button_layout)},
    {A_STRUCT(TreadXrCommand, grips[0], tr_button_layout)},
    {A_STRUCT(TreadXrCommand, grips[1], tr_button_layout)},
};
static const Layout XR_COMMAND_LAYOUT = LAYOUT_OF(XR_COMMAND_MEMBERS);

static TreadStatus check_xr_command_value(const void *value) { return tr_xr_check_command(value); }

const Schema tr_xr_command_schema =
    SCHEMA(TreadXrCommand, CODE_OF_XR_COMMAND, XR_COMMAND_LAYOUT, check_xr_command_value);
