/* Answers as a custom scene, and runs casts and overlap tests on any scene. */
#include "calls.h"

static void send_any_geometry(FuzzInput *fuzz, TreadSink *sink) {
    Points points;
    TreadBox wanted;
    const unsigned choice = choose(fuzz, 16);
    if (choice < 5) {
        const TreadBody body = any_body(fuzz);
        const TreadConvex convex = any_convex(fuzz, &points);
        tread_sink_convex(sink, choice < 4 || choose(fuzz, 2) ? &body : NULL, &convex);
    } else if (choice < 8) {
        const TreadBody body = any_body(fuzz);
        tread_sink_mesh(sink, &body, any_scale(fuzz), choice < 7 ? &wanted : NULL);
    } else if (choice < 12) {
        any_points(fuzz, &points);
        tread_sink_wants_triangles(sink);
        tread_sink_triangles(sink, choice < 11 ? points.numbers : NULL,
                             choose(fuzz, MAX_POINTS / 3));
    } else if (choice < 14) {
        const TreadCharacter character = any_character(fuzz);
        tread_sink_character(sink, &character);
    } else if (choice == 14) {
        tread_sink_place(sink, any_pose(fuzz));
    } else {
        tread_sink_fail(sink, NULL);
    }
}

/* The game's scenes fail after this many gathers, which keeps a run short. */
#define MAX_GATHERS 1500

static bool may_gather(Game *game, TreadSink *sink) {
    return ++game->gathers <= MAX_GATHERS || tread_sink_fail(sink, "that is enough");
}

static void gather_world(void *context, const TreadBox *box, const TreadFilter *filter,
                         TreadSink *sink) {
    const TreadScene scene = tread_world_scene(((Game *)context)->world);
    EXPECT(box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z);
    if (may_gather(context, sink)) {
        scene.gather(scene.context, box, filter, sink);
    }
}

static uint32_t world_holds(void *context) {
    const TreadScene scene = tread_world_scene(((Game *)context)->world);
    return scene.holds(scene.context);
}

TreadScene world_scene(Game *game) { return (TreadScene){gather_world, game, world_holds}; }

static void gather_engine(void *context, const TreadBox *box, const TreadFilter *filter,
                          TreadSink *sink) {
    const TreadScene scene = tread_engine_scene(((Game *)context)->engine);
    if (may_gather(context, sink)) {
        scene.gather(scene.context, box, filter, sink);
    }
}

static uint32_t engine_holds(void *context) {
    const TreadScene scene = tread_engine_scene(((Game *)context)->engine);
    return scene.holds(scene.context);
}

TreadScene engine_scene(Game *game) { return (TreadScene){gather_engine, game, engine_holds}; }

/* This gather ignores the box, the filter and the sink's answers, and may differ from call to
 * call. */
static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    (void)box;
    (void)filter;
    Game *game = context;
    FuzzInput fuzz = game->scene_input;
    const bool is_changing = choose(&fuzz, 4) == 3;
    for (unsigned count = may_gather(game, sink) ? choose(&fuzz, 6) : 0; count > 0; count--) {
        send_any_geometry(&fuzz, sink);
    }
    game->scene_input = is_changing ? fuzz : game->scene_input;
}

TreadScene fuzzed_scene(Game *game) { return (TreadScene){gather, game, NULL}; }

void query_scene(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    Points points;
    const TreadConvex convex = any_convex(fuzz, &points);
    const TreadPose pose = any_pose(fuzz);
    const TreadVec3 displacement = any_vector(fuzz);
    const TreadFilter filter = any_filter(fuzz);
    TreadHit hit = {0};
    TreadBodyId bodies[2];
    uint32_t count = 0;
    double volume = 0;
    TreadVec3 corners[3];
    switch (choose(fuzz, 4)) {
    case 0:
        ATTEMPT(hit, tread_cast_ray(game->query, pose.position, displacement, filter, &hit));
        break;
    case 1:
        ATTEMPT(hit, tread_cast_convex(game->query, &convex, pose, displacement, filter, &hit));
        break;
    case 2:
        ATTEMPT(count, tread_overlap(game->query, &convex, pose, filter, bodies, 2, &count));
        break;
    default:
        ATTEMPT(volume, tread_convex_measure(&convex, &volume, corners));
    }
    expect_sound_hit(&hit);
    EXPECT(volume >= 0);
    tread_query_gathered(game->query, choose(fuzz, 8), corners);
}
