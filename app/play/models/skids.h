/* The marks that sliding tyres leave. New marks replace the oldest. */
#ifndef TREAD_APP_PLAY_MODELS_SKIDS_H
#define TREAD_APP_PLAY_MODELS_SKIDS_H

#include "game/race.h"
#include "play/gl/vertex_batch.h"

#define MAX_SKIDS 4096

/* A line across a tyre's contact with the ground. */
typedef struct TyreEdge {
    TreadVec3 left, right;
} TyreEdge;

typedef struct Skid {
    TyreEdge from, to;
    double strength; /* The mark's darkness, from 0 to 1. */
} Skid;

/* A Skids that is all zero has no marks. */
typedef struct Skids {
    Skid marks[MAX_SKIDS];
    size_t count; /* The number of marks ever made. `marks` is a ring buffer. */
    TyreEdge last[1 + MAX_OPPONENTS][4];
    bool was_sliding[1 + MAX_OPPONENTS][4];
} Skids;

void skids_update(Skids *skids, size_t racer, const TreadCarView *view, double wheel_radius);
void draw_skids(VertexBatch *batch, const Skids *skids);

#endif
