/* Some of a level's faces, for tests of whether water can pass from one point to another. */
#ifndef TREAD_FORMATS_LEVEL_BARRIERS_H
#define TREAD_FORMATS_LEVEL_BARRIERS_H

#include "level/face.h"
#include "level/level.h"

/* Start with only `origin` set, add the faces, and finish. Release it even after a failure. */
typedef struct Barriers {
    TreadVec3 origin; /* The point of the level that the tests' points are relative to. */
    List corners;
    TreadMesh *mesh;
    TreadWorld *world;
    TreadQuery *query;
} Barriers;

bool tr_add_barrier(Barriers *barriers, const Face *face, TreadError *error);
bool tr_finish_barriers(Barriers *barriers, TreadError *error);
void tr_release_barriers(Barriers *barriers);

/* Returns whether no face lies along a displacement. A test that fails counts as blocked. */
bool tr_is_way_open(const Barriers *barriers, TreadVec3 from, TreadVec3 step);

#endif
