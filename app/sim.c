#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "game/playback.h"
#include "game/trace.h"
#include "levels/hazards.h"
#include "plot/plot.h"

#define GAITS_IN_LINE 7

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

void describe_scripts(void) {
    fputs("\nA script has settings, such as 'preset action', and then lines of a time in seconds "
          "and\n"
          "what changes, such as '0.5 forward=1 jump=1'. Its last line is 'TIME end'.\n"
          "  INPUT=VALUE             For a walker: forward, right, yaw, pitch, jump, sprint, "
          "crouch,\n"
          "                          dash, grab or throw\n"
          "  drive X,Z               Move at this horizontal velocity, until 'drive off'\n"
          "  rope X,Y,Z              Tie the walker to this point, until 'rope off'\n"
          "  rope_length=M           Reel the rope in or out\n"
          "  shift X,Y,Z             Teleport by this much\n"
          "  push X,Y,Z              Add this velocity\n"
          "  set KEY=VALUE           Change the tuning\n"
          "  respawn                 Go back to the spawn\n"
          "\nA walker's trace has the columns tick, time, x, y, z, vx, vy, vz, yaw, grounded, "
          "events,\n"
          "height, gait and land_speed (m/s, in a tick that lands). The gaits are:",
          stdout);
    for (TreadGait gait = 0; tread_gait_name(gait) != NULL; gait++) {
        printf("%s%s", gait % GAITS_IN_LINE == 0 ? "\n  " : " ", tread_gait_name(gait));
    }
    putchar('\n');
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
