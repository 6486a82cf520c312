/* Faces of any shape, in every format that has them, must be covered exactly once. */
#include "support/program/samples.h"

#include <stdio.h>
#include <tread/level.h>

#define MAX_CORNERS 512
#define SAMPLES 60 /* The points of each face at which the cover is checked. */

/* A face in the plane z = 0, or near it. It winds anticlockwise. */
typedef struct Face {
    TreadVec3 corners[MAX_CORNERS];
    size_t count;
} Face;

/* How a face is placed in its file. */
typedef struct Placement {
    TreadQuat rotation;
    TreadVec3 position;
    size_t first; /* The corner that the file lists first. */
} Placement;

static void add(Face *face, TreadVec3 corner) {
    assert_that(face->count < MAX_CORNERS);
    face->corners[face->count++] = corner;
}

/* Returns twice the signed area of a triangle, as seen along z. */
static double turn(TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    return tread_cross(tread_sub(b, a), tread_sub(c, a)).z;
}

static double area_of(const Face *face) {
    double area = 0;
    for (size_t i = 2; i < face->count; i++) {
        area += turn(face->corners[0], face->corners[i - 1], face->corners[i]) / 2;
    }
    return area;
}

/* Adds a ring whose corners are at random distances from its centre. */
static void add_star(Face *face, Random *random, TreadVec3 centre, double radius, size_t count,
                     double direction) {
    for (size_t i = 0; i < count; i++) {
        const double angle = (direction * 360 * (double)i / (double)count - 90) * TREAD_DEGREES;
        const double reach = radius * random_between(random, 0.3, 1);
        add(face, tread_add(centre, xyz(reach * cos(angle), reach * sin(angle), 0)));
    }
}

/* A strip of cells. Each may have a hole that a doubled edge joins to the bottom, and a notch in
 * the top. Many corners are in line, as in a modelled floor. */
static Face notched_strip(Random *random) {
    Face face = {.count = 0};
    const size_t cells = 1 + random_below(random, 6);
    add(&face, xyz(0, 0, 0));
    for (size_t i = 0; i < cells; i++) {
        const TreadVec3 foot = {3.0 * (double)i + 1.5, 0, 0};
        add(&face, foot);
        if (random_chance(random, 0.6)) {
            const size_t start = face.count;
            add_star(&face, random, xyz(foot.x, 1.5, 0), 1, 3 + random_below(random, 6), -1);
            add(&face, face.corners[start]);
            add(&face, foot);
        }
    }
    add(&face, xyz(3.0 * (double)cells, 0, 0));
    for (size_t i = cells; i > 0; i--) {
        const double height = 3 + (double)random_below(random, 4);
        add(&face, xyz(3.0 * (double)i, height, 0));
        add(&face, xyz(3.0 * (double)i - 3, height, 0));
    }
    return face;
}

/* Repeats some corners, splits some edges, and bends the face by up to `bend` m. */
static Face roughened(const Face *plain, Random *random, double bend) {
    Face face = {.count = 0};
    for (size_t i = 0; i < plain->count; i++) {
        const TreadVec3 corner = plain->corners[i];
        add(&face, corner);
        if (random_chance(random, 0.1)) {
            add(&face, corner);
        } else if (random_chance(random, 0.1)) {
            add(&face, tread_scale(tread_add(corner, plain->corners[(i + 1) % plain->count]), 0.5));
        }
    }
    for (size_t i = 0; i < face.count; i++) {
        face.corners[i].z = bend * sin(3 * face.corners[i].x + 2 * face.corners[i].y);
    }
    return face;
}

static void write_points(FILE *file, const Face *face, const Placement *placement,
                         const char *start, char separator) {
    for (size_t i = 0; i < face->count; i++) {
        const TreadVec3 corner = face->corners[(placement->first + i) % face->count];
        const TreadVec3 p =
            tread_add(placement->position, tread_rotate(placement->rotation, corner));
        fprintf(file, "%s%.6f%c%.6f%c%.6f%s\n", start, p.x, separator, p.y, separator, p.z,
                separator == ',' && i + 1 < face->count ? "," : "");
    }
}

static void write_indices(FILE *file, size_t first, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "%zu%s", first + i, separator);
    }
}

static void write_face(const char *path, const Face *face, const Placement *placement) {
    remove(path);
    write_text(path, "");
    FILE *file = fopen(path, "a");
    assert_that(file != NULL);
    const size_t count = face->count;
    if (strstr(path, ".obj") != NULL) {
        write_points(file, face, placement, "v ", ' ');
        fputs("f ", file);
        write_indices(file, 1, count, " ");
    } else if (strstr(path, ".ply") != NULL) {
        fprintf(
            file,
            "ply\nformat ascii 1.0\nelement vertex %zu\nproperty float x\nproperty float y\n"
            "property float z\nelement face 1\nproperty list int int vertex_indices\nend_header\n",
            count);
        write_points(file, face, placement, "", ' ');
        fprintf(file, "%zu ", count);
        write_indices(file, 0, count, " ");
    } else {
        fprintf(file,
                FBX_HEADER "Objects: {\nModel: 2, \"Model::face\", \"Mesh\" {\nVersion: 232\n}\n"
                           "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *%zu {\na: ",
                3 * count);
        write_points(file, face, placement, "", ',');
        fprintf(file, "}\nPolygonVertexIndex: *%zu {\na: ", count);
        write_indices(file, 0, count - 1, ",");
        fprintf(file, "-%zu\n}\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n", count);
    }
    assert_int_equal(fclose(file), 0);
}

/* Returns how many times a ring of corners winds anticlockwise round a point. */
static int winding(const TreadVec3 *corners, size_t count, TreadVec3 point) {
    int sum = 0;
    for (size_t i = 0; i < count; i++) {
        const TreadVec3 a = corners[i];
        const TreadVec3 b = corners[(i + 1) % count];
        sum += a.y <= point.y && b.y > point.y && turn(a, b, point) > 0;
        sum -= a.y > point.y && b.y <= point.y && turn(a, b, point) < 0;
    }
    return sum;
}

/* A file's numbers are rounded, so a point this near to the outline may fall on either side. */
static bool is_on_outline(const Face *face, TreadVec3 point) {
    for (size_t i = 0; i < face->count; i++) {
        const TreadVec3 a = face->corners[i];
        const TreadVec3 b = face->corners[(i + 1) % face->count];
        if (fabs(turn(a, b, point)) < 1e-5 * tread_length(tread_sub(b, a))) {
            return true;
        }
    }
    return false;
}

/* Loads a face, and returns its triangles in the face's own coordinates. */
static size_t load_triangles(const char *path, const Placement *placement, TreadVec3 *corners) {
    TreadLevel *level = NULL;
    TreadError error;
    if (!tread_level_load(path, NULL, &level, &error)) {
        FAIL_TEST("%s", error.message);
    }
    const TreadPart *part = tread_level_parts(level, NULL);
    const size_t count = 3 * (size_t)part->triangle_count;
    assert_that(count <= (size_t)6 * MAX_CORNERS);
    for (size_t i = 0; i < count; i++) {
        corners[i] = tread_rotate(inverse_rotation(placement->rotation),
                                  tread_sub(tread_part_corner(part, i), placement->position));
    }
    tread_level_destroy(level);
    return count;
}

/* A triangle that winds the wrong way makes the signed and the unsigned area differ. */
static void check_cover(const char *path, const Face *face, const Placement *placement,
                        Random *random) {
    static TreadVec3 corners[6 * MAX_CORNERS];
    write_face(path, face, placement);
    const size_t count = load_triangles(path, placement, corners);
    double signed_area = 0;
    double area = 0;
    for (size_t i = 0; i < count; i += 3) {
        signed_area += turn(corners[i], corners[i + 1], corners[i + 2]) / 2;
        area += fabs(turn(corners[i], corners[i + 1], corners[i + 2])) / 2;
    }
    assert_near(signed_area, area_of(face), 1e-3);
    assert_near(area, area_of(face), 1e-3);
    for (int sample = 0; sample < SAMPLES; sample++) {
        const TreadVec3 point =
            tread_add(face->corners[random_below(random, face->count)], random_point(random, 1.5));
        int cover = 0;
        for (size_t i = 0; i < count; i += 3) {
            cover += abs(winding(corners + i, 3, point));
        }
        assert_that(cover == winding(face->corners, face->count, point) ||
                    is_on_outline(face, point));
    }
}

TEST(a_face_with_holes_and_notches_is_covered_once_at_any_orientation_in_every_format) {
    for (uint64_t seed = 1; seed <= (uint64_t)environment_number("TREAD_FACES", 300); seed++) {
        Random random = {seed};
        Face face = {.count = 0};
        if (random_chance(&random, 0.3)) {
            add_star(&face, &random, xyz(0, 0, 0), 8, 4 + random_below(&random, seed % 2 ? 3 : 40),
                     1);
        } else {
            face = notched_strip(&random);
        }
        face = roughened(&face, &random, random_chance(&random, 0.5) ? 0.002 : 0);
        const Placement placement = {
            random_chance(&random, 0.7)
                ? random_rotation(&random)
                : rotation_about(xyz(1, 0, 0), 90.0 * (double)random_below(&random, 4)),
            random_point(&random, 20), random_below(&random, face.count)};
        EACH(char *, path, "face.obj", "face.ply", "face.fbx") {
            describe_case("%s, seed %d", *path, (int)seed);
            check_cover(*path, &face, &placement, &random);
        }
    }
}

static double floor_area(const char *corners, const char *faces) {
    static TreadVec3 points[6 * MAX_CORNERS];
    output_of("printf 'v %%s %%s 0\\n' %s > shape.obj; echo '%s' >> shape.obj", corners, faces);
    const size_t count = load_triangles("shape.obj", &(Placement){.rotation.w = 1}, points);
    double area = 0;
    for (size_t i = 0; i < count; i += 3) {
        area += fabs(turn(points[i], points[i + 1], points[i + 2])) / 2;
    }
    return area;
}

TEST(a_polygon_is_covered_just_once_whatever_its_shape) {
    static const struct {
        const char *corners, *faces;
        double area;
    } cases[] = {
        /* A dart has one concave corner. */
        {"0 0  4 0  1 1  0 4", "f 2 3 4 1", 4},
        /* This polygon is an L. */
        {"0 0  4 0  4 1  1 1  1 4  0 4", "f 1 2 3 4 5 6", 7},
        /* This square has extra corners along its edges. */
        {"0 0  2 0  4 0  4 2  4 4  2 4  0 4  0 2", "f 1 2 3 4 5 6 7 8", 16},
        /* This polygon is a U. */
        {"0 0  6 0  6 6  4 6  4 2  2 2  2 6  0 6", "f 1 2 3 4 5 6 7 8", 28},
        /* This polygon has a corner on one of its diagonals. */
        {"0 0  3 0  3 3  6 3  6 6  0 6", "f 1 2 3 4 5 6", 27},
        /* This square has a hole. */
        {"0 0  6 0  6 6  0 6  2 2  2 4  4 4  4 2", "f 1 2 3 4 1 5 6 7 8 5", 32},
        /* This floor is a T whose arms are offset. */
        {"-6 12  4 12  4 2  8 2  8 -2  0 -2  0 2  -6 2", "f 1 2 3 4 5 6 7 8", 132},
        /* The lobes of a bow tie wind opposite ways. */
        {"0 0  4 4  4 0  0 4", "f 1 2 3 4", 8},
        /* This square is listed twice over. */
        {"0 0  4 0  4 4  0 4", "f 1 2 3 4 1 2 3 4", 16},
        /* This square has a spike of no width. */
        {"0 0  4 0  4 4  0 4  9 9", "f 1 2 3 5 3 4", 16},
        /* This polygon goes out and comes back the same way. */
        {"0 0  4 0  4 4  0 4", "o pool-water\nf 1 2 3 4 3 2", 0},
        /* All of this polygon's corners are in line. */
        {"0 0  1 1  3 3  2 2  5 5", "f 1 2 3 4 5", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(floor_area(cases[i].corners, cases[i].faces), cases[i].area, 0);
    }
}

TEST(a_walkway_with_holes_that_a_modelling_tool_has_dissolved_has_its_own_area) {
    assert_near(
        floor_area(
            "-10 0  -10 -3  10 -3  10 0  5.4 -1  4.6 -1  4.6 -2.2  5.4 -2.2  6.6 -2.2 "
            "6.6 -1  3.4 -2.2  3.4 -1  -1.4 -1.71  -1.4 -1  -2.6 -1  -2.6 -2.2  -1.4 -2.2",
            "f 5 6 4 3 7 8 9 10\nf 8 7 6 5\nf 11 7 3 2 1 4 6 12 13 14 15 16 17\nf 13 12 11 17"),
        60 - 3 * 1.2 * 1.2, 1e-4);
}

TEST(a_quad_that_is_not_flat_is_split_from_its_first_corner) {
    static TreadVec3 points[6 * MAX_CORNERS];
    write_text("ridge.obj", "v 0 1 0\nv 0 0 4\nv 4 1 4\nv 4 0 0\nf 1 2 3 4\n");
    assert_int_equal(load_triangles("ridge.obj", &(Placement){.rotation.w = 1}, points), 6);
    assert_near(points[0].y + points[1].y + points[2].y, 2, 0);
    assert_near(points[3].y + points[4].y + points[5].y, 2, 0);
}
