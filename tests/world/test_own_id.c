/* A controller ignores its own body, but never a part of the level that has the same id. */
#include "support/scene/any_controller.h"

enum { OWN_ID = 7, FLOOR_ID };

static void add_floor_at(const AnyController *any, TreadBodyId id, TreadKind kind, double y) {
    any_add_box(any, id, kind, xyz(0, y - 0.5, 0), xyz(200, 1, 200));
}

TEST(a_floor_with_the_spawns_id_holds_whether_near_far_or_added_later) {
    EACH(ControllerType, type, A_WALKER, AN_XR_RIG, A_CAR)
        EACH(double, depth, 0, 1, 40)
            EACH(bool, is_added_later, false, true) {
                describe_case("controller %d, %g m down", *type, *depth);
                const TreadKind kind = *depth == 1 ? TREAD_KIND_ONE_WAY : TREAD_KIND_SOLID;
                AnyController any = any_open(*type);
                if (!*is_added_later) {
                    add_floor_at(&any, OWN_ID, kind, -*depth);
                }
                assert_ok(any_spawn(&any, OWN_ID, xyz(0, 0.01, 0)));
                if (*is_added_later) {
                    add_floor_at(&any, OWN_ID, kind, -*depth);
                }
                any_run(&any, 300);
                assert_that(any.grounded);
                assert_near(any.feet.y, -*depth, 0.01);
                assert_fails(any_publish(&any), TREAD_BAD_BODY_ID, "id already");
                any_close(&any);
            }
}

TEST(a_hover_names_a_floor_that_has_its_id_before_it_falls_through) {
    AnyController any = any_open(A_HOVER);
    add_floor_at(&any, OWN_ID, TREAD_KIND_SOLID, 0);
    assert_fails(any_spawn(&any, OWN_ID, xyz(0, 0, 0)), TREAD_BAD_BODY_ID, "own id");
    assert_ok(any_spawn(&any, OWN_ID, xyz(0, 40, 0)));
    while (any_step(&any).code == TREAD_OK) {
        assert_between(any.feet.y, 0, 41);
    }
    assert_fails(any_step(&any), TREAD_BAD_BODY_ID, "own id");
    any_close(&any);
}

TEST(every_controller_respawns_and_moves_inside_its_own_published_body) {
    EACH_CONTROLLER(type) {
        describe_case("controller %d", *type);
        AnyController any = any_open(*type);
        add_floor_at(&any, FLOOR_ID, TREAD_KIND_SOLID, 0);
        for (int life = 0; life < 2; life++) {
            assert_ok(any_spawn(&any, OWN_ID, xyz(0, 0, 0)));
            assert_ok(any_publish(&any));
        }
        any.command.forward = 1;
        for (int tick = 0; tick < 60; tick++) {
            assert_int_equal(any_run(&any, 1) & (TREAD_EVENT_HIT | TREAD_EVENT_CRUSH), 0);
            assert_ok(any_publish(&any));
            assert_vec_near(any.feet, xyz(0, 0, any.feet.z), 0.02);
        }
        assert_between(any.feet.z, -20, -1);
        any_close(&any);
    }
}

TEST(a_rig_teleports_onto_a_floor_that_has_its_id) {
    AnyController any = any_open(AN_XR_RIG);
    add_floor_at(&any, OWN_ID, TREAD_KIND_SOLID, 0);
    assert_ok(any_spawn(&any, OWN_ID, xyz(0, 0, 0)));
    const TreadFilter filter = any.state.rig.mover.filter;
    tread_button_set(&any.xr_command.teleport, true);
    any_run(&any, 1);
    tread_button_set(&any.xr_command.teleport, false);
    assert_that(any_run(&any, 1) & TREAD_EVENT_TELEPORT);
    assert_int_equal(any.state.rig.mover.filter.kinds, filter.kinds);
    any_close(&any);
}
