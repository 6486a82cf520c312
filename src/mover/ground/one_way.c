#include "mover/ground/one_way.h"
#include "collide/sweep.h"

/* A platform's rise is measured at the feet. One that rotates can rise up to this many times as far
 * at the contact. */
#define RISE_ALLOWANCE 1.1

/* The sides of a thick platform are looked for up to this many metres away. */
#define MAX_PLATFORM_WIDTH 100.0

/* Returns whether a candidate was below `feet` before its platform rose by `risen`. */
static bool was_beneath(const GroundProbe *probe, const GroundCandidate *candidate, Vec3 feet,
                        double risen) {
    const double run = horizontal_length(vec_sub(probe->target, feet));
    return candidate->pose.feet.y - risen <=
           feet.y + run * steepness(candidate->pose.ground.normal) + SLOP;
}

/* The one-way rule: a platform supports a capsule that was above it, or that stands within the step
 * limit of it. Platforms move before the capsule does, so if the platform sinks, the feet must also
 * have begun the call above its old place, less half the depth of a drop through. `rise` is the
 * platform's in the whole tick, of which it has just made `fraction`. */
static bool comes_from_above(const GroundProbe *probe, const GroundCandidate *candidate,
                             double rise, double fraction) {
    return (was_beneath(probe, candidate, probe->from->feet,
                        max_d(RISE_ALLOWANCE * fraction * rise, 0)) &&
            (rise >= 0 ||
             was_beneath(probe, candidate, vec_all(0), rise + DROP_THROUGH_DEPTH / 2))) ||
           (probe->is_grounded && is_within_step(probe, candidate));
}

static bool find_highest(const GroundProbe *probe, double highest, double fraction,
                         GroundCandidate *best) {
    TriangleCache *cache = one_way_triangles(&probe->collider->scene);
    const uint32_t count =
        tr_collider_drop(probe->collider, cache, probe->target, lowest_support(probe), highest)
            .count;
    bool found = false;
    for (const TriangleHit *hit = cache->hits; hit < cache->hits + count; hit++) {
        const Vec3 normal = vec_load(hit->normal);
        if (!is_walkable(probe->capsule, normal)) {
            continue;
        }
        const Vec3 displacement = vec_load(cache_shape(cache, hit->triangle)->displacement);
        const double rise = vec_dot(displacement, normal) / normal.y;
        GroundCandidate candidate;
        tr_read_candidate(probe, cache, hit, &candidate);
        if ((!found || candidate.pose.feet.y > best->pose.feet.y) &&
            comes_from_above(probe, &candidate, rise, fraction)) {
            *best = candidate;
            found = true;
        }
    }
    return found;
}

/* Returns whether a one-way body surrounds a point on all four sides. Each ray has a gather of its
 * own, which keeps the gathers thin. */
static bool is_enclosed(LocalScene *scene, Vec3 point, TreadBodyId body) {
    static const Vec3 SIDES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const TreadBox covered = scene->covered;
    const Vec3 centre = scene->cache_origin;
    bool is_inside = true;
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES && is_inside; i++) {
        const Vec3 end = vec_add_scaled(point, SIDES[i], MAX_PLATFORM_WIDTH);
        tr_local_scene_gather(scene, point, box_expanded(box_between(point, end), GATHER_MARGIN));
        is_inside = tr_segment_touches_body(one_way_triangles(scene), vec_all(0),
                                            vec_sub(end, point), body);
    }
    tr_local_scene_gather(scene, centre, covered);
    return is_inside;
}

/* The underside rule: triangles are two-sided, so a face is an underside if the space above it is
 * inside the same body. Under another platform of that body, the space is open at the sides. */
static bool is_underside(const GroundProbe *probe, const GroundCandidate *candidate) {
    LocalScene *scene = &probe->collider->scene;
    const Vec3 inward =
        vec_scale(vec_normalize(horizontal(candidate->pose.ground.normal)), -PROBE_CLEARANCE);
    const Vec3 start = vec_add(candidate->point, vec(inward.x, MIN_STEP_HEIGHT, inward.z));
    const TreadHit above = tr_local_scene_ray(scene, one_way_triangles(scene), start,
                                              at_height(start, start.y + probe->capsule->height));
    return above.found && above.body == candidate->pose.ground.body &&
           is_enclosed(scene, start, above.body);
}

bool tr_find_one_way(const GroundProbe *probe, double highest, double fraction,
                     GroundCandidate *found) {
    for (int tries = 0; tries < MAX_REJECTIONS && find_highest(probe, highest, fraction, found);
         tries++) {
        if (!is_underside(probe, found)) {
            return true;
        }
        highest = found->point.y - SLOP;
    }
    return false;
}

/* Returns the pose, raised onto any one-way platform that supports the feet. With a `step_reach`
 * above zero, a platform up to that far above the feet counts, wherever the capsule came from. */
static CapsulePose raise_onto_platform(Collider *collider, Vec3 feet, double fraction,
                                       double max_rise, double step_reach) {
    const CapsulePose from = pose_in_air(feet);
    const GroundProbe probe = {
        collider,           &collider->capsule,      &from, feet, .is_grounded = step_reach > 0,
        .last_point = feet, .step_reach = step_reach};
    GroundCandidate platform;
    const bool is_raised = tr_find_one_way(&probe, feet.y + max_rise + collider->capsule.radius,
                                           fraction, &platform) &&
                           platform.pose.feet.y > feet.y;
    return is_raised ? platform.pose : from;
}

Vec3 tr_ride_one_way(Collider *collider, Vec3 feet, double fraction, double max_rise) {
    return raise_onto_platform(collider, feet, fraction, max_rise, 0).feet;
}

Vec3 tr_place_on_one_way(Collider *collider, Vec3 feet) {
    const Capsule *capsule = &collider->capsule;
    /* If the feet are placed on the steepest walkable slope, the capsule must rise until it touches
     * that slope this far above the place. */
    const double sunk = capsule->radius * (1 / capsule->walkable_y - capsule->walkable_y);
    const CapsulePose raised = raise_onto_platform(collider, feet, 0, sunk, sunk + TRIAL_FALL);
    /* A platform that is higher than its own slope explains is overhead. */
    const bool is_underfoot = raised.ground.touching &&
                              (raised.feet.y - feet.y) * raised.ground.normal.y <= capsule->radius;
    return is_underfoot && penetration_at(collider, raised.feet) <= SLOP ? raised.feet : feet;
}
