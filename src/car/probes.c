#include "car/probes.h"
#include "car/collider.h"

/* An edge supports a probe up to this fraction of the probe's radius beside the chassis. With a
 * longer reach, a car would ride up a ramp that it was only passing. */
#define SIDE_REACH_PER_RADIUS 0.25

/* On a slope of 60 degrees, a sphere's contact is this many radii above the ground under its
 * centre. */
#define UPHILL_REACH_PER_RADIUS 1.5

/* Returns the upward normal of a hit's triangle. A rounded shape has no flat face, so the contact's
 * normal is used there. */
static Vec3 face_at(const TriangleCache *cache, const TriangleHit *hit) {
    const Vec3 winding_normal = cache_vector(cache, COLUMN_NORMAL, hit->triangle);
    if (*cache_value(cache, COLUMN_RADIUS, hit->triangle) > 0) {
        return vec_load(hit->normal);
    }
    return vec_scale(winding_normal, winding_normal.y < 0 ? -1 : 1);
}

/* One probe's downward cast. Its heights are measured from the triangle cache's origin. */
typedef struct ProbeCast {
    CarTick *tick;
    const ChassisPose *pose;
    SphereDrop drop;
    double centre_y; /* The height of the sphere's centre before the cast. */
    double highest;  /* The height of the highest ground that the probe can climb onto. */
} ProbeCast;

static Vec3 contact_point(const ProbeCast *cast, const TriangleHit *hit) {
    const Vec3 centre = vec(cast->drop.x, hit->value, cast->drop.z);
    return vec_add_scaled(centre, vec_load(hit->normal), -cast->drop.radius);
}

/* Returns whether the probe can climb onto a hit. A face is judged by its height under the sphere's
 * centre, since the contact is uphill of there. */
static bool is_in_reach(const ProbeCast *cast, const Probe *probe, const TriangleHit *hit) {
    const double radius = cast->drop.radius;
    if (hit->on_face) {
        return hit->value - radius / hit->normal[1] <= cast->highest;
    }
    const double across =
        probe->offset.x - radius * vec_dot(vec_load(hit->normal), cast->pose->axes.x);
    return contact_point(cast, hit).y <= cast->highest &&
           fabs(across) <= cast->tick->half_extents.x + SIDE_REACH_PER_RADIUS * radius;
}

/* The passing rule: a probe sticks out of the chassis, but an edge that rises or sinks past the car
 * supports it only from under the chassis. Returns whether a hit is on such an edge, outside. */
static bool is_passing_by(const ProbeCast *cast, const ShapeInfo *shape, const TriangleHit *hit) {
    const CarTick *tick = cast->tick;
    if (hit->on_face || shape->body == tick->ground.body ||
        fabs(shape->displacement[1] - tick->platform_rise) < FLOAT_ERROR) {
        return false;
    }
    const Vec3 contact = vec_add(contact_point(cast, hit), tick->scene.cache_origin);
    const Vec3 local = axes_to_local(&cast->pose->axes, vec_sub(contact, cast->pose->position));
    return fabs(local.x) > tick->half_extents.x || fabs(local.z) > tick->half_extents.z;
}

/* Returns whether there is free space above a contact. A probe sticks out of the chassis, so it
 * could otherwise take the bottom edge of a crate or a wall for ground. */
static bool has_headroom(const ProbeCast *cast, Vec3 contact) {
    TreadQuery *query = cast->tick->scene.query;
    VerticalSegment above = {.reach = (float)PROBE_CLEARANCE};
    vec_store(above.bottom, vec(contact.x, contact.y + cast->drop.radius, contact.z));
    return query->kernels->near_segment(&query->cache, &above) == 0;
}

/* Casts the probe at one cache's triangles, and keeps the highest hit that can support the car. */
static void cast_at(const ProbeCast *cast, TriangleCache *cache, Probe *probe) {
    const uint32_t count = cast->tick->scene.query->kernels->drop_sphere(cache, &cast->drop).count;
    Probe on_edge = *probe;
    Vec3 edge_point = vec_all(0);
    for (const TriangleHit *hit = cache->hits; hit < cache->hits + count; hit++) {
        Probe *best = hit->on_face ? probe : &on_edge;
        const double depth = hit->value - cast->centre_y;
        if ((best->has_ground && depth <= best->depth) || !is_in_reach(cast, probe, hit)) {
            continue;
        }
        const Vec3 face = face_at(cache, hit);
        const ShapeInfo *shape = cache_shape(cache, hit->triangle);
        if (can_support(cast->tick, face) && !is_passing_by(cast, shape, hit)) {
            *best = (Probe){probe->offset, true, depth, face, *shape};
            edge_point = hit->on_face ? edge_point : contact_point(cast, hit);
        }
    }
    if (on_edge.has_ground && (!probe->has_ground || on_edge.depth > probe->depth) &&
        has_headroom(cast, edge_point)) {
        *probe = on_edge;
    }
}

/* Returns the top of the one-way platform at a probe. The cast starts a car's height higher, or a
 * probe inside the platform would stand on the platform's underside. */
static Probe one_way_top(ProbeCast cast, Vec3 offset) {
    Probe top = {.offset = offset};
    cast.highest += cast.tick->tuning->height;
    cast.drop.highest += (float)cast.tick->tuning->height;
    cast_at(&cast, one_way_triangles(&cast.tick->scene), &top);
    return top;
}

/* Only the top of a one-way platform may support a probe. */
static void cast_at_one_way(const ProbeCast *cast, Probe *probe) {
    const Probe top = one_way_top(*cast, probe->offset);
    const double max_depth = cast->highest - cast->centre_y + 2 * cast->drop.radius;
    if (top.has_ground && top.depth <= max_depth &&
        (!probe->has_ground || top.depth > probe->depth)) {
        *probe = top;
    }
}

/* Gathers what a probe can reach, and describes the probe's cast. */
static inline ProbeCast begin_cast(CarTick *tick, const ChassisPose *pose, Vec3 offset,
                                   double radius, double above, double below) {
    const Vec3 centre = vec_add(pose->position, axes_to_parent(&pose->axes, offset));
    const double bottom = centre.y - radius;
    const Vec3 low = vec(centre.x - radius, bottom - below, centre.z - radius);
    const Vec3 high = vec(centre.x + radius, bottom + above + UPHILL_REACH_PER_RADIUS * radius,
                          centre.z + radius);
    tr_car_gather(tick, (TreadBox){low, high});
    const Vec3 origin = tick->scene.cache_origin;
    return (ProbeCast){tick,
                       pose,
                       {(float)(centre.x - origin.x), (float)(centre.z - origin.z), (float)radius,
                        (float)(low.y - origin.y), (float)(high.y - origin.y),
                        (float)tick->walkable_y, 0},
                       centre.y - origin.y,
                       bottom + above - origin.y};
}

void tr_car_probe(CarTick *tick, const ChassisPose *pose, double radius, double above, double below,
                  Probe *probe) {
    const ProbeCast cast = begin_cast(tick, pose, probe->offset, radius, above, below);
    probe->has_ground = false;
    cast_at(&cast, solid_triangles(&tick->scene), probe);
    if (one_way_triangles(&tick->scene)->count > 0 &&
        (tick->ground.touching || tick->velocity.y <= 0)) {
        cast_at_one_way(&cast, probe);
    }
}

static Vec3 probe_offset(const CarTick *tick, int index) {
    static const double OFFSETS[PROBE_COUNT][2] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    return vec(OFFSETS[index][0] * tick->half_extents.x, tick->tuning->kerb_height,
               OFFSETS[index][1] * tick->half_extents.z);
}

void tr_car_probe_all(CarTick *tick, const ChassisPose *pose, double below, Probe *probes) {
    const double radius = tick->tuning->kerb_height;
    for (int i = 0; i < PROBE_COUNT; i++) {
        probes[i].offset = probe_offset(tick, i);
        tr_car_probe(tick, pose, radius, radius + 2 * UNDERSIDE_ALLOWANCE, below, &probes[i]);
    }
}

double tr_car_one_way_overshoot(CarTick *tick, const ChassisPose *to) {
    tr_car_gather(tick, box_union(chassis_bounds(tick, &tick->pose), chassis_bounds(tick, to)));
    if (one_way_triangles(&tick->scene)->count == 0) {
        return 0;
    }
    const double radius = tick->tuning->kerb_height;
    const Vec3 displacement = vec_sub(to->position, tick->pose.position);
    const double above = radius + horizontal_length(displacement) - displacement.y;
    double overshoot = 0;
    for (int i = 0; i < PROBE_COUNT; i++) {
        const Vec3 offset = probe_offset(tick, i);
        const Probe top = one_way_top(begin_cast(tick, to, offset, radius, above, 0), offset);
        if (top.has_ground) {
            const Vec3 closing = vec_sub(vec_load(top.shape.displacement), displacement);
            const double depth_before = top.depth - vec_dot(closing, top.face) / top.face.y;
            overshoot = depth_before <= radius ? max_d(overshoot, top.depth - radius) : overshoot;
        }
    }
    return overshoot;
}

bool tr_car_is_over_rising_body(CarTick *tick, const ChassisPose *pose, double max_rise) {
    const double radius = tick->tuning->kerb_height;
    for (int i = 0; i < PROBE_COUNT; i++) {
        Probe probe = {.offset = probe_offset(tick, i)};
        tr_car_probe(tick, pose, radius, radius + max_rise, 0, &probe);
        if (probe.has_ground && probe.depth > 0 && probe.shape.displacement[1] > 0) {
            return true;
        }
    }
    return false;
}

double tr_car_deepest_probe(CarTick *tick, const ChassisPose *pose) {
    Probe probes[PROBE_COUNT];
    tr_car_probe_all(tick, pose, 0, probes);
    double deepest = 0;
    for (const Probe *probe = probes; probe < probes + PROBE_COUNT; probe++) {
        deepest = probe->has_ground ? max_d(deepest, probe->depth) : deepest;
    }
    return deepest;
}
