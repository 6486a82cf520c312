/* Random input for every controller. */
#ifndef TREAD_TESTS_RANDOM_INPUT_H
#define TREAD_TESTS_RANDOM_INPUT_H

#include "portable/recording.h"
#include "support/test.h"

/* Changes the last frame's commands into the next frame's commands. */
void randomise_commands(Random *random, double time, Frame *frame);

#endif
