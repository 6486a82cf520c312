/* Each part keeps its corners relative to a point near them, so a level far from the origin loses
 * nothing. */
#include "level/part_builder.h"

#include <math.h>
#include <stdlib.h>

/* A part's corners are kept relative to its node. If that is farther from them than this, in
 * metres, a point on a grid of this size takes its place. */
#define ORIGIN_GRID 256.0

static double near_on_grid(double x) { return round(x / ORIGIN_GRID) * ORIGIN_GRID; }

static void store_offset(float *corner, TreadVec3 point, TreadVec3 origin) {
    corner[0] = (float)(point.x - origin.x);
    corner[1] = (float)(point.y - origin.y);
    corner[2] = (float)(point.z - origin.z);
}

void tr_draft_begin(Draft *draft, const char *name, const Transform *node) {
    draft->node_position = column_of(node, 3);
    draft->part =
        (TreadPart){.name = name, .role = tread_name_role(name), .position = draft->node_position};
    draft->corners.count = draft->colors.count = 0;
}

bool tr_draft_count(Draft *draft, uint64_t triangles) {
    TreadError *error = draft->reading->error;
    draft->triangles += triangles;
    return tr_check_counts(draft->triangles, 0, 0, error) &&
           tr_list_reserve(&draft->corners, 9 * (size_t)triangles, sizeof(float), error);
}

bool tr_draft_add(Draft *draft, const Transform *transform, const TreadVec3 corners[3],
                  uint32_t color) {
    TreadPart *part = &draft->part;
    TreadError *error = draft->reading->error;
    const bool is_mirrored = mirrors(transform);
    float offsets[9];
    for (size_t k = 0; k < 3; k++) {
        const TreadVec3 p = applied(transform, corners[is_mirrored ? 2 - k : k]);
        if (part->triangle_count == 0 && k == 0 &&
            tread_length(tread_sub(p, part->position)) > ORIGIN_GRID) {
            part->position = (TreadVec3){near_on_grid(p.x), near_on_grid(p.y), near_on_grid(p.z)};
        }
        store_offset(offsets + 3 * k, p, part->position);
    }
    part->triangle_count++;
    return tr_list_append(&draft->corners, offsets, 9, sizeof(float), error) &&
           (!draft->reading->with_colors ||
            tr_list_append(&draft->colors, &color, 1, sizeof color, error));
}

/* The middle of the bottom of a part's bounds. */
static TreadVec3 foot_of(const TreadPart *part) {
    TreadVec3 low = tread_part_corner(part, 0);
    TreadVec3 high = low;
    for (size_t i = 1; i < 3 * (size_t)part->triangle_count; i++) {
        const TreadVec3 p = tread_part_corner(part, i);
        low = (TreadVec3){fmin(low.x, p.x), fmin(low.y, p.y), fmin(low.z, p.z)};
        high = (TreadVec3){fmax(high.x, p.x), 0, fmax(high.z, p.z)};
    }
    return (TreadVec3){(low.x + high.x) / 2, low.y, (low.z + high.z) / 2};
}

/* A marker's position matters: it is the node's, or its foot if the node has none of its own. */
static void place_marker(Draft *draft, bool is_placed) {
    TreadPart *part = &draft->part;
    const TreadVec3 position = is_placed ? draft->node_position : foot_of(part);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        store_offset((float *)draft->corners.items + 3 * i, tread_part_corner(part, i), position);
    }
    part->position = position;
}

bool tr_draft_finish(Draft *draft, bool is_placed, size_t joint) {
    const Reading *reading = draft->reading;
    TreadPart *part = &draft->part;
    part->corners = draft->corners.items;
    part->colors = draft->colors.items;
    if (part->triangle_count == 0 && tread_role_is_solid(part->role)) {
        return true;
    }
    if (part->triangle_count > 0 &&
        (part->role == TREAD_ROLE_SPAWN || part->role == TREAD_ROLE_ROUTE)) {
        place_marker(draft, is_placed);
    }
    return tread_level_add(reading->level, part, reading->error) &&
           (joint == NO_JOINT || tr_level_hang_part(reading->level, joint, reading->error));
}

void tr_draft_release(Draft *draft) {
    free(draft->corners.items);
    free(draft->colors.items);
}
