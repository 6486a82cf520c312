#include "play/lifecycle.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "game/recording.h"
#include "game/trace.h"
#include "levels/load.h"
#include "play/modes/modes.h"
#include "play/session/demos.h"

#include <stdlib.h>
#include <string.h>
#include <tread/vector.h>

#define LOAD_ERROR_SECONDS 10

/* The session's game is replaced only if the new game opens. `resumed` is as in game_open_at. */
static bool start_game(Session *session, Settings settings, const PlayerState *resumed) {
    Game game;
    TreadQuery *view_query = NULL;
    TreadError error = {"out of memory"};
    settings.level_options.with_colors = true;
    const LevelWatch watch = level_watch_start(settings.level);
    if (!game_open_at(&game, &settings, session->game.tick, resumed, &error) ||
        tread_query_create(game_scene(&game), NULL, &view_query).code != TREAD_OK) {
        game_close(&game);
        return FAIL("%s", error.message);
    }
    session->request = settings;
    session->level_watch = watch;
    tread_query_destroy(session->view_query);
    game_close(&session->game);
    session->game = game;
    session->view_query = view_query;
    session->clock = tread_clock(settings.hz);
    session->look = starting_look(session);
    controls_release_autopilot(&session->controls);
    play_mode_of(session)->begin(session);
    session->low_rate_motion = *player_of(&session->game).motion;
    session->low_rate_rig = game.rig;
    session->camera = (TreadCamera){0};
    if (session->autopilot.is_active) {
        autopilot_start(&session->autopilot, &session->game, &session->controls.input);
    }
    return true;
}

static bool read_duration(Session *session, double hz) {
    const char *text = session->options->values[OPTION_SECONDS];
    double seconds = 0;
    TreadError error;
    session->last_tick = INT64_MAX;
    if (text == NULL) {
        return true;
    }
    if (!tread_parse_number(text, &seconds, &error)) {
        return FAIL("--seconds: %s", error.message);
    }
    if (seconds < 0 || seconds > 1e6) {
        return FAIL("--seconds must be from 0 to the limit of 1,000,000, not %s", text);
    }
    session->last_tick = tread_script_ticks(seconds, hz);
    return true;
}

static bool read_replay(Session *session) {
    const char *path = session->options->values[OPTION_REPLAY];
    TreadError error;
    if (path == NULL) {
        return true;
    }
    if (session->autopilot.is_active) {
        return FAIL("--replay and --autopilot cannot both play");
    }
    session->playback = (Playback){&session->script, path, 0};
    return tread_script_load(path, &session->script, &error) || FAIL("%s", error.message);
}

/* A body that turns by itself, and not with the look, is meant to be seen from behind. */
static bool is_third_person(const Settings *settings) {
    const TreadTunings *tunings = &settings->tunings;
    return (settings->controller == CONTROLLER_WALKER && tunings->walker.face_movement != 0) ||
           (settings->controller == CONTROLLER_HOVER && tunings->hover.facing != TREAD_FACE_LOCKED);
}

bool session_open(Session *session, const Options *options) {
    *session = (Session){.options = options,
                         .autopilot.is_active = options->values[OPTION_AUTOPILOT] != NULL};
    if (options->values[OPTION_TUNING] != NULL) {
        stat(options->values[OPTION_TUNING], &session->tuning_file);
    }
    Settings settings;
    if (!controls_open(&session->controls, options) || !read_replay(session) ||
        !settings_resolve(&settings, options, session->playback.script, session->playback.path)) {
        return false;
    }
    if (settings.controller != CONTROLLER_CAR && options->values[OPTION_MODEL] != NULL) {
        return FAIL("--model is for --body car");
    }
    if (!car_model_open(&session->car_session.model, options->values[OPTION_MODEL])) {
        return false;
    }
    session->facing = settings.tunings.hover.facing;
    session->controls.shows[SHOW_ORBIT] |=
        options->values[OPTION_SHOW] == NULL && is_third_person(&settings);
    return read_duration(session, settings.hz) && start_game(session, settings, NULL);
}

static bool open_if_asked(const Session *session, Option option, FILE **file) {
    const char *path = session->options->values[option];
    *file = path != NULL ? output_open(path) : NULL;
    return path == NULL || *file != NULL;
}

bool session_start_files(Session *session) {
    if (!open_if_asked(session, OPTION_TRACE, &session->trace) ||
        !open_if_asked(session, OPTION_RECORD, &session->game.recording)) {
        return false;
    }
    if (session->trace != NULL) {
        trace_header(session->trace, &session->game);
        trace_row(session->trace, &session->game);
    }
    if (session->game.recording != NULL) {
        record_start(&session->game);
    }
    return true;
}

bool session_close(Session *session) {
    if (session->game.recording != NULL) {
        record_end(&session->game);
    }
    const bool has_trace = output_close(session->trace, session->options->values[OPTION_TRACE]);
    const bool has_recording =
        output_close(session->game.recording, session->options->values[OPTION_RECORD]);
    tread_query_destroy(session->view_query);
    game_close(&session->game);
    tread_script_release(&session->script);
    car_model_close(&session->car_session.model);
    free(session->dropped_level);
    return has_trace && has_recording;
}

static bool change_level(Session *session, const char *path) {
    if (session_is_tied_to_level(session)) {
        return FAIL("%s: a recording is of one level, so another cannot be opened now", path);
    }
    char *name = strdup(path);
    const Settings settings = {.controller = session->game.settings.controller,
                               .physics = session->options->values[OPTION_PHYSICS] != NULL
                                              ? session->game.settings.physics
                                              : NULL,
                               .level = name,
                               .opponents = -1,
                               .level_options.scale = 1,
                               .hz = session->game.settings.hz,
                               .tunings = session->game.settings.tunings};
    if (name == NULL || !start_game(session, settings, NULL)) {
        free(name);
        return false;
    }
    free(session->dropped_level);
    session->dropped_level = name;
    return true;
}

/* Shows the level's first warning, because the terminal may be hidden behind the window. */
static void announce_level(Session *session, const char *news) {
    const char *warning = tread_level_warning(session->game.level, 0);
    char text[sizeof session->notice];
    snprintf(text, sizeof text, "%s%s%s%s", news, warning != NULL ? ", but " : "",
             warning != NULL ? warning : "",
             tread_level_warning(session->game.level, 1) != NULL ? " (more in the terminal)" : "");
    session_notify(session, text, false, warning != NULL ? LOAD_ERROR_SECONDS : NOTICE_SECONDS);
}

bool session_load(Session *session, const char *path) {
    if (!change_level(session, path)) {
        session_notify(session, last_message(), true, LOAD_ERROR_SECONDS);
        return false;
    }
    announce_level(session, "Level loaded");
    return true;
}

/* Starts a game with another body, in the view that suits it. */
static bool change_body(Session *session, const Settings *settings) {
    bool *is_orbiting = &session->controls.shows[SHOW_ORBIT];
    const bool was_orbiting = *is_orbiting;
    *is_orbiting = is_third_person(settings);
    if (!start_game(session, *settings, NULL)) {
        *is_orbiting = was_orbiting;
        return false;
    }
    session->facing = settings->tunings.hover.facing;
    return true;
}

/* A demo takes only the user's tick rate and tuning values. The other settings were meant for the
 * first level and body. */
static bool next_demo(Session *session) {
    const Demo *demo = demo_after(&session->game.settings);
    Options options = *session->options;
    for (Option option = 0; option < SETTING_COUNT; option++) {
        const bool is_kept = option == OPTION_HZ || option == OPTION_TUNING || option == OPTION_SET;
        options.values[option] = is_kept ? options.values[option] : NULL;
    }
    options.level = demo->level;
    options.values[OPTION_BODY] = controller_info(demo->controller)->name;
    Settings settings;
    if (!settings_resolve(&settings, &options, NULL, NULL) || !change_body(session, &settings)) {
        return false;
    }
    session->demo_options = options;
    session->options = &session->demo_options;
    return true;
}

/* Passes over a body that cannot play the level, such as a car with no room at the spawn. */
static bool next_body(Session *session) {
    Settings settings = session->request;
    settings.opponents = -1;
    settings.tunings = session->game.settings.tunings;
    settings.tunings.hover.facing = session->facing;
    for (int tries = 1; tries < CONTROLLER_COUNT; tries++) {
        settings.controller = (settings.controller + 1) % CONTROLLER_COUNT;
        if (change_body(session, &settings)) {
            char news[32];
            snprintf(news, sizeof news, "Body: %s", controller_info(settings.controller)->name);
            session_notify(session, news, false, NOTICE_SECONDS);
            return true;
        }
    }
    return false;
}

static bool change_demo(Session *session) {
    if (!session_can_change_demo(session)) {
        return FAIL(
            "a recording or a trace is of one level and one body, so they cannot change now");
    }
    return is_level_file(&session->request) ? next_body(session) : next_demo(session);
}

bool session_next(Session *session) {
    if (!change_demo(session)) {
        session_notify(session, last_message(), true, LOAD_ERROR_SECONDS);
        return false;
    }
    return true;
}

static bool reload_level(Session *session) {
    if (session_is_tied_to_level(session)) {
        return FAIL("%s: it has changed, but is not reloaded: a recording is of one level, and "
                    "replays only on the file as it was",
                    session->request.level);
    }
    const PlayerState player = player_of(&session->game);
    TreadLook look = session->look;
    /* The new player has ridden no turntable. A headset's look is relative to its room. */
    look.yaw += is_xr(&session->game) ? 0 : frame_yaw(player.motion->frame);
    Settings settings = session->request;
    settings.tunings = session->game.settings.tunings;
    /* The autopilot's route starts at the spawn. */
    if (!start_game(session, settings, session->autopilot.is_active ? NULL : &player)) {
        return false;
    }
    session->look = session->game.has_resumed ? look : session->look;
    return true;
}

bool session_reload_if_exported(Session *session) {
    if (!is_level_file(&session->request) ||
        !level_watch_poll(&session->level_watch, session->request.level, seconds_now())) {
        return false;
    }
    if (!reload_level(session)) {
        session_notify(session, last_message(), true,
                       session_is_tied_to_level(session) ? LOAD_ERROR_SECONDS : HUGE_VAL);
        return false;
    }
    print_message("%s: reloaded", session->request.level);
    announce_level(session, "Level reloaded");
    return true;
}
