#include "mover/move/crease.h"

/* Two planes whose normals' cross product is shorter than this have no usable line in common. */
#define MIN_CREASE_SINE 1e-3

/* Returns whether two planes meet in a line that could be walked on. If so, `gain` receives
 * the sum of the planes' normal forces, as a multiple of the force that one face would give. A
 * narrower crease has a greater gain. */
static bool is_walkable_crease(const Capsule *capsule, Vec3 first, Vec3 second, Crease *crease,
                               double *gain) {
    const Vec3 cross = vec_cross(first, second);
    const double sine2 = vec_length2(cross);
    if (sine2 < MIN_CREASE_SINE * MIN_CREASE_SINE) {
        return false;
    }
    crease->normal = vec_normalize(vec_add_scaled(vec(0, 1, 0), cross, -cross.y / sine2));
    crease->across = vec_normalize(vec(cross.z, 0, -cross.x));
    const double cosine = vec_dot(first, second);
    const double on_first = vec_dot(crease->normal, first);
    const double on_second = vec_dot(crease->normal, second);
    const double first_load = (on_first - cosine * on_second) / sine2;
    const double second_load = (on_second - cosine * on_first) / sine2;
    *gain = first_load + second_load;
    return is_walkable(capsule, crease->normal) && first_load > 0 && second_load > 0;
}

/* Moves a point across the crease and vertically, until it lies on both planes. */
static Vec3 onto_crease(const Plane *first, const Plane *second, Vec3 across, Vec3 point) {
    const double first_depth = first->offset - vec_dot(first->normal, point);
    const double second_depth = second->offset - vec_dot(second->normal, point);
    const double first_across = vec_dot(first->normal, across);
    const double second_across = vec_dot(second->normal, across);
    const double determinant = first_across * second->normal.y - second_across * first->normal.y;
    const double aside =
        (first_depth * second->normal.y - second_depth * first->normal.y) / determinant;
    const double rise = (first_across * second_depth - second_across * first_depth) / determinant;
    return at_height(vec_add_scaled(point, across, aside), point.y + rise);
}

/* Where a crease bends sideways, its point that is nearest the target can be farther from the start
 * than the target is. Returns a target that makes up for that. */
static Vec3 shorten_for(Vec3 feet, Vec3 start, Vec3 target) {
    const Vec3 wanted = horizontal(vec_sub(target, start));
    const double run2 = vec_length2(horizontal(vec_sub(feet, start)));
    return run2 > vec_length2(wanted)
               ? vec_add_scaled(target, wanted, vec_length2(wanted) / run2 - 1)
               : target;
}

static bool is_clear_of(const Plane *planes, unsigned count, Vec3 feet) {
    for (const Plane *plane = planes; plane < planes + count; plane++) {
        if (plane->offset - vec_dot(plane->normal, feet) > SLOP) {
            return false;
        }
    }
    return true;
}

/* A crease below the target supports nothing. A crease above the target must be within a walkable
 * slope of the start. From firm ground, the crease must also be open enough to be a gully, and no
 * narrowing passage. */
static bool can_follow(const Capsule *capsule, const CapsulePose *from, Vec3 target, Vec3 feet,
                       double gain) {
    const bool is_on_ground = is_on_firm_ground(from);
    /* The slop in each plane leaves this much play in the crease's height. */
    const double play = SLOP * gain;
    const double run = horizontal_length(vec_sub(feet, from->feet));
    const double max_run = from->ground.touching
                               ? horizontal_length(vec_sub(target, from->feet)) + SLOP
                               : capsule->max_substep;
    const double highest = max_d(from->feet.y, target.y) + run * capsule->max_gradient;
    return run <= max_run &&
           within(feet.y, target.y - (is_on_ground ? 0 : SLOP),
                  highest + min_d(play, TRIAL_FALL)) &&
           (!is_on_ground || gain <= MAX_SQUEEZE_GAIN);
}

bool tr_find_crease(const Capsule *capsule, const Surfaces *surfaces, const CapsulePose *from,
                    Vec3 target, Crease *crease) {
    const Plane *planes = surfaces->items;
    const unsigned count = surfaces->count < MAX_SURFACES ? surfaces->count : MAX_SURFACES;
    bool found = false;
    for (unsigned i = 0; i < count; i++) {
        for (unsigned j = i + 1; j < count; j++) {
            Crease candidate;
            double gain = 0;
            if (max_d(planes[i].normal.y, planes[j].normal.y) <= MIN_SLIDE_Y ||
                surfaces->is_step[i] || surfaces->is_step[j] ||
                !is_walkable_crease(capsule, planes[i].normal, planes[j].normal, &candidate,
                                    &gain)) {
                continue;
            }
            candidate.feet = onto_crease(&planes[i], &planes[j], candidate.across, target);
            if (from->ground.touching) {
                candidate.feet = onto_crease(&planes[i], &planes[j], candidate.across,
                                             shorten_for(candidate.feet, from->feet, target));
            }
            if ((!found || candidate.feet.y > crease->feet.y) &&
                can_follow(capsule, from, target, candidate.feet, gain) &&
                is_clear_of(planes, count, candidate.feet)) {
                *crease = candidate;
                found = true;
            }
        }
    }
    return found;
}
