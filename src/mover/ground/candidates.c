#include "mover/ground/candidates.h"

/* No tie break is larger than this, so hits that are farther apart in height need none. */
#define MAX_TIE_BREAK (3 * FLOAT_ERROR)

/* A capsule boards an elevator if its path turns toward the edge by the angle with this sine, which
 * is 15 degrees. */
#define MIN_BOARDING_SINE 0.26

static TriangleCache *solids_of(const GroundProbe *probe) {
    return solid_triangles(&probe->collider->scene);
}

void tr_read_candidate(const GroundProbe *probe, const TriangleCache *cache, const TriangleHit *hit,
                       GroundCandidate *candidate) {
    candidate->pose.feet = at_height(probe->target, feet_height(probe->collider, hit));
    candidate->pose.ground = contact_of(cache, hit);
    candidate->pose.face = face_normal(cache, hit);
    candidate->on_face = is_on_face(cache, hit);
    candidate->pose.is_wedged = candidate->pose.is_clear = false;
    candidate->pose.ridge_rise = 0;
    candidate->point = ground_point(probe->capsule, &candidate->pose);
}

/* Returns how far a cached body has risen in this tick. */
static double rise_of(const TriangleCache *cache, TreadBodyId body) {
    const ShapeInfo *shapes = cache->shapes.items;
    for (uint32_t i = 0; i < cache->shape_count; i++) {
        if (shapes[i].body == body) {
            return shapes[i].displacement[1];
        }
    }
    return 0;
}

bool tr_walks_past_elevator(const GroundProbe *probe, const GroundCandidate *edge) {
    const double rise = rise_of(solids_of(probe), edge->pose.ground.body) -
                        rise_of(solids_of(probe), probe->from->ground.body);
    const Vec3 path = horizontal(vec_sub(probe->target, probe->from->feet));
    return fabs(rise) > FLOAT_ERROR &&
           vec_dot(path, direction_to(edge)) < MIN_BOARDING_SINE * vec_length(path);
}

/* Faces that share an edge give hits at the same height. This bonus ranks a tread above its riser,
 * and a ramp above the floor that it leads to. */
static double tie_break(const Collider *collider, const TriangleHit *hit) {
    if (hit->on_face) {
        return 0;
    }
    const Vec3 face =
        vec_abs(cache_vector(solid_triangles(&collider->scene), COLUMN_NORMAL, hit->triangle));
    return is_walkable(&collider->capsule, face) ? FLOAT_ERROR * (1 + face.x + face.z) : 0;
}

TriangleHit tr_take_highest(const Collider *collider, uint32_t *count) {
    TriangleHit *hits = found_contacts(collider);
    uint32_t best = 0;
    for (uint32_t i = 1; i < *count; i++) {
        double lead = (double)hits[i].value - hits[best].value;
        if (fabs(lead) < MAX_TIE_BREAK) {
            lead += tie_break(collider, &hits[i]) - tie_break(collider, &hits[best]);
        }
        best = lead > 0 ? i : best;
    }
    const TriangleHit highest = hits[best];
    hits[best] = hits[--*count];
    return highest;
}

/* The internal edge rule: an edge of a steep face is a candidate only if it is the highest hit of
 * all, as on a fence or a ridge. Any other such edge lies inside a wall, unless the capsule is
 * already walking along a ridge. The highest hit must have been taken already. Returns how many
 * hits are left. */
static uint32_t remove_internal_edges(const GroundProbe *probe, uint32_t count) {
    const TriangleCache *cache = solids_of(probe);
    const bool is_on_ridge = probe->is_grounded &&
                             is_walkable(probe->capsule, probe->from->ground.normal) &&
                             !is_walkable(probe->capsule, probe->from->face);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_on_face(cache, &cache->hits[i]) ||
            (is_on_ridge && cache->hits[i].normal[1] >= probe->capsule->walkable_y) ||
            is_walkable(probe->capsule, face_normal(cache, &cache->hits[i]))) {
            cache->hits[kept++] = cache->hits[i];
        }
    }
    return kept;
}

static uint32_t remove_steep(const GroundProbe *probe, uint32_t count) {
    TriangleHit *hits = solids_of(probe)->hits;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (hits[i].normal[1] >= probe->capsule->walkable_y) {
            hits[kept++] = hits[i];
        }
    }
    return kept;
}

/* Reads the hits of a drop, from the highest down to the first that is walkable. */
static void read_hits(const GroundProbe *probe, DropResult dropped, GroundCandidates *candidates) {
    const TriangleCache *cache = solids_of(probe);
    uint32_t count = dropped.count;
    candidates->steep_count = 0;
    candidates->clear_from = dropped.is_complete ? lowest_support(probe) : DBL_MAX;
    while (count > 0) {
        const TriangleHit hit = tr_take_highest(probe->collider, &count);
        candidates->clear_from = max_d(candidates->clear_from, feet_height(probe->collider, &hit));
        if (hit.normal[1] >= probe->capsule->walkable_y) {
            tr_read_candidate(probe, cache, &hit, &candidates->walkable);
            return;
        }
        tr_read_candidate(probe, cache, &hit, &candidates->steep[candidates->steep_count++]);
        count = candidates->steep_count < MAX_REJECTIONS ? remove_internal_edges(probe, count)
                                                         : remove_steep(probe, count);
    }
    candidates->walkable.pose.ground.touching = false;
}

/* The tight gather rule: nothing below the first walkable candidate matters, nor anything below a
 * capsule that is clear in the air. Returns whether a tight gather holds all that does matter. */
static bool list_from_tight(const GroundProbe *probe, double highest,
                            GroundCandidates *candidates) {
    const LocalScene *scene = &probe->collider->scene;
    const double radius = probe->capsule->radius;
    const double lowest_feet = scene->tight.bottom.y - radius;
    if (!tight_covers(scene, at_height(probe->target, scene->tight.bottom.y), highest + radius,
                      radius + FLOOR_SKIN)) {
        return false;
    }
    read_hits(probe,
              drop_on_cached(probe->collider, solids_of(probe), probe->target,
                             lowest_support(probe), highest, 0),
              candidates);
    candidates->clear_from = max_d(candidates->clear_from, lowest_feet);
    candidates->clear_to = scene->tight.top + radius;
    if (has_walkable(candidates) && candidates->walkable.pose.feet.y >= lowest_feet) {
        return true;
    }
    candidates->walkable.pose.ground.touching = false;
    const bool is_free =
        candidates->steep_count == 0 || candidates->steep[0].pose.feet.y < lowest_feet;
    candidates->steep_count = 0;
    return is_free && !probe->is_grounded &&
           probe->target.y - flat_foot_depth(probe->capsule, probe->from) > lowest_feet;
}

void tr_list_candidates(const GroundProbe *probe, double highest, GroundCandidates *candidates) {
    const LocalScene *scene = &probe->collider->scene;
    if (!is_tight(scene) || !list_from_tight(probe, highest, candidates)) {
        read_hits(probe,
                  tr_collider_drop(probe->collider, solids_of(probe), probe->target,
                                   lowest_support(probe), highest),
                  candidates);
        candidates->clear_to = scene->covered.max.y;
    }
}

void tr_offer_walkable(GroundCandidates *candidates, GroundCandidate offered) {
    const double height = offered.pose.feet.y;
    if (!has_walkable(candidates) || height > candidates->walkable.pose.feet.y + SLOP) {
        candidates->walkable = offered;
        while (candidates->steep_count > 0 &&
               candidates->steep[candidates->steep_count - 1].pose.feet.y <= height) {
            candidates->steep_count--;
        }
    }
}
