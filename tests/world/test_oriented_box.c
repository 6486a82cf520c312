/* Holds the kernel that culls by an oriented box to the exact distance. */
#include "collide/gather.h"
#include "support/test.h"

#define TRIANGLES 200U

static TreadMesh *random_mesh(Random *random) {
    float corners[9 * TRIANGLES];
    for (size_t i = 0; i < TRIANGLES; i++) {
        const TreadVec3 centre =
            tread_scale(random_direction(random), random_between(random, 0, 4));
        const double size = i % 10 == 0 ? 100 : random_between(random, 0.01, 2);
        for (size_t k = 0; k < 3; k++) {
            vec_store(corners + 9 * i + 3 * k,
                      vec_add_scaled(centre, random_direction(random), size));
        }
    }
    TreadMesh *mesh = NULL;
    assert_ok(tread_mesh_create(
        &(TreadTriangles){.vertices = corners, .vertex_count = 3 * TRIANGLES}, NULL, &mesh));
    return mesh;
}

/* Returns how many triangles touch a random box. */
static size_t check_random_box(TreadQuery *query, Random *random) {
    const TreadVec3 turn = random_direction(random);
    const Axes axes =
        axes_of(quat_normalize((TreadQuat){turn.x, turn.y, turn.z, random_between(random, -2, 2)}));
    const TreadVec3 half = xyz(random_between(random, 0.1, 1), random_between(random, 0.1, 1), 2);
    const TreadVec3 centre = random_direction(random);
    BoxSearch box = {.bounds = float_box(box_around(centre, vec_all(3)))};
    vec_store(box.centre, centre);
    vec_store(box.axes[0], axes.x);
    vec_store(box.axes[1], axes.y);
    vec_store(box.axes[2], axes.z);
    vec_store(box.half_extents, half);
    const TreadConvex cube = tread_box(vec_scale(half, 2));
    const ConvexProxy proxy = {cube.points, cube.point_count, axes_scaled(axes, cube.scale), centre,
                               0};
    const TriangleHit *hit = query->cache.hits;
    const TriangleHit *end = hit + query->kernels->near_box(&query->cache, &box);
    size_t touching = 0;
    for (uint32_t i = 0; i < query->cache.count; i++) {
        const Triangle triangle = cache_triangle(&query->cache, i);
        const double distance = tr_separation(&proxy, &triangle).distance;
        if (hit < end && hit->triangle == i) {
            /* A rounded shape is culled as if it had corners. */
            assert_between(distance, -HUGE_VAL, 1e-3 + triangle.radius);
            hit++;
        } else {
            assert_that(distance > 0);
        }
        touching += distance <= 0;
    }
    assert_that(hit == end);
    return touching;
}

TEST(the_kernel_finds_every_triangle_that_touches_a_box_and_none_that_is_far) {
    Random random = {1};
    TreadMesh *mesh = random_mesh(&random);
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    TreadBody body = tread_default_body();
    const TreadConvex capsule = tread_capsule(0.4, 2);
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_world_add_mesh(world, &body, mesh, xyz(1, 1, 1), NULL));
    body.pose.position = xyz(1.5, 0, 0);
    assert_ok(tread_world_add_convex(world, &body, &capsule, NULL));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    EACH(TreadSimd, simd, TREAD_SIMD_NONE, TREAD_SIMD_SSE2, TREAD_SIMD_AVX2) {
        tread_query_limit_simd(query, *simd);
        assert_ok(gather_region(query, &(Region){.axes = axes_identity(),
                                                 .box = box_around(vec_all(0), vec_all(5)),
                                                 .filter = tread_default_filter(),
                                                 .budget = MAX_CACHED_TRIANGLES}));
        size_t touching = 0;
        for (int trial = 0; trial < 200; trial++) {
            describe_case("SIMD %d, trial %d", *simd, trial);
            touching += check_random_box(query, &random);
        }
        assert_between((double)touching, 1000, 100 * TRIANGLES);
    }
    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
}
