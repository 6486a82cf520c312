#include "mover/ground/steps.h"

/* Two edges belong to one flight of stairs if they lie within 45 degrees of each other, as seen
 * from the capsule. */
#define SAME_STAIRS_COSINE 0.7

/* A point no farther than this beyond the last edge, in m, may be on that same edge. */
#define SAME_EDGE_RUN MIN_STEP_HEIGHT

static bool hits_walkable(const GroundProbe *probe, TreadHit hit) {
    return hit.found && is_walkable(probe->capsule, hit.normal);
}

bool tr_has_ground_in_front(const GroundProbe *probe, const GroundCandidate *candidate, double run,
                            double max_drop) {
    const RayInFront ray = ray_in_front(probe->capsule, candidate, run, max_drop);
    return hits_walkable(probe, cast_ray(probe, ray.above, ray.below));
}

/* The crest rule: an edge is the crest of a slope, and not the top of a riser, if there is ground
 * just in front of it within the step limit. */
static bool is_crest(const GroundProbe *probe, const GroundCandidate *candidate) {
    return tr_has_ground_in_front(probe, candidate, PROBE_CLEARANCE, probe->capsule->max_step);
}

/* Returns whether another riser stands so near behind a candidate's edge that there is no tread to
 * stand on. The ray starts in front of the edge, which may be a seam in that very riser. */
static bool is_shallow(const GroundProbe *probe, const GroundCandidate *edge) {
    const Vec3 above = at_height(edge->point, edge->point.y + MIN_STEP_HEIGHT);
    const Vec3 direction = direction_to(edge);
    const TreadHit riser = cast_ray(probe, vec_add_scaled(above, direction, -PROBE_CLEARANCE),
                                    vec_add_scaled(above, direction, MIN_STAIR_DEPTH));
    return riser.found && !is_walkable(probe->capsule, riser.normal);
}

/* The bridging rule: a base that goes downhill may come to span a dip. Walkable ground beyond the
 * dip is no step up if it is level with the last ground, however deep the dip is. Only a short
 * substep can tell, since a long one may have left the last ground far above. */
static double reach_limit_at(const GroundProbe *probe, Vec3 point) {
    const Capsule *capsule = probe->capsule;
    const double limit = step_limit_at(probe, point);
    return probe->max_slope_rise <=
                   FINE_SUBSTEP_PER_RADIUS * capsule->radius * capsule->max_gradient
               ? max_d(limit, probe->last_point.y + min_d(probe->step_reach, MIN_STEP_HEIGHT))
               : limit;
}

/* The same face rule: ground in the plane of the walkable face that the capsule stands on is no
 * step. Along the face's edge, a ray could pass on either side. */
static bool is_on_same_face(const GroundProbe *probe, const GroundCandidate *walkable) {
    const Vec3 face = probe->from->face;
    return probe->is_grounded && is_walkable(probe->capsule, face) &&
           is_same_normal(face, walkable->pose.face) &&
           fabs(vec_dot(face, vec_sub(walkable->point, probe->last_point))) <= SLOP;
}

bool tr_can_reach(const GroundProbe *probe, const GroundCandidate *walkable) {
    const double limit = reach_limit_at(probe, walkable->point);
    if (walkable->point.y <= limit) {
        /* A long substep can arrive on an edge without ever having judged it as a steep candidate.
         */
        const bool is_new_edge = !walkable->on_face &&
                                 walkable->point.y > limit - probe->step_reach + MIN_STEP_HEIGHT &&
                                 walkable->pose.ground.normal.y < 1 - SAME_NORMAL;
        return !is_new_edge || !is_shallow(probe, walkable) ||
               tr_step_kind(probe, walkable, limit) != NO_STEP;
    }
    if (is_on_same_face(probe, walkable)) {
        return true;
    }
    const Vec3 start = at_height(probe->last_point, probe->last_point.y + probe->step_reach);
    const TreadHit rise = cast_ray(probe, start, at_height(walkable->point, limit));
    return hits_walkable(probe, rise) && (walkable->on_face || is_crest(probe, walkable));
}

/* Returns how far past a steep candidate's point the obstacle must have stopped rising. For the
 * edge of a tread, that is the least depth of a tread. A steep face, such as a bevelled kerb, may
 * go on until it reaches the height `limit`, and so may a run of shallow ledges. */
static double run_to_top(const GroundProbe *probe, const GroundCandidate *steep, double limit) {
    const double rise = limit - steep->point.y;
    if (is_walkable(probe->capsule, steep->pose.face)) {
        return is_shallow(probe, steep) ? MIN_STAIR_DEPTH + rise : MIN_TREAD_DEPTH;
    }
    return max_d(rise / steepness(steep->pose.ground.normal) + PROBE_CLEARANCE, MIN_TREAD_DEPTH);
}

StepKind tr_step_kind(const GroundProbe *probe, const GroundCandidate *steep, double limit) {
    const Capsule *capsule = probe->capsule;
    if (steep->point.y > limit) {
        return NO_STEP;
    }
    const Vec3 direction = direction_to(steep);
    const Vec3 past =
        at_height(vec_add_scaled(steep->point, direction, run_to_top(probe, steep, limit)), limit);
    const Vec3 before = at_height(vec_add_scaled(steep->point, direction, -PROBE_CLEARANCE), limit);
    /* At the height of the limit, only a walkable slope may be in the path. */
    const TreadHit over = cast_ray(probe, before, past);
    if (over.found) {
        return is_walkable(capsule, over.normal) ? STEP_WITH_TREAD : NO_STEP;
    }
    if (is_walkable(capsule, steep->pose.face)) {
        /* The tread must be open up to the capsule's top, or it is only a slit in a wall. */
        const double top = steep->pose.feet.y + capsule->height - FLOOR_SKIN;
        const bool is_open = top <= limit || !cast_ray(probe, past, at_height(past, top)).found;
        return is_open ? STEP_WITH_TREAD : NO_STEP;
    }
    /* Past a steep face, the surface must be walkable, absent, or falling away as behind a ridge.
     */
    const TreadHit down = cast_ray(probe, past, at_height(past, steep->point.y));
    if (hits_walkable(probe, down)) {
        return STEP_WITH_TREAD;
    }
    return !down.found || vec_dot(down.normal, direction) >= 0 ? RIDGE : NO_STEP;
}

double tr_ridge_rise(const GroundProbe *probe, const GroundCandidates *candidates,
                     const GroundCandidate *ridge, double limit) {
    const CapsulePose *from = probe->from;
    if (probe->climbs_gaps && !is_walkable(probe->capsule, from->ground.normal)) {
        return max_d(from->ridge_rise + ridge->point.y - probe->last_point.y, 0);
    }
    /* A wedge may be part of the way up a ridge, so the ground under it is the better measure. */
    const double floor = from->is_wedged && has_walkable(candidates)
                             ? floor_under(candidates, ridge)
                             : limit - probe->capsule->max_step;
    return max_d(ridge->point.y - floor, 0);
}

/* The stair rule: one steep edge leads to another if that is the same edge, or a walkable slope
 * away, or a stair's tread farther on. */
static bool follows_last_edge(const GroundProbe *probe, const GroundCandidate *edge) {
    const Vec3 between = vec_sub(edge->point, probe->last_point);
    const double beyond = vec_dot(between, direction_to(edge));
    const double run = beyond > SAME_EDGE_RUN ? beyond : horizontal_length(between);
    return beyond >= MIN_STAIR_DEPTH || between.y <= run * probe->capsule->max_gradient + SLOP;
}

/* The gap rule: in a narrow gap or on steep stairs there is no walkable ground to measure a step
 * from. While the capsule is not moving away from the candidate, the step is then measured from
 * where the capsule is, so that it can climb out. Returns the height to measure from, or -DBL_MAX
 * if the rule does not apply. */
static double gap_floor(const GroundProbe *probe, const GroundCandidates *candidates,
                        const GroundCandidate *steep) {
    const CapsulePose *from = probe->from;
    const bool is_in_gap = !has_walkable(candidates) || from->is_wedged ||
                           !is_walkable(probe->capsule, from->ground.normal);
    if (!probe->climbs_gaps || !is_in_gap || is_moving_away(probe, steep)) {
        return -DBL_MAX;
    }
    const bool is_on_steep = !is_walkable(probe->capsule, from->ground.normal);
    const bool is_turning = vec_dot(vec_normalize(horizontal(from->ground.normal)),
                                    direction_to(steep)) > -SAME_STAIRS_COSINE;
    if (steep->on_face || (is_on_steep && (is_turning || !is_on_edge(from)))) {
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

double tr_step_limit_for(const GroundProbe *probe, const GroundCandidates *candidates,
                         const GroundCandidate *steep) {
    const double floor = has_walkable(candidates) ? floor_under(candidates, steep) : -DBL_MAX;
    const double limit =
        max_d(floor, gap_floor(probe, candidates, steep)) + probe->capsule->max_step;
    return can_mount(probe, steep) ? max_d(limit, steep->point.y + MIN_STEP_HEIGHT) : limit;
}
