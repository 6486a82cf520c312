/* Changing the world, answering as a scene, and searching either. */
#include "calls.h"

static TreadStatus make_mesh(Game *game, TreadMesh **mesh) {
    Dice *dice = &game->dice;
    Points points;
    any_points(dice, &points);
    if (roll(dice, 2)) {
        const bool holes[3 * MOST_POINTS] = {false, true};
        TreadHeightField field = {.heights = points.numbers, .columns = roll(dice, 7)};
        field.rows = roll(dice, 7);
        field.holes = roll(dice, 2) ? holes : NULL;
        return tread_mesh_create_height_field(&field, &game->allocator, mesh);
    }
    TreadTriangles triangles = {points.numbers, .vertex_count = roll(dice, MOST_POINTS + 1)};
    triangles.index_count = roll(dice, COUNT_OF(points.indices) + 1);
    triangles.indices32 = triangles.index_count > 0 ? points.indices : NULL;
    return tread_mesh_create(&triangles, &game->allocator, mesh);
}

static TreadVec3 any_scale(Dice *dice) {
    return roll(dice, 2) ? any_vector(dice) : tread_vec3(1, 1, 1);
}

static void add_body(Game *game) {
    Dice *dice = &game->dice;
    const TreadBody body = any_body(dice);
    Points points;
    if (game->mesh_count > 0 && roll(dice, 2)) {
        const TreadMesh *mesh = game->meshes[roll(dice, (unsigned)game->mesh_count)];
        is_ok(tread_world_add_mesh(game->world, &body, mesh, any_scale(dice), NULL));
    } else {
        const TreadConvex convex = any_convex(dice, &points);
        is_ok(tread_world_add_convex(game->world, &body, &convex, NULL));
    }
}

static void move_body(Game *game) {
    TreadBody body;
    const TreadBodyId id = any_id(&game->dice);
    TreadPose pose = any_pose(&game->dice);
    if (is_ok(tread_world_get(game->world, id, &body)) && roll(&game->dice, 4) < 3) {
        pose.position = tread_add(body.pose.position, tread_scale(pose.position, 0.1));
    }
    is_ok(tread_world_move(game->world, id, pose));
}

void change_world(Game *game) {
    Dice *dice = &game->dice;
    const unsigned choice = roll(dice, 9);
    if (choice < 3) {
        add_body(game);
    } else if (choice == 3 && game->mesh_count < MOST_MESHES) {
        game->mesh_count += is_ok(make_mesh(game, &game->meshes[game->mesh_count]));
    } else if (choice == 4) {
        EXPECT(is_ok(tread_world_begin_tick(game->world)));
    } else if (choice == 5) {
        move_body(game);
    } else if (choice == 6) {
        const TreadBody body = any_body(dice);
        is_ok(tread_world_set(game->world, &body));
    } else if (choice == 7) {
        const TreadCharacter character = any_character(dice);
        is_ok(tread_world_publish(game->world, &character));
    } else {
        is_ok(tread_world_remove(game->world, any_id(dice)));
    }
}

static void give_anything(Dice *dice, TreadSink *sink) {
    Points points;
    TreadBox wanted;
    const unsigned choice = roll(dice, 16);
    if (choice < 5) {
        const TreadBody body = any_body(dice);
        const TreadConvex convex = any_convex(dice, &points);
        tread_sink_convex(sink, choice < 4 || roll(dice, 2) ? &body : NULL, &convex);
    } else if (choice < 8) {
        const TreadBody body = any_body(dice);
        tread_sink_mesh(sink, &body, any_scale(dice), choice < 7 ? &wanted : NULL);
    } else if (choice < 12) {
        any_points(dice, &points);
        tread_sink_triangles(sink, choice < 11 ? points.numbers : NULL,
                             roll(dice, MOST_POINTS / 3));
    } else if (choice < 14) {
        const TreadCharacter character = any_character(dice);
        tread_sink_character(sink, &character);
    } else if (choice == 14) {
        tread_sink_place(sink, any_pose(dice));
    } else {
        tread_sink_fail(sink, NULL);
    }
}

/* The game's scenes fail once they have been asked this often, which keeps a run short. */
#define MOST_GATHERS 1500

static bool may_gather(Game *game, TreadSink *sink) {
    return ++game->gathers <= MOST_GATHERS || tread_sink_fail(sink, "that is enough");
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

/* It ignores the box, the filter and the sink's answers, and may change from call to call. */
static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    (void)box;
    (void)filter;
    Game *game = context;
    Dice dice = game->nonsense;
    const bool is_fickle = roll(&dice, 4) == 3;
    for (unsigned count = may_gather(game, sink) ? roll(&dice, 6) : 0; count > 0; count--) {
        give_anything(&dice, sink);
    }
    game->nonsense = is_fickle ? dice : game->nonsense;
}

TreadScene nonsense_scene(Game *game) { return (TreadScene){gather, game, NULL}; }

void search_scene(Game *game) {
    Dice *dice = &game->dice;
    Points points;
    const TreadConvex convex = any_convex(dice, &points);
    const TreadPose pose = any_pose(dice);
    const TreadVec3 travel = any_vector(dice);
    const TreadFilter filter = any_filter(dice);
    TreadHit hit = {0};
    TreadBodyId bodies[2];
    uint32_t count = 0;
    double volume = 0;
    TreadVec3 corners[3];
    switch (roll(dice, 4)) {
    case 0:
        ATTEMPT(hit, tread_cast_ray(game->query, pose.position, travel, filter, &hit));
        break;
    case 1:
        ATTEMPT(hit, tread_cast_convex(game->query, &convex, pose, travel, filter, &hit));
        break;
    case 2:
        ATTEMPT(count, tread_overlap(game->query, &convex, pose, filter, bodies, 2, &count));
        break;
    default:
        ATTEMPT(volume, tread_convex_measure(&convex, &volume, corners));
    }
    EXPECT(hit.fraction >= 0 && hit.fraction <= 1 && volume >= 0);
    EXPECT(isfinite(tread_length(hit.point) + tread_length(hit.normal)));
    tread_query_gathered(game->query, roll(dice, 8), corners);
}
