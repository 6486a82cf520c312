/* The hover character's layout. The members' ranges are all that a step requires of the state, so
 * the schema has no check function. */
#include "encoding/schemas.h"
#include "moves/mantle.h"

#include <tread/hover.h>

static const Member HOVER_MEMORY_MEMBERS[] = {
    {A_FINITE_VECTOR(TreadHoverMemory, expected_velocity)},
    {AN_AMOUNT(TreadHoverMemory, tick_ground_distance)},
    {A_FLAG(TreadHoverMemory, is_jumping)},
    {A_STRUCT(TreadHoverMemory, jump, tr_jump_layout)},
    {A_STRUCT(TreadHoverMemory, grab, tr_grab_layout)},
    {A_FLAG(TreadHoverMemory, is_thrown)},
    {AN_AMOUNT(TreadHoverMemory, slide_height)},
    {AN_AMOUNT(TreadHoverMemory, uphill_boost)},
    {A_STRUCT(TreadHoverMemory, mantle, tr_mantle_layout)},
    {A_FLAG(TreadHoverMemory, is_diving)},
    {A_VECTOR(TreadHoverMemory, frame_spin)},
};
static const Layout HOVER_MEMORY_LAYOUT = LAYOUT_OF(HOVER_MEMORY_MEMBERS);

static const Member HOVER_MEMBERS[] = {
    {A_STRUCT(TreadHover, filter, tr_filter_layout)},
    {A_STRUCT(TreadHover, motion, tr_motion_layout)},
    {SOME_EVENTS(TreadHover)},
    {A_STRUCT(TreadHover, ground, tr_contact_layout)},
    {A_VECTOR(TreadHover, drift)},
    {A_YAW(TreadHover)},
    {AN_AMOUNT(TreadHover, ride_height)},
    {AN_ID(TreadHover, load)},
    {A_STRUCT(TreadHover, memory, HOVER_MEMORY_LAYOUT)},
    {A_STRUCT(TreadHover, forces, tr_forces_layout)},
    {A_STRUCT(TreadHover, volumes, tr_volumes_layout)},
    {MEMBER(TreadHover, gait, MEMBER_WHOLE, " must be a TreadGait"), .max = TREAD_DRIVEN},
    {A_VECTOR(TreadHover, up)},
};
static const Layout HOVER_LAYOUT = LAYOUT_OF(HOVER_MEMBERS);

const Schema tr_hover_schema = SCHEMA(TreadHover, CODE_OF_HOVER, HOVER_LAYOUT, NULL);
