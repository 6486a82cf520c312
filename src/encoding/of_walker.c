/* The layouts of the walker and its command. */
#include "encoding/schemas.h"
#include "moves/command.h"
#include "walker/buttons.h"
#include "walker/check.h"
#include "walker/move_table.h"

#define MOVE_MEMORY(name, NAME) NAME##_MEMORY

static const Member WALKER_MEMORY_MEMBERS[] = {
    [4] = {A_STRUCT(TreadWalkerMemory, grab, tr_grab_layout)}, WALKER_MOVES(MOVE_MEMORY)};
static const Layout WALKER_MEMORY_LAYOUT = LAYOUT_OF(WALKER_MEMORY_MEMBERS);

static const Member WALKER_MEMBERS[] = {
    {A_STRUCT(TreadWalker, mover, tr_mover_layout)},
    {A_VECTOR(TreadWalker, up)},
    {A_STRUCT(TreadWalker, motion, tr_motion_layout)},
    {AN_AMOUNT(TreadWalker, height)},
    {SOME_EVENTS(TreadWalker)},
    {MEMBER(TreadWalker, gait, MEMBER_WHOLE, " must be a TreadGait"), .max = LAST_GAIT},
    {AN_ID(TreadWalker, load)},
    {A_UINT32(TreadWalker, air_jumps)},
    {A_NUMBER(TreadWalker, dash_wait)},
    {A_STRUCT(TreadWalker, memory, WALKER_MEMORY_LAYOUT)},
    {A_STRUCT(TreadWalker, forces, tr_forces_layout)},
    {A_FINITE(TreadWalker, yaw)},
};
static const Layout WALKER_LAYOUT = LAYOUT_OF(WALKER_MEMBERS);

static TreadStatus check_command_value(const void *value) { return check_command(value); }
static TreadStatus check_walker_value(const void *value) { return tr_walker_check_state(value); }

const Schema tr_walker_schema =
    SCHEMA(TreadWalker, CODE_OF_WALKER, WALKER_LAYOUT, check_walker_value);

static const Member DRIVE_MEMBERS[] = {
    {SOME_BITS(TreadDrive, flags, ALL_DRIVE_FLAGS)},
    {A_VECTOR(TreadDrive, velocity)},
    {A_FINITE(TreadDrive, yaw)},
};
static const Layout DRIVE_LAYOUT = LAYOUT_OF(DRIVE_MEMBERS);

static const Member ROPE_MEMBERS[] = {
    {A_RANGE(TreadRope, length, 0, 1000)},
    {A_VECTOR(TreadRope, anchor)},
    {A_VECTOR(TreadRope, velocity)},
};
static const Layout ROPE_LAYOUT = LAYOUT_OF(ROPE_MEMBERS);

#define BUTTON_MEMBER(name, action, number)                                                        \
    [number] = {A_STRUCT(TreadWalkerCommand, name, tr_button_layout)},

static const Member WALKER_COMMAND_MEMBERS[] = {
    {A_NUMBER(TreadWalkerCommand, forward)},
    {A_NUMBER(TreadWalkerCommand, right)},
    {A_FINITE(TreadWalkerCommand, yaw)},
    {A_FINITE(TreadWalkerCommand, pitch)},
    [10] = {A_STRUCT(TreadWalkerCommand, drive, DRIVE_LAYOUT)},
    [11] = {A_STRUCT(TreadWalkerCommand, rope, ROPE_LAYOUT)},
    WALKER_BUTTONS(BUTTON_MEMBER)};
static const Layout WALKER_COMMAND_LAYOUT = LAYOUT_OF(WALKER_COMMAND_MEMBERS);

const Schema tr_walker_command_schema =
    SCHEMA(TreadWalkerCommand, CODE_OF_WALKER_COMMAND, WALKER_COMMAND_LAYOUT, check_command_value);
