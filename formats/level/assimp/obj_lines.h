/* Splits OBJ and MTL text into lines. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_OBJ_LINES_H
#define TREAD_FORMATS_LEVEL_ASSIMP_OBJ_LINES_H

#include "text/text.h"

/* The next line of an OBJ or MTL file, without its comment. A # within a name is part of it. */
char *tr_next_obj_line(Lines *lines);

#endif
