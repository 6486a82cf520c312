/* Lists the contacts that could support the capsule's base at one horizontal position. The rules in
 * ground.c choose among them. */
#ifndef TREAD_MOVER_GROUND_CANDIDATES_H
#define TREAD_MOVER_GROUND_CANDIDATES_H

#include "mover/collider.h"

/* A probe gives up after it has rejected this many candidates of one kind. */
#define MAX_REJECTIONS 3

/* A contact that would stop the base if the base were lowered onto it. */
typedef struct GroundCandidate {
    CapsulePose pose; /* The pose that the capsule would have there. */
    Vec3 point;       /* The point of contact. */
    bool on_face;     /* The point is inside a face, and not on an edge or a corner. */
} GroundCandidate;

/* A candidate is walkable or steep by its contact normal, so the edge of a horizontal tread is
 * steep while the base is still far from it. */
typedef struct GroundCandidates {
    /* The highest walkable candidate. Its ground is not touching if there is none. */
    GroundCandidate walkable;
    /* The steep candidates above the walkable candidate, highest first. */
    GroundCandidate steep[MAX_REJECTIONS];
    unsigned steep_count;
    bool has_unreachable; /* A walkable candidate was left out for being too high. */
    /* Nothing touches a capsule that lies wholly between these heights. */
    double clear_from, clear_to;
} GroundCandidates;

/* One search for the ground at the end of a substep. */
typedef struct GroundProbe {
    Collider *collider;
    const Capsule *capsule;
    const CapsulePose *from; /* The pose at the start of the substep. */
    Vec3 target;             /* Where the feet would end if there were no ground. */
    bool is_grounded;        /* The substep starts on the ground. */
    bool is_in_place;        /* The substep has no horizontal part. */
    /* The capsule is really grounded, so the gap rule applies. This is false in the air, and when
     * the landing on stairs rule only supposes that the capsule stands. */
    bool climbs_gaps;
    /* The most that a walkable slope can rise or fall in this substep, in m. */
    double max_slope_rise;
    /* The ground point at the start of the substep. In the air it is the feet, raised by any rise
     * of the substep. */
    Vec3 last_point;
    Vec3 ground_gradient; /* The rise of the ground at `last_point` for each metre along X and Z. */
    /* The height above the last ground up to which walkable ground is stepped onto, in m. */
    double step_reach;
} GroundProbe;

/* A rounded shape has no edges, so every contact with one is on a face. */
static inline bool is_on_face(const TriangleCache *cache, const TriangleHit *hit) {
    return hit->on_face || *cache_value(cache, COLUMN_RADIUS, hit->triangle) > 0;
}

/* Returns the upward normal of the face that was hit. */
static inline Vec3 face_normal(const TriangleCache *cache, const TriangleHit *hit) {
    if (is_on_face(cache, hit)) {
        return vec_load(hit->normal);
    }
    const Vec3 normal = cache_vector(cache, COLUMN_NORMAL, hit->triangle);
    return normal.y < 0 ? vec_scale(normal, -1) : normal;
}

/* Returns the height of the feet when the base stands on a hit from tr_collider_drop. */
static inline double feet_height(const Collider *collider, const TriangleHit *hit) {
    return collider->scene.cache_origin.y + hit->value - collider->capsule.radius;
}

/* Removes the highest of the first `count` hits of a drop on the solid triangles, and returns it.
 */
TriangleHit tr_take_highest(const Collider *collider, uint32_t *count);

static inline bool has_walkable(const GroundCandidates *candidates) {
    return candidates->walkable.pose.ground.touching;
}

/* The riser rule: a step is measured from where the ground would meet its riser, which on a slope
 * is not where the capsule stands. Returns the height beneath `point` of the ground that goes
 * through `known` with this gradient. */
static inline double ground_height_at(Vec3 known, Vec3 gradient, Vec3 point) {
    return known.y + vec_dot(gradient, vec_sub(point, known));
}

/* Returns the height of the highest walkable ground that can be stepped onto at a point. */
static inline double step_limit_at(const GroundProbe *probe, Vec3 point) {
    return ground_height_at(probe->last_point, probe->ground_gradient, point) + probe->step_reach;
}

static inline bool is_within_step(const GroundProbe *probe, const GroundCandidate *candidate) {
    return candidate->point.y <= step_limit_at(probe, candidate->point);
}

/* Returns the height below which nothing can support the capsule in this substep. */
static inline double lowest_support(const GroundProbe *probe) {
    return min_d(probe->from->feet.y - probe->max_slope_rise, probe->target.y) -
           probe->capsule->max_step - FLOOR_SKIN;
}

static inline TreadHit cast_ray(const GroundProbe *probe, Vec3 from, Vec3 to) {
    LocalScene *scene = &probe->collider->scene;
    return tr_local_scene_ray(scene, solid_triangles(scene), from, to);
}

/* Returns the horizontal direction from the capsule's axis to a candidate's point. */
static inline Vec3 direction_to(const GroundCandidate *candidate) {
    return vec_scale(vec_normalize(horizontal(candidate->pose.ground.normal)), -1);
}

/* Returns the gradient of the ground under a pose. An edge says nothing of the ground beyond it, so
 * an edge counts as horizontal. */
static inline Vec3 gradient_under(const CapsulePose *pose) {
    const Vec3 normal = pose->ground.normal;
    const bool is_inside_face = pose->ground.touching && !is_on_edge(pose);
    return is_inside_face && normal.y > 0 ? vec_scale(horizontal(normal), -1 / normal.y)
                                          : vec_all(0);
}

/* Returns the height of the walkable candidate's ground, which must exist, beneath a steep
 * candidate's point. */
static inline double floor_under(const GroundCandidates *candidates, const GroundCandidate *steep) {
    const GroundCandidate *walkable = &candidates->walkable;
    return ground_height_at(walkable->point, gradient_under(&walkable->pose), steep->point);
}

/* Returns how far the substep goes away from a candidate, scaled by the lean of its normal. */
static inline double retreat_from(const GroundProbe *probe, const GroundCandidate *candidate) {
    return vec_dot(horizontal(vec_sub(probe->target, probe->from->feet)),
                   candidate->pose.ground.normal);
}

static inline bool is_moving_away(const GroundProbe *probe, const GroundCandidate *candidate) {
    return retreat_from(probe, candidate) > 0;
}

/* Returns whether a candidate's body rises or sinks against the capsule's ground, while the capsule
 * goes along its edge or away from it. */
bool tr_walks_past_elevator(const GroundProbe *probe, const GroundCandidate *edge);

/* The passing edge rule: a capsule does not move over to a higher edge of another body if it stands
 * still, or if it only walks along an elevator that brushes past its ledge. */
static inline bool is_passing_edge(const GroundProbe *probe, const GroundCandidate *candidate) {
    return !candidate->on_face && candidate->pose.ground.body != probe->from->ground.body &&
           probe->climbs_gaps && candidate->point.y > probe->last_point.y + SLOP &&
           (probe->is_in_place || tr_walks_past_elevator(probe, candidate));
}

/* Makes a candidate from a hit that tr_collider_drop left in `cache`. */
void tr_read_candidate(const GroundProbe *probe, const TriangleCache *cache, const TriangleHit *hit,
                       GroundCandidate *candidate);

/* Lists the candidates on solid bodies whose points are no higher than `highest`. */
void tr_list_candidates(const GroundProbe *probe, double highest, GroundCandidates *candidates);

/* Makes `offered` the walkable candidate if it is higher than the present one, and drops the steep
 * candidates below it. */
void tr_offer_walkable(GroundCandidates *candidates, GroundCandidate offered);

#endif
