#include "car/gravity.h"
#include "base/pose.h"
#include "car/collider.h"
#include "car/frame.h"
#include "car/limits.h"
#include "moves/gravity.h"

/* The car follows a curved gravity whose up has turned by an angle with at least this cosine in one
 * tick. After a larger change, the car has only just entered the volume. */
#define MIN_FOLLOWING_COSINE 0.85

typedef struct GravitySearch {
    const CarTick *tick;
    Gravity gravity;
} GravitySearch;

/* The pull is measured at the wheels, which a tilt of the chassis does not move, so that a parked
 * car's gravity never changes. */
static void visit_gravity(void *context, const TreadBody *body, const ConvexProxy *shape) {
    GravitySearch *search = context;
    const CarTick *tick = search->tick;
    const Vec3 centre = chassis_centre(tick, &tick->pose);
    if (tr_separation(shape, &(Triangle){{centre, centre, centre}, 0}).distance > 0) {
        return;
    }
    const Vec3 inward = vec_normalize(vec_sub(body->pose.position, tick->car->position));
    const Vec3 down =
        vec_add_scaled(tread_rotate(body->pose.rotation, body->gravity), inward, body->pull);
    const double strength = vec_length(down);
    search->gravity =
        (Gravity){strength > SAME_UP ? vec_scale(down, -1 / strength) : tick->scene.region.axes.y,
                  strength, body->pull != 0};
}

/* Returns the gravity of the last volume that contains the chassis' centre, or the car's own. */
static Gravity find_gravity(CarTick *tick) {
    GravitySearch search = {tick, {axes_of(home_frame(tick->car)).y, 1, false}};
    if (scene_may_hold(tick->scene.query, TREAD_KIND_GRAVITY)) {
        const Region region =
            car_region(tick, chassis_bounds(tick, &tick->pose), TREAD_KIND_GRAVITY);
        local_scene_note(&tick->scene,
                         tr_visit(tick->scene.query, &region,
                                  &(Visitor){.visit_body = visit_gravity, .context = &search}));
    }
    tick->gravity = tick->tuning->gravity * search.gravity.strength;
    return search.gravity;
}

static bool is_frames_up(Vec3 up) {
    return up.y > 0 && vec_length2(horizontal(up)) <= SAME_UP * SAME_UP;
}

/* The planet rule: along a curved gravity the velocity and the chassis turn with the frame, so a
 * car laps a planet at any speed as it would drive a plain, and a jump keeps its height. */
static void follow_curve(CarTick *tick, Vec3 world_up) {
    const ChassisPose pose = tick->pose;
    const Vec3 velocity = tick->velocity;
    const Vec3 path_normal = tick->car->memory.path_normal;
    tr_car_turn_frame(tick, frame_with_up(tick->frame, world_up));
    tick->velocity = velocity;
    tick->car->memory.path_normal = path_normal;
    tick->gravity_up = vec(0, 1, 0);
    shift_chassis(tick, &pose);
}

void tr_car_take_gravity(CarTick *tick) {
    TreadCar *car = tick->car;
    const Gravity gravity = find_gravity(tick);
    const Vec3 up = to_local_vector(&tick->scene, gravity.up);
    if (is_frames_up(up)) {
        car->memory.is_turned = false;
    } else if (gravity.is_curved && !car->memory.is_turned && !car->is_crushed &&
               up.y >= MIN_FOLLOWING_COSINE && vec_dot(up, tick->pose.axes.y) >= MIN_SUPPORT_Y) {
        follow_curve(tick, gravity.up);
    } else {
        tick->gravity_up = up;
        car->memory.is_turned = true;
    }
    if (car->memory.is_turned || is_away_from_home(car)) {
        tr_car_choose_frame(tick);
    }
}

void tr_car_stand_in_gravity(CarTick *tick) {
    const Gravity gravity = find_gravity(tick);
    if (!is_frames_up(to_local_vector(&tick->scene, gravity.up))) {
        TreadCar *car = tick->car;
        const TreadStatus status = tick->scene.status;
        car->memory.home = car->motion.frame;
        car->motion.frame = frame_with_up(car->motion.frame, gravity.up);
        tr_car_open(tick, car, tick->tuning, tick->scene.query);
        local_scene_note(&tick->scene, status);
    }
}
