/* Uses the API for custom moves and third-person moves that release 0.2.0 added. */
#include "frozen.h"
#include "types.h"

#include <tread/script.h>

FIELD(TreadMotion, tuck_offset, double);

FIELD(TreadJumpRules, coyote_time, double);
FIELD(TreadJumpRules, buffer_time, double);
FIELD(TreadJumpRules, air_jumps, double);

FIELD(TreadJumpTimer, jumps, bool);
FIELD(TreadJumpTimer, cuts, bool);

FIELD(TreadPush, velocity, TreadVec3);
FIELD(TreadPush, max_force, double);
FIELD(TreadPush, gravity, double);

FIELD(TreadDrive, flags, uint32_t);
FIELD(TreadDrive, velocity, TreadVec3);
FIELD(TreadDrive, yaw, double);

FIELD(TreadRope, length, double);
FIELD(TreadRope, anchor, TreadVec3);
FIELD(TreadRope, velocity, TreadVec3);

FIELD(TreadMover, wanted_speed, double);
FIELD(TreadMover, mass, double);
FIELD(TreadMover, stands_on_characters, bool);

FIELD(TreadLedgeSearch, direction, TreadVec3);
FIELD(TreadLedgeSearch, reach, double);
FIELD(TreadLedgeSearch, lowest, double);
FIELD(TreadLedgeSearch, highest, double);

FIELD(TreadLedge, found, bool);
FIELD(TreadLedge, has_room, bool);
FIELD(TreadLedge, point, TreadVec3);
FIELD(TreadLedge, normal, TreadVec3);
FIELD(TreadLedge, body, TreadBodyId);
FIELD(TreadLedge, surface, uint32_t);

FIELD(TreadCollision, point, TreadVec3);
FIELD(TreadCollision, normal, TreadVec3);
FIELD(TreadCollision, speed, double);
FIELD(TreadCollision, body, TreadBodyId);
FIELD(TreadCollision, surface, uint32_t);
FIELD(TreadCollision, is_ground, bool);
FIELD(TreadCollision, is_character, bool);

FIELD(TreadReport, velocity, TreadVec3);
FIELD(TreadReport, land_speed, double);
FIELD(TreadReport, has_left_ground, bool);
FIELD(TreadReport, count, uint32_t);
FIELD(TreadReport, collisions, TreadCollision *);

FIELD(TreadCharacter, velocity, TreadVec3);
FIELD(TreadCharacter, wanted_speed, double);
FIELD(TreadCharacter, mass, double);
FIELD(TreadCharacter, standing_on, TreadBodyId);

FIELD(TreadWalkerTuning, face_movement, double);
FIELD(TreadWalkerTuning, ledge_guard, double);
FIELD(TreadWalkerTuning, crouch_tuck, double);
FIELD(TreadWalkerTuning, slide_friction, double);
FIELD(TreadWalkerTuning, wall_slide_speed, double);
FIELD(TreadWalkerTuning, wall_jump_speed, double);
FIELD(TreadWalkerTuning, wall_run_time, double);
FIELD(TreadWalkerTuning, hang_reach, double);
FIELD(TreadWalkerTuning, glide_speed, double);
FIELD(TreadWalkerTuning, fly, double);
FIELD(TreadWalkerTuning, stand_on_characters, double);
FIELD(TreadWalkerTuning, turn_speed, double);
FIELD(TreadWalkerTuning, uphill_speed, double);
FIELD(TreadWalkerTuning, hang_speed, double);
FIELD(TreadWalkerTuning, swing_acceleration, double);
FIELD(TreadWalkerTuning, reel_speed, double);

FIELD(TreadWalkerCommand, drive, TreadDrive);
FIELD(TreadWalkerCommand, rope, TreadRope);

FIELD(TreadWalker, yaw, double);

VALUE(TREAD_DRIVE_HORIZONTAL, 1);
VALUE(TREAD_DRIVE_VERTICAL, 2);
VALUE(TREAD_DRIVE_FACING, 4);
VALUE(TREAD_DRIVE_JUMP, 8);
VALUE(TREAD_DRIVE_REFILL, 16);
VALUE(TREAD_DRIVE_NO_JUMP, 32);
VALUE(TREAD_DRIVE_NO_MOVES, 64);
VALUE(TREAD_DRIVE_NO_COLLISION, 128);

VALUE(TREAD_SLIDING, 5);
VALUE(TREAD_WALL_SLIDING, 6);
VALUE(TREAD_WALL_RUNNING, 7);
VALUE(TREAD_HANGING, 8);
VALUE(TREAD_GLIDING, 9);
VALUE(TREAD_FLYING, 10);
VALUE(TREAD_SWINGING, 11);
VALUE(TREAD_DRIVEN, 12);

VALUE(TREAD_CUE_DRIVE, 28);
VALUE(TREAD_CUE_ROPE, 29);
VALUE(TREAD_CUE_ROPE_LENGTH, 30);
AT_LEAST(TREAD_MAX_COLLISIONS, 8);
TYPE(TreadDriveFlag);

FROZEN_TEST(a_driven_walker_reports_and_probes_a_wall) {
    Fixture fixture = open_fixture();
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadWalkerCommand command = {
        .drive = {.flags = TREAD_DRIVE_HORIZONTAL, .velocity = {0, 0, -20}}};
    TreadWalker walker;
    TreadReport report;
    OK(tread_walker_spawn(&walker, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), fixture.query));
    for (int tick = 0; tick < 60; tick++) {
        OK(tread_walker_step_and_report(&walker, &tuning, &command, fixture.query, DT, &report));
    }
    EXPECT(walker.gait == TREAD_DRIVEN && !tread_walker_wants_jump(&walker, &command));
    EXPECT(report.count == 2 && report.collisions[0].is_ground &&
           report.collisions[1].body == WALL_ID);

    const TreadMoverTuning capsule = tread_walker_capsule(&walker, &tuning);
    const TreadVec3 ahead = {0, 0, -1};
    TreadHit hit;
    TreadLedge ledge;
    OK(tread_probe_wall(&walker.mover, &capsule, ahead, 1, fixture.query, &hit));
    NEAR(hit.point.z, WALL_FACE_Z, 1e-3);
    OK(tread_probe_ground(&walker.mover, &capsule, tread_vec3(0, 1, 0), 2, fixture.query, &hit));
    EXPECT(hit.body == FLOOR_ID);
    OK(tread_probe_ledge(&walker.mover, &capsule, (TreadLedgeSearch){ahead, 1, 0.2, 0.5},
                         fixture.query, &ledge));
    EXPECT(!ledge.found);
    close_fixture(&fixture);
}

FROZEN_TEST(a_controller_is_built_from_the_pieces) {
    Fixture fixture = open_fixture();
    const TreadMoverTuning capsule = {0.4, 1.8, 0.35, 45, false};
    const TreadButton button = {true, 1};
    TreadMover mover = tread_default_mover();
    TreadJumpTimer timer = {0};
    TreadMotion motion = {0};
    TreadReport report;
    TreadForces forces;
    EXPECT(tread_button_take_press(&(TreadButton){0}, button));
    OK(tread_mover_place(&mover, &capsule, tread_vec3(0, 0, 0), fixture.query));
    OK(tread_motion_place(&motion, &mover, &capsule, 0));
    OK(tread_jump_update(&timer, (TreadJumpRules){0.1, 0.1, 0}, button, mover.ground.touching, DT));
    OK(tread_mover_move_and_report(&mover, &capsule, tread_vec3(0, 0.1, 0), fixture.query, DT,
                                   &report));
    OK(tread_mover_forces(&mover, &capsule, (TreadPush){{0, 6, 0}, 1500, 9.8}, fixture.query, DT,
                          &forces));
    OK(tread_motion_record(&motion, &mover, &capsule, 0));
    EXPECT(timer.jumps && report.has_left_ground && forces.count == 0);
    NEAR(motion.current.position.y, 0.1, 0.01);
    close_fixture(&fixture);
}
