#include "play/session/autopilot.h"
#include "cli/messages.h"
#include "levels/load.h"
#include "play/session/cues.h"

void driver_start(Driver *driver, const Game *game, const TreadInput *input) {
    *driver =
        (Driver){true, input->press_count, {.seed = (uint32_t)game->tick}, tread_default_driver()};
    driver->car_driver.seed = (uint32_t)game->tick;
}

/* A pilot reads only where a mover is and how it moves, so one can stand in for a hover character.
 */
static TreadMover mover_of(const Game *game) {
    if (!is_hover(game)) {
        return is_xr(game) ? game->rig.mover : game->walker.mover;
    }
    const Player player = player_of(game);
    TreadMover mover = tread_default_mover();
    mover.position = player.feet;
    mover.velocity = player.velocity;
    mover.ground = player.ground;
    mover.filter.ignore = game->hover_body.id;
    return mover;
}

void driver_tick(Driver *driver, Game *game, TreadLook look, TreadInput *input) {
    const TreadMover body = mover_of(game);
    const TreadMover *mover = &body;
    const double dt = 1 / game->settings.hz;
    const TreadStatus status =
        game->route.count > 0
            ? tread_pilot_follow(&driver->pilot, &game->route, mover, look, input, dt)
            : tread_pilot_wander(&driver->pilot, game->query, mover, look, input, dt);
    if (status.code != TREAD_OK) {
        print_message("the autopilot has stopped: %s", status.message);
        driver->is_driving = false;
        tread_pilot_release(input);
    } else if (driver->pilot.has_looped && is_park(&game->settings)) {
        cue_shift(game, game->route.loop_shift);
    }
}

void driver_yield(Driver *driver, TreadInput *input) {
    if (driver->is_driving && input->press_count != driver->presses_at_start) {
        driver->is_driving = false;
        tread_pilot_release(input);
    }
}
