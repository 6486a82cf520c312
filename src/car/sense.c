/* The volumes that a car is in. To them it is its chassis, with the edges rounded off. */
#include "car/chassis.h"
#include "mover/volumes.h"

static void sense_volume(void *context, const TreadBody *body, const ConvexProxy *shape) {
    const Tick *tick = context;
    const Stance *stance = &tick->stance;
    const double radius = min_d(min_d(tick->half.x, tick->half.z), tick->tuning->height / 2);
    const Vec3 centre = vec_add_scaled(stance->position, stance->axes.y, tick->tuning->height / 2);
    const Vec3 right = vec_scale(stance->axes.x, tick->half.x - radius);
    const Vec3 back = vec_scale(stance->axes.z, tick->half.z - radius);
    const Vec3 rear_left = vec_add(centre, vec_sub(back, right));
    const Vec3 rear_right = vec_add(centre, vec_add(back, right));
    const Triangle axle = {{rear_left, rear_right, rear_right}, radius};
    if (tr_sweep_touches(shape, axle, vec_scale(back, -2))) {
        tr_record_volume(&tick->car->volumes, body, true);
    } else if (tr_sweep_touches(shape, axle, vec_scale(stance->position, -1))) {
        tr_record_volume(&tick->car->volumes, body, false);
    }
}

void tr_car_sense(Tick *tick) {
    tr_begin_volume_update(&tick->car->volumes);
    if (scene_may_hold(tick->scene.query, TREAD_VOLUME_KINDS)) {
        const TreadBox here =
            box_expanded(chassis_bounds(tick, &tick->stance), 2 * tick->tuning->kerb_height);
        const TreadBox way = box_union(here, box_moved(here, vec_scale(tick->stance.position, -1)));
        const Region region = car_region(tick, way, TREAD_VOLUME_KINDS);
        local_scene_note(&tick->scene,
                         tr_visit(tick->scene.query, &region,
                                  &(Visitor){.visit_body = sense_volume, .context = tick}));
    }
}
