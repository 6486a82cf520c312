/* Adds a level's parts to a world as bodies, and moves the animated bodies. */
#include "level/shapes.h"

static TreadStatus add_body(const TreadPart *part, const Shape *shape, TreadBodyId id,
                            TreadWorld *world) {
    TreadBody body = tread_default_body();
    body.id = id;
    body.pose.position = part->position;
    body.kind = tr_role_kind(part->role);
    body.is_climbable = part->is_climbable;
    body.surface = part->surface;
    tread_role_surface(part->surface, &body);
    if (shape->mesh != NULL) {
        return tread_world_add_mesh(world, &body, shape->mesh, (TreadVec3){1, 1, 1}, NULL);
    }
    const TreadConvex hull = tread_hull(shape->points.items, (uint32_t)(shape->points.count / 3));
    return tread_world_add_convex(world, &body, &hull, NULL);
}

static void remove_part(size_t index, size_t shape_count, TreadWorld *world) {
    for (size_t i = 0; i < shape_count; i++) {
        tread_world_remove(world, body_id(index, i));
    }
}

static bool add_part(TreadLevel *level, size_t index, TreadWorld *world, TreadError *error) {
    const TreadPart *part = level_part(level, index);
    List *shapes = &level_storage(level, index)->shapes;
    if (shapes->count == 0 && !tr_make_shapes(level, part, shapes, error)) {
        return false;
    }
    for (size_t i = 0; i < shapes->count; i++) {
        const TreadStatus status =
            add_body(part, (const Shape *)shapes->items + i, body_id(index, i), world);
        if (status.code != TREAD_OK) {
            remove_part(index, i, world);
            return FAIL(error, "%s", status.message);
        }
    }
    return true;
}

bool tread_level_populate(TreadLevel *level, TreadWorld *world, TreadError *error) {
    return tread_level_populate_kinds(level, world, UINT32_MAX, error);
}

bool tread_level_populate_kinds(TreadLevel *level, TreadWorld *world, uint32_t kinds,
                                TreadError *error) {
    if (!IS_GIVEN(level, error) || !IS_GIVEN(world, error)) {
        return false;
    }
    for (size_t i = 0; i < level->parts.count; i++) {
        if ((tr_role_kind(level_part(level, i)->role) & kinds) &&
            !add_part(level, i, world, error)) {
            for (size_t added = 0; added < i; added++) {
                const bool was_added = tr_role_kind(level_part(level, added)->role) & kinds;
                remove_part(added, was_added ? level_storage(level, added)->shapes.count : 0,
                            world);
            }
            return FAIL_IN(error, "'%.100s'", level_part(level, i)->name);
        }
    }
    return true;
}

static bool is_same_pose(const TreadPose *a, const TreadPose *b) {
    return tread_length(tread_sub(a->position, b->position)) == 0 &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y &&
           a->rotation.z == b->rotation.z && a->rotation.w == b->rotation.w;
}

static bool move_part(const TreadLevel *level, size_t index, TreadWorld *world,
                      const double times[2], TreadError *error) {
    const TreadPart *part = level_part(level, index);
    const PartStorage *storage = level_storage(level, index);
    if (storage->shapes.count == 0) {
        return true;
    }
    const TreadPose last = tread_level_pose(level, part, times[0]);
    const TreadPose pose = tread_level_pose(level, part, times[1]);
    const bool moves =
        !is_same_pose(&last, &pose) &&
        !tr_node_teleports(level->animated_nodes.items, storage->animated_node, times[0], times[1]);
    for (size_t i = 0; i < storage->shapes.count; i++) {
        TreadBody body;
        if (tread_world_get(world, body_id(index, i), &body).code != TREAD_OK) {
            continue; /* The game has removed this body. */
        }
        body.last_pose = last;
        body.pose = pose;
        body.has_moved = moves;
        const TreadStatus status = tread_world_set(world, &body);
        if (status.code != TREAD_OK) {
            return FAIL(error, "the animation of '%.100s': %s", part->name, status.message);
        }
    }
    return true;
}

bool tread_level_animate(const TreadLevel *level, TreadWorld *world, double from, double to,
                         TreadError *error) {
    if (!IS_GIVEN(level, error) || !IS_GIVEN(world, error)) {
        return false;
    }
    if (!isfinite(from) || !isfinite(to)) {
        return FAIL(error, "an animation needs finite times");
    }
    const size_t *animated = level->animated.items;
    for (size_t i = 0; i < level->animated.count; i++) {
        if (!move_part(level, animated[i], world, (double[]){from, to}, error)) {
            return false;
        }
    }
    return true;
}
