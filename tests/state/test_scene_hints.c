/* A scene's `holds` hint and a world's history may save searches, but must change no result. */
#include "support/scene/any_controller.h"
#include "support/scene/sandbox.h"

enum { OWN_ID = 1, FLOOR_ID, CRATE_ID, FIRST_GUEST_ID = 10 };

/* Bodies of these kinds come and go beside the controller. */
static const TreadKind GUESTS[] = {TREAD_KIND_LOOSE,   TREAD_KIND_SOLID, TREAD_KIND_ONE_WAY,
                                   TREAD_KIND_SENSOR,  TREAD_KIND_WATER, TREAD_KIND_LADDER,
                                   TREAD_KIND_GRAVITY, TREAD_KIND_CAR};

/* The first world is new, the second gives no hint, and the third has held every kind of body. */
enum { FRESH, UNHINTED, USED, WORLD_COUNT };

static AnyController open_world(ControllerType type, int history) {
    AnyController any = any_open(type);
    if (history == UNHINTED) {
        TreadScene scene = tread_world_scene(any.world);
        scene.holds = NULL;
        tread_query_destroy(any.query);
        assert_ok(tread_query_create(scene, NULL, &any.query));
    }
    for (size_t i = 0; i < COUNT_OF(GUESTS) && history == USED; i++) {
        any_add_box(&any, FIRST_GUEST_ID, GUESTS[i], xyz(0, 0, 0), xyz(1, 1, 1));
        assert_ok(tread_world_move(any.world, FIRST_GUEST_ID, pose_at(xyz(9, 0, 0))));
        assert_ok(tread_world_remove(any.world, FIRST_GUEST_ID));
    }
    any_add_box(&any, FLOOR_ID, TREAD_KIND_SOLID, xyz(0, -0.5, 0), xyz(400, 1, 400));
    assert_ok(any_spawn(&any, OWN_ID, xyz(0, 0, 0)));
    return any;
}

static void change_world(const AnyController *any, Random *random) {
    assert_ok(tread_world_begin_tick(any->world));
    for (size_t i = 0; i < COUNT_OF(GUESTS); i++) {
        TreadBody body;
        const TreadBodyId id = FIRST_GUEST_ID + i;
        const bool is_there = tread_world_get(any->world, id, &body).code == TREAD_OK;
        if (!is_there && random_chance(random, 0.01)) {
            any_add_box(any, id, GUESTS[i], tread_add(any->feet, xyz(0, 0.6, -1.2)), xyz(1, 1, 1));
        } else if (is_there && random_chance(random, 0.03)) {
            assert_ok(tread_world_remove(any->world, id));
        } else if (is_there && random_chance(random, 0.1)) {
            body.pose.position.z += 0.1;
            assert_ok(tread_world_move(any->world, id, body.pose));
        }
    }
}

static void change_command(TreadWalkerCommand *command, Random *random) {
    size_t count = 0;
    const TreadButtonField *buttons = tread_walker_buttons(&count);
    for (size_t i = 0; i < count; i++) {
        TreadButton *button = (TreadButton *)((char *)command + buttons[i].offset);
        tread_button_set(button, random_chance(random, button->held ? 0.8 : 0.03));
    }
    if (random_chance(random, 0.05)) {
        command->forward = random_between(random, 0, 0.6);
        command->right = random_between(random, -0.2, 0.2);
    }
}

/* Returns every event that was raised. */
static uint32_t play_in_each_world(ControllerType type, uint64_t seed) {
    AnyController worlds[WORLD_COUNT];
    Random randoms[WORLD_COUNT];
    uint32_t events = 0;
    for (int i = 0; i < WORLD_COUNT; i++) {
        worlds[i] = open_world(type, i);
        randoms[i] = (Random){seed};
    }
    for (int tick = 0; tick < 240; tick++) {
        for (int i = 0; i < WORLD_COUNT; i++) {
            change_world(&worlds[i], &randoms[i]);
            change_command(&worlds[i].command, &randoms[i]);
            events |= any_run(&worlds[i], 1);
            if (worlds[i].hash != worlds[FRESH].hash) {
                FAIL_TEST("world %d differs at tick %d", i, tick);
            }
        }
    }
    for (int i = 0; i < WORLD_COUNT; i++) {
        any_close(&worlds[i]);
    }
    return events;
}

TEST(every_controller_gives_the_same_hashes_with_any_hint_and_any_history) {
    const uint64_t first_seed = (uint64_t)environment_number("TREAD_SEED", 1);
    EACH_CONTROLLER(type) {
        uint32_t events = 0;
        for (uint64_t seed = first_seed; seed < first_seed + 30; seed++) {
            describe_case("controller %d, seed %d", *type, (int)seed);
            events |= play_in_each_world(*type, seed);
        }
        const uint32_t carrying =
            *type == A_WALKER || *type == A_HOVER ? TREAD_EVENT_GRAB | TREAD_EVENT_DROP : 0U;
        const uint32_t wanted = TREAD_EVENT_ENTER | TREAD_EVENT_LEAVE | carrying;
        assert_int_equal(events & wanted, wanted);
    }
}

static void tap_grab(AnyController *any) {
    tread_button_set(&any->command.grab, true);
    tread_button_set(&any->command.grab, false);
    any_run(any, 1);
}

/* A game's own scene may stop reporting a kind as soon as its last body has gone. */
static uint32_t holds_crate_if_there(void *world) {
    TreadBody crate;
    return TREAD_KIND_SOLID |
           (tread_world_get(world, CRATE_ID, &crate).code == TREAD_OK ? TREAD_KIND_LOOSE : 0U);
}

TEST(an_old_tap_takes_no_crate_and_a_removed_load_is_dropped) {
    EACH(ControllerType, type, A_WALKER, A_HOVER) {
        AnyController any = open_world(*type, FRESH);
        TreadScene scene = tread_world_scene(any.world);
        scene.holds = holds_crate_if_there;
        tread_query_destroy(any.query);
        assert_ok(tread_query_create(scene, NULL, &any.query));
        any_run(&any, 1);
        tap_grab(&any);
        any_add_box(&any, CRATE_ID, TREAD_KIND_LOOSE, xyz(0, 1, -1.2), xyz(0.6, 0.6, 0.6));
        assert_int_equal(any_run(&any, 5) & TREAD_EVENT_GRAB, 0);
        tap_grab(&any);
        assert_int_equal(any.load, CRATE_ID);
        assert_ok(tread_world_remove(any.world, CRATE_ID));
        assert_that(any_run(&any, 1) & TREAD_EVENT_DROP);
        assert_int_equal(any.load, TREAD_NO_BODY);
        any_close(&any);
    }
}

ENGINE_TEST(an_engine_hints_at_a_body_that_has_moved_since_the_last_sync) {
    const TreadBodyId id = sandbox_add_box(sandbox, pose_at(xyz(0, 3, 0)), xyz(1, 1, 1), -1);
    sandbox_tick(sandbox);
    physics_put(sandbox->physics, id, pose_at(xyz(1, 3, 0)), xyz(0, 0, 0));
    const TreadScene scene = tread_engine_scene(physics_engine(sandbox->physics));
    assert_that(sandbox_read(sandbox, id).has_moved);
    assert_that(scene.holds(scene.context) & TREAD_HOLDS_MOVED);
}
