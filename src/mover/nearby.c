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
                     .step = lesser(tuning->step_height, most_rise) + STEP_ALLOWANCE,
                     .walkable_y = slope.cos - SLOPE_ALLOWANCE,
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
    nearby->region.sets_decks_apart = true;
    nearby->region.rewind = 0;
    nearby->region.unseen = mover->memory.crush.unseen;
    nearby->fences = NULL;
    nearby->patch_origin = vec_all(0);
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
    nearby->patch_origin = centre;
    nearby->covered = box;
    return tr_gather(nearby->query, region);
}

static void gather_all(Nearby *nearby, Vec3 centre, TreadBox box, bool find_solids) {
    if (nearby->status.code == TREAD_OK) {
        nearby->status = gather(nearby, centre, box, MAX_PATCH_TRIANGLES, find_solids);
    }
}

void tr_nearby_gather(Nearby *nearby, Vec3 feet, TreadBox needed) {
    const Capsule *capsule = &nearby->capsule;
    const Vec3 ahead = vec_limit(nearby->ahead, GATHER_AHEAD_PER_RADIUS * capsule->radius);
    const double run = vec_length(vec_flat(ahead));
    const double stride = lesser(run, capsule->stride);
    const double climb = stride * capsule->gradient;
    const TreadBox here = capsule_bounds(capsule, feet);
    TreadBox box = box_union(here, box_moved(here, ahead));
    /* A wall can turn a stride aside by half its length. */
    const Vec3 aside = vec(stride / 2, 0, stride / 2);
    box.min = vec_sub(box.min, vec_add(aside, vec(0, capsule->step + climb, 0)));
    box.max = vec_add(box.max, vec_add(aside, vec(0, run * capsule->gradient, 0)));
    gather_all(nearby, feet, box_grown(box_union(box, needed), GATHER_MARGIN), false);
}

static void cover(Nearby *nearby, Vec3 feet, TreadBox needed) {
    if (!box_holds(&nearby->covered, &needed)) {
        tr_nearby_gather(nearby, feet, needed);
    }
}

bool tr_nearby_is_empty(Nearby *nearby, TreadBox box) {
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
          box_grown(segment, reach));
    Upright upright = {.length = (float)length, .reach = (float)reach};
    vec_store(upright.bottom, vec_sub(bottom, nearby->patch_origin));
    return nearby->query->kernels->touch(&nearby->query->patch, &upright);
}

uint32_t tr_nearby_drop(Nearby *nearby, Patch *patch, Vec3 feet, double lowest, double highest) {
    const double radius = nearby->capsule.radius + FLOOR_SKIN;
    cover(nearby, feet,
          (TreadBox){vec(feet.x - radius, lowest, feet.z - radius),
                     vec(feet.x + radius, highest, feet.z + radius)});
    const Vec3 origin = nearby->patch_origin;
    const Drop drop = {
        (float)(feet.x - origin.x), (float)(feet.z - origin.z),  (float)radius,
        (float)(lowest - origin.y), (float)(highest - origin.y), (float)nearby->capsule.walkable_y};
    return nearby->query->kernels->drop(patch, &drop);
}

TreadHit tr_nearby_ray(Nearby *nearby, Patch *patch, Vec3 from, Vec3 to) {
    const TreadBox way = box_between(from, to);
    if (!box_holds(&nearby->covered, &way)) {
        /* What is covered now will be needed again straight after the probe. */
        gather_all(nearby, nearby->patch_origin,
                   box_union(nearby->covered, box_grown(way, GATHER_MARGIN)), false);
    }
    return tr_sweep_ray(nearby->query->kernels, patch, vec_sub(from, nearby->patch_origin),
                        vec_sub(to, from));
}
