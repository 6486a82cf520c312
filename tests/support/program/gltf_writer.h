/* Writes small glTF levels, and loads them with tread::level. */
#ifndef TREAD_TESTS_GLTF_WRITER_H
#define TREAD_TESTS_GLTF_WRITER_H

#include "program.h"

#include <tread/level.h>

/* Every file has these accessors, and a mesh for each unless its JSON has meshes of its own. Each
 * reaches 1 from its origin. The square is horizontal, and has six vertices. */
#define CUBE "0"
#define SQUARE "1"
#define INVERTED_CUBE "2"
#define TWO_SQUARES "3" /* The square, and a copy of it 2 higher. */

/* A level with the world that it populated. */
typedef struct LoadedLevel {
    TreadLevel *level;
    TreadWorld *world;
    TreadQuery *query;
} LoadedLevel;

/* Adds an accessor of floats to the next file. The first one added has the index 4. */
void add_accessor(const char *type, size_t count, const float *added, size_t number_count);

#define ADD_ACCESSOR(type, count, ...)                                                             \
    add_accessor(type, count, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

/* Writes JSON in which single quotes stand for double quotes. */
void write_json(const char *name, char *json);

/* Writes level.gltf with these members. Its scene has the first `root_count` nodes. */
__attribute__((format(printf, 2, 3))) void write_scene(int root_count, const char *format, ...);

/* Loads a level with its colours, and frees the level that was loaded before. */
LoadedLevel load_level(const char *path);

const TreadPart *part_named(LoadedLevel loaded, const char *name);

/* Returns all the warnings, one a line. */
const char *warnings_of(LoadedLevel loaded);

/* Returns the first part with a body of one of these kinds within 1 cm of a point, or NULL. */
const TreadPart *part_at(LoadedLevel loaded, uint32_t kinds, TreadVec3 point);

#endif
