#include "car/frame.h"
#include "base/pose.h"
#include "car/air.h"
#include "car/collider.h"
#include "car/limits.h"
#include "moves/gravity.h"

/* A sticking car's frame stays upright on a road that is less steep than this, and is the road's
 * own from twice this. Ordinary roads therefore drive as they do without sticking. */
#define STICK_TILT (12 * TREAD_DEGREES)

/* The cosine of 20 degrees. A face within that angle of the chassis is its road. */
#define MIN_ROAD_COSINE 0.94

/* The frame is not turned by less than this, in rad, which is the rounding of a face's normal. */
#define MIN_FRAME_TURN 1e-4

/* A car that does not stick has an upright frame while its tilt has at least this cosine, which is
 * 55 degrees. Past that, the frame leads the chassis toward upright by the angle. */
#define MIN_UPRIGHT_COSINE 0.574
#define RIGHTING_LEAD (40 * TREAD_DEGREES)

/* A car rides a pipe from this speed, in m/s. One that is coming down takes to a face whose normal
 * has at least this Y along gravity, which is 80 degrees, and falls past a steeper one. */
#define MIN_PIPE_SPEED 2.0
#define MIN_DESCENT_Y 0.174

/* A car must be this many times as fast as `stick_speed` to get a hold on a steep road, so that it
 * does not grip and slip by turns. */
#define RESTICK_FACTOR 1.1

/* A sticking car follows a crest that falls away by up to this gradient in one substep. */
#define CLING_GRADIENT 0.3

/* The game's turn is swept in parts of at most this angle, in rad. */
#define MAX_TURN_PART 0.25

/* A car has stalled if no part of it has moved at this speed, in m/s, for this time, in s. */
#define STALL_SPEED 0.3
#define STALL_SECONDS 0.25

void tr_car_turn_frame(CarTick *tick, TreadQuat frame) {
    TreadCarMemory *memory = &tick->car->memory;
    const Axes axes = axes_of(frame);
    const Axes change = axes_relative(&axes, tick->scene.region.axes);
    Vec3 *const vectors[] = {&tick->velocity,
                             &tick->external_velocity,
                             &tick->shown_velocity,
                             &tick->gravity_up,
                             &memory->road,
                             &tick->ground.normal,
                             &tick->obstacle.normal,
                             &tick->start_axes.x,
                             &tick->start_axes.y,
                             &tick->start_axes.z,
                             &memory->surface_velocity,
                             &memory->path_normal,
                             &memory->downhill,
                             &tick->scene.ahead,
                             NULL};
    for (Vec3 *const *vector = vectors; *vector != NULL; vector++) {
        **vector = axes_to_parent(&change, **vector);
    }
    for (unsigned i = 0; i < tick->spacing_count; i++) {
        tick->spacing[i].direction = axes_to_parent(&change, tick->spacing[i].direction);
    }
    tick->pose = chassis_pose_along(axes_to_parent(&change, tick->pose.position),
                                    axes_to_parent(&change, tick->pose.axes.y),
                                    axes_to_parent(&change, tick->pose.axes.z));
    const bool has_path = tick->ground.touching || memory->is_supported;
    memory->path_normal = has_path && memory->path_normal.y >= MIN_SUPPORT_Y
                              ? vec_normalize(memory->path_normal)
                              : vec(0, 1, 0);
    memory->road = vec_normalize(memory->road);
    memory->downhill = vec_normalize(horizontal(memory->downhill));
    memory->home = is_away_from_home(tick->car) ? memory->home : tick->frame;
    tick->frame = frame;
    tick->scene.region.axes = axes;
    tick->scene.covered = box_empty();
    tick->has_turned_frame = true;
}

/* Turns the frame so that its up is a local direction that is not gravity's. */
static void turn_frame_to(CarTick *tick, Vec3 up) {
    tr_car_turn_frame(tick, frame_with_up(tick->frame, to_world_vector(&tick->scene, up)));
    tick->car->memory.is_turned = true;
}

/* Under its own gravity the car gets its home frame back exactly, since a frame that has been round
 * a corkscrew comes back twisted, and the yaw would be measured from another direction. */
static void turn_frame_upright(CarTick *tick) {
    TreadCarMemory *memory = &tick->car->memory;
    const Vec3 up = to_world_vector(&tick->scene, tick->gravity_up);
    const TreadQuat home = home_frame(tick->car);
    if (is_away_from_home(tick->car) &&
        vec_length2(vec_sub(axes_of(home).y, up)) <= SAME_UP * SAME_UP) {
        tr_car_turn_frame(tick, home);
        memory->home = (TreadQuat){0};
    } else if (memory->is_turned) {
        tr_car_turn_frame(tick, frame_with_up(tick->frame, vec_normalize(up)));
    }
    tick->gravity_up = vec(0, 1, 0);
    memory->is_turned = false;
}

/* Returns the unit vector `from`, turned by `angle` toward gravity's up. From upside down, the turn
 * is a roll. */
static Vec3 turned_upward(const CarTick *tick, Vec3 from, double angle) {
    const Vec3 across = vec_reject(tick->gravity_up, from);
    const Vec3 toward = vec_normalize(
        vec_length(across) > FLOAT_ERROR ? across : vec_reject(tick->pose.axes.x, from));
    const SinCos turn = tr_sin_cos(angle);
    return vec_add_scaled(vec_scale(from, turn.cos), toward, turn.sin);
}

/* The frame follows the road's face, so that a car which does not steer keeps a straight line on
 * it. A face that is much steeper than the chassis is only a bevel. */
static void choose_sticking_frame(CarTick *tick) {
    const Vec3 chassis = tick->pose.axes.y;
    const Vec3 up = tick->gravity_up;
    const Vec3 face = tick->car->memory.road;
    const bool is_bevel =
        vec_dot(face, chassis) < MIN_ROAD_COSINE && vec_dot(face, up) < vec_dot(chassis, up);
    const Vec3 road = is_bevel ? chassis : face;
    const double tilt = tr_atan2(vec_length(vec_cross(road, up)), vec_dot(road, up));
    const Vec3 wanted =
        tilt > STICK_TILT ? turned_upward(tick, road, max_d(2 * STICK_TILT - tilt, 0)) : up;
    if (vec_dot(wanted, chassis) < MIN_SUPPORT_Y) {
        return;
    }
    if (tilt <= STICK_TILT) {
        turn_frame_upright(tick);
    } else if (vec_length(horizontal(wanted)) > MIN_FRAME_TURN || !tick->car->memory.is_turned) {
        const double yaw = tick->pose.yaw;
        turn_frame_to(tick, wanted);
        /* The chassis rocks on a bent road, which would steer it if it kept its pose exactly. */
        const ChassisPose straight = chassis_pose(tick->pose.position, yaw, tick->pose.axes.y);
        if (wanted.y >= ALIGNED_COSINE) {
            shift_chassis(tick, &straight);
        }
    }
}

void tr_car_choose_frame(CarTick *tick) {
    const TreadCarMemory *memory = &tick->car->memory;
    const Vec3 chassis = tick->pose.axes.y;
    if (tick->car->is_sticking || memory->is_on_pipe) {
        choose_sticking_frame(tick);
    } else if (memory->vert_left > 0) {
        return;
    } else if (vec_dot(chassis, tick->gravity_up) >= MIN_UPRIGHT_COSINE) {
        turn_frame_upright(tick);
    } else if (memory->is_turned) {
        turn_frame_to(tick, turned_upward(tick, chassis, RIGHTING_LEAD));
    }
}

static double rate_of_climb(const CarTick *tick) {
    return vec_dot(tick->velocity, tick->gravity_up);
}

/* The stick rule: above `stick_speed`, the road under the car's middle is "down". */
static bool sticks(const CarTick *tick) {
    const TreadCar *car = tick->car;
    const double speed = vec_length(vec_reject(tick->velocity, car->memory.road));
    const double min_speed = tick->tuning->stick_speed;
    if (min_speed == 0 || speed < min_speed) {
        return false;
    }
    if (car->is_sticking || (tick->ground.touching && !car->memory.is_on_pipe)) {
        return car->memory.is_over_road || (tick->ground.touching && car->memory.overhangs == 0);
    }
    return car->memory.is_over_road && (car->memory.is_turned || car->memory.is_supported) &&
           speed >= RESTICK_FACTOR * min_speed && is_along_road(tick);
}

bool tr_car_runs_onto_pipe(const CarTick *tick) {
    return tick->car->memory.is_over_road && !tick->obstacle.touching && is_along_road(tick) &&
           vec_dot(tick->ground.normal, tick->pose.axes.y) >= ALIGNED_COSINE &&
           rate_of_climb(tick) > MIN_PIPE_SPEED;
}

/* Returns whether a car stays on its pipe, or comes down onto one from the air. A car that scrapes
 * along something is in a gutter, where it would coast for ever. */
static bool rides_pipe(const CarTick *tick) {
    const TreadCarMemory *memory = &tick->car->memory;
    const double road_y = vec_dot(memory->road, tick->gravity_up);
    const bool is_slow = vec_length(vec_reject(tick->velocity, memory->road)) < MIN_PIPE_SPEED;
    const bool rolls_back = memory->is_on_pipe && memory->stalled < STALL_SECONDS / 2;
    if (!memory->is_over_road || tick->obstacle.touching || road_y < MIN_PIPE_Y ||
        !is_along_road(tick) || (is_slow && !rolls_back)) {
        return false;
    }
    if (road_y >= tick->walkable_y) {
        return memory->is_on_pipe && rate_of_climb(tick) > MIN_PIPE_SPEED &&
               vec_dot(tick->ground.normal, tick->gravity_up) < tick->walkable_y;
    }
    return memory->is_on_pipe || memory->vert_left > 0 ||
           (memory->is_turned && (road_y >= MIN_DESCENT_Y || rate_of_climb(tick) > MIN_PIPE_SPEED));
}

/* Decides whether the road is the car's "down". A car that is flying up off a lip is left to fly.
 */
static void take_road(CarTick *tick) {
    TreadCar *car = tick->car;
    TreadCarMemory *memory = &car->memory;
    if (memory->vert_left > 0 && rate_of_climb(tick) > 0) {
        return;
    }
    car->is_sticking = sticks(tick);
    memory->is_on_pipe = !car->is_sticking && rides_pipe(tick);
    if (car->is_sticking || memory->is_on_pipe) {
        memory->vert_left = 0;
    }
}

void tr_car_follow_road(CarTick *tick, double seconds) {
    TreadCar *car = tick->car;
    TreadCarMemory *memory = &car->memory;
    const bool was_on_road = car->is_sticking || memory->is_on_pipe;
    if (tick->tuning->stick_speed == 0 && !memory->is_turned && !was_on_road) {
        memory->vert_left = 0;
        return;
    }
    take_road(tick);
    memory->vert_left = max_d(memory->vert_left - seconds, 0);
    Vec3 wall;
    if (was_on_road && !memory->is_over_road && tr_car_launch_off_lip(tick, seconds, &wall)) {
        car->is_sticking = false;
        turn_frame_to(tick, wall);
    } else {
        tr_car_choose_frame(tick);
    }
    if (tick->ground.touching && !gives_traction(tick, tick->ground.normal)) {
        tick->ground = (TreadContact){0};
    }
}

double tr_car_cling_distance(const CarTick *tick, double seconds) {
    const TreadCar *car = tick->car;
    if (!car->is_sticking || tick->gravity_up.y >= tick->walkable_y || !tick->ground.touching ||
        car->memory.overhangs != 0 ||
        vec_dot(tick->velocity, car->memory.path_normal) > MAX_OFF_PLANE_SPEED) {
        return 0;
    }
    return CLING_GRADIENT * vec_length(tick->velocity) * seconds;
}

/* Sweeps the chassis through a rotation about a world axis. Returns whether it fits. */
static bool turn_chassis(CarTick *tick, Vec3 world_axis, SinCos half_angle) {
    if (tick->pose.axes.y.y < MIN_UPRIGHT_COSINE) {
        turn_frame_to(tick, tick->pose.axes.y);
    }
    const Vec3 axis = vec_scale(to_local_vector(&tick->scene, world_axis), half_angle.sin);
    const TreadQuat rotation = {axis.x, axis.y, axis.z, half_angle.cos};
    const ChassisPose to =
        chassis_pose_along(tick->pose.position, tread_rotate(rotation, tick->pose.axes.y),
                           tread_rotate(rotation, tick->pose.axes.z));
    return shift_chassis(tick, &to);
}

void tr_car_take_turn(CarTick *tick) {
    TreadCarMemory *memory = &tick->car->memory;
    const Vec3 rotation = memory->turn;
    memory->turn = vec_all(0);
    if (vec_is_zero(rotation) || tick->car->is_crushed) {
        return;
    }
    const double angle = vec_length(rotation);
    const int parts = (int)(angle / MAX_TURN_PART) + 1;
    const SinCos half_part = tr_sin_cos(angle / parts / 2);
    for (int i = 0; i < parts && turn_chassis(tick, vec_normalize(rotation), half_part);) {
        i++;
    }
    tick->is_turned_by_game = tick->is_disturbed = true;
    memory->vert_left = 0;
    memory->idle_rises = 0;
    tr_car_choose_frame(tick);
}

/* Returns the speed of the chassis' fastest part in this tick, roughly, in m/s. */
static double actual_speed(const CarTick *tick) {
    const double turn = vec_length(vec_sub(tick->pose.axes.y, tick->start_axes.y));
    const Vec3 carried = vec_scale(to_local_vector(&tick->scene, tick->car->drift), tick->dt);
    return (vec_length(vec_sub(tick->pose.position, carried)) +
            turn * vec_length(tick->half_extents)) /
           tick->dt;
}

/* Grows an upright chassis from the present one's centre, along the first heading that fits. */
static bool grow_upright(CarTick *tick) {
    const Axes axes = tick->pose.axes;
    const Vec3 centre = chassis_centre(tick, &tick->pose);
    const Vec3 backs[] = {axes.z, axes.y, axes.x};
    for (size_t i = 0; i < sizeof backs / sizeof *backs; i++) {
        const CarTick before = *tick;
        const TreadCar car = *tick->car;
        const Vec3 up = tick->gravity_up;
        const Vec3 back = to_world_vector(&tick->scene, vec_reject(backs[i], up));
        const Vec3 feet =
            to_world_vector(&tick->scene, vec_add_scaled(centre, up, -tick->centre_height));
        turn_frame_upright(tick);
        tick->pose = chassis_pose_along(to_local_vector(&tick->scene, feet), vec(0, 1, 0),
                                        to_local_vector(&tick->scene, back));
        SweepResult result;
        if (depenetrate_chassis(tick, tick->tuning->length, &result)) {
            return true;
        }
        const TreadStatus status = tick->scene.status;
        *tick = before;
        *tick->car = car;
        tick->scene.covered = box_empty();
        tick->scene.status = status;
    }
    return false;
}

void tr_car_right_if_stalled(CarTick *tick) {
    TreadCarMemory *memory = &tick->car->memory;
    const bool has_stalled = !tick->car->is_sticking && memory->is_turned && tick->gravity > 0 &&
                             !tick->car->is_crushed && actual_speed(tick) < STALL_SPEED;
    memory->stalled = has_stalled ? min_d(memory->stalled + tick->dt, STALL_SECONDS) : 0;
    if (memory->stalled < STALL_SECONDS) {
        return;
    }
    if (!grow_upright(tick)) {
        /* A car that is wedged on its side is not falling, and may drive along the gap. */
        tick->velocity = vec_reject(tick->velocity, tick->gravity_up);
        tick->ground =
            (TreadContact){true, tick->obstacle.surface, tick->obstacle.body, vec(0, 1, 0)};
    } else {
        tick->velocity = vec_all(0);
        tick->ground = (TreadContact){0};
        memory->is_supported = memory->is_on_pipe = false;
        memory->path_normal = vec(0, 1, 0);
        memory->stalled = memory->vert_left = 0;
    }
}
