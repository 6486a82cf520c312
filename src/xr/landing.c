#include "xr/landing.h"
#include "mover/capsule.h"
#include "xr/probes.h"

/* The treads of a riser are sought at these horizontal distances from the arc's end, in m. The
 * farther ones pass a bevel or a sloping riser. */
static const double TREAD_DISTANCES[] = {0.02, 0.06, 0.15};
#define TREAD_DISTANCE_COUNT (sizeof TREAD_DISTANCES / sizeof *TREAD_DISTANCES)

/* A tread may overhang the tread below it by this much, in m. */
#define MAX_NOSING 0.05

static Vec3 up_of(const MoverContext *context) { return axes_of(context->mover->frame).y; }

static Vec3 horizontal_part(const MoverContext *context, Vec3 vector) {
    return vec_reject(vector, up_of(context));
}

static bool is_ground(const MoverContext *context, const TreadHit *hit) {
    return hit->found && vec_dot(hit->normal, up_of(context)) >= walkable_y_of(&context->capsule);
}

/* Finds the nearest tread in a horizontal `direction` from `start`, and at most `depth` below. The
 * path at the height of `start` must be open for at least `min_open` metres. */
static TreadStatus find_tread(const MoverContext *context, Vec3 start, Vec3 direction,
                              double min_open, double depth, TreadHit *tread) {
    TreadFilter filter = wall_filter(context->mover);
    filter.kinds |= context->mover->filter.kinds & TREAD_KIND_ONE_WAY;
    *tread = (TreadHit){0};
    for (size_t i = 0; i < TREAD_DISTANCE_COUNT && !is_ground(context, tread); i++) {
        const Vec3 open = vec_add_scaled(start, direction, max_d(TREAD_DISTANCES[i], min_open));
        TreadHit wall;
        TRY(tr_xr_cast_line(context->query, start, open, wall_filter(context->mover), &wall));
        if (wall.found) {
            break;
        }
        const Vec3 above = vec_add_scaled(start, direction, TREAD_DISTANCES[i]);
        TRY(tr_xr_cast_line(context->query, above, vec_add_scaled(above, up_of(context), -depth),
                            filter, tread));
    }
    return success();
}

/* The riser rule: a steep face between two treads that are at most a step apart stands for the
 * upper tread. If `target` is on such a face, this moves it to that tread. */
static TreadStatus move_up_riser(const MoverContext *context, TreadHit *target) {
    const double clearance = LINE_CAST_RADIUS + PROBE_CLEARANCE;
    const double max_step = context->capsule.step_height + STEP_ALLOWANCE;
    const Vec3 up = up_of(context);
    const Vec3 outward = vec_normalize(horizontal_part(context, target->normal));
    const Vec3 front = vec_add_scaled(target->point, vec_add(target->normal, up), clearance);
    TreadHit lower;
    TRY(find_tread(context, front, outward, 0, max_step + 2 * clearance, &lower));
    if (!is_ground(context, &lower)) {
        return success();
    }
    const double to_limit = vec_dot(vec_sub(lower.point, front), up) + max_step + clearance;
    TreadHit upper;
    TRY(find_tread(context, vec_add_scaled(front, up, to_limit), vec_scale(outward, -1),
                   MIN_STAIR_DEPTH, to_limit + MIN_STEP_HEIGHT, &upper));
    if (is_ground(context, &upper) &&
        vec_dot(vec_sub(upper.point, lower.point), up) > PROBE_CLEARANCE) {
        *target = upper;
    }
    return success();
}

static TreadStatus try_place(const MoverContext *context, Vec3 feet, bool *is_placed) {
    const TreadStatus status = tr_mover_place(context, feet);
    *is_placed = status.code == TREAD_OK;
    return status.code == TREAD_NO_ROOM ? success() : status;
}

/* Finds whether an open path leads from the target to the centre of the capsule's base. The path is
 * straight, or first runs out along the ground from under a tread's nosing. */
static TreadStatus is_on_same_side(const MoverContext *context, const TreadHit *target,
                                   bool *is_open) {
    const TreadFilter filter = wall_filter(context->mover);
    const Vec3 from =
        vec_add_scaled(target->point, target->normal, LINE_CAST_RADIUS + PROBE_CLEARANCE);
    const Vec3 base =
        vec_add_scaled(context->mover->position, up_of(context), context->capsule.radius);
    const Vec3 corner = vec_add(from, horizontal_part(context, vec_sub(base, from)));
    TreadHit hit;
    TRY(tr_xr_cast_line(context->query, from, base, filter, &hit));
    if (hit.found) {
        TRY(tr_xr_cast_line(context->query, from, corner, filter, &hit));
        TRY(hit.found ? success() : tr_xr_cast_line(context->query, corner, base, filter, &hit));
    }
    *is_open = !hit.found;
    return success();
}

/* Lowers a placed capsule, and finds whether it stands within `reach` of `feet`, on the target's
 * own side of every surface. */
static TreadStatus try_standing(const MoverContext *context, const TreadHit *target, Vec3 feet,
                                double reach, bool *stands) {
    const TreadMover *mover = context->mover;
    const double radius = context->capsule.radius;
    *stands = false;
    TRY(tr_mover_move(context, vec_scale(up_of(context), -radius)));
    if (!mover->ground.touching || vec_length(vec_sub(mover->position, feet)) > reach) {
        return success();
    }
    return is_on_same_side(context, target, stands);
}

/* Stands the capsule on the target's own tread, against the next riser. The capsule starts clear of
 * that riser, which is opposite to `outward`, and comes back without stepping up. */
static TreadStatus try_against_riser(const MoverContext *context, const TreadHit *target, Vec3 feet,
                                     Vec3 outward, bool *stands) {
    const double reach = context->capsule.radius + MAX_NOSING;
    MoverContext stepless = *context;
    stepless.capsule.step_height = 0;
    TRY(try_place(&stepless, vec_add_scaled(feet, outward, reach), stands));
    if (!*stands) {
        return success();
    }
    TRY(tr_mover_move(&stepless, vec_scale(outward, -reach)));
    return try_standing(context, target, feet, reach, stands);
}

/* Depenetration may move the capsule by up to a radius, so that it fits beside a wall. On stairs
 * that can leave it on the next step's edge, or on nothing, so a place on the tread is tried too.
 */
static TreadStatus try_landing(const MoverContext *context, const TreadHit *target, Vec3 back,
                               bool *fits) {
    TreadMover *mover = context->mover;
    const double radius = context->capsule.radius;
    const Vec3 up = up_of(context);
    const Vec3 feet =
        vec_add_scaled(target->point, up, radius / vec_dot(target->normal, up) - radius);
    TRY(try_place(context, feet, fits));
    if (!*fits) {
        return success();
    }
    const Vec3 pushed = horizontal_part(context, vec_sub(mover->position, feet));
    TRY(try_standing(context, target, feet, radius + FLOOR_SKIN, fits));
    const bool is_inside_face =
        !mover->is_wedged &&
        vec_length(vec_sub(mover->ground.normal, mover->ground_face)) < SAME_NORMAL;
    const bool is_pushed = vec_length(pushed) > SLOP;
    if (*fits && (is_inside_face || !is_pushed)) {
        return success();
    }
    const Vec3 outward = vec_normalize(is_pushed ? pushed : horizontal_part(context, back));
    const TreadMover first = *mover;
    bool stands = false;
    TRY(try_against_riser(context, target, feet, outward, &stands));
    *mover = stands ? *mover : first;
    *fits |= stands;
    return success();
}

TreadStatus tr_xr_land(const MoverContext *context, TreadHit target, Vec3 back,
                       TreadXrVerdict *verdict) {
    if (target.found && !is_ground(context, &target)) {
        TRY(move_up_riser(context, &target));
    }
    if (!is_ground(context, &target)) {
        *verdict = target.found ? TREAD_XR_TOO_STEEP : TREAD_XR_NO_GROUND;
        return success();
    }
    bool fits = false;
    TRY(try_landing(context, &target, back, &fits));
    *verdict = fits ? TREAD_XR_CAN_LAND : TREAD_XR_NO_ROOM;
    return success();
}
