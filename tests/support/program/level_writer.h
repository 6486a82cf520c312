/* Levels of boxes, written as OBJ files. */
#ifndef TREAD_TESTS_LEVEL_WRITER_H
#define TREAD_TESTS_LEVEL_WRITER_H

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
typedef struct LevelWriter {
    FILE *file;
    TreadPose pose;
    Rect cuts[MAX_CUTS]; /* to leave out of the next slab */
    size_t cut_count;
} LevelWriter;

/* Begins level.obj, with its spawn at the layout's origin. */
LevelWriter begin_level(double yaw_degrees, TreadVec3 origin);
void end_level(LevelWriter *writer);

TreadVec3 level_point(const LevelWriter *writer, TreadVec3 point);

void write_box(LevelWriter *writer, const char *name, Rect rect, double bottom, double top);

/* A box with the cuts left out, which it uses up. */
void add_cut(LevelWriter *writer, Rect cut);
void write_slab(LevelWriter *writer, Rect rect, double bottom, double top);

/* Round the inside of a rectangle. Any cuts are gaps in them. */
void write_walls(LevelWriter *writer, Rect rect, double bottom, double top);

/* A floor with its top at 0, with the cuts as holes, and walls round it. */
void write_room(LevelWriter *writer, Rect rect, double height);

/* Lines a hole, and cuts it from the next slab. */
void write_pit(LevelWriter *writer, Rect rect, double depth);

#endif
