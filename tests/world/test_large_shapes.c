/* A gather gives the same geometry near its box, however large a triangle or a hull is. */
#include "collide/clip.h"
#include "collide/gather.h"
#include "support/test.h"

/* Returns how far a point in a convex polygon's plane is inside the polygon. */
static double depth_inside(const Polygon *polygon, Vec3 normal, Vec3 point) {
    double depth = polygon->count >= 3 ? DBL_MAX : -DBL_MAX;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const Vec3 edge = vec_sub(polygon->corners[(i + 1) % polygon->count], polygon->corners[i]);
        if (vec_length(edge) > 1e-9) {
            depth = min_d(depth, vec_dot(vec_normalize(vec_cross(normal, edge)),
                                         vec_sub(point, polygon->corners[i])));
        }
    }
    return depth;
}

/* Returns a point of a triangle's plane that is near one of its edges. */
static Vec3 near_edge(const Polygon *triangle, Vec3 normal, Random *random) {
    const Vec3 *corners = triangle->corners;
    const Vec3 on_edge =
        vec_add_scaled(corners[0], vec_sub(corners[1], corners[0]), random_between(random, 0, 1));
    return vec_add(on_edge, vec_reject(random_point(random, 12), normal));
}

TEST(a_shrunken_triangle_is_the_same_inside_its_box) {
    Random random = {5};
    int by_corners[4] = {0};
    for (int i = 0; i < 3000; i++) {
        describe_case("triangle %d", i);
        const double size = i % 2 == 0 ? 300 : 1e5;
        const Polygon whole = {
            {random_point(&random, size), random_point(&random, size), random_point(&random, size)},
            3};
        const Vec3 *corners = whole.corners;
        const Vec3 normal = vec_normalize(
            vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
        const Vec3 spot = near_edge(&whole, normal, &random);
        const TreadBox box =
            box_around(vec_add(spot, random_point(&random, 1)), vec(1.5, 2.5, 1.5));
        Polygon small = whole;
        tr_shrink_triangle(&small, box);
        by_corners[small.count <= 3 ? small.count : 1]++;
        for (uint32_t k = 0; k < small.count; k++) {
            assert_near(vec_dot(normal, vec_sub(small.corners[k], corners[0])), 0, 1e-7);
            assert_between(vec_length(vec_sub(small.corners[k], spot)), 0, 10);
        }
        for (int k = 0; k < 30; k++) {
            const Vec3 point = vec_add(spot, vec_reject(random_point(&random, 3), normal));
            const double depth = depth_inside(&whole, normal, point);
            if (box_contains(&box, &(TreadBox){point, point}) && fabs(depth) > 1e-6) {
                assert_int_equal(depth_inside(&small, normal, point) > 0, depth > 0);
            }
        }
    }
    /* Some were left out, some were clipped, and some were replaced. */
    assert_that(by_corners[0] > 100 && by_corners[1] > 100 && by_corners[3] > 100);
}

#define HULL_POINTS 500

static void give_hull(void *context, const TreadBox *box, const TreadFilter *filter,
                      TreadSink *sink) {
    (void)box;
    (void)filter;
    const TreadBody body = tread_default_body();
    tread_sink_convex(sink, &body, context);
}

TEST(a_worlds_packed_hull_gives_the_triangles_that_a_scenes_hull_does) {
    static float points[3 * HULL_POINTS];
    Random random = {7};
    for (size_t i = 0; i < HULL_POINTS; i++) {
        vec_store(points + 3 * i, random_direction(&random));
    }
    TreadConvex hull = {points, NULL, HULL_POINTS, 0, {3, 1, 2}, 0.1};
    const TreadBody body = tread_default_body();
    TreadWorld *world = NULL;
    TreadQuery *packed = NULL;
    TreadQuery *plain = NULL;
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_world_add_convex(world, &body, &hull, NULL));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &packed));
    assert_ok(tread_query_create((TreadScene){give_hull, &hull, NULL}, NULL, &plain));
    for (int i = 0; i < 60; i++) {
        const Region region = {random_point(&random, 2),
                               axes_identity(),
                               box_around(vec_all(0), vec_all(i == 0 ? 9 : 1)),
                               .filter = {TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_SOLID},
                               .budget = MAX_CACHED_TRIANGLES,
                               .find_containing = true};
        assert_ok(gather_region(packed, &region));
        assert_ok(gather_region(plain, &region));
        assert_int_equal(packed->cache.count, i == 0 ? 2 * HULL_POINTS - 4 : plain->cache.count);
        assert_int_equal(shape_at_origin(&packed->cache) != NULL,
                         shape_at_origin(&plain->cache) != NULL);
        for (uint32_t row = 0; row < plain->cache.count; row++) {
            const Triangle a = cache_triangle(&packed->cache, row);
            const Triangle b = cache_triangle(&plain->cache, row);
            assert_memory_equal(&a, &b, sizeof a);
        }
    }
    tread_query_destroy(plain);
    tread_query_destroy(packed);
    tread_world_destroy(world);
}

TEST(a_hull_with_too_many_faces_is_refused_before_they_are_read) {
    TreadConvex box = tread_box(vec_all(1));
    box.face_count = UINT32_MAX;
    const TreadBody body = tread_default_body();
    TreadWorld *world = NULL;
    assert_ok(tread_world_create(NULL, &world));
    assert_int_equal(tread_world_add_convex(world, &body, &box, NULL).code, TREAD_LIMIT);
    tread_world_destroy(world);
}
