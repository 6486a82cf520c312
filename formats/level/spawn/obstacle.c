/* Finds the part that is in a capsule's way. It uses a world of its own, because the game's scene
 * may be a physics engine's, whose body ids are not the level's. */
#include <tread/level.h>
#include <tread/vector.h>

/* The capsule grows from its centre in this many steps, and stops one step short of its full size,
 * so that a floor that it only stands on is not an obstacle. */
#define GROWTH_STEPS 32

static TreadBodyId deepest_body(TreadQuery *query, const TreadWalkerTuning *tuning,
                                TreadVec3 feet) {
    const TreadPose pose = {{feet.x, feet.y + tuning->height / 2, feet.z}, {0, 0, 0, 1}};
    TreadBodyId body = TREAD_NO_BODY;
    uint32_t count = 0;
    for (int step = 1; step < GROWTH_STEPS && count == 0; step++) {
        const double size = (double)step / GROWTH_STEPS;
        const TreadConvex capsule = tread_capsule(size * tuning->radius, size * tuning->height);
        tread_overlap(query, &capsule, pose, tread_default_filter(), &body, 1, &count);
    }
    return body;
}

const TreadPart *tread_level_obstacle(TreadLevel *level, const TreadWalkerTuning *tuning,
                                      TreadVec3 feet) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    const bool is_ready =
        tuning != NULL && tread_world_create(NULL, &world).code == TREAD_OK &&
        tread_query_create(tread_world_scene(world), NULL, &query).code == TREAD_OK &&
        tread_level_populate_kinds(level, world, TREAD_KIND_SOLID, NULL);
    const TreadBodyId body = is_ready ? deepest_body(query, tuning, feet) : TREAD_NO_BODY;
    tread_query_destroy(query);
    tread_world_destroy(world);
    return tread_level_part_of(level, body);
}
