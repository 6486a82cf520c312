/* Decodes the states and commands that release 0.1.0 stored in encodings.txt, and checks every
 * public field that was not zero. Private members and hashes are not checked, because a later
 * release may retire a private member. */
#include "stored_states.h"

#define ENCODINGS "encodings.txt"

FROZEN_TEST(a_stored_mover_opens_whole) {
    TreadMover mover;
    DECODE(mover, mover);
    VECTOR(mover.position, -2.619289, 0.101, 3.337563);
    ROTATION(mover.frame, 0, 0, 0, 1);
    EXPECT(mover.filter.mask == 0xFFFFFFFFU);
    EXPECT(mover.filter.kinds == 391);
    EXPECT(mover.id == 1);
    EXPECT(mover.ground.touching);
    EXPECT(mover.ground.body == 0x8000000000000005U);
    VECTOR(mover.ground.normal, 0, 1, 0);
    VECTOR(mover.ground_face, 0, 1, 0);
    NUMBER(mover.ground_grip, 1);
    EXPECT(mover.ride.carrier == 0x8000000000000005U);
    VECTOR(mover.ride.drift, 1.994646, 0, 1.58156);
    VECTOR(mover.ride.shift, 0.03324411, 0, 0.02635933);
    NUMBER(mover.ride.turn, 0.01);
    EXPECT(mover.volumes.kinds == 8);
    EXPECT(mover.volumes.count == 1);
    EXPECT(mover.volumes.visits[0].body == 0x800000000000000EU);
    EXPECT(mover.volumes.visits[0].kind == 8);
    EXPECT(mover.volumes.visits[0].has_entered);
}

FROZEN_TEST(a_stored_walker_opens_whole) {
    TreadWalker walker;
    DECODE(walker, walker);
    VECTOR(walker.mover.position, 3.5995, 0.101, 2.67274);
    VECTOR(walker.mover.velocity, 9.688952e-09, 0, 0.757479);
    ROTATION(walker.mover.frame, 0, 0.7032794, 0, 0.7109135);
    EXPECT(walker.mover.filter.mask == 0xFFFFFFFFU);
    EXPECT(walker.mover.filter.kinds == 391);
    EXPECT(walker.mover.id == 2);
    VECTOR(walker.mover.heading, 0.9767875, 0, 0.2142106);
    EXPECT(walker.mover.ground.touching);
    EXPECT(walker.mover.ground.body == 0x8000000000000005U);
    VECTOR(walker.mover.ground.normal, 0, 1, 0);
    EXPECT(walker.mover.obstacle.touching);
    EXPECT(walker.mover.obstacle.body == 6);
    VECTOR(walker.mover.obstacle.normal, -1, 7.761021e-10, 1.279105e-08);
    VECTOR(walker.mover.ground_face, 0, 1, 0);
    NUMBER(walker.mover.ground_grip, 1);
    EXPECT(walker.mover.ride.carrier == 0x8000000000000005U);
    VECTOR(walker.mover.ride.drift, 1.606872, 0, -2.166026);
    VECTOR(walker.mover.ride.shift, 2.834932e-08, 0, -0.03610043);
    NUMBER(walker.mover.ride.turn, 0.01);
    VECTOR(walker.up, 0, 1, 0);
    VECTOR(walker.motion.previous.position, 3.5995, 0.101, 2.69616);
    ROTATION(walker.motion.previous.rotation, 0, 0.7822939, 0, -0.6229095);
    VECTOR(walker.motion.current.position, 3.5995, 0.101, 2.67274);
    ROTATION(walker.motion.current.rotation, 0, 0.7791696, 0, -0.6268131);
    ROTATION(walker.motion.frame, 0, 0.7032794, 0, 0.7109135);
    ROTATION(walker.motion.previous_frame, 0, 0.6997161, 0, 0.714421);
    NUMBER(walker.motion.height, 1.8);
    NUMBER(walker.motion.ground_distance, 6.113423);
    NUMBER(walker.motion.step_offset, -0.0003000557);
    NUMBER(walker.motion.tick_ground_distance, 0.0126802);
    EXPECT(walker.motion.teleports == 1);
    NUMBER(walker.height, 1.8);
    EXPECT(walker.load == 6);
    NUMBER(walker.forces.dt, 0.01666667);
    EXPECT(walker.forces.count == 3);
    EXPECT(walker.forces.items[0].body == 6);
    VECTOR(walker.forces.items[0].force, 560.0926, 600, 215.1656);
    EXPECT(walker.forces.items[1].body == 6);
    VECTOR(walker.forces.items[1].force, 843.608, 0, -0.0001454958);
    EXPECT(walker.forces.items[2].body == 6);
    VECTOR(walker.forces.items[2].force, 1200, 0, -1.534926e-05);
    VECTOR(walker.forces.items[2].torque, 0, 207.2883, 0);
}

FROZEN_TEST(a_stored_walker_command_opens_whole) {
    TreadWalkerCommand command;
    DECODE(walker_command, command);
    NUMBER(command.forward, -0.004467241);
    NUMBER(command.right, 0.5455438);
    NUMBER(command.yaw, 2.198745);
    NUMBER(command.pitch, -0.8634771);
    EXPECT(command.jump.presses == 2);
    EXPECT(command.sprint.held);
    EXPECT(command.sprint.presses == 4);
    EXPECT(command.crouch.held);
    EXPECT(command.crouch.presses == 3);
    EXPECT(command.dash.held);
    EXPECT(command.dash.presses == 1);
    EXPECT(command.grab.held);
    EXPECT(command.grab.presses == 4);
    EXPECT(command.throw_load.presses == 3);
}

FROZEN_TEST(a_stored_hover_opens_whole) {
    TreadHover hover;
    DECODE(hover, hover);
    EXPECT(hover.filter.mask == 0xFFFFFFFFU);
    EXPECT(hover.filter.kinds == 391);
    VECTOR(hover.motion.previous.position, 4.715586, 0.1870117, 0.3894645);
    ROTATION(hover.motion.previous.rotation, 0, -0.2286857, 0, 0.9735003);
    VECTOR(hover.motion.current.position, 4.716543, 0.1961876, 0.3380675);
    ROTATION(hover.motion.current.rotation, 0, -0.2286857, 0, 0.9735003);
    ROTATION(hover.motion.frame, 0, 0, 0, 1);
    ROTATION(hover.motion.previous_frame, 0, 0, 0, 1);
    NUMBER(hover.motion.height, 1.633333);
    NUMBER(hover.motion.ground_distance, 0.6819742);
    NUMBER(hover.motion.tick_ground_distance, 0.007338125);
    EXPECT(hover.motion.teleports == 1);
    EXPECT(hover.events == 512);
    EXPECT(hover.ground.touching);
    EXPECT(hover.ground.body == 0x8000000000000005U);
    VECTOR(hover.ground.normal, 0, 1, 0);
    VECTOR(hover.drift, 0.2195282, 0, -2.830473);
    NUMBER(hover.yaw, 0.2486258);
    NUMBER(hover.ride_height, 0.2333333);
    EXPECT(hover.load == 6);
    NUMBER(hover.forces.dt, 0.01666667);
    EXPECT(hover.forces.count == 2);
    EXPECT(hover.forces.items[0].body == 3);
    VECTOR(hover.forces.items[0].force, -354.305, -749.6392, 756.1138);
    VECTOR(hover.forces.items[0].torque, 17.24696, 471.1112, 6.12618);
    EXPECT(hover.forces.items[1].body == 6);
    VECTOR(hover.forces.items[1].force, 275.1264, 600, -533.203);
}

FROZEN_TEST(a_stored_xr_opens_whole) {
    TreadXr xr;
    DECODE(xr, xr);
    VECTOR(xr.mover.position, -6.288939, 0.05425869, -0.4499781);
    VECTOR(xr.mover.velocity, 0.1590937, 0, 1.532265);
    ROTATION(xr.mover.frame, 0, 0, 0, 1);
    EXPECT(xr.mover.filter.mask == 0xFFFFFFFFU);
    EXPECT(xr.mover.filter.kinds == 391);
    EXPECT(xr.mover.id == 4);
    VECTOR(xr.mover.heading, 0.103274, 0, 0.9946529);
    EXPECT(xr.mover.ground.touching);
    EXPECT(xr.mover.ground.body == 0x8000000000000005U);
    VECTOR(xr.mover.ground.normal, -0.5467905, 0.7674564, 0.33471);
    VECTOR(xr.mover.ground_face, 0, 1, 0);
    NUMBER(xr.mover.ground_grip, 1);
    NUMBER(xr.mover.step_rise, -0.008610961);
    EXPECT(xr.mover.ride.carrier == 0x8000000000000005U);
    VECTOR(xr.mover.ride.drift, -0.3041794, 0, 3.773465);
    VECTOR(xr.mover.ride.shift, -0.005069656, 0, 0.06289108);
    NUMBER(xr.mover.ride.turn, 0.01);
    EXPECT(xr.mover.volumes.kinds == 8);
    EXPECT(xr.mover.volumes.count == 1);
    EXPECT(xr.mover.volumes.visits[0].body == 0x800000000000000EU);
    EXPECT(xr.mover.volumes.visits[0].kind == 8);
    EXPECT(xr.mover.volumes.visits[0].has_entered);
    NUMBER(xr.lift, 0.1142607);
    VECTOR(xr.motion.previous.position, -6.286521, 0.06286965, -0.5384069);
    ROTATION(xr.motion.previous.rotation, 0, 0.8351915, 0, 0.5499592);
    VECTOR(xr.motion.current.position, -6.288939, 0.05425869, -0.4499781);
    ROTATION(xr.motion.current.rotation, 0, 0.8351915, 0, 0.5499592);
    ROTATION(xr.motion.frame, 0, 0, 0, 1);
    ROTATION(xr.motion.previous_frame, 0, 0, 0, 1);
    NUMBER(xr.motion.height, 1.7);
    NUMBER(xr.motion.ground_distance, 5.700898);
    NUMBER(xr.motion.step_offset, 0.1107938);
    NUMBER(xr.motion.tick_ground_distance, 0.02567504);
    NUMBER(xr.motion.tick_step_offset, -0.008610961);
    EXPECT(xr.motion.teleports == 10);
    VECTOR(xr.origin.position, -6.219388, 0.1685193, -0.1952565);
    ROTATION(xr.origin.rotation, 0, 0.8351915, 0, 0.5499592);
    NUMBER(xr.yaw, 1.976962);
    VECTOR(xr.head.position, 0.2614767, 1.585739, 0.03674597);
    ROTATION(xr.head.rotation, 0, 0.9856689, 0, 0.1686914);
    VECTOR(xr.eyes, -6.288939, 1.754259, -0.4499781);
    EXPECT(xr.events == 32);
    NUMBER(xr.vignette, 0.7431854);
}

FROZEN_TEST(a_stored_xr_command_opens_whole) {
    TreadXrCommand command;
    DECODE(xr_command, command);
    VECTOR(command.parts[0].pose.position, -0.1577706, 1.255639, 0.182797);
    ROTATION(command.parts[0].pose.rotation, 0, 0.8846043, 0, 0.4663424);
    EXPECT(command.parts[0].tracking == 2);
    VECTOR(command.parts[1].pose.position, -0.2724298, 1.75456, -0.2604124);
    ROTATION(command.parts[1].pose.rotation, 0, 0.9903944, 0, 0.1382716);
    EXPECT(command.parts[1].tracking == 2);
    VECTOR(command.parts[2].pose.position, -0.2759993, 1.720432, 0.1071651);
    ROTATION(command.parts[2].pose.rotation, 0, 0.2944578, 0, -0.9556645);
    EXPECT(command.parts[2].tracking == 2);
    EXPECT(command.has_focus);
    NUMBER(command.forward, -0.2656432);
    NUMBER(command.right, -0.7192732);
    NUMBER(command.turn, 0.3865307);
    EXPECT(command.jump.held);
    EXPECT(command.jump.presses == 1);
    EXPECT(command.teleport.presses == 2);
    EXPECT(command.recentre.presses == 3);
    EXPECT(command.calibrate.presses == 4);
}

FROZEN_TEST(a_stored_car_opens_whole) {
    TreadCar car;
    DECODE(car, car);
    EXPECT(car.filter.mask == 0xFFFFFFFFU);
    EXPECT(car.filter.kinds == 391);
    EXPECT(car.id == 5);
    VECTOR(car.position, 5.153029, 5.347792e-09, 11.51855);
    VECTOR(car.velocity, -4.272834, 0, 2.220446e-16);
    VECTOR(car.motion.previous.position, 5.223328, 7.135932e-09, 11.50058);
    ROTATION(car.motion.previous.rotation, -3.156948e-18, 0.8209451, -7.576618e-18, 0.5710072);
    VECTOR(car.motion.current.position, 5.153029, 5.347792e-09, 11.51855);
    ROTATION(car.motion.current.rotation, -3.230851e-18, 0.8153249, -7.5454e-18, 0.5790037);
    ROTATION(car.motion.frame, 0, 0, 0, 1);
    ROTATION(car.motion.previous_frame, 0, 0, 0, 1);
    NUMBER(car.motion.height, 0.4);
    NUMBER(car.motion.ground_distance, 17.47054);
    NUMBER(car.motion.tick_ground_distance, 0.06723676);
    EXPECT(car.motion.teleports == 1);
    NUMBER(car.yaw, 1.90658);
    NUMBER(car.speed, 4.034206);
    NUMBER(car.side_speed, 1.407939);
    NUMBER(car.steering, 0.1576297);
    EXPECT(car.ground.touching);
    EXPECT(car.ground.body == 0x8000000000000000U);
    VECTOR(car.ground.normal, 0, 1, 0);
    EXPECT(car.obstacle.touching);
    EXPECT(car.obstacle.body == 0x8000000000000002U);
    VECTOR(car.obstacle.normal, -5.551115e-17, 0, -1);
    NUMBER(car.grip, 1);
    EXPECT(car.events == 8);
    NUMBER(car.impact.speed, 1.49122);
    VECTOR(car.impact.normal, -5.551115e-17, 0, -1);
    EXPECT(car.impact.body == 0x8000000000000002U);
    EXPECT(car.volumes.kinds == 48);
    EXPECT(car.volumes.count == 2);
    EXPECT(car.volumes.visits[0].body == 0x800000000000000CU);
    EXPECT(car.volumes.visits[0].kind == 16);
    EXPECT(car.volumes.visits[1].body == 0x800000000000000DU);
    EXPECT(car.volumes.visits[1].kind == 32);
    NUMBER(car.forces.dt, 0.01666667);
}

FROZEN_TEST(a_stored_car_command_opens_whole) {
    TreadCarCommand command;
    DECODE(car_command, command);
    NUMBER(command.throttle, 0.4084692);
    NUMBER(command.brake, 1);
    NUMBER(command.steer, 0.4464037);
    EXPECT(command.handbrake.presses == 1);
}

FROZEN_TEST(a_stored_pilot_opens_whole) {
    TreadPilot pilot;
    DECODE(pilot, pilot);
    EXPECT(pilot.seed == 0x7EFD6089U);
}

FROZEN_TEST(a_stored_driver_opens_whole) {
    TreadDriver driver;
    DECODE(driver, driver);
    NUMBER(driver.daring, 0.7);
    NUMBER(driver.top_speed, 1000);
    EXPECT(driver.seed == 0xF1F716FFU);
    EXPECT(driver.progress.has_started);
    EXPECT(driver.progress.next == 1);
    NUMBER(driver.progress.distance, -0.02925365);
    NUMBER(driver.progress.offset, -0.01192009);
}
