#include "car/belly.h"
#include "car/collider.h"

/* Each of a rectangle's four sides can add one corner to a triangle. */
#define MAX_CORNERS 7

typedef struct Outline {
    Vec3 corners[MAX_CORNERS];
    int count;
} Outline;

/* Returns the part of a convex outline where dot(direction, point) <= limit. */
static Outline clipped(const Outline *outline, Vec3 direction, double limit) {
    Outline kept;
    kept.count = 0;
    for (int i = 0; i < outline->count; i++) {
        const Vec3 from = outline->corners[i];
        const Vec3 to = outline->corners[(i + 1) % outline->count];
        const double from_excess = vec_dot(direction, from) - limit;
        const double to_excess = vec_dot(direction, to) - limit;
        if (from_excess <= 0 && kept.count < MAX_CORNERS) {
            kept.corners[kept.count++] = from;
        }
        if ((from_excess <= 0) != (to_excess <= 0) && kept.count < MAX_CORNERS) {
            kept.corners[kept.count++] =
                vec_add_scaled(from, vec_sub(to, from), from_excess / (from_excess - to_excess));
        }
    }
    return kept;
}

/* Raises each probe to the highest point of a triangle under its quarter. The triangle is in the
 * chassis' axes, from the chassis' centre. */
static void raise_probes(const CarTick *tick, Vec3 up, const Outline *triangle, Probe *probes) {
    const Vec3 half = tick->half_extents;
    const TreadBox bounds =
        box_with(box_between(triangle->corners[0], triangle->corners[1]), triangle->corners[2]);
    const double max_depth = (bounds.max.y + half.y + WALL_SKIN) / up.y;
    for (int i = 0; i < BELLY_PROBE_COUNT; i++) {
        const double x = i % 2 ? 1 : -1;
        const double z = i < 2 ? -1 : 1;
        const TreadBox quarter =
            box_between(vec(0, bounds.min.y, 0), vec(x * half.x, bounds.max.y, z * half.z));
        if (!box_overlaps(&quarter, &bounds) ||
            (probes[i].has_ground && max_depth <= probes[i].depth)) {
            continue;
        }
        Outline part = clipped(triangle, vec(x, 0, 0), half.x);
        part = clipped(&part, vec(-x, 0, 0), 0);
        part = clipped(&part, vec(0, 0, z), half.z);
        part = clipped(&part, vec(0, 0, -z), 0);
        for (const Vec3 *point = part.corners; point < part.corners + part.count; point++) {
            const double depth = (point->y + half.y + WALL_SKIN) / up.y;
            if (point->y < 0 && (!probes[i].has_ground || depth > probes[i].depth)) {
                probes[i] = (Probe){.offset = vec(point->x, tick->tuning->kerb_height, point->z),
                                    .has_ground = true,
                                    .depth = depth,
                                    .face = up};
            }
        }
    }
}

void tr_car_probe_belly(CarTick *tick, const ChassisPose *pose, Probe *probes) {
    for (int i = 0; i < BELLY_PROBE_COUNT; i++) {
        probes[i].has_ground = false;
    }
    const TreadBox bounds = box_expanded(chassis_bounds(tick, pose), tick->tuning->kerb_height);
    tr_car_gather(tick, bounds);
    TriangleCache *cache = solid_triangles(&tick->scene);
    const Vec3 half = tick->half_extents;
    const TreadBox beneath = {{-half.x, -vec_length(box_half(bounds)), -half.z},
                              {half.x, 0, half.z}};
    const uint32_t count =
        tr_car_find_near(tick, bounds, chassis_centre(tick, pose), &pose->axes, beneath);
    const Vec3 centre = vec_sub(chassis_centre(tick, pose), tick->scene.cache_origin);
    for (const TriangleHit *hit = cache->hits; hit < cache->hits + count; hit++) {
        const Triangle triangle = cache_triangle(cache, hit->triangle);
        Outline outline;
        for (outline.count = 0; outline.count < 3; outline.count++) {
            outline.corners[outline.count] =
                axes_to_local(&pose->axes, vec_sub(triangle.corners[outline.count], centre));
            outline.corners[outline.count].y += triangle.radius;
        }
        raise_probes(tick, pose->axes.y, &outline, probes);
    }
}
