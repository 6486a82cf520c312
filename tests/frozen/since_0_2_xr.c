/* Uses what release 0.2.0 added to tread/xr.h, and to tread/script.h for the rig. */
#include "frozen.h"
#include "types.h"

#include <tread/script.h>

FIELD(TreadXrTuning, grip_reach, double);
FIELD(TreadXrTuning, fling_speed, double);
FIELD(TreadXrTuning, climb_speed, double);
FIELD(TreadXrTuning, swim_speed, double);
FIELD(TreadXrTuning, bank_height, double);
FIELD(TreadXrTuning, up_turn_rate, double);
FIELD(TreadXrTuning, mass, double);
FIELD(TreadXrTuning, push_force, double);
FIELD(TreadXrCommand, grips, TreadButton *);
FIELD(TreadXrHold, is_held, bool);
FIELD(TreadXrHold, body, TreadBodyId);
FIELD(TreadXrHold, point, TreadVec3);
FIELD(TreadXr, gait, TreadGait);
FIELD(TreadXr, holds, TreadXrHold *);
FIELD(TreadXr, forces, TreadForces);

VALUE(TREAD_CUE_LEFT_HAND_X, 31);
VALUE(TREAD_CUE_LEFT_HAND_Y, 32);
VALUE(TREAD_CUE_LEFT_HAND_Z, 33);
VALUE(TREAD_CUE_RIGHT_HAND_X, 34);
VALUE(TREAD_CUE_RIGHT_HAND_Y, 35);
VALUE(TREAD_CUE_RIGHT_HAND_Z, 36);
VALUE(TREAD_CUE_LEFT_GRIP, 37);
VALUE(TREAD_CUE_RIGHT_GRIP, 38);
VALUE(TREAD_CUE_REST_HANDS, 39);

FROZEN_TEST(a_rig_pulls_itself_up_a_climbable_body) {
    Fixture fixture = open_fixture();
    const TreadConvex box = tread_box((TreadVec3){4, 8, 1});
    TreadBody wall = tread_default_body();
    wall.pose.position.z = -1;
    wall.is_climbable = true;
    OK(tread_world_add_convex(fixture.world, &wall, &box, &wall.id));
    const TreadXrTuning tuning = tread_xr_default_tuning();
    const TreadXrPose head = {{{0, 1.7, 0}, {0, 0, 0, 1}}, TREAD_XR_TRACKED};
    const TreadXrPose hand = {{{0, 2, -0.5}, {0, 0, 0, 1}}, TREAD_XR_INFERRED};
    TreadXrCommand command = {.parts = {head, head, hand}, .has_focus = true};
    TreadXr rig;
    OK(tread_xr_spawn(&rig, &tuning, tread_spawn_at((TreadVec3){0, 0, 0}), head, fixture.query));
    tread_button_set(&command.grips[1], true);
    OK(tread_xr_step(&rig, &tuning, &command, fixture.query, DT));
    EXPECT(rig.events & TREAD_EVENT_GRAB);
    command.parts[TREAD_XR_RIGHT_HAND].pose.position.y -= 0.5;
    OK(tread_xr_step(&rig, &tuning, &command, fixture.query, DT));
    EXPECT(rig.gait == TREAD_CLIMBING && rig.holds[1].is_held && rig.holds[1].body == wall.id);
    NEAR(rig.mover.position.y, 0.5, 0.01);
    close_fixture(&fixture);
}
