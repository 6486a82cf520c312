/* Decodes the states and commands that release 0.2.0 stored, and checks the public fields that the
 * release added. The states are of a walker on a ledge, a rig that climbs and a kart in a drift. */
#include "stored_states.h"

#define ENCODINGS "encodings_since_0_2.txt"

FROZEN_TEST(a_stored_mover_keeps_its_weight) {
    TreadMover mover;
    DECODE(mover, mover);
    NUMBER(mover.wanted_speed, 5);
    NUMBER(mover.mass, 70);
    EXPECT(mover.stands_on_characters);
}

FROZEN_TEST(a_stored_walker_keeps_its_hang_and_its_facing) {
    TreadWalker walker;
    DECODE(walker, walker);
    EXPECT(walker.gait == TREAD_HANGING);
    NUMBER(walker.yaw, 0.25);
    NUMBER(walker.motion.tuck_offset, 0.5);
}

FROZEN_TEST(a_stored_command_keeps_its_drive_and_its_rope) {
    TreadWalkerCommand command;
    DECODE(walker_command, command);
    EXPECT(command.drive.flags == 255);
    VECTOR(command.drive.velocity, 1, 2, 3);
    NUMBER(command.drive.yaw, 0.5);
    NUMBER(command.rope.length, 6);
    VECTOR(command.rope.anchor, 4, 9, -2);
    VECTOR(command.rope.velocity, 0.5, 0.25, -1);
}

FROZEN_TEST(a_stored_hover_character_keeps_its_gait_and_its_up) {
    TreadHover hover;
    DECODE(hover, hover);
    EXPECT(hover.gait == TREAD_SWIMMING);
    VECTOR(hover.up, 0, 1, 0);
}

FROZEN_TEST(a_stored_rig_keeps_its_holds) {
    TreadXr rig;
    TreadXrCommand command;
    DECODE(xr, rig);
    DECODE(xr_command, command);
    EXPECT(rig.gait == TREAD_CLIMBING);
    EXPECT(rig.holds[0].is_held && rig.holds[1].is_held && rig.holds[1].body == 2);
    VECTOR(rig.holds[0].point, -0.2, 1.601, -3);
    EXPECT(rig.forces.count == 1);
    VECTOR(rig.forces.items[0].force, 0, -686, 0);
    EXPECT(command.grips[0].held && command.grips[1].presses == 1);
}

FROZEN_TEST(a_stored_kart_keeps_its_drift) {
    TreadCar car;
    DECODE(car, car);
    EXPECT(car.is_sticking);
    NUMBER(car.drift_side, 1);
    NUMBER(car.boost_charge, 0.5277778);
    NUMBER(car.motion.slip_angle, -0.450304);
}

FROZEN_TEST(a_stored_pilot_keeps_its_stop_distance) {
    TreadPilot pilot;
    DECODE(pilot, pilot);
    EXPECT(pilot.is_blocked);
    NUMBER(pilot.stop_distance, 1.5);
}
