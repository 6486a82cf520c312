#include "mover/ground.h"
#include "mover/ground_candidates.h"
#include "mover/one_way.h"

static TreadHit cast_ray(const GroundProbe *probe, Vec3 from, Vec3 to) {
    LocalScene *scene = &probe->collider->scene;
    return tr_local_scene_ray(scene, solid_triangles(scene), from, to);
}

static bool hits_walkable(const GroundProbe *probe, TreadHit hit) {
    return hit.found && is_walkable(probe->capsule, hit.normal);
}

/* Returns the horizontal direction from the capsule's axis to a candidate's point. */
static Vec3 direction_to(const GroundCandidate *candidate) {
    return vec_scale(vec_normalize(horizontal(candidate->pose.ground.normal)), -1);
}

/* Returns the gradient of the ground under a pose. An edge says nothing of the ground beyond it, so
 * an edge counts as horizontal. */
static Vec3 gradient_under(const CapsulePose *pose) {
    const Vec3 normal = pose->ground.normal;
    const bool is_inside_face = pose->ground.touching && !is_on_edge(pose);
    return is_inside_face && normal.y > 0 ? vec_scale(horizontal(normal), -1 / normal.y)
                                          : vec_all(0);
}

/* Returns whether there is walkable ground `run` metres from a candidate's point toward the
 * capsule. That ground may be lower by a walkable slope plus `max_drop`. */
static bool has_ground_in_front(const GroundProbe *probe, const GroundCandidate *candidate,
                                double run, double max_drop) {
    const double slope = run * probe->capsule->max_gradient;
    const Vec3 front = vec_add_scaled(candidate->point, direction_to(candidate), -run);
    const Vec3 above = at_height(front, front.y + slope + FLOAT_ERROR);
    const Vec3 below = at_height(front, front.y - slope - max_drop);
    return hits_walkable(probe, cast_ray(probe, above, below));
}

/* The crest rule: an edge is the crest of a slope, and not the top of a riser, if there is ground
 * just in front of it within the step limit. */
static bool is_crest(const GroundProbe *probe, const GroundCandidate *candidate) {
    return has_ground_in_front(probe, candidate, PROBE_CLEARANCE, probe->capsule->max_step);
}

/* The step limit rule: a walkable candidate is reached if its point is within the step limit above
 * the last ground, or if the ground rises past that height as a walkable slope. */
static bool can_reach(const GroundProbe *probe, const GroundCandidate *walkable) {
    const double limit = step_limit_at(probe, walkable->point);
    if (walkable->point.y <= limit) {
        return true;
    }
    const Vec3 start = at_height(probe->last_point, probe->last_point.y + probe->step_reach);
    const TreadHit rise = cast_ray(probe, start, at_height(walkable->point, limit));
    return hits_walkable(probe, rise) && (walkable->on_face || is_crest(probe, walkable));
}

/* The snap rule: a grounded capsule follows the ground down a step or a walkable slope, and no
 * farther. A capsule in the air is never pulled down. */
static bool can_snap_to(const GroundProbe *probe, const GroundCandidate *candidate) {
    if (!probe->is_grounded) {
        return candidate->pose.feet.y >= probe->target.y;
    }
    return candidate->pose.feet.y >= probe->from->feet.y - probe->max_slope_rise - SLOP ||
           candidate->point.y >= probe->last_point.y - probe->capsule->max_step;
}

/* Returns how far past a steep candidate's point the obstacle must have stopped rising. For the
 * edge of a walkable face, that is the depth of a tread. A steep face, such as a bevelled kerb, may
 * go on until it reaches the height `limit`. */
static double run_to_top(const GroundProbe *probe, const GroundCandidate *steep, double limit) {
    if (is_walkable(probe->capsule, steep->pose.face)) {
        return MIN_TREAD_DEPTH;
    }
    const Vec3 normal = steep->pose.ground.normal;
    const double run_per_rise = normal.y / horizontal_length(normal);
    return max_d((limit - steep->point.y) * run_per_rise + PROBE_CLEARANCE, MIN_TREAD_DEPTH);
}

/* The kerb rule: a steep candidate supports the capsule as a step if its point is no higher than
 * `limit`, and nothing just past the point is above that limit or still rising steeply. */
static bool is_step(const GroundProbe *probe, const GroundCandidate *steep, double limit) {
    const Capsule *capsule = probe->capsule;
    if (steep->point.y > limit) {
        return false;
    }
    const Vec3 direction = direction_to(steep);
    const Vec3 past =
        at_height(vec_add_scaled(steep->point, direction, run_to_top(probe, steep, limit)), limit);
    const Vec3 before = at_height(vec_add_scaled(steep->point, direction, -PROBE_CLEARANCE), limit);
    const TreadHit over = cast_ray(probe, before, past);
    if (over.found) {
        return is_walkable(capsule, over.normal);
    }
    if (is_walkable(capsule, steep->pose.face)) {
        /* The tread must be open up to the capsule's top, or it is only a slit in a wall. */
        const double top = steep->pose.feet.y + capsule->height - FLOOR_SKIN;
        return top <= limit || !cast_ray(probe, past, at_height(past, top)).found;
    }
    const TreadHit down = cast_ray(probe, past, at_height(past, steep->point.y));
    return !down.found || is_walkable(capsule, down.normal) || vec_dot(down.normal, direction) >= 0;
}

/* Returns how far the substep goes away from a candidate, scaled by the lean of its normal. */
static double retreat_from(const GroundProbe *probe, const GroundCandidate *candidate) {
    return vec_dot(horizontal(vec_sub(probe->target, probe->from->feet)),
                   candidate->pose.ground.normal);
}

static bool is_moving_away(const GroundProbe *probe, const GroundCandidate *candidate) {
    return retreat_from(probe, candidate) > 0;
}

/* The stair rule: one steep edge leads to another if that is the same edge, or a walkable slope
 * away, or a stair's tread farther on. */
static bool follows_last_edge(const GroundProbe *probe, const GroundCandidate *edge) {
    const Vec3 between = vec_sub(edge->point, probe->last_point);
    const double beyond = vec_dot(between, direction_to(edge));
    const double run = beyond > MIN_STEP_HEIGHT ? beyond : horizontal_length(between);
    return beyond >= MIN_STAIR_DEPTH || between.y <= run * probe->capsule->max_gradient + SLOP;
}

/* The gap rule: in a narrow gap or on steep stairs there is no walkable ground to measure a step
 * from. While the capsule is not moving away from the candidate, the step is then measured from
 * where the capsule is, so that it can climb out. Returns that height. */
static double gap_floor(const GroundProbe *probe, const GroundCandidates *candidates,
                        const GroundCandidate *steep) {
    const CapsulePose *from = probe->from;
    const bool is_in_gap = !has_walkable(candidates) || from->is_wedged ||
                           !is_walkable(probe->capsule, from->ground.normal);
    if (!probe->climbs_gaps || !is_in_gap || is_moving_away(probe, steep)) {
        return -DBL_MAX;
    }
    if (!is_walkable(probe->capsule, steep->pose.face)) {
        return from->feet.y - FLOOR_SKIN;
    }
    return follows_last_edge(probe, steep) ? probe->last_point.y : -DBL_MAX;
}

/* The mounting rule: a capsule in the air gets onto an edge that it moves toward, if the edge is
 * low on its base. */
static bool can_mount(const GroundProbe *probe, const GroundCandidate *steep) {
    return !probe->is_grounded && is_walkable(probe->capsule, steep->pose.face) &&
           retreat_from(probe, steep) < 0 && is_within_step(probe, steep);
}

/* Returns the greatest height at which a steep candidate is a step. That is measured from the
 * walkable ground below the candidate. With no such ground it is no step, or the capsule would hang
 * on ledges. */
static double step_limit_for(const GroundProbe *probe, const GroundCandidates *candidates,
                             const GroundCandidate *steep) {
    const GroundCandidate *walkable = &candidates->walkable;
    const double floor =
        has_walkable(candidates)
            ? ground_height_at(walkable->point, gradient_under(&walkable->pose), steep->point)
            : -DBL_MAX;
    const double limit =
        max_d(floor, gap_floor(probe, candidates, steep)) + probe->capsule->max_step;
    return can_mount(probe, steep) ? max_d(limit, steep->point.y + MIN_STEP_HEIGHT) : limit;
}

/* The rest rule, for steps: a capsule that goes nowhere sideways is not raised onto a step that it
 * merely touches. */
static bool would_rise_in_place(const GroundProbe *probe, const GroundCandidate *steep) {
    if (!probe->is_in_place) {
        return false;
    }
    const bool stands_on_walkable =
        probe->climbs_gaps && is_walkable(probe->capsule, probe->from->ground.normal);
    return stands_on_walkable ||
           (steep->pose.feet.y - probe->from->feet.y) * steep->pose.ground.normal.y > SLOP;
}

/* The ledge rule: a capsule that walks off an edge falls clear of it. Snapping down to a candidate
 * beside the edge would let the edge push the capsule outward. `above` counts the steep candidates
 * that are higher than this one. */
static bool is_under_ledge(const GroundProbe *probe, const GroundCandidates *candidates,
                           unsigned above, const GroundCandidate *candidate) {
    const double radius = probe->capsule->radius;
    const double drop =
        ground_height_at(probe->last_point, probe->ground_gradient, candidate->point) -
        candidate->point.y;
    if (probe->is_grounded && candidate == &candidates->walkable && drop < MIN_STEP_HEIGHT) {
        return false; /* This is the same ground as before, going downhill beside a low wall. */
    }
    for (const GroundCandidate *edge = candidates->steep; edge < candidates->steep + above;
         edge++) {
        const Vec3 axis =
            at_height(probe->target, max_d(candidate->pose.feet.y + radius, edge->point.y));
        if (is_moving_away(probe, edge) && edge->pose.feet.y <= probe->from->feet.y + SLOP &&
            vec_length(vec_sub(edge->point, axis)) < radius) {
            return true;
        }
    }
    return false;
}

/* Lists the candidates. A walkable one that is out of reach is left out, with everything that is as
 * high. */
static void list_reachable(const GroundProbe *probe, double highest, GroundCandidates *candidates) {
    for (int tries = 0; tries < MAX_REJECTIONS; tries++) {
        candidates->has_unreachable = tries > 0;
        tr_list_candidates(probe, highest, candidates);
        if (!has_walkable(candidates) || can_reach(probe, &candidates->walkable)) {
            return;
        }
        highest = candidates->walkable.point.y - SLOP;
    }
    candidates->walkable.pose.ground.touching = false;
}

/* Makes `offered` the walkable candidate if it is higher than the present one, and drops the steep
 * candidates below it. */
static void offer_walkable(GroundCandidates *candidates, GroundCandidate offered) {
    const double height = offered.pose.feet.y;
    if (!has_walkable(candidates) || height > candidates->walkable.pose.feet.y + SLOP) {
        candidates->walkable = offered;
        while (candidates->steep_count > 0 &&
               candidates->steep[candidates->steep_count - 1].pose.feet.y <= height) {
            candidates->steep_count--;
        }
    }
}

/* Returns the candidate that a flat base would have on an edge: on the top of the ledge, past any
 * bevel. */
static GroundCandidate flat_candidate(const GroundProbe *probe, GroundCandidate edge) {
    const double radius = probe->capsule->radius;
    const Vec3 toe =
        vec_add_scaled(at_height(probe->target, edge.point.y), direction_to(&edge), radius);
    const double above = toe.y + BEVEL_PER_RADIUS * radius;
    const double below = toe.y - PROBE_CLEARANCE;
    const TreadHit top = cast_ray(probe, at_height(toe, above), at_height(toe, below));
    if (top.found && top.normal.y > edge.pose.face.y + SAME_NORMAL) {
        edge.point.y = above + top.fraction * (below - above);
        edge.pose.face = top.normal;
    }
    const double height = edge.point.y + (radius + FLOOR_SKIN) * edge.pose.face.y - radius;
    edge.pose.feet.y = max_d(edge.pose.feet.y, height);
    edge.pose.ground.normal = edge.pose.face;
    return edge;
}

static bool is_on_ledge(const GroundProbe *probe, const GroundCandidate *edge) {
    return edge->pose.ground.normal.y < 1 - SAME_NORMAL &&
           (!has_ground_in_front(probe, edge, PROBE_CLEARANCE, MIN_STEP_HEIGHT) ||
            !has_ground_in_front(probe, edge, BEVEL_PER_RADIUS * probe->capsule->radius,
                                 MIN_STEP_HEIGHT)) &&
           is_step(probe, edge, edge->point.y + probe->capsule->max_step);
}

/* The flat foot rule: the edge of a ledge or a step supports the capsule as if the top face went on
 * under it. */
static void apply_flat_foot(const GroundProbe *probe, GroundCandidates *candidates) {
    const unsigned count = candidates->steep_count + has_walkable(candidates);
    for (unsigned i = 0; i < count; i++) {
        const GroundCandidate *edge =
            i < candidates->steep_count ? &candidates->steep[i] : &candidates->walkable;
        if (!is_on_ledge(probe, edge)) {
            continue;
        }
        const GroundCandidate flat = flat_candidate(probe, *edge);
        if (is_walkable(probe->capsule, flat.pose.face) && is_within_step(probe, &flat)) {
            candidates->walkable.pose.ground.touching &= edge != &candidates->walkable;
            offer_walkable(candidates, flat);
            return;
        }
    }
}

/* The crease rule: a wedged capsule follows the line between the faces that support it. The caller
 * must then confirm that they still do. */
static CapsulePose along_crease(const CapsulePose *from, Vec3 target) {
    const Vec3 normal = from->ground.normal;
    CapsulePose pose = *from;
    pose.feet = at_height(
        target, from->feet.y - vec_dot(horizontal(vec_sub(target, from->feet)), normal) / normal.y);
    return pose;
}

/* Returns the pose of the highest candidate that the rules accept, or NULL. */
static const CapsulePose *choose_ground(const GroundProbe *probe,
                                        const GroundCandidates *candidates) {
    for (unsigned i = 0; i < candidates->steep_count; i++) {
        const GroundCandidate *steep = &candidates->steep[i];
        if (can_snap_to(probe, steep) && !would_rise_in_place(probe, steep) &&
            !is_under_ledge(probe, candidates, i, steep) &&
            is_step(probe, steep, step_limit_for(probe, candidates, steep))) {
            return &steep->pose;
        }
    }
    const GroundCandidate *walkable = &candidates->walkable;
    const bool can_stand = has_walkable(candidates) && can_snap_to(probe, walkable) &&
                           !is_under_ledge(probe, candidates, candidates->steep_count, walkable);
    const bool stays_wedged = probe->from->is_wedged && candidates->steep_count > 0;
    return can_stand && !stays_wedged ? &walkable->pose : NULL;
}

static GroundProbe probe_from(Collider *collider, const CapsulePose *from, Vec3 target,
                              bool is_in_place) {
    const Capsule *capsule = &collider->capsule;
    const bool is_grounded = from->ground.touching;
    const double run = horizontal_length(vec_sub(target, from->feet));
    const bool is_on_slope = is_walkable(capsule, from->ground.normal);
    return (GroundProbe){
        .collider = collider,
        .capsule = capsule,
        .from = from,
        .target = target,
        .is_grounded = is_grounded,
        .is_in_place = is_in_place,
        .climbs_gaps = is_grounded,
        .max_slope_rise = run * capsule->max_gradient,
        .last_point = is_grounded ? ground_point(capsule, from)
                                  : at_height(from->feet, max_d(from->feet.y, target.y)),
        .ground_gradient = is_on_slope ? gradient_under(from) : vec_all(0),
        .step_reach = is_grounded ? capsule->max_step : MOUNT_GAIN * roll_depth(capsule)};
}

/* Lists every kind of candidate, and returns the pose of the one that supports the capsule, or
 * NULL. */
static const CapsulePose *find_support(const GroundProbe *probe, GroundCandidates *candidates) {
    const Capsule *capsule = probe->capsule;
    const double highest_step = probe->last_point.y + max_d(capsule->max_step, probe->step_reach) +
                                vec_length(probe->ground_gradient) * capsule->radius;
    const double highest = max_d(highest_step, probe->from->feet.y + roll_depth(capsule)) +
                           probe->max_slope_rise + SLOP;
    GroundCandidate one_way;
    list_reachable(probe, highest, candidates);
    if (capsule->flat_foot) {
        apply_flat_foot(probe, candidates);
    }
    if (one_way_triangles(&probe->collider->scene)->count > 0 &&
        tr_find_one_way(probe, highest, 0, &one_way)) {
        offer_walkable(candidates, one_way);
    }
    return choose_ground(probe, candidates);
}

/* Returns whether the edge of a tread is in the path of a capsule in the air, and was not accepted.
 */
static bool is_stopped_by_tread(const GroundProbe *probe, const GroundCandidates *candidates,
                                const CapsulePose *best) {
    const CapsulePose *top = &candidates->steep[0].pose;
    return candidates->has_unreachable ||
           (candidates->steep_count > 0 && best != top && top->feet.y >= probe->target.y &&
            is_walkable(probe->capsule, top->face));
}

/* The landing on stairs rule: a capsule in the air just above the ground takes any step that it
 * could take from that ground. */
static void step_from_ground_below(const GroundProbe *in_air, CapsulePose *found) {
    const Vec3 up = vec(0, 1, 0);
    const CapsulePose standing = {in_air->from->feet, {.touching = true, .normal = up}, .face = up};
    GroundCandidates candidates;
    GroundProbe probe = probe_from(in_air->collider, &standing, standing.feet, true);
    probe.climbs_gaps = false;
    const CapsulePose *support = find_support(&probe, &candidates);
    if (support == NULL || support->feet.y > standing.feet.y + FLOOR_SKIN) {
        return;
    }
    const CapsulePose below = *support;
    probe = probe_from(in_air->collider, &below, at_height(in_air->target, below.feet.y), false);
    support = find_support(&probe, &candidates);
    if (support != NULL && support->feet.y > found->feet.y) {
        *found = *support;
    }
}

void tr_find_ground(Collider *collider, const CapsulePose *from, Vec3 target, bool is_in_place,
                    CapsulePose *found) {
    const GroundProbe probe = probe_from(collider, from, target, is_in_place);
    GroundCandidates candidates;
    const CapsulePose *best = find_support(&probe, &candidates);
    if (best != NULL) {
        *found = *best;
    } else {
        *found = from->is_wedged ? along_crease(from, target) : pose_in_air(target);
    }
    if (!probe.is_grounded && !is_in_place && is_stopped_by_tread(&probe, &candidates, best)) {
        step_from_ground_below(&probe, found);
    }
    /* The open ground rule: if the base has come down past all that the capsule could touch, the
     * pose needs no overlap test. */
    found->is_clear = found->feet.y >= candidates.clear_from &&
                      found->feet.y + collider->capsule.height + WALL_SKIN <= candidates.clear_to;
}
