/* The level under a sheet is sampled on a grid of vertical lines, called columns. */
#include "level/water.h"
#include "level/barriers.h"
#include "level/face.h"
#include "level/level.h"

#include <stdlib.h>

#define MIN_CELL 0.1    /* The least distance between columns, in m. */
#define MAX_CELLS 128.0 /* The most columns along one side. */

/* A floor this near to a sheet, in m, is only the shore that the sheet lies on. */
#define SHORE 0.001

/* A second floor is a room's if it is at least this far under the slab of the first, in m. */
#define MIN_ROOM_HEIGHT 1.0

/* Water stays this far above a room's floor, in m, or else stops at the floor above the room. */
#define HEADROOM 3.0

/* Water may reach this far through a floor, in m, which spares a gentle slope many pieces. */
#define SEEPAGE 0.2

/* A sheet's edge may stop this far short of the pool's wall, in m. */
#define WALL_GAP 0.5

/* The edge of a sheet is tested for a wall at this depth, in m. */
#define RIM_DEPTH 0.05

/* Water passes under at most this many arches, one above another. */
#define MAX_ARCHES 4

/* The heights of a column's faces, relative to the sheet's lowest point. */
typedef struct Column {
    bool is_wet;         /* The sheet covers the column. */
    double surface;      /* The sheet's own height. */
    double start;        /* Where the search for a floor starts: at the sheet, or under an arch. */
    double above, floor; /* The nearest face above the start, and the first below it. */
    double underside, room; /* The underside of the floor's slab, and the floor of a room below. */
    bool above_faces_up, floor_faces_up;
    bool has_lower_top; /* Some face under the floor points up. */
    const TreadPart *above_part, *floor_part;
} Column;

typedef struct Grid {
    TreadBox bounds;  /* The sheet's bounds. */
    size_t counts[2]; /* The number of columns along X and along Z. */
    double cell[2];
    double void_depth; /* Where water with no floor ends, relative to the sheet. */
    Column *columns;
} Grid;

/* A range of columns along X and along Z, without its ends. */
typedef struct Range {
    size_t first[2], end[2];
} Range;

typedef void Visitor(Column *column, double height, const Face *face, const TreadPart *part);

static size_t cell_at(const Grid *grid, size_t axis, double offset) {
    return (size_t)fmin(fmax(offset / grid->cell[axis], 0), (double)grid->counts[axis] - 1);
}

static void visit_face(const Grid *grid, const Face *face, const TreadPart *part, Visitor *visit) {
    const TreadBox box = face_bounds(face);
    const TreadVec3 low = tread_sub(box.min, grid->bounds.min);
    const TreadVec3 high = tread_sub(box.max, grid->bounds.min);
    for (size_t z = cell_at(grid, 1, low.z); z <= cell_at(grid, 1, high.z); z++) {
        for (size_t x = cell_at(grid, 0, low.x); x <= cell_at(grid, 0, high.x); x++) {
            const TreadVec3 offset = {((double)x + 0.5) * grid->cell[0], 0,
                                      ((double)z + 0.5) * grid->cell[1]};
            const double height = face_height_above(face, tread_add(grid->bounds.min, offset));
            if (!isnan(height)) {
                visit(&grid->columns[z * grid->counts[0] + x], height, face, part);
            }
        }
    }
}

static bool overlap_from_above(TreadBox a, TreadBox b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/* A triangle that lies over or under a sheet. */
typedef struct Nearby {
    const TreadPart *part;
    size_t triangle;
} Nearby;

/* Water flows round whatever moves, and through a one-way platform. */
static bool holds_water(const TreadPart *part) {
    return tread_role_is_solid(part->role) && part->role != TREAD_ROLE_RIGID &&
           part->role != TREAD_ROLE_ONE_WAY && !part->is_animated;
}

static bool list_nearby(const TreadLevel *level, TreadBox sheet, List *nearby, TreadError *error) {
    for (size_t index = 0; index < level->parts.count; index++) {
        const TreadPart *part = level_part(level, index);
        const bool is_near =
            holds_water(part) && overlap_from_above(level_storage(level, index)->bounds, sheet);
        for (size_t i = 0; is_near && i < part->triangle_count; i++) {
            const Face face = face_of(part, i);
            if (overlap_from_above(face_bounds(&face), sheet) &&
                !tr_list_append(nearby, &(Nearby){part, i}, 1, sizeof(Nearby), error)) {
                return false;
            }
        }
    }
    return true;
}

static void visit_nearby(const Grid *grid, const List *nearby, Visitor *visit) {
    for (size_t i = 0; i < nearby->count; i++) {
        const Nearby *each = (const Nearby *)nearby->items + i;
        const Face face = face_of(each->part, each->triangle);
        visit_face(grid, &face, each->part, visit);
    }
}

static void mark_wet(Column *column, double height, const Face *face, const TreadPart *part) {
    (void)face;
    (void)part;
    column->is_wet = true;
    column->surface = column->start = height;
}

static void find_floor(Column *column, double height, const Face *face, const TreadPart *part) {
    const bool faces_up = face->normal.y > 0;
    const double shore = column->start - SHORE;
    if (height > shore && height < column->above) {
        column->above = height;
        column->above_faces_up = faces_up;
        column->above_part = part;
    } else if (height <= shore &&
               (height > column->floor || (height == column->floor && !faces_up))) {
        column->floor = height;
        column->floor_faces_up = faces_up;
        column->floor_part = part;
    }
}

static void find_underside(Column *column, double height, const Face *face, const TreadPart *part) {
    if (part == column->floor_part && column->floor_faces_up && face->normal.y < 0 &&
        height < column->floor) {
        column->underside = fmax(column->underside, height);
    }
}

static double room_ceiling(const Column *column) {
    return isfinite(column->underside) ? column->underside : column->floor;
}

/* A face that points down is a slab's underside, unless nothing under the floor points up. It may
 * then be a floor that is wound the wrong way. */
static void find_room(Column *column, double height, const Face *face, const TreadPart *part) {
    (void)part;
    const bool faces_up = face->normal.y > 0;
    const double ceiling = room_ceiling(column);
    if (faces_up && height < column->floor && !column->has_lower_top) {
        column->has_lower_top = true;
        column->room = -HUGE_VAL;
    }
    if (height < ceiling - MIN_ROOM_HEIGHT && (faces_up || !column->has_lower_top)) {
        column->room = fmax(column->room, height);
    }
}

static bool starts_in_solid(const Column *column) {
    return column->above_faces_up && !column->floor_faces_up &&
           column->above_part == column->floor_part;
}

/* A column that starts inside a wall, a pillar or a boat neither needs a depth nor limits it. If
 * every column does, the solid is a skybox. */
static void drop_solid_columns(Column *columns, size_t count) {
    bool is_any_open = false;
    for (size_t i = 0; i < count; i++) {
        is_any_open |= columns[i].is_wet && !starts_in_solid(&columns[i]);
    }
    for (size_t i = 0; i < count && is_any_open; i++) {
        columns[i].is_wet &= !starts_in_solid(&columns[i]);
    }
}

/* How deep the water in some columns must reach, and how deep it may. */
typedef struct Depths {
    double needed, allowed;
} Depths;

static Depths depths_in(const Grid *grid, Range range) {
    Depths depths = {HUGE_VAL, -HUGE_VAL};
    for (size_t z = range.first[1]; z < range.end[1]; z++) {
        for (size_t x = range.first[0]; x < range.end[0]; x++) {
            const Column *column = &grid->columns[z * grid->counts[0] + x];
            if (column->is_wet) {
                depths.needed = fmin(depths.needed, fmax(column->floor, grid->void_depth));
                depths.allowed = fmax(depths.allowed, fmin(column->room + HEADROOM, column->floor));
            }
        }
    }
    depths.needed = isfinite(depths.needed) ? depths.needed : 0;
    return depths;
}

/* The floor between two columns may be lower than at either, so the water goes one cell deeper
 * where it may. */
static TreadBox prism_of(const Grid *grid, Range range, Depths depths) {
    const double spare = fmax(depths.needed - fmax(grid->cell[0], grid->cell[1]), depths.allowed);
    const TreadVec3 low = {(double)range.first[0] * grid->cell[0], fmin(depths.needed, spare),
                           (double)range.first[1] * grid->cell[1]};
    const TreadVec3 high = {(double)range.end[0] * grid->cell[0],
                            grid->bounds.max.y - grid->bounds.min.y,
                            (double)range.end[1] * grid->cell[1]};
    return (TreadBox){tread_add(grid->bounds.min, low), tread_add(grid->bounds.min, high)};
}

/* A range is halved until one depth suits all its columns. */
static bool add_prisms(const Grid *grid, List *prisms, TreadError *error) {
    Range stack[32] = {{{0, 0}, {grid->counts[0], grid->counts[1]}}};
    for (size_t count = 1; count > 0;) {
        Range range = stack[--count];
        const Depths depths = depths_in(grid, range);
        const size_t axis = range.end[1] - range.first[1] > range.end[0] - range.first[0];
        const size_t middle = (range.first[axis] + range.end[axis]) / 2;
        if (depths.needed < depths.allowed - SEEPAGE && middle > range.first[axis]) {
            stack[count] = stack[count + 1] = range;
            stack[count].first[axis] = stack[count + 1].end[axis] = middle;
            count += 2;
            continue;
        }
        const TreadBox prism = prism_of(grid, range, depths);
        if (!tr_list_append(prisms, &prism, 1, sizeof prism, error)) {
            return false;
        }
    }
    return true;
}

static Grid grid_under(const TreadLevel *level, const TreadPart *sheet) {
    Grid grid = {.bounds = tread_part_bounds(sheet)};
    const double sides[2] = {grid.bounds.max.x - grid.bounds.min.x,
                             grid.bounds.max.z - grid.bounds.min.z};
    for (size_t axis = 0; axis < 2; axis++) {
        grid.counts[axis] = (size_t)fmin(fmax(round(sides[axis] / MIN_CELL), 1), MAX_CELLS);
        grid.cell[axis] = fmax(sides[axis] / (double)grid.counts[axis], SHORE);
    }
    grid.void_depth = tread_level_bounds(level).min.y - 1 - grid.bounds.min.y;
    return grid;
}

static size_t column_count(const Grid *grid) { return grid->counts[0] * grid->counts[1]; }

/* Finds the faces under each column's start. */
static void sound_columns(const Grid *grid, const List *nearby) {
    for (Column *column = grid->columns; column < grid->columns + column_count(grid); column++) {
        *column = (Column){column->is_wet,    column->surface,    column->start,
                           .above = HUGE_VAL, .floor = -HUGE_VAL, .underside = -HUGE_VAL,
                           .room = -HUGE_VAL};
    }
    visit_nearby(grid, nearby, find_floor);
    visit_nearby(grid, nearby, find_underside);
    visit_nearby(grid, nearby, find_room);
}

/* The way from a column to the next, in one of four directions. */
typedef struct Link {
    TreadVec3 from, step; /* `from` is at height 0, relative to the grid's lowest corner. */
    Column *to;           /* NULL beyond the sheet. */
} Link;

static Link link_of(const Grid *grid, size_t index, size_t side) {
    size_t at[2] = {index % grid->counts[0], index / grid->counts[0]};
    const size_t axis = side / 2;
    const double step = side % 2 == 0 ? grid->cell[axis] : -grid->cell[axis];
    Link link = {{((double)at[0] + 0.5) * grid->cell[0], 0, ((double)at[1] + 0.5) * grid->cell[1]},
                 {axis == 0 ? step : 0, 0, axis == 1 ? step : 0},
                 NULL};
    at[axis] = side % 2 == 0 ? at[axis] + 1 : at[axis] - 1;
    if (at[axis] < grid->counts[axis] && grid->columns[at[1] * grid->counts[0] + at[0]].is_wet) {
        link.to = &grid->columns[at[1] * grid->counts[0] + at[0]];
    }
    return link;
}

static bool is_open_at(const Barriers *barriers, Link link, double height) {
    return tr_is_way_open(barriers, tread_vec3(link.from.x, height, link.from.z), link.step);
}

/* Returns whether the sheet's whole edge lies at a wall or in the ground. Only then is the sheet
 * surely a pool's surface, and not one that overhangs an upper floor. */
static bool is_walled_in(const Grid *grid, const Barriers *barriers) {
    for (size_t i = 0; i < 4 * column_count(grid); i++) {
        const Column *column = &grid->columns[i / 4];
        Link link = link_of(grid, i / 4, i % 4);
        link.step = tread_scale(link.step, 1 + WALL_GAP / tread_length(link.step));
        const double height = column->surface - RIM_DEPTH;
        if (column->is_wet && link.to == NULL && !column->above_faces_up &&
            column->floor < height && is_open_at(barriers, link, height)) {
            return false;
        }
    }
    return true;
}

/* Lets the water of one column into each room beside it that no wall shuts off. A column that
 * starts in the ground has no water to give. The rooms' columns join the list, after a place for
 * every column. Returns the list's new length. */
static size_t spread_from(const Grid *grid, const Barriers *barriers, size_t index, size_t *list,
                          size_t count) {
    const Column *source = &grid->columns[index];
    for (size_t side = 0; side < 4 && source->is_wet && !source->above_faces_up; side++) {
        const Link link = link_of(grid, index, side);
        if (link.to == NULL || !isfinite(link.to->room)) {
            continue;
        }
        const double bottom = fmax(source->floor, link.to->room);
        const double top = fmin(fmin(source->above, source->surface), room_ceiling(link.to));
        if (top - bottom > SEEPAGE && is_open_at(barriers, link, (top + bottom) / 2)) {
            *link.to = (Column){true,         link.to->surface,       (top + bottom) / 2,
                                .above = top, .floor = link.to->room, .room = -HUGE_VAL};
            list[count++] = (size_t)(link.to - grid->columns);
        }
    }
    return count;
}

/* The arch rule: in a walled pool, a room that is open to the water beside it is under water. */
static bool flood_arches(const Grid *grid, const List *nearby, const Barriers *barriers,
                         TreadError *error) {
    size_t *list = calloc(2 * column_count(grid), sizeof *list);
    if (list == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    bool has_spread = is_walled_in(grid, barriers);
    for (int arches = 0; arches < MAX_ARCHES && has_spread; arches++) {
        size_t count = column_count(grid);
        for (size_t i = 0; i < count; i++) {
            count = spread_from(grid, barriers, i < column_count(grid) ? i : list[i], list, count);
        }
        has_spread = count > column_count(grid);
        sound_columns(grid, nearby);
    }
    free(list);
    return true;
}

static bool flood_open_rooms(const Grid *grid, const List *nearby, TreadError *error) {
    bool has_room = false;
    for (size_t i = 0; i < column_count(grid); i++) {
        has_room |= grid->columns[i].is_wet && isfinite(grid->columns[i].room);
    }
    if (!has_room) {
        return true;
    }
    Barriers barriers = {.origin = grid->bounds.min};
    bool is_done = true;
    for (size_t i = 0; i < nearby->count && is_done; i++) {
        const Nearby *each = (const Nearby *)nearby->items + i;
        const Face face = face_of(each->part, each->triangle);
        is_done = tr_add_barrier(&barriers, &face, error);
    }
    is_done = is_done && tr_finish_barriers(&barriers, error) &&
              flood_arches(grid, nearby, &barriers, error);
    tr_release_barriers(&barriers);
    return is_done;
}

static bool survey(const Grid *grid, const TreadPart *sheet, const List *nearby,
                   TreadError *error) {
    for (size_t i = 0; i < sheet->triangle_count; i++) {
        const Face face = face_of(sheet, i);
        visit_face(grid, &face, sheet, mark_wet);
    }
    sound_columns(grid, nearby);
    const bool is_done = flood_open_rooms(grid, nearby, error);
    drop_solid_columns(grid->columns, column_count(grid));
    return is_done;
}

bool tr_find_water_prisms(const TreadLevel *level, const TreadPart *sheet, List *prisms,
                          TreadError *error) {
    Grid grid = grid_under(level, sheet);
    const TreadVec3 reach = {WALL_GAP + grid.cell[0], 0, WALL_GAP + grid.cell[1]};
    const TreadBox around = {tread_sub(grid.bounds.min, reach), tread_add(grid.bounds.max, reach)};
    List nearby = {0};
    grid.columns = calloc(column_count(&grid), sizeof *grid.columns);
    const bool is_found = (grid.columns != NULL || FAIL(error, NO_MEMORY)) &&
                          list_nearby(level, around, &nearby, error) &&
                          survey(&grid, sheet, &nearby, error) && add_prisms(&grid, prisms, error);
    free(nearby.items);
    free(grid.columns);
    return is_found;
}

/* A triangle that has been clipped by up to four planes. Rounding may double a corner. */
typedef struct Polygon {
    TreadVec3 points[3 * 16];
    size_t count;
} Polygon;

/* Keeps the part of a polygon that is on the side of `origin` to which `inward` points. */
static void clip(Polygon *polygon, TreadVec3 origin, TreadVec3 inward) {
    const Polygon whole = *polygon;
    polygon->count = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const TreadVec3 a = whole.points[i];
        const TreadVec3 b = whole.points[(i + 1) % whole.count];
        const double from = tread_dot(tread_sub(a, origin), inward);
        const double to = tread_dot(tread_sub(b, origin), inward);
        if (from >= 0) {
            polygon->points[polygon->count++] = a;
        }
        if (from * to < 0) {
            polygon->points[polygon->count++] =
                tread_add(a, tread_scale(tread_sub(b, a), from / (from - to)));
        }
    }
}

bool tr_water_prism_points(const TreadPart *sheet, const TreadBox *prism, List *points,
                           TreadError *error) {
    const float bottom = (float)(prism->min.y - sheet->position.y);
    bool is_added = true;
    for (size_t i = 0; i < sheet->triangle_count && is_added; i++) {
        const Face face = face_of(sheet, i);
        if (!overlap_from_above(face_bounds(&face), *prism)) {
            continue;
        }
        Polygon polygon = {{face.a, face.b, face.c}, 3};
        clip(&polygon, prism->min, tread_vec3(1, 0, 0));
        clip(&polygon, prism->min, tread_vec3(0, 0, 1));
        clip(&polygon, prism->max, tread_vec3(-1, 0, 0));
        clip(&polygon, prism->max, tread_vec3(0, 0, -1));
        for (size_t k = 0; k < polygon.count && is_added; k++) {
            const TreadVec3 p = tread_sub(polygon.points[k], sheet->position);
            const float pair[6] = {
                (float)p.x, (float)p.y, (float)p.z, (float)p.x, fminf(bottom, (float)p.y),
                (float)p.z};
            is_added = tr_list_append(points, pair, 6, sizeof *pair, error);
        }
    }
    return is_added;
}
