#include "mirror/areas.h"
#include "mirror/bodies.h"
#include "mirror/parts.h"

#include <string.h>

/* Gravity volumes are multiples of a controller's gravity, so a space with none keeps the standard
 * gravity, and is filled with a weightless volume. That has the lowest id, so any area wins. */
#define WEIGHTLESS_ID 1
#define WEIGHTLESS_SIZE 1e6

/* The highest multiple of gravity that an area may give. */
#define MAX_GRAVITY 1000.0

/* Returns 0 for an area that does not concern Tread. */
static TreadKind kind_of(Object *area) {
    if (Node_is_in_group(area, "water")) {
        return TREAD_KIND_WATER;
    }
    if (Node_is_in_group(area, "ladder")) {
        return TREAD_KIND_LADDER;
    }
    return Area3D_get_gravity_space_override_mode(area) != Area3D_SPACE_OVERRIDE_DISABLED
               ? TREAD_KIND_GRAVITY
               : 0;
}

static bool is_in_space(const Mirror *mirror, Object *area) {
    return area != NULL && Node_is_inside_tree(area) &&
           PhysicsServer3D_area_get_space(CollisionObject3D_get_rid(area)) == mirror->finder.space;
}

void consider_area(Mirror *mirror, Object *area) {
    const Rid rid = CollisionObject3D_get_rid(area);
    if (map_get(&mirror->by_rid, rid) == NULL && kind_of(area) != 0 && is_in_space(mirror, area)) {
        /* Where gravity volumes overlap, the highest id wins. */
        const double rank = fmin(fmax((double)Area3D_get_priority(area) + 128, 0), 255);
        refresh_area(
            mirror, record_add(mirror, rid, area, SOURCE_AREA, hash_of_path(area), (uint32_t)rank));
    }
}

/* A volume pulls toward its origin, so the origin is moved to the area's centre of gravity. */
static void move_origin(TreadBody *body, Affine *stretch, TreadVec3 centre) {
    const TreadVec3 offset = affine_vector(stretch, centre);
    stretch->origin = tread_scale(offset, -1);
    body->pose.position = tread_add(body->pose.position, tread_rotate(body->pose.rotation, offset));
    body->last_pose = body->pose;
    body->has_moved = false;
}

static void read_gravity(const Mirror *mirror, Record *record, Object *area, TreadBody *body,
                         Affine *stretch) {
    const int64_t mode = Area3D_get_gravity_space_override_mode(area);
    const bool adds =
        mode == Area3D_SPACE_OVERRIDE_COMBINE || mode == Area3D_SPACE_OVERRIDE_REPLACE_COMBINE;
    const double strength = Area3D_get_gravity(area) / mirror_unit_gravity(mirror);
    TreadVec3 gravity = adds ? unit(mirror->gravity) : ZERO_VECTOR;
    record->pull = record->pull_radius = 0;
    if (Area3D_is_gravity_a_point(area)) {
        record->pull = strength;
        record->pull_radius = Area3D_get_gravity_point_unit_distance(area);
        move_origin(body, stretch, from_vector3(Area3D_get_gravity_point_center(area)));
    } else {
        gravity = along(gravity, from_vector3(Area3D_get_gravity_direction(area)), strength);
    }
    body->gravity = tread_rotate(inverse_of(body->pose.rotation), gravity);
    body->pull = record->pull;
}

bool refresh_area(Mirror *mirror, Record *record) {
    Object *area = object_from_id(record->node);
    const TreadKind kind = is_in_space(mirror, area) ? kind_of(area) : 0;
    if (kind == 0) {
        return false;
    }
    TreadBody body;
    memcpy(&body, &record->body, sizeof body);
    const Transform3D transform = Node3D_get_global_transform(area);
    follow_transform(mirror, record, &transform, platform_reach(mirror), &body);
    /* The pose is taken afresh, since point gravity may have moved the last one. */
    const Affine affine = affine_of(&transform);
    Affine stretch;
    body.pose = affine_split(&affine, &stretch);
    body.kind = kind;
    body.layers = TREAD_ALL_LAYERS;
    record->area_mask = (uint32_t)CollisionObject3D_get_collision_mask(area);
    if (kind == TREAD_KIND_GRAVITY) {
        read_gravity(mirror, record, area, &body, &stretch);
    }
    update_collider(mirror, record, area, &body, &stretch);
    return true;
}

void refresh_gravity(Mirror *mirror) {
    const Rid space = mirror->finder.space;
    Vector3 direction = {0, -1, 0};
    take_value(PhysicsServer3D_area_get_param(space, PhysicsServer3D_AREA_PARAM_GRAVITY_VECTOR),
               TYPE(VECTOR3), &direction);
    const float strength = (float)take_number(
        PhysicsServer3D_area_get_param(space, PhysicsServer3D_AREA_PARAM_GRAVITY));
    mirror->gravity = tread_scale(from_vector3(direction), strength);
    TreadBody body = tread_default_body();
    const bool was_weightless =
        tread_world_get(mirror->world, WEIGHTLESS_ID, &body).code == TREAD_OK;
    if (tread_length(mirror->gravity) > 0) {
        tread_world_remove(mirror->world, WEIGHTLESS_ID);
    } else if (!was_weightless) {
        const TreadConvex box =
            tread_box(tread_vec3(WEIGHTLESS_SIZE, WEIGHTLESS_SIZE, WEIGHTLESS_SIZE));
        body.id = WEIGHTLESS_ID;
        body.kind = TREAD_KIND_GRAVITY;
        body.layers = TREAD_ALL_LAYERS;
        body.gravity = ZERO_VECTOR;
        tread_world_add_convex(mirror->world, &body, &box, NULL);
    }
}

void set_pulls_at(Mirror *mirror, TreadVec3 point) {
    for (size_t i = 0; i < mirror->areas.count; i++) {
        Record *area = mirror->areas.items[i];
        if (area->pull_radius > 0 && area->is_in_world) {
            const double ratio =
                area->pull_radius / tread_length(tread_sub(point, area->body.pose.position));
            area->body.pull = fmin(fmax(area->pull * ratio * ratio, -MAX_GRAVITY), MAX_GRAVITY);
            tread_world_set(mirror->world, &area->body);
        }
    }
}
