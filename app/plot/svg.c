#include "plot/svg.h"

#include <math.h>

int xml_character_length(const unsigned char *c) {
    static const unsigned long minimum[] = {0, 0x20, 0x80, 0x800, 0x10000};
    const int length = c[0] < 0x80 ? 1 : (c[0] >= 0xC0) * 2 + (c[0] >= 0xE0) + (c[0] >= 0xF0);
    unsigned long code = length == 1 ? c[0] : c[0] & (0xFFU >> (unsigned)length);
    for (int i = 1; i < length; i++) {
        if ((c[i] & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (c[i] & 0x3FU);
    }
    const bool is_character =
        code < 0xD800 || (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF);
    return code >= minimum[length] && is_character ? length : 0;
}

void svg_text(FILE *file, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c != '\0';) {
        const int length = xml_character_length(c);
        if (length == 0 || *c == '<' || *c == '>' || *c == '&' || *c == '"') {
            fprintf(file, "&#%d;", length == 0 ? 0xFFFD : *c);
        } else {
            fwrite(c, 1, (size_t)length, file);
        }
        c += length > 0 ? length : 1;
    }
}

void svg_begin_clip(FILE *file, const Panel *panel) {
    fprintf(file, "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\">\n",
            panel->x, panel->y, panel->width, panel->height, panel->x, panel->y, panel->width,
            panel->height);
}

/* Returns 1, 2 or 5 times a power of ten, such that grid lines are at least `spacing` pixels
 * apart. */
static double grid_step(double span, double pixels, double spacing) {
    const double minimum = fabs(span) * spacing / pixels;
    const double power = pow(10, floor(log10(minimum)));
    if (2 * power >= minimum) {
        return 2 * power;
    }
    return 5 * power >= minimum ? 5 * power : 10 * power;
}

static void draw_grid(FILE *file, const Panel *panel, bool is_across) {
    const double from = is_across ? panel->left : fmin(panel->bottom, panel->top);
    const double to = is_across ? panel->right : fmax(panel->bottom, panel->top);
    const double step = is_across ? grid_step(to - from, panel->width, 56)
                                  : grid_step(to - from, panel->height, 36);
    for (long long i = llround(ceil(from / step)); (double)i * step <= to; i++) {
        const double value = (double)i * step;
        const double x = is_across ? panel_x(panel, value) : panel->x;
        const double y = is_across ? panel->y + panel->height : panel_y(panel, value);
        fprintf(file, "<path d=\"M%.1f %.1f%c%.1f\" stroke=\"#000\" stroke-opacity=\"0.08\"/>", x,
                y, is_across ? 'v' : 'h', is_across ? -panel->height : panel->width);
        fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%.10g</text>\n",
                is_across ? x : x - 6, is_across ? y + 16 : y + 4, is_across ? "middle" : "end",
                value);
    }
}

void svg_axes(FILE *file, const Panel *panel, const char *title, const char *x_label) {
    draw_grid(file, panel, true);
    draw_grid(file, panel, false);
    fprintf(file,
            "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"none\" stroke=\"#889\"/>\n",
            panel->x, panel->y, panel->width, panel->height);
    fprintf(file, "<text x=\"%g\" y=\"%g\" font-size=\"14\" font-weight=\"bold\">%s</text>\n",
            panel->x, panel->y - 9, title);
    fprintf(file, "<text x=\"%g\" y=\"%g\" text-anchor=\"middle\">%s</text>\n",
            panel->x + panel->width / 2, panel->y + panel->height + 34, x_label);
}
