/* The mover's layout. */
#include "encoding/schemas.h"
#include "mover/checks.h"

static const Member CONTACT_MEMBERS[] = {
    {A_FLAG(TreadContact, touching)},
    {A_UINT32(TreadContact, surface)},
    {AN_ID(TreadContact, body)},
    {A_DIRECTION(TreadContact, normal)},
};
const Layout tr_contact_layout = LAYOUT_OF(CONTACT_MEMBERS);

static const Member RIDE_MEMBERS[] = {
    {AN_ID(TreadRide, carrier)},
    {A_VECTOR(TreadRide, drift)},
    {A_VECTOR(TreadRide, shift)},
    {A_NUMBER(TreadRide, turn)},
};
static const Layout RIDE_LAYOUT = LAYOUT_OF(RIDE_MEMBERS);

static const Member VISIT_MEMBERS[] = {
    {AN_ID(TreadVisit, body)},
    {ONE_BIT(TreadVisit, kind, TREAD_VOLUME_KINDS)},
    {A_FLAG(TreadVisit, has_entered)},
    {A_FLAG(TreadVisit, has_left)},
};
static const Layout VISIT_LAYOUT = NONZERO_LAYOUT_OF(VISIT_MEMBERS);

static const Member VOLUMES_MEMBERS[] = {
    {A_WHOLE(TreadVolumes, count, TREAD_MAX_VISITS)},
    {SOME_BITS(TreadVolumes, kinds, TREAD_VOLUME_KINDS)},
    {A_FLAG(TreadVolumes, has_more)},
    {A_STRUCT(TreadVolumes, visits[0], VISIT_LAYOUT), .needs = 1},
    {A_STRUCT(TreadVolumes, visits[1], VISIT_LAYOUT), .needs = 2},
    {A_STRUCT(TreadVolumes, visits[2], VISIT_LAYOUT), .needs = 3},
    {A_STRUCT(TreadVolumes, visits[3], VISIT_LAYOUT), .needs = 4},
    {A_STRUCT(TreadVolumes, visits[4], VISIT_LAYOUT), .needs = 5},
    {A_STRUCT(TreadVolumes, visits[5], VISIT_LAYOUT), .needs = 6},
    {A_STRUCT(TreadVolumes, visits[6], VISIT_LAYOUT), .needs = 7},
    {A_STRUCT(TreadVolumes, visits[7], VISIT_LAYOUT), .needs = 8},
};
const Layout tr_volumes_layout = LAYOUT_OF(VOLUMES_MEMBERS);

static const Member CRUSHER_MEMBERS[] = {
    {AN_ID(TreadCrusher, body)},
    {A_VECTOR(TreadCrusher, point)},
};
const Layout tr_crusher_layout = LAYOUT_OF(CRUSHER_MEMBERS);

static const Member CRUSH_MEMBERS[] = {
    {A_STRUCT(TreadCrush, by[0], tr_crusher_layout)},
    {A_STRUCT(TreadCrush, by[1], tr_crusher_layout)},
    {A_STRUCT(TreadCrush, by[2], tr_crusher_layout)},
    {A_STRUCT(TreadCrush, by[3], tr_crusher_layout)},
    {AN_ID(TreadCrush, ignored[0])},
    {AN_ID(TreadCrush, ignored[1])},
    {AN_ID(TreadCrush, ignored[2])},
    {AN_ID(TreadCrush, ignored[3])},
    {AN_ID(TreadCrush, ignored[4])},
};
static const Layout CRUSH_LAYOUT = LAYOUT_OF(CRUSH_MEMBERS);

static const Member SLIDE_MEMBERS[] = {
    {A_DIRECTION(TreadSlide, downhill)},
    {A_NUMBER(TreadSlide, speed)},
    {AN_AMOUNT(TreadSlide, height)},
    {A_FLAG(TreadSlide, is_surfing)},
};
static const Layout SLIDE_LAYOUT = LAYOUT_OF(SLIDE_MEMBERS);

static const Member MOVER_MEMORY_MEMBERS[] = {
    {A_STRUCT(TreadMoverMemory, crush, CRUSH_LAYOUT)},
    {AN_ID(TreadMoverMemory, pusher)},
    {A_FLAG(TreadMoverMemory, was_airborne)},
    {A_FLAG(TreadMoverMemory, on_one_way)},
    {A_FLAG(TreadMoverMemory, on_dynamic)},
    {A_FLAG(TreadMoverMemory, against_dynamic)},
    {A_DIRECTION(TreadMoverMemory, walls[0])},
    {A_DIRECTION(TreadMoverMemory, walls[1])},
    {A_STRUCT(TreadMoverMemory, slide, SLIDE_LAYOUT)},
    {A_NUMBER(TreadMoverMemory, pushed_rise)},
    {A_NUMBER(TreadMoverMemory, inherited_rise)},
    {A_NUMBER(TreadMoverMemory, ridge_rise)},
    {AN_AMOUNT(TreadMoverMemory, shove_speed)},
};
static const Layout MOVER_MEMORY_LAYOUT = LAYOUT_OF(MOVER_MEMORY_MEMBERS);

static const Member MOVER_MEMBERS[] = {
    {A_VECTOR(TreadMover, position)},
    {A_VECTOR(TreadMover, velocity)},
    {A_ROTATION(TreadMover, frame)},
    {A_STRUCT(TreadMover, filter, tr_filter_layout)},
    {AN_ID(TreadMover, id)},
    {A_VECTOR(TreadMover, heading)},
    {A_STRUCT(TreadMover, ground, tr_contact_layout)},
    {A_STRUCT(TreadMover, obstacle, tr_contact_layout)},
    {A_DIRECTION(TreadMover, ground_face)},
    {A_VECTOR(TreadMover, ground_flow)},
    {AN_AMOUNT(TreadMover, ground_grip)},
    {A_NUMBER(TreadMover, step_rise)},
    {A_FLAG(TreadMover, is_wedged)},
    {A_FLAG(TreadMover, has_stepped)},
    {A_STRUCT(TreadMover, ride, RIDE_LAYOUT)},
    {A_FLAG(TreadMover, is_crushed)},
    {AN_ID(TreadMover, crusher)},
    {A_STRUCT(TreadMover, volumes, tr_volumes_layout)},
    {A_STRUCT(TreadMover, memory, MOVER_MEMORY_LAYOUT)},
    {AN_AMOUNT(TreadMover, wanted_speed)},
    {AN_AMOUNT(TreadMover, mass)},
    {A_FLAG(TreadMover, stands_on_characters)},
};
const Layout tr_mover_layout = NONZERO_LAYOUT_OF(MOVER_MEMBERS);

static TreadStatus check_mover_value(const void *value) { return tr_mover_check(value); }

const Schema tr_mover_schema =
    SCHEMA(TreadMover, CODE_OF_MOVER, tr_mover_layout, check_mover_value);
