/* To a volume, the car is a rounded rectangle that is as long and as wide as the chassis. */
#include "car/volumes.h"
#include "car/collider.h"
#include "collide/gather.h"
#include "mover/volume_sweep.h"
#include "mover/volumes.h"

typedef struct VolumeSearch {
    Region region;
    SweptTriangle halves[2]; /* The rectangle's two triangles. */
    TreadVolumes *volumes;
} VolumeSearch;

/* Returns the right rear half of the rectangle if `side` is 1, and the left front half if it is -1.
 */
static Triangle half_rectangle(const CarTick *tick, const ChassisPose *pose, double side) {
    const double radius =
        min_d(min_d(tick->half_extents.x, tick->half_extents.z), tick->tuning->height / 2);
    const Vec3 centre = vec_add_scaled(pose->position, pose->axes.y, tick->tuning->height / 2);
    const Vec3 right = vec_scale(pose->axes.x, side * (tick->half_extents.x - radius));
    const Vec3 back = vec_scale(pose->axes.z, side * (tick->half_extents.z - radius));
    return (Triangle){{vec_add(centre, vec_sub(back, right)), vec_add(centre, vec_add(back, right)),
                       vec_add(centre, vec_sub(right, back))},
                      radius};
}

static void visit_volume(void *context, const TreadBody *body, const ConvexProxy *shape) {
    const VolumeSearch *search = context;
    if (!tr_volume_matters(search->volumes, body)) {
        return;
    }
    const VolumeTouch rear = tr_sweep_volume(&search->region, body, shape, &search->halves[0]);
    const VolumeTouch front = tr_sweep_volume(&search->region, body, shape, &search->halves[1]);
    if (rear != VOLUME_MISSED || front != VOLUME_MISSED) {
        tr_record_volume(search->volumes, body, rear == VOLUME_ENTERED || front == VOLUME_ENTERED);
    }
}

void tr_car_sense(CarTick *tick) {
    TreadCar *car = tick->car;
    tr_begin_volume_update(&car->volumes);
    if (!scene_may_hold(tick->scene.query, TREAD_VOLUME_KINDS)) {
        return;
    }
    const ChassisPose before = {.axes = tick->start_axes};
    const TreadBox swept =
        box_union(chassis_bounds(tick, &before), chassis_bounds(tick, &tick->pose));
    VolumeSearch search = {
        car_region(tick, box_expanded(swept, 2 * tick->tuning->kerb_height), TREAD_VOLUME_KINDS),
        {{half_rectangle(tick, &before, 1), half_rectangle(tick, &tick->pose, 1)},
         {half_rectangle(tick, &before, -1), half_rectangle(tick, &tick->pose, -1)}},
        &car->volumes};
    local_scene_note(&tick->scene,
                     tr_visit(tick->scene.query, &search.region,
                              &(Visitor){.visit_body = visit_volume, .context = &search}));
}
