#include "hover/contacts.h"
#include "collide/gather.h"

/* Contacts are sought no farther than this many radii from the capsule, however fast it moves. */
#define MAX_RANGE_PER_RADIUS 8.0

/* A point this little in front of a plane, in m, lies in the plane. */
#define SEAM_HEIGHT 2e-3

/* Returns a hit's nearest point relative to the centre of the base, in the character's axes. */
static Vec3 point_of(const TriangleHit *hit, double axis_length) {
    return vec_add_scaled(vec(0, hit->normal[1] < 0 ? axis_length : 0, 0), vec_load(hit->normal),
                          -(double)hit->value);
}

/* Removes a hit, and each hit that lies behind its plane, such as a seam in the same wall. Returns
 * how many hits are left. */
static uint32_t remove_hidden(TriangleHit *hits, uint32_t count, TriangleHit front,
                              double axis_length) {
    const Vec3 normal = vec_load(front.normal);
    const double offset = vec_dot(normal, point_of(&front, axis_length)) + SEAM_HEIGHT;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (vec_dot(normal, point_of(&hits[i], axis_length)) > offset) {
            hits[kept++] = hits[i];
        }
    }
    return kept;
}

static TriangleHit nearest_hit(const TriangleHit *hits, uint32_t count) {
    /* A face wins against its neighbour's edge, which rounding may put a little nearer. */
    const float face_bias = 1e-5F;
    const TriangleHit *nearest = hits;
    for (const TriangleHit *hit = hits + 1; hit < hits + count; hit++) {
        if (hit->value - (hit->on_face ? face_bias : 0) <
            nearest->value - (nearest->on_face ? face_bias : 0)) {
            nearest = hit;
        }
    }
    return *nearest;
}

TreadStatus tr_hover_find_contacts(const HoverTick *tick, Vec3 base, HoverContacts *contacts) {
    const TreadHoverTuning *tuning = tick->tuning;
    const double axis_length = tuning->height - 2 * tuning->radius;
    const double speed = max_d(max_d(vec_length(tick->body->rigid.velocity), tick->drive_speed),
                               vec_length(tick->hover->memory.expected_velocity));
    /* The extra radius covers a tilted capsule, what this tick's forces add to the speed, and the
     * approach of an elevator. */
    const double reach = 2 * tuning->radius + min_d(LOOKAHEAD_TICKS * speed * tick->dt,
                                                    MAX_RANGE_PER_RADIUS * tuning->radius);
    const Region region = {.origin = base,
                           .axes = tick->axes,
                           .box = box_expanded((TreadBox){{0, 0, 0}, {0, axis_length, 0}}, reach),
                           .filter = filter_for(tick, TREAD_KIND_SOLID | TREAD_KIND_LOOSE),
                           .budget = MAX_CACHED_TRIANGLES};
    TRY(gather_region(tick->query, &region));
    TriangleCache *cache = &tick->query->cache;
    contacts->count = 0;
    uint32_t count = tick->query->kernels->near_segment(
        cache, &(VerticalSegment){.length = (float)axis_length, .reach = (float)reach});
    while (count > 0 && contacts->count < MAX_HOVER_CONTACTS) {
        const TriangleHit hit = nearest_hit(cache->hits, count);
        const ShapeInfo *shape = cache_shape(cache, hit.triangle);
        const Vec3 normal = vec_normalize(axes_to_parent(&tick->axes, vec_load(hit.normal)));
        const Vec3 displacement = axes_to_parent(&tick->axes, vec_load(shape->displacement));
        const Vec3 point = axes_to_parent(&tick->axes, point_of(&hit, axis_length));
        contacts->items[contacts->count++] =
            (HoverContact){.normal = normal,
                           .gap = hit.value - tuning->radius,
                           .velocity = vec_scale(displacement, 1 / tick->dt),
                           .point = vec_add(base, point),
                           .body = shape->body,
                           .on_face = hit.on_face,
                           .is_dynamic = shape->is_dynamic};
        count = remove_hidden(cache->hits, count, hit, axis_length);
    }
    return success();
}
