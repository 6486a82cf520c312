/* The levels that recordings are made on. */
#ifndef TREAD_TESTS_LEVELS_H
#define TREAD_TESTS_LEVELS_H

#include "recorder.h"
#include "support/manifest.h"

#define COURSE_HALF_WIDTH 14.0 /* Distance from the course's centre to its walls, in m. */

/* Adds a static obstacle course: rough ground, stairs, clutter, surfaces and volumes. */
void add_course(Recorder *recorder);

/* Adds elevators, shuttles, turntables, a sweeper, a crusher and crates, round the centre. */
void add_moving_bodies(Recorder *recorder);

/* Adds a real level's solid triangles. The recorder's centre must be the level's spawn. */
void add_real_level(Recorder *recorder, const ManifestRow *row);

#endif
