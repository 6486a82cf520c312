#include "moves/climb.h"
#include "mover/mover.h"
#include "mover/tolerances.h"
#include "mover/volumes.h"
#include "moves/mantle.h"

static const Member CLIMB_MEMBERS[] = {
    {AN_ID(TreadClimb, ladder)},
    {A_DIRECTION(TreadClimb, toward)},
    {A_NUMBER(TreadClimb, cooldown_left)},
};
const Layout tr_climb_layout = LAYOUT_OF(CLIMB_MEMBERS);

/* While the look is lower than this, a push toward the ladder climbs down. */
#define DESCENDING_PITCH (-40 * TREAD_DEGREES)

/* A climber that jumps off leaves at this many m/s, and takes hold of no ladder for this many
 * seconds. */
#define PUSH_OFF_SPEED 3.0
#define PUSH_OFF_TIME 0.4

/* A ladder counts as fixed to a wall that is within this many metres of its back. */
#define MAX_WALL_GAP 0.5

/* A ladder that is narrower along a wall than this fraction of its depth from the wall is seen from
 * its side: the wall stands beside it, and not behind it. */
#define MIN_WIDTH_PER_DEPTH 0.4

/* All the ladder volumes within reach count as one ladder, since a long ladder may be built of
 * many. Distances are in m. */
typedef struct Ladder {
    const MoveContext *move;
    const TreadClimb *climb;
    double slack;     /* How far beyond the climber's reach to look. */
    TreadBodyId body; /* The nearest volume. */
    double gap;       /* The gap to the nearest volume. It is above `slack` if there is none. */
    Vec3 direction;   /* Horizontal, toward the nearest volume. It is zero from inside or above the
                         volume. */
    bool is_ahead;    /* The stick points at the ladder, and not past it. */
    double top, bottom; /* The heights of the ladder's ends above the feet. */
    /* How far the ladder extends from the capsule's axis: along the climb's `toward`, against it,
     * and to either side of it. */
    double far_side, near_side, left, right;
} Ladder;

static void visit_ladder(void *user, const TreadBody *body, const ConvexProxy *shape) {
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
    const Vec3 toward = ladder->climb->toward;
    const Vec3 right = vec_cross(toward, vec(0, 1, 0));
    ladder->far_side = max_d(ladder->far_side, tr_proxy_extent(shape, toward));
    ladder->near_side = max_d(ladder->near_side, tr_proxy_extent(shape, vec_scale(toward, -1)));
    ladder->left = max_d(ladder->left, tr_proxy_extent(shape, vec_scale(right, -1)));
    ladder->right = max_d(ladder->right, tr_proxy_extent(shape, right));
    if (apart.distance < ladder->gap) {
        const Vec3 sideways = horizontal(apart.normal);
        ladder->body = body->id;
        ladder->gap = apart.distance;
        ladder->direction =
            vec_length(sideways) > PUSHING_COSINE ? vec_normalize(sideways) : vec_all(0);
    }
}

static TreadStatus find_ladder(const TreadClimb *climb, const MoveContext *move, double slack,
                               Ladder *ladder) {
    *ladder = (Ladder){move,
                       climb,
                       slack,
                       .gap = DBL_MAX,
                       .near_side = -DBL_MAX,
                       .left = -DBL_MAX,
                       .right = -DBL_MAX};
    if (climb->cooldown_left > 0) {
        return success();
    }
    return tr_visit_volumes(&move->context, TREAD_KIND_LADDER, slack, visit_ladder, ladder);
}

/* Returns the direction to a ladder that the stick heads into, or zero. A ladder that ends below
 * the head may be the top of one from the floor beneath, so it is climbed only where a wall stands
 * behind it. */
static Vec3 approach_direction(const Ladder *ladder, const MoveContext *move) {
    const Vec3 known = ladder->body == ladder->climb->ladder ? ladder->climb->toward : vec_all(0);
    const Vec3 direction = vec_length2(ladder->direction) > 0 ? ladder->direction : known;
    const bool is_tall = ladder->top > move->context.capsule.height;
    return is_tall && ladder->is_ahead && stick_pushes(move, direction) ? direction : vec_all(0);
}

/* Finds whether the ladder is fixed to a wall on one side of the stick's direction, which the stick
 * does not push at. `hand` is 1 for the right and -1 for the left. */
static TreadStatus is_on_side_wall(const MoveContext *move, double hand, bool *is_on_wall) {
    const TreadMover *mover = move->context.mover;
    const TreadMoverTuning *capsule = &move->context.capsule;
    const Vec3 ahead = vec_normalize(move->stick);
    TreadClimb facing = {.toward = vec_scale(vec_cross(ahead, vec(0, 1, 0)), hand)};
    Ladder ladder;
    TRY(find_ladder(&facing, move, 0, &ladder));
    const Vec3 start = vec_add_scaled(vec(0, capsule->height / 2, 0), ahead, capsule->radius / 2);
    const Vec3 ray = vec_scale(facing.toward, 2 * (ladder.far_side + MAX_WALL_GAP));
    TreadHit hit;
    TRY(tread_cast_ray(move->context.query,
                       vec_add(mover->position, axes_to_parent(&move->axes, start)),
                       axes_to_parent(&move->axes, ray), solid_filter(mover), &hit));
    facing.toward =
        vec_scale(vec_normalize(horizontal(axes_to_local(&move->axes, hit.normal))), -1);
    *is_on_wall = false;
    if (!hit.found || stick_pushes(move, facing.toward)) {
        return success();
    }
    TRY(find_ladder(&facing, move, 0, &ladder));
    const double wall_distance = vec_dot(vec_add_scaled(start, ray, hit.fraction), facing.toward);
    const double depth = min_d(ladder.far_side, wall_distance) + ladder.near_side;
    *is_on_wall = ladder.far_side > 0 && wall_distance - ladder.far_side <= MAX_WALL_GAP &&
                  ladder.left + ladder.right >= MIN_WIDTH_PER_DEPTH * depth;
    return success();
}

/* The passing rule: a ladder on a wall faces that wall, so a body that runs along the wall does not
 * take hold, although it heads into the ladder's side. Clears `direction` for such a body. */
static TreadStatus pass_along_wall(const MoveContext *move, Vec3 *direction) {
    bool is_passing = false;
    for (int hand = -1; hand <= 1 && !is_passing && vec_length2(*direction) > 0; hand += 2) {
        TRY(is_on_side_wall(move, hand, &is_passing));
    }
    *direction = is_passing ? vec_all(0) : *direction;
    return success();
}

/* Returns the fraction of the climbing speed, from -1 for down to 1 for up. A stick that is nearly
 * straight counts as straight, so that a slight turn of the head does not walk the climber off the
 * side. */
static double climb_input(const MoveContext *move, Vec3 toward) {
    const double strength = vec_length(move->stick);
    if (stick_pushes(move, toward)) {
        return move->pitch < DESCENDING_PITCH ? -strength : strength;
    }
    return stick_pushes(move, vec_scale(toward, -1)) ? -strength : 0;
}

static void move_on_ladder(const Ladder *ladder, double input, double speed, MoveContext *move) {
    const double dt = move->context.dt;
    const Vec3 toward = ladder->climb->toward;
    if (input == 0) {
        const Vec3 aside = vec_reject(move->stick, toward);
        move_at_velocity(move, vec_scale(aside, speed));
        return;
    }
    move_at_velocity(move,
                     vec(0, min_d(input * speed, max_d(ladder->top - LADDER_REACH, 0) / dt), 0));
    /* Going up, the climber closes in on the ladder's far side, where the wall would be. */
    const double closer =
        clamp(ladder->far_side - move->context.capsule.radius, 0, max_d(input, 0) * speed * dt);
    move->displacement = vec_add_scaled(move->displacement, toward, closer);
}

/* Going up, a landing is behind the ladder. Near the top, a landing may also lie wherever the
 * climber turns and walks, as at a hatch. */
static TreadStatus find_landing(const Ladder *ladder, double input, TreadMantle *mantle,
                                const MoveContext *move) {
    const TreadMoverTuning *capsule = &move->context.capsule;
    const double half = capsule->height / 2;
    if (input > 0) {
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

/* On a one-way platform that a ladder passes through, looking down and walking forward climbs down
 * the ladder. */
static bool descends_through_platform(const Ladder *ladder, const MoveContext *move) {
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
    if (descends_through_platform(&ladder, move)) {
        TRY(tr_mover_drop_through(&move->context));
        climb->toward = move->forward;
        has_hold = true;
    }
    const Vec3 wall = ladder.top > LADDER_REACH ? pushed_wall(move) : vec_all(0);
    Vec3 known = has_hold ? climb->toward : approach_direction(&ladder, move);
    TRY(has_hold ? success() : pass_along_wall(move, &known));
    const Vec3 toward = vec_length2(wall) > 0 ? wall : known;
    const double input = climb_input(move, toward);
    if (vec_length2(toward) == 0 || (move->context.mover->ground.touching && input <= 0)) {
        return success();
    }
    *is_climbing = true;
    *climb = (TreadClimb){ladder.body, toward, 0};
    TRY(find_ladder(climb, move, 0, &ladder));
    move_on_ladder(&ladder, input, speed, move);
    return find_landing(&ladder, input, mantle, move);
}

/* Returns the horizontal direction back to an edge that the move has walked off. */
static Vec3 edge_behind(const MoveContext *move, Vec3 normal) {
    /* A normal that leans this much, as a sine, is on the edge and shows which way the edge runs.
     */
    const double min_lean = 0.1;
    const Vec3 lean = horizontal(axes_to_local(&move->axes, normal));
    const Vec3 away = vec_length(lean) > min_lean ? lean : horizontal(move->displacement);
    return vec_scale(vec_normalize(away), -1);
}

TreadStatus tr_catch_ladder(TreadClimb *climb, const MoveContext *move, Vec3 edge_normal,
                            bool *is_climbing) {
    Ladder ladder;
    const double run = horizontal_length(move->displacement);
    TRY(find_ladder(climb, move, min_d(run, move->context.capsule.radius), &ladder));
    *is_climbing = ladder.gap <= ladder.slack && ladder.bottom < -move->context.capsule.step_height;
    if (!*is_climbing) {
        return success();
    }
    /* The move over the edge may have taken the body out of reach of the ladder. */
    const Vec3 pull = vec_scale(ladder.direction, max_d(ladder.gap + LADDER_REACH / 2, 0));
    const Vec3 back = edge_behind(move, edge_normal);
    *climb = (TreadClimb){ladder.body, vec_length2(back) > 0 ? back : move->forward, 0};
    return tr_mover_move(&move->context, axes_to_parent(&move->axes, pull));
}

Vec3 tr_leave_ladder(TreadClimb *climb) {
    climb->cooldown_left = PUSH_OFF_TIME;
    return vec_scale(climb->toward, -PUSH_OFF_SPEED);
}
