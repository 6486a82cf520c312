#include "xr/sight.h"
#include "mover/collider.h"
#include "xr/rig.h"

TreadStatus tr_xr_look(TreadQuery *query, Vec3 from, Vec3 to, TreadFilter filter, TreadHit *hit) {
    const TreadConvex bead = tread_sphere(SIGHT_RADIUS);
    return tread_cast_convex(query, &bead, (TreadPose){from, quat_identity()}, vec_sub(to, from),
                             filter, hit);
}

static Vec3 nearest_on_axis(const TreadMoverTuning *capsule, Vec3 point) {
    return vec(0, clamp(point.y, capsule->radius, capsule->height - capsule->radius), 0);
}

bool tr_xr_is_in_body(const TreadMoverTuning *capsule, Vec3 point) {
    return vec_length(vec_sub(point, nearest_on_axis(capsule, point))) <=
           capsule->radius + LEAST_GAP;
}

static TreadStatus look_along(const MoverContext *context, Vec3 from, Vec3 to, bool *is_cut_off) {
    const TreadMover *mover = context->mover;
    const TreadPose body = {mover->position, mover->frame};
    TreadHit hit;
    TRY(tr_xr_look(context->query, pose_to_parent(body, from), pose_to_parent(body, to),
                   wall_filter(mover), &hit));
    *is_cut_off = hit.found;
    return success();
}

TreadStatus tr_xr_is_cut_off(const MoverContext *context, Vec3 point, bool *is_cut_off) {
    const Vec3 neck = vec(0, point.y, 0);
    *is_cut_off = false;
    if (!tr_xr_is_in_body(&context->capsule, neck)) {
        TRY(look_along(context, nearest_on_axis(&context->capsule, point), neck, is_cut_off));
    }
    if (!*is_cut_off && !tr_xr_is_in_body(&context->capsule, point)) {
        TRY(look_along(context, neck, point, is_cut_off));
    }
    return success();
}

TreadStatus tr_xr_clearance(const MoverContext *context, Vec3 point, double most,
                            double *clearance) {
    Collider collider;
    tr_collider_open(&collider, context);
    const uint32_t count = tr_collider_touch(&collider, point, 0, most);
    *clearance = most;
    for (uint32_t i = 0; i < count; i++) {
        *clearance = min_d(*clearance, found_contacts(&collider)[i].value);
    }
    return collider.scene.status;
}
