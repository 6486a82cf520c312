#include "mover/rests.h"

/* No tie break is larger, so rests that are farther apart need none. */
#define MOST_TIE_BREAK (3 * NOISE)

/* A rounded shape is its own face everywhere. */
static bool is_on_face(const TriangleCache *cache, const TriangleHit *hit) {
    return hit->on_face || *cache_cell(cache, COLUMN_RADIUS, hit->triangle) > 0;
}

static Vec3 face_of(const TriangleCache *cache, const TriangleHit *hit) {
    if (is_on_face(cache, hit)) {
        return vec_load(hit->normal);
    }
    const Vec3 normal = cache_vector(cache, COLUMN_NORMAL, hit->triangle);
    return normal.y < 0 ? vec_scale(normal, -1) : normal;
}

static double feet_height(const Search *search, const TriangleHit *hit) {
    return search->nearby->cache_origin.y + hit->value - search->capsule->radius;
}

void tr_read_rest(const Search *search, const TriangleCache *cache, const TriangleHit *hit,
                  Rest *rest) {
    rest->stance.feet = at_height(search->target, feet_height(search, hit));
    rest->stance.ground = contact_of(cache, hit);
    rest->stance.face = face_of(cache, hit);
    rest->on_face = is_on_face(cache, hit);
    rest->stance.is_wedged = rest->stance.is_clear = false;
    rest->contact = stance_contact(search->capsule, &rest->stance);
}

/* Faces that share a rim give the same rest. This ranks a tread above its riser, and a ramp above
 * the deck that it leads to. */
static double tie_break(const Search *search, const TriangleHit *hit) {
    if (hit->on_face) {
        return 0;
    }
    const Vec3 face =
        vec_abs(cache_vector(nearby_patch(search->nearby), COLUMN_NORMAL, hit->triangle));
    return is_walkable(search, face) ? NOISE * (1 + face.x + face.z) : 0;
}

/* Takes the highest finding out of the list. */
static TriangleHit take_highest(const Search *search, uint32_t *count) {
    TriangleHit *hits = nearby_patch(search->nearby)->hits;
    uint32_t best = 0;
    for (uint32_t i = 1; i < *count; i++) {
        double lead = (double)hits[i].value - hits[best].value;
        if (fabs(lead) < MOST_TIE_BREAK) {
            lead += tie_break(search, &hits[i]) - tie_break(search, &hits[best]);
        }
        best = lead > 0 ? i : best;
    }
    const TriangleHit highest = hits[best];
    hits[best] = hits[--*count];
    return highest;
}

/* The inner edge rule. An edge of a steep face bears only if it is the highest rest of all, as on
 * a fence or a ridge. Any other lies inside a wall. */
static uint32_t without_inner_edges(const Search *search, uint32_t count) {
    const TriangleCache *cache = nearby_patch(search->nearby);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_on_face(cache, &cache->hits[i]) ||
            is_walkable(search, face_of(cache, &cache->hits[i]))) {
            cache->hits[kept++] = cache->hits[i];
        }
    }
    return kept;
}

static uint32_t without_steep(const Search *search, uint32_t count) {
    TriangleHit *hits = nearby_patch(search->nearby)->hits;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (hits[i].normal[1] >= search->capsule->walkable_y) {
            hits[kept++] = hits[i];
        }
    }
    return kept;
}

void tr_list_rests(const Search *search, double highest, Choice *choice) {
    TriangleCache *cache = nearby_patch(search->nearby);
    const double lowest = lowest_contact(search);
    const Dropped dropped = tr_nearby_drop(search->nearby, cache, search->target, lowest, highest);
    uint32_t count = dropped.count;
    choice->steep_count = 0;
    choice->open_to = search->nearby->covered.max.y;
    choice->open_from = dropped.is_open ? lowest : DBL_MAX;
    while (count > 0) {
        const TriangleHit hit = take_highest(search, &count);
        choice->open_from = max_d(choice->open_from, feet_height(search, &hit));
        if (hit.normal[1] >= search->capsule->walkable_y) {
            tr_read_rest(search, cache, &hit, &choice->footing);
            return;
        }
        tr_read_rest(search, cache, &hit, &choice->steep[choice->steep_count++]);
        count = choice->steep_count < MAX_REFUSALS ? without_inner_edges(search, count)
                                                   : without_steep(search, count);
    }
    choice->footing.stance.ground.touching = false;
}
