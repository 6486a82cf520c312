/* Turns the user's or the autopilot's commands into cues, so that they can be recorded. */
#ifndef TREAD_APP_PLAY_SESSION_CUES_H
#define TREAD_APP_PLAY_SESSION_CUES_H

#include "game/game.h"

/* These send the game a cue for each input that differs between `before` and `now`. */
void cue_number(Game *game, TreadCueKind kind, double before, double now);
void cue_walker_command(Game *game, const TreadWalkerCommand *before,
                        const TreadWalkerCommand *now);
void cue_car_command(Game *game, const TreadCarCommand *before, const TreadCarCommand *now);
void cue_headset(Game *game, const Headset *before, const Headset *now);

/* A tap between two ticks becomes a press and a release at the same time. */
void cue_button(Game *game, TreadCueKind kind, TreadButton before, TreadButton now);

/* If one of these three cues fails, the failure is printed and the game is unchanged. */
bool cue_respawn(Game *game);
bool cue_shift(Game *game, TreadVec3 displacement);
bool cue_tunings(Game *game, const TreadTunings *tunings);

/* Sets the hover tuning's `facing`, if the value differs. */
void cue_facing(Game *game, double facing);

#endif
