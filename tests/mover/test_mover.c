/* Tests the public mover, on a custom scene that is written as a user would write one. */
#include "support/test.h"

static const TreadMoverTuning CAPSULE = {0.3, 1.2, 0.25, 45, false};

typedef enum Fault { NO_FAULT, BAD_VERTEX, BAD_POSE, NO_MESH } Fault;

/* Gathers a floor of two triangles, and a convex block without faces. The box and the filter are
 * ignored. */
static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    (void)box;
    (void)filter;
    const Fault fault = *(const Fault *)context;
    const float ground[] = {
        -1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, 1, -1, fault == BAD_VERTEX ? NAN : 0, 1};
    TreadConvex block = tread_box(xyz(4, 4, 4));
    TreadBody body = tread_default_body();
    TreadBox wanted;
    block.face_count = 0;
    body.id = 1;
    body.pose.position.x = fault == BAD_POSE ? INFINITY : 0;
    if ((fault == NO_MESH || tread_sink_mesh(sink, &body, xyz(50, 1, 50), &wanted)) &&
        tread_sink_triangles(sink, ground, 2)) {
        body.id = 2;
        body.pose.position = xyz(5, 0, 0);
        tread_sink_convex(sink, &body, &block);
    }
}

static TreadQuery *open_scene(Fault *fault, TreadMover *mover) {
    TreadQuery *query = NULL;
    *mover = tread_default_mover();
    assert_ok(tread_query_create((TreadScene){gather, fault, NULL}, NULL, &query));
    assert_ok(tread_mover_place(mover, &CAPSULE, xyz(0, 0, 0), query));
    return query;
}

TEST(slides_along_a_wall_and_loses_only_the_velocity_into_it) {
    Fault fault = NO_FAULT;
    TreadMover mover;
    TreadQuery *query = open_scene(&fault, &mover);
    mover.velocity = xyz(4, -1, 1);
    assert_ok(tread_mover_move(&mover, &CAPSULE, xyz(4, -1, 1), query, 1));
    assert_vec_near(mover.position, xyz(2.7, 0, 1), 0.002);
    assert_vec_near(mover.velocity, xyz(0, 0, 1), 1e-5);
    assert_that(mover.ground.touching && mover.ground.body == 1 && mover.obstacle.touching &&
                mover.obstacle.body == 2);
    assert_ok(tread_mover_move(&mover, &CAPSULE, xyz(0, 3, 0), query, 1));
    assert_that(!mover.ground.touching && !mover.obstacle.touching);
    assert_ok(tread_mover_move(&mover, &CAPSULE, xyz(2, 0, 0), query, 1));
    assert_ok(tread_mover_move(&mover, &CAPSULE, xyz(0, -100, 0), query, 1));
    assert_vec_near(mover.position, xyz(4.7, 2, 1), 0.002);
    assert_int_equal(mover.ground.body, 2);
    tread_query_destroy(query);
}

TEST(the_filter_holds_even_if_the_scene_ignores_it) {
    Fault fault = NO_FAULT;
    TreadMover mover;
    TreadQuery *query = open_scene(&fault, &mover);
    mover.filter.ignore = 2;
    assert_ok(tread_mover_move(&mover, &CAPSULE, xyz(5, 0, 0), query, 1));
    assert_near(mover.position.x, 5, 1e-9);
    bool fits = false;
    assert_ok(tread_mover_fits(&mover, &CAPSULE, query, &fits));
    assert_that(fits);
    mover.filter.ignore = TREAD_NO_BODY;
    assert_ok(tread_mover_fits(&mover, &CAPSULE, query, &fits));
    assert_that(!fits);
    tread_query_destroy(query);
}

TEST(does_not_move_through_a_scene_that_answers_with_nonsense) {
    Fault fault = NO_FAULT;
    TreadMover mover;
    TreadQuery *query = open_scene(&fault, &mover);
    const TreadVec3 start = mover.position;
    fault = BAD_VERTEX;
    assert_fails(tread_mover_move(&mover, &CAPSULE, xyz(1, 0, 0), query, 1), TREAD_BAD_GEOMETRY,
                 "vertex");
    fault = BAD_POSE;
    assert_fails(tread_mover_move(&mover, &CAPSULE, xyz(0, 50, 0), query, 1), TREAD_BAD_VALUE,
                 "pose");
    fault = NO_MESH;
    assert_fails(tread_mover_place(&mover, &CAPSULE, xyz(1, 0, 0), query), TREAD_BAD_VALUE,
                 "tread_sink_mesh");
    fault = NO_FAULT;
    assert_fails(tread_mover_move(&mover, &CAPSULE, xyz(NAN, 0, 0), query, 1), TREAD_BAD_VALUE,
                 "displacement");
    assert_fails(tread_mover_move(&mover, &(TreadMoverTuning){0.3, 1.2, 0.25, 90, false},
                                  xyz(1, 0, 0), query, 1),
                 TREAD_BAD_VALUE, "max_slope_degrees");
    assert_that(same_bits(mover.position, start) && mover.ground.touching);
    tread_query_destroy(query);
}

TEST(carries_its_facing_along_as_up_changes) {
    TreadMover mover = tread_default_mover();
    for (int degrees = 0; degrees <= 360; degrees += 30) {
        const TreadQuat turn = rotation_about(xyz(1, 0, 0), degrees);
        assert_ok(tread_mover_set_up(&mover, tread_rotate(turn, xyz(0, 7, 0))));
        assert_vec_near(tread_rotate(mover.frame, xyz(0, 0, -1)), tread_rotate(turn, xyz(0, 0, -1)),
                        1e-12);
    }
    assert_ok(tread_mover_set_up(&mover, xyz(0, -1, 0)));
    assert_vec_near(tread_rotate(mover.frame, xyz(0, 1, -2)), xyz(0, -1, -2), 1e-12);
    assert_fails(tread_mover_set_up(&mover, xyz(0, 0, 0)), TREAD_BAD_VALUE, "up");
}
