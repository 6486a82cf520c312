/* The parts of a picture that are not about any one run. */
#ifndef TREAD_APP_PLOT_SVG_H
#define TREAD_APP_PLOT_SVG_H

#include <stdio.h>
#include <tread/level.h>

/* A rectangle of the picture, and the values at its edges. */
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

/* The length of the UTF-8 character here, or 0 if it is not one that XML allows. */
int xml_character_length(const unsigned char *c);

/* Writes any bytes as text: markup is escaped, and what XML forbids is replaced. */
void svg_text(FILE *file, const char *text);

/* What follows is cut off at the panel's edges, until "</svg>". */
void svg_begin_clip(FILE *file, const Panel *panel);

/* The frame, the title, and a numbered grid. */
void svg_axes(FILE *file, const Panel *panel, const char *title, const char *x_label);

/* The solid parts of a level from above, with X across and Z down. Leaves out what is wholly above
 * `ceiling`, such as roofs. */
bool svg_map(FILE *file, const Panel *panel, const TreadLevel *level, double ceiling);

/* The same for what reaches between two heights, in metres. */
typedef struct HeightSlice {
    double bottom, ceiling;
    size_t max_triangles; /* beyond this many, the smallest are left out */
} HeightSlice;

bool svg_map_slice(FILE *file, const Panel *panel, const TreadLevel *level, HeightSlice slice);

#endif
