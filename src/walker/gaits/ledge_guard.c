/* A move that ends over a drop is made again, behind a vertical plane along the edge. The mover
 * keeps to that plane even when other characters jostle it. */
#include "walker/gaits/ledge_guard.h"
#include "mover/tolerances.h"
#include "moves/probes/footing.h"
#include "moves/probes/ground.h"

static const Member LEDGE_GUARD_MEMBERS[] = {
    {A_NUMBER(TreadLedgeGuard, fall_left)},
    {A_FLAG(TreadLedgeGuard, is_knocked_back)},
};
const Layout tr_ledge_guard_layout = LAYOUT_OF(LEDGE_GUARD_MEMBERS);

/* A corner takes two planes, and a curve may take a third. */
#define MAX_EDGES 3

/* The plane stands at this fraction of the allowed overhang, so that a slide along it is allowed.
 */
#define FENCE_FRACTION 0.9

/* A move counts as no farther out than its start within this many metres. */
#define ROUNDING 1e-6

static bool is_guarded(const WalkerTick *tick) {
    const TreadWalker *walker = tick->walker;
    const TreadLedgeGuard *guard = &walker->memory.ledge_guard;
    const bool is_on_foot = walker->gait == TREAD_WALKING || walker->gait == TREAD_SLIDING ||
                            walker->gait == TREAD_DRIVEN;
    return is_on_foot && (walker->mover.ground.touching || guard->fall_left > 0) &&
           !guard->is_knocked_back && tick->move.displacement.y <= 0 &&
           !(walker->events & TREAD_EVENT_JUMP) && !is_in_volume(tick, TREAD_KIND_LADDER);
}

/* Returns the height of a mover's ground contact above its feet, or 0 in the air. */
static double contact_height(const WalkerTick *tick, const TreadMover *mover) {
    return mover->ground.touching
               ? tick->tuning->radius * (1 - vec_dot(mover->ground.normal, tick->move.axes.y))
               : 0;
}

static Vec3 moved_from(const WalkerTick *tick, const TreadMover *start) {
    return axes_to_local(&tick->move.axes, vec_sub(tick->walker->mover.position, start->position));
}

/* Returns how far below the feet the next ground may be, after a move from `start`. In the air, it
 * is what is left of the drop from the last ground. */
static double allowed_fall(const WalkerTick *tick, const TreadMover *start) {
    const TreadMover *mover = &tick->walker->mover;
    const double drop =
        max_d(tick->tuning->ledge_guard, tick->tuning->step_height) + STEP_ALLOWANCE + FLOOR_SKIN;
    if (mover->ground.touching) {
        return drop - contact_height(tick, mover);
    }
    return moved_from(tick, start).y + (start->ground.touching
                                            ? drop - contact_height(tick, start)
                                            : tick->before->memory.ledge_guard.fall_left);
}

/* Adds a plane to the fence if the move from `start` has ended over a drop, and farther out than it
 * began. */
static TreadStatus fence_drop(const WalkerTick *tick, const TreadMover *start, Planes *fence,
                              bool *is_safe) {
    const TreadMover *mover = &tick->walker->mover;
    const Vec3 moved = moved_from(tick, start);
    const double fall = allowed_fall(tick, start);
    Footing footing;
    TRY(tr_probe_footing(&tick->move.context, -fall, horizontal_length(moved), &footing));
    if (footing.is_over_ground && !mover->ground.touching) {
        /* Ground under the axis is of no use if a steep face would turn the capsule aside. */
        TRY(tr_probe_landing(&tick->move.context, fall + tick->tuning->radius,
                             &footing.is_over_ground));
    }
    const Vec3 outward =
        vec_is_zero(footing.outward) ? vec_normalize(horizontal(moved)) : footing.outward;
    const double gone = vec_dot(moved, outward);
    const double ahead = gone - footing.distance + FENCE_FRACTION * footing.overhang;
    const double room = ahead > SLOP ? ahead : 0;
    *is_safe =
        footing.is_over_ground || mover->is_wedged || mover->is_crushed || gone <= room + ROUNDING;
    if (!*is_safe) {
        tr_planes_add(fence, (Plane){vec_scale(outward, -1), -room}, vec_all(0));
    }
    return success();
}

/* A walker on a character's head has no ground to keep to, and must be free to slide off. */
static TreadStatus has_ground_to_keep(const WalkerTick *tick, const TreadMover *start,
                                      bool *has_ground) {
    TreadMover copy = *start;
    MoverContext context = tick->move.context;
    context.mover = &copy;
    Footing footing;
    TRY(tr_probe_footing(&context,
                         -max_d(tick->tuning->ledge_guard, tick->tuning->step_height) -
                             context.capsule.radius,
                         context.capsule.radius, &footing));
    *has_ground = footing.is_over_ground || !vec_is_zero(footing.outward) || start->is_wedged;
    return success();
}

static void fence_all_round(Planes *fence) {
    fence->count = 0;
    for (int side = -1; side <= 1; side += 2) {
        tr_planes_add(fence, (Plane){vec(side, 0, 0), 0}, vec_all(0));
        tr_planes_add(fence, (Plane){vec(0, 0, side), 0}, vec_all(0));
    }
}

static TreadStatus move_guarded(const WalkerTick *tick) {
    const TreadMover start = tick->walker->mover;
    Planes fence;
    fence.count = 0;
    bool is_safe = false;
    bool has_ground = true;
    TRY(collide_and_slide(tick, NULL));
    TRY(fence_drop(tick, &start, &fence, &is_safe));
    TRY(is_safe ? success() : has_ground_to_keep(tick, &start, &has_ground));
    for (int i = 0; i <= MAX_EDGES && !is_safe && has_ground; i++) {
        if (i == MAX_EDGES) {
            fence_all_round(&fence);
        }
        tick->walker->mover = start;
        TRY(collide_and_slide(tick, &fence));
        TRY(fence_drop(tick, &start, &fence, &is_safe));
    }
    if (has_ground && !tick->walker->mover.ground.touching) {
        tick->walker->memory.ledge_guard.fall_left = max_d(allowed_fall(tick, &start), 0);
    }
    return success();
}

static TreadStatus before_move(WalkerTick *tick, bool *has_moved) {
    TreadWalker *walker = tick->walker;
    TreadLedgeGuard *guard = &walker->memory.ledge_guard;
    const bool is_pushed = walker->memory.is_thrown && walker->mover.ground.touching;
    guard->is_knocked_back =
        (guard->is_knocked_back || is_pushed) &&
        horizontal_length(tick->move.velocity) > vec_length(tick->intent) + MIN_RISE_SPEED;
    *has_moved = is_guarded(tick);
    guard->fall_left = 0;
    return *has_moved ? move_guarded(tick) : success();
}

static void cancel(TreadWalker *walker, Interruption cause) {
    (void)cause;
    walker->memory.ledge_guard.fall_left = 0;
}

const WalkerMove tr_ledge_guard_move = {
    .held_back_by = BY_NO_MOVES, .before_move = before_move, .cancel = cancel};
