/* The level writer writes levels of boxes as OBJ files. */
#ifndef TREAD_TESTS_LEVEL_WRITER_H
#define TREAD_TESTS_LEVEL_WRITER_H

#include "program.h"

#include <stdio.h>

#define WALL_HEIGHT 3.0
#define WALL_THICKNESS 0.3
#define MAX_CUTS 8

/* A rectangle seen from above. West and east are values of X, and north and south are values of
 * Z. */
typedef struct Rect {
    double west, north, east, south;
} Rect;

static inline Rect square_at(double x, double z, double side) {
    return (Rect){x - side / 2, z - side / 2, x + side / 2, z + side / 2};
}

/* Every box that is written is rotated and then translated by `pose`. */
typedef struct LevelWriter {
    FILE *file;
    TreadPose pose;
    Rect cuts[MAX_CUTS]; /* The holes to leave in the next slab. */
    size_t cut_count;
} LevelWriter;

/* Begins level.obj, with its spawn at `origin`. */
LevelWriter begin_level(double yaw_degrees, TreadVec3 origin);
void end_level(LevelWriter *writer);

TreadVec3 level_point(const LevelWriter *writer, TreadVec3 point);

void write_box(LevelWriter *writer, const char *name, Rect rect, double bottom, double top);

/* write_slab writes a box with a hole for each cut that was added, and then clears the cuts. */
void add_cut(LevelWriter *writer, Rect cut);
void write_slab(LevelWriter *writer, Rect rect, double bottom, double top);

/* Writes walls round the inside of a rectangle. Any cuts become gaps in the walls. */
void write_walls(LevelWriter *writer, Rect rect, double bottom, double top);

/* Writes a floor with its top at y = 0 and the cuts as holes, and walls round the floor. */
void write_room(LevelWriter *writer, Rect rect, double height);

/* Writes a pit's floor and walls, and adds its opening as a cut for the next slab. */
void write_pit(LevelWriter *writer, Rect rect, double depth);

#endif
