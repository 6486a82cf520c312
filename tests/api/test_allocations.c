/* Plays one game that reaches every allocation of the core, and refuses each allocation in turn. */
#include "support/test.h"

#define DT (1.0 / 60)

/* This count is larger than the initial capacity of any buffer in the core. */
#define MANY 80

/* Makes a call, and repeats it once if the allocator refused it. The call must then succeed. The
 * refusal must have left `state` as it was, and `is_unchanged` true. */
#define RETRY_IF(state, is_unchanged, ...)                                                         \
    do {                                                                                           \
        unsigned char before[sizeof(__typeof__(state))];                                           \
        memcpy(before, &(state), sizeof before);                                                   \
        TreadStatus status = (__VA_ARGS__);                                                        \
        if (status.code == TREAD_NO_MEMORY) {                                                      \
            assert_fails(status, TREAD_NO_MEMORY, "out of memory");                                \
            assert_memory_equal(before, &(state), sizeof before);                                  \
            assert_that(is_unchanged);                                                             \
            status = (__VA_ARGS__);                                                                \
        }                                                                                          \
        assert_ok(status);                                                                         \
    } while (0)
#define RETRY(state, ...) RETRY_IF(state, true, __VA_ARGS__)

/* Makes a call that takes `game->query`, with a query whose scratch memory must grow. */
#define RETRY_COLD(state, ...)                                                                     \
    do {                                                                                           \
        renew_query(game);                                                                         \
        RETRY(state, __VA_ARGS__);                                                                 \
    } while (0)

#define SIDE 48

static const TreadMaterial MATERIALS[] = {{1, 1, 0}, {2, 0.5, 0.5}};

/* Makes a mesh of two materials, with triangles so small that a query's scratch memory must grow.
 */
static TreadStatus make_gravel(const TreadAllocator *allocator, TreadMesh **mesh) {
    static float corners[SIDE * SIDE][18];
    static uint8_t materials[2 * SIDE * SIDE];
    for (size_t cell = 0; cell < COUNT_OF(corners); cell++) {
        const size_t row = cell / SIDE;
        const float x = (float)(cell % SIDE) - SIDE / 2.0F;
        const float z = (float)row - SIDE / 2.0F;
        const float square[18] = {x,     0, z, x + 1, 0, z,     x, 0, z + 1,
                                  x + 1, 0, z, x + 1, 0, z + 1, x, 0, z + 1};
        memcpy(corners[cell], square, sizeof square);
        materials[2 * cell] = materials[2 * cell + 1] = row % 2;
    }
    return tread_mesh_create_with_materials(
        &(TreadTriangles){corners, .vertex_count = 6 * SIDE * SIDE},
        (TreadMaterials){MATERIALS, 2, materials}, allocator, mesh);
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

#define SMALL_MESHES 3

typedef struct Game {
    TreadAllocator allocator;
    TreadBodyId last_proxy;
    TreadEngine *engine;
    TreadWorld *world;
    TreadMesh *gravel, *meshes[SMALL_MESHES];
    TreadQuery *query;
} Game;

static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};

static void make_meshes(Game *game) {
    const TreadAllocator *allocator = &game->allocator;
    const TreadHeightField field = {CORNERS, 3, 2, (const bool[]){false, true}};
    const TreadMaterials materials = {MATERIALS, 2, (const uint8_t[]){1, 0}};
    TreadMesh **meshes = game->meshes;
    RETRY(game->gravel, make_gravel(allocator, &game->gravel));
    RETRY(meshes[0],
          tread_mesh_create(&(TreadTriangles){CORNERS, .vertex_count = 3}, allocator, &meshes[0]));
    RETRY(meshes[1], tread_mesh_create_height_field(&field, allocator, &meshes[1]));
    RETRY(meshes[2],
          tread_mesh_create_height_field_with_materials(&field, materials, allocator, &meshes[2]));
}

static bool has_body(const Game *game, TreadBodyId id) {
    return tread_world_get(game->world, id, &(TreadBody){0}).code == TREAD_OK;
}

/* The world chooses each id, so a refused call that left a body behind would change the next. */
static void add_bodies(Game *game) {
    const TreadConvex hull = tread_hull(CORNERS, 4);
    TreadShape shapes[MANY / 4];
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        shapes[i] = i < SMALL_MESHES ? (TreadShape){.mesh = game->meshes[i], .scale = xyz(1, 1, 1)}
                                     : (TreadShape){.convex = i % 2 ? hull : tread_sphere(0.4)};
        shapes[i].pose = pose_at(xyz(3 * (double)i, 0, 0));
    }
    TreadBody body = tread_default_body();
    TreadBodyId first = TREAD_NO_BODY;
    TreadBodyId id = TREAD_NO_BODY;
    RETRY(first,
          tread_world_add_mesh(game->world, &body, game->gravel, xyz(0.03, 1, 0.03), &first));
    body.pose.position = xyz(9, 0, 0);
    RETRY(id, tread_world_add_convex(game->world, &body, &hull, &id));
    RETRY(id, tread_world_add_compound(game->world, &body, shapes, COUNT_OF(shapes), &id));
    body.kind = TREAD_KIND_ONE_WAY;
    body.pose.position = xyz(0, -0.05, 0);
    RETRY(id, tread_world_add_mesh(game->world, &body, game->gravel, xyz(0.03, 1, 0.03), &id));
    assert_int_equal(id, first + 3);
}

/* The car changes its size, so that it is published anew. */
static void publish_others(Game *game) {
    TreadBody car = tread_default_body();
    car.id = MANY / 2;
    car.kind = TREAD_KIND_CAR;
    car.pose.position = xyz(0, 0, -9);
    car.rigid = (TreadRigid){.centre = car.pose.position, .inverse_mass = 0.01};
    const TreadConvex boxes[] = {tread_box(xyz(1, 1, 2)), tread_box(xyz(2, 1, 4))};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        RETRY_IF(game->last_proxy, has_body(game, car.id) == (i > 0),
                 tread_engine_publish_car(game->engine, &car, &boxes[i]));
    }
    for (TreadBodyId id = 1; id <= MANY / 4; id++) {
        const TreadCharacter other = {
            id, 1, xyz((double)id, 0, 9), xyz(0, 1, 0), .radius = 0.4, .height = 2};
        RETRY_IF(game->last_proxy, tread_world_remove(game->world, id).code == TREAD_BAD_BODY_ID,
                 tread_engine_publish(game->engine, &other));
    }
}

static void build(Game *game) {
    const TreadHost host = {find_pebbles, read_pebble, gather_pebble,
                            push_pebble,  place_proxy, .context = &game->last_proxy};
    TreadBody pebble;
    RETRY(game->engine, tread_engine_create(&host, &game->allocator, &game->engine));
    RETRY_IF(game->engine,
             tread_engine_read(game->engine, TREAD_ENGINE_ID_BIT | 1U, &pebble).code != TREAD_OK,
             tread_engine_sync(game->engine));
    game->world = tread_engine_world(game->engine);
    make_meshes(game);
    add_bodies(game);
    publish_others(game);
}

static void renew_query(Game *game) {
    tread_query_destroy(game->query);
    RETRY(game->query,
          tread_query_create(tread_engine_scene(game->engine), &game->allocator, &game->query));
}

/* Each part of the game returns a hash of its results. */
static uint64_t hash_of(TreadVec3 result) {
    TreadMover mover = tread_default_mover();
    mover.position = result;
    return tread_mover_hash(&mover);
}

#define SPAWN tread_spawn_at(xyz(0, 0, 0))

static uint64_t play_walker(Game *game) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadWalkerCommand command = {.forward = 1};
    struct {
        TreadWalker walker;
        TreadReport report;
    } out = {0};
    TreadWalker *walker = &out.walker;
    RETRY_COLD(out, tread_walker_spawn(walker, &tuning, SPAWN, game->query));
    RETRY_COLD(out, tread_walker_step(walker, &tuning, &command, game->query, DT));
    RETRY_COLD(
        out, tread_walker_step_and_report(walker, &tuning, &command, game->query, DT, &out.report));
    assert_that(walker->mover.ground.touching && out.report.count > 0);
    return tread_walker_hash(walker) + hash_of(out.report.collisions[0].point);
}

static uint64_t play_mover(Game *game) {
    const TreadMoverTuning capsule = {0.4, 1.8, 0.3, 45, false};
    struct {
        TreadMover mover;
        TreadReport report;
        TreadForces forces;
    } out = {.mover = tread_default_mover()};
    TreadMover *mover = &out.mover;
    RETRY_COLD(out, tread_mover_place(mover, &capsule, xyz(0, 0, 0), game->query));
    RETRY_COLD(out, tread_mover_move_and_report(mover, &capsule, xyz(0.1, 0, 0), game->query, DT,
                                                &out.report));
    RETRY_COLD(out, tread_mover_forces(mover, &capsule, (TreadPush){xyz(6, 0, 0), 100, 10},
                                       game->query, DT, &out.forces));
    return tread_mover_hash(mover) + hash_of(out.report.velocity);
}

/* The capsule is beside the gravel, whose edge is at its chest. */
static uint64_t probe(Game *game) {
    const TreadMoverTuning capsule = {0.4, 1.8, 0.3, 45, false};
    const TreadVec3 ahead = xyz(0, 0, -1);
    TreadMover mover = tread_default_mover();
    mover.position = xyz(0, -1.2, 1.2);
    TreadHit wall = {0};
    TreadHit ground = {0};
    TreadLedge ledge = {0};
    RETRY_COLD(wall, tread_probe_wall(&mover, &capsule, ahead, 1, game->query, &wall));
    RETRY_COLD(ground, tread_probe_ground(&mover, &capsule, xyz(0, 1, 0), 2, game->query, &ground));
    RETRY_COLD(ledge, tread_probe_ledge(&mover, &capsule, (TreadLedgeSearch){ahead, 1, 0.5, 2},
                                        game->query, &ledge));
    assert_that(ground.found && ledge.found);
    return hash_of(wall.point) + hash_of(ground.point) + hash_of(ledge.point);
}

static uint64_t play_hover(Game *game) {
    const TreadHoverTuning tuning = tread_hover_default_tuning();
    const TreadHoverCommand command = {.forward = 1};
    struct {
        TreadHover hover;
        TreadBody body;
        TreadReport report;
    } out = {.body = tread_default_body()};
    TreadBody *body = &out.body;
    RETRY_COLD(out, tread_hover_spawn(&out.hover, &tuning, SPAWN, game->query, &body->pose));
    body->id = MANY;
    body->kind = TREAD_KIND_LOOSE;
    body->rigid = (TreadRigid){.centre = body->pose.position, .inverse_mass = 1 / tuning.mass};
    RETRY_COLD(out, tread_hover_step(&out.hover, &tuning, &command, body, game->query, DT));
    RETRY_COLD(out, tread_hover_step_and_report(&out.hover, &tuning, &command, body, game->query,
                                                DT, &out.report));
    return tread_hover_hash(&out.hover) + out.report.count;
}

static uint64_t play_rig(Game *game) {
    const TreadXrTuning tuning = tread_xr_default_tuning();
    const TreadXrPose head = {pose_at(xyz(0, 1.7, 0)), TREAD_XR_TRACKED};
    const TreadXrPose hand = {{xyz(0, 0.05, 0), rotation_about(xyz(1, 0, 0), -80)},
                              TREAD_XR_TRACKED};
    const TreadXrCommand command = {
        {head, hand, hand}, .has_focus = true, .forward = 1, .grips = {{true, 1}}};
    TreadXr rig = {0};
    TreadXrArc arc = {0};
    RETRY_COLD(rig, tread_xr_spawn(&rig, &tuning, SPAWN, head, game->query));
    RETRY_COLD(rig, tread_xr_step(&rig, &tuning, &command, game->query, DT));
    RETRY_COLD(arc, tread_xr_aim(&rig, &tuning, &command, game->query, &arc));
    return tread_xr_hash(&rig) + hash_of(arc.feet);
}

static uint64_t play_car(Game *game) {
    const TreadCarTuning tuning = tread_car_default_tuning();
    TreadCar car = {0};
    RETRY_COLD(car, tread_car_spawn(&car, &tuning, SPAWN, game->query));
    RETRY_COLD(car,
               tread_car_step(&car, &tuning, &(TreadCarCommand){.throttle = 1}, game->query, DT));
    return tread_car_hash(&car);
}

static uint64_t draw(Game *game) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadClock clock = tread_clock(60);
    const TreadPose feet = pose_at(xyz(0, 0, 0));
    const TreadSubject subject = {{feet, feet, feet.rotation, feet.rotation, .height = 1},
                                  .radius = 0.3};
    struct {
        TreadFollowCamera camera;
        TreadView view;
    } out = {.camera = tread_default_follow_camera()};
    out.camera.look.pitch = 1.2; /* The boom runs into the gravel. */
    TreadFigure figure = {0};
    TreadHit hit = {0};
    RETRY_COLD(out,
               tread_follow_view(&out.camera, &tuning, &subject, &clock, game->query, &out.view));
    assert_ok(tread_figure_update(&figure, &tuning, &subject, &clock));
    RETRY_COLD(hit, tread_figure_foothold(&figure, xyz(0.1, 0, 0), game->query,
                                          tread_default_filter(), &hit));
    assert_that(hit.found && out.view.pose.position.y > 0);
    return hash_of(out.view.pose.position) + hash_of(hit.point);
}

static uint64_t cast_and_overlap(Game *game) {
    const TreadConvex ball = tread_sphere(0.6);
    const TreadFilter all = tread_default_filter();
    TreadHit hit = {0};
    uint32_t count = 0;
    RETRY_COLD(hit, tread_cast_convex(game->query, &ball, pose_at(xyz(0, 1, 0)), xyz(0, -1, 0), all,
                                      &hit));
    assert_near(hit.fraction, 0.4, 1e-4);
    RETRY_COLD(count,
               tread_overlap(game->query, &ball, pose_at(xyz(0, 0, 0)), all, NULL, 0, &count));
    return count;
}

#define IDLERS 12

/* More states stand idle than a query's memo has room for at first. A memo that cannot grow fails
 * no step. Only a world's own scene has a memo. */
static uint64_t stand_idle(Game *game) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadCarTuning car_tuning = tread_car_default_tuning();
    const TreadConvex slab = tread_box(xyz(9, 1, 9));
    const TreadSpawn spawn = tread_spawn_at(xyz(0, 0.5, 30));
    TreadBody floor = tread_default_body();
    floor.pose.position.z = 30;
    TreadQuery *query = NULL;
    struct {
        TreadWalker walker;
        TreadCar car;
    } idlers[IDLERS] = {0};
    RETRY(floor.id, tread_world_add_convex(game->world, &floor, &slab, &floor.id));
    RETRY(query, tread_query_create(tread_world_scene(game->world), &game->allocator, &query));
    const AllocationCounter *counter = game->allocator.context;
    const size_t allocations = counter->allocations;
    uint64_t hash = 0;
    for (size_t i = 0; i < IDLERS; i++) {
        TreadWalker *walker = &idlers[i].walker;
        TreadCar *car = &idlers[i].car;
        assert_ok(tread_walker_spawn(walker, &tuning, spawn, query));
        assert_ok(tread_car_spawn(car, &car_tuning, spawn, query));
        for (int tick = 0; tick < 6; tick++) {
            assert_ok(tread_walker_step(walker, &tuning, &(TreadWalkerCommand){0}, query, DT));
            assert_ok(tread_car_step(car, &car_tuning, &(TreadCarCommand){0}, query, DT));
        }
        hash += tread_walker_hash(walker) + tread_car_hash(car);
    }
    assert_that(counter->allocations > allocations);
    tread_query_destroy(query);
    return hash;
}

typedef uint64_t Part(Game *game);

/* Builds the scene and plays one part. The count of allocations starts after the building, unless
 * `counts_building`. */
static uint64_t play(Part *part, bool counts_building, AllocationCounter *counter) {
    const size_t refuse_at = counter->refuse_at;
    Game game = {counting_allocator(counter), .last_proxy = TREAD_ENGINE_ID_BIT | MANY};
    counter->refuse_at = counts_building ? refuse_at : 0;
    build(&game);
    counter->allocations = counts_building ? counter->allocations : 0;
    counter->refuse_at = refuse_at;
    const uint64_t outcome = part(&game);
    tread_query_destroy(game.query);
    tread_engine_destroy(game.engine);
    tread_mesh_destroy(game.gravel);
    for (size_t i = 0; i < SMALL_MESHES; i++) {
        tread_mesh_destroy(game.meshes[i]);
    }
    assert_int_equal(counter->bytes, 0);
    return outcome;
}

static void refuse_each(Part *part, bool counts_building) {
    AllocationCounter plenty = {0};
    const uint64_t expected = play(part, counts_building, &plenty);
    assert_between((double)plenty.allocations, 8, 400);
    for (size_t refused = 1; refused <= plenty.allocations; refused++) {
        describe_case("allocation %zu", refused);
        AllocationCounter counter = {.refuse_at = refused};
        assert_int_equal(play(part, counts_building, &counter), expected);
    }
}

TEST(building_a_scene_can_be_tried_again_to_the_same_end) { refuse_each(cast_and_overlap, true); }
TEST(a_walker_can_try_again) { refuse_each(play_walker, false); }
TEST(a_mover_can_try_again) { refuse_each(play_mover, false); }
TEST(a_probe_can_try_again) { refuse_each(probe, false); }
TEST(a_hover_character_can_try_again) { refuse_each(play_hover, false); }
TEST(a_rig_can_try_again) { refuse_each(play_rig, false); }
TEST(a_car_can_try_again) { refuse_each(play_car, false); }
TEST(a_follow_camera_and_a_foothold_can_try_again) { refuse_each(draw, false); }
TEST(a_memo_that_cannot_grow_changes_no_result) { refuse_each(stand_idle, false); }
