/* Levels of boxes, written as OBJ files, and what `tread check` finds in them. */
#ifndef TREAD_TESTS_LAYOUT_H
#define TREAD_TESTS_LAYOUT_H

#include "program.h"

#include <stdio.h>

#define WALL_HEIGHT 3.0
#define WALL_THICKNESS 0.3
#define MAX_CUTS 8

/* Seen from above. */
typedef struct Rect {
    double west, north, east, south;
} Rect;

static inline Rect square_at(double x, double z, double side) {
    return (Rect){x - side / 2, z - side / 2, x + side / 2, z + side / 2};
}

/* What is added is turned, and then shifted. */
typedef struct Layout {
    FILE *file;
    TreadPose pose;
    Rect cuts[MAX_CUTS]; /* to leave out of the next slab */
    size_t cut_count;
} Layout;

/* Begins level.obj, with its spawn at the layout's origin. */
Layout begin_layout(double yaw_degrees, TreadVec3 origin);
void end_layout(Layout *layout);

TreadVec3 layout_point(const Layout *layout, TreadVec3 point);

void lay_box(Layout *layout, const char *name, Rect rect, double bottom, double top);

/* A box with the cuts left out, which it uses up. */
void lay_cut(Layout *layout, Rect cut);
void lay_slab(Layout *layout, Rect rect, double bottom, double top);

/* Round the inside of a rectangle. Any cuts are gaps in them. */
void lay_walls(Layout *layout, Rect rect, double bottom, double top);

/* A floor with its top at 0, with the cuts as holes, and walls round it. */
void lay_room(Layout *layout, Rect rect, double height);

/* Lines a hole, and cuts it from the next slab. */
void lay_pit(Layout *layout, Rect rect, double depth);

#define MAX_FOUND 64

typedef struct Found {
    char kind[16], script[32], name[128];
    TreadVec3 position;
} Found;

typedef struct Report {
    Found findings[MAX_FOUND];
    size_t count;
    char stop[16];
    double runs, places;
} Report;

/* Reads a folder's report.json. */
Report read_report(const char *folder);

/* Checks a level into the folder "out". The exit status must agree with the findings, and
 * `tread sim` must bear each of them out. */
Report check_level(const char *level, const char *options);

/* Ends the layout, and does the same for it. */
Report check_layout(Layout *layout, const char *options);

/* There must be just one of the kind within `reach` of the point. */
const Found *found_near(const Report *report, const char *kind, TreadVec3 point, double reach);

#endif
