#include "mover/rests.h"

/* No tie break is larger, so rests that are farther apart need none. */
#define MOST_TIE_BREAK (3 * NOISE)

/* A rounded shape is its own face everywhere. */
static bool is_on_face(const Patch *patch, const Finding *finding) {
    return finding->on_face || *patch_cell(patch, COLUMN_RADIUS, finding->triangle) > 0;
}

static Vec3 face_of(const Patch *patch, const Finding *finding) {
    if (is_on_face(patch, finding)) {
        return vec_load(finding->normal);
    }
    const Vec3 normal = patch_vector(patch, COLUMN_NORMAL, finding->triangle);
    return normal.y < 0 ? vec_scale(normal, -1) : normal;
}

static double feet_height(const Search *search, const Finding *finding) {
    return search->nearby->patch_origin.y + finding->value - search->capsule->radius;
}

void tr_read_rest(const Search *search, const Patch *patch, const Finding *finding, Rest *rest) {
    rest->stance.feet = at_height(search->target, feet_height(search, finding));
    rest->stance.ground = contact_of(patch, finding);
    rest->stance.face = face_of(patch, finding);
    rest->on_face = is_on_face(patch, finding);
    rest->stance.is_wedged = rest->stance.is_clear = false;
    rest->contact = stance_contact(search->capsule, &rest->stance);
}

/* Faces that share a rim give the same rest. This ranks a tread above its riser, and a ramp above
 * the deck that it leads to. */
static double tie_break(const Search *search, const Finding *finding) {
    if (finding->on_face) {
        return 0;
    }
    const Vec3 face =
        vec_abs(patch_vector(nearby_patch(search->nearby), COLUMN_NORMAL, finding->triangle));
    return is_walkable(search, face) ? NOISE * (1 + face.x + face.z) : 0;
}

/* Takes the highest finding out of the list. */
static Finding take_highest(const Search *search, uint32_t *count) {
    Finding *findings = nearby_patch(search->nearby)->findings;
    uint32_t best = 0;
    for (uint32_t i = 1; i < *count; i++) {
        double lead = (double)findings[i].value - findings[best].value;
        if (fabs(lead) < MOST_TIE_BREAK) {
            lead += tie_break(search, &findings[i]) - tie_break(search, &findings[best]);
        }
        best = lead > 0 ? i : best;
    }
    const Finding highest = findings[best];
    findings[best] = findings[--*count];
    return highest;
}

/* The inner edge rule. An edge of a steep face bears only if it is the highest rest of all, as on
 * a fence or a ridge. Any other lies inside a wall. */
static uint32_t without_inner_edges(const Search *search, uint32_t count) {
    const Patch *patch = nearby_patch(search->nearby);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_on_face(patch, &patch->findings[i]) ||
            is_walkable(search, face_of(patch, &patch->findings[i]))) {
            patch->findings[kept++] = patch->findings[i];
        }
    }
    return kept;
}

static uint32_t without_steep(const Search *search, uint32_t count) {
    Finding *findings = nearby_patch(search->nearby)->findings;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (findings[i].normal[1] >= search->capsule->walkable_y) {
            findings[kept++] = findings[i];
        }
    }
    return kept;
}

void tr_list_rests(const Search *search, double highest, Choice *choice) {
    Patch *patch = nearby_patch(search->nearby);
    const double lowest = lowest_contact(search);
    const Dropped dropped = tr_nearby_drop(search->nearby, patch, search->target, lowest, highest);
    uint32_t count = dropped.count;
    choice->steep_count = 0;
    choice->open_to = search->nearby->covered.max.y;
    choice->open_from = dropped.is_open ? lowest : DBL_MAX;
    while (count > 0) {
        const Finding finding = take_highest(search, &count);
        choice->open_from = greater(choice->open_from, feet_height(search, &finding));
        if (finding.normal[1] >= search->capsule->walkable_y) {
            tr_read_rest(search, patch, &finding, &choice->footing);
            return;
        }
        tr_read_rest(search, patch, &finding, &choice->steep[choice->steep_count++]);
        count = choice->steep_count < MAX_REFUSALS ? without_inner_edges(search, count)
                                                   : without_steep(search, count);
    }
    choice->footing.stance.ground.touching = false;
}
