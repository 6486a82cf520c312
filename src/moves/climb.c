#include "moves/climb.h"
#include "mover/tolerances.h"
#include "mover/volumes.h"
#include "moves/mantle.h"

/* Looking down more steeply than this, a push toward the ladder goes down it. */
#define DESCENDING_PITCH (-40 * TREAD_DEGREES)

/* A jump off leaves at this many m/s, and takes hold of no ladder for this many seconds. */
#define PUSH_OFF_SPEED 3.0
#define PUSH_OFF_TIME 0.4

/* All the ladders within reach count as one, since a long one may be built of many. */
typedef struct Ladder {
    const MoveContext *move;
    const TreadClimb *climb;
    double slack;       /* how far beyond its reach to look */
    TreadBodyId body;   /* the nearest */
    double gap;         /* above the slack if there is none */
    Vec3 way;           /* level; zero from inside it or above it */
    bool is_ahead;      /* the stick's line meets it, and does not pass it by */
    double top, bottom; /* from the feet, and so is the next */
    double far_side;    /* along the climb's `toward` */
} Ladder;

static void meet_ladder(void *user, const TreadBody *body, const ConvexProxy *shape) {
    Ladder *ladder = user;
    const Separation apart = tr_ladder_gap(&ladder->move->context.capsule, shape);
    if (apart.distance > ladder->slack) {
        return;
    }
    const Vec3 side = vec_normalize(vec_cross(ladder->move->stick, vec(0, 1, 0)));
    ladder->is_ahead |= min_d(tr_proxy_extent(shape, side),
                              tr_proxy_extent(shape, vec_scale(side, -1))) > -LADDER_REACH;
    ladder->top = max_d(ladder->top, tr_proxy_extent(shape, vec(0, 1, 0)));
    ladder->bottom = min_d(ladder->bottom, -tr_proxy_extent(shape, vec(0, -1, 0)));
    ladder->far_side = max_d(ladder->far_side, tr_proxy_extent(shape, ladder->climb->toward));
    if (apart.distance < ladder->gap) {
        const Vec3 level = horizontal(apart.normal);
        ladder->body = body->id;
        ladder->gap = apart.distance;
        ladder->way = vec_length(level) > PUSHING_AT ? vec_normalize(level) : vec_all(0);
    }
}

static TreadStatus find_ladder(const TreadClimb *climb, const MoveContext *move, double slack,
                               Ladder *ladder) {
    *ladder = (Ladder){move, climb, slack, .gap = DBL_MAX};
    if (climb->rest_left > 0) {
        return success();
    }
    return tr_visit_volumes(&move->context, TREAD_KIND_LADDER, slack, meet_ladder, ladder);
}

/* The way to a ladder that the stick heads into, or zero. One that ends below the head may be the
 * top of a ladder from the floor beneath, and is only climbed where a wall stands behind it. */
static Vec3 way_onto(const Ladder *ladder, const MoveContext *move) {
    const Vec3 known = ladder->body == ladder->climb->ladder ? ladder->climb->toward : vec_all(0);
    const Vec3 way = vec_length2(ladder->way) > 0 ? ladder->way : known;
    const bool is_tall = ladder->top > move->context.capsule.height;
    return is_tall && ladder->is_ahead && stick_pushes(move, way) ? way : vec_all(0);
}

/* From -1 for down to 1 for up. A stick that is nearly straight counts as straight, so that a
 * slight turn of the head does not walk the climber off the side. */
static double climbing_share(const MoveContext *move, Vec3 toward) {
    const double strength = vec_length(move->stick);
    if (stick_pushes(move, toward)) {
        return move->pitch < DESCENDING_PITCH ? -strength : strength;
    }
    return stick_pushes(move, vec_scale(toward, -1)) ? -strength : 0;
}

static void move_on(const Ladder *ladder, double share, double speed, MoveContext *move) {
    const double dt = move->context.dt;
    const Vec3 toward = ladder->climb->toward;
    if (share == 0) {
        const Vec3 aside = vec_add_scaled(move->stick, toward, -vec_dot(move->stick, toward));
        move_steadily(move, vec_scale(aside, speed));
        return;
    }
    move_steadily(move, vec(0, min_d(share * speed, max_d(ladder->top - LADDER_REACH, 0) / dt), 0));
    /* Going up, it closes in on the ladder's far side, where the wall would be. */
    const double closer =
        clamp(ladder->far_side - move->context.capsule.radius, 0, max_d(share, 0) * speed * dt);
    move->displacement = vec_add_scaled(move->displacement, toward, closer);
}

/* Going up, a landing is behind the ladder. Near the top, one may also lie wherever the climber
 * turns and walks, as at a hatch. */
static TreadStatus find_landing(const Ladder *ladder, double share, TreadMantle *mantle,
                                const MoveContext *move) {
    const TreadMoverTuning *capsule = &move->context.capsule;
    const double half = capsule->height / 2;
    if (share > 0) {
        const double farthest =
            clamp(ladder->far_side, capsule->radius, capsule->height) + capsule->radius;
        return tr_find_ledge(
            mantle, move,
            (LedgeSearch){ladder->climb->toward, tr_lowest_ledge(move), half, farthest});
    }
    if (ladder->top > capsule->height || !stick_pushes(move, move->forward) ||
        move->pitch < DESCENDING_PITCH) {
        return success();
    }
    const double lowest = max_d(-capsule->height, ladder->bottom + half);
    return tr_find_ledge(
        mantle, move, (LedgeSearch){vec_normalize(move->stick), lowest, half, 3 * capsule->radius});
}

/* On a one-way deck that a ladder passes through, looking down and walking on goes down it. */
static bool goes_through_deck(const Ladder *ladder, const MoveContext *move) {
    return move->context.mover->memory.on_one_way && move->pitch < DESCENDING_PITCH &&
           stick_pushes(move, move->forward) && ladder->bottom < -move->context.capsule.step_height;
}

TreadStatus tr_climb(TreadClimb *climb, TreadMantle *mantle, double speed, MoveContext *move,
                     bool *is_climbing) {
    bool has_hold = *is_climbing;
    Ladder ladder;
    *is_climbing = false;
    TRY(find_ladder(climb, move, 0, &ladder));
    if (ladder.gap > 0) {
        return success();
    }
    if (goes_through_deck(&ladder, move)) {
        TRY(tr_mover_drop_through(&move->context));
        climb->toward = move->forward;
        has_hold = true;
    }
    const Vec3 wall = ladder.top > LADDER_REACH ? pushed_wall(move) : vec_all(0);
    const Vec3 known = has_hold ? climb->toward : way_onto(&ladder, move);
    const Vec3 toward = vec_length2(wall) > 0 ? wall : known;
    const double share = climbing_share(move, toward);
    if (vec_length2(toward) == 0 || (move->context.mover->ground.touching && share <= 0)) {
        return success();
    }
    *is_climbing = true;
    *climb = (TreadClimb){ladder.body, toward, 0};
    TRY(find_ladder(climb, move, 0, &ladder));
    move_on(&ladder, share, speed, move);
    return find_landing(&ladder, share, mantle, move);
}

TreadStatus tr_catch_ladder(TreadClimb *climb, const MoveContext *move, Vec3 back,
                            bool *is_climbing) {
    Ladder ladder;
    const double stride = horizontal_length(move->displacement);
    TRY(find_ladder(climb, move, min_d(stride, move->context.capsule.radius), &ladder));
    *is_climbing = ladder.gap <= ladder.slack && ladder.bottom < -move->context.capsule.step_height;
    if (!*is_climbing) {
        return success();
    }
    /* The stride over the edge may have taken it out of reach. */
    const Vec3 pull = vec_scale(ladder.way, max_d(ladder.gap + LADDER_REACH / 2, 0));
    *climb = (TreadClimb){ladder.body, vec_length2(back) > 0 ? back : move->forward, 0};
    return tr_mover_move(&move->context, axes_to_parent(&move->axes, pull));
}

Vec3 tr_leave_ladder(TreadClimb *climb) {
    climb->rest_left = PUSH_OFF_TIME;
    return vec_scale(climb->toward, -PUSH_OFF_SPEED);
}
