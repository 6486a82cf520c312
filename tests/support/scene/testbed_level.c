/* Builds a testbed's level, and moves its box bodies. */
#include "testbed.h"

#define MAX_OUTLINE 8

static void sync_engine(const Testbed *testbed) {
    if (testbed->physics != NULL) {
        assert_ok(tread_engine_sync(physics_engine(testbed->physics)));
    }
}

static void store_point(float *p, TreadVec3 v) {
    p[0] = (float)v.x;
    p[1] = (float)v.y;
    p[2] = (float)v.z;
}

static TreadVec3 lerp(TreadVec3 a, TreadVec3 b, double fraction) {
    return tread_add(a, tread_scale(tread_sub(b, a), fraction));
}

static void add_shard(Testbed *testbed, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    checker_add(&testbed->checker, random_chance(&testbed->random, 0.5)
                                       ? (CheckerTriangle){a, b, c, 0}
                                       : (CheckerTriangle){a, c, b, 0});
}

static void add_triangle(Testbed *testbed, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    if (testbed->setting->form != AS_SHARDS) {
        checker_add(&testbed->checker, (CheckerTriangle){a, b, c, 0});
        return;
    }
    /* Cut the triangle at random into strips along one side, so that neighbours meet at
     * T-junctions. */
    TreadVec3 left = a;
    TreadVec3 right = a;
    for (int strip = 1; strip <= 4; strip++) {
        const double fraction =
            strip < 4 ? (strip + random_between(&testbed->random, -0.4, 0.4)) / 4 : 1;
        const TreadVec3 next_left = lerp(a, b, fraction);
        const TreadVec3 next_right = lerp(a, c, fraction);
        const TreadVec3 middle =
            lerp(next_left, next_right, random_between(&testbed->random, 0, 1));
        add_shard(testbed, left, next_left, middle);
        /* In the first strip this shard is degenerate, on purpose. */
        add_shard(testbed, left, middle, right);
        add_shard(testbed, right, middle, next_right);
        left = next_left;
        right = next_right;
    }
}

static TreadBody level_body(const Testbed *testbed) {
    TreadBody body = tread_default_body();
    body.pose = testbed->pose;
    return body;
}

void add_prism(Testbed *testbed, const TreadVec3 *outline, int count, TreadVec3 along) {
    TreadVec3 far[MAX_OUTLINE];
    float points[6 * MAX_OUTLINE];
    assert_that(count >= 3 && count <= MAX_OUTLINE);
    for (size_t i = 0; i < (size_t)count; i++) {
        far[i] = tread_add(outline[i], along);
        store_point(points + 6 * i, outline[i]);
        store_point(points + 6 * i + 3, far[i]);
    }
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        add_triangle(testbed, outline[i], outline[next], far[next]);
        add_triangle(testbed, outline[i], far[next], far[i]);
        if (i > 0 && next > 0) {
            add_triangle(testbed, far[0], far[i], far[next]);
            add_triangle(testbed, outline[0], outline[next], outline[i]);
        }
    }
    if (testbed->setting->form == AS_HULLS) {
        const TreadBody body = level_body(testbed);
        const TreadConvex hull = tread_hull(points, 2 * (uint32_t)count);
        assert_ok(tread_world_add_convex(testbed->world, &body, &hull, NULL));
        testbed->committed_triangles = testbed->checker.count;
    }
}

void add_box(Testbed *testbed, TreadVec3 min, TreadVec3 max) {
    const TreadVec3 outline[] = {
        min, {min.x, min.y, max.z}, {max.x, min.y, max.z}, {max.x, min.y, min.z}};
    add_prism(testbed, outline, 4, xyz(0, max.y - min.y, 0));
}

void add_floor(Testbed *testbed) { add_box(testbed, xyz(-100, -1, -100), xyz(100, 0, 100)); }

void add_wall(Testbed *testbed, double x0, double z0, double x1, double z1) {
    const TreadVec3 back = tread_scale(xyz(z0 - z1, 0, x1 - x0), 0.5 / hypot(x1 - x0, z1 - z0));
    const TreadVec3 outline[] = {
        {x0, 0, z0}, tread_add(xyz(x0, 0, z0), back), tread_add(xyz(x1, 0, z1), back), {x1, 0, z1}};
    add_prism(testbed, outline, 4, xyz(0, 3, 0));
}

void add_slope(Testbed *testbed, double start, double degrees, double height, double top_length) {
    const double crest = start - height / tan(degrees * TREAD_DEGREES);
    const TreadVec3 outline[] = {{-60, 0, start},
                                 {-60, 0, crest - top_length},
                                 {-60, height, crest - top_length},
                                 {-60, height, crest}};
    add_prism(testbed, outline, 4, xyz(120, 0, 0));
}

const BoxBody *add_box_body(Testbed *testbed, BoxBodyDef def) {
    assert_that(testbed->body_count < MAX_TESTBED_BODIES);
    const bool is_in_engine =
        testbed->physics != NULL && (def.kind == 0 || def.kind == TREAD_KIND_SOLID);
    testbed->bodies[testbed->body_count] =
        is_in_engine ? box_body_add_to_engine(testbed->physics, def, testbed->pose, testbed->time)
                     : box_body_add(testbed->world, def, testbed->pose,
                                    testbed->setting->form != AS_HULLS, testbed->time);
    sync_engine(testbed);
    return &testbed->bodies[testbed->body_count++];
}

void remove_last_box_body(Testbed *testbed) {
    const BoxBody *box_body = &testbed->bodies[--testbed->body_count];
    if (box_body->physics != NULL) {
        physics_put(box_body->physics, box_body->id, pose_at(xyz(0, -900, 0)), xyz(0, 0, 0));
        sync_engine(testbed);
    } else {
        assert_ok(tread_world_remove(testbed->world, box_body->id));
    }
    tread_mesh_destroy(box_body->mesh);
}

static void add_mesh(Testbed *testbed, const float *corners, uint32_t count) {
    if (testbed->physics != NULL) {
        assert_that(
            physics_add(testbed->physics, &(Solid){FORM_MESH, corners, count, .pose = testbed->pose,
                                                   .is_one_sided = true}) != TREAD_NO_BODY);
        return;
    }
    TreadMesh **mesh = testbed->meshes;
    while (*mesh != NULL) {
        assert_that(++mesh < testbed->meshes + MAX_TESTBED_MESHES);
    }
    const TreadBody body = level_body(testbed);
    assert_ok(tread_mesh_create(&(TreadTriangles){.vertices = corners, .vertex_count = count}, NULL,
                                mesh));
    assert_ok(tread_world_add_mesh(testbed->world, &body, *mesh, xyz(1, 1, 1), NULL));
}

void testbed_commit_triangles(Testbed *testbed) {
    const size_t count = testbed->checker.count - testbed->committed_triangles;
    if (count == 0) {
        return;
    }
    float *corners = malloc(9 * count * sizeof *corners);
    assert_that(corners != NULL);
    for (size_t i = 0; i < count; i++) {
        const CheckerTriangle *triangle =
            &testbed->checker.triangles[testbed->committed_triangles + i];
        store_point(corners + 9 * i, triangle->a);
        store_point(corners + 9 * i + 3, triangle->b);
        store_point(corners + 9 * i + 6, triangle->c);
    }
    add_mesh(testbed, corners, 3 * (uint32_t)count);
    testbed->committed_triangles = testbed->checker.count;
    free(corners);
}

void testbed_advance(Testbed *testbed) {
    testbed_commit_triangles(testbed);
    testbed->time += 1 / testbed->hz;
    assert_ok(tread_world_begin_tick(testbed->world));
    for (size_t i = 0; i < testbed->body_count; i++) {
        box_body_move(&testbed->bodies[i], testbed->world, testbed->time);
    }
    sync_engine(testbed);
}
