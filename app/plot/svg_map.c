/* Draws a level from above. Floors are shaded by height and slope, and painted from the lowest up.
 * Walls are drawn as lines. */
#include "cli/messages.h"
#include "common/geometry.h"
#include "plot/svg.h"

#include <stdlib.h>
#include <tread/vector.h>

/* The limit on triangles in a whole map, which keeps the file to a few megabytes. */
#define MAX_DRAWN 40000

/* A face whose normal has less Y than this is drawn as a wall. */
#define WALL_NORMAL_Y 0.3

/* A wall lower than this, in metres, is drawn faintly, as a step. */
#define STEP_HEIGHT 0.4

typedef struct MapFace {
    float x[3], y[3]; /* The corners in the picture, in pixels. */
    float size;       /* The triangle's extent along X plus its extent along Z, in m. */
    float low, high;  /* The heights of the lowest and the highest corner, in m. */
    float normal_y, light;
    size_t order;
    const char *color; /* A volume's colour, or NULL for a solid. */
} MapFace;

static double min3(double a, double b, double c) { return fmin(fmin(a, b), c); }
static double max3(double a, double b, double c) { return fmax(fmax(a, b), c); }

static bool read_face(const Panel *panel, const TreadPart *part, size_t triangle, MapFace *face) {
    TreadVec3 p[3];
    for (size_t k = 0; k < 3; k++) {
        p[k] = tread_part_corner(part, 3 * triangle + k);
        face->x[k] = (float)panel_x(panel, p[k].x);
        face->y[k] = (float)panel_y(panel, p[k].z);
    }
    const TreadVec3 cross = tread_cross(tread_sub(p[1], p[0]), tread_sub(p[2], p[0]));
    const TreadVec3 normal =
        tread_scale(cross, (cross.y < 0 ? -1 : 1) / fmax(tread_length(cross), 1e-30));
    const TreadBox box = {
        {min3(p[0].x, p[1].x, p[2].x), min3(p[0].y, p[1].y, p[2].y), min3(p[0].z, p[1].z, p[2].z)},
        {max3(p[0].x, p[1].x, p[2].x), max3(p[0].y, p[1].y, p[2].y), max3(p[0].z, p[1].z, p[2].z)}};
    face->size = (float)(box.max.x - box.min.x + box.max.z - box.min.z);
    face->low = (float)box.min.y;
    face->high = (float)box.max.y;
    face->normal_y = (float)normal.y;
    face->light = (float)(-0.7 * normal.x - 0.7 * normal.z);
    return box.max.x >= panel->left && box.min.x <= panel->right && box.max.z >= panel->top &&
           box.min.z <= panel->bottom;
}

static int larger_first(const void *a, const void *b) {
    const MapFace *first = a;
    const MapFace *second = b;
    return first->size != second->size ? (first->size < second->size) * 2 - 1
                                       : (first->order > second->order) * 2 - 1;
}

static bool is_wall(const MapFace *face) { return face->normal_y < WALL_NORMAL_Y; }

/* Returns the height by which triangles are sorted. A wall is drawn just after the floor on top of
 * it. */
static float draw_height(const MapFace *face) {
    return is_wall(face) ? face->high + 0.01F : (face->low + face->high) / 2;
}

static int lower_first(const void *a, const void *b) {
    const float first = draw_height(a);
    const float second = draw_height(b);
    return first != second ? (first > second) * 2 - 1 : larger_first(a, b);
}

static size_t collect_solid(const Panel *panel, const TreadPart *part, HeightSlice slice,
                            MapFace *faces) {
    size_t count = 0;
    for (size_t i = 0; i < part->triangle_count; i++) {
        count += read_face(panel, part, i, &faces[count]) && faces[count].low <= slice.ceiling &&
                 faces[count].high >= slice.bottom;
    }
    return count;
}

/* A volume is drawn flat at the height of its top, so that it covers the floor of a pool and not an
 * island. */
static size_t collect_volume(const Panel *panel, const TreadPart *part, HeightSlice slice,
                             MapFace *faces) {
    const TreadBox box = tread_part_bounds(part);
    size_t count = 0;
    if (box.min.y > slice.ceiling || box.max.y < slice.bottom) {
        return 0;
    }
    for (size_t i = 0; i < part->triangle_count; i++) {
        MapFace *face = &faces[count];
        if (read_face(panel, part, i, face)) {
            face->low = face->high = (float)fmin(box.max.y, slice.ceiling);
            face->normal_y = 1;
            face->color = part->role == TREAD_ROLE_WATER ? MAP_WATER_COLOR : MAP_KILL_COLOR;
            count++;
        }
    }
    return count;
}

static size_t collect(const Panel *panel, const TreadPart *parts, size_t part_count,
                      HeightSlice slice, MapFace *faces) {
    size_t count = 0;
    for (const TreadPart *part = parts; part < parts + part_count; part++) {
        if (tread_role_is_solid(part->role)) {
            count += collect_solid(panel, part, slice, faces + count);
        } else if (part->role == TREAD_ROLE_WATER || part->role == TREAD_ROLE_KILL) {
            count += collect_volume(panel, part, slice, faces + count);
        }
    }
    for (size_t i = 0; i < count; i++) {
        faces[i].order = i;
    }
    qsort(faces, count, sizeof *faces, larger_first);
    count = count < slice.max_triangles ? count : slice.max_triangles;
    qsort(faces, count, sizeof *faces, lower_first);
    return count;
}

typedef struct Color {
    char text[8];
} Color;

/* `fraction` is the floor's height, from 0 for the lowest to 1 for the highest. */
static Color floor_color(const MapFace *face, double fraction, bool is_grey) {
    const double shade = 0.93 + 0.14 * face->light - 0.1 * (1 - face->normal_y);
    const double grey = 218 - 36 * fraction;
    const TreadVec3 rgb = tread_scale(
        is_grey ? tread_vec3(grey, grey, grey)
                : tread_vec3(218 + 26 * fraction, 236 - 26 * fraction, 228 - 76 * fraction),
        shade);
    Color color;
    snprintf(color.text, sizeof color.text, "#%02x%02x%02x", (unsigned char)rgb.x,
             (unsigned char)rgb.y, (unsigned char)rgb.z);
    return color;
}

static void draw_face(FILE *file, const MapFace *face, double low, HeightSlice slice) {
    const double fraction = fmin(fmax((draw_height(face) - low) / (slice.ceiling - low), 0), 1);
    const Color floor = floor_color(face, fraction, slice.is_grey);
    const char *color = face->color != NULL ? face->color : floor.text;
    if (is_wall(face)) {
        color = face->high - face->low > STEP_HEIGHT ? "#445" : "#9aa";
    }
    fprintf(file, "<path d=\"M%.1f %.1fL%.1f %.1f %.1f %.1fz\" fill=\"%s\" stroke=\"%s\"/>\n",
            face->x[0], face->y[0], face->x[1], face->y[1], face->x[2], face->y[2], color, color);
}

bool svg_map_slice(FILE *file, const Panel *panel, const TreadLevel *level, HeightSlice slice) {
    size_t part_count = 0;
    size_t triangles = 0;
    const TreadPart *parts = tread_level_parts(level, &part_count);
    for (size_t i = 0; i < part_count; i++) {
        triangles += parts[i].triangle_count;
    }
    MapFace *faces = calloc(triangles + 1, sizeof *faces);
    if (faces == NULL) {
        return FAIL("out of memory");
    }
    const size_t count = collect(panel, parts, part_count, slice, faces);
    svg_begin_clip(file, panel);
    fputs("<g stroke-width=\"0.8\" stroke-linejoin=\"round\">\n", file);
    for (size_t i = 0; i < count; i++) {
        draw_face(file, &faces[i], fmin(draw_height(&faces[0]), slice.ceiling - 1), slice);
    }
    fputs("</g></svg>\n", file);
    free(faces);
    return true;
}

bool svg_map(FILE *file, const Panel *panel, const TreadLevel *level, double ceiling) {
    return svg_map_slice(file, panel, level, (HeightSlice){-INFINITY, ceiling, MAX_DRAWN, false});
}
