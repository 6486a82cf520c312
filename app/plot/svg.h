/* SVG helpers that the plot and the report of `tread check` share. */
#ifndef TREAD_APP_PLOT_SVG_H
#define TREAD_APP_PLOT_SVG_H

#include <stdio.h>
#include <tread/level.h>

/* A rectangle of the picture in pixels, and the data values at its edges. */
typedef struct Panel {
    double x, y, width, height;
    double left, right, bottom, top;
} Panel;

static inline double panel_x(const Panel *panel, double value) {
    return panel->x + (value - panel->left) / (panel->right - panel->left) * panel->width;
}

static inline double panel_y(const Panel *panel, double value) {
    return panel->y + (value - panel->top) / (panel->bottom - panel->top) * panel->height;
}

/* Returns the length in bytes of the UTF-8 character at `c`, or 0 if XML does not allow it. */
int xml_character_length(const unsigned char *c);

/* Writes any bytes as text. Markup is escaped, and characters that XML forbids are replaced. */
void svg_text(FILE *file, const char *text);

/* Clips the drawing that follows to the panel. Write "</svg>" to end the clipping. */
void svg_begin_clip(FILE *file, const Panel *panel);

/* Draws a panel's frame, its title and a numbered grid. */
void svg_axes(FILE *file, const Panel *panel, const char *title, const char *x_label);

#define MAP_WATER_COLOR "#2a6fc0"
#define MAP_KILL_COLOR "#f0a0b4"

/* Draws a level's solids, water and kill volumes from above, with X across and Z down. Triangles
 * that are wholly above `ceiling`, such as roofs, are left out. */
bool svg_map(FILE *file, const Panel *panel, const TreadLevel *level, double ceiling);

/* A range of heights, in m. svg_map_slice draws only the triangles that reach into the range. */
typedef struct HeightSlice {
    double bottom, ceiling;
    size_t max_triangles; /* The limit on triangles, beyond which the smallest are left out. */
    bool is_grey;         /* Whether floors are grey, so that colours can be laid over them. */
} HeightSlice;

bool svg_map_slice(FILE *file, const Panel *panel, const TreadLevel *level, HeightSlice slice);

#endif
