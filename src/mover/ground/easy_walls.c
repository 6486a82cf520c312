#include "mover/ground/easy_walls.h"
#include "collide/sweep.h"
#include "mover/seams.h"

static bool meets_steep_face(const Collider *collider, Vec3 start, Vec3 run) {
    const LocalScene *scene = &collider->scene;
    const TreadHit hit = tr_sweep_ray(scene->query->kernels, solid_triangles(scene),
                                      vec_sub(start, scene->cache_origin), run);
    return hit.found && !is_walkable(&collider->capsule, hit.normal);
}

/* Returns whether the face of a contact is still steep at the height `limit`, which is the first
 * test of the kerb rule. A drop could stop anywhere in the patch that the floor skin cuts from the
 * face, so a level ray is cast at each side of that patch. */
static bool rises_past(const Collider *collider, const TriangleHit *contact, Vec3 point,
                       double limit) {
    const Vec3 normal = vec_load(contact->normal);
    const Vec3 direction = vec_scale(vec_normalize(horizontal(normal)), -1);
    const double face_run = (limit - point.y) / steepness(normal);
    const Vec3 run =
        vec_scale(direction, max_d(face_run + PROBE_CLEARANCE, MIN_TREAD_DEPTH) + PROBE_CLEARANCE);
    const Vec3 start = at_height(vec_add_scaled(point, direction, -PROBE_CLEARANCE), limit);
    const Vec3 aside = vec_scale(vec(direction.z, 0, -direction.x),
                                 sqrt(2 * collider->capsule.radius * FLOOR_SKIN));
    return meets_steep_face(collider, vec_add(start, aside), run) &&
           meets_steep_face(collider, vec_sub(start, aside), run);
}

/* Returns whether a contact is above any step, or with a wall that rises past that height. */
static bool is_too_high(const Collider *collider, const CapsulePose *from, const CapsulePose *pose,
                        const TriangleHit *contact) {
    const Capsule *capsule = &collider->capsule;
    const Vec3 normal = vec_load(contact->normal);
    const Vec3 point = vec_add_scaled(base_centre(capsule, pose->feet), normal, -contact->value);
    const double limit = highest_step(capsule, from, pose, point);
    const double bottom =
        collider->scene.cache_origin.y +
        *cache_value(solid_triangles(&collider->scene), COLUMN_MIN + 1, contact->triangle);
    /* In the air, whether a slope is a step depends on the ground below, which is not known. */
    if (normal.y >= (pose->ground.touching ? capsule->walkable_y : MIN_SLIDE_Y)) {
        return false;
    }
    return normal.y < 0 || max_d(point.y, bottom) > limit ||
           (contact->on_face && !is_tread(collider, contact) &&
            rises_past(collider, contact, point, limit));
}

bool tr_touches_only_walls(Collider *collider, const CapsulePose *from, const CapsulePose *pose,
                           double clearance, uint32_t *contact_count) {
    const Capsule *capsule = &collider->capsule;
    prepare_tight(&collider->scene);
    const double length = axis_length(capsule) + clearance;
    const Vec3 base = base_centre(capsule, pose->feet);
    /* This reaches all that a drop could stop on, but for the ground that it did stop on. */
    const double reach =
        capsule->radius + FLOOR_SKIN + (pose->ground.touching ? -MIN_STEP_OVERLAP : FLOAT_ERROR);
    const uint32_t count =
        touch_cached(collider, at_height(base, base.y - clearance), length, reach);
    const TriangleHit *contacts = found_contacts(collider);
    *contact_count = count;
    if (count == 0) {
        return true;
    }
    const TriangleHit *nearest = nearest_of(contacts, count);
    if (contact_depth(collider, nearest) > SLOP) {
        return false;
    }
    for (const TriangleHit *contact = contacts; contact < contacts + count; contact++) {
        /* A seam is as high as its wall, but a tread that is flush with the wall may be a step. */
        if ((contact == nearest || is_tread(collider, contact) ||
             !is_seam(length, contact, nearest)) &&
            !is_too_high(collider, from, pose, contact)) {
            return false;
        }
    }
    return true;
}
