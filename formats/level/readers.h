/* A reader for each format of level file. */
#ifndef TREAD_FORMATS_LEVEL_READERS_H
#define TREAD_FORMATS_LEVEL_READERS_H

#include "level/load_context.h"

/* Each adds the file's parts to the level. */
bool tr_read_gltf(Reading *reading);
bool tr_read_obj(Reading *reading);
bool tr_read_fbx(Reading *reading);
bool tr_read_stl(Reading *reading);
bool tr_read_ply(Reading *reading);

/* Refuses a binary file of too many triangles, before a gigabyte of it is read. */
bool tr_glance_at_stl(const char *path, TreadError *error);

#endif
