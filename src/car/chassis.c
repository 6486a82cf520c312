/* A turn is a sweep too. The chassis takes its new rotation at once, shrunk to fit inside its old
 * self, and grows back on its way. So one exact test covers moving, turning and being pushed. */
#include "car/chassis.h"
#include "collide/box_sweep.h"

/* Planes that one fit may take. */
#define MAX_ROUNDS 10

/* One gather covers at most this much of a move, in lengths of the car. */
#define GATHER_AHEAD 1.0

/* Room round a gather, as a share of the length, for turning and for small deflections. */
#define GATHER_MARGIN_PER_LENGTH 0.05

/* A normal whose level part is shorter than this is a floor's or a ceiling's, and no wall's. */
#define LEAST_WALL 0.05

void tr_car_cover(Tick *tick, TreadBox needed) {
    if (local_scene_covers(&tick->scene, needed)) {
        return;
    }
    const double length = tick->tuning->length;
    const TreadBox here = chassis_bounds(tick, &tick->stance);
    TreadBox box = box_union(
        here, box_moved(here, vec_clamp_length(tick->scene.ahead, GATHER_AHEAD * length)));
    box = box_expanded(box, tick->tuning->kerb_height);
    box.min.y -= wheel_reach(tick);
    tr_local_scene_gather(&tick->scene, tick->stance.position,
                          box_expanded(box_union(box, needed), GATHER_MARGIN_PER_LENGTH * length));
}

TreadBody tr_car_find(Tick *tick, TreadBodyId id, double reach) {
    const TreadBox near = box_expanded(chassis_bounds(tick, &tick->stance), reach);
    TreadBody body;
    local_scene_note(&tick->scene,
                     tr_find_body(tick->scene.query, id,
                                  box_to_parent(near, &tick->scene.region.axes, tick->scene.origin),
                                  &body));
    return body;
}

/* The largest box along the new axes that is sure to lie inside a box along the old. */
static Vec3 half_inside(const Axes *old, const Axes *turned, Vec3 half) {
    const Axes within = axes_relative(old, *turned);
    const Axes spread = axes_abs(&within);
    const Vec3 bounds = axes_to_parent(&spread, half);
    const Vec3 own = vec_mul(vec(spread.x.x, spread.y.y, spread.z.z), half);
    const Vec3 trimmed = vec_sub(half, vec_sub(bounds, own));
    if (vec_at_most(vec_all(0), trimmed)) {
        return trimmed;
    }
    return vec_scale(half, min_d(min_d(half.x / bounds.x, half.y / bounds.y), half.z / bounds.z));
}

typedef struct Fitter {
    Tick *tick;
    const Axes *axes;
    Fitting fitting;
    BoxSweep sweep;
    Vec3 start, wanted, centre;
    Planes planes, walls;
    Fit *fit;
} Fitter;

/* Nearly every triangle is ground, which this settles without turning it into the box's axes. */
static bool is_beneath(const Fitter *fitter, const Triangle *triangle, double underside) {
    const Vec3 up = fitter->axes->y;
    return max_d(max_d(vec_dot(up, triangle->corners[0]), vec_dot(up, triangle->corners[1])),
                 vec_dot(up, triangle->corners[2])) +
               triangle->radius <
           underside;
}

/* Returns what the sweep to the present centre meets first, or NULL. */
static const ShapeInfo *first_hit(Fitter *fitter, BoxHit *first) {
    Tick *tick = fitter->tick;
    BoxSweep *sweep = &fitter->sweep;
    TriangleCache *cache = &tick->scene.query->cache;
    const TreadBox own =
        box_to_parent(box_around(vec_all(0), tick->half), fitter->axes, vec_all(0));
    const TreadBox way = box_expanded(
        box_union(box_moved(own, fitter->start), box_moved(own, fitter->centre)), WALL_SKIN);
    tr_car_cover(tick, way);
    const FloatBox near = float_box(box_moved(way, vec_scale(tick->scene.cache_origin, -1)));
    const uint32_t count = tick->scene.query->kernels->pick(cache, &near);
    const Vec3 start = vec_sub(fitter->start, tick->scene.cache_origin);
    sweep->travel = axes_to_local(fitter->axes, vec_sub(fitter->centre, fitter->start));
    const double underside =
        vec_dot(fitter->axes->y, start) + min_d(sweep->travel.y, 0) - tick->half.y - WALL_SKIN;
    const ShapeInfo *shape = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Triangle triangle = cache_triangle(cache, cache->hits[i].triangle);
        if (is_beneath(fitter, &triangle, underside)) {
            continue;
        }
        for (int k = 0; k < 3; k++) {
            triangle.corners[k] = axes_to_local(fitter->axes, vec_sub(triangle.corners[k], start));
        }
        BoxHit hit;
        if (tr_sweep_box(sweep, &triangle, &hit) && (shape == NULL || hit.time < first->time)) {
            *first = hit;
            shape = cache_shape(cache, cache->hits[i].triangle);
        }
    }
    return shape;
}

static void note_wall(Fitter *fitter, const ShapeInfo *shape, TreadContact contact, Plane plane) {
    Fit *fit = fitter->fit;
    if (shape->is_loose) {
        fit->prop = fit->prop.touching ? fit->prop : contact;
    } else {
        fit->obstacle = fit->obstacle.touching ? fit->obstacle : contact;
        tr_planes_add(&fitter->walls, plane, fitter->wanted);
    }
}

/* Ground lifts the chassis straight up, so that a ramp takes none of its way. */
static void take_plane(Fitter *fitter, const ShapeInfo *shape, const BoxHit *hit) {
    const Tick *tick = fitter->tick;
    Fit *fit = fitter->fit;
    Vec3 normal = axes_to_parent(fitter->axes, hit->normal);
    double depth =
        clamp(hit->first_gap, fitter->sweep.skin + FLOAT_ERROR, WALL_SKIN) - hit->last_gap;
    const double level = horizontal_length(normal);
    const bool is_wall = !bears(tick, normal);
    if (!fit->has_met || normal.y > fit->bearing.y) {
        fit->has_met = true;
        fit->bearing = normal;
        fit->bearer = *shape;
    }
    if (is_wall && fitter->fitting.flattens && level > LEAST_WALL) {
        normal = vec_scale(horizontal(normal), 1 / level);
        depth /= level;
    }
    const Plane plane = {normal, vec_dot(normal, fitter->centre) + depth};
    tr_planes_add(&fitter->planes, plane, fitter->wanted);
    if (is_wall) {
        note_wall(fitter, shape, (TreadContact){true, shape->surface, shape->body, normal}, plane);
    } else if (normal.y >= tick->walkable_y) {
        const double lift = fitter->centre.y + depth / normal.y - fitter->wanted.y;
        fit->lift += max_d(lift, 0);
        fitter->wanted.y += max_d(lift, 0);
    }
}

static bool find_place(Fitter *fitter) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
        BoxHit hit;
        ActivePlanes held;
        const ShapeInfo *shape = first_hit(fitter, &hit);
        if (shape == NULL) {
            return true;
        }
        take_plane(fitter, shape, &hit);
        if (!tr_planes_solve(&fitter->planes, fitter->wanted, &fitter->centre, &held) ||
            vec_length(vec_sub(fitter->centre, fitter->wanted)) + fitter->fit->lift >
                fitter->fitting.most) {
            return false;
        }
    }
    return false;
}

bool tr_car_overlaps(Tick *tick) {
    const Vec3 centre = chassis_centre(tick, &tick->stance);
    Fitter fitter = {.tick = tick,
                     .axes = &tick->stance.axes,
                     .sweep.last_half = tick->half,
                     .start = centre,
                     .centre = centre};
    BoxHit hit;
    return first_hit(&fitter, &hit) != NULL;
}

bool tr_car_fit(Tick *tick, const Stance *to, Fitting fitting, Fit *fit) {
    const Vec3 wanted = chassis_centre(tick, to);
    const Vec3 clear = vec_max(vec_sub(tick->half, vec_all(fitting.inset)), vec_all(0));
    Fitter fitter; /* clearing its planes would cost as much as a fit in the open */
    fitter.tick = tick;
    fitter.axes = &to->axes;
    fitter.fitting = fitting;
    fitter.sweep.first_half =
        fitting.inset < DBL_MAX ? half_inside(&tick->stance.axes, &to->axes, clear) : clear;
    fitter.sweep.last_half = tick->half;
    fitter.sweep.skin = WALL_SKIN - SLOP;
    fitter.start = chassis_centre(tick, &tick->stance);
    fitter.wanted = fitter.centre = wanted;
    fitter.planes.count = fitter.walls.count = 0;
    fitter.fit = fit;
    fit->walls.count = 0;
    fit->obstacle.touching = fit->prop.touching = fit->has_met = false;
    fit->lift = 0;
    if (!find_place(&fitter)) {
        return false;
    }
    for (unsigned i = 0; i < fitter.walls.count && fit->walls.count < MAX_STOPS; i++) {
        const Plane *wall = &fitter.walls.items[i];
        if (vec_dot(wall->normal, fitter.centre) - wall->offset < SLOP) {
            fit->walls.normals[fit->walls.count++] = wall->normal;
        }
    }
    tick->stance = *to;
    tick->stance.position = vec_add(to->position, vec_sub(fitter.centre, wanted));
    return true;
}
