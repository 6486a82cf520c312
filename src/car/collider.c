/* The turn rule: a turn is a sweep too. The chassis takes its new rotation at once, shrunk to fit
 * inside its old box, and grows back to full size along the sweep. One exact test therefore covers
 * moving, turning and being pushed. */
#include "car/collider.h"
#include "collide/box_sweep.h"
#include "collide/gather.h"

/* A sweep gives up after this many iterations, each of which adds one plane. */
#define MAX_ITERATIONS 10

/* One gather covers at most this much of the displacement that is still expected, in car
 * lengths. */
#define GATHER_AHEAD_PER_LENGTH 1.0

/* A gather takes this much room round what it needs, in car lengths, for turning and for small
 * deflections. */
#define GATHER_MARGIN_PER_LENGTH 0.05

/* A normal with a shorter horizontal part than this belongs to a floor or a ceiling, and is not
 * flattened into a wall's. */
#define MIN_WALL_HORIZONTAL 0.05

/* Gathers the box `needed` and the car's expected path, with the chassis' centre as the origin. */
static void gather_from_centre(CarTick *tick, TreadBox needed) {
    const double length = tick->tuning->length;
    const TreadBox here = chassis_bounds(tick, &tick->pose);
    TreadBox box = box_union(
        here,
        box_moved(here, vec_clamp_length(tick->scene.ahead, GATHER_AHEAD_PER_LENGTH * length)));
    box = box_expanded(box, tick->tuning->kerb_height);
    box.min.y -= wheel_reach(tick);
    tr_local_scene_gather(&tick->scene, chassis_centre(tick, &tick->pose),
                          box_expanded(box_union(box, needed), GATHER_MARGIN_PER_LENGTH * length));
}

void tr_car_gather(CarTick *tick, TreadBox needed) {
    if (!local_scene_covers(&tick->scene, needed)) {
        gather_from_centre(tick, needed);
    }
}

uint32_t tr_car_find_near(CarTick *tick, TreadBox bounds, Vec3 origin, const Axes *axes,
                          TreadBox box) {
    const Vec3 cache_origin = tick->scene.cache_origin;
    BoxSearch oriented = {.bounds = float_box(box_moved(bounds, vec_scale(cache_origin, -1)))};
    vec_store(oriented.centre,
              vec_add(vec_sub(origin, cache_origin), axes_to_parent(axes, box_centre(box))));
    vec_store(oriented.axes[0], axes->x);
    vec_store(oriented.axes[1], axes->y);
    vec_store(oriented.axes[2], axes->z);
    vec_store(oriented.half_extents, box_half(box));
    return tick->scene.query->kernels->near_box(solid_triangles(&tick->scene), &oriented);
}

const ShapeInfo *tr_car_enclosing_shape(CarTick *tick) {
    gather_from_centre(tick, box_empty());
    return shape_at_origin(solid_triangles(&tick->scene));
}

TreadBody tr_car_find_body(CarTick *tick, TreadBodyId id, double reach) {
    const TreadBox nearby = box_expanded(chassis_bounds(tick, &tick->pose), reach);
    TreadBody body;
    local_scene_note(
        &tick->scene,
        tr_find_body(tick->scene.query, id,
                     box_to_parent(nearby, &tick->scene.region.axes, tick->scene.origin), &body));
    return body;
}

/* Returns the half extents of a box along the `turned` axes that is sure to lie inside a box along
 * the `old` axes. */
static Vec3 inscribed_half_extents(const Axes *old, const Axes *turned, Vec3 half_extents) {
    const Axes relative = axes_relative(old, *turned);
    const Axes absolute = axes_abs(&relative);
    const Vec3 bounds = axes_to_parent(&absolute, half_extents);
    const Vec3 diagonal = vec_mul(vec(absolute.x.x, absolute.y.y, absolute.z.z), half_extents);
    const Vec3 trimmed = vec_sub(half_extents, vec_sub(bounds, diagonal));
    if (vec_less_equal(vec_all(0), trimmed)) {
        return trimmed;
    }
    return vec_scale(half_extents,
                     min_d(min_d(half_extents.x / bounds.x, half_extents.y / bounds.y),
                           half_extents.z / bounds.z));
}

/* One sweep in progress. Its positions are those of the chassis' centre. */
typedef struct Sweep {
    CarTick *tick;
    const Axes *axes; /* The chassis' axes at the target. */
    SweepOptions options;
    BoxSweep box;
    Vec3 start, target;
    Vec3 end;      /* The point nearest the target that the planes so far allow. */
    Planes planes; /* The planes of every hit so far. */
    Planes walls;  /* The planes that are neither ground nor of a dynamic body. */
    SweepResult *result;
} Sweep;

/* Returns whether a triangle is wholly beneath the chassis. Most triangles are ground, and this
 * test rejects them before the cost of rotating them into the chassis' axes. */
static bool is_beneath(const Sweep *sweep, const Triangle *triangle, double underside) {
    const Vec3 up = sweep->axes->y;
    return max_d(max_d(vec_dot(up, triangle->corners[0]), vec_dot(up, triangle->corners[1])),
                 vec_dot(up, triangle->corners[2])) +
               triangle->radius <
           underside;
}

/* Casts the chassis from the sweep's start to its present end. Returns the first shape that is hit,
 * or NULL. */
static const ShapeInfo *first_hit(Sweep *sweep, BoxHit *first) {
    CarTick *tick = sweep->tick;
    BoxSweep *box = &sweep->box;
    TriangleCache *cache = solid_triangles(&tick->scene);
    const TreadBox bounds =
        box_to_parent(box_around(vec_all(0), tick->half_extents), sweep->axes, vec_all(0));
    const TreadBox swept = box_expanded(
        box_union(box_moved(bounds, sweep->start), box_moved(bounds, sweep->end)), WALL_SKIN);
    tr_car_gather(tick, swept);
    const Vec3 start = vec_sub(sweep->start, tick->scene.cache_origin);
    box->displacement = axes_to_local(sweep->axes, vec_sub(sweep->end, sweep->start));
    const TreadBox chassis = box_around(vec_all(0), tick->half_extents);
    const TreadBox path =
        box_expanded(box_union(chassis, box_moved(chassis, box->displacement)), box->skin);
    const uint32_t count = tr_car_find_near(tick, swept, sweep->start, sweep->axes, path);
    const double underside = vec_dot(sweep->axes->y, start) + min_d(box->displacement.y, 0) -
                             tick->half_extents.y - WALL_SKIN;
    const ShapeInfo *shape = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Triangle triangle = cache_triangle(cache, cache->hits[i].triangle);
        if (is_beneath(sweep, &triangle, underside)) {
            continue;
        }
        for (int k = 0; k < 3; k++) {
            triangle.corners[k] = axes_to_local(sweep->axes, vec_sub(triangle.corners[k], start));
        }
        BoxHit hit;
        if (tr_sweep_box(box, &triangle, &hit) && (shape == NULL || hit.time < first->time)) {
            *first = hit;
            shape = cache_shape(cache, cache->hits[i].triangle);
        }
    }
    return shape;
}

static void record_wall(Sweep *sweep, const ShapeInfo *shape, TreadContact contact, Plane plane) {
    SweepResult *result = sweep->result;
    if (shape->is_dynamic) {
        result->dynamic = result->dynamic.touching ? result->dynamic : contact;
    } else {
        result->obstacle = result->obstacle.touching ? result->obstacle : contact;
        tr_planes_add(&sweep->walls, plane, sweep->target);
    }
}

/* Adds the plane of a hit. Walkable ground also raises the target straight up, so that a ramp takes
 * nothing from the horizontal displacement. */
static void add_plane(Sweep *sweep, const ShapeInfo *shape, const BoxHit *hit) {
    const CarTick *tick = sweep->tick;
    SweepResult *result = sweep->result;
    Vec3 normal = axes_to_parent(sweep->axes, hit->normal);
    double depth = clamp(hit->start_gap, sweep->box.skin + FLOAT_ERROR, WALL_SKIN) - hit->end_gap;
    const double horizontal_part = horizontal_length(normal);
    const bool is_wall = !can_support(tick, normal);
    if (!result->has_touched || normal.y > result->support_normal.y) {
        result->has_touched = true;
        result->support_normal = normal;
        result->support_shape = *shape;
    }
    if (is_wall && sweep->options.flattens_walls && horizontal_part > MIN_WALL_HORIZONTAL &&
        !is_on_roof(tick, sweep->axes, normal)) {
        normal = vec_scale(horizontal(normal), 1 / horizontal_part);
        depth /= horizontal_part;
    }
    const Plane plane = {normal, vec_dot(normal, sweep->end) + depth};
    tr_planes_add(&sweep->planes, plane, sweep->target);
    if (is_wall) {
        record_wall(sweep, shape, (TreadContact){true, shape->surface, shape->body, normal}, plane);
    } else if (normal.y >= tick->walkable_y) {
        const double rise = sweep->end.y + depth / normal.y - sweep->target.y;
        result->rise += max_d(rise, 0);
        sweep->target.y += max_d(rise, 0);
    } else if (!tick->ground.touching && !shape->is_dynamic) {
        /* A steep face under the chassis is no obstacle, but it turns a slide as a wall would. */
        tr_planes_add(&sweep->walls, plane, sweep->target);
    }
}

/* Moves the sweep's end to the point nearest the target that the planes allow. Returns false if
 * there is none within the options' limit. */
static bool solve_end(Sweep *sweep) {
    ActivePlanes active;
    return tr_planes_solve(&sweep->planes, sweep->target, &sweep->end, &active) &&
           vec_length(vec_sub(sweep->end, sweep->target)) + sweep->result->rise <=
               sweep->options.max_correction;
}

/* Adds the planes that other cars set. Returns false if they leave the chassis no room. */
static bool add_spacing_planes(Sweep *sweep) {
    const CarTick *tick = sweep->tick;
    for (const Spacing *spacing = tick->spacing; spacing < tick->spacing + tick->spacing_count;
         spacing++) {
        const Vec3 direction = spacing->direction;
        const double extent = extent_along(sweep->axes, tick->half_extents, direction);
        const double front = vec_dot(sweep->start, direction) +
                             extent_along(&tick->pose.axes, tick->half_extents, direction);
        /* A tilt to the ground may already have put the chassis past the plane. */
        double limit =
            max_d(spacing->limit, front - sweep->options.retreat_fraction * spacing->retreat);
        if (sweep->options.may_fall_short && spacing->retreat > 0) {
            const double excess = vec_dot(sweep->target, direction) + extent - limit;
            sweep->target = vec_add_scaled(sweep->target, direction, -max_d(excess, 0));
            limit = max_d(limit, front);
        }
        const Plane plane = {vec_scale(direction, -1), extent - limit};
        tr_planes_add(&sweep->planes, plane, sweep->target);
        if (spacing->is_pinned) {
            tr_planes_add(&sweep->walls, plane, sweep->target);
        }
    }
    return tick->spacing_count == 0 || solve_end(sweep);
}

/* Casts, adds the hit's plane and solves for a new end, until a cast hits nothing. Returns false if
 * there is no clear end within the options' limit. */
static bool find_clear_end(Sweep *sweep) {
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        BoxHit hit;
        const ShapeInfo *shape = first_hit(sweep, &hit);
        if (shape == NULL) {
            return true;
        }
        add_plane(sweep, shape, &hit);
        if (!solve_end(sweep)) {
            return false;
        }
    }
    return false;
}

bool tr_car_overlaps(CarTick *tick) {
    const Vec3 centre = chassis_centre(tick, &tick->pose);
    Sweep sweep = {.tick = tick,
                   .axes = &tick->pose.axes,
                   .box.end_half_extents = tick->half_extents,
                   .start = centre,
                   .end = centre};
    BoxHit hit;
    return first_hit(&sweep, &hit) != NULL;
}

bool tr_car_sweep(CarTick *tick, const ChassisPose *to, SweepOptions options, SweepResult *result) {
    const Vec3 target = chassis_centre(tick, to);
    const Vec3 clear_half_extents =
        vec_max(vec_sub(tick->half_extents, vec_all(options.max_overlap)), vec_all(0));
    /* Zeroing the planes would cost as much as a whole sweep through open space. */
    Sweep sweep;
    sweep.tick = tick;
    sweep.axes = &to->axes;
    sweep.options = options;
    sweep.box.start_half_extents =
        options.max_overlap < DBL_MAX
            ? inscribed_half_extents(&tick->pose.axes, &to->axes, clear_half_extents)
            : clear_half_extents;
    sweep.box.end_half_extents = tick->half_extents;
    sweep.box.skin = WALL_SKIN - SLOP;
    sweep.start = chassis_centre(tick, &tick->pose);
    sweep.target = sweep.end = target;
    sweep.planes.count = sweep.walls.count = 0;
    sweep.result = result;
    result->walls.count = 0;
    result->obstacle.touching = result->dynamic.touching = result->has_touched = false;
    result->rise = 0;
    if ((options.keeps_spacing && !add_spacing_planes(&sweep)) || !find_clear_end(&sweep)) {
        return false;
    }
    for (unsigned i = 0; i < sweep.walls.count && result->walls.count < MAX_BLOCKING_PLANES; i++) {
        const Plane *wall = &sweep.walls.items[i];
        if (vec_dot(wall->normal, sweep.end) - wall->offset < SLOP) {
            result->walls.normals[result->walls.count++] = wall->normal;
        }
    }
    tick->pose = *to;
    tick->pose.position = vec_add(to->position, vec_sub(sweep.end, target));
    return true;
}
