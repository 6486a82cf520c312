#include "check/report/maps.h"
#include "check/util/distances.h"
#include "plot/svg.h"

/* In pixels. The margin holds the title and the numbers. */
#define FLOOR_WIDTH 860.0
#define TALLEST_FLOOR 640.0
#define CLOSE_UP_WIDTH 300.0
#define MARGIN 56.0

/* In the walker's heights: from the middle of a close-up to its side, and the least for a floor. */
#define CLOSE_UP_REACH 4.5

/* How many triangles each kind of map may have, which keeps a report to a few megabytes. */
#define FLOOR_TRIANGLES 12000
#define CLOSE_UP_TRIANGLES 1500

typedef struct Map {
    FILE *file;
    const Verdict *verdict;
    Panel panel;
    double low, high; /* m: the heights of the feet that it shows */
} Map;

static bool shows(const Map *map, TreadVec3 p, double margin) {
    const Panel *panel = &map->panel;
    return p.y >= map->low && p.y <= map->high &&
           outside(p.x, panel->left, panel->right) <= margin &&
           outside(p.z, panel->top, panel->bottom) <= margin;
}

static void draw_places(const Map *map, bool leads_home) {
    const Survey *survey = map->verdict->survey;
    const Panel *panel = &map->panel;
    fprintf(map->file, "<path class=\"%s\" d=\"", leads_home ? "reached" : "stranded");
    for (size_t i = 0; i < survey->places.count; i++) {
        const Spot *spot = &survey->places.items[i].spot;
        const double side = spot->square.size * panel->width / (panel->right - panel->left);
        if (survey->leads_home.items[i] == leads_home &&
            shows(map, spot->feet, spot->square.size)) {
            fprintf(map->file, "M%.1f %.1fh%.3gv%.3gh-%.3gz", panel_x(panel, spot->square.x),
                    panel_y(panel, spot->square.z), side, side, side);
        }
    }
    fputs("\"/>\n", map->file);
}

static void draw_rims(const Map *map) {
    const Findings *findings = &map->verdict->findings;
    fputs("<path class=\"rim\" d=\"", map->file);
    for (size_t k = 0; k < findings->count; k++) {
        const Finding *finding = &findings->items[k];
        for (size_t i = 0; i < finding->rim.count; i++) {
            TreadVec3 p = finding->rim.items[i];
            /* The ground lies a little off the height of the feet on it. */
            p.y = outside(p.y, map->low, map->high) < map->verdict->survey->site->layer ? map->low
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
    const Verdict *verdict = map->verdict;
    if (shows(map, verdict->survey->site->spawn.footing, 0)) {
        draw_pin(map, verdict->survey->site->spawn.footing, "spawn", "S");
    }
    for (size_t i = 0; i < verdict->findings.count; i++) {
        const Finding *finding = &verdict->findings.items[i];
        if (shows(map, finding->position, 0)) {
            char number[24];
            snprintf(number, sizeof number, "%zu", i + 1);
            fprintf(map->file, "<a href=\"#finding-%s\">", number);
            draw_pin(map, finding->position, kind_name(finding->kind), number);
            fputs("</a>\n", map->file);
        }
    }
}

/* `subject` may be NULL. */
static bool draw(const Map *map, const char *title, size_t triangles, const Finding *subject) {
    const Site *site = map->verdict->survey->site;
    const Panel *panel = &map->panel;
    const double width = panel->width + 1.5 * MARGIN;
    fprintf(map->file, "<svg width=\"%g\" viewBox=\"0 0 %g %g\" role=\"img\">\n", width, width,
            panel->y + panel->height + 0.75 * MARGIN);
    const Slice slice = {map->low - site->tuning.height, map->high + site->tuning.step_height,
                         triangles};
    fputs("<g class=\"level\">", map->file);
    if (!svg_map_slice(map->file, panel, site->level, slice)) {
        return false;
    }
    fputs("</g>", map->file);
    svg_begin_clip(map->file, panel);
    draw_places(map, true);
    draw_places(map, false);
    draw_rims(map);
    if (subject != NULL) {
        draw_path(map, subject);
    }
    fputs("</svg>\n", map->file);
    svg_axes(map->file, panel, title, "x across, z down (m)");
    draw_pins(map);
    fputs("</svg>\n", map->file);
    return true;
}

/* It holds the box, with a border, at one scale both ways. */
static Panel panel_round(TreadBox box, double least_reach, double width, double tallest) {
    const TreadVec3 centre = box_centre(box);
    const double across = fmax(0.55 * (box.max.x - box.min.x), least_reach);
    const double down = fmax(0.55 * (box.max.z - box.min.z), least_reach);
    const double reach = fmax(across, down * width / tallest);
    return (Panel){MARGIN,           MARGIN / 2,       width,           width * down / reach,
                   centre.x - reach, centre.x + reach, centre.z + down, centre.z - down};
}

/* Of all that is drawn on a floor. */
static TreadBox floor_box(const Verdict *verdict, const Floors *floors, size_t floor) {
    const Survey *survey = verdict->survey;
    TreadBox box = NO_BOX;
    for (size_t i = 0; i < survey->places.count; i++) {
        const TreadVec3 p = survey->places.items[i].spot.feet;
        box = floor_at(floors, p.y) == floor ? box_with(box, p) : box;
    }
    for (size_t i = 0; i <= verdict->findings.count; i++) {
        const TreadVec3 p = i < verdict->findings.count ? verdict->findings.items[i].position
                                                        : survey->site->spawn.footing;
        box = floor_at(floors, p.y) == floor ? box_with(box, p) : box;
    }
    return box;
}

bool map_floor(FILE *file, const Verdict *verdict, const Floors *floors, size_t floor) {
    const TreadWalkerTuning *tuning = &verdict->survey->site->tuning;
    const TreadBox box = floor_box(verdict, floors, floor);
    const Map map = {file, verdict,
                     panel_round(box, CLOSE_UP_REACH * tuning->height, FLOOR_WIDTH, TALLEST_FLOOR),
                     box.min.y, box.max.y};
    char title[128];
    snprintf(title, sizeof title, "Floor %zu of %zu: y from %.1f to %.1f m", floor + 1,
             floors->count, box.min.y, box.max.y);
    return draw(&map, title, FLOOR_TRIANGLES, NULL);
}

bool map_finding(FILE *file, const Verdict *verdict, size_t index) {
    const Finding *finding = &verdict->findings.items[index];
    const TreadVec3 p = finding->position;
    const double height = verdict->survey->site->tuning.height;
    const Map map = {
        file, verdict,
        panel_round((TreadBox){p, p}, CLOSE_UP_REACH * height, CLOSE_UP_WIDTH, CLOSE_UP_WIDTH),
        p.y - height, p.y + height};
    return draw(&map, "", CLOSE_UP_TRIANGLES, finding);
}
