#include "check/report/pins.h"

#include <math.h>
#include <stdlib.h>
#include <tread/vector.h>

/* These sizes are in pixels. A pin is content with CLEARANCE between it and anything else. */
#define PIN_RADIUS 10.0
#define CLEARANCE 14.0
#define RING_SPACING 16.0

/* A pin tries this many directions on each ring round its point, from the innermost ring out. */
#define DIRECTIONS 12
#define FIRST_RING 3
#define LAST_RING 7

static Disc disc_at(const Panel *panel, TreadVec3 centre, double radius) {
    return (Disc){panel_x(panel, centre.x), panel_y(panel, centre.z),
                  radius * panel->width / (panel->right - panel->left)};
}

void pins_keep_clear(Pins *pins, TreadVec3 centre, double radius) {
    LIST_ADD(pins->taken, disc_at(pins->panel, centre, radius));
}

/* Returns the room round a pin, up to CLEARANCE. It is negative if the pin covers something or
 * leaves the panel. */
static double room_round(const Pins *pins, Disc pin) {
    const Panel *panel = pins->panel;
    const double inside = fmin(fmin(pin.x - panel->x, panel->x + panel->width - pin.x),
                               fmin(pin.y - panel->y, panel->y + panel->height - pin.y));
    double room = inside < pin.radius ? inside - pin.radius : CLEARANCE;
    for (size_t i = 0; i < pins->taken.count; i++) {
        const Disc *disc = &pins->taken.items[i];
        room = fmin(room, hypot(disc->x - pin.x, disc->y - pin.y) - disc->radius - pin.radius);
    }
    return room;
}

static Disc place_pin(const Pins *pins, Disc target) {
    Disc best = target;
    double best_room = -INFINITY;
    for (int ring = FIRST_RING; ring <= LAST_RING && best_room < CLEARANCE; ring++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            /* The first direction is diagonal, so that a leader line does not look like a wall. */
            const double angle = 2 * TREAD_PI * i / DIRECTIONS - TREAD_PI / 4;
            const Disc pin = {target.x + ring * RING_SPACING * cos(angle),
                              target.y + ring * RING_SPACING * sin(angle), PIN_RADIUS};
            const double room = room_round(pins, pin);
            best = room > best_room ? pin : best;
            best_room = fmax(room, best_room);
        }
    }
    return best;
}

void pins_draw(Pins *pins, FILE *file, TreadVec3 point, const char *style, const char *label) {
    const Disc target = disc_at(pins->panel, point, 0);
    const Disc pin = place_pin(pins, target);
    LIST_ADD(pins->taken, pin);
    fprintf(file,
            "<g class=\"pin %s\"><line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>"
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\"/><text x=\"%.1f\" y=\"%.1f\">%s</text></g>",
            style, target.x, target.y, pin.x, pin.y, pin.x, pin.y, pin.radius, pin.x, pin.y + 4,
            label);
}

void pins_release(Pins *pins) { free(pins->taken.items); }
