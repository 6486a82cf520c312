/* A player in a headset, on a stage. Every tick is checked for overlap and for crossing. */
#ifndef TREAD_TESTS_XR_FIXTURE_H
#define TREAD_TESTS_XR_FIXTURE_H

#include "testbed.h"

#define EYE_HEIGHT 1.7

typedef struct XrFixture {
    Testbed *testbed;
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
    double max_fade, max_vignette;
} XrFixture;

/* Plays the next statement at each tick rate, with a new Headset on an empty stage. */
#define EACH_XR_FIXTURE(player, testbed)                                                           \
    EACH_RATE(hz)                                                                                  \
        EACH(XrFixture, player, xr_fixture(testbed, *hz))

/* Focused, and standing at the room's origin with all three parts tracked. */
TreadXrCommand standing_command(void);

/* Starts the stage again, with the default tuning. */
XrFixture xr_fixture(Testbed *testbed, double hz);

/* Turned left by the yaw and then up by the pitch. */
TreadQuat pointing(double yaw_degrees, double pitch_degrees);

static inline TreadPose *head_of(XrFixture *player) {
    return &player->command.parts[TREAD_XR_HEAD].pose;
}
static inline TreadPose *right_hand_of(XrFixture *player) {
    return &player->command.parts[TREAD_XR_RIGHT_HAND].pose;
}

/* With the rig facing the scene's -Z. */
TreadStatus try_spawn_rig(XrFixture *player, TreadVec3 feet);
void spawn_rig(XrFixture *player, TreadVec3 feet);

/* A tick, and a frame that shows all of it. */
void xr_tick(XrFixture *player);
void xr_run(XrFixture *player, double seconds);

/* A frame, with as many ticks as are due. */
void xr_frame(XrFixture *player, double seconds);

/* Takes the head, and the hands with it, to a point of the room at 1 m/s. */
void walk_in_room(XrFixture *player, TreadVec3 to);

/* Holds a button for one tick, and lets go of it for one. */
void press_once(XrFixture *player, TreadButton *button);

/* In the scene's own coordinates. */
TreadXrArc arc_of(XrFixture *player);
TreadVec3 scene_direction(const XrFixture *player, TreadVec3 in_world);
TreadVec3 gaze_of(const XrFixture *player);

/* Where the last frame drew a point of the room. */
TreadVec3 drawn_at(const XrFixture *player, TreadVec3 in_room);

#endif
