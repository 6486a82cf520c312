#include "play/frame.h"
#include "cli/messages.h"
#include "game/trace.h"
#include "levels/hazards.h"
#include "play/modes/modes.h"
#include "play/session/cues.h"

#include <tread/vector.h>

/* The tick rate that the jitter hotkey imitates. The game keeps its own rate, so that a recording
 * still replays. */
#define LOW_RATE_HZ 15

/* The weight of each new tick in the running mean of the step cost. */
#define COST_SMOOTHING 0.02

static void reload_tuning(Session *session) {
    const char *path = session->options->values[OPTION_TUNING];
    Settings settings;
    if (path == NULL || !has_been_saved(path, &session->tuning_file)) {
        return;
    }
    if (settings_resolve(&settings, session->options, session->playback.script,
                         session->playback.path) &&
        cue_tunings(&session->game, &settings.tunings)) {
        session->facing = settings.tunings.hover.facing;
        session_notify(session, "Tuning reloaded", false, NOTICE_SECONDS);
    } else {
        session_notify(session, last_message(), true, HUGE_VAL);
    }
}

static void respawn(Session *session) {
    Game *game = &session->game;
    if (!cue_respawn(game)) {
        session_notify(session, last_message(), true, NOTICE_SECONDS);
    }
    session->look = starting_look(session);
    session->character.is_directed = false; /* A directed camera cuts to its first shot. */
    if (session->autopilot.is_active) {
        autopilot_start(&session->autopilot, game, &session->controls.input);
    }
}

static void handle_controls(Session *session) {
    Controls *controls = &session->controls;
    const bool was_active = session->autopilot.is_active;
    autopilot_yield(&session->autopilot, &controls->input);
    const bool starts_autopilot = controls_take_press(controls, DO_AUTOPILOT) && !was_active;
    const bool has_fallen = has_fallen_out(session->game.level, session->game.settings.spawn,
                                           player_of(&session->game).feet);
    session->autopilot.is_active |= starts_autopilot;
    if (controls_take_press(controls, DO_RESPAWN) || starts_autopilot || has_fallen ||
        autopilot_has_finished(&session->autopilot, &session->game)) {
        respawn(session);
    }
    tread_input_turn_look(&controls->input, &session->look, &session->game.settings.tunings.camera,
                          session->clock.frame_seconds);
    if (play_mode_of(session)->update_tracking != NULL) {
        play_mode_of(session)->update_tracking(session);
    }
}

static bool tick(Session *session) {
    Game *game = &session->game;
    const bool is_replay = session->playback.script != NULL;
    TreadError error;
    if (is_replay) {
        session->command = game->command;
    } else {
        if (game->tick > 1 && entered_kill_volume(game->level, player_of(game).volumes) != NULL) {
            respawn(session);
        }
        play_mode_of(session)->send_cues(session);
    }
    const double start = seconds_now();
    if (is_replay ? !playback_tick(&session->playback, game) : !game_tick(game, &error)) {
        return !is_replay && FAIL("tick %lld: %s", (long long)game->tick, error.message);
    }
    session->step_seconds += (seconds_now() - start - session->step_seconds) *
                             fmax(COST_SMOOTHING, 1 / (double)game->tick);
    if (session->trace != NULL) {
        trace_row(session->trace, game);
    }
    if (game->tick % (int64_t)ceil(game->settings.hz / LOW_RATE_HZ) == 0) {
        session->low_rate_motion = *player_of(game).motion;
        session->low_rate_rig = game->rig;
    }
    return true;
}

/* A script's look changes only at ticks, so the look is interpolated as the position is. */
static TreadLook replayed_look(const Session *session) {
    const TreadWalkerCommand *before = &session->command;
    const TreadWalkerCommand *now = &session->game.command;
    const double behind = session->game.tick > 0 ? 1 - session->clock.blend : 0;
    return (TreadLook){now->yaw - behind * remainder(now->yaw - before->yaw, 2 * TREAD_PI),
                       now->pitch - behind * (now->pitch - before->pitch)};
}

static bool is_in_water(const Session *session, TreadVec3 point) {
    const TreadConvex point_shape = tread_sphere(0);
    const TreadFilter water = {TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_WATER};
    uint32_t count = 0;
    tread_overlap(session->view_query, &point_shape, (TreadPose){point, {0, 0, 0, 1}}, water, NULL,
                  0, &count);
    return count > 0;
}

static bool update_camera(Session *session) {
    const bool *shows = session->controls.shows;
    const TreadMotion *motion =
        shows[SHOW_JITTER] ? &session->low_rate_motion : player_of(&session->game).motion;
    TreadClock clock = session->clock;
    clock.blend = shows[SHOW_JITTER] || session_has_ended(session) ? 1 : clock.blend;
    session->drawn_clock = clock;
    const TreadStatus status = play_mode_of(session)->place_camera(session, motion, &clock);
    session->is_under_water = is_in_water(session, session->view.pose.position);
    return status.code == TREAD_OK || FAIL("%s", status.message);
}

bool session_advance(Session *session, double frame_seconds) {
    int ticks = tread_clock_advance(&session->clock, frame_seconds);
    session->notice_seconds -= frame_seconds;
    for (Hotkey which = 0; which < SHOW_COUNT; which++) {
        session->controls.shows[which] ^= controls_take_press(&session->controls, which);
    }
    reload_tuning(session);
    if (session->playback.script == NULL) {
        handle_controls(session);
    }
    for (; ticks > 0 && !session_has_ended(session); ticks--) {
        if (!tick(session)) {
            return false;
        }
    }
    if (session->playback.script != NULL) {
        session->look = replayed_look(session);
    }
    fflush(NULL); /* Flushing lets the user watch the trace and the recording as they grow. */
    return update_camera(session);
}
