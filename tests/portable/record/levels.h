/* The levels that recordings are made on. */
#ifndef TREAD_TESTS_LEVELS_H
#define TREAD_TESTS_LEVELS_H

#include "recorder.h"
#include "support/manifest.h"

#define YARD_REACH 14.0 /* m from its centre to its walls */

/* Rough ground, stairs, clutter, surfaces and volumes. Nothing in it moves. */
void add_yard(Recorder *recorder);

/* Lifts, shuttles, turntables, a sweeper, a crusher and crates, round the centre. */
void add_machines(Recorder *recorder);

/* Its solid triangles. The studio's centre must be its spawn. */
void add_real_level(Recorder *recorder, const ManifestRow *row);

#endif
