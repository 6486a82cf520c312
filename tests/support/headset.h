/* A player in a headset, on a stage. Every tick is checked for overlap and for crossing. */
#ifndef TREAD_TESTS_HEADSET_H
#define TREAD_TESTS_HEADSET_H

#include "stage.h"

#define EYE_HEIGHT 1.7

typedef struct Headset {
    Stage *stage;
    TreadXrTuning tuning;
    TreadXrCommand command;
    TreadXr rig;
    TreadClock clock;
    TreadXrView view;

    /* The rig, in the scene's own coordinates. */
    TreadVec3 feet, eyes, origin, velocity;
    TreadVec3 moved; /* the feet, in the last tick */
    double yaw_degrees;
    bool grounded, blocked;

    /* Since the spawn. */
    int air_ticks, snaps;
    uint32_t events, halts; /* all that there have been */
    double most_fade, most_vignette;
} Headset;

/* Plays the next statement at each tick rate, with a new Headset on an empty stage. */
#define EACH_HEADSET(player, stage)                                                                \
    EACH_RATE(hz)                                                                                  \
        EACH(Headset, player, headset_on(stage, *hz))

/* Focused, and standing at the room's origin with all three parts tracked. */
TreadXrCommand standing_command(void);

/* Starts the stage again, with the default tuning. */
Headset headset_on(Stage *stage, double hz);

/* Turned left by the yaw and then up by the pitch. */
TreadQuat pointing(double yaw_degrees, double pitch_degrees);

static inline TreadPose *head_of(Headset *player) {
    return &player->command.parts[TREAD_XR_HEAD].pose;
}
static inline TreadPose *right_hand_of(Headset *player) {
    return &player->command.parts[TREAD_XR_RIGHT_HAND].pose;
}

/* With the rig facing the scene's -Z. */
TreadStatus try_enter(Headset *player, TreadVec3 feet);
void enter(Headset *player, TreadVec3 feet);

/* A tick, and a frame that shows all of it. */
void headset_tick(Headset *player);
void headset_run(Headset *player, double seconds);

/* A frame, with as many ticks as are due. */
void headset_frame(Headset *player, double seconds);

/* Takes the head, and the hands with it, to a point of the room at 1 m/s. */
void walk_in_room(Headset *player, TreadVec3 to);

/* Holds a button for one tick, and lets go of it for one. */
void press_once(Headset *player, TreadButton *button);

/* In the scene's own coordinates. */
TreadXrArc arc_of(Headset *player);
TreadVec3 scene_direction(const Headset *player, TreadVec3 in_world);
TreadVec3 gaze_of(const Headset *player);

/* Where the last frame drew a point of the room. */
TreadVec3 drawn_at(const Headset *player, TreadVec3 in_room);

#endif
