/* Splits OBJ and MTL text into lines. */
#ifndef TREAD_FORMATS_LEVEL_MESH_OBJ_LINES_H
#define TREAD_FORMATS_LEVEL_MESH_OBJ_LINES_H

#include "text/text.h"

/* Returns the next line without its comment, or NULL after the last. A # within a name is part of
 * the name. */
char *tr_next_obj_line(Lines *lines);

#endif
