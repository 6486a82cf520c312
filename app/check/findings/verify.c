#include "check/findings/verify.h"
#include "check/findings/folder.h"
#include "check/findings/run_sequence.h"
#include "check/util/distances.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "game/playback.h"
#include "game/recording.h"

/* A fall's script goes on to this far below the level, in metres. */
#define WELL_BELOW 20.0

/* A trap's script ends after this many seconds at rest, which is under this many m/s. */
#define RESTING_TIME 0.5
#define STILL_SPEED 1e-3

/* Seconds after its last run that a script has to reach its end. A diver needs them to float up. */
#define LONGEST_ENDING 300.0

/* To as few decimals as still name the tick. */
static double script_time(int64_t tick, double hz) {
    double steps = 100;
    while (steps < 1.5 * hz) {
        steps *= 10;
    }
    return round((double)tick / hz * steps) / steps;
}

static void write_inputs(FILE *file, const Route *route, const Settings *settings) {
    Inputs last = {{[TREAD_CUE_YAW] = settings->yaw_degrees}};
    int64_t tick = 0;
    for (const Leg *leg = route->items; leg < route->items + route->count; leg++) {
        for (; tick < leg->end; tick++) {
            const Inputs now = run_inputs(&leg->run, tick);
            for (TreadCueKind kind = 0; kind < INPUT_COUNT; kind++) {
                if (now.values[kind] != last.values[kind]) {
                    tread_cue_write(&(TreadCue){.kind = kind,
                                                .time = script_time(tick, settings->hz),
                                                .value = now.values[kind] + 0},
                                    file);
                }
            }
            last = now;
        }
    }
}

static bool write_script(const Finding *finding, const Game *game, const char *path, int64_t end) {
    Game header = *game;
    header.recording = output_open(path);
    if (header.recording == NULL) {
        return false;
    }
    fprintf(header.recording, SCRIPT_MARK " a %s at %.2f,%.2f,%.2f\n", kind_name(finding->kind),
            finding->position.x, finding->position.y, finding->position.z);
    record_start(&header);
    write_inputs(header.recording, &finding->route, &game->settings);
    fprintf(header.recording, "%s end\n",
            tread_format_number(script_time(end, game->settings.hz)).text);
    return output_close(header.recording, path);
}

/* A script as it is watched. */
typedef struct Witness {
    const Site *site;
    Finding *finding;
    int64_t route_end;
    State state;
    TreadVec3 arrival; /* where the route ended */
    int64_t still_ticks;
} Witness;

static void observe(Witness *witness, const Game *game) {
    State *state = &witness->state;
    Finding *finding = witness->finding;
    state->walker = game->walker;
    state->tick = game->tick;
    if (is_borne(state) || state->walker.mover.ground.touching) {
        state->footing = feet_of(state);
    }
    if (state->tick == witness->route_end) {
        witness->arrival = spot_of(witness->site, state).feet;
    }
    const bool is_still = state->tick > witness->route_end && is_borne(state) &&
                          tread_length(state->walker.mover.velocity) < STILL_SPEED;
    witness->still_ticks = is_still ? witness->still_ticks + 1 : 0;
    if (distance(finding->path.items[finding->path.count - 1], feet_of(state)) >
        witness->site->grid.finest) {
        LIST_ADD(finding->path, feet_of(state));
    }
}

static bool is_over(const Witness *witness) {
    const Site *site = witness->site;
    if (witness->finding->kind == KIND_TRAP) {
        return witness->still_ticks >= ticks_in(site, RESTING_TIME);
    }
    const double bottom = fmin(site->bounds.min.y, tread_level_bounds(site->level).min.y);
    return witness->state.tick >= witness->route_end &&
           feet_of(&witness->state).y < fmin(bottom, witness->state.footing.y) - WELL_BELOW;
}

/* Plays the file from the spawn, until what it is to show has happened. */
static bool replays(Witness *witness, Game *game, const char *path) {
    const Site *site = witness->site;
    TreadScript script;
    TreadError error;
    if (!tread_script_load(path, &script, &error)) {
        return COMPLAIN("%s", error.message);
    }
    Playback playback = {&script, path, 0};
    game->walker = site->spawn.walker;
    game->command = site->spawn.command;
    game->tick = site->spawn.tick;
    LIST_ADD(witness->finding->path, feet_of(&site->spawn));
    while (!is_over(witness) && !playback_has_ended(&playback, game) &&
           playback_tick(&playback, game) && !is_killed(site, &game->walker)) {
        observe(witness, game);
    }
    tread_script_release(&script);
    const Finding *finding = witness->finding;
    const TreadVec3 seen = finding->kind == KIND_FALL ? witness->state.footing : witness->arrival;
    return is_over(witness) && distance(seen, finding->position) < route_tolerance(site);
}

/* Only playing it shows where a script should end, so it is first written with time to spare. */
bool prove(Finding *finding, const Site *site, Game *game, const char *folder) {
    folder_name_script(folder, finding);
    const Path path = path_in(folder, finding->script);
    const int64_t route_end = finding->route.items[finding->route.count - 1].end;
    Witness witness = {site, finding, route_end, site->spawn, {0, 0, 0}, 0};
    if (!write_script(finding, game, path.text, route_end + ticks_in(site, LONGEST_ENDING))) {
        return false;
    }
    if (!replays(&witness, game, path.text)) {
        *finding->script = '\0';
        remove(path.text);
        return true;
    }
    finding->position = witness.state.footing;
    finding->seconds = game_time(game);
    return write_script(finding, game, path.text, game->tick);
}
