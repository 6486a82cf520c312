/* Building a scene's level, and moving its props. */
#include "stage.h"

#define MAX_OUTLINE 8

static void sync_engine(const Stage *stage) {
    if (stage->physics != NULL) {
        assert_ok(tread_engine_sync(physics_engine(stage->physics)));
    }
}

static void store_point(float *p, TreadVec3 v) {
    p[0] = (float)v.x;
    p[1] = (float)v.y;
    p[2] = (float)v.z;
}

static TreadVec3 mixed(TreadVec3 a, TreadVec3 b, double share) {
    return tread_add(a, tread_scale(tread_sub(b, a), share));
}

static void add_shard(Stage *stage, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    checker_add(&stage->checker,
                random_chance(&stage->random, 0.5) ? (Facet){a, b, c, 0} : (Facet){a, c, b, 0});
}

static void add_triangle(Stage *stage, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    if (stage->setting->build != AS_SHARDS) {
        checker_add(&stage->checker, (Facet){a, b, c, 0});
        return;
    }
    /* Strips parallel to one side, cut at random, so that neighbours meet at T-junctions. */
    TreadVec3 left = a;
    TreadVec3 right = a;
    for (int strip = 1; strip <= 4; strip++) {
        const double share =
            strip < 4 ? (strip + random_between(&stage->random, -0.4, 0.4)) / 4 : 1;
        const TreadVec3 next_left = mixed(a, b, share);
        const TreadVec3 next_right = mixed(a, c, share);
        const TreadVec3 middle = mixed(next_left, next_right, random_between(&stage->random, 0, 1));
        add_shard(stage, left, next_left, middle);
        add_shard(stage, left, middle, right); /* degenerate in the first strip */
        add_shard(stage, right, middle, next_right);
        left = next_left;
        right = next_right;
    }
}

static TreadBody level_body(const Stage *stage) {
    TreadBody body = tread_default_body();
    body.pose = stage->pose;
    return body;
}

void add_prism(Stage *stage, const TreadVec3 *outline, int count, TreadVec3 along) {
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
        add_triangle(stage, outline[i], outline[next], far[next]);
        add_triangle(stage, outline[i], far[next], far[i]);
        if (i > 0 && next > 0) {
            add_triangle(stage, far[0], far[i], far[next]);
            add_triangle(stage, outline[0], outline[next], outline[i]);
        }
    }
    if (stage->setting->build == AS_HULLS) {
        const TreadBody body = level_body(stage);
        const TreadConvex hull = tread_hull(points, 2 * (uint32_t)count);
        assert_ok(tread_world_add_convex(stage->world, &body, &hull, NULL));
        stage->facets_in_world = stage->checker.count;
    }
}

void add_box(Stage *stage, TreadVec3 min, TreadVec3 max) {
    const TreadVec3 outline[] = {
        min, {min.x, min.y, max.z}, {max.x, min.y, max.z}, {max.x, min.y, min.z}};
    add_prism(stage, outline, 4, xyz(0, max.y - min.y, 0));
}

void add_floor(Stage *stage) { add_box(stage, xyz(-100, -1, -100), xyz(100, 0, 100)); }

void add_wall(Stage *stage, double x0, double z0, double x1, double z1) {
    const TreadVec3 back = tread_scale(xyz(z0 - z1, 0, x1 - x0), 0.5 / hypot(x1 - x0, z1 - z0));
    const TreadVec3 outline[] = {
        {x0, 0, z0}, tread_add(xyz(x0, 0, z0), back), tread_add(xyz(x1, 0, z1), back), {x1, 0, z1}};
    add_prism(stage, outline, 4, xyz(0, 3, 0));
}

void add_slope(Stage *stage, double start, double degrees, double height, double deck) {
    const double crest = start - height / tan(degrees * TREAD_DEGREES);
    const TreadVec3 outline[] = {
        {-60, 0, start}, {-60, 0, crest - deck}, {-60, height, crest - deck}, {-60, height, crest}};
    add_prism(stage, outline, 4, xyz(120, 0, 0));
}

const Prop *add_prop(Stage *stage, PropPlan plan) {
    assert_that(stage->prop_count < MAX_STAGE_PROPS);
    const bool is_in_engine =
        stage->physics != NULL && (plan.kind == 0 || plan.kind == TREAD_KIND_SOLID);
    stage->props[stage->prop_count] =
        is_in_engine ? prop_add_to_engine(stage->physics, plan, stage->pose, stage->time)
                     : prop_add(stage->world, plan, stage->pose, stage->setting->build != AS_HULLS,
                                stage->time);
    sync_engine(stage);
    return &stage->props[stage->prop_count++];
}

void remove_last_prop(Stage *stage) {
    const Prop *prop = &stage->props[--stage->prop_count];
    if (prop->physics != NULL) {
        physics_put(prop->physics, prop->id, pose_at(xyz(0, -900, 0)), xyz(0, 0, 0));
        sync_engine(stage);
    } else {
        assert_ok(tread_world_remove(stage->world, prop->id));
    }
    tread_mesh_destroy(prop->mesh);
}

static void add_mesh(Stage *stage, const float *corners, uint32_t count) {
    if (stage->physics != NULL) {
        assert_that(physics_add(stage->physics, &(Solid){FORM_MESH, corners, count,
                                                         .pose = stage->pose}) != TREAD_NO_BODY);
        return;
    }
    TreadMesh **mesh = stage->meshes;
    while (*mesh != NULL) {
        assert_that(++mesh < stage->meshes + MAX_STAGE_MESHES);
    }
    const TreadBody body = level_body(stage);
    assert_ok(tread_mesh_create(&(TreadTriangles){.vertices = corners, .vertex_count = count}, NULL,
                                mesh));
    assert_ok(tread_world_add_mesh(stage->world, &body, *mesh, xyz(1, 1, 1), NULL));
}

void stage_publish(Stage *stage) {
    const size_t count = stage->checker.count - stage->facets_in_world;
    if (count == 0) {
        return;
    }
    float *corners = malloc(9 * count * sizeof *corners);
    assert_that(corners != NULL);
    for (size_t i = 0; i < count; i++) {
        const Facet *facet = &stage->checker.facets[stage->facets_in_world + i];
        store_point(corners + 9 * i, facet->a);
        store_point(corners + 9 * i + 3, facet->b);
        store_point(corners + 9 * i + 6, facet->c);
    }
    add_mesh(stage, corners, 3 * (uint32_t)count);
    stage->facets_in_world = stage->checker.count;
    free(corners);
}

void stage_advance(Stage *stage) {
    stage_publish(stage);
    stage->time += 1 / stage->hz;
    assert_ok(tread_world_begin_tick(stage->world));
    for (size_t i = 0; i < stage->prop_count; i++) {
        prop_move(&stage->props[i], stage->world, stage->time);
    }
    sync_engine(stage);
}
