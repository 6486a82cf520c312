#include "play/session/autopilot.h"
#include "cli/messages.h"
#include "levels/load.h"
#include "levels/parkour.h"
#include "play/session/cues.h"

#include <tread/vector.h>

/* A wanderer goes at full speed if it sees this far ahead, in m. It never uses less of the stick
 * than MIN_PACE, or its pilot would think that it is blocked. */
#define OPEN_DISTANCE 6.0
#define MIN_PACE 0.15

/* The autopilot stands at the finish for this long, in s. */
#define FINISH_TIME 4.0

void autopilot_start(Autopilot *autopilot, const Game *game, const TreadInput *input) {
    *autopilot = (Autopilot){
        true, input->press_count, {.seed = (uint32_t)game->tick}, tread_default_driver(), 0};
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

/* Slows a wanderer down in cramped places and while its look is still turning, as a person would.
 * At full speed it would cross a small room backward before it had turned round. */
static void set_pace(const Game *game, const TreadMover *mover, TreadLook look, TreadInput *input) {
    const TreadStick stick = tread_input_stick(input, "left", "right", "back", "forward");
    const TreadQuat facing = tread_quat_mul(mover->frame, tread_look_rotation(look));
    const TreadVec3 head = tread_vec3(0, player_of(game).height * 0.9, 0);
    TreadFilter filter = mover->filter;
    filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER;
    TreadHit hit = {.fraction = 1};
    tread_cast_ray(game->query, tread_add(mover->position, head),
                   tread_rotate(facing, tread_vec3(0, 0, -OPEN_DISTANCE)), filter, &hit);
    const double pace = fmax(hit.fraction * pow(fmax(stick.forward, 0), 2), MIN_PACE);
    tread_input_press(input, "forward", pace * fmax(stick.forward, 0));
    tread_input_press(input, "back", pace * fmax(-stick.forward, 0));
    tread_input_press(input, "right", pace * fmax(stick.right, 0));
    tread_input_press(input, "left", pace * fmax(-stick.right, 0));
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
    autopilot->rest_time += autopilot->pilot.has_arrived ? dt : 0;
    if (status.code != TREAD_OK) {
        print_message("the autopilot has stopped: %s", status.message);
        autopilot->is_active = false;
        tread_pilot_release(input);
    } else if (game->route.count == 0) {
        set_pace(game, mover, look, input);
    } else if (autopilot->pilot.has_looped && is_park(&game->settings)) {
        cue_shift(game, game->route.loop_shift);
    }
}

static bool runs_parkour(const Autopilot *autopilot, const Game *game) {
    return autopilot->is_active && is_parkour(&game->settings) && game->route.count > 0;
}

const Shot *autopilot_shot(const Autopilot *autopilot, const Game *game) {
    const TreadPilot *pilot = &autopilot->pilot;
    return runs_parkour(autopilot, game) ? parkour_shot(pilot->next + pilot->has_arrived) : NULL;
}

bool autopilot_has_finished(const Autopilot *autopilot, const Game *game) {
    return runs_parkour(autopilot, game) && autopilot->rest_time > FINISH_TIME;
}

void autopilot_yield(Autopilot *autopilot, TreadInput *input) {
    if (autopilot->is_active && input->press_count != autopilot->presses_at_start) {
        autopilot->is_active = false;
        tread_pilot_release(input);
    }
}
