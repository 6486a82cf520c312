#include "mover/ground/ground.h"
#include "mover/ground/flat_foot.h"
#include "mover/ground/one_way.h"
#include "mover/ground/steps.h"

/* The snap rule: a grounded capsule follows the ground down a step or a walkable slope, and no
 * farther. A capsule in the air is never pulled down. */
static bool can_snap_to(const GroundProbe *probe, const GroundCandidate *candidate) {
    if (!probe->is_grounded) {
        return candidate->pose.feet.y >= probe->target.y;
    }
    return candidate->pose.feet.y >= probe->from->feet.y - probe->max_slope_rise - SLOP ||
           candidate->point.y >= probe->last_point.y - probe->capsule->max_step;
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

/* The step overlap rule: a steep candidate that is level with the walkable one but for rounding
 * does not lift the base off it. */
static void remove_barely_touched(GroundCandidates *candidates) {
    unsigned kept = 0;
    for (unsigned i = 0; i < candidates->steep_count; i++) {
        const CapsulePose *steep = &candidates->steep[i].pose;
        if ((steep->feet.y - candidates->walkable.pose.feet.y) * steep->ground.normal.y >=
            MIN_STEP_OVERLAP) {
            candidates->steep[kept++] = candidates->steep[i];
        }
    }
    candidates->steep_count = kept;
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
    if (!probe->is_grounded) {
        return false;
    }
    if (candidate == &candidates->walkable && drop < MIN_STEP_HEIGHT) {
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
        if (!has_walkable(candidates) || (tr_can_reach(probe, &candidates->walkable) &&
                                          !is_passing_edge(probe, &candidates->walkable))) {
            return;
        }
        highest = candidates->walkable.point.y - SLOP;
    }
    candidates->walkable.pose.ground.touching = false;
}

/* A wedged capsule follows the line between the faces that support it. The caller must then confirm
 * that they still do. */
static CapsulePose along_crease(const CapsulePose *from, Vec3 target) {
    const Vec3 normal = from->ground.normal;
    CapsulePose pose = *from;
    pose.feet = at_height(
        target, from->feet.y - vec_dot(horizontal(vec_sub(target, from->feet)), normal) / normal.y);
    return pose;
}

/* Returns whether a steep candidate supports the capsule. If so, its pose is made complete. */
static bool accept_step(const GroundProbe *probe, const GroundCandidates *candidates,
                        GroundCandidate *steep) {
    const double limit = tr_step_limit_for(probe, candidates, steep);
    const StepKind kind = tr_step_kind(probe, steep, limit);
    steep->pose.ridge_rise = kind == RIDGE ? tr_ridge_rise(probe, candidates, steep, limit) : 0;
    return kind != NO_STEP && steep->pose.ridge_rise <= probe->capsule->max_step;
}

/* Returns the pose of the highest candidate that the rules accept, or NULL. */
static const CapsulePose *choose_ground(const GroundProbe *probe, GroundCandidates *candidates) {
    for (unsigned i = 0; i < candidates->steep_count; i++) {
        GroundCandidate *steep = &candidates->steep[i];
        if (can_snap_to(probe, steep) && !would_rise_in_place(probe, steep) &&
            !is_passing_edge(probe, steep) && !is_under_ledge(probe, candidates, i, steep) &&
            accept_step(probe, candidates, steep)) {
            return &steep->pose;
        }
    }
    const GroundCandidate *walkable = &candidates->walkable;
    const bool can_stand = has_walkable(candidates) && can_snap_to(probe, walkable) &&
                           !is_under_ledge(probe, candidates, candidates->steep_count, walkable);
    const bool stays_wedged =
        probe->from->is_wedged && candidates->steep_count > 0 && can_stand &&
        walkable->pose.feet.y < along_crease(probe->from, probe->target).feet.y;
    return can_stand && !stays_wedged ? &walkable->pose : NULL;
}

static GroundProbe probe_from(Collider *collider, const CapsulePose *from, Vec3 target,
                              bool is_in_place) {
    const Capsule *capsule = &collider->capsule;
    const bool is_grounded = from->ground.touching;
    const double run = horizontal_length(vec_sub(target, from->feet));
    const bool is_on_walkable = is_walkable(capsule, from->ground.normal);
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
        .ground_gradient = is_on_walkable ? gradient_under(from) : vec_all(0),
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
    if (has_walkable(candidates)) {
        remove_barely_touched(candidates);
    }
    if (capsule->flat_foot) {
        tr_apply_flat_foot(probe, candidates);
    }
    if (one_way_triangles(&probe->collider->scene)->count > 0 &&
        tr_find_one_way(probe, highest, 0, &one_way)) {
        tr_offer_walkable(candidates, one_way);
    }
    return choose_ground(probe, candidates);
}

/* Returns whether a capsule in the air has in its path a tread's edge that was not chosen as
 * `best`, or walkable ground that is too high. */
static bool is_stopped_by_tread(const GroundProbe *probe, const GroundCandidates *candidates,
                                const CapsulePose *best) {
    const CapsulePose *top = &candidates->steep[0].pose;
    return candidates->has_unreachable ||
           (candidates->steep_count > 0 && best != top && top->feet.y >= probe->target.y &&
            is_walkable(probe->capsule, top->face));
}

/* The landing on stairs rule: a capsule in the air just above the ground takes any step that it
 * could take from that ground. One probe finds the ground below, and a second repeats the substep
 * from there. */
static void step_from_ground_below(const GroundProbe *in_air, CapsulePose *found) {
    const Vec3 up = vec(0, 1, 0);
    const CapsulePose standing = {in_air->from->feet, {.touching = true, .normal = up}, .face = up};
    GroundCandidates candidates;
    GroundProbe probe = probe_from(in_air->collider, &standing, standing.feet, true);
    probe.climbs_gaps = false;
    /* A flat foot would find the next tread, which is above the capsule. */
    Capsule rounded = *probe.capsule;
    rounded.flat_foot = false;
    probe.capsule = &rounded;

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
