/* Exports the level library's rules. A three.js scene is read as a file is, node by node, so names,
 * volumes, water, warnings and the guessed spawn are the same as in C. */
#include "glue.h"

#include "level/part_builder.h"
#include "level/shapes.h"

#include <stdlib.h>

/* The one level that is being read. */
static TreadError error;
static LoadContext load;
static PartBuilder builder;
static List shapes;

static TreadCode report(bool is_done) {
    return js_report(
        (TreadStatus){.code = is_done ? TREAD_OK : TREAD_BAD_GEOMETRY, .message = error.message});
}

static Transform given_transform(void) {
    Transform transform;
    for (int i = 0; i < 12; i++) {
        transform.rows[i % 3][i / 3] = io.matrix[i / 3 * 4 + i % 3];
    }
    return transform;
}

EXPORT(void, level_hints, (const char *name)) { io.hints = tread_name_hints(name, NULL); }
EXPORT(TreadKind, level_kind, (TreadRole role)) { return tr_role_kind(role); }
EXPORT(void, level_surface, (TreadRole role)) { tread_role_surface(role, &io.body); }

EXPORT(TreadCode, level_open, (void)) {
    load = (LoadContext){.error = &error};
    builder = (PartBuilder){.load = &load};
    return report(tread_level_create(&load.level, &error));
}

EXPORT(void, level_close, (void)) {
    tr_release_shapes(&shapes);
    tr_part_builder_release(&builder);
    tread_level_destroy(load.level);
}

/* Returns the node's part so far, which has what the names say. */
EXPORT(const TreadPart *, level_begin_node, (const char *name, size_t depth)) {
    const Transform transform = given_transform();
    tr_part_begin_child(&builder, name, &transform, depth);
    builder.part.mass = io.mass;
    return &builder.part;
}

/* JavaScript has checked the indices. */
EXPORT(TreadCode, level_add_triangles,
       (const float *vertices, const uint32_t *indices, size_t index_count)) {
    const Transform transform = given_transform();
    bool is_added = true;
    for (size_t i = 0; i + 2 < index_count && is_added; i += 3) {
        TreadVec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            const float *vertex = vertices + 3 * indices[i + k];
            corners[k] = tread_vec3(vertex[0], vertex[1], vertex[2]);
        }
        is_added = tr_part_add_triangle(&builder, &transform, corners, 0);
    }
    return report(is_added);
}

EXPORT(TreadCode, level_end_node, (bool has_position)) {
    return report(tr_part_finish(&builder, has_position, NO_ANIMATED_NODE));
}

EXPORT(TreadCode, level_finish, (void)) { return report(tr_part_builder_finish(&builder)); }
EXPORT(size_t, level_part_count, (void)) { return load.level->parts.count; }
EXPORT(const TreadPart *, level_part, (size_t index)) { return level_part(load.level, index); }

EXPORT(const char *, level_warning, (size_t index)) {
    return tread_level_warning(load.level, index);
}

/* Makes the hulls of a volume or a convex solid, and leaves their number in `io.size`. */
EXPORT(TreadCode, level_make_hulls, (const TreadPart *part)) {
    tr_release_shapes(&shapes);
    const bool is_made = tr_make_shapes(load.level, part, &shapes, &error);
    io.size = shapes.count;
    return report(is_made);
}

/* Returns a hull's floats, and leaves their number in `io.size`. */
EXPORT(const void *, level_hull, (size_t index)) {
    const List *points = &((const Shape *)shapes.items)[index].points;
    io.size = points->count;
    return points->items;
}

/* Leaves the spawn of a default walker in `io.vector`, and returns whether there is one. */
EXPORT(bool, level_find_spawn, (const WorldBlock *world)) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    return tread_level_find_spawn(load.level, &tuning, world->query, &io.vector, &error);
}
