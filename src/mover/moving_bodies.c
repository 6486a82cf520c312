#include "mover/moving_bodies.h"
#include "base/pose.h"
#include "collide/gather.h"

typedef struct MovingBodySearch {
    TreadBodyId platform;
    Vec3 centre; /* The centre of the region, in the world. */
    double extent;
    MovingBodies *bodies;
} MovingBodySearch;

static void visit_body(void *user, const TreadBody *body, const ConvexProxy *shape) {
    (void)shape;
    const MovingBodySearch *search = user;
    MovingBodies *bodies = search->bodies;
    const bool is_platform = body->id == search->platform && body->id != TREAD_NO_BODY;
    if (is_platform) {
        bodies->has_platform = true;
        bodies->platform = *body;
    }
    /* A ladder is not solid, so its motion matters only to the body that holds it. */
    if (is_platform || body->kind != TREAD_KIND_LADDER) {
        const Vec3 displacement = vec_sub(body->pose.position, body->last_pose.position);
        const double arm = vec_length(vec_sub(search->centre, body->pose.position)) +
                           vec_length(displacement) + search->extent;
        /* For a turn by the angle a, quat_nlerp turns fastest midway, at 4 tan(a / 4) rad a tick.
         * That is at most 4 sin(a / 2). */
        const double angle =
            4 * quat_half_sine(quat_delta(body->last_pose.rotation, body->pose.rotation));
        bodies->max_displacement =
            max_d(bodies->max_displacement, vec_length(displacement) + angle * arm);
    }
}

TreadStatus tr_find_moving_bodies(TreadQuery *query, const Region *region, double extent,
                                  TreadBodyId platform, MovingBodies *bodies) {
    const Vec3 centre =
        vec_add(region->origin, axes_to_parent(&region->axes, box_centre(region->box)));
    MovingBodySearch search = {platform, centre, extent, bodies};
    bodies->max_displacement = 0;
    bodies->has_platform = false;
    return tr_visit(
        query, region,
        &(Visitor){.visit_body = visit_body, .context = &search, .wants_only_moved = true});
}
