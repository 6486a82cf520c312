#include "car/crush.h"
#include "car/collider.h"
#include "mover/crush.h"

void tr_car_begin_crush(CarTick *tick, TreadBodyId crusher) {
    const TreadBody body = tr_car_find_body(tick, crusher, tick->tuning->length);
    const Vec3 centre = to_world_point(&tick->scene, chassis_centre(tick, &tick->pose));
    tick->car->memory.crusher =
        (TreadCrusher){body.id, pose_to_local(body_pose(&body, tick->scene.region.rewind), centre)};
    tick->car->is_crushed = true;
    tick->velocity = vec_all(0);
}

void tr_car_crush_if_enclosed(CarTick *tick) {
    if (tick->car->is_crushed) {
        return;
    }
    expect_move(tick, tick->dt);
    const ShapeInfo *solid = tr_car_enclosing_shape(tick);
    if (solid != NULL && !solid->is_dynamic) {
        tr_car_begin_crush(tick, solid->body);
    }
}

static bool is_in_front_of_crusher(CarTick *tick) {
    const TreadBox nearby =
        box_expanded(chassis_bounds(tick, &tick->pose), 2 * tick->tuning->length);
    return tr_is_in_front_of_crusher(&tick->scene, &tick->car->memory.crusher,
                                     chassis_centre(tick, &tick->pose), nearby);
}

void tr_car_try_release(CarTick *tick, double max_distance) {
    const ChassisPose crushed = tick->pose;
    SweepResult result;
    if (tr_car_enclosing_shape(tick) == NULL && depenetrate_chassis(tick, max_distance, &result) &&
        is_in_front_of_crusher(tick)) {
        tick->car->is_crushed = false;
        tick->car->memory.crusher = (TreadCrusher){0};
    } else {
        tick->pose = crushed;
    }
}
