#include "levels/hints.h"
#include "cli/messages.h"

#include <math.h>
#include <tread/vector.h>

/* In metres. A level in centimetres seems longer than the first, thicker every way than the
 * second, and most of its triangles have no edge under the third. A large real one is flat or has
 * detail. */
#define VAST_LENGTH 500.0
#define VAST_THICKNESS 50.0
#define COARSE_EDGE 3.0

#define TINY_LENGTH 1.5 /* m: less than a walker's height */

/* A level is thinnest along its up axis. It is also this many times as wide, or has this many
 * times as much surface that faces that way as any other. */
#define FLAT_RATIO 2.5
#define FLOOR_RATIO 1.2

/* In metres. The walls of a corridor up to this high are not taken for a floor and a ceiling. */
#define CORRIDOR_HEIGHT 10.0

typedef struct Build {
    TreadVec3 size;
    TreadVec3 facing; /* the area seen along each axis, doubled */
    size_t triangles, coarse_triangles;
} Build;

static void add_triangle(Build *build, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    const TreadVec3 normal = tread_cross(tread_sub(b, a), tread_sub(c, a));
    build->facing =
        tread_add(build->facing, tread_vec3(fabs(normal.x), fabs(normal.y), fabs(normal.z)));
    build->triangles++;
    build->coarse_triangles += tread_length(tread_sub(a, b)) >= COARSE_EDGE &&
                               tread_length(tread_sub(b, c)) >= COARSE_EDGE &&
                               tread_length(tread_sub(c, a)) >= COARSE_EDGE;
}

static Build build_of(const TreadLevel *level) {
    const TreadBox bounds = tread_level_bounds(level);
    Build build = {.size = tread_sub(bounds.max, bounds.min)};
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i += 3) {
            add_triangle(&build, tread_part_corner(part, i), tread_part_corner(part, i + 1),
                         tread_part_corner(part, i + 2));
        }
    }
    return build;
}

static void hint_at_scale(const Settings *settings, const Build *build) {
    const double scale = settings->level_options.scale;
    const double length = fmax(build->size.x, fmax(build->size.y, build->size.z));
    const double thickness = fmin(build->size.x, fmin(build->size.y, build->size.z));
    if (length >= VAST_LENGTH && thickness >= VAST_THICKNESS &&
        2 * build->coarse_triangles > build->triangles) {
        print_message("%s: hint: it is %.0f m across, with little detail; if that is 100 times too "
                      "large, give --scale %g",
                      settings->level, length, scale / 100);
    } else if (length < TINY_LENGTH) {
        print_message(
            "%s: hint: it is only %.2g m across; if that is 100 times too small, give --scale %g",
            settings->level, length, scale * 100);
    }
}

static bool lies_on_its_side(const Build *build) {
    const double width = fmin(build->size.x, build->size.y);
    const bool faces_z = build->facing.z > FLOOR_RATIO * fmax(build->facing.x, build->facing.y);
    return FLAT_RATIO * build->size.z < width ||
           (build->size.z < width && faces_z && build->size.y > CORRIDOR_HEIGHT);
}

/* To state the default is to say that it is meant. */
void print_level_hints(const Settings *settings, const TreadLevel *level) {
    const Build build = build_of(level);
    const bool z_is_up = settings->level_options.z_is_up;
    if (!settings->has_scale || settings->level_options.scale != 1) {
        hint_at_scale(settings, &build);
    }
    if ((!settings->has_up || z_is_up) && lies_on_its_side(&build)) {
        print_message("%s: hint: it seems to lie on its side; if so, give --up %c", settings->level,
                      z_is_up ? 'y' : 'z');
    }
}
