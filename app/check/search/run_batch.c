#include "check/search/run_batch.h"
#include "check/util/distances.h"

/* How far a run goes, in the sides of its square. */
#define SHORTEST_RUN 1.5
#define LONGEST_RUN 5.0
#define LONGEST_OPEN_RUN 2.0

/* A square more than this many times the finest is open ground. */
#define OPEN_SIZE 4

/* Seconds. It bounds the runs of a tuning that hardly moves. */
#define LONGEST_RUN_TIME 600.0

/* Degrees. Ladders and water answer to the pitch. */
#define STEEPEST_LOOK 80

/* Degrees either way: of a turn in the air, and of a run at a goal. */
#define WIDEST_TURN 120
#define AIMING_SPREAD 15

/* A volley as it is being chosen. */
typedef struct Planner {
    const Site *site;
    const Place *place;
    State state; /* after any wait */
    int64_t start;
    uint64_t dice;
} Planner;

bool is_in_the_open(const Site *site, const Place *place) {
    return place->spot.square.size > OPEN_SIZE * site->grid.finest;
}

static double between(Planner *planner, double low, double high) {
    planner->dice = stirred(planner->dice, 0);
    return low + (high - low) * (double)(planner->dice >> 11U) * 0x1p-53;
}

static bool one_in(Planner *planner, double count) { return between(planner, 0, count) < 1; }

static int32_t ticks_between(Planner *planner, double low, double high) {
    return (int32_t)ticks_in(planner->site, fmin(between(planner, low, high), LONGEST_RUN_TIME));
}

static double speed_of(const Planner *planner, const Run *run) {
    const TreadWalkerTuning *tuning = &planner->site->tuning;
    const TreadWalker *walker = &planner->state.walker;
    if (walker->gait != TREAD_WALKING) {
        return walker->gait == TREAD_SWIMMING ? tuning->swim_speed : tuning->climb_speed;
    }
    if (run->crouch_at == 0 || walker->height < tuning->height) {
        return tuning->crouch_speed;
    }
    return run->forward * (run->sprints ? tuning->sprint_speed : tuning->walk_speed);
}

/* Long enough to cross a few squares, and in a sprint to reach full speed. */
static void choose_length(Planner *planner, Run *run) {
    const TreadMover *mover = &planner->state.walker.mover;
    const double grip = mover->ground.touching ? mover->ground_grip : 1;
    const double rate = planner->site->tuning.acceleration * grip;
    const double speed = speed_of(planner, run);
    const double most =
        is_in_the_open(planner->site, planner->place) ? LONGEST_OPEN_RUN : LONGEST_RUN;
    const double way = planner->place->spot.square.size * between(planner, SHORTEST_RUN, most);
    const double seconds = speed > 0 && rate > 0 ? way / speed + speed / rate / 2 : 0;
    run->length = ticks_between(planner, seconds, seconds);
}

/* Holds the stick for the whole flight, or lets go early to land short. */
static void add_jump(Planner *planner, Run *run, int64_t tick) {
    const Site *site = planner->site;
    const TreadWalkerTuning *tuning = &site->tuning;
    const double air_time = site->air_time;
    run->jump_at = (int32_t)(tick > 0 ? tick : 0);
    run->air_jumps = one_in(planner, 4) ? 0 : (int32_t)tuning->air_jumps;
    run->jump_gap = 1 + ticks_between(planner, 0.4 * air_time, 1.1 * air_time);
    const int32_t last_jump = (int32_t)fmin(run->jump_at + (double)run->air_jumps * run->jump_gap,
                                            LONGEST_RUN_TIME * site->hz);
    run->length = last_jump + (one_in(planner, 3) ? ticks_between(planner, 0, air_time)
                                                  : ticks_between(planner, air_time, 2 * air_time));
    if (tuning->dash_distance > 0 && !one_in(planner, 3)) {
        run->dash_at = last_jump + ticks_between(planner, 0.3 * air_time, air_time);
        run->length += (int32_t)ticks_in(site, tuning->dash_time);
    }
    if (run->crouch_at == NEVER && one_in(planner, 4)) {
        run->crouch_at = run->jump_at + ticks_between(planner, 0, air_time / 2);
    }
    if (one_in(planner, 6)) {
        run->turn_at = run->jump_at + ticks_between(planner, 0, air_time / 2);
        run->turn = round(between(planner, -WIDEST_TURN, WIDEST_TURN));
    }
}

typedef enum Style { WALK, CROUCH, SPRINT, CREEP, JUMP, SPRINT_JUMP, CROUCH_JUMP } Style;

/* The first volley has no jumps, so that most routes are plain. */
static Style choose_style(Planner *planner) {
    static const Style mix[] = {CROUCH, CROUCH, SPRINT,      SPRINT,      WALK,       CREEP,
                                JUMP,   JUMP,   SPRINT_JUMP, SPRINT_JUMP, CROUCH_JUMP};
    const size_t count = sizeof mix / sizeof *mix;
    if (is_in_the_open(planner->site, planner->place) &&
        planner->site->tuning.sprint_speed > planner->site->tuning.walk_speed) {
        return planner->place->volleys > 0 && one_in(planner, 4) ? SPRINT_JUMP : SPRINT;
    }
    return planner->place->volleys == 0 ? WALK : mix[(size_t)between(planner, 0, (double)count)];
}

static Run choose_run(Planner *planner, double yaw) {
    const Style style = choose_style(planner);
    const TreadMover *mover = &planner->state.walker.mover;
    Run run = plain_run(planner->start, round(remainder(yaw, 360)) + 0, 0);
    run.sprints = style == SPRINT || style == SPRINT_JUMP;
    run.crouch_at = style == CROUCH || style == CROUCH_JUMP ? 0 : NEVER;
    run.forward = style == CREEP ? 0.3 : 1;
    if ((mover->volumes.kinds & (TREAD_KIND_WATER | TREAD_KIND_LADDER)) && one_in(planner, 2)) {
        run.pitch = round(between(planner, -STEEPEST_LOOK, STEEPEST_LOOK));
    }
    choose_length(planner, &run);
    if (style >= JUMP) {
        const double run_up = one_in(planner, 3) ? 0 : between(planner, 0, 0.6 * run.length);
        add_jump(planner, &run, llround(run_up));
    }
    return run;
}

/* The same run with a jump at the edge that it went over: often as late as it can be. */
static Run with_jump_at_edge(Planner *planner, Run run, int64_t takeoff) {
    const Site *site = planner->site;
    const double coyote = floor(site->tuning.coyote_time * site->hz);
    const double early = one_in(planner, 2) ? 0 : between(planner, 0, coyote + 0.1 * site->hz);
    add_jump(planner, &run, takeoff + llround(coyote - early));
    return run;
}

void trial_play(Trial *trial, Scout *scout, const Survey *survey, const State *from, Run run) {
    trial->run = run;
    trial->end = *from;
    trial->outcome = scout_play(scout, &trial->end, &trial->run, &survey->place_at);
    if (trial->outcome.ending == ENDS_AT_REST) {
        trial->spot = spot_of(survey->site, &trial->end);
    } else if (trial->outcome.ending == ENDS_FALLEN) {
        trial->brink = brink_of(scout, &trial->end);
    }
}

const Goal *goal_in_range(const Survey *survey, const State *state) {
    const Site *site = survey->site;
    const Goal *nearest = NULL;
    double least = site->leap + LONGEST_RUN * site->grid.finest;
    for (size_t i = 0; i < site->goals.count; i++) {
        const Goal *goal = &site->goals.items[i];
        const double away =
            survey->touched[i] ? least : box_distance(&goal->box, feet_of(state), 0);
        nearest = away < least ? goal : nearest;
        least = fmin(least, away);
    }
    return nearest;
}

/* Near platforms, a volley starts at any moment of their cycle. */
static void choose_start(Planner *planner, Scout *scout) {
    const double cycle = cycle_near(planner->site, &planner->state, planner->site->leap);
    planner->start = planner->state.tick;
    if (cycle > 0 && planner->place->volleys > 0) {
        planner->start += ticks_between(planner, 0, cycle);
        const Run waiting = plain_run(planner->start, 0, 0);
        scout_wait(scout, &planner->state, &waiting);
    }
}

void volley_play(Volley *volley, Scout *scout, const Survey *survey, uint64_t seed) {
    const Place *place = &survey->places.items[volley->place];
    Planner planner = {survey->site, place, place->state, 0,
                       stirred(stirred(stirred(0, seed), place->spot.key), place->volleys)};
    choose_start(&planner, scout);
    const Goal *goal = goal_in_range(survey, &planner.state);
    const double first_yaw = between(&planner, 0, 360);
    for (int i = 0; i < HEADINGS; i++) {
        double yaw = first_yaw + 360.0 * i / HEADINGS;
        if (goal != NULL && place->volleys > 0 && one_in(&planner, 4)) {
            yaw = yaw_toward(feet_of(&planner.state), box_centre(goal->box)) +
                  between(&planner, -AIMING_SPREAD, AIMING_SPREAD);
        }
        const Run run = choose_run(&planner, yaw);
        Trial *trial = &volley->trials[volley->count++];
        trial_play(trial, scout, survey, &planner.state, run);
        if (trial->outcome.takeoff < run.jump_at && place->volleys > 0) {
            trial_play(&volley->trials[volley->count++], scout, survey, &planner.state,
                       with_jump_at_edge(&planner, run, trial->outcome.takeoff));
        }
    }
}
