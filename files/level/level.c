/* A level's parts, and putting them into a world. */
#include "text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tread/level.h>

/* What the level owns for each part. */
typedef struct Owned {
    void *memory; /* the corners, then the colours, then the name */
    TreadMesh *mesh;
} Owned;

struct TreadLevel {
    List parts, owned;
    TreadBox bounds;
    bool has_bounds;
};

bool tread_level_create(TreadLevel **level, TreadError *error) {
    TreadLevel *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return FAIL(error, "out of memory");
    }
    *level = made;
    return true;
}

void tread_level_destroy(TreadLevel *level) {
    if (level != NULL) {
        const Owned *owned = level->owned.items;
        for (size_t i = 0; i < level->owned.count; i++) {
            free(owned[i].memory);
            tread_mesh_destroy(owned[i].mesh);
        }
        free(level->parts.items);
        free(level->owned.items);
        free(level);
    }
}

TreadVec3 tread_part_corner(const TreadPart *part, size_t corner) {
    const float *p = part->corners + 3 * corner;
    return (TreadVec3){part->position.x + p[0], part->position.y + p[1], part->position.z + p[2]};
}

static bool is_sane(TreadVec3 p) {
    return fabs(p.x) <= TREAD_MAX_COORDINATE && fabs(p.y) <= TREAD_MAX_COORDINATE &&
           fabs(p.z) <= TREAD_MAX_COORDINATE;
}

static bool check_part(const TreadPart *part, TreadError *error) {
    if (part->name == NULL || (part->corners == NULL && part->triangle_count > 0)) {
        return FAIL(error, "a part's name or corners are NULL");
    }
    bool is_valid = is_sane(part->position);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count && is_valid; i++) {
        is_valid = is_sane(tread_part_corner(part, i));
    }
    return is_valid || FAIL(error,
                            "'%.100s' has a vertex or a position that is NaN, infinite or beyond "
                            "the limit of 1e9 m",
                            part->name);
}

static void grow_bounds(TreadLevel *level, const TreadPart *part) {
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        const TreadVec3 p = tread_part_corner(part, i);
        const TreadBox box = level->has_bounds ? level->bounds : (TreadBox){p, p};
        level->bounds =
            (TreadBox){{fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)},
                       {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
        level->has_bounds = true;
    }
}

bool tread_level_add(TreadLevel *level, const TreadPart *part, TreadError *error) {
    if (!check_part(part, error)) {
        return false;
    }
    const size_t corner_bytes = 9 * sizeof(float) * part->triangle_count;
    const size_t color_bytes = part->colors != NULL ? sizeof(uint32_t) * part->triangle_count : 0;
    const size_t name_bytes = strlen(part->name) + 1;
    const Owned owned = {malloc(corner_bytes + color_bytes + name_bytes), NULL};
    if (owned.memory == NULL) {
        return FAIL(error, "out of memory");
    }
    TreadPart copy = *part;
    copy.corners = corner_bytes > 0 ? memcpy(owned.memory, part->corners, corner_bytes) : NULL;
    copy.colors = color_bytes > 0
                      ? memcpy((char *)owned.memory + corner_bytes, part->colors, color_bytes)
                      : NULL;
    copy.name = memcpy((char *)owned.memory + corner_bytes + color_bytes, part->name, name_bytes);
    if (!tr_list_append(&level->parts, &copy, 1, sizeof copy, error) ||
        !tr_list_append(&level->owned, &owned, 1, sizeof owned, error)) {
        level->parts.count = level->owned.count;
        free(owned.memory);
        return false;
    }
    grow_bounds(level, &copy);
    return true;
}

const TreadPart *tread_level_parts(const TreadLevel *level, size_t *count) {
    *count = level->parts.count;
    return level->parts.items;
}

TreadBox tread_level_bounds(const TreadLevel *level) { return level->bounds; }

static bool is_body(const TreadPart *part) {
    return tread_role_is_solid(part->role) && part->triangle_count > 0;
}

static TreadStatus add_body(TreadLevel *level, size_t index, TreadWorld *world) {
    const TreadPart *part = (const TreadPart *)level->parts.items + index;
    TreadMesh **mesh = &((Owned *)level->owned.items)[index].mesh;
    if (*mesh == NULL) {
        const TreadTriangles triangles = {.vertices = part->corners,
                                          .vertex_count = 3 * part->triangle_count};
        const TreadStatus status = tread_mesh_create(&triangles, NULL, mesh);
        if (status.code != TREAD_OK) {
            return status;
        }
    }
    TreadBody body = tread_default_body();
    body.id = index + 1;
    body.pose.position = part->position;
    return tread_world_add_mesh(world, &body, *mesh, (TreadVec3){1, 1, 1}, NULL);
}

bool tread_level_populate(TreadLevel *level, TreadWorld *world, TreadError *error) {
    const TreadPart *parts = level->parts.items;
    for (size_t i = 0; i < level->parts.count; i++) {
        const TreadStatus status =
            is_body(&parts[i]) ? add_body(level, i, world) : (TreadStatus){0};
        if (status.code != TREAD_OK) {
            for (size_t added = 0; added < i; added++) {
                if (is_body(&parts[added])) {
                    tread_world_remove(world, added + 1);
                }
            }
            return FAIL(error, "'%.100s': %s", parts[i].name, status.message);
        }
    }
    return true;
}
