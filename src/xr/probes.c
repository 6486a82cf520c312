#include "xr/probes.h"
#include "mover/collider.h"
#include "xr/rig.h"

TreadStatus tr_xr_cast_line(TreadQuery *query, Vec3 from, Vec3 to, TreadFilter filter,
                            TreadHit *hit) {
    const TreadConvex sphere = tread_sphere(LINE_CAST_RADIUS);
    return tread_cast_convex(query, &sphere, (TreadPose){from, quat_identity()}, vec_sub(to, from),
                             filter, hit);
}

static Vec3 nearest_on_axis(const TreadMoverTuning *capsule, Vec3 point) {
    return vec(0, clamp(point.y, capsule->radius, capsule->height - capsule->radius), 0);
}

bool tr_xr_is_in_capsule(const TreadMoverTuning *capsule, Vec3 point) {
    return vec_length(vec_sub(point, nearest_on_axis(capsule, point))) <=
           capsule->radius + MIN_ROOM_OFFSET;
}

static TreadStatus cast_local_line(const MoverContext *context, Vec3 from, Vec3 to,
                                   bool *is_behind_wall) {
    const TreadMover *mover = context->mover;
    const TreadPose feet = {mover->position, mover->frame};
    TreadHit hit;
    TRY(tr_xr_cast_line(context->query, pose_to_parent(feet, from), pose_to_parent(feet, to),
                        wall_filter(mover), &hit));
    *is_behind_wall = hit.found;
    return success();
}

TreadStatus tr_xr_is_behind_wall(const MoverContext *context, Vec3 point, bool *is_behind_wall) {
    const Vec3 on_axis = vec(0, point.y, 0);
    *is_behind_wall = false;
    if (!tr_xr_is_in_capsule(&context->capsule, on_axis)) {
        TRY(cast_local_line(context, nearest_on_axis(&context->capsule, point), on_axis,
                            is_behind_wall));
    }
    if (!*is_behind_wall && !tr_xr_is_in_capsule(&context->capsule, point)) {
        TRY(cast_local_line(context, on_axis, point, is_behind_wall));
    }
    return success();
}

TreadStatus tr_xr_clearance(const MoverContext *context, Vec3 point, double max_distance,
                            double *clearance) {
    Collider collider;
    tr_collider_open(&collider, context);
    const uint32_t count = tr_collider_touch(&collider, point, 0, max_distance);
    *clearance = max_distance;
    for (uint32_t i = 0; i < count; i++) {
        *clearance = min_d(*clearance, found_contacts(&collider)[i].value);
    }
    return collider.scene.status;
}
