/* Each part keeps its corners relative to a nearby point, so a level far from the origin loses no
 * precision. */
#include "level/part_builder.h"
#include "level/face.h"
#include "level/names/hierarchy.h"
#include "level/names/unreal.h"

#include <math.h>
#include <stdlib.h>

/* A part's corners are relative to its node. If the node is farther from them than this, in m, the
 * nearest point on a grid of this size is used instead. */
#define ORIGIN_GRID 256.0

static double snap_to_grid(double x) { return round(x / ORIGIN_GRID) * ORIGIN_GRID; }

static void store_offset(float *corner, TreadVec3 point, TreadVec3 origin) {
    corner[0] = (float)(point.x - origin.x);
    corner[1] = (float)(point.y - origin.y);
    corner[2] = (float)(point.z - origin.z);
}

/* The yaw comes from the node's X axis, which points right whether the node's up axis is Y or Z.
 * It is rounded to 0.001 degrees, because the last bit of atan2 differs between platforms. */
static double yaw_of(const Transform *node) {
    const TreadVec3 right = tread_scale(column_of(node, 0), is_mirroring(node) ? -1 : 1);
    const double degrees = atan2(-right.z, right.x) / TREAD_DEGREES;
    return isfinite(degrees) ? round(degrees * 1000) / 1000 * TREAD_DEGREES + 0.0 : 0;
}

void tr_part_begin_child(PartBuilder *builder, const char *name, const Transform *node,
                         size_t depth) {
    const TreadHints hints = tr_node_hints(&builder->ancestors, depth, name);
    builder->node = *node;
    builder->depth = depth;
    builder->part = (TreadPart){.name = name,
                                .role = hints.role,
                                .position = column_of(node, 3),
                                .surface = hints.surface,
                                .is_hidden = hints.is_hidden,
                                .is_convex = hints.is_convex,
                                .yaw = yaw_of(node),
                                .is_climbable = hints.is_climbable};
    builder->corners.count = builder->colors.count = builder->surfaces.count = 0;
    builder->next_surface = TREAD_ROLE_SOLID;
    builder->has_surfaces = false;
}

void tr_part_begin(PartBuilder *builder, const char *name, const Transform *node) {
    tr_part_begin_child(builder, name, node, 0);
}

bool tr_part_reserve(PartBuilder *builder, uint64_t triangles) {
    TreadError *error = builder->load->error;
    builder->triangles += triangles;
    return tr_check_counts(builder->triangles, 0, 0, error) &&
           tr_list_reserve(&builder->corners, 9 * (size_t)triangles, sizeof(float), error);
}

void tr_part_use_material(PartBuilder *builder, const char *name) {
    builder->next_surface = (uint8_t)tread_name_hints(name, NULL).surface;
}

bool tr_part_add_triangle(PartBuilder *builder, const Transform *transform,
                          const TreadVec3 corners[3], uint32_t color) {
    TreadPart *part = &builder->part;
    TreadError *error = builder->load->error;
    const bool is_mirrored = is_mirroring(transform);
    float offsets[9];
    for (size_t k = 0; k < 3; k++) {
        const TreadVec3 p = transform_point(transform, corners[is_mirrored ? 2 - k : k]);
        if (part->triangle_count == 0 && k == 0 &&
            tread_length(tread_sub(p, part->position)) > ORIGIN_GRID) {
            part->position = (TreadVec3){snap_to_grid(p.x), snap_to_grid(p.y), snap_to_grid(p.z)};
        }
        store_offset(offsets + 3 * k, p, part->position);
    }
    part->triangle_count++;
    builder->has_surfaces |= builder->next_surface != TREAD_ROLE_SOLID;
    return tr_list_append(&builder->corners, offsets, 9, sizeof(float), error) &&
           tr_list_append(&builder->surfaces, &builder->next_surface, 1, 1, error) &&
           (!builder->load->with_colors ||
            tr_list_append(&builder->colors, &color, 1, sizeof color, error));
}

/* Returns the centre of the bottom of a part's bounds. */
static TreadVec3 bottom_centre(const TreadPart *part) {
    const TreadBox box = tread_part_bounds(part);
    return (TreadVec3){(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2};
}

/* Sets the position of a spawn or route marker: the node's position, or the bottom centre of the
 * mesh if the node has no translation. */
static void place_marker(PartBuilder *builder, bool has_position) {
    TreadPart *part = &builder->part;
    const TreadVec3 position = has_position ? column_of(&builder->node, 3) : bottom_centre(part);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        store_offset((float *)builder->corners.items + 3 * i, tread_part_corner(part, i), position);
    }
    part->position = position;
}

/* A convex hull, such as a prop's, has faces of its own, and so only one surface. */
static bool keeps_surfaces(const PartBuilder *builder) {
    const TreadPart *part = &builder->part;
    return builder->has_surfaces && tread_role_is_solid(part->role) &&
           part->role != TREAD_ROLE_RIGID && !part->is_convex;
}

bool tr_part_finish(PartBuilder *builder, bool has_position, size_t animated_node) {
    TreadPart *part = &builder->part;
    part->corners = builder->corners.items;
    part->colors = builder->colors.items;
    part->triangle_surfaces = keeps_surfaces(builder) ? builder->surfaces.items : NULL;
    if (part->triangle_count > 0 &&
        (part->role == TREAD_ROLE_SPAWN || part->role == TREAD_ROLE_ROUTE)) {
        place_marker(builder, has_position);
    }
    return tr_add_node(builder->load, &builder->ancestors, builder->depth, part, &builder->node,
                       animated_node);
}

static bool warn_of_part(const LoadContext *load, size_t index, const TreadPart *spawn) {
    const TreadPart *part = level_part(load->level, index);
    return (part->role != TREAD_ROLE_SPAWN || part == spawn ||
            tr_warn(load, "'%.100s' is a second spawn; the player starts at '%.100s'", part->name,
                    spawn->name)) &&
           (!tr_node_skews(load->level->animated_nodes.items,
                           level_storage(load->level, index)->animated_node) ||
            tr_warn(load,
                    "'%.100s' turns under a parent with an uneven scale, but keeps its shape at "
                    "time 0; apply the parent's scale",
                    part->name)) &&
           (!part->is_stretched ||
            tr_warn(load, "the scale of '%.100s' is animated, but stays as it is at time 0",
                    part->name));
}

bool tr_part_builder_finish(PartBuilder *builder) {
    const TreadLevel *level = builder->load->level;
    if (!tr_close_nodes(builder->load, &builder->ancestors, 0) ||
        !tr_pair_unreal_colliders(builder->load)) {
        return false;
    }
    const TreadPart *spawn = tread_level_spawn(level);
    for (size_t i = 0; i < level->parts.count; i++) {
        if (!warn_of_part(builder->load, i, spawn)) {
            return false;
        }
    }
    return true;
}

void tr_part_builder_release(PartBuilder *builder) {
    tr_release_nodes(&builder->ancestors);
    free(builder->corners.items);
    free(builder->colors.items);
    free(builder->surfaces.items);
}
