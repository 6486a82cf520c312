#include "checker.h"
#include "test.h"

#define LEAF_SIZE 4

/* Node n of the tree has children 2n + 1 and 2n + 2, which each hold half of its triangles. */
struct CheckerNode {
    TreadBox box;
    size_t first, count;
};

void checker_add(Checker *checker, CheckerTriangle triangle) {
    if (checker->count == checker->capacity) {
        checker->capacity = 2 * checker->capacity + 64;
        CheckerTriangle *grown = realloc(checker->triangles, checker->capacity * sizeof triangle);
        assert_that(grown != NULL);
        checker->triangles = grown;
    }
    checker->triangles[checker->count++] = triangle;
    free(checker->nodes);
    checker->nodes = NULL;
}

void checker_release(Checker *checker) {
    free(checker->triangles);
    free(checker->nodes);
    *checker = (Checker){0};
}

static TreadVec3 lerp(TreadVec3 from, TreadVec3 to, double fraction) {
    return tread_add(from, tread_scale(tread_sub(to, from), fraction));
}

static double point_to_segment(TreadVec3 point, TreadVec3 from, TreadVec3 to) {
    const TreadVec3 along = tread_sub(to, from);
    const double length2 = tread_dot(along, along);
    const double fraction = length2 > 0 ? tread_dot(tread_sub(point, from), along) / length2 : 0;
    return tread_length(tread_sub(point, lerp(from, to, fmin(fmax(fraction, 0), 1))));
}

/* Either the nearest points are inside both segments, or one of the points is a segment's end. */
static double segment_to_segment(TreadVec3 a, TreadVec3 b, TreadVec3 c, TreadVec3 d) {
    double nearest = fmin(fmin(point_to_segment(a, c, d), point_to_segment(b, c, d)),
                          fmin(point_to_segment(c, a, b), point_to_segment(d, a, b)));
    const TreadVec3 across = tread_cross(tread_sub(b, a), tread_sub(d, c));
    if (tread_dot(across, across) > 0) {
        const double fraction = tread_dot(tread_cross(tread_sub(c, a), tread_sub(d, c)), across) /
                                tread_dot(across, across);
        nearest = fmin(nearest, point_to_segment(lerp(a, b, fmin(fmax(fraction, 0), 1)), c, d));
    }
    return nearest;
}

static bool is_over_face(const CheckerTriangle *triangle, TreadVec3 normal, TreadVec3 point) {
    return tread_dot(normal, tread_cross(tread_sub(triangle->b, triangle->a),
                                         tread_sub(point, triangle->a))) >= 0 &&
           tread_dot(normal, tread_cross(tread_sub(triangle->c, triangle->b),
                                         tread_sub(point, triangle->b))) >= 0 &&
           tread_dot(normal, tread_cross(tread_sub(triangle->a, triangle->c),
                                         tread_sub(point, triangle->c))) >= 0;
}

double triangle_distance(const CheckerTriangle *triangle, TreadVec3 from, TreadVec3 to) {
    double nearest = fmin(fmin(segment_to_segment(from, to, triangle->a, triangle->b),
                               segment_to_segment(from, to, triangle->b, triangle->c)),
                          segment_to_segment(from, to, triangle->c, triangle->a));
    const TreadVec3 normal =
        tread_cross(tread_sub(triangle->b, triangle->a), tread_sub(triangle->c, triangle->a));
    if (tread_length(normal) > 1e-12) {
        const double at_from =
            tread_dot(normal, tread_sub(from, triangle->a)) / tread_length(normal);
        const double at_to = tread_dot(normal, tread_sub(to, triangle->a)) / tread_length(normal);
        nearest = is_over_face(triangle, normal, from) ? fmin(nearest, fabs(at_from)) : nearest;
        nearest = is_over_face(triangle, normal, to) ? fmin(nearest, fabs(at_to)) : nearest;
        if (at_from * at_to < 0 &&
            is_over_face(triangle, normal, lerp(from, to, at_from / (at_from - at_to)))) {
            nearest = 0;
        }
    }
    return nearest - triangle->radius;
}

static TreadBox box_with(TreadBox box, TreadVec3 p, double reach) {
    return (TreadBox){
        {fmin(box.min.x, p.x - reach), fmin(box.min.y, p.y - reach), fmin(box.min.z, p.z - reach)},
        {fmax(box.max.x, p.x + reach), fmax(box.max.y, p.y + reach), fmax(box.max.z, p.z + reach)}};
}

static TreadVec3 sort_direction;

static int compare_triangles(const void *a, const void *b) {
    const double difference = tread_dot(sort_direction, tread_sub(((const CheckerTriangle *)a)->a,
                                                                  ((const CheckerTriangle *)b)->a));
    return (difference > 0) - (difference < 0);
}

static void build_node(Checker *checker, size_t index) {
    CheckerNode *node = &checker->nodes[index];
    CheckerTriangle *triangles = checker->triangles + node->first;
    node->box = (TreadBox){triangles->a, triangles->a};
    TreadBox spread = node->box;
    for (const CheckerTriangle *f = triangles; f < triangles + node->count; f++) {
        node->box = box_with(box_with(box_with(node->box, f->a, f->radius), f->b, f->radius), f->c,
                             f->radius);
        spread = box_with(spread, f->a, 0);
    }
    if (node->count > LEAF_SIZE) {
        const TreadVec3 size = tread_sub(spread.max, spread.min);
        const double max_length = fmax(fmax(size.x, size.y), size.z);
        sort_direction = xyz(size.x == max_length, size.y == max_length, size.z == max_length);
        qsort(triangles, node->count, sizeof *triangles, compare_triangles);
        checker->nodes[2 * index + 1] =
            (CheckerNode){.first = node->first, .count = node->count / 2};
        checker->nodes[2 * index + 2] = (CheckerNode){.first = node->first + node->count / 2,
                                                      .count = node->count - node->count / 2};
    }
}

static void build(Checker *checker) {
    const size_t node_count = 2 * checker->count + 1;
    checker->nodes = calloc(node_count, sizeof *checker->nodes);
    assert_that(checker->nodes != NULL);
    checker->nodes[0].count = checker->count;
    for (size_t i = 0; i < node_count; i++) {
        if (checker->nodes[i].count > 0) {
            build_node(checker, i);
        }
    }
}

static bool boxes_touch(TreadBox a, TreadBox b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

/* Returns the minimum of `minimum` and of `measure` over the triangles near a box. */
static double min_in_box(Checker *checker, TreadBox box, double minimum,
                         double (*measure)(const CheckerTriangle *triangle, const void *context),
                         const void *context) {
    if (checker->nodes == NULL) {
        build(checker);
    }
    size_t stack[64] = {0};
    for (size_t waiting = 1; waiting > 0;) {
        const size_t index = stack[--waiting];
        const CheckerNode *node = &checker->nodes[index];
        if (!boxes_touch(node->box, box)) {
            continue;
        }
        if (node->count > LEAF_SIZE) {
            stack[waiting++] = 2 * index + 1;
            stack[waiting++] = 2 * index + 2;
            continue;
        }
        for (size_t i = node->first; i < node->first + node->count; i++) {
            minimum = fmin(minimum, measure(&checker->triangles[i], context));
        }
    }
    return minimum;
}

static double distance_to_segment(const CheckerTriangle *triangle, const void *context) {
    const TreadVec3 *ends = context;
    return triangle_distance(triangle, ends[0], ends[1]);
}

double checker_distance(Checker *checker, TreadVec3 from, TreadVec3 to, double max_distance) {
    const TreadBox box =
        box_with(box_with((TreadBox){from, from}, from, max_distance), to, max_distance);
    return min_in_box(checker, box, max_distance, distance_to_segment, (TreadVec3[]){from, to});
}

/* Returns whether any part of a triangle remains after it is clipped to a box about the origin. */
static bool survives_clipping(const CheckerTriangle *triangle, TreadVec3 half) {
    TreadVec3 corners[12] = {triangle->a, triangle->b, triangle->c};
    size_t count = 3;
    for (int side = 0; side < 6; side++) {
        const TreadVec3 axis = xyz(side / 2 == 0, side / 2 == 1, side / 2 == 2);
        const TreadVec3 out = tread_scale(axis, side % 2 == 0 ? 1 : -1);
        TreadVec3 kept[12];
        size_t kept_count = 0;
        for (size_t i = 0; i < count; i++) {
            const TreadVec3 next = corners[(i + 1) % count];
            const double here = tread_dot(out, corners[i]) - tread_dot(axis, half);
            const double there = tread_dot(out, next) - tread_dot(axis, half);
            if (here <= 0) {
                kept[kept_count++] = corners[i];
            }
            if (here * there < 0) {
                kept[kept_count++] = lerp(corners[i], next, here / (here - there));
            }
        }
        count = kept_count;
        memcpy(corners, kept, count * sizeof *kept);
    }
    return count > 0;
}

static bool is_within_radius(const CheckerTriangle *triangle, TreadVec3 half) {
    const TreadConvex box = tread_box(tread_scale(half, 2));
    const TreadVec3 local[3] = {triangle->a, triangle->b, triangle->c};
    for (size_t face = 0; face < box.face_count; face++) {
        TreadVec3 p[3];
        for (size_t k = 0; k < 3; k++) {
            const float *q = box.points + 3 * (size_t)box.faces[3 * face + k];
            p[k] = xyz(q[0] * box.scale.x, q[1] * box.scale.y, q[2] * box.scale.z);
        }
        const CheckerTriangle side = {p[0], p[1], p[2], triangle->radius};
        for (size_t k = 0; k < 3; k++) {
            if (triangle_distance(triangle, p[k], p[(k + 1) % 3]) < 0 ||
                triangle_distance(&side, local[k], local[(k + 1) % 3]) < 0) {
                return true;
            }
        }
    }
    return false;
}

static double misses_box(const CheckerTriangle *triangle, const void *context) {
    const OrientedBox *oriented = context;
    const TreadQuat back = inverse_rotation(oriented->pose.rotation);
    const CheckerTriangle local = {
        tread_rotate(back, tread_sub(triangle->a, oriented->pose.position)),
        tread_rotate(back, tread_sub(triangle->b, oriented->pose.position)),
        tread_rotate(back, tread_sub(triangle->c, oriented->pose.position)), triangle->radius};
    return !survives_clipping(&local, oriented->half) &&
           !(triangle->radius > 0 && is_within_radius(&local, oriented->half));
}

bool checker_touches(Checker *checker, OrientedBox oriented) {
    const TreadVec3 centre = oriented.pose.position;
    return min_in_box(checker,
                      box_with((TreadBox){centre, centre}, centre, tread_length(oriented.half)), 1,
                      misses_box, &oriented) == 0;
}

typedef struct SlopeSearch {
    TreadVec3 from, to;
    double min_normal_y;
    bool wants_walkable;
} SlopeSearch;

static double distance_if_wanted(const CheckerTriangle *triangle, const void *context) {
    const SlopeSearch *search = context;
    const TreadVec3 normal =
        tread_cross(tread_sub(triangle->b, triangle->a), tread_sub(triangle->c, triangle->a));
    const bool is_walkable = fabs(normal.y) >= search->min_normal_y * tread_length(normal);
    return is_walkable == search->wants_walkable || triangle->radius > 0
               ? triangle_distance(triangle, search->from, search->to)
               : HUGE_VAL;
}

double checker_distance_by_slope(Checker *checker, TreadVec3 from, TreadVec3 to,
                                 double min_normal_y, bool wants_walkable, double max_distance) {
    const TreadBox box =
        box_with(box_with((TreadBox){from, from}, from, max_distance), to, max_distance);
    return min_in_box(checker, box, max_distance, distance_if_wanted,
                      &(SlopeSearch){from, to, min_normal_y, wants_walkable});
}

double checker_overlap(Checker *checker, TreadVec3 feet, double radius, double height) {
    return radius - checker_distance(checker, xyz(feet.x, feet.y + radius, feet.z),
                                     xyz(feet.x, feet.y + height - radius, feet.z), radius);
}

static bool is_clear(Checker *checker, TreadVec3 from, TreadVec3 to, double clearance) {
    return checker_distance(checker, from, to, 2 * clearance) > clearance;
}

bool checker_is_crossed(Checker *checker, TreadVec3 from, TreadVec3 to, double radius,
                        double max_length) {
    if (is_clear(checker, from, to, 1e-6)) {
        return false;
    }
    /* A move that is almost as long as the limit leaves room for very few detours. */
    Random random = {1};
    for (int i = 0; i < 400000; i++) {
        const TreadVec3 via = tread_add(lerp(from, to, 0.5), random_point(&random, max_length / 2));
        if (tread_length(tread_sub(via, from)) + tread_length(tread_sub(to, via)) <= max_length &&
            is_clear(checker, from, via, radius / 2) && is_clear(checker, via, to, radius / 2)) {
            return false;
        }
    }
    return true;
}
