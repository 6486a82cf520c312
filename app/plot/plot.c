#include "plot/plot.h"
#include "cli/messages.h"
#include "plot/svg.h"

#include <stdlib.h>
#include <tread/vector.h>

/* A run with more ticks than this keeps every second sample, then every fourth, and so on. */
#define MAX_SAMPLES 16384

/* The map's margin around the path, in m. */
#define MAP_MARGIN 5.0

#define ON_GROUND_COLOR "#1f5fbf"
#define IN_AIR_COLOR "#e4572e"

typedef enum Quantity { TIME, X, Y, Z, SPEED, QUANTITY_COUNT } Quantity;

typedef struct Sample {
    double values[QUANTITY_COUNT];
    bool grounded;
} Sample;

struct Plot {
    Sample samples[MAX_SAMPLES + 1]; /* The last sample is always the latest tick. */
    size_t count;
    int64_t ticks_per_sample;
    bool last_is_kept;
    double min[QUANTITY_COUNT], max[QUANTITY_COUNT];
};

Plot *plot_create(void) {
    Plot *plot = calloc(1, sizeof *plot);
    if (plot == NULL) {
        print_message("out of memory");
        return NULL;
    }
    plot->ticks_per_sample = 1;
    plot->last_is_kept = true;
    return plot;
}

void plot_destroy(Plot *plot) { free(plot); }

void plot_add(Plot *plot, const Game *game) {
    const PlayerState player = player_of(game);
    const Sample sample = {{game_time(game), player.feet.x, player.feet.y, player.feet.z,
                            hypot(player.velocity.x, player.velocity.z)},
                           player.ground.touching};
    for (Quantity q = 0; q < QUANTITY_COUNT; q++) {
        plot->min[q] = game->tick > 0 ? fmin(plot->min[q], sample.values[q]) : sample.values[q];
        plot->max[q] = game->tick > 0 ? fmax(plot->max[q], sample.values[q]) : sample.values[q];
    }
    plot->count -= !plot->last_is_kept;
    if (plot->count == MAX_SAMPLES) {
        plot->count /= 2;
        plot->ticks_per_sample *= 2;
        for (size_t i = 0; i < plot->count; i++) {
            plot->samples[i] = plot->samples[2 * i];
        }
    }
    plot->samples[plot->count++] = sample;
    plot->last_is_kept = game->tick % plot->ticks_per_sample == 0;
}

/* Draws one quantity against another, coloured by whether the player is on the ground. */
static void draw_curve(FILE *file, const Plot *plot, const Panel *panel, Quantity across,
                       Quantity up) {
    for (size_t first = 0, last = 0; first + 1 < plot->count; first = last) {
        const bool grounded = plot->samples[first + 1].grounded;
        while (last + 1 < plot->count && plot->samples[last + 1].grounded == grounded) {
            last++;
        }
        fprintf(file,
                "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" "
                "stroke-linejoin=\"round\" points=\"",
                grounded ? ON_GROUND_COLOR : IN_AIR_COLOR);
        for (const Sample *sample = &plot->samples[first]; sample <= &plot->samples[last];
             sample++) {
            fprintf(file, "%.1f,%.1f ", panel_x(panel, sample->values[across]),
                    panel_y(panel, sample->values[up]));
        }
        fputs("\"/>\n", file);
    }
}

static void draw_end(FILE *file, const Panel *panel, const Sample *sample, const char *label,
                     double label_offset) {
    const double x = panel_x(panel, sample->values[X]);
    const double y = panel_y(panel, sample->values[Z]);
    fprintf(file,
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"#fff\" stroke=\"#223\" "
            "stroke-width=\"2\"/>",
            x, y);
    fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" font-weight=\"bold\">%s</text>\n", x + 8,
            y + label_offset, label);
}

static bool draw_map(FILE *file, const Plot *plot, const Game *game) {
    const double half =
        fmax(plot->max[X] - plot->min[X], plot->max[Z] - plot->min[Z]) * 0.55 + MAP_MARGIN;
    const double x = (plot->min[X] + plot->max[X]) / 2;
    const double z = (plot->min[Z] + plot->max[Z]) / 2;
    const Panel panel = {70, 80, 560, 560, x - half, x + half, z + half, z - half};
    if (!svg_map(file, &panel, game->level, plot->max[Y] + player_of(game).motion->height)) {
        return false;
    }
    svg_axes(file, &panel, "Path from above (z down the page, m)", "x (m)");
    draw_curve(file, plot, &panel, X, Z);
    draw_end(file, &panel, &plot->samples[0], "start", -6);
    draw_end(file, &panel, &plot->samples[plot->count - 1], "end", 16);
    return true;
}

static void draw_chart(FILE *file, const Plot *plot, Quantity quantity, double y,
                       const char *title) {
    const double margin = fmax((plot->max[quantity] - plot->min[quantity]) * 0.06, 0.05);
    const Panel panel = {710,
                         y,
                         460,
                         240,
                         0,
                         fmax(plot->max[TIME], 0.01),
                         plot->min[quantity] - margin,
                         plot->max[quantity] + margin};
    svg_axes(file, &panel, title, "time (s)");
    draw_curve(file, plot, &panel, TIME, quantity);
}

bool plot_write(const Plot *plot, const Game *game, FILE *file) {
    fputs("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1200\" height=\"690\" viewBox=\"0 0 "
          "1200 690\" "
          "font-family=\"sans-serif\" font-size=\"12\" fill=\"#223\">\n"
          "<rect width=\"1200\" height=\"690\" fill=\"#fff\"/>\n<text x=\"70\" y=\"36\" "
          "font-size=\"20\">",
          file);
    svg_text(file, game->settings.level);
    fputs("</text>\n<text x=\"1170\" y=\"71\" text-anchor=\"end\"><tspan fill=\"" ON_GROUND_COLOR
          "\">on the ground</tspan>"
          ", <tspan fill=\"" IN_AIR_COLOR "\">in the air</tspan></text>\n",
          file);
    const bool is_drawn = draw_map(file, plot, game);
    draw_chart(file, plot, SPEED, 80, "Horizontal speed (m/s)");
    draw_chart(file, plot, Y, 400, "Height of the feet (m)");
    fputs("</svg>\n", file);
    return is_drawn;
}
