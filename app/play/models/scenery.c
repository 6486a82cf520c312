#include "play/models/scenery.h"
#include "common/geometry.h"

#define PLAIN_COLOR 0xC8C8C8U

static bool is_drawn(const TreadPart *part) {
    return !part->is_hidden &&
           (part->role == TREAD_ROLE_NO_COLLISION || tread_role_is_solid(part->role));
}

static TreadVec3 corner_at(const TreadPart *part, const TreadPose *pose, size_t corner) {
    const float *p = part->corners + 3 * corner;
    return transform_point(*pose, tread_vec3(p[0], p[1], p[2]));
}

uint32_t triangle_color(const TreadPart *part, size_t triangle) {
    return part->colors != NULL ? part->colors[triangle] : PLAIN_COLOR;
}

void draw_triangle(VertexBatch *batch, const TreadVec3 *corners, uint32_t color, uint32_t grid) {
    const TreadVec3 normal =
        tread_cross(tread_sub(corners[1], corners[0]), tread_sub(corners[2], corners[0]));
    for (int k = 0; k < 3 && tread_length(normal) > 0; k++) {
        batch_add_vertex(batch, corners[k], tread_scale(normal, 1 / tread_length(normal)),
                         color << 8U | grid);
    }
}

static void draw_part(VertexBatch *batch, const TreadPart *part, TreadPose pose, uint32_t grid) {
    for (size_t i = 0; i < part->triangle_count; i++) {
        const TreadVec3 corners[3] = {corner_at(part, &pose, 3 * i),
                                      corner_at(part, &pose, 3 * i + 1),
                                      corner_at(part, &pose, 3 * i + 2)};
        draw_triangle(batch, corners, triangle_color(part, i), grid);
    }
}

static bool moves(const Game *game, const TreadPart *part) {
    return part->is_animated || is_simulated_prop(&game->engine_level, part);
}

void draw_static_parts(VertexBatch *batch, const Game *game) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(game->level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (!moves(game, part) && is_drawn(part)) {
            draw_part(batch, part, tread_level_pose(game->level, part, 0),
                      tread_role_is_solid(part->role) ? WITH_GRID : WITHOUT_GRID);
        }
    }
}

/* With a physics engine, a second world animates the solid parts. A part that is only drawn has no
 * body in either world, and follows its animation. */
static TreadPose drawn_pose(const Game *game, const TreadPart *part, const TreadClock *clock) {
    if (is_simulated_prop(&game->engine_level, part)) {
        return prop_pose(&game->engine_level, part, clock->blend);
    }
    size_t count = 0;
    const TreadBodyId id = 1 + (TreadBodyId)(part - tread_level_parts(game->level, &count));
    const TreadWorld *animation = game->engine_level.animation;
    TreadBody body;
    if (part->is_animated &&
        (tread_world_get(game->world, id, &body).code == TREAD_OK ||
         (animation != NULL && tread_world_get(animation, id, &body).code == TREAD_OK))) {
        return tread_body_pose(&body, clock);
    }
    const double time = game_time(game) - (1 - clock->blend) * clock->tick_seconds;
    return tread_level_pose(game->level, part, fmax(time, 0));
}

void draw_moving_parts(VertexBatch *batch, const Game *game, const TreadClock *clock) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(game->level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (moves(game, part) && is_drawn(part)) {
            draw_part(batch, part, drawn_pose(game, part, clock), WITHOUT_GRID);
        }
    }
}

/* Returns 0 for a role that is not a volume. */
static uint32_t volume_color(TreadRole role) {
    switch (role) {
    case TREAD_ROLE_WATER:
        return WATER_COLOR;
    case TREAD_ROLE_LADDER:
        return 0xF2C44C30U;
    case TREAD_ROLE_KILL:
        return 0xDE302820U;
    case TREAD_ROLE_GOAL:
        return 0x40E07040U;
    default:
        return 0;
    }
}

void draw_volumes(VertexBatch *batch, const Game *game, const TreadClock *clock) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(game->level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        const uint32_t color = volume_color(part->role);
        if (color == 0 || part->is_hidden) {
            continue;
        }
        const TreadPose pose = drawn_pose(game, part, clock);
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
            batch_add_vertex(batch, corner_at(part, &pose, i), tread_vec3(0, 0, 0), color);
        }
    }
}
