#include "check/search/run_batch.h"
#include "check/util/distances.h"

/* Limits on the length of a run, in multiples of the size of its starting square. */
#define MIN_RUN_SQUARES 1.5
#define MAX_RUN_SQUARES 5.0
#define MAX_OPEN_RUN_SQUARES 2.0

/* A square that is more than this many times the smallest size is open ground. */
#define OPEN_SIZE 4

/* The limit on a run's duration, in s. It matters for a tuning that hardly moves. */
#define MAX_RUN_TIME 600.0

/* The steepest pitch of a run, in degrees. The pitch steers climbing and swimming. */
#define MAX_PITCH 80

/* The largest turn in the air, and the largest aiming error toward a goal, in degrees to each
 * side. */
#define MAX_AIR_TURN 120
#define AIMING_SPREAD 15

/* The most wall jumps in a short climb. */
#define SHORT_CLIMB_JUMPS 6

/* The state from which the runs of one batch are chosen. */
typedef struct BatchPlanner {
    const SearchSetup *setup;
    const Place *place;
    SimState state; /* The walker's state after any wait for platforms. */
    int64_t start;
    uint64_t random_state;
} BatchPlanner;

bool is_on_open_ground(const SearchSetup *setup, const Place *place) {
    return place->cell.square.size > OPEN_SIZE * setup->grid.min_size;
}

static double random_between(BatchPlanner *planner, double low, double high) {
    planner->random_state = hash_combine(planner->random_state, 0);
    return low + (high - low) * (double)(planner->random_state >> 11U) * 0x1p-53;
}

static bool one_in(BatchPlanner *planner, double count) {
    return random_between(planner, 0, count) < 1;
}

static int32_t random_ticks(BatchPlanner *planner, double low, double high) {
    return (int32_t)ticks_in(planner->setup,
                             fmin(random_between(planner, low, high), MAX_RUN_TIME));
}

static double speed_of(const BatchPlanner *planner, const Run *run) {
    const TreadWalkerTuning *tuning = &planner->setup->tuning;
    const TreadWalker *walker = &planner->state.walker;
    if (walker->gait == TREAD_HANGING) {
        return tuning->hang_speed;
    }
    if (walker->gait != TREAD_WALKING) {
        return walker->gait == TREAD_SWIMMING ? tuning->swim_speed : tuning->climb_speed;
    }
    if (run->crouch_at == 0 || walker->height < tuning->height) {
        return tuning->crouch_speed;
    }
    return run->forward * (run->sprints ? tuning->sprint_speed : tuning->walk_speed);
}

/* Makes the run long enough to cross a few squares, allowing for the time to reach full speed. */
static void choose_length(BatchPlanner *planner, Run *run) {
    const TreadMover *mover = &planner->state.walker.mover;
    const double grip = mover->ground.touching ? mover->ground_grip : 1;
    const double rate = planner->setup->tuning.acceleration * grip;
    const double speed = speed_of(planner, run);
    const double max_squares =
        is_on_open_ground(planner->setup, planner->place) ? MAX_OPEN_RUN_SQUARES : MAX_RUN_SQUARES;
    const double run_distance =
        planner->place->cell.square.size * random_between(planner, MIN_RUN_SQUARES, max_squares);
    const double seconds = speed > 0 && rate > 0 ? run_distance / speed + speed / rate / 2 : 0;
    run->length = random_ticks(planner, seconds, seconds);
}

/* Makes a jump use a glide and the walls that it meets. Most such runs hold the stick until they
 * land, and the others let go on the way. */
static void add_flight(BatchPlanner *planner, Run *run) {
    const SearchSetup *setup = planner->setup;
    const double longest = setup->max_flight_time;
    run->length += random_ticks(planner, one_in(planner, 4) ? 0 : longest, longest);
    if (setup->tuning.wall_jump_speed > 0 && !one_in(planner, 4)) {
        WallPlan *walls = &run->walls;
        /* Short climbs are the likeliest, and a climb of any length may end in a turn. */
        const double most = one_in(planner, 2) ? SHORT_CLIMB_JUMPS : MAX_WALL_JUMPS;
        walls->jumps = 1 + (int32_t)random_between(planner, 0, most);
        walls->patience = random_ticks(planner, 0, 2 * setup->tuning.wall_run_time);
        walls->follows_jump = !one_in(planner, 3);
        walls->last_turn =
            one_in(planner, 3) ? 0 : (int32_t)random_between(planner, -MAX_AIR_TURN, MAX_AIR_TURN);
    }
}

/* Adds a jump at `tick`. The run holds the stick for the whole jump, or lets go early to land
 * short. */
static void add_jump(BatchPlanner *planner, Run *run, int64_t tick) {
    const SearchSetup *setup = planner->setup;
    const TreadWalkerTuning *tuning = &setup->tuning;
    const double air_time = setup->air_time;
    run->jump_at = (int32_t)(tick > 0 ? tick : 0);
    run->air_jumps = one_in(planner, 4) ? 0 : (int32_t)tuning->air_jumps;
    run->jump_gap = 1 + random_ticks(planner, 0.4 * air_time, 1.1 * air_time);
    const int32_t last_jump = (int32_t)fmin(run->jump_at + (double)run->air_jumps * run->jump_gap,
                                            MAX_RUN_TIME * setup->hz);
    run->length = last_jump + (one_in(planner, 3) ? random_ticks(planner, 0, air_time)
                                                  : random_ticks(planner, air_time, 2 * air_time));
    if (tuning->dash_distance > 0 && !one_in(planner, 3)) {
        run->dash_at = last_jump + random_ticks(planner, 0.3 * air_time, air_time);
        run->length += (int32_t)ticks_in(setup, tuning->dash_time);
    }
    if (run->crouch_at == NEVER && one_in(planner, tuning->crouch_tuck != 0 ? 2 : 4)) {
        run->crouch_at = run->jump_at + random_ticks(planner, 0, air_time / 2);
    }
    if (one_in(planner, 6)) {
        run->turn_at = run->jump_at + random_ticks(planner, 0, air_time / 2);
        run->turn = round(random_between(planner, -MAX_AIR_TURN, MAX_AIR_TURN));
    }
    if (setup->max_flight_time > 0 && !one_in(planner, 4)) {
        add_flight(planner, run);
    }
}

typedef enum RunStyle { WALK, CROUCH, SPRINT, CREEP, JUMP, SPRINT_JUMP, CROUCH_JUMP } RunStyle;

/* A place's first batch has no jumps, so that most places are reached by simple runs. */
static RunStyle choose_style(BatchPlanner *planner) {
    static const RunStyle mix[] = {CROUCH, CROUCH, SPRINT,      SPRINT,      WALK,       CREEP,
                                   JUMP,   JUMP,   SPRINT_JUMP, SPRINT_JUMP, CROUCH_JUMP};
    const size_t count = sizeof mix / sizeof *mix;
    if (is_on_open_ground(planner->setup, planner->place) &&
        planner->setup->tuning.sprint_speed > planner->setup->tuning.walk_speed) {
        return planner->place->batches > 0 && one_in(planner, 4) ? SPRINT_JUMP : SPRINT;
    }
    return planner->place->batches == 0 ? WALK
                                        : mix[(size_t)random_between(planner, 0, (double)count)];
}

static Run choose_run(BatchPlanner *planner, double yaw) {
    const RunStyle style = choose_style(planner);
    const TreadMover *mover = &planner->state.walker.mover;
    Run run = straight_run(planner->start, round(remainder(yaw, 360)) + 0, 0);
    run.sprints = style == SPRINT || style == SPRINT_JUMP;
    run.crouch_at = style == CROUCH || style == CROUCH_JUMP ? 0 : NEVER;
    run.forward = style == CREEP ? 0.3 : 1;
    if ((mover->volumes.kinds & (TREAD_KIND_WATER | TREAD_KIND_LADDER)) && one_in(planner, 2)) {
        run.pitch = round(random_between(planner, -MAX_PITCH, MAX_PITCH));
    }
    choose_length(planner, &run);
    if (run.sprints && planner->setup->tuning.slide_friction > 0 && one_in(planner, 4)) {
        run.crouch_at = (int32_t)random_between(planner, 0, run.length);
    }
    if (style >= JUMP) {
        const double run_up = one_in(planner, 3) ? 0 : random_between(planner, 0, 0.6 * run.length);
        add_jump(planner, &run, llround(run_up));
    }
    return run;
}

/* Returns the run with a jump added at the edge that it went over. Half of these jumps come at the
 * last moment: the end of coyote time, or else just before the ledge guard stops the run. */
static Run with_jump_at_edge(BatchPlanner *planner, Run run, int64_t takeoff) {
    const SearchSetup *setup = planner->setup;
    const double coyote =
        setup->tuning.ledge_guard > 0 ? 0 : floor(setup->tuning.coyote_time * setup->hz);
    const double early =
        one_in(planner, 2) ? 0 : random_between(planner, 0, coyote + 0.1 * setup->hz);
    add_jump(planner, &run, takeoff + llround(coyote - early));
    return run;
}

static void locate_ending(PlayedRun *played, Worker *worker) {
    if (played->outcome.ending == ENDS_AT_REST) {
        played->cell = cell_of(worker->setup, &played->end);
    } else if (played->outcome.ending == ENDS_FALLEN) {
        played->edge = find_fall_edge(worker, &played->end);
    }
}

void play_run(PlayedRun *played, Worker *worker, const ReachGraph *graph, const SimState *from,
              Run run) {
    played->run = run;
    played->end = *from;
    played->outcome = worker_play(worker, &played->end, &played->run, &graph->place_at);
    locate_ending(played, worker);
}

/* Plays a run into the batch's next slot. It is not played exactly if a preview shows nothing new.
 */
static const PlayedRun *add_run(RunBatch *batch, Worker *worker, const ReachGraph *graph,
                                const SimState *from, Run run, bool may_preview) {
    PlayedRun *played = &batch->runs[batch->count++];
    if (may_preview) {
        played->run = run;
        played->end = *from;
        played->outcome = worker_preview(worker, &played->end, &played->run, &graph->place_at);
        locate_ending(played, worker);
        if (!graph_would_store(graph, played)) {
            return played;
        }
    }
    play_run(played, worker, graph, from, run);
    return played;
}

const Goal *goal_in_range(const ReachGraph *graph, const SimState *state) {
    const SearchSetup *setup = graph->setup;
    const Goal *nearest = NULL;
    double min_distance = INFINITY;
    for (size_t i = 0; i < setup->goals.count; i++) {
        const Goal *goal = &setup->goals.items[i];
        const double range = flight_range(setup, feet_of(state).y - goal->box.min.y) +
                             MAX_RUN_SQUARES * setup->grid.min_size;
        const double gap = box_distance(&goal->box, feet_of(state), 0);
        const double goal_distance = !graph->touched_goals[i] && gap < range ? gap : INFINITY;
        nearest = goal_distance < min_distance ? goal : nearest;
        min_distance = fmin(min_distance, goal_distance);
    }
    return nearest;
}

/* Near platforms, a batch starts at a random moment of their period. */
static void choose_start(BatchPlanner *planner, Worker *worker) {
    const double period =
        platform_period_near(planner->setup, &planner->state, planner->setup->jump_range);
    planner->start = planner->state.tick;
    if (period > 0 && planner->place->batches > 0) {
        planner->start += random_ticks(planner, 0, period);
        const Run waiting = straight_run(planner->start, 0, 0);
        worker_wait(worker, &planner->state, &waiting);
    }
}

void batch_play(RunBatch *batch, Worker *worker, const ReachGraph *graph, uint64_t seed) {
    const Place *place = &graph->places.items[batch->place];
    BatchPlanner planner = {
        graph->setup, place, place->state, 0,
        hash_combine(hash_combine(hash_combine(0, seed), place->cell.key), place->batches)};
    choose_start(&planner, worker);
    const Goal *goal = goal_in_range(graph, &planner.state);
    /* From a place that is known to lead back, with no goal to reach, a run matters only if it
     * finds something new. Elsewhere a centimetre may decide a finding. */
    const bool may_preview = graph->can_return.items[batch->place] && goal == NULL;
    const double first_yaw = random_between(&planner, 0, 360);
    for (int i = 0; i < BATCH_HEADINGS; i++) {
        double yaw = first_yaw + 360.0 * i / BATCH_HEADINGS;
        if (goal != NULL && place->batches > 0 && one_in(&planner, 4)) {
            yaw = yaw_toward(feet_of(&planner.state), box_centre(goal->box)) +
                  random_between(&planner, -AIMING_SPREAD, AIMING_SPREAD);
        }
        const Run run = choose_run(&planner, yaw);
        const PlayedRun *played = add_run(batch, worker, graph, &planner.state, run, may_preview);
        if (played->outcome.takeoff < run.jump_at && place->batches > 0) {
            add_run(batch, worker, graph, &planner.state,
                    with_jump_at_edge(&planner, run, played->outcome.takeoff), may_preview);
        }
    }
}
