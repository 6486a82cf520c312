/* Tests the walker among more volumes than its list or one batch of the world's holds. */
#include "support/test.h"

#define SENSORS 1000

static void add_volume(TreadWorld *world, TreadBodyId id, TreadKind kind, double x) {
    TreadBody body = tread_default_body();
    const TreadConvex ball = tread_sphere(2);
    body.id = id;
    body.kind = kind;
    body.pose.position = xyz(x, 0, x);
    assert_ok(tread_world_add_convex(world, &body, &ball, NULL));
}

static bool is_inside(const TreadVolumes *volumes, TreadBodyId id) {
    for (uint32_t i = 0; i < volumes->count; i++) {
        if (volumes->visits[i].body == id) {
            return !volumes->visits[i].has_left;
        }
    }
    return false;
}

TEST(a_full_list_keeps_its_volumes_and_still_finds_every_kind) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadWalkerCommand command = {0};
    TreadWalker walker;
    add_volume(world, 5000, TREAD_KIND_SENSOR, 0);
    assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, 0, 0)), query));
    assert_ok(tread_walker_step(&walker, &tuning, &command, query, 0.01));

    Random random = {1};
    for (TreadBodyId i = 0; i < SENSORS; i++) {
        add_volume(world, 1 + i * 7919 % SENSORS, TREAD_KIND_SENSOR,
                   random_between(&random, -1, 1));
    }
    add_volume(world, 4000, TREAD_KIND_WATER, 0);
    add_volume(world, 4001, TREAD_KIND_LADDER, 2.2); /* Only its bounds reach the walker. */
    assert_ok(tread_walker_step(&walker, &tuning, &command, query, 0.01));
    const TreadVolumes *volumes = &walker.mover.volumes;
    assert_that(volumes->has_more && is_inside(volumes, 5000));
    assert_int_equal(volumes->kinds, TREAD_KIND_SENSOR | TREAD_KIND_WATER);
    for (TreadBodyId id = 1; id < TREAD_MAX_VISITS; id++) {
        assert_that(is_inside(volumes, id));
    }
    tread_query_destroy(query);
    tread_world_destroy(world);
}
