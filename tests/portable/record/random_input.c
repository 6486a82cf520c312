#include "random_input.h"

/* By the chances, in a tick, of pressing it and of letting go. */
static void fidget(Random *random, TreadButton *button, double press, double release) {
    tread_button_set(button,
                     button->held ? !random_chance(random, release) : random_chance(random, press));
}

static void play_on_foot(Random *random, TreadWalkerCommand *command) {
    if (random_chance(random, 0.02)) {
        command->yaw = random_between(random, -TREAD_PI, TREAD_PI);
        command->pitch = random_between(random, -0.8, 0.4);
        command->forward = random_chance(random, 0.9);
        command->right = random_between(random, -0.4, 0.4);
    }
    fidget(random, &command->jump, 0.01, 0.1);
    fidget(random, &command->sprint, 0.005, 0.02);
    fidget(random, &command->crouch, 0.003, 0.03);
    fidget(random, &command->dash, 0.005, 0.5);
    fidget(random, &command->grab, 0.05, 0.02);
    fidget(random, &command->throw_load, 0.02, 0.5);
}

static void drive(Random *random, TreadCarCommand *command) {
    if (random_chance(random, 0.02)) {
        command->throttle = random_between(random, 0.3, 1);
        command->brake = random_chance(random, 0.25);
        command->steer = random_between(random, -1, 1);
    }
    fidget(random, &command->handbrake, 0.005, 0.05);
}

/* The player paces about the room, stooping and looking round. */
static TreadPose part_pose(double time, TreadXrPart part) {
    const double drop = part == TREAD_XR_HEAD ? 0 : 0.4;
    const double apart = part;
    const TreadVec3 place = {sin(0.7 * time) + 0.1 * apart, 1.55 + 0.2 * sin(time) - drop,
                             cos(0.4 * time)};
    return (TreadPose){place,
                       then_rotate(rotation_about(xyz(1, 0, 0), 30 * sin(1.3 * time + apart)),
                                   rotation_about(xyz(0, 1, 0), 25 * time))};
}

static void wear_headset(Random *random, double time, TreadXrCommand *command) {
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
    fidget(random, &command->jump, 0.005, 0.2);
    fidget(random, &command->teleport, 0.005, 0.1);
    fidget(random, &command->recentre, 0.005, 0.5);
    fidget(random, &command->calibrate, 0.001, 0.5);
}

void randomise_commands(Random *random, double time, Frame *frame) {
    for (int i = 0; i < WALKERS; i++) {
        play_on_foot(random, &frame->walkers[i]);
    }
    play_on_foot(random, &frame->hover);
    drive(random, &frame->car);
    wear_headset(random, time, &frame->rig);
}
