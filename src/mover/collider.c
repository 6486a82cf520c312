#include "mover/collider.h"

/* One gather covers at most this much of a move, in radii. More would bring in triangles that
 * every substep must then test. */
#define GATHER_AHEAD_PER_RADIUS 3.0

static Capsule capsule_of(const TreadMoverTuning *tuning, TreadQuery *query) {
    const SinCos slope = slope_of(query, tuning->max_slope_degrees * TREAD_DEGREES);
    const double gradient = query->slope_gradient;
    /* The poses before and after a substep must overlap, or a surface could lie between them. That
     * limits the step height, and shortens the substep if walkable slopes can exceed 45 degrees. */
    const double max_rise = tuning->height - tuning->radius;
    const double substep = SUBSTEP_PER_RADIUS * tuning->radius;
    return (Capsule){.radius = tuning->radius,
                     .height = tuning->height,
                     .max_step = min_d(tuning->step_height, max_rise) + STEP_ALLOWANCE,
                     .walkable_y = walkable_y_at(slope),
                     .max_gradient = gradient,
                     .max_substep = gradient > 1 ? substep / gradient : substep,
                     .flat_foot = tuning->flat_foot};
}

/* Returns false if the shape is not dynamic, is ignored already, or finds the list full. */
static bool add_ignored(TreadBodyId *ignored, const ShapeInfo *shape) {
    for (int i = 0;
         i < MAX_IGNORED && shape != NULL && shape->is_dynamic && ignored[i] != shape->body; i++) {
        if (ignored[i] == TREAD_NO_BODY) {
            ignored[i] = shape->body;
            return true;
        }
    }
    return false;
}

bool tr_collider_ignore_overlaps(Collider *collider, Vec3 feet) {
    Region *region = &collider->scene.region;
    const TreadBodyId *known = region->ignored;
    for (int i = 0; i <= MAX_IGNORED; i++) {
        collider->ignored[i] = known != NULL && *known != TREAD_NO_BODY ? *known++ : TREAD_NO_BODY;
    }
    region->ignored = collider->ignored;
    bool has_added = add_ignored(collider->ignored, solid_around(collider, feet));
    const uint32_t count = find_contacts(collider, feet);
    const TriangleHit *contacts = found_contacts(collider);
    for (const TriangleHit *contact = contacts; contact < contacts + count; contact++) {
        has_added |= contact_depth(collider, contact) > SLOP &&
                     add_ignored(collider->ignored, contact_shape(collider, contact));
    }
    if (collider->ignored[MAX_IGNORED - 1] != TREAD_NO_BODY) {
        region->filter.kinds &= ~(uint32_t)RIGID_KINDS;
    }
    /* The cache still holds the bodies that are now ignored. */
    local_scene_forget(&collider->scene);
    return has_added;
}

void tr_collider_open(Collider *collider, const MoverContext *context) {
    const TreadMover *mover = context->mover;
    collider->capsule = capsule_of(&context->capsule, context->query);
    local_scene_open(&collider->scene, context->query, (TreadPose){mover->position, mover->frame},
                     solid_filter(mover), mover->memory.crush.ignored);
    /* More bodies may squeeze the capsule than the mover can list, so the rest are found again. */
    if (mover->memory.crush.ignored[TREAD_MAX_CRUSHERS - 1] != TREAD_NO_BODY) {
        tr_collider_ignore_overlaps(collider, vec_all(0));
    }
}

/* Returns a box round all that a capsule at `feet` could touch during the expected displacement. */
static inline TreadBox bounds_ahead(const Collider *collider, Vec3 feet) {
    const Capsule *capsule = &collider->capsule;
    const Vec3 ahead =
        vec_clamp_length(collider->scene.ahead, GATHER_AHEAD_PER_RADIUS * capsule->radius);
    const double run = horizontal_length(ahead);
    const double substep = min_d(run, capsule->max_substep);
    /* A wall can turn a substep aside by half its length. */
    const double reach = capsule->radius + substep / 2 + GATHER_MARGIN;
    const double below = capsule->max_step + substep * capsule->max_gradient + GATHER_MARGIN;
    const double above = capsule->height + run * capsule->max_gradient + GATHER_MARGIN;
    const Vec3 end = vec_add(feet, ahead);
    return (TreadBox){vec_sub(vec_min(feet, end), vec(reach, below, reach)),
                      vec_add(vec_max(feet, end), vec(reach, above, reach))};
}

void tr_collider_gather(Collider *collider, Vec3 feet) {
    tr_local_scene_gather(&collider->scene, feet, bounds_ahead(collider, feet));
}

void tr_collider_finish_tight(Collider *collider, Vec3 feet) {
    LocalScene *scene = &collider->scene;
    scene->tight.fallback = bounds_ahead(collider, feet);
    if (one_way_triangles(scene)->count > 0) {
        tr_local_scene_gather(scene, feet, scene->tight.fallback);
    }
    prepare_tight(scene);
}

void tr_collider_gather_with(Collider *collider, Vec3 feet, TreadBox needed) {
    tr_local_scene_gather(
        &collider->scene, feet,
        box_union(bounds_ahead(collider, feet), box_expanded(needed, GATHER_MARGIN)));
}

/* Gathers, unless the cache already covers the box `needed`. */
static inline void cover(Collider *collider, Vec3 feet, TreadBox needed) {
    if (!local_scene_covers(&collider->scene, needed)) {
        tr_collider_gather_with(collider, feet, needed);
    }
}

uint32_t tr_collider_touch(Collider *collider, Vec3 bottom, double length, double reach) {
    const LocalScene *scene = &collider->scene;
    const TreadBox segment = {bottom, at_height(bottom, bottom.y + length)};
    if (!tight_covers(scene, bottom, segment.max.y, reach)) {
        cover(collider, at_height(bottom, bottom.y - collider->capsule.radius),
              box_expanded(segment, reach));
    }
    return touch_cached(collider, bottom, length, reach);
}

DropResult tr_collider_drop(Collider *collider, TriangleCache *cache, Vec3 feet, double lowest,
                            double highest) {
    const double radius = collider->capsule.radius + FLOOR_SKIN;
    cover(collider, feet,
          (TreadBox){vec(feet.x - radius, lowest, feet.z - radius),
                     vec(feet.x + radius, highest, feet.z + radius)});
    return drop_on_cached(collider, cache, feet, lowest, highest, 0);
}
