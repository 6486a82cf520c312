#include "xr/grip.h"
#include "collide/gather.h"
#include "moves/button.h"
#include "xr/probes.h"

/* A hand that closes early still takes hold for this many seconds. A hand that stayed closed for
 * longer may be carrying something, and must not stick to walls. */
#define GRIP_TIME 0.25

/* Nothing stops a real hand at a surface, so a hand still grips from this far behind one, in m. */
#define MAX_HAND_DEPTH 0.5

/* A hand loses its hold when the strain or its slack is longer than this, in m. */
#define MAX_STRAIN 1.0
#define MAX_SLACK 1.5

/* Only this many of the bodies within a hand's reach are tried. */
#define MAX_CANDIDATES 8

/* The reach grows in this many stages, so that the nearest body is found first. */
#define REACH_STAGES 4

/* Finds a body within `distance` of a point, and whether it is there and can be held. */
static TreadStatus find_climbable(const XrTick *tick, TreadBodyId id, Vec3 point, double distance,
                                  TreadBody *body, bool *can_hold) {
    const Region region = {.origin = point,
                           .axes = axes_identity(),
                           .box = box_around(vec_all(0), vec_all(distance)),
                           .filter = hand_filter(&tick->rig->mover)};
    TRY(tr_find_body_in(tick->context.query, id, &region, body));
    *can_hold = id != TREAD_NO_BODY && (body->is_climbable || body->kind == TREAD_KIND_LADDER);
    return success();
}

static TreadStatus find_nearest(const XrTick *tick, Vec3 point, TreadBody *body, bool *can_hold) {
    for (int stage = 1; stage <= REACH_STAGES && !*can_hold; stage++) {
        const TreadConvex reach = tread_sphere(tick->tuning->grip_reach * stage / REACH_STAGES);
        TreadBodyId ids[MAX_CANDIDATES];
        uint32_t count = 0;
        TRY(tread_overlap(tick->context.query, &reach, (TreadPose){point, quat_identity()},
                          hand_filter(&tick->rig->mover), ids, MAX_CANDIDATES, &count));
        for (uint32_t i = 0; i < count && i < MAX_CANDIDATES && !*can_hold; i++) {
            TRY(find_climbable(tick, ids[i], point, reach.radius, body, can_hold));
        }
    }
    return success();
}

/* The arm rule: a hand grips from where the first surface would have stopped its arm, so it grips a
 * wall that it is in, and nothing beyond that wall. The arm may come over a ledge at the hand's
 * height, or straight from the shoulder. */
static TreadStatus find_hold(const XrTick *tick, Vec3 in_room, TreadBody *body, bool *can_hold) {
    const TreadMoverTuning *capsule = &tick->context.capsule;
    const Vec3 hand = room_to_local(tick->rig, in_room);
    const Vec3 in_world = pose_to_parent(tick->rig->origin, in_room);
    const double heights[] = {hand.y, capsule->height - capsule->radius};
    for (int i = 0; i < 2 && !*can_hold; i++) {
        TreadHit wall;
        TRY(tr_xr_find_wall(&tick->context, heights[i], hand, &wall));
        const Vec3 point = wall.found ? wall.point : in_world;
        if (vec_length(vec_sub(point, in_world)) <= MAX_HAND_DEPTH) {
            TRY(find_nearest(tick, point, body, can_hold));
        }
    }
    return success();
}

/* The hand that gripped last leads. */
static TreadStatus try_grip(XrTick *tick, int hand, Vec3 in_room) {
    TreadXr *rig = tick->rig;
    TreadBody body;
    bool can_hold = false;
    TRY(find_hold(tick, in_room, &body, &can_hold));
    if (!can_hold) {
        return success();
    }
    if (!is_holding(rig)) {
        end_moves(rig);
        rig->mover.velocity = vec_all(0);
        rig->gait = TREAD_CLIMBING;
    }
    const Vec3 point = pose_to_parent(rig->origin, in_room);
    rig->holds[hand] = (TreadXrHold){true, body.id, point};
    rig->memory.hands[hand].anchor = pose_to_local(body.pose, point);
    rig->memory.hands[hand].slack = vec_all(0);
    rig->memory.hands[hand].reach_left = 0;
    rig->memory.right_leads = hand == 1;
    rig->memory.strain = vec_all(0);
    rig->events |= TREAD_EVENT_GRAB;
    return success();
}

/* After the last hand, the rig keeps its velocity. */
static void let_go(XrTick *tick, int hand) {
    TreadXr *rig = tick->rig;
    const TreadXrHold hold = rig->holds[hand];
    if (hand == leading_hand(rig)) {
        rig->memory.strain = vec_all(0);
    }
    rig->holds[hand] = (TreadXrHold){0};
    rig->events |= TREAD_EVENT_DROP;
    if (!is_holding(rig)) {
        tick->last_hold = hold;
        rig->gait = TREAD_WALKING;
        rig->memory.momentum = horizontal(axes_to_local(&tick->axes, rig->mover.velocity));
        rig->mover.ride.carrier = rig->mover.ground.body;
    }
}

static void read_hand(const XrTick *tick, int hand) {
    TreadXr *rig = tick->rig;
    TreadXrHand *memory = &rig->memory.hands[hand];
    const TreadButton grip = tick->command->grips[hand];
    const bool is_pressed = take_press(&memory->grip, rig->memory.jump.button_seen, grip);
    const double left = is_pressed ? GRIP_TIME : max_d(memory->reach_left - tick->context.dt, 0);
    memory->reach_left = grip.held ? left : 0;
    memory->tracking =
        is_paused(rig) ? TREAD_XR_LOST : tick->command->parts[TREAD_XR_LEFT_HAND + hand].tracking;
}

/* Nothing ties the real hands together, so the hand that does not lead takes slack. The view then
 * does not jump when that hand takes the lead. */
static void slacken_trailing_hand(const XrTick *tick) {
    TreadXr *rig = tick->rig;
    const int hand = 1 - leading_hand(rig);
    const TreadPose *pose = hand_pose(rig, tick->tuning, tick->command, hand);
    if (rig->holds[hand].is_held && pose != NULL) {
        rig->memory.hands[hand].slack =
            vec_sub(pose_to_parent(rig->origin, pose->position), rig->holds[hand].point);
    }
}

static bool is_torn_off(const TreadXr *rig, int hand) {
    return vec_length(rig->memory.hands[hand].slack) > MAX_SLACK ||
           (hand == leading_hand(rig) && vec_length(rig->memory.strain) > MAX_STRAIN);
}

/* One hand may close in the tick in which the other opens, so holds are taken before any ends. */
TreadStatus tr_xr_change_holds(XrTick *tick) {
    TreadXr *rig = tick->rig;
    for (int hand = 0; hand < 2; hand++) {
        const TreadPose *pose = hand_pose(rig, tick->tuning, tick->command, hand);
        read_hand(tick, hand);
        if (rig->memory.hands[hand].reach_left > 0 && pose != NULL &&
            tick->tuning->grip_reach > 0) {
            TRY(try_grip(tick, hand, pose->position));
        }
    }
    slacken_trailing_hand(tick);
    for (int hand = 0; hand < 2; hand++) {
        if (rig->holds[hand].is_held && (is_open(tick, hand) || is_torn_off(rig, hand))) {
            let_go(tick, hand);
        }
    }
    return success();
}

/* The body is sought as far off as it can have gone at its last speed. */
static TreadStatus keep_hold(XrTick *tick, int hand) {
    TreadXr *rig = tick->rig;
    TreadXrHold *hold = &rig->holds[hand];
    const double distance = MAX_STRAIN + MAX_HAND_DEPTH + tick->tuning->grip_reach +
                            vec_length(rig->mover.ride.drift) * tick->context.dt;
    bool can_hold = false;
    TRY(find_climbable(tick, hold->body, hold->point, distance, &tick->held[hand], &can_hold));
    if (can_hold) {
        hold->point = pose_to_parent(tick->held[hand].pose, rig->memory.hands[hand].anchor);
    } else {
        let_go(tick, hand);
    }
    return success();
}

TreadStatus tr_xr_keep_holds(XrTick *tick) {
    TreadXr *rig = tick->rig;
    for (int hand = 0; hand < 2; hand++) {
        TRY(rig->holds[hand].is_held ? keep_hold(tick, hand) : success());
    }
    if (!is_holding(rig)) {
        return success();
    }
    const int hand = leading_hand(rig);
    const Vec3 displacement = vec_sub(rig->holds[hand].point, tick->before->holds[hand].point);
    rig->mover.ride.carrier = rig->holds[hand].body;
    if (tick->held[hand].has_moved) {
        tick->hold_displacement = displacement;
    } else {
        /* A body that is teleported carries no rider, so the rig has to catch up with it. */
        rig->memory.strain = vec_add(rig->memory.strain, displacement);
    }
    return success();
}
