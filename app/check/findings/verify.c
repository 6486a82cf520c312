#include "check/findings/verify.h"
#include "check/findings/folder.h"
#include "check/findings/run_sequence.h"
#include "check/util/distances.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "game/playback.h"
#include "game/recording.h"

/* A fall's script ends this far below the level, in m. */
#define FALL_END_DEPTH 20.0

/* A trap's script ends once the walker has stayed under STILL_SPEED, in m/s, for RESTING_TIME, in
 * s. */
#define RESTING_TIME 0.5
#define STILL_SPEED 1e-3

/* The time that a script may take to end after its last run, in s. A swimmer needs long to float
 * up. */
#define MAX_ENDING_TIME 300.0

/* Returns a tick's time in s, rounded to the fewest decimals that still identify the tick. */
static double script_time(int64_t tick, double hz) {
    double steps = 100;
    while (steps < 1.5 * hz) {
        steps *= 10;
    }
    return round((double)tick / hz * steps) / steps;
}

static void write_inputs(FILE *file, const RunSequence *sequence, const Settings *settings) {
    RunInputs last = {{[TREAD_CUE_YAW] = settings->yaw_degrees}};
    int64_t tick = 0;
    for (const TimedRun *timed_run = sequence->items; timed_run < sequence->items + sequence->count;
         timed_run++) {
        for (; tick < timed_run->end; tick++) {
            const RunInputs now = run_inputs(&timed_run->run, tick);
            for (TreadCueKind kind = 0; kind < RUN_INPUT_COUNT; kind++) {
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
    write_inputs(header.recording, &finding->sequence, &game->settings);
    fprintf(header.recording, "%s end\n",
            tread_format_number(script_time(end, game->settings.hz)).text);
    return output_close(header.recording, path);
}

/* What is observed while a finding's script plays. */
typedef struct Replay {
    const SearchSetup *setup;
    Finding *finding;
    int64_t sequence_end;
    SimState state;
    TreadVec3 arrival; /* The position of the feet at the end of the last run. */
    int64_t still_ticks;
    const TreadPart *first_support; /* The first part that supported the walker, or NULL. */
} Replay;

/* Returns the ladder that the walker climbs, the water that it swims in, the ledge that it
 * hangs from, or else its ground. */
static const TreadPart *support_of(const TreadLevel *level, const TreadWalker *walker) {
    const TreadVolumes *volumes = &walker->mover.volumes;
    for (const TreadVisit *visit = volumes->visits; visit < volumes->visits + volumes->count;
         visit++) {
        if ((walker->gait == TREAD_CLIMBING && visit->kind == TREAD_KIND_LADDER) ||
            (walker->gait == TREAD_SWIMMING && visit->kind == TREAD_KIND_WATER)) {
            return tread_level_part_of(level, visit->body);
        }
    }
    return tread_level_part_of(level, walker->gait == TREAD_HANGING ? walker->mover.ride.carrier
                                                                    : walker->mover.ground.body);
}

static void observe_support(Replay *replay) {
    const TreadPart *support = support_of(replay->setup->level, &replay->state.walker);
    replay->state.last_support = feet_of(&replay->state);
    replay->finding->part = support != NULL ? support : replay->finding->part;
    replay->first_support = replay->first_support != NULL ? replay->first_support : support;
}

static void observe(Replay *replay, const Game *game) {
    SimState *state = &replay->state;
    Finding *finding = replay->finding;
    state->walker = game->walker;
    state->tick = game->tick;
    if (is_supported(state) || state->walker.mover.ground.touching) {
        observe_support(replay);
    }
    if (state->tick == replay->sequence_end) {
        replay->arrival = cell_of(replay->setup, state).feet;
    }
    const bool is_still = state->tick > replay->sequence_end && is_supported(state) &&
                          tread_length(state->walker.mover.velocity) < STILL_SPEED;
    replay->still_ticks = is_still ? replay->still_ticks + 1 : 0;
    if (distance(finding->path.items[finding->path.count - 1], feet_of(state)) >
        replay->setup->grid.min_size) {
        LIST_ADD(finding->path, feet_of(state));
    }
}

static bool has_shown_finding(const Replay *replay) {
    const SearchSetup *setup = replay->setup;
    if (replay->finding->kind == FINDING_TRAP) {
        return replay->still_ticks >= ticks_in(setup, RESTING_TIME);
    }
    const double bottom = fmin(setup->bounds.min.y, tread_level_bounds(setup->level).min.y);
    return replay->state.tick >= replay->sequence_end &&
           feet_of(&replay->state).y < fmin(bottom, replay->state.last_support.y) - FALL_END_DEPTH;
}

/* Plays the script's file from the spawn, and returns whether the fall or the trap happens at the
 * expected position. */
static bool replay_shows_finding(Replay *replay, Game *game, const char *path) {
    const SearchSetup *setup = replay->setup;
    TreadScript script;
    TreadError error;
    if (!tread_script_load(path, &script, &error)) {
        return FAIL("%s", error.message);
    }
    Playback playback = {&script, path, 0};
    game->walker = setup->spawn.walker;
    game->command = setup->spawn.command;
    game->tick = setup->spawn.tick;
    LIST_ADD(replay->finding->path, feet_of(&setup->spawn));
    observe_support(replay);
    while (!has_shown_finding(replay) && !playback_has_ended(&playback, game) &&
           playback_tick(&playback, game) && !is_killed(setup, &game->walker)) {
        observe(replay, game);
    }
    tread_script_release(&script);
    const Finding *finding = replay->finding;
    const TreadVec3 seen =
        finding->kind == FINDING_FALL ? replay->state.last_support : replay->arrival;
    return has_shown_finding(replay) && distance(seen, finding->position) < replay_tolerance(setup);
}

static bool encloses_other_solids(const TreadLevel *level, const TreadPart *outer) {
    const TreadBox box = tread_part_bounds(outer);
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (tread_role_is_solid(part->role)) {
            const TreadBox inner = tread_part_bounds(part);
            if (box_distance(&box, inner.min, 0) > 0 || box_distance(&box, inner.max, 0) > 0) {
                return false;
            }
        }
    }
    return true;
}

/* Only a replay shows when a script should end, so the script is first written with time to
 * spare. */
bool verify_finding(Finding *finding, const SearchSetup *setup, Game *game, const char *folder) {
    folder_name_script(folder, finding);
    const FilePath path = path_in(folder, finding->script);
    const int64_t sequence_end = finding->sequence.items[finding->sequence.count - 1].end;
    Replay replay = {setup, finding, sequence_end, .state = setup->spawn};
    if (!write_script(finding, game, path.text, sequence_end + ticks_in(setup, MAX_ENDING_TIME))) {
        return false;
    }
    if (!replay_shows_finding(&replay, game, path.text)) {
        *finding->script = '\0';
        remove(path.text);
        return true;
    }
    finding->position = replay.state.last_support;
    finding->is_on_surround = finding->kind == FINDING_TRAP && finding->part != NULL &&
                              finding->part != replay.first_support &&
                              encloses_other_solids(setup->level, finding->part);
    finding->seconds = game_time(game);
    return write_script(finding, game, path.text, game->tick);
}
