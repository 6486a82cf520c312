/* Calls the probes, and the pieces for a controller of one's own. */
#include "calls.h"

static void use_probes(Game *game, const TreadMoverTuning *capsule) {
    FuzzInput *fuzz = &game->fuzz;
    const TreadMover *mover = &game->walker.mover;
    TreadLedgeSearch search = {.direction = any_vector(fuzz)};
    search.reach = any_size(fuzz);
    search.lowest = any_number(fuzz);
    search.highest = any_number(fuzz);
    TreadHit hit = {0};
    TreadLedge ledge = {0};
    ATTEMPT(hit,
            tread_probe_wall(mover, capsule, search.direction, search.reach, game->query, &hit));
    ATTEMPT(hit,
            tread_probe_ground(mover, capsule, search.direction, search.reach, game->query, &hit));
    ATTEMPT(ledge, tread_probe_ledge(mover, capsule, search, game->query, &ledge));
    EXPECT(
        isfinite(tread_length(hit.point) + tread_length(ledge.point) + tread_length(ledge.normal)));
}

void use_pieces(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    const TreadMoverTuning capsule = tread_walker_capsule(&game->walker, &game->walker_tuning);
    const TreadVec3 vector = any_vector(fuzz);
    const double number = any_size(fuzz);
    const double dt = any_dt(fuzz);
    TreadMover mover = game->walker.mover;
    TreadMotion motion = game->walker.motion;
    TreadJumpTimer timer = {0};
    TreadReport report;
    TreadForces forces = {0};
    ATTEMPT(mover, tread_mover_move_and_report(&mover, &capsule, vector, game->query, dt, &report));
    ATTEMPT(forces, tread_mover_forces(&mover, &capsule, (TreadPush){vector, number, number},
                                       game->query, dt, &forces));
    ATTEMPT(motion, tread_motion_record(&motion, &mover, &capsule, number));
    ATTEMPT(motion, tread_motion_place(&motion, &mover, &capsule, number));
    ATTEMPT(timer, tread_jump_update(&timer, (TreadJumpRules){vector.x, vector.y, number},
                                     any_button(fuzz), mover.ground.touching, dt));
    use_probes(game, &capsule);
}
