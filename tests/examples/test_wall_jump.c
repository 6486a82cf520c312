/* The example's wall jump must work with every preset. The test includes the example's source, to
 * give it other tunings. */
#include "support/test.h"

#include <tread/tunings.h>

int wall_jump_main(void);
#define main wall_jump_main
#include "../../examples/wall_jump.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

static void climb_shaft(Player *player, TreadQuery *query) {
    const TreadMover *mover = &player->walker.mover;
    const TreadWalkerTuning *tuning = &player->tuning;
    double last_height = 0;
    int kicks = 0;
    for (int tick = 0; tick < 180; tick++) {
        bool has_kicked = false;
        assert_ok(play_tick(player, query, &has_kicked));
        assert_int_equal(player->walker.air_jumps, 0);
        if (has_kicked) {
            assert_int_equal(player->walker.events & TREAD_EVENT_JUMP, 0);
            assert_near(mover->velocity.y, KICK_UP * tuning->jump_speed - tuning->gravity / 60,
                        1e-6);
            assert_between(-mover->velocity.x * mover->position.x, 4, 20);
            assert_between(mover->position.y - last_height, kicks > 0 ? 1 : 0, 4);
            last_height = mover->position.y;
            kicks++;
        }
    }
    assert_between(kicks, 4, 12);
}

TEST(each_kick_gains_height_and_spends_no_other_jump_with_any_preset) {
    EACH(const char *, preset, "default", "platformer", "arena") {
        describe_case("%s", *preset);
        TreadTunings tunings;
        TreadError error;
        TreadWorld *world = NULL;
        TreadQuery *query = NULL;
        assert_that(tread_tunings_preset(&tunings, *preset, &error));
        assert_ok(tread_world_create(NULL, &world));
        assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
        add_shaft(world);
        Player player = {.tuning = tunings.walker, .command.right = 1};
        assert_ok(tread_walker_spawn(&player.walker, &player.tuning, tread_spawn_at(xyz(0, 0, 0)),
                                     query));
        climb_shaft(&player, query);
        tread_query_destroy(query);
        tread_world_destroy(world);
    }
}
