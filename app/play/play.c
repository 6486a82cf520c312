/* `tread play` runs the main loop of events, ticks and drawing. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "play/frame.h"
#include "play/lifecycle.h"
#include "play/renderer.h"

#include <tread/sdl.h>

#define FAST_FRAME (1.0 / 60)

/* Without vsync, the loop sleeps this long between frames. */
#define IDLE_MILLISECONDS 4

typedef struct Playground {
    Session session;
    Window window;
    Renderer renderer;
    TreadSdl devices;
    bool is_quitting;
} Playground;

static bool show_new_game(Playground *playground) {
    const Settings *settings = &playground->session.game.settings;
    window_set_title(&playground->window, settings->level,
                     controller_info(settings->controller)->name);
    return renderer_load(&playground->renderer, &playground->session.game);
}

static bool handle_events(Playground *playground) {
    Session *session = &playground->session;
    bool has_new_game = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        playground->is_quitting |= event.type == SDL_QUIT;
        has_new_game |= event.type == SDL_DROPFILE && session_load(session, event.drop.file);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
            SDL_free(event.drop.file);
        }
        tread_sdl_handle_event(&playground->devices, &session->controls.input, &event);
    }
    has_new_game |= controls_take_press(&session->controls, DO_NEXT) && session_next(session);
    has_new_game |= session_reload_if_exported(session);
    return !has_new_game || show_new_game(playground);
}

static bool draw(Playground *playground, bool is_screenshot) {
    if (!window_begin_frame(&playground->window, is_screenshot)) {
        return false;
    }
    renderer_draw(&playground->renderer, &playground->session, &playground->window);
    window_end_frame(&playground->window);
    return true;
}

static bool run(Playground *playground) {
    const bool is_fast = playground->session.options->values[OPTION_FAST] != NULL;
    Uint64 last = SDL_GetPerformanceCounter();
    do {
        const Uint64 now = SDL_GetPerformanceCounter();
        const double elapsed = (double)(now - last) / (double)SDL_GetPerformanceFrequency();
        last = now;
        if (!handle_events(playground) ||
            !session_advance(&playground->session, is_fast ? FAST_FRAME : elapsed)) {
            return false;
        }
        if (playground->window.is_visible && !draw(playground, false)) {
            return false;
        }
        if (!is_fast && !playground->window.has_vsync) {
            SDL_Delay(IDLE_MILLISECONDS);
        }
    } while (!playground->is_quitting && !session_has_ended(&playground->session));
    return true;
}

/* The screenshot's file is opened first, so that a bad path is reported before a long run. */
static bool run_and_capture(Playground *playground) {
    const char *path = playground->session.options->values[OPTION_SCREENSHOT];
    FILE *screenshot = path != NULL ? output_open(path) : NULL;
    const bool is_done =
        (path == NULL || screenshot != NULL) && session_start_files(&playground->session) &&
        run(playground) &&
        (screenshot == NULL ||
         (draw(playground, true) && window_write_png(&playground->window, screenshot)));
    return output_close(screenshot, path) && is_done;
}

bool command_play(const Options *options) {
    static Playground playground; /* The struct is too large for the stack. */
    bool is_done = session_open(&playground.session, options) &&
                   window_open(&playground.window, options->values[OPTION_SIZE]);
    if (is_done) {
        if (!playground.window.is_visible && options->values[OPTION_SECONDS] == NULL &&
            options->values[OPTION_REPLAY] == NULL) {
            print_message("there is no display, so this plays unseen until you press Ctrl-C");
        }
        is_done = renderer_open(&playground.renderer) && show_new_game(&playground) &&
                  run_and_capture(&playground);
    }
    renderer_close(&playground.renderer);
    tread_sdl_close(&playground.devices);
    window_close(&playground.window);
    return session_close(&playground.session) && is_done;
}
