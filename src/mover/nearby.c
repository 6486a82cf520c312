#include "mover/nearby.h"
#include "base/status.h"
#include "base/trig.h"
#include "collide/sweep.h"

/* One gather covers at most this much of a move, in radii. More would bring in triangles that
 * every stride must then test. */
#define GATHER_AHEAD_PER_RADIUS 3.0

/* Room round a gather, in metres, for the skins and for small deflections. */
#define GATHER_MARGIN 0.01

static Capsule capsule_of(const TreadMoverTuning *tuning, TreadQuery *query) {
    const SinCos slope = slope_of(query, tuning->max_slope_degrees * TREAD_DEGREES);
    const double gradient = query->slope_gradient;
    /* The poses before and after a stride must overlap, or a surface could lie between them. */
    const double most_rise = tuning->height - tuning->radius;
    const double stride = STRIDE_PER_RADIUS * tuning->radius;
    return (Capsule){.radius = tuning->radius,
                     .height = tuning->height,
                     .step = min_d(tuning->step_height, most_rise) + STEP_ALLOWANCE,
                     .walkable_y = walkable_y_at(slope),
                     .gradient = gradient,
                     .stride = gradient > 1 ? stride / gradient : stride,
                     .flat_foot = tuning->flat_foot};
}

void tr_nearby_open(Nearby *nearby, const TreadMover *mover, const TreadMoverTuning *tuning,
                    TreadQuery *query) {
    nearby->query = query;
    nearby->capsule = capsule_of(tuning, query);
    nearby->origin = mover->position;
    nearby->region.axes = axes_of(mover->frame);
    nearby->region.filter = mover->filter;
    nearby->region.filter.kinds = solid_kinds(mover);
    nearby->region.splits_one_way = true;
    nearby->region.rewind = 0;
    nearby->region.ignored = mover->memory.crush.ignored;
    nearby->fences = NULL;
    nearby->cache_origin = vec_all(0);
    nearby->covered = box_empty();
    nearby->ahead = vec_all(0);
    nearby->status = success();
}

static TreadStatus gather(Nearby *nearby, Vec3 centre, TreadBox box, uint32_t budget,
                          bool find_solids) {
    Region *region = &nearby->region;
    region->origin = nearby_to_world(nearby, centre);
    region->box = box_moved(box, vec_scale(centre, -1));
    region->budget = budget;
    region->find_solids = find_solids;
    nearby->cache_origin = centre;
    nearby->covered = box;
    return tr_gather(nearby->query, region);
}

static void gather_all(Nearby *nearby, Vec3 centre, TreadBox box, bool find_solids) {
    if (nearby->status.code == TREAD_OK) {
        nearby->status = gather(nearby, centre, box, MAX_CACHED_TRIANGLES, find_solids);
    }
}

/* All that a capsule at `feet` could meet on its way ahead. */
static inline TreadBox way_ahead(const Nearby *nearby, Vec3 feet) {
    const Capsule *capsule = &nearby->capsule;
    const Vec3 ahead = vec_clamp_length(nearby->ahead, GATHER_AHEAD_PER_RADIUS * capsule->radius);
    const double run = horizontal_length(ahead);
    const double stride = min_d(run, capsule->stride);
    /* A wall can turn a stride aside by half its length. */
    const double reach = capsule->radius + stride / 2 + GATHER_MARGIN;
    const double below = capsule->step + stride * capsule->gradient + GATHER_MARGIN;
    const double above = capsule->height + run * capsule->gradient + GATHER_MARGIN;
    const Vec3 end = vec_add(feet, ahead);
    return (TreadBox){vec_sub(vec_min(feet, end), vec(reach, below, reach)),
                      vec_add(vec_max(feet, end), vec(reach, above, reach))};
}

void tr_nearby_gather(Nearby *nearby, Vec3 feet) {
    gather_all(nearby, feet, way_ahead(nearby, feet), false);
}

void tr_nearby_gather_with(Nearby *nearby, Vec3 feet, TreadBox needed) {
    gather_all(nearby, feet,
               box_union(way_ahead(nearby, feet), box_expanded(needed, GATHER_MARGIN)), false);
}

static inline void cover(Nearby *nearby, Vec3 feet, TreadBox needed) {
    if (!box_contains(&nearby->covered, &needed)) {
        tr_nearby_gather_with(nearby, feet, needed);
    }
}

bool tr_nearby_is_empty(Nearby *nearby, TreadBox box, bool may_gather) {
    if (box_contains(&nearby->covered, &box)) {
        const Kernels *kernels = nearby->query->kernels;
        const FloatBox wanted = float_box(box_moved(box, vec_scale(nearby->cache_origin, -1)));
        return nearby_decks(nearby)->count == 0 &&
               kernels->pick(nearby_patch(nearby), &wanted) == 0;
    }
    if (!may_gather) {
        return false;
    }
    const bool empty = nearby->status.code == TREAD_OK &&
                       gather(nearby, box_centre(box), box, 0, false).code == TREAD_OK;
    nearby->covered = empty ? box : box_empty();
    return empty;
}

bool tr_nearby_is_solid(Nearby *nearby, Vec3 point) {
    gather_all(nearby, point, box_around(point, vec_all(GATHER_MARGIN)), true);
    return tr_solid_at_origin(nearby_patch(nearby)) != NULL;
}

uint32_t tr_nearby_touch(Nearby *nearby, Vec3 bottom, double length, double reach) {
    const TreadBox segment = {bottom, vec(bottom.x, bottom.y + length, bottom.z)};
    cover(nearby, vec(bottom.x, bottom.y - nearby->capsule.radius, bottom.z),
          box_expanded(segment, reach));
    Upright upright = {.length = (float)length, .reach = (float)reach};
    vec_store(upright.bottom, vec_sub(bottom, nearby->cache_origin));
    return nearby->query->kernels->touch(&nearby->query->cache, &upright);
}

Dropped tr_nearby_drop(Nearby *nearby, TriangleCache *cache, Vec3 feet, double lowest,
                       double highest) {
    const double radius = nearby->capsule.radius + FLOOR_SKIN;
    cover(nearby, feet,
          (TreadBox){vec(feet.x - radius, lowest, feet.z - radius),
                     vec(feet.x + radius, highest, feet.z + radius)});
    const Vec3 origin = nearby->cache_origin;
    const Drop drop = {
        (float)(feet.x - origin.x), (float)(feet.z - origin.z),  (float)radius,
        (float)(lowest - origin.y), (float)(highest - origin.y), (float)nearby->capsule.walkable_y};
    return nearby->query->kernels->drop(cache, &drop);
}

static TreadHit cast_ray(const Nearby *nearby, TriangleCache *cache, Vec3 from, Vec3 to) {
    return tr_sweep_ray(nearby->query->kernels, cache, vec_sub(from, nearby->cache_origin),
                        vec_sub(to, from));
}

static bool covers_line(const Nearby *nearby, Vec3 from, Vec3 to) {
    const TreadBox way = box_between(from, to);
    return box_contains(&nearby->covered, &way);
}

TreadHit tr_nearby_ray(Nearby *nearby, TriangleCache *cache, Vec3 from, Vec3 to) {
    /* Most rays that would leave what is covered hit a wall before they do. */
    const TreadHit hit = cast_ray(nearby, cache, from, to);
    if (covers_line(nearby, from, hit.found ? vec_add(nearby->cache_origin, hit.point) : to)) {
        return hit;
    }
    /* What is covered now will be needed again straight after the probe. */
    gather_all(nearby, nearby->cache_origin,
               box_union(nearby->covered, box_expanded(box_between(from, to), GATHER_MARGIN)),
               false);
    return cast_ray(nearby, cache, from, to);
}
