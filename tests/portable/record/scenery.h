/* The levels that recordings are made on. */
#ifndef TREAD_TESTS_SCENERY_H
#define TREAD_TESTS_SCENERY_H

#include "studio.h"
#include "support/levels.h"

#define YARD_REACH 14.0 /* m from its centre to its walls */

/* Rough ground, stairs, clutter, surfaces and volumes. Nothing in it moves. */
void add_yard(Studio *studio);

/* Lifts, shuttles, turntables, a sweeper, a crusher and crates, round the centre. */
void add_machines(Studio *studio);

/* Its solid triangles. The studio's centre must be its spawn. */
void add_real_level(Studio *studio, const Listed *listed);

#endif
