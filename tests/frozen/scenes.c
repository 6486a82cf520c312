/* Uses worlds, queries, a custom scene and a custom physics engine. */
#include "frozen.h"

static TreadHit cast_down(TreadQuery *query, double x) {
    TreadHit hit;
    OK(tread_cast_ray(query, tread_vec3(x, 10, 0.5), tread_vec3(0, -20, 0), tread_default_filter(),
                      &hit));
    EXPECT(hit.found);
    return hit;
}

static void use_bodies(Fixture *fixture) {
    static const float heights[] = {2, 2, 2, 2};
    TreadMesh *hill;
    TreadBody body = tread_default_body();
    TreadBodyId id;
    OK(tread_mesh_create_height_field(
        &(TreadHeightField){.heights = heights, .columns = 2, .rows = 2}, NULL, &hill));
    OK(tread_world_add_mesh(fixture->world, &body, hill, tread_vec3(1, 1, 1), &id));
    OK(tread_world_begin_tick(fixture->world));
    OK(tread_world_move(fixture->world, id, pose_at(0, 1, 0)));
    NEAR(cast_down(fixture->query, 0.5).point.y, 3, 1e-4);
    OK(tread_world_get(fixture->world, id, &body));
    body.surface = 7;
    tread_role_surface(tread_name_role("pond-ice.001"), &body);
    EXPECT(body.has_moved && body.grip < 1 && tread_role_is_solid(TREAD_ROLE_ICE));
    OK(tread_world_set(fixture->world, &body));
    EXPECT(cast_down(fixture->query, 0.5).surface == 7);
    OK(tread_world_remove(fixture->world, id));
    EXPECT(tread_world_remove(fixture->world, id).code == TREAD_BAD_BODY_ID);
    tread_mesh_destroy(hill);
}

static void use_queries(TreadQuery *query) {
    static const float corners[] = {0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1};
    const TreadConvex hull = tread_hull(corners, 4);
    const TreadConvex ball = tread_sphere(1);
    const TreadConvex capsule = tread_capsule(0.5, 2);
    TreadHit hit;
    TreadBodyId body;
    uint32_t count;
    double volume;
    TreadVec3 points[3];
    OK(tread_convex_measure(&hull, &volume, points));
    NEAR(volume, 1, 1e-6);
    EXPECT(tread_query_limit_simd(query, TREAD_SIMD_NONE) == TREAD_SIMD_NONE);
    OK(tread_cast_convex(query, &ball, pose_at(0, 2, 0), tread_vec3(0, 0, -18),
                         tread_default_filter(), &hit));
    NEAR(hit.fraction, 0.5, 1e-4);
    OK(tread_overlap(query, &capsule, pose_at(0, 0.5, 0), tread_default_filter(), &body, 1,
                     &count));
    EXPECT(count == 1 && body == FLOOR_ID && tread_query_gathered(query, 0, points));
}

/* Gathers a floor, a raised box and a character, or fails if the context points to true. */
static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    static const float floor[] = {-50, 0, 50, 50, 0, 50, 0, 0, -50};
    const TreadConvex block = tread_box(tread_vec3(2, 2, 2));
    const TreadCharacter character = {
        .id = 3, .layers = 1, .feet = {-5, 0, 0.5}, .up = {0, 1, 0}, .radius = 0.5, .height = 2};
    TreadBody body = tread_default_body();
    TreadBox wanted;
    body.id = 1;
    EXPECT(box->min.y <= box->max.y && filter->mask == TREAD_ALL_LAYERS);
    if (*(const bool *)context) {
        tread_sink_fail(sink, "it is broken");
    } else if (tread_sink_mesh(sink, &body, tread_vec3(1, 1, 1), &wanted) &&
               tread_sink_wants_triangles(sink)) {
        tread_sink_triangles(sink, floor, 1);
        tread_sink_place(sink, pose_at(5, 3, 0));
        tread_sink_convex(sink, &body, &block);
        tread_sink_character(sink, &character);
    }
}

static void use_own_scene(void) {
    bool is_broken = false;
    TreadQuery *query;
    TreadHit hit;
    OK(tread_query_create((TreadScene){.gather = gather, .context = &is_broken}, NULL, &query));
    NEAR(cast_down(query, 0).point.y, 0, 1e-4);
    NEAR(cast_down(query, 5).point.y, 4, 1e-4);
    EXPECT(cast_down(query, -5).body == 3);
    is_broken = true;
    const TreadStatus status = tread_cast_ray(query, tread_vec3(0, 1, 0), tread_vec3(1, 0, 0),
                                              tread_default_filter(), &hit);
    EXPECT(status.code == TREAD_BAD_GEOMETRY && strcmp(status.message, "it is broken") == 0);
    tread_query_destroy(query);
}

/* The state of a physics engine that holds one crate. */
typedef struct CrateEngine {
    double pushed, proxy_radius;
} CrateEngine;

#define CRATE_ID (TREAD_ENGINE_ID_BIT | 1U)

static void find(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    (void)context;
    (void)box;
    found(finder, CRATE_ID, 1);
}

static void read_crate(void *context, uint64_t handle, TreadBody *body) {
    (void)context;
    body->kind = TREAD_KIND_LOOSE;
    body->rigid.inverse_mass = (double)handle;
}

static bool give(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
                 TreadSink *sink) {
    (void)context;
    (void)handle;
    (void)box;
    const TreadConvex crate = tread_box(tread_vec3(2, 2, 2));
    return tread_sink_convex(sink, body, &crate);
}

static void push(void *context, uint64_t handle, const TreadForce *force, double dt) {
    (void)handle;
    ((CrateEngine *)context)->pushed += force->force.x * dt;
}

static bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    (void)is_resized;
    ((CrateEngine *)context)->proxy_radius = proxy->radius;
    proxy->id = TREAD_ENGINE_ID_BIT | 2U;
    return true;
}

static void make_slippery(void *context, TreadBody *body) { body->grip = *(const double *)context; }

static void use_own_engine(void) {
    CrateEngine crate_engine = {0};
    double grip = 0.25;
    const TreadHost host = {.find = find,
                            .read = read_crate,
                            .give = give,
                            .push = push,
                            .place_proxy = place_proxy,
                            .context = &crate_engine};
    const TreadCharacter character = {
        .id = 9, .layers = 1, .feet = {5, 0, 0}, .up = {0, 1, 0}, .radius = 0.4, .height = 2};
    TreadEngine *engine;
    TreadQuery *query;
    TreadBody body;
    OK(tread_engine_create(&host, NULL, &engine));
    tread_engine_describe(engine, make_slippery, &grip);
    OK(tread_engine_sync(engine));
    OK(tread_query_create(tread_engine_scene(engine), NULL, &query));
    EXPECT(cast_down(query, 0).body == CRATE_ID && tread_engine_world(engine) != NULL);
    OK(tread_engine_read(engine, CRATE_ID, &body));
    OK(tread_engine_apply(
        engine,
        &(TreadForces){.dt = 0.5, .count = 1, .items = {{.body = CRATE_ID, .force = {6, 0, 0}}}}));
    OK(tread_engine_publish(engine, &character));
    EXPECT(body.grip == grip && crate_engine.pushed == 3 && crate_engine.proxy_radius > 0);
    OK(tread_engine_unpublish(engine, character.id));
    EXPECT(crate_engine.proxy_radius == 0);
    tread_query_destroy(query);
    tread_engine_destroy(engine);
}

FROZEN_TEST(use_scenes) {
    Fixture fixture = open_fixture();
    use_bodies(&fixture);
    use_queries(fixture.query);
    close_fixture(&fixture);
    use_own_scene();
    use_own_engine();
}
