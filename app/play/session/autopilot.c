#include "play/session/autopilot.h"
#include "cli/messages.h"
#include "levels/load.h"
#include "play/session/cues.h"

void autopilot_start(Autopilot *autopilot, const Game *game, const TreadInput *input) {
    *autopilot = (Autopilot){
        true, input->press_count, {.seed = (uint32_t)game->tick}, tread_default_driver()};
    autopilot->car_driver.seed = (uint32_t)game->tick;
}

/* A pilot reads only a mover's position and motion, so a hover character can be given as a
 * mover. */
static TreadMover mover_of(const Game *game) {
    if (is_hover(game)) {
        return tread_hover_mover(&game->hover, &game->hover_body);
    }
    return is_xr(game) ? game->rig.mover : game->walker.mover;
}

void autopilot_tick(Autopilot *autopilot, Game *game, TreadLook look, TreadInput *input) {
    const TreadMover proxy = mover_of(game);
    const TreadMover *mover = &proxy;
    const double dt = 1 / game->settings.hz;
    /* The camera would swing from side to side in a climb between two walls. */
    autopilot->pilot.keeps_look = is_parkour(&game->settings) && !mover->ground.touching;
    const TreadStatus status =
        game->route.count > 0
            ? tread_pilot_follow(&autopilot->pilot, &game->route, mover, look, input, dt)
            : tread_pilot_wander(&autopilot->pilot, game->query, mover, look, input, dt);
    if (status.code != TREAD_OK) {
        print_message("the autopilot has stopped: %s", status.message);
        autopilot->is_active = false;
        tread_pilot_release(input);
    } else if (autopilot->pilot.has_looped && is_park(&game->settings)) {
        cue_shift(game, game->route.loop_shift);
    }
}

void autopilot_yield(Autopilot *autopilot, TreadInput *input) {
    if (autopilot->is_active && input->press_count != autopilot->presses_at_start) {
        autopilot->is_active = false;
        tread_pilot_release(input);
    }
}
