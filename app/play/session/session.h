/* One run of the playground, apart from its window: the game, who plays it, and what is written. */
#ifndef TREAD_APP_PLAY_SESSION_SESSION_H
#define TREAD_APP_PLAY_SESSION_SESSION_H

#include "game/playback.h"
#include "play/models/car_model.h"
#include "play/models/skids.h"
#include "play/models/xr_room.h"
#include "play/session/autopilot.h"
#include "play/session/controls.h"

#include <sys/stat.h>

/* What playing the car adds. */
typedef struct CarSession {
    TreadCarCommand command; /* the last that was cued */
    TreadChaseMode camera_mode;
    CarModel model;
    TreadCarView views[1 + MAX_OPPONENTS];
    Skids skids;
} CarSession;

typedef struct Session {
    const Options *options;
    TreadScript script;
    Playback playback; /* its script is NULL unless this is a replay */
    Game game;
    char *dropped_level; /* holds the game's level name, after a drop */
    Controls controls;
    Autopilot autopilot;
    FILE *trace;
    int64_t last_tick; /* quit after this one */

    TreadClock clock;
    TreadLook look;
    TreadWalkerCommand command;  /* the last that the input gave */
    TreadMotion low_rate_motion; /* as a low tick rate would show it */
    TreadXr low_rate_rig;
    TreadQuery *view_query; /* so that the game's own keeps the walker's triangles */
    TreadCamera camera;
    TreadView view;
    TreadPose capsule;  /* where the centre of the body is drawn... */
    double time, blend; /* ...and when the level is: in seconds, and as a share of the last tick */
    double facing;      /* a hover's, in third person */
    bool shows_player, is_under_water;
    CarSession car_session;
    XrRoom room;

    struct stat tuning_file; /* as it was when last read */
    double step_seconds;     /* a running mean */
    char notice[512];
    bool notice_is_error;
    double notice_seconds; /* left to show it */
} Session;

/* The look that faces as the spawn does. */
TreadLook starting_look(const Game *game);

bool session_has_ended(const Session *session);

/* Shows a line in the window for a while. */
void session_notify(Session *session, const char *text, bool is_error, double seconds);

#endif
