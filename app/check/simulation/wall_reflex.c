#include "check/simulation/wall_reflex.h"

/* A wall's normal has less Y than this, so the wall is within 20 degrees of vertical. */
#define WALL_NORMAL_Y 0.35

static bool touches_wall(const TreadWalker *walker) {
    const TreadContact *obstacle = &walker->mover.obstacle;
    return walker->gait == TREAD_WALL_RUNNING || walker->gait == TREAD_WALL_SLIDING ||
           ((walker->gait == TREAD_WALKING || walker->gait == TREAD_GLIDING) &&
            !walker->mover.ground.touching && obstacle->touching &&
            fabs(obstacle->normal.y) < WALL_NORMAL_Y);
}

static void steer_after_jump(Run *run, TreadVec3 velocity) {
    WallPlan *walls = &run->walls;
    WallPress *press = &walls->presses[walls->count - 1];
    if (walls->follows_jump) {
        press->turn = (int32_t)lround(yaw_toward((TreadVec3){0, 0, 0}, velocity) - run->yaw);
    }
    press->turn += walls->count == walls->jumps ? walls->last_turn : 0;
}

/* A wall jump starts a new rise, so it gains the most once the last rise is over. */
void react_to_walls(WallReflex *reflex, const SimState *state, Run *run) {
    const TreadWalker *walker = &state->walker;
    const int64_t age = state->tick - run->start;
    WallPlan *walls = &run->walls;
    const WallPress *last = walls->count > 0 ? &walls->presses[walls->count - 1] : NULL;
    if (last != NULL && age <= last->at + 2) {
        reflex->is_spent = !(walker->events & TREAD_EVENT_JUMP);
        if (!reflex->is_spent) {
            steer_after_jump(run, walker->mover.velocity);
        }
        return;
    }
    const bool is_running = walker->gait == TREAD_WALL_RUNNING;
    const bool is_at_wall = touches_wall(walker) || reflex->running_ticks > 0;
    reflex->running_ticks = is_running ? reflex->running_ticks + 1 : 0;
    reflex->is_spent &= is_at_wall;
    if (is_at_wall && !reflex->is_spent && walls->count < walls->jumps && age + 2 < run->length &&
        walker->mover.velocity.y <= 0 && (!is_running || reflex->running_ticks > walls->patience)) {
        const double turn = run_inputs(run, state->tick).values[TREAD_CUE_YAW] - run->yaw;
        walls->presses[walls->count++] = (WallPress){(int32_t)age, (int32_t)lround(turn)};
    }
}
