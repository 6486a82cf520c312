/* Each round finds the stance at a pose, takes planes from whatever is too near, and moves the pose
 * to the nearest point that satisfies all planes so far. */
#include "mover/stride.h"

/* Flat walls need two rounds: one to find them and one to check. Curved ones need more. */
#define MAX_ROUNDS 6

/* A plane whose level part is shorter than this cannot be escaped sideways. */
#define LEAST_FLAT_NORMAL 1e-3

typedef struct Attempt {
    Nearby *nearby;
    const Stance *from;
    Vec3 delta, target;
    Planes planes;
    int round;
} Attempt;

/* The flattening rule. Sideways, every obstacle is an upright wall, so that no steep face can be
 * climbed by pushing at it. Moving back from it also moves the capsule along its ground, which is
 * how a ceiling stops a climb. */
static Vec3 flattened(Vec3 normal, const Stance *stance) {
    const Vec3 ground = stance->ground.normal;
    const double rise_share =
        stance->ground.touching ? -normal.y / max_d(ground.y, LEAST_FLAT_NORMAL) : 0;
    return vec_add_scaled(horizontal(normal), horizontal(ground), rise_share);
}

/* How far a plane may give way to the start. The start may lie within the play, and a tight gap
 * would hold it fast if it could not stay there. A flattened plane is also only a guess at a curved
 * surface, so the first guess never pushes back beyond the start. */
static double most_yield(const Attempt *attempt, Vec3 normal, double flat_length) {
    const bool is_guess =
        attempt->round == 0 && attempt->delta.y == 0 && fabs(normal.y) > LEAST_FLAT_NORMAL;
    return is_guess ? DBL_MAX : PLAY / 2 / flat_length;
}

static bool add_plane(Attempt *attempt, const Stance *stance, const TriangleHit *contact) {
    const Vec3 normal = vec_load(contact->normal);
    const Vec3 way =
        attempt->delta.y == 0 || stance->ground.touching ? flattened(normal, stance) : normal;
    const double length = vec_length(way);
    const double depth = contact_depth(attempt->nearby, contact);
    if (length < LEAST_FLAT_NORMAL) {
        return depth <= PLAY;
    }
    Plane plane = {.normal = vec_scale(way, 1 / length)};
    plane.offset = vec_dot(plane.normal, stance->feet) + depth / length;
    plane.offset -= clamp(plane.offset - vec_dot(plane.normal, attempt->from->feet), 0,
                          most_yield(attempt, normal, length));
    tr_planes_add(&attempt->planes, plane, attempt->target);
    return true;
}

/* How far along `way` a contact is, from the middle of the capsule's axis. */
static float height_along(const TriangleHit *contact, float half_axis, const float *way) {
    const float *normal = contact->normal;
    return (normal[1] > 0 ? -half_axis : half_axis) * way[1] -
           contact->value * (normal[0] * way[0] + normal[1] * way[1] + normal[2] * way[2]);
}

/* The seam rule. A contact that is not in front of a nearer one's plane is a seam in that surface,
 * or lies behind it. If it matters after all, the next round meets it again. */
static uint32_t without_seams(const Capsule *capsule, TriangleHit *contacts, uint32_t count,
                              const TriangleHit *nearer) {
    const float half_axis = (float)(capsule->height / 2 - capsule->radius);
    const float front = height_along(nearer, half_axis, nearer->normal) + (float)NOISE;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        contacts[kept] = contacts[i];
        kept += height_along(&contacts[i], half_axis, nearer->normal) >= front;
    }
    return kept;
}

static TriangleHit nearest_of(const TriangleHit *contacts, uint32_t count) {
    const TriangleHit *nearest = contacts;
    for (const TriangleHit *contact = contacts + 1; contact < contacts + count; contact++) {
        nearest = contact->value < nearest->value ? contact : nearest;
    }
    return *nearest;
}

static bool add_planes(Attempt *attempt, const Stance *stance, uint32_t count, Stride *stride) {
    const Capsule *capsule = &attempt->nearby->capsule;
    TriangleHit *contacts = nearby_patch(attempt->nearby)->hits;
    for (int taken = 0; count > 0 && taken < MAX_PLANES; taken++) {
        const TriangleHit nearest = nearest_of(contacts, count);
        if (!stride->obstacle.touching) {
            stride->obstacle = contact_of(nearby_patch(attempt->nearby), &nearest);
        }
        if (contact_depth(attempt->nearby, &nearest) > TRUSTED_DEPTH_PER_RADIUS * capsule->radius ||
            !add_plane(attempt, stance, &nearest)) {
            return false;
        }
        count = without_seams(capsule, contacts, count, &nearest);
    }
    return true;
}

/* The speed rule. Sliding round something never makes a sideways stride longer, and an upright one
 * goes no farther aside than any stride may. */
static Vec3 limited(const Attempt *attempt, Vec3 pose) {
    const Vec3 start = attempt->from->feet;
    const Vec3 moved = vec_sub(pose, start);
    const double most =
        attempt->delta.y == 0 ? vec_length(attempt->delta) : attempt->nearby->capsule.stride;
    const Vec3 flat = vec_clamp_length(horizontal(moved), most);
    return vec(start.x + flat.x, pose.y, start.z + flat.z);
}

/* The progress rule. Refusing a stride that gains nothing is what lets a capsule rest in a corner.
 */
static bool comes_nearer(const Attempt *attempt, Vec3 pose) {
    return vec_length(vec_sub(attempt->target, pose)) < vec_length(attempt->delta) - LEAST_MOVE;
}

/* Moves `pose` to the nearest point that the planes so far allow. */
static Outcome obey_planes(const Attempt *attempt, Vec3 *pose, Stride *stride) {
    if (!tr_planes_solve(&attempt->planes, attempt->target, pose, &stride->held)) {
        return STRIDE_FAILED;
    }
    stride->push = vec_normalize(vec_sub(*pose, attempt->target));
    *pose = limited(attempt, *pose);
    return comes_nearer(attempt, *pose) ? STRIDE_MOVED : STRIDE_BLOCKED;
}

static Outcome run_rounds(Attempt *attempt, Stride *stride) {
    Nearby *nearby = attempt->nearby;
    Vec3 pose = attempt->target;
    if (nearby->fences != NULL && attempt->delta.y == 0) {
        tr_planes_copy(&attempt->planes, nearby->fences);
        const Outcome outcome = obey_planes(attempt, &pose, stride);
        if (outcome != STRIDE_MOVED) {
            return outcome;
        }
    }
    for (attempt->round = 0; attempt->round < MAX_ROUNDS; attempt->round++) {
        if (attempt->delta.y > 0) {
            stride->end = stance_in_air(pose);
        } else {
            tr_find_stance(nearby, attempt->from, pose, &stride->end);
        }
        const uint32_t count = stride->end.is_clear ? 0 : nearby_contacts(nearby, stride->end.feet);
        if (deepest_contact(nearby, count) <= PLAY) {
            return STRIDE_MOVED;
        }
        const Outcome outcome = add_planes(attempt, &stride->end, count, stride)
                                    ? obey_planes(attempt, &pose, stride)
                                    : STRIDE_FAILED;
        if (outcome != STRIDE_MOVED) {
            return outcome;
        }
    }
    return STRIDE_FAILED;
}

static void begin(Attempt *attempt, Nearby *nearby, const Stance *from, Vec3 delta,
                  Stride *stride) {
    attempt->nearby = nearby;
    attempt->from = from;
    attempt->delta = delta;
    attempt->target = vec_add(from->feet, delta);
    attempt->planes.count = 0;
    attempt->round = 0;
    stride->held.count = 0;
    stride->push = vec_all(0);
    stride->obstacle.touching = false;
}

void tr_stride(Nearby *nearby, const Stance *from, Vec3 delta, Stride *stride) {
    Attempt attempt;
    begin(&attempt, nearby, from, delta, stride);
    stride->outcome = run_rounds(&attempt, stride);
}

/* The contact that a move would go deepest into. */
static TriangleHit most_in_the_way(const TriangleHit *contacts, uint32_t count, Vec3 move) {
    const TriangleHit *chosen = contacts;
    double least = DBL_MAX;
    for (const TriangleHit *contact = contacts; contact < contacts + count; contact++) {
        const double distance = contact->value + vec_dot(vec_load(contact->normal), move);
        chosen = distance < least ? contact : chosen;
        least = min_d(distance, least);
    }
    return *chosen;
}

bool tr_stride_along(Nearby *nearby, const Stance *from, Vec3 delta, Vec3 guess, Stride *stride) {
    Attempt attempt;
    begin(&attempt, nearby, from, delta, stride);
    const Vec3 pose = vec_add(from->feet, guess);
    tr_find_stance(nearby, from, pose, &stride->end);
    const uint32_t count = nearby_contacts_within(nearby, stride->end.feet, PLAY);
    if (count == 0 || deepest_contact(nearby, count) > PLAY) {
        return false;
    }
    const TriangleCache *cache = nearby_patch(nearby);
    const TriangleHit obstacle = most_in_the_way(cache->hits, count, vec_sub(delta, guess));
    stride->obstacle = contact_of(cache, &obstacle);
    Vec3 solution;
    if (!add_planes(&attempt, &stride->end, count, stride) ||
        !tr_planes_solve(&attempt.planes, attempt.target, &solution, &stride->held) ||
        vec_length2(vec_sub(solution, pose)) > PLAY * PLAY) {
        return false;
    }
    stride->outcome = comes_nearer(&attempt, pose) ? STRIDE_MOVED : STRIDE_BLOCKED;
    return true;
}
