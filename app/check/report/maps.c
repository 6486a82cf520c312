#include "check/report/maps.h"
#include "check/util/distances.h"
#include "plot/svg.h"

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

typedef struct Map {
    FILE *file;
    const Report *report;
    Panel panel;
    double low, high; /* The range of foot heights that the map shows, in m. */
} Map;

static bool shows(const Map *map, TreadVec3 p, double margin) {
    const Panel *panel = &map->panel;
    return p.y >= map->low && p.y <= map->high &&
           distance_outside(p.x, panel->left, panel->right) <= margin &&
           distance_outside(p.z, panel->top, panel->bottom) <= margin;
}

static void draw_places(const Map *map, bool can_return) {
    const ReachGraph *graph = map->report->graph;
    const Panel *panel = &map->panel;
    fprintf(map->file, "<path class=\"%s\" d=\"", can_return ? "reached" : "stranded");
    for (size_t i = 0; i < graph->places.count; i++) {
        const Cell *cell = &graph->places.items[i].cell;
        const double side = cell->square.size * panel->width / (panel->right - panel->left);
        if (graph->can_return.items[i] == can_return && shows(map, cell->feet, cell->square.size)) {
            fprintf(map->file, "M%.1f %.1fh%.3gv%.3gh-%.3gz", panel_x(panel, cell->square.x),
                    panel_y(panel, cell->square.z), side, side, side);
        }
    }
    fputs("\"/>\n", map->file);
}

static void draw_fall_edges(const Map *map) {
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
            }
        }
    }
    fputs("\"/>\n", map->file);
}

static void draw_path(const Map *map, const Finding *finding) {
    fputs("<polyline class=\"path\" points=\"", map->file);
    for (size_t i = 0; i < finding->path.count; i++) {
        const TreadVec3 p = finding->path.items[i];
        fprintf(map->file, "%.1f,%.1f ", panel_x(&map->panel, p.x), panel_y(&map->panel, p.z));
    }
    fputs("\"/>\n", map->file);
}

static void draw_pin(const Map *map, TreadVec3 p, const char *style, const char *label) {
    fprintf(map->file,
            "<g class=\"pin %s\" transform=\"translate(%.1f %.1f)\"><circle r=\"10\"/>"
            "<text y=\"4\">%s</text></g>",
            style, panel_x(&map->panel, p.x), panel_y(&map->panel, p.z), label);
}

static void draw_pins(const Map *map) {
    const Report *report = map->report;
    if (shows(map, report->graph->setup->spawn.last_support, 0)) {
        draw_pin(map, report->graph->setup->spawn.last_support, "spawn", "S");
    }
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (shows(map, finding->position, 0)) {
            char number[24];
            snprintf(number, sizeof number, "%zu", i + 1);
            fprintf(map->file, "<a href=\"#finding-%s\">", number);
            draw_pin(map, finding->position, kind_name(finding->kind), number);
            fputs("</a>\n", map->file);
        }
    }
}

/* `highlighted` is the finding whose path is drawn, or NULL. */
static bool draw(const Map *map, const char *title, size_t triangles, const Finding *highlighted) {
    const SearchSetup *setup = map->report->graph->setup;
    const Panel *panel = &map->panel;
    const double width = panel->width + 1.5 * MARGIN;
    fprintf(map->file, "<svg width=\"%g\" viewBox=\"0 0 %g %g\" role=\"img\">\n", width, width,
            panel->y + panel->height + 0.75 * MARGIN);
    const HeightSlice slice = {map->low - setup->tuning.height,
                               map->high + setup->tuning.step_height, triangles};
    fputs("<g class=\"level\">", map->file);
    if (!svg_map_slice(map->file, panel, setup->level, slice)) {
        return false;
    }
    fputs("</g>", map->file);
    svg_begin_clip(map->file, panel);
    draw_places(map, true);
    draw_places(map, false);
    draw_fall_edges(map);
    if (highlighted != NULL) {
        draw_path(map, highlighted);
    }
    fputs("</svg>\n", map->file);
    svg_axes(map->file, panel, title, "x across, z down (m)");
    draw_pins(map);
    fputs("</svg>\n", map->file);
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
    const Map map = {
        file, report,
        panel_around(box, CLOSE_UP_REACH * tuning->height, FLOOR_WIDTH, MAX_FLOOR_HEIGHT),
        box.min.y, box.max.y};
    char title[128];
    snprintf(title, sizeof title, "Floor %zu of %zu: y from %.1f to %.1f m", floor + 1,
             floors->count, box.min.y, box.max.y);
    return draw(&map, title, FLOOR_TRIANGLES, NULL);
}

bool map_finding(FILE *file, const Report *report, size_t index) {
    const Finding *finding = &report->findings.items[index];
    const TreadVec3 p = finding->position;
    const double height = report->graph->setup->tuning.height;
    const Map map = {
        file, report,
        panel_around((TreadBox){p, p}, CLOSE_UP_REACH * height, CLOSE_UP_WIDTH, CLOSE_UP_WIDTH),
        p.y - height, p.y + height};
    return draw(&map, "", CLOSE_UP_TRIANGLES, finding);
}
