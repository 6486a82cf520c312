/* Finds a spawn in a level that has no spawn node. Points are sampled from the floors, and scored
 * for having room, for being low and for being central. */

#include "text/text.h"

#include <tread/level.h>
#include <tread/vector.h>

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
#define INSIDE_SOLID_SCORE (-12.0)
#define IN_VOLUME_SCORE (-12.0) /* The penalty for a point in water or another volume. */

typedef struct Face {
    TreadVec3 a, b, c;
    TreadVec3 normal; /* The face's normal, whose length is twice the face's area. */
} Face;

/* Iterates over the level's solid triangles. */
typedef struct FaceIterator {
    const TreadPart *parts;
    size_t part_count, part, triangle;
} FaceIterator;

static FaceIterator faces_of(const TreadLevel *level) {
    FaceIterator faces = {0};
    faces.parts = tread_level_parts(level, &faces.part_count);
    return faces;
}

static bool next_face(FaceIterator *faces, Face *face) {
    for (; faces->part < faces->part_count; faces->part++, faces->triangle = 0) {
        const TreadPart *part = &faces->parts[faces->part];
        if (tread_role_is_solid(part->role) && faces->triangle < part->triangle_count) {
            const size_t first = 3 * faces->triangle++;
            *face = (Face){tread_part_corner(part, first),
                           tread_part_corner(part, first + 1),
                           tread_part_corner(part, first + 2),
                           {0, 0, 0}};
            face->normal = tread_cross(tread_sub(face->b, face->a), tread_sub(face->c, face->a));
            return true;
        }
    }
    return false;
}

typedef struct SpawnSearch {
    const TreadLevel *level;
    const TreadWalkerTuning *tuning;
    TreadQuery *query;
    double min_normal_y;
    TreadVec3 centre; /* The weighted centre of the floors. */
    double best_score;
    TreadVec3 best;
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

/* Returns whether the first face above a point faces up, as the top of a crate does from inside. */
static bool seems_inside_solid(const SpawnSearch *search, TreadVec3 point) {
    double nearest = HUGE_VAL;
    bool faces_up = false;
    Face face;
    for (FaceIterator faces = faces_of(search->level); next_face(&faces, &face);) {
        const TreadVec3 a = tread_sub(face.a, point);
        const TreadVec3 b = tread_sub(face.b, point);
        const TreadVec3 c = tread_sub(face.c, point);
        const double up = face.normal.y;
        if (up != 0 && tread_cross(a, b).y * up >= 0 && tread_cross(b, c).y * up >= 0 &&
            tread_cross(c, a).y * up >= 0) {
            const double height = tread_dot(face.normal, a) / up;
            faces_up = height > 0 && height < nearest ? up > 0 : faces_up;
            nearest = height > 0 ? fmin(nearest, height) : nearest;
        }
    }
    return faces_up;
}

static void try_point(SpawnSearch *search, TreadVec3 point, bool faces_up) {
    TreadWalker walker;
    if (tread_walker_spawn(&walker, search->tuning, tread_spawn_at(point), search->query).code !=
            TREAD_OK ||
        !walker.mover.ground.touching ||
        tread_length(tread_sub(walker.mover.position, point)) > MAX_DISPLACEMENT) {
        return;
    }
    const TreadVec3 feet = walker.mover.position;
    const TreadBox bounds = tread_level_bounds(search->level);
    const double centre_distance = tread_length(tread_sub(feet, search->centre));
    double score = clearance_score(search, feet) + (faces_up ? FACING_UP_SCORE : 0) +
                   (walker.mover.volumes.kinds != 0 ? IN_VOLUME_SCORE : 0) +
                   LOW_SCORE * (bounds.max.y - feet.y) /
                       (bounds.max.y - bounds.min.y + search->tuning->height) +
                   CENTRAL_SCORE / (1 + centre_distance / (10 * CLEARANCE));
    if (score > search->best_score &&
        seems_inside_solid(search,
                           (TreadVec3){feet.x, feet.y + search->tuning->height / 2, feet.z})) {
        score += INSIDE_SOLID_SCORE;
    }
    if (score > search->best_score) {
        search->best_score = score;
        search->best = feet;
    }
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

static bool search_floors(SpawnSearch *search) {
    double total = 0;
    TreadVec3 sum = {0, 0, 0};
    Face face;
    for (FaceIterator faces = faces_of(search->level); next_face(&faces, &face);) {
        const double weight = weight_of(search, &face);
        total += weight;
        sum = tread_add(sum, tread_scale(tread_add(tread_add(face.a, face.b), face.c), weight / 3));
    }
    search->centre = tread_scale(sum, total > 0 ? 1 / total : 0);
    double passed = 0;
    int taken = 0;
    for (FaceIterator faces = faces_of(search->level); next_face(&faces, &face);) {
        passed += weight_of(search, &face);
        for (; (taken + 0.5) * total < passed * SAMPLES; taken++) {
            try_point(search, point_on(&face, taken), face.normal.y > 0);
        }
    }
    return search->best_score > -HUGE_VAL;
}

const TreadPart *tread_level_spawn(const TreadLevel *level) {
    const FaceIterator faces = faces_of(level);
    for (size_t i = 0; i < faces.part_count; i++) {
        if (faces.parts[i].role == TREAD_ROLE_SPAWN) {
            return &faces.parts[i];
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
    SpawnSearch search = {level, tuning, query, FLOOR_NORMAL_Y, .best_score = -HUGE_VAL};
    if (!search_floors(&search)) {
        /* No comfortable floor has room, so any walkable slope is accepted. */
        search.min_normal_y = cos((tuning->max_slope_degrees + 1) * TREAD_DEGREES);
        if (!search_floors(&search)) {
            return FAIL(error, "it has no node named 'spawn', and no floor with room to stand on");
        }
    }
    *feet = search.best;
    return true;
}
