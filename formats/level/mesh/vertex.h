/* Reads and checks the vertices of OBJ, PLY, STL and FBX files. */
#ifndef TREAD_FORMATS_LEVEL_MESH_VERTEX_H
#define TREAD_FORMATS_LEVEL_MESH_VERTEX_H

#include "text/text.h"

#define DEFAULT_GREY 0.6F /* Each channel of a face with no colour of its own, in linear RGB. */
#define NO_TINT ((const float[]){1, 1, 1})
#define SRGB_GAMMA 2.2

/* Fails if a vertex is not finite, or is beyond the coordinate limit. */
bool tr_check_vertex(TreadVec3 point, TreadError *error);

/* Parses the next three words of a line. */
bool tr_parse_vertex(char **rest, TreadVec3 *point, TreadError *error);

#endif
