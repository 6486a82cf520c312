/* Calls the mover, the probes, and the pieces for a controller of one's own. */
#include "calls.h"

static TreadMoverTuning any_capsule(Game *game) {
    TreadMoverTuning capsule = tread_walker_capsule(&game->walker, &game->walker_tuning);
    if (choose(&game->fuzz, 8) == 7) {
        const TreadVec3 sizes = any_vector(&game->fuzz);
        capsule = (TreadMoverTuning){sizes.x, sizes.y, sizes.z, 20 * any_size(&game->fuzz), true};
    }
    return capsule;
}

static void move(Game *game, const TreadMoverTuning *capsule, TreadVec3 displacement, double dt) {
    TreadMover *mover = &game->walker.mover;
    TreadMover reported = *mover;
    TreadReport report;
    if (ATTEMPT(reported, tread_mover_move_and_report(&reported, capsule, displacement, game->query,
                                                      dt, &report))) {
        expect_sound_report(&report);
    }
    if (ATTEMPT(*mover, tread_mover_move(mover, capsule, displacement, game->query, dt))) {
        EXPECT_STORABLE(mover, *mover);
    }
}

void use_mover(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadMover *mover = &game->walker.mover;
    const TreadMoverTuning capsule = any_capsule(game);
    const TreadVec3 vector = any_vector(fuzz);
    const double dt = any_dt(fuzz);
    bool fits = false;
    switch (choose(fuzz, 8)) {
    case 0:
        ATTEMPT(*mover, tread_mover_place(mover, &capsule, vector, game->query));
        break;
    case 1:
        ATTEMPT(*mover, tread_mover_ride(mover, &capsule, game->query, dt));
        break;
    case 2:
        move(game, &capsule, vector, dt);
        break;
    case 3:
        ATTEMPT(*mover, tread_mover_sense(mover, &capsule, vector, game->query));
        break;
    case 4:
        ATTEMPT(*mover, tread_mover_set_up(mover, vector));
        break;
    case 5: {
        const TreadCharacter character = tread_mover_character(mover, &capsule);
        is_ok(tread_world_publish(game->world, &character));
        break;
    }
    case 6:
        *mover = tread_default_mover();
        break;
    default:
        ATTEMPT(fits, tread_mover_fits(mover, &capsule, game->query, &fits));
    }
}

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
    expect_sound_hit(&hit);
    ATTEMPT(hit,
            tread_probe_ground(mover, capsule, search.direction, search.reach, game->query, &hit));
    expect_sound_hit(&hit);
    ATTEMPT(ledge, tread_probe_ledge(mover, capsule, search, game->query, &ledge));
    EXPECT(is_finite(ledge.point) && is_finite(ledge.normal));
}

static void find_forces(Game *game, const TreadMoverTuning *capsule) {
    TreadPush push = {.velocity = any_vector(&game->fuzz)};
    push.max_force = any_size(&game->fuzz);
    push.gravity = any_size(&game->fuzz);
    TreadForces forces = {0};
    ATTEMPT(forces, tread_mover_forces(&game->walker.mover, capsule, push, game->query,
                                       any_dt(&game->fuzz), &forces));
    EXPECT_OK(tread_engine_apply(game->engine, &forces));
}

static void time_jump(Game *game) {
    const TreadVec3 rules = any_vector(&game->fuzz);
    TreadButton button = any_button(&game->fuzz);
    TreadButton last = button;
    const bool held = choose(&game->fuzz, 2);
    const bool is_press = held && !button.held;
    tread_button_set(&button, held);
    EXPECT(tread_button_take_press(&last, button) == is_press);
    ATTEMPT(game->jump_timer,
            tread_jump_update(&game->jump_timer, (TreadJumpRules){rules.x, rules.y, rules.z},
                              button, game->walker.mover.ground.touching, any_dt(&game->fuzz)));
}

void use_pieces(Game *game) {
    const TreadMoverTuning capsule = any_capsule(game);
    const TreadMover *mover = &game->walker.mover;
    TreadMotion *motion = &game->walker.motion;
    switch (choose(&game->fuzz, 6)) {
    case 0:
        ATTEMPT(*motion, tread_motion_record(motion, mover, &capsule, any_number(&game->fuzz)));
        break;
    case 1:
        ATTEMPT(*motion, tread_motion_place(motion, mover, &capsule, any_number(&game->fuzz)));
        break;
    case 2:
        find_forces(game, &capsule);
        break;
    case 3:
        time_jump(game);
        break;
    default:
        use_probes(game, &capsule);
    }
    expect_finite(motion->current);
}
