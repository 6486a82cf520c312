#include "mover/ground/flat_foot.h"
#include "mover/ground/steps.h"

/* Returns the candidate that a flat base would have on an edge: on the top of the ledge, past any
 * bevel. */
static GroundCandidate flat_candidate(const GroundProbe *probe, GroundCandidate edge) {
    const double radius = probe->capsule->radius;
    /* The toe is the point of a flat base that reaches farthest over the ledge. */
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

/* Returns whether a candidate is the edge of a step with a drop in front, and no crest of a slope.
 * The step must end within the limit, or the lower edge of a slab would lead to its upper edge. */
static bool is_on_ledge(const GroundProbe *probe, const GroundCandidate *edge) {
    const double limit =
        min_d(edge->point.y + probe->capsule->max_step, step_limit_at(probe, edge->point));
    return edge->pose.ground.normal.y < 1 - SAME_NORMAL &&
           (!tr_has_ground_in_front(probe, edge, PROBE_CLEARANCE, MIN_STEP_HEIGHT) ||
            !tr_has_ground_in_front(probe, edge, BEVEL_PER_RADIUS * probe->capsule->radius,
                                    MIN_STEP_HEIGHT)) &&
           tr_step_kind(probe, edge, limit) != NO_STEP;
}

/* The overhang rule: a flat foot that overhangs a drop takes no step that rises from the bottom of
 * that drop, as a handrail beside stairs does. A round base could not take that step either. */
static bool rises_from_drop(const GroundProbe *probe, const GroundCandidates *candidates,
                            const GroundCandidate *edge) {
    const double max_step = probe->capsule->max_step;
    const double free_rise = probe->is_grounded ? MIN_STEP_HEIGHT : probe->step_reach;
    return edge->point.y > probe->last_point.y + free_rise &&
           edge->point.y > floor_under(candidates, edge) + max_step &&
           !tr_has_ground_in_front(probe, edge, MIN_TREAD_DEPTH, max_step);
}

static void remove_steps_from_drop(const GroundProbe *probe, GroundCandidates *candidates) {
    unsigned kept = 0;
    for (unsigned i = 0; i < candidates->steep_count; i++) {
        if (!rises_from_drop(probe, candidates, &candidates->steep[i])) {
            candidates->steep[kept++] = candidates->steep[i];
        }
    }
    candidates->steep_count = kept;
}

void tr_apply_flat_foot(const GroundProbe *probe, GroundCandidates *candidates) {
    const bool is_in_gap =
        probe->is_grounded &&
        (probe->from->is_wedged || !is_walkable(probe->capsule, probe->from->ground.normal));
    if (has_walkable(candidates) && !is_in_gap) {
        remove_steps_from_drop(probe, candidates);
    }
    const unsigned count = candidates->steep_count + has_walkable(candidates);
    for (unsigned i = 0; i < count; i++) {
        const GroundCandidate *edge =
            i < candidates->steep_count ? &candidates->steep[i] : &candidates->walkable;
        if (is_passing_edge(probe, edge) || !is_on_ledge(probe, edge)) {
            continue;
        }
        const GroundCandidate flat = flat_candidate(probe, *edge);
        if (is_walkable(probe->capsule, flat.pose.face) && is_within_step(probe, &flat)) {
            /* A walkable candidate always gives way to its own flat version, even if that is no
             * higher. */
            candidates->walkable.pose.ground.touching &= edge != &candidates->walkable;
            tr_offer_walkable(candidates, flat);
            return;
        }
    }
}
