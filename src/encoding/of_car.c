/* The layouts of the car and its command. */
#include "car/check.h"
#include "car/limits.h"
#include "encoding/schemas.h"

static const Member IMPACT_MEMBERS[] = {
    {A_NUMBER(TreadImpact, speed)},
    {A_DIRECTION(TreadImpact, normal)},
    {AN_ID(TreadImpact, body)},
};
static const Layout IMPACT_LAYOUT = LAYOUT_OF(IMPACT_MEMBERS);

/* A rotation row cannot be zero, so a frame that may be absent is stored by its parts. */
static const Member QUAT_MEMBERS[] = {
    {A_RANGE(TreadQuat, x, -2, 2)},
    {A_RANGE(TreadQuat, y, -2, 2)},
    {A_RANGE(TreadQuat, z, -2, 2)},
    {A_RANGE(TreadQuat, w, -2, 2)},
};
static const Layout QUAT_LAYOUT = LAYOUT_OF(QUAT_MEMBERS);

static const Member OFFSET_MEMBERS[] = {
    {A_VECTOR(TreadSpringOffset, position)},
    {A_DIRECTION(TreadSpringOffset, rotation)},
};
static const Layout OFFSET_LAYOUT = LAYOUT_OF(OFFSET_MEMBERS);

static const Member SUSPENSION_MEMBERS[] = {
    {A_VECTOR(TreadSuspension, deflection)},
    {A_VECTOR(TreadSuspension, rate)},
    {A_VECTOR(TreadSuspension, velocity)},
    {A_VECTOR(TreadSuspension, tilt_rate)},
    {A_STRUCT(TreadSuspension, previous, OFFSET_LAYOUT)},
    {A_STRUCT(TreadSuspension, current, OFFSET_LAYOUT)},
};
static const Layout SUSPENSION_LAYOUT = LAYOUT_OF(SUSPENSION_MEMBERS);

static const Member CAR_MEMORY_MEMBERS[] = {
    {A_DIRECTION(TreadCarMemory, up)},
    {A_DIRECTION(TreadCarMemory, path_normal)},
    {A_VECTOR(TreadCarMemory, surface_velocity)},
    {AN_ID(TreadCarMemory, platform)},
    {A_STRUCT(TreadCarMemory, crusher, tr_crusher_layout)},
    {A_FINITE(TreadCarMemory, front_rolled)},
    {A_FINITE(TreadCarMemory, rear_rolled)},
    {A_FINITE(TreadCarMemory, mass_scale)},
    {A_FLAG(TreadCarMemory, is_supported)},
    {A_FLAG(TreadCarMemory, is_bottomed_out)},
    {A_WHOLE(TreadCarMemory, overhangs, 15)},
    {AN_AMOUNT(TreadCarMemory, fine_distance_left)},
    {A_DIRECTION(TreadCarMemory, downhill)},
    {A_FLAG(TreadCarMemory, is_skimming)},
    {A_WHOLE(TreadCarMemory, idle_rises, MAX_IDLE_RISES)},
    {A_STRUCT(TreadCarMemory, home, QUAT_LAYOUT)},
    {A_FLAG(TreadCarMemory, is_turned)},
    {A_FLAG(TreadCarMemory, is_over_road)},
    {A_DIRECTION(TreadCarMemory, road)},
    {A_FLAG(TreadCarMemory, is_on_pipe)},
    {AN_AMOUNT(TreadCarMemory, vert_left)},
    {A_RANGE(TreadCarMemory, vert_turn, -100, 100)},
    {AN_AMOUNT(TreadCarMemory, stalled)},
    {A_VECTOR(TreadCarMemory, turn)},
    {A_FLAG(TreadCarMemory, has_hopped)},
    {A_FLAG(TreadCarMemory, is_in_hop)},
    {A_STRUCT(TreadCarMemory, suspension, SUSPENSION_LAYOUT)},
};
static const Layout CAR_MEMORY_LAYOUT = LAYOUT_OF(CAR_MEMORY_MEMBERS);

static const Member CAR_MEMBERS[] = {
    {A_STRUCT(TreadCar, filter, tr_filter_layout)},
    {AN_ID(TreadCar, id)},
    {A_VECTOR(TreadCar, position)},
    {A_VECTOR(TreadCar, velocity)},
    {A_VECTOR(TreadCar, drift)},
    {A_STRUCT(TreadCar, motion, tr_motion_layout)},
    {A_YAW(TreadCar)},
    {A_NUMBER(TreadCar, speed)},
    {A_NUMBER(TreadCar, side_speed)},
    {A_NUMBER(TreadCar, steering)},
    {A_STRUCT(TreadCar, ground, tr_contact_layout)},
    {A_STRUCT(TreadCar, obstacle, tr_contact_layout)},
    {AN_AMOUNT(TreadCar, grip)},
    {AN_AMOUNT(TreadCar, drag)},
    {SOME_EVENTS(TreadCar)},
    {A_STRUCT(TreadCar, impact, IMPACT_LAYOUT)},
    {A_FLAG(TreadCar, is_crushed)},
    {A_FLAG(TreadCar, is_handbrake_on)},
    {A_STRUCT(TreadCar, volumes, tr_volumes_layout)},
    {A_STRUCT(TreadCar, memory, CAR_MEMORY_LAYOUT)},
    {A_STRUCT(TreadCar, forces, tr_forces_layout)},
    {A_FLAG(TreadCar, is_sticking)},
    {A_RANGE(TreadCar, drift_side, -1, 1)},
    {A_RANGE(TreadCar, boost_charge, 0, 1)},
};
static const Layout CAR_LAYOUT = LAYOUT_OF(CAR_MEMBERS);

static TreadStatus check_car_value(const void *value) { return tr_car_check_state(value); }

const Schema tr_car_schema = SCHEMA(TreadCar, CODE_OF_CAR, CAR_LAYOUT, check_car_value);

static const Member CAR_COMMAND_MEMBERS[] = {
    {A_FINITE(TreadCarCommand, throttle)},
    {A_FINITE(TreadCarCommand, brake)},
    {A_FINITE(TreadCarCommand, steer)},
    {A_STRUCT(TreadCarCommand, handbrake, tr_button_layout)},
};
static const Layout CAR_COMMAND_LAYOUT = LAYOUT_OF(CAR_COMMAND_MEMBERS);

const Schema tr_car_command_schema =
    SCHEMA(TreadCarCommand, CODE_OF_CAR_COMMAND, CAR_COMMAND_LAYOUT, NULL);
