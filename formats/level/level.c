/* Creates and destroys a level, and adds and finds its parts. */
#include "level/level.h"
#include "level/face.h"

#include <stdlib.h>
#include <string.h>

bool tread_level_create(TreadLevel **level, TreadError *error) {
    if (!IS_GIVEN(level, error)) {
        return false;
    }
    TreadLevel *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    *level = made;
    return true;
}

void tr_release_shapes(List *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        const Shape *shape = (const Shape *)shapes->items + i;
        tread_mesh_destroy(shape->mesh);
        free(shape->points.items);
    }
    free(shapes->items);
    *shapes = (List){0};
}

void tread_level_destroy(TreadLevel *level) {
    if (level != NULL) {
        for (size_t i = 0; i < level->storage.count; i++) {
            free(level_storage(level, i)->memory);
            tr_release_shapes(&level_storage(level, i)->shapes);
        }
        for (size_t i = 0; i < level->animated_nodes.count; i++) {
            tr_release_node((AnimatedNode *)level->animated_nodes.items + i);
        }
        for (size_t i = 0; i < level->warnings.count; i++) {
            free(((char **)level->warnings.items)[i]);
        }
        free(level->warnings.items);
        free(level->animated_nodes.items);
        free(level->animated.items);
        free(level->parts.items);
        free(level->storage.items);
        free(level);
    }
}

TreadVec3 tread_part_corner(const TreadPart *part, size_t corner) {
    if (part == NULL || corner / 3 >= part->triangle_count) {
        return (TreadVec3){0, 0, 0};
    }
    const float *p = part->corners + 3 * corner;
    return (TreadVec3){part->position.x + p[0], part->position.y + p[1], part->position.z + p[2]};
}

TreadBox tread_part_bounds(const TreadPart *part) {
    if (part == NULL) {
        return (TreadBox){0};
    }
    const TreadVec3 first = part->triangle_count > 0 ? tread_part_corner(part, 0) : part->position;
    TreadBox box = {first, first};
    for (size_t i = 1; i < 3 * (size_t)part->triangle_count; i++) {
        box = box_around(box, tread_part_corner(part, i));
    }
    return box;
}

static bool is_within_limits(TreadVec3 p) {
    return fabs(p.x) <= TREAD_MAX_COORDINATE && fabs(p.y) <= TREAD_MAX_COORDINATE &&
           fabs(p.z) <= TREAD_MAX_COORDINATE;
}

static bool check_part(const TreadPart *part, TreadError *error) {
    if (part->name == NULL || (part->corners == NULL && part->triangle_count > 0)) {
        return FAIL(error, "a part's name or corners are NULL");
    }
    for (size_t i = 0; part->triangle_surfaces != NULL && i < part->triangle_count; i++) {
        const TreadRole role = part->triangle_surfaces[i];
        if (role != TREAD_ROLE_SOLID && role != TREAD_ROLE_ICE && role != TREAD_ROLE_ROUGH) {
            return FAIL(error,
                        "triangle %zu of '%.100s' has a surface that is not solid, ice or rough", i,
                        part->name);
        }
    }
    bool is_valid = is_within_limits(part->position);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count && is_valid; i++) {
        is_valid = is_within_limits(tread_part_corner(part, i));
    }
    return is_valid || FAIL(error,
                            "'%.100s' has a vertex or a position that is NaN, infinite or beyond "
                            "the coordinate limit of 1e9 m",
                            part->name);
}

static void grow_bounds(TreadLevel *level, size_t index) {
    const TreadPart *part = level_part(level, index);
    if (part->triangle_count > 0) {
        const TreadBox box = level_storage(level, index)->bounds = tread_part_bounds(part);
        level->bounds =
            level->has_bounds ? box_around(box_around(level->bounds, box.min), box.max) : box;
        level->has_bounds = true;
    }
}

/* Copies a part's arrays and name into one allocation, which it returns, and points the part at the
 * copies. */
static void *copy_arrays(TreadPart *part) {
    const size_t corner_bytes = 9 * sizeof(float) * part->triangle_count;
    const size_t color_bytes = part->colors != NULL ? sizeof(uint32_t) * part->triangle_count : 0;
    const size_t surface_bytes = part->triangle_surfaces != NULL ? part->triangle_count : 0;
    const size_t name_bytes = strlen(part->name) + 1;
    char *memory = malloc(corner_bytes + color_bytes + surface_bytes + name_bytes);
    if (memory != NULL) {
        part->corners = corner_bytes > 0 ? memcpy(memory, part->corners, corner_bytes) : NULL;
        part->colors =
            color_bytes > 0 ? memcpy(memory + corner_bytes, part->colors, color_bytes) : NULL;
        char *bytes = memory + corner_bytes + color_bytes;
        part->triangle_surfaces =
            surface_bytes > 0 ? memcpy(bytes, part->triangle_surfaces, surface_bytes) : NULL;
        part->name = memcpy(bytes + surface_bytes, part->name, name_bytes);
    }
    return memory;
}

bool tr_level_grow_part(TreadLevel *level, size_t index, const List *corners, const List *colors,
                        TreadError *error) {
    TreadPart part = *level_part(level, index);
    part.corners = corners->items;
    part.colors = colors->items;
    part.triangle_surfaces = NULL;
    part.triangle_count = (uint32_t)(corners->count / 9);
    if (!check_part(&part, error)) {
        return false;
    }
    void *memory = copy_arrays(&part);
    if (memory == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    free(level_storage(level, index)->memory);
    level_storage(level, index)->memory = memory;
    *editable_part(level, index) = part;
    grow_bounds(level, index);
    return true;
}

bool tread_level_add(TreadLevel *level, const TreadPart *part, TreadError *error) {
    if (!IS_GIVEN(level, error) || !IS_GIVEN(part, error) || !check_part(part, error)) {
        return false;
    }
    TreadPart copy = *part;
    const PartStorage storage = {copy_arrays(&copy), .animated_node = NO_ANIMATED_NODE};
    if (storage.memory == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    copy.is_animated = copy.is_stretched = false;
    if (part->role == TREAD_ROLE_ICE || part->role == TREAD_ROLE_ROUGH) {
        copy.surface = part->role;
    }
    copy.is_hidden |= part->role == TREAD_ROLE_COLLISION_ONLY || part->role == TREAD_ROLE_SPAWN ||
                      part->role == TREAD_ROLE_ROUTE || part->role == TREAD_ROLE_LEFT_OUT;
    if (!tr_list_append(&level->parts, &copy, 1, sizeof copy, error) ||
        !tr_list_append(&level->storage, &storage, 1, sizeof storage, error)) {
        level->parts.count = level->storage.count;
        free(storage.memory);
        return false;
    }
    grow_bounds(level, level->parts.count - 1);
    return true;
}

const TreadPart *tread_level_parts(const TreadLevel *level, size_t *count) {
    if (count != NULL) {
        *count = level != NULL ? level->parts.count : 0;
    }
    return level != NULL ? level->parts.items : NULL;
}

TreadBox tread_level_bounds(const TreadLevel *level) {
    return level != NULL ? level->bounds : (TreadBox){0};
}

TreadBodyId tread_level_find(const TreadLevel *level, const char *name) {
    for (size_t i = 0; level != NULL && name != NULL && i < level->parts.count; i++) {
        if (strcmp(level_part(level, i)->name, name) == 0) {
            return body_id(i, 0);
        }
    }
    return TREAD_NO_BODY;
}

const TreadPart *tread_level_part_of(const TreadLevel *level, TreadBodyId id) {
    const size_t number = (uint32_t)id;
    if (level == NULL || number == 0 || number > level->parts.count) {
        return NULL;
    }
    const size_t shape = id >> 32U;
    return shape == 0 || shape < level_storage(level, number - 1)->shapes.count
               ? level_part(level, number - 1)
               : NULL;
}
