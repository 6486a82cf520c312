#include "mover/move/easy.h"
#include "mover/ground/easy_pose.h"
#include "mover/move/substep.h"
#include "mover/seams.h"

/* A contact is a wall if backing away from it gains at least this much clearance for each metre. */
#define MIN_WALL_GAIN 0.5

/* The walls at the end of a substep. Their planes are measured from that end. */
typedef struct EasyWalls {
    Planes planes;
    ActivePlanes active;
    TriangleHit obstacle; /* The wall that the substep aims deepest into. */
    bool has_slope;       /* Some wall is not vertical. */
} EasyWalls;

/* Lists the walls that the capsule touches to within the slop. `push` is what the last walls took
 * from the substep. Returns false if some contact is no wall. */
static bool list_walls(const Move *move, const EasyPose *end, Vec3 push, EasyWalls *walls) {
    const Collider *collider = &move->collider;
    double min_distance = DBL_MAX;
    walls->planes.count = 0;
    walls->active.count = 0;
    walls->obstacle = (TriangleHit){0};
    walls->has_slope = false;
    for (uint32_t count = end->contact_count; count > 0;) {
        const TriangleHit contact = take_nearest(collider, axis_length(&collider->capsule), &count);
        if (contact_depth(collider, &contact) < -SLOP) {
            break;
        }
        const Vec3 normal = vec_load(contact.normal);
        const Vec3 direction = flattened(normal, &end->pose);
        if (vec_length2(direction) < MIN_WALL_GAIN * MIN_WALL_GAIN) {
            return false;
        }
        tr_planes_add(&walls->planes,
                      contact_plane(direction, contact_depth(collider, &contact), vec_all(0),
                                    vec_sub(move->pose.feet, end->pose.feet), is_sloping(normal)),
                      push);
        walls->has_slope |= fabs(normal.y) >= SAME_NORMAL / 2;
        const double distance = contact.value + vec_dot(normal, push);
        walls->obstacle = distance < min_distance ? contact : walls->obstacle;
        min_distance = min_d(distance, min_distance);
    }
    return true;
}

/* Returns whether the rules for what follows a substep would only slide along its walls, which
 * leave `left` of `delta`. They do more for a fall in a corner, and for a
 * substep that loses most of its speed to a graze or on the way down. */
static bool only_slides(const Move *move, Vec3 delta, Vec3 left, const EasyPose *end,
                        const EasyWalls *walls) {
    if (!is_grounded(move)) {
        return walls->active.count == walls->planes.count &&
               (delta.y >= 0 || walls->active.count == 1 || end->clearance > 0);
    }
    const double least2 = GRAZING_FRACTION * GRAZING_FRACTION * vec_length2(delta);
    const Vec3 normal = horizontal(vec_load(walls->obstacle.normal));
    const double opposition = vec_dot(normal, delta);
    return vec_length2(left) > least2 ||
           (end->pose.feet.y >= move->pose.feet.y - MIN_STEP_HEIGHT &&
            (!walls->has_slope || opposition * opposition > least2 * vec_length2(normal)));
}

/* The rest rule: a capsule that gets nowhere keeps its exact position. Returns false if its ground
 * is no longer there. */
static bool stay(const Move *move, EasyPose *end) {
    const bool is_there = fabs(end->pose.feet.y - move->pose.feet.y) <= SLOP;
    end->pose.feet = move->pose.feet;
    end->is_in_last_plane = true;
    return is_there;
}

/* Finishes a warm start. Returns false if the walls at its end would not have left `guess` of
 * `delta`, or if some rule has a say. */
static bool slide(Move *move, Vec3 delta, Vec3 guess, EasyPose *end) {
    const Vec3 push = vec_sub(delta, guess);
    EasyWalls walls;
    Vec3 error;
    /* In the air, a slope's plane is not flattened, and may turn a rise or a fall. */
    if (!list_walls(move, end, push, &walls) || (walls.has_slope && !is_grounded(move))) {
        return false;
    }
    if (!tr_planes_solve(&walls.planes, push, &error, &walls.active) ||
        vec_length2(error) > SLOP * SLOP) {
        move->last_walls.normals[0] = vec_all(0); /* The guess need not be tried again. */
        return false;
    }
    const Walls found = walls_of(&walls.active);
    const Vec3 left = tr_slide_along(&found, horizontal(delta));
    const bool is_blocked = !comes_nearer(delta, push);
    if (!only_slides(move, delta, left, end, &walls) ||
        (is_blocked &&
         !(is_grounded(move) && vec_length(left) <= FLOAT_ERROR && stay(move, end)))) {
        return false;
    }
    move->obstacle = obstacle_of(&move->collider, &walls.obstacle, end->pose.feet);
    if (move->log != NULL) {
        const Vec3 velocity = is_grounded(move) ? horizontal(move->velocity) : move->velocity;
        log_hit(move->log, (LoggedHit){end->pose.feet, velocity, move->obstacle.contact.normal});
    }
    clip_to_walls(move, &walls.active);
    return true;
}

bool tr_take_easy_substep(Move *move) {
    const Vec3 delta = is_grounded(move) ? horizontal(move->path.delta) : move->path.delta;
    const bool is_still = vec_length2(delta) <= MIN_MOVE * MIN_MOVE;
    const Vec3 guess = has_walls(&move->last_walls) ? along_last_walls(move, delta) : delta;
    const bool is_warm =
        has_walls(&move->last_walls) && vec_length2(vec_sub(guess, delta)) > SLOP * SLOP;
    const Vec3 target = vec_add(move->pose.feet, is_warm ? guess : delta);
    EasyPose end;
    /* A fall in a corner is followed by a trial fall, which must find nothing. */
    end.clearance = is_warm && delta.y < 0 && horizontal_dot(guess, guess) <= 0 ? TRIAL_FALL : 0;
    if (move->collider.scene.query->is_thorough ||
        !is_in_air_or_on_walkable(&move->collider.capsule, &move->pose) ||
        (is_still && (!is_grounded(move) || move->is_verified)) ||
        !is_within_bounds(move, target) ||
        !tr_find_easy_pose(&move->collider, &move->pose, &target, &end) ||
        (is_warm && !slide(move, delta, guess, &end)) || (is_still && !stay(move, &end))) {
        return false;
    }
    if (end.is_in_last_plane) {
        move->pose = end.pose;
        move->is_verified = true;
    } else {
        tr_accept_pose(move, &end.pose);
    }
    move->last_walls.normals[0] = is_still ? move->last_walls.normals[0] : vec_all(0);
    move->path.left -= 1;
    forget_tight(&move->collider.scene); /* It may not be prepared for other tests. */
    return true;
}
