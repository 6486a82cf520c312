#include "check/report/maps.h"
#include "check/report/pins.h"
#include "check/util/distances.h"

/* Sizes of the maps, in pixels. The margin holds the title and the axis labels. */
#define FLOOR_WIDTH 860.0
#define MAX_FLOOR_HEIGHT 640.0
#define CLOSE_UP_WIDTH 300.0
#define MARGIN 56.0

/* Half the width of a close-up, in walker heights. A floor's map is at least as wide. */
#define CLOSE_UP_REACH 4.5

/* The limit on triangles in each kind of map, which keeps a report to a few megabytes. */
#define FLOOR_TRIANGLES 12000
#define CLOSE_UP_TRIANGLES 1500

/* A ladder or a goal with more triangles than this is drawn as its bounds. */
#define MAX_FOOTPRINT_TRIANGLES 100

/* A map shows the goals up to this many walker heights above its highest ground. */
#define GOAL_HEADROOM 1.5

typedef struct Map {
    FILE *file;
    const Report *report;
    Panel panel;
    double low, high; /* The range of foot heights that the map shows, in m. */
    char id[32];      /* A prefix that makes the map's element ids unique in the page. */
    Pins pins;
} Map;

static bool shows(const Map *map, TreadVec3 p, double margin) {
    const Panel *panel = &map->panel;
    return p.y >= map->low && p.y <= map->high &&
           distance_outside(p.x, panel->left, panel->right) <= margin &&
           distance_outside(p.z, panel->top, panel->bottom) <= margin;
}

/* The squares are drawn twice. One copy tints the floor and leaves the white of a hole alone. The
 * other is faint, and shows where the map has left small triangles out. */
static void draw_places(Map *map, bool is_trapped) {
    const ReachGraph *graph = map->report->graph;
    const Panel *panel = &map->panel;
    const char *style = is_trapped ? "stranded" : "reached";
    fprintf(map->file, "<g class=\"tint\"><path id=\"%s-%s\" class=\"%s\" d=\"", map->id, style,
            style);
    for (size_t i = 0; i < graph->places.count; i++) {
        const Cell *cell = &graph->places.items[i].cell;
        const double side = cell->square.size * panel->width / (panel->right - panel->left);
        if (map->report->is_trapped[i] == is_trapped && shows(map, cell->feet, cell->square.size)) {
            fprintf(map->file, "M%.1f %.1fh%.3gv%.3gh-%.3gz", panel_x(panel, cell->square.x),
                    panel_y(panel, cell->square.z), side, side, side);
            if (is_trapped) {
                pins_keep_clear(&map->pins, cell->feet, cell->square.size);
            }
        }
    }
    fprintf(map->file, "\"/></g><use href=\"#%s-%s\" opacity=\".12\"/>\n", map->id, style);
}

/* Draws a part's shadow from above, with its name as a tooltip. The outline makes a thin ladder
 * visible. */
static void draw_footprint(Map *map, const TreadPart *part) {
    const Panel *panel = &map->panel;
    const TreadBox box = tread_part_bounds(part);
    fprintf(map->file, "<g class=\"footprint %s\"><title>",
            part->role == TREAD_ROLE_GOAL ? "goal" : "ladder");
    svg_text(map->file, part->name);
    fputs("</title>", map->file);
    for (size_t i = 0;
         i < 3 * (size_t)part->triangle_count && part->triangle_count <= MAX_FOOTPRINT_TRIANGLES;
         i++) {
        const TreadVec3 p = tread_part_corner(part, i);
        fprintf(map->file, "%s%.1f %.1f%s", i % 3 == 0 ? "<path d=\"M" : " ", panel_x(panel, p.x),
                panel_y(panel, p.z), i % 3 == 2 ? "z\"/>" : "");
    }
    if (part->triangle_count == 0 || part->triangle_count > MAX_FOOTPRINT_TRIANGLES) {
        fprintf(map->file, "<path d=\"M%.1f %.1fH%.1fV%.1fH%.1fz\"/>", panel_x(panel, box.min.x),
                panel_y(panel, box.min.z), panel_x(panel, box.max.x), panel_y(panel, box.max.z),
                panel_x(panel, box.min.x));
    }
    fputs("</g>\n", map->file);
    pins_keep_clear(&map->pins, box_centre(box),
                    fmin(box.max.x - box.min.x, box.max.z - box.min.z) / 2);
}

static void draw_ladders_and_goals(Map *map) {
    const SearchSetup *setup = map->report->graph->setup;
    const Panel *panel = &map->panel;
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(setup->level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (part->role != TREAD_ROLE_LADDER && part->role != TREAD_ROLE_GOAL) {
            continue;
        }
        const TreadBox box = tread_part_bounds(part);
        if (box.max.y >= map->low - setup->cell_height &&
            box.min.y <= map->high + GOAL_HEADROOM * setup->tuning.height &&
            box.max.x >= panel->left && box.min.x <= panel->right && box.max.z >= panel->top &&
            box.min.z <= panel->bottom) {
            draw_footprint(map, part);
        }
    }
}

static void draw_fall_edges(Map *map) {
    const Findings *findings = &map->report->findings;
    fputs("<path class=\"rim\" d=\"", map->file);
    for (size_t k = 0; k < findings->count; k++) {
        const Finding *finding = &findings->items[k];
        for (size_t i = 0; i < finding->edge_points.count; i++) {
            TreadVec3 p = finding->edge_points.items[i];
            /* An edge point lies on the ground, which can be slightly outside the range of foot
             * heights. */
            p.y =
                distance_outside(p.y, map->low, map->high) < map->report->graph->setup->cell_height
                    ? map->low
                    : p.y;
            if (shows(map, p, 0)) {
                fprintf(map->file, "M%.1f %.1fh0", panel_x(&map->panel, p.x),
                        panel_y(&map->panel, p.z));
                pins_keep_clear(&map->pins, p, 0);
            }
        }
    }
    fputs("\"/>\n", map->file);
}

static void draw_path(Map *map, const Finding *finding) {
    fputs("<polyline class=\"path\" points=\"", map->file);
    for (size_t i = 0; i < finding->path.count; i++) {
        const TreadVec3 p = finding->path.items[i];
        fprintf(map->file, "%.1f,%.1f ", panel_x(&map->panel, p.x), panel_y(&map->panel, p.z));
        pins_keep_clear(&map->pins, p, 0);
    }
    fputs("\"/>\n", map->file);
}

static void draw_pins(Map *map) {
    const Findings *findings = &map->report->findings;
    const TreadVec3 spawn = map->report->graph->setup->spawn.last_support;
    pins_keep_clear(&map->pins, spawn, 0);
    for (size_t i = 0; i < findings->count; i++) {
        if (shows(map, findings->items[i].position, 0)) {
            pins_keep_clear(&map->pins, findings->items[i].position, 0);
        }
    }
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        if (shows(map, finding->position, 0)) {
            char number[24];
            snprintf(number, sizeof number, "%zu", i + 1);
            fprintf(map->file, "<a href=\"#finding-%s\">", number);
            pins_draw(&map->pins, map->file, finding->position, kind_name(finding->kind), number);
            fputs("</a>\n", map->file);
        }
    }
    if (shows(map, spawn, 0)) {
        pins_draw(&map->pins, map->file, spawn, "spawn", "S");
    }
}

/* A goal out of reach can raise a map's range far above its ground. A roof in between must not hide
 * that ground. */
static double highest_ground(const Map *map) {
    const ReachGraph *graph = map->report->graph;
    double highest = -INFINITY;
    for (size_t i = 0; i < graph->places.count; i++) {
        const Cell *cell = &graph->places.items[i].cell;
        highest = shows(map, cell->feet, cell->square.size) ? fmax(highest, cell->feet.y) : highest;
    }
    return highest > -INFINITY ? fmin(map->high, highest + graph->setup->tuning.height / 2)
                               : map->high;
}

/* `highlighted` is the finding whose path is drawn, or NULL. */
static bool draw(Map *map, const char *title, size_t triangles, const Finding *highlighted) {
    const SearchSetup *setup = map->report->graph->setup;
    const Panel *panel = &map->panel;
    const double width = panel->width + 1.5 * MARGIN;
    fprintf(map->file, "<svg width=\"%g\" viewBox=\"0 0 %g %g\" role=\"img\">\n", width, width,
            panel->y + panel->height + 0.75 * MARGIN);
    const HeightSlice slice = {map->low - setup->tuning.height,
                               highest_ground(map) + setup->tuning.step_height, triangles, true};
    fprintf(map->file, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#fff\"/>\n",
            panel->x, panel->y, panel->width, panel->height);
    if (!svg_map_slice(map->file, panel, setup->level, slice)) {
        return false;
    }
    map->pins = (Pins){.panel = panel};
    svg_begin_clip(map->file, panel);
    draw_places(map, false);
    draw_places(map, true);
    draw_ladders_and_goals(map);
    draw_fall_edges(map);
    if (highlighted != NULL) {
        draw_path(map, highlighted);
    }
    fputs("</svg>\n", map->file);
    svg_axes(map->file, panel, title, "x across, z down (m)");
    draw_pins(map);
    fputs("</svg>\n", map->file);
    pins_release(&map->pins);
    return true;
}

/* Returns a panel that holds the box with a border, at the same scale on both axes. */
static Panel panel_around(TreadBox box, double min_reach, double width, double max_height) {
    const TreadVec3 centre = box_centre(box);
    const double across = fmax(0.55 * (box.max.x - box.min.x), min_reach);
    const double down = fmax(0.55 * (box.max.z - box.min.z), min_reach);
    const double reach = fmax(across, down * width / max_height);
    return (Panel){MARGIN,           MARGIN / 2,       width,           width * down / reach,
                   centre.x - reach, centre.x + reach, centre.z + down, centre.z - down};
}

/* Returns the bounds of the places, the findings and the spawn that belong to a floor. */
static TreadBox floor_box(const Report *report, const Floors *floors, size_t floor) {
    const ReachGraph *graph = report->graph;
    TreadBox box = EMPTY_BOX;
    for (size_t i = 0; i < graph->places.count; i++) {
        const TreadVec3 p = graph->places.items[i].cell.feet;
        box = floor_at(floors, p.y) == floor ? box_including(box, p) : box;
    }
    for (size_t i = 0; i <= report->findings.count; i++) {
        const TreadVec3 p = i < report->findings.count ? report->findings.items[i].position
                                                       : graph->setup->spawn.last_support;
        box = floor_at(floors, p.y) == floor ? box_including(box, p) : box;
    }
    return box;
}

bool map_floor(FILE *file, const Report *report, const Floors *floors, size_t floor) {
    const TreadWalkerTuning *tuning = &report->graph->setup->tuning;
    const TreadBox box = floor_box(report, floors, floor);
    Map map = {file, report,
               panel_around(box, CLOSE_UP_REACH * tuning->height, FLOOR_WIDTH, MAX_FLOOR_HEIGHT),
               .low = box.min.y, .high = box.max.y};
    snprintf(map.id, sizeof map.id, "floor-%zu", floor + 1);
    char title[128];
    snprintf(title, sizeof title, "Floor %zu of %zu: y from %.1f to %.1f m", floor + 1,
             floors->count, box.min.y, box.max.y);
    return draw(&map, title, FLOOR_TRIANGLES, NULL);
}

/* Returns the height of the ground that comes nearest to a point, or the point's own height. */
static double nearest_ground(const ReachGraph *graph, TreadVec3 point) {
    double nearest = INFINITY;
    double height = point.y;
    for (size_t i = 0; i < graph->places.count; i++) {
        const TreadVec3 feet = graph->places.items[i].cell.feet;
        height = distance(feet, point) < nearest ? feet.y : height;
        nearest = fmin(nearest, distance(feet, point));
    }
    return height;
}

bool map_finding(FILE *file, const Report *report, size_t index) {
    const Finding *finding = &report->findings.items[index];
    const TreadVec3 p = finding->position;
    const double height = report->graph->setup->tuning.height;
    Map map = {
        file, report,
        panel_around((TreadBox){p, p}, CLOSE_UP_REACH * height, CLOSE_UP_WIDTH, CLOSE_UP_WIDTH),
        .low = fmin(p.y, nearest_ground(report->graph, p)) - height, .high = p.y + height};
    snprintf(map.id, sizeof map.id, "close-up-%zu", index + 1);
    return draw(&map, "", CLOSE_UP_TRIANGLES, finding);
}
