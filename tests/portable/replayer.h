/* The replayer plays a recording, with every controller in one world. A call that fails ends the
 * program. */
#ifndef TREAD_TESTS_REPLAYER_H
#define TREAD_TESTS_REPLAYER_H

#include "recording.h"

#define MAX_MESHES 64

typedef struct Replayer {
    TreadWorld *world;
    TreadQuery *query;
    TreadMesh *meshes[MAX_MESHES];
    uint32_t mesh_count;

    TreadWalkerTuning walker_tunings[WALKERS];
    TreadCarTuning car_tunings[CARS];
    TreadHoverTuning hover_tuning;
    TreadXrTuning rig_tuning;

    bool is_present[ACTORS]; /* Whether each actor has spawned successfully. */
    TreadWalker walkers[WALKERS];
    TreadCar cars[CARS];
    TreadDriver driver;
    TreadHover hover;
    TreadPose hover_start; /* The capsule's pose from the hover character's last spawn. */
    TreadXr rig;
} Replayer;

void require_ok(TreadStatus status);

void replayer_open(Replayer *replayer);
void replayer_close(Replayer *replayer);
void replayer_add(Replayer *replayer, const Shape *shape);
void replayer_play(Replayer *replayer, const Frame *frame);

#endif
