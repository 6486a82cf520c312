/* The state of one run of the playground, apart from its window: the game, the input, the camera
 * and the output files. */
#ifndef TREAD_APP_PLAY_SESSION_SESSION_H
#define TREAD_APP_PLAY_SESSION_SESSION_H

#include "game/playback.h"
#include "play/figure/skeleton.h"
#include "play/models/car_model.h"
#include "play/models/skids.h"
#include "play/models/xr_room.h"
#include "play/session/autopilot.h"
#include "play/session/controls.h"
#include "play/session/file_watch.h"

#include <tread/follow.h>

/* The time for which a short notice shows, in s. */
#define NOTICE_SECONDS 2

/* The extra state of the car's play mode. */
typedef struct CarSession {
    TreadCarCommand command; /* The last command that was sent as cues. */
    TreadChaseMode camera_mode;
    CarModel model;
    TreadCarView views[1 + MAX_OPPONENTS];
    Skids skids;
} CarSession;

/* The extra state of the play mode of the walker and the hover character. */
typedef struct CharacterSession {
    TreadFollowCamera camera;
    bool is_directed; /* Whether the autopilot's shots turn the camera. */
    TreadLook aim;    /* The look that the directed camera eases toward. */
    Skeleton player, chasers[MAX_OPPONENTS];
} CharacterSession;

typedef struct Session {
    const Options *options;
    Options demo_options; /* What `options` points at after a change of demo. */
    TreadScript script;
    Playback playback; /* The replay. Its script is NULL when the game is played live. */
    Game game;
    Settings request; /* The game's settings before the level filled any in, for a reload. */
    LevelWatch level_watch;
    char *dropped_level; /* The path of a level that was dropped on the window, or NULL. */
    Controls controls;
    Autopilot autopilot;
    FILE *trace;
    int64_t last_tick; /* The tick after which the program quits. */

    TreadClock clock;
    TreadLook look;
    TreadWalkerCommand command;  /* The last walker command that the input or the replay gave. */
    TreadMotion low_rate_motion; /* The motion as a low tick rate would show it. */
    TreadXr low_rate_rig;
    /* The cameras' own query, so that the game's query keeps the player's triangles. */
    TreadQuery *view_query;
    TreadCamera camera;
    TreadView view;
    TreadPose capsule;      /* The pose at which the centre of the player's capsule is drawn. */
    TreadClock drawn_clock; /* The clock, with the blend at which the frame is drawn. */
    double facing;          /* The hover tuning's `facing` to use in third person. */
    bool shows_player, is_under_water;
    CharacterSession character;
    CarSession car_session;
    XrRoom room;

    struct stat tuning_file; /* The status of the tuning's file when it was last read. */
    double step_seconds;     /* A running mean of the cost of a tick, in s. */
    char notice[512];
    bool notice_is_error;
    double notice_seconds; /* The time left to show the notice, in s. */
} Session;

/* Returns the real time, in s from an arbitrary start. */
double seconds_now(void);

/* Returns the look that faces in the spawn's direction. */
TreadLook starting_look(const Session *session);

/* A script cannot say that the level changed, so it would no longer replay. */
bool session_is_tied_to_level(const Session *session);

/* Another demo may also have another body, which would not fit a trace's columns. */
bool session_can_change_demo(const Session *session);

bool session_has_ended(const Session *session);

/* Shows a notice in the window for some seconds. */
void session_notify(Session *session, const char *text, bool is_error, double seconds);

#endif
