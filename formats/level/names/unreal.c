#include "level/names/unreal.h"

#include <stdio.h>
#include <stdlib.h>

#define PREFIX_LENGTH 4
#define MAX_NAME 256

/* A part that a collider may be named after. */
typedef struct RenderMesh {
    const char *name;
    size_t part;
    TreadRole role; /* The part's role before any collider took it over. */
    bool is_paired;
} RenderMesh;

static bool is_collider(const TreadPart *part) {
    char prefix[PREFIX_LENGTH + 1];
    snprintf(prefix, sizeof prefix, "%.*s", PREFIX_LENGTH, part->name);
    return tread_name_hints(prefix, NULL).is_convex && tread_role_is_solid(part->role);
}

static int compare_names(const char *a, const char *b) {
    for (; *a != '\0' && lower(*a) == lower(*b); a++) {
        b++;
    }
    return (unsigned char)lower(*a) - (unsigned char)lower(*b);
}

static int compare_meshes(const void *left, const void *right) {
    return compare_names(((const RenderMesh *)left)->name, ((const RenderMesh *)right)->name);
}

/* Returns the length of a name without a final separator and number. */
static int before_number(const char *name, int length, char separator) {
    int start = length;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9') {
        start--;
    }
    return start > 0 && start < length && name[start - 1] == separator ? start - 1 : length;
}

/* In `UCX_Rock_01.002`, each number may be the mesh's or only the collider's. */
static RenderMesh *find_mesh(const List *meshes, const char *collider) {
    const char *name = collider + PREFIX_LENGTH;
    const int copy = before_number(name, (int)strnlen(name, MAX_NAME), '.');
    const int stems[2] = {copy, before_number(name, copy, '_')};
    RenderMesh *found = NULL;
    for (size_t i = 0; i < 4 && found == NULL && meshes->count > 0; i++) {
        char wanted[MAX_NAME];
        snprintf(wanted, sizeof wanted, "%.*s%s", stems[i % 2], name, i < 2 ? name + copy : "");
        found = bsearch(&(RenderMesh){.name = wanted}, meshes->items, meshes->count, sizeof *found,
                        compare_meshes);
    }
    return found;
}

/* Returns whether the mesh `step` places from this one in the sorted list has the same name. */
static bool has_twin(const List *meshes, const RenderMesh *mesh, ptrdiff_t step) {
    const size_t index = (size_t)(mesh - (const RenderMesh *)meshes->items + step);
    return index < meshes->count && compare_meshes(mesh, mesh + step) == 0;
}

/* Every instance of an object repeats the names of its mesh and its collider. */
static void take_collision(TreadLevel *level, const List *meshes, RenderMesh *mesh) {
    while (!mesh->is_paired && has_twin(meshes, mesh, -1)) {
        mesh--;
    }
    for (bool has_more = !mesh->is_paired; has_more; mesh++) {
        mesh->is_paired = true;
        if (tread_role_is_solid(mesh->role)) {
            editable_part(level, mesh->part)->role = TREAD_ROLE_NO_COLLISION;
        }
        has_more = has_twin(meshes, mesh, 1);
    }
}

static bool pair_collider(const LoadContext *load, const List *meshes, size_t index) {
    TreadPart *collider = editable_part(load->level, index);
    RenderMesh *mesh = find_mesh(meshes, collider->name);
    if (mesh == NULL) {
        return tr_warn(load, "'%.100s' is named after no mesh, so it replaces no mesh's collision",
                       collider->name);
    }
    if (mesh->role == TREAD_ROLE_RIGID) {
        collider->role = TREAD_ROLE_NO_COLLISION;
        return tr_warn(load, "'%.100s' is not solid: the prop '%.100s' collides as its own hull",
                       collider->name, mesh->name);
    }
    take_collision(load->level, meshes, mesh);
    if (has_twin(meshes, mesh, -1) || has_twin(meshes, mesh, 1)) {
        return true;
    }
    const TreadPart *drawn = level_part(load->level, mesh->part);
    collider->role = mesh->role == TREAD_ROLE_ONE_WAY ? mesh->role : collider->role;
    collider->surface = drawn->surface != TREAD_ROLE_SOLID ? drawn->surface : collider->surface;
    collider->is_climbable |= drawn->is_climbable;
    return collider->is_animated || !drawn->is_animated ||
           tr_level_attach_part(load->level, index,
                                level_storage(load->level, mesh->part)->animated_node, load->error);
}

static bool list_meshes(const LoadContext *load, List *meshes) {
    for (size_t i = 0; i < load->level->parts.count; i++) {
        const TreadPart *part = level_part(load->level, i);
        const RenderMesh mesh = {part->name, i, part->role, false};
        if (!is_collider(part) && !tr_list_append(meshes, &mesh, 1, sizeof mesh, load->error)) {
            return false;
        }
    }
    if (meshes->count > 0 && meshes->count < load->level->parts.count) {
        qsort(meshes->items, meshes->count, sizeof(RenderMesh), compare_meshes);
    }
    return true;
}

bool tr_pair_unreal_colliders(const LoadContext *load) {
    List meshes = {0};
    bool is_paired = list_meshes(load, &meshes);
    for (size_t i = 0; i < load->level->parts.count && is_paired; i++) {
        is_paired = !is_collider(level_part(load->level, i)) || pair_collider(load, &meshes, i);
    }
    free(meshes.items);
    return is_paired;
}
