#include "play/figure/skeleton.h"
#include "common/status.h"
#include "play/figure/vectors.h"

#include <tread/probes.h>

/* Rates of exponential smoothing, in 1/s. */
#define FADE_RATE 18.0
#define VELOCITY_RATE 16.0
#define IMPACT_RATE 7.0
#define HIP_RATE 30.0

/* Lengths on the model, in m. */
#define CROUCH_DEPTH 0.8
#define SHOULDER_WIDTH 0.19 /* From the middle to each shoulder. */
#define HIP_WIDTH 0.09
#define NECK_LENGTH 0.2 /* From between the shoulders to the middle of the head. */
#define ANKLE_HEIGHT 0.07
#define TOE_LENGTH 0.14 /* From under the ankle. */

/* Ground that is farther below the figure than this is a drop, and no foot reaches for it. */
#define MAX_FOOT_DROP 0.55

/* A foot that is lifted this high no longer follows the ground. */
#define FREE_FOOT_HEIGHT 0.3

/* The knees bend by this much of a crouch for each second that a fall lasted, up to the limit. */
#define IMPACT_PER_SECOND 0.45
#define MAX_IMPACT 0.7

/* The range of a camera tuning's stride, in m. */
#define MIN_STRIDE 0.01
#define MAX_STRIDE 100.0

static const TreadVec3 UP = {0, 1, 0};

static bool is_on_ledge(TreadGait gait) { return gait == TREAD_HANGING || gait == TREAD_MANTLING; }

/* A probe that fails finds nothing, and the figure then keeps its last hold. */
Actor walker_actor(const TreadWalker *walker, const TreadWalkerTuning *tuning,
                   const TreadWalkerCommand *command, TreadQuery *query) {
    const TreadMoverTuning capsule = tread_walker_capsule(walker, tuning);
    Actor actor = {
        tread_walker_subject(walker, tuning), walker->mover.filter,           tuning->height,
        walker->load != TREAD_NO_BODY,        walker->gait == TREAD_SWINGING, command->rope.anchor};
    if (is_on_ledge(walker->gait)) {
        const double lowest = walker->gait == TREAD_HANGING ? tuning->hang_reach : 0;
        const TreadLedgeSearch search = {
            tread_rotate(walker->motion.current.rotation, tread_vec3(0, 0, -1)), tuning->radius,
            lowest - tuning->radius, fmax(tuning->hang_reach, tuning->height) + tuning->radius};
        TreadLedge ledge = {0};
        tread_probe_ledge(&walker->mover, &capsule, search, query, &ledge);
        actor.has_hold = ledge.found;
        actor.hold = ledge.point;
    } else if (walker->gait == TREAD_WALL_RUNNING) {
        TreadHit wall = {0};
        tread_probe_wall(&walker->mover, &capsule, tread_vec3(0, 0, 0), tuning->radius, query,
                         &wall);
        actor.has_hold = wall.found;
        actor.hold = wall.point;
    }
    return actor;
}

static TreadVec3 direction_to_model(const Skeleton *skeleton, TreadVec3 direction) {
    const TreadQuat q = skeleton->figure.pose.rotation;
    return tread_rotate((TreadQuat){-q.x, -q.y, -q.z, q.w}, direction);
}

static TreadVec3 to_model(const Skeleton *skeleton, TreadVec3 point) {
    const TreadVec3 offset = tread_sub(point, skeleton->figure.pose.position);
    return tread_scale(direction_to_model(skeleton, offset), 1 / skeleton->scale);
}

static TreadVec3 to_world(const Skeleton *skeleton, TreadVec3 point) {
    return transform_point(skeleton->figure.pose, tread_scale(point, skeleton->scale));
}

/* Returns where the hold is drawn, in the world. A mantle keeps its edge once the body is over it
 * and the probe finds it no more. With no edge at all, the hands go just ahead of the body. */
static TreadVec3 hold_of(const Skeleton *skeleton, const Actor *actor, const TreadClock *clock) {
    const TreadSubject *subject = &actor->subject;
    if (actor->has_hold) {
        const double behind = (1 - clock->blend) * clock->tick_seconds;
        return tread_sub(actor->hold, tread_scale(subject->drift, behind));
    }
    const double height = subject->gait == TREAD_HANGING ? skeleton->figure.height : 0;
    return subject->gait == skeleton->movement.gait
               ? tread_add(skeleton->hold, tread_scale(subject->drift, clock->frame_seconds))
               : transform_point(skeleton->figure.pose, tread_vec3(0, height, -subject->radius));
}

static Movement next_movement(const Skeleton *skeleton, const Actor *actor,
                              const TreadClock *clock) {
    const TreadFigure *figure = &skeleton->figure;
    const Movement *last = &skeleton->movement;
    const double dt = clock->frame_seconds;
    const TreadVec3 velocity = tread_scale(figure->velocity, 1 / skeleton->scale);
    const double crouch = (MODEL_HEIGHT - figure->height / skeleton->scale) / CROUCH_DEPTH;
    const double impact = fmin(IMPACT_PER_SECOND * figure->landed_after, MAX_IMPACT);
    return (Movement){.gait = figure->gait,
                      .is_grounded = figure->is_grounded,
                      .is_carrying = actor->is_carrying,
                      .velocity = point_between(velocity, last->velocity, exp(-VELOCITY_RATE * dt)),
                      .crouch = fmin(fmax(crouch, 0), 1.2),
                      .impact = fmax(impact, last->impact * exp(-IMPACT_RATE * dt)),
                      .stride_phase = figure->stride_phase,
                      .distance = last->distance + tread_length(velocity) * dt,
                      .time = last->time + dt,
                      .radius = actor->subject.radius / skeleton->scale,
                      .hold = to_model(skeleton, skeleton->hold)};
}

/* Each change of animation fades from whatever was shown, so that no limb jumps. */
static void animate(Skeleton *skeleton, const Movement *movement, bool is_first, double dt) {
    const Movement *last = &skeleton->movement;
    const bool has_new_hold =
        (is_on_ledge(movement->gait) || movement->gait == TREAD_WALL_RUNNING) &&
        tread_length(tread_sub(movement->hold, last->hold)) >
            movement->radius / 2 + tread_length(movement->velocity) * dt;
    if (!is_first && (has_new_hold || movement->gait != last->gait ||
                      movement->is_grounded != last->is_grounded ||
                      movement->is_carrying != last->is_carrying)) {
        skeleton->faded = skeleton->posture;
        skeleton->fade = 1;
    }
    const Posture target = posture_of(movement);
    skeleton->fade *= exp(-FADE_RATE * dt);
    skeleton->posture = posture_between(&target, &skeleton->faded, skeleton->fade);
    skeleton->movement = *movement;
}

/* A foot's sole, under its ankle, and the direction that is up for the foot. */
typedef struct Sole {
    TreadVec3 position, normal;
    double flatness; /* 1 for a foot that lies flat on the ground, and 0 for one well above it. */
} Sole;

/* Finds the ground for a foot: the higher of the planes under its heel and its toe, so that neither
 * is in a stair. Where there is no ground, the figure's own height stands for it. */
static TreadStatus find_ground(const Skeleton *skeleton, TreadVec3 foot, TreadQuery *query,
                               Sole *ground) {
    const double ends[] = {FOOT_RADIUS, -TOE_LENGTH - FOOT_RADIUS};
    TreadStatus status = status_ok();
    bool is_found = false;
    *ground = (Sole){{foot.x, 0, foot.z}, UP, 1};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        const TreadVec3 end = tread_scale(tread_vec3(foot.x, 0, foot.z + ends[i]), skeleton->scale);
        TreadHit hit = {0};
        status = THEN(status,
                      tread_figure_foothold(&skeleton->figure, end, query, skeleton->filter, &hit));
        const TreadVec3 point = to_model(skeleton, hit.point);
        const TreadVec3 normal = direction_to_model(skeleton, hit.normal);
        if (!hit.found || point.y < -MAX_FOOT_DROP || normal.y < 0.5) {
            continue;
        }
        const double height =
            point.y + (normal.x * (point.x - foot.x) + normal.z * (point.z - foot.z)) / normal.y;
        if (!is_found || height > ground->position.y) {
            *ground = (Sole){{foot.x, height, foot.z}, normal, 1};
        }
        is_found = true;
    }
    return status;
}

/* A foot that is lifted high ignores the dips under it, so it swings smoothly over stairs. */
static TreadStatus place_foot(const Skeleton *skeleton, int side, TreadQuery *query, Sole *sole) {
    const Posture *posture = &skeleton->posture;
    const TreadVec3 foot = posture->feet[side];
    Sole ground = {{foot.x, 0, foot.z}, UP, 1};
    const TreadStatus status =
        skeleton->movement.is_grounded ? find_ground(skeleton, foot, query, &ground) : status_ok();
    const double weight = posture->footing * fmax(1 - fabs(foot.y) / FREE_FOOT_HEIGHT, 0);
    const double height = foot.y + weight * ground.position.y;
    const bool rests = skeleton->movement.is_grounded && height < ground.position.y;
    const double gap = fmax(height - ground.position.y, 0);
    *sole = (Sole){{foot.x, rests ? ground.position.y : height, foot.z},
                   direction_of(point_between(UP, ground.normal, weight)),
                   posture->footing * fmax(1 - gap / FREE_FOOT_HEIGHT, 0)};
    return status;
}

static TreadVec3 ankle_of(const Sole *sole) {
    return tread_add(sole->position, tread_scale(sole->normal, ANKLE_HEIGHT));
}

/* Returns how far the hips must come down for a leg to reach its foot. */
static double drop_to_reach(TreadVec3 hips, const Sole *sole) {
    const TreadVec3 leg = tread_sub(hips, ankle_of(sole));
    const double reach = 2 * LEG_BONE * 0.995;
    return fmin(leg.y - sqrt(fmax(reach * reach - leg.x * leg.x - leg.z * leg.z, 0)),
                MAX_FOOT_DROP);
}

/* Two-bone inverse kinematics. The joint bends toward `bend`, and the end stops short of a target
 * that is out of reach. */
static Limb solve_limb(TreadVec3 root, TreadVec3 target, double bone, TreadVec3 bend) {
    const TreadVec3 along = direction_of(tread_sub(target, root));
    const double half = fmin(tread_length(tread_sub(target, root)) / 2, bone);
    const TreadVec3 out = direction_of(tread_sub(bend, tread_scale(along, tread_dot(bend, along))));
    const TreadVec3 middle = tread_add(root, tread_scale(along, half));
    return (Limb){root, tread_add(middle, tread_scale(out, sqrt(bone * bone - half * half))),
                  tread_add(middle, tread_scale(along, half))};
}

static Limb limb_in_world(const Skeleton *skeleton, Limb limb) {
    return (Limb){to_world(skeleton, limb.root), to_world(skeleton, limb.joint),
                  to_world(skeleton, limb.end)};
}

/* A knee bends forward, or up if its foot is ahead. Off the ground a foot keeps square to its shin.
 */
static void solve_leg(Skeleton *skeleton, TreadPose spine, int side, const Sole *sole) {
    const TreadVec3 right = {1, 0, 0};
    const TreadVec3 hip = transform_point(spine, tread_vec3(sign_of(side) * HIP_WIDTH, 0, 0));
    const TreadVec3 forward = direction_of(tread_cross(right, tread_sub(ankle_of(sole), hip)));
    const Limb leg = solve_limb(hip, ankle_of(sole), LEG_BONE,
                                tread_add(forward, tread_scale(right, 0.15 * sign_of(side))));
    const TreadVec3 up = direction_of(
        point_between(direction_of(tread_sub(leg.joint, leg.end)), sole->normal, sole->flatness));
    const TreadVec3 heel = tread_add(leg.end, tread_scale(up, FOOT_RADIUS - ANKLE_HEIGHT));
    const TreadVec3 ahead = direction_of(tread_cross(up, right));
    skeleton->joints.legs[side] = limb_in_world(skeleton, leg);
    skeleton->joints.heels[side] = to_world(skeleton, heel);
    skeleton->joints.toes[side] =
        to_world(skeleton, tread_add(heel, tread_scale(ahead, TOE_LENGTH)));
}

/* An elbow bends back, out and down. The head keeps half of the spine's tilt. */
static void solve_upper_body(Skeleton *skeleton, TreadPose spine) {
    const Posture *posture = &skeleton->posture;
    Joints *joints = &skeleton->joints;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const TreadVec3 shoulder = {sign_of(side) * SHOULDER_WIDTH, SPINE_LENGTH - 0.03, 0};
        const TreadVec3 hand = tread_add(posture->hands[side],
                                         tread_vec3(0, -skeleton->hip_drop * posture->footing, 0));
        const TreadVec3 bend = tread_rotate(spine.rotation, tread_vec3(sign_of(side), -0.6, 1));
        joints->arms[side] = limb_in_world(
            skeleton, solve_limb(transform_point(spine, shoulder), hand, ARM_BONE, bend));
    }
    const TreadVec3 neck = transform_point(spine, tread_vec3(0, SPINE_LENGTH, 0));
    const TreadPose head = {
        neck, spine_rotation(&(Posture){.lean = posture->lean / 2, .roll = posture->roll / 2})};
    joints->hips = to_world(skeleton, spine.position);
    joints->neck = to_world(skeleton, neck);
    joints->head = to_world(skeleton, transform_point(head, tread_vec3(0, NECK_LENGTH, 0)));
    joints->face =
        to_world(skeleton, transform_point(head, tread_vec3(0, NECK_LENGTH + 0.02, -0.075)));
}

/* Returns how far the hips must come down to keep a crouching head inside the capsule. */
static double drop_to_duck(const Skeleton *skeleton) {
    const Posture *posture = &skeleton->posture;
    const double top = posture->hips.y + SPINE_LENGTH * cos(posture->lean) +
                       NECK_LENGTH * cos(posture->lean / 2) + HEAD_RADIUS;
    const double excess = top - skeleton->figure.height / skeleton->scale;
    return posture->footing * posture->footing * fmin(excess, posture->hips.y - HIP_WIDTH);
}

/* The hips ease down to where both feet can reach the ground. */
static TreadStatus solve(Skeleton *skeleton, TreadQuery *query, double dt) {
    const Posture *posture = &skeleton->posture;
    TreadStatus status = status_ok();
    Sole soles[SIDE_COUNT];
    double drop = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const TreadVec3 hip = tread_add(posture->hips, tread_vec3(sign_of(side) * HIP_WIDTH, 0, 0));
        status = THEN(status, place_foot(skeleton, side, query, &soles[side]));
        drop = fmax(drop, posture->footing * drop_to_reach(hip, &soles[side]));
    }
    skeleton->hip_drop =
        fmax(drop + (skeleton->hip_drop - drop) * exp(-HIP_RATE * dt), drop_to_duck(skeleton));
    const TreadPose spine = {tread_add(posture->hips, tread_vec3(0, -skeleton->hip_drop, 0)),
                             spine_rotation(posture)};
    solve_upper_body(skeleton, spine);
    for (int side = 0; side < SIDE_COUNT; side++) {
        solve_leg(skeleton, spine, side, &soles[side]);
    }
    return status;
}

TreadStatus skeleton_update(Skeleton *skeleton, const Actor *actor, TreadCameraTuning tuning,
                            const TreadClock *clock, TreadQuery *query) {
    const bool is_first = skeleton->scale == 0;
    skeleton->scale = actor->standing_height / MODEL_HEIGHT;
    skeleton->filter = actor->filter;
    tuning.stride =
        fmin(fmax(skeleton->scale * stride_of(&skeleton->movement), MIN_STRIDE), MAX_STRIDE);
    const TreadStatus status =
        tread_figure_update(&skeleton->figure, &tuning, &actor->subject, clock);
    if (status.code != TREAD_OK) {
        return status;
    }
    skeleton->hold = hold_of(skeleton, actor, clock);
    const Movement movement = next_movement(skeleton, actor, clock);
    animate(skeleton, &movement, is_first, clock->frame_seconds);
    return solve(skeleton, query, clock->frame_seconds);
}
