/* Plays one game that reaches every allocation of the core, and refuses each allocation in turn. */
#include "support/test.h"

#define DT (1.0 / 60)

/* This count is larger than the initial capacity of any buffer in the core. */
#define MANY 80

/* Makes a call, and repeats it once if the allocator refused it. The call must then succeed. */
#define RETRY(...)                                                                                 \
    do {                                                                                           \
        const TreadStatus first = (__VA_ARGS__);                                                   \
        assert_ok(first.code == TREAD_NO_MEMORY ? (__VA_ARGS__) : first);                          \
    } while (0)

#define SIDE 48

/* Makes a mesh of triangles so small that a query's scratch memory must grow. */
static TreadStatus make_gravel(const TreadAllocator *allocator, TreadMesh **mesh) {
    static float corners[SIDE * SIDE][18];
    for (size_t cell = 0; cell < COUNT_OF(corners); cell++) {
        const size_t row = cell / SIDE;
        const float x = (float)(cell % SIDE) - SIDE / 2.0F;
        const float z = (float)row - SIDE / 2.0F;
        const float square[18] = {x,     0, z, x + 1, 0, z,     x, 0, z + 1,
                                  x + 1, 0, z, x + 1, 0, z + 1, x, 0, z + 1};
        memcpy(corners[cell], square, sizeof square);
    }
    return tread_mesh_create(&(TreadTriangles){corners, .vertex_count = 6 * SIDE * SIDE}, allocator,
                             mesh);
}

/* The next five callbacks are a mock engine. Its bodies are many pebbles under the gravel, each a
 * convex hull without faces. */
static void find_pebbles(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    (void)context;
    (void)box;
    for (uint64_t pebble = MANY; pebble > 0; pebble--) {
        found(finder, TREAD_ENGINE_ID_BIT | pebble, pebble);
    }
}

static void read_pebble(void *context, uint64_t handle, TreadBody *body) {
    (void)context;
    body->pose.position = xyz(0.001 * (double)handle, -0.2, 0);
}

static bool gather_pebble(void *context, uint64_t handle, const TreadBody *body,
                          const TreadBox *box, TreadSink *sink) {
    (void)context;
    (void)handle;
    (void)box;
    static const float points[] = {0, 0, 0, 0.1F, 0, 0, 0, 0.1F, 0, 0, 0, 0.1F};
    const TreadConvex pebble = tread_hull(points, 4);
    return tread_sink_convex(sink, body, &pebble);
}

static void push_pebble(void *context, uint64_t handle, const TreadForce *force, double dt) {
    (void)context;
    FAIL_TEST("pebble %d was pushed by %g N s", (int)handle, tread_length(force->force) * dt);
}

static bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    (void)is_resized;
    proxy->id = proxy->id != TREAD_NO_BODY ? proxy->id : ++*(TreadBodyId *)context;
    return true;
}

typedef struct Game {
    TreadAllocator allocator;
    TreadBodyId last_proxy;
    TreadEngine *engine;
    TreadMesh *gravel, *hill;
    TreadQuery *query;
} Game;

static void build(Game *game) {
    static const float heights[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    const bool holes[1] = {false};
    const TreadHost host = {find_pebbles, read_pebble, gather_pebble,
                            push_pebble,  place_proxy, .context = &game->last_proxy};
    const TreadConvex hull = tread_hull(heights, 4);
    TreadBody body = tread_default_body();
    RETRY(tread_engine_create(&host, &game->allocator, &game->engine));
    RETRY(tread_engine_sync(game->engine));
    RETRY(make_gravel(&game->allocator, &game->gravel));
    RETRY(tread_mesh_create_height_field(&(TreadHeightField){heights, 2, 2, holes},
                                         &game->allocator, &game->hill));
    TreadWorld *world = tread_engine_world(game->engine);
    RETRY(tread_world_add_mesh(world, &body, game->gravel, xyz(0.03, 1, 0.03), NULL));
    body.pose.position = xyz(9, 0, 0);
    RETRY(tread_world_add_mesh(world, &body, game->hill, xyz(1, 1, 1), NULL));
    RETRY(tread_world_add_convex(world, &body, &hull, NULL));
    for (TreadBodyId id = 1; id <= MANY / 4; id++) {
        const TreadCharacter other = {
            id, 1, xyz((double)id, 0, 9), xyz(0, 1, 0), .radius = 0.4, .height = 2};
        RETRY(tread_engine_publish(game->engine, &other));
    }
}

/* Replaces the query with a new one, so that the next call must grow the query's scratch memory. */
static TreadQuery *cold_query(Game *game) {
    tread_query_destroy(game->query);
    RETRY(tread_query_create(tread_engine_scene(game->engine), &game->allocator, &game->query));
    return game->query;
}

static uint64_t play_walker(Game *game) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalker walker;
    TreadQuery *query = cold_query(game);
    RETRY(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, 0, 0)), query));
    query = cold_query(game);
    RETRY(tread_walker_step(&walker, &tuning, &(TreadWalkerCommand){.forward = 1}, query, DT));
    assert_that(walker.mover.ground.touching);
    return tread_walker_hash(&walker);
}

static uint64_t play_hover(Game *game) {
    const TreadHoverTuning tuning = tread_hover_default_tuning();
    TreadBody body = tread_default_body();
    TreadHover hover;
    TreadQuery *query = cold_query(game);
    RETRY(tread_hover_spawn(&hover, &tuning, tread_spawn_at(xyz(0, 0, 0)), query, &body.pose));
    body.id = MANY;
    body.kind = TREAD_KIND_LOOSE;
    body.rigid = (TreadRigid){.centre = body.pose.position, .inverse_mass = 1 / tuning.mass};
    query = cold_query(game);
    RETRY(tread_hover_step(&hover, &tuning, &(TreadHoverCommand){.forward = 1}, &body, query, DT));
    return tread_hover_hash(&hover);
}

static uint64_t play_rig(Game *game) {
    const TreadXrTuning tuning = tread_xr_default_tuning();
    const TreadXrPose head = {pose_at(xyz(0, 1.7, 0)), TREAD_XR_TRACKED};
    const TreadXrCommand command = {{head, head, head}, .has_focus = true, .forward = 1};
    TreadXr rig;
    TreadQuery *query = cold_query(game);
    RETRY(tread_xr_spawn(&rig, &tuning, tread_spawn_at(xyz(0, 0, 0)), head, query));
    query = cold_query(game);
    RETRY(tread_xr_step(&rig, &tuning, &command, query, DT));
    return tread_xr_hash(&rig);
}

static uint64_t play_car(Game *game) {
    const TreadCarTuning tuning = tread_car_default_tuning();
    TreadCar car;
    TreadQuery *query = cold_query(game);
    RETRY(tread_car_spawn(&car, &tuning, tread_spawn_at(xyz(0, 0, 0)), query));
    query = cold_query(game);
    RETRY(tread_car_step(&car, &tuning, &(TreadCarCommand){.throttle = 1}, query, DT));
    return tread_car_hash(&car);
}

static uint64_t cast_and_overlap(Game *game) {
    const TreadConvex ball = tread_sphere(0.6);
    const TreadFilter all = tread_default_filter();
    TreadHit hit;
    uint32_t count;
    TreadQuery *query = cold_query(game);
    RETRY(tread_cast_convex(query, &ball, pose_at(xyz(0, 1, 0)), xyz(0, -1, 0), all, &hit));
    assert_near(hit.fraction, 0.4, 1e-4);
    query = cold_query(game);
    RETRY(tread_overlap(query, &ball, pose_at(xyz(0, 0, 0)), all, NULL, 0, &count));
    return count;
}

static uint64_t play(AllocationCounter *counter) {
    Game game = {counting_allocator(counter), .last_proxy = TREAD_ENGINE_ID_BIT | MANY};
    uint64_t outcome = 0;
    build(&game);
    EACH(__typeof__(&cast_and_overlap), part, play_walker, play_hover, play_rig, play_car,
         cast_and_overlap) {
        outcome ^= (*part)(&game);
    }
    tread_query_destroy(game.query);
    tread_engine_destroy(game.engine);
    tread_mesh_destroy(game.gravel);
    tread_mesh_destroy(game.hill);
    assert_int_equal(counter->bytes, 0);
    return outcome;
}

TEST(any_allocation_can_fail_and_be_tried_again_to_the_same_end) {
    AllocationCounter plenty = {0};
    const uint64_t expected = play(&plenty);
    assert_between((double)plenty.allocations, 80, 400);
    for (size_t refused = 1; refused <= plenty.allocations; refused++) {
        describe_case("allocation %zu", refused);
        assert_int_equal(play(&(AllocationCounter){.refuse_at = refused}), expected);
    }
}
