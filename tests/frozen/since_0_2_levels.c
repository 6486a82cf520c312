/* Uses the API for names and levels that release 0.2.0 added. */
#include "frozen.h"
#include "types.h"

#include <tread/level.h>

FIELD(TreadHints, role, TreadRole);
FIELD(TreadHints, surface, TreadRole);
FIELD(TreadHints, is_hidden, bool);
FIELD(TreadHints, is_convex, bool);

FIELD(TreadPart, surface, TreadRole);
FIELD(TreadPart, is_hidden, bool);
FIELD(TreadPart, is_convex, bool);
FIELD(TreadPart, yaw, double);

FROZEN_TEST(suffixes_combine_and_hold_for_children) {
    const TreadHints deck = tread_name_hints("Deck-oneway-ice", NULL);
    const TreadHints plank = tread_name_hints("Plank-colonly", &deck);
    EXPECT(deck.role == TREAD_ROLE_ONE_WAY && deck.surface == TREAD_ROLE_ICE && !deck.is_hidden);
    EXPECT(plank.role == TREAD_ROLE_ONE_WAY && plank.surface == TREAD_ROLE_ICE && plank.is_hidden);
    EXPECT(tread_name_hints("UCX_Rock_01", NULL).is_convex);
}

FROZEN_TEST(a_level_names_its_spawn_and_what_blocks_it) {
    static const float corners[] = {-1, 0, 0, 1, 0, 0, 0, 3, 0};
    const TreadPart wall = {.name = "wall", .corners = corners, .triangle_count = 1};
    const TreadPart marker = {.name = "spawn", .role = TREAD_ROLE_SPAWN, .yaw = 1};
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadLevel *level;
    EXPECT(tread_level_create(&level, NULL) && tread_level_add(level, &wall, NULL));
    EXPECT(tread_level_spawn(level) == NULL && tread_level_warning(level, 0) == NULL);
    EXPECT(tread_level_add(level, &marker, NULL) && tread_level_spawn(level)->yaw == 1);
    EXPECT(strcmp(tread_level_obstacle(level, &tuning, marker.position)->name, "wall") == 0);
    EXPECT(tread_level_obstacle(level, &tuning, tread_vec3(0, 0, 5)) == NULL);
    tread_level_destroy(level);
}
