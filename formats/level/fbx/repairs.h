/* Hides from Assimp the records that make it abort or misread, by spoiling their names in the
 * file's bytes. A level needs none of them. */
#ifndef TREAD_FORMATS_LEVEL_FBX_REPAIRS_H
#define TREAD_FORMATS_LEVEL_FBX_REPAIRS_H

#include "text/text.h"

bool tr_fbx_repair(const List *bytes, TreadError *error);

#endif
