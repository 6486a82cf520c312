/* A reader for each format of level file. */
#ifndef TREAD_FORMATS_LEVEL_READERS_H
#define TREAD_FORMATS_LEVEL_READERS_H

#include "level/load_context.h"

/* Each reader adds the file's parts to the level. */
bool tr_read_gltf(LoadContext *load);
bool tr_read_obj(LoadContext *load);
bool tr_read_fbx(LoadContext *load);
bool tr_read_stl(LoadContext *load);
bool tr_read_ply(LoadContext *load);

/* Refuses a binary STL file with too many triangles, before a gigabyte of it is read. */
bool tr_precheck_stl(const char *path, TreadError *error);

#endif
