/* The layouts of the autopilot and the AI driver. Both store DBL_MAX to mean "no value yet", so
 * some of their numbers need only be finite. */
#include "encoding/schemas.h"

#include <tread/driver.h>

static const Member PILOT_MEMORY_MEMBERS[] = {
    {A_FLAG(TreadPilotMemory, has_started)},   {A_VECTOR(TreadPilotMemory, from)},
    {A_VECTOR(TreadPilotMemory, to)},          {A_FINITE(TreadPilotMemory, nearest)},
    {AN_AMOUNT(TreadPilotMemory, stalled)},    {A_FLAG(TreadPilotMemory, is_on_path)},
    {A_FLAG(TreadPilotMemory, must_join)},     {AN_AMOUNT(TreadPilotMemory, leap_left)},
    {A_FLAG(TreadPilotMemory, has_gone_back)},
};
static const Layout PILOT_MEMORY_LAYOUT = LAYOUT_OF(PILOT_MEMORY_MEMBERS);

static const Member PILOT_MEMBERS[] = {
    {A_FLAG(TreadPilot, keeps_look)}, {A_UINT32(TreadPilot, seed)},
    {A_FLAG(TreadPilot, has_looped)}, {A_FLAG(TreadPilot, has_arrived)},
    {A_UINT32(TreadPilot, next)},     {A_STRUCT(TreadPilot, memory, PILOT_MEMORY_LAYOUT)},
    {A_FLAG(TreadPilot, is_blocked)}, {AN_AMOUNT(TreadPilot, stop_distance)},
};
static const Layout PILOT_LAYOUT = LAYOUT_OF(PILOT_MEMBERS);

const Schema tr_pilot_schema = SCHEMA(TreadPilot, CODE_OF_PILOT, PILOT_LAYOUT, NULL);

static const Member PROGRESS_MEMBERS[] = {
    {A_FLAG(TreadProgress, has_started)}, {A_UINT32(TreadProgress, last)},
    {A_UINT32(TreadProgress, next)},      {A_UINT32(TreadProgress, passes)},
    {A_FINITE(TreadProgress, passed)},    {A_FINITE(TreadProgress, distance)},
    {A_NUMBER(TreadProgress, offset)},
};
static const Layout PROGRESS_LAYOUT = LAYOUT_OF(PROGRESS_MEMBERS);

static const Member TRACE_MARK_MEMBERS[] = {
    {A_VECTOR(TreadTraceMark, position)},
    {A_UINT32(TreadTraceMark, hash)},
};
static const Layout TRACE_MARK_LAYOUT = LAYOUT_OF(TRACE_MARK_MEMBERS);

#define A_MARK(index) A_STRUCT(TreadTrace, marks[index], TRACE_MARK_LAYOUT), .needs = (index) + 1

static const Member TRACE_MEMBERS[] = {
    {A_WHOLE(TreadTrace, count, TREAD_MAX_TRACE_MARKS)},
    {A_FLAG(TreadTrace, is_blocked)},
    {A_FLAG(TreadTrace, ends_in_a_fall)},
    {A_MARK(0)},
    {A_MARK(1)},
    {A_MARK(2)},
    {A_MARK(3)},
    {A_MARK(4)},
    {A_MARK(5)},
    {A_MARK(6)},
    {A_MARK(7)},
    {A_MARK(8)},
    {A_MARK(9)},
    {A_MARK(10)},
    {A_MARK(11)},
    {A_MARK(12)},
    {A_MARK(13)},
};
static const Layout TRACE_LAYOUT = LAYOUT_OF(TRACE_MEMBERS);

static const Member DRIVER_MEMORY_MEMBERS[] = {
    {A_UINT32(TreadDriverMemory, teleports)},
    {A_UINT32(TreadDriverMemory, attempts)},
    {A_NUMBER(TreadDriverMemory, chosen_lane)},
    {A_FINITE(TreadDriverMemory, clear_until)},
    {A_FLAG(TreadDriverMemory, faces_a_fall)},
    {A_NUMBER(TreadDriverMemory, plan_left)},
    {A_FINITE(TreadDriverMemory, best)},
    {AN_AMOUNT(TreadDriverMemory, stalled)},
    {A_FINITE(TreadDriverMemory, stuck_at)},
    {A_NUMBER(TreadDriverMemory, backing_left)},
    {A_VECTOR(TreadDriverMemory, line[0])},
    {A_VECTOR(TreadDriverMemory, line[1])},
    {A_STRUCT(TreadDriverMemory, trace, TRACE_LAYOUT)},
    {AN_AMOUNT(TreadDriverMemory, search_left)},
};
static const Layout DRIVER_MEMORY_LAYOUT = LAYOUT_OF(DRIVER_MEMORY_MEMBERS);

static const Member DRIVER_MEMBERS[] = {
    {A_RANGE(TreadDriver, daring, 0.1, 1)},
    {AN_AMOUNT(TreadDriver, top_speed)},
    {A_NUMBER(TreadDriver, lane)},
    {A_UINT32(TreadDriver, seed)},
    {A_STRUCT(TreadDriver, progress, PROGRESS_LAYOUT)},
    {A_FLAG(TreadDriver, has_arrived)},
    {A_FLAG(TreadDriver, is_lost)},
    {A_STRUCT(TreadDriver, memory, DRIVER_MEMORY_LAYOUT)},
};
static const Layout DRIVER_LAYOUT = LAYOUT_OF(DRIVER_MEMBERS);

const Schema tr_driver_schema = SCHEMA(TreadDriver, CODE_OF_DRIVER, DRIVER_LAYOUT, NULL);
