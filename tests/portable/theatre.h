/* Plays a recording, with every controller in one world. A call that fails ends the program. */
#ifndef TREAD_TESTS_THEATRE_H
#define TREAD_TESTS_THEATRE_H

#include "recording.h"

#define MAX_MESHES 64

typedef struct Theatre {
    TreadWorld *world;
    TreadQuery *query;
    TreadMesh *meshes[MAX_MESHES];
    uint32_t mesh_count;

    TreadWalkerTuning walker_tunings[WALKERS];
    TreadCarTuning car_tuning;
    TreadHoverTuning hover_tuning;
    TreadXrTuning rig_tuning;

    bool is_present[ACTORS]; /* a spawn has found room for it */
    TreadWalker walkers[WALKERS];
    TreadCar cars[CARS];
    TreadDriver driver;
    TreadHover hover;
    TreadPose hover_start; /* where its last spawn asked for the capsule */
    TreadXr rig;
} Theatre;

void insist(TreadStatus status);

void theatre_open(Theatre *theatre);
void theatre_close(Theatre *theatre);
void theatre_add(Theatre *theatre, const Shape *shape);
void theatre_play(Theatre *theatre, const Frame *frame);

#endif
