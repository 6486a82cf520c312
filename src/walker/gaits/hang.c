#include "walker/gaits/hang.h"
#include "moves/mantle.h"
#include "moves/probes/ground.h"
#include "moves/shimmy.h"
#include "walker/gaits/walk.h"

static const Member HANG_MEMBERS[] = {
    {A_DIRECTION(TreadHang, toward)},
    {A_DIRECTION(TreadHang, stick)},
    {A_RANGE(TreadHang, side, -1, 1)},
    {A_NUMBER(TreadHang, cooldown_left)},
};
const Layout tr_hang_layout = LAYOUT_OF(HANG_MEMBERS);

/* A walker that lets go catches nothing for this many seconds. */
#define LET_GO_TIME 0.3

/* A jump away from the ledge leaves at this many m/s. */
#define PUSH_OFF_SPEED 3.0

/* A stick is pushed afresh if it turns by more than 30 degrees. A fresh push climbs within 37
 * degrees of the ledge. Each is given as a cosine. */
#define SAME_PUSH_COSINE 0.866
#define CLIMBING_COSINE 0.8

/* A push that does not climb moves along the ledge, if at least this fraction of it is that way. */
#define MIN_SIDEWAYS 0.34

static TreadStatus begin_tick(WalkerTick *tick) {
    TreadHang *hang = &tick->walker->memory.hang;
    hang->cooldown_left = max_d(hang->cooldown_left - tick->move.context.dt, 0);
    return success();
}

/* The hands catch an edge in the very tick in which they fall past it, so the body stops at the
 * same height at any tick rate. With no stick, they reach where the body faces. */
static TreadStatus catch_ledge(WalkerTick *tick, Ledge *ledge) {
    const MoveContext *move = &tick->move;
    const double dt = move->context.dt;
    const double hands = tick->tuning->hang_reach;
    const double fall =
        (tick->gravity * max_d(tick->tuning->fall_gravity, 1) * dt - min_d(move->velocity.y, 0)) *
        dt;
    const Vec3 direction =
        vec_is_zero(move->stick) ? body_forward(tick) : vec_normalize(move->stick);
    TRY(tr_find_handhold(move, direction, hands, min_d(fall, hands), ledge));
    const double height =
        ledge->point.y - ledge->rise + move->context.mover->memory.inherited_rise * dt;
    /* A slide down a wall that leans back is no push away from it. */
    const bool is_pushed_off =
        !move->context.mover->obstacle.touching && is_leaving(move, vec_scale(ledge->toward, -1));
    ledge->found &= height <= hands && !is_pushed_off;
    if (ledge->found) {
        tick->walker->memory.hang = (TreadHang){ledge->toward, vec_normalize(move->stick), 0, 0};
    }
    return success();
}

/* A ledge that is too near the ground to hang from is climbed at once. */
static TreadStatus climb_low_ledge(WalkerTick *tick) {
    const MoveContext *move = &tick->move;
    const double hands = tick->tuning->hang_reach;
    TreadMantle mantle = {0};
    TreadHit ground = {0};
    if (!vec_is_zero(pushed_wall(move))) {
        TRY(tr_probe_ground(&move->context, vec_all(0), -hands, 0, &ground));
    }
    TRY(ground.found ? tr_find_wall_top(&mantle, move, hands + ground.point.y) : success());
    tick->walker->memory.mantle = mantle;
    return success();
}

/* Sets `is_there` if a jump from a hang would reach another ledge. */
static TreadStatus find_ledge_above(const WalkerTick *tick, const Ledge *held, bool *is_there) {
    const TreadWalkerTuning *tuning = tick->tuning;
    const double rise = tuning->jump_speed * tuning->jump_speed / (2 * max_d(tick->gravity, 1));
    const LedgeSearch search = {held->toward, held->point.y + tuning->radius / 2,
                                held->point.y + min_d(rise, tuning->hang_reach),
                                horizontal_length(held->point) + tuning->radius / 2};
    Ledge above = {0};
    TRY(search.lowest < search.highest ? tr_probe_ledge(&tick->move.context, search, &above)
                                       : success());
    *is_there = above.found;
    return success();
}

/* A push keeps its meaning while it is held, so that it takes the walker right round a corner.
 * Returns whether the stick has been pushed at the ledge afresh. */
static bool read_stick(TreadHang *hang, Vec3 stick) {
    const Vec3 direction = vec_normalize(stick);
    if (vec_dot(direction, hang->stick) >= SAME_PUSH_COSINE) {
        return false;
    }
    const double right = vec_dot(direction, vec_cross(hang->toward, vec(0, 1, 0)));

    hang->stick = direction;
    hang->side = (right >= MIN_SIDEWAYS) - (right <= -MIN_SIDEWAYS);
    return vec_dot(direction, hang->toward) >= CLIMBING_COSINE;
}

static void let_go(TreadWalker *walker, Interruption cause) {
    if (cause == BY_PUSH && walker->gait == TREAD_HANGING) {
        walker->memory.hang = (TreadHang){.cooldown_left = LET_GO_TIME};
    }
}

/* A mantle or a jump is left to its own move. */
static TreadStatus hang_from(WalkerTick *tick, Ledge *ledge, bool *takes_tick) {
    TreadWalkerMemory *memory = &tick->walker->memory;
    MoveContext *move = &tick->move;
    const bool jumps = wants_jump(tick);
    if (jumps && tick->jump != NO_JUMP && stick_pushes(move, vec_scale(ledge->toward, -1))) {
        move->velocity = vec_scale(ledge->toward, -PUSH_OFF_SPEED);
        let_go(tick->walker, BY_PUSH);
        return success();
    }
    if (read_stick(&memory->hang, move->stick) || jumps) {
        TRY(tr_mantle_onto(&memory->mantle, move, ledge));
    }
    if (is_mantling(&memory->mantle)) {
        tr_spend_jump(&memory->jump, GROUND_JUMP);
        return success();
    }
    bool jumps_up = false;
    TRY(tick->jump != NO_JUMP ? find_ledge_above(tick, ledge, &jumps_up) : success());
    if (jumps_up) {
        move->velocity = vec_all(0);
        return success();
    }
    const double speed = memory->hang.side * vec_length(move->stick) * tick->tuning->hang_speed;
    TRY(tr_shimmy(move, tick->tuning->hang_reach, speed, ledge));
    tick->facing = memory->hang.toward = ledge->toward;
    tick->held_body = ledge->body;
    *takes_tick = true;
    return success();
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    TreadWalker *walker = tick->walker;
    const bool was_hanging = tick->before->gait == TREAD_HANGING;
    if (walker->mover.ground.touching || walker->memory.hang.cooldown_left > 0 ||
        is_mantling(&walker->memory.mantle)) {
        return success();
    }
    Ledge ledge = {0};
    const bool holds_on =
        !tick->command->crouch.held && tick->move.context.capsule.height == tick->tuning->height;
    if (holds_on && was_hanging) {
        TRY(tr_find_handhold(&tick->move, walker->memory.hang.toward, tick->tuning->hang_reach, 0,
                             &ledge));
    } else if (holds_on && is_falling(tick) && tick->jump == NO_JUMP) {
        TRY(catch_ledge(tick, &ledge));
        TRY(ledge.found ? success() : climb_low_ledge(tick));
    }
    if (was_hanging && !ledge.found) {
        let_go(walker, BY_PUSH);
    }
    return ledge.found ? hang_from(tick, &ledge, takes_tick) : success();
}

const WalkerMove tr_hang_move = {TREAD_HANGING,    "hanging",
                                 BY_ANY_VELOCITY,  .begin_tick = begin_tick,
                                 .propel = propel, .cancel = let_go};
