/* Draws a map's numbered pins. A pin stands beside its point, at the end of a leader line, where it
 * covers neither a fault nor another pin. */
#ifndef TREAD_APP_CHECK_REPORT_PINS_H
#define TREAD_APP_CHECK_REPORT_PINS_H

#include "check/util/list.h"
#include "plot/svg.h"

/* A disc of the map that pins should not cover, in pixels. */
typedef struct Disc {
    double x, y, radius;
} Disc;

typedef struct Pins {
    const Panel *panel;
    LIST(Disc) taken;
} Pins;

/* Keeps later pins off a disc of the level, whose radius is in m. */
void pins_keep_clear(Pins *pins, TreadVec3 centre, double radius);

/* `style` is the pin's CSS class. `label` is written as it is, so it must not hold markup. */
void pins_draw(Pins *pins, FILE *file, TreadVec3 point, const char *style, const char *label);

void pins_release(Pins *pins);

#endif
