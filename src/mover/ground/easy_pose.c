#include "mover/ground/easy_pose.h"
#include "mover/ground/easy_walls.h"
#include "mover/ground/steps.h"

/* Follows the plane of the face that the capsule stands on. Returns false if no face in that plane
 * is under the base at `target`. `is_clear` is set if no triangle rises above the plane. */
static inline bool follow_plane(const Collider *collider, const CapsulePose *from, Vec3 target,
                                CapsulePose *pose) {
    const LocalScene *scene = &collider->scene;
    const TriangleCache *cache = solid_triangles(scene);
    const Vec3 normal = from->face;
    const double rise = -horizontal_dot(normal, vec_sub(target, from->feet)) / normal.y;
    *pose =
        (CapsulePose){at_height(target, from->feet.y + rise), {.normal = normal}, .face = normal};
    GroundPlane plane;
    vec_store(plane.contact, vec_sub(ground_point(&collider->capsule, pose), scene->cache_origin));
    vec_store(plane.normal, normal);
    const PlaneResult result = scene->query->kernels->follow_plane(cache, &plane);
    if (result.face == NO_ROW) {
        return false;
    }
    if (collider->capsule.flat_foot && normal.y < 1 - SAME_NORMAL) {
        /* A flat foot would stand higher on a bevel, so the slope must go on below the contact. */
        const Vec3 downhill = vec_scale(vec_normalize(horizontal(normal)),
                                        BEVEL_PER_RADIUS * collider->capsule.radius);
        vec_store(plane.contact,
                  vec_add(vec_load(plane.contact),
                          at_height(downhill, -horizontal_dot(normal, downhill) / normal.y)));
        if (scene->query->kernels->follow_plane(cache, &plane).face == NO_ROW) {
            return false;
        }
    }
    const ShapeInfo *shape = cache_shape(cache, result.face);
    pose->ground = (TreadContact){true, shape->surface, shape->body, normal};
    pose->is_clear = !result.has_rising;
    return true;
}

/* Returns whether the last ground leads to a new pose with no step between them. */
static bool goes_on(const Capsule *capsule, const CapsulePose *from, const CapsulePose *to) {
    const Vec3 moved = vec_sub(to->feet, from->feet);
    const Vec3 point = ground_point(capsule, to);
    const double step = point.y - floor_at(capsule, from, point);
    if (is_on_edge(to) && (to->ground.body != from->ground.body || step > MIN_STEP_HEIGHT)) {
        return false;
    }
    return step <= capsule->max_step &&
           fabs(moved.y) <= horizontal_length(moved) * capsule->max_gradient + SLOP;
}

static bool has_cached_ground_in_front(const Collider *collider, const CapsulePose *pose,
                                       double run) {
    const Capsule *capsule = &collider->capsule;
    const GroundCandidate ground = {*pose, .point = ground_point(capsule, pose)};
    const RayInFront ray = ray_in_front(capsule, &ground, run, MIN_STEP_HEIGHT);
    TreadHit hit;
    return tr_local_scene_cached_ray(&collider->scene, solid_triangles(&collider->scene), ray.above,
                                     ray.below, &hit) &&
           hit.found && is_walkable(capsule, hit.normal);
}

/* Returns whether a pose is on level ground or on a slope that goes on, where a flat foot stands no
 * higher than a round base. */
static bool is_off_ledges(const Collider *collider, const CapsulePose *pose) {
    return pose->ground.normal.y >= 1 - SAME_NORMAL ||
           (has_cached_ground_in_front(collider, pose, PROBE_CLEARANCE) &&
            has_cached_ground_in_front(collider, pose,
                                       BEVEL_PER_RADIUS * collider->capsule.radius));
}

/* Drops the base onto the walkable faces and their edges, and returns whether the ground goes on
 * there. `is_clear` is set if no other triangle is near. */
static bool drop_on_walkable(Collider *collider, const CapsulePose *from, Vec3 target,
                             CapsulePose *pose) {
    const Capsule *capsule = &collider->capsule;
    TriangleCache *cache = solid_triangles(&collider->scene);
    const double climb = max_climb(capsule, from->feet, target);
    prepare_tight(&collider->scene);
    DropResult dropped =
        drop_on_cached(collider, cache, target, from->feet.y - climb - FLOOR_SKIN,
                       from->feet.y + climb + roll_depth(capsule), capsule->walkable_y);
    if (dropped.count == 0) {
        return false;
    }
    const TriangleHit hit = tr_take_highest(collider, &dropped.count);
    *pose = (CapsulePose){at_height(target, feet_height(collider, &hit)), contact_of(cache, &hit),
                          face_normal(cache, &hit), .is_clear = dropped.is_complete};
    return is_walkable(capsule, pose->ground.normal) && goes_on(capsule, from, pose) &&
           (!capsule->flat_foot || is_off_ledges(collider, pose));
}

/* Returns whether the cache holds all that is within the floor skin of a capsule at `feet`. */
static inline bool is_covered(const Collider *collider, Vec3 feet, double below) {
    const Capsule *capsule = &collider->capsule;
    const LocalScene *scene = &collider->scene;
    if (is_tight(scene)) {
        return feet.y - below + capsule->radius >= scene->tight.bottom.y;
    }
    return local_scene_covers(scene,
                              box_expanded(upright_bounds(capsule->radius, capsule->height + below,
                                                          at_height(feet, feet.y - below)),
                                           FLOOR_SKIN));
}

/* Returns whether a pose is clear and offers no step. */
static inline bool is_easy(Collider *collider, const CapsulePose *from, EasyPose *found) {
    const CapsulePose *pose = &found->pose;
    found->contact_count = 0;
    return is_covered(collider, pose->feet, found->clearance) &&
           (pose->is_clear ||
            tr_touches_only_walls(collider, from, pose, found->clearance, &found->contact_count));
}

/* Returns whether a flat foot in the air is near the height of an edge or slope under it. */
static bool may_catch_edge(Collider *collider, const CapsulePose *from, const EasyPose *found) {
    const Capsule *capsule = &collider->capsule;
    const Vec3 feet = found->pose.feet;
    const double below = found->clearance + catch_depth(capsule);
    if (!is_covered(collider, feet, below)) {
        return true;
    }
    if (found->pose.is_clear) {
        return false;
    }
    prepare_tight(&collider->scene);
    const DropResult dropped =
        drop_on_cached(collider, solid_triangles(&collider->scene), feet, feet.y - below,
                       highest_step(capsule, from, &found->pose, feet), 0);
    for (uint32_t i = 0; i < dropped.count; i++) {
        if (found_contacts(collider)[i].normal[1] < 1 - SAME_NORMAL) {
            return true;
        }
    }
    return false;
}

/* Returns whether any of the contacts that were found last could hold the base up. */
static bool touches_walkable(const Collider *collider, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (found_contacts(collider)[i].normal[1] >= collider->capsule.walkable_y) {
            return true;
        }
    }
    return false;
}

bool tr_find_easy_pose(Collider *collider, const CapsulePose *from, const Vec3 *target,
                       EasyPose *found) {
    const Capsule *capsule = &collider->capsule;
    LocalScene *scene = &collider->scene;
    if (!local_scene_is_cached(scene)) {
        begin_tight_gather(collider, from->feet, lowest_end(capsule, from, *target),
                           found->clearance + flat_foot_depth(capsule, from));
        if (scene->status.code != TREAD_OK || shape_at_origin(solid_triangles(scene)) != NULL) {
            return false;
        }
    }
    if (one_way_triangles(scene)->count > 0) {
        return false;
    }
    found->is_in_last_plane = true;
    if (!from->ground.touching) {
        found->pose = (CapsulePose){*target, .is_clear = solid_triangles(scene)->count == 0};
        return !(capsule->flat_foot && may_catch_edge(collider, from, found)) &&
               is_easy(collider, from, found);
    }
    if (!is_on_edge(from) && follow_plane(collider, from, *target, &found->pose)) {
        if (is_easy(collider, from, found)) {
            return true;
        }
        if (!touches_walkable(collider, found->contact_count)) {
            return false;
        }
    }
    found->is_in_last_plane = false;
    return drop_on_walkable(collider, from, *target, &found->pose) &&
           is_easy(collider, from, found);
}
