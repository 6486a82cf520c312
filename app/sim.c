#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "game/playback.h"
#include "game/trace.h"
#include "levels/hazards.h"
#include "plot/plot.h"

/* Only a script's `respawn` moves the player, so the run goes on. */
static void report_kill(const Game *game) {
    const PlayerState player = player_of(game);
    const TreadPart *part = entered_kill_volume(game->level, player.volumes);
    if (part != NULL) {
        print_message(
            "%s: tick %lld: the player entered the kill volume '%.200s' at %.2f,%.2f,%.2f",
            game->settings.level, (long long)game->tick, part->name, player.feet.x, player.feet.y,
            player.feet.z);
    }
}

static bool run(Game *game, Playback *playback, Plot *plot) {
    trace_header(stdout, game);
    for (;;) {
        trace_row(stdout, game);
        report_kill(game);
        if (plot != NULL) {
            plot_add(plot, game);
        }
        if (playback_has_ended(playback, game) || ferror(stdout)) {
            return true;
        }
        if (!playback_tick(playback, game)) {
            return false;
        }
    }
}

/* A run that fails is still plotted, up to the tick that failed. */
static bool run_and_plot(Game *game, Playback *playback, const char *path) {
    Plot *plot = plot_create();
    FILE *file = plot != NULL ? output_open(path) : NULL;
    const bool has_run = file != NULL && run(game, playback, plot);
    const bool is_drawn = file != NULL && plot_write(plot, game, file);
    plot_destroy(plot);
    return output_close(file, path) && has_run && is_drawn;
}

bool command_sim(const Options *options) {
    const char *path = options->values[OPTION_SCRIPT];
    const char *plot_path = options->values[OPTION_PLOT];
    TreadScript script;
    TreadError error;
    if (path == NULL) {
        return FAIL("sim needs --script FILE; see 'tread sim --help'");
    }
    if (!tread_script_load(path, &script, &error)) {
        return FAIL("%s", error.message);
    }
    Settings settings;
    Game game = {0};
    Playback playback = {&script, path, 0};
    const bool is_done = settings_resolve(&settings, options, &script, path) &&
                         (game_open(&game, &settings, &error) || FAIL("%s", error.message)) &&
                         (plot_path != NULL ? run_and_plot(&game, &playback, plot_path)
                                            : run(&game, &playback, NULL));
    game_close(&game);
    tread_script_release(&script);
    return is_done;
}
