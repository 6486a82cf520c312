/* Turning what a person or a pilot does into cues, so that it can be recorded. */
#ifndef TREAD_APP_PLAY_SESSION_CUES_H
#define TREAD_APP_PLAY_SESSION_CUES_H

#include "game/game.h"

/* Gives the game whatever differs between two commands. */
void cue_walker_command(Game *game, const TreadWalkerCommand *before,
                        const TreadWalkerCommand *now);
void cue_car_command(Game *game, const TreadCarCommand *before, const TreadCarCommand *now);
void cue_headset(Game *game, const Headset *before, const Headset *now);

/* These print a failure, which changes nothing. */
bool cue_respawn(Game *game);
bool cue_shift(Game *game, TreadVec3 displacement);
bool cue_tunings(Game *game, const TreadTunings *tunings);

/* Sets a hover character's facing, if that is a change. */
void cue_facing(Game *game, double facing);

#endif
