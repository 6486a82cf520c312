/* To a volume, the car is a rounded rectangle that is as long and as wide as the chassis. */
#include "car/volumes.h"
#include "car/collider.h"
#include "collide/gather.h"
#include "mover/volumes.h"

/* The rounded rectangle is a capsule across the car's rear, swept to the front. The same capsule,
 * swept back along the tick's displacement, finds a volume that the car has passed right
 * through. */
static void visit_volume(void *context, const TreadBody *body, const ConvexProxy *shape) {
    const CarTick *tick = context;
    const ChassisPose *pose = &tick->pose;
    const double radius =
        min_d(min_d(tick->half_extents.x, tick->half_extents.z), tick->tuning->height / 2);
    const Vec3 centre = vec_add_scaled(pose->position, pose->axes.y, tick->tuning->height / 2);
    const Vec3 right = vec_scale(pose->axes.x, tick->half_extents.x - radius);
    const Vec3 back = vec_scale(pose->axes.z, tick->half_extents.z - radius);
    const Vec3 rear_left = vec_add(centre, vec_sub(back, right));
    const Vec3 rear_right = vec_add(centre, vec_add(back, right));
    const Triangle rear = {{rear_left, rear_right, rear_right}, radius};
    if (tr_sweep_touches(shape, rear, vec_scale(back, -2))) {
        tr_record_volume(&tick->car->volumes, body, true);
    } else if (tr_sweep_touches(shape, rear, vec_scale(pose->position, -1))) {
        tr_record_volume(&tick->car->volumes, body, false);
    }
}

void tr_car_sense(CarTick *tick) {
    tr_begin_volume_update(&tick->car->volumes);
    if (scene_may_hold(tick->scene.query, TREAD_VOLUME_KINDS)) {
        const TreadBox here =
            box_expanded(chassis_bounds(tick, &tick->pose), 2 * tick->tuning->kerb_height);
        const TreadBox swept = box_union(here, box_moved(here, vec_scale(tick->pose.position, -1)));
        const Region region = car_region(tick, swept, TREAD_VOLUME_KINDS);
        local_scene_note(&tick->scene,
                         tr_visit(tick->scene.query, &region,
                                  &(Visitor){.visit_body = visit_volume, .context = tick}));
    }
}
