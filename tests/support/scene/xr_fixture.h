/* The XR fixture is a player in a headset, on a testbed. Every tick is checked for overlap and for
 * tunnelling. */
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

    /* The rig's state after the last tick, in level coordinates. */
    TreadVec3 feet, eyes, origin, velocity, up;
    TreadVec3 displacement; /* The feet's displacement in the last tick. */
    double yaw_degrees;
    bool grounded, blocked;

    /* The totals and maxima since the spawn. */
    int air_ticks, snaps;
    uint32_t events, halts; /* Every TreadEvent and TreadXrHalt bit that has been set. */
    double max_fade, max_vignette;
} XrFixture;

/* Runs the next statement at each tick rate, with a new XrFixture on an empty testbed. */
#define EACH_XR_FIXTURE(player, testbed)                                                           \
    EACH_RATE(hz)                                                                                  \
        EACH(XrFixture, player, xr_fixture(testbed, *hz))

/* Returns a command with focus, standing at the room's origin with the head and both hands
 * tracked. */
TreadXrCommand standing_command(void);

/* Restarts the testbed at a tick rate, and returns a fixture with the default tuning. */
XrFixture xr_fixture(Testbed *testbed, double hz);

/* Returns the rotation that looks left by the yaw and up by the pitch. */
TreadQuat pointing(double yaw_degrees, double pitch_degrees);

static inline TreadPose *head_of(XrFixture *player) {
    return &player->command.parts[TREAD_XR_HEAD].pose;
}
static inline TreadPose *right_hand_of(XrFixture *player) {
    return &player->command.parts[TREAD_XR_RIGHT_HAND].pose;
}

/* Returns the position in the room of the left (0) or the right (1) hand. */
static inline TreadVec3 *hand_of(XrFixture *player, int hand) {
    return &player->command.parts[TREAD_XR_LEFT_HAND + hand].pose.position;
}

/* Marks a body of the built-in world as climbable. */
void make_climbable(TreadWorld *world, TreadBodyId id);

/* Adds a climbable box body. It is in the built-in world, even if an engine holds the others. */
const BoxBody *add_climbable(Testbed *testbed, BoxBodyDef def);

/* Both functions spawn the rig facing the level's -Z. */
TreadStatus try_spawn_rig(XrFixture *player, TreadVec3 feet);
void spawn_rig(XrFixture *player, TreadVec3 feet);

/* Runs one tick, and draws a frame at the end of that tick. */
void xr_tick(XrFixture *player);
void xr_run(XrFixture *player, double seconds);

/* Runs one frame, with as many ticks as are due. */
void xr_frame(XrFixture *player, double seconds);

/* Moves the head, and the hands with it, to a point of the room at 1 m/s. */
void walk_in_room(XrFixture *player, TreadVec3 to);

/* Holds a button for one tick, and then releases it for one tick. */
void press_once(XrFixture *player, TreadButton *button);

/* These functions return the teleport arc, a world direction and the gaze, in level coordinates. */
TreadXrArc arc_of(XrFixture *player);
TreadVec3 scene_direction(const XrFixture *player, TreadVec3 in_world);
TreadVec3 gaze_of(const XrFixture *player);

/* Returns where the last frame drew a point of the room, in level coordinates. */
TreadVec3 drawn_at(const XrFixture *player, TreadVec3 in_room);

#endif
