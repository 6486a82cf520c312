#include "random_input.h"

/* `press` and `release` are the chances, in each tick, that the button is pressed or released. */
static void randomise_button(Random *random, TreadButton *button, double press, double release) {
    tread_button_set(button,
                     button->held ? !random_chance(random, release) : random_chance(random, press));
}

static void randomise_walker_command(Random *random, TreadWalkerCommand *command) {
    if (random_chance(random, 0.02)) {
        command->yaw = random_between(random, -TREAD_PI, TREAD_PI);
        command->pitch = random_between(random, -0.8, 0.4);
        command->forward = random_chance(random, 0.9);
        command->right = random_between(random, -0.4, 0.4);
    }
    randomise_button(random, &command->jump, 0.01, 0.1);
    randomise_button(random, &command->sprint, 0.02, 0.01); /* Slides and wall runs need it. */
    randomise_button(random, &command->crouch, 0.003, 0.03);
    randomise_button(random, &command->dash, 0.005, 0.5);
    randomise_button(random, &command->grab, 0.05, 0.02);
    randomise_button(random, &command->throw_load, 0.02, 0.5);
}

/* A rope is tied above `home`. */
static void randomise_drive_and_rope(Random *random, TreadVec3 home, TreadWalkerCommand *command) {
    if (random_chance(random, 0.02)) {
        const uint32_t flags = (uint32_t)random_below(random, TREAD_DRIVE_NO_COLLISION);
        const TreadVec3 anchor = tread_add(home, xyz(0, 6, 0));
        command->drive =
            (TreadDrive){random_chance(random, 0.1) ? flags : 0, random_point(random, 4), 1};
        command->rope = (TreadRope){.length = random_chance(random, 0.1) ? 5 : 0, .anchor = anchor};
    }
}

static void randomise_car_command(Random *random, TreadCarCommand *command) {
    if (random_chance(random, 0.02)) {
        command->throttle = random_between(random, 0.3, 1);
        command->brake = random_chance(random, 0.25);
        command->steer = random_between(random, -1, 1);
    }
    randomise_button(random, &command->handbrake, 0.005, 0.05);
}

/* The player paces about the room, stooping and looking round. */
static TreadPose part_pose(double time, TreadXrPart part) {
    const double drop = part == TREAD_XR_HEAD ? 0 : 0.4;
    const double apart = part;
    const TreadVec3 position = {sin(0.7 * time) + 0.1 * apart, 1.55 + 0.2 * sin(time) - drop,
                                cos(0.4 * time)};
    return (TreadPose){position,
                       then_rotate(rotation_about(xyz(1, 0, 0), 30 * sin(1.3 * time + apart)),
                                   rotation_about(xyz(0, 1, 0), 25 * time))};
}

static void randomise_xr_command(Random *random, double time, TreadXrCommand *command) {
    for (TreadXrPart part = 0; part < TREAD_XR_PARTS; part++) {
        command->parts[part] = (TreadXrPose){
            part_pose(time, part), random_chance(random, 0.001) ? TREAD_XR_LOST : TREAD_XR_TRACKED};
    }
    command->has_focus = true;
    if (random_chance(random, 0.03)) {
        command->forward = random_chance(random, 0.8);
        command->right = random_between(random, -0.6, 0.6);
        command->turn = random_between(random, -1, 1) * random_chance(random, 0.5);
    }
    randomise_button(random, &command->jump, 0.005, 0.2);
    randomise_button(random, &command->teleport, 0.005, 0.1);
    randomise_button(random, &command->recentre, 0.005, 0.5);
    randomise_button(random, &command->calibrate, 0.001, 0.5);
    randomise_button(random, &command->grips[0], 0.01, 0.03);
    randomise_button(random, &command->grips[1], 0.01, 0.03);
}

void randomise_commands(Random *random, double time, Frame *frame) {
    for (int i = 0; i < WALKERS; i++) {
        randomise_walker_command(random, &frame->walkers[i]);
    }
    randomise_drive_and_rope(random, frame->spawns[3].feet, &frame->walkers[3]);
    randomise_walker_command(random, &frame->hover);
    randomise_car_command(random, &frame->car);
    randomise_xr_command(random, time, &frame->rig);
}
