#include "xr/probes.h"
#include "mover/collider.h"
#include "xr/rig.h"

/* A surface whose normal has a shorter horizontal part than this is overhead, and does not stop the
 * head. */
#define MIN_WALL_HORIZONTAL 0.1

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

static TreadStatus cast_local_line(const MoverContext *context, Vec3 from, Vec3 to, TreadHit *hit) {
    const TreadMover *mover = context->mover;
    const TreadPose feet = {mover->position, mover->frame};
    return tr_xr_cast_line(context->query, pose_to_parent(feet, from), pose_to_parent(feet, to),
                           wall_filter(mover), hit);
}

TreadStatus tr_xr_find_wall(const MoverContext *context, double height, Vec3 point, TreadHit *hit) {
    const Vec3 on_axis = vec(0, height, 0);
    *hit = (TreadHit){.fraction = 1};
    if (!tr_xr_is_in_capsule(&context->capsule, on_axis)) {
        TRY(cast_local_line(context, nearest_on_axis(&context->capsule, on_axis), on_axis, hit));
    }
    if (!hit->found && !tr_xr_is_in_capsule(&context->capsule, point)) {
        TRY(cast_local_line(context, on_axis, point, hit));
    }
    return success();
}

TreadStatus tr_xr_is_behind_wall(const MoverContext *context, Vec3 point, bool *is_behind_wall) {
    TreadHit hit;
    TRY(tr_xr_find_wall(context, point.y, point, &hit));
    *is_behind_wall = hit.found;
    return success();
}

TreadStatus tr_xr_clip_for_head(const TreadXr *rig, const TreadXrTuning *tuning,
                                MoveContext *move) {
    const Vec3 sideways = horizontal(move->displacement);
    if (vec_is_zero(sideways) ||
        tr_xr_is_in_capsule(&move->context.capsule, room_to_local(rig, rig->head.position))) {
        return success();
    }
    const TreadConvex head = tread_sphere(tuning->fade_start);
    const TreadPose start = {pose_to_parent(rig->origin, rig->head.position), quat_identity()};
    TreadHit hit;
    TRY(tread_cast_convex(move->context.query, &head, start, axes_to_parent(&move->axes, sideways),
                          wall_filter(&rig->mover), &hit));
    const Vec3 normal = horizontal(axes_to_local(&move->axes, hit.normal));
    if (vec_length(normal) > MIN_WALL_HORIZONTAL) {
        const Vec3 away = vec_normalize(normal);
        const double excess = max_d(-vec_dot(sideways, away), 0) * (1 - hit.fraction);
        move->displacement = vec_add_scaled(move->displacement, away, excess);
        move->velocity = vec_add_scaled(move->velocity, away, excess / move->context.dt);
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
