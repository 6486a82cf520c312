#include "levels/hints.h"
#include "cli/messages.h"

#include <math.h>
#include <tread/vector.h>

/* A level that is really in centimetres seems longer than HUGE_LENGTH and thicker than
 * HUGE_THICKNESS on every axis, and most of its triangles have no edge under COARSE_EDGE. A level
 * that is truly large is either thin or detailed. All three are in m. */
#define HUGE_LENGTH 500.0
#define HUGE_THICKNESS 50.0
#define COARSE_EDGE 3.0

#define TINY_LENGTH 1.5 /* A level this short, in m, is smaller than a walker. */

/* A level is thinnest along its up axis. It is also either THINNESS_RATIO times as wide as it is
 * high, or has FLOOR_RATIO times as much area facing along that axis as along any other. */
#define THINNESS_RATIO 2.5
#define FLOOR_RATIO 1.2

/* The walls of a corridor up to this high, in m, are not mistaken for a floor and a ceiling. */
#define CORRIDOR_HEIGHT 10.0

typedef struct LevelStats {
    TreadVec3 size;
    TreadVec3 projected_area; /* Twice the triangles' total area as seen along each axis, in m². */
    size_t triangles, coarse_triangles;
} LevelStats;

static void add_triangle(LevelStats *stats, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    const TreadVec3 normal = tread_cross(tread_sub(b, a), tread_sub(c, a));
    stats->projected_area = tread_add(stats->projected_area,
                                      tread_vec3(fabs(normal.x), fabs(normal.y), fabs(normal.z)));
    stats->triangles++;
    stats->coarse_triangles += tread_length(tread_sub(a, b)) >= COARSE_EDGE &&
                               tread_length(tread_sub(b, c)) >= COARSE_EDGE &&
                               tread_length(tread_sub(c, a)) >= COARSE_EDGE;
}

static LevelStats measure_level(const TreadLevel *level) {
    const TreadBox bounds = tread_level_bounds(level);
    LevelStats stats = {.size = tread_sub(bounds.max, bounds.min)};
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i += 3) {
            add_triangle(&stats, tread_part_corner(part, i), tread_part_corner(part, i + 1),
                         tread_part_corner(part, i + 2));
        }
    }
    return stats;
}

static void hint_at_scale(const Settings *settings, const LevelStats *stats) {
    const double scale = settings->level_options.scale;
    const double length = fmax(stats->size.x, fmax(stats->size.y, stats->size.z));
    const double thickness = fmin(stats->size.x, fmin(stats->size.y, stats->size.z));
    if (length >= HUGE_LENGTH && thickness >= HUGE_THICKNESS &&
        2 * stats->coarse_triangles > stats->triangles) {
        print_message("%s: hint: it is %.0f m across, with little detail; if that is 100 times too "
                      "large, give --scale %g",
                      settings->level, length, scale / 100);
    } else if (length < TINY_LENGTH) {
        print_message(
            "%s: hint: it is only %.2g m across; if that is 100 times too small, give --scale %g",
            settings->level, length, scale * 100);
    }
}

static bool lies_on_its_side(const LevelStats *stats) {
    const double width = fmin(stats->size.x, stats->size.y);
    const bool faces_z = stats->projected_area.z >
                         FLOOR_RATIO * fmax(stats->projected_area.x, stats->projected_area.y);
    return THINNESS_RATIO * stats->size.z < width ||
           (stats->size.z < width && faces_z && stats->size.y > CORRIDOR_HEIGHT);
}

/* A user who states the default scale or up axis means it, and gets no hint about that setting. */
void print_level_hints(const Settings *settings, const TreadLevel *level) {
    const LevelStats stats = measure_level(level);
    const bool z_is_up = settings->level_options.z_is_up;
    if (!settings->has_scale || settings->level_options.scale != 1) {
        hint_at_scale(settings, &stats);
    }
    if ((!settings->has_up || z_is_up) && lies_on_its_side(&stats)) {
        print_message("%s: hint: it seems to lie on its side; if so, give --up %c", settings->level,
                      z_is_up ? 'y' : 'z');
    }
}
