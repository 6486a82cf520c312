/* Random hands on every control. */
#ifndef TREAD_TESTS_PLAYERS_H
#define TREAD_TESTS_PLAYERS_H

#include "portable/recording.h"
#include "support/test.h"

/* Changes the last frame's commands into the next's. */
void players_play(Random *random, double time, Frame *frame);

#endif
