/* Reads the colours of an OBJ file's materials. Whatever is missing or broken is grey. */
#ifndef TREAD_FORMATS_LEVEL_MESH_MTL_H
#define TREAD_FORMATS_LEVEL_MESH_MTL_H

#include "level/base_color.h"
#include "level/load_context.h"

/* Start as all zero. */
typedef struct MaterialLibrary {
    List materials; /* The materials, in order of name. */
    List texts;     /* The files' texts, which hold the names. */
} MaterialLibrary;

/* Adds the materials of the MTL file that a level names. Fails only if memory runs out. */
bool tr_read_mtl(MaterialLibrary *library, const LoadContext *load, const char *name);

BaseColor tr_find_material(const MaterialLibrary *library, const char *name);

void tr_material_library_release(MaterialLibrary *library);

#endif
