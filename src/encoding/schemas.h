/* Declares the schema of each type that can be encoded, and the layouts that schemas share. */
#ifndef TREAD_ENCODING_SCHEMAS_H
#define TREAD_ENCODING_SCHEMAS_H

#include "base/events.h"
#include "encoding/codec.h"
#include "moves/button.h"

#include <tread/controller.h>

/* The type byte in an encoding's header. Stored encodings hold these values, so none may change. */
typedef enum SchemaCode {
    CODE_OF_MOVER = 1,
    CODE_OF_WALKER = 2,
    CODE_OF_WALKER_COMMAND = 3,
    CODE_OF_HOVER = 4,
    CODE_OF_XR = 5,
    CODE_OF_XR_COMMAND = 6,
    CODE_OF_CAR = 7,
    CODE_OF_CAR_COMMAND = 8,
    CODE_OF_PILOT = 9,
    CODE_OF_DRIVER = 10
} SchemaCode;

#define SCHEMA(Type, code, layout, check)                                                          \
    { code, sizeof(Type), &(layout), "the encoding is of another type than " #Type, check }

#define SOME_EVENTS(Owner) SOME_BITS(Owner, events, ALL_EVENTS)

/* A yaw lies within half a turn either way, with a small allowance for rounding. */
#define A_YAW(Owner) A_RANGE(Owner, yaw, -3.1416, 3.1416)

extern const Schema tr_mover_schema, tr_walker_schema, tr_walker_command_schema, tr_hover_schema,
    tr_xr_schema, tr_xr_command_schema, tr_car_schema, tr_car_command_schema, tr_pilot_schema,
    tr_driver_schema;

/* of_parts.c defines these layouts. */
extern const Layout tr_filter_layout, tr_motion_layout, tr_forces_layout, tr_jump_layout,
    tr_grab_layout;

/* of_mover.c defines these layouts. */
extern const Layout tr_contact_layout, tr_volumes_layout, tr_crusher_layout, tr_mover_layout;

#endif
