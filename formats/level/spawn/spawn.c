/* Finds a spawn in a level that has no spawn node. Points are sampled from the floors, and scored
 * for having room, for being low and for being central. */

#include "level/spawn/shells.h"

#include <stdlib.h>

#define SAMPLES 256

/* The distance around a spawn within which there should be floor and no wall, in m. */
#define CLEARANCE 2.0

/* A sample is rejected if depenetration moves the walker farther than this, in m. */
#define MAX_DISPLACEMENT 0.3

/* The minimum normal Y of a floor that is comfortable to start on, which is a slope of 25
 * degrees. */
#define FLOOR_NORMAL_Y 0.9

/* Scores to add to the 16 that a clear floor all around earns. A face's winding is only a hint. */
#define FACING_UP_SCORE 6.0
#define LOW_SCORE 5.0
#define CENTRAL_SCORE 3.0
#define MAYBE_INSIDE_SCORE (-12.0)
#define IN_VOLUME_SCORE (-12.0) /* The penalty for a point in water or another volume. */

/* The top and the bottom of a shell are these fractions of its height. On a sphere they hold every
 * comfortable floor. */
#define CAP_FRACTION 0.15

/* The least clearance score of a floor that an enclosure is taken to be built around. */
#define ROOMY_SCORE 8.0

/* A place where a walker can stand. */
typedef struct Candidate {
    TreadVec3 feet;
    const Shell *shell; /* The shell that it stands on. */
    double score;
    bool is_roomy;
    bool is_covered; /* Something lies overhead. */
    bool is_judged;  /* `containment` is known. Finding it is slow, so it is put off. */
    Containment containment;
} Candidate;

typedef struct SpawnSearch {
    const TreadLevel *level;
    const TreadWalkerTuning *tuning;
    TreadQuery *query;
    Shells shells;
    double min_normal_y;
    TreadVec3 centre; /* The weighted centre of the floors. */
    Candidate candidates[2 * SAMPLES];
    size_t count;
} SpawnSearch;

/* A floor is weighted by the square root of its area, so that a vast ground plane does not take
 * every sample. */
static double weight_of(const SpawnSearch *search, const Face *face) {
    const double twice_area = tread_length(face->normal);
    return fabs(face->normal.y) >= search->min_normal_y * twice_area ? sqrt(twice_area) : 0;
}

static bool sphere_cast_hits(const SpawnSearch *search, TreadVec3 start, TreadVec3 displacement) {
    const TreadConvex sphere = tread_sphere(search->tuning->radius);
    TreadHit hit;
    return tread_cast_convex(search->query, &sphere, (TreadPose){start, {0, 0, 0, 1}}, displacement,
                             tread_default_filter(), &hit)
                   .code == TREAD_OK &&
           hit.found;
}

static double clearance_score(const SpawnSearch *search, TreadVec3 feet) {
    static const double sines[] = {0, 0.7, 1, 0.7, 0, -0.7, -1, -0.7, 0, 0.7};
    const double height = search->tuning->height;
    const TreadVec3 waist = {feet.x, feet.y + height / 2, feet.z};
    double score = 0;
    for (int i = 0; i < 8; i++) {
        const TreadVec3 out = {CLEARANCE * sines[i], 0, CLEARANCE * sines[i + 2]};
        if (!sphere_cast_hits(search, waist, out)) {
            score += sphere_cast_hits(search, tread_add(waist, out), (TreadVec3){0, -height / 2, 0})
                         ? 2
                         : 0.5;
        }
    }
    return score;
}

static void try_point(SpawnSearch *search, const Shell *shell, TreadVec3 point, bool faces_up) {
    TreadWalker walker;
    if (tread_walker_spawn(&walker, search->tuning, tread_spawn_at(point), search->query).code !=
            TREAD_OK ||
        !walker.mover.ground.touching ||
        tread_length(tread_sub(walker.mover.position, point)) > MAX_DISPLACEMENT) {
        return;
    }
    const TreadVec3 feet = walker.mover.position;
    const TreadBox bounds = tread_level_bounds(search->level);
    const double height = search->tuning->height;
    const double centre_distance = tread_length(tread_sub(feet, search->centre));
    const double clearance = clearance_score(search, feet);
    search->candidates[search->count++] = (Candidate){
        .feet = feet,
        .shell = shell,
        .score = clearance + (faces_up ? FACING_UP_SCORE : 0) +
                 (walker.mover.volumes.kinds != 0 ? IN_VOLUME_SCORE : 0) +
                 LOW_SCORE * (bounds.max.y - feet.y) / (bounds.max.y - bounds.min.y + height) +
                 CENTRAL_SCORE / (1 + centre_distance / (10 * CLEARANCE)),
        .is_roomy = clearance >= ROOMY_SCORE,
        .is_covered = sphere_cast_hits(search, (TreadVec3){feet.x, feet.y + height / 2, feet.z},
                                       (TreadVec3){0, bounds.max.y - feet.y, 0})};
}

/* Returns point `n` of a sequence that spreads evenly over the face. */
static TreadVec3 point_on(const Face *face, int n) {
    double u = fmod(0.33 + n * 0.7548776662, 1);
    double v = fmod(0.33 + n * 0.5698402910, 1);
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    return tread_add(face->a, tread_add(tread_scale(tread_sub(face->b, face->a), u),
                                        tread_scale(tread_sub(face->c, face->a), v)));
}

/* Returns the total weight of the enclosures' floors, or of the other shells' floors, and moves the
 * search's centre to theirs. */
static double weigh_floors(SpawnSearch *search, bool of_enclosures) {
    double total = 0;
    TreadVec3 sum = {0, 0, 0};
    for (size_t i = 0; i < search->shells.shells.count; i++) {
        const Shell *shell = shell_at(&search->shells, i);
        Face face;
        for (size_t link = shell->first; shell->is_enclosure == of_enclosures &&
                                         tr_next_face(&search->shells, shell, &link, &face);) {
            const double weight = weight_of(search, &face);
            total += weight;
            sum = tread_add(sum,
                            tread_scale(tread_add(tread_add(face.a, face.b), face.c), weight / 3));
        }
    }
    search->centre = tread_scale(sum, total > 0 ? 1 / total : 0);
    return total;
}

/* Enclosures are sampled apart from the rest, or a vast skybox would take every sample. */
static void sample_floors(SpawnSearch *search, bool of_enclosures) {
    const double total = weigh_floors(search, of_enclosures);
    double passed = 0;
    int taken = 0;
    for (size_t i = 0; i < search->shells.shells.count; i++) {
        const Shell *shell = shell_at(&search->shells, i);
        Face face;
        for (size_t link = shell->first; shell->is_enclosure == of_enclosures &&
                                         tr_next_face(&search->shells, shell, &link, &face);) {
            passed += weight_of(search, &face);
            for (; taken < SAMPLES && (taken + 0.5) * total < passed * SAMPLES; taken++) {
                try_point(search, shell, point_on(&face, taken), face.normal.y > 0);
            }
        }
    }
}

static Containment containment_of(const SpawnSearch *search, Candidate *candidate) {
    if (!candidate->is_judged && candidate->is_covered) {
        const TreadVec3 waist =
            tread_add(candidate->feet, tread_vec3(0, search->tuning->height / 2, 0));
        candidate->containment = tr_containment(&search->shells, waist);
    }
    candidate->is_judged = true;
    return candidate->containment;
}

static bool is_on_top(const Candidate *candidate) {
    const TreadBox box = candidate->shell->bounds;
    return candidate->feet.y >= box.max.y - CAP_FRACTION * (box.max.y - box.min.y);
}

/* Returns whether `outer` is on the roof of a shell that `inner` is in, or on the bottom of an
 * enclosure in which `inner` floats. Those are the two floors of a skybox. */
static bool is_on_wrapping(const SpawnSearch *search, const Candidate *outer,
                           const Candidate *inner) {
    const TreadBox box = outer->shell->bounds;
    const double cap = CAP_FRACTION * (box.max.y - box.min.y);
    const double height = search->tuning->height;
    if (!inner->is_covered || !is_over_or_under(outer->shell, inner->feet) ||
        inner->feet.y < box.min.y - MAX_DISPLACEMENT || inner->feet.y > box.max.y - height) {
        return false;
    }
    if (is_on_top(outer)) {
        return !outer->is_covered || outer->shell->is_enclosure;
    }
    return outer->shell->is_enclosure && !inner->shell->is_enclosure && inner->is_roomy &&
           outer->feet.y <= box.min.y + cap && inner->shell->bounds.min.y > outer->feet.y + height;
}

static bool is_on_skybox(SpawnSearch *search, const Candidate *candidate) {
    for (Candidate *inner = search->candidates; inner < search->candidates + search->count;
         inner++) {
        if (is_on_wrapping(search, candidate, inner) &&
            containment_of(search, inner) != INSIDE_SOLID) {
            return true;
        }
    }
    return false;
}

/* Returns NULL if no floor will do. */
static const Candidate *search_floors(SpawnSearch *search, double min_normal_y) {
    search->min_normal_y = min_normal_y;
    search->count = 0;
    sample_floors(search, false);
    sample_floors(search, true);
    const Candidate *best = NULL;
    for (Candidate *next = search->candidates; next < search->candidates + search->count; next++) {
        if ((best != NULL && next->score <= best->score) ||
            containment_of(search, next) == INSIDE_SOLID || is_on_skybox(search, next)) {
            continue;
        }
        next->score += next->containment == MAYBE_INSIDE ? MAYBE_INSIDE_SCORE : 0;
        best = best == NULL || next->score > best->score ? next : best;
    }
    return best;
}

static bool is_on_enclosure_roof(const Candidate *candidate) {
    return candidate->shell->is_enclosure && is_on_top(candidate);
}

static bool guess_spawn(SpawnSearch *search, TreadVec3 *feet, TreadError *error) {
    const Candidate *best = search_floors(search, FLOOR_NORMAL_Y);
    if (best == NULL || is_on_enclosure_roof(best)) {
        /* No comfortable floor has room, or only an enclosure's roof does, so any walkable slope is
         * accepted. */
        best = search_floors(search, cos((search->tuning->max_slope_degrees + 1) * TREAD_DEGREES));
    }
    if (best == NULL) {
        return FAIL(error, "it has no node named 'spawn', and no floor with room to stand on");
    }
    *feet = best->feet;
    return true;
}

const TreadPart *tread_level_spawn(const TreadLevel *level) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].role == TREAD_ROLE_SPAWN) {
            return &parts[i];
        }
    }
    return NULL;
}

bool tread_level_find_spawn(const TreadLevel *level, const TreadWalkerTuning *tuning,
                            TreadQuery *query, TreadVec3 *feet, TreadError *error) {
    if (!IS_GIVEN(level, error) || !IS_GIVEN(feet, error)) {
        return false;
    }
    const TreadPart *marker = tread_level_spawn(level);
    if (marker != NULL) {
        *feet = marker->position;
        return true;
    }
    const TreadStatus status = tread_walker_check_tuning(tuning);
    if (status.code != TREAD_OK) {
        return FAIL(error, "%s", status.message);
    }
    if (!IS_GIVEN(query, error)) {
        return false;
    }
    SpawnSearch search = {.level = level, .tuning = tuning, .query = query};
    const bool is_found =
        tr_find_shells(level, &search.shells, error) && guess_spawn(&search, feet, error);
    tr_release_shells(&search.shells);
    return is_found;
}
